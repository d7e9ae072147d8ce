//! Starting calls, and what the host can see and supply.

use darn_vm::{Argument, Fault, Ref, Settings, Stop, Stream, Value};

use crate::harness::{BUDGET, call, output, returned, returned_text, scenarios, thrown};

#[test]
fn calls_take_arguments_and_share_statics() {
    let mut vm = scenarios(Settings::default());
    assert_eq!(call(&mut vm, "count", &[Argument::Int(2)]), returned(2));
    assert_eq!(call(&mut vm, "count", &[Argument::Int(3)]), returned(5));
    assert_eq!(call(&mut vm, "asserts", &[]), returned(1));
    let parts = Argument::Strings(vec!["a".into(), "b".into()]);
    let stop = call(&mut vm, "join", &[Argument::String("€".into()), parts]);
    assert_eq!(returned_text(&vm, stop), "a€b");
    assert!(matches!(call(&mut vm, "count", &[]), Stop::Fault(Fault::NoEntryPoint(_))));
}

#[test]
fn the_host_reads_objects() {
    let mut vm = scenarios(Settings::default());
    let Stop::Returned(Some(Value::Ref(point))) = call(&mut vm, "point", &[]) else { panic!() };
    let objects = vm.objects();
    assert_eq!(objects.static_field("Scenarios", "point"), Some(Value::Ref(point)));
    assert_eq!(objects.field(point, "Scenarios$Point", "x"), Some(Value::Long(7)));
    assert_eq!(objects.field(point, "java/lang/String", "x"), None);
    let Some(Value::Ref(labels)) = objects.field(point, "Scenarios$Point", "labels") else { panic!() };
    assert_eq!((objects.class_name(labels), objects.array_length(labels)), (Some("[Ljava/lang/String;"), Some(2)));
    let Some(Value::Ref(first)) = objects.array_element(labels, 0) else { panic!() };
    assert_eq!(objects.string(first).as_deref(), Some("a€"));
    assert_eq!([1, 2].map(|index| objects.array_element(labels, index)), [Some(Value::Ref(Ref::NULL)), None]);
}

#[test]
fn main_ends_as_the_launcher_would() {
    let launch = |class: &str, arguments: &[&str]| {
        let mut vm = scenarios(Settings::default());
        vm.start_main(class, &arguments.iter().map(|&argument| argument.into()).collect::<Vec<_>>());
        (vm.run(BUDGET), vm)
    };
    assert_eq!(launch("Scenarios", &[]).0, Stop::Exited(0));
    assert_eq!(launch("Scenarios", &["42"]).0, Stop::Exited(42));
    let (stop, vm) = launch("Helper", &[]);
    assert!(stop == Stop::Exited(1) && output(&vm).starts_with("Error: Main method not found in class Helper"));

    let (stop, vm) = launch("Scenarios", &["a", "b"]);
    assert_eq!(stop, Stop::Exited(1));
    let [(Stream::Stdout, printed), (Stream::Stderr, trace)] = &vm.output(1)[..] else { panic!("{}", output(&vm)) };
    assert_eq!(printed, b"a, b]\n");
    assert!(
        trace
            .starts_with(b"Exception in thread \"main\" java.lang.IllegalStateException: failed\n\tat Scenarios.fail(")
    );
    let frames = vm.objects().stack_trace(vm.uncaught().unwrap()).unwrap();
    assert_eq!(frames.iter().map(|frame| &*frame.method).collect::<Vec<_>>(), ["fail", "main"]);
}

#[test]
fn input_is_asked_for_when_it_runs_out() {
    let mut vm = scenarios(Settings { stdin: "1 2\n".into(), interactive: true, ..Settings::default() });
    assert_eq!((call(&mut vm, "sum", &[]), output(&vm)), (Stop::NeedsInput, "1\n3\n".into()));
    vm.push_input(b"4\n");
    assert_eq!((vm.run(BUDGET), output(&vm)), (Stop::NeedsInput, "1\n3\n7\n".into()));
    vm.close_input();
    assert_eq!(vm.run(BUDGET), Stop::Returned(None));
}

