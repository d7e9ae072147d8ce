//! The rules for each field and method on its own (JLS 8.3, 8.4, 8.10 and 9.6.1).

use darn_syntax::ast::{self, Member, MethodDecl};
use darn_text::{Edit, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::inheritance::{namesakes, overrides_something};
use crate::attribute::{self, check_annotations};
use crate::names::Scope;
use crate::{ClassId, ClassKind, FieldOrigin, Flags, Method, MethodId, Program, Type};

/// What a record's component cannot be called, because its accessor would clash with a method of `Object`.
const RESERVED_COMPONENT_NAMES: &[&str] =
    &["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];

impl Checker<'_> {
    pub(super) fn members(&mut self) {
        let (program, declaration) = (self.program, &self.source.declaration);
        let scope = self.source.body_scope(self.id);
        let is_record = self.class.kind == ClassKind::Record;
        for component in &declaration.components {
            let targets = ["RECORD_COMPONENT", "FIELD", "METHOD", "PARAMETER", "TYPE_USE"];
            check_annotations(program, &scope, &component.modifiers.annotations, &targets, self.findings);
            if RESERVED_COMPONENT_NAMES.contains(&&*component.name.name) {
                self.findings.error(
                    component.name.span,
                    format!("A record's component cannot be named `{}`.", component.name.name),
                );
            }
        }
        for constant in &declaration.constants {
            check_annotations(program, &scope, &constant.annotations, &["FIELD", "TYPE_USE"], self.findings);
        }
        for member in &declaration.members {
            match member {
                Member::Field(field) => drop(check_annotations(
                    program,
                    &scope,
                    &field.modifiers.annotations,
                    &["FIELD", "TYPE_USE"],
                    self.findings,
                )),
                Member::Initializer { is_static: false, body } if is_record => {
                    self.findings.error(
                        Span::new(body.span.start, body.span.start + 1),
                        "A record cannot have an instance initialiser. Use a compact constructor.",
                    );
                }
                _ => {}
            }
        }
        for field in program.fields(self.id).iter().filter(|it| matches!(it.origin, FieldOrigin::Declared { .. })) {
            let span = field.location.map(|it| it.name).unwrap_or_default();
            if is_record && !field.flags.is_static() {
                self.findings.error(
                    span,
                    format!(
                        "A record's only instance fields are its components. Make `{}` a component, or static.",
                        field.name
                    ),
                );
            } else if self.class.is_interface() && !field.flags.contains(Flags::INITIALIZED) {
                self.findings
                    .error(span, format!("An interface's fields are constants, so `{}` needs a value.", field.name));
            }
        }
        for id in program.method_ids(self.id) {
            if let Some(declared) = program.method_declaration(id) {
                self.method(id, declared, &scope);
            }
        }
    }

    /// JLS 8.8.7.
    pub(super) fn constructor_cycles(&mut self) {
        let program = self.program;
        let this_call = |id: MethodId| {
            program.method_declaration(id)?.body.as_ref()?.statements.iter().find_map(|statement| {
                match &statement.kind {
                    ast::StmtKind::ConstructorCall(call) if !call.is_super => Some((id, &**call)),
                    _ => None,
                }
            })
        };
        let delegating: Vec<(MethodId, &ast::ConstructorCall)> =
            program.methods_named(self.id, Method::CONSTRUCTOR).filter_map(this_call).collect();
        // Nearly always the number of arguments shows that a call leads to a constructor that does not delegate.
        let may_recur = |call: &ast::ConstructorCall| {
            delegating
                .iter()
                .map(|(id, _)| program.method(*id))
                .any(|it| it.parameters.len() == call.arguments.len() || it.flags.contains(Flags::VARARGS))
        };
        let suspects = delegating.iter().filter(|(_, call)| may_recur(call));
        let delegates: FxHashMap<MethodId, MethodId> =
            suspects.filter_map(|&(id, _)| Some((id, attribute::delegate(program, id)?))).collect();
        let recurs = |id: &MethodId| {
            std::iter::successors(delegates.get(id), |it| delegates.get(it)).take(delegates.len()).any(|it| it == id)
        };
        if let Some((_, call)) = delegating.iter().find(|(id, _)| recurs(id)) {
            self.findings.error(call.keyword_span, "Through `this(…)`, this constructor calls itself for ever.");
        }
    }

    fn method(&mut self, id: MethodId, declared: &MethodDecl, scope: &Scope) {
        let program = self.program;
        let method = program.method(id);
        self.method_annotations(id, declared, scope);
        for (index, parameter) in declared.parameters.iter().enumerate() {
            check_annotations(
                program,
                scope,
                &parameter.modifiers.annotations,
                &["PARAMETER", "TYPE_USE"],
                self.findings,
            );
            let name = &parameter.name;
            if declared.body.is_none() && declared.parameters[..index].iter().any(|it| it.name.name == name.name) {
                self.findings.error(name.span, format!("There is already a variable named `{}` here.", name.name));
            }
        }
        for (parameter, written) in method.type_parameters.iter().zip(&declared.type_parameters) {
            check_annotations(program, scope, &written.annotations, &["TYPE_PARAMETER", "TYPE_USE"], self.findings);
            self.consistent_supertypes(parameter.bound.conjuncts(), written.span);
        }
        for (thrown, written) in method.throws.iter().zip(&declared.throws) {
            if !program.is_subtype(thrown, &Type::raw(ClassId::THROWABLE)) {
                self.findings.error(
                    written.span,
                    format!("Only an exception can be thrown, and `{}` is not one.", program.display(thrown)),
                );
            }
        }
        let problem = match self.class.kind {
            ClassKind::Annotation => self.element_problem(id, method),
            _ if declared.default_value.is_some() => {
                Some("Only an annotation's element can have a default value.".into())
            }
            ClassKind::Record => self.record_method_problem(id, method),
            _ => None,
        };
        if let Some(problem) = problem.filter(|_| !method.flags.contains(Flags::DUPLICATE)) {
            self.findings.error(declared.name.span, problem);
        }
    }

    fn method_annotations(&mut self, id: MethodId, declared: &MethodDecl, scope: &Scope) {
        let program = self.program;
        let method = program.method(id);
        let targets: &[&str] = match &declared.kind {
            ast::MethodKind::Method { .. } if method.result == Type::Void => &["METHOD"],
            ast::MethodKind::Method { .. } => &["METHOD", "TYPE_USE"],
            _ => &["CONSTRUCTOR", "TYPE_USE"],
        };
        for (annotation, span) in
            check_annotations(program, scope, &declared.modifiers.annotations, targets, self.findings)
        {
            let is_closed =
                method.is_constructor() || method.flags.intersects(Flags::STATIC | Flags::FINAL | Flags::PRIVATE);
            if annotation == ClassId::SAFE_VARARGS && !(is_closed && method.flags.contains(Flags::VARARGS)) {
                self.findings.error(span, "`@SafeVarargs` is for a method with `...` that cannot be overridden.");
            } else if annotation == ClassId::OVERRIDE && !method.is_constructor() && !overrides_something(program, id) {
                self.report_idle_override(id, declared, span);
            }
        }
    }

    fn report_idle_override(&mut self, id: MethodId, declared: &MethodDecl, annotation: Span) {
        let program = self.program;
        let message = format!("`{}` is marked `@Override`, but overrides nothing.", program.display_method(id));
        let inherited = program.ancestors(self.id).iter().skip(1).flat_map(|&class| program.methods(class));
        if let Some(other) = namesakes(program, id).next() {
            let parameters = program.member_signature(&program.class_type(self.id), other).parameters;
            self.findings.error(
                declared.name.span,
                format!(
                    "{message} `{}` has `{}`.",
                    program.class_name(other.class),
                    program.display_call(other, &parameters)
                ),
            );
        } else if let Some(similar) = crate::names::closest(&declared.name.name, inherited.map(|it| &it.name)) {
            self.findings.misspelt(declared.name.span, message, Some(similar));
        } else {
            self.findings.error(declared.name.span, message);
            self.findings.fix("Remove @Override", vec![Edit::replace(annotation, "")]);
        }
    }

    fn element_problem(&mut self, id: MethodId, method: &Method) -> Option<String> {
        let program = self.program;
        let element = method.result.component().unwrap_or(&method.result);
        let is_allowed = match element {
            Type::Class(ClassId::STRING | ClassId::CLASS, _) | Type::Primitive(_) | Type::Error => true,
            Type::Class(class, _) => {
                matches!(program.class(*class).kind, ClassKind::Enum | ClassKind::Annotation)
            }
            _ => false,
        };
        if !method.parameters.is_empty() || !method.type_parameters.is_empty() || !method.throws.is_empty() {
            return Some("An annotation's element has no parameters and no `throws`.".into());
        } else if !is_allowed {
            return Some(format!("An annotation's element cannot be of type `{}`.", program.display(&method.result)));
        } else if element.class().is_some_and(|class| contains_annotation(program, class, self.id)) {
            return Some("An annotation cannot contain itself.".into());
        } else if namesakes(program, id).any(|other| program.method(other).parameters.is_empty()) {
            return Some(format!("Every annotation already has a method `{}()`.", method.name));
        }
        program.check_default_value(id, self.findings);
        None
    }

    fn record_method_problem(&self, id: MethodId, method: &Method) -> Option<String> {
        let program = self.program;
        let components = program.record_components(self.id);
        let is_plain = method.throws.is_empty() && method.type_parameters.is_empty();
        if let Some(component) = components.iter().find(|component| component.accessor == id) {
            let is_sound = is_plain
                && method.flags & (Flags::PUBLIC | Flags::STATIC) == Flags::PUBLIC
                && program.is_same_type(&method.result, &component.ty);
            return (!is_sound).then(|| {
                format!(
                    "This accessor must be declared exactly as `public {} {}()`.",
                    program.display(&component.ty),
                    method.name
                )
            });
        } else if !method.flags.contains(Flags::CANONICAL) {
            return None;
        }
        let matches =
            |((name, ty), it): ((_, _), &crate::RecordComponent)| it.name == name && program.is_same_type(ty, &it.ty);
        if method.flags.access_rank() < self.class.flags.access_rank() {
            Some("A record's canonical constructor must be at least as accessible as the record.".into())
        } else if !is_plain {
            Some("A record's canonical constructor cannot have `throws` or type parameters.".into())
        } else if method.flags.contains(Flags::VARARGS)
            != self.source.declaration.components.last().is_some_and(|it| it.is_varargs)
            || !method.parameter_names.iter().cloned().zip(&method.parameters).zip(components).all(matches)
        {
            Some("The parameters of a record's canonical constructor must have the components' names and types.".into())
        } else {
            None
        }
    }
}

/// Whether the annotation interface `outer` is `inner`, or has it among its elements at any depth.
fn contains_annotation(program: &Program, outer: ClassId, inner: ClassId) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![outer];
    while let Some(class) = pending.pop() {
        if program.class(class).kind == ClassKind::Annotation && seen.insert(class) {
            pending.extend(
                program.methods(class).iter().filter_map(|it| it.result.component().unwrap_or(&it.result).class()),
            );
        }
    }
    seen.contains(&inner)
}
