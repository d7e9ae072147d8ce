//! Sketches: the program's text with holes in it.
//!
//! A schema makes [`Mutation`]s, and a [`Sketch`] is one or more of them at one statement. The same sketch is written out
//! in three ways: with calls to `$hole` for the compiler, with `??` for people, and with a candidate in each hole as a
//! patch.

mod evaluator;
mod hole;
mod precedence;
mod term;

use std::collections::BTreeSet;
use std::rc::Rc;

use darn_text::Span;

pub use self::evaluator::{Arrival, Evaluator};
pub use self::hole::{Access, Hole, Leaf, Step};
pub use self::precedence::Precedence;
pub use self::term::{Candidate, Function, Outcome, Space, Term};

/// How unlikely an edit is to be the right one. Changing one variable costs 100.
pub type Cost = u32;

/// Part of the text that a mutation puts in.
#[derive(Clone)]
pub enum Piece {
    Text(Rc<str>),
    /// The user's own text, in which other mutations of the sketch may lie.
    Source(Span),
    Hole(Rc<Hole>),
}

#[derive(Clone, Default)]
pub struct Template(pub Vec<Piece>);

/// Joins texts, spans, holes and other templates.
macro_rules! template {
    ($($part:expr),* $(,)?) => {
        [$($crate::sketch::Template::from($part)),*].into_iter().collect::<$crate::sketch::Template>()
    };
}
pub(crate) use template;

impl From<&str> for Template {
    fn from(text: &str) -> Self {
        Self(vec![Piece::Text(text.into())])
    }
}

impl From<String> for Template {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Span> for Template {
    fn from(span: Span) -> Self {
        Self(vec![Piece::Source(span)])
    }
}

impl From<Hole> for Template {
    fn from(hole: Hole) -> Self {
        Self(vec![Piece::Hole(Rc::new(hole))])
    }
}

impl From<&Self> for Template {
    fn from(template: &Self) -> Self {
        template.clone()
    }
}

impl FromIterator<Self> for Template {
    fn from_iter<I: IntoIterator<Item = Self>>(templates: I) -> Self {
        Self(templates.into_iter().flat_map(|template| template.0).collect())
    }
}

impl Template {
    pub fn parenthesized_if(self, needed: bool) -> Self {
        if needed { template!["(", self, ")"] } else { self }
    }

    pub fn join(templates: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let separated = |(i, template)| if i == 0 { template } else { template![separator, template] };
        templates.into_iter().enumerate().map(separated).collect()
    }

    /// Whether the user's text at `span` is still there.
    fn keeps(&self, span: Span) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Text(_) => false,
            Piece::Source(kept) => kept.contains(span),
            Piece::Hole(hole) => hole.operands.iter().any(|operand| operand.keeps(span)),
        })
    }

    fn holes(&self) -> impl Iterator<Item = &Rc<Hole>> {
        self.0.iter().filter_map(|piece| if let Piece::Hole(hole) = piece { Some(hole) } else { None })
    }
}

/// One application of a schema.
pub struct Mutation {
    pub cost: Cost,
    pub span: Span,
    pub replacement: Template,
    /// Says what it does, with the same holes.
    pub sentence: Template,
    pub schema: &'static str,
    pub hint: &'static str,
}

impl Mutation {
    pub fn is_synthesised(&self) -> bool {
        self.replacement.holes().any(|hole| hole.grammar.is_some())
    }
}

#[derive(Clone)]
pub struct Sketch {
    /// Each before those that lie within it.
    mutations: Vec<Rc<Mutation>>,
    /// A hole's position here is its id.
    pub holes: Vec<Rc<Hole>>,
    /// A hole, and the candidates that synthesis has given it.
    synthesised: Option<(usize, Rc<Space>)>,
}

/// What to write for a hole.
#[derive(Clone, Copy)]
pub enum Filling<'c> {
    Calls,
    QuestionMarks,
    /// For each hole, the number of a candidate.
    Candidates(&'c [u32]),
}

