//! Decides what is compiled and for how long it is kept, and runs it.

use darn_vm::tier::{Frame, Hot, MethodId, Outcome, Tier};
use rustc_hash::FxHashMap;

use crate::context::{AT_SAFEPOINT, Context, DEPTH_BITS, LARGEST_FRAME, LEFT, MOST_DEPTH, UNLINKED};
use crate::module;

/// Puts modules into the engine's own instance.
pub trait Loader {
    /// Instantiates a module, which imports `darn.memory` and `darn.table`. `None` if the host refuses it.
    fn load(&mut self, wasm: &[u8]) -> Option<Loaded>;

    fn unload(&mut self, loaded: Loaded);
}

/// A module's two exports, in the engine's table.
#[derive(Clone, Copy)]
pub struct Loaded {
    /// The place of `method`.
    pub method: u32,
    /// Takes the frame's address, the depth and the fuel, and gives the fuel.
    pub enter: extern "C" fn(u32, u32, i64) -> i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Eagerness {
    WhenItPays,
    /// From the first call on, for tests of the tier.
    Always,
}

const THRESHOLD: u32 = 2000;
/// For a place that is not worth entering.
const LONG_REST: u32 = 200_000;
/// Browsers manage only some thousands of modules. At either limit, all are dropped.
const MOST_MODULES: usize = 1000;
const MOST_BYTES: usize = 12 << 20;
/// Compiling is paid for with the time that the interpreter has spent: each countdown that ends earns this many bytes.
const EARNING: isize = 400;
const MOST_CREDIT: isize = 400_000;
/// What any module costs, in the same unit.
const OVERHEAD: isize = 1000;
/// To enter compiled code takes about as long as to interpret this many steps.
const TOLL: i32 = 40;
const MOST_BALANCE: i32 = 20_000;
/// A module is made anew once it has left this often at instructions that have since been linked.
const MOST_MISSES: u32 = 200;

struct Compiled {
    loaded: Loaded,
    /// The program counters at which it can be entered.
    places: Vec<u32>,
    bytes: usize,
    is_transient: bool,
    misses: u32,
}

struct Door {
    enter: extern "C" fn(u32, u32, i64) -> i64,
    /// Zero for the method's entry.
    label: u32,
    /// The steps that the interpreter has charged, and that the code will charge again.
    refund: i64,
    /// The steps that have been run from here, less the tolls.
    balance: i32,
}

pub struct WasmTier<L: Loader> {
    loader: L,
    eagerness: Eagerness,
    /// Modules hold its address.
    context: Box<Context>,
    compiled: FxHashMap<MethodId, Compiled>,
    /// By program counter.
    doors: FxHashMap<u32, Door>,
    functions: Vec<u32>,
    generation: u64,
    credit: isize,
    has_been_refused: bool,
}

impl<L: Loader> WasmTier<L> {
    pub fn new(loader: L, eagerness: Eagerness) -> Self {
        let (compiled, doors, functions, generation, has_been_refused) = Default::default();
        let context = Box::new(Context::new());
        Self {
            loader,
            eagerness,
            context,
            compiled,
            doors,
            functions,
            generation,
            credit: MOST_CREDIT,
            has_been_refused,
        }
    }

    fn drop_modules(&mut self, hot: &mut Hot, is_dropped: impl Fn(MethodId, &Compiled) -> bool) {
        let threshold = self.threshold();
        for (id, compiled) in self.compiled.extract_if(|&id, compiled| is_dropped(id, compiled)) {
            self.functions[id.0 as usize] = 0;
            self.loader.unload(compiled.loaded);
            for place in compiled.places {
                self.doors.remove(&place);
                hot.count_down(place, threshold);
            }
        }
    }

