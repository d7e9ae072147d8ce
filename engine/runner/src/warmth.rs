//! The parts of the library that a program finds initialised, since each of its runs would take long over them.
//!
//! They are chosen from the program alone, so every host starts its runs from the same state. A program that could tell
//! the difference, by setting something up before the library looks at it, gets none.

use serde::{Deserialize, Serialize};

use crate::Program;

struct Part {
    /// The method of `darn.checks.Warmup`.
    method: &'static str,
    /// A class file that uses it has one of these,
    signs: &'static [&'static str],
    /// and one that may set it up has one of these.
    obstacles: &'static [&'static str],
}

const PARTS: [Part; 4] = [
    Part { method: "formatting", signs: &["printf", "format"], obstacles: &[] },
    Part { method: "scanning", signs: &["java/util/Scanner"], obstacles: &[] },
    Part { method: "decimals", signs: &["java/math/BigDecimal"], obstacles: &[] },
    Part { method: "windows", signs: &["javax/swing/J"], obstacles: &["UIManager", "LookAndFeel", "Locale"] },
];
const SETS_PROPERTIES: [&str; 3] = ["setPropert", "getProperties", "clearProperty"];

/// A bit for each of the parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warmth {
    parts: u8,
    /// Whether equal patterns are compiled only once. That is only for searches, since a run can tell.
    shares_patterns: bool,
}

impl Warmth {
    pub(crate) fn of(program: &Program) -> Self {
        let mentions = |words: &[&'static str]| words.iter().any(|word| program.mentions(word));
        // The workspace's locale is applied later, and a jar may do anything.
        let has_usual_locale = program.settings.locale == darn_vm::Settings::default().locale;
        let is_plain = has_usual_locale && !program.library().has_jars();
        let is_wanted = |part: &Part| mentions(part.signs) && !mentions(part.obstacles) && !mentions(&SETS_PROPERTIES);
        let parts = PARTS.iter().enumerate().filter(|(_, part)| is_plain && is_wanted(part));
        Self { parts: parts.map(|(bit, _)| 1 << bit).sum(), shares_patterns: false }
    }

    pub(crate) fn for_search(self) -> Self {
        Self { parts: self.parts | 0b11, shares_patterns: true }
    }

    /// The static methods that bring a booted library to it, each with its class.
    pub(crate) fn calls(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let parts = PARTS.iter().enumerate().filter(move |(bit, _)| self.parts >> bit & 1 == 1);
        let sharing = self.shares_patterns.then_some(("java/util/regex/Pattern", "shareFromNowOn"));
        sharing.into_iter().chain(parts.map(|(_, part)| ("darn/checks/Warmup", part.method)))
    }
}
