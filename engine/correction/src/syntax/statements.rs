//! Statements and expressions whose shape is wrong in more than one token.

use std::ops::Range;

use darn_text::{Edit, Span};

use crate::candidate::Candidates;
use crate::text::{Text, is_word, wrap};

pub fn propose(text: &Text, index: usize, out: &mut Candidates) {
    match text.at(index) {
        "if" | "while" | "switch" => header(text, index, out),
        "for" => {
            header(text, index, out);
            loop_parts(text, index, out);
        }
        "catch" => {
            header(text, index, out);
            catch_parameter(text, index, out);
        }
        "*" if text.at(index + 1) == "*" => power(text, index, out),
        "cout" => stream(text, index, out),
        "(" if index > 0 && text.is_name(index - 1) => {
            typed_arguments(text, index, out);
            unknown_keyword(text, index - 1, out);
        }
        "print" | "println" | "printf" if text.at(index + 1) != "(" => bare_arguments(text, index, out),
        "&&" | "||" | "&" | "|" if text.is(index + 1, "< > <= >= == !=") => elided_operand(text, index, out),
        "print" | "println" => unquoted_text(text, index + 1, out),
        "else" if text.is_name(index + 1) || text.at(index + 1) == "(" => {
            out.add(55, "`else` takes no condition; another test needs `else if`.", [text.insert(index + 1, "if")]);
        }
        _ => {}
    }
}

fn header(text: &Text, keyword: usize, out: &mut Candidates) {
    let line = text.line(keyword);
    let end = (keyword..line.end).find(|&index| text.is(index, "{ then return break continue")).unwrap_or(line.end);
    let end = if text.follows(end, ";") { end - 1 } else { end };
    let is_enclosed = text.at(keyword + 1) == "(" && text.closer(keyword + 1).is_none_or(|closer| closer + 1 >= end);
    if end > keyword + 1 && !is_enclosed {
        let sentence = format!("All that `{}` takes goes inside one pair of parentheses.", text.at(keyword));
        out.add(55, sentence, wrap(text.cover(keyword + 1..end), "(", ")"));
    }
    if text.at(end) == "then" {
        out.add(50, "Java has no `then`.", [text.remove(text.span(end))]);
    }
}

fn loop_parts(text: &Text, keyword: usize, out: &mut Candidates) {
    let Some(closer) = text.closer(keyword + 1) else { return };
    let places = |token| (keyword..closer).filter(|&index| text.at(index) == token).collect::<Vec<_>>();
    if text.is_name(keyword + 2) && text.at(keyword + 3) == ";" {
        let sentence = "A name alone does nothing at the start of a `for`.";
        out.add(70, sentence, [Edit::replace(text.span(keyword + 2), "")]);
    }
    if let commas @ [_, _] = &places(",")[..] {
        let edits = commas.iter().map(|&comma| Edit::replace(text.span(comma), ";"));
        out.add(45, "The parts of a `for` are separated by semicolons.", edits);
    }
    if let [semicolon] = places(";")[..] {
        let step = [text.at(semicolon + 1), if text.is(semicolon + 2, "> >=") { "--" } else { "++" }].concat();
        let edit = Edit::insert(text.span(closer).start, format!("; {step}"));
        out.add(95, format!("A `for` lacked its step, such as `{step}`."), [edit]).guess();
    }
}

fn catch_parameter(text: &Text, keyword: usize, out: &mut Candidates) {
    const SENTENCE: &str = "A `catch` needs a type and a name, as in `(Exception e)`.";
    if text.at(keyword + 1) == "{" {
        out.add(50, SENTENCE, [text.insert(keyword + 1, "(Exception e)")]);
    } else if text.at(keyword + 2).starts_with(char::is_uppercase) {
        out.add(50, SENTENCE, [Edit::insert(text.span(keyword + 2).end, " e")]);
    } else {
        out.add(50, SENTENCE, [text.insert(keyword + 2, "Exception")]);
    }
}

/// The name, literal, call or parentheses that end before a token.
fn operand_before(text: &Text, end: usize) -> Range<usize> {
    let mut start = end;
    while let Some(last) = start.checked_sub(1) {
        start = if text.is(last, ") ]") { text.opener(last).unwrap_or(last) } else { last };
        let is_selected = text.is(start, "( [") && start > 0 && (text.is_name(start - 1) || text.follows(start, "]"));
        if !(is_selected || text.at(start) == "." || text.before(start) == ".") {
            break;
        }
    }
    start..end
}

/// The same, from a token on.
fn operand_from(text: &Text, start: usize) -> Range<usize> {
    let mut end = start;
    loop {
        end = if text.is(end, "( [") { text.closer(end).unwrap_or(end) } else { end } + 1;
        if !(text.is(end, "( [ .") || text.follows(end, ". -")) {
            return start..end;
        }
    }
}

