//! Programs whose cost could be exponential. Each must end, with a message if it meets a limit.

use crate::{messages, program};

fn check(members: String) -> Vec<String> {
    let text = format!(
        "import java.util.*; import java.util.function.*; class A {{ record Pair<X, Y>(X x, Y y) {{}} {members} }}"
    );
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || messages(&program(&[&text]), 0)).unwrap().join().unwrap()
}

fn repeat(count: u32, line: impl Fn(u32, u32) -> String) -> String {
    (0..count).map(|index| line(index, index + 1)).collect()
}

#[test]
fn nested_lambdas_in_overloaded_calls_are_typed_once() {
    let overloads = "int f(Supplier<Integer> s) { return 0; } int f(IntSupplier s) { return 0; }";
    assert_eq!(check(format!("{overloads} int x = {}1{};", "f(() -> ".repeat(50), ")".repeat(50))), [""; 0]);
    let opening = repeat(50, |depth, _| format!("Optional.of(1).flatMap(x{depth} -> "));
    assert_eq!(check(format!("Optional<Long> x = {opening}Optional.of(1L){};", ")".repeat(50))), [""; 0]);
}

#[test]
fn a_call_may_have_hundreds_of_generic_arguments() {
    let entries = repeat(500, |key, _| format!(", Map.entry({key}, List.of(1))"));
    assert_eq!(check(format!("Map<Integer, List<Number>> m = Map.ofEntries({});", &entries[1..])), [""; 0]);
}

#[test]
fn a_type_that_keeps_doubling_is_refused() {
    let doublings = repeat(60, |last, next| format!("var v{next} = new Pair<>(v{last}, v{last});"));
    assert!(check(format!("void f(int v0) {{ {doublings} }}"))[0].contains("too large"));
    let classes = repeat(60, |last, next| format!("class C{next}<T> extends C{last}<Pair<T, T>> {{}}"));
    assert_eq!(check(format!("class C0<T> {{}} {classes} C0<?> c = new C60<String>();")), [""; 0]);
}

#[test]
fn every_path_through_sealed_interfaces_need_not_be_followed() {
    let diamonds = repeat(40, |last, next| {
        format!(
            "sealed interface L{last} extends I{last} {{}} sealed interface R{last} extends I{last} {{}} sealed interface I{next} extends L{last}, R{last} {{}}"
        )
    });
    let found = check(format!(
        "sealed interface I0 {{}} {diamonds} record F() implements I40 {{}} Object f(I0 i) {{ return (Runnable) i; }}"
    ));
    assert_eq!(found, ["A cast cannot turn an `I0` into a `Runnable`."]);
}

#[test]
fn long_chains_of_supertypes_or_constants_are_refused() {
    let classes = repeat(400, |this, next| format!("class C{this} extends C{next} {{}}"));
    assert!(check(format!("{classes} class C400 {{}}"))[0].contains("too many supertypes"));
    let constants = repeat(400, |this, next| format!("static final int C{this} = A.C{next};"));
    assert!(check(format!("{constants} static final int C400 = 0;"))[0].contains("Too many constants"));
}
