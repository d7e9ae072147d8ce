//! `$deserializeLambda$`, through which a serialised lambda is made again (see `java.lang.invoke.SerializedLambda`).

use darn_semantics::{ClassId, Name, Type};

use super::class::ClassWriter;
use super::names::{Names, STRING, primitive_descriptor};
use crate::classfile::{Assembler, Member, MemberRef, Variable, access, op};

const SERIALIZED: &str = "java/lang/invoke/SerializedLambda";

/// An `invokedynamic` that makes an instance of a functional interface.
#[derive(Clone, PartialEq)]
pub(super) struct FunctionSite {
    pub bootstrap: MemberRef,
    pub arguments: Vec<u16>,
    pub interface: ClassId,
    /// The interface's method.
    pub name: Name,
    pub captured: Vec<Type>,
    pub implementation: MemberRef,
}

impl FunctionSite {
    pub fn write(&self, writer: &ClassWriter, asm: &mut Assembler) {
        let descriptor = writer.program.descriptor_of(&self.captured, &Type::raw(self.interface));
        asm.invoke_dynamic(&self.bootstrap, self.arguments.clone(), &self.name, &descriptor);
    }
}

pub(super) fn deserializer(writer: &ClassWriter) -> Option<Member> {
    let sites = Some(writer.serializable.borrow()).filter(|sites| !sites.is_empty())?;
    let access = access::PRIVATE | access::STATIC | access::SYNTHETIC;
    let mut method = Member::new(access, "$deserializeLambda$", &format!("(L{SERIALIZED};)Ljava/lang/Object;"));
    writer.add_implicit_code(&mut method, |asm, parameters| {
        sites.iter().for_each(|site| return_if_it_matches(writer, asm, parameters[0], site));
        asm.allocate("java/lang/IllegalArgumentException");
        asm.string("Invalid lambda deserialization");
        asm.invoke(op::INVOKESPECIAL, "java/lang/IllegalArgumentException", "<init>", "(Ljava/lang/String;)V");
        asm.throw();
    });
    Some(method)
}

fn return_if_it_matches(writer: &ClassWriter, asm: &mut Assembler, serialized: Variable, site: &FunctionSite) {
    let (program, next) = (writer.program, asm.label());
    for (getter, expected) in [
        ("getFunctionalInterfaceClass", program.binary_name(site.interface).as_str()),
        ("getImplClass", &site.implementation.owner),
        ("getImplMethodName", &site.implementation.name),
        ("getImplMethodSignature", &site.implementation.descriptor),
    ] {
        asm.string(expected);
        asm.load(serialized);
        asm.invoke(op::INVOKEVIRTUAL, SERIALIZED, getter, "()Ljava/lang/String;");
        asm.invoke(op::INVOKEVIRTUAL, STRING, "equals", "(Ljava/lang/Object;)Z");
        asm.jump_if(op::IFEQ, next);
    }
    for (index, ty) in (0..).zip(&site.captured) {
        asm.load(serialized);
        asm.int(index);
        asm.invoke(op::INVOKEVIRTUAL, SERIALIZED, "getCapturedArg", "(I)Ljava/lang/Object;");
        let class = program.type_name(&ty.boxed());
        asm.check_cast(&class);
        if let Some(primitive) = ty.primitive() {
            asm.invoke(
                op::INVOKEVIRTUAL,
                &class,
                &format!("{}Value", primitive.keyword()),
                &format!("(){}", primitive_descriptor(primitive)),
            );
        }
    }
    site.write(writer, asm);
    asm.return_value();
    asm.bind(next);
}
