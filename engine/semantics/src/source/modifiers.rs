//! Which modifiers a declaration may have, and which it has without saying so (JLS 8.1.1, 8.3.1, 8.4.3, 9.1.1, 9.4).
//!
//! A modifier that is reported is also dropped, so that every symbol's flags are fit for a class file.

use darn_syntax::ast::{ClassDecl, Member, MethodDecl, MethodKind, Modifier, Modifiers};
use darn_text::{Edit, Span};

use crate::findings::Findings;
use crate::{Class, ClassKind, Flags, Nesting};

/// No declaration has a modifier from the first set together with another from the second.
const CONFLICTS: &[(Flags, Flags)] = &[
    (Flags::ACCESS, Flags::ACCESS),
    (Flags::FINAL, Flags::ABSTRACT.union(Flags::VOLATILE).union(Flags::SEALED).union(Flags::NON_SEALED)),
    (Flags::SEALED, Flags::NON_SEALED),
];

const METHOD_CONFLICTS: &[(Flags, Flags)] = &[
    (Flags::ABSTRACT, Flags::PRIVATE.union(Flags::STATIC).union(Flags::NATIVE).union(Flags::DEFAULT)),
    (Flags::ABSTRACT, Flags::SYNCHRONIZED.union(Flags::STRICTFP)),
    (Flags::DEFAULT, Flags::PRIVATE.union(Flags::STATIC)),
    (Flags::NATIVE, Flags::STRICTFP),
];

/// The flags of the `modifiers` that are `allowed` on `what`.
pub(crate) fn written(modifiers: &Modifiers, allowed: Flags, what: &str, findings: &mut Findings) -> Flags {
    written_without(modifiers, allowed, &[], what, findings)
}

fn written_without(
    modifiers: &Modifiers,
    allowed: Flags,
    conflicts: &[(Flags, Flags)],
    what: &str,
    findings: &mut Findings,
) -> Flags {
    let mut flags = Flags::empty();
    for &(modifier, span) in &modifiers.keywords {
        let flag = Flags::of(modifier);
        let clashes = |other: Flags| {
            let joins = |&(a, b): &(Flags, Flags)| {
                (a.contains(flag) && b.contains(other)) || (a.contains(other) && b.contains(flag))
            };
            flags.contains(other) && CONFLICTS.iter().chain(conflicts).any(joins)
        };
        let keyword = modifier.keyword();
        if !allowed.contains(flag) {
            remove(modifier, span, format!("{what} cannot be `{keyword}`."), findings);
        } else if let Some((other, _)) = modifiers.keywords.iter().find(|(other, _)| clashes(Flags::of(*other))) {
            remove(modifier, span, format!("{what} cannot be both `{}` and `{keyword}`.", other.keyword()), findings);
        } else {
            flags |= flag;
        }
    }
    flags
}

fn remove(modifier: Modifier, span: Span, message: String, findings: &mut Findings) {
    findings.error(span, message);
    findings.fix(format!("Remove {}", modifier.keyword()), vec![Edit::replace(span, "")]);
}

pub(super) fn of_class(
    declaration: &ClassDecl,
    nesting: Nesting,
    outer: Option<&Class>,
    anonymous_parent: Option<&Class>,
    findings: &mut Findings,
) -> Flags {
    let in_interface = nesting == Nesting::Member && outer.is_some_and(Class::is_interface);
    let (place, placed) = match nesting {
        Nesting::Anonymous if anonymous_parent.is_some_and(|it| it.kind == ClassKind::Enum) => {
            return Flags::ENUM | Flags::FINAL;
        }
        Nesting::Anonymous => return Flags::empty(),
        Nesting::TopLevel if declaration.is_implicit => return Flags::FINAL,
        Nesting::TopLevel => ("A top-level", Flags::PUBLIC),
        Nesting::Member if in_interface => ("An interface's member", Flags::PUBLIC | Flags::STATIC),
        Nesting::Member => ("A member", Flags::ACCESS | Flags::STATIC),
        Nesting::Local => ("A local", Flags::empty()),
    };
    let sealing = if nesting == Nesting::Local { Flags::empty() } else { Flags::SEALED | Flags::NON_SEALED };
    let interface = Flags::INTERFACE | Flags::ABSTRACT;
    let (kind, allowed, implied) = match declaration.kind {
        ClassKind::Class => ("class", Flags::ABSTRACT | Flags::FINAL | sealing, Flags::empty()),
        ClassKind::Interface => ("interface", Flags::ABSTRACT | sealing, interface),
        ClassKind::Annotation => ("annotation", Flags::ABSTRACT, interface | Flags::ANNOTATION),
        ClassKind::Record => ("record", Flags::FINAL, Flags::FINAL),
        ClassKind::Enum => ("enum", Flags::empty(), Flags::ENUM | enum_extensibility(declaration)),
    };
    let mut flags = implied
        | written(&declaration.modifiers, placed | allowed | Flags::STRICTFP, &format!("{place} {kind}"), findings);
    if in_interface {
        flags |= Flags::PUBLIC | Flags::STATIC;
    } else if nesting != Nesting::TopLevel && declaration.kind != ClassKind::Class {
        flags |= Flags::STATIC;
    }
    flags
}

