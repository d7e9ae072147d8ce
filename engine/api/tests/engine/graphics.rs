//! Drawing, beside the JDK's own rasteriser; and windows that are used.

use std::path::Path;
use std::process::Command;

use darn_protocol::{Action, Ending, Gesture, Workspace};
use pollster::block_on;

use crate::{engine, in_repository, workspace};

/// A channel that is off by no more than this is a matter of rounding, or of how an edge is smoothed.
const SLIGHT: u8 = 48;

fn run(workspace: &Workspace) -> (String, Ending) {
    let report = block_on(engine().run(workspace)).unwrap();
    (report.output.iter().map(|output| &*output.text).collect(), report.ending)
}

fn pixels(hex: &str) -> Vec<[u8; 4]> {
    let word = |digits: &[u8]| u32::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap().to_be_bytes();
    hex.as_bytes().chunks(8).map(word).collect()
}

#[test]
fn scenes_look_as_on_the_jdk() {
    const SCENES: &str = "tests/graphics/Scenes.java";
    let mut java = Command::new(Path::new(&std::env::var_os("JAVA_HOME").unwrap()).join("bin/java"));
    let theirs = java.arg("-Djava.awt.headless=true").arg(in_repository(SCENES)).output().unwrap();
    assert!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
    let (theirs, (ours, ending)) = (String::from_utf8(theirs.stdout).unwrap(), run(&workspace(SCENES)));
    assert_eq!((ending, ours.lines().count()), (Ending::Exited { status: 0 }, theirs.lines().count()));

    let unlike = |(ours, theirs): (&str, &str)| {
        let [hex, allowed, name] = theirs.rsplitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{theirs}") };
        let pairs = pixels(ours.rsplit(' ').next().unwrap()).into_iter().zip(pixels(hex));
        let count = pairs.filter(|(a, b)| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > SLIGHT)).count();
        (count > allowed.parse().unwrap()).then(|| format!("{name}: {count} pixels"))
    };
    assert_eq!(ours.lines().zip(theirs.lines()).filter_map(unlike).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn clicks_keys_and_answers_reach_a_form() {
    let mut workspace = workspace("tests/graphics/Form.java");
    let click = |x, y| [Action::Press { x, y, button: 1, clicks: 1 }, Action::Release { x, y, button: 1 }];
    let key = |key: &str| [Action::KeyDown(key.into()), Action::KeyUp(key.into())];
    let actions = [click(50, 20), key("A"), key("x"), key("Backspace"), key("l"), click(150, 20)].concat();
    let answer = Action::Answer { button: 0, text: Some("7".into()) };
    let gesture = |action| Gesture { at: 0, window: 0, action, modifiers: Vec::new() };
    workspace.settings.gestures = actions.into_iter().chain([answer]).map(gesture).collect();
    assert_eq!(run(&workspace), ("Al is 7, on the event thread\n".into(), Ending::WaitingInWindow));

    workspace.settings.gestures.push(gesture(Action::Close));
    assert_eq!(run(&workspace).1, Ending::Exited { status: 0 });
}

#[test]
fn jpeg_files_read_as_on_the_jdk() {
    let (folder, source) = (tempfile::tempdir().unwrap(), in_repository("tests/graphics/Photos.java"));
    let mut java = Command::new(Path::new(&std::env::var_os("JAVA_HOME").unwrap()).join("bin/java"));
    assert!(java.arg("-Djava.awt.headless=true").arg(&source).arg(folder.path()).status().unwrap().success());
    std::fs::copy(source, folder.path().join("Photos.java")).unwrap();
    assert_eq!(run(&darn_oracle::read_workspace(folder.path()).unwrap()).0, "45x30 alike\n".repeat(3));
}

#[test]
fn sounds_take_their_time_and_let_the_program_end() {
    let expected = "20 1000000 false\n25 16000\n30 8000 true\n30 no MIDI\n";
    assert_eq!(run(&workspace("tests/graphics/Sounds.java")), (expected.into(), Ending::Exited { status: 0 }));
}
