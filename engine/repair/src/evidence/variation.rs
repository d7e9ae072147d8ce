//! Varies an input, and keeps its shape: counts still count, a sentinel stays last, and what is sorted stays so.
//!
//! New values are neighbours of the old ones, other values of the same input, and the program's own constants.

use std::collections::BTreeSet;

use crate::tokens::{Tokens, is_number, is_string, is_word};

const LONGEST_COUNT: usize = 30;
const MULTIPLES: i64 = 10;
const LARGEST_CONSTANT: i64 = 100_000;

#[derive(Clone, PartialEq)]
enum Piece {
    Fixed(String),
    Whole(i64),
    /// With its number of decimals.
    Decimal(f64, usize),
    Word(String),
    Truth(bool),
    /// An argument that is a variable, with the others of its type.
    Variable(String, Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Values,
    /// The same numbers, in other places.
    Order,
}

pub struct Variation {
    random: fastrand::Rng,
    numbers: Vec<i64>,
    /// Values at which the program may do otherwise, however far they are from the old ones.
    edges: Vec<i64>,
    /// Whether it also strays far from its input.
    is_bold: bool,
    /// The program's texts of one word, and its characters.
    words: Vec<String>,
}

impl Variation {
    pub fn new(program: &str) -> Self {
        let tokens = BTreeSet::from_iter(Tokens::of(program).words);
        let numbers = tokens.iter().filter_map(|token| token.parse::<f64>().ok().filter(|_| is_number(token)));
        let numbers = numbers.map(|number| number as i64).filter(|number| (2..=LARGEST_CONSTANT).contains(number));
        let texts =
            tokens.iter().filter(|token| token.starts_with(['"', '\''])).map(|token| token.trim_matches(['"', '\'']));
        let is_word =
            |text: &&str| !text.is_empty() && (text.chars().all(char::is_alphabetic) || "+-*/%".contains(text));
        Self {
            random: fastrand::Rng::with_seed(1),
            numbers: numbers.collect(),
            edges: Vec::new(),
            is_bold: false,
            words: texts.filter(is_word).map(Into::into).collect(),
        }
    }

    /// Also tries each constant with its neighbours, multiples of each divisor, larger lists of numbers, words that are
    /// almost the program's own, and statements twice over. That takes a reference solution to say what is right there.
    pub fn bold(program: &str) -> Self {
        let (plain, tokens) = (Self::new(program), Tokens::of(program).words);
        let divisors = tokens.windows(2).filter(|pair| pair[0] == "%").filter_map(|pair| pair[1].parse::<i64>().ok());
        let multiples =
            divisors.filter(|it| plain.numbers.contains(it)).flat_map(|it| (1..=MULTIPLES).map(move |n| n * it));
        let edges = BTreeSet::from_iter(plain.numbers.iter().flat_map(|it| it - 1..=it + 1).chain(multiples));
        Self { edges: edges.into_iter().collect(), is_bold: true, ..plain }
    }

    pub fn of_input(&mut self, input: &str, change: Change) -> String {
        let mut pieces = pieces(input);
        let mut slots = Vec::from_iter((0..pieces.len()).filter(|&at| !matches!(pieces[at], Piece::Fixed(_))));
        let is_sentinel = |at: &mut usize| match &pieces[*at] {
            Piece::Whole(number) => *number <= 0 || self.numbers.contains(number),
            Piece::Word(word) => self.words.contains(word),
            _ => false,
        };
        if slots.len() > 2 && input.lines().count() > 2 && self.random.u32(0..10) > 0 {
            slots.pop_if(is_sentinel);
        }
        if let Some(sides) = table(&pieces, &slots) {
            self.crop(&mut pieces, &mut slots, sides, change);
        } else if let Some(count) = take_count(&pieces, &mut slots).filter(|_| change == Change::Values) {
            self.shorten(&mut pieces, &mut slots, count);
        }
        self.change(&mut pieces, &slots, change);
        written(&pieces)
    }

