//! Code that looks as if it belonged to an `if` or a loop, and does not.

use darn_semantics::tree::{Stmt, StmtKind};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::{enclose, end_before, indentation};
use super::shapes::{Shape, expression_of};

/// The keyword, and the last body of the statement.
fn last_body(statement: &Stmt) -> Option<(&'static str, &Stmt)> {
    match &statement.kind {
        StmtKind::If { then, otherwise: None, .. } => Some(("if", then)),
        StmtKind::If { otherwise: Some(otherwise), .. } => Some(("else", otherwise)),
        StmtKind::While { body, .. } => Some(("while", body)),
        StmtKind::For { body, .. } | StmtKind::ForEach { body, .. } => Some(("for", body)),
        _ => None,
    }
}

/// `if (n > 0);`
pub(super) fn stray_semicolon<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let (keyword, body) = last_body(statement).filter(|(_, body)| matches!(body.kind, StmtKind::Empty))?;
    let next = cx
        .statements
        .iter()
        .rev()
        .take_while(|it| it.span.end == body.span.end)
        .find_map(|it| cx.following(it))?
        .first()?;
    let depth = |it: &Stmt| indentation(cx, it.span.start).map(str::len);
    let is_indented = depth(statement).zip(depth(next)).is_some_and(|(outer, inner)| inner > outer);
    // An empty loop is an idiom, unless what follows looks like its body.
    let looks_like_body = is_indented || matches!(next.kind, StmtKind::Block(_));
    if keyword != "if" && !looks_like_body {
        return None;
    }
    cx.warn(body.span, format!("This `;` ends the `{keyword}`, so the code after it is not part of it."));
    let is_declaration = matches!(next.kind, StmtKind::Locals(_) | StmtKind::Class(_));
    (!is_declaration).then(|| cx.fix("Remove the `;`", [Edit::replace(body.span, "")]))?
}

/// An `else` that is lined up with the outer of two `if`s.
pub(super) fn dangling_else<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let StmtKind::If { then: inner, otherwise: None, .. } = &statement.kind else { return None };
    let StmtKind::If { then, otherwise: Some(otherwise), .. } = &inner.kind else { return None };
    let start = end_before(cx, otherwise.span.start).checked_sub("else".len() as u32)?;
    let keyword = Span::new(start, start + "else".len() as u32);
    let outer = indentation(cx, statement.span.start)?;
    let is_under_outer =
        indentation(cx, keyword.start)? == outer && indentation(cx, inner.span.start)?.len() > outer.len();
    if cx.text(keyword) != "else" || !is_under_outer {
        return None;
    }
    cx.warn(
        keyword,
        "An `else` belongs to the nearest `if`, whatever its indentation. Without braces, that is the inner one.",
    );
    cx.fix("Add braces", enclose(cx, statement.span.start, Span::new(inner.span.start, then.span.end), None))
}

/// Two statements indented under a head that has no braces.
pub(super) fn misleading_indentation<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let (mut keyword, mut body) = last_body(statement)?;
    let following = cx.following(statement)?;
    while keyword == "else" && matches!(body.kind, StmtKind::If { .. }) {
        (keyword, body) = last_body(body)?;
    }
    expression_of(body)?;
    let (outer, inner) = (indentation(cx, statement.span.start)?, indentation(cx, body.span.start)?);
    inner.strip_prefix(outer).filter(|deeper| !deeper.is_empty())?;
    let count = following.iter().take_while(|it| indentation(cx, it.span.start) == Some(inner)).count();
    let (strays, rest) = following.split_at(count);
    let (first, last) = (strays.first()?, strays.last()?);
    let resumes = rest.first().is_none_or(|next| indentation(cx, next.span.start) == Some(outer));
    let follows_directly = cx.text(body.span.to(first.span)).lines().all(|line| !line.trim().is_empty());
    // Braces around these would take a variable, a value or a method's result from the code after them.
    let is_needed_outside = |it: &Stmt| match &it.kind {
        StmtKind::Locals(_) => !rest.is_empty(),
        StmtKind::Return(Some(_)) | StmtKind::Throw(_) => rest.is_empty(),
        StmtKind::Expr(expr) => expr.assignment().is_some_and(|it| !cx.is_initialised(it.target)),
        _ => false,
    };
    if !resumes || !follows_directly || strays.iter().any(is_needed_outside) {
        return None;
    }
    cx.warn(
        first.span,
        format!("This is indented as part of the `{keyword}`, but without braces only one statement belongs to it."),
    );
    cx.fix("Add braces", enclose(cx, statement.span.start, body.span.to(last.span), None))
}
