//! Operators that do not fit their operands.

use darn_semantics::{Primitive, Type};
use darn_syntax::ast::{BinaryOp, Expr, ExprKind, Literal, Node, StmtKind, UnaryOp};
use darn_text::{Edit, Span};

use super::site::select;
use super::{Site, conversions};
use crate::candidate::Candidates;
use crate::syntax::COMPARING;
use crate::text::wrap;

/// `=` for `==`, and the other way round. `=` binds so loosely that the error can be anywhere in its expression.
pub fn misused(site: &Site, out: &mut Candidates) -> Option<()> {
    let whole = site.expressions().last()?;
    let is_statement =
        site.statement().is_some_and(|it| matches!(&it.kind, StmtKind::Expr(expr) if expr.span == whole.span));
    let expressions = || Node::Expression(whole).descendants().flat_map(Node::expression);
    let comparison = |expr: &Expr| match expr.kind {
        ExprKind::Assign { op: None, op_span, .. } if !(is_statement && expr.span == whole.span) => {
            Some(Edit::replace(op_span, "=="))
        }
        _ => None,
    };
    let all: Vec<Edit> = expressions().filter_map(comparison).collect();
    if all.len() > 1 {
        out.add(40, COMPARING, all.clone()).places = all.len() as u32;
    }
    for edit in all {
        out.add(40, COMPARING, [edit]);
    }
    for expr in expressions().filter(|expr| comparison(expr).is_some()) {
        if let ExprKind::Assign { target, value, .. } = &expr.kind
            && site.type_of(target) == Type::STRING
            && site.type_of(value) == Type::STRING
        {
            let edit = Edit::replace(expr.span, format!("{}.equals({})", site.source(target), site.source(value)));
            out.add(20, "`=` assigns a value; strings are compared with `equals`.", [edit]);
        }
    }
    if let ExprKind::Binary { op: BinaryOp::Eq, op_span, .. } = site.expression()?.kind {
        out.add(80, "`==` compares; assigning takes `=`.", [Edit::replace(op_span, "=")]).guess();
    }
    Some(())
}

fn is_comparison(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Lt | BinaryOp::Gt | BinaryOp::Le | BinaryOp::Ge | BinaryOp::Eq | BinaryOp::Ne)
}

/// The operands and the operator of the comparison that an expression ends with.
fn last_comparison(expr: &Expr) -> Option<(&Expr, BinaryOp, &Expr)> {
    match &expr.kind {
        ExprKind::Binary { op, left, right, .. } if is_comparison(*op) => Some((left, *op, right)),
        ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, right, .. } => last_comparison(right),
        _ => None,
    }
}

pub fn bad_operands(site: &Site, out: &mut Candidates) -> Option<()> {
    let whole = site.expression()?;
    let ExprKind::Binary { op, op_span, left, right } = &whole.kind else { return None };
    match last_comparison(left) {
        Some((_, _, middle)) if is_comparison(*op) => {
            let edit = Edit::insert(middle.span.end, format!(" && {}", site.source(middle)));
            out.add(40, "Comparisons cannot be chained; two are joined with `&&`.", [edit]);
        }
        Some((subject, comparison, _)) if matches!(op, BinaryOp::And | BinaryOp::Or) => {
            let edit = Edit::insert(right.span.start, format!("{} {} ", site.source(subject), comparison.symbol()));
            out.add(50, format!("Each side of `{}` has to be a whole comparison.", op.symbol()), [edit]);
        }
        None if let (BinaryOp::Or, ExprKind::Call(call)) = (op, &left.kind) => {
            let callee = site.text.slice(Span::new(left.span.start, call.name.span.end));
            out.add(
                50,
                "Each side of `||` has to be a whole comparison.",
                wrap(right.span, &format!("{callee}("), ")"),
            );
        }
        _ => {}
    }
    let types = [site.type_of(left), site.type_of(right)];
    if is_comparison(*op) && types.iter().all(|ty| *ty == Type::STRING) {
        let call = Edit::replace(Span::new(left.span.end, right.span.start), ".compareTo(");
        let edits = [call, Edit::insert(right.span.end, format!(") {} 0", op.symbol()))];
        out.add(45, "Strings are ordered with `compareTo`.", edits);
    }
    if matches!(op, BinaryOp::Sub | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor) {
        regroup(left, right, out);
    }
    if matches!(op, BinaryOp::Eq | BinaryOp::Ne) && matches!(left.kind, ExprKind::Binary { op: BinaryOp::Add, .. }) {
        regroup(left, right, out);
    }
    for (index, operand) in [left, right].into_iter().enumerate() {
        let other = [right, left][index];
        convert_operand(site, Operation { op: *op, op_span: *op_span, operand, other }, &types[1 - index], out);
    }
    Some(())
}

/// `"Rest: " + a - b`, and `n & 1 == 0`.
fn regroup(left: &Expr, right: &Expr, out: &mut Candidates) {
    let span = match (&left.kind, &right.kind) {
        (ExprKind::Binary { op: BinaryOp::Add, right: last, .. }, _) => last.span.to(right.span),
        (_, ExprKind::Binary { op, left: first, .. }) if is_comparison(*op) => left.span.to(first.span),
        _ => return,
    };
    out.add(45, "Parentheses were missing, so the operators worked in the wrong order.", wrap(span, "(", ")"));
}

/// An operator as one of its operands sees it.
struct Operation<'t> {
    op: BinaryOp,
    op_span: Span,
    operand: &'t Expr,
    other: &'t Expr,
}

