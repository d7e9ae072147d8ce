//! The time and memory that it takes to grade a large class. Its submissions are made from each exercise's model
//! solution, and no two have the same text.

use std::cell::RefCell;
use std::time::Instant;

use anyhow::Result;
use darn_api::{begin_grading, grade_all, start_thread};
use darn_compiler::{Compiler, Options};
use darn_protocol::{BeginGrading, Exercise, File, Grade, GradeReport};
use darn_rpc::Client;
use darn_text::{Edit, FileId, SourceFile, apply_edits};
use fastrand::Rng;

use crate::memory::peak_megabytes;
use crate::{Benchmarked, faults};

/// Of ten submissions, so many have no mistake, one, and two.
const MISTAKES: [usize; 10] = [0, 0, 0, 1, 1, 1, 1, 1, 2, 2];

pub async fn measure(subjects: &[Benchmarked], count: usize, seed: u64) -> Result<()> {
    for Benchmarked { name, workspace, .. } in subjects {
        let [solution] = &Exercise::solution(&workspace.files)[..] else { continue };
        let export = class(solution, count, &mut Rng::with_seed(seed));
        for repairs in [false, true] {
            let started = Instant::now();
            let request = BeginGrading { exercise: workspace.clone(), export: export.clone() };
            let grading = begin_grading(&mut crate::engine(), request).await?;
            let threads = std::thread::available_parallelism()?.get();
            let workers =
                Vec::from_iter((0..threads).map(|_| Client::new(|inbox| start_thread(darn_bundle::library, inbox))));
            let (grades, mut peaks) = (RefCell::new(vec![Grade::default(); count]), Vec::new());
            for third in Vec::from_iter(0..count).chunks(count.div_ceil(3)) {
                // This resets the peak.
                std::fs::write("/proc/self/clear_refs", "5")?;
                grade_all(&workers, &grading, third, repairs, &|at, grade| grades.borrow_mut()[at] = grade).await;
                peaks.push(format!("{:.0}", peak_megabytes()?));
            }
            let report = GradeReport { criteria: grading.criteria, grades: grades.into_inner() };
            let how_many = |is: fn(&Grade) -> bool| report.grades.iter().filter(|grade| is(grade)).count();
            println!(
                "{name}: {count} by {} criteria in {:.1} s, with peaks of {} MB by thirds. {} fail, and {} get a repair in {} groups.",
                report.criteria.len(),
                started.elapsed().as_secs_f64(),
                peaks.join(", "),
                how_many(Grade::needs_repair),
                how_many(|grade| grade.repair.is_some()),
                report.groups().len(),
            );
        }
    }
    Ok(())
}

fn class(solution: &File, count: usize, random: &mut Rng) -> Vec<File> {
    let source = SourceFile::new(&solution.path, solution.text().map_or("", |text| text));
    let mut compiler = Compiler::new(darn_bundle::library(), Options::default());
    compiler.compile(std::slice::from_ref(&source));
    let possible = faults::possible(&mut compiler, FileId(0));
    let submission = |learner: usize| {
        let mut edits: Vec<Edit> = random.choose_multiple(possible.iter().cloned(), MISTAKES[learner % MISTAKES.len()]);
        edits.sort_by_key(|edit| edit.span.start);
        let text = format!("// By learner {learner}\n{}", apply_edits(&source.text, &edits));
        File::from_bytes(&format!("learner {learner}/{}", solution.path), text.as_bytes())
    };
    (0..count).map(submission).collect()
}
