//! Checks of a run of `main`.

use darn_junit::Executed;
use darn_protocol::{CheckResult, Ending, RunCheck, Verdict};
use darn_runner::{Comparison, EntryPoint, Error, Judgement, Machine, Program, RunInvocation};
use darn_text::diff;

use crate::{MOST_BYTES_OF_OUTPUT, Runner};

/// Working out what was typed takes time by the square of the lines.
const MOST_LINES_WITHOUT_INPUT: usize = 2000;
/// What a program that reads to the end of its input then prints has at most so many lines.
const MOST_LINES_AFTER_END: usize = 12;

pub fn entry(program: &Program, name: String, check: &RunCheck) -> Result<EntryPoint, String> {
    if check.input.is_none() && check.console.lines().count() > MOST_LINES_WITHOUT_INPUT {
        return Err(format!("A sample of over {MOST_LINES_WITHOUT_INPUT} lines must have its input given apart."));
    }
    // A class may have been renamed since.
    let named = check.main.clone().filter(|main| program.mains().contains(main));
    let main = named.map_or_else(|| program.main(), Ok).map_err(|error| error.to_string())?;
    Ok(EntryPoint::Run(RunInvocation { name, main, check: check.clone() }.into()))
}

struct Attempt {
    executed: Executed,
    judgement: Judgement,
    ending: Ending,
    has_met_end: bool,
}

impl Attempt {
    async fn make(runner: &Runner<'_>, machine: &mut Machine, invocation: RunInvocation) -> Result<Self, Error> {
        let check = invocation.check.clone();
        let (executed, ending) = runner.launch(machine, EntryPoint::Run(invocation.into())).await?;
        let judgement = Judgement::of(&check, &machine.vm, &ending);
        Ok(Self { executed, judgement, ending, has_met_end: machine.vm.input_ends_met() > 0 })
    }

    /// The lower, the likelier it has read the sample as that was meant.
    fn misfit(&self) -> (bool, usize, u32) {
        let Judgement { comparison, ends_well, .. } = &self.judgement;
        (!ends_well, comparison.expected.len().abs_diff(comparison.actual.len()), comparison.distance())
    }
}

pub async fn run(runner: &Runner<'_>, machine: &mut Machine, invocation: &RunInvocation) -> Result<Executed, Error> {
    let mut best = Attempt::make(runner, machine, invocation.clone()).await?;
    let (typed, check) = (best.judgement.transcript.input(), &invocation.check);
    if best.judgement.has_passed() || check.input.is_some() || typed.is_empty() || best.executed.was_cut_off {
        return Ok(best.into_result());
    }
    let given = |check: RunCheck| RunInvocation { check, ..invocation.clone() };

    // A judge's sample has all of the input first, however the program mixes reading and printing.
    if !best.judgement.transcript.has_prompt() {
        let all = RunCheck { input: Some(check.console.clone()), ..check.clone() };
        let input = Attempt::make(runner, machine, given(all)).await?.judgement.transcript.input();
        let console = check.console.split_inclusive('\n').skip(input.lines().count()).collect::<String>();
        if input != typed && !console.is_empty() {
            let apart = RunCheck { console, input: Some(input), ..check.clone() };
            best = best.or(Attempt::make(runner, machine, given(apart)).await?);
        }
    }
    // A sample does not show where its input ended, and a program that reads to the end takes its result for more.
    let lines: Vec<&str> = typed.split_inclusive('\n').collect();
    for count in (1..lines.len()).rev().take(MOST_LINES_AFTER_END) {
        let shorter = RunCheck { input: Some(lines[..count].concat()), ..check.clone() };
        let attempt = Attempt::make(runner, machine, given(shorter)).await?;
        if attempt.has_met_end && !attempt.judgement.ends_well {
            break;
        } else if attempt.has_met_end {
            best = best.or(attempt);
        }
    }
    Ok(best.into_result())
}

impl Attempt {
    fn or(self, other: Self) -> Self {
        if other.misfit() < self.misfit() { other } else { self }
    }

    fn into_result(self) -> Executed {
        let Self { mut executed, judgement, ending, .. } = self;
        let (result, comparison) = (&mut executed.result, &judgement.comparison);
        if judgement.has_passed() {
            (result.verdict, result.message, result.location) = (Verdict::Passed, None, None);
        } else if judgement.ends_well {
            result.message = first_difference(comparison);
        } else if ending == Ending::WaitingForInput {
            result.message = Some("The program still waits for input at the end of the sample.".into());
        }
        let mut actual = judgement.transcript.text();
        actual.truncate(actual.floor_char_boundary(MOST_BYTES_OF_OUTPUT));
        let [old, new] = [&comparison.expected, &comparison.actual]
            .map(|lines| lines.iter().flat_map(|line| [clipped(line), "\n"]).collect::<String>());
        result.check = Some(CheckResult { actual, input: judgement.transcript.input(), diff: diff::lines(&old, &new) });
        executed
    }
}

fn clipped(line: &str) -> &str {
    const MOST_BYTES: usize = 1000;
    &line[..line.floor_char_boundary(MOST_BYTES)]
}

fn first_difference(comparison: &Comparison) -> Option<String> {
    let at = comparison.first_difference()?;
    let [expected, actual] =
        [&comparison.expected, &comparison.actual].map(|lines| lines.get(at).map(|it| clipped(it)));
    Some(match (expected, actual) {
        (Some(expected), Some(actual)) => format!("Line {} should be \"{expected}\", but is \"{actual}\".", at + 1),
        (Some(expected), None) => format!("Line {} should be \"{expected}\", but the output ends before it.", at + 1),
        (None, actual) => format!("The output should end before line {}, \"{}\".", at + 1, actual?),
    })
}
