//! The part of a test that no sketch of one method can change. It is run once, and each sketch starts from its end.

use std::rc::Rc;

use darn_classlib::ClassFile;
use darn_protocol::Verdict;
use darn_runner::{EntryPoint, Error, Execution, Host, Machine};
use darn_vm::{DefineError, Stop, Vm};
use rustc_hash::FxHashMap;

use super::explore::Explorer;
use super::patience::{Lengths, Patience, Stage};
use super::run::State;
use super::sites::OpenSite;
use crate::oracle::Shortfall;
use crate::repairer::is_large;

/// They are thrown away when there are this many, or when they hold more than their allowance.
const MOST_PREFIXES: usize = 400;
const MOST_HELD_AT_REST: usize = 1 << 20;

/// A sketch, compiled.
pub enum Code {
    /// A class with only the method that has changed.
    Method(ClassFile),
    /// Those classes of the file that have changed.
    Classes(Vec<ClassFile>),
}

#[derive(Default)]
pub struct Prefixes {
    known: FxHashMap<Key, Result<Rc<Prefix>, Unstarted>>,
    /// The bytes that their checkpoints hold.
    held: usize,
}

/// A case, and a site's entry.
type Key = (usize, Option<(String, String)>);

struct Prefix {
    start: State,
    /// Just before the method is first entered, unless the heap is too large by then.
    entering: Option<State>,
    entered_at: u64,
    /// What the unchanged program takes from there on.
    steps: u64,
    shortfall: Option<Shortfall>,
}

/// A test that has a sketch in place.
pub struct Start {
    pub state: State,
    /// The step count from which the patience counts, wherever the run begins.
    pub entered_at: u64,
    pub patience: Patience,
    /// That of the unchanged program.
    pub shortfall: Option<Shortfall>,
}

#[derive(Clone, Copy)]
pub enum Unstarted {
    /// The test behaves differently by itself, and so is left to validation.
    Skipped,
    /// The VM does not take the sketch, or the test has failed before it comes to it.
    Refused,
}

impl Prefixes {
    /// Between its turns, while other versions have theirs, a search holds little memory.
    pub fn rest(&mut self) {
        if self.held > MOST_HELD_AT_REST {
            *self = Self::default();
        }
    }
}

impl Explorer {
    /// Puts a sketch in place, as late in a test as the VM allows.
    pub(super) async fn start(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        site: &OpenSite,
        code: &Code,
        index: usize,
        stage: Stage,
    ) -> Result<Result<Start, Unstarted>, Error> {
        let case = &self.job.cases.clone()[index];
        let Some(entry) = &case.entry else { return Ok(Err(Unstarted::Skipped)) };
        let prefix = match self.prefix(machine, host, index, entry, site).await? {
            Ok(prefix) => prefix,
            Err(why) => return Ok(Err(why)),
        };
        let vm = &mut machine.vm;
        // Work that was dropped may have left this set.
        vm.clear_stop_before();
        let mut states = prefix.entering.iter().filter(|_| self.job.shortcuts.checkpoints).chain([&prefix.start]);
        let latest = states.find(|state| {
            state.execution.restore(vm);
            code.define(vm).is_ok()
        });
        let lengths =
            Lengths { own_steps: prefix.steps, usual_steps: self.usual_steps, is_large: is_large(&self.program) };
        let mut patience = Patience::new(case, site.statement, lengths, stage);
        patience.steps = patience.steps.min(self.program.settings.test_budget.unwrap_or(u64::MAX));
        Ok(latest.ok_or(Unstarted::Refused).map(|latest| Start {
            state: State { execution: latest.execution.advanced(vm), held: 0 },
            entered_at: prefix.entered_at,
            patience,
            shortfall: prefix.shortfall,
        }))
    }

    async fn prefix(
        &mut self,
        machine: &mut Machine,
        host: &dyn Host,
        index: usize,
        entry: &EntryPoint,
        site: &OpenSite,
    ) -> Result<Result<Rc<Prefix>, Unstarted>, Error> {
        let (key, prefixes) = ((index, site.entry.clone()), &mut self.prefixes);
        if let Some(known) = prefixes.known.get(&key) {
            return Ok(known.clone());
        }
        let (program, case) = (&self.program, &self.job.cases[index]);
        if prefixes.known.len() >= MOST_PREFIXES || prefixes.held > self.checkpoint_allowance {
            *prefixes = Prefixes::default();
        }
        let execution = Execution::start_primed(machine, host, program, entry).await?;
        let start = State { execution: execution.clone(), held: 0 };
        let limit = machine.limit(program.settings.test_budget);
        let mut stop = Stop::Entering;
        if let Some((class, method)) = &site.entry {
            machine.vm.stop_before(class, method, None);
            stop = execution.run(machine, host, limit).await?;
        }
        // Such a test has entered the site only later, when its exception was asked for a message.
        let fails_before =
            stop != Stop::Entering && self.job.oracle.shortfall(case, &execution, &stop, &machine.vm).is_some();
        let mut prefix =
            Err(if fails_before && case.verdict == Verdict::Failed { Unstarted::Refused } else { Unstarted::Skipped });
        if stop == Stop::Entering {
            let entering = State::if_affordable(&mut machine.vm, &execution, 0, self.checkpoint_allowance);
            let entered_at = machine.vm.steps();
            prefixes.held += entering.as_ref().map_or(0, |state| state.held);
            let mut shortfall = Some(Shortfall::ENDLESS);
            if !case.ran_away {
                let stop = execution.run(machine, host, limit).await?;
                shortfall = self.job.oracle.shortfall(case, &execution, &stop, &machine.vm);
            }
            let is_same_alone = shortfall.is_none() == (case.verdict == Verdict::Passed);
            let steps = machine.vm.steps() - entered_at;
            prefix = is_same_alone
                .then(|| Rc::new(Prefix { start, entering, entered_at, steps, shortfall }))
                .ok_or(Unstarted::Skipped);
        }
        machine.vm.clear_stop_before();
        Ok(prefixes.known.entry(key).or_insert(prefix).clone())
    }
}

impl Code {
    fn define(&self, vm: &mut Vm) -> Result<(), DefineError> {
        match self {
            Self::Method(class) => vm.replace_methods(&class.name, class.bytes.clone()),
            Self::Classes(classes) => vm.define(classes.iter().map(|class| (&*class.name, class.bytes.clone()))),
        }
    }
}
