//! Grades a class in a worker of its own. The grades stay while their dialog is closed.

use std::sync::Arc;

use darn_protocol::{BeginGrading, Disclosure, Grade, GradeReport, Grading};
use darn_rpc::Client;
use leptos::prelude::*;

use crate::browser::files::Arriving;
use crate::store::Store;
use crate::task::Task;
use crate::workers;

#[derive(Clone, Copy)]
pub struct Grader {
    pub grading: RwSignal<Arc<Grading>>,
    /// Of the submissions that have been run so far.
    pub report: RwSignal<GradeReport>,
    /// What is being done.
    pub activity: RwSignal<Option<String>>,
    pub trouble: RwSignal<Option<String>>,
    store: Store,
    task: Task,
}

impl Grader {
    pub fn start(store: Store) -> Self {
        let (grading, report, activity, trouble, task) = Default::default();
        let grader = Self { grading, report, activity, trouble, store, task };
        let openings = store.select(|state| state.document.openings);
        Effect::watch(move || openings.get(), move |_, _, _| grader.forget(), false);
        grader
    }

    pub fn grade(self, arrival: Arriving) {
        self.forget();
        self.activity.set(Some("Reading the submissions…".into()));
        self.task.start(async move {
            self.trouble.set(self.work(workers::engine(), arrival).await.err());
            self.activity.set(None);
        });
    }

    pub fn stop(self) {
        self.task.stop();
        self.activity.set(None);
    }

    fn forget(self) {
        self.stop();
        self.trouble.set(None);
        self.report.set(GradeReport::default());
    }

    /// The whole grid comes first, since repairs take far longer.
    async fn work(self, worker: Client, arrival: Arriving) -> Result<(), String> {
        let (export, exercise) = (arrival.await?.files, self.store.peek(|state| state.project.revision().workspace()));
        let begun = worker.call_retrying(BeginGrading { exercise, export }, drop).await;
        let grading = Arc::new(begun.map_err(|failure| failure.to_string())?);
        self.grading.set(grading.clone());
        self.report.set(GradeReport { criteria: grading.criteria.clone(), grades: Vec::new() });
        for (position, submission) in grading.submissions.iter().enumerate() {
            self.activity.set(Some(format!("Running {} of {}…", position + 1, grading.submissions.len())));
            let grade = worker.call_retrying(grading.request(position, false), drop).await;
            let grade =
                grade.unwrap_or_else(|why| Grade::unrun(&submission.name, format!("It could not be run: {why}")));
            self.report.write().grades.push(grade);
        }
        // A learner could otherwise grade their own work, and get the patch that the exercise keeps from them.
        if self.store.peek(|state| state.repair.most_disclosure() < Disclosure::Patch) {
            return Ok(());
        }
        let failing = self
            .report
            .with_untracked(|it| Vec::from_iter((0..it.grades.len()).filter(|&at| it.grades[at].needs_repair())));
        for (done, &position) in failing.iter().enumerate() {
            self.activity.set(Some(format!("Looking for repair {} of {}…", done + 1, failing.len())));
            if let Ok(grade) = worker.call_retrying(grading.request(position, true), drop).await {
                self.report.write().grades[position] = grade;
            }
        }
        Ok(())
    }
}
