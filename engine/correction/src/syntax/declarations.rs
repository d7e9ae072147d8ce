//! Declarations that do not parse.

use darn_text::{Edit, Span};

use crate::candidate::Candidates;
use crate::spelling;
use crate::text::{Text, is_word};

/// Tried where nothing says which type was meant, the likeliest first.
pub const COMMON_TYPES: [&str; 7] = ["int", "String", "double", "int[]", "boolean", "char", "String[]"];

pub fn propose(text: &Text, index: usize, out: &mut Candidates) {
    sized_array(text, index, out);
    if text.reads(index, "= {") || text.reads(index, "= [") || text.reads(index, "return {") {
        bare_elements(text, index + 1, out);
    }
    if text.is_name(index) && text.follows(index, "( ,") && text.is(index + 1, ", )") {
        untyped_parameter(text, index, out);
    }
    if text.is_name(index) && text.at(index + 1) == "(" && text.follows(index, "public private ; { }") {
        misnamed_constructor(text, index, out);
    }
    if is_word(text.before(index)) && !text.starts_line(index) {
        illegal_name(text, index, out);
    }
    if text.at(index) == "const" && text.at(index + 2) == "=" {
        out.add(50, "In Java, `const` is written `final`.", [Edit::replace(text.span(index), "final var")]);
    }
    if text.at(index) == "var" {
        for (ty, cost) in COMMON_TYPES.into_iter().zip((110..).step_by(5)) {
            let sentence = format!("`var` is only for local variables, and is now `{ty}`.");
            out.add(cost, sentence, [Edit::replace(text.span(index), ty)]).guess();
        }
    }
    if text.at(index) == "import" {
        late_import(text, index, out);
    }
}

/// `int a[5];`, `int[5] a;` and `new int[2] {1, 2}`.
fn sized_array(text: &Text, opener: usize, out: &mut Candidates) {
    let Some(closer) = text.closer(opener).filter(|&closer| text.at(opener) == "[" && closer > opener + 1) else {
        return;
    };
    let length = text.cover(opener + 1..closer);
    if text.at(closer + 1) == "{" || text.reads(closer + 1, "= {") {
        out.add(50, "An array with its elements listed takes no length.", [Edit::replace(length, "")]);
    }
    let (ty, name, end) = match opener {
        2.. if text.at(closer + 1) == ";" => (opener - 2, opener - 1, closer + 1),
        1.. if text.at(closer + 2) == ";" => (opener - 1, closer + 1, closer + 2),
        _ => return,
    };
    if is_word(text.at(ty)) && text.is_name(name) {
        let (element, name, length) = (text.at(ty), text.at(name), text.slice(length));
        let edit = Edit::replace(text.cover(ty..end), format!("{element}[] {name} = new {element}[{length}]"));
        out.add(45, "An array is made with `new`, and its length goes there.", [edit]);
    }
}

/// `a = {1, 2};` and `return {1, 2};`. Only the right type will compile.
fn bare_elements(text: &Text, opener: usize, out: &mut Candidates) {
    let Some(closer) = text.closer(opener) else { return };
    let mut elements: Vec<&str> = text.all().filter(|&it| text.reads(it, "[ ]")).map(|it| text.before(it)).collect();
    elements.sort_unstable();
    elements.dedup();
    for element in elements.into_iter().filter(|element| is_word(element)) {
        let edits =
            [Edit::replace(text.span(opener), format!("new {element}[] {{")), Edit::replace(text.span(closer), "}")];
        out.add(100, format!("Outside a declaration, an array's elements need `new {element}[]`."), edits);
    }
}

fn untyped_parameter(text: &Text, name: usize, out: &mut Candidates) {
    let Some(closer) = (name..text.line(name).end).find(|&index| text.at(index) == ")") else { return };
    if !text.is(closer + 1, "{ throws") {
        return;
    }
    let mut add = |ty: &str, cost, is_guess| {
        let sentence = format!("The parameter `{}` lacked its type, `{ty}`.", text.at(name));
        out.add(cost, sentence, [Edit::insert(text.span(name).start, format!("{ty} "))]).guess_if(is_guess);
    };
    if text.before(name) == "," && name >= 3 && is_word(text.at(name - 3)) {
        add(text.at(name - 3), 50, false);
    }
    if text.at(name) == "args" {
        add("String[]", 50, false);
    }
    COMMON_TYPES.into_iter().zip((100..).step_by(5)).for_each(|(ty, cost)| add(ty, cost, true));
}

fn misnamed_constructor(text: &Text, name: usize, out: &mut Candidates) {
    let Some(class) = (0..name).rfind(|&index| text.before(index) == "class").map(|index| text.at(index)) else {
        return;
    };
    let cost = spelling::slip(text.at(name), class).map_or(110, |cost| cost.min(spelling::DOUBTFUL) - 15);
    let sentence = format!("A constructor has its class's name, `{class}`.");
    out.add(cost, sentence, [Edit::replace(text.span(name), class)]).guess_if(cost >= spelling::DOUBTFUL);
}

/// A variable whose name has a space in it, or is a keyword. It is renamed throughout.
fn illegal_name(text: &Text, name: usize, out: &mut Candidates) {
    let (first, second) = (text.at(name), text.at(name + 1));
    if text.is_name(name) && text.is_name(name + 1) && text.is(name + 2, "= ; (") {
        let capital: String =
            second.chars().take(1).flat_map(char::to_uppercase).chain(second.chars().skip(1)).collect();
        let uses = text.all().filter(|&index| text.at(index) == first && text.at(index + 1) == second);
        let edits = uses.map(|index| Edit::replace(text.cover(index..index + 2), format!("{first}{capital}")));
        out.add(95, format!("A name cannot have a space in it: `{first}{capital}`."), edits);
    } else if darn_syntax::is_keyword(first) && second == "=" {
        let is_value = |index: usize| !is_word(text.at(index + 1)) && !text.is(index + 1, "( { :");
        let uses = text.all().filter(|&index| index >= name && text.at(index) == first && is_value(index));
        let edits = uses.map(|index| Edit::insert(text.span(index).end, "Value"));
        out.add(70, format!("`{first}` is a reserved word, so it cannot be a name."), edits);
    }
}

fn late_import(text: &Text, keyword: usize, out: &mut Candidates) {
    let import: Span = text.cover(keyword..text.line(keyword).end);
    let first = if text.at(0) == "package" { text.line(0).end } else { 0 };
    if first < keyword {
        let edits = [text.statement_before(first, text.slice(import)), text.remove(import)];
        out.add(50, "An import goes at the top of the file.", edits);
    }
}
