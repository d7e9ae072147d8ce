//! Compiling again after an edit gives what compiling afresh does.

use darn_text::{FileId, SourceFile};

use crate::harness::*;

/// Edits within bodies that move the later ones, and add a lambda and a class before them.
fn edits(source: &SourceFile) -> impl Iterator<Item = String> {
    let statement = "\n{ Runnable added = () -> new Object() {}; }\n";
    let places = source.text.match_indices("        System.out.println(").step_by(3);
    places.map(move |(at, _)| format!("{}{statement}{}", &source.text[..at], &source.text[at..]))
}

#[test]
fn a_variant_has_the_classes_of_a_fresh_compilation_and_leaves_the_base_alone() {
    let mut tried = 0;
    for source in sources(LANGUAGE) {
        let (mut kept, mut fresh) = (compiler(), compiler());
        let base = kept.compile(std::slice::from_ref(&source));
        for text in edits(&source) {
            fresh.compile(&[]);
            let expected = fresh.compile(&[SourceFile::new(&source.path, &text)]);
            assert!(kept.variant(FileId(0), &text).unwrap().classes == expected.classes, "{text}");
            tried += 1;
        }
        assert!(kept.variant(FileId(0), &source.text).unwrap().classes == base.classes, "{}", source.path);
    }
    assert!(tried > 20);
}

#[test]
fn a_variant_reports_errors_in_bodies_and_refuses_other_declarations() {
    let mut compiler = compiler();
    compiler.compile(&[SourceFile::new("A.java", "class A { final int x; A() { x = 1; } int f() { return 1; } }")]);
    let mut variant = |text| compiler.variant(FileId(0), text).map(|compilation| errors(&compilation).len());
    assert_eq!(variant("class A { final int x; A() { x = 1; } int f() { return 2; } }"), Some(0));
    assert_eq!(variant("class A { final int x; A() { x = 1; } int f() { } }"), Some(1));
    assert_eq!(variant("class A { final int x; A() { } int f() { return 1; } }"), Some(1));
    assert_eq!(variant("class A { final int x; A() { x = 1; } long f() { return 1; } }"), None);
}

#[test]
fn variants_leave_no_symbols_behind() {
    let text = |n| format!("class A {{ Object f() {{ return new Object() {{ int n = {n}; }}; }} }}");
    let mut compiler = compiler();
    compiler.compile(&[SourceFile::new("A.java", &text(0))]);
    let capacities: Vec<usize> = (0..50)
        .map(|n| compiler.variant(FileId(0), &text(n)).map(|_| compiler.program().class_capacity()).unwrap())
        .collect();
    assert_eq!(capacities[5], capacities[49]);
}

#[test]
fn an_edit_reaches_the_files_that_depend_on_it() {
    let user = SourceFile::new("B.java", "class B { int g() { return A.LIMIT + new A().f(); } }");
    let mut kept = compiler();
    for text in [
        "class A { static final int LIMIT = 1; int f() { return 1; } }",
        "class A { static final int LIMIT = 1; int f() { return 22; } }",
        "class A { static final int LIMIT = 1; int f() { return } }",
        "class A { static final int LIMIT = 2; int f() { return 1; } }",
        "class A { static final int LIMIT = 2; String f() { return null; } }",
    ] {
        let sources = [SourceFile::new("A.java", text), user.clone()];
        assert_eq!(kept.compile(&sources), compiler().compile(&sources), "{text}");
    }
}
