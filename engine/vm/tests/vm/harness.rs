//! Compiles the tests' Java, and boots VMs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use bytes::Bytes;
use darn_vm::{Argument, Checkpoint, Settings, Stop, Value, Vm};

pub type Classes = Vec<(String, Bytes)>;

/// Far more than any test's program needs.
pub const BUDGET: u64 = 2_000_000_000;

pub static ORIGINAL: LazyLock<Classes> = LazyLock::new(|| compile("tests/java/original"));

pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

pub fn java_files_in(folder: &str) -> Vec<PathBuf> {
    files_in(folder).into_iter().filter(|file| file.extension() == Some("java".as_ref())).collect()
}

/// The classes of the unnamed package that a folder's sources give.
pub fn compile(folder: &str) -> Classes {
    let output = tempfile::tempdir().unwrap();
    let mut javac = Command::new(darn_bundle::jdk().join("bin/javac"));
    javac.args(["-J-XX:TieredStopAtLevel=1", "-g", "-encoding", "UTF-8", "-d"]).arg(output.path());
    assert!(javac.args(java_files_in(folder)).status().unwrap().success());
    let class = |file: PathBuf| (file.file_stem().unwrap().to_str().unwrap().into(), fs::read(&file).unwrap().into());
    files_in(output.path()).into_iter().filter(|file| file.is_file()).map(class).collect()
}

pub fn boot() -> (Vm, Checkpoint) {
    let mut vm = Vm::new(darn_bundle::library());
    assert_eq!(vm.run(BUDGET), Stop::Returned(None));
    let checkpoint = vm.checkpoint();
    (vm, checkpoint)
}

/// A VM that has the classes of `java/original`.
pub fn scenarios(settings: Settings) -> Vm {
    let (mut vm, _) = boot();
    vm.configure(settings);
    vm.define(ORIGINAL.clone()).unwrap();
    vm
}

pub fn call(vm: &mut Vm, method: &str, arguments: &[Argument]) -> Stop {
    vm.start_call("Scenarios", method, arguments);
    vm.run(BUDGET)
}

pub fn returned(value: i32) -> Stop {
    Stop::Returned(Some(Value::Int(value)))
}

pub fn returned_text(vm: &Vm, stop: Stop) -> String {
    let Stop::Returned(Some(Value::Ref(string))) = stop else { panic!("{stop:?}") };
    vm.objects().string(string).unwrap()
}

pub fn thrown(vm: &Vm, stop: Stop) -> &str {
    let Stop::Threw(exception) = stop else { panic!("{stop:?}") };
    vm.objects().class_name(exception).unwrap()
}

/// Both streams together.
pub fn output(vm: &Vm) -> String {
    String::from_utf8(vm.output(0).into_iter().flat_map(|(_, bytes)| bytes).collect()).unwrap()
}
