//! Makes a module of one hot method, with what is inlined in it.

use darn_vm::tier::Method;
use wasm_encoder::ValType::{F64, I32, I64};
use wasm_encoder::{
    BlockType, BranchHints, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection,
    ImportSection, MemoryType, RefType, TableType, TypeSection,
};

use crate::context::LEFT;
use crate::function::{self, at};
use crate::plan::Plan;

pub const METHOD_TYPE: u32 = 0;
const ENTER_TYPE: u32 = 1;
pub const HELPER_TYPE: u32 = 2;
pub const REMAINDER_TYPE: u32 = 3;
pub const ROOT_FUNCTION: u32 = 0;

pub struct Module {
    pub wasm: Vec<u8>,
    /// Of the root: its first program counter, the steps charged on entry, and the offsets of its loops' heads.
    pub start: u32,
    pub cost: u16,
    pub loops: Vec<u32>,
    pub registers: u32,
    pub is_transient: bool,
    pub has_probes: bool,
}

/// `context` is the address of the [context](crate::context::Context).
pub fn compile(plan: &Plan, context: u32) -> Module {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([I32, I32, I64, I64, I64], [I64, I64]);
    types.ty().function([I32, I32, I64], [I64]);
    types.ty().function([I32; 4], [I64]);
    types.ty().function([F64; 2], [F64]);
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let table = TableType { element_type: RefType::FUNCREF, table64: false, minimum: 0, maximum: None, shared: false };
    imports.import("darn", "memory", EntityType::Memory(memory)).import("darn", "table", EntityType::Table(table));

    let (mut functions, mut code, mut exports) = (FunctionSection::new(), CodeSection::new(), ExportSection::new());
    let (root, written, mut hints) = (plan.root(), function::compile(plan, context), BranchHints::new());
    functions.function(METHOD_TYPE).function(ENTER_TYPE);
    code.function(&written.function).function(&enter(root));
    hints.function_hints(ROOT_FUNCTION, written.hints);
    exports.export("method", ExportKind::Func, ROOT_FUNCTION).export("enter", ExportKind::Func, ROOT_FUNCTION + 1);

    let mut module = wasm_encoder::Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&hints).section(&code);
    Module {
        wasm: module.finish(),
        start: root.start,
        cost: root.cost,
        loops: function::loop_heads(root),
        registers: plan.registers(),
        is_transient: plan.is_transient,
        has_probes: plan.bodies.iter().any(|body| !body.method.counters.is_empty()),
    }
}

/// Calls the root on a frame of the interpreter's, and leaves its result there.
fn enter(root: &Method) -> Function {
    let [frame, depth, fuel, result] = [0, 1, 2, 3];
    let mut function = Function::new([(1, I64)]);
    let mut code = function.instructions();
    code.local_get(frame).local_get(depth).local_get(fuel);
    code.local_get(frame).i64_load(at(0)).local_get(frame).i64_load(at(8));
    code.call(ROOT_FUNCTION).local_set(fuel).local_set(result);
    if root.result.is_some() {
        code.local_get(fuel).i64_const(LEFT).i64_ne().if_(BlockType::Empty);
        code.local_get(frame).local_get(result).i64_store(at(0)).end();
    }
    code.local_get(fuel).end();
    function
}
