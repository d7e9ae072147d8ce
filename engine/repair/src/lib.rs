//! Repair by sketches, after SketchFix (Hua, Zhang, Wang and Khurshid, ICSE 2018). docs/repair.md tells how it works.
//!
//! Failing tests point at [places], which become [sites](site). [Schemas](schemas) turn a site into [sketches](sketch): programs with holes,
//! each compiled once. The [search] runs the tests on a sketch, and decides a hole's candidates as a run reaches it. Larger
//! ones come from [synthesis]. The [agenda]
//! puts such steps together into cures. What fails only under some schedule goes first to the schemas for
//! [threads].
//!
//! Passing is cheap, so cures are weighed by the [prior] and by [evidence], and the [verdict] is a patch or a [question].
//! A [reference] solution answers such questions, and lends its code.
//!
//! The [baseline] settles what must be mended, and a patch is reported only after it has passed the [validator]. Test
//! code is never changed. The order of the search depends on nothing but the workspace: wall time only cuts it short.

mod agenda;
mod baseline;
mod cases;
mod clues;
mod corrected;
mod course;
mod declarations;
mod disguises;
mod donors;
mod draft;
mod evidence;
mod excuses;
mod initialisers;
mod leads;
mod mismatch;
mod mistakes;
mod numbers;
mod oracle;
mod own_fix;
mod patch;
mod places;
mod prior;
mod proposals;
mod question;
mod ranker;
mod recording;
mod reference;
mod regressions;
mod repairer;
mod rounds;
mod schemas;
mod search;
mod site;
mod sketch;
mod slip;
mod synthesis;
mod threads;
mod tokens;
mod trial;
mod validator;
mod verdict;
mod warmth;
mod witnesses;

pub use reference::{make_key, repair, with_solution};
pub use repairer::RepairInput;
pub use search::SketchJob;

/// For our tests and benchmarks, and for the commands that fit the data.
#[doc(hidden)]
pub mod inspection {
    pub use crate::course::deliberate;
    pub use crate::prior::{Pair, fit as fit_prior};
    pub use crate::ranker::{Example, fit as fit_ranker};
    pub use crate::reference::kept_share;
    pub use crate::search::{Survey, survey};
    pub use crate::verdict::Deliberation;
}
