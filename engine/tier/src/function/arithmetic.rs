//! The instructions that only compute. A `float` that is NaN leaves, since the interpreter knows which NaN it is to be.

use darn_vm::tier::{Op, Reg};

use super::control::Operation;
use super::registers::Form;
use super::{SCRATCH_FLOAT, Writer};
use crate::helpers::remainder;
use crate::module::REMAINDER_TYPE;

const REMAINDER: Operation = |it| it.i32_const(remainder as *const () as i32).call_indirect(0, REMAINDER_TYPE);

#[derive(Clone, Copy)]
enum Type {
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, Copy)]
enum Operand {
    Register(Reg),
    /// A shift's distance, for a `long`.
    Distance(Reg),
    Constant(u64),
}

impl Writer<'_> {
    fn push(&mut self, ty: Type, operand: Operand) {
        match (ty, operand) {
            (Type::Int, Operand::Register(register)) => _ = self.narrow(register),
            (Type::Long, Operand::Register(register)) => _ = self.get(register, Form::Word),
            (Type::Float, Operand::Register(register)) => _ = self.narrow(register).code().f32_reinterpret_i32(),
            (Type::Double, Operand::Register(register)) => _ = self.get(register, Form::Computed),
            (_, Operand::Distance(register)) => _ = self.narrow(register).code().i64_extend_i32_u(),
            (Type::Int | Type::Float, Operand::Constant(bits)) => _ = self.code().i32_const(bits as i32),
            (Type::Long, Operand::Constant(bits)) => _ = self.code().i64_const(bits as i64),
            (Type::Double, Operand::Constant(bits)) => _ = self.code().f64_const(f64::from_bits(bits).into()),
        }
    }

    fn pop(&mut self, ty: Type, to: Reg) {
        match ty {
            Type::Int => self.set(to, Form::Narrow),
            Type::Long => self.set(to, Form::Word),
            Type::Float => {
                self.code().local_tee(SCRATCH_FLOAT).local_get(SCRATCH_FLOAT).f32_ne();
                self.leave_if();
                self.code().local_get(SCRATCH_FLOAT).i32_reinterpret_f32();
                self.set(to, Form::Narrow);
            }
            Type::Double => self.set(to, Form::Computed),
        }
    }

    fn binary(&mut self, ty: Type, to: Reg, a: Reg, b: Operand, operation: Operation) {
        self.push(ty, Operand::Register(a));
        self.push(ty, b);
        operation(&mut self.code());
        self.pop(ty, to);
    }

    fn unary(&mut self, from: Type, ty: Type, to: Reg, a: Reg, operation: Operation) {
        self.push(from, Operand::Register(a));
        operation(&mut self.code());
        self.pop(ty, to);
    }

    fn change_sign(&mut self, to: Reg, a: Reg, operation: Operation) {
        self.test(Type::Double, a, a, |it| it.f64_ne());
        self.leave_if();
        self.unary(Type::Double, Type::Double, to, a, operation);
    }

    /// Zero throws, and WebAssembly traps where minus one overflows.
    fn divide(&mut self, ty: Type, [to, a, b]: [Reg; 3], operation: Operation) {
        self.push(ty, Operand::Register(b));
        match ty {
            Type::Long => _ = self.code().i64_const(1).i64_add().i64_const(1).i64_le_u(),
            _ => _ = self.code().i32_const(1).i32_add().i32_const(1).i32_le_u(),
        }
        self.leave_if();
        self.binary(ty, to, a, Operand::Register(b), operation);
    }

    fn bitwise(&mut self, to: Reg, a: Reg, b: Operand, [narrow, wide]: [Operation; 2]) {
        match self.is_narrow(a, if let Operand::Register(b) = b { b } else { a }) {
            true => self.binary(Type::Int, to, a, b, narrow),
            false => self.binary(Type::Long, to, a, b, wide),
        }
    }

    fn test(&mut self, ty: Type, a: Reg, b: Reg, test: Operation) {
        self.push(ty, Operand::Register(a));
        self.push(ty, Operand::Register(b));
        test(&mut self.code());
    }

    /// Gives -1, 0 or 1. Two numbers that are unordered pass neither test.
    fn order(&mut self, ty: Type, [to, a, b]: [Reg; 3], unordered: i8, [less, at_most]: [Operation; 2]) {
        let (a, b) = if unordered > 0 { (b, a) } else { (a, b) };
        self.test(ty, b, a, less);
        self.test(ty, b, a, at_most);
        self.code().i32_add().i32_const(1).i32_sub().i32_const(if unordered > 0 { -1 } else { 1 }).i32_mul();
        self.set(to, Form::Narrow);
    }

    fn choose(&mut self, [to, a, b]: [Reg; 3], prefers_first: Operation) {
        self.narrow(a).narrow(b).test(Type::Int, a, b, prefers_first);
        self.code().select();
        self.set(to, Form::Narrow);
    }

    /// Tells whether the instruction is one of these.
    #[rustfmt::skip]
    pub fn arithmetic(&mut self, op: Op) -> bool {
        use Operand::{Constant, Distance, Register};
        use Type::{Double, Float, Int, Long};
        const AND: [Operation; 2] = [|it| it.i32_and(), |it| it.i64_and()];
        const OR: [Operation; 2] = [|it| it.i32_or(), |it| it.i64_or()];
        const XOR: [Operation; 2] = [|it| it.i32_xor(), |it| it.i64_xor()];
        let mut copy = |to: Reg, all: &[Reg]| (to..).zip(all).for_each(|(to, &from)| self.copy(to, from));
        match op {
            Op::Nop => {}
            Op::Move(to, a) => copy(to, &[a]),
            Op::Move2(to, a, b) => copy(to, &[a, b]),
            Op::Move3(to, a, b, c) => copy(to, &[a, b, c]),
            Op::Move4(to, a, b, c, d) => copy(to, &[a, b, c, d]),
            Op::Const(to, bits) => {
                self.push(Long, Constant(bits));
                self.pop(Long, to);
            }

            Op::IAdd(to, a, b) => self.binary(Int, to, a, Register(b), |it| it.i32_add()),
            Op::ISub(to, a, b) => self.binary(Int, to, a, Register(b), |it| it.i32_sub()),
            Op::IMul(to, a, b) => self.binary(Int, to, a, Register(b), |it| it.i32_mul()),
            Op::IDiv(to, a, b) => self.divide(Int, [to, a, b], |it| it.i32_div_s()),
            Op::IRem(to, a, b) => self.divide(Int, [to, a, b], |it| it.i32_rem_s()),
            Op::IShl(to, a, b) => self.binary(Int, to, a, Register(b), |it| it.i32_shl()),
            Op::IShr(to, a, b) => self.binary(Int, to, a, Register(b), |it| it.i32_shr_s()),
            Op::IUshr(to, a, b) => self.binary(Int, to, a, Register(b), |it| it.i32_shr_u()),
            Op::IMin(to, a, b) => self.choose([to, a, b], |it| it.i32_lt_s()),
            Op::IMax(to, a, b) => self.choose([to, a, b], |it| it.i32_gt_s()),
            Op::IAddConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_add()),
            Op::IMulConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_mul()),
            Op::IDivConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_div_s()),
            Op::IRemConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_rem_s()),
            Op::IShlConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_shl()),
            Op::IShrConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_shr_s()),
            Op::IUshrConst(to, a, b) => self.binary(Int, to, a, Constant(b as u64), |it| it.i32_shr_u()),
            Op::INeg(to, a) => self.binary(Int, to, a, Constant(u64::MAX), |it| it.i32_mul()),
            Op::IAbs(to, a) => {
                self.narrow(a).narrow(a).code().i32_const(31).i32_shr_s().i32_const(1).i32_or().i32_mul();
                self.pop(Int, to);
            }

            Op::And(to, a, b) => self.bitwise(to, a, Register(b), AND),
            Op::Or(to, a, b) => self.bitwise(to, a, Register(b), OR),
            Op::Xor(to, a, b) => self.bitwise(to, a, Register(b), XOR),
            Op::AndConst(to, a, b) => self.bitwise(to, a, Constant(b), AND),
            Op::OrConst(to, a, b) => self.bitwise(to, a, Constant(b), OR),
            Op::XorConst(to, a, b) => self.bitwise(to, a, Constant(b), XOR),

            Op::LAdd(to, a, b) => self.binary(Long, to, a, Register(b), |it| it.i64_add()),
            Op::LSub(to, a, b) => self.binary(Long, to, a, Register(b), |it| it.i64_sub()),
            Op::LMul(to, a, b) => self.binary(Long, to, a, Register(b), |it| it.i64_mul()),
            Op::LDiv(to, a, b) => self.divide(Long, [to, a, b], |it| it.i64_div_s()),
            Op::LRem(to, a, b) => self.divide(Long, [to, a, b], |it| it.i64_rem_s()),
            Op::LShl(to, a, b) => self.binary(Long, to, a, Distance(b), |it| it.i64_shl()),
            Op::LShr(to, a, b) => self.binary(Long, to, a, Distance(b), |it| it.i64_shr_s()),
            Op::LUshr(to, a, b) => self.binary(Long, to, a, Distance(b), |it| it.i64_shr_u()),
            Op::LAddConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_add()),
            Op::LMulConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_mul()),
            Op::LDivConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_div_s()),
            Op::LRemConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_rem_s()),
            Op::LShlConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_shl()),
            Op::LShrConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_shr_s()),
            Op::LUshrConst(to, a, b) => self.binary(Long, to, a, Constant(b as u64), |it| it.i64_shr_u()),
            Op::LNeg(to, a) => self.binary(Long, to, a, Constant(u64::MAX), |it| it.i64_mul()),
            Op::LCompare(to, a, b) => self.order(Long, [to, a, b], 0, [|it| it.i64_lt_s(), |it| it.i64_le_s()]),

            Op::FAdd(to, a, b) => self.binary(Float, to, a, Register(b), |it| it.f32_add()),
            Op::FSub(to, a, b) => self.binary(Float, to, a, Register(b), |it| it.f32_sub()),
            Op::FMul(to, a, b) => self.binary(Float, to, a, Register(b), |it| it.f32_mul()),
            Op::FDiv(to, a, b) => self.binary(Float, to, a, Register(b), |it| it.f32_div()),
            Op::FRem(to, a, b) => {
                for operand in [a, b] {
                    self.push(Float, Register(operand));
                    self.code().f64_promote_f32();
                }
                REMAINDER(&mut self.code()).f32_demote_f64();
                self.pop(Float, to);
            }
            Op::FNeg(to, a) => self.unary(Float, Float, to, a, |it| it.f32_neg()),
            Op::FCompare(to, a, b, nan) => self.order(Float, [to, a, b], nan, [|it| it.f32_lt(), |it| it.f32_le()]),
            Op::DAdd(to, a, b) => self.binary(Double, to, a, Register(b), |it| it.f64_add()),
            Op::DSub(to, a, b) => self.binary(Double, to, a, Register(b), |it| it.f64_sub()),
            Op::DMul(to, a, b) => self.binary(Double, to, a, Register(b), |it| it.f64_mul()),
            Op::DDiv(to, a, b) => self.binary(Double, to, a, Register(b), |it| it.f64_div()),
            Op::DRem(to, a, b) => self.binary(Double, to, a, Register(b), REMAINDER),
            Op::DAddConst(to, a, b) => self.binary(Double, to, a, Constant(b.to_bits()), |it| it.f64_add()),
            Op::DMulConst(to, a, b) => self.binary(Double, to, a, Constant(b.to_bits()), |it| it.f64_mul()),
            Op::DNeg(to, a) => self.change_sign(to, a, |it| it.f64_neg()),
            Op::DAbs(to, a) => self.change_sign(to, a, |it| it.f64_abs()),
            Op::DSqrt(to, a) => self.unary(Double, Double, to, a, |it| it.f64_sqrt()),
            Op::DCompare(to, a, b, nan) => self.order(Double, [to, a, b], nan, [|it| it.f64_lt(), |it| it.f64_le()]),

            Op::IntToLong(to, a) => self.unary(Int, Long, to, a, |it| it.i64_extend_i32_s()),
            Op::IntToFloat(to, a) => self.unary(Int, Float, to, a, |it| it.f32_convert_i32_s()),
            Op::IntToDouble(to, a) => self.unary(Int, Double, to, a, |it| it.f64_convert_i32_s()),
            Op::IntToByte(to, a) => self.unary(Int, Int, to, a, |it| it.i32_extend8_s()),
            Op::IntToShort(to, a) => self.unary(Int, Int, to, a, |it| it.i32_extend16_s()),
            Op::LongToFloat(to, a) => self.unary(Long, Float, to, a, |it| it.f32_convert_i64_s()),
            Op::LongToDouble(to, a) => self.unary(Long, Double, to, a, |it| it.f64_convert_i64_s()),
            Op::FloatToInt(to, a) => self.unary(Float, Int, to, a, |it| it.i32_trunc_sat_f32_s()),
            Op::FloatToLong(to, a) => self.unary(Float, Long, to, a, |it| it.i64_trunc_sat_f32_s()),
            Op::FloatToDouble(to, a) => self.unary(Float, Double, to, a, |it| it.f64_promote_f32()),
            Op::DoubleToInt(to, a) => self.unary(Double, Int, to, a, |it| it.i32_trunc_sat_f64_s()),
            Op::DoubleToLong(to, a) => self.unary(Double, Long, to, a, |it| it.i64_trunc_sat_f64_s()),
            Op::DoubleToFloat(to, a) => self.unary(Double, Float, to, a, |it| it.f32_demote_f64()),
            _ => return false,
        }
        true
    }
}