impl Sketch {
    /// `None` if one mutation would overwrite what another changes.
    pub fn new(mut mutations: Vec<Rc<Mutation>>) -> Option<Self> {
        let wraps_itself = |mutation: &Mutation| mutation.replacement.keeps(mutation.span);
        mutations.sort_by_key(|it| (it.span.start, std::cmp::Reverse(it.span.end), !wraps_itself(it)));
        for (i, outer) in mutations.iter().enumerate() {
            let fits = |inner: &Rc<Mutation>| inner.span.start >= outer.span.end || outer.replacement.keeps(inner.span);
            if !mutations[i + 1..].iter().all(fits) {
                return None;
            }
        }
        let holes = mutations.iter().flat_map(|mutation| mutation.replacement.holes()).cloned().collect();
        Some(Self { mutations, holes, synthesised: None })
    }

    /// The same code, with other candidates for one hole.
    pub fn with_space(&self, id: usize, space: Space) -> Self {
        Self { synthesised: Some((id, space.into())), ..self.clone() }
    }

    pub fn space(&self, id: usize) -> &Space {
        match &self.synthesised {
            Some((own, space)) if *own == id => space,
            _ => self.holes[id].space(),
        }
    }

    /// What a choice puts in the holes.
    pub fn fillings(&self, text: &str, choice: &[u32]) -> String {
        let mut writer = Writer { sketch: self, text, filling: Filling::Candidates(choice), written: String::new() };
        let holes = self.holes.iter().map(|hole| Template(vec![Piece::Hole(hole.clone())]));
        writer.template(&Template::join(holes, " … "), &[]);
        writer.written.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn schemas(&self) -> String {
        Vec::from_iter(self.mutations.iter().map(|mutation| mutation.schema)).join(" + ")
    }

    /// The text at `span`, mutated.
    pub fn write(&self, text: &str, span: Span, filling: Filling) -> String {
        let mut writer = Writer { sketch: self, text, filling, written: String::new() };
        writer.source(span, &self.mutations);
        writer.written
    }

    /// How many patches it stands for. A hole that no run has reached counts as one.
    pub fn size(&self, reached: &BTreeSet<usize>) -> u64 {
        reached.iter().fold(1, |space, &id| space.saturating_mul(self.space(id).candidates.len().max(1) as u64))
    }

    /// The span that holds all mutations.
    pub fn span(&self) -> Span {
        self.mutations.iter().map(|mutation| mutation.span).reduce(Span::to).unwrap_or_default()
    }

    pub fn describe(&self, text: &str, choice: &[u32]) -> String {
        let mut writer = Writer { sketch: self, text, filling: Filling::Candidates(choice), written: String::new() };
        let sentences = self.mutations.iter().map(|mutation| mutation.sentence.clone());
        writer.template(&Template::join(sentences, " "), &[]);
        writer.written.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn hint(&self) -> &'static str {
        self.mutations.iter().max_by_key(|mutation| mutation.cost).map_or("", |mutation| mutation.hint)
    }
}

struct Writer<'w> {
    sketch: &'w Sketch,
    text: &'w str,
    filling: Filling<'w>,
    written: String,
}

impl Writer<'_> {
    fn source(&mut self, span: Span, mutations: &[Rc<Mutation>]) {
        let mut copied = span.start;
        for (i, mutation) in mutations.iter().enumerate() {
            if Span::new(copied, span.end).contains(mutation.span) {
                self.written += &self.text[Span::new(copied, mutation.span.start).range()];
                self.template(&mutation.replacement, &mutations[i + 1..]);
                copied = mutation.span.end;
            }
        }
        self.written += &self.text[Span::new(copied, span.end).range()];
    }

    fn template(&mut self, template: &Template, inner: &[Rc<Mutation>]) {
        for piece in &template.0 {
            match piece {
                Piece::Text(text) => self.written += text,
                Piece::Source(span) => self.source(*span, inner),
                Piece::Hole(hole) => self.hole(hole, inner),
            }
        }
    }

    fn hole(&mut self, hole: &Rc<Hole>, inner: &[Rc<Mutation>]) {
        let id = self.sketch.holes.iter().position(|known| Rc::ptr_eq(known, hole)).expect("a sketch lists its holes");
        let written = match self.filling {
            Filling::Calls => hole.call(id),
            Filling::QuestionMarks => hole.appearance.clone(),
            Filling::Candidates(choice) => hole.spell(self.sketch.space(id), choice[id]),
        };
        self.template(&written, inner);
    }
}
