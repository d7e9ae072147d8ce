//! Loops whose counter never reaches its bound.

use darn_semantics::tree::{BinaryOp, Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::insert_after;
use super::shapes::{Binary, Parts, Shape, Update, contents, declaration, is_ordering, mirrored};
use super::uses::{Role, value_before, within};

/// A loop that goes on while `variable < bound`, or `<=`, `>` or `>=`.
pub(super) struct Counted<'a> {
    pub variable: LocalId,
    pub test: Binary<'a>,
    pub body: &'a Stmt,
    whole: &'a Stmt,
}

impl<'a> Counted<'a> {
    pub fn of(whole: &'a Stmt) -> Option<Self> {
        let (StmtKind::For { condition: Some(condition), body, .. } | StmtKind::While { condition, body, .. }) =
            &whole.kind
        else {
            return None;
        };
        let test = condition.bare().binary().filter(|it| is_ordering(it.op))?;
        Some(Self { variable: test.left.local()?, test, body, whole })
    }

    pub fn is_bounded_above(&self) -> bool {
        matches!(self.test.op, BinaryOp::Lt | BinaryOp::Le)
    }

    pub fn start(&self, cx: &Context<'a>) -> Option<&'a Expr> {
        value_before(cx.uses_of(self.variable)?, self.test.left.span)
    }

    /// The counter's update, if nothing else in the loop changes it.
    pub fn update(&self, cx: &Context<'a>) -> Option<Update<'a>> {
        match self.writes(cx, self.variable)?[..] {
            [Role::Updated(update)] => Some(update),
            _ => None,
        }
    }

    /// What each round does to a variable.
    fn writes(&self, cx: &Context<'a>, variable: LocalId) -> Option<Vec<Role<'a>>> {
        let rounds = Span::new(self.test.left.span.start, self.whole.span.end);
        Some(within(cx.uses_of(variable)?, rounds).iter().filter(|it| !it.is_read()).map(|it| it.role).collect())
    }

    /// Whether nothing in the loop can move the bound.
    fn has_fixed_bound(&self, cx: &Context<'a>) -> bool {
        Parts::of_expression(self.test.right).expressions.iter().all(|part| match &part.kind {
            ExprKind::Local(local) => self.writes(cx, *local).is_some_and(|writes| writes.is_empty()),
            ExprKind::Call(_) => cx.call(part).is_some_and(|call| call.is("java/lang/String", "length")),
            ExprKind::Field(_) | ExprKind::Index { .. } => part.constant.is_some(),
            _ => true,
        })
    }
}

/// `for (int i = n - 1; i >= 0; i++)`
pub(super) fn wrong_direction<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let counted = Counted::of(statement)?;
    let (update, test) = (counted.update(cx)?, counted.test);
    let rises = update.step()? > 0.0;
    let is_in_head = !counted.body.span.contains(update.op_span);
    if rises == counted.is_bounded_above() || !(is_in_head || counted.has_fixed_bound(cx)) {
        return None;
    }
    let (start, bound) = (counted.start(cx).and_then(Shape::number), test.right.number());
    let should_rise = match (start, bound) {
        (Some(start), Some(bound)) if start != bound => start < bound,
        (Some(0.0 | 1.0), None) => true,
        (None, Some(-1.0 | 0.0 | 1.0)) => false,
        _ => counted.is_bounded_above(),
    };
    // With another way out, the test may be there only to say "for ever".
    let says_for_ever = start.zip(bound).is_some_and(|(start, bound)| (start - bound).abs() <= 1.0);
    if says_for_ever && Parts::of(counted.body).has_exit() {
        return None;
    }
    let (name, way) = (cx.text(test.left.span), if rises { "up" } else { "down" });
    let message =
        format!("`{name}` goes {way}, away from its bound, so this loop either never starts or does not stop there.");
    if should_rise == rises {
        let symbol = mirrored(test.op).symbol();
        cx.warn(test.op_span, message);
        return cx.fix(format!("Change to `{symbol}`"), [Edit::replace(test.op_span, symbol)]);
    }
    let written = cx.text(update.op_span);
    let opposite = if written.contains('+') { written.replace('+', "-") } else { written.replace('-', "+") };
    cx.warn(update.op_span, message);
    cx.fix(format!("Change to `{opposite}`"), [Edit::replace(update.op_span, opposite)])
}

/// `while (i < n) { … }`, where nothing changes `i`.
pub(super) fn never_stepped<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let counted = Counted::of(statement).filter(|_| matches!(statement.kind, StmtKind::While { .. }))?;
    let last = contents(counted.body).last().filter(|_| matches!(counted.body.kind, StmtKind::Block(_)))?;
    let has_exit = || Parts::of(counted.body).has_exit() || cx.text(counted.body.span).contains("System.exit");
    if !counted.writes(cx, counted.variable)?.is_empty() || !counted.has_fixed_bound(cx) || has_exit() {
        return None;
    }
    let name = cx.text(counted.test.left.span);
    cx.warn(counted.test.left.span, format!("Nothing in this loop changes `{name}`, so once it starts it never ends."));
    if !cx.can_assign(counted.test.left.bare()) || matches!(last.kind, StmtKind::Continue(_)) {
        return None;
    }
    let remainders = Parts::of(counted.body).expressions.into_iter().filter_map(Shape::binary);
    let mut digits = remainders.filter(|it| it.op == BinaryOp::Rem && it.left.local() == Some(counted.variable));
    let step = match digits.find(|it| it.right.number() == Some(10.0)) {
        _ if counted.is_bounded_above() => format!("{name}++"),
        Some(_) => format!("{name} /= 10"),
        None => format!("{name}--"),
    };
    cx.fix(format!("Add `{step}`"), [insert_after(cx, last, &format!("{step};"))])
}

/// `for (int j = 0; j < n; i++)` or `for (int j = 0; i < n; j++)`, in a loop over `i`.
pub(super) fn of_outer_loop<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let StmtKind::For { init, update, .. } = &statement.kind else { return None };
    let ([init], [update], counted) = (&init[..], &update[..], Counted::of(statement)?) else { return None };
    let ((own, _), stepped) = (declaration(init)?, update.update()?.target);
    let (slip, verb) = match (counted.variable == own, stepped.local()? == own) {
        (true, false) => (stepped, "steps"),
        (false, true) if counted.test.right.local() != Some(own) => (counted.test.left, "tests"),
        _ => return None,
    };
    let is_outer_counter = cx.loops().skip(1).filter_map(Counted::of).any(|outer| Some(outer.variable) == slip.local());
    let bound_moves = || Parts::of_expression(counted.test.right).locals().any(|it| it == own);
    if !is_outer_counter || !counted.writes(cx, counted.variable)?.is_empty() || bound_moves() {
        return None;
    }
    let (outer, name) = (cx.text(slip.span), &cx.local(own).name);
    cx.warn(
        slip.span,
        format!("This loop counts with `{name}`, but {verb} `{outer}`, the counter of the loop around it."),
    );
    let wrong = if counted.variable == own { Parts::of_expression(update).expressions } else { vec![slip.bare()] };
    let names = wrong.iter().filter(|it| matches!(it.kind, ExprKind::Local(local) if Some(local) == slip.local()));
    cx.fix(format!("Change to `{name}`"), Vec::from_iter(names.map(|it| Edit::replace(it.span, name.as_str()))))
}
