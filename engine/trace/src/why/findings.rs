//! The writes and conditions that a slice has come to, as a graph. Node 0 is the question, and node `n` is finding `n - 1`.

use std::collections::BTreeSet;
use std::rc::Rc;

use darn_protocol::Bearing;
use darn_text::Span;
use darn_vm::{Flow, Target};
use rustc_hash::FxHashMap;

use crate::code::{Code, Method};
use crate::values::Named;

/// So many writes that the value was computed from get a node each. All else has one for each place in the code.
const MOST_WRITES: usize = 40;

pub struct Finding {
    pub subject: Subject,
    pub bearing: Bearing,
    /// An instruction of the user's code.
    pub place: Option<(Rc<Method>, u32)>,
    /// The VM's count just after it.
    pub ticks: u64,
    pub repeats: u32,
}

/// A label such as `total =` is to be followed by the value.
pub enum Subject {
    Variable { label: String, value: Named },
    Parameter { label: String, value: Named },
    Result { label: String, value: Named },
    Condition,
    Other(&'static str),
}

/// Findings with the same key are one node.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    method: *const Method,
    instruction: u32,
    /// Tells those of one instruction apart: by the parameter, or by where the branch went.
    detail: u32,
    bearing: Bearing,
}

#[derive(Default)]
pub struct Findings {
    all: Vec<Finding>,
    /// Each with the count of ticks at which it was last met.
    merged: FxHashMap<Key, (usize, u64)>,
    writes: usize,
    /// From a node to one that it was made from.
    edges: BTreeSet<(usize, usize)>,
    /// The last condition, which may have several branches: its ticks, its span and its node.
    pub last_condition: Option<(u64, Span, usize)>,
}

impl Findings {
    pub fn all(&self) -> &[Finding] {
        &self.all
    }

    pub fn is_full(&self) -> bool {
        self.writes >= MOST_WRITES
    }

    pub fn inputs(&self, node: usize) -> Vec<u32> {
        self.edges.range((node, 0)..(node + 1, 0)).map(|&(_, input)| input as u32).collect()
    }

    pub fn link(&mut self, reader: usize, node: usize) {
        self.edges.extend((reader != node).then_some((reader, node)));
    }

    pub fn bearing(&self, node: usize) -> Bearing {
        node.checked_sub(1).map_or(Bearing::Value, |at| self.all[at].bearing)
    }

    /// Gives its node.
    pub fn add(&mut self, mut finding: Finding, detail: u32) -> usize {
        if finding.bearing == Bearing::Value && !self.is_full() {
            self.writes += 1;
            self.all.push(finding);
            return self.all.len();
        } else if finding.bearing == Bearing::Value {
            finding.bearing = Bearing::Indirect;
        }
        let (method, instruction) =
            finding.place.as_ref().map_or((std::ptr::null(), 0), |it| (Rc::as_ptr(&it.0), it.1));
        let (key, ticks) = (Key { method, instruction, detail, bearing: finding.bearing }, finding.ticks);
        let (node, last_met) = self.merged.entry(key).or_insert_with(|| {
            self.all.push(finding);
            (self.all.len(), ticks)
        });
        self.all[*node - 1].repeats += u32::from(std::mem::replace(last_met, ticks) != ticks);
        *node
    }
}

impl Subject {
    /// Of a write in the user's code. `None` if it has no name in the source.
    pub fn of(code: &Code, method: &Method, instruction: u32, flow: &Flow, target: &Target) -> Option<Self> {
        let local = |slot, instruction| method.locals_at(instruction).find(|local| local.slot == slot);
        let value = |descriptor: &str| Named::new("", flow.value(descriptor), descriptor, None);
        let variable = |name: &str, descriptor| Self::Variable { label: format!("{name} ="), value: value(descriptor) };
        Some(match *target {
            Target::Parameter { slot } => local(slot, 0)
                .map(|it| Self::Parameter { label: format!("{} =", it.name), value: value(&it.descriptor) })?,
            // A variable is live only after its first store, which may be fused with the instruction before that.
            Target::Register { slot } => local(slot, instruction + 1)
                .or_else(|| local(slot, instruction + 2))
                .map(|it| variable(&it.name, &it.descriptor))?,
            Target::Field { ref name, ref descriptor } => variable(name, descriptor),
            Target::Element { index, descriptor } => {
                let target = method.assigned_at(instruction).map_or("", |span| code.text(method.file, span));
                variable(&format!("{}[{index}]", array_of(target)), descriptor)
            }
            Target::Result => {
                Self::Result { label: format!("{} returned", method.title()), value: value(method.result()) }
            }
            Target::Allocation => Self::Other("never set since new"),
        })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Variable { label, value }, Self::Variable { label: theirs, value: other }) => {
                label == theirs && value.value == other.value
            }
            (Self::Other(text), Self::Other(theirs)) => text == theirs,
            _ => false,
        }
    }

    /// Of a store that the library has made on some statement's behalf.
    pub fn stored(flow: &Flow, target: Option<Target>) -> Self {
        let descriptor = match &target {
            Some(Target::Field { descriptor, .. }) => descriptor,
            Some(Target::Element { descriptor, .. }) => *descriptor,
            _ => return Self::Other("added to it"),
        };
        Self::Variable { label: "stored".into(), value: Named::new("", flow.value(descriptor), descriptor, None) }
    }
}

/// `grid[row]` for `grid[row][next[column]]`.
fn array_of(element: &str) -> &str {
    let mut depth = 0;
    let is_last_opening = |c: char| {
        depth += i32::from(c == ']') - i32::from(c == '[');
        depth == 0
    };
    element.rfind(is_last_opening).map_or("", |at| &element[..at])
}
