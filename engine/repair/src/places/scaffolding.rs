//! The code that a test uses only to build its input, or to compare results. The test takes that for granted.

use std::collections::BTreeSet;

use darn_junit::Suite;
use darn_runner::{Program, Statement};
use darn_vm::Probe;

use crate::recording::{Point, Recording};

const COMPARERS: [&str; 4] = ["equals", "hashCode", "toString", "compareTo"];
const BUILDERS: [&str; 2] = ["set", "add"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Test,
    Scaffolding,
    Subject,
}

/// The statements that a run has entered for no other reason. There are none if it has done nothing else.
pub fn statements(program: &Program, suite: &Suite, recording: &Recording) -> BTreeSet<Statement> {
    let (mut stack, mut scaffolding, mut subject) = (Vec::<(Part, Statement)>::new(), BTreeSet::new(), BTreeSet::new());
    for event in &recording.events {
        let statement = event.point.statement;
        match (event.probe, stack.last_mut()) {
            (Probe::Entry, caller) => {
                let part = match caller {
                    _ if suite.is_test_code(statement.file) => Part::Test,
                    Some((Part::Test, at))
                        if is_scaffolding(&event.point, &program.source(at.file).text[at.span.range()]) =>
                    {
                        Part::Scaffolding
                    }
                    Some((Part::Scaffolding, _)) => Part::Scaffolding,
                    _ => Part::Subject,
                };
                stack.push((part, statement));
            }
            (Probe::Statement, Some((Part::Test, at))) => *at = statement,
            (Probe::Statement, Some((Part::Scaffolding, _))) => drop(scaffolding.insert(statement)),
            (Probe::Statement, _) => drop(subject.insert(statement)),
            (Probe::Return | Probe::Escape, _) => drop(stack.pop()),
            (Probe::Catch | Probe::Resume, _) => {}
        }
    }
    if subject.is_empty() { subject } else { &scaffolding - &subject }
}

/// For a method that is entered from this statement of a test.
fn is_scaffolding(Point { method, .. }: &Point, call: &str) -> bool {
    let is_builder = method.descriptor.ends_with('V') && BUILDERS.iter().any(|start| method.name.starts_with(start));
    let is_called_by_junit = COMPARERS.contains(&&*method.name) && !call.contains(&format!(".{}(", method.name));
    method.name.starts_with('<') || is_builder || is_called_by_junit
}
