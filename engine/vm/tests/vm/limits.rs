//! Programs that never end, and class files that make no sense.

use std::cell::RefCell;

use darn_classlib::{Pack, PackEntry};
use darn_vm::{Argument, Settings, Stop, Value, Vm};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::harness::{BUDGET, ORIGINAL, boot, call, returned, scenarios, thrown};

#[test]
fn an_endless_loop_pauses_and_can_be_abandoned() {
    let mut vm = scenarios(Settings::default());
    vm.start_call("Scenarios", "spin", &[]);
    assert_eq!(vm.run(100_000), Stop::Paused);
    assert!((100_000..100_100).contains(&vm.steps()));
    let trace = vm.stack_trace();
    assert_eq!((trace.len(), &*trace[0].method, trace[0].is_user), (1, "spin", true));
    let Some(Value::Int(counted @ 1..)) = vm.objects().static_field("Scenarios", "counter") else { panic!() };
    assert_eq!(call(&mut vm, "count", &[Argument::Int(1)]), returned(counted + 1));
}

#[test]
fn an_abandoned_initialiser_runs_afresh() {
    let mut vm = scenarios(Settings::default());
    vm.start_call("Scenarios", "initializeStuck", &[]);
    assert_eq!(vm.run(10_000), Stop::Paused);
    call(&mut vm, "count", &[Argument::Int(1)]);
    assert_eq!(call(&mut vm, "initializeStuck", &[]), returned(5));
}

#[test]
fn endless_recursion_overflows_at_the_limit() {
    let mut vm = scenarios(Settings { stack_limit: 5000, ..Settings::default() });
    let stop = call(&mut vm, "recurse", &[Argument::Int(1)]);
    assert_eq!(thrown(&vm, stop), "java/lang/StackOverflowError");
    assert_eq!(vm.objects().static_field("Scenarios", "counter"), Some(Value::Int(5000)));
}

#[test]
fn only_live_objects_count_against_the_heap() {
    let mut vm = scenarios(Settings { heap_limit: 2 << 20, ..Settings::default() });
    let stop = call(&mut vm, "hoard", &[]);
    assert_eq!(thrown(&vm, stop), "java/lang/OutOfMemoryError");
    assert_eq!(call(&mut vm, "churn", &[]), returned(5_000_000));
}

#[test]
fn endless_output_stops_at_the_limit() {
    let mut vm = scenarios(Settings { output_limit: 1000, ..Settings::default() });
    assert_eq!((call(&mut vm, "chatter", &[]), vm.output_len()), (Stop::OutputLimit, 1000));
}

#[test]
fn a_deadlock_is_reported_and_abandoning_it_frees_the_monitor() {
    let mut vm = scenarios(Settings::default());
    assert_eq!(call(&mut vm, "deadlock", &[]), Stop::Deadlock);
    let stop = call(&mut vm, "sleep", &[Argument::Int(1000)]);
    assert_eq!(thrown(&vm, stop), "java/lang/InterruptedException");
}

#[test]
fn a_damaged_class_file_harms_nothing_but_its_own_run() {
    let (vm, booted) = boot();
    let vm = RefCell::new(vm);
    let intact = &ORIGINAL.iter().find(|class| class.0 == "Verified").unwrap().1;
    let run = |bytes: Vec<u8>| {
        let mut vm = vm.borrow_mut();
        vm.rollback(&booted);
        vm.configure(Settings { heap_limit: 4 << 20, ..Settings::default() });
        vm.define([("Verified", bytes.into())]).unwrap();
        vm.start_call("Verified", "run", &[]);
        (vm.run(100_000), vm.steps())
    };
    let expected = run(intact.to_vec());
    assert!(matches!(expected.0, Stop::Returned(Some(_))));

    let config = Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let damage = prop::collection::vec((any::<Index>(), any::<u8>()), 1..3);
    let outcome = TestRunner::new(config).run(&damage, |damage| {
        let mut bytes = intact.to_vec();
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        run(bytes);
        Ok(())
    });
    outcome.unwrap();
    assert_eq!(run(intact.to_vec()), expected);

    let (stop, _) = run(intact[..100].to_vec());
    assert_eq!(thrown(&vm.borrow(), stop), "java/lang/ClassFormatError");
}

/// Runs `Verified` from a jar, with one text in its constant pool replaced by another of the same length.
fn run_from_jar(text: &str, replacement: &str) -> Result<Stop, String> {
    let mut bytes = ORIGINAL.iter().find(|class| class.0 == "Verified").unwrap().1.to_vec();
    let start = bytes.windows(text.len()).position(|window| window == text.as_bytes()).unwrap();
    bytes[start..][..text.len()].copy_from_slice(replacement.as_bytes());
    let entry = PackEntry { module: String::new(), path: "Verified.class".into(), contents: bytes.into() };
    let mut vm = Vm::new(darn_bundle::library().with_jar(Pack { entries: vec![entry] }));
    vm.run(BUDGET);
    vm.start_call("Verified", "run", &[]);
    let stop = vm.run(BUDGET);
    let Stop::Threw(error) = stop else { return Ok(stop) };
    let objects = vm.objects();
    let Some(Value::Ref(message)) = objects.field(error, "java/lang/Throwable", "detailMessage") else { panic!() };
    Err(format!("{}: {}", objects.class_name(error).unwrap(), objects.string(message).unwrap()))
}

#[test]
fn an_ill_typed_class_in_a_jar_is_refused() {
    let refusal = |reason: &str| Err(format!("java/lang/VerifyError: cannot run Verified.run: it uses a {reason}"));
    assert!(matches!(run_from_jar("[[I", "[[I"), Ok(Stop::Returned(_))));
    assert_eq!(run_from_jar("[[I", "[[J"), refusal("value as an array that it is not"));
    assert_eq!(
        run_from_jar("()Ljava/lang/String;", "()Ljava/lang/Thread;"),
        refusal("java.lang.Thread as a java.lang.String")
    );
    assert_eq!(run_from_jar("(Ljava/lang/String;)I", "(Ljava/lang/String;)D"), refusal("value as one of another type"));
}
