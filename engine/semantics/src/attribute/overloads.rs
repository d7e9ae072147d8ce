//! Chooses among the methods or constructors of one name (JLS 15.12.2).

use darn_text::Span;

use super::Attributor;
use super::poly::{Constraints, Mismatch, Pending, Reason};
use crate::infer::BoundSet;
use crate::types::Context;
use crate::{Flags, MethodId, Signature, Type};

/// What is being invoked, before the overload is known.
pub(super) struct Callee {
    /// The accessible overloads.
    pub candidates: Vec<MethodId>,
    /// The type that they are members of.
    pub site: Type,
    pub type_arguments: Vec<Type>,
    /// The site's own type arguments are to be inferred.
    pub is_diamond: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Strict,
    Loose,
    VariableArity,
}

/// An applicable method.
pub(super) struct Choice<'a> {
    pub method: MethodId,
    /// In terms of inference variables. A constructor's result is its class's type.
    pub signature: Signature,
    pub phase: Phase,
    pub constraints: Constraints<'a>,
}

pub(super) enum Failure {
    NotApplicable,
    Ambiguous(MethodId, MethodId),
}

/// Why one method is not applicable.
pub(super) enum Rejection {
    Arity,
    TypeArguments,
    Argument(usize, Mismatch),
}

impl Phase {
    /// The type that the argument at `index` is passed as.
    pub fn parameter(self, parameters: &[Type], index: usize) -> &Type {
        match parameters.last().and_then(Type::component) {
            Some(element) if self == Self::VariableArity && index + 1 >= parameters.len() => element,
            _ => parameters.get(index).unwrap_or(&Type::Error),
        }
    }
}

