//! The monitors that are held. Few are at any time, so a list serves, and objects need no lock word.

use super::ThreadId;
use crate::Ref;

#[derive(Clone, Copy)]
struct Held {
    object: Ref,
    owner: ThreadId,
    depth: u32,
}

#[derive(Clone, Default)]
pub struct Monitors {
    held: Vec<Held>,
    /// The threads that are blocked on entering, in the order that they came.
    pub(super) entering: Vec<(Ref, ThreadId)>,
    /// The threads in `Object.wait`, likewise.
    pub(super) waiting: Vec<(Ref, ThreadId)>,
}

impl Monitors {
    fn position(&self, object: Ref) -> Option<usize> {
        self.held.iter().rposition(|held| held.object == object)
    }

    pub fn owner(&self, object: Ref) -> Option<ThreadId> {
        self.position(object).map(|index| self.held[index].owner)
    }

    /// Enters `times` times, unless another thread holds the monitor.
    #[inline(never)]
    pub fn try_enter(&mut self, object: Ref, thread: ThreadId, times: u32) -> bool {
        match self.position(object).map(|index| &mut self.held[index]) {
            Some(held) if held.owner != thread => return false,
            Some(held) => held.depth = held.depth.saturating_add(times),
            None => self.held.push(Held { object, owner: thread, depth: times }),
        }
        true
    }

    /// Exits once, unless the thread does not hold the monitor or another may have to be woken.
    #[inline(never)]
    pub fn try_exit(&mut self, object: Ref, thread: ThreadId) -> bool {
        self.entering.is_empty() && self.exit(object, thread, 1).is_some()
    }

    /// Exits up to `times` times, and tells how many that was; `None` if the thread does not hold the monitor.
    pub(super) fn exit(&mut self, object: Ref, thread: ThreadId, times: u32) -> Option<u32> {
        let index = self.position(object).filter(|&index| self.held[index].owner == thread)?;
        let times = times.min(self.held[index].depth);
        self.held[index].depth -= times;
        if self.held[index].depth == 0 {
            self.held.remove(index);
        }
        Some(times)
    }

    pub(super) fn release_all(&mut self, thread: ThreadId) {
        self.held.retain(|held| held.owner != thread);
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = Ref> {
        self.held.iter().map(|held| held.object)
    }
}
