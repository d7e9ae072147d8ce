//! Reading and assigning variables, fields and array elements.

use darn_classlib::readings::Role;
use darn_semantics::tree::{BinaryOp, CompoundAssign, Expr, ExprKind, FieldAccess, UnaryOp};
use darn_semantics::{Constant, Primitive, Type};

use super::Emitter;
use crate::classfile::{Fault, MemberRef, Value, Variable, op};
use crate::codegen::captures::Capture;
use crate::codegen::names::{Names, primitive_descriptor};

/// A variable whose receiver, or array and index, are on the stack.
struct Place<'a> {
    kind: PlaceKind<'a>,
    /// Erased.
    ty: Type,
}

enum PlaceKind<'a> {
    Local(Variable),
    Field(&'a FieldAccess),
    Element,
}

impl<'a> Emitter<'a, '_> {
    fn place(&mut self, expr: &'a Expr) -> Option<Place<'a>> {
        let (kind, ty) = match &expr.kind {
            ExprKind::Parenthesized(inner) => return self.place(inner),
            ExprKind::Local(local) => {
                let slot = self.slots.get(&Capture::Local(*local))?;
                (PlaceKind::Local(slot.variable), slot.ty.clone())
            }
            ExprKind::Field(access) => {
                let field = self.program.field(access.field);
                self.receiver(access.receiver.as_ref(), &access.qualifying, field.flags);
                (PlaceKind::Field(access), self.program.runtime_type(&field.ty))
            }
            ExprKind::Index { array, index } => {
                self.own_value(array);
                self.value(index, &Type::INT);
                (PlaceKind::Element, self.program.runtime_type(&array.ty).component()?.clone())
            }
            _ => return None,
        };
        Some(Place { kind, ty })
    }

    /// How many values the place has on the stack.
    fn operands(&self, place: &Place) -> usize {
        match place.kind {
            PlaceKind::Local(_) => 0,
            PlaceKind::Field(access) => usize::from(!self.program.field(access.field).flags.is_static()),
            PlaceKind::Element => 2,
        }
    }

    fn access_field(&mut self, access: &FieldAccess, static_opcode: u8, instance_opcode: u8) {
        let field = self.program.field(access.field);
        let opcode = if field.flags.is_static() { static_opcode } else { instance_opcode };
        let member = MemberRef::new(
            opcode,
            &self.program.type_name(&access.qualifying),
            &field.name,
            self.program.descriptor(&field.ty),
        );
        let member = self.accessible(member, access.field.class, field.flags, access.receiver.as_ref());
        self.asm.member(&member);
    }

    fn get(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Local(variable) => self.asm.load(variable),
            PlaceKind::Field(access) => self.access_field(access, op::GETSTATIC, op::GETFIELD),
            PlaceKind::Element => self.asm.load_element(&self.program.descriptor(&place.ty)),
        }
    }

    fn get_for_update(&mut self, place: &Place) {
        match self.operands(place) {
            0 => {}
            1 => self.asm.dup(),
            _ => self.asm.dup_pair(),
        }
        self.get(place);
    }

    fn set(&mut self, place: &Place) {
        match place.kind {
            PlaceKind::Local(variable) => self.asm.store(variable),
            PlaceKind::Field(access) => self.access_field(access, op::PUTSTATIC, op::PUTFIELD),
            PlaceKind::Element => self.asm.store_element(&self.program.descriptor(&place.ty)),
        }
    }

    fn invalid_place(&mut self) -> Type {
        self.asm.fail(Fault::Invalid);
        Type::OBJECT
    }

    pub(super) fn read(&mut self, expr: &'a Expr) -> Type {
        let Some(place) = self.place(expr) else { return self.invalid_place() };
        self.get(&place);
        place.ty
    }

    /// Any expression that assigns. It leaves its value only if `keeps_value`.
    pub(super) fn assignment(&mut self, expr: &'a Expr, keeps_value: bool) -> Type {
        let target = match &expr.kind {
            ExprKind::Assign { target, .. } | ExprKind::Unary { operand: target, .. } => target,
            ExprKind::CompoundAssign(assign) => &assign.target,
            _ => return self.invalid_place(),
        };
        let Some(place) = self.place(target) else { return self.invalid_place() };
        let is_postfix =
            matches!(expr.kind, ExprKind::Unary { op: UnaryOp::PostIncrement | UnaryOp::PostDecrement, .. });
        let keep = |emitter: &mut Self, now: bool| {
            if keeps_value && now {
                emitter.asm.dup_under(emitter.operands(&place));
            }
        };
        if let (PlaceKind::Local(variable), &Type::INT, Some(amount)) =
            (&place.kind, &place.ty, constant_increment(expr))
        {
            if keeps_value && is_postfix {
                self.asm.load(*variable);
            }
            self.asm.increment(*variable, amount);
            self.asm.reading(self.in_file(target.span), Role::Assigned, self.asm.operand_of(*variable), b'I');
            if keeps_value && !is_postfix {
                self.asm.load(*variable);
            }
            return place.ty;
        }
        match &expr.kind {
            ExprKind::Assign { value, .. } => self.value(value, &place.ty),
            ExprKind::CompoundAssign(assign) => {
                self.get_for_update(&place);
                self.compound(assign, &place.ty);
            }
            _ => {
                self.get_for_update(&place);
                keep(self, is_postfix);
                self.step(&place.ty, &target.ty, constant_increment(expr).unwrap_or_default());
            }
        }
        keep(self, !is_postfix);
        self.read_stack(target.span, Role::Assigned, &place.ty);
        self.set(&place);
        place.ty
    }

    /// Turns the target's old value into its new one.
    fn compound(&mut self, assign: &'a CompoundAssign, actual: &Type) {
        let CompoundAssign { op, target, value, operation, .. } = assign;
        if operation.is_primitive() {
            self.convert(actual, &target.ty, operation);
            self.apply(*op, value, operation);
            self.convert(operation, operation, &target.ty);
        } else {
            self.append(actual, value);
        }
    }

    /// Adds 1 or -1 to a value of type `ty`.
    fn step(&mut self, actual: &Type, ty: &Type, amount: i16) {
        let primitive = ty.primitive().or_else(|| self.program.unboxed(ty)).unwrap_or(Primitive::Int);
        let promoted = Type::Primitive(primitive.max(Primitive::Int));
        self.convert(actual, ty, &promoted);
        self.asm.int(amount.into());
        self.asm.convert_number(Value::of(primitive_descriptor(primitive)));
        self.asm.arithmetic(op::IADD, 2);
        self.convert(&promoted, &promoted, ty);
    }
}

/// What `x++` or `x += 5` adds, if `iinc` can hold it.
fn constant_increment(expr: &Expr) -> Option<i16> {
    match &expr.kind {
        ExprKind::Unary { op: UnaryOp::PreIncrement | UnaryOp::PostIncrement, .. } => Some(1),
        ExprKind::Unary { .. } => Some(-1),
        ExprKind::CompoundAssign(assign) => match (assign.op, &assign.value.constant) {
            (BinaryOp::Add, Some(Constant::Int(amount))) => (*amount).try_into().ok(),
            (BinaryOp::Sub, Some(Constant::Int(amount))) => amount.checked_neg()?.try_into().ok(),
            _ => None,
        },
        _ => None,
    }
}
