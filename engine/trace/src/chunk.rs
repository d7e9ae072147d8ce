//! What is known of a part of the run without replaying it.

use std::ops::Range;

use darn_protocol::Index;
use darn_vm::{Passes, Stamp, Summary, Vm};

use crate::code::{Code, PointId};
use crate::digest::{CallId, ROOT};

/// How often each point is passed.
pub type Visits = Box<[(PointId, u32)]>;

/// The moments of one slice of the run, or of a few.
pub struct Chunk {
    pub indices: Range<Index>,
    /// The innermost of each thread first.
    pub resumed: Box<[Resumed]>,
    /// It lacks the returns of calls that begin here.
    pub visits: Visits,
    /// Where the slice ends, which is at or after its last moment.
    pub end: Stamp,
}

/// A call that was in progress when a chunk began, and that did something in it.
pub struct Resumed {
    pub call: CallId,
    pub caller: CallId,
    pub thread: u32,
    /// Its own, and the first of each call that it makes.
    pub visits: Visits,
}

impl Chunk {
    /// `origin` is the VM's count of ticks at index 0. The VM stands at the chunk's end.
    pub fn new(code: &mut Code, vm: &Vm, origin: u64, start: Index, summary: &mut Summary) -> Self {
        let id = |tick: Option<u64>| tick.map_or(ROOT, |tick| tick - origin);
        summary.stints.sort_by_key(|stint| (stint.thread, std::cmp::Reverse(stint.call)));
        let resumed = summary.stints.chunk_by(|a, b| (a.thread, a.call) == (b.thread, b.call)).map(|stints| Resumed {
            call: id(stints[0].call),
            caller: id(stints[0].caller),
            thread: stints[0].thread,
            visits: visits(code, vm, &mut stints.iter().flat_map(|stint| &stint.passes)),
        });
        let resumed = resumed.collect();
        let mut all = summary.stints.iter().flat_map(|stint| &stint.passes).chain(&summary.passes);
        Self { indices: start..vm.ticks() - origin, resumed, visits: visits(code, vm, &mut all), end: vm.stamp() }
    }

    /// Whether the call, or one that it makes, may have its own moment or its first one here.
    pub fn touches(&self, call: CallId) -> bool {
        self.indices.contains(&call) || self.resumed.iter().any(|resumed| resumed.call == call)
    }
}

fn visits(code: &mut Code, vm: &Vm, passes: &mut dyn Iterator<Item = &Passes>) -> Visits {
    let mut visits = Vec::from_iter(passes.map(|it| (code.point_at(vm, it.address, it.probe), it.times)));
    visits.sort_unstable();
    visits.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|it| it.1).sum())).collect()
}
