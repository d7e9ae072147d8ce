//! Where each variable of a body is read and written. One pass finds them all, so that no rule needs a pass of its own.

use darn_semantics::Type;
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{BinaryOp, ClassDef, Code, Expr, ExprKind, Stmt, StmtKind};
use darn_text::Span;
use rustc_hash::FxHashMap;

use super::shapes::{Parts, Shape, Update, Variable, loop_body};

#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Read,
    /// Initialised with this value, or assigned it.
    Set(&'a Expr),
    /// An update reads the variable too, but that is no use of its value.
    Updated(Update<'a>),
    /// The variable of a loop over these elements.
    Element(&'a Expr),
}

pub(super) struct Use<'a> {
    pub span: Span,
    pub role: Role<'a>,
    /// The innermost loop around it.
    pub in_loop: Option<Span>,
    /// The condition of the innermost `if` whose first branch holds it.
    pub guard: Option<&'a Expr>,
    /// The innermost lambda or local class around it.
    pub in_closure: Option<Span>,
}

impl Use<'_> {
    pub fn is_read(&self) -> bool {
        matches!(self.role, Role::Read)
    }
}

/// Those of a variable's uses that are in a span.
pub(super) fn within<'u, 'a>(uses: &'u [Use<'a>], span: Span) -> &'u [Use<'a>] {
    let count_before = |offset| uses.partition_point(|it| it.span.start < offset);
    uses.get(count_before(span.start)..count_before(span.end)).unwrap_or_default()
}

/// Those of a variable's uses that come after a span.
pub(super) fn after<'u, 'a>(uses: &'u [Use<'a>], span: Span) -> &'u [Use<'a>] {
    within(uses, Span::new(span.end, u32::MAX))
}

/// Whether the variable is next read after the loop, which always runs to its end.
pub(super) fn is_result_of(whole: &Stmt, uses: &[Use]) -> bool {
    after(uses, whole.span).first().is_some_and(Use::is_read) && !Parts::of(whole).has_exit()
}

/// The value that a variable was last given before a span.
pub(super) fn value_before<'a>(uses: &[Use<'a>], span: Span) -> Option<&'a Expr> {
    match within(uses, Span::new(0, span.start)).iter().rfind(|it| !it.is_read())?.role {
        Role::Set(value) => Some(value),
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Uses<'a> {
    by_variable: FxHashMap<Variable, Vec<Use<'a>>>,
    /// There is a shift, or an `&` or `|` of numbers, so the author knows the operators on bits.
    pub works_on_bits: bool,
    /// Some arithmetic has `'0'` or 48 in it, so the author knows that a digit's code is not its value.
    pub converts_digits: bool,
    in_loop: Option<Span>,
    guard: Option<&'a Expr>,
    in_closure: Option<Span>,
}

impl<'a> Uses<'a> {
    pub fn of(code: &'a Code) -> Self {
        let mut uses = Self::default();
        visit::walk_code(&mut uses, code);
        uses.by_variable.values_mut().for_each(|list| list.sort_by_key(|it| it.span.start));
        uses
    }

    /// In order of position.
    pub fn of_variable(&self, variable: Variable) -> &[Use<'a>] {
        self.by_variable.get(&variable).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, variable: Variable, span: Span, role: Role<'a>) {
        let found = Use { span, role, in_loop: self.in_loop, guard: self.guard, in_closure: self.in_closure };
        self.by_variable.entry(variable).or_default().push(found);
    }

    fn note_operation(&mut self, op: BinaryOp, operand: &Expr) {
        use BinaryOp::*;
        self.works_on_bits |= matches!(op, Shl | Shr | UShr | BitAnd | BitOr) && operand.ty != Type::BOOLEAN;
        self.converts_digits |= matches!(op, Sub | Rem) && operand.number() == Some(b'0'.into());
    }

    /// Notes the write, if the expression is one to a variable, and gives that variable.
    fn write(&mut self, expr: &'a Expr) -> Option<Variable> {
        let (target, role, operand) = match (expr.update(), expr.assignment()) {
            (Some(update), _) => (update.target, Role::Updated(update), update.operand),
            (_, Some(assignment)) => (assignment.target, Role::Set(assignment.value), Some(assignment.value)),
            _ => return None,
        };
        if let (Role::Updated(update), Some(operand)) = (role, operand) {
            self.note_operation(update.op, operand);
        }
        let variable = target.variable()?;
        self.add(variable, target.span, role);
        operand.into_iter().for_each(|operand| self.expression(operand));
        Some(variable)
    }

    fn enclosed(&mut self, closure: Span, walk: impl FnOnce(&mut Self)) {
        let outer = self.in_closure.replace(closure);
        walk(self);
        self.in_closure = outer;
    }

    /// An expression whose value is not used.
    fn effect(&mut self, expr: &'a Expr) {
        if self.write(expr).is_none() {
            self.expression(expr);
        }
    }
}

impl<'a> Visitor<'a> for Uses<'a> {
    fn statement(&mut self, statement: &'a Stmt) {
        let outer = (self.in_loop, self.guard);
        if loop_body(statement).is_some() {
            (self.in_loop, self.guard) = (Some(statement.span), None);
        }
        match &statement.kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Locals(declarators) => {
                for (declarator, value) in declarators.iter().filter_map(|it| Some((it, it.value.as_ref()?))) {
                    self.add(Variable::Local(declarator.local), declarator.span, Role::Set(value));
                    self.expression(value);
                }
            }
            StmtKind::If { condition, then, otherwise } => {
                self.expression(condition);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                self.guard = Some(condition);
                self.statement(then);
            }
            StmtKind::ForEach { variable, iterable, .. } => {
                self.add(Variable::Local(*variable), statement.span, Role::Element(iterable));
                visit::walk_statement(self, statement);
            }
            _ => visit::walk_statement(self, statement),
        }
        (self.in_loop, self.guard) = outer;
    }

    fn expression(&mut self, expr: &'a Expr) {
        if let ExprKind::Binary { op, right, .. } = &expr.kind {
            self.note_operation(*op, right);
        }
        match self.write(expr).or_else(|| expr.variable()) {
            Some(variable) => self.add(variable, expr.span, Role::Read),
            None if matches!(expr.kind, ExprKind::Lambda(_)) => {
                self.enclosed(expr.span, |uses| visit::walk_expression(uses, expr))
            }
            None => visit::walk_expression(self, expr),
        }
    }

    fn class(&mut self, class: &'a ClassDef) {
        self.enclosed(class.span, |uses| visit::walk_class(uses, class));
    }
}
