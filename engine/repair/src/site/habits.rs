//! What a method says already, and so is likely to have meant to say again.

use darn_semantics::Type;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Code, Expr, ExprKind};

pub struct Habits<'t> {
    text: &'t str,
    pub literals: Vec<&'t Expr>,
    /// The two sides of each comparison, without `this.`.
    pub comparisons: Vec<[&'t str; 2]>,
    /// Its calls, and the elements that it names.
    pub lookups: Vec<&'t Expr>,
}

impl<'t> Habits<'t> {
    pub fn of(code: &'t Code, text: &'t str) -> Self {
        let mut habits = Self { text, literals: Vec::new(), comparisons: Vec::new(), lookups: Vec::new() };
        visit::walk_code(&mut habits, code);
        habits
    }
}

impl<'t> Visitor<'t> for Habits<'t> {
    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            ExprKind::Literal if !expression.implicit && expression.ty != Type::BOOLEAN => {
                self.literals.push(expression)
            }
            ExprKind::Binary { left, right, .. } if expression.ty == Type::BOOLEAN => {
                self.comparisons
                    .push([left, right].map(|side| self.text[side.span.range()].trim_start_matches("this.")));
            }
            ExprKind::Call(_) | ExprKind::Index { .. } if !expression.implicit => self.lookups.push(expression),
            _ => {}
        }
        visit::walk_expression(self, expression);
    }
}
