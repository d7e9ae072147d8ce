//! Weighs the cures, and decides whether to offer one or to ask.

use darn_protocol::{Check, Effect, Patch, Question};
use darn_runner::{Error, Program};

use crate::agenda::Cure;
use crate::cases::{Case, Tested};
use crate::evidence::{self, Behaviour, End, Evidence, Notes, Observation};
use crate::ranker::{self, Features, TRUSTED, TRUSTED_WITHOUT_EXPECTATION};
use crate::repairer::Repairer;
use crate::{mistakes, question, validator};

const MOST_EFFECTS: usize = 3;
/// A further patch is not shown if it is less likely than this.
const NEGLIGIBLE: f64 = 0.02;

/// Cures that no probe tells apart.
pub struct Rival<'r> {
    /// The likeliest spelling.
    cure: &'r Cure,
    index: usize,
    pub behaviour: &'r Behaviour,
    pub probability: f64,
    /// The indices of all that behave so.
    members: Vec<usize>,
}

#[derive(Default)]
pub struct Verdict {
    /// Likeliest first.
    pub patches: Vec<Patch>,
    pub is_trusted: bool,
    /// The probability that no cure is right.
    pub doubt: f64,
    pub question: Option<Question>,
    /// What has become of the user's own fix.
    pub own_fix: Option<String>,
    /// For each cure, where it stands.
    pub standings: Vec<Standing>,
    /// One for each time that cures were weighed.
    pub deliberations: Vec<Deliberation>,
}

#[derive(Clone, Default)]
pub struct Standing {
    /// Of its behaviour among all, from 0.
    pub rank: usize,
    pub rivals: usize,
    pub percent: u8,
    /// The index of the cure that speaks for its behaviour, and that of the best.
    pub spokesman: usize,
    pub best: usize,
    /// An input for which it differs from the best, with the best's result as the one before.
    pub difference: Option<Effect>,
}

/// All that the ranker was given, for fitting it.
#[derive(Default)]
pub struct Deliberation {
    pub patches: Vec<Patch>,
    /// One for each patch, and then one for the chance that none is right.
    pub features: Vec<Features>,
}

/// `written` is the program as the user has it, and `original` the first version of it that compiles. The indices are
/// of the cures that the patches are.
pub async fn reach(
    repairer: &mut Repairer<'_>,
    written: &Program,
    original: Tested<'_>,
    cures: &[Cure],
    is_widened: bool,
    notes: &mut Notes,
) -> Result<(Verdict, Vec<usize>), Error> {
    if cures.is_empty() {
        return Ok(Default::default());
    }
    // What threads do cannot be seen in one run of each probe.
    let evidence = match repairer.trouble.exists() {
        true => Evidence::default(),
        false => Evidence::gather(repairer, original, cures, notes).await?,
    };
    let mut features = Vec::new();
    for index in 0..cures.len() {
        features.push(evidence::of_cure(repairer, &evidence, cures, index).await?);
    }
    features.push(evidence::of_nothing(repairer, original.cases, cures, is_widened));
    let probabilities = ranker::probabilities(&features);
    let (rivals, doubt) = (rivals(cures, &evidence, &probabilities), probabilities[cures.len()]);
    let is_asserted = validator::assertions_run(original.program, original.cases) > 0;
    let is_crash = |case: &&Case| repairer.trial.has_no_expectation(case) && repairer.trial.fails(case);
    let crash = original.cases.iter().find(is_crash).filter(|_| !is_asserted);
    let is_trusted = rivals[0].probability >= if crash.is_some() { TRUSTED_WITHOUT_EXPECTATION } else { TRUSTED };

    let patch = |cure: &Cure| cure.mended().patch(written, original.cases, &repairer.trial);
    let likely =
        rivals.iter().enumerate().filter(|(at, rival)| *at == 0 || !is_trusted || rival.probability >= NEGLIGIBLE);
    let shown = Vec::from_iter(likely.take(repairer.options.patches as usize).map(|(_, rival)| rival));
    let patches = shown.iter().map(|rival| Patch {
        confidence: Some((100.0 * rival.probability) as u8),
        effects: effects(&evidence, &evidence.original, rival.behaviour),
        mistakes: mistakes::of_cure(written, rival.cure),
        ..patch(rival.cure)
    });
    let patches = patches.collect();
    let all = cures.iter().filter(|_| repairer.is_observed).map(patch).collect();
    let question = match crash {
        Some(crash) => about_crash(repairer, written, crash, &rivals).await?,
        None if is_trusted => None,
        None => question::telling(written, &evidence, &rivals),
    };
    let mut standings = vec![Standing::default(); cures.len()];
    for (rank, rival) in rivals.iter().enumerate() {
        let difference = effects(&evidence, rivals[0].behaviour, rival.behaviour).into_iter().next();
        let (percent, spokesman, best) = ((100.0 * rival.probability) as u8, rival.index, rivals[0].index);
        let standing = Standing { rank, rivals: rivals.len(), percent, spokesman, best, difference };
        rival.members.iter().for_each(|&member| standings[member] = standing.clone());
    }
    let deliberation = Deliberation { patches: all, features };
    Ok((
        Verdict { patches, is_trusted, doubt, question, own_fix: None, standings, deliberations: vec![deliberation] },
        shown.iter().map(|rival| rival.index).collect(),
    ))
}

