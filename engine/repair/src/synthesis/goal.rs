//! The values that a term must have.

use darn_arithmetic::{Kind, Number};

use super::{Sort, State};

/// A condition's values are the bits of a word, and some of those are for states that no run had.
const MOST_STATES_OF_A_CONDITION: usize = 52;
const MOST_STATES_OF_A_NUMBER: usize = 22;
/// A test may have rounded the number that it names. The runs decide.
const TOLERANCE: f64 = 2e-3;

/// The ways in which one test passes. Each is a value for each state in which the run came to the hole.
pub struct Example {
    pub paths: Vec<Vec<(State, Number)>>,
    /// A test that passes as it is may also pass with other values than its own.
    pub is_required: bool,
}

/// For each example its paths, with states by their columns.
pub struct Goal(pub Vec<Vec<Vec<(usize, Number)>>>);

impl Goal {
    /// With the state of each column. Each example has its share of them, and the rest of a long path is left out.
    pub fn of(examples: &[&Example], sort: Sort) -> (Self, Vec<State>) {
        let most = if sort == Sort::Truth { MOST_STATES_OF_A_CONDITION } else { MOST_STATES_OF_A_NUMBER };
        let (mut states, mut goal) = (Vec::<State>::new(), Vec::new());
        for (done, example) in examples.iter().enumerate() {
            let room = states.len() + (most - states.len()).div_ceil((examples.len() - done).div_ceil(2));
            let mut column = |(state, value): &(State, Number)| {
                let at = states.iter().position(|known| known == state).unwrap_or(states.len());
                states.extend((at == states.len() && at < room).then(|| state.clone()));
                (at < states.len()).then_some((at, *value))
            };
            goal.push(example.paths.iter().map(|path| path.iter().filter_map(&mut column).collect()).collect());
        }
        (Self(goal), states)
    }

    pub fn accepts(&self, value_at: impl Fn(usize) -> Option<Number>) -> bool {
        let follows = |path: &Vec<(usize, Number)>| path.iter().all(|&(at, wanted)| is_near(value_at(at), wanted));
        self.0.iter().all(|paths| paths.iter().any(follows))
    }
}

pub fn is_near(value: Option<Number>, wanted: Number) -> bool {
    match (value.map(|it| it.to(wanted.kind())), wanted.kind()) {
        (Some(value), Kind::Float | Kind::Double) => match (value.to(Kind::Double), wanted.to(Kind::Double)) {
            (Number::Double(a), Number::Double(b)) => {
                a.to_bits() == b.to_bits() || (a - b).abs() <= TOLERANCE * b.abs()
            }
            _ => false,
        },
        (value, _) => value == Some(wanted),
    }
}
