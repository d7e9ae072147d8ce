//! Comments that are marked wrongly, and code that has ended up in one.

use darn_text::{Diagnostic, Edit, Span};

use crate::candidate::Candidates;
use crate::text::{Text, is_word};

/// How many lines an unclosed comment may have been meant to take, and how many comments are tried as code.
const MOST_TRIED: usize = 20;

pub fn propose(text: &Text, error: &Diagnostic, out: &mut Candidates) {
    if text.slice(error.span) == "/*" {
        return close(text, error.span, out);
    }
    let at = text.index(error.span.start);
    let line = text.line(at);
    for index in super::near(text, at).filter(|&index| text.starts_line(index) || text.follows(index, "; { } )")) {
        let start = text.span(index).start;
        let rest = text.slice(Span::new(start, text.line_span(start).end));
        let Some(mark) = ["\\\\", "/ /", "#", "--", "/", "\\"].into_iter().find(|mark| rest.starts_with(mark)) else {
            continue;
        };
        let edit = Edit::replace(Span::new(start, start + mark.len() as u32), "//");
        if rest.len() > mark.len() {
            out.add(if is_code(rest) { 120 } else { 45 }, "A comment starts with `//`.", [edit])
                .guess_if(is_code(rest));
        }
    }
    let whole = text.cover(line.clone());
    if text.slice(whole).starts_with("```") {
        out.add(30, "A line of backticks came along with the code.", [text.remove(whole)]);
    }
    if let Some(star) = line.clone().find(|&index| text.reads(index, "* /")) {
        out.add(70, "A `*/` closed no comment.", [text.remove(text.cover(star..star + 2))]);
        out.add(75, "A comment lacked its `/*`.", [Edit::insert(whole.start, "/* ")])
            .guess_if(is_code(text.slice(whole)));
    }
    let is_prose = |index| is_word(text.at(index)) || text.is(index, ", . : ! ?");
    if line.len() >= 3 && line.clone().all(is_prose) && line.clone().take(3).all(|index| is_word(text.at(index))) {
        out.add(100, "A remark was not marked as a comment.", [Edit::insert(whole.start, "// ")]);
    }
}

fn is_code(line: &str) -> bool {
    line.split("//").next().unwrap_or_default().trim_end().ends_with([';', '{', '}'])
}

/// Closes a comment before the first line of code in it, so that no statement is lost.
fn close(text: &Text, opening: Span, out: &mut Candidates) {
    const SENTENCE: &str = "A comment was never closed.";
    let first = Span::new(opening.end, text.line_span(opening.end).end);
    if is_code(text.slice(first)) || text.slice(first).trim().is_empty() {
        out.add(70, "A `/*` opened a comment that was never closed.", [text.remove(opening)]);
    }
    let mut offset = opening.end;
    for (count, line) in text.source[offset as usize..].split_inclusive('\n').enumerate().take(MOST_TRIED) {
        if is_code(line) && count > 0 {
            break;
        }
        if count == 0 || !line.trim().is_empty() {
            let edit = Edit::insert(offset + line.trim_end().len() as u32, " */");
            out.add(if is_code(line) { 100 } else { 45 }, SENTENCE, [edit]).guess_if(is_code(line));
        }
        offset += line.len() as u32;
    }
}

/// Makes code again of the comments that hold some, if it `is_needed`.
pub fn restore(text: &Text, is_needed: &dyn Fn(&str) -> bool, out: &mut Candidates) {
    let all = (0..=text.all().end).flat_map(|index| comments_in(text, text.gap(index)));
    let holds_code = |comment: &Span| {
        let contents = text.slice(*comment)[2..].trim_end_matches("*/");
        contents.lines().any(is_code) && is_needed(contents)
    };
    for comment in all.filter(holds_code).take(MOST_TRIED) {
        let mut marks = vec![Span::new(comment.start, comment.start + 2)];
        if text.slice(comment).starts_with("/*") {
            marks.push(Span::new(comment.end - 2, comment.end));
        }
        out.add(60, "Code that is needed was inside a comment.", marks.into_iter().map(|mark| text.remove(mark)))
            .guess();
    }
}

fn comments_in(text: &Text, gap: Span) -> impl Iterator<Item = Span> {
    let mut rest = text.slice(gap);
    std::iter::from_fn(move || {
        rest = &rest[rest.find('/')?..];
        let length = match rest.strip_prefix("/*") {
            Some(contents) => contents.find("*/")? + 4,
            None => rest.strip_prefix("//")?.find(['\r', '\n']).map_or(rest.len(), |length| length + 2),
        };
        let start = gap.end - rest.len() as u32;
        rest = &rest[length..];
        Some(Span::new(start, start + length as u32))
    })
}
