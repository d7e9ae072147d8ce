//! A call as it is written.

use darn_python::ast::{self, ArgOrKeyword, Expr};
use darn_python::span;
use darn_text::Span;

use crate::expression::class_of;
use crate::list::with_brackets;
use crate::scopes::Applied;
use crate::signature::Passing;
use crate::source::Source;

pub struct Site<'s> {
    pub span: Span,
    /// Between its brackets. A decorator that is not a call has none.
    pub inside: Option<Span>,
    pub arguments: Vec<Argument<'s>>,
}

#[derive(Clone, Copy)]
pub struct Argument<'s> {
    pub passing: Passing<'s>,
    /// With its keyword.
    pub span: Span,
    pub value: Span,
    pub text: &'s str,
    pub class: Option<&'s str>,
    /// Whether it may stand as it is only without a keyword, or only alone.
    pub needs_brackets: bool,
    pub has_effects: bool,
}

impl<'s> Argument<'s> {
    /// One that is not in the text.
    pub fn unwritten(passing: Passing<'s>, class: Option<&'s str>) -> Self {
        let nowhere = Span::default();
        Self { passing, span: nowhere, value: nowhere, text: "", class, needs_brackets: false, has_effects: false }
    }
}

impl<'s> Site<'s> {
    pub fn new(source: &'s Source, applied: Applied<'s>) -> Self {
        let call = match applied {
            Applied::Call(call) => call,
            Applied::Decorator(_) => {
                let arguments = vec![Argument::unwritten(Passing::Position(0), None)];
                return Self { span: applied.span(), inside: None, arguments };
            }
        };
        let brackets = span(&call.arguments);
        let inside = Span::new(brackets.start + 1, (brackets.end - 1).max(brackets.start + 1));
        let argument = |(written, passing): (ArgOrKeyword<'s>, Passing<'s>)| {
            let expression = written.value();
            let value = with_brackets(source, span(expression), inside);
            let is_bare =
                matches!(expression, Expr::Named(_) | Expr::Generator(ast::ExprGenerator { parenthesized: false, .. }));
            let acts = |it: &Expr| matches!(it, Expr::Call(_) | Expr::Named(_) | Expr::Await(_) | Expr::Yield(_));
            Argument {
                passing,
                span: span(&written).to(value),
                value,
                text: source.slice(value),
                class: class_of(expression),
                needs_brackets: is_bare && value == span(expression),
                has_effects: ast::helpers::any_over_expr(expression, acts),
            }
        };
        let arguments = call.arguments.iter_source_order().zip(passings(call)).map(argument).collect();
        Self { span: applied.span(), inside: Some(inside), arguments }
    }
}

/// In the order of the text.
pub fn passings(call: &ast::ExprCall) -> Vec<Passing<'_>> {
    let mut position = Some(0);
    let passing = |written| match written {
        ArgOrKeyword::Keyword(ast::Keyword { arg, .. }) => {
            arg.as_deref().map_or(Passing::UnpackedKeywords, Passing::Keyword)
        }
        ArgOrKeyword::Arg(value) => {
            let own = position.filter(|_| !value.is_starred_expr());
            position = own.map(|index| index + 1);
            own.map_or(Passing::Unpacked, Passing::Position)
        }
    };
    call.arguments.iter_source_order().map(passing).collect()
}
