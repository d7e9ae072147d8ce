use std::io::{Cursor, Write};

use darn_api::{Quiet, import, import_zip};
use darn_protocol::{Encoding, Position, Workspace};
use pollster::block_on;

use crate::engine;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn of(files: &[(&str, &[u8])]) -> Workspace {
    import(files.iter().map(|&(path, bytes)| (path.into(), bytes.into())).collect()).unwrap()
}

#[test]
fn a_zips_litter_is_left_out() {
    let paths =
        ["p/pom.xml", "p/src/target/A.java", "p/target/B.java", "__MACOSX/p/._A.java", "p/.DS_Store", "p/.git/C.java"];
    let workspace = import_zip("p.zip", &zip(&paths.map(|path| (path, &b""[..])))).unwrap();
    assert_eq!(Vec::from_iter(workspace.files.iter().map(|file| &*file.path)), ["p/pom.xml", "p/src/target/A.java"]);
}

#[test]
fn bad_input_is_refused_by_name() {
    let refusal = |result: Result<Workspace, darn_api::Error>| result.unwrap_err().to_string();
    assert!(refusal(import_zip("p.zip", b"no zip")).starts_with("p.zip was not opened: it cannot be read as a zip"));
    assert_eq!(
        refusal(import_zip("p.zip", &zip(&[("../A.java", b"")]))),
        "p.zip was not opened: its entry ../A.java leads outside it."
    );
    assert_eq!(
        refusal(import(vec![("A.java".into(), vec![0xca, 0xfe, 0, 0])])),
        "A.java is not a text file, or is damaged."
    );
    assert_eq!(
        refusal(import(vec![("A.java".into(), vec![b' '; 9 << 20])])),
        "A.java is over the limit of 8 MB for a source file."
    );
    let many = (0..50_001).map(|n| (format!("{n}.txt"), Vec::new())).collect();
    assert_eq!(refusal(import(many)), "The workspace has 50,001 files, and the limit is 50,000.");
}

#[test]
fn a_program_means_the_same_however_it_was_saved() {
    let text = "package elsewhere;\r\npublic class Café {\r\n\tvoid main() { IO.print(\"“é”\"); }\r\n}";
    let mut engine = engine();
    for encoding in [Encoding::Utf8WithBom, Encoding::Windows1252, Encoding::Utf16 { big_endian: false, bom: true }] {
        let workspace = of(&[("homework (1).java", &encoding.encode(text))]);
        assert_eq!(block_on(engine.run(&workspace, &Quiet::default())).unwrap().output[0].text, "“é”", "{encoding:?}");
    }
}

#[test]
fn columns_stay_right_past_an_emoji() {
    let workspace = of(&[("A.java", "class A { String s = \"🧵\" + missing; }".as_bytes())]);
    let problems = block_on(engine().check(&workspace, &Quiet::default())).unwrap().problems;
    assert_eq!(problems[0].location.start, Position { line: 1, column: 29 });
}

#[test]
fn a_jar_is_on_the_class_path_and_a_missing_library_is_named_once() {
    let pom = b"<project><dependencies>
        <dependency><groupId>junit</groupId><artifactId>junit</artifactId></dependency>
        <dependency><groupId>x</groupId><artifactId>words</artifactId></dependency>
        <dependency><groupId>x</groupId><artifactId>absent</artifactId></dependency>
    </dependencies></project>";
    let gradle = b"dependencies {\n  implementation(\"x:absent:1\")\n  testImplementation group: 'y', name: 'other'\n}";
    let main = b"void main() throws Exception { IO.print(getClass().getResourceAsStream(\"/word.txt\").read()); }";
    let jar = zip(&[("word.txt", b"A")]);
    let workspace =
        of(&[("pom.xml", pom), ("sub/build.gradle.kts", gradle), ("lib/words-1.jar", &jar), ("Main.java", main)]);
    let mut engine = engine();
    let problems = block_on(engine.check(&workspace, &Quiet::default())).unwrap().problems;
    assert_eq!(
        Vec::from_iter(problems.iter().map(|it| it.location.to_string())),
        ["pom.xml:4", "sub/build.gradle.kts:3"]
    );
    assert_eq!(problems[0].message, "Darn does not download libraries. To use x:absent, add its jar to the workspace.");
    assert_eq!(block_on(engine.run(&workspace, &Quiet::default())).unwrap().output[0].text, "65");
}
