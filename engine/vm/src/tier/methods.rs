//! What a tier reads of the code, to compile it.

use super::{Access, Call, Cell, ClassId, Counter, Edge, Hot, MethodId, Op, Receivers, Reg, Type};
use crate::classfile::Signature;
use crate::code::{Question, Site};
use crate::machine::Machine;

/// A translated method.
pub struct Method<'m> {
    pub id: MethodId,
    /// The program counter of its first instruction.
    pub start: u32,
    pub ops: &'m [Op],
    sites: &'m [Site],
    /// By instruction. It is empty unless the method has probes.
    pub counters: &'m [Counter],
    pub frame_size: u32,
    /// The first register of each.
    pub parameters: Vec<(Reg, Sort)>,
    pub result: Option<Sort>,
    /// The steps charged on entry.
    pub cost: u16,
    /// Whether it means something else in another [generation](Hot::generation).
    pub is_transient: bool,
    /// If it is the user's: a cell that is null until the driver has seen its first call in this run.
    pub entered: Option<Cell>,
    pub leaf: Option<Leaf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// An `int`, a `float` or a reference.
    Narrow,
    Long,
    Double,
}

impl Sort {
    fn of(ty: Type) -> Self {
        match ty {
            Type::Long => Self::Long,
            Type::Double => Self::Double,
            _ => Self::Narrow,
        }
    }
}

/// A native that [`Hot::run_leaf`] can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    /// It gives the bits of its argument.
    SameBits,
    /// `System.arraycopy`, which takes a step for each [`BYTES_PER_STEP`](super::BYTES_PER_STEP).
    ArrayCopy,
    /// One of `Unsafe`.
    Access(Access, Type),
    /// It takes from the [free space](Hot::free_space).
    Allocating,
    Other,
}

impl Method<'_> {
    /// At a branch's target or at a call, no register from this one up holds anything.
    pub fn top(&self, offset: usize) -> Reg {
        self.sites[offset].top
    }
}

/// A class that a virtual call has met.
#[derive(Clone, Copy)]
pub struct Receiver {
    pub class: ClassId,
    pub selected: MethodId,
    pub is_transient: bool,
}

impl Op {
    /// Of a jump, a branch or a case.
    pub fn edge(mut self) -> Option<Edge> {
        crate::translate::edge_of(&mut self).copied()
    }

    pub fn call(self) -> Option<Call> {
        match self {
            Self::CallStatic { call, .. } | Self::CallDirect { call, .. } | Self::CallVirtual { call, .. } => {
                Some(call)
            }
            _ => None,
        }
    }

    #[rustfmt::skip]
    pub fn takes_doubles(self) -> bool {
        use Op::*;
        matches!(
            self,
            DAdd(..) | DSub(..) | DMul(..) | DDiv(..) | DAddConst(..) | DMulConst(..) | DNeg(..) | DAbs(..) | DSqrt(..)
            | DCompare(..) | IfDoubleLt(..) | IfDoubleLe(..) | UnlessDoubleLt(..) | UnlessDoubleLe(..)
        )
    }
}

impl Hot<'_> {
    pub fn method_count(&self) -> usize {
        self.machine.code.entries.len()
    }

    pub fn method_at(&self, pc: u32) -> Option<MethodId> {
        self.machine.code.site(pc).map(|(site, _)| site.method)
    }

    /// The method that a program counter is in, its instructions, and the offset there.
    pub fn instructions_around(&self, pc: u32) -> Option<(MethodId, &[Op], usize)> {
        let (site, installed) = self.machine.code.site(pc)?;
        Some((site.method, &self.machine.code.ops[installed.range()], (pc - installed.start) as usize))
    }

    /// `None` if it has not been translated.
    pub fn method(&self, id: MethodId) -> Option<Method<'_>> {
        let Machine { code, classes, .. } = &*self.machine;
        let installed = code.installed(id)?;
        let (method, range) = (&classes[id], installed.range());
        let parameter = |next: &mut Reg, ty: Type| Some((std::mem::replace(next, *next + ty.slots()), Sort::of(ty)));
        Some(Method {
            id,
            start: installed.start,
            is_transient: classes[method.class].is_transient || code.has_transient_links(&range),
            entered: method.entered,
            leaf: installed.translation.leaf.map(|leaf| match &*method.info.name {
                "floatToRawIntBits" | "intBitsToFloat" | "doubleToRawLongBits" | "longBitsToDouble" => Leaf::SameBits,
                "arraycopy" => Leaf::ArrayCopy,
                name if let Some((access, ty)) = Access::of(name, &method.info.descriptor) => Leaf::Access(access, ty),
                _ if leaf.allocates => Leaf::Allocating,
                _ => Leaf::Other,
            }),
            ops: &code.ops[range.clone()],
            sites: &code.sites[range],
            counters: &installed.counters,
            frame_size: installed.translation.frame_size,
            parameters: method.info.argument_types().scan(0, parameter).collect(),
            result: self.result_of(id),
            cost: installed.translation.cost,
        })
    }

    pub fn result_of(&self, id: MethodId) -> Option<Sort> {
        Signature::of(&self.machine.classes[id].info.descriptor).result_type().map(Sort::of)
    }

    /// Those of the virtual call at `pc`, as far as they are remembered.
    pub fn receivers(&self, pc: u32, resolved: MethodId) -> impl Iterator<Item = Receiver> {
        let Machine { code, classes, .. } = &*self.machine;
        code.receivers.of(pc).filter_map(move |class| {
            let selected = code.dispatch.get(class, Question::Selects(resolved))?;
            Some(Receiver { class, selected, is_transient: classes[class].is_transient })
        })
    }

    pub fn receiver_table(&self) -> &Receivers {
        &self.machine.code.receivers
    }

    /// The commonest classes of arrays, each with the logarithm of its elements' size.
    pub fn array_classes(&self) -> [(ClassId, u8); 3] {
        let known = &self.machine.known;
        [(known.bytes, 0), (known.objects, 2), (known.ints, 2)]
    }

    /// The program counters of the running thread's calls, the innermost first.
    pub fn calls(&self) -> impl Iterator<Item = u32> {
        self.machine.state.stack.frames().map(|frame| frame.pc)
    }

    /// The offsets of a string's array and of its coder.
    pub fn string_fields(&self) -> [u32; 2] {
        [self.machine.known.string_value, self.machine.known.string_coder]
    }
}
