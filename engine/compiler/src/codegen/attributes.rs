//! Access flags, and the attributes of classes and methods.
//!
//! Modifiers that the compiler has refused are mended here, so that a class with such a mistake still loads.

use darn_semantics::{Annotated, Class, ClassId, ClassKind, Flags, Method, MethodId, MethodOrigin, Nesting, Type};

use super::class::ClassWriter;
use super::names::Names;
use super::signatures;
use crate::classfile::access::*;
use crate::classfile::{Attributes, Pool, Put};

fn visibility(flags: Flags) -> u16 {
    [PUBLIC, PROTECTED, PRIVATE].into_iter().find(|bit| flags.class_file_bits() & bit != 0).unwrap_or(0)
}

fn kind_access(class: &Class) -> u16 {
    let bits = class.flags.class_file_bits();
    match bits & (ABSTRACT | FINAL) {
        _ if class.is_interface() => INTERFACE | ABSTRACT | bits & ANNOTATION,
        both if both == ABSTRACT | FINAL => ABSTRACT | bits & ENUM,
        _ => bits & (ABSTRACT | FINAL | ENUM),
    }
}

pub(super) fn class_access(class: &Class) -> u16 {
    let public = if matches!(visibility(class.flags), PUBLIC | PROTECTED) { PUBLIC } else { 0 };
    public | kind_access(class) | if class.is_interface() { 0 } else { SUPER }
}

pub(super) fn field_access(flags: Flags, in_interface: bool) -> u16 {
    let volatile = if flags.is_final() { 0 } else { VOLATILE };
    if in_interface {
        PUBLIC | STATIC | FINAL
    } else {
        visibility(flags) | flags.class_file_bits() & (STATIC | FINAL | TRANSIENT | ENUM | volatile)
    }
}

pub(super) fn method_access(method: &Method, in_interface: bool, has_body: bool) -> u16 {
    let (visibility, bits) = (visibility(method.flags), method.flags.class_file_bits());
    let is_abstract = !has_body && bits & ABSTRACT != 0 && bits & STATIC == 0 && visibility != PRIVATE;
    let visibility = if in_interface && visibility != PRIVATE { PUBLIC } else { visibility };
    let others = match () {
        _ if method.is_constructor() => 0,
        _ if is_abstract => ABSTRACT,
        _ if in_interface => bits & STATIC,
        _ => bits & (STATIC | FINAL | SYNCHRONIZED | if has_body { 0 } else { NATIVE }),
    };
    visibility | others | bits & VARARGS
}

pub(super) fn add_signature(pool: &Pool, signature: Option<String>, attributes: &mut Attributes) {
    if let Some(signature) = signature {
        attributes.add("Signature", |out| out.u16(pool.utf8(&signature)));
    }
}

pub(super) fn add_to_method(writer: &ClassWriter, id: MethodId, attributes: &mut Attributes) {
    let ClassWriter { program, pool, .. } = writer;
    let method = program.method(id);
    let throws = method
        .throws
        .iter()
        .filter(|thrown| program.fits(&program.runtime_type(thrown), &Type::raw(ClassId::THROWABLE)));
    attributes.add_list("Exceptions", throws, |out, thrown| out.u16(pool.class(&program.type_name(thrown))));
    add_signature(pool, signatures::of_method(program, id), attributes);
    if method.flags.contains(Flags::CANONICAL) {
        attributes.add("MethodParameters", |out| {
            out.push(method.parameter_names.len() as u8);
            for name in &method.parameter_names {
                out.u16(if name.is_empty() { 0 } else { pool.utf8(name) });
                out.u16(0);
            }
        });
    }
    if matches!(
        method.origin,
        MethodOrigin::Declared(_) | MethodOrigin::Accessor(_) | MethodOrigin::CanonicalConstructor
    ) {
        writer.annotations().add_to_method(id, attributes);
    }
}

pub(super) fn of_class(writer: &ClassWriter) -> Attributes {
    let ClassWriter { program, pool, plan, .. } = writer;
    let (id, class) = (writer.class.id, program.class(writer.class.id));
    let write_class = |out: &mut Vec<u8>, class: ClassId| out.u16(pool.class(&program.binary_name(class)));
    let in_file = || plan.classes.iter().map(|class| class.id);
    let mut attributes = Attributes::default();

    attributes.add("SourceFile", |out| out.u16(pool.utf8(plan.source.file.name())));
    add_signature(pool, signatures::of_class(program, id), &mut attributes);
    writer.annotations().add(Annotated::Class(id), &mut attributes);
    if class.kind == ClassKind::Record {
        attributes.add("Record", |out| record_components(writer, out));
    }
    if class.flags.contains(Flags::SEALED) && !class.flags.is_final() {
        // An enum lists none of its constants' bodies, and a `permits` with a mistake lists too few.
        let listed = program.permitted_subclasses(id);
        let is_unlisted = |other: &ClassId| {
            !listed.contains(other) && program.supertypes(*other).iter().any(|parent| parent.class() == Some(id))
        };
        attributes.add_list(
            "PermittedSubclasses",
            listed.iter().copied().chain(in_file().filter(is_unlisted)),
            write_class,
        );
    }

    match class.enclosing {
        None => attributes.add_list(
            "NestMembers",
            in_file().filter(|&other| other != id && program.outermost(other) == id),
            write_class,
        ),
        Some(_) => attributes.add("NestHost", |out| write_class(out, program.outermost(id))),
    }
    if let (Some(enclosing), Nesting::Local | Nesting::Anonymous) = (class.enclosing, class.nesting) {
        attributes.add("EnclosingMethod", |out| {
            write_class(out, enclosing);
            let method = writer.class.enclosing_method;
            out.u16(
                method.map_or(0, |method| {
                    pool.name_and_type(&program.method(method).name, &plan.method_descriptor(method))
                }),
            );
        });
    }
    let mut nested: Vec<ClassId> = std::iter::successors(Some(id), |&inner| program.class(inner).enclosing).collect();
    nested.pop();
    nested.reverse();
    nested.extend(in_file().filter(|&inner| program.class(inner).enclosing == Some(id)));
    attributes.add_list("InnerClasses", nested, |out, inner| {
        let class = program.class(inner);
        write_class(out, inner);
        match class.enclosing.filter(|_| class.nesting == Nesting::Member) {
            Some(enclosing) => write_class(out, enclosing),
            None => out.u16(0),
        }
        out.u16(if class.name.is_empty() { 0 } else { pool.utf8(&class.name) });
        out.u16(visibility(class.flags) | kind_access(class) | class.flags.class_file_bits() & STATIC);
    });
    attributes
}

fn record_components(writer: &ClassWriter, out: &mut Vec<u8>) {
    let ClassWriter { program, pool, .. } = writer;
    out.list(program.record_components(writer.class.id).iter().enumerate(), |out, (index, component)| {
        out.u16(pool.utf8(&component.name));
        out.u16(pool.utf8(&program.descriptor(&component.ty)));
        let mut attributes = Attributes::default();
        add_signature(pool, signatures::of_type(program, &component.ty), &mut attributes);
        writer.annotations().add(Annotated::RecordComponent(writer.class.id, index), &mut attributes);
        attributes.write(out, pool);
    });
}
