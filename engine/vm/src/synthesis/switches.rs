//! `SwitchBootstraps`: the index of the first label, from a given one on, that a value matches.

use super::assembler::Assembler;
use super::{LINKAGE, OBJECT, STRING};
use crate::classfile::{CallSite, Condition, Constant, Instruction, Invocation, MethodInfo, Type};

pub fn method(site: &CallSite) -> Option<MethodInfo> {
    let mut code = Assembler::linked(&site.descriptor);
    let [value, first] = code.parameters()[..] else { return None };
    let is_false = |target| Instruction::IfZero(Type::Int, Condition::Eq, target);
    let present = code.load(value).jump(|target| Instruction::IfZero(Type::Reference, Condition::Ne, target));
    code.int(-1).leave().place(present);
    for (index, label) in (0..).zip(&site.arguments) {
        let mut misses =
            vec![code.load(first).int(index).jump(|target| Instruction::If(Type::Int, Condition::Gt, target))];
        code.load(value);
        let test = |code: &mut Assembler, name, operand: &Constant, ty| {
            code.constant(operand.clone()).call(Invocation::Static, LINKAGE, name, &format!("({OBJECT}{ty})Z"));
        };
        match label {
            Constant::Class(class) => drop(code.add(Instruction::InstanceOf(class.clone()))),
            Constant::Int(_) => test(&mut code, "isNumber", label, "I"),
            Constant::String(_) if *site.bootstrap.name == *"enumSwitch" => {
                test(&mut code, "isConstant", label, STRING)
            }
            Constant::String(_) => test(&mut code, "isString", label, STRING),
            Constant::Dynamic(description) => {
                let (class, name) = enum_constant(description)?;
                misses.push(code.add(Instruction::InstanceOf(class.into())).jump(is_false));
                test(code.load(value), "isConstant", name, STRING);
            }
            _ => return None,
        }
        misses.push(code.jump(is_false));
        code.int(index).leave();
        misses.into_iter().for_each(|jump| code.place(jump));
    }
    code.int(site.arguments.len() as i32).leave();
    Some(code.finish())
}

/// The class and the name in a constant that stands for `EnumDesc.of(ClassDesc.of(class), name)`.
fn enum_constant(description: &CallSite) -> Option<(String, &Constant)> {
    let [_, Constant::Dynamic(class), name] = &description.arguments[..] else { return None };
    let [_, Constant::String(class)] = &class.arguments[..] else { return None };
    Some((String::from_utf16_lossy(class).replace('.', "/"), name))
}
