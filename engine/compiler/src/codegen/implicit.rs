//! Members that have no source: those of enums and records, and accessors.

use darn_semantics::{Method, MethodOrigin, Name};

use super::class::{ClassWriter, throw_problem};
use super::names::Names;
use crate::classfile::{Assembler, Member, MemberRef, Variable, access, op};

const VALUES: &str = "$VALUES";

pub(super) fn values_field(writer: &ClassWriter) -> Member {
    Member::new(
        access::PRIVATE | access::STATIC | access::FINAL | access::SYNTHETIC,
        VALUES,
        &format!("[{}", writer.descriptor()),
    )
}

/// Gathers an enum's constants, once they are all made.
pub(super) fn initialize_values(writer: &ClassWriter, asm: &mut Assembler) {
    let (element, array) = (writer.descriptor(), format!("[{}", writer.descriptor()));
    let constants = writer.program.enum_constants(writer.class.id);
    asm.int(constants.len() as i32);
    asm.new_array(&array, 1);
    for (ordinal, constant) in (0..).zip(constants) {
        asm.dup();
        asm.int(ordinal);
        asm.invoke(op::GETSTATIC, &writer.name, &writer.program.field(constant).name, &element);
        asm.store_element(&element);
    }
    asm.invoke(op::PUTSTATIC, &writer.name, VALUES, &array);
}

pub(super) fn method(writer: &ClassWriter, method: &Method, asm: &mut Assembler, parameters: &[Variable]) {
    match method.origin {
        MethodOrigin::EnumValues => {
            let array = format!("[{}", writer.descriptor());
            asm.invoke(op::GETSTATIC, &writer.name, VALUES, &array);
            asm.invoke(op::INVOKEVIRTUAL, &array, "clone", "()Ljava/lang/Object;");
            asm.check_cast(&array);
        }
        MethodOrigin::EnumValueOf => {
            asm.class_constant(&writer.name);
            asm.load(parameters[0]);
            asm.invoke(
                op::INVOKESTATIC,
                "java/lang/Enum",
                "valueOf",
                "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;",
            );
            asm.check_cast(&writer.name);
        }
        MethodOrigin::Accessor(field) => {
            let field = writer.program.field(field);
            asm.load(parameters[0]);
            asm.invoke(op::GETFIELD, &writer.name, &field.name, &writer.program.descriptor(&field.ty));
        }
        MethodOrigin::RecordObjectMethod => {
            parameters.iter().for_each(|&parameter| asm.load(parameter));
            record_object_method(writer, method, asm);
        }
        _ => throw_problem(asm, "This constructor could not be compiled."),
    }
    asm.return_value();
}

fn record_object_method(writer: &ClassWriter, method: &Method, asm: &mut Assembler) {
    let ClassWriter { program, pool, .. } = writer;
    let bootstrap = MemberRef::new(
        op::INVOKESTATIC,
        "java/lang/runtime/ObjectMethods",
        "bootstrap",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;\
         Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;",
    );
    let components = program.record_components(writer.class.id);
    let names: Vec<&str> = components.iter().map(|component| component.name.as_str()).collect();
    let getters = components.iter().map(|component| {
        pool.method_handle(&MemberRef::new(
            op::GETFIELD,
            &writer.name,
            &component.name,
            program.descriptor(&component.ty),
        ))
    });
    let arguments = [pool.class(&writer.name), pool.string(&names.join(";"))].into_iter().chain(getters).collect();
    let descriptor = program.descriptor_of(&method.parameters, &method.result).replacen(
        '(',
        &format!("({}", writer.descriptor()),
        1,
    );
    asm.invoke_dynamic(&bootstrap, arguments, &method.name, &descriptor);
}

/// The static method of `host` that does what `member` does, and leaves the stack as that would.
pub(super) fn accessor_for(host: &Name, in_interface: bool, index: usize, member: &MemberRef) -> MemberRef {
    let receiver = if member.has_receiver() { format!("L{host};") } else { String::new() };
    let descriptor = match member.opcode {
        op::GETFIELD | op::GETSTATIC => format!("({receiver}){}", member.descriptor),
        op::PUTFIELD | op::PUTSTATIC => format!("({receiver}{})V", member.descriptor),
        _ => format!("({receiver}{}", &member.descriptor[1..]),
    };
    MemberRef { in_interface, ..MemberRef::new(op::INVOKESTATIC, host, &format!("access${index}00"), descriptor) }
}

pub(super) fn accessors(writer: &ClassWriter) -> Vec<Member> {
    let accessor = |(index, member): (usize, &MemberRef)| {
        let MemberRef { name, descriptor, .. } = accessor_for(&writer.name, writer.is_interface(), index, member);
        let mut method = Member::new(access::PRIVATE | access::STATIC | access::SYNTHETIC, &name, &descriptor);
        writer.add_implicit_code(&mut method, |asm, parameters| {
            parameters.iter().for_each(|&parameter| asm.load(parameter));
            asm.member(member);
            if asm.stack().is_empty() { asm.return_void() } else { asm.return_value() }
        });
        method
    };
    writer.class.accessors.borrow().iter().enumerate().map(accessor).collect()
}
