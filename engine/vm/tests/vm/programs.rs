//! Each program in `tests/programs/library` prints what the JDK printed, which is in the `.out` file beside it.

use darn_vm::{Settings, Stop};

use crate::harness::{BUDGET, boot, compile, java_files_in, output};

const FOLDER: &str = "../../tests/programs/library";

#[test]
fn programs_print_what_the_jdk_prints() {
    let (classes, (mut vm, booted)) = (compile(FOLDER), boot());
    for source in java_files_in(FOLDER) {
        let name = source.file_stem().unwrap().to_str().unwrap();
        let expected = std::fs::read_to_string(source.with_extension("out")).unwrap();
        let [cold, warm] = [(); 2].map(|()| {
            vm.rollback(&booted);
            vm.configure(Settings::default());
            vm.define(classes.clone()).unwrap();
            vm.start_main(name, &[]);
            let stop = vm.run(BUDGET);
            assert_eq!((stop, output(&vm)), (Stop::Exited(0), expected.clone()), "{name}");
            vm.steps()
        });
        assert_eq!(cold, warm, "{name}");
    }
}
