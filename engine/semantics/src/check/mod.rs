//! The rules for declarations (JLS chapters 7 to 9) that entering them does not already enforce.

mod inheritance;
mod members;

use darn_text::{Diagnostic, FileId, Span};

pub(crate) use self::inheritance::overrides_something;
use crate::attribute::check_annotations;
use crate::findings::Findings;
use crate::names::{Scope, check_imports};
use crate::source::SourceClass;
use crate::{Class, ClassId, ClassKind, Flags, Program, Type, Wildcard};

pub(crate) fn file(program: &Program, file: FileId) -> Vec<Diagnostic> {
    let mut findings = program.file(file).findings.clone();
    check_imports(program, &mut findings);
    if let Some(package) = &program.file(file).source.unit.package {
        check_annotations(program, &Scope::of_file(file), &package.annotations, &["PACKAGE"], &mut findings);
    }
    program.classes_in(file).iter().for_each(|&id| class(program, id, &mut findings));
    findings.finish(program)
}

/// Checks one class, without its member classes and its code.
pub(crate) fn class(program: &Program, id: ClassId, findings: &mut Findings) {
    let Some(source) = program.source_class(id) else { return };
    let mut checker = Checker { program, id, class: program.class(id), source, findings };
    checker.header();
    checker.sealing();
    checker.members();
    checker.constructor_cycles();
    checker.inheritance();
    // Whatever has yet to be completed may have mistakes of its own.
    program.type_parameters(id);
    program.field_ids(id).for_each(|field| drop(program.constant_value(field)));
    findings.append(source.findings.borrow().clone());
}

struct Checker<'a> {
    program: &'a Program,
    id: ClassId,
    class: &'a Class,
    source: &'a SourceClass,
    findings: &'a mut Findings,
}

