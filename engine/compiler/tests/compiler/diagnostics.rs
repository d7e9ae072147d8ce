//! A file in `tests/diagnostics` marks each line that must get a message with `// error: WORDS` or `// warning: WORDS`.
//! No other line may get one. `[fix]` after the words says that the message has a fix, which must make it go away.

use darn_text::{Diagnostic, LineIndex, SourceFile, apply_edits};

use crate::harness::*;

const FOLDER: &str = "tests/diagnostics";

fn mismatches(source: &SourceFile) -> Vec<String> {
    let lines = LineIndex::new(&source.text);
    let mut found = compile(source).diagnostics;
    let count = found.len();
    let mut mismatches = Vec::new();
    for (line, text) in (1..).zip(source.text.lines()) {
        let Some((is_error, words)) = [(true, "// error: "), (false, "// warning: ")]
            .into_iter()
            .find_map(|(is_error, mark)| Some((is_error, text.split_once(mark)?.1)))
        else {
            continue;
        };
        let (words, has_fix) = words.strip_suffix(" [fix]").map_or((words, false), |words| (words, true));
        let fits = |found: &Diagnostic| {
            lines.line(found.span.start) == line && found.is_error() == is_error && found.message.contains(words)
        };
        let Some(diagnostic) = found.iter().position(fits).map(|position| found.remove(position)) else {
            mismatches.push(format!("{}:{line}: expected `{words}`", source.path));
            continue;
        };
        let remaining = diagnostic.fix.filter(|_| has_fix).map(|fix| {
            compile(&SourceFile::new(&source.path, &apply_edits(&source.text, &fix.edits))).diagnostics.len()
        });
        if has_fix && remaining != Some(count - 1) {
            mismatches.push(format!("{}:{line}: its fix leaves {remaining:?} of {count} messages", source.path));
        }
    }
    mismatches.extend(
        found
            .iter()
            .map(|extra| format!("{}:{}: unexpected: {}", source.path, lines.line(extra.span.start), extra.message)),
    );
    mismatches
}

#[test]
fn each_mistake_gets_one_message() {
    let mismatches: Vec<String> = sources(FOLDER).iter().flat_map(mismatches).collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn classes_with_mistakes_pass_the_verifier() {
    let compilations: Vec<_> = sources(FOLDER).iter().map(compile).collect();
    assert_eq!(on_hotspot(compilations.iter().map(|compilation| (compilation, ""))).concat(), "");
}
