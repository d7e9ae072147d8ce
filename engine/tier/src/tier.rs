//! Decides what is compiled and for how long it is kept, and runs it.

use std::hash::BuildHasher;

use darn_vm::tier::{Frame, Hot, MethodId, Outcome, Owner, Tier};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::context::{
    AT_SAFEPOINT, Context, DEPTH_SHIFT, IN_OLD_CALL, LABEL_SHIFT, LEFT, MOST_DEPTH, MOST_FUEL, TICK_BITS, UNLINKED,
    ticks_of,
};
use crate::heat::Heat;
use crate::module::{self, Module};
use crate::plan::{Effort, Plan};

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
const STEPS_PER_SAMPLE: i64 = 300_000;
/// For a place that cannot be entered just now.
const SHORT_REST: u32 = 100;
/// For a place that is not worth entering.
const LONG_REST: u32 = 200_000;
/// Browsers manage only some thousands of modules. At either limit, all are dropped.
const MOST_MODULES: usize = 1000;
const MOST_BYTES: usize = 12 << 20;
/// Compiling is paid for with the time that the interpreter has spent: each countdown that ends earns this many
/// bytes, and so does each sample of a long run.
const EARNING: isize = 1000;
const MOST_CREDIT: isize = 800_000;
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
    hash: u64,
    is_transient: bool,
    misses: u32,
}

struct Door {
    enter: extern "C" fn(u32, u32, i64) -> i64,
    /// Zero for the method's entry.
    label: u32,
    /// The steps that the interpreter has charged, and that the code will charge again.
    refund: i64,
    /// Those that the module needs.
    registers: u32,
    /// Whether the module has any.
    has_probes: bool,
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
    /// As the context describes it: without the modules that have probes, and with them.
    functions: [Vec<u32>; 2],
    generation: u64,
    heat: Heat,
    /// The steps since its last sample.
    unsampled: i64,
    credit: isize,
    has_been_refused: bool,
}

impl<L: Loader> WasmTier<L> {
    pub fn new(loader: L, eagerness: Eagerness) -> Self {
        let (compiled, doors, functions, generation, heat, unsampled, has_been_refused) = Default::default();
        let context = Box::new(Context::new());
        Self {
            loader,
            eagerness,
            context,
            compiled,
            doors,
            functions,
            generation,
            heat,
            unsampled,
            credit: MOST_CREDIT,
            has_been_refused,
        }
    }

    fn drop_modules(&mut self, hot: &mut Hot, is_dropped: impl Fn(MethodId, &Compiled) -> bool) {
        let threshold = self.threshold();
        for (id, compiled) in self.compiled.extract_if(|&id, compiled| is_dropped(id, compiled)) {
            self.functions.iter_mut().for_each(|functions| functions[id.0 as usize] = 0);
            self.loader.unload(compiled.loaded);
            for place in compiled.places {
                self.doors.remove(&place);
                hot.count_down(place, threshold);
            }
        }
    }

    /// Compiles the running method. The error is the countdown until that is worth another try.
    fn compile_running(&mut self, hot: &mut Hot) -> Result<(), u32> {
        let id = hot.method_at(hot.top().pc).filter(|id| !self.compiled.contains_key(id)).ok_or(LONG_REST)?;
        self.credit = MOST_CREDIT.min(self.credit + EARNING);
        let is_eager = self.eagerness == Eagerness::Always;
        if self.credit < 0 && !is_eager {
            return Err(THRESHOLD);
        }
        let effort = if is_eager || self.heat.is_hot(id) { Effort::Thorough } else { Effort::Quick };
        self.credit -= OVERHEAD + self.compile(hot, id, effort).ok_or(LONG_REST)? as isize;
        Ok(())
    }