    pub fn of_java(&mut self, java: &str, change: Change) -> String {
        let java = &*self.with_repetition(java);
        let (tokens, mut all, mut copied) = (Tokens::of(java), Vec::new(), 0);
        let (mut dropped, is_table) = (None, tokens.words.windows(2).any(|it| matches!(it, ["{", "{"] | ["[", "["])));
        for (at, (&token, span)) in tokens.words.iter().zip(&tokens.spans).enumerate() {
            let (before, after) = (tokens.at(at.checked_sub(1)), tokens.at(Some(at + 1)));
            let is_in_list =
                before == "," && tokens.words[at..].iter().find(|it| matches!(**it, ")" | "]" | "}")) != Some(&")");
            let may_drop = change == Change::Values && is_in_list && !is_table && matches!(after, "," | "]" | "}");
            if may_drop && self.random.u32(0..8) == 0 {
                all.push(Piece::Fixed(java[copied..(tokens.spans[at - 1].start as usize).max(copied)].into()));
                (copied, dropped) = (span.end as usize, Some(at));
            }
            let is_index =
                before == "[" && after == "]" && tokens.at(at.checked_sub(2)).ends_with(char::is_alphanumeric);
            let inner = match token {
                _ if dropped == Some(at) || is_index => continue,
                "true" | "false" => vec![Piece::Truth(token == "true")],
                _ if is_string(token) && !token.contains('\\') => pieces(token),
                _ if token.starts_with('\'') && token.len() == 3 => pieces(token),
                _ if is_number(token)
                    && token.trim_end_matches(['L', 'f']).parse::<f64>().is_ok()
                    && !token.contains(['e', 'E']) =>
                {
                    let digits = token.trim_end_matches(['L', 'f']);
                    [pieces(digits), vec![Piece::Fixed(token[digits.len()..].into())]].concat()
                }
                _ if matches!((before, after), ("(" | ",", ")" | ",")) => match like_variables(&tokens, at) {
                    Some(others) => vec![Piece::Variable(token.into(), others)],
                    None => continue,
                },
                _ => continue,
            };
            // A space keeps a new sign apart from an old one.
            all.push(Piece::Fixed(format!(
                "{}{}",
                &java[copied..span.start as usize],
                if before == "-" { " " } else { "" }
            )));
            all.extend(inner);
            copied = span.end as usize;
        }
        all.push(Piece::Fixed(java[copied..].into()));
        let slots = Vec::from_iter((0..all.len()).filter(|&at| !matches!(all[at], Piece::Fixed(_))));
        self.change(&mut all, &slots, change);
        written(&all)
            .replace("- -", "")
            .replace("(- ", "(-")
            .replace("[- ", "[-")
            .replace(" - ", if java.contains(" - ") { " - " } else { " -" })
    }

    /// Now and then, makes one of the calls that set a test up a second time.
    fn with_repetition(&mut self, java: &str) -> String {
        let mut lines = Vec::from_iter(java.lines());
        let calls =
            Vec::from_iter((0..lines.len()).filter(|&at| lines[at].ends_with(");") && !lines[at].contains('=')));
        if self.is_bold && self.random.u32(0..4) == 0 {
            self.random.choice(calls).into_iter().for_each(|at| lines.insert(at, lines[at]));
        }
        lines.join("\n")
    }

    /// Now and then, drops some of the values that a count counts.
    fn shorten(&mut self, pieces: &mut [Piece], slots: &mut Vec<usize>, Count { at, counted }: Count) {
        let Piece::Whole(count) = pieces[at] else { return };
        let (count, each) = (count as usize, counted.len() / count as usize);
        if self.random.bool() || count < 2 {
            return;
        }
        let kept = self.random.usize(1..count);
        let (last_kept, last) = (counted[kept * each - 1], counted[count * each - 1]);
        pieces[at] = Piece::Whole(kept as i64);
        pieces[last_kept + 1..=last].fill(Piece::Fixed(String::new()));
        slots.retain(|slot| !(last_kept + 1..=last).contains(slot));
    }

