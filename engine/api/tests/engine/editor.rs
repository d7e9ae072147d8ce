//! The editor's questions. `‸` marks the caret.

use darn_protocol::{Caret, Complete, Completion, Describe, Description, File, ListOverloads, Position, WrapSnippet};
use proptest::prelude::*;

use crate::{ask, engine};

const CART: &str = "package shop;\npublic class Cart {\n  private int secret;\n  public Cart(int size) {}\n  /** What it\n   * costs. */\n  public int total(double tax, String... codes) { return 0; }\n}";

fn caret(text: &str) -> Caret {
    let before = text.split_once('‸').unwrap().0;
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32 + 1;
    let files = vec![File::from_text("A.java", &text.replace('‸', "")), File::from_text("shop/Cart.java", CART)];
    Caret { files, path: "A.java".into(), position: Position { line: before.split('\n').count() as u32, column } }
}

fn in_method(code: &str) -> String {
    format!(
        "import java.util.*;\nclass A {{\n  int count;\n  static void run(List<String> names, int[] ages, shop.Cart cart) {{\n    {code}\n    names.clear();\n  }}\n}}"
    )
}

fn complete(text: &str) -> Vec<Completion> {
    ask(Complete(caret(text))).unwrap()
}

fn describe(text: &str) -> Description {
    ask(Describe(caret(text))).unwrap().expect(text)
}

#[test]
fn completion_follows_the_types() {
    // The code, what comes first, and what must not be offered.
    let cases = [
        ("names.get(0).toUpp‸", "toUpperCase(${})", "toString"),
        ("names.isE‸", "isEmpty()", "size"),
        ("names.stream().map(n -> n.isBl‸)", "isBlank()", "names"),
        ("if (cart instanceof Object o && o.hashC‸) {}", "hashCode()", "total"),
        ("var map = new HashMap<String, Random>(); map.get(\"🧵\").nextG‸", "nextGaussian(${})", "get"),
        ("ages.‸", "length", "size"),
        ("cart.‸", "total(${})", "secret"),
        ("names.o‸", "", "of"),
        ("List.o‸", "of(${})", "size"),
        ("System.ou‸", "out", "err"),
        ("Map.En‸", "Entry", "get"),
        ("names.forEach(System.out::printl‸);", "println", "out"),
        ("names.sort(String::compareToI‸);", "compareToIgnoreCase", "length"),
        ("int total = na‸", "names", "count"),
        ("int total = co‸", "continue", "count"),
        ("names.isE‸();", "isEmpty", "size"),
        ("new ArLi‸", "ArrayList", "names"),
        ("List<Stri‸> all;", "String", "StringLatin1"),
        ("java.util.conc‸", "concurrent", "List"),
        ("String na‸", "", "names"),
        ("// ‸", "", "names"),
        ("String s = \"na‸\";", "", "names"),
    ];
    for (code, first, absent) in cases {
        let all = complete(&in_method(code));
        assert_eq!(all.first().map_or("", |it| &it.template), first, "{code}");
        assert!(all.iter().all(|it| it.name != absent), "{code} offers {absent}");
    }
    assert_eq!(complete("import java.time.LocalD‸\nclass A {}")[0].name, "LocalDate");
    assert_eq!(complete("class A { @Overr‸ void f() {} }")[0].name, "Override");
    assert_eq!(complete("void main() { var s = \"\"; s.isB‸ }")[0].name, "isBlank");
    assert_eq!(complete(&in_method("names.get‸"))[0].detail, "(int) → String");
}

#[test]
fn completion_imports_what_is_not_in_scope() {
    let import = |text: &str| complete(text)[0].import.as_ref().map(|change| change.text.trim().to_owned());
    assert_eq!(import(&in_method("BigDec‸")).unwrap(), "import java.math.BigDecimal;");
    assert_eq!(import(&in_method("Cart‸")).unwrap(), "import shop.Cart;");
    assert_eq!(import(&in_method("ArrayL‸")), None);
    assert_eq!(import("void main() { BigDec‸ }"), None);
    assert_eq!(
        import("import org.junit.jupiter.api.Test;\nclass A { void f() { assertEq‸ } }").unwrap(),
        "import static org.junit.jupiter.api.Assertions.assertEquals;"
    );
    let lists = complete("import java.util.List;\nclass A { void f() { List‸ } }");
    assert_eq!(Vec::from_iter(lists.iter().take(2).map(|it| &*it.template)), ["List", "java.awt.List"]);
}

