//! The suspicious statements of a search, and their sketches. A site's mutations are not made until they are needed.

use std::cell::RefCell;
use std::rc::Rc;

use darn_compiler::Compiler;
use darn_protocol::Suspect;
use darn_runner::{Error, Host, Program, Statement};
use darn_syntax::Hole;
use darn_text::{Edit, apply_edits};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::cases::Case;
use crate::clues::Clues;
use crate::donors::Donors;
use crate::draft::Draft;
use crate::places::Place;
use crate::schemas::{self, Batch};
use crate::site::Site;
use crate::sketch::{Cost, Filling, Mutation, Sketch};

/// A draft is tried in so many ways, where its holes are for statements.
const MOST_SKETCHES_OF_A_DRAFT: usize = 400;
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
    /// Whether a sketch may have several of them.
    combines: bool,
}

impl OpenSite {
    fn bare(statement: Statement, entry: Option<(String, String)>) -> Self {
        Self { statement, entry, mutations: Vec::new(), handicap: 0, combines: false }
    }

    /// Whether it is the user's own holes.
    pub fn is_draft(&self) -> bool {
        self.entry.is_none()
    }

    pub fn is_reached_by(&self, case: &Case) -> bool {
        self.is_draft() || case.coverage.contains_key(&self.statement)
    }

    /// How often the unchanged program comes to it, as far as that is known.
    pub fn arrivals_in(&self, case: &Case) -> u64 {
        case.coverage.get(&self.statement).copied().unwrap_or(0)
    }

    /// `None` if it has no such mutations.
    pub fn priority(&self, mutations: &[usize]) -> Option<Cost> {
        if mutations.len() > 1 && !self.combines {
            return None;
        }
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

#[derive(Clone)]
pub struct RankedSketch {
    pub site: Rc<OpenSite>,
    pub sketch: Sketch,
    /// The lower, the sooner it is tried.
    pub priority: Cost,
}

impl RankedSketch {
    pub fn edit(&self, program: &Program, filling: Filling) -> Edit {
        let (text, span) = (&program.source(self.site.statement.file).text, self.sketch.span());
        Edit::replace(span, self.sketch.write(text, span, filling))
    }

    /// The whole file with the sketch in it.
    pub fn text(&self, program: &Program, filling: Filling) -> String {
        apply_edits(&program.source(self.site.statement.file).text, &[self.edit(program, filling)])
    }

    /// The first line that it changes.
    pub fn line(&self, program: &Program, filling: Filling) -> String {
        let Statement { file, span } = self.site.statement;
        let (text, span) = (&program.source(file).text, self.sketch.span().to(span));
        let new = self.sketch.write(text, span, filling);
        let mut old = text[span.range()].lines().map(str::trim).filter(|line| !line.is_empty());
        let mut lines = new.lines().map(str::trim).filter(|line| !line.is_empty());
        let line = lines.clone().find(|line| line.contains("??")).or_else(|| lines.find(|&it| Some(it) != old.next()));
        line.unwrap_or("(nothing)").into()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sites {
    /// Most suspicious first.
    places: Vec<Place>,
    pub clues: Clues,
    /// By rank. `None` if no schema can change the statement.
    #[serde(skip)]
    open: RefCell<FxHashMap<usize, Option<Rc<OpenSite>>>>,
    #[serde(skip)]
    donors: Donors,
}

impl Sites {
    pub fn new(places: Vec<Place>, clues: Clues) -> Self {
        Self { places, clues, open: RefCell::default(), donors: Donors::default() }
    }

    /// For each site, what its cheapest sketch costs at least. Each place is a site for each batch of schemas.
    pub fn least_costs(&self) -> impl Iterator<Item = Cost> {
        self.places.iter().flat_map(|place| Batch::ALL.map(|batch| place.handicap + batch.least_cost()))
    }

    /// For people.
    pub fn suspect(&self, program: &Program, statement: Statement, after: &str) -> Suspect {
        let place = self.places.iter().find(|place| place.statement == statement);
        place.unwrap_or(&Place::given(statement)).suspect(program, after)
    }

    async fn with_site<T>(
        &self,
        program: &Program,
        host: &dyn Host,
        statement: Statement,
        make: impl Fn(&Site) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let find = |compiler: &mut Compiler| {
            let (text, bodies) = (&program.source(statement.file).text, compiler.bodies(statement.file));
            make(&Site::find(compiler, text, &bodies, statement.span, &self.clues)?)
        };
        program.query(host, find).await
    }

    /// A sketch with the statement's condition as its hole, if it has one.
    pub async fn flipping(
        &self,
        program: &Program,
        host: &dyn Host,
        statement: Statement,
    ) -> Result<Option<RankedSketch>, Error> {
        let make = |site: &Site| {
            let open = OpenSite::bare(statement, Some(site.entry()));
            Some(RankedSketch { site: open.into(), sketch: Sketch::new(vec![schemas::flip(site)?])?, priority: 0 })
        };
        self.with_site(program, host, statement, make).await
    }

    pub async fn open(&self, program: &Program, host: &dyn Host, rank: usize) -> Result<Option<Rc<OpenSite>>, Error> {
        let (&Place { statement, handicap, .. }, batch) =
            (&self.places[rank / Batch::ALL.len()], Batch::ALL[rank % Batch::ALL.len()]);
        if let Some(known) = self.open.borrow().get(&rank) {
            return Ok(known.clone());
        }
        let donors = self.donors.near(program, statement.file);
        let open = |site: &Site| {
            let mutations = schemas::mutations(site, &donors, batch);
            Some(Rc::new(OpenSite {
                mutations,
                handicap,
                combines: batch == Batch::Early,
                ..OpenSite::bare(statement, Some(site.entry()))
            }))
        };
        let site = self.with_site(program, host, statement, open).await?;
        self.open.borrow_mut().insert(rank, site.clone());
        Ok(site)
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

    /// The sketches that have all of the user's holes, cheapest first. Each has at most one that is synthesised.
    pub fn of_draft(
        &self,
        compiler: &Compiler,
        Draft { program, file, stand_ins }: &Draft,
    ) -> Option<Vec<RankedSketch>> {
        let (text, bodies) = (&program.source(*file).text, compiler.bodies(*file));
        let site = |it: &Hole| Site::find(compiler, text, &bodies, Site::around(&bodies, it.span)?, &self.clues);
        let sites: Vec<Site> = stand_ins.iter().map(site).collect::<Option<_>>()?;
        let cost = |mutations: &Vec<Rc<Mutation>>| mutations.iter().map(|mutation| mutation.cost).sum::<Cost>();
        let mut all = vec![Vec::new()];
        for (site, &stand_in) in sites.iter().zip(stand_ins) {
            let ways = schemas::written::fill(site, stand_in, stand_ins.len() == 1);
            all = all.iter().flat_map(|it| ways.iter().map(move |way| [it, &[way.clone()][..]].concat())).collect();
            all.retain(|mutations| mutations.iter().filter(|mutation| mutation.is_synthesised()).count() <= 1);
            all.sort_by_key(cost);
            all.truncate(MOST_SKETCHES_OF_A_DRAFT);
        }
        let statement = Statement { file: *file, span: sites.first()?.span };
        let site = Rc::new(OpenSite::bare(statement, None));
        let ranked = |mutations| {
            Some(RankedSketch { site: site.clone(), priority: cost(&mutations), sketch: Sketch::new(mutations)? })
        };
        Some(Vec::from_iter(all.into_iter().filter_map(ranked))).filter(|sketches| !sketches.is_empty())
    }
}
