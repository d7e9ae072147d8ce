//! What follows from a contract. The answers are sound, and where in doubt there is none.

use crate::rule::{Condition, Test};

/// Beyond this many cases, a condition adds nothing to what is known.
const MOST_CASES: usize = 64;
const EVENT_THREADS_NAME: &str = "AWT-EventQueue-";

/// Conditions, and whether each holds.
type Facts<'c> = Vec<(&'c Condition, bool)>;

/// The cases in which some conditions all hold.
pub struct Knowledge<'c> {
    cases: Vec<Facts<'c>>,
}

impl<'c> Knowledge<'c> {
    pub fn of(conditions: impl IntoIterator<Item = &'c Condition>) -> Self {
        Self { cases: together(conditions.into_iter().map(|condition| cases(condition, true))) }
    }

    /// Only what still holds in a callee.
    pub fn of_identity(mut self) -> Self {
        let is_kept = |fact: &(&Condition, bool)| matches!(fact.0, Condition::Is(test) if test.is_about_identity());
        self.cases.iter_mut().for_each(|facts| facts.retain(is_kept));
        self
    }

    /// Whether a condition holds, if that is the same in every case.
    pub fn decides(&self, condition: &Condition) -> Option<bool> {
        let mut answers = self.cases.iter().map(|facts| evaluate(condition, facts));
        let first = answers.next()??;
        answers.all(|answer| answer == Some(first)).then_some(first)
    }
}

fn cases(condition: &Condition, holds: bool) -> Vec<Facts<'_>> {
    let itself = vec![vec![(condition, holds)]];
    let (parts, each_holds, are_all_needed) = match condition {
        Condition::Is(_) | Condition::One(_) => return itself,
        Condition::All(parts) => (parts, holds, holds),
        Condition::Any(parts) => (parts, holds, !holds),
        Condition::None(parts) => (parts, !holds, holds),
    };
    let parts = parts.iter().map(|part| cases(part, each_holds));
    together([itself, if are_all_needed { together(parts) } else { parts.flatten().collect() }])
}

fn together<'c>(parts: impl IntoIterator<Item = Vec<Facts<'c>>>) -> Vec<Facts<'c>> {
    parts.into_iter().fold(vec![Vec::new()], |known, part| {
        if known.len() * part.len() > MOST_CASES {
            return known;
        }
        known.iter().flat_map(|old| part.iter().map(|new| [&old[..], &new[..]].concat())).collect()
    })
}

fn evaluate(condition: &Condition, facts: &Facts) -> Option<bool> {
    if let Some(&(_, holds)) = facts.iter().find(|fact| fact.0 == condition) {
        return Some(holds);
    }
    let (parts, wanted) = match condition {
        Condition::Is(test) => {
            let is_ruled_out =
                |fact: &(&Condition, bool)| matches!(fact, (Condition::Is(it), true) if exclude(it, test));
            return facts.iter().any(is_ruled_out).then_some(false);
        }
        Condition::All(parts) => (parts, parts.len()..=parts.len()),
        Condition::Any(parts) => (parts, 1..=usize::MAX),
        Condition::None(parts) => (parts, 0..=0),
        Condition::One(parts) => (parts, 1..=1),
    };
    let answers: Vec<_> = parts.iter().map(|part| evaluate(part, facts)).collect();
    let count = |answer| answers.iter().filter(|&&it| it == answer).count();
    let mut outcomes = (count(Some(true))..=parts.len() - count(Some(false))).map(|holding| wanted.contains(&holding));
    let first = outcomes.next()?;
    outcomes.all(|outcome| outcome == first).then_some(first)
}

/// Whether no thread passes both tests.
fn exclude(first: &Test, second: &Test) -> bool {
    match (first, second) {
        (Test::Name(a), Test::Name(b)) | (Test::Group(a), Test::Group(b)) | (Test::Id(a), Test::Id(b)) => a != b,
        (Test::EventThread, Test::Name(name)) | (Test::Name(name), Test::EventThread) => {
            !name.starts_with(EVENT_THREADS_NAME)
        }
        _ => false,
    }
}
