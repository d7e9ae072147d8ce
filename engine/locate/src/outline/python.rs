use darn_python::{Definition, DefinitionKind};

use super::{Outline, Unit, first_sentence};

pub fn outline(text: &str) -> Outline {
    let module = darn_python::parse(text);
    let mut outline = Outline { about: module.docstring().and_then(first_sentence), ..Outline::default() };
    for Definition { kind, name, docstring, span } in module.outline() {
        let about = docstring.and_then(first_sentence);
        match kind {
            DefinitionKind::Function => outline.units.push(Unit { name: Some(name), about, span, head: span.start }),
            DefinitionKind::Variable => outline.variables.push(name),
            DefinitionKind::Class if name.contains('.') => {}
            DefinitionKind::Class => {
                outline.about = outline.about.or(about);
                outline.classes.push(name);
            }
        }
    }
    outline
}