    /// Takes a table's sides out of the slots. Now and then, drops its last rows or columns.
    fn crop(&mut self, pieces: &mut [Piece], slots: &mut Vec<usize>, [rows, columns]: [usize; 2], change: Change) {
        let sides = Vec::from_iter(slots.drain(..2));
        if change == Change::Order || self.random.bool() {
            return;
        }
        let kept = [self.random.usize(1..=rows), self.random.usize(1..=columns)];
        sides.iter().zip(kept).for_each(|(&at, side)| pieces[at] = Piece::Whole(side as i64));
        let is_dropped = |cell: &usize| cell / columns >= kept[0] || cell % columns >= kept[1];
        for cell in (0..rows * columns).filter(is_dropped).rev() {
            // Its space or line end goes with it.
            let at = slots.remove(cell);
            pieces[at - 1..=at].fill(Piece::Fixed(String::new()));
        }
    }

    fn change(&mut self, pieces: &mut [Piece], slots: &[usize], change: Change) {
        if change == Change::Values {
            return self.vary(pieces, slots);
        }
        let is_number = |at: &usize| matches!(pieces[*at], Piece::Whole(_) | Piece::Decimal(..));
        let numbers = Vec::from_iter(slots.iter().copied().filter(is_number));
        for (done, &at) in numbers.iter().enumerate().skip(1) {
            pieces.swap(at, numbers[self.random.usize(..done)]);
        }
    }

    fn vary(&mut self, pieces: &mut [Piece], slots: &[usize]) {
        let old = Vec::from_iter(slots.iter().map(|&at| pieces[at].clone()));
        let Some(one) = self.random.choice(slots).copied() else { return };
        let percent = self.random.choice([0, 0, 40, 100]).unwrap_or(0);
        for &at in slots {
            let is_command = matches!(&pieces[at], Piece::Word(word) if self.words.contains(word) && slots.len() > 3);
            if at == one || !is_command && self.random.u32(0..100) < percent {
                pieces[at] = self.other(&pieces[at], &old);
            }
        }
        let is_list = old.iter().filter(|piece| matches!(piece, Piece::Whole(_))).count() > 2;
        if self.is_bold && is_list && self.random.u32(0..8) == 0 {
            let factor = self.random.i64(2..=12);
            for &at in slots {
                if let Piece::Whole(number @ -100..100) = &mut pieces[at] {
                    *number *= factor;
                }
            }
        }
        // The last value is often what is looked for among the others.
        let whole = |piece: &Piece| if let Piece::Whole(number) = piece { Some(*number) } else { None };
        let sorted = (4..=old.len())
            .rev()
            .find(|&end| end + 1 >= old.len() && old[..end].iter().map(whole).is_sorted() && whole(&old[0]).is_some());
        if let Some(end) = sorted {
            let mut values = Vec::from_iter(slots[..end].iter().map(|&at| pieces[at].clone()));
            values.sort_by_key(whole);
            slots.iter().zip(values).for_each(|(&at, value)| pieces[at] = value);
        }
    }

    fn other(&mut self, piece: &Piece, all: &[Piece]) -> Piece {
        let alike = Vec::from_iter(
            all.iter().filter(|it| *it != piece && std::mem::discriminant(*it) == std::mem::discriminant(piece)),
        );
        if let Some(&other) = self.random.choice(&alike).filter(|_| self.random.u32(0..5) == 0) {
            return other.clone();
        }
        let has_negative = all.iter().any(|it| matches!(it, Piece::Whole(..-1) | Piece::Decimal(..0.0, _)));
        match piece {
            Piece::Whole(number) => Piece::Whole(self.number(*number, has_negative)),
            Piece::Decimal(number, decimals) if self.random.bool() => {
                Piece::Decimal(number * (0.1 + 2.0 * self.random.f64()), *decimals)
            }
            Piece::Decimal(number, decimals) => {
                Piece::Decimal(self.number(*number as i64, has_negative) as f64, *decimals)
            }
            Piece::Word(word) => Piece::Word(self.word(word)),
            Piece::Truth(truth) => Piece::Truth(!truth),
            Piece::Variable(_, others) => Piece::Fixed(others[self.random.usize(..others.len())].clone()),
            Piece::Fixed(_) => piece.clone(),
        }
    }

