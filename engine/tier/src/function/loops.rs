//! Finds how a method's branches fit WebAssembly's nested blocks, with the instructions left in their order.
//!
//! A loop reaches from the target of a backward branch to the last such branch. Each loop is a *region*, and so is the
//! whole method. A region has a block for each label directly inside it, which ends at that label.

use std::collections::{BTreeMap, BTreeSet};

use darn_vm::tier::Op;

use crate::plan::target_of;

pub struct Layout {
    /// By its head, the last instruction of each. Two loops are apart, or one holds the other.
    pub loops: BTreeMap<usize, usize>,
    pub labels: BTreeSet<usize>,
    /// The heads at which the interpreter may hand over.
    pub entrances: Vec<usize>,
    /// The jumps that come to a label from outside a loop which has it inside, each with its source.
    intrusions: Vec<(Option<usize>, usize)>,
}

impl Layout {
    pub fn of(ops: &[Op], has_entrances: bool) -> Self {
        let jumps = Vec::from_iter((0..ops.len()).filter_map(|from| Some((from, target_of(ops, from)?))));
        let mut loops =
            BTreeMap::from_iter(jumps.iter().filter(|(from, to)| to <= from).map(|&(from, head)| (head, from)));
        // A switch's cases are written with it.
        loops
            .values_mut()
            .for_each(|last| *last += ops[*last + 1..].iter().take_while(|op| matches!(op, Op::Case(..))).count());
        for head in Vec::from_iter(loops.keys().rev().copied()) {
            let reach = loops.range(head..=loops[&head]).map(|(_, &last)| last).max();
            loops.insert(head, reach.unwrap_or(head));
        }
        let entrances = Vec::from_iter(loops.keys().copied().filter(|&head| has_entrances && head > 0));
        let ways = jumps.iter().map(|&(from, to)| (Some(from), to)).chain(entrances.iter().map(|&head| (None, head)));
        let mut layout = Self {
            labels: jumps.iter().map(|&(_, to)| to).collect(),
            loops,
            entrances: entrances.clone(),
            intrusions: Vec::new(),
        };
        layout.intrusions = ways.filter(|&(from, to)| layout.gate(from, to).is_some()).collect();
        layout
    }

    /// The heads of the loops that have a label inside them, the outermost first.
    fn around(&self, label: usize) -> impl Iterator<Item = usize> {
        self.loops.range(..label).filter(move |&(_, &last)| label <= last).map(|(&head, _)| head)
    }

    fn holds(&self, head: usize, source: Option<usize>) -> bool {
        source.is_some_and(|source| (head..=self.loops[&head]).contains(&source))
    }

    /// The outermost loop that a jump must pass the head of. A source of `None` is outside all.
    pub fn gate(&self, source: Option<usize>, label: usize) -> Option<usize> {
        self.around(label).find(|&head| !self.holds(head, source))
    }

    /// The labels directly inside a loop, or with `None` inside the method.
    pub fn labels_of(&self, region: Option<usize>) -> Vec<usize> {
        self.labels.iter().copied().filter(|&label| self.around(label).last() == region).collect()
    }

    /// The labels that control may be on its way to as it passes a loop's head.
    pub fn goals_behind(&self, head: usize) -> BTreeSet<usize> {
        let passes =
            |&&(from, to): &&(Option<usize>, usize)| !self.holds(head, from) && self.around(to).any(|it| it == head);
        self.intrusions.iter().filter(passes).map(|&(_, to)| to).collect()
    }
}
