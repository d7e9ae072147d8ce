//! Makes a module of one hot method, the *root*, and of copies of the small methods that it calls. Calls of those are
//! direct, so the browser can inline them.

use darn_vm::tier::{ClassId, Hot, Method, MethodId, Op, Receiver};
use rustc_hash::FxHashMap;
use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::{
    BlockType, CodeSection, EntityType, ExportKind, ExportSection, Function, FunctionSection, ImportSection,
    MemoryType, RefType, TableType, TypeSection,
};

use crate::context::{LARGEST_FRAME, LEFT};
use crate::function::{self, at};

/// In instructions.
const LARGEST_ROOT: usize = 3000;
const LARGEST_COPY: usize = 120;
const ROOM_FOR_COPIES: usize = 900;
/// A virtual call that has met more classes looks its method up.
const MOST_RECEIVERS: usize = 4;

pub const METHOD_TYPE: u32 = 0;
const ENTER_TYPE: u32 = 1;
pub const HELPER_TYPE: u32 = 2;

pub struct Module {
    pub wasm: Vec<u8>,
    /// Of the root: its first program counter, the steps charged on entry, and the offsets of its loops' heads.
    pub start: u32,
    pub cost: u16,
    pub loops: Vec<u32>,
    pub is_transient: bool,
}

/// What the functions of a module share.
pub struct Plan<'m> {
    /// By the numbers of their functions.
    pub methods: Vec<Method<'m>>,
    /// By the method that a virtual call names: the classes that it tests for, each with its method.
    pub receivers: FxHashMap<MethodId, Vec<(ClassId, MethodId)>>,
    pub string_fields: [u32; 2],
    /// The address of the [context](crate::context::Context).
    pub context: u32,
}

impl Plan<'_> {
    pub fn function_of(&self, id: MethodId) -> Option<usize> {
        self.methods.iter().position(|method| method.id == id)
    }
}

/// `None` if the method is not fit for it.
pub fn compile(hot: &Hot, root: MethodId, context: u32) -> Option<Module> {
    let plan = plan(hot, hot.method(root).filter(|root| is_fit(root, LARGEST_ROOT))?, context);
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    types.ty().function([I32, I32, I64, I64, I64], [I64, I64]);
    types.ty().function([I32, I32, I64], [I64]);
    types.ty().function([I32, I32, I32], [I64]);
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let table = TableType { element_type: RefType::FUNCREF, table64: false, minimum: 0, maximum: None, shared: false };
    imports.import("darn", "memory", EntityType::Memory(memory)).import("darn", "table", EntityType::Table(table));

    let (mut functions, mut code, mut exports) = (FunctionSection::new(), CodeSection::new(), ExportSection::new());
    for number in 0..plan.methods.len() {
        functions.function(METHOD_TYPE);
        code.function(&function::compile(&plan, number));
    }
    let root = &plan.methods[0];
    functions.function(ENTER_TYPE);
    code.function(&enter(root));
    exports.export("method", ExportKind::Func, 0).export("enter", ExportKind::Func, plan.methods.len() as u32);

    let mut module = wasm_encoder::Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&code);
    let (loops, is_transient) = (function::loop_heads(root), root.is_transient);
    Some(Module { wasm: module.finish(), start: root.start, cost: root.cost, loops, is_transient })
}

fn is_fit(method: &Method, most_instructions: usize) -> bool {
    method.frame_size <= LARGEST_FRAME
        && method.ops.len() <= most_instructions
        && (method.is_leaf || !matches!(method.ops[0], Op::Native(_)))
}

/// A module for the library holds nothing of the user's, so that it outlives edits.
fn plan<'m>(hot: &'m Hot, root: Method<'m>, context: u32) -> Plan<'m> {
    let is_transient = root.is_transient;
    let mut met = FxHashMap::<MethodId, Vec<Receiver>>::default();
    hot.receivers().for_each(|receiver| met.entry(receiver.resolved).or_default().push(receiver));
    let mut plan =
        Plan { methods: vec![root], receivers: FxHashMap::default(), string_fields: hot.string_fields(), context };
    let (mut room, mut next) = (ROOM_FOR_COPIES, 0);
    while let Some(ops) = plan.methods.get(next).map(|method| method.ops) {
        next += 1;
        for op in ops {
            let callees = match *op {
                Op::CallStatic { method, .. } | Op::CallDirect { method, .. } => vec![method],
                Op::CallVirtual { resolved, .. } => {
                    let few = met.get(&resolved).filter(|all| all.len() <= MOST_RECEIVERS).into_iter().flatten();
                    let lasting = few.filter(|it| is_transient || !it.is_transient);
                    let receivers = Vec::from_iter(lasting.map(|it| (it.class, it.selected)));
                    plan.receivers.entry(resolved).or_insert(receivers).iter().map(|&(_, selected)| selected).collect()
                }
                _ => continue,
            };
            for id in callees {
                let callee = plan.function_of(id).is_none().then(|| hot.method(id)).flatten();
                if let Some(callee) =
                    callee.filter(|it| is_fit(it, LARGEST_COPY.min(room)) && (is_transient || !it.is_transient))
                {
                    room -= callee.ops.len();
                    plan.methods.push(callee);
                }
            }
        }
    }
    plan
}

/// Calls the root on a frame of the interpreter's, and leaves its result there.
fn enter(root: &Method) -> Function {
    let [frame, depth, fuel, result] = [0, 1, 2, 3];
    let mut function = Function::new([(1, I64)]);
    let mut code = function.instructions();
    code.local_get(frame).local_get(depth).local_get(fuel);
    code.local_get(frame).i64_load(at(0)).local_get(frame).i64_load(at(8));
    code.call(0).local_set(fuel).local_set(result);
    if root.ops.iter().any(|op| matches!(op, Op::Return(_) | Op::ReturnConst(_) | Op::Native(_))) {
        code.local_get(fuel).i64_const(LEFT).i64_gt_s().if_(BlockType::Empty);
        code.local_get(frame).local_get(result).i64_store(at(0)).end();
    }
    code.local_get(fuel).end();
    function
}
