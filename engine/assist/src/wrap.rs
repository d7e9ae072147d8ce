//! Makes a source file of what people copy from a book or a forum: a bare method, or a few statements.

use darn_syntax::ast::{Member, MethodKind};
use darn_text::{FileId, SourceFile};

use crate::tokens::{Tokens, is_word};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Import,
    Class,
    Main,
    Method,
    Field,
    /// A local variable among statements, and a field among methods.
    Variable,
    Statement,
}

/// `None` if the text is a source file as it stands, or is not Java.
pub fn wrap(path: &str, text: &str) -> Option<String> {
    let pieces: Vec<(Kind, &str)> = pieces(text).into_iter().map(|it| Some((kind(it)?, it))).collect::<Option<_>>()?;
    let has = |wanted: Kind| pieces.iter().any(|(kind, _)| *kind == wanted);
    let joined = |wanted: &[Kind]| -> String {
        pieces.iter().filter(|(kind, _)| wanted.contains(kind)).map(|(_, piece)| *piece).collect()
    };
    let imports = indented(&joined(&[Kind::Import]), "");
    let parts = if has(Kind::Main) {
        return None;
    } else if has(Kind::Statement) || has(Kind::Variable) && !has(Kind::Method) {
        let main = format!("void main() {{\n{}}}\n", indented(&joined(&[Kind::Variable, Kind::Statement]), "    "));
        [imports, indented(&joined(&[Kind::Class, Kind::Field, Kind::Method]), ""), main]
    } else if has(Kind::Method) {
        let stem = path.rsplit('/').next()?.strip_suffix(".java")?;
        let name = if is_word(stem) && stem.chars().all(|c| c.is_alphanumeric() || c == '_') { stem } else { "Main" };
        let members = indented(&joined(&[Kind::Class, Kind::Field, Kind::Variable, Kind::Method]), "    ");
        let class = format!("class {name} {{\n{members}\n    void main() {{\n        // Try it here.\n    }}\n}}\n");
        [format!("import module java.base;\n{imports}"), class, String::new()]
    } else {
        return None;
    };
    Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))
}

/// Cuts the text after each outermost statement or declaration, and after the comment that ends its line.
fn pieces(text: &str) -> Vec<&str> {
    let tokens = Tokens::of(text);
    let (mut pieces, mut start, mut first, mut depth) = (Vec::new(), 0, 0, 0);
    for (index, span) in tokens.spans.iter().enumerate() {
        let (token, next) = (tokens.get(index), tokens.get(index + 1));
        depth += i32::from(matches!(token, "(" | "{")) - i32::from(matches!(token, ")" | "}"));
        let goes_on = matches!(next, "else" | "catch" | "finally" | ";" | "." | ",")
            || next == "while" && tokens.get(first) == "do";
        let end = match tokens.spans.get(index + 1) {
            None => text.len(),
            Some(next) if depth == 0 && matches!(token, ";" | "}") && !goes_on => {
                let gap = &text[span.end as usize..next.start as usize];
                let line = gap.split_inclusive('\n').next().filter(|line| line.ends_with('\n') && !line.contains("/*"));
                span.end as usize + line.map_or(0, str::len)
            }
            Some(_) => continue,
        };
        pieces.push(&text[start..end]);
        (start, first) = (end, index + 1);
    }
    pieces
}

fn kind(piece: &str) -> Option<Kind> {
    let members = |text: String| {
        let parsed = darn_syntax::parse(FileId(0), &SourceFile::new("Piece.java", &text));
        parsed.diagnostics.is_empty().then(|| parsed.unit.classes.first().map(|class| class.members.clone()))?
    };
    if Tokens::of(piece).get(0) == "import" {
        return Some(Kind::Import);
    }
    Some(match members(format!("class Piece {{ {piece}\n}}")).as_deref() {
        Some([Member::Class(_)]) => Kind::Class,
        Some([Member::Method(it)]) if matches!(it.kind, MethodKind::Method { .. }) && it.body.is_some() => {
            if it.name.name == "main" { Kind::Main } else { Kind::Method }
        }
        Some([Member::Field(it)]) if it.modifiers.keywords.iter().any(|(it, _)| it.keyword() != "final") => Kind::Field,
        Some([Member::Field(_)]) => Kind::Variable,
        _ => members(format!("class Piece {{ void piece() {{ {piece}\n}} }}")).map(|_| Kind::Statement)?,
    })
}

/// The text with `indent` in place of the indentation that its lines share.
fn indented(text: &str, indent: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().skip_while(|line| line.trim().is_empty()).collect();
    let shared = lines.iter().filter_map(|line| line.find(|c| c != ' ' && c != '\t')).min().unwrap_or_default();
    let line =
        |line: &&str| if line.trim().is_empty() { "\n".into() } else { format!("{indent}{}\n", &line[shared..]) };
    lines.iter().map(line).collect()
}
