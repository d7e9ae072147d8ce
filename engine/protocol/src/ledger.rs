//! Spares a connection the files that have not changed, which in a large project are nearly all.

use serde::{Deserialize, Serialize};

use crate::{File, Request};

/// The files that were last sent. Each end of a connection keeps one.
#[derive(Default)]
pub struct Ledger(Vec<File>);

/// A request whose workspace has no files, and how those differ from the last that were sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Abridged {
    request: Request,
    files: usize,
    /// By ascending position.
    changed: Vec<(usize, File)>,
}

impl Ledger {
    pub fn abridge(&mut self, mut request: Request) -> Abridged {
        let mut changed = Vec::new();
        if let Some(workspace) = request.task.workspace_mut() {
            let old = std::mem::replace(&mut self.0, std::mem::take(&mut workspace.files));
            let new = self.0.iter().enumerate().filter(|&(position, file)| old.get(position) != Some(file));
            changed.extend(new.map(|(position, file)| (position, file.clone())));
        }
        Abridged { request, files: self.0.len(), changed }
    }

    /// Must be given every request that the other end has abridged, in order.
    pub fn restore(&mut self, Abridged { mut request, files, changed }: Abridged) -> Request {
        self.0.truncate(files);
        for (position, file) in changed {
            match self.0.get_mut(position) {
                Some(old) => *old = file,
                None => self.0.push(file),
            }
        }
        if let Some(workspace) = request.task.workspace_mut() {
            workspace.files.clone_from(&self.0);
        }
        request
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Task, Workspace};

    #[test]
    fn only_changed_files_travel() {
        let (mut sender, mut receiver) = (Ledger::default(), Ledger::default());
        for (texts, sent) in [("abc", 3), ("axc", 1), ("ax", 0), ("axyz", 2), ("", 0), ("a", 1)] {
            let files: Vec<_> = texts.chars().map(|text| File::from_text("file", &text.to_string())).collect();
            receiver.restore(sender.abridge(Request { id: 0, task: Task::Stop }));
            let task = Task::Refresh(Workspace { files: files.clone(), ..Workspace::default() });
            let abridged = sender.abridge(Request { id: 1, task });
            assert_eq!(abridged.changed.len(), sent);
            assert_eq!(receiver.restore(abridged).task.workspace_mut().unwrap().files, files);
        }
    }
}
