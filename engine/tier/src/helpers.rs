//! What compiled code can call in the engine.

use darn_vm::tier::{ClassId, Hot, MethodId};

use crate::context::{Context, ticks_of};

/// Each gives a negative number if the interpreter must do the instruction.
pub type Helper = extern "C" fn(&mut Context, u32, u32, u32) -> i64;

#[allow(unsafe_code)]
fn with_hot(context: &mut Context, help: impl FnOnce(&mut Hot, &mut Context) -> Option<i64>) -> i64 {
    // SAFETY: compiled code runs only within `WasmTier::enter`, which has lent this its `Hot` for that time.
    help(unsafe { &mut *std::ptr::with_exposed_provenance_mut::<Hot>(context.hot) }, context).unwrap_or(-1)
}

fn with_free_space(context: &mut Context, help: impl FnOnce(&mut Hot) -> Option<i64>) -> i64 {
    with_hot(context, |hot, context| {
        hot.keep_free_space(context.free);
        let result = help(hot);
        context.free = hot.free_space();
        result
    })
}

fn register_at(context: &Context, address: u32) -> usize {
    (address as usize - context.machine.registers) / 8
}

/// These three give the steps that they have taken, and leave their result in the first of the registers.
pub extern "C" fn run_leaf(context: &mut Context, method: u32, frame: u32, fuel: u32) -> i64 {
    let base = register_at(context, frame);
    with_hot(context, |hot, _| hot.run_leaf(MethodId(method), base, ticks_of(fuel.into())).map(u64::cast_signed))
}

pub extern "C" fn run_allocating_leaf(context: &mut Context, method: u32, frame: u32, _: u32) -> i64 {
    let base = register_at(context, frame);
    with_free_space(context, |hot| hot.run_leaf(MethodId(method), base, 0).map(u64::cast_signed))
}

pub extern "C" fn allocate_arrays(context: &mut Context, class: u32, lengths: u32, dimensions: u32) -> i64 {
    let base = register_at(context, lengths);
    with_free_space(context, |hot| hot.allocate_arrays(ClassId(class), base, dimensions as usize).map(u64::cast_signed))
}

pub extern "C" fn allocate(context: &mut Context, class: u32, size: u32, _: u32) -> i64 {
    with_free_space(context, |hot| hot.allocate(ClassId(class), size).map(|object| object.number().into()))
}

/// Gives the steps that it has taken in the upper half.
pub extern "C" fn allocate_array(context: &mut Context, class: u32, size: u32, length: u32) -> i64 {
    with_free_space(context, |hot| {
        let (array, steps) = hot.allocate_array(ClassId(class), size, length)?;
        Some(i64::from(steps) << 32 | i64::from(array.number()))
    })
}

pub extern "C" fn enter_monitor(context: &mut Context, object: u32, _: u32, _: u32) -> i64 {
    with_hot(context, |hot, _| hot.enter_monitor(object).then_some(0))
}

pub extern "C" fn exit_monitor(context: &mut Context, object: u32, _: u32, _: u32) -> i64 {
    with_hot(context, |hot, _| hot.exit_monitor(object).then_some(0))
}

/// WebAssembly has no instruction for it.
pub extern "C" fn remainder(dividend: f64, divisor: f64) -> f64 {
    dividend % divisor
}
