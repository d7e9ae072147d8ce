use darn_python::DefinitionKind::{Class, Function, Variable};
use darn_python::parse;

const CART: &str = include_str!("cart.py");

#[test]
fn the_outline_has_what_is_defined_outside_functions() {
    let module = parse(CART);
    assert_eq!((module.docstring(), &module.errors[..]), (Some("A café's cart."), &[][..]));
    let outline = module.outline();
    let found: Vec<_> = outline.iter().map(|it| (it.kind, it.name.as_str(), it.docstring)).collect();
    let total = (Function, "Cart.total", Some("With tax."));
    assert_eq!(
        found,
        [
            (Variable, "TAX", None),
            (Class, "Cart", None),
            (Variable, "Cart.prices", None),
            total,
            (Function, "debug", None)
        ]
    );
    assert!(CART[outline[3].span.range()].starts_with("@property\n    def total"));
}

#[test]
fn an_error_spoils_only_its_own_place() {
    let module = parse("x = = 1\ndef f(): pass\n");
    assert_eq!(module.errors[0].span.start, 4);
    assert!(module.outline().iter().any(|it| it.name == "f"));
}

#[test]
fn deep_trees_are_refused_and_long_lists_are_not() {
    let parse_all = || {
        for link in ["+a", ".b", "()", "[0]", "(", "-", " if a else b"] {
            assert!(!parse(&format!("x = a{}\n", link.repeat(100_000))).errors.is_empty(), "{link}");
        }
        assert_eq!(parse(&format!("x = [{}]\n", "f(a.b + 1), ".repeat(5000))).errors, []);
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(parse_all).unwrap().join().unwrap();
}