fn convert_operand(site: &Site, at: Operation, other_type: &Type, out: &mut Candidates) {
    let Operation { op, op_span, operand, other } = at;
    let source = site.source(operand);
    let contents = source.get(1..source.len().saturating_sub(1)).unwrap_or_default();
    match (&operand.kind, site.type_of(operand)) {
        (ExprKind::Literal(Literal::String(_)), _) if *other_type == Type::Primitive(Primitive::Char) => {
            out.add(40, "A `char` goes in single quotes.", [Edit::replace(operand.span, format!("'{contents}'"))]);
        }
        (ExprKind::Literal(Literal::String(_)), _)
            if contents.parse::<f64>().is_ok() || contents.parse::<bool>().is_ok() =>
        {
            out.add(50, "A value was in quotes, which made it a string.", [Edit::replace(operand.span, contents)]);
        }
        (ExprKind::Literal(Literal::Char(_)), _)
            if *other_type == Type::STRING && op_span.start < operand.span.start =>
        {
            let not = if op == BinaryOp::Ne { "!" } else { "" };
            let call = format!("{not}{}.equals(\"{contents}\")", site.source(other));
            if matches!(op, BinaryOp::Eq | BinaryOp::Ne) {
                let sentence = "A string is compared with `equals`, to text in double quotes.";
                out.add(45, sentence, [Edit::replace(other.span.to(operand.span), call)]);
            }
        }
        (ExprKind::Literal(Literal::Null), _) => {
            for plain in site.plain_values(other_type) {
                let sentence = format!("A primitive value is never `null`, and is now compared with `{plain}`.");
                out.add(120, sentence, [Edit::replace(operand.span, plain)]).guess();
            }
        }
        (ExprKind::Literal(Literal::Int(number @ (0 | 1))), _) if *other_type == Type::BOOLEAN => {
            let truth = if *number == 1 { "true" } else { "false" };
            out.add(60, crate::spelling::sentence(source, truth), [Edit::replace(operand.span, truth)]);
        }
        (ExprKind::Literal(_), _) => {}
        (_, ty) if ty == Type::STRING => {
            conversions::parse(operand, 80, out);
            out.add(95, "A string stood where its `length()` is needed.", select(operand, ".length()")).guess();
        }
        (_, Type::Array(_)) => {
            let is_bound = op_span.start < operand.span.start && matches!(op, BinaryOp::Lt | BinaryOp::Le);
            let sentence = "An array stood where its `length` is needed.";
            out.add(if is_bound { 60 } else { 110 }, sentence, select(operand, ".length")).guess_if(!is_bound);
            conversions::element(site, operand, out);
        }
        (_, Type::Class(..)) => {
            out.add(90, "A collection stood where its `size()` is needed.", select(operand, ".size()")).guess();
        }
        _ => {}
    }
}

/// `!a == b`.
pub fn negation(site: &Site, out: &mut Candidates) -> Option<()> {
    let is_negation = |expr: &&Expr| matches!(expr.kind, ExprKind::Unary { op: UnaryOp::Not, .. });
    let negation = site.expressions().find(is_negation)?;
    let operand = Span::new(negation.span.start + 1, negation.span.end);
    let is_compared = |expr: &&Expr| matches!(expr.kind, ExprKind::Binary { op, .. } if is_comparison(op));
    match site.expressions().find(is_compared) {
        Some(comparison) => {
            let edits = wrap(Span::new(operand.start, comparison.span.end), "(", ")");
            out.add(45, "`!` needs parentheses around the comparison that it negates.", edits)
        }
        None => {
            let edit = Edit::replace(negation.span, format!("{} == 0", site.text.slice(operand)));
            out.add(70, "A number is no condition in Java, and has to be compared.", [edit])
        }
    };
    Some(())
}

fn assignment<'a>(site: &Site<'a>) -> Option<(&'a Expr, &'a Expr)> {
    site.expressions().find_map(|expr| match &expr.kind {
        ExprKind::Assign { op: None, target, value, .. } => Some((&**target, &**value)),
        _ => None,
    })
}

/// `list[i] = x`.
pub fn assigned_element(site: &Site, out: &mut Candidates) -> Option<()> {
    let (target, value) = assignment(site)?;
    let ExprKind::Index { array, index } = &target.kind else { return None };
    store(site, array, index, value, out);
    Some(())
}

/// `list.get(i) = x`, and `a + b = sum`.
pub fn assigned_call(site: &Site, out: &mut Candidates) -> Option<()> {
    let (target, value) = assignment(site)?;
    match &target.kind {
        ExprKind::Call(call) if call.name.name == "get" => {
            store(site, call.target.as_ref()?, call.arguments.first()?, value, out)
        }
        _ => {
            let edits =
                [Edit::replace(target.span, site.source(value)), Edit::replace(value.span, site.source(target))];
            out.add(70, "The variable that is assigned goes on the left of `=`.", edits);
        }
    }
    Some(())
}

fn store(site: &Site, collection: &Expr, key: &Expr, value: &Expr, out: &mut Candidates) {
    for method in ["set", "put"] {
        let call = format!(".{method}({}, {})", site.source(key), site.source(value));
        let edit = Edit::replace(Span::new(collection.span.end, value.span.end), call);
        out.add(45, format!("A collection is changed with `{method}`, not with `=`."), [edit]);
    }
}
