use darn_syntax::ast::{ClassDecl, Member};
use darn_text::{FileId, SourceFile, Span};

use super::{Outline, Unit, first_sentence};

pub fn outline(path: &str, text: &str) -> Outline {
    let unit = darn_syntax::parse(FileId(0), &SourceFile::new(path, text)).unit;
    let header = unit.package.iter().map(|it| it.span).chain(unit.imports.iter().map(|it| it.span)).reduce(Span::to);
    let header = header.unwrap_or_default();
    let mut outline = Outline {
        package: unit.package.map(|package| package.name.join(".")),
        start: header.start,
        about: unit.classes.first().and_then(|class| comment_between(text, header.end, class.span.start)),
        classes: unit.classes.iter().filter(|it| !it.name.is_missing()).map(|it| it.name.name.to_string()).collect(),
        ..Outline::default()
    };
    unit.classes.iter().for_each(|class| add_members(&mut outline, class, text));
    outline
}

fn add_members(outline: &mut Outline, class: &ClassDecl, text: &str) {
    outline.variables.extend(class.components.iter().map(|component| component.name.name.to_string()));
    outline.variables.extend(class.constants.iter().map(|constant| constant.name.name.to_string()));
    let mut last_end = class.constants.last().map_or(class.body_span.start, |constant| constant.span.end);
    for member in &class.members {
        let mut add_unit = |name: &str, span: Span| {
            let about = comment_between(text, last_end, span.start);
            let name = Some(format!("{}.{name}", class.name.name));
            outline.units.push(Unit { name, about, span: span.to(Span::at(last_end)), head: span.start });
            span.end
        };
        last_end = match member {
            Member::Method(method) => add_unit(&method.name.name, method.span),
            Member::Initializer { body, .. } => add_unit("<initializer>", body.span),
            Member::Field(field) => {
                outline.variables.extend(field.declarators.iter().map(|it| it.name.name.to_string()));
                field.span.end
            }
            Member::Class(inner) => {
                add_members(outline, inner, text);
                inner.span.end
            }
        };
    }
}

/// The last comment in a gap between declarations.
fn comment_between(text: &str, start: u32, end: u32) -> Option<String> {
    let gap = text.get(start as usize..end as usize)?;
    first_sentence(&gap[gap.rfind("/**").or(gap.find("/*")).or(gap.find("//"))?..])
}
