//! Translated code. It holds no heap address, so it outlives rollbacks.
//!
//! All methods' instructions lie in one vector, and a program counter is an index into it.

mod caches;
mod coverage;
mod op;
mod receivers;

use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::ops::Range;
use std::rc::Rc;

use darn_text::Span;
use rustc_hash::FxHashMap;

use crate::classes::{Keeper, MethodId};
use crate::classfile::{CallSite, ClassFile, FieldAccess, Handler, Invocation, Member, Name};
use crate::heap::{Cell, Cells};
use crate::threads::points::Points;
use crate::tracing::Counter;
pub use caches::{CACHE_BITS, CLASS_FACTOR, CacheSlot, DispatchCache, FITS_ARRAY, KEY_FACTOR, Question, SubtypeCache};
pub use coverage::Coverage;
pub use op::{Call, Edge, Fork, NativeMethod, Op, Reg, Stub};
pub use receivers::Receivers;

/// A frame is given at least this many registers beyond its base, so that natives can read theirs in one piece.
pub const NATIVE_REGISTERS: usize = 11;

/// A call returns to the instruction after it, so each stub that calls is followed by the one to return to.
const STUBS: [Stub; 7] =
    [Stub::Idle, Stub::Start, Stub::Finish, Stub::StartThread, Stub::EndThread, Stub::Call, Stub::Retry];

impl Stub {
    pub const fn pc(self) -> u32 {
        self as u32
    }
}

/// What an instruction refers to by name, and the registers that it will use.
pub enum Link {
    String {
        to: Reg,
        text: Rc<[u16]>,
        cell: OnceCell<Cell>,
    },
    Class {
        to: Reg,
        name: Name,
    },
    Field {
        access: FieldAccess,
        value: Reg,
        object: Reg,
        field: Rc<Member>,
    },
    Invoke {
        kind: Invocation,
        call: Call,
        method: Rc<Member>,
    },
    /// A call to a class that the VM writes for this one place.
    Synthesized {
        call: Call,
        request: Synthesis,
        class: OnceCell<(Rc<ClassFile>, Keeper)>,
    },
    New {
        to: Reg,
        class: Name,
    },
    NewArray {
        to: Reg,
        length: Reg,
        class: Name,
    },
    NewMultiArray {
        base: Reg,
        dimensions: u8,
        class: Name,
    },
    CheckCast {
        object: Reg,
        class: Name,
    },
    InstanceOf {
        to: Reg,
        object: Reg,
        class: Name,
    },
    Hole(crate::holes::Hole),
}

pub enum Synthesis {
    Dynamic(Rc<CallSite>),
    /// A call of a `VarHandle` or a `MethodHandle`.
    Polymorphic(Rc<Member>),
    Unsupported(&'static str),
}

/// Where an instruction came from.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub method: MethodId,
    /// The bytecode instruction's index.
    pub instruction: u32,
    /// Where, in the method's `maps`, the bits start that tell which registers hold references before it runs.
    pub map: u32,
    /// Which of the method's `readouts` can be read before it runs.
    pub readouts: Option<NonZeroU32>,
    /// The first register beyond the operand stack, with all that the bytecode instruction pops still on that.
    pub top: Reg,
}

/// Where a value is, in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Register(Reg),
    Constant(u64),
}

/// Where the value of one of a method's [readings](darn_classlib::readings) is.
#[derive(Clone, Copy)]
pub struct Readout {
    /// The reading's position among them.
    pub number: u32,
    pub place: Place,
    pub sort: u8,
}

pub struct Catch {
    pub handler: Handler,
    /// From the method's first instruction.
    pub offset: u32,
    pub cost: u16,
}

/// All that belongs to one method's translation, apart from the instructions. Offsets count from the first of them.
#[derive(Default)]
pub struct Translation {
    pub frame_size: u32,
    /// The steps charged on entry.
    pub cost: u16,
    /// The register that a handler finds its exception in.
    pub exception: Reg,
    /// For a synchronized method, the register that holds its monitor's object, and the offset from which it is locked.
    pub lock: Option<(Reg, u32)>,
    pub maps: Vec<u64>,
    /// By ascending offset.
    pub links: Vec<(u32, Link)>,
    pub catches: Vec<Catch>,
    pub lines: Vec<(u32, u16)>,
    pub statements: Vec<(u32, Span)>,
    /// A site counts these from 1.
    pub readouts: Vec<Vec<Readout>>,
    /// Whether stack traces leave it out.
    pub hidden: bool,
    pub has_probes: bool,
    pub(crate) leaf: Option<crate::natives::Leaf>,
}