fn enum_extensibility(declaration: &ClassDecl) -> Flags {
    let is_abstract =
        |member: &Member| matches!(member, Member::Method(method) if method.modifiers.has(Modifier::Abstract));
    match declaration.constants.iter().any(|constant| constant.body.is_some()) {
        false => Flags::FINAL,
        true if declaration.members.iter().any(is_abstract) => Flags::SEALED | Flags::ABSTRACT,
        true => Flags::SEALED,
    }
}

pub(super) fn of_field(modifiers: &Modifiers, class: &Class, findings: &mut Findings) -> Flags {
    let constant = Flags::PUBLIC | Flags::STATIC | Flags::FINAL;
    if class.is_interface() {
        return constant | written(modifiers, constant, "An interface's field", findings);
    }
    written(modifiers, constant | Flags::ACCESS | Flags::TRANSIENT | Flags::VOLATILE, "A field", findings)
}

pub(super) fn of_method(method: &MethodDecl, class: &Class, findings: &mut Findings) -> Flags {
    let of_class =
        Flags::ACCESS | Flags::ABSTRACT | Flags::STATIC | Flags::FINAL | Flags::SYNCHRONIZED | Flags::STRICTFP;
    let of_interface =
        Flags::PUBLIC | Flags::PRIVATE | Flags::ABSTRACT | Flags::DEFAULT | Flags::STATIC | Flags::STRICTFP;
    let is_constructor = !matches!(method.kind, MethodKind::Method { .. });
    let (what, allowed) = match class.kind {
        ClassKind::Enum if is_constructor => ("An enum's constructor", Flags::PRIVATE),
        _ if is_constructor => ("A constructor", Flags::ACCESS),
        ClassKind::Annotation => ("An annotation's element", Flags::PUBLIC | Flags::ABSTRACT),
        ClassKind::Interface => ("An interface's method", of_interface),
        ClassKind::Record => ("A record's method", of_class),
        ClassKind::Class | ClassKind::Enum => ("A class's method", of_class | Flags::NATIVE),
    };
    // `transient` shares its bit with variable arity, and is never allowed here.
    let mut flags = written_without(&method.modifiers, allowed, METHOD_CONFLICTS, what, findings);
    if is_constructor && class.kind == ClassKind::Enum {
        flags |= Flags::PRIVATE;
    } else if class.is_interface() {
        flags.set(Flags::PUBLIC, !flags.is_private());
        flags.set(Flags::ABSTRACT, !flags.intersects(Flags::DEFAULT | Flags::STATIC | Flags::PRIVATE));
    }
    flags.set(Flags::VARARGS, method.parameters.last().is_some_and(|last| last.is_varargs));
    flags.set(Flags::HAS_DEFAULT, method.default_value.is_some());
    match_body(method, class, flags, findings)
}

fn match_body(method: &MethodDecl, class: &Class, flags: Flags, findings: &mut Findings) -> Flags {
    let bodiless = Flags::ABSTRACT | Flags::NATIVE;
    let name = &method.name;
    match &method.body {
        Some(_) if flags.is_abstract() && class.is_interface() => {
            findings.error(
                name.span,
                format!("`{}` has a body, so in an interface it must be `default`, `static` or `private`.", name.name),
            );
            (flags - bodiless) | Flags::DEFAULT
        }
        Some(_) if flags.intersects(bodiless) => {
            let kind = if flags.is_abstract() { "abstract" } else { "native" };
            findings.error(name.span, format!("`{}` is {kind}, so it cannot have a body.", name.name));
            flags - bodiless
        }
        None if !flags.intersects(bodiless) => {
            findings.error(name.span, format!("`{}` needs a body in braces, because it is not abstract.", name.name));
            flags
        }
        _ => flags,
    }
}
