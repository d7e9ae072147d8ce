//! Calls of methods and constructors.

use darn_semantics::tree::{Arguments, Call, Expr, ExprKind, New};
use darn_semantics::{ClassId, Flags, MethodId, Type};

use super::Emitter;
use crate::classfile::{MemberRef, op};
use crate::codegen::implicit::accessor_for;
use crate::codegen::names::Names;

impl<'a> Emitter<'a, '_> {
    /// Evaluates what stands before the dot, and drops it if the member is static.
    pub(super) fn receiver(&mut self, receiver: Option<&'a Expr>, qualifying: &Type, member: Flags) {
        let Some(receiver) = receiver else { return };
        let actual = self.expression(receiver);
        if member.is_static() {
            return self.asm.pop();
        }
        // The verifier wants a protected member's receiver in its own type, whichever class declares the member.
        let actual = if member.contains(Flags::PROTECTED) { self.cast(&actual, &receiver.ty) } else { actual };
        self.cast(&actual, qualifying);
    }

    pub(super) fn arguments(&mut self, arguments: &'a Arguments, method: MethodId) {
        for (argument, parameter) in arguments.values.iter().zip(&self.program.method(method).parameters) {
            self.value(argument, parameter);
        }
    }

    pub(super) fn call(&mut self, call: &'a Call, ty: &Type) -> Type {
        let method = self.program.method(call.method);
        self.receiver(call.receiver.as_ref(), &call.qualifying, method.flags);
        let mut member = self.method_member(call);
        let result = if call.is_signature_polymorphic {
            let arguments = polymorphic_arguments(&call.arguments);
            arguments.iter().for_each(|argument| self.own_value(argument));
            let void = Type::raw(ClassId::VOID);
            let types = arguments.iter().map(|argument| if argument.ty == Type::Null { &void } else { &argument.ty });
            member.descriptor = self.program.descriptor_of(types, ty);
            ty
        } else {
            self.arguments(&call.arguments, call.method);
            &method.result
        };
        self.at(call.name_span);
        let member = self.accessible(member, call.method.class, method.flags, call.receiver.as_ref());
        self.asm.member(&member);
        self.program.runtime_type(result)
    }

    pub(super) fn method_member(&self, call: &Call) -> MemberRef {
        let method = self.program.method(call.method);
        let in_interface = call.qualifying.class().is_some_and(|class| self.program.class(class).is_interface());
        let opcode = match &call.receiver {
            _ if method.flags.is_static() => op::INVOKESTATIC,
            Some(Expr { kind: ExprKind::Super(_), .. }) => op::INVOKESPECIAL,
            _ if in_interface => op::INVOKEINTERFACE,
            _ => op::INVOKEVIRTUAL,
        };
        let owner = self.program.type_name(&call.qualifying);
        MemberRef {
            opcode,
            owner,
            in_interface,
            name: method.name.clone(),
            descriptor: self.program.method_descriptor(call.method),
        }
    }

    /// The member itself, or an accessor if the JVM only lets an enclosing class use it (JVMS 5.4.4).
    pub(super) fn accessible(
        &self,
        member: MemberRef,
        declaring: ClassId,
        flags: Flags,
        receiver: Option<&Expr>,
    ) -> MemberRef {
        let program = self.program;
        let host = match receiver {
            Some(Expr { kind: ExprKind::Super(class), .. }) if !flags.is_static() => Some(*class),
            _ if flags.contains(Flags::PROTECTED)
                && program.class(declaring).package != program.class(self.class).package =>
            {
                let receiver =
                    receiver.filter(|_| !flags.is_static()).map(|receiver| program.runtime_type(&receiver.ty));
                std::iter::successors(Some(self.class), |&class| program.class(class).enclosing).find(|&class| {
                    program.is_subclass(class, declaring)
                        && receiver.as_ref().is_none_or(|ty| program.is_subtype(ty, &Type::raw(class)))
                })
            }
            _ => None,
        };
        let Some(host) = host.filter(|&host| host != self.class).and_then(|host| self.plan.class(host)) else {
            return member;
        };
        let mut accessors = host.accessors.borrow_mut();
        let index = accessors.iter().position(|known| *known == member).unwrap_or_else(|| {
            accessors.push(member.clone());
            accessors.len() - 1
        });
        accessor_for(&program.binary_name(host.id), program.class(host.id).is_interface(), index, &member)
    }

    /// `constant` is the name and ordinal of an enum constant.
    pub(super) fn new_instance(&mut self, new: &'a New, constant: Option<(&str, u32)>) -> Type {
        let class = new.body.as_ref().map_or(new.constructor.class, |body| body.class);
        let name = self.program.binary_name(class);
        self.asm.allocate(&name);
        if let Some(outer) = self.plan.outer_instance(class).filter(|_| new.body.is_some()) {
            self.instance(outer);
        }
        if let Some((name, ordinal)) = constant {
            self.asm.string(name);
            self.asm.int(ordinal as i32);
        }
        if let Some((outer, class)) = new.outer.as_ref().zip(self.plan.outer_instance(new.constructor.class)) {
            self.outer_argument(outer, class);
        }
        self.arguments(&new.arguments, new.constructor);

        if new.body.is_some() {
            self.pass_captures(class);
            let descriptor = self.plan.constructor_descriptor(class, &self.plan.anonymous_parameters(new));
            self.asm.invoke(op::INVOKESPECIAL, &name, "<init>", &descriptor);
        } else {
            self.invoke_constructor(new.constructor);
        }
        Type::raw(class)
    }

    pub(super) fn outer_argument(&mut self, outer: &'a Expr, class: ClassId) {
        self.value(outer, &Type::raw(class));
        if !matches!(outer.kind, ExprKind::This(_)) {
            self.check_not_null();
        }
    }

    fn pass_captures(&mut self, class: ClassId) {
        for captured in self.plan.captures(class) {
            let actual = self.load(captured.capture);
            self.convert(&actual, &actual, &captured.ty);
        }
    }

    /// Calls a constructor whose other arguments are on the stack.
    pub(super) fn invoke_constructor(&mut self, constructor: MethodId) {
        self.pass_captures(constructor.class);
        let (class, descriptor) =
            (self.program.binary_name(constructor.class), self.plan.method_descriptor(constructor));
        self.asm.invoke(op::INVOKESPECIAL, &class, "<init>", &descriptor);
    }
}

/// The arguments as written, should they have been gathered in an array.
fn polymorphic_arguments(arguments: &Arguments) -> Vec<&Expr> {
    match &arguments.values[..] {
        [Expr { kind: ExprKind::ArrayLiteral(elements), implicit: true, .. }] => {
            elements.iter().map(Expr::bare).collect()
        }
        values => values.iter().collect(),
    }
}