pub struct Installed {
    pub start: u32,
    length: u32,
    room: u32,
    coverage: Vec<u32>,
    /// By instruction, if it has probes. They never move, so compiled code can hold their addresses.
    pub counters: Box<[Counter]>,
    pub translation: Translation,
}

impl Installed {
    pub fn link_at(&self, pc: u32) -> Option<&Link> {
        let links = &self.translation.links;
        links.binary_search_by_key(&(pc - self.start), |link| link.0).ok().map(|index| &links[index].1)
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }

    pub fn entry(&self) -> Entry {
        Entry { pc: self.start, frame_size: self.translation.frame_size, cost: self.translation.cost.into() }
    }
}

/// What a call needs to know of its callee.
#[derive(Clone, Copy)]
pub struct Entry {
    pub pc: u32,
    pub frame_size: u32,
    pub cost: u32,
}

impl Entry {
    /// No stack has room for this frame, so the interpreter leaves the call to the driver without a test of its own.
    const CLOSED: Self = Self { pc: Stub::Idle.pc(), frame_size: 1 << 30, cost: 0 };
}

pub struct Code {
    pub ops: Vec<Op>,
    pub sites: Vec<Site>,
    /// For a method's entry or a loop's head: how many more arrivals there are until the [tier](crate::tier) is called.
    pub countdowns: Vec<u32>,
    /// What they start from.
    pub threshold: u32,
    /// Counts how often transient links have been forgotten.
    pub generation: u64,
    /// By method. An entry is closed until the method is translated and, if it is a user's, marked as entered.
    pub entries: Vec<Entry>,
    methods: Vec<Option<Rc<Installed>>>,
    /// Freed places in `ops`, by their size.
    vacant: FxHashMap<u32, Vec<u32>>,
    /// The instructions that were linked to a transient class.
    transient_links: Vec<u32>,
    /// The user methods whose entries are open.
    opened: Vec<MethodId>,
    /// The methods that have probes.
    probed: Vec<Rc<Installed>>,
    pub dispatch: DispatchCache,
    pub receivers: Receivers,
    pub subtypes: SubtypeCache,
    pub coverage: Coverage,
    pub points: Points,
}

impl Code {
    pub fn new() -> Self {
        Self {
            ops: STUBS.map(Op::Stub).to_vec(),
            sites: vec![Site::default(); STUBS.len()],
            countdowns: vec![u32::MAX; STUBS.len()],
            threshold: u32::MAX,
            generation: 0,
            entries: Vec::new(),
            methods: Vec::new(),
            vacant: FxHashMap::default(),
            transient_links: Vec::new(),
            opened: Vec::new(),
            probed: Vec::new(),
            dispatch: DispatchCache::new(),
            receivers: Receivers::new(),
            subtypes: SubtypeCache::new(),
            coverage: Coverage::default(),
            points: Points::new(STUBS.len()),
        }
    }

    pub fn add_method(&mut self, id: MethodId) {
        let count = self.methods.len().max(id.0 as usize + 1);
        self.methods.resize(count, None);
        self.entries.resize(count, Entry::CLOSED);
    }

    pub fn installed(&self, method: MethodId) -> Option<&Rc<Installed>> {
        self.methods[method.0 as usize].as_ref()
    }

    /// Where the instruction at `pc` came from; `None` for a stub.
    pub fn site(&self, pc: u32) -> Option<(Site, &Rc<Installed>)> {
        let site = *self.sites.get(pc as usize).filter(|_| pc as usize >= STUBS.len())?;
        Some((site, self.installed(site.method)?))
    }

    #[inline]
    pub fn has_readouts(&self, pc: usize) -> bool {
        self.sites[pc].readouts.is_some()
    }

