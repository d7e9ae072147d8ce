//! Steps that need no sketch: the fixes of the compiler's warnings, edits to declarations, and forgotten ties.

use std::collections::BTreeMap;

use darn_runner::{Error, Program};
use darn_text::{Diagnostic, Edit, FileId, Fix};

use super::{Origin, Step, likeness, ties};
use crate::cases::Tested;
use crate::declarations;
use crate::places::Places;
use crate::repairer::Repairer;
use crate::sketch::Cost;

/// The first fix of a warning, and what each further one adds.
pub const WARNED: Cost = 45;
const LATER_FIX: Cost = 8;
/// Any other step costs at least this.
pub const LEAST_UNWARNED: Cost = 70;
const MOST_WARNINGS: usize = 30;
const HINT: &str = "Look at the warning there.";

pub async fn steps(repairer: &Repairer<'_>, tested: Tested<'_>, places: &Places) -> Result<Vec<Step>, Error> {
    let Tested { program, cases } = tested;
    let mut files = Vec::from_iter(
        cases.iter().filter(|it| it.verdict.is_failing()).flat_map(|it| it.coverage.keys()).map(|it| it.file),
    );
    files.sort();
    files.dedup();
    let mut steps = fixes(program, &files);
    let text = |file| program.source(file).text.clone();
    steps.iter_mut().for_each(|step| step.origin = Origin::Warning);
    steps.extend(program.query(repairer.host, |compiler| ties::steps(compiler, places.best(), text)).await?);
    // A large project has warnings and comparisons that have nothing to do with the failure.
    steps.retain_mut(|step| {
        let own = step.edits.iter().filter_map(|edit| places.around(step.file, edit.span));
        let handicap = if repairer.is_large { own.map(|place| place.handicap).min() } else { Some(0) };
        handicap.map(|handicap| step.cost += handicap).is_some()
    });
    steps.extend(program.query(repairer.host, |compiler| declarations::steps(compiler, program, places)).await?);
    steps.retain(|step| step.edits.iter().all(|edit| repairer.may_change(program, step.file, edit.span)));
    Ok(steps)
}

fn fixes(program: &Program, files: &[FileId]) -> Vec<Step> {
    let warnings = program.diagnostics().iter().filter(|it| !it.is_error() && files.contains(&it.file));
    let (mut steps, mut alike) = (Vec::new(), BTreeMap::<_, Vec<(&Diagnostic, &Fix)>>::new());
    for warning in warnings.take(MOST_WARNINGS) {
        let costs = (WARNED..LEAST_UNWARNED).step_by(LATER_FIX as usize);
        let step =
            |(fix, cost): (&Fix, Cost)| Step::new(warning.file, fix.edits.clone(), sentence(warning, fix), HINT, cost);
        steps.extend(warning.fixes().zip(costs).map(step));
        alike.entry((warning.file, kind(warning))).or_default().extend(warning.fix.iter().map(|fix| (warning, fix)));
    }
    for ((file, _), fixes) in alike.into_iter().filter(|(_, fixes)| fixes.len() > 1) {
        let mut edits: Vec<Edit> = fixes.iter().flat_map(|(_, fix)| fix.edits.clone()).collect();
        edits.sort_by_key(|edit| edit.span);
        edits.dedup();
        let (warning, fix) = fixes[0];
        let sentences = [sentence(warning, fix), likeness::likewise(fixes.len() - 1)];
        // Someone who is warned of one mistake at several places has made it at all of them.
        if edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start) {
            steps.push(Step::new(file, edits, sentences.join(" "), HINT, WARNED / 2));
        }
    }
    steps
}

fn sentence(warning: &Diagnostic, fix: &Fix) -> String {
    // The rest of the message says what to do, as the title does.
    let reason = warning.message.split_inclusive(". ").next().unwrap_or_default();
    format!("{} {}.", reason.trim_end(), fix.title)
}

/// Its message without the code that it quotes.
fn kind(warning: &Diagnostic) -> String {
    warning.message.split('`').step_by(2).flat_map(str::chars).filter(|c| !c.is_ascii_digit()).collect()
}
