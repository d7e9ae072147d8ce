//! Turns the prior and the evidence into probabilities.
//!
//! Each cure has a score, the weighted sum of its features. So has the chance that none of them is right. The
//! probabilities are the softmax of the scores, and the weights are those in `data/weights.txt`, which [`fit`] writes.

use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

/// A patch is offered if it is at least this likely to be right.
pub const TRUSTED: f64 = 0.65;
/// The same for a crash, where nothing says what the program should print instead.
pub const TRUSTED_WITHOUT_EXPECTATION: f64 = 0.85;

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident = $guess:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Feature { $($(#[$doc])* $name,)* }
        /// Each with the weight that it has until data say otherwise.
        const GUESSES: &[(Feature, f64)] = &[$((Feature::$name, $guess),)*];
    };
}

features! {
    /// The costs of its schemas and places, in nats.
    Cost = -0.6,
    /// At its edits, by how often people make them.
    Surprise = -0.3,
    /// How much more surprising its tokens are than the original's, by the shapes of right code,
    Strangeness = -0.2,
    /// and how many more they are.
    Length = 0.3,
    FurtherSteps = 0.5,
    /// Steps that by themselves have brought the tests nearer.
    ProvenSteps = 2.0,
    /// A step changes what an earlier one wrote.
    Rework = -1.5,
    /// It writes a number that is not in the program or its comments, nor near the one that it replaces.
    NewNumbers = -0.7,
    WarningsMended = 1.5,
    WarningsAdded = -2.0,
    WarningsLeft = -1.0,
    /// A test is unfinished before it and after it.
    LeftUnfinished = -4.0,
    /// A step was made to fit the values that pass.
    Synthesised = -0.5,
    /// The logarithm of the number of those that change the same lines. Synthesis finds one idea in many spellings.
    Siblings = -1.0,
    /// The logarithm of the number of witnesses that have run its code,
    Witnesses = 0.4,
    /// and the share of those that now go another way.
    Rerouting = -2.0,
    /// A correction has invented something.
    Invention = -1.5,
    /// Shares of the probes: those that fail only after it,
    NewFailures = -5.0,
    /// those that fail with it but not with another cure,
    FailuresLeft = -3.0,
    /// and those of which it reads less than the original.
    ReadsLess = -3.0,
    /// Some probe fails only after it, while another cure breaks none.
    Breakage = -1.5,
    /// How many fewer results it has than the most varied version, as a logarithm.
    Sameness = -1.5,
    /// It adds code, and yet changes next to no probe.
    Narrowness = -1.5,
    /// It changes probes that take the path of a passing test.
    Disturbance = -2.0,
    /// It turns nearly every probe's result into another that the original has too.
    Reversal = -2.0,
    /// Beside the best cure, by the [invariants](crate::evidence): it goes wrong as the original did,
    Relapses = -3.0,
    /// it prints a number that is not from the input,
    Strangers = -3.0,
    /// and the order of the input matters to it.
    Asymmetry = -1.5,
    /// No probe fails with it, and it changes only those that did.
    OnlyRescues = 1.5,
    DeadStatements = -1.5,
    /// Some statement is entered by no probe, though there are many.
    Unreached = -0.7,
    UnusedVariables = -2.5,
    /// The [oddities](crate::evidence) that it adds or takes away. A count or a sum does not start at 0.
    HeadStart = -1.5,
    /// A loop compares with a variable that keeps its first value, as if it were the best so far.
    NeverUpdated = -1.0,
    /// A loop goes from 0 up to and with its bound, from 1 up to and without, or from `n - 1` down to 1.
    OddRange = -1.0,
    /// `i <= n - 1` or `i < n + 1`.
    Roundabout = -1.5,
    /// Each round assigns a variable that no round reads.
    Overwritten = -1.5,
    /// `this.width = height`.
    Misfiled = -3.0,
    /// A clause picks out some round of a loop.
    SpecialRound = -1.5,
    /// Texts that the program no longer has.
    LostTexts = -1.0,
    /// Variables or calls that it has dropped.
    LostNames = -0.4,
    /// It writes a value that a test expects.
    CopiedValue = -2.0,
    /// It runs an endless loop just once.
    UndoneLoop = -3.0,
    /// The rest are of the chance that no cure is right.
    Nothing = -4.5,
    /// How unlikely a wrong patch is to hit what was expected, as a logarithm.
    Information = -0.7,
    /// The search has been widened, and has still found no better.
    Thoroughness = -0.7,
    /// The logarithm of the number of tests.
    Tests = -1.0,
    /// The logarithm of the number of cures. Where many pass, passing says little.
    Crowd = 0.4,
    /// The cost of the cheapest cure.
    LeastCost = -0.3,
    /// In a large project, the digits of the number of statements that the failing tests enter.
    Haystack = 1.0,
    /// That times the crowd. Of many statements, few are pinned down by tests.
    CrowdedHaystack = 0.5,
    /// No test says what should come out.
    NoExpectation = 0.5,
}

#[derive(Clone, Copy, Debug)]
pub struct Features([f64; GUESSES.len()]);

impl Default for Features {
    fn default() -> Self {
        Self([0.0; GUESSES.len()])
    }
}

impl Index<Feature> for Features {
    type Output = f64;

    fn index(&self, feature: Feature) -> &f64 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f64 {
        &mut self.0[feature as usize]
    }
}

static WEIGHTS: LazyLock<Features> = LazyLock::new(|| {
    let fitted = crate::prior::table(include_str!("../data/weights.txt"));
    Features(std::array::from_fn(|at| fitted.get(&*format!("{:?}", GUESSES[at].0)).copied().unwrap_or(GUESSES[at].1)))
});

/// One for each option.
pub fn probabilities(options: &[Features]) -> Vec<f64> {
    softmax(&WEIGHTS, options)
}

fn softmax(weights: &Features, options: &[Features]) -> Vec<f64> {
    let score = |features: &Features| features.0.iter().zip(weights.0).map(|(x, weight)| x * weight).sum::<f64>();
    let best = options.iter().map(score).fold(f64::MIN, f64::max);
    let odds = Vec::from_iter(options.iter().map(|features| (score(features) - best).exp()));
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

/// The options of one repair, and which of them have proved right.
#[derive(Clone)]
pub struct Example {
    pub options: Vec<Features>,
    pub are_right: Vec<bool>,
}

/// The text of `weights.txt`: the weights under which the right options are likeliest, drawn towards the guesses.
pub fn fit(examples: &[Example]) -> String {
    const ROUNDS: usize = 20_000;
    const PULL: f64 = 3.0;
    let (mut weights, rate) = (Features(std::array::from_fn(|at| GUESSES[at].1)), 0.02 / examples.len().max(1) as f64);
    for _ in 0..ROUNDS {
        let mut slope: [f64; GUESSES.len()] = std::array::from_fn(|at| PULL * (GUESSES[at].1 - weights.0[at]));
        for Example { options, are_right } in examples {
            let probabilities = softmax(&weights, options);
            let right: f64 =
                probabilities.iter().zip(are_right).filter(|(_, is_right)| **is_right).map(|(p, _)| p).sum();
            for ((features, probability), &is_right) in options.iter().zip(probabilities).zip(are_right) {
                let surplus = if is_right { probability / right.max(f64::MIN_POSITIVE) } else { 0.0 } - probability;
                slope.iter_mut().zip(features.0).for_each(|(slope, x)| *slope += surplus * x);
            }
        }
        weights.0.iter_mut().zip(slope).for_each(|(weight, slope)| *weight += rate * slope);
    }
    let lines = GUESSES.iter().map(|&(feature, _)| format!("{:.2}\t{feature:?}\n", weights[feature]));
    format!(
        "# The weight of each feature of src/ranker.rs. Written by `./dev bench ranker`.\n{}",
        String::from_iter(lines)
    )
}
