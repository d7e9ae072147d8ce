//! Thread contracts, after Concutest's thread checker: which threads may run a method. docs/threads.md tells their rules.
//!
//! Contracts come from [annotations] and from [XML files](xml), and pass down the [hierarchy]. They become the VM's
//! [guards](darn_vm::Guards), and [warnings] where they cannot be kept.
//!
//! Only class files are read, so no code runs. A program that has no contract and uses no Swing costs one scan of its bytes.

mod annotations;
mod class;
mod hierarchy;
mod logic;
mod rule;
mod warnings;
mod xml;

use darn_classlib::Library;
use darn_protocol::{Location, Problem, Severity};
use darn_runner::Program;
use darn_vm::Guards;

use crate::class::Shelf;
use crate::hierarchy::Hierarchy;

const SWING: &str = include_str!("../swing.xml");

/// Finds the contracts of programs, and remembers the library's classes from one to the next.
pub struct Contracts {
    shelf: Shelf,
}

impl Contracts {
    pub fn new(library: Library) -> Self {
        Self { shelf: Shelf::new(library) }
    }

    /// What to check while the program runs, and what is wrong already. A class whose pack is missing counts as absent.
    pub fn of(&self, program: &Program) -> (Guards, Vec<Problem>) {
        let (mut definitions, mut problems) = xml::of_workspace(program, self.shelf.library());
        if program.mentions("javax/swing/") {
            definitions.extend(xml::definitions(SWING, &|_| true).0);
        }
        if definitions.is_empty() && !program.mentions(annotations::PACKAGE_IN_CLASS_FILES) {
            return (Guards::default(), problems);
        }
        let hierarchy = Hierarchy::new(&self.shelf, program, definitions);
        problems.extend(warnings::of(&hierarchy, program));
        (hierarchy.guards(), problems)
    }
}

fn warning(location: Location, message: String) -> Problem {
    Problem { severity: Severity::Warning, location, message, fix: None, is_hole: false }
}
