//! Bridge methods, which make a method override another whose erasure differs (JLS 15.12.4.5).

use darn_semantics::{ClassId, Flags, MethodId, MethodOrigin, Program, Type};

use super::class::ClassWriter;
use super::names::Names;
use crate::classfile::{Assembler, Member, MemberRef, access, op};

pub(super) fn add(writer: &ClassWriter, methods: &mut Vec<Member>) {
    for (overridden, implementation) in overrides(writer.program, writer.class.id) {
        let (name, descriptor) =
            (&writer.program.method(overridden).name, writer.program.method_descriptor(overridden));
        let is_present = methods.iter().any(|method| method.name == *name && method.descriptor == descriptor);
        if !is_present && descriptor != writer.program.method_descriptor(implementation) {
            methods.push(bridge(writer, overridden, implementation));
        }
    }
    for method in hidden_from_reflection(writer.program, writer.class.id) {
        let bridge = bridge(writer, method, method);
        if !methods.iter().any(|known| known.name == bridge.name && known.descriptor == bridge.descriptor) {
            methods.push(bridge);
        }
    }
}

/// The public methods that a public class inherits from one that is not. Reflection can only call them by a bridge.
fn hidden_from_reflection(program: &Program, class: ClassId) -> impl Iterator<Item = MethodId> {
    let is_public = |class| program.class(class).flags.contains(Flags::PUBLIC);
    let superclasses = program.ancestors(class)[1..].iter().copied();
    let hidden = superclasses
        .take_while(move |&parent| is_public(class) && !is_public(parent) && !program.class(parent).is_interface());
    hidden.flat_map(|parent| program.method_ids(parent)).filter(move |&method| {
        let flags = program.method(method).flags & (Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT);
        flags == Flags::PUBLIC && is_virtual(program, method) && program.implementation(class, method) == Some(method)
    })
}

fn is_virtual(program: &Program, id: MethodId) -> bool {
    let method = program.method(id);
    !method.is_constructor() && !method.flags.intersects(Flags::STATIC | Flags::PRIVATE) && program.is_loadable(id)
}

/// Each overridden method and its implementation, where this class is the first to bring the two together.
fn overrides(program: &Program, class: ClassId) -> Vec<(MethodId, MethodId)> {
    let virtual_methods = |class| program.method_ids(class).filter(|&method| is_virtual(program, method));
    let superclass = program.supertypes(class).superclass.as_ref().and_then(Type::class).unwrap_or(ClassId::OBJECT);
    let is_interface = program.class(class).is_interface();
    let mut pairs = Vec::new();
    for &ancestor in &program.ancestors(class)[1..] {
        if is_interface && ancestor == ClassId::OBJECT {
            continue;
        }
        for own in virtual_methods(class) {
            let namesakes = program.methods_named(ancestor, &program.method(own).name);
            let overridden =
                namesakes.filter(|&other| is_virtual(program, other) && program.overrides(own, other, class));
            pairs.extend(overridden.map(|other| (other, own)));
        }
        if superclass != ClassId::OBJECT && !program.is_subclass(superclass, ancestor) {
            let inherited = |method| {
                program
                    .implementation(class, method)
                    .filter(|found| found.class != class && !program.class(found.class).is_interface())
            };
            pairs.extend(virtual_methods(ancestor).filter_map(|method| Some((method, inherited(method)?))));
        }
    }
    // A result that does not fit has been reported.
    let result = |method| program.runtime_type(&program.method(method).result);
    pairs.retain(|&(overridden, own)| {
        result(overridden) == result(own) || (result(overridden).is_reference() && result(own).is_reference())
    });
    let shape = |method| program.method(method).parameters.iter().map(Type::primitive);
    pairs.retain(|&(overridden, own)| is_virtual(program, own) && shape(overridden).eq(shape(own)));
    pairs
}

fn bridge(writer: &ClassWriter, overridden: MethodId, implementation: MethodId) -> Member {
    let program = writer.program;
    let (from, to) = (program.method(overridden), program.method(implementation));
    let visibility = if writer.is_interface() || to.flags.contains(Flags::PUBLIC) {
        access::PUBLIC
    } else {
        to.flags.class_file_bits() & access::PROTECTED
    };
    let mut bridge = Member::new(
        visibility | access::BRIDGE | access::SYNTHETIC,
        &from.name,
        &program.method_descriptor(overridden),
    );
    writer.add_implicit_code(&mut bridge, |asm, parameters| {
        let cast = |asm: &mut Assembler, from: &Type, to: &Type| {
            if to.is_reference() && !program.fits(&program.runtime_type(from), &program.runtime_type(to)) {
                asm.check_cast(&program.type_name(to));
            }
        };
        asm.load(parameters[0]);
        for (&parameter, (from, to)) in parameters[1..].iter().zip(from.parameters.iter().zip(&to.parameters)) {
            asm.load(parameter);
            cast(asm, from, to);
        }
        let (opcode, owner) = match writer.is_interface() {
            _ if overridden == implementation => (op::INVOKESPECIAL, program.binary_name(overridden.class)),
            true => (op::INVOKEINTERFACE, writer.name.clone()),
            false => (op::INVOKEVIRTUAL, writer.name.clone()),
        };
        asm.member(&MemberRef::new(opcode, &owner, &to.name, program.method_descriptor(implementation)));
        cast(asm, &to.result, &from.result);
        if to.result == Type::Void { asm.return_void() } else { asm.return_value() }
    });
    if to.origin != MethodOrigin::Library {
        writer.annotations().add_to_method(implementation, &mut bridge.attributes);
    }
    bridge
}
