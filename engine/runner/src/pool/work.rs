//! The leader's side of a job.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll};
use std::time::Duration;

use darn_rpc::{Call, Client, Failure};

use super::{Job, Perform, Prepare};
use crate::{Error, Host, Program};

/// The leader lines up this many times the units that its helpers hold, so that one long unit does not hold it up.
const BACKLOG: usize = 8;

/// The units of a job whose outputs have yet to be taken. Dropping it stops the helpers.
pub struct SharedWork<'w, J: Job> {
    host: &'w dyn Host,
    program: Program,
    job: J,
    began: Duration,
    /// Empty until the work has lasted long enough to be shared.
    helpers: Vec<Helper<'w, J>>,
    slots: VecDeque<Slot<J>>,
}

struct Helper<'h, J: Job> {
    client: &'h Client,
    state: Readiness<J>,
    /// How many units it holds.
    load: usize,
}

enum Readiness<J: Job> {
    Preparing(Call<Prepare<J>>),
    Ready,
    Failed,
}

struct Slot<J: Job> {
    unit: J::Unit,
    state: State<J>,
}

enum State<J: Job> {
    Waiting,
    Sent {
        helper: usize,
        call: Call<Perform<J>>,
    },
    /// The leader is performing it, or is to do so since a helper could not.
    Reserved,
    Done(J::Output),
}

impl<'w, J: Job> SharedWork<'w, J> {
    pub fn new(host: &'w dyn Host, program: &Program, job: J) -> Self {
        Self { host, program: program.clone(), job, began: host.now(), helpers: Vec::new(), slots: VecDeque::new() }
    }

    pub fn push(&mut self, unit: J::Unit) {
        self.slots.push_back(Slot { unit, state: State::Waiting });
    }

    /// For a job whose units are made as they are needed: whether another should be pushed.
    pub fn wants_more(&self) -> bool {
        let ready = self.helpers.iter().filter(|helper| matches!(helper.state, Readiness::Ready)).count();
        let enough_to_call_for_help = if self.helpers.is_empty() && self.has_lasted() { 2 } else { 1 };
        self.slots.len() < (ready * J::UNITS_AHEAD * BACKLOG).max(enough_to_call_for_help)
    }

    /// The output of the first unit that is left. Until that is there, the leader performs units with `perform`, which
    /// is also told whether its unit is that first one.
    pub async fn next(
        &mut self,
        mut perform: impl AsyncFnMut(J::Unit, bool) -> Result<J::Output, Error>,
    ) -> Result<Option<J::Output>, Error> {
        while let Some(index) = poll_fn(|context| self.poll_own_unit(context)).await {
            let mut work = pin!(perform(self.slots[index].unit.clone(), index == 0));
            let output = poll_fn(|context| {
                self.tend_helpers(context);
                work.as_mut().poll(context)
            });
            let output = output.await?;
            self.slots[index].state = State::Done(output);
        }
        Ok(self
            .slots
            .pop_front()
            .and_then(|slot| if let State::Done(output) = slot.state { Some(output) } else { None }))
    }

    /// Reserves a unit for the leader. `None` if the first unit is done, or there is none.
    fn poll_own_unit(&mut self, context: &mut Context) -> Poll<Option<usize>> {
        // Each unit that the leader takes itself is one fewer for which it may have to wait.
        self.slots
            .front_mut()
            .filter(|first| matches!(first.state, State::Waiting))
            .into_iter()
            .for_each(Slot::reserve);
        self.tend_helpers(context);
        if self.slots.front().is_none_or(|first| matches!(first.state, State::Done(_))) {
            return Poll::Ready(None);
        }
        let is_free = |slot: &Slot<J>| matches!(slot.state, State::Waiting | State::Reserved);
        // A helper's last unit has not begun, if it holds several.
        let is_queued =
            |slot: &Slot<J>| matches!(slot.state, State::Sent { helper, .. } if self.helpers[helper].load > 1);
        let Some(index) = self.slots.iter().position(is_free).or_else(|| self.slots.iter().rposition(is_queued)) else {
            return Poll::Pending;
        };
        if let State::Sent { helper, .. } = self.slots[index].state {
            self.helpers[helper].load -= 1;
        }
        self.slots[index].reserve();
        Poll::Ready(Some(index))
    }

    fn has_lasted(&self) -> bool {
        self.host.pool().is_some_and(|pool| self.host.now() - self.began >= pool.delay)
    }

    /// Starts the helpers when it is time, takes in their outputs, and gives them more units.
    fn tend_helpers(&mut self, context: &mut Context) {
        if self.helpers.is_empty() && self.slots.len() > 1 && self.has_lasted() {
            self.start_helpers();
        }
        for helper in &mut self.helpers {
            if let Readiness::Preparing(call) = &mut helper.state
                && let Poll::Ready(result) = call.poll(context, &mut drop)
            {
                helper.state = if result.is_ok() { Readiness::Ready } else { Readiness::Failed };
            }
        }
        for slot in &mut self.slots {
            slot.collect(&mut self.helpers, context);
        }
        for slot in self.slots.iter_mut().filter(|slot| matches!(slot.state, State::Waiting)) {
            let has_room = |it: &Helper<J>| matches!(it.state, Readiness::Ready) && it.load < J::UNITS_AHEAD;
            let with_room = (0..self.helpers.len()).filter(|&index| has_room(&self.helpers[index]));
            let Some(helper) = with_room.min_by_key(|&index| self.helpers[index].load) else { break };
            self.helpers[helper].load += 1;
            slot.state = State::Sent { helper, call: self.helpers[helper].client.send(Perform(slot.unit.clone())) };
            slot.collect(&mut self.helpers, context);
        }
    }

    fn start_helpers(&mut self) {
        let Some(pool) = self.host.pool().filter(|pool| !pool.helpers.is_empty()) else { return };
        let (workspace, heap_allowance) = (self.program.workspace(), pool.heap_allowance(&self.program));
        let request = Prepare {
            workspace,
            program: self.program.origin.index,
            warmth: self.program.warmth,
            heap_allowance,
            job: self.job.clone(),
        };
        let start =
            |client: &'w Client| Helper { client, state: Readiness::Preparing(client.send(request.clone())), load: 0 };
        self.helpers = pool.helpers.iter().map(start).collect();
    }
}

impl<J: Job> Slot<J> {
    fn reserve(&mut self) {
        self.state = State::Reserved;
    }

    /// Takes the helper's reply, if the unit has been sent to one and that has come.
    fn collect(&mut self, helpers: &mut [Helper<J>], context: &mut Context) {
        let State::Sent { helper, call } = &mut self.state else { return };
        let Poll::Ready(result) = call.poll(context, &mut drop) else { return };
        let helper = &mut helpers[*helper];
        helper.load -= 1;
        if let Err(Failure::Crashed(_)) = result {
            helper.state = Readiness::Failed;
        }
        self.state = result.map_or(State::Reserved, State::Done);
    }
}
