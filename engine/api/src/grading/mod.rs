//! Grades submissions to an exercise. Each runs alone, under limits, against the teacher's own checks and tests.

mod assembly;
mod export;
mod spreadsheet;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use darn_checks::Key;
use darn_junit::Suite;
use darn_protocol::{
    BeginGrading, Check, Criterion, CriterionResult, Exercise, ExploreOptions, Grade, GradeSubmission, Grading,
    Permission, Problem, RepairOptions, TestResult, Verdict, Workspace,
};
use darn_rpc::Client;
use darn_runner::Error;

pub use self::spreadsheet::grades_as_csv;
use crate::engine::Loaded;
use crate::{Engine, make_exercise};

/// A test may take this many times the steps of the model solution's longest, and at least so many.
const SLACK: u64 = 50;
const LEAST_STEPS: u64 = 50_000_000;
const HEAP_MEGABYTES: u32 = 128;
const SECONDS_FOR_A_REPAIR: u32 = 2;
const SECONDS_FOR_SCHEDULES: u32 = 2;
const LONGEST_MESSAGE: usize = 400;

pub async fn begin_grading(
    engine: &mut Engine,
    BeginGrading { exercise, export }: BeginGrading,
) -> Result<Grading, Error> {
    if Exercise::read(&exercise.files).map_err(Error::Refused)?.is_some_and(|it| it.learner.is_some()) {
        return Err(Error::Refused(
            "This is what a learner has handed in. Grade with your own copy of the exercise.".into(),
        ));
    }
    let workspace = make_exercise(engine, exercise).await?;
    let exercise = read(&workspace)?;
    let Loaded { compiled, .. } = engine.load(&workspace).await?;
    let title = |(name, check): (String, &Check)| Criterion {
        title: Some(check.subject())
            .filter(|it| !it.is_empty())
            .map_or(name.clone(), |subject| format!("{name}: {subject}")),
        name: format!("{}.{name}", Check::CLASS),
    };
    let mut criteria = Vec::from_iter(Check::named(&exercise.checks).map(title));
    let tests = Suite::discover(&compiled.program, None).method_names();
    criteria.extend(
        tests.into_iter().map(|name| Criterion { title: name.rsplit('.').next().unwrap_or_default().into(), name }),
    );
    if !exercise.key.is_empty() {
        criteria
            .push(Criterion { name: darn_checks::key_test(), title: format!("{} more inputs", exercise.key.len()) });
    }
    let editable = workspace
        .files
        .iter()
        .filter(|it| it.is_java_source() && exercise.permission(&it.path) == Permission::Editable);
    let submissions = export::submissions(export, &Vec::from_iter(editable.map(|file| assembly::name_of(&file.path))))?;
    Ok(Grading { exercise: workspace, criteria, submissions })
}

fn read(workspace: &Workspace) -> Result<Exercise, Error> {
    Ok(Exercise::read(&workspace.files).map_err(Error::Refused)?.unwrap_or_default())
}

/// Whatever is wrong with a submission goes into its grade.
pub async fn grade(engine: &mut Engine, request: GradeSubmission) -> Result<Grade, Error> {
    let name = &request.submission.name;
    match run(engine, &request).await {
        Err(Error::Refused(why)) => Ok(Grade::unrun(name, why)),
        graded => graded,
    }
}

async fn run(
    engine: &mut Engine,
    GradeSubmission { exercise: given, criteria, submission, repairs }: &GradeSubmission,
) -> Result<Grade, Error> {
    let exercise = read(given)?;
    let mut workspace = assembly::assemble(given, &exercise, submission).map_err(Error::Refused)?;
    let settings = &mut workspace.settings;
    (settings.test_budget, settings.heap_megabytes) = (Some(LEAST_STEPS.max(SLACK * exercise.steps)), HEAP_MEGABYTES);
    let Loaded { compiled, runtime, host } = engine.load(&workspace).await?;
    let (program, machine, budget) = (&compiled.program, &mut runtime.machine, workspace.settings.test_budget);
    let mut suite = Suite::discover(program, None);
    suite.retain(&|name| criteria.iter().any(|it| it.name == name));
    let mut executed = Vec::new();
    for check in darn_checks::discover(program, None)? {
        executed.push(check.run(machine, host, program, budget).await?);
    }
    executed.extend(darn_junit::run(machine, host, program, &suite, &mut |_| ControlFlow::Continue(())).await?);
    executed.extend(Key::test(machine, host, program, budget).await?);
    let mut tests = Vec::from_iter(executed.into_iter().map(|it| it.result));
    let error = compiled.report.problems.iter().find(|problem| problem.is_error()).cloned();
    if tests.iter().any(|test| test.threaded && !test.verdict.is_failing()) {
        fail_by_schedules(engine, &workspace, &mut tests).await?;
    }
    let results = criteria.iter().map(|criterion| result(criterion, &tests, error.is_some())).collect();
    let mut grade =
        Grade { name: submission.name.clone(), results, trouble: trouble(error.as_ref(), &tests), repair: None };
    if *repairs && grade.needs_repair() {
        // The program under test must not be able to read it, so it comes in only now.
        Exercise::set_solution(&mut workspace.files, Exercise::solution(&given.files));
        let locked = [exercise.read_only, exercise.hidden].concat();
        let options = RepairOptions {
            locked,
            budget_seconds: SECONDS_FOR_A_REPAIR,
            should_end: true,
            ..RepairOptions::default()
        };
        let report = darn_repair::repair(engine.load(&workspace).await?.for_repair(&options, &drop), &options).await;
        grade.repair = report.ok().and_then(|report| report.patches.into_iter().next().or(report.correction));
    }
    Ok(grade)
}