fn power(text: &Text, star: usize, out: &mut Candidates) {
    let [base, exponent] = [operand_before(text, star), operand_from(text, star + 2)].map(|it| text.cover(it));
    let call = format!("Math.pow({}, {})", text.slice(base), text.slice(exponent));
    out.add(40, "Java has no `**`; a power is `Math.pow`.", [Edit::replace(base.to(exponent), call)]);
}

/// `x > 0 && < 10`.
fn elided_operand(text: &Text, connective: usize, out: &mut Candidates) {
    let comparison = (text.line(connective).start..connective).rfind(|&index| text.is(index, "< > <= >= == !="));
    if let Some(operand) = comparison.map(|index| text.slice(text.cover(operand_before(text, index)))) {
        let sentence = format!("Each comparison needs its own `{operand}`.");
        out.add(50, sentence, [text.insert(connective + 1, operand)]);
    }
}

/// `cout << a << endl;`.
pub fn stream(text: &Text, cout: usize, out: &mut Candidates) {
    let Some(end) = (cout..text.line(cout).end).find(|&index| text.at(index) == ";") else { return };
    let arrows: Vec<usize> = (cout..end).filter(|&index| text.at(index) == "<<").chain([end]).collect();
    let mut items: Vec<Range<usize>> = arrows.windows(2).map(|pair| pair[0] + 1..pair[1]).collect();
    let method = if items.pop_if(|last| text.at(last.start) == "endl").is_some() { "println" } else { "print" };
    let sentence = format!("Java prints with `System.out.{method}`.");
    let call = format!("System.out.{method}({})", concatenation(text, &items, " + "));
    out.add(45, sentence, [Edit::replace(text.cover(cout..end), call)]);
}

/// Joins values as text, even if the first two are numbers.
pub fn concatenation(text: &Text, items: &[Range<usize>], separator: &str) -> String {
    let written = |item: &Range<usize>| match text.slice(text.cover(item.clone())) {
        value if items.len() == 1 || operand_from(text, item.start) == *item => value.to_owned(),
        value => format!("({value})"),
    };
    let starts_as_text = items.len() < 2 || items[..2].iter().any(|item| text.at(item.start).starts_with('"'));
    let start = (!starts_as_text).then(|| "\"\"".to_owned());
    start.into_iter().chain(items.iter().map(written)).collect::<Vec<_>>().join(separator)
}

/// `add(int a, int b)` as a call.
fn typed_arguments(text: &Text, opener: usize, out: &mut Candidates) {
    let Some(closer) = text.closer(opener) else { return };
    let type_at = |start: usize| {
        let name = (start + 1..closer).find(|&index| !text.is(index, "[ ]"))?;
        let is_type = text.follows(start, "( ,") && is_word(text.at(start)) && text.at(start) != "new";
        (is_type && text.is_name(name)).then(|| Span::new(text.span(start).start, text.span(name).start))
    };
    let edits: Vec<Edit> = (opener + 1..closer).filter_map(type_at).map(|ty| Edit::replace(ty, "")).collect();
    let names_types = edits.iter().all(|edit| {
        let first = text.index(edit.span.start);
        !text.is_name(first) || text.count(text.at(first)) > 1 || text.at(first) == "String"
    });
    if !edits.is_empty() && names_types {
        out.add(45, "A call passes values, without their types.", edits);
    }
}

/// `when (x > 0) {`.
fn unknown_keyword(text: &Text, name: usize, out: &mut Candidates) {
    if text.follows(name, "; { } else") && text.closer(name + 1).is_some_and(|closer| text.at(closer + 1) == "{") {
        for (keyword, cost) in [("if", 110), ("while", 120), ("for", 110), ("switch", 120)] {
            let sentence = crate::spelling::sentence(text.at(name), keyword);
            out.add(cost, sentence, [Edit::replace(text.span(name), keyword)]).guess();
        }
    }
}

/// `println "Hello";`.
fn bare_arguments(text: &Text, name: usize, out: &mut Candidates) {
    let line = text.line(name);
    let end = (name..line.end).find(|&index| text.at(index) == ";").unwrap_or(line.end);
    if end > name + 1 {
        out.add(55, super::missing("()"), [text.insert(name + 1, "("), text.insert(end, ")")]);
    }
}

/// `println(Hello, world!)`.
fn unquoted_text(text: &Text, opener: usize, out: &mut Candidates) {
    let words = opener + 1..text.closer(opener).unwrap_or(opener);
    let is_prose = words.clone().all(|index| is_word(text.at(index)) || text.is(index, ", . : ! ?"));
    if is_prose && words.len() > 1 && text.count(text.at(words.start)) == 1 {
        out.add(55, "Some text lacked its quotes.", wrap(text.cover(words), "\"", "\""));
    }
}
