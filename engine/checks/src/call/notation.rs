//! Turns `[1, 2]` into Java: an array, a collection, a linked list or a tree, as the parameter's type asks.

use std::rc::Rc;

use darn_semantics::{Primitive, Program, Type};
use darn_text::Span;

/// Lists nested more deeply are left as they are, for the compiler to refuse.
const MOST_DEPTH: usize = 16;

/// A stretch of a text's tokens.
#[derive(Clone)]
pub struct Tokens<'t> {
    text: &'t str,
    spans: Rc<[Span]>,
}

impl<'t> Tokens<'t> {
    pub fn of(text: &'t str) -> Self {
        Self { text, spans: darn_syntax::token_spans(text).into() }
    }

    fn part(&self, range: std::ops::Range<usize>) -> Self {
        Self { text: self.text, spans: self.spans[range].into() }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Empty beyond the last.
    pub fn token(&self, index: usize) -> &'t str {
        self.spans.get(index).map_or("", |span| &self.text[span.range()])
    }

    pub fn contains(&self, token: &str) -> bool {
        (0..self.len()).any(|index| self.token(index) == token)
    }

    pub fn start(&self) -> usize {
        self.spans.first().map_or(0, |span| span.start as usize)
    }

    pub fn text(&self) -> &'t str {
        &self.text[self.start()..self.spans.last().map_or(0, |span| span.end as usize)]
    }

    /// The indices of the tokens that are within no brackets. A bracket is outside itself.
    fn outermost(&self) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        (0..self.len()).filter(move |&index| {
            depth -= i32::from(matches!(self.token(index), ")" | "]" | "}"));
            let is_outside = depth == 0;
            depth += i32::from(matches!(self.token(index), "(" | "[" | "{"));
            is_outside
        })
    }

    pub fn split(&self, separator: &str) -> Vec<Self> {
        let ends = self.outermost().filter(|&index| self.token(index) == separator);
        let mut start = 0;
        let part = |end: usize| self.part(std::mem::replace(&mut start, end + 1)..end);
        ends.chain((!self.is_empty()).then_some(self.len())).map(part).collect()
    }

    /// If it ends with a group in these brackets: all up to and with the opening one, and what is within them.
    pub fn split_last_group(&self, open: &str, close: &str) -> Option<(Self, Self)> {
        let [.., first, last] = Vec::from_iter(self.outermost())[..] else { return None };
        let is_group = self.token(first) == open && self.token(last) == close && last + 1 == self.len();
        is_group.then(|| (self.part(0..first + 1), self.part(first + 1..last)))
    }

    /// The elements of `[1, 2]` or `{1, 2}`.
    fn elements(&self) -> Option<Vec<Self>> {
        let (head, inside) = self.split_last_group("[", "]").or_else(|| self.split_last_group("{", "}"))?;
        (head.len() == 1).then(|| inside.split(","))
    }

    /// An exercise writes its arguments as `nums = [1, 2]`.
    fn unnamed(&self) -> Self {
        if self.token(1) == "=" { self.part(2..self.len()) } else { self.clone() }
    }
}

pub fn is_list(argument: &Tokens) -> bool {
    argument.unnamed().elements().is_some()
}

pub fn argument(program: &Program, tokens: &Tokens, parameter: Option<&Type>) -> String {
    parameter.and_then(|ty| value(program, &tokens.unnamed(), ty, 0)).unwrap_or_else(|| tokens.text().into())
}

/// `None` if a list cannot be of this type.
fn value(program: &Program, tokens: &Tokens, ty: &Type, depth: usize) -> Option<String> {
    let Some(elements) = tokens.elements().filter(|_| depth < MOST_DEPTH) else {
        return Some(scalar(tokens.text(), program.as_primitive(ty), ty.is_reference()));
    };
    let list = |element: &Type| {
        let values = elements.iter().map(|it| value(program, it, element, depth + 1));
        Some(values.collect::<Option<Vec<_>>>()?.join(", "))
    };
    let erased = program.erasure(ty);
    let name = program.source_of(&erased)?;
    if let Some(element) = ty.component() {
        return Some(format!("new {name} {{{}}}", list(element)?));
    }
    let class = erased.class()?;
    let has_field = |name: &str| program.field_ids(class).any(|id| program.field(id).name == name);
    if program.class(class).location.is_some() {
        let shape = if has_field("left") { "tree" } else { has_field("next").then_some("linked")? };
        return Some(format!("darn.checks.Values.{shape}({name}.class, new Object[] {{{}}})", list(&Type::OBJECT)?));
    }
    let values = list(ty.arguments().first().unwrap_or(&Type::OBJECT))?;
    let concrete = match name.rsplit('.').next()? {
        "List" | "Collection" | "Iterable" => "java.util.ArrayList",
        "Set" => "java.util.LinkedHashSet",
        "Queue" | "Deque" => "java.util.LinkedList",
        _ => &name,
    };
    // A lone array would be taken for the elements.
    let maker = if elements.len() == 1 { "java.util.Collections.singletonList" } else { "java.util.Arrays.asList" };
    Some(format!("new {concrete}<>({maker}({values}))"))
}

/// Lets `"a"` be a `char`, and `2` a `Double`.
fn scalar(text: &str, primitive: Option<Primitive>, is_boxed: bool) -> String {
    let letter = text.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| it.chars().count() == 1);
    let is_number = text.parse::<f64>().is_ok();
    match (primitive, letter) {
        (Some(Primitive::Char), Some(letter)) => format!("'{}'", letter.replace('\'', "\\'")),
        (Some(Primitive::Long), _) if text.parse::<i64>().is_ok() => format!("{text}L"),
        (Some(Primitive::Double), _) if is_number && is_boxed => format!("{text}d"),
        (Some(narrow @ (Primitive::Float | Primitive::Short | Primitive::Byte)), _) if is_number => {
            format!("({}) {text}", narrow.keyword())
        }
        _ => text.into(),
    }
}

/// A result has no type to go by, and is compared by its elements.
pub fn result(tokens: &Tokens) -> String {
    fn nested(tokens: &Tokens, depth: usize) -> String {
        let text = tokens.text();
        match tokens.elements().filter(|_| depth < MOST_DEPTH) {
            Some(elements) => {
                let values = Vec::from_iter(elements.iter().map(|it| nested(it, depth + 1)));
                format!("new Object[] {{{}}}", values.join(", "))
            }
            None if text.parse::<i32>().is_err() && text.parse::<i64>().is_ok() => format!("{text}L"),
            None => text.into(),
        }
    }
    // The braces of a map are no list.
    if tokens.contains("=") { String::new() } else { nested(tokens, 0) }
}
