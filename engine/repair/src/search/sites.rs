//! The suspicious statements of a search, and their sketches. A site's mutations are not made until they are needed.

use std::cell::OnceCell;
use std::rc::Rc;

use darn_compiler::Compiler;
use darn_junit::Ranked;
use darn_protocol::Verdict;
use darn_runner::{Error, Host, Program, Statement};
use darn_text::{Edit, Span, apply_edits};
use serde::{Deserialize, Serialize};

use crate::cases::{Case, Tested};
use crate::clues::Clues;
use crate::draft::Draft;
use crate::repairer::Repairer;
use crate::schemas;
use crate::site::Site;
use crate::sketch::{Cost, Filling, Mutation, Sketch};

/// What a statement with no suspicion at all would add to its sketches' costs.
const UNSUSPECTED: f64 = 90.0;
/// What each doubling of the number of more suspicious statements adds.
const OUTRANKED: Cost = 4;
/// What it adds that some failing test never runs the statement, so that changing it alone cannot be enough.
const INSUFFICIENT: Cost = 40;
/// What it adds that the failure was thrown by another statement.
const ELSEWHERE: Cost = 15;
/// What combining two schemas adds to their own costs.
const COMBINATION: Cost = 60;

/// A statement whose mutations have been made.
pub struct OpenSite {
    pub statement: Statement,
    /// The class and method that a run enters before it can reach the statement. `None` for the user's own holes, which
    /// may be anywhere in the file.
    pub entry: Option<(String, String)>,
    /// Cheapest first.
    mutations: Vec<Rc<Mutation>>,
    handicap: Cost,
}

impl OpenSite {
    pub fn is_reached_by(&self, case: &Case) -> bool {
        self.entry.is_none() || case.coverage.contains_key(&self.statement)
    }

    /// `None` if it has no such mutations.
    pub fn priority(&self, mutations: &[usize]) -> Option<Cost> {
        let costs = mutations.iter().map(|&index| Some(self.mutations.get(index)?.cost + COMBINATION));
        Some(self.handicap + costs.sum::<Option<Cost>>()? - COMBINATION)
    }
}

/// Names a sketch alike in every engine.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SketchId {
    /// By its rank.
    pub site: usize,
    /// In ascending order.
    pub mutations: Vec<usize>,
}

pub struct RankedSketch {
    pub site: Rc<OpenSite>,
    pub sketch: Sketch,
    /// The lower, the sooner it is tried.
    pub priority: Cost,
}

impl RankedSketch {
    /// The whole file with the sketch in it.
    pub fn text(&self, program: &Program, filling: Filling) -> String {
        let (text, span) = (&program.source(self.site.statement.file).text, self.sketch.span());
        apply_edits(text, &[Edit::replace(span, self.sketch.write(text, span, filling))])
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sites {
    /// Most suspicious first.
    ranked: Vec<RankedSite>,
    clues: Clues,
}

#[derive(Serialize, Deserialize)]
struct RankedSite {
    statement: Statement,
    /// What it adds to the costs of its sketches.
    handicap: Cost,
    /// Holds `None` if no schema can change the statement.
    #[serde(skip)]
    open: OnceCell<Option<Rc<OpenSite>>>,
}

impl Sites {
    pub fn new(repairer: &Repairer, Tested { program, cases }: Tested) -> Self {
        let ranking = repairer.ranking(program, cases);
        let failing = cases.iter().filter(|case| case.verdict == Verdict::Failed).count() as u32;
        let threw = |ranked: &Ranked| {
            let at = program.location(ranked.statement);
            cases.iter().flat_map(|case| &case.failed_at).any(|it| it.path == at.path && it.start.line == at.start.line)
        };
        let any_threw = ranking.iter().any(threw);
        let handicap = |ranked: &Ranked| {
            let above = ranking.partition_point(|other| other.score > ranked.score);
            ((1.0 - ranked.score / ranking[0].score) * UNSUSPECTED) as Cost
                + OUTRANKED * (above + 1).ilog2()
                + if ranked.failing < failing { INSUFFICIENT } else { 0 }
                + if any_threw && !threw(ranked) { ELSEWHERE } else { 0 }
        };
        let site = |it: &Ranked| RankedSite { statement: it.statement, handicap: handicap(it), open: OnceCell::new() };
        Self { ranked: ranking.iter().map(site).collect(), clues: repairer.trial.clues(program, cases) }
    }

    pub fn handicaps(&self) -> impl Iterator<Item = Cost> {
        self.ranked.iter().map(|site| site.handicap)
    }

    pub async fn open(&self, program: &Program, host: &dyn Host, rank: usize) -> Result<Option<Rc<OpenSite>>, Error> {
        let RankedSite { statement, handicap, ref open } = self.ranked[rank];
        if let Some(known) = open.get() {
            return Ok(known.clone());
        }
        let find = |compiler: &mut Compiler| {
            let (text, bodies) = (&program.source(statement.file).text, compiler.bodies(statement.file));
            let site = Site::find(compiler, text, &bodies, statement.span, &self.clues)?;
            Some(OpenSite { statement, entry: Some(site.entry()), mutations: schemas::mutations(&site), handicap })
        };
        let site = program.query(host, find).await?;
        Ok(open.get_or_init(|| site.map(Rc::new)).clone())
    }

    /// `None` if its mutations do not combine.
    pub async fn sketch(
        &self,
        program: &Program,
        host: &dyn Host,
        id: &SketchId,
    ) -> Result<Option<RankedSketch>, Error> {
        Ok(self.open(program, host, id.site).await?.and_then(|site| {
            let priority = site.priority(&id.mutations)?;
            let sketch = Sketch::new(id.mutations.iter().map(|&index| site.mutations[index].clone()).collect())?;
            Some(RankedSketch { site, sketch, priority })
        }))
    }

    /// The one sketch that has all of the user's holes.
    pub fn of_draft(&self, compiler: &Compiler, Draft { program, file, stand_ins }: &Draft) -> Option<RankedSketch> {
        let (text, bodies) = (&program.source(*file).text, compiler.bodies(*file));
        let site =
            |&stand_in: &Span| Site::find(compiler, text, &bodies, Site::around(&bodies, stand_in)?, &self.clues);
        let sites: Vec<Site> = stand_ins.iter().map(site).collect::<Option<_>>()?;
        let mutations = sites.iter().zip(stand_ins).map(|(site, &stand_in)| schemas::written::fill(site, stand_in));
        let sketch = Sketch::new(mutations.collect::<Option<_>>()?)?;
        let statement = Statement { file: *file, span: sites.first()?.span };
        let site = Rc::new(OpenSite { statement, entry: None, mutations: Vec::new(), handicap: 0 });
        Some(RankedSketch { site, sketch, priority: 0 })
    }
}
