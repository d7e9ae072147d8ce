//! Chooses a type for each inference variable (JLS 18.4).

use std::collections::{BTreeMap, BTreeSet};

use super::{BoundSet, Contradiction};
use crate::types::{FreshBounds, FreshVariables};
use crate::{ClassId, Program, Type, Variable, Wildcard};

/// The ways to choose, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Equal,
    Lower,
    Upper,
}

impl BoundSet {
    /// Instantiates `variables`, and all that they depend on.
    pub fn resolve(&mut self, program: &Program, variables: &[u32]) -> Result<(), Contradiction> {
        for &variable in variables {
            while let Type::Inference(open) = self.apply(&Type::Inference(variable)) {
                let group = self.first_group(open);
                self.resolve_group(program, &group)?;
            }
        }
        Ok(())
    }

    /// Brings the variable's bounds up to date, and gives the variables that they mention.
    fn dependencies(&mut self, variable: u32) -> Vec<u32> {
        let mut bounds = self.variables.get(&variable).cloned().unwrap_or_default();
        let mut found = Vec::new();
        for bound in bounds.equal.iter_mut().chain(&mut bounds.upper).chain(&mut bounds.lower) {
            *bound = self.apply(bound);
            bound.collect_inference_variables(&mut found);
        }
        found.retain(|&it| self.instantiation(it).is_none());
        self.variables.insert(variable, bounds);
        found
    }

    /// The uninstantiated variables that `roots` are or depend on, each with those that it depends on directly.
    pub fn closure(&mut self, roots: &[u32]) -> BTreeMap<u32, Vec<u32>> {
        let mut graph = BTreeMap::new();
        let mut pending = roots.to_vec();
        while let Some(variable) = pending.pop() {
            graph.entry(variable).or_insert_with(|| {
                let dependencies = self.dependencies(variable);
                pending.extend(&dependencies);
                dependencies
            });
        }
        graph
    }

    /// Variables that `root` depends on, which depend on each other and on nothing else.
    fn first_group(&mut self, mut root: u32) -> Vec<u32> {
        loop {
            let graph = self.closure(&[root]);
            let mut dependents: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
            for (&variable, dependencies) in &graph {
                dependencies.iter().for_each(|&it| dependents.entry(it).or_default().push(variable));
            }
            let mut group = BTreeSet::new();
            let mut pending = vec![root];
            while let Some(member) = pending.pop() {
                group.insert(member);
                pending.extend(dependents.remove(&member).unwrap_or_default());
            }
            match graph.keys().find(|variable| !group.contains(variable)) {
                Some(&deeper) => root = deeper,
                None => return graph.into_keys().collect(),
            }
        }
    }

    /// Instantiates at least one of `group`.
    fn resolve_group(&mut self, program: &Program, group: &[u32]) -> Result<(), Contradiction> {
        for step in [Step::Equal, Step::Lower] {
            let choices = self.choices(program, group, step)?;
            if !choices.is_empty() {
                return self.instantiate(program, &choices);
            }
        }
        let is_recursive = group.iter().any(|variable| self.variables[variable].all().any(|bound| !bound.is_proper()));
        let saved = is_recursive.then(|| self.clone());
        let outcome = self.choices(program, group, Step::Upper).and_then(|choices| self.instantiate(program, &choices));
        match saved {
            Some(saved) if outcome.is_err() => {
                *self = saved;
                self.instantiate_with_fresh_variables(program, group)
            }
            _ => outcome,
        }
    }

    fn choices(&self, program: &Program, group: &[u32], step: Step) -> Result<Vec<(u32, Type)>, Contradiction> {
        let proper = |bounds: &[Type]| bounds.iter().filter(|bound| bound.is_proper()).cloned().collect::<Vec<_>>();
        let mut choices = Vec::new();
        for &variable in group {
            let bounds = &self.variables[&variable];
            let choice = match step {
                Step::Equal => proper(&bounds.equal).pop(),
                Step::Lower => Some(program.lub(&proper(&bounds.lower))).filter(|lub| *lub != Type::Null),
                Step::Upper => {
                    let upper = proper(&bounds.upper);
                    let unchecked = Type::raw(ClassId::RUNTIME_EXCEPTION);
                    if bounds.is_thrown && upper.iter().all(|bound| program.is_subtype(&unchecked, bound)) {
                        Some(unchecked)
                    } else if bounds.equal.is_empty() && bounds.lower.iter().all(|it| matches!(it, Type::Inference(_)))
                    {
                        Some(program.glb(&upper).ok_or(Contradiction)?)
                    } else {
                        // Its other bounds will say more once the variables in them are instantiated.
                        None
                    }
                }
            };
            choices.extend(choice.map(|choice| (variable, choice)));
        }
        if choices.is_empty() && step == Step::Upper {
            let glb = |&variable: &u32| Some((variable, program.glb(&proper(&self.variables[&variable].upper))?));
            return group.iter().map(glb).collect::<Option<_>>().ok_or(Contradiction);
        }
        Ok(choices)
    }

    fn instantiate(&mut self, program: &Program, choices: &[(u32, Type)]) -> Result<(), Contradiction> {
        choices.iter().try_for_each(|(variable, choice)| self.same(program, &Type::Inference(*variable), choice))
    }

    fn instantiate_with_fresh_variables(&mut self, program: &Program, group: &[u32]) -> Result<(), Contradiction> {
        let unknowns: Vec<Type> = group.iter().copied().map(Type::Inference).collect();
        let siblings: Vec<Type> =
            (0..group.len()).map(|index| Type::Variable(Variable::Sibling(index as u16))).collect();
        let fresh_bounds = |variable: &u32| {
            let upper = self.variables[variable].upper.iter().filter(|bound| !matches!(bound, Type::Inference(_)));
            let upper: Vec<Type> = upper.map(|bound| bound.substitute(&unknowns, &siblings)).collect();
            let upper = program.meet(&upper);
            upper.iter().all(Type::is_proper).then_some(FreshBounds {
                upper,
                lower: None,
                wildcard: Wildcard::Unbounded,
            })
        };
        let fresh = FreshVariables::new(group.iter().map(fresh_bounds).collect::<Option<_>>().ok_or(Contradiction)?);
        // Variables that bound each other must be one type, so the first to be instantiated settles the rest.
        for (index, &variable) in group.iter().enumerate() {
            if self.instantiation(variable).is_none() {
                let is_linked = |bound: &Type| matches!(bound, Type::Inference(_));
                let linked: Vec<Type> = self.variables[&variable].all().filter(|it| is_linked(it)).cloned().collect();
                for unknown in linked.iter().chain([&unknowns[index]]) {
                    self.same(program, unknown, &fresh.variable(index))?;
                }
            }
        }
        Ok(())
    }
}
