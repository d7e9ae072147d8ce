//! Quotes that are missing, left over or of the wrong kind. They decide what the tokens are, so this reads characters.

use darn_text::{Edit, Span};

use super::{missing, surplus};
use crate::candidate::Candidates;
use crate::text::Text;

const LONGEST_LINE: u32 = 400;

pub fn propose(text: &Text, at: usize, out: &mut Candidates) {
    let span = text.line_span(text.span(at).start);
    if span.len() > LONGEST_LINE {
        return;
    }
    let line = Line { text: text.slice(span), start: span.start };
    for quote in ["\"", "'"] {
        let places = line.places(quote);
        if places.len() % 2 == 1 {
            line.add_partner(quote, out);
            for &place in &places {
                out.add(85, surplus(quote), [line.replace(place, 1, "")]);
            }
        }
    }
    let (double, single) = (line.places("\""), line.places("'"));
    for (places, others, other) in [(&double, &single, "'"), (&single, &double, "\"")] {
        for &place in places.iter().filter(|_| others.len() % 2 == 1) {
            out.add(30, "A pair of quotes did not match.", [line.replace(place, 1, other)]);
        }
    }
    if let [_, inner @ .., _] = &double[..]
        && !inner.is_empty()
    {
        let escapes = inner.iter().map(|&place| line.replace(place, 0, "\\"));
        out.add(85, "A quote inside a string is written `\\\"`.", escapes);
    }
    for pair in line.places("''").chunks_exact(2) {
        for quote in ["'", "\""] {
            let edits = pair.iter().map(|&place| line.replace(place, 2, quote));
            out.add(if quote == "'" { 60 } else { 70 }, "Single quotes were doubled.", edits);
        }
    }
    for place in line.places("''") {
        out.add(70, "An empty string is written `\"\"`.", [line.replace(place, 2, "\"\"")]);
        out.add(90, "A `char` cannot be empty, and is now a space.", [line.replace(place, 2, "' '")]).guess();
    }
    for (place, _) in line.text.match_indices("\\\"").chain(line.text.match_indices("\\'")) {
        out.add(60, "A backslash in quotes is written twice.", [line.replace(place, 0, "\\")]);
    }
    if double.len() % 2 == 1 {
        continue_below(text, span, out);
    }
}

/// A string that runs on to the next line becomes two.
fn continue_below(text: &Text, line: Span, out: &mut Candidates) {
    let next = text.span(text.index(line.end)).start;
    if text.slice(text.line_span(next)).matches('"').count() % 2 == 1 {
        let space = if text.slice(line).ends_with(' ') { "" } else { " " };
        let edits = [Edit::insert(line.end, format!("{space}\" +")), Edit::insert(next, "\"")];
        out.add(70, "A string cannot run on to the next line.", edits).guess();
    }
}

struct Line<'t> {
    text: &'t str,
    start: u32,
}

impl Line<'_> {
    /// Where a quote stands without a backslash.
    fn places(&self, quote: &str) -> Vec<usize> {
        let is_escaped = |place: usize| self.text[..place].chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
        self.text.match_indices(quote).map(|(place, _)| place).filter(|&place| !is_escaped(place)).collect()
    }

    fn replace(&self, place: usize, length: usize, new: &str) -> Edit {
        Edit::replace(Span::new(self.start + place as u32, self.start + (place + length) as u32), new)
    }

    fn add_partner(&self, quote: &str, out: &mut Candidates) {
        for place in self.text.char_indices().map(|(place, _)| place).chain([self.text.len()]) {
            let (before, after) = self.text.split_at(place);
            let is_inside = self.places(quote).iter().filter(|&&other| other < place).count() % 2 == 1;
            let cost = if is_inside { closing_cost(before, after) } else { opening_cost(before, after) };
            if let Some(cost) = cost {
                // `"Sum: + sum` has lost a space with its quote.
                let lacks_space = is_inside && after.starts_with('+') && before.ends_with(' ');
                out.add(cost, missing(quote), [self.replace(place, 0, &[quote, &" "[..lacks_space.into()]].concat())]);
            }
        }
    }
}

fn closing_cost(before: &str, after: &str) -> Option<u32> {
    let ends_label = before.trim_end().ends_with([':', '=', ',']) || before.trim_end().ends_with(" is");
    match after.chars().next() {
        Some(' ') if after.starts_with(" +") => Some(if ends_label && !before.ends_with(' ') { 70 } else { 45 }),
        Some('+') if before.ends_with("  ") => None,
        Some('+') => Some(if before.ends_with(' ') && !ends_label { 55 } else { 45 }),
        Some(')' | ';') => Some(45),
        Some(',' | ':' | '}' | ']') => Some(50),
        Some(' ') if after.trim_start().starts_with([')', '&', '|', '?', ':', '-', '}']) => Some(55),
        None => Some(70),
        _ => None,
    }
}

fn opening_cost(before: &str, after: &str) -> Option<u32> {
    let lead = before.strip_suffix(' ').unwrap_or(before);
    let may_open =
        lead.ends_with(['(', '+', '=', ',', '{', '?', ':']) || lead.ends_with("return") || lead.ends_with("case");
    let takes_the_space = after.starts_with(' ') && !before.ends_with([' ', '(']);
    (may_open && !takes_the_space).then_some(55)
}