    /// Replaces the method's module, unless the new one is the same. Gives its bytes.
    fn compile(&mut self, hot: &mut Hot, id: MethodId, effort: Effort) -> Option<usize> {
        let context = std::ptr::from_mut(&mut *self.context).expose_provenance() as u32;
        let plan = Some(id).filter(|_| !self.has_been_refused).and_then(|id| Plan::of(hot, id, effort))?;
        let Module { wasm, start, cost, loops, registers, is_transient, has_probes } = module::compile(&plan, context);
        let (bytes, hash) = (wasm.len(), FxBuildHasher.hash_one(&wasm));
        if self.compiled.get(&id).is_some_and(|old| old.hash == hash) {
            return Some(bytes);
        }
        let is_full = self.compiled.len() >= MOST_MODULES
            || self.compiled.values().map(|it| it.bytes).sum::<usize>() > MOST_BYTES;
        self.drop_modules(hot, |other, _| is_full || other == id);
        let loaded = self.loader.load(&wasm);
        self.has_been_refused = loaded.is_none();
        let loaded = loaded?;
        let heads = loops.into_iter().filter(|&offset| offset > 0).map(|offset| (offset, 0));
        let mut places = Vec::new();
        for (label, refund) in heads.chain([(0, cost.into())]) {
            self.doors.insert(
                start + label,
                Door { enter: loaded.enter, label, refund, registers, has_probes, balance: MOST_BALANCE / 4 },
            );
            hot.count_down(start + label, 0);
            places.push(start + label);
        }
        self.functions[usize::from(has_probes)..].iter_mut().for_each(|it| it[id.0 as usize] = loaded.method);
        self.compiled.insert(id, Compiled { loaded, places, bytes, hash, is_transient, misses: 0 });
        Some(bytes)
    }

    fn enter(&mut self, hot: &mut Hot) -> Option<Outcome> {
        let Frame { pc, base } = hot.top();
        let (door, context) = (self.doors.get_mut(&pc)?, &mut *self.context);
        let (owner, may_pass_probes) = (hot.tick_owner(), hot.may_pass_probes());
        let is_in_unknown_call = owner == Owner::Nobody && door.label != 0;
        let is_barred = door.has_probes && (!may_pass_probes || is_in_unknown_call);
        if is_barred || !hot.make_room(door.registers, MOST_DEPTH) {
            hot.count_down(pc, SHORT_REST);
            return Some(Outcome::Interpret);
        }
        (context.machine, context.free) = (hot.addresses(), hot.free_space());
        context.functions = self.functions[usize::from(may_pass_probes)].as_ptr().expose_provenance();
        context.hot = std::ptr::from_mut(hot).expose_provenance();
        let (frame, granted) = (context.machine.registers as u32 + 8 * base, hot.fuel().min(MOST_FUEL));
        let side = if owner == Owner::NewCall { 0 } else { IN_OLD_CALL as u32 };
        // The code writes to the context, which the optimiser must be told.
        std::ptr::from_mut(context).expose_provenance();
        let depth = door.label << LABEL_SHIFT | MOST_DEPTH << DEPTH_SHIFT | side;
        let fuel = (door.enter)(frame, depth, (granted + door.refund) << TICK_BITS);
        let context = std::hint::black_box(context);

        let innermost = (fuel == LEFT).then(|| context.departures.iter().rposition(|it| it.fuel != LEFT)).flatten();
        let left = &mut context.departures[innermost.unwrap_or(MOST_DEPTH as usize + 1)..];
        let (fuel, reason) = left.first().map_or((fuel, 0), |innermost| (innermost.fuel, innermost.pc));
        let steps = granted - (fuel >> TICK_BITS);
        hot.charge(steps as u64);
        hot.move_on(left.iter().rev().map(|it| it.pc & !(AT_SAFEPOINT | UNLINKED)));
        hot.tick(ticks_of(fuel), left.iter().rev().filter_map(|it| it.opened.try_into().ok()));
        left.iter_mut().for_each(|it| it.opened = -1);
        hot.keep_free_space(context.free);

        door.balance = MOST_BALANCE.min(door.balance + steps.min(MOST_BALANCE.into()) as i32 - TOLL);
        if door.balance < 0 && self.eagerness == Eagerness::WhenItPays {
            door.balance = MOST_BALANCE / 4;
            hot.count_down(pc, LONG_REST);
        }
        self.unsampled += steps;
        if reason & UNLINKED != 0 {
            self.note_miss(hot, MethodId(self.context.root));
        }
        if reason & AT_SAFEPOINT == 0 {
            return Some(Outcome::Interpret);
        }
        if self.unsampled >= STEPS_PER_SAMPLE {
            (self.unsampled, self.credit) = (0, MOST_CREDIT.min(self.credit + EARNING));
            self.heat.sample(hot).into_iter().for_each(|id| _ = self.compile(hot, id, Effort::Thorough));
        }
        Some(Outcome::Safepoint)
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
            self.heat = Heat::default();
        }
        self.functions.iter_mut().for_each(|functions| functions.resize(hot.method_count(), 0));
        if let Some(outcome) = self.enter(hot) {
            return outcome;
        }
        if let Err(arrivals) = self.compile_running(hot) {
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
