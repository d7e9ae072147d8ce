//! What a patch must pass: JUnit tests, checks, or a run of `main`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use darn_checks::Named;
use darn_junit::{Executed, Suite};
use darn_protocol::{Check, Ending, Goal, RepairOptions, Verdict};
use darn_runner::{EntryPoint, Error, Execution, Host, Instrumentation, Launch, Machine, Program, Stdio, Watchdog};

use crate::cases::{Case, broken, is_exhaustion};
use crate::clues::Clues;
use crate::excuses::Excuse;
use crate::oracle::{BAD_ENDING, Oracle, Shortfall};
use crate::tokens::{Tokens, is_string};

/// Of each failing test.
const MOST_SPELLINGS: usize = 4;

/// The tests that have been chosen.
pub struct Trial {
    pub suite: Suite,
    /// All that expect something, whichever tests have been chosen.
    checks: Vec<Named>,
    main: Option<String>,
    /// Whether the user has said that a run which is cut off is wrong.
    should_end: bool,
    /// The cases that fail for reasons which a patch is not to address. They are left out of every result.
    pub excused: BTreeSet<String>,
    /// The cases that the original leaves unfinished, once that is known. Any other fails if it is cut off.
    pub undecided: Option<BTreeSet<String>>,
    /// The status with which the original `main` chose to exit. That is no failure.
    exit_status: std::cell::OnceCell<i32>,
}

impl Trial {
    pub fn new(program: &Program, options: &RepairOptions) -> Result<Self, Error> {
        let (suite, glob) = (Suite::discover(program, options.tests.as_deref()), options.tests.as_deref());
        if let Some(glob) = glob.filter(|_| suite.is_empty())
            && darn_checks::discover(program, Some(glob))?.is_empty()
        {
            return Err(Error::Refused(format!("No test's package.Class.method matches {glob}.")));
        }
        let mut checks = darn_checks::discover(program, None)?;
        checks.retain(|named| named.check.has_expectation());
        let scheduled = program.settings.schedule.as_ref().and_then(|it| it.subject.strip_suffix(".main"));
        let scheduled = scheduled.and_then(|class| program.mains().into_iter().find(|main| main == class));
        let main = match program.main() {
            _ if options.goal == Goal::Tests && scheduled.is_some() => scheduled,
            _ if options.goal != Goal::Ending && !(suite.is_empty() && checks.is_empty()) => None,
            Err(_) if program.mains().is_empty() => {
                return Err(Error::Refused(
                    "There are no tests, no checks and no main method, so nothing says what is wrong.".into(),
                ));
            }
            main => Some(main?),
        };
        let (excused, undecided, exit_status) = Default::default();
        Ok(Self { suite, checks, main, should_end: options.should_end, excused, undecided, exit_status })
    }

    /// Whether any test or check says what the program should do.
    pub fn has_expectations(program: &Program) -> Result<bool, Error> {
        let has_check = darn_checks::discover(program, None)?.iter().any(|named| named.check.has_expectation());
        Ok(has_check || !Suite::discover(program, None).is_empty())
    }

    /// By the name of its case.
    pub fn check(&self, name: &str) -> Option<&Check> {
        self.checks.iter().find(|named| named.full_name() == name).map(|named| &named.check)
    }

    /// Whether a case is a reason for a patch.
    pub fn fails(&self, case: &Case) -> bool {
        case.verdict == Verdict::Failed || case.verdict == Verdict::Unfinished && self.should_end
    }

    /// Whether a case has run anything but test code.
    pub fn reaches_program(&self, case: &Case) -> bool {
        case.coverage.keys().any(|statement| !self.suite.is_test_code(statement.file))
    }

    fn judge(&self, mut case: Case) -> Option<Case> {
        let must_end = self.undecided.as_ref().is_some_and(|undecided| !undecided.contains(&case.name));
        if case.cutoff.is_some_and(|cutoff| cutoff.is_proof() || must_end) {
            case.verdict = Verdict::Failed;
        }
        (!self.excused.contains(&case.name)).then_some(case)
    }

    /// Runs everything as a user would, for as long as `go_on` agrees. `known` stands in for a run of the suite.
    pub async fn run(
        &self,
        machine: &mut Machine,
        host: &dyn Host,
        program: &Program,
        known: Option<&[Executed]>,
        go_on: &mut dyn FnMut(&Case) -> bool,
    ) -> Result<Vec<Case>, Error> {
        let mut cases = Vec::from_iter(self.run_main(machine, host, program).await?.and_then(|case| self.judge(case)));
        for check in &self.checks {
            if !cases.last().is_none_or(&mut *go_on) {
                return Ok(cases);
            }
            let executed = check.run(machine, host, program, program.settings.test_budget).await?;
            cases.extend(self.judge(Case::of_test(&executed)));
        }
        if let Some(executed) = known {
            cases.extend(executed.iter().filter_map(|test| self.judge(Case::of_test(test))));
        } else if cases.last().is_none_or(&mut *go_on) && !self.suite.is_empty() {
            let mut observer = |test: &Executed| {
                let Some(case) = self.judge(Case::of_test(test)) else { return ControlFlow::Continue(()) };
                let flow = if go_on(&case) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
                cases.push(case);
                flow
            };
            darn_junit::run(machine, host, program, &self.suite, &mut observer).await?;
        }
        Ok(cases)
    }

