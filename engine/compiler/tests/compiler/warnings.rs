//! Each file in `tests/diagnostics/fixed` is what its namesake in `tests/diagnostics` becomes when the fixes of its
//! warnings are applied, one by one.

use darn_text::{SourceFile, apply_edits};

use crate::harness::*;

fn without_marks(text: &str) -> String {
    text.lines().flat_map(|line| [line.split(" // warning: ").next().unwrap(), "\n"]).collect()
}

fn with_all_fixes(path: &str, mut text: String) -> String {
    let mut compiler = compiler();
    for _ in 0..text.lines().count() {
        let compilation = compiler.compile(&[SourceFile::new(path, &text)]);
        assert_eq!(errors(&compilation), [""; 0], "{text}");
        let Some(fix) = compilation.diagnostics.into_iter().find_map(|warning| warning.fix) else { return text };
        assert!(!fix.title.ends_with('.'), "{}", fix.title);
        text = apply_edits(&text, &fix.edits);
    }
    panic!("the fixes of {path} never end");
}

fn check_fixes(saved: impl Fn(&str) -> String) {
    for expected in sources("tests/diagnostics/fixed") {
        let original = without_marks(&read(format!("tests/diagnostics/{}", expected.path)));
        let fixed = with_all_fixes(&expected.path, saved(&original));
        assert!(fixed == saved(&expected.text), "{} became:\n{fixed}", expected.path);
    }
}

#[test]
fn fixes_give_the_expected_text() {
    check_fixes(str::to_owned);
}

#[test]
fn fixes_keep_tabs_and_line_ends() {
    check_fixes(|text| text.replace("    ", "\t").replace('\n', "\r\n"));
}