/// Likeliest first.
fn rivals<'r>(cures: &'r [Cure], evidence: &'r Evidence, probabilities: &[f64]) -> Vec<Rival<'r>> {
    let mut order = Vec::from_iter(0..cures.len());
    order.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
    let mut rivals: Vec<Rival> = Vec::new();
    for index in order {
        let (behaviour, probability) = (evidence.cures.get(index).unwrap_or(&evidence.original), probabilities[index]);
        match rivals.iter_mut().find(|rival| evidence.is_telling() && rival.behaviour.difference(behaviour) == 0.0) {
            Some(rival) => {
                rival.probability += probability;
                rival.members.push(index);
            }
            None => rivals.push(Rival { cure: &cures[index], index, behaviour, probability, members: vec![index] }),
        }
    }
    rivals.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    rivals
}

/// Of a `main` that has crashed, nobody has said what it should print instead.
async fn about_crash(
    repairer: &mut Repairer<'_>,
    written: &Program,
    crash: &Case,
    rivals: &[Rival<'_>],
) -> Result<Option<Question>, Error> {
    let Some(check) = crash.run(written) else { return Ok(None) };
    let (named, mut consoles) = (darn_checks::Named { name: "probe".into(), check }, Vec::new());
    for rival in rivals.iter().take(question::MOST_ANSWERS) {
        let program = &rival.cure.version.program;
        let run = named.run(repairer.machine, repairer.host, program, program.settings.test_budget).await?;
        consoles.extend(run.result.check.map(|it| it.actual));
    }
    Ok(question::asking(written, &named.check, Vec::from_iter(consoles.iter().map(String::as_str))))
}

/// The shortest probes that it changes, each in another way.
fn effects(evidence: &Evidence, before: &Behaviour, behaviour: &Behaviour) -> Vec<Effect> {
    let pairs = before.observations.iter().zip(&behaviour.observations);
    let others = evidence.probes.iter().zip(pairs).filter(|(probe, _)| !probe.is_given);
    let changed = others.filter(|(_, (old, new))| new.end != End::Starved && !old.agrees(new));
    let mut effects = Vec::from_iter(changed.map(|(probe, (old, new))| effect(&probe.check, old, new)));
    effects.sort_by_key(|effect| effect.input.len());
    let mut seen = std::collections::BTreeSet::new();
    effects.into_iter().filter(|it| seen.insert((it.before.clone(), it.after.clone()))).take(MOST_EFFECTS).collect()
}

fn effect(check: &Check, old: &Observation, new: &Observation) -> Effect {
    let gists = question::gists(&[&old.shown, &new.shown]);
    let told = |observation: &Observation, gist: &str| match observation.end {
        End::Thrown if matches!(check, Check::Run(_)) => "crashes".into(),
        End::Endless => "does not end".into(),
        End::Starved => "waits for more input".into(),
        _ => gist.into(),
    };
    Effect { input: check.subject(), before: told(old, &gists[0]), after: told(new, &gists[1]) }
}
