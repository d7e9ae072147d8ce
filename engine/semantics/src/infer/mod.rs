//! Bound sets: incorporation (JLS 18.3) and resolution (18.4). Constraints on expressions are reduced in
//! [`attribute`](crate::attribute), and those on types by [`Subtyping`].

mod resolve;

use std::collections::{BTreeMap, VecDeque};

use crate::types::{Bound, Context, FreshBounds, FreshVariables, Relation, Subtyping};
use crate::{Program, Type, Variable};

/// The most bounds that one constraint may imply. Recursive generic types can imply ever more.
const MAX_IMPLIED_BOUNDS: u32 = 20_000;

/// How many variables a message follows to say what a type would be.
const MAX_GUESS_DEPTH: u32 = 4;

/// The bounds contradict each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contradiction;

#[derive(Clone, Default)]
pub(crate) struct BoundSet {
    variables: BTreeMap<u32, Bounds>,
    /// Captures whose bounds mentioned inference variables, each with its copy in which those are instantiated.
    closed_captures: Vec<(FreshVariables, FreshVariables)>,
    /// Some constraint held only by unchecked conversion.
    pub is_unchecked: bool,
}

#[derive(Clone, Default)]
struct Bounds {
    /// A proper type, or another variable that stands for this one. It then has no other bounds.
    instantiation: Option<Type>,
    equal: Vec<Type>,
    upper: Vec<Type>,
    lower: Vec<Type>,
    is_thrown: bool,
}

impl Bounds {
    fn list(&mut self, relation: Relation) -> &mut Vec<Type> {
        match relation {
            Relation::Equal => &mut self.equal,
            Relation::Upper => &mut self.upper,
            Relation::Lower => &mut self.lower,
        }
    }

    fn all(&self) -> impl Iterator<Item = &Type> {
        self.equal.iter().chain(&self.upper).chain(&self.lower)
    }
}

impl Type {
    /// Whether `test` holds of some inference variable in this type or in the bounds of a capture in it.
    pub(crate) fn any_inference_variable(&self, test: &mut dyn FnMut(u32) -> bool) -> bool {
        self.mentions(&mut |part| match part {
            Self::Inference(variable) => test(*variable),
            Self::Variable(Variable::Fresh(group, _)) => group.unknowns().iter().any(|&variable| test(variable)),
            _ => false,
        })
    }

    pub(crate) fn is_proper(&self) -> bool {
        !self.any_inference_variable(&mut |_| true)
    }

    /// Adds those that `found` lacks.
    pub(crate) fn collect_inference_variables(&self, found: &mut Vec<u32>) {
        self.any_inference_variable(&mut |variable| {
            if !found.contains(&variable) {
                found.push(variable);
            }
            false
        });
    }
}

impl BoundSet {
    pub fn declare(&mut self, variable: u32) {
        self.variables.insert(variable, Bounds::default());
    }

    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    pub fn variables(&self) -> Vec<u32> {
        self.variables.keys().copied().collect()
    }

    pub fn mark_thrown(&mut self, ty: &Type) {
        if let Type::Inference(variable) = self.apply(ty) {
            self.variables.entry(variable).or_default().is_thrown = true;
        }
    }

    /// Takes over a set that shares no variable with this one.
    pub fn absorb(&mut self, other: Self) {
        self.variables.extend(other.variables);
        self.closed_captures.extend(other.closed_captures);
    }

    fn instantiation(&self, variable: u32) -> Option<&Type> {
        self.variables.get(&variable)?.instantiation.as_ref()
    }

    /// The type with each instantiated variable replaced.
    pub fn apply(&mut self, ty: &Type) -> Type {
        if !ty.any_inference_variable(&mut |variable| self.instantiation(variable).is_some()) {
            return ty.clone();
        }
        ty.map(&mut |part| match part {
            Type::Inference(variable) => self.instantiation(*variable).cloned().map(|known| self.apply(&known)),
            Type::Variable(Variable::Fresh(group, index)) => Some(self.close(group)?.variable(usize::from(*index))),
            _ => None,
        })
    }

    /// The type with each variable replaced by what its bounds suggest so far, for a message.
    pub fn guess(&self, ty: &Type) -> Type {
        self.guess_within(ty, MAX_GUESS_DEPTH)
    }

    fn guess_within(&self, ty: &Type, depth: u32) -> Type {
        ty.map(&mut |part| {
            let Type::Inference(variable) = part else { return None };
            let bounds = self.variables.get(variable).filter(|_| depth > 0)?;
            let mut below = bounds.instantiation.iter().chain(&bounds.equal).chain(&bounds.lower);
            let suggested = below.clone().chain(&bounds.upper).find(|it| it.is_proper()).or_else(|| below.next())?;
            Some(self.guess_within(suggested, depth - 1))
        })
    }

    fn close(&mut self, open: &FreshVariables) -> Option<FreshVariables> {
        if let Some((_, closed)) = self.closed_captures.iter().find(|(it, _)| it == open) {
            return Some(closed.clone());
        } else if open.unknowns().is_empty()
            || !open.unknowns().iter().all(|&it| self.apply(&Type::Inference(it)).is_proper())
        {
            return None;
        }
        let close = |bounds: &FreshBounds| FreshBounds {
            upper: bounds.upper.iter().map(|bound| self.apply(bound)).collect(),
            lower: bounds.lower.as_ref().map(|bound| self.apply(bound)),
            wildcard: bounds.wildcard.clone(),
        };
        let closed = FreshVariables::new(open.bounds().iter().map(close).collect());
        self.closed_captures.push((open.clone(), closed.clone()));
        Some(closed)
    }

