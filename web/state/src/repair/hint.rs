//! The first mistake of a patch, told one step at a time.

use darn_protocol::{Disclosure, File, Location, Mistake, RepairReport, Story};

use crate::shift::Shift;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The test that shows the mistake, as `Class.name`.
    pub test: Option<String>,
    /// How that fails, or which input does. Code is between backticks.
    pub failure: Option<String>,
    pub story: Option<Story>,
    pub mistake: Mistake,
    /// How many more mistakes the patch mends.
    pub others: usize,
}

impl Hint {
    pub(super) fn of(report: &RepairReport) -> Option<Self> {
        let best = report.patches.first()?;
        let (mistake, others) = best.mistakes.split_first()?;
        let test = best.mended.first();
        let difference = report.difference.as_ref().map(|it| it.text.clone());
        Some(Self {
            test: test.map(|test| test.name.clone()),
            failure: test.and_then(|test| test.was.clone()).or(difference),
            story: best.story.clone(),
            mistake: mistake.clone(),
            others: others.len(),
        })
    }

    /// Those that have something to tell.
    pub fn steps(&self) -> impl Iterator<Item = Disclosure> + use<> {
        let opening =
            [self.failure.as_ref().map(|_| Disclosure::Input), self.story.as_ref().map(|_| Disclosure::Moment)];
        opening.into_iter().flatten().chain([Disclosure::Place, Disclosure::Kind, Disclosure::Fix, Disclosure::Patch])
    }

    /// A place that has been deleted keeps its number, since the user is at work there.
    pub(super) fn follow(&mut self, shift: &Shift) {
        let follow = |place: &mut Location| *place = shift.location(place).unwrap_or_else(|| place.clone());
        follow(&mut self.mistake.location);
        self.story.iter_mut().for_each(|story| follow(&mut story.location));
    }

    /// The files that its fix changes, as they are afterwards. `text` is what the hint was found for.
    pub(super) fn fixed(&self, text: &[File]) -> Vec<File> {
        text.iter().filter_map(|file| file.changed(&self.mistake.changes)).collect()
    }
}

/// Indentation and blank lines do not count. A space within a line does, since a missing one may be the very mistake.
pub(super) fn has_same_lines(one: &File, other: &File) -> bool {
    fn lines(file: &File) -> impl Iterator<Item = &str> {
        file.text().into_iter().flat_map(|text| text.lines()).map(str::trim).filter(|line| !line.is_empty())
    }
    lines(one).eq(lines(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_space_that_is_still_missing_from_a_text_is_not_mended() {
        let file = |text: &str| File::from_text("Main.java", text);
        let fixed = file("IO.println(\"Total: \" + n);\n");
        assert!(has_same_lines(&file("\n    IO.println(\"Total: \" + n);\n"), &fixed));
        assert!(!has_same_lines(&file("IO.println(\"Total:\" + n);\n\n"), &fixed));
    }
}