#[test]
fn a_prompt_shows_before_its_input_is_asked_for() {
    let mut vm = scenarios(Settings { interactive: true, ..Settings::default() });
    assert_eq!((call(&mut vm, "greet", &[]), output(&vm)), (Stop::NeedsInput, "name? ".into()));
    vm.push_input("Zoë\n".as_bytes());
    assert_eq!((vm.run(BUDGET), output(&vm)), (Stop::Returned(None), "name? hello Zoë\n".into()));
}

#[test]
fn files_and_region_come_from_the_settings() {
    let files = vec![("data/in.txt".into(), "read".into()), ("src/test/resources/table.csv".into(), "1,2".into())];
    let mut vm =
        scenarios(Settings { files, locale: "en-GB".into(), time_zone: "Asia/Tokyo".into(), ..Settings::default() });
    let stop = call(&mut vm, "world", &[]);
    assert_eq!(returned_text(&vm, stop), "read 1,2 en_GB Asia/Tokyo");
}

#[test]
fn sleeping_skips_ahead() {
    let mut vm = scenarios(Settings::default());
    assert_eq!(call(&mut vm, "sleep", &[Argument::Int(3_600_000)]), Stop::Returned(None));
    assert_eq!(vm.elapsed_nanos() / 1_000_000_000, 3600);
    assert!(vm.steps() < 10_000);
}

#[test]
fn a_hole_is_tried_again_after_each_rollback() {
    let mut vm = scenarios(Settings::default());
    let Stop::Hole { id: 3, operands } = call(&mut vm, "holes", &[Argument::Int(-8)]) else { panic!() };
    assert_eq!(operands, [Value::Int(-8), Value::Long(1 << 40), Value::Ref(vm.string_literal("text"))]);
    let at_hole = vm.checkpoint();
    assert!(!vm.fill_hole(Value::Long(1)));
    for candidate in [1, -200] {
        assert!(vm.fill_hole(Value::Int(candidate)));
        assert_eq!(vm.run(BUDGET), returned(100 + candidate));
        assert!(!vm.fill_hole(Value::Int(0)));
        vm.rollback(&at_hole);
    }
    assert!(vm.throw_from_hole("java/lang/ArithmeticException", None));
    assert_eq!(vm.run(BUDGET), returned(-1));
    vm.rollback(&at_hole);
    assert!(vm.throw_from_hole("java/lang/NullPointerException", None));
    let stop = vm.run(BUDGET);
    assert_eq!(thrown(&vm, stop), "java/lang/NullPointerException");
}

#[test]
fn a_filler_spares_the_stop_at_a_hole_and_changes_nothing_else() {
    let mut vm = scenarios(Settings::default());
    assert!(matches!(call(&mut vm, "holes", &[Argument::Int(-8)]), Stop::Hole { .. }));
    let at_hole = vm.checkpoint();
    for refusal in [None, Some(Value::Long(1))] {
        assert!(matches!(vm.run_filling(BUDGET, Some(&mut |_, _, _| refusal)), Stop::Hole { id: 3, .. }));
    }
    assert_eq!(vm.run_filling(BUDGET, Some(&mut |_, operands, _| Some(operands[0]))), returned(92));
    let steps = vm.steps();
    vm.rollback(&at_hole);
    assert!(vm.fill_hole(Value::Int(-8)));
    assert_eq!((vm.run(BUDGET), vm.steps()), (returned(92), steps));
}

#[test]
fn an_unsupported_feature_is_named() {
    let mut vm = scenarios(Settings::default());
    let Stop::Fault(fault) = call(&mut vm, "startProcess", &[]) else { panic!() };
    assert_eq!(fault.to_string(), "Darn does not support starting or inspecting processes");
}
