//! `nextLine` after `nextInt`, which gives the empty rest of the number's line.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Block, ClassDef, Expr, ExprKind, Stmt, StmtKind};
use darn_text::Span;

use super::context::Context;
use super::edits::{insert_after, insert_before};
use super::shapes::{Shape, declaration, expression_of, loop_body, same};
use super::uses::{Role, Use, after};

pub(super) fn check(cx: &Context) {
    cx.check.walk(&mut Reads { cx, path: Vec::new(), unfinished: None, all: Vec::new() }, cx.code);
}

#[derive(Clone, Copy)]
struct Step<'a> {
    statement: &'a Stmt,
    /// Whether another statement can be put beside it.
    is_in_list: bool,
}

#[derive(Clone)]
struct Read<'a> {
    scanner: &'a Expr,
    method: &'a str,
    span: Span,
    /// The statements around it, outermost first.
    path: Vec<Step<'a>>,
}

impl Read<'_> {
    /// Whether it is a `nextLine` that is there for its result, and not to skip the rest of a line.
    fn keeps_line(&self, cx: &Context) -> bool {
        let Some(Step { statement, .. }) = self.path.last().filter(|_| self.method == "nextLine") else { return false };
        let is_it = |value: &Expr| matches!(&value.kind, ExprKind::Call(it) if it.name_span == self.span);
        let assigned = || expression_of(statement)?.assignment().and_then(|it| Some((it.target.local()?, it.value)));
        let receiver = declaration(statement).or_else(assigned).filter(|(_, value)| is_it(value));
        let is_never_used = |uses: &[Use]| {
            let is_overwritten = after(uses, statement.span).first().is_some_and(|it| matches!(it.role, Role::Set(_)));
            is_overwritten || !uses.iter().any(Use::is_read)
        };
        !expression_of(statement).is_some_and(is_it)
            && !receiver.and_then(|(local, _)| cx.uses_of(local)).is_some_and(is_never_used)
    }
}

struct Reads<'c, 'a> {
    cx: &'c Context<'a>,
    path: Vec<Step<'a>>,
    /// The last read, if it took a number and left the rest of its line.
    unfinished: Option<Read<'a>>,
    all: Vec<Read<'a>>,
}

impl<'a> Reads<'_, 'a> {
    fn report(&self, number: &Read<'a>, line: &Read<'a>) -> Option<()> {
        let cx = self.cx;
        if !line.keeps_line(cx) || !same(cx, number.scanner, line.scanner) {
            return None;
        }
        let method = number.method;
        let effect = "this `nextLine` gives the rest of that line, which is usually empty";
        cx.warn(line.span, format!("`{method}` leaves the end of its line unread, so {effect}."));
        let skip = format!("{}.nextLine();", cx.text(line.scanner.span));
        // A loop may read several numbers from one line.
        let is_other_loop = |it: &&Step| loop_body(it.statement).is_some() && !it.statement.span.contains(line.span);
        let reader = number.path.iter().find(is_other_loop).or(number.path.last())?;
        let edit = if reader.is_in_list && !reader.statement.span.contains(line.span) {
            insert_after(cx, reader.statement, &skip)
        } else {
            insert_before(cx, line.path.last().filter(|it| it.is_in_list)?.statement, &skip)
        };
        cx.fix("Skip the rest of the line first", [edit])
    }

    fn enter(&mut self, statement: &'a Stmt, is_in_list: bool) {
        if self.cx.check.is_broken(statement) {
            self.unfinished = None;
            return;
        }
        let earlier_reads = self.all.len();
        self.path.push(Step { statement, is_in_list });
        match &statement.kind {
            StmtKind::If { condition, then, otherwise } => {
                self.expression(condition);
                self.alternatives(
                    [Some(then), otherwise.as_ref()].into_iter().flatten().map(|it| std::slice::from_ref(&**it)),
                    false,
                );
            }
            StmtKind::Switch(switch) => {
                self.expression(&switch.selector);
                let are_lists = switch.cases.iter().all(|case| !case.is_rule);
                self.alternatives(switch.cases.iter().map(|case| &case.body[..]), are_lists);
            }
            _ => visit::walk_statement(self, statement),
        }
        self.path.pop();
        match (&statement.kind, self.all.get(earlier_reads), &self.unfinished) {
            (StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Return(_) | StmtKind::Throw(_), ..) => {
                self.unfinished = None
            }
            // The next round starts where this one ends.
            (_, Some(first), Some(last)) if loop_body(statement).is_some() && first.span < last.span => {
                self.report(last, first);
            }
            _ => {}
        }
    }

    /// Each starts from the same state. Afterwards a line is unfinished if the last that read anything left it so.
    fn alternatives(&mut self, branches: impl Iterator<Item = &'a [Stmt]>, are_lists: bool) {
        let before = self.unfinished.clone();
        let mut after = before.clone();
        for branch in branches {
            let earlier_reads = self.all.len();
            self.unfinished.clone_from(&before);
            branch.iter().for_each(|statement| self.enter(statement, are_lists));
            if self.all.len() > earlier_reads {
                after = self.unfinished.take();
            }
        }
        self.unfinished = after;
    }

    fn read(&mut self, expr: &'a Expr) -> Option<()> {
        let call = self.cx.call(expr).filter(|call| call.class == "java/util/Scanner")?;
        let scanner = call.receiver.filter(|_| call.name.starts_with("next") || call.name == "skip")?;
        let read = Read { scanner, method: call.name, span: call.name_span, path: self.path.clone() };
        if let Some(number) = self.unfinished.take() {
            self.report(&number, &read);
        }
        self.unfinished = (!matches!(call.name, "next" | "nextLine" | "skip")).then(|| read.clone());
        self.all.push(read);
        Some(())
    }
}

impl<'a> Visitor<'a> for Reads<'_, 'a> {
    fn statement(&mut self, statement: &'a Stmt) {
        self.enter(statement, false);
    }

    fn block(&mut self, block: &'a Block) {
        block.statements.iter().for_each(|statement| self.enter(statement, !statement.implicit));
    }

    fn expression(&mut self, expr: &'a Expr) {
        visit::walk_expression(self, expr);
        if let ExprKind::Call(_) = expr.kind {
            self.read(expr);
        }
    }

    /// Its code is checked on its own.
    fn class(&mut self, _: &'a ClassDef) {}
}
