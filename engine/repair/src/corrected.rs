//! The ways to make a program compile, from which the search starts.

use std::time::Duration;

use darn_correction::{Correction, corrections};
use darn_junit::Suite;
use darn_protocol::{Patch, RepairOptions, RepairReport};
use darn_runner::{Error, Host, Program};
use darn_text::FileId;

use crate::agenda::Cure;
use crate::patch;
use crate::repairer::Repairer;
use crate::trial::Trial;
use crate::validator::{self, Validated};

const WANTED: usize = 6;
/// Correcting may take this part of the time.
const SHARE_OF_TIME: u32 = 2;

/// Cheapest first. There are none if the program compiles, or cannot be made to.
#[derive(Default)]
pub struct Corrected(Vec<Correction>);

impl Corrected {
    pub async fn of(written: &Program, host: &dyn Host, options: &RepairOptions) -> Result<Self, Error> {
        if !written.diagnostics().iter().any(|it| it.is_error()) {
            return Ok(Self::default());
        }
        let suite = Suite::discover(written, None);
        let may_change = |file: FileId| {
            let path = &*written.source(file).path;
            let is_chosen = options.within.is_empty() || options.within.iter().any(|it| it.path == path);
            is_chosen && !suite.is_test_code(file) && !options.locked.iter().any(|locked| locked == path)
        };
        let deadline = host.now() + Duration::from_secs(options.budget_seconds.into()) / SHARE_OF_TIME;
        Ok(Self(corrections(written, host, &may_change, WANTED, deadline).await?))
    }

    pub fn best(&self) -> Option<&Program> {
        self.0.first().map(|correction| &correction.program)
    }

    /// If no test or check says more, it is enough that the program compiles.
    pub fn report_without_tests(
        &self,
        written: &Program,
        options: &RepairOptions,
    ) -> Result<Option<RepairReport>, Error> {
        let Some(best) = self.best() else { return Ok(None) };
        if Trial::has_expectations(best)? {
            return Ok(None);
        }
        let patches = self.0.iter().map(|correction| bare_patch(written, correction));
        Ok(Some(match self.0.first().is_some_and(|best| !best.is_guess) {
            true => RepairReport { patches: patches.take(1).collect(), ..RepairReport::default() },
            false => {
                RepairReport { guesses: patches.take(options.patches as usize).collect(), ..RepairReport::default() }
            }
        }))
    }

    /// For a patch of the best correction.
    pub fn told_with(&self, patch: Patch) -> Patch {
        let sentences = self.0.iter().take(1).flat_map(|best| &best.sentences).chain([&patch.description]);
        Patch { description: Vec::from_iter(sentences.map(String::as_str)).join(" "), ..patch }
    }

    /// For a program that cannot be made to pass.
    pub fn fallback(&self, written: &Program) -> Option<Patch> {
        self.0.first().filter(|best| !best.is_guess).map(|best| bare_patch(written, best))
    }

    /// `first` is the best correction, or else the program as it is.
    pub async fn starts(&self, repairer: &mut Repairer<'_>, first: &Validated) -> Result<Vec<Cure>, Error> {
        let Some((best, others)) = self.0.split_first() else {
            return Ok(vec![Cure::starting(first.clone(), Vec::new(), false, 0)]);
        };
        let start =
            |version, it: &Correction| Cure::starting(version, it.sentences.clone(), it.is_guess, it.cost - best.cost);
        let mut starts = vec![start(first.clone(), best)];
        for correction in others {
            let program = first.program.with_sources(correction.program.sources(), repairer.host).await?;
            let cases = validator::run_briefly(repairer, &program, &first.cases).await?;
            starts.push(start(Validated::unchanged(program, cases), correction));
        }
        Ok(starts)
    }
}

fn bare_patch(written: &Program, correction: &Correction) -> Patch {
    patch::between(
        written,
        &correction.program,
        correction.sentences.join(" "),
        "Something keeps the program from compiling.",
    )
}
