//! Where a slice starts: at a variable, a watch, or a part of a statement.

use darn_classlib::readings::Role;
use darn_protocol::{Index, Location, View};
use darn_runner::Error;
use darn_vm::{Flow, Read, Ref, Spot, Storage, Value};

use super::LONGEST_CODE;
use super::slicer::Slicer;
use crate::code::{Code, words};
use crate::digest::Event;
use crate::evaluation::{self, Evaluations, GAP_STEPS, Objects, Part};
use crate::expressions::Snippet;
use crate::replay::Replay;
use crate::scene::{self, Cursor};
use crate::values::{Inspector, Named, PAGE, Shape, cut};
use crate::variables::{self, Site, inspect};

/// Asking about an array or a collection also asks about this many of its parts.
const PARTS: usize = 12;

pub struct Question {
    /// Such as `total is 12`.
    pub text: String,
    pub location: Location,
    pub index: Index,
    /// It has had all flows from the moment `start` on.
    pub slicer: Slicer,
    pub start: Event,
}

/// A value, the places that hold it, and the flows by which it came to those from the program's own.
struct Held {
    text: String,
    spots: Vec<(Spot, Storage)>,
    flows: Vec<Flow>,
}

pub async fn of_value(
    replay: &mut Replay<'_>,
    cursor: &Cursor,
    view: &View,
    path: &[String],
) -> Result<Option<Question>, Error> {
    let mark = replay.go(cursor.event.index).await?;
    let Some(site) = Site::all(&mut replay.recording.code, &replay.machine.vm).nth(cursor.frame) else {
        return Ok(None);
    };
    let probe = cursor.probe(&replay.recording.code);
    let watched = view.watches.iter().position(|watch| Some(watch) == path.first());
    let snippets = if watched.is_some() { scene::watches(replay, &site, view).await? } else { Vec::new() };
    let watch = watched.and_then(|at| snippets[at].as_ref().ok());
    let mut slicer = Slicer::default();
    let look = |inspector: &mut Inspector, code: &mut Code| {
        let roots = site.roots(inspector.vm, probe);
        let Held { text, spots, flows } = hold(inspector, &site, roots, watch, path)?;
        // The flows mean something only while the classes of a watch are defined.
        slicer = Slicer::default();
        spots.into_iter().for_each(|(spot, storage)| slicer.ask_about(spot, storage));
        slicer.take(code, inspector.vm, &flows);
        Some(text)
    };
    let text = inspect(replay, &mark, look).await?;
    let line = if cursor.frame == 0 { replay.point(&cursor.event).line } else { site.method.line_at(site.instruction) };
    let location = replay.recording.code.location(site.method.file, line);
    Ok(text.map(|text| Question { text, location, index: cursor.event.index, slicer, start: cursor.event }))
}

fn hold(
    inspector: &mut Inspector,
    site: &Site,
    mut roots: Vec<Named>,
    watch: Option<&Snippet>,
    path: &[String],
) -> Option<Held> {
    let (mut spots, mut flows, first) = (Vec::new(), Vec::new(), path.first()?);
    inspector.vm.begin_logging_flows();
    if let Some(watch) = watch.filter(|_| roots.iter().all(|root| root.name != *first)) {
        let value = watch.run(inspector, site).ok()??;
        flows = inspector.vm.end_logging_flows();
        inspector.vm.begin_logging_flows();
        // Its local variables are passed to it from outside the run.
        let passed = roots.iter().filter(|root| path.len() == 1 && words(first).any(|word| word == root.name));
        spots.extend(passed.filter_map(|root| Some((root.spot?, Storage::Contents))));
        roots = vec![Named::new(first, value, "L", flows.last().map(|result| result.to))];
    }
    let value = variables::follow(inspector, &roots, path, PAGE)?;
    spots.extend(value.spot.map(|spot| (spot, storage(&value.name))));
    spots.extend(value.reference().into_iter().flat_map(|object| contents(inspector, object)));
    flows.extend(inspector.vm.end_logging_flows());
    let name = path.iter().enumerate().map(|(position, name)| match name.starts_with(char::is_alphabetic) {
        _ if position == 0 => name.clone(),
        true => format!(".{name}"),
        false => format!("[{name}]"),
    });
    Some(Held { text: format!("{} is {}", name.collect::<String>(), inspector.text(&value)), spots, flows })
}

fn storage(name: &str) -> Storage {
    match name.rsplit('.').next().filter(|name| name.starts_with(char::is_alphabetic)) {
        Some(field) => Storage::Field(field.into()),
        None => Storage::Contents,
    }
}

/// The places of what an object is shown with. To find those of a collection runs Java, whose flows lead on from them.
fn contents(inspector: &mut Inspector, object: Ref) -> Vec<(Spot, Storage)> {
    let mut spots = Vec::from_iter(inspector.vm.objects().state_spot(object).map(|it| (it, Storage::Contents)));
    if let Shape::Parts(parts) = &*inspector.shape(object, PAGE) {
        spots.extend(parts.first.iter().take(PARTS).filter_map(|part| Some((part.spot?, storage(&part.name)))));
    }
    spots
}

