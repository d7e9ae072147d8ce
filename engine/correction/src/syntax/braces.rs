//! Braces that are missing or left over. Many places would parse; [oddness](crate::oddness) chooses by indentation.

use darn_text::Edit;

use super::{comments, missing, surplus};
use crate::candidate::Candidates;
use crate::text::Text;

/// How many places are tried for each kind of edit. The nearest to the error come first.
const MOST_PLACES: usize = 30;

pub fn propose(text: &Text, at: usize, out: &mut Candidates) {
    let nearest = |is_place: &dyn Fn(usize) -> bool| {
        let mut places: Vec<usize> = text.all().filter(|&index| is_place(index)).collect();
        places.sort_by_key(|place| place.abs_diff(at));
        places.into_iter().take(MOST_PLACES)
    };
    let delete = |index, out: &mut Candidates| {
        out.add(65, surplus(text.at(index)), [text.remove(text.span(index))]);
    };
    let (opened, closed) = (text.count("{"), text.count("}"));
    // With as many of each, one may still be missing here and another there.
    let is_misplaced = opened == closed && text.starts_line(at);
    if opened > closed || is_misplaced {
        nearest(&|index| may_end_block(text, index)).for_each(|index| close_after(text, index, out));
    }
    if opened > closed {
        nearest(&|index| text.at(index) == "{").for_each(|index| delete(index, out));
    }
    if closed > opened || is_misplaced {
        for index in nearest(&|index| may_end_header(text, index)) {
            out.add(55, missing("{"), [text.insert(index + 1, "{")]);
        }
        nearest(&|index| text.at(index) == "}").for_each(|index| delete(index, out));
    }
    if opened != closed {
        comments::restore(text, &|code| code.matches('{').count() != code.matches('}').count(), out);
    }
    if text.at(at) == "else" {
        reunite_with_if(text, at, out);
    }
}

fn may_end_block(text: &Text, index: usize) -> bool {
    let next = index + 1;
    let is_set_apart = text.slice(text.gap(next)).matches('\n').count() > 1;
    let steps_out = text.starts_line(next) && (is_set_apart || text.column(next) < text.column(index));
    let needs_end = text.is(next, "else catch finally public private static )") || next == text.all().end;
    text.is(index, "; { }") && (steps_out || needs_end || text.at(next) == "}")
}

fn may_end_header(text: &Text, index: usize) -> bool {
    let is_unfinished = text.starts_line(index + 1) && !text.is(index, "; { } ,");
    let is_before_statement = text.is(index, ") else try do ->") && text.is(index + 1, "return break continue if for");
    (is_unfinished || is_before_statement) && text.at(index + 1) != "{"
}

/// The `{` of the block that goes on after a token.
fn open_block(text: &Text, index: usize) -> Option<usize> {
    let mut depth = 0;
    (0..=index).rfind(|&index| {
        depth += i32::from(text.at(index) == "{") - i32::from(text.at(index) == "}");
        depth > 0
    })
}

fn close_after(text: &Text, index: usize, out: &mut Candidates) {
    let Some(brace) = open_block(text, index) else { return };
    let (head, next) = (text.head_of_block(brace), index + 1);
    let goes_on = text.is(next, "else catch finally )") && text.column(next) == text.column(head);
    let edit = if !text.starts_line(next) || text.line(brace).contains(&index) && index != brace {
        Edit::insert(text.span(index).end, " }")
    } else if goes_on {
        Edit::insert(text.span(next).start, if text.at(next) == ")" { "}" } else { "} " })
    } else {
        text.line_after(index, text.indentation(head), "}")
    };
    out.add(if goes_on { 35 } else { 45 }, missing("}"), [edit]);
}

/// An `else` is cut off from its `if` by a stray semicolon, or by a second statement without braces.
fn reunite_with_if(text: &Text, otherwise: usize, out: &mut Candidates) {
    let is_its_if = |&index: &usize| text.at(index) == "if" && text.column(index) <= text.column(otherwise);
    let Some(keyword) = (0..otherwise).rfind(is_its_if) else { return };
    let Some(body) = text.closer(keyword + 1).map(|closer| closer + 1).filter(|&body| body < otherwise) else { return };
    if text.at(body) == ";" {
        out.add(35, "A semicolon after the condition ended the `if` too soon.", [text.remove(text.span(body))]);
    } else if text.before(otherwise) == ";" && text.follows(otherwise - 1, "} ;") {
        out.add(45, surplus(";"), [text.remove(text.span(otherwise - 1))]);
    } else if text.at(body) != "{" {
        let edits = [text.insert(body, "{"), Edit::insert(text.span(otherwise).start, "} ")];
        out.add(50, "An `if` with several statements needs braces around them.", edits);
    }
}

/// Moves the method that has this name out of the one around it, and puts it after that.
pub fn unnest_method(text: &Text, name: usize, out: &mut Candidates) -> Option<()> {
    let body = (text.closer(name + 1)?..text.all().end).find(|&index| text.at(index) == "{")?;
    let method = text.cover(text.line(name).start..text.closer(body)? + 1);
    let outer = open_block(text, name)?;
    let (old, new) = (text.indentation(name), text.indentation(text.head_of_block(outer)));
    let moved = text.slice(method).replace(&format!("\n{old}"), &format!("\n{new}"));
    let below = text.line_after(text.closer(outer)?, "", &[text.line_end(), new, &moved].concat());
    out.add(60, format!("`{}` was declared inside another method.", text.at(name)), [text.remove(method), below]);
    Some(())
}
