//! Why a call has no method to call.

use darn_syntax::ast::Ident;
use darn_text::{Edit, Span};

use super::count;
use crate::attribute::Attributor;
use crate::attribute::calls::{Receiver, Request};
use crate::attribute::overloads::{Callee, Failure, Phase, Rejection};
use crate::attribute::poly::{Mismatch, Pending, Reason};
use crate::findings::{UNKNOWN_MEMBER_METHOD, UNKNOWN_METHOD};
use crate::names::{TypeLookup, closest, find_type, import_edit, importable_class};
use crate::types::{Bound, Relation, Subtyping};
use crate::{ClassId, Flags, Method, MethodId, Type};

const MAX_LISTED_OVERLOADS: usize = 4;

/// Classes whose static methods people call without importing them.
const LIKELY_STATIC_IMPORTS: &[&str] = &["Assertions", "Assert", "Math"];

/// Names from other classes or languages, and what they are often called here.
const SYNONYMS: &[(&str, &str)] = &[
    ("length", "size"),
    ("size", "length"),
    ("append", "add"),
    ("push", "add"),
    ("add", "put"),
    ("contains", "containsKey"),
    ("get", "charAt"),
    ("nextString", "next"),
];

impl<'a> Attributor<'a> {
    pub(in crate::attribute) fn report_failed_call(
        &mut self,
        receiver: &Receiver,
        callee: &Callee,
        inaccessible: &[MethodId],
        failure: &Failure,
        request: &Request<'a, '_>,
    ) {
        let program = self.program;
        let Request { name, arguments, .. } = request;
        let is_unsure = |method: &MethodId| program.method(*method).parameters.iter().any(Type::is_erroneous);
        if let Failure::Ambiguous(a, b) = failure {
            let is_vague =
                |it: &Pending| it.is_erroneous() || matches!(it, Pending::Done(it) if self.has_unknown_members(&it.ty));
            if !arguments.iter().any(is_vague) && !callee.candidates.iter().any(is_unsure) {
                let (a, b) = (program.display_method(*a), program.display_method(*b));
                self.error(
                    name.span,
                    format!("This call fits both `{a}` and `{b}`. Cast an argument to say which is meant."),
                );
            }
            return;
        }
        let hidden = Callee {
            candidates: inaccessible.to_vec(),
            site: callee.site.clone(),
            type_arguments: Vec::new(),
            is_diamond: callee.is_diamond,
        };
        if let Ok(choice) = self.choose(&hidden, arguments) {
            return self.report_missing_method(receiver, &callee.site, &[choice.method], name);
        } else if callee.candidates.is_empty() {
            if callee.site.component().is_some() && matches!(&*name.name, "length" | "size") {
                self.error(name.span, "An array's length is the field `length`, without parentheses.");
                return self
                    .findings
                    .fix("Change to length", vec![Edit::replace(name.span.to(request.arguments_span), "length")]);
            }
            return self.report_missing_method(receiver, &callee.site, inaccessible, name);
        } else if name.name != Method::CONSTRUCTOR && self.has_unknown_members(&callee.site) {
            return;
        }
        self.report_bad_arguments(callee, request);
    }

    fn has_unknown_members(&self, site: &Type) -> bool {
        self.program.member_sources(site).into_iter().any(|class| self.program.is_incomplete(class))
    }

    fn report_bad_arguments(&mut self, callee: &Callee, request: &Request<'a, '_>) {
        let program = self.program;
        let arguments = &request.arguments;
        let phase_of = |method| {
            if program.method(method).flags.contains(Flags::VARARGS) { Phase::VariableArity } else { Phase::Loose }
        };
        let fitting: Vec<MethodId> = callee
            .candidates
            .iter()
            .copied()
            .filter(|&it| self.accepts_arity(it, arguments.len(), phase_of(it)))
            .collect();
        let first = program.method(callee.candidates[0]);
        let name = if first.is_constructor() {
            &program.class(callee.site.class().unwrap_or(ClassId::OBJECT)).name
        } else {
            &first.name
        };
        if let [only] = fitting[..] {
            return match self.try_method(callee, only, arguments, phase_of(only)) {
                Err(Rejection::Argument(index, mismatch))
                    if let Some(why) = self.unmet_bound(callee, only, index, &mismatch) =>
                {
                    self.findings.error(mismatch.span, format!("`{name}` {why}."));
                }
                Err(Rejection::Argument(index, mismatch)) => {
                    self.report_mismatch_for(mismatch, &arguments[index], Some(name))
                }
                _ => self.findings.error(request.name.span, format!("These type arguments do not fit `{name}`.")),
            };
        }
        let shown = |&method: &MethodId| {
            format!("`{}`", program.display_call(method, &program.member_signature(&callee.site, method).parameters))
        };
        let listed = if fitting.is_empty() { &callee.candidates } else { &fitting };
        let mut overloads: Vec<String> = listed.iter().take(MAX_LISTED_OVERLOADS).map(shown).collect();
        if listed.len() > MAX_LISTED_OVERLOADS {
            overloads.push(format!("and {} more", listed.len() - MAX_LISTED_OVERLOADS));
        }
        let overloads = overloads.join(", ");
        let given = count(arguments.len(), "argument");
        let message = if callee.candidates.len() == 1 {
            let least = usize::from(first.flags.contains(Flags::VARARGS));
            let wanted = count(first.parameters.len() - least, "argument");
            format!("{overloads} takes {}{wanted}, but this call has {}.", ["", "at least "][least], arguments.len())
        } else if fitting.is_empty() {
            format!("No `{name}` takes {given}. There are {overloads}.")
        } else if let Some(Pending::Done(void)) =
            arguments.iter().find(|it| matches!(it, Pending::Done(expr) if expr.ty == Type::Void))
        {
            return self.findings.error(void.span, super::VOID_VALUE);
        } else {
            let types: Vec<String> = arguments.iter().map(|argument| self.describe(argument)).collect();
            format!("No `{name}` takes `({})`. There are {overloads}.", types.join(", "))
        };
        self.error(request.name.span, message);
    }

