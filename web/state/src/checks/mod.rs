//! The checks of the program that runs, and what the user is typing to make more. The checks themselves are a file of
//! the workspace, so they are saved and sent as all files are.

mod correction;
pub(crate) mod reenactment;

use darn_protocol::{CallCheck, Check, File, RunCheck};

pub use self::correction::Correction;
pub(crate) use self::correction::kept_run;
pub use self::reenactment::GAP;
use crate::{Project, Shared, Text};

#[derive(Default)]
pub struct Checks {
    /// The form that is open.
    pub draft: Option<Draft>,
    /// Samples that were pasted and not yet added when another form was opened.
    pub(crate) set_aside: Option<Draft>,
    pub correction: Correction,
    /// Whether another program has been pasted over the one that they were written for.
    pub may_be_left_over: bool,
    /// The row of Try it whose result the user is about to type, until the page has put the caret there.
    pub asked_row: Option<usize>,
    path: String,
    /// What `all` was read from.
    text: Text,
    all: Shared<Vec<Check>>,
    unreadable: Option<String>,
    /// The file as it was before a removal, until it changes again.
    removed: Option<File>,
}

/// It stays as it was typed, whatever is edited meanwhile.
#[derive(Clone, Debug, PartialEq)]
pub enum Draft {
    Samples(String),
    Correction,
    /// A run's check, and what is to take its place.
    Edit {
        old: RunCheck,
        new: RunCheck,
    },
}

impl Checks {
    pub fn all(&self) -> &Shared<Vec<Check>> {
        &self.all
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Why the file cannot be read. Nothing is added to such a file.
    pub fn unreadable(&self) -> Option<&str> {
        self.unreadable.as_deref()
    }

    pub fn calls(&self) -> impl Iterator<Item = &CallCheck> {
        self.all.iter().filter_map(|check| if let Check::Call(call) = check { Some(call) } else { None })
    }

    pub fn runs(&self) -> impl Iterator<Item = &RunCheck> {
        self.all.iter().filter_map(|check| if let Check::Run(run) = check { Some(run) } else { None })
    }

    /// By its name as a test, without the class.
    pub fn named(&self, name: &str) -> Option<&Check> {
        Check::named(&self.all).find(|(own, _)| own == name).map(|(_, check)| check)
    }

    pub fn can_restore(&self) -> bool {
        self.removed.is_some()
    }

    pub(crate) fn follow(&mut self, text: &Text, path: String) {
        if self.path != path {
            *self = Self { path, ..Self::default() };
        }
        if self.text != *text {
            let read = Check::read(text, &self.path);
            (self.text, self.unreadable) = (text.clone(), read.as_ref().err().cloned());
            self.all.set(read.unwrap_or_default());
        }
    }

    pub(crate) fn change(&mut self, project: &mut Project, change: impl FnOnce(&mut Vec<Check>)) {
        let mut all = self.all.to_vec();
        change(&mut all);
        let keeps_given = self.all.iter().all(|check| !is_given(project, check) || all.contains(check));
        if self.unreadable.is_none() && keeps_given && all != *self.all {
            self.write(project, (!all.is_empty()).then(|| Check::file(&all, &self.path)));
        }
    }

    /// In place of any other of the same call or input, which it would contradict.
    pub(crate) fn put(&mut self, project: &mut Project, new: Check) {
        self.change(project, |all| match all.iter_mut().find(|old| is_rival(old, &new)) {
            Some(old) => *old = new,
            None => all.push(new),
        });
    }

    /// One check, or else all of the user's own.
    pub(crate) fn remove(&mut self, project: &mut Project, name: Option<&str>) {
        let before = project.file(&self.path).cloned();
        match name {
            Some(name) => {
                let index = Check::named(&self.all).position(|(own, _)| own == name);
                self.change(project, |all| index.into_iter().for_each(|index| drop(all.remove(index))));
            }
            None => {
                let given = Vec::from_iter(self.all.iter().filter(|check| is_given(project, check)).cloned());
                self.write(project, (!given.is_empty()).then(|| Check::file(&given, &self.path)));
            }
        }
        self.removed = before;
    }

    pub(crate) fn restore(&mut self, project: &mut Project) {
        if let Some(file) = self.removed.take() {
            self.write(project, Some(file));
        }
    }

    fn write(&mut self, project: &mut Project, file: Option<File>) {
        self.may_be_left_over &= file.is_some();
        match file {
            Some(file) => project.add(file),
            None => project.delete(&self.path),
        }
        project.run_now();
        self.removed = None;
        self.follow(project.text(), self.path.clone());
    }
}

/// Whether a check is a teacher's, which the learner cannot change.
pub fn is_given(project: &Project, check: &Check) -> bool {
    project.assignment().is_some_and(|exercise| exercise.checks.contains(check))
}

/// Whether a file is one that the page shows as checks, and not as text.
pub fn holds_checks(path: &str) -> bool {
    path.rsplit('/').next() == Some(Check::FILE_NAME)
}

/// Whether two checks are of the same run or call.
pub(crate) fn is_rival(one: &Check, other: &Check) -> bool {
    match (one, other) {
        (Check::Run(a), Check::Run(b)) if a.input.is_some() => {
            (&a.input, &a.arguments, &a.main) == (&b.input, &b.arguments, &b.main)
        }
        (Check::Call(a), Check::Call(b)) => (a.call.trim(), &a.within) == (b.call.trim(), &b.within),
        _ => one == other,
    }
}