    /// ‹from → to›
    pub fn compatible(
        &mut self,
        program: &Program,
        from: &Type,
        to: &Type,
        context: Context,
    ) -> Result<(), Contradiction> {
        let (from, to) = (self.apply(from), self.apply(to));
        self.reduce(program, |subtyping| subtyping.compatible(&from, &to, context))
    }

    /// ‹sub <: sup›, allowing unchecked conversion as javac does.
    pub fn subtype(&mut self, program: &Program, sub: &Type, sup: &Type) -> Result<(), Contradiction> {
        let (sub, sup) = (self.apply(sub), self.apply(sup));
        self.reduce(program, |subtyping| subtyping.convertible(&sub, &sup))
    }

    /// ‹a = b›
    pub fn same(&mut self, program: &Program, a: &Type, b: &Type) -> Result<(), Contradiction> {
        let (a, b) = (self.apply(a), self.apply(b));
        self.reduce(program, |subtyping| subtyping.same(&a, &b))
    }

    fn reduce(
        &mut self,
        program: &Program,
        constraint: impl FnOnce(&mut Subtyping) -> bool,
    ) -> Result<(), Contradiction> {
        let mut subtyping = Subtyping::new(program);
        require(constraint(&mut subtyping))?;
        let mut pending = VecDeque::new();
        for _ in 0..MAX_IMPLIED_BOUNDS {
            pending.extend(subtyping.take_bounds());
            let Some(bound) = pending.pop_front() else {
                self.is_unchecked |= subtyping.is_unchecked;
                return Ok(());
            };
            self.incorporate(program, &bound, &mut subtyping)?;
        }
        Err(Contradiction)
    }

    /// Adds one bound. Those that it implies are left in `implied`.
    fn incorporate(&mut self, program: &Program, bound: &Bound, implied: &mut Subtyping) -> Result<(), Contradiction> {
        let (subject, ty, relation) =
            (self.apply(&Type::Inference(bound.variable)), self.apply(&bound.ty), bound.relation);
        require(!ty.is_too_large())?;
        let Type::Inference(variable) = subject else { return require(implied.relate(&subject, relation, &ty)) };
        let is_variable = matches!(ty, Type::Inference(_));
        let instantiates = relation == Relation::Equal && (is_variable || ty.is_proper());
        let bounds = self.variables.entry(variable).or_default();
        if ty == subject || bounds.list(relation).contains(&ty) && !instantiates {
            return Ok(());
        }
        let earlier = if instantiates {
            std::mem::replace(bounds, Bounds { instantiation: Some(ty.clone()), ..Bounds::default() })
        } else {
            let earlier = bounds.clone();
            bounds.list(relation).push(ty.clone());
            earlier
        };
        if instantiates && earlier.is_thrown {
            self.mark_thrown(&ty);
        } else if is_variable && !instantiates {
            let mirrored = if relation == Relation::Upper { Relation::Lower } else { Relation::Upper };
            implied.push(&ty, mirrored, &subject);
        }
        let holds = earlier.equal.iter().all(|other| implied.relate(&self.apply(other), relation, &ty))
            && earlier.upper.iter().all(|upper| match relation {
                Relation::Upper => agree(program, &self.apply(upper), &ty, implied),
                _ => implied.convertible(&ty, &self.apply(upper)),
            })
            && (relation == Relation::Lower
                || earlier.lower.iter().all(|lower| implied.convertible(&self.apply(lower), &ty)));
        if !holds {
            // A message then shows what was wanted, and not what failed to fit it.
            self.variables.insert(variable, earlier);
        }
        require(holds)
    }

    /// Whether a call that returns `variable` must be typed before it is compared with `target` (JLS 18.5.2.1).
    pub fn resolves_before(&mut self, program: &Program, variable: u32, target: &Type) -> bool {
        let Some(bounds) = self.variables.get(&variable).cloned() else { return false };
        if target.is_primitive() {
            return bounds.all().any(|bound| self.apply(bound).class().is_some_and(|class| class.boxed().is_some()));
        }
        let lower: Vec<Type> = bounds.equal.iter().chain(&bounds.lower).map(|bound| self.apply(bound)).collect();
        let is_raw_there = |bound: &Type| {
            target.class().and_then(|it| program.as_super(bound, it)).is_some_and(|it| it.arguments().is_empty())
        };
        let conflicts = |a: &Type, b: &Type| {
            program.erased_supertypes(a).into_iter().any(|shared| {
                match (program.as_super(a, shared), program.as_super(b, shared)) {
                    (Some(a), Some(b)) => {
                        !a.arguments().is_empty() && !b.arguments().is_empty() && !program.is_same_type(&a, &b)
                    }
                    _ => false,
                }
            })
        };
        let mut proper = lower.iter().filter(|bound| bound.is_proper());
        let has_conflict = proper.next().is_some_and(|first| proper.any(|other| conflicts(first, other)));
        (!target.has_wildcard_arguments() && (has_conflict || lower.iter().any(Type::has_wildcard_arguments)))
            || (!target.arguments().is_empty() && lower.iter().any(is_raw_there))
    }
}

/// Two upper bounds of one variable must give a generic supertype that they share the same arguments.
fn agree(program: &Program, a: &Type, b: &Type, implied: &mut Subtyping) -> bool {
    let (Type::Class(class, _), Type::Class(..)) = (a, b) else { return true };
    program.ancestors(*class).iter().filter(|&&it| !program.class(it).variables.is_empty()).all(|&shared| {
        let Some((b, a)) = program.as_super(b, shared).and_then(|b| Some((b, program.as_super(a, shared)?))) else {
            return true;
        };
        a.arguments().iter().zip(b.arguments()).all(|(a, b)| a.is_wildcard() || b.is_wildcard() || implied.same(a, b))
    })
}

fn require(holds: bool) -> Result<(), Contradiction> {
    if holds { Ok(()) } else { Err(Contradiction) }
}
