//! The register form that the interpreter runs.
//!
//! A frame's registers are the method's local variables and then its operand stack, slot for slot. A call's arguments
//! lie at `base`, where the callee's frame begins and where it leaves its result. The first register of an instruction
//! is its destination, if it has one.

use crate::Probe;
use crate::classes::{ClassId, MethodId};
use crate::heap::Cell;
use crate::natives::Native;

/// A register's number in its frame.
pub type Reg = u16;

/// One way out of a branch.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(2))]
pub struct Edge {
    /// From the branch to its target, in instructions.
    pub offset: i32,
    /// The steps from the target up to and including the next bytecode that transfers control.
    pub cost: u16,
}

/// The ways out of a conditional branch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fork {
    pub taken: Edge,
    /// The steps charged for falling through.
    pub otherwise: u16,
}

/// Where a call's arguments go. It moves the first two itself, which spares most calls an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub base: Reg,
    /// The registers to copy to `base` and to the one after it.
    pub sources: [Reg; 2],
}

#[derive(Clone, Copy, Debug)]
#[repr(u16)]
pub enum Op {
    Move(Reg, Reg),
    /// Fills consecutive registers.
    Move2(Reg, Reg, Reg),
    Move3(Reg, Reg, Reg, Reg),
    Move4(Reg, Reg, Reg, Reg, Reg),
    Const(Reg, u64),

    IAdd(Reg, Reg, Reg),
    ISub(Reg, Reg, Reg),
    IMul(Reg, Reg, Reg),
    IDiv(Reg, Reg, Reg),
    IRem(Reg, Reg, Reg),
    IShl(Reg, Reg, Reg),
    IShr(Reg, Reg, Reg),
    IUshr(Reg, Reg, Reg),
    IMin(Reg, Reg, Reg),
    IMax(Reg, Reg, Reg),
    IAddConst(Reg, Reg, i32),
    IMulConst(Reg, Reg, i32),
    /// The divisor is positive.
    IDivConst(Reg, Reg, i32),
    IRemConst(Reg, Reg, i32),
    IShlConst(Reg, Reg, i32),
    IShrConst(Reg, Reg, i32),
    IUshrConst(Reg, Reg, i32),
    INeg(Reg, Reg),
    IAbs(Reg, Reg),

    /// The bitwise instructions serve `int` and `long` alike.
    And(Reg, Reg, Reg),
    Or(Reg, Reg, Reg),
    Xor(Reg, Reg, Reg),
    AndConst(Reg, Reg, u64),
    OrConst(Reg, Reg, u64),
    XorConst(Reg, Reg, u64),

    LAdd(Reg, Reg, Reg),
    LSub(Reg, Reg, Reg),
    LMul(Reg, Reg, Reg),
    LDiv(Reg, Reg, Reg),
    LRem(Reg, Reg, Reg),
    LShl(Reg, Reg, Reg),
    LShr(Reg, Reg, Reg),
    LUshr(Reg, Reg, Reg),
    LAddConst(Reg, Reg, i64),
    LMulConst(Reg, Reg, i64),
    LDivConst(Reg, Reg, i64),
    LRemConst(Reg, Reg, i64),
    LShlConst(Reg, Reg, i32),
    LShrConst(Reg, Reg, i32),
    LUshrConst(Reg, Reg, i32),
    LNeg(Reg, Reg),
    LCompare(Reg, Reg, Reg),

    FAdd(Reg, Reg, Reg),
    FSub(Reg, Reg, Reg),
    FMul(Reg, Reg, Reg),
    FDiv(Reg, Reg, Reg),
    FRem(Reg, Reg, Reg),
    FNeg(Reg, Reg),
    FCompare(Reg, Reg, Reg, i8),
    DAdd(Reg, Reg, Reg),
    DSub(Reg, Reg, Reg),
    DMul(Reg, Reg, Reg),
    DDiv(Reg, Reg, Reg),
    DRem(Reg, Reg, Reg),
    DAddConst(Reg, Reg, f64),
    DMulConst(Reg, Reg, f64),
    DNeg(Reg, Reg),
    DAbs(Reg, Reg),
    DSqrt(Reg, Reg),
    DCompare(Reg, Reg, Reg, i8),

    IntToLong(Reg, Reg),
    IntToFloat(Reg, Reg),
    IntToDouble(Reg, Reg),
    IntToByte(Reg, Reg),
    IntToShort(Reg, Reg),
    LongToFloat(Reg, Reg),
    LongToDouble(Reg, Reg),
    FloatToInt(Reg, Reg),
    FloatToLong(Reg, Reg),
    FloatToDouble(Reg, Reg),
    DoubleToInt(Reg, Reg),
    DoubleToLong(Reg, Reg),
    DoubleToFloat(Reg, Reg),

