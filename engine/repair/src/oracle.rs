//! Tells whether a run has passed, and if not, how far it falls short.

use std::hash::BuildHasher;

use darn_protocol::Ending;
use darn_runner::{EntryPoint, Execution, HARNESS, Judgement, TestInvocation, distance};
use darn_vm::{Stop, Value, Vm};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::cases::Case;
use crate::clues::compared;

/// What it adds to a distance that the run did not end as it should.
pub const BAD_ENDING: u32 = 3;
/// The distance of a test that has compared nothing.
const UNCOMPARED: u32 = 100;

/// How far a run that has failed is from passing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortfall {
    /// The line of its own to which a test has come.
    pub reached: u32,
    /// From what was expected, in words or letters.
    pub distance: u32,
    /// Equal for runs that have failed alike.
    pub fingerprint: u64,
}

impl Shortfall {
    pub const ENDLESS: Self = Self { reached: 0, distance: 10_000, fingerprint: 0 };

    /// For an assertion's expected and actual values, if it has them.
    pub fn of_test(reached: u32, comparison: Option<(&str, &str)>) -> Self {
        let spaced = |text: &str| match text.contains(' ') || text.parse::<f64>().is_ok() {
            true => text.to_owned(),
            false => text.chars().flat_map(|c| [c, ' ']).collect(),
        };
        let distance = comparison.map_or(UNCOMPARED, |(a, b)| distance(&spaced(a), &spaced(b)).clamp(1, UNCOMPARED));
        Self { reached, distance, fingerprint: FxBuildHasher.hash_one((reached, comparison)) }
    }

    /// From 1, for a run that now passes, down to -1.
    pub fn gain(before: Self, after: Option<Self>) -> f64 {
        match after {
            None => 1.0,
            Some(after) if after.reached != before.reached => {
                if after.reached > before.reached {
                    0.5
                } else {
                    -1.0
                }
            }
            Some(after) => (1.0 - f64::from(after.distance) / f64::from(before.distance.max(1))).max(-1.0),
        }
    }
}

/// What is asked of a `main` with no check.
#[derive(Clone, Serialize, Deserialize)]
pub struct Oracle {
    /// The status with which the original chose to exit. That is no failure.
    pub exit_status: Option<i32>,
}

impl Oracle {
    /// For a case that runs by itself, and has come to `stop`. `None` if it has passed.
    pub fn shortfall(&self, case: &Case, execution: &Execution, stop: &Stop, vm: &Vm) -> Option<Shortfall> {
        match execution.entry() {
            EntryPoint::Main(_) => {
                let (ending, place) = execution.entry().conclusion(vm, execution.program(), stop);
                let fingerprint = FxBuildHasher.hash_one(place.map(|it| it.start.line));
                (!self.ends_well(&ending)).then_some(Shortfall { reached: 0, distance: BAD_ENDING, fingerprint })
            }
            EntryPoint::Run(run) => {
                let judgement = Judgement::of(&run.check, vm, &execution.ending(vm, stop));
                (!judgement.has_passed()).then(|| Shortfall {
                    reached: 0,
                    distance: judgement.comparison.distance() + if judgement.ends_well { 0 } else { BAD_ENDING },
                    fingerprint: FxBuildHasher.hash_one(&judgement.comparison.actual),
                })
            }
            _ if TestInvocation::has_passed(stop) => None,
            EntryPoint::Call(_) => {
                let (expected, actual) = (case.comparison.as_ref().map(|it| &*it.expected), darn_checks::shown(vm));
                Some(Shortfall::of_test(0, expected.zip(actual.as_deref())))
            }
            EntryPoint::Test(_) => Some(of_failure(vm).unwrap_or(Shortfall::ENDLESS)),
        }
    }

    pub fn ends_well(&self, ending: &Ending) -> bool {
        match *ending {
            Ending::Exited { status } => status == 0 || self.exit_status == Some(status),
            _ => matches!(ending, Ending::WaitingForInput | Ending::WaitingInWindow | Ending::Animating),
        }
    }
}

/// Reads the harness's last failure, and runs none of its code.
fn of_failure(vm: &Vm) -> Option<Shortfall> {
    let objects = vm.objects();
    let Value::Ref(failure) = objects.static_field(HARNESS, "failure")? else { return None };
    let text = |class, field| match objects.field(failure, class, field)? {
        Value::Ref(text) => objects.string(text),
        _ => None,
    };
    let reached = objects.outermost_user_frame(failure)?.line?;
    let class = objects.class_name(failure)?;
    let strings = text(class, "fExpected").zip(text(class, "fActual"));
    let message = text("java/lang/Throwable", "detailMessage");
    let comparison = strings.as_ref().map(|(a, b)| (&**a, &**b)).or_else(|| compared(message.as_deref()?));
    Some(Shortfall::of_test(reached, comparison))
}