    async fn run_main(&self, machine: &mut Machine, host: &dyn Host, program: &Program) -> Result<Option<Case>, Error> {
        let Some(main) = &self.main else { return Ok(None) };
        let entry = EntryPoint::Main(main.clone());
        let execution = Execution::start(machine, program, &entry, Instrumentation::Coverage)?;
        machine.vm.take_coverage();
        // With nothing to compare it with, output is no reason to stop a run.
        let stdio = Stdio::DISCARDED;
        let launch = Launch { budget: program.settings.test_budget, watchdog: Watchdog::new(&machine.vm), stdio };
        let report = launch.run(&execution, machine, host).await?;
        let cutoff = if let Ending::Unfinished(cutoff) = report.ending { Some(cutoff) } else { None };
        if self.undecided.is_none()
            && let Ending::Exited { status } = report.ending
        {
            self.exit_status.get_or_init(|| status);
        }
        let verdict = match &report.ending {
            Ending::Unfinished(_) => Verdict::Unfinished,
            ending if self.oracle().ends_well(ending) => Verdict::Passed,
            _ => Verdict::Failed,
        };
        let ran_away = match &report.ending {
            Ending::Threw { exception, .. } => is_exhaustion(exception),
            ending => matches!(ending, Ending::Unfinished(_) | Ending::TooMuchOutput),
        };
        // Every window has an event thread, and runs that paint are too slow to search unasked.
        let has_window = matches!(report.ending, Ending::WaitingInWindow | Ending::Animating);
        Ok(Some(Case {
            name: entry.name(),
            verdict,
            cutoff,
            excuse: Excuse::of_main(&machine.vm, program, &report).filter(|_| verdict.is_failing()),
            broken_contracts: broken(&report.contracts),
            steps: report.steps,
            coverage: machine.take_coverage(program),
            ran_away,
            is_threaded: report.threaded && (!has_window || program.settings.schedule.is_some()),
            entry: Some(entry),
            failed_at: report.location.clone().filter(|_| !ran_away),
            message: Some(report.ending.to_string()),
            comparison: None,
            shortfall: if ran_away {
                Shortfall::ENDLESS
            } else {
                Shortfall { distance: BAD_ENDING, ..Shortfall::default() }
            },
            input: None,
            console: None,
            frames: Vec::new(),
            is_witness: false,
            testimony: None,
        }))
    }

    /// Whether a case passes by merely ending.
    pub fn has_no_expectation(&self, case: &Case) -> bool {
        case.is_main()
    }

    pub fn oracle(&self) -> Oracle {
        Oracle { exit_status: self.exit_status.get().copied() }
    }

    pub fn clues(&self, program: &Program, cases: &[Case]) -> Clues {
        let mut clues =
            Clues { ran_away: cases.iter().any(|case| case.ran_away && self.fails(case)), ..Clues::default() };
        for case in cases.iter().filter(|case| case.verdict == Verdict::Failed && case.cutoff.is_none()) {
            case.comparison.iter().for_each(|it| clues.add_comparison(&it.expected, &it.actual));
            clues.has_met_null |=
                case.message.as_ref().is_some_and(|it| it.contains("NullPointer") || it.contains("null"));
            let message = case.message.as_deref().unwrap_or_default();
            clues.has_crashed |= case.comparison.as_ref().is_none_or(|it| !it.is_all) && message.contains("Exception");
            if let Some(at) = &case.failed_at
                && let Some(source) =
                    case.coverage.keys().map(|it| program.source(it.file)).find(|it| *it.path == at.path)
            {
                clues.add_source(&case.name, &source.text, at.start.line);
            }
            let in_tests =
                case.coverage.keys().filter(|it| self.suite.is_test_code(it.file) && case.comparison.is_some());
            let tokens = in_tests.flat_map(|it| Tokens::of(&program.source(it.file).text[it.span.range()]).words);
            let texts =
                tokens.filter(|it| is_string(it) && it.contains(' ') && !it.contains('\\')).take(MOST_SPELLINGS);
            clues.spellings.extend(texts.map(|it| it.trim_matches('"').to_owned()));
            match self.check(&case.name) {
                Some(Check::Call(call)) => clues.add_exception(&call.result.replace("throws", "expected")),
                _ => clues.add_exception(message),
            }
        }
        clues
    }
}
