//! Grading a class's submissions to an [exercise](crate::Exercise).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{File, Patch, Request, Workspace};

/// What one learner has handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub name: String,
    pub files: Vec<File>,
    /// Why it cannot be graded, in a sentence.
    pub trouble: Option<String>,
}

/// A test or a check of the teacher's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Criterion {
    /// As `package.Class.method`.
    pub name: String,
    pub title: String,
}

/// A row of the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub name: String,
    /// One for each criterion. There are none if it could not be run.
    pub results: Vec<CriterionResult>,
    /// What is wrong with it as a whole, in a sentence.
    pub trouble: Option<String>,
    /// Of one that fails, if Darn trusts any.
    pub repair: Option<Patch>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CriterionResult {
    pub passed: bool,
    /// Why not.
    pub message: Option<String>,
}

/// Submissions that need the same repair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RepairGroup {
    /// What they do, such as `divide integers`. Code is between backticks.
    pub slip: String,
    /// Their positions among the grades.
    pub members: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GradeReport {
    pub criteria: Vec<Criterion>,
    pub grades: Vec<Grade>,
}

impl Grade {
    pub fn unrun(name: &str, trouble: String) -> Self {
        Self { name: name.into(), trouble: Some(trouble), ..Self::default() }
    }

    pub fn passed(&self) -> usize {
        self.results.iter().filter(|result| result.passed).count()
    }

    /// Whether it has been run, and has failed something.
    pub fn needs_repair(&self) -> bool {
        self.passed() < self.results.len()
    }

    /// What it does wrong, such as `divides integers`.
    pub fn mistakes(&self) -> Vec<String> {
        self.slips().into_iter().map(singular).collect()
    }

    /// Each once.
    fn slips(&self) -> Vec<&str> {
        let mut slips = Vec::from_iter(self.repair.iter().flat_map(|patch| &patch.mistakes).map(|it| &*it.slip));
        slips.sort_unstable();
        slips.dedup();
        slips
    }
}

impl GradeReport {
    /// The largest first. A submission with several mistakes is in several.
    pub fn groups(&self) -> Vec<RepairGroup> {
        let mut members = BTreeMap::<&str, Vec<usize>>::new();
        for (position, grade) in self.grades.iter().enumerate() {
            grade.slips().into_iter().for_each(|slip| members.entry(slip).or_default().push(position));
        }
        let mut groups =
            Vec::from_iter(members.into_iter().map(|(slip, members)| RepairGroup { slip: slip.into(), members }));
        groups.sort_by_key(|group| std::cmp::Reverse(group.members.len()));
        groups
    }
}

/// `divides integers` for `divide integers`.
fn singular(slip: &str) -> String {
    match slip.split_once(' ').unwrap_or((slip, "")) {
        (verb @ ("do" | "miss"), rest) => format!("{verb}es {rest}"),
        ("have", rest) => format!("has {rest}"),
        (verb, rest) => format!("{verb}s {rest}"),
    }
}

impl std::fmt::Display for RepairGroup {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.members.len() {
            1 => write!(f, "1 {}", singular(&self.slip)),
            count => write!(f, "{count} {}", self.slip),
        }
    }
}

/// Finds the submissions among files as a course system exports them, and what they are to be graded by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeginGrading {
    /// It may be a draft.
    pub exercise: Workspace,
    /// Yet to be decoded.
    pub export: Vec<File>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grading {
    /// It is no draft.
    pub exercise: Workspace,
    pub criteria: Vec<Criterion>,
    /// By name.
    pub submissions: Vec<Submission>,
}

impl Request for BeginGrading {
    type Progress = ();
    type Response = Grading;
}

/// Runs one submission against the teacher's checks and tests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradeSubmission {
    pub exercise: Workspace,
    pub criteria: Vec<Criterion>,
    pub submission: Submission,
    /// Whether to look for its repair too.
    pub repairs: bool,
}

impl Grading {
    pub fn request(&self, position: usize, repairs: bool) -> GradeSubmission {
        let (exercise, criteria) = (self.exercise.clone(), self.criteria.clone());
        GradeSubmission { exercise, criteria, submission: self.submissions[position].clone(), repairs }
    }
}

impl Request for GradeSubmission {
    type Progress = ();
    type Response = Grade;

    fn files(&mut self) -> Option<&mut Vec<File>> {
        Some(&mut self.exercise.files)
    }
}

/// Makes a CSV file of the grid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExportGrades(pub GradeReport);

impl Request for ExportGrades {
    type Progress = ();
    type Response = File;
}
