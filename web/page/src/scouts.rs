//! Further workers, which share a long search for a repair.

use darn_protocol::{Event, RepairOptions, Share, Task, Workspace};

use crate::engine::{Engine, News};

/// Each has a compiler and a Java heap of its own.
const MOST_SCOUTS: u32 = 3;

#[derive(Default)]
pub struct Scouts {
    /// Started when they are first needed, and kept warm.
    workers: Vec<Engine>,
    are_out: bool,
}

impl Scouts {
    /// Sets a scout to work on each spare core, unless they are at work already. They report to `leader`.
    pub fn send_out(&mut self, leader: &Engine, workspace: &Workspace, options: &RepairOptions) {
        if std::mem::replace(&mut self.are_out, true) {
            return;
        }
        let cores = leptos::prelude::window().navigator().hardware_concurrency() as u32;
        let count = cores.saturating_sub(1).min(MOST_SCOUTS);
        self.workers.resize_with(count as usize, || {
            let leader = leader.clone();
            // If a scout fails, the leader does its share.
            Engine::new(move |news| {
                if let News::Event(Event::Barren(barren)) = news {
                    leader.tell(barren);
                }
            })
        });
        for (index, worker) in (1..).zip(&self.workers) {
            worker.submit(Task::Scout(workspace.clone(), options.clone(), Share { index, of: count + 1 }));
        }
    }

    pub fn recall(&mut self) {
        if std::mem::take(&mut self.are_out) {
            self.workers.iter().for_each(|worker| worker.submit(Task::Stop));
        }
    }
}
