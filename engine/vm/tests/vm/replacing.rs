//! Defining other versions of classes, before and after they are loaded.

use std::sync::LazyLock;

use darn_vm::{DefineError, Stop, Vm};

use crate::harness::{BUDGET, Classes, ORIGINAL, boot, compile, returned};

static REVISED: LazyLock<Classes> = LazyLock::new(|| compile("tests/java/revised"));

fn only(classes: &Classes, name: &str) -> Classes {
    classes.iter().filter(|class| class.0 == name).cloned().collect()
}

fn run(vm: &mut Vm) -> Stop {
    vm.start_call("Edited", "run", &[]);
    vm.run(BUDGET)
}

#[test]
fn unchanged_code_is_linked_to_whichever_version_is_defined() {
    let (mut vm, booted) = boot();
    for _ in 0..3 {
        for (helper, expected) in [(&ORIGINAL, 101), (&REVISED, 131)] {
            vm.rollback(&booted);
            vm.define(ORIGINAL.clone()).unwrap();
            vm.define(only(helper, "Helper")).unwrap();
            assert_eq!(run(&mut vm), returned(expected));
        }
    }
}

#[test]
fn a_method_is_replaced_just_before_its_first_entry() {
    let (mut vm, _) = boot();
    vm.define(ORIGINAL.clone()).unwrap();
    vm.stop_before("Edited", "late", Some("()I"));
    assert_eq!(run(&mut vm), Stop::Entering);
    assert_eq!(vm.stack_trace()[0].method, "run");
    let before = vm.checkpoint();
    for _ in 0..3 {
        vm.define(REVISED.clone()).unwrap();
        let replaced = vm.checkpoint();
        assert_eq!(vm.run(BUDGET), returned(132));
        vm.rollback(&before);
        assert_eq!(vm.run(BUDGET), returned(101));
        vm.rollback(&replaced);
        assert_eq!(vm.run(BUDGET), returned(132));
        vm.rollback(&before);
    }
}

#[test]
fn a_replacement_that_the_past_contradicts_is_refused() {
    let (mut vm, _) = boot();
    vm.define(ORIGINAL.clone()).unwrap();
    assert_eq!(run(&mut vm), returned(101));
    let entered = DefineError::AlreadyEntered { class: "Edited".into(), method: "late".into() };
    assert_eq!(vm.define(only(&REVISED, "Edited")), Err(entered));
    let reshaped = DefineError::ShapeChanged { class: "Edited".into(), what: "fields" };
    assert_eq!(vm.define(compile("tests/java/reshaped")), Err(reshaped));
    assert!(matches!(vm.define([("Edited", "junk".into())]), Err(DefineError::Malformed { .. })));
    assert_eq!(run(&mut vm), returned(101));
}
