//! Checks that are made from the console: as it is, or as the user has corrected it.

use darn_protocol::{Ending, Output, RunCheck, Stream, samples};

use crate::State;

/// A browser takes seconds to lay out a text area of megabytes.
const MOST_BYTES: usize = 20_000;

/// What the console should show. It stays as it was typed, whatever is edited meanwhile.
#[derive(Default)]
pub struct Correction {
    /// `None` until the user changes what it does show.
    pub typed: Option<String>,
}

impl Correction {
    /// What the form holds.
    pub fn text(state: &State) -> String {
        state.checks.correction.typed.clone().unwrap_or_else(|| Shown::of(state).check.console)
    }

    /// There are none if that is what the run prints.
    pub fn checks(state: &State) -> Vec<RunCheck> {
        state.checks.correction.typed.as_ref().map(|typed| Shown::of(state).corrected(typed)).unwrap_or_default()
    }
}

/// The run of `main` as a check, if it has gone well and has printed something.
pub(crate) fn kept_run(state: &State) -> Option<RunCheck> {
    let has_ended_well = matches!(state.run.main_report()?.ending, Ending::Exited { .. } | Ending::WaitingForInput);
    let check = has_ended_well.then(|| Shown::of(state).check)?;
    (!check.console.trim().is_empty()).then_some(check)
}

/// As many whole lines of the console as are fit to correct.
struct Shown {
    check: RunCheck,
    /// The indices of the lines in which something was typed.
    typed_lines: Vec<usize>,
    is_waiting: bool,
}

impl Shown {
    fn of(State { run, project, testing, .. }: &State) -> Self {
        let (output, settings) = (run.console.output.value(), project.settings());
        let pieces: Vec<&Output> = match output.dropped().bytes {
            0 => output.pieces().collect(),
            _ => run.main_report().into_iter().flat_map(|run| &run.output).collect(),
        };
        let (mut console, mut typed_lines, mut line) = (String::new(), Vec::new(), 0);
        let shown = pieces.into_iter().filter(|piece| piece.stream != Stream::Err);
        for (stream, c) in shown.flat_map(|piece| piece.text.chars().map(|c| (piece.stream, c))).take(MOST_BYTES + 1) {
            console.push(c);
            typed_lines.extend((stream == Stream::In).then_some(line));
            line += usize::from(c == '\n');
        }
        let is_start = console.len() > MOST_BYTES;
        if is_start {
            console.truncate(console.rfind('\n').unwrap_or(console.len()));
        }
        let has_choice = testing.compilation.value().mains.len() > 1;
        let check = RunCheck {
            console,
            input: Some(settings.input.clone()),
            is_open: !settings.input_ended,
            is_start,
            is_pasted: false,
            arguments: settings.arguments.clone(),
            main: has_choice.then(|| run.timeline.value().subject.clone()),
        };
        Self { check, typed_lines, is_waiting: run.console.is_prompting() }
    }

    fn corrected(&self, text: &str) -> Vec<RunCheck> {
        let (old, new) = (lines(&self.check.console), lines(text));
        if old == new {
            Vec::new()
        } else if old.len() == new.len() && self.is_same_run(&old, &new) {
            // Someone who corrects a line seldom corrects every later line that the same bug spoils.
            let count = old.iter().zip(&new).rposition(|(old, new)| old != new).map_or(0, |last| last + 1);
            let is_start = self.check.is_start || count < new.len();
            vec![RunCheck { console: new[..count].join("\n") + "\n", is_start, ..self.check.clone() }]
        } else if self.check.is_start || self.check.console.split_whitespace().eq(text.split_whitespace()) {
            vec![RunCheck { console: text.into(), ..self.check.clone() }]
        } else {
            samples(text).into_iter().map(|sample| self.with_settings(sample)).collect()
        }
    }

    /// Whether as many lines are a correction of this run, and no sample of another.
    fn is_same_run(&self, old: &[&str], new: &[&str]) -> bool {
        let has_same_input = self.typed_lines.iter().all(|&line| old.get(line) == new.get(line));
        let last_lines = old.last().zip(new.last());
        let answers_prompt =
            self.is_waiting && last_lines.is_some_and(|(old, new)| new.len() > old.len() && new.starts_with(old));
        has_same_input && !answers_prompt
    }

    fn with_settings(&self, mut sample: RunCheck) -> RunCheck {
        if sample.arguments.is_empty() {
            sample.arguments = self.check.arguments.clone();
        }
        RunCheck { main: self.check.main.clone(), ..sample }
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}
