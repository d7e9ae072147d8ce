//! The rules for what a class inherits and overrides (JLS 8.1.1.1, 8.1.5, 8.4.8 and 9.4.1).

use darn_text::{Edit, Span};

use super::Checker;
use crate::{ClassId, ClassKind, Flags, MethodId, Nesting, Type};

impl<'a> Checker<'a> {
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
        if program.supertypes(self.id).iter().filter(|it| **it != Type::OBJECT).count() > 1 {
            self.repeated_supertypes();
        }
        if !program.supertypes(self.id).interfaces.is_empty() {
            self.inherited_methods();
        }
        self.unimplemented_methods();
    }

    /// The supertypes' methods that have the name of `id` and that the class would inherit.
    pub(super) fn namesakes(&self, id: MethodId) -> impl Iterator<Item = MethodId> + use<'a> {
        let (program, class) = (self.program, self.id);
        let all = program
            .ancestors(class)
            .iter()
            .skip(1)
            .flat_map(move |&it| program.methods_named(it, &program.method(id).name));
        all.filter(move |&other| {
            let is_interface_static =
                program.class(other.class).is_interface() && program.method(other).flags.is_static();
            !is_interface_static && program.is_visible_to_overrider(other, class)
        })
    }

    fn declared_method(&mut self, id: MethodId) {
        let program = self.program;
        let method = program.method(id);
        let span = method.location.map_or(self.name_span(), |it| it.name);
        for other in
            self.namesakes(id).filter(|&other| program.method(other).parameters.len() == method.parameters.len())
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

    fn repeated_supertypes(&mut self) {
        let program = self.program;
        let site = program.class_type(self.id);
        for supertype in program.supertypes(self.id).iter() {
            for &ancestor in supertype.class().map_or(&[][..], |parent| program.ancestors(parent)) {
                if let (Some(a), Some(b)) = (program.as_super(&site, ancestor), program.as_super(supertype, ancestor))
                    && !program.is_same_type(&a, &b)
                {
                    return self.error(format!(
                        "A class cannot be both a `{}` and a `{}`.",
                        program.display(&a),
                        program.display(&b)
                    ));
                }
            }
        }
    }

    /// Methods from different supertypes that meet in this class.
    fn inherited_methods(&mut self) {
        let program = self.program;
        let site = program.class_type(self.id);
        let superclass = program.superclass(self.id).unwrap_or(ClassId::OBJECT);
        let is_new = |&&it: &&ClassId| program.class(it).is_interface() && !program.is_subclass(superclass, it);
        for id in program.ancestors(self.id).iter().skip(1).filter(is_new).flat_map(|&it| program.method_ids(it)) {
            let method = program.method(id);
            let Some(chosen) = program
                .implementation(self.id, id)
                .filter(|it| it.class != self.id && !method.flags.intersects(Flags::STATIC | Flags::PRIVATE))
            else {
                continue;
            };
            let is_rival = |&other: &MethodId| {
                other != id
                    && program.class(other.class).is_interface()
                    && (program.is_subsignature_in(&site, id, other) || program.is_subsignature_in(&site, other, id))
            };
            let members = program.member_methods(self.id, &method.name);
            let problem = if !program.class(chosen.class).is_interface() {
                self.override_problem(chosen, id).map(|it| {
                    format!("The method inherited from `{}` does not fit: {it}", program.class_name(chosen.class))
                })
            } else {
                let is_in_class = members
                    .iter()
                    .any(|it| !program.class(it.class).is_interface() && program.is_subsignature_in(&site, *it, id));
                members
                    .iter()
                    .copied()
                    .filter(is_rival)
                    .find_map(|rival| self.conflict(id, rival))
                    .filter(|_| members.contains(&id) && !is_in_class)
            };
            if let Some(problem) = problem {
                return self.error(problem);
            }
        }
    }

    fn conflict(&self, a: MethodId, b: MethodId) -> Option<String> {
        let program = self.program;
        let site = program.class_type(self.id);
        let (first, second) = (program.member_signature(&site, a), program.member_signature(&site, b));
        let why = if (program.method(a).flags | program.method(b).flags).contains(Flags::DEFAULT) {
            "Override it here to say which is meant."
        } else if !program.is_return_substitutable(&first, &second) && !program.is_return_substitutable(&second, &first)
        {
            "Their return types do not agree."
        } else {
            return None;
        };
        Some(format!(
            "Both `{}` and `{}` have a method `{}`. {why}",
            program.class_name(a.class),
            program.class_name(b.class),
            program.display_method(a)
        ))
    }

    fn unimplemented_methods(&mut self) {
        let (program, class) = (self.program, self.class);
        if class.flags.is_abstract()
            || class.flags.contains(Flags::ENUM | Flags::SEALED) && self.every_constant_has_body()
            || program.is_incomplete(self.id)
        {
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