    Goto(Edge),
    /// Equality serves `int`, `long` and references alike.
    IfEq(Reg, Reg, Fork),
    IfNe(Reg, Reg, Fork),
    IfLt(Reg, Reg, Fork),
    IfLe(Reg, Reg, Fork),
    IfLongLt(Reg, Reg, Fork),
    IfLongLe(Reg, Reg, Fork),
    IfDoubleLt(Reg, Reg, Fork),
    IfDoubleLe(Reg, Reg, Fork),
    UnlessDoubleLt(Reg, Reg, Fork),
    UnlessDoubleLe(Reg, Reg, Fork),
    IfEqConst(Reg, i32, Fork),
    IfNeConst(Reg, i32, Fork),
    IfLtConst(Reg, i32, Fork),
    IfGeConst(Reg, i32, Fork),
    IfGtConst(Reg, i32, Fork),
    IfLeConst(Reg, i32, Fork),
    /// Followed by `count` cases for the keys from `low` up, and then by the default.
    TableSwitch {
        key: Reg,
        low: i32,
        count: u32,
    },
    /// Followed by `count` cases in ascending order, and then by the default.
    LookupSwitch {
        key: Reg,
        count: u32,
    },
    /// A switch's key and target. Control never arrives here.
    Case(i32, Edge),

    ArrayLength(Reg, Reg),
    /// The value, the array, the index.
    LoadByte(Reg, Reg, Reg),
    LoadChar(Reg, Reg, Reg),
    LoadShort(Reg, Reg, Reg),
    Load32(Reg, Reg, Reg),
    Load64(Reg, Reg, Reg),
    Store8(Reg, Reg, Reg),
    Store16(Reg, Reg, Reg),
    Store32(Reg, Reg, Reg),
    Store64(Reg, Reg, Reg),
    StoreReference(Reg, Reg, Reg),

    /// The value, the object, the offset.
    Get32(Reg, Reg, u32),
    Get64(Reg, Reg, u32),
    Put32(Reg, Reg, u32),
    Put64(Reg, Reg, u32),

    // Each of these goes back to its link while its cell is null.
    /// The value, the class's `ready` cell, the offset.
    GetStatic32(Reg, Cell, u32),
    GetStatic64(Reg, Cell, u32),
    PutStatic32(Reg, Cell, u32),
    PutStatic64(Reg, Cell, u32),
    LoadCell(Reg, Cell),
    New {
        to: Reg,
        class: ClassId,
        ready: Cell,
        size: u32,
    },
    NewArray {
        to: Reg,
        length: Reg,
        shift: u8,
        class: ClassId,
        mirror: Cell,
    },
    CallStatic {
        call: Call,
        method: MethodId,
        ready: Cell,
    },

    CallDirect {
        call: Call,
        method: MethodId,
    },
    CallVirtual {
        call: Call,
        resolved: MethodId,
    },
    // Each of these comes before a call of a small library method. Usually it gives the result and skips the call.
    /// `String.charAt`.
    TryCharAt(Call),
    /// `String.length`.
    TryLength(Call),
    /// `Integer.intValue` and its like.
    TryUnbox32(Call),
    TryUnbox64(Call),
    /// `Objects.checkIndex`.
    TryCheckIndex(Call),
    /// `Objects.requireNonNull`.
    TryNonNull(Call),

    Return(Reg),
    ReturnConst(u64),
    ReturnVoid,
    CheckCast(Reg, ClassId),
    InstanceOf(Reg, Reg, ClassId),
    MonitorEnter(Reg),
    MonitorExit(Reg),
    /// Counts a statement for coverage.
    Count(u32),
    Probe(Probe),
    /// Carries [readouts](super::Readout) where no other instruction can.
    Nop,

    // The interpreter leaves these to the driver.
    /// Stands for an instruction whose [`Link`](super::Link) has yet to be resolved.
    Link,
    NewMultiArray {
        base: Reg,
        dimensions: u8,
        class: ClassId,
    },
    Throw(Reg),
    /// Runs a native method on the frame's arguments, and returns its result.
    Native(NativeMethod),
    Hole,
    Stub(Stub),
}