    /// Compiles the running method. The error is the countdown until that is worth another try.
    fn compile(&mut self, hot: &mut Hot) -> Result<(), u32> {
        let id = hot.method_at(hot.top().pc).filter(|id| !self.has_been_refused && !self.compiled.contains_key(id));
        let id = id.ok_or(LONG_REST)?;
        self.credit = MOST_CREDIT.min(self.credit + EARNING);
        if self.credit < 0 && self.eagerness == Eagerness::WhenItPays {
            return Err(THRESHOLD);
        }
        let context = std::ptr::from_mut(&mut *self.context).expose_provenance() as u32;
        let module::Module { wasm, start, cost, loops, is_transient } =
            module::compile(hot, id, context).ok_or(LONG_REST)?;
        self.credit -= OVERHEAD + wasm.len() as isize;
        if self.compiled.len() >= MOST_MODULES || self.compiled.values().map(|it| it.bytes).sum::<usize>() > MOST_BYTES
        {
            self.drop_modules(hot, |_, _| true);
        }
        let loaded = self.loader.load(&wasm);
        self.has_been_refused = loaded.is_none();
        let loaded = loaded.ok_or(LONG_REST)?;
        let heads = loops.into_iter().filter(|&offset| offset > 0).map(|offset| (offset, 0));
        let mut places = Vec::new();
        for (label, refund) in heads.chain([(0, cost.into())]) {
            self.doors.insert(start + label, Door { enter: loaded.enter, label, refund, balance: MOST_BALANCE / 4 });
            hot.count_down(start + label, 0);
            places.push(start + label);
        }
        self.functions[id.0 as usize] = loaded.method;
        self.compiled.insert(id, Compiled { loaded, places, bytes: wasm.len(), is_transient, misses: 0 });
        Ok(())
    }

    fn enter(&mut self, hot: &mut Hot) -> Option<Outcome> {
        let Frame { pc, base } = hot.top();
        let (door, context) = (self.doors.get_mut(&pc)?, &mut *self.context);
        let (depth, granted) = (hot.make_room(MOST_DEPTH, LARGEST_FRAME), hot.fuel().min(1 << 62));
        (context.machine, context.functions) = (hot.addresses(), self.functions.as_ptr().expose_provenance());
        context.hot = std::ptr::from_mut(hot).expose_provenance();
        let registers = context.machine.registers as u32;
        // The code writes to the context, which the optimiser must be told.
        std::ptr::from_mut(context).expose_provenance();
        let fuel = (door.enter)(registers + 8 * base, depth | door.label << DEPTH_BITS, granted + door.refund);
        let context = std::hint::black_box(&*context);

        let has_left = fuel <= LEFT;
        let steps = granted - if has_left { context.fuel } else { fuel };
        let frames = if has_left { &context.frames[context.depth as usize..=depth as usize] } else { &[] };
        let frame =
            |&[pc, address]: &[u32; 2]| Frame { pc: pc & !(AT_SAFEPOINT | UNLINKED), base: (address - registers) / 8 };
        hot.charge(steps as u64);
        hot.replace_top(frames.iter().rev().map(frame));

        door.balance = MOST_BALANCE.min(door.balance + steps.min(MOST_BALANCE.into()) as i32 - TOLL);
        if door.balance < 0 && self.eagerness == Eagerness::WhenItPays {
            door.balance = MOST_BALANCE / 4;
            hot.count_down(pc, LONG_REST);
        }
        let (reason, root) = (frames.first().map_or(0, |innermost| innermost[0]), MethodId(context.root));
        if reason & UNLINKED != 0 {
            self.note_miss(hot, root);
        }
        Some(if reason & AT_SAFEPOINT == 0 { Outcome::Interpret } else { Outcome::Safepoint })
    }

    fn note_miss(&mut self, hot: &mut Hot, root: MethodId) {
        let Some(compiled) = self.compiled.get_mut(&root) else { return };
        compiled.misses += 1;
        if compiled.misses > if self.eagerness == Eagerness::Always { 2 } else { MOST_MISSES } {
            self.drop_modules(hot, |id, _| id == root);
        }
    }
}

impl<L: Loader> Tier for WasmTier<L> {
    fn threshold(&self) -> u32 {
        if self.eagerness == Eagerness::Always { 0 } else { THRESHOLD }
    }

    fn run(&mut self, hot: &mut Hot) -> Outcome {
        if std::mem::replace(&mut self.generation, hot.generation()) != hot.generation() {
            self.drop_modules(hot, |_, compiled| compiled.is_transient);
        }
        self.functions.resize(hot.method_count(), 0);
        if let Some(outcome) = self.enter(hot) {
            return outcome;
        }
        if let Err(arrivals) = self.compile(hot) {
            hot.count_down(hot.top().pc, arrivals);
        }
        self.enter(hot).unwrap_or(Outcome::Interpret)
    }
}

impl<L: Loader> Drop for WasmTier<L> {
    fn drop(&mut self) {
        self.compiled.drain().for_each(|(_, compiled)| self.loader.unload(compiled.loaded));
    }
}
