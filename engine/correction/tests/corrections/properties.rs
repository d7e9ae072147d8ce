//! Damages the programs of `tests/programs`, a token at a time.

use darn_text::{Edit, SourceFile, apply_edits};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{compile, correct, errors, files};

/// Longer programs only take longer.
const LONGEST: usize = 4000;
const STEPS: u64 = 300;

fn programs() -> Vec<SourceFile> {
    let java = files("programs/language").into_iter().filter(|path| path.extension().is_some_and(|it| it == "java"));
    let read = |path: std::path::PathBuf| {
        SourceFile::new(&path.file_name().unwrap().to_string_lossy(), &std::fs::read_to_string(&path).unwrap())
    };
    java.map(read).filter(|file| file.text.len() <= LONGEST).collect()
}

/// What a token is replaced by. Nothing at all is the likeliest.
fn replacement() -> impl Strategy<Value = &'static str> {
    let tokens =
        "; , . ( ) { } [ ] = == : \" ' /* é “ ； x int else for if new return 1".split(' ').collect::<Vec<_>>();
    prop_oneof![Just(""), select(tokens)]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(150) })]

    #[test]
    fn corrections_compile_and_come_in_order(file in select(programs()), token: Index, new in replacement()) {
        let edit = Edit::replace(*token.get(&darn_syntax::token_spans(&file.text)), new);
        let broken = compile(vec![SourceFile::new(&file.path, &apply_edits(&file.text, &[edit]))]);
        let found = correct(&broken, STEPS);
        prop_assert!(found.is_sorted_by_key(|correction| correction.cost));
        for correction in found {
            let recompiled = compile(correction.program.sources());
            prop_assert_eq!(errors(&recompiled), Vec::<&str>::new());
            prop_assert!(!correction.sentences.is_empty() && !errors(&broken).is_empty());
        }
    }
}
