//! How unlike a person's writing a text looks. Of two edits that both compile, this tells which has the right place.

use darn_syntax::ast::{CompilationUnit, Expr, ExprKind, Node, StmtKind};

use crate::text::Text;

const MISALIGNED_LINE: i32 = 25;
const NEEDLESS_PARENTHESES: i32 = 40;
const EMPTY_STATEMENT: i32 = 50;
const EMPTY_BLOCK: i32 = 25;
const BARE_BLOCK: i32 = 40;
const CODE_IN_STRING: i32 = 30;

/// In the units of a cost. Only differences between versions of one file mean anything.
pub fn oddness(source: &str, unit: &CompilationUnit) -> i32 {
    let text = Text::new(source);
    let strings = text.all().filter(|&index| holds_code(text.at(index))).count() as i32;
    let empty_blocks = text.all().filter(|&index| text.reads(index, "{ }")).count() as i32;
    empty_blocks * EMPTY_BLOCK
        + misaligned_lines(&text) * MISALIGNED_LINE
        + strings * CODE_IN_STRING
        + unit.nodes().map(of_node).sum::<i32>()
}

fn holds_code(token: &str) -> bool {
    let Some(contents) = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return false };
    let is_unbalanced = contents.matches('(').count() != contents.matches(')').count();
    is_unbalanced || contents.contains(['+', ';']) || contents.ends_with("  ") || contents.ends_with('\'')
}

/// Statements that are out of line with the one before, and `}`s that are out of line with their block's head.
fn misaligned_lines(text: &Text) -> i32 {
    struct Block {
        head: usize,
        last_statement: Option<usize>,
    }

    let mut blocks: Vec<Block> = Vec::new();
    let mut count = 0;
    for index in text.all() {
        let starts_statement = text.starts_line(index) && text.follows(index, "; { }");
        if let Some(block) = blocks.last_mut().filter(|_| starts_statement && !text.is(index, "case default")) {
            let column = text.column(index);
            count += i32::from(match text.at(index) {
                "}" => column != block.head,
                _ => block.last_statement.replace(column).map_or(column <= block.head, |last| column != last),
            });
        }
        match text.at(index) {
            "{" => blocks.push(Block { head: text.column(text.head_of_block(index)), last_statement: None }),
            "}" => drop(blocks.pop()),
            _ => {}
        }
    }
    count
}

fn of_node(node: Node) -> i32 {
    let is_in_list = matches!(node, Node::Block(_));
    let of_child = |child| match child {
        Node::Statement(statement) => match statement.kind {
            StmtKind::Empty => EMPTY_STATEMENT,
            StmtKind::Block(_) if is_in_list => BARE_BLOCK,
            _ => 0,
        },
        Node::Expression(Expr { kind: ExprKind::Parenthesized(inner), span }) => {
            let is_operand = match node.expression().map(|parent| &parent.kind) {
                Some(ExprKind::Call(call)) => !call.arguments_span.contains(*span),
                Some(ExprKind::Assign { .. } | ExprKind::Index { .. } | ExprKind::Parenthesized(_)) | None => false,
                Some(_) => true,
            };
            if is_operand && !is_primary(inner) { 0 } else { NEEDLESS_PARENTHESES }
        }
        _ => 0,
    };
    node.children().into_iter().map(of_child).sum()
}

/// Whether an operator or a dot can stand next to it without parentheses.
pub fn is_primary(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, Literal(_) | Name(_) | Field { .. } | This(_) | Call(_) | Index { .. } | Parenthesized(_))
}
