//! The grid of submissions and checks, and the groups of those that need the same repair.

mod submission;

use darn_protocol::{Criterion, CriterionResult, ExportGrades, Grade, RepairGroup};
use leptos::prelude::*;

use self::submission::Submission;
use super::open::FileButton;
use crate::desk::Desk;
use crate::grader::Grader;
use crate::panels::Sentence;

#[component]
pub fn Grades() -> impl IntoView {
    let (desk, grader): (Desk, Grader) = (expect_context(), expect_context());
    let Grader { report, activity, trouble, .. } = grader;
    let (chosen, slip) = (RwSignal::new(None), RwSignal::new(None::<String>));
    let groups = Memo::new(move |_| report.read().groups());
    // The positions of the rows, which a chosen group narrows.
    let listed = Memo::new(move |_| match groups.read().iter().find(|it| Some(&it.slip) == slip.read().as_ref()) {
        Some(group) => group.members.clone(),
        None => (0..report.read().grades.len()).collect(),
    });
    let take = move |arrival| {
        chosen.set(None);
        grader.grade(arrival);
    };
    let group = move |group: RepairGroup| {
        let (text, own) = (group.to_string(), StoredValue::new(group.slip));
        let is_chosen = move || slip.get() == Some(own.get_value());
        let toggle = move |_| slip.set((!untrack(is_chosen)).then(|| own.get_value()));
        view! { <button aria-pressed=move || is_chosen().to_string() on:click=toggle><Sentence text /></button> }
    };
    let export = move |_| desk.export("grades.csv".into(), desk.ask(ExportGrades(report.get_untracked())));
    view! {
        <p class="quiet grading">"Choose what your course system exported: folders, zips, Java files or Darn files. Each submission runs alone, against this exercise's own checks and tests. Nothing is uploaded."</p>
        <div class="line">
            <FileButton label="Choose files or a zip…" take />
            <FileButton label="Choose a folder…" is_folder=true take />
            <Show when=move || !report.read().grades.is_empty()><button on:click=export>"Export CSV"</button></Show>
            <Show when=move || activity.read().is_some()><button on:click=move |_| grader.stop()>"Stop"</button></Show>
            <p class="quiet" role="status">{activity}</p>
        </div>
        <p class="bad" role="alert">{trouble}</p>
        <Show when=move || !groups.read().is_empty()>
            <div class="line groups" role="group" aria-label="The same repair">{move || groups.get().into_iter().map(group).collect_view()}</div>
        </Show>
        {move || chosen.get().map(|position| view! { <Submission position listed chosen /> })}
        <Show when=move || !listed.read().is_empty()><Grid listed chosen /></Show>
    }
}

#[component]
fn Grid(listed: Memo<Vec<usize>>, chosen: RwSignal<Option<usize>>) -> impl IntoView {
    let Grader { report, .. } = expect_context();
    let criteria = Memo::new(move |_| report.read().criteria.clone());
    let heading =
        |(Criterion { title, .. }, number): (Criterion, u32)| view! { <th scope="col" title=title>{number}</th> };
    let cell = |CriterionResult { passed, message }| {
        let (tone, sign, verdict) = if passed { ("good", "✓", "Passed") } else { ("bad", "✕", "Failed") };
        view! { <td class=tone title=message><span role="img" aria-label=verdict>{sign}</span></td> }
    };
    let row = move |position: usize| {
        let grade = Memo::new(move |_| report.read().grades.get(position).cloned().unwrap_or_default());
        let rest = move || {
            let (grade, count) = (grade.get(), criteria.read().len());
            let (score, slips) = (format!("{} of {count}", grade.passed()), grade.mistakes().join("; "));
            let Grade { results, trouble, .. } = grade;
            let span = if results.is_empty() { count + 1 } else { 1 };
            view! {
                <td>{score}</td>
                {results.into_iter().map(cell).collect_view()}
                <td class="remarks" colspan=span><Sentence text=trouble.unwrap_or(slips) /></td>
            }
        };
        view! {
            <tr aria-current=move || (chosen.get() == Some(position)).then_some("true")>
                <th scope="row"><button class="plain" on:click=move |_| chosen.set(Some(position))>{move || grade.read().name.clone()}</button></th>
                {rest}
            </tr>
        }
    };
    view! {
        <div class="grid" tabindex="0" role="group" aria-label="Grades">
            <table>
                <thead><tr>
                    <th scope="col">"Name"</th><th scope="col">"Passed"</th>
                    {move || criteria.get().into_iter().zip(1..).map(heading).collect_view()}
                    <th scope="col">"Remarks"</th>
                </tr></thead>
                <tbody><For each=move || listed.get() key=Clone::clone children=row /></tbody>
            </table>
        </div>
        <details class="legend">
            <summary>"What the columns are"</summary>
            <ol>{move || criteria.get().into_iter().map(|criterion| view! { <li>{criterion.title}</li> }).collect_view()}</ol>
        </details>
    }
}
