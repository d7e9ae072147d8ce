//! A pasted `class Solution` gets what its site would have supplied.

use darn_assist::Assistant;
use darn_compiler::{Compiler, Options};
use darn_protocol::{Caret, File, Position};
use darn_text::SourceFile;

const SOLUTION: &str = include_str!("Solution.java");
const IMPORTS: &str = "import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
";

fn paste(text: &str, others: &[File]) -> Option<String> {
    let files = [&[File::from_text("Main.java", text)], others].concat();
    let caret = Caret { files, path: "Main.java".into(), position: Position { line: 1, column: 1 } };
    Assistant::new(darn_bundle::library()).wrap(&caret)
}

#[test]
fn it_gets_its_imports_and_nodes_and_then_compiles() {
    let completed = paste(SOLUTION, &[]).unwrap();
    assert!(completed.starts_with(&format!("{IMPORTS}\n{SOLUTION}\nclass ListNode {{")), "{completed}");
    let mut compiler = Compiler::new(darn_bundle::library(), Options::default());
    assert_eq!(compiler.compile(&[SourceFile::new("Main.java", &completed)]).diagnostics, []);
    assert_eq!(paste(&completed, &[]), None);
}

#[test]
fn line_ends_are_kept() {
    let completed = paste(SOLUTION, &[]).unwrap();
    assert_eq!(paste(&SOLUTION.replace('\n', "\r\n"), &[]), Some(completed.replace('\n', "\r\n")));
}

#[test]
fn what_it_already_has_is_not_added() {
    let own = [File::from_text("Nodes.java", "class ListNode {} class BigInteger {}")];
    let completed = paste(&format!("import java.util.*;\n{SOLUTION}"), &own).unwrap();
    let expected = format!("import java.util.*;\nimport java.util.stream.Collectors;\n{SOLUTION}\nclass TreeNode {{");
    assert!(completed.starts_with(&expected), "{completed}");
}

#[test]
fn other_classes_are_left_alone() {
    assert_eq!(paste(&SOLUTION.replace("class Solution", "class Shop"), &[]), None);
    assert_eq!(paste("class Solution { String name; }", &[]), None);
}
