//! A run is the same however it is sliced, saved, rolled back or kept waiting for packs.

use std::cell::RefCell;

use darn_classlib::{Library, Pack, PackId};
use darn_vm::{Checkpoint, Settings, Stop, Stream, Vm};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::harness::{BUDGET, ORIGINAL, boot};

type Record = (Vec<(Stream, Vec<u8>)>, u64, u64);

fn start(vm: &mut Vm, seed: u64) {
    let files = vec![("notes.txt".into(), "abc".into())];
    vm.configure(Settings { seed, stdin: "x".into(), files, heap_limit: 2 << 20, ..Settings::default() });
    vm.define(ORIGINAL.clone()).unwrap();
    vm.start_call("Scenarios", "everything", &[]);
}

fn finish(vm: &mut Vm) -> Record {
    assert_eq!(vm.run(BUDGET), Stop::Returned(None));
    (vm.output(0), vm.steps(), vm.elapsed_nanos())
}

fn fresh_run(seed: u64) -> Record {
    let (mut vm, _) = boot();
    start(&mut vm, seed);
    finish(&mut vm)
}

#[derive(Clone, Debug)]
enum Action {
    Run(u64),
    Checkpoint,
    Rollback(Index),
    Drop(Index),
    /// Does something else altogether, and comes back.
    Detour,
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        2 => (0..200_u64).prop_map(Action::Run),
        4 => (0..300_000_u64).prop_map(Action::Run),
        3 => Just(Action::Checkpoint),
        2 => any::<Index>().prop_map(Action::Rollback),
        1 => any::<Index>().prop_map(Action::Drop),
        1 => Just(Action::Detour),
    ]
}

#[test]
fn a_run_after_any_rollback_equals_a_fresh_run() {
    let expected = fresh_run(1);
    let (vm, booted) = boot();
    let vm = RefCell::new(vm);
    let config = Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&prop::collection::vec(action(), 0..40), |actions| {
        let vm = &mut *vm.borrow_mut();
        vm.rollback(&booted);
        start(vm, 1);
        let mut saved: Vec<Checkpoint> = Vec::new();
        for action in actions {
            match action {
                Action::Run(steps) => drop(vm.run(steps)),
                Action::Checkpoint => saved.push(vm.checkpoint()),
                Action::Rollback(index) if !saved.is_empty() => vm.rollback(index.get(&saved)),
                Action::Drop(index) if !saved.is_empty() => drop(saved.remove(index.index(saved.len()))),
                Action::Rollback(_) | Action::Drop(_) => {}
                Action::Detour => {
                    let here = vm.checkpoint();
                    vm.rollback(&booted);
                    start(vm, 2);
                    vm.run(200_000);
                    vm.rollback(&here);
                }
            }
        }
        prop_assert_eq!(&finish(vm), &expected);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_size_of_slices_makes_no_difference() {
    let expected = fresh_run(1);
    for slice in [0, 7, 30_000] {
        let mut vm = Vm::new(darn_bundle::library());
        while vm.run(slice) == Stop::Paused {}
        start(&mut vm, 1);
        while vm.run(slice) == Stop::Paused {}
        assert_eq!(finish(&mut vm), expected);
    }
}

#[test]
fn the_seed_makes_a_difference() {
    assert_ne!(fresh_run(1).0, fresh_run(2).0);
}

#[test]
fn waiting_for_packs_makes_no_difference() {
    // With a pack for each file, every place that can load a class is interrupted.
    let packs: Vec<Pack> = darn_bundle::pack().entries.into_iter().map(|entry| Pack { entries: vec![entry] }).collect();
    let library = Library::indexed(Pack::index(&packs)).unwrap();
    let mut vm = Vm::new(library.clone());
    let mut waits = 0;
    let mut serve = |vm: &mut Vm| {
        while let Stop::NeedsPack(id @ PackId(index)) = vm.run(BUDGET) {
            library.install(id, Pack { entries: packs[index as usize].entries.clone() }).unwrap();
            waits += 1;
        }
    };
    serve(&mut vm);
    start(&mut vm, 1);
    serve(&mut vm);
    assert_eq!(finish(&mut vm), fresh_run(1));
    assert!(waits > 100);
}