/// That threads have passed under one schedule says little.
async fn fail_by_schedules(engine: &mut Engine, workspace: &Workspace, tests: &mut [TestResult]) -> Result<(), Error> {
    let options = ExploreOptions { budget_seconds: SECONDS_FOR_SCHEDULES, ..ExploreOptions::default() };
    for search in engine.explore(workspace, &options, &drop).await?.searches.iter().filter(|it| it.finding.is_some()) {
        for test in tests.iter_mut().filter(|test| format!("{}.{}", test.class, test.name) == search.subject) {
            (test.verdict, test.message) =
                (Verdict::Failed, Some("It fails under another schedule of its threads.".into()));
        }
    }
    Ok(())
}

/// No invocation of a test may fail, and one must pass. As with `javac`, nothing passes in a program that does not compile.
fn result(criterion: &Criterion, tests: &[TestResult], has_errors: bool) -> CriterionResult {
    let is_own =
        |test: &&TestResult| format!("{}.{}", test.class, test.name).split('[').next() == Some(&criterion.name);
    let why = match tests
        .iter()
        .filter(is_own)
        .min_by_key(|test| (!test.verdict.is_failing(), test.verdict != Verdict::Passed))
    {
        _ if has_errors => "The program does not compile.",
        Some(test) if test.verdict.is_failing() => test.message.as_deref().unwrap_or("It fails."),
        Some(test) if test.verdict == Verdict::Skipped => "It was skipped.",
        Some(_) => return CriterionResult { passed: true, message: None },
        None => "It could not be run.",
    };
    CriterionResult { passed: false, message: Some(why[..why.floor_char_boundary(LONGEST_MESSAGE)].into()) }
}

fn trouble(error: Option<&Problem>, tests: &[TestResult]) -> Option<String> {
    let unfinished = || tests.iter().find(|test| test.verdict == Verdict::Unfinished)?.cutoff;
    let limit = || tests.iter().find_map(|test| test.limit.clone());
    let is_out_of_memory = |test: &TestResult| test.message.as_ref().is_some_and(|it| it.contains("OutOfMemoryError"));
    match (error, unfinished()) {
        (Some(error), _) => Some(format!("It does not compile. {}: {}", error.location, error.message)),
        (None, Some(cutoff)) if cutoff.is_proof() => Some("It runs without end.".into()),
        (None, Some(_)) => Some("It runs for too long, and was stopped.".into()),
        (None, None) if tests.iter().any(is_out_of_memory) => {
            Some(format!("It needs more than {HEAP_MEGABYTES} MB of memory."))
        }
        (None, None) => limit(),
    }
}

/// Shares some of the submissions among workers. One that brings a worker down gets a row that says so.
pub async fn grade_all(
    workers: &[Client],
    grading: &Grading,
    positions: &[usize],
    repairs: bool,
    hear: &dyn Fn(usize, Grade),
) {
    // Those who have handed in the same files get the same grade.
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for &position in positions {
        let submission = &grading.submissions[position];
        let files = Vec::from_iter(submission.files.iter().map(|it| (&it.path, it.contents.as_bytes())));
        alike.entry((files, &submission.trouble)).or_default().push(position);
    }
    let (groups, next) = (Vec::from_iter(alike.into_values()), Cell::new(0));
    let work = async |worker: &Client| {
        while let Some(group) = groups.get(next.replace(next.get() + 1)) {
            let graded = worker.call(grading.request(group[0], repairs), drop).await;
            let grade = graded.unwrap_or_else(|failure| Grade::unrun("", format!("It could not be graded: {failure}")));
            group
                .iter()
                .for_each(|&at| hear(at, Grade { name: grading.submissions[at].name.clone(), ..grade.clone() }));
        }
    };
    futures::future::join_all(workers.iter().map(work)).await;
}