    fn number(&mut self, old: i64, has_negative: bool) -> i64 {
        if let Some(&edge) = self.random.choice(&self.edges).filter(|_| self.random.u32(0..5) == 0) {
            return edge;
        }
        let size = old.abs().min(i64::from(i32::MAX) / 2);
        let constant = self.random.choice(&self.numbers).copied().filter(|&it| it <= 30 * size.max(4));
        match (self.random.u32(0..20), constant) {
            (0, _) => 0,
            (1, _) => 1,
            (2..=4, _) if has_negative => -self.random.i64(1..=size + 5),
            (5..=8, Some(constant)) => constant,
            (9..=10, Some(constant)) => constant + self.random.i64(-1..=1),
            (11..=13, _) => {
                old + self.random.choice([-2, -1, 1, 2]).filter(|step| old + step > 0 || old < 0).unwrap_or(1)
            }
            _ => self.random.i64(1..=size + size / 2 + 4),
        }
    }

    fn word(&mut self, old: &str) -> String {
        let is_letter = old.chars().count() == 1;
        let known = Vec::from_iter(self.words.iter().filter(|word| (word.chars().count() == 1) == is_letter));
        let is_known = self.words.iter().any(|word| word.eq_ignore_ascii_case(old));
        let (mut letters, known) = (Vec::from_iter(old.chars()), self.random.choice(known).cloned());
        let (at, letter) = (self.random.usize(..letters.len()), self.random.lowercase());
        if let Some(known) = known.as_ref().filter(|_| self.is_bold && !is_letter && self.random.u32(0..3) == 0) {
            let near = [
                known.clone(),
                known.clone(),
                known.to_uppercase(),
                format!("{known}{letter}"),
                format!("{letter}{known}"),
            ];
            return near[self.random.usize(..near.len())].clone();
        }
        match (self.random.u32(0..8), known) {
            (0..6, Some(known)) if is_known => return known,
            (0, Some(known)) if is_letter => return known,
            _ if !letters[0].is_alphabetic() => {}
            (1, _) if letters[0].is_uppercase() => return old.to_lowercase(),
            (1, _) => letters[0].make_ascii_uppercase(),
            (2, _) if !is_letter => letters.truncate(at + 1),
            (3, _) if !is_letter => letters.insert(at, letters[at]),
            (4, _) if !is_letter => {
                letters = letters[..=at].iter().chain(letters[..at].iter().rev()).copied().collect()
            }
            (5, _) => self.random.shuffle(&mut letters),
            _ => letters[at] = if letters[at].is_uppercase() { letter.to_ascii_uppercase() } else { letter },
        }
        String::from_iter(letters)
    }
}

/// The other variables that earlier statements have declared with the type of this one, if there are any.
fn like_variables(tokens: &Tokens, at: usize) -> Option<Vec<String>> {
    let earlier = &tokens.words[..tokens.words[..at].iter().rposition(|&token| token == ";")?];
    let declared = || earlier.windows(3).filter(|it| is_word(it[0]) && it[2] == "=");
    let (name, ty) = (tokens.words[at], declared().find(|it| it[1] == tokens.words[at])?[0]);
    let others = Vec::from_iter(declared().filter(|it| it[0] == ty && it[1] != name).map(|it| it[1].to_owned()));
    (!others.is_empty()).then_some(others)
}

/// A value that says how many follow it, or how many groups of them.
struct Count {
    at: usize,
    counted: Vec<usize>,
}

fn count(pieces: &[Piece], slot: Option<&usize>) -> Option<usize> {
    let Piece::Whole(count) = pieces[*slot?] else { return None };
    usize::try_from(count).ok().filter(|count| (2..=LONGEST_COUNT).contains(count))
}

/// The rows and columns, if the input starts with these and goes on with so many values.
fn table(pieces: &[Piece], slots: &[usize]) -> Option<[usize; 2]> {
    let (rows, columns) = (count(pieces, slots.first())?, count(pieces, slots.get(1))?);
    (slots.len().checked_sub(2 + rows * columns)? < 2).then_some([rows, columns])
}

/// Takes the count out of the slots.
fn take_count(pieces: &[Piece], slots: &mut Vec<usize>) -> Option<Count> {
    let value = |at: usize| count(pieces, slots.get(at));
    let (at, count) = (0..3).find_map(|at| Some((at, value(at).filter(|count| at + count < slots.len())?)))?;
    let rest = slots.len() - at - 1;
    let at_slot = slots.remove(at);
    let is_square = rest >= count * count;
    (!is_square || rest == 2 * count)
        .then(|| Count { at: at_slot, counted: slots[at..at + rest / count * count].to_vec() })
}

fn pieces(text: &str) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let starts_apart =
            pieces.last().is_none_or(|it| matches!(it, Piece::Fixed(gap) if gap.trim_matches('"').trim().is_empty()));
        let sign = usize::from(first == '-' && starts_apart && rest[1..].starts_with(|c: char| c.is_ascii_digit()));
        let length = match first {
            _ if first.is_ascii_digit() || sign == 1 => {
                rest[sign..].find(|c: char| !c.is_ascii_digit() && c != '.').map(|end| end + sign)
            }
            _ if first.is_alphabetic() => rest.find(|c: char| !c.is_alphabetic()),
            _ => Some(first.len_utf8()),
        };
        let word;
        (word, rest) = rest.split_at(length.unwrap_or(rest.len()));
        let is_operator = "+-*/%".contains(word) && starts_apart && rest.starts_with(char::is_whitespace);
        pieces.push(match (word.parse(), word.parse(), word.split_once('.')) {
            _ if matches!(word, "true" | "false") => Piece::Truth(word == "true"),
            _ if first.is_alphabetic() || is_operator => Piece::Word(word.into()),
            (Ok(whole @ -1_000_000_000_000_000..1_000_000_000_000_000), ..) => Piece::Whole(whole),
            (_, Ok(decimal), Some((_, decimals))) if !decimals.is_empty() => Piece::Decimal(decimal, decimals.len()),
            _ => Piece::Fixed(word.into()),
        });
    }
    pieces
}