    pub fn has_probes(&self, pc: u32) -> bool {
        self.site(pc).is_some_and(|(_, installed)| installed.translation.has_probes)
    }

    /// Stores a method's instructions. Each [`Op::Count`] comes with its statement's index, and leaves with a counter.
    pub fn install(&mut self, class: &str, code: &[(Op, Site)], translation: Translation, may_be_freed: bool) -> Entry {
        let room = if may_be_freed { code.len().next_power_of_two() } else { code.len() } as u32;
        let start = self.vacant.get_mut(&room).and_then(Vec::pop).unwrap_or_else(|| {
            let start = self.ops.len();
            self.ops.resize(start + room as usize, Op::Stub(Stub::Idle));
            self.sites.resize(self.ops.len(), Site::default());
            self.countdowns.resize(self.ops.len(), 0);
            start as u32
        });
        let (mut coverage, mut name) = (Vec::new(), None);
        for (pc, &(mut op, site)) in (start as usize..).zip(code) {
            if let Op::Count(index) = &mut op {
                let class = name.get_or_insert_with(|| class.into());
                *index = self.coverage.add(class, translation.statements[*index as usize].1);
                coverage.push(*index);
            }
            (self.ops[pc], self.sites[pc], self.countdowns[pc]) = (op, site, self.threshold);
        }
        let counters = vec![Counter::default(); if translation.has_probes { code.len() } else { 0 }].into();
        let installed = Rc::new(Installed { start, length: code.len() as u32, room, coverage, counters, translation });
        self.probed.extend(installed.translation.has_probes.then(|| installed.clone()));
        self.methods[code[0].1.method.0 as usize].insert(installed).entry()
    }

    pub fn counter(&self, pc: u32) -> Option<&Counter> {
        self.site(pc).and_then(|(_, installed)| installed.counters.get((pc - installed.start) as usize))
    }

    /// Each with its program counter.
    pub fn counters(&self) -> impl Iterator<Item = (u32, &Counter)> {
        self.probed.iter().flat_map(|installed| (installed.start..).zip(&installed.counters))
    }

    /// Lets the interpreter call a method by itself; a user's, until the next rollback.
    pub fn open(&mut self, method: MethodId, entry: Entry, is_user: bool) {
        self.entries[method.0 as usize] = entry;
        if is_user {
            self.opened.push(method);
        }
    }

    pub fn open_entry(&self, method: MethodId) -> Option<Entry> {
        Some(self.entries[method.0 as usize]).filter(|entry| entry.pc != Entry::CLOSED.pc)
    }

    pub fn close_user_entries(&mut self) {
        self.opened.drain(..).for_each(|method| self.entries[method.0 as usize] = Entry::CLOSED);
    }

    pub fn set_linked(&mut self, pc: u32, op: Op, is_transient: bool) {
        if is_transient && matches!(self.ops[pc as usize], Op::Link) {
            self.transient_links.push(pc);
        }
        self.ops[pc as usize] = op;
    }

    pub fn has_transient_links(&self, range: &Range<usize>) -> bool {
        self.transient_links.iter().any(|&pc| range.contains(&(pc as usize)))
    }

    /// Forgets all that depended on what the names of transient classes meant.
    pub fn unlink_transient(&mut self) {
        self.transient_links.drain(..).for_each(|pc| self.ops[pc as usize] = Op::Link);
        self.dispatch.forget_transient();
        self.generation += 1;
    }

    pub fn forget_subtypes(&mut self) {
        self.subtypes.forget_transient();
    }

    pub fn free(&mut self, method: MethodId, cells: &mut Cells) {
        self.entries[method.0 as usize] = Entry::CLOSED;
        let Some(installed) = self.methods[method.0 as usize].take() else { return };
        self.vacant.entry(installed.room).or_default().push(installed.start);
        self.probed.retain(|probed| !Rc::ptr_eq(probed, &installed));
        installed.coverage.iter().for_each(|&counter| self.coverage.remove(counter));
        for (_, link) in &installed.translation.links {
            if let Link::String { cell, .. } = link
                && let Some(&cell) = cell.get()
            {
                cells.release(cell);
            }
        }
    }
}