/// About the part at a position among those that are shown, or else about all that the statement prints.
pub async fn of_part(
    replay: &mut Replay<'_>,
    evaluations: &mut Evaluations,
    cursor: &Cursor,
    position: Option<usize>,
) -> Result<Option<Question>, Error> {
    if !cursor.is_at_statement(&replay.recording.code) {
        return Ok(None);
    }
    let evaluation = evaluations.at(replay, cursor.event, Objects::All).await?;
    let (code, file) = (&replay.recording.code, evaluation.file);
    let parts = Vec::from_iter(evaluation.telling_parts(code));
    let is_inside = |part: &Part, outer: &Part| outer.span != part.span && outer.span.contains(part.span);
    let outermost = |among: &[&Part]| {
        Vec::from_iter(
            among.iter().filter(|part| !among.iter().any(|outer| is_inside(part, outer))).map(|&it| it.clone()),
        )
    };
    let asked = match position.map(|position| parts.get(position)) {
        Some(None) => return Ok(None),
        Some(Some(&part)) => vec![part.clone()],
        // `printf` gives its stream back.
        None => outermost(&Vec::from_iter(parts.iter().copied().filter(|part| part.value != "PrintStream"))),
    };
    let told =
        asked.iter().map(|part| format!("{} is {}", cut(&code.phrase(file, part.span), LONGEST_CODE), part.value));
    let text = Some(Vec::from_iter(told).join(", ")).filter(|it| !it.is_empty()).unwrap_or("this line runs".into());
    let location = code.location(file, replay.point(&cursor.event).line);

    // A condition's value is in no register, so the question is about what it has compared.
    let compared = |outer: &Part| {
        let inner = parts.iter().copied().filter(|part| is_inside(part, outer) && part.role != Role::Settled);
        [outermost(&Vec::from_iter(inner)), vec![outer.clone()]].concat()
    };
    let mut wanted = Vec::from_iter(
        asked.iter().flat_map(|it| if it.role == Role::Settled { compared(it) } else { vec![it.clone()] }),
    );
    wanted.sort_by_key(|part| (part.gap, part.number));
    let (mut slicer, mut start) = (Slicer::default(), cursor.event);
    if position.is_none() {
        // What is printed depends on the conditions that let it be printed.
        let method = replay.point(&cursor.event).method.clone();
        let first = method.text.statements.iter().find(|(_, span)| *span == evaluation.span).map(|it| it.0);
        first.into_iter().for_each(|instruction| slicer.ask_about_arrival(method.clone(), instruction));
    }
    let mut later: Option<Index> = None;
    for in_gap in wanted.chunk_by(|a, b| a.gap == b.gap).rev() {
        start = replay.event(in_gap[0].gap).await?;
        if let Some(later) = later.replace(start.index).filter(|&later| later > start.index + 1) {
            super::follow(replay, &mut slicer, start.index + 1, later).await?;
        }
        follow_gap(replay, &mut slicer, &start, in_gap).await?;
    }
    Ok(Some(Question { text, location, index: cursor.event.index, slicer, start }))
}

/// Gives the slicer the flows of one gap, and asks about each of some parts where it is read.
async fn follow_gap(replay: &mut Replay<'_>, slicer: &mut Slicer, gap: &Event, parts: &[Part]) -> Result<(), Error> {
    let start = replay.go(gap.index).await?;
    start.restore(&mut replay.machine.vm);
    let (limit, mut stretches) = (replay.machine.limit(Some(GAP_STEPS / 20)), Vec::new());
    loop {
        replay.machine.vm.begin_logging_flows();
        let reads = evaluation::next_reads(replay, gap, limit).await?;
        let flows = replay.machine.vm.end_logging_flows();
        let is_wanted = |read: &&Read| parts.iter().any(|part| part.number == read.number);
        let wanted = Vec::from_iter(reads.iter().flatten().filter(is_wanted).cloned());
        let mark = (!wanted.is_empty()).then(|| start.advanced(&mut replay.machine.vm));
        stretches.push((flows, wanted, mark));
        if reads.is_none() {
            break;
        }
    }
    for (flows, reads, mark) in stretches.into_iter().rev() {
        for read in reads {
            read.spot.into_iter().for_each(|spot| slicer.ask_about(spot, Storage::Contents));
            let (Value::Ref(object), Some(mark)) = (read.value, &mark) else { continue };
            let look = |inspector: &mut Inspector, _: &mut Code| {
                inspector.vm.begin_logging_flows();
                (
                    if object.is_null() { Vec::new() } else { contents(inspector, object) },
                    inspector.vm.end_logging_flows(),
                )
            };
            let (spots, flows) = inspect(replay, mark, look).await?;
            spots.into_iter().for_each(|(spot, storage)| slicer.ask_about(spot, storage));
            slicer.take(&mut replay.recording.code, &replay.machine.vm, &flows);
        }
        slicer.take(&mut replay.recording.code, &replay.machine.vm, &flows);
    }
    Ok(())
}