impl Op {
    /// For an instruction that only computes: its destination, its operands, and how many it has.
    #[rustfmt::skip]
    pub fn operands(self) -> Option<(Reg, [Reg; 2], usize)> {
        use Op::*;
        Some(match self {
            IAddConst(to, a, _) | IMulConst(to, a, _) | IDivConst(to, a, _) | IRemConst(to, a, _)
            | IShlConst(to, a, _) | IShrConst(to, a, _) | IUshrConst(to, a, _) | INeg(to, a) | IAbs(to, a)
            | AndConst(to, a, _) | OrConst(to, a, _) | XorConst(to, a, _) | LAddConst(to, a, _)
            | LMulConst(to, a, _) | LDivConst(to, a, _) | LRemConst(to, a, _) | LShlConst(to, a, _)
            | LShrConst(to, a, _) | LUshrConst(to, a, _) | LNeg(to, a) | FNeg(to, a) | DAddConst(to, a, _)
            | DMulConst(to, a, _) | DNeg(to, a) | DAbs(to, a) | DSqrt(to, a) | IntToLong(to, a)
            | IntToFloat(to, a) | IntToDouble(to, a) | IntToByte(to, a) | IntToShort(to, a)
            | LongToFloat(to, a) | LongToDouble(to, a) | FloatToInt(to, a) | FloatToLong(to, a)
            | FloatToDouble(to, a) | DoubleToInt(to, a) | DoubleToLong(to, a) | DoubleToFloat(to, a)
            | ArrayLength(to, a) | InstanceOf(to, a, _) | NewArray { to, length: a, .. } => (to, [a, a], 1),
            IAdd(to, a, b) | ISub(to, a, b) | IMul(to, a, b) | IDiv(to, a, b) | IRem(to, a, b)
            | IShl(to, a, b) | IShr(to, a, b) | IUshr(to, a, b) | IMin(to, a, b) | IMax(to, a, b)
            | And(to, a, b) | Or(to, a, b) | Xor(to, a, b) | LAdd(to, a, b) | LSub(to, a, b)
            | LMul(to, a, b) | LDiv(to, a, b) | LRem(to, a, b) | LShl(to, a, b) | LShr(to, a, b)
            | LUshr(to, a, b) | LCompare(to, a, b) | FAdd(to, a, b) | FSub(to, a, b) | FMul(to, a, b)
            | FDiv(to, a, b) | FRem(to, a, b) | FCompare(to, a, b, _) | DAdd(to, a, b) | DSub(to, a, b)
            | DMul(to, a, b) | DDiv(to, a, b) | DRem(to, a, b) | DCompare(to, a, b, _) => (to, [a, b], 2),
            _ => return None,
        })
    }

    /// For a branch or a switch: the registers that decide where it goes.
    #[rustfmt::skip]
    pub fn deciders(self) -> Option<[Reg; 2]> {
        use Op::*;
        Some(match self {
            IfEq(a, b, _) | IfNe(a, b, _) | IfLt(a, b, _) | IfLe(a, b, _) | IfLongLt(a, b, _) | IfLongLe(a, b, _)
            | IfDoubleLt(a, b, _) | IfDoubleLe(a, b, _) | UnlessDoubleLt(a, b, _) | UnlessDoubleLe(a, b, _) => [a, b],
            IfEqConst(a, ..) | IfNeConst(a, ..) | IfLtConst(a, ..) | IfGeConst(a, ..) | IfGtConst(a, ..)
            | IfLeConst(a, ..) | TableSwitch { key: a, .. } | LookupSwitch { key: a, .. } => [a, a],
            _ => return None,
        })
    }

    /// Whether it is there only for those who watch the run.
    pub fn is_instrument(self) -> bool {
        matches!(self, Self::Count(_) | Self::Probe(_) | Self::Nop)
    }

    /// Whether it may stand in for the call that follows it.
    pub fn is_shortcut(self) -> bool {
        use Op::*;
        matches!(self, TryCharAt(_) | TryLength(_) | TryUnbox32(_) | TryUnbox64(_) | TryCheckIndex(_) | TryNonNull(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NativeMethod(pub(crate) Native);

/// The instructions of frames that belong to no method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stub {
    /// Nothing is running.
    Idle,
    /// Makes the call that the host asked for.
    Start,
    /// That call has returned.
    Finish,
    /// Makes a new thread's first call.
    StartThread,
    EndThread,
    /// Makes a call on behalf of the instruction below.
    Call,
    /// That call has returned, and the instruction starts again.
    Retry,
}

const _: () = assert!(size_of::<Op>() == 16);
