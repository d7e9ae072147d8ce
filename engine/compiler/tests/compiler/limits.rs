//! Programs at and beyond the limits of the class file format and of nesting.

use darn_text::SourceFile;

use crate::harness::*;

fn program(body: &str) -> SourceFile {
    SourceFile::new(
        "Big.java",
        &format!(
            "class Big {{ static int f(int x) {{ return x; }} public static void main(String[] args) {{ int n = args.length; {body} System.out.print(n); }} }}"
        ),
    )
}

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn nested(opening: &str, core: &str, closing: &str, depth: usize) -> String {
    format!("{}{core}{}", opening.repeat(depth), closing.repeat(depth))
}

/// Statements whose trees are about this deep.
fn nestings(depth: usize) -> Vec<String> {
    vec![
        format!("n = {};", nested("(", "1", ")", depth)),
        format!("n = {};", nested("f(", "1", ")", depth)),
        format!("n = {};", nested("+ ", "1", "", depth)),
        format!("n = {};", nested("(int) ", "1", "", depth)),
        format!("n = {};", nested("n > 0 ? 0 : ", "1", "", depth)),
        nested("n = ", "1;", "", depth),
        nested("{", "n++;", "}", depth),
        nested("if (n == 0) {", "n++;", "}", depth),
        nested("do {", "n++;", "} while (n < 1);", depth),
        nested("try {", "n++;", "} catch (Error _) {}", depth),
        nested("switch (n) { default: ", "n++;", "}", depth),
        format!("{} list = null; n++;", nested("java.util.List<", "String", ">", depth)),
        format!("{} n++;", nested("new Thread(() -> {", "", "});", depth / 4)),
        format!("{} n++;", nested("try { f(0); } finally { new Thread(() -> {", "", "}); }", depth / 5)),
        format!("{} n++;", nested("new Object() { void m() {", "", "} };", depth / 4)),
    ]
}

/// Statements with chains of about this length.
fn chains(length: usize) -> Vec<String> {
    vec![
        format!("n = 1{};", " + n".repeat(length)),
        format!("n = (\"\"{}).length() / {length};", " + n".repeat(length)),
        format!("if (n == 0{}) n++;", " && n < 1".repeat(length)),
        format!("n = \"x\"{}.length();", ".trim()".repeat(length / 4)),
        repeated(length / 2, |i| format!("if (n == {}) n--; else ", i + 1)) + "n++;",
    ]
}

#[test]
fn large_and_deep_programs_within_the_limits_run() {
    with_large_stack(|| {
        let mut bodies = vec![
            format!("for (int i = 0; i < 1; i++) {{ if (n == 0) {{ {} }} }} n /= 7000;", "n = f(n + 1);".repeat(7000)),
            repeated(300, |i| format!("long v{i} = n;")) + "int last = 0; last += 1; n = last + (int) v299;",
            format!("n = (\"\"{}).length() / 5000;", " + \"a\"".repeat(5000)),
        ];
        bodies.extend(nestings(118).into_iter().chain(chains(900)));
        let compilations: Vec<_> = bodies.iter().map(|body| compile(&program(body))).collect();
        for (body, output) in bodies.iter().zip(on_hotspot(compilations.iter().map(|compilation| (compilation, "Big"))))
        {
            assert_eq!(output, "1", "{}", &body[..60]);
        }
    });
}

#[test]
fn deeper_programs_get_one_clear_error() {
    with_large_stack(|| {
        for body in nestings(20_000).into_iter().chain(chains(20_000)) {
            let compilation = compile(&program(&body));
            assert!(
                matches!(errors(&compilation)[..], [only] if only.contains("nested too deeply")),
                "{}: {:?}",
                &body[..60],
                errors(&compilation).first()
            );
        }
    });
}

#[test]
fn code_that_no_class_file_can_hold_gets_one_clear_error() {
    for (body, words) in [
        ("n = f(n + 1);".repeat(20_000), "too large"),
        (nested("try { n++; } finally {", "n++;", "}", 60), "too large"),
        (format!("String text = \"{}\";", "é".repeat(40_000)), "too long"),
        (
            format!("class Wide {{ void m({}int last) {{}} }}", repeated(255, |i| format!("int p{i}, "))),
            "too many parameters",
        ),
    ] {
        let compilation = compile(&program(&body));
        assert!(
            matches!(errors(&compilation)[..], [only] if only.contains(words)),
            "{words}: {:?}",
            errors(&compilation)
        );
    }
}
