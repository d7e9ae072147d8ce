//! Runs the files of `tests/corrections`, whose format is in docs/corrections.md.

use darn_correction::Correction;
use darn_text::SourceFile;

use crate::{compile, correct, errors, files};

const STEPS: u64 = 20_000;

struct Case<'t> {
    /// `sure`, `guess` or `none`.
    verdict: &'t str,
    sentences: Vec<&'t str>,
    diff: &'t str,
}

impl<'t> Case<'t> {
    fn read(text: &'t str) -> Self {
        let (head, diff) = text.split_once("\n\n").expect("a blank line follows the sentences");
        let mut lines = head.lines();
        Self { verdict: lines.next().unwrap(), sentences: lines.collect(), diff }
    }

    /// The program without the lines that have a `mark`, as an editor would `save` it.
    fn without(&self, mark: char, save: fn(&str) -> String) -> Vec<SourceFile> {
        let file = |part: &str| {
            let (name, lines) = part.split_once('\n').unwrap();
            let kept = lines.lines().filter(|line| !line.starts_with(mark));
            SourceFile::new(name, &save(&kept.flat_map(|line| [line.get(1..).unwrap_or(""), "\n"]).collect::<String>()))
        };
        format!("\n{}", self.diff).split("\n=== ").skip(1).map(file).collect()
    }

    fn check(&self, save: fn(&str) -> String) -> Result<(), String> {
        let (broken, expected) = (compile(self.without('+', save)), self.without('-', save));
        let found = correct(&broken, STEPS);
        let is_expected = |it: &Correction| it.program.sources() == expected && it.sentences == self.sentences;
        let holds = match self.verdict {
            "sure" => found.first().is_some_and(|first| is_expected(first) && !first.is_guess),
            "guess" => found.iter().any(is_expected) && found.iter().all(|it| it.is_guess),
            "none" => found.is_empty(),
            other => panic!("`{other}` is no verdict"),
        };
        let show = |it: &Correction| {
            let pairs = expected.iter().zip(it.program.sources());
            let lines = pairs.flat_map(|(expected, actual)| darn_text::diff::lines(&expected.text, &actual.text));
            let unexpected = lines.filter(|line| line.kind == darn_text::diff::DiffLineKind::Added);
            let unexpected: Vec<String> =
                unexpected.map(|line| line.pieces.into_iter().map(|it| it.1).collect()).collect();
            format!("  {} (guess: {}) {:?}\n      {unexpected:?}\n", it.cost, it.is_guess, it.sentences)
        };
        let report = || format!("{:?}\n{}", errors(&broken), found.iter().map(show).collect::<String>());
        (holds && !errors(&broken).is_empty()).then_some(()).ok_or_else(report)
    }
}

fn check_all(save: fn(&str) -> String) {
    let failure = |path: std::path::PathBuf| {
        let report = Case::read(&std::fs::read_to_string(&path).unwrap()).check(save).err()?;
        Some(format!("{}: {report}", path.file_name()?.display()))
    };
    let failures: String = files("corrections").into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn each_case_becomes_what_it_should() {
    check_all(str::to_owned);
}

#[test]
fn so_it_does_with_a_byte_order_mark_crlf_and_tabs() {
    check_all(|text| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t")));
}

#[test]
fn a_slip_on_every_line_is_mended_in_a_few_steps() {
    let fields = |end| (0..500).map(|number| format!("    int field{number} = 0{end}\n")).collect::<String>();
    let class = |end| vec![SourceFile::new("Many.java", &format!("class Many {{\n{}}}\n", fields(end)))];
    assert_eq!(correct(&compile(class("")), 10)[0].program.sources(), class(";"));
}
