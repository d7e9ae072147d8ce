//! Python's blocks, loops, formatted strings and conversions.

use darn_text::Edit;

use crate::candidate::Candidates;
use crate::text::Text;

pub fn propose(text: &Text, index: usize, out: &mut Candidates) {
    block(text, index, out);
    if text.at(index) == "f" && text.at(index + 1).starts_with('"') {
        let joined = text.at(index + 1).replace('{', "\" + ").replace('}', " + \"");
        let edit = Edit::replace(text.cover(index..index + 2), joined.trim_end_matches(" + \"\""));
        let has_formulas = text
            .at(index + 1)
            .split('{')
            .skip(1)
            .any(|field| !field.trim_start_matches(char::is_alphanumeric).starts_with('}'));
        out.add(45, "Java has no f-strings; text and values are joined with `+`.", [edit]).guess_if(has_formulas);
    }
    let conversions = match text.at(index) {
        "int" => ["Integer.parseInt", "(int) "],
        "float" | "double" => ["Double.parseDouble", "(double) "],
        _ => return,
    };
    for java in conversions.into_iter().filter(|_| text.at(index + 1) == "(") {
        let sentence = format!("In Java, `{}(…)` is written `{java}(…)`.", text.at(index));
        out.add(45, sentence, [Edit::replace(text.span(index), java)]);
    }
}

/// A header with a colon and an indented block, or a loop with `in`.
fn block(text: &Text, keyword: usize, out: &mut Candidates) {
    let line = text.line(keyword);
    if !text.is(keyword, "if elif else while for") || text.before(keyword) == "else" {
        return;
    }
    let last = line.end - 1;
    let end = if text.is(last, ": {") { last } else { line.end };
    let Some(header) = header(text, keyword, end) else { return };
    if text.at(last) == ":" {
        let starts_outside = |&index: &usize| text.starts_line(index) && text.column(index) <= text.column(keyword);
        let next = (line.end..text.all().end).find(starts_outside).unwrap_or(text.all().end);
        let closing = match text.at(next) {
            "else" | "elif" if text.column(next) == text.column(keyword) => Edit::insert(text.span(next).start, "} "),
            _ => text.line_after(next - 1, text.indentation(keyword), "}"),
        };
        let edits = [Edit::replace(text.cover(keyword..line.end), format!("{header} {{")), closing];
        out.add(40, "A statement was written as in Python, with a colon in place of braces.", edits);
    } else if text.at(keyword) == "for" && (keyword..end).any(|index| text.at(index) == "in") {
        out.add(50, "A loop was written as in Python.", [Edit::replace(text.cover(keyword..end), header)]);
    }
}

/// The Java for the tokens from a keyword to an `end`.
fn header(text: &Text, keyword: usize, end: usize) -> Option<String> {
    let (word, start) = match text.at(keyword) {
        "else" if text.at(keyword + 1) != "if" => return (end == keyword + 1).then(|| "else".into()),
        "else" => ("else if", keyword + 2),
        "elif" => ("else if", keyword + 1),
        word => (word, keyword + 1),
    };
    let is_enclosed = text.at(start) == "(" && text.closer(start) == Some(end - 1);
    let (start, end) = if is_enclosed { (start + 1, end - 1) } else { (start, end) };
    let name = if text.at(start) == "int" { start + 1 } else { start };
    let inside = match word {
        "for" if text.reads(name + 1, "in range (") => counting(text, text.at(name), name + 3)?,
        "for" if text.at(start + 1) == "in" => {
            format!("var {} : {}", text.at(start), text.slice(text.cover(start + 2..end)))
        }
        _ => text.slice(text.cover(start..end)).into(),
    };
    Some(format!("{word} ({inside})"))
}

/// The three parts of a `for` that does what `range` does with the arguments at an `opener`.
fn counting(text: &Text, name: &str, opener: usize) -> Option<String> {
    let arguments = text.slice(text.cover(opener + 1..text.closer(opener)?));
    Some(match arguments.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [to] => format!("int {name} = 0; {name} < {to}; {name}++"),
        [from, to] | [from, to, "1"] => format!("int {name} = {from}; {name} < {to}; {name}++"),
        [from, to, "-1"] => format!("int {name} = {from}; {name} > {to}; {name}--"),
        [from, to, step] => match step.strip_prefix('-') {
            Some(step) => format!("int {name} = {from}; {name} > {to}; {name} -= {step}"),
            None => format!("int {name} = {from}; {name} < {to}; {name} += {step}"),
        },
        _ => return None,
    })
}
