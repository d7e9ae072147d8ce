//! A patch is explained with the values of the run.

use std::cell::RefCell;

use darn_api::Engine;
use darn_protocol::*;
use darn_share::Example;
use pollster::block_on;

use crate::examples::as_opened;
use crate::{engine, workspaces};

fn scene(engine: &mut Engine, workspace: &Workspace, aim: Aim, watches: Vec<String>) -> Scene {
    let shown = RefCell::new(None);
    let hear = |progress| {
        if let TraceProgress::Shown(scene) = progress {
            shown.replace(scene);
        }
    };
    block_on(engine.trace(workspace, &View { aim, watches, ..View::default() }, &hear)).unwrap();
    *shown.take().unwrap()
}

/// Watches are compiled and run by themselves, so they are a second witness. Gives how many values they have borne out.
fn check(engine: &mut Engine, mut workspace: Workspace, patch: &Patch) -> Result<usize, String> {
    let story = patch.story.as_ref().ok_or("it has no story")?;
    let test =
        patch.mended.first().map_or(format!("{}.{}", Check::CLASS, Exercise::KEY_TEST), |test| test.name.clone());
    workspace.settings.test = Some(test).filter(|name| !name.ends_with(".main"));
    let from = story.before[0].index;
    for Valued { expression, value, is_assigned } in &story.values {
        let after = Aim::Step { from, stride: Stride::Over, direction: Direction::Forward };
        let scene =
            scene(engine, &workspace, if *is_assigned { after } else { Aim::Index(from) }, vec![expression.clone()]);
        // A watch cannot read input, so what is read must be found in the check.
        let was_typed = || {
            workspace
                .files
                .iter()
                .filter(|it| it.path == Check::FILE_NAME)
                .filter_map(File::text)
                .any(|it| it.contains(value.trim_matches(['"', '-']).trim_end_matches(".0")))
        };
        let is_borne_out =
            scene.watches[0].text == *value || scene.watches[0].is_error && expression.contains(".next") && was_typed();
        if !is_borne_out || !story.sentence.contains(value) {
            return Err(format!("{expression} is {}, and not as in: {}", scene.watches[0].text, story.sentence));
        }
    }
    let Glimpse { location, variables, .. } = &story.before[0];
    let scene = scene(engine, &workspace, Aim::Index(from), variables.iter().map(|it| it.0.clone()).collect());
    let watched = Vec::from_iter(scene.watches.into_iter().map(|it| (it.name, it.text)));
    if scene.frames[0].location.start.line != location.start.line || watched != *variables {
        return Err(format!("{:?} is not {watched:?}", story.before[0]));
    }
    Ok(story.values.len())
}

fn check_all(programs: impl IntoIterator<Item = (String, Workspace)>, least_values: usize) {
    let (mut engine, mut values, mut failures) = (engine(), 0, Vec::new());
    for (name, workspace) in programs {
        let options = RepairOptions { patches: 1, budget_seconds: 2, ..RepairOptions::default() };
        let Some(patch) =
            block_on(engine.repair(&workspace, &options, &drop)).ok().and_then(|it| it.patches.into_iter().next())
        else {
            continue;
        };
        let compiles = block_on(engine.check(&workspace)).unwrap().problems.iter().all(|problem| !problem.is_error());
        // Code with errors has no run to compare, and threads part wherever their schedules do.
        match check(&mut engine, workspace, &patch) {
            Ok(count) => values += count,
            Err(why) if compiles && patch.schedules == 0 => failures.push(format!("{name}: {why}")),
            Err(_) => {}
        }
    }
    assert!(failures.is_empty() && values >= least_values, "{values} values\n{}", failures.join("\n"));
}

#[test]
fn the_values_in_an_example_s_story_are_those_of_its_run() {
    let mut engine = engine();
    let opened = workspaces("static/examples").into_iter().map(|(name, workspace)| {
        (name, as_opened(&mut engine, Example::new(workspace.files).unwrap().snapshot.workspace).unwrap())
    });
    check_all(opened, 15);
}

fn beginners(half: &str) -> impl Iterator<Item = (String, Workspace)> {
    workspaces(&format!("tests/beginners/{half}")).into_iter().map(|(name, mut workspace)| {
        let sample = workspace.files.iter().find(|file| file.path == "sample.txt").and_then(File::text).cloned();
        workspace.files.retain(|file| file.is_java_source() && !file.path.contains('/'));
        let checks = samples(&sample.unwrap_or_default()).into_iter().map(Check::Run);
        Check::add(&mut workspace.files, Check::FILE_NAME, checks).unwrap();
        (name, workspace)
    })
}

#[test]
fn the_values_in_a_beginner_s_story_are_those_of_the_run() {
    check_all(beginners("tuning"), 50);
}

#[test]
fn so_are_they_in_the_other_half() {
    check_all(beginners("held-out"), 50);
}

#[test]
fn a_story_says_what_was_skipped_and_why() {
    let mut engine = engine();
    let draft = Example::new(crate::workspace("static/examples/71-tickets").files).unwrap().snapshot.workspace;
    let workspace = as_opened(&mut engine, draft).unwrap();
    let patch = block_on(engine.repair(&workspace, &RepairOptions::default(), &drop)).unwrap().patches.remove(0);
    let story = patch.story.unwrap();
    assert_eq!(story.sentence, "`age` is 65, so `age > 65` is false, and line 10 is skipped.");
    assert_eq!([&*story.before[1].what, &*story.after[1].what], ["return 12;", "return 8;"]);
}
