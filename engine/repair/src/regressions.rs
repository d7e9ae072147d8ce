//! The tests that were not chosen. A patch need not mend them, but it must not break one.

use std::collections::BTreeSet;
use std::time::Duration;

use darn_junit::{Executed, Suite};
use darn_protocol::{OtherTests, Verdict};
use darn_runner::{Error, Host, Machine, Program};
use darn_text::FileId;

use crate::cases::Case;

/// However late it is, the nearest tests get this long.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub struct Regressions {
    /// The program as the user has it.
    original: Program,
    classes: Vec<Class>,
    /// For all patches together. It is no part of the time of the search.
    time_left: Duration,
}

/// A top-level test class.
struct Class {
    file: FileId,
    /// It is run whole, since its tests may depend on their order.
    suite: Suite,
    /// How its tests fare in the original, once that has mattered.
    before: Option<Vec<Case>>,
    has_refuted: bool,
}

/// A class in which a patch has broken a test, and how that class fares without it.
pub struct Regression {
    pub test: String,
    pub before: Vec<Case>,
}

impl Regressions {
    pub fn new(original: &Program, time_left: Duration) -> Self {
        let suite = Suite::discover(original, None);
        let classes = suite
            .split(original)
            .map(|(file, suite)| Class { file, suite, before: None, has_refuted: false })
            .collect();
        Self { original: original.clone(), classes, time_left }
    }

    /// Runs the classes that can reach the patch, nearest first. They get two thirds of the time that is left.
    pub async fn check(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        patched: &Program,
        chosen: &Suite,
    ) -> Result<Result<OtherTests, Regression>, Error> {
        let started = host.now();
        let outcome =
            self.check_until(machine, host, patched, chosen, started + (self.time_left * 2 / 3).max(LEAST_TIME)).await;
        self.time_left = self.time_left.saturating_sub(host.now() - started);
        outcome
    }

    async fn check_until(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        patched: &Program,
        chosen: &Suite,
        deadline: Duration,
    ) -> Result<Result<OtherTests, Regression>, Error> {
        let chosen: BTreeSet<String> = chosen.method_names().into_iter().collect();
        let files = patched.files_reaching(&patched.files_changed_from(&self.original));
        let distance = |class: &Class| files.iter().position(|&file| file == class.file);
        let mut nearest: Vec<_> = self.classes.iter_mut().filter_map(|class| Some((distance(class)?, class))).collect();
        nearest.sort_by_key(|(distance, class)| (!class.has_refuted, *distance));
        let mut tally = OtherTests::default();
        for (_, class) in nearest {
            let unchosen = class.suite.method_names().iter().filter(|name| !chosen.contains(*name)).count() as u32;
            if unchosen == 0 || host.now() >= deadline {
                tally.left += unchosen;
                continue;
            }
            let mut after = run(machine, host, patched, &class.suite, deadline).await?;
            after.retain(|case| !chosen.contains(case.method()));
            let methods: BTreeSet<_> = after.iter().map(Case::method).collect();
            tally.left += unchosen.saturating_sub(methods.len() as u32);
            tally.run += after.len() as u32;
            after.retain(|case| case.verdict != Verdict::Passed);
            if after.is_empty() {
                continue;
            }
            let before = match &class.before {
                Some(before) => before,
                None => class.before.insert(run(machine, host, &self.original, &class.suite, Duration::MAX).await?),
            };
            let is_broken = |old: &&Case| {
                old.verdict == Verdict::Passed
                    && after.iter().any(|new| [&*old.name, old.method()].contains(&&*new.name))
            };
            if let Some(broken) = before.iter().find(is_broken) {
                class.has_refuted = true;
                return Ok(Err(Regression { test: broken.name.clone(), before: before.clone() }));
            }
        }
        Ok(Ok(tally))
    }
}

async fn run(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    suite: &Suite,
    deadline: Duration,
) -> Result<Vec<Case>, Error> {
    use std::ops::ControlFlow::{Break, Continue};
    let mut in_time = |_: &Executed| if host.now() < deadline { Continue(()) } else { Break(()) };
    Ok(darn_junit::run(machine, host, program, suite, &mut in_time).await?.iter().map(Case::of_test).collect())
}