#[test]
fn a_name_is_described_and_leads_to_its_declaration() {
    let cases = [
        ("names.ge‸t(0);", "String get(int)", None),
        ("var one = Map.of(1, names); on‸e.size();", "Map<Integer, List<String>> one", Some("A.java:5")),
        ("cart.tot‸al(1);", "int total(double tax, String... codes)", Some("shop/Cart.java:7")),
        ("new A().cou‸nt++;", "int count", Some("A.java:3")),
        ("shop.Ca‸rt other;", "class Cart", Some("shop/Cart.java:2")),
        ("Map.Ent‸ry<A, A> entry;", "interface Map.Entry<K, V>", None),
        ("names.forEach(na‸me -> {});", "String name", Some("A.java:5")),
    ];
    for (code, declaration, place) in cases {
        let found = describe(&in_method(code));
        assert_eq!((&*found.declaration, found.definition.map(|it| it.to_string()).as_deref()), (declaration, place));
    }
    assert_eq!(describe(&in_method("cart.tot‸al(1);")).comment.unwrap(), "What it\ncosts.");
}

#[test]
fn a_call_shows_its_parameters() {
    let hint = |code: &str| {
        let found = ask(ListOverloads(caret(&in_method(code)))).unwrap();
        found.map(|it| format!("{} {:?} {}", it.name, it.parameters, it.argument))
    };
    assert_eq!(hint("names.add(1, ‸)").unwrap(), r#"add [["String"], ["int", "String"]] 1"#);
    assert_eq!(hint("names.add(1, ‸"), hint("names.add(1, ‸)"));
    assert_eq!(hint("cart.total(Math.max(1, 2), (‸));").unwrap(), r#"total [["double tax", "String... codes"]] 1"#);
    assert_eq!(hint("new shop.Cart(‸);").unwrap(), r#"Cart [["int size"]] 0"#);
    assert!(hint("new ArrayList<>(‸);").unwrap().contains(r#"["int"]"#));
    assert_eq!(hint("if (‸) {}"), None);
}

#[test]
fn pasted_pieces_become_a_file_that_compiles() {
    let wrap = |text: &str| {
        let caret = Caret { files: vec![File::from_text("Sum.java", text)], path: "Sum.java".into(), ..caret("‸") };
        ask(WrapSnippet(caret)).unwrap().map(|text| File::from_text("Sum.java", &text))
    };
    let statements = wrap(
        "int n = twice(2); // four\nif (n > 3) {\n  IO.println(n);\n} else { n--; }\nint twice(int n) { return 2 * n; }",
    );
    assert_eq!(
        &**statements.as_ref().unwrap().text().unwrap(),
        "int twice(int n) { return 2 * n; }\n\nvoid main() {\n    int n = twice(2); // four\n    if (n > 3) {\n      IO.println(n);\n    } else { n--; }\n}\n"
    );
    let method = wrap("  public static int sum(List<Integer> all) {\n    return all.size();\n  }");
    assert!(method.as_ref().unwrap().text().unwrap().contains("class Sum {\n    public static int sum"));
    for file in [statements, method, wrap("import java.awt.Color;\ndo { IO.println(Color.RED); } while (false);")] {
        let workspace = darn_protocol::Workspace { files: vec![file.unwrap()], ..Default::default() };
        let checked = pollster::block_on(engine().check(&workspace)).unwrap();
        assert_eq!((checked.problems, checked.mains.len()), (Vec::new(), 1));
    }
    for whole in ["class A {}", "void main() {}", "package a; class B {}", "Dear reader,", "class A { void f() {", ""] {
        assert_eq!(wrap(whole), None, "{whole}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_place_in_any_broken_text_gets_an_answer(caret_at in 0..900usize, cut in 0..900usize, length in 0..30usize, junk in "[ -~é🧵\n]{0,4}") {
        let mut text: Vec<char> = include_str!("../../../../static/examples/02-grades/GradeBook.java").chars().collect();
        text.splice(cut.min(text.len())..(cut + length).min(text.len()), junk.chars());
        text.insert(caret_at.min(text.len()), '‸');
        let caret = caret(&String::from_iter(text));
        prop_assert!(ask(WrapSnippet(caret.clone())).is_ok() && ask(Complete(caret.clone())).is_ok());
        prop_assert!(ask(Describe(caret.clone())).is_ok() && ask(ListOverloads(caret)).is_ok());
    }
}