impl<'a> Attributor<'a> {
    pub(super) fn choose(&mut self, callee: &Callee, arguments: &[Pending<'a>]) -> Result<Choice<'a>, Failure> {
        for phase in [Phase::Strict, Phase::Loose, Phase::VariableArity] {
            let applicable: Vec<Choice> = callee
                .candidates
                .iter()
                .filter_map(|&method| self.try_method(callee, method, arguments, phase).ok())
                .collect();
            if !applicable.is_empty() {
                return self.most_specific(callee, applicable, arguments);
            }
        }
        Err(Failure::NotApplicable)
    }

    pub(super) fn accepts_arity(&self, method: MethodId, count: usize, phase: Phase) -> bool {
        let method = self.program.method(method);
        match phase {
            Phase::VariableArity => method.flags.contains(Flags::VARARGS) && count + 1 >= method.parameters.len(),
            _ => count == method.parameters.len(),
        }
    }

    /// Applicability inference (JLS 18.5.1).
    pub(super) fn try_method(
        &mut self,
        callee: &Callee,
        method: MethodId,
        arguments: &[Pending<'a>],
        phase: Phase,
    ) -> Result<Choice<'a>, Rejection> {
        if !self.accepts_arity(method, arguments.len(), phase) {
            return Err(Rejection::Arity);
        }
        let mut constraints = Constraints::default();
        let signature = self.open(callee, method, &mut constraints.bounds).ok_or(Rejection::TypeArguments)?;
        let context = if phase == Phase::Strict { Context::Strict } else { Context::Loose };
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = phase.parameter(&signature.parameters, index);
            self.constrain(argument, parameter, context, &mut constraints)
                .map_err(|it| Rejection::Argument(index, it))?;
        }
        Ok(Choice { method, signature, phase, constraints })
    }

    /// The method's signature with a new inference variable for each type argument that is not given.
    pub(super) fn open(&mut self, callee: &Callee, id: MethodId, bounds: &mut BoundSet) -> Option<Signature> {
        let program = self.program;
        let method = program.method(id);
        let mut unknown = || {
            self.inference_variable_count += 1;
            bounds.declare(self.inference_variable_count);
            Type::Inference(self.inference_variable_count)
        };
        let mut site = callee.site.clone();
        let mut class_bounds = Vec::new();
        if callee.is_diamond
            && let Type::Class(id, written) = &callee.site
        {
            let class = program.class(*id);
            let first_own = class.variables.len() - class.type_parameters.len();
            let arguments: Vec<Type> =
                written[..first_own].iter().cloned().chain(class.type_parameters.iter().map(|_| unknown())).collect();
            let bound = |index| program.declared_bound(*id, index).substitute(&class.variables, &arguments);
            class_bounds.extend((first_own..arguments.len()).map(|index| (arguments[index].clone(), bound(index))));
            site = Type::Class(*id, arguments.into_iter().collect());
        }
        let arguments: Vec<Type> = match callee.type_arguments.len() {
            0 => method.type_parameters.iter().map(|_| unknown()).collect(),
            _ if method.type_parameters.is_empty() => Vec::new(),
            count if count == method.type_parameters.len() => callee.type_arguments.clone(),
            _ => return None,
        };
        let mut signature = program.instantiated_signature(&site, id, &arguments);
        signature.variables.append(&mut class_bounds);
        for (variable, bound) in &signature.variables {
            for bound in bound.conjuncts().iter().filter(|bound| **bound != Type::OBJECT) {
                bounds.subtype(program, variable, bound).ok()?;
            }
        }
        bounds.is_unchecked = false;
        signature.throws.iter().for_each(|thrown| bounds.mark_thrown(thrown));
        if method.is_constructor() {
            signature.result = site;
        }
        Some(signature)
    }

    fn most_specific(
        &mut self,
        callee: &Callee,
        mut applicable: Vec<Choice<'a>>,
        arguments: &[Pending<'a>],
    ) -> Result<Choice<'a>, Failure> {
        if applicable.len() == 1 {
            return Ok(applicable.remove(0));
        }
        let phase = applicable[0].phase;
        let methods: Vec<MethodId> = applicable.iter().map(|choice| choice.method).collect();
        let mut beats = |a: MethodId, b: MethodId| {
            a != b
                && self.is_more_specific(callee, a, b, arguments, phase)
                && !self.is_more_specific(callee, b, a, arguments, phase)
        };
        applicable.retain(|choice| !methods.iter().any(|&other| beats(other, choice.method)));
        let program = self.program;
        let signatures: Vec<Signature> =
            applicable.iter().map(|it| program.member_signature(&callee.site, it.method)).collect();
        let ambiguous = || {
            let method = |index: usize| applicable.get(index).map_or(methods[index], |choice| choice.method);
            Failure::Ambiguous(method(0), method(1))
        };
        let is_equivalent =
            |it: &Signature| program.is_subsignature(it, &signatures[0]) || program.is_subsignature(&signatures[0], it);
        if signatures.is_empty() || !signatures.iter().all(is_equivalent) {
            return Err(ambiguous());
        }
        let is_concrete = |&index: &usize| {
            !program.method(applicable[index].method).flags.intersects(Flags::ABSTRACT | Flags::DEFAULT)
        };
        let is_preferred = |&index: &usize| {
            let ours = &signatures[index];
            signatures
                .iter()
                .all(|other| program.is_subsignature(ours, other) && program.is_return_substitutable(ours, other))
        };
        let index = match (0..applicable.len()).filter(is_concrete).collect::<Vec<_>>()[..] {
            [only] => return Ok(applicable.swap_remove(only)),
            [] => (0..applicable.len()).find(is_preferred).unwrap_or(0),
            _ => return Err(ambiguous()),
        };
        let mut choice = applicable.swap_remove(index);
        for other in &applicable {
            choice.signature.throws = program.thrown_by_both(&choice.signature.throws, &other.signature.throws);
        }
        Ok(choice)
    }

    /// JLS 15.12.2.5 and 18.5.4.
    fn is_more_specific(
        &mut self,
        callee: &Callee,
        method: MethodId,
        other: MethodId,
        arguments: &[Pending<'a>],
        phase: Phase,
    ) -> bool {
        let ours = self.program.member_signature(&callee.site, method).parameters;
        let inferring = Callee {
            candidates: Vec::new(),
            site: callee.site.clone(),
            type_arguments: Vec::new(),
            is_diamond: callee.is_diamond,
        };
        let mut bounds = BoundSet::default();
        let Some(Signature { parameters: theirs, .. }) = self.open(&inferring, other, &mut bounds) else {
            return false;
        };
        (0..arguments.len().max(ours.len()).max(theirs.len())).all(|index| {
            let (ours, theirs) = (phase.parameter(&ours, index), phase.parameter(&theirs, index));
            let by_function =
                arguments.get(index).and_then(|it| self.is_more_specific_function(it, ours, theirs, &mut bounds));
            by_function.unwrap_or_else(|| {
                bounds.is_unchecked = false;
                bounds.subtype(self.program, ours, theirs).is_ok() && !bounds.is_unchecked
            })
        })
    }

    /// `None` unless two unrelated functional interfaces compete for an explicit lambda or an exact method reference.
    fn is_more_specific_function(
        &self,
        argument: &Pending<'a>,
        ours: &Type,
        theirs: &Type,
        bounds: &mut BoundSet,
    ) -> Option<bool> {
        let program = self.program;
        let (a, b) = (ours.class()?, theirs.class()?);
        let function = match argument {
            Pending::Function(function)
                if function.is_explicit() && !program.is_subclass(a, b) && !program.is_subclass(b, a) =>
            {
                function
            }
            _ if argument.alternatives().is_empty() => return None,
            _ => {
                let mut alternatives = argument.alternatives().iter();
                return alternatives
                    .try_fold(true, |all, it| Some(all && self.is_more_specific_function(it, ours, theirs, bounds)?));
            }
        };
        let (ours, theirs) =
            (program.function_type(ours).ok()?.signature, program.function_type(theirs).ok()?.signature);
        if !ours.parameters.iter().zip(&theirs.parameters).all(|(a, b)| bounds.same(program, a, b).is_ok()) {
            return Some(false);
        }
        let (ours, theirs) = (&ours.result, &theirs.result);
        let results = function.results();
        Some(match (ours, theirs) {
            (_, Type::Void) => true,
            (Type::Void, _) => false,
            _ if ours.is_primitive() != theirs.is_primitive() => {
                let is_primitive = |result: &Pending| matches!(result, Pending::Done(expr) if expr.ty.is_primitive());
                match function.exact_method() {
                    Some(method) => program.method(method).result.is_primitive() == ours.is_primitive(),
                    None => !results.is_empty() && results.iter().all(|it| is_primitive(it) == ours.is_primitive()),
                }
            }
            _ => {
                let nested: Option<Vec<bool>> =
                    results.iter().map(|it| self.is_more_specific_function(it, ours, theirs, bounds)).collect();
                match nested.filter(|nested| !nested.is_empty()) {
                    Some(nested) => !nested.contains(&false),
                    None => bounds.subtype(program, ours, theirs).is_ok(),
                }
            }
        })
    }
}

impl Mismatch {
    pub(super) fn reported(span: Span) -> Self {
        Self { span, reason: Reason::Reported }
    }
}
