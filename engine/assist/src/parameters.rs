//! The overloads of the call whose parentheses hold the caret.

use darn_protocol::Overloads;
use darn_semantics::{Cursor, Method, Program, Selector};
use darn_text::{Edit, FileId, Span};

use crate::tokens::{Tokens, is_word};
use crate::{classes, show};

pub struct OpenCall<'t> {
    name: &'t str,
    /// From the name to the end of the arguments.
    span: Span,
    /// The whole name of the class, after `new`.
    created: Option<Vec<&'t str>>,
    argument: u32,
}

impl<'t> OpenCall<'t> {
    pub fn around(tokens: &Tokens<'t>, offset: u32) -> Option<Self> {
        let (mut depth, mut argument) = (0u32, 0);
        for index in (0..tokens.count_before(offset)).rev() {
            match tokens.get(index) {
                ")" | "]" | "}" => depth += 1,
                "(" | "[" | "{" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                "," => argument += 1,
                "{" | ";" => return None,
                "(" | "[" => match name_before(tokens, index) {
                    Some(at) => {
                        let (mut names, first) = tokens.qualifiers(at);
                        names.push(tokens.get(at));
                        let created = (tokens.before(first, 1) == "new").then_some(names);
                        let span = Span::new(tokens.spans[at].start, end_of_arguments(tokens, index).unwrap_or(offset));
                        return Some(Self { name: tokens.get(at), span, created, argument });
                    }
                    None => argument = 0,
                },
                _ => {}
            }
        }
        None
    }

    /// Half-written arguments would spoil the statement, so they are left out.
    pub fn mark(&self) -> Option<Edit> {
        self.created.is_none().then(|| Edit::replace(self.span, format!("{}()", Cursor::MARK)))
    }

    pub fn overloads(&self, program: &Program, file: FileId) -> Option<Overloads> {
        let cursor = program.cursor(file, self.span.start);
        let place = cursor.place();
        let constructors = |class| place.overloads(&program.class_type(class), Method::CONSTRUCTOR);
        let mut methods = match (&self.created, cursor.selector(), self.name) {
            (Some(names), ..) => constructors(classes::resolve(program, &cursor, names)?),
            (_, Some(Selector::Value(ty) | Selector::Type(ty)), name) => place.overloads(ty, name),
            (.., "this") => constructors(place.class()),
            (.., "super") => constructors(program.supertypes(place.class()).superclass.as_ref()?.class()?),
            (.., name) => cursor.methods().into_iter().filter(|(id, _)| program.method(*id).name == name).collect(),
        };
        methods.sort_by_key(|(_, signature)| signature.parameters.len());
        let parameters: Vec<_> =
            methods.iter().map(|(id, signature)| show::parameters(program, *id, signature)).collect();
        (!parameters.is_empty()).then(|| Overloads { name: self.name.into(), parameters, argument: self.argument })
    }
}

/// `None` if the parenthesis at `open` has yet to be closed.
fn end_of_arguments(tokens: &Tokens, open: usize) -> Option<u32> {
    let mut depth = 0u32;
    for index in open + 1..tokens.spans.len() {
        match (tokens.get(index), depth) {
            (")", 0) => return Some(tokens.spans[index].end),
            (";" | "]" | "}", 0) => return None,
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The name that a `(` follows, past any type arguments.
fn name_before(tokens: &Tokens, open: usize) -> Option<usize> {
    let mut depth = 0u32;
    for index in (0..open).rev().filter(|_| tokens.get(open) == "(") {
        match tokens.get(index) {
            ">" => depth += 1,
            "<" if depth > 0 => depth -= 1,
            token if depth == 0 => return is_word(token).then_some(index),
            token if is_word(token) || matches!(token, "," | "." | "?" | "[" | "]") => {}
            _ => return None,
        }
    }
    None
}
