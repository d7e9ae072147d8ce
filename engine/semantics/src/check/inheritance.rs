//! The rules for what a class inherits and overrides (JLS 8.1.1.1, 8.1.5, 8.4.8 and 9.4.1).

use darn_text::{Edit, Span};

use super::Checker;
use crate::{ClassId, ClassKind, Flags, MethodId, Nesting, Program, Type};

/// The supertypes' methods that have the name of `id` and that its class would inherit.
pub(super) fn namesakes(program: &Program, id: MethodId) -> impl Iterator<Item = MethodId> {
    let all = program
        .ancestors(id.class)
        .iter()
        .skip(1)
        .flat_map(move |&it| program.methods_named(it, &program.method(id).name));
    all.filter(move |&other| {
        let is_interface_static = program.class(other.class).is_interface() && program.method(other).flags.is_static();
        !is_interface_static && program.is_visible_to_overrider(other, id.class)
    })
}

/// Whether `@Override` is true of the method, or might be but for a mistake elsewhere.
pub(crate) fn overrides_something(program: &Program, id: MethodId) -> bool {
    let method = program.method(id);
    let overrides =
        |other| program.overrides_by_signature(id, other) && !(method.flags & program.method(other).flags).is_static();
    program.is_incomplete(id.class)
        || method.flags.contains(Flags::DUPLICATE)
        || method.parameters.iter().any(Type::is_erroneous)
        || program.record_components(id.class).iter().any(|component| component.accessor == id)
        || namesakes(program, id).any(overrides)
}

