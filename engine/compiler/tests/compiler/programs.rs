//! Each NAME.java prints NAME.out.

use crate::harness::*;

fn check_folder(folder: &str, has_errors: bool) {
    let sources = sources(folder);
    let compilations: Vec<_> = sources.iter().map(compile).collect();
    let outputs = on_hotspot(compilations.iter().zip(sources.iter().map(main_class)));
    for ((source, compilation), output) in sources.iter().zip(&compilations).zip(outputs) {
        assert_eq!(compilation.has_errors(), has_errors, "{}: {:?}", source.path, errors(compilation));
        assert_eq!(output, read(format!("{folder}/{}.out", main_class(source))), "{}", source.path);
    }
}

#[test]
fn valid_programs_print_what_they_do_when_javac_compiles_them() {
    check_folder(LANGUAGE, false);
}

#[test]
fn programs_with_errors_run_up_to_the_first_that_they_reach() {
    check_folder("tests/programs", true);
}