impl Checker<'_> {
    /// Where a message about the class as a whole points.
    fn name_span(&self) -> Span {
        let declaration = &self.source.declaration;
        let brace =
            Span::new(declaration.body_span.start, (declaration.body_span.start + 1).min(declaration.body_span.end));
        if declaration.name.span.is_empty() { brace } else { declaration.name.span }
    }

    fn error(&mut self, message: String) {
        self.findings.error(self.name_span(), message);
    }

    fn header(&mut self) {
        let (program, class) = (self.program, self.class);
        let declaration = &self.source.declaration;
        let scope = self.source.header_scope(self.id);
        let targets =
            ["TYPE", "TYPE_USE", if class.kind == ClassKind::Annotation { "ANNOTATION_TYPE" } else { "TYPE" }];
        for (annotation, span) in
            check_annotations(program, &scope, &declaration.modifiers.annotations, &targets, self.findings)
        {
            let is_functional =
                || program.is_incomplete(self.id) || program.function_type(&program.class_type(self.id)).is_ok();
            if annotation == ClassId::REPEATABLE && !self.has_fit_container() {
                self.findings.error(
                    span,
                    format!(
                        "The container needs an element `{}[] value()`, and must be retained at least as long.",
                        class.name
                    ),
                );
            } else if annotation == ClassId::FUNCTIONAL_INTERFACE && !is_functional() {
                self.findings
                    .error(span, "`@FunctionalInterface` is for an interface with exactly one abstract method.");
            }
        }
        for parameter in &declaration.type_parameters {
            check_annotations(program, &scope, &parameter.annotations, &["TYPE_PARAMETER", "TYPE_USE"], self.findings);
        }
        for (parameter, written) in program.type_parameters(self.id).iter().zip(&declaration.type_parameters) {
            self.consistent_supertypes(parameter.bound.conjuncts(), written.span);
        }
        if !class.variables.is_empty() && program.is_subclass(self.id, ClassId::THROWABLE) {
            self.error("An exception cannot be generic, or be an inner class of a generic class.".into());
        }
        if matches!(class.kind, ClassKind::Enum | ClassKind::Annotation) && !class.type_parameters.is_empty() {
            self.error("An enum or an annotation cannot have type parameters.".into());
        }
        let is_main = |id| {
            let method = program.method(id);
            let takes_arguments = method.parameters.is_empty() || method.parameters == [Type::array_of(Type::STRING)];
            takes_arguments && method.result == Type::Void && !method.flags.is_private()
        };
        if declaration.is_implicit && !program.methods_named(self.id, "main").any(is_main) {
            self.error("A file with methods outside any class needs a `void main()`.".into());
        }
    }

    /// JLS 9.6.3.
    fn has_fit_container(&self) -> bool {
        let program = self.program;
        let rules = program.annotation_rules(self.id);
        rules.container.is_none_or(|container| {
            program
                .methods_named(container, "value")
                .any(|it| program.method(it).result == Type::array_of(Type::raw(self.id)))
                && program.annotation_rules(container).retention >= rules.retention
        })
    }

    /// JLS 8.1.1.2, 8.1.6 and 9.1.4.
    fn sealing(&mut self) {
        let (program, class) = (self.program, self.class);
        let name = &class.name;
        let permitted = program.permitted_subclasses(self.id);
        let has_permits = !self.source.declaration.permits.is_empty();
        if has_permits && !class.flags.contains(Flags::SEALED) {
            self.error(format!("`{name}` must be `sealed` to have a `permits` list."));
        } else if class.flags.contains(Flags::SEALED)
            && permitted.is_empty()
            && !has_permits
            && class.kind != ClassKind::Enum
        {
            self.error(format!("`{name}` is sealed, so it needs a subclass in this file, or a `permits` list."));
        }
        let supertypes = program.supertypes(self.id);
        let is_sealed =
            |&parent: &ClassId| program.class(parent).flags & (Flags::SEALED | Flags::ENUM) == Flags::SEALED;
        let sealed: Vec<ClassId> = supertypes.iter().filter_map(Type::class).filter(is_sealed).collect();
        if !sealed.is_empty() && !class.flags.intersects(Flags::FINAL | Flags::SEALED | Flags::NON_SEALED) {
            let options =
                if class.is_interface() { "`sealed` or `non-sealed`" } else { "`final`, `sealed` or `non-sealed`" };
            self.error(format!("`{}` is sealed, so `{name}` must be {options}.", program.class_name(sealed[0])));
        } else if sealed.is_empty() && class.flags.contains(Flags::NON_SEALED) && !supertypes.is_incomplete {
            self.error(format!("`{name}` can only be `non-sealed` if a direct supertype is sealed."));
        }
    }
}

/// Why the arguments of a parameterised type are not within their bounds (JLS 4.5).
pub(crate) fn bound_violation(program: &Program, ty: &Type) -> Option<String> {
    let Type::Class(id, arguments) = ty else { return None };
    let class = program.class(*id);
    let captured = program.capture(ty);
    (0..arguments.len()).find_map(|index| {
        let declared = program.declared_bound(*id, index);
        let bound = declared.substitute(&class.variables, captured.arguments());
        let is_within = match &arguments[index] {
            _ if declared == Type::OBJECT => true,
            Type::Wildcard(Wildcard::Unbounded) => true,
            Type::Wildcard(Wildcard::Extends(upper)) => {
                program.is_castable(&program.erasure(upper), &program.erasure(&bound))
            }
            Type::Wildcard(Wildcard::Super(lower)) => {
                matches!(**lower, Type::Variable(_)) || program.is_subtype(lower, &program.erasure(&bound))
            }
            argument => {
                program.is_subtype(argument, &bound)
                    || program.is_subtype(argument, &declared.substitute(&class.variables, arguments))
            }
        };
        (!is_within).then(|| {
            let (parameter, argument) = (program.display(&class.variables[index]), program.display(&arguments[index]));
            format!(
                "`{}` needs its `{parameter}` to extend `{}`, and `{argument}` does not.",
                class.name,
                program.display(&declared)
            )
        })
    })
}
