//! Draws a repair's search as indented lines.

use darn_protocol::{SchemaNode, SearchTree, StatementNode, Suspect};

use crate::test::one_line;

/// Statements are at depth 1.
pub fn drawn(tree: &SearchTree, depth: u8) -> String {
    let mut lines: Vec<(u8, String)> = Vec::new();
    for StatementNode { suspect: Suspect { after, location, text, percent, reasons }, counts, schemas } in
        &tree.statements
    {
        lines.push((1, format!("{location} ({percent}%) {text}  [{counts}]")));
        lines.extend((!after.is_empty()).then(|| (2, format!("(after: {after})"))));
        lines.extend((!reasons.is_empty()).then(|| (2, format!("({})", reasons.join("; ")))));
        for SchemaNode { name, counts, sketches } in schemas {
            lines.push((2, format!("{name}  [{counts}]")));
            for sketch in sketches {
                lines.push((3, format!("{}  [{}]", sketch.text, sketch.counts)));
                lines.extend(
                    sketch.groups.iter().map(|it| (4, format!("{}: {}", it.members(), it.fate.told(str::to_owned)))),
                );
            }
        }
    }
    let indented =
        |(level, line): &(u8, String)| format!("{}{}\n", "  ".repeat(usize::from(level - 1)), one_line(line));
    lines
        .iter()
        .filter(|(level, _)| *level <= depth)
        .map(indented)
        .chain([format!("In all: {}\n", tree.counts)])
        .collect()
}
