//! What a branch decides: which instructions run, and what those might write.

use std::collections::BTreeSet;
use std::rc::Rc;

use bytes::Bytes;

use super::Storage;
use crate::classfile::{ClassFile, Constant, FieldAccess, Instruction, Member, Role};

/// The instructions of one method.
pub struct Bytecode {
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
    instructions: Vec<Instruction>,
}

/// What some instructions may do by themselves.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Of local variables.
    pub slots: BTreeSet<u16>,
    pub storage: BTreeSet<Storage>,
    /// The class, the name and the descriptor of each method that they call, or make a lambda of.
    pub calls: BTreeSet<[Rc<str>; 3]>,
}

impl Bytecode {
    pub fn read_all(class: Bytes) -> Vec<Self> {
        let Ok(file) = ClassFile::parse(class, Role::Ordinary) else { return Vec::new() };
        let all = file.methods.iter().filter_map(|info| {
            let instructions = info.body().ok()??.instructions;
            Some(Self { name: info.name.clone(), descriptor: info.descriptor.clone(), instructions })
        });
        all.collect()
    }

    pub fn branches(&self) -> impl DoubleEndedIterator<Item = u32> {
        (0..self.instructions.len()).filter(|&at| self.successors(at).len() > 1).map(|at| at as u32)
    }

    /// The instructions that call a method with this name and descriptor, or make a lambda of it.
    pub fn calls_of(&self, name: &str, descriptor: &str) -> impl Iterator<Item = u32> {
        let is_it = move |callee: &Member| *callee.name == *name && *callee.descriptor == *descriptor;
        (0..).zip(&self.instructions).filter(move |(_, it)| callees(it).into_iter().any(is_it)).map(|(at, _)| at)
    }

    /// For each instruction, whether it is control dependent on the first branch from `from` on: whether a run can come
    /// to it before the branch's immediate postdominator. Exceptions that are not thrown in so many words are left aside.
    pub fn region(&self, from: u32) -> Vec<bool> {
        let exit = self.instructions.len();
        let Some(branch) = self.branches().find(|&branch| branch >= from).map(|it| it as usize) else {
            return vec![false; exit];
        };
        let parents = self.reach(branch, None);
        let mut path = Vec::from_iter(std::iter::successors(parents[exit], |&at| parents[at].filter(|_| at != branch)));
        path.pop();
        let postdominator = path.into_iter().rev().find(|&at| self.reach(branch, Some(at))[exit].is_none());
        self.reach(branch, postdominator)[..exit].iter().map(Option::is_some).collect()
    }

    /// Whether every way from one instruction to the method's exit passes another.
    pub fn leads(&self, from: u32, to: u32) -> bool {
        from == to || self.reach(from as usize, Some(to as usize))[self.instructions.len()].is_none()
    }

    /// For each instruction that a run can come to from `start` without passing `barrier`, the one that it comes from.
    fn reach(&self, start: usize, barrier: Option<usize>) -> Vec<Option<usize>> {
        let (mut parents, mut open) = (vec![None; self.instructions.len() + 1], vec![start]);
        while let Some(at) = open.pop() {
            for next in self.successors(at) {
                if Some(next) != barrier && parents[next].is_none() {
                    parents[next] = Some(at);
                    open.push(next);
                }
            }
        }
        parents
    }

    /// The method's exit comes after its last instruction.
    fn successors(&self, at: usize) -> Vec<usize> {
        let Some(instruction) = self.instructions.get(at) else { return Vec::new() };
        let mut next = Vec::from_iter(instruction.falls_through().then_some(at + 1));
        instruction.for_each_target(|target| next.push(target as usize));
        if next.is_empty() { vec![self.instructions.len()] } else { next }
    }

    pub fn effects(&self, is_included: impl Fn(usize) -> bool) -> Effects {
        let mut effects = Effects::default();
        for (_, instruction) in self.instructions.iter().enumerate().filter(|(at, _)| is_included(*at)) {
            match instruction {
                Instruction::Store(_, slot) | Instruction::Increment(slot, _) => _ = effects.slots.insert(*slot),
                Instruction::ArrayStore(_) => _ = effects.storage.insert(Storage::Contents),
                Instruction::Field(FieldAccess::Put | FieldAccess::PutStatic, field) => {
                    effects.storage.insert(Storage::Field(field.name.clone()));
                }
                _ => {}
            }
            let named = |it: &Member| [it.class.clone(), it.name.clone(), it.descriptor.clone()];
            effects.calls.extend(callees(instruction).into_iter().map(named));
        }
        effects
    }
}

fn callees(instruction: &Instruction) -> Vec<&Member> {
    match instruction {
        Instruction::Invoke(_, callee) => vec![callee],
        Instruction::InvokeDynamic(site) => site
            .arguments
            .iter()
            .filter_map(|it| if let Constant::Handle(it) = it { Some(&*it.member) } else { None })
            .collect(),
        _ => Vec::new(),
    }
}
