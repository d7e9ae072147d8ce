use darn_protocol::{Ending, RunReport, Stream, Tally, TestResult, Verdict};
use serde::{Deserialize, Serialize};

/// What came of running a workspace, small enough for a link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The version of Darn that ran it.
    pub engine: String,
    /// Equal digests mean the same verdicts, messages, output and kind of ending.
    pub digest: String,
    /// The same, for people.
    pub summary: String,
}

impl Outcome {
    /// Step counts and Darn's own wording stay out of the digest, since a later release may change them.
    pub fn of(tests: &[TestResult], run: Option<&RunReport>) -> Self {
        let mut digest = Digest::default();
        for test in tests {
            let (verdict, message) = match test.verdict {
                Verdict::Passed => ("passed", None),
                Verdict::Failed => ("failed", own_words(test)),
                Verdict::Unfinished => ("unfinished", None),
                Verdict::Skipped => ("skipped", None),
            };
            for text in [&test.class, &test.name, verdict, message.unwrap_or_default()] {
                digest.add(text);
            }
        }
        if let Some(run) = run {
            let ending = serde_json::to_value(&run.ending).expect("an ending is plain data");
            digest.add(ending["kind"].as_str().unwrap_or_default());
            match &run.ending {
                Ending::Exited { status } => digest.add(&status.to_string()),
                Ending::Threw { exception, .. } => digest.add(exception),
                _ => {}
            }
            if Self::covers_output(&run.ending) {
                let printed = run.output.iter().filter(|output| output.stream == Stream::Out);
                digest.add(&printed.map(|output| output.text.as_str()).collect::<String>());
            }
        }
        Self {
            engine: env!("CARGO_PKG_VERSION").into(),
            digest: format!("{:016x}", digest.0),
            summary: summary(tests, run),
        }
    }

    /// Whether the digest is made from what a run printed. How far an endless run gets depends on how steps are counted.
    pub fn covers_output(ending: &Ending) -> bool {
        !matches!(ending, Ending::Unfinished(_) | Ending::TooMuchOutput)
    }
}

/// A check's message is Darn's, so what the program gave stands for it.
fn own_words(test: &TestResult) -> Option<&str> {
    test.check.as_ref().map_or(test.message.as_deref(), |check| Some(&check.actual))
}

fn summary(tests: &[TestResult], run: Option<&RunReport>) -> String {
    let Tally { passed, failed, .. } = Tally::of(tests);
    let of_tests = (!tests.is_empty()).then(|| format!("Tests: {failed} failed, {passed} passed."));
    let parts: Vec<String> = of_tests.into_iter().chain(run.map(|run| format!("Run: {}", run.ending))).collect();
    if parts.is_empty() { "Nothing ran.".into() } else { parts.join(" ") }
}

/// The same for the same files, in every release.
pub fn fingerprint(files: &[darn_protocol::File]) -> String {
    let mut digest = Digest::default();
    for file in files {
        digest.add(&file.path);
        digest.add(&String::from_utf8_lossy(file.contents.as_bytes()));
    }
    format!("{:016x}", digest.0)
}

/// FNV-1a, 64 bits. It guards against accidents, not forgers: the receiver runs the program in any case.
struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    /// Each text is ended by a byte that UTF-8 never has.
    fn add(&mut self, text: &str) {
        for byte in text.bytes().chain([0xff]) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}
