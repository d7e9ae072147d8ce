//! The message of a `NullPointerException` that the VM threw: what could not be done, and what was null (JEP 358).

use crate::classfile::{
    Body, Constant, FieldAccess, Instruction, Invocation, Member, MethodInfo, Signature, Type, source_name,
};
use crate::machine::Machine;

/// How many levels of an expression are spelled out.
const MAX_DETAIL: u32 = 5;

/// What is known before one instruction.
#[derive(Clone, Default, PartialEq)]
struct Origins {
    /// For each stack slot, the instruction that pushed it, if that is the same on every path.
    stack: Vec<Option<usize>>,
    /// Which of the first locals have been assigned, and so may no longer hold their parameters.
    assigned: u64,
}

struct Analysis<'a> {
    method: &'a MethodInfo,
    body: Body,
    origins: Vec<Option<Origins>>,
}

pub fn at(m: &Machine, pc: u32) -> Option<String> {
    let site = m.code.site(pc)?.0;
    let (method, index) = (&*m.classes[site.method].info, site.instruction as usize);
    let body = method.body().ok()??;
    let instruction = body.instructions.get(index)?;
    let action = match instruction {
        Instruction::ArrayLoad(ty) => format!("load from {} array", array_kind(*ty)),
        Instruction::ArrayStore(ty) => format!("store to {} array", array_kind(*ty)),
        Instruction::ArrayLength => "read the array length".to_owned(),
        Instruction::Throw => "throw exception".to_owned(),
        Instruction::MonitorEnter => "enter synchronized block".to_owned(),
        Instruction::MonitorExit => "exit synchronized block".to_owned(),
        Instruction::Field(FieldAccess::Get, field) => format!("read field \"{}\"", field.name),
        Instruction::Field(FieldAccess::Put, field) => format!("assign field \"{}\"", field.name),
        // An exception that a program makes itself has the constructor's call as its place.
        Instruction::Invoke(kind, callee) if *kind != Invocation::Static && *callee.name != *"<init>" => {
            format!("invoke \"{}\"", method_name(callee))
        }
        _ => return None,
    };
    // What was null is the instruction's first operand.
    let depth = instruction.stack_effect().0 - 1;
    let analysis = Analysis { method, origins: origins(&body, index), body };
    let cause = analysis.source(index, depth).zip(analysis.expression(index, depth, MAX_DETAIL));
    Some(match cause {
        Some((source, text)) if matches!(analysis.body.instructions[source], Instruction::Invoke(..)) => {
            format!("Cannot {action} because the return value of \"{text}\" is null")
        }
        Some((_, text)) => format!("Cannot {action} because \"{text}\" is null"),
        None => format!("Cannot {action}"),
    })
}

impl Analysis<'_> {
    /// The instruction that pushed the slot which is `depth` below the top before instruction `index`.
    fn source(&self, index: usize, depth: usize) -> Option<usize> {
        *self.origins[index].as_ref()?.stack.iter().rev().nth(depth)?
    }

    fn expression(&self, index: usize, depth: usize, detail: u32) -> Option<String> {
        let (source, detail) = (self.source(index, depth)?, detail.checked_sub(1)?);
        Some(match &self.body.instructions[source] {
            Instruction::Load(_, local) => self.local(*local, source, index),
            Instruction::Constant(Constant::Null) => "null".to_owned(),
            Instruction::Constant(Constant::Int(value)) => i16::try_from(*value).ok()?.to_string(),
            Instruction::ArrayLoad(Type::Int | Type::Reference) => {
                let part = |depth, detail| self.expression(source, depth, detail).unwrap_or_else(|| "...".to_owned());
                format!("{}[{}]", part(1, detail), part(0, detail + 1))
            }
            Instruction::Field(FieldAccess::GetStatic, field) => format!("{}.{}", type_name(&field.class), field.name),
            Instruction::Field(FieldAccess::Get, field) => match self.expression(source, 0, detail) {
                Some(object) => format!("{object}.{}", field.name),
                None => field.name.to_string(),
            },
            Instruction::Invoke(_, callee) => method_name(callee),
            _ => return None,
        })
    }

    fn local(&self, local: u16, load: usize, user: usize) -> String {
        if let Some(name) = self.method.local_name(local, load as u32) {
            return name.to_string();
        }
        let is_intact =
            self.origins[user].as_ref().is_some_and(|origins| local < 64 && origins.assigned >> local & 1 == 0);
        if local == 0 && is_intact && !self.method.is_static() { "this".to_owned() } else { format!("<local{local}>") }
    }
}

/// Follows the code forwards until `goal` is reached.
fn origins(body: &Body, goal: usize) -> Vec<Option<Origins>> {
    let mut all = vec![None; body.instructions.len() + 1];
    all[0] = Some(Origins::default());
    for handler in &body.handlers {
        all[handler.target as usize] = Some(Origins { stack: vec![None], assigned: 0 });
    }
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (index, instruction) in body.instructions.iter().enumerate() {
            let Some(mut after) = all[index].clone() else { continue };
            if index == goal {
                return all;
            }
            after.apply(index, instruction);
            let mut reach = |target: u32| match &mut all[target as usize] {
                Some(known) => known.merge(&after),
                unknown => (*unknown, has_grown) = (Some(after.clone()), true),
            };
            instruction.for_each_target(&mut reach);
            if instruction.falls_through() {
                reach(index as u32 + 1);
            }
        }
    }
    all
}

impl Origins {
    fn merge(&mut self, other: &Self) {
        self.assigned |= other.assigned;
        self.stack.iter_mut().zip(&other.stack).filter(|(own, other)| own != other).for_each(|(own, _)| *own = None);
    }

    fn apply(&mut self, index: usize, instruction: &Instruction) {
        if let Instruction::Store(_, local) = instruction {
            self.assigned |= 1_u64.unbounded_shl((*local).into());
        }
        instruction.shuffle(&mut self.stack);
        let (popped, pushed) = instruction.stack_effect();
        self.stack.truncate(self.stack.len().saturating_sub(popped));
        self.stack.extend([Some(index)].repeat(pushed));
    }
}

fn array_kind(ty: Type) -> &'static str {
    if ty == Type::Byte { "byte/boolean" } else { ty.keyword() }
}

fn type_name(class: &str) -> String {
    match class {
        "java/lang/Object" => "Object".to_owned(),
        "java/lang/String" => "String".to_owned(),
        _ => class.replace('/', "."),
    }
}

fn method_name(method: &Member) -> String {
    // HotSpot shortens every parameter's name that starts like one of these two, such as `StringBuilder`.
    let parameter = |descriptor| {
        let name = source_name(descriptor);
        let short =
            name.strip_prefix("java.lang.").filter(|rest| rest.starts_with("Object") || rest.starts_with("String"));
        short.unwrap_or(&name).to_owned()
    };
    let parameters = Signature::of(&method.descriptor).parameters().map(parameter).collect::<Vec<_>>().join(", ");
    format!("{}.{}({parameters})", type_name(&method.class), method.name)
}
