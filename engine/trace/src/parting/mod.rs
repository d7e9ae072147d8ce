//! Finds the first moment at which a failing run and the run of its patch part.
//!
//! The two are compared at *landmarks*: entries, exits, and the statements that the patch leaves alone. They have parted in
//! the *stretch* between two landmarks if they come to different ones next, or have other values there.

mod pairs;
mod run;
mod telling;

use std::rc::Rc;

use darn_protocol::Index;
use darn_protocol::Story;
use darn_runner::{EntryPoint, Error, Host, Machine, Program};
use darn_text::{FileId, Span};
use darn_vm::Probe;

use self::pairs::Pairs;
use self::run::{Run, Stretch};
use crate::code::Point;

/// Up to so many landmarks, the values are compared at each. A constant or a type may have changed far from its uses.
const FEW_LANDMARKS: usize = 600;
const MOST_COMPARED: usize = 3000;

#[derive(PartialEq)]
enum Landmark {
    /// With its span in the original.
    Statement(FileId, Span),
    Call(Probe, Rc<str>),
}

/// `None` if they do not part early enough, or at anything that can be shown.
pub async fn parting(
    machine: &mut Machine,
    host: &dyn Host,
    original: &Program,
    patched: &Program,
    entry: &EntryPoint,
) -> Result<Option<Story>, Error> {
    let mut failing = Run::record(machine, host, original, entry).await?;
    let mut mended = Run::record(machine, host, patched, entry).await?;
    let pairs = Pairs::between(failing.code_mut(), mended.code_mut());
    let ours = landmarks(&failing, |file, span| pairs.kept(file, span));
    let theirs = landmarks(&mended, |file, span| pairs.origin(file, span));
    let mut compared = 0;
    for at in 0..ours.len().min(theirs.len()) {
        let (next, other) = (ours.get(at + 1), theirs.get(at + 1));
        // The recording may have been cut off.
        if next.is_none() && !failing.is_complete() || other.is_none() && !mended.is_complete() {
            break;
        }
        let has_turned = next.map(|it| &it.landmark) != other.map(|it| &it.landmark);
        if has_turned || at < FEW_LANDMARKS || ours[at].leads_to_edit || theirs[at].leads_to_edit {
            let stretch = failing.stretch(machine, host, ours[at].index, next.map(|it| it.index)).await?;
            let instead = mended.stretch(machine, host, theirs[at].index, other.map(|it| it.index)).await?;
            if has_turned || stretch.differs(&instead) {
                let told = story(machine, host, [(&mut failing, stretch), (&mut mended, instead)], &pairs).await?;
                let Some(later) = ours.get(at + 2).filter(|_| told.is_none()) else { return Ok(told) };
                // Where a method lacks its first statement, the failing run has done nothing yet.
                let stretch = failing.stretch(machine, host, ours[at].index, Some(later.index)).await?;
                let instead = mended.stretch(machine, host, theirs[at].index, other.map(|it| it.index)).await?;
                return story(machine, host, [(&mut failing, stretch), (&mut mended, instead)], &pairs).await;
            }
            compared += 1;
        }
        if compared > MOST_COMPARED {
            break;
        }
    }
    Ok(None)
}

async fn story(
    machine: &mut Machine,
    host: &dyn Host,
    [(failing, stretch), (mended, instead)]: [(&mut Run, Stretch); 2],
    pairs: &Pairs,
) -> Result<Option<Story>, Error> {
    let (stretch, instead) =
        (failing.evaluate(machine, host, stretch).await?, mended.evaluate(machine, host, instead).await?);
    let ours = telling::Side { code: failing.code(), stretch: &stretch };
    let Some(told) = telling::tell(&ours, &telling::Side { code: mended.code(), stretch: &instead }, pairs) else {
        return Ok(None);
    };
    let telling::Told { sentence, instead, location, values, moments: [index, other] } = told;
    let (before, after) = (failing.glimpses(machine, host, index).await?, mended.glimpses(machine, host, other).await?);
    Ok(Some(Story { sentence, instead, location, values, before, after }))
}

struct Passed {
    index: Index,
    landmark: Landmark,
    /// Whether any statement that the patch changes runs between it and the next.
    leads_to_edit: bool,
}

fn landmarks(run: &Run, original: impl Fn(FileId, Span) -> Option<Span>) -> Vec<Passed> {
    let landmark = |point: &Point| match point.probe {
        Probe::Statement => {
            original(point.method.file, point.span()).map(|it| Landmark::Statement(point.method.file, it))
        }
        probe => Some(Landmark::Call(probe, point.method.name.clone())),
    };
    // For each call in progress, whether it is in a statement that the patch changes.
    let (mut passed, mut calls) = (Vec::<Passed>::new(), Vec::new());
    for event in run.events() {
        let (point, index) = (&run.code()[event.point], event.index);
        let landmark = landmark(point);
        match point.probe {
            Probe::Entry => calls.push(false),
            Probe::Statement => calls.last_mut().into_iter().for_each(|it| *it = landmark.is_none()),
            _ if point.closes() => _ = calls.pop(),
            _ => {}
        }
        passed.extend(landmark.map(|landmark| Passed { index, landmark, leads_to_edit: false }));
        if let Some(last) = passed.last_mut() {
            last.leads_to_edit |= calls.last() == Some(&true);
        }
    }
    passed
}
