//! Methods that were meant to be a constructor, or to override one of `Object`'s.

use darn_semantics::tree::Code;
use darn_semantics::{ClassId, ClassKind, Method, MethodOrigin, Type};
use darn_syntax::ast::{MethodDecl, MethodKind, Modifier};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::{insert_before, remove};

/// An instance method of a class or a record, which carries no annotation to say that it is meant.
#[derive(Clone, Copy)]
struct Declared<'a> {
    method: &'a Method,
    written: &'a MethodDecl,
    result: Span,
}

impl<'a> Declared<'a> {
    fn of(cx: &Context<'a>, code: &Code) -> Option<Self> {
        let Code::Method { method: id, .. } = *code else { return None };
        let (method, written) = (cx.program.method(id), cx.program.method_declaration(id)?);
        let MethodKind::Method { result } = &written.kind else { return None };
        let is_plain = matches!(cx.program.class(id.class).kind, ClassKind::Class | ClassKind::Record)
            && !method.flags.is_static()
            && written.modifiers.annotations.is_empty()
            && written.type_parameters.is_empty();
        is_plain.then_some(Self { method, written, result: result.span })
    }

    /// Whether the file calls a method of this name, which shows that the name is meant.
    fn is_called(&self, cx: &Context) -> bool {
        let (text, name) = (cx.check.text, &self.written.name);
        text.match_indices(name.name.as_str()).any(|(start, found)| {
            let (before, after) = (&text[..start], text[start + found.len()..].trim_start());
            let is_word = !before.ends_with(char::is_alphanumeric);
            let is_call = after.starts_with('(') && before.trim_end().ends_with(['.', ';', '{', '}', '(', '=', '+']);
            is_word && is_call
        })
    }

    fn make_public(&self) -> Option<Edit> {
        let modifiers = &self.written.modifiers;
        match modifiers.span_of(Modifier::Private).or(modifiers.span_of(Modifier::Protected)) {
            Some(access) => Some(Edit::replace(access, "public")),
            None => (!modifiers.has(Modifier::Public)).then(|| Edit::insert(self.written.span.start, "public ")),
        }
    }
}

fn declares(cx: &Context, name: &str, parameters: &[Type]) -> bool {
    let mut namesakes = cx.program.methods_named(cx.class(), name).map(|id| cx.program.method(id));
    namesakes.any(|it| it.parameters == parameters && matches!(it.origin, MethodOrigin::Declared(_)))
}

/// `void Dog(String name)` in the class `Dog`.
pub(super) fn void_constructor<'a>(cx: &Context<'a>, code: &'a Code) -> Option<()> {
    let declared @ Declared { method, written, result } = Declared::of(cx, code)?;
    let class = cx.program.declaration(cx.class()).filter(|it| it.kind == ClassKind::Class && !it.is_implicit)?;
    let looks_like_one = method.name == class.name.name && method.result == Type::Void;
    if !looks_like_one || declares(cx, Method::CONSTRUCTOR, &method.parameters) || declared.is_called(cx) {
        return None;
    }
    let name = &method.name;
    cx.warn(
        written.name.span,
        format!("With `void` before it, this is a method and not a constructor, so `new {name}` does not run it."),
    );
    let loses_default = !method.parameters.is_empty()
        && !declares(cx, Method::CONSTRUCTOR, &[])
        && cx.check.text.contains(&format!("new {name}()"));
    (!loses_default).then(|| cx.fix("Remove `void`", [remove(cx, result)]))?
}

/// `boolean equals(Point other)` in the class `Point`.
pub(super) fn overloaded_equals<'a>(cx: &Context<'a>, code: &'a Code) -> Option<()> {
    let declared @ Declared { method, written, .. } = Declared::of(cx, code).filter(|it| it.method.name == "equals")?;
    let ([ty], [parameter], Code::Method { body, .. }) = (&method.parameters[..], &written.parameters[..], code) else {
        return None;
    };
    if ty.class() != Some(cx.class()) || method.result != Type::BOOLEAN || declares(cx, "equals", &[Type::OBJECT]) {
        return None;
    }
    let (class, name) = (cx.text(parameter.ty.span), &parameter.name.name);
    cx.warn(
        written.name.span,
        format!("Lists, sets and tests call `equals(Object)`. This one takes a `{class}`, so they will not use it."),
    );
    let object = cx.unused_name(&["object", "obj", "o"])?;
    if !ty.arguments().is_empty() || !method.throws.is_empty() {
        return None;
    }
    let annotation =
        Edit::insert(written.span.start, format!("@Override{}", cx.check.new_line_like(written.span.start)));
    let test = format!("if (!({object} instanceof {class} {name})) return false;");
    let rest =
        [Edit::replace(parameter.span, format!("Object {object}")), insert_before(cx, body.statements.first()?, &test)];
    cx.fix("Take an `Object`", Vec::from_iter([annotation].into_iter().chain(declared.make_public()).chain(rest)))
}

/// `String tostring()`
pub(super) fn misspelt_override<'a>(cx: &Context<'a>, code: &'a Code) -> Option<()> {
    let declared @ Declared { method, written, .. } = Declared::of(cx, code)?;
    let meant = match (&method.parameters[..], &method.result) {
        ([], result) if *result == Type::STRING => "toString",
        ([], result) if *result == Type::INT => "hashCode",
        ([only], result) if only.class() == Some(ClassId::OBJECT) && *result == Type::BOOLEAN => "equals",
        _ => return None,
    };
    let name = &method.name;
    let is_slip = strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase()) <= 1;
    if !is_slip || declares(cx, meant, &method.parameters) || !method.throws.is_empty() || declared.is_called(cx) {
        return None;
    }
    cx.warn(written.name.span, format!("Java calls the method named exactly `{meant}`, so it will not use `{name}`."));
    let rename = Edit::replace(written.name.span, meant);
    cx.fix(format!("Rename to `{meant}`"), Vec::from_iter(declared.make_public().into_iter().chain([rename])))
}