fn written(pieces: &[Piece]) -> String {
    let text = |piece: &Piece| match piece {
        Piece::Fixed(text) | Piece::Word(text) | Piece::Variable(text, _) => text.clone(),
        Piece::Whole(number) => number.to_string(),
        Piece::Decimal(number, decimals) => format!("{number:.decimals$}"),
        Piece::Truth(truth) => truth.to_string(),
    };
    pieces.iter().map(text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_has_the_sides_that_it_says() {
        let (mut variation, mut sides) = (Variation::new(""), BTreeSet::new());
        for _ in 0..100 {
            let input = variation.of_input("2 3\n5 1 8\n7 4 6\n", Change::Values);
            let lines = Vec::from_iter(input.lines().map(|line| Vec::from_iter(line.split(' '))));
            assert_eq!(lines[0], [(lines.len() - 1).to_string(), lines[1].len().to_string()], "{input}");
            sides.insert(lines[0].concat());
        }
        assert_eq!(sides.len(), 6);
    }

    #[test]
    fn the_rows_of_an_array_keep_their_length() {
        let mut variation = Variation::new("");
        for _ in 0..100 {
            let call = variation.of_java("sum(new int[][] {{1, 2, 3}, {4, 5, 6}})", Change::Values);
            assert_eq!(call.matches(',').count(), 5, "{call}");
        }
    }

    #[test]
    fn a_count_still_counts() {
        let mut variation = Variation::new("if (mark >= 50)");
        let inputs = BTreeSet::from_iter((0..100).map(|_| variation.of_input("4\n70 85 9 62\n", Change::Values)));
        for input in &inputs {
            let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
            assert_eq!(numbers[0], numbers.len() - 1, "{input}");
        }
        assert!(inputs.iter().any(|input| input.contains("50")) && inputs.iter().any(|input| input.starts_with('1')));
    }
}