    /// Explains an argument that would fit, but for the bound of a type parameter.
    fn unmet_bound(&self, callee: &Callee, method: MethodId, index: usize, mismatch: &Mismatch) -> Option<String> {
        let program = self.program;
        let Reason::Types { found, .. } = &mismatch.reason else { return None };
        let declared = program.signature(method);
        let unknowns: Vec<Type> = (0..declared.variables.len() as u32).map(Type::Inference).collect();
        let signature = program.instantiated_signature(&callee.site, method, &unknowns);
        let parameter = signature.parameters.get(index).filter(|it| found.is_proper() && !it.arguments().is_empty())?;
        let mut subtyping = Subtyping::new(program);
        subtyping.convertible(found, parameter).then_some(())?;
        subtyping.bounds.iter().filter(|it| it.relation != Relation::Upper).find_map(
            |Bound { variable, ty, .. }| {
                let (variable, bound) = declared.variables.get(*variable as usize)?;
                let unmet =
                    bound.conjuncts().iter().map(|it| program.erasure(it)).find(|it| !program.is_subtype(ty, it))?;
                Some(format!(
                    "needs its `{}` to be {}, and `{}` is not one",
                    program.display(variable),
                    self.a(&unmet),
                    program.display(ty)
                ))
            },
        )
    }

    fn describe(&self, argument: &Pending<'a>) -> String {
        match argument {
            Pending::Done(expr) => self.program.display(&expr.ty),
            Pending::Invocation(it) => {
                self.program.display(&it.choice.constraints.bounds.guess(&it.choice.signature.result))
            }
            Pending::Function(function) => function.noun().into(),
            _ => argument.alternatives().first().map(|first| self.describe(first)).unwrap_or_default(),
        }
    }

    /// No accessible method has the `name`.
    pub(in crate::attribute) fn report_missing_method(
        &mut self,
        receiver: &Receiver,
        site: &Type,
        inaccessible: &[MethodId],
        name: &Ident,
    ) {
        let program = self.program;
        if let Some(&method) = inaccessible.first() {
            let (access, owner) = (program.method(method).flags.access_name(), program.class_name(method.class));
            return self.findings.error(
                name.span,
                format!("`{}` is {access} in `{owner}`, so it cannot be called here.", program.display_method(method)),
            );
        } else if matches!(receiver, Receiver::Imported) {
            return self.report_unknown_method(name);
        } else if self.has_unknown_members(site) {
            return;
        }
        let exists = |name: &&str| !self.methods_in(site, name, false).0.is_empty();
        let synonym = SYNONYMS.iter().filter(|(foreign, _)| name.name == *foreign).map(|(_, ours)| *ours).find(exists);
        let similar = self.similar_method(program.member_sources(site), &name.name).or(synonym.map(String::from));
        self.findings.misspelt(
            name.span,
            format!("`{}` {UNKNOWN_MEMBER_METHOD} `{}`.", program.display(site), name.name),
            similar,
        );
    }

    fn similar_method(&self, classes: Vec<ClassId>, name: &str) -> Option<String> {
        let program = self.program;
        let methods =
            classes.into_iter().flat_map(|class| program.ancestors(class)).flat_map(|&class| program.methods(class));
        closest(name, methods.filter(|it| it.location.is_some() || it.flags.contains(Flags::PUBLIC)).map(|it| &it.name))
    }

    /// A simple name that no class around the call has as a method.
    fn report_unknown_method(&mut self, name: &Ident) {
        let program = self.program;
        let text = &name.name;
        let message = format!("{UNKNOWN_METHOD} `{text}`.");
        let has_it = |&class: &ClassId| {
            program
                .methods_named(class, text)
                .any(|it| program.method(it).flags.contains(Flags::PUBLIC | Flags::STATIC))
        };
        let uses_junit_4 =
            program.file(self.scope.file).source.unit.imports.iter().any(|it| it.name.join(".") == "org.junit.Test");
        let likely = LIKELY_STATIC_IMPORTS.iter().skip(uses_junit_4.into());
        if matches!(find_type(program, &self.scope, text), TypeLookup::Class(_)) {
            self.error(name.span, format!("`{text}` is a class. To make an object of it, write `new {text}(…)`."));
            self.findings.fix("Add new", vec![Edit::replace(Span::at(name.span.start), "new ")]);
        } else if let Some(similar) =
            self.similar_method(self.scope.classes(program).map(|(class, _)| class).collect(), text)
        {
            self.findings.misspelt(name.span, message, Some(similar));
        } else if matches!(text.as_str(), "print" | "println" | "printf") {
            self.findings.misspelt(name.span, message, Some(format!("System.out.{text}")));
        } else if let Some(class) = likely.filter_map(|class| importable_class(program, class)).find(has_it) {
            let qualified = format!("{}.{text}", program.qualified_name(class));
            if program.class(class).package == "java/lang" {
                return self.findings.misspelt(
                    name.span,
                    message,
                    Some(format!("{}.{text}", program.class(class).name)),
                );
            }
            self.error(name.span, format!("{message} To use `{qualified}`, import it."));
            self.findings.fix(
                format!("Import {qualified}"),
                vec![import_edit(program, self.scope.file, &format!("static {qualified}"))],
            );
        } else {
            self.error(name.span, message);
        }
    }
}
