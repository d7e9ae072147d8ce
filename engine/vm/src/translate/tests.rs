//! The translator, on real class files and on damaged ones.

use darn_classlib::Lookup;
use darn_text::Span;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::classes;
use crate::classfile::{ClassFile, Role};

#[test]
fn every_method_of_the_shipped_jars_is_accepted() {
    let library = darn_bundle::library();
    let mut m = Machine::new(library.clone());
    let mut accepted = 0;
    for name in library.class_names().filter(|name| library.module_of(name).is_none()) {
        // Some classes extend those of optional libraries.
        let Ok(class) = classes::resolve(&mut m, name) else { continue };
        for info in classes::declared_methods(&m, class).clone().iter() {
            match classes::method_id(&mut m, class, info.clone()).and_then(|method| install(&mut m, method)) {
                Err(Trap::Raise(error)) => {
                    assert_eq!(&*error.class, "java/lang/NoClassDefFoundError", "{:?}", error.message)
                }
                _ => accepted += 1,
            }
        }
    }
    assert!(accepted > 5000, "{accepted}");
}

#[test]
fn instruments_move_no_safepoint_and_change_no_cost() {
    let Lookup::Found(bytes) = darn_bundle::library().class("java/util/DualPivotQuicksort") else { panic!() };
    let file = ClassFile::parse(bytes, Role::Ordinary).unwrap();
    for info in file.methods.iter() {
        let mut body = info.body().unwrap().unwrap();
        body.statements = body.lines.iter().map(|&(index, _)| (index, Span::default())).collect();
        let [(plain, none), (covered, counts)] = [false, true].map(|on| {
            let instruments = Instruments { coverage: on, probes: on, guards: 0 };
            let (code, _) =
                bytecode(SourceMethod { id: MethodId(0), class: &file.name, info, instruments, guards: None }, &body)
                    .unwrap();
            let (counts, mut ops): (Vec<_>, Vec<_>) =
                code.into_iter().map(|(op, _)| op).partition(|op| op.is_instrument());
            ops.iter_mut().filter_map(selection::edge_of).for_each(|edge| edge.offset = 0);
            (format!("{ops:?}"), counts.len())
        });
        assert_eq!(plain, covered);
        assert!(none == 0 && counts >= body.statements.len());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damaged_code_is_translated_or_refused(damage in prop::collection::vec(any::<(Index, u8)>(), 1..6)) {
        let Lookup::Found(intact) = darn_bundle::library().class("java/util/TreeMap") else { panic!() };
        let mut bytes = intact.to_vec();
        // The methods' code is in the second half.
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes[intact.len() / 2..]) = byte);
        let Ok(file) = ClassFile::parse(bytes.into(), Role::Ordinary) else { return Ok(()) };
        for info in file.methods.iter() {
            let source = SourceMethod { id: MethodId(0), class: &file.name, info, instruments: Instruments::default(), guards: None };
            let Ok(Some(body)) = info.body() else { continue };
            let Ok((code, _)) = bytecode(source, &body) else { continue };
            for (offset, (mut op, _)) in (0..).zip(code.iter().copied()) {
                let target = offset + selection::edge_of(&mut op).map_or(0, |edge| edge.offset);
                prop_assert!((target as usize) < code.len());
            }
            let last = code[code.len() - 1].0;
            let returns = matches!(last, Op::Return(_) | Op::ReturnConst(_) | Op::ReturnVoid);
            prop_assert!(returns || matches!(last, Op::Throw(_) | Op::Goto(_) | Op::Case(..)));
            let _ = typing::assumptions(&file.name, info, &body);
        }
    }
}
