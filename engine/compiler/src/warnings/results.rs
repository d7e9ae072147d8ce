//! Statements that work something out, and then throw it away.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{ClassDef, Expr, ExprKind, Stmt, StmtKind, Unit};
use darn_semantics::{ClassId, Location, MethodId, Nesting, Program, Type};
use darn_text::Edit;

use super::context::Context;
use super::edits::surround;
use super::shapes::{Shape, expression_of};
use super::words::has_word;

/// A method is read anew for each call that drops its result, so longer ones are left alone. In bytes.
const LONGEST_METHOD: usize = 800;

const IMMUTABLE_CLASSES: &[&str] = &[
    "java/lang/String",
    "java/math/BigDecimal",
    "java/math/BigInteger",
    "java/time/LocalDate",
    "java/time/LocalDateTime",
    "java/time/LocalTime",
];

/// `name.trim();`, `Math.abs(n);`, `twice(n);`
pub(super) fn discarded<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let expr = expression_of(statement)?;
    let (ExprKind::Call(callee), call) = (&expr.kind, cx.call(expr)?) else { return None };
    if expr.ty == Type::Void || is_run_for_its_exception(cx) {
        return None;
    }
    let is_changed_copy = IMMUTABLE_CLASSES.contains(&call.class)
        && !call.method.flags.is_static()
        && call.name != "intern"
        && expr.ty.class() == Some(callee.method.class);
    let is_static_function = call.method.flags.is_static() && is_library_function(cx.program, callee.method);
    let name = call.name;
    if is_changed_copy {
        let class = &cx.program.class(callee.method.class).name;
        cx.warn(
            call.name_span,
            format!("A `{class}` never changes: `{name}` gives a new one, which is thrown away here."),
        );
    } else if is_static_function || only_computes(cx, callee.method) {
        cx.warn(
            call.name_span,
            format!("`{name}` changes nothing: it only gives a result, which is thrown away here."),
        );
    } else {
        return None;
    }
    // In `Math.max(n, max)` it is the second argument that should change.
    let namesake = call.arguments.iter().find(|it| it.variable().is_some() && has_word(cx.text(it.span), &[name]));
    let subject = if is_changed_copy { first_receiver(cx, expr) } else { namesake.or(call.arguments.first()) };
    let can_take_it = |it: &&'a Expr| cx.can_assign(it) && cx.program.is_assignable(&expr.ty, &it.ty);
    if let Some(variable) = subject.map(Expr::bare).filter(can_take_it) {
        let name = cx.text(variable.span);
        cx.fix(format!("Assign it to `{name}`"), [Edit::insert(expr.span.start, format!("{name} = "))]);
    }
    let is_in_main = cx.method().is_some_and(|method| method.name == "main");
    (is_in_main && expr.ty.component().is_none())
        .then(|| cx.fix("Print it", surround(expr.span, "System.out.println(", ")")))?
}

/// `new IllegalArgumentException("…");`
pub(super) fn unthrown<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let expr = expression_of(statement).filter(|it| matches!(it.kind, ExprKind::New(_)))?;
    expr.ty.class().filter(|&class| cx.program.is_subclass(class, ClassId::THROWABLE))?;
    cx.warn(expr.span, "This makes an exception, but does not throw it.");
    let is_in_branch = matches!(cx.owner()?.kind, StmtKind::If { otherwise: None, .. });
    let is_last = cx.following(statement).is_none_or(<[_]>::is_empty);
    let compiles = is_in_branch && is_last && !cx.program.is_checked_exception(&expr.ty);
    compiles.then(|| cx.fix("Add `throw`", [Edit::insert(expr.span.start, "throw ")]))?
}

/// The `name` of `name.trim().toUpperCase()`, or the call that gives it.
fn first_receiver<'a>(cx: &Context<'a>, call: &'a Expr) -> Option<&'a Expr> {
    let receiver = |it: &&'a Expr| cx.call(it).filter(|it| IMMUTABLE_CLASSES.contains(&it.class))?.receiver;
    std::iter::successors(Some(call), receiver).last()
}

/// Tests and validations call a method only to see whether it throws.
fn is_run_for_its_exception(cx: &Context) -> bool {
    let is_annotated =
        cx.declaration().is_some_and(|it| it.modifiers.annotations.iter().any(|it| cx.text(it.span) != "@Override"));
    is_annotated || cx.statements.iter().any(|it| matches!(it.kind, StmtKind::Try(_)))
}

/// Whether a method of the library is known to change nothing.
fn is_library_function(program: &Program, method: MethodId) -> bool {
    let name = program.method(method).name.as_str();
    match program.class(method.class).binary_name.as_str() {
        "java/lang/Math" => name != "random" && !name.ends_with("Exact"),
        "java/lang/String" | "java/lang/Character" => program.method(method).result != Type::Void && name != "toChars",
        "java/util/Arrays" => matches!(name, "copyOf" | "copyOfRange" | "toString" | "deepToString"),
        _ => false,
    }
}

/// Whether a method does nothing but give its result. Only this file's are read, since an edit to a body in another
/// file does not have this one checked again.
fn only_computes(cx: &Context, method: MethodId) -> bool {
    let (program, declared) = (cx.program, cx.program.method(method));
    let is_short = |place: Location| Some(place.file) == cx.file() && place.whole.range().len() <= LONGEST_METHOD;
    let is_named_class = |class| matches!(program.class(class).nesting, Nesting::TopLevel | Nesting::Member);
    let is_readable = declared.location.is_some_and(is_short)
        && program.method_declaration(method).is_some_and(|it| it.body.is_some())
        && program.enclosing_classes(method.class).all(is_named_class);
    let may_be_overridden = || ["extends ", "implements "].iter().any(|word| cx.check.text.contains(word));
    if !is_readable || (!declared.flags.is_static() && may_be_overridden()) {
        return false;
    }
    let body = program.attribute(Unit::Method(method));
    let mut effects = Effects { program, method, is_found: !body.diagnostics.is_empty(), has_result: false };
    visit::walk_code(&mut effects, &body.code);
    effects.has_result && !effects.is_found
}

/// Looks for anything that a caller could notice, other than the result.
struct Effects<'a> {
    program: &'a Program,
    method: MethodId,
    is_found: bool,
    /// A method that only returns a constant is yet to be written.
    has_result: bool,
}

impl Visitor<'_> for Effects<'_> {
    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Return(Some(value)) => {
                let is_placeholder = value.is_literal() || matches!(value.kind, ExprKind::Null);
                self.has_result |= !is_placeholder;
            }
            StmtKind::If { .. } => self.has_result = true,
            StmtKind::Throw(_) | StmtKind::Assert { .. } | StmtKind::Synchronized { .. } | StmtKind::Error => {
                self.is_found = true
            }
            _ => {}
        }
        visit::walk_statement(self, statement);
    }

    fn expression(&mut self, expr: &Expr) {
        let target = expr.assignment().map(|it| it.target).or_else(|| Some(expr.update()?.target));
        self.is_found |= match &expr.kind {
            ExprKind::Call(call) => call.method != self.method && !is_library_function(self.program, call.method),
            ExprKind::New(_) | ExprKind::Error => true,
            _ => target.is_some_and(|it| it.local().is_none()),
        };
        visit::walk_expression(self, expr);
    }

    fn class(&mut self, _: &ClassDef) {
        self.is_found = true;
    }
}