impl Checker<'_> {
    pub(super) fn inheritance(&mut self) {
        let program = self.program;
        for id in program.method_ids(self.id) {
            let method = program.method(id);
            if !method.is_constructor()
                && !method.flags.contains(Flags::DUPLICATE)
                && !method.parameters.iter().any(Type::is_erroneous)
            {
                self.declared_method(id);
            }
        }
        self.consistent_supertypes(&program.supertypes(self.id).iter().cloned().collect::<Vec<_>>(), self.name_span());
        if !program.supertypes(self.id).interfaces.is_empty() {
            self.inherited_methods();
        }
        self.merged_overloads();
        self.unimplemented_methods();
    }

    fn declared_method(&mut self, id: MethodId) {
        let program = self.program;
        let method = program.method(id);
        let span = method.location.map_or(self.name_span(), |it| it.name);
        for other in
            namesakes(program, id).filter(|&other| program.method(other).parameters.len() == method.parameters.len())
        {
            let problem = if program.overrides_by_signature(id, other) {
                self.override_problem(id, other)
            } else {
                program.have_same_erasure(&method.parameters, &program.method(other).parameters).then(|| {
                    let (ours, theirs) = (program.display_method(id), program.display_method(other));
                    format!(
                        "`{ours}` does not override `{theirs}` of `{}`, yet at run time they could not be told apart.",
                        program.class_name(other.class)
                    )
                })
            };
            if let Some(problem) = problem {
                self.findings.error(span, problem);
                return self.offer_access(id, other);
            }
        }
    }

    fn override_problem(&self, id: MethodId, other: MethodId) -> Option<String> {
        let program = self.program;
        let (ours, theirs) = (program.method(id).flags, program.method(other).flags);
        let site = program.class_type(self.id);
        let (signature, overridden) = (program.member_signature(&site, id), program.member_signature(&site, other));
        let allowed =
            program.adapt(&overridden, &signature).unwrap_or_else(|| program.erased_signature(&overridden)).throws;
        let is_new = |thrown: &&Type| {
            program.is_checked_exception(thrown) && !allowed.iter().any(|it| program.is_subtype(thrown, it))
        };
        let (name, owner) = (&program.method(id).name, program.class_name(other.class));
        Some(if ours.is_static() != theirs.is_static() {
            format!(
                "`{name}` is {} in `{owner}`, so it must be the same here.",
                if theirs.is_static() { "static" } else { "not static" }
            )
        } else if theirs.is_final() {
            format!("`{name}` is final in `{owner}`, so it cannot be overridden.")
        } else if other.class == ClassId::OBJECT && ours.contains(Flags::DEFAULT) {
            format!("Every object has its own `{name}`, so an interface cannot give it a default.")
        } else if ours.access_rank() < theirs.access_rank() {
            let access = if theirs.intersects(Flags::ACCESS) { theirs.access_name() } else { "open to its package" };
            format!("`{name}` is {access} in `{owner}`, so it cannot be less accessible here.")
        } else if !program.is_return_substitutable(&signature, &overridden) {
            format!(
                "`{name}` returns `{}` in `{owner}`, so it cannot return `{}` here.",
                program.display(&overridden.result),
                program.display(&signature.result)
            )
        } else {
            format!(
                "`{name}` does not throw `{}` in `{owner}`, so it cannot here.",
                program.display(signature.throws.iter().find(is_new)?)
            )
        })
    }

    fn offer_access(&mut self, id: MethodId, other: MethodId) {
        let program = self.program;
        let (ours, theirs) = (program.method(id).flags, program.method(other).flags);
        let Some(declared) = program
            .method_declaration(id)
            .filter(|_| theirs.intersects(Flags::ACCESS) && ours.access_rank() < theirs.access_rank())
        else {
            return;
        };
        let access = theirs.access_name();
        let keywords = &declared.modifiers.keywords;
        let edit = match (keywords.iter().find(|(it, _)| Flags::ACCESS.contains(Flags::of(*it))), &declared.kind) {
            (Some((_, span)), _) => Edit::replace(*span, access),
            (None, darn_syntax::ast::MethodKind::Method { result }) if declared.type_parameters.is_empty() => {
                Edit::replace(
                    Span::at(keywords.first().map_or(result.span, |(_, span)| *span).start),
                    format!("{access} "),
                )
            }
            _ => return,
        };
        self.findings.fix(format!("Make it {access}"), vec![edit]);
    }

    /// No type has two parameterisations of one class among its supertypes (JLS 4.4 and 8.1.5).
    pub(super) fn consistent_supertypes(&mut self, supertypes: &[Type], span: Span) {
        let program = self.program;
        for (index, supertype) in supertypes.iter().enumerate().skip(1) {
            for &ancestor in supertype.class().map_or(&[][..], |parent| program.ancestors(parent)) {
                if let Some(a) = supertypes[..index].iter().find_map(|earlier| program.as_super(earlier, ancestor))
                    && let Some(b) = program.as_super(supertype, ancestor)
                    && !program.is_same_type(&a, &b)
                {
                    let (a, b) = (program.display(&a), program.display(&b));
                    return self.findings.error(span, format!("A type cannot be both `{a}` and `{b}`."));
                }
            }
        }
    }

    /// Each method of an interface that is new in this class, against the others that the class inherits.
    fn inherited_methods(&mut self) {
        let program = self.program;
        let superclass = program.superclass(self.id).unwrap_or(ClassId::OBJECT);
        let is_new = |&&it: &&ClassId| program.class(it).is_interface() && !program.is_subclass(superclass, it);
        let methods = program.ancestors(self.id).iter().skip(1).filter(is_new).flat_map(|&it| program.method_ids(it));
        let mut inherited = methods.filter(|&id| !program.method(id).flags.intersects(Flags::STATIC | Flags::PRIVATE));
        if let Some(problem) = inherited.find_map(|id| self.inherited_problem(id)) {
            self.error(problem);
        }
    }

    /// Two concrete methods of a generic superclass that its type arguments make the same (JLS 8.4.8.4).
    fn merged_overloads(&mut self) {
        let program = self.program;
        let Some(site @ Type::Class(superclass, arguments)) = &program.supertypes(self.id).superclass else { return };
        let is_concrete = |id: &MethodId| {
            let method = program.method(*id);
            !method.is_constructor()
                && !method.flags.intersects(Flags::ABSTRACT | Flags::STATIC | Flags::PRIVATE | Flags::DUPLICATE)
        };
        let is_merged = |&id: &MethodId| {
            let mut others = program.methods_named(*superclass, &program.method(id).name).filter(is_concrete);
            others.any(|other| other != id && program.is_subsignature_in(site, id, other))
                && program.implementation(self.id, id) == Some(id)
        };
        if !arguments.is_empty()
            && !site.is_erroneous()
            && let Some(id) = program.method_ids(*superclass).filter(is_concrete).find(is_merged)
        {
            self.error(format!(
                "In `{}`, two methods named `{}` have the same parameters.",
                program.display(site),
                program.method(id).name
            ));
        }
    }

    fn inherited_problem(&self, id: MethodId) -> Option<String> {
        let program = self.program;
        let site = program.class_type(self.id);
        let method = program.method(id);
        let members = program.member_methods(self.id, &method.name);
        let is_inherited =
            |it: &MethodId| *it != id && program.is_inherited(program.method(*it).flags, it.class, self.id);
        let is_equivalent =
            |&it: &MethodId| program.is_subsignature_in(&site, id, it) || program.is_subsignature_in(&site, it, id);
        let (rivals, overloads): (Vec<MethodId>, Vec<MethodId>) =
            members.iter().copied().filter(is_inherited).partition(is_equivalent);
        let of_class =
            rivals.iter().copied().find(|it| !program.class(it.class).is_interface() && !self.class.is_interface());
        let both = |other: MethodId, why: &str| {
            let (a, b) = (program.class_name(id.class), program.class_name(other.class));
            format!("Both `{a}` and `{b}` have a method `{}`. {why}", method.name)
        };
        if rivals.iter().any(|rival| rival.class == self.id) {
            return None;
        } else if let Some(concrete) = of_class.filter(|&it| !program.method(it).flags.is_abstract()) {
            let problem = self.override_problem(concrete, id)?;
            return Some(format!(
                "The method inherited from `{}` does not fit: {problem}",
                program.class_name(concrete.class)
            ));
        } else if !members.contains(&id) {
            return None;
        }
        let clashes = |it: &&MethodId| {
            it.class != self.id
                && it.class != id.class
                && program.have_same_erasure(&method.parameters, &program.method(**it).parameters)
        };
        if let Some(&other) = overloads.iter().find(clashes) {
            return Some(both(other, "Their parameters differ only in their type arguments."));
        }
        let ours = program.member_signature(&site, id);
        rivals.into_iter().filter(|rival| rival.class != ClassId::OBJECT).find_map(|rival| {
            let theirs = program.member_signature(&site, rival);
            if of_class.is_none() && (method.flags | program.method(rival).flags).contains(Flags::DEFAULT) {
                return Some(both(rival, "Override it here to say which is meant."));
            }
            let agree =
                program.is_return_substitutable(&ours, &theirs) || program.is_return_substitutable(&theirs, &ours);
            (!agree).then(|| both(rival, "Their return types do not agree."))
        })
    }

    fn unimplemented_methods(&mut self) {
        let (program, class) = (self.program, self.class);
        let may_be_abstract = match class.kind {
            ClassKind::Enum => class.flags.contains(Flags::SEALED) && self.every_constant_has_body(),
            _ => class.flags.is_abstract(),
        };
        // A method that is inherited but does not fit has its own message.
        let is_reported = self.findings.diagnostics.last().is_some_and(|it| it.span == self.name_span());
        if may_be_abstract || is_reported || program.is_incomplete(self.id) {
            return;
        }
        // A method that failed to override has its own message.
        let is_attempted = |missing: MethodId| {
            program.methods_named(self.id, &program.method(missing).name).any(|ours| {
                let ours = program.method(ours);
                let is_reported =
                    |it: &darn_text::Diagnostic| ours.location.is_some_and(|location| location.name == it.span);
                ours.parameters.iter().any(Type::is_erroneous) || self.findings.diagnostics.iter().any(is_reported)
            })
        };
        let missing: Vec<MethodId> =
            program.abstract_methods(self.id).iter().copied().filter(|&it| !is_attempted(it)).collect();
        let Some(&first) = missing.first() else { return };
        let subject =
            if class.nesting == Nesting::Anonymous { "This class".into() } else { format!("`{}`", class.name) };
        if first.class == self.id {
            let advice = if class.kind == ClassKind::Enum {
                "each constant needs a body that implements it"
            } else {
                "the class must be abstract too"
            };
            return self
                .error(format!("{subject} has the abstract method `{}`, so {advice}.", program.method(first).name));
        }
        let site = program.class_type(self.id);
        let shown = program.display_call(first, &program.member_signature(&site, first).parameters);
        let others = if missing.len() > 1 { format!(", and {} more", missing.len() - 1) } else { String::new() };
        self.error(format!("{subject} must implement `{shown}` of `{}`{others}.", program.class_name(first.class)));
    }

    fn every_constant_has_body(&self) -> bool {
        self.source.declaration.constants.iter().all(|constant| constant.body.is_some())
    }
}
