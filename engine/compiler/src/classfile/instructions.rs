//! The instructions that neither jump nor touch a variable.

use darn_semantics::Constant;

use super::values::{parameters, result};
use super::{Assembler, Fault, MemberRef, Pool, Value, op};

impl Assembler<'_> {
    fn indexed(&mut self, opcode: u8, index: u16, pops: usize, push: Option<Value>) {
        let [high, low] = index.to_be_bytes();
        self.emit(&[opcode, high, low], pops, push);
    }

    pub fn null(&mut self) {
        self.emit(&[op::ACONST_NULL], 0, Some(Value::Null));
    }

    pub fn int(&mut self, value: i32) {
        match value {
            -1..=5 => self.emit(&[(i32::from(op::ICONST_0) + value) as u8], 0, Some(Value::Int)),
            -0x80..0x80 => self.emit(&[op::BIPUSH, value as u8], 0, Some(Value::Int)),
            -0x8000..0x8000 => self.indexed(op::SIPUSH, value as u16, 0, Some(Value::Int)),
            _ => self.pooled(self.pool.constant(&Constant::Int(value)), Value::Int),
        }
    }

    pub fn constant(&mut self, constant: &Constant) {
        let position = |value: f64, count: u8| (0..count).find(|&small| f64::from(small).to_bits() == value.to_bits());
        let (value, short_form) = match *constant {
            Constant::Int(value) => return self.int(value),
            Constant::Long(value) => (Value::Long, matches!(value, 0 | 1).then(|| op::LCONST_0 + value as u8)),
            Constant::Float(value) => (Value::Float, position(value.into(), 3).map(|small| op::FCONST_0 + small)),
            Constant::Double(value) => (Value::Double, position(value, 2).map(|small| op::DCONST_0 + small)),
            Constant::String(ref text) if !Pool::can_hold(text) => return self.fail(Fault::StringTooLong),
            Constant::String(_) => (Value::reference("java/lang/String"), None),
        };
        match short_form {
            Some(opcode) => self.emit(&[opcode], 0, Some(value)),
            None => self.pooled(self.pool.constant(constant), value),
        }
    }

    pub fn string(&mut self, text: &str) {
        self.constant(&Constant::String(text.encode_utf16().collect()));
    }

    pub fn class_constant(&mut self, name: &str) {
        self.pooled(self.pool.class(name), Value::reference("java/lang/Class"));
    }

    fn pooled(&mut self, index: u16, value: Value) {
        match u8::try_from(index) {
            _ if value.size() == 2 => self.indexed(op::LDC2_W, index, 0, Some(value)),
            Ok(index) => self.emit(&[op::LDC, index], 0, Some(value)),
            Err(_) => self.indexed(op::LDC_W, index, 0, Some(value)),
        }
    }

    fn top(&self) -> Value {
        self.stack().last().cloned().unwrap_or(Value::Top)
    }

    /// Widens the type of the top of the stack, so that all paths to a label agree on it.
    pub fn retype(&mut self, value: Value) {
        self.emit(&[], 1, Some(value));
    }

    pub fn pop(&mut self) {
        self.emit(&[if self.top().size() == 2 { op::POP2 } else { op::POP }], 1, None);
    }

    pub fn dup(&mut self) {
        self.dup_under(0);
    }

    /// Copies the top value to below the `depth` one-slot values that are under it.
    pub fn dup_under(&mut self, depth: usize) {
        let top = self.top();
        let opcode = if top.size() == 2 { op::DUP2 } else { op::DUP } + depth as u8;
        self.rearrange(opcode, depth + 1, |stack| stack.insert(stack.len() - depth - 1, top));
    }

    /// Copies the top two one-slot values.
    pub fn dup_pair(&mut self) {
        self.rearrange(op::DUP2, 2, |stack| stack.extend_from_within(stack.len() - 2..));
    }

    pub fn swap(&mut self) {
        self.rearrange(op::SWAP, 2, |stack| {
            let below = stack.len() - 2;
            stack.swap(below, below + 1);
        });
    }

    fn rearrange(&mut self, opcode: u8, needed: usize, change: impl FnOnce(&mut Vec<Value>)) {
        match &mut self.state {
            Some(state) if state.stack.len() >= needed => change(&mut state.stack),
            _ => self.fail(Fault::Invalid),
        }
        self.emit(&[opcode], 0, None);
    }

    /// The instruction of a family for its first operand's type, which the result has too.
    pub fn arithmetic(&mut self, opcode: u8, operands: usize) {
        let value = self.stack().iter().rev().nth(operands - 1).cloned().unwrap_or(Value::Int);
        self.emit(&[opcode + value.family()], operands, Some(value));
    }

    /// Converts between `int`, `long`, `float` and `double`.
    pub fn convert_number(&mut self, to: Value) {
        let (from, target) = (self.top().family(), to.family());
        if from != target {
            self.emit(&[op::I2L + from * 3 + target - u8::from(target > from)], 1, Some(to));
        }
    }

    pub fn member(&mut self, member: &MemberRef) {
        let MemberRef { opcode, descriptor, .. } = member;
        let (index, receivers) = (self.pool.member(member), usize::from(member.has_receiver()));
        match *opcode {
            op::GETSTATIC | op::GETFIELD => {
                return self.indexed(*opcode, index, receivers, Some(Value::of(descriptor)));
            }
            op::PUTSTATIC | op::PUTFIELD => return self.indexed(*opcode, index, receivers + 1, None),
            _ => {}
        }
        let pops = receivers + parameters(descriptor).count();
        let created = self.stack().iter().rev().take(pops).next_back().filter(|_| member.name == "<init>").cloned();
        if *opcode == op::INVOKEINTERFACE {
            let slots: usize = self.stack().iter().rev().take(pops).map(Value::size).sum();
            let [high, low] = index.to_be_bytes();
            self.emit(&[*opcode, high, low, slots as u8, 0], pops, returned(descriptor));
        } else {
            self.indexed(*opcode, index, pops, returned(descriptor));
        }
        if let (Some(created), Some(state)) = (created, &mut self.state) {
            state.is_constructing &= created != Value::UninitializedThis;
            state
                .stack
                .iter_mut()
                .filter(|value| **value == created)
                .for_each(|value| *value = Value::Reference(member.owner.clone()));
        }
    }

    pub fn invoke(&mut self, opcode: u8, owner: &str, name: &str, descriptor: &str) {
        self.member(&MemberRef::new(opcode, owner, name, descriptor));
    }

    pub fn invoke_dynamic(&mut self, bootstrap: &MemberRef, arguments: Vec<u16>, name: &str, descriptor: &str) {
        let [high, low] = self.pool.call_site(bootstrap, arguments, name, descriptor).to_be_bytes();
        self.emit(&[op::INVOKEDYNAMIC, high, low, 0, 0], parameters(descriptor).count(), returned(descriptor));
    }

    /// `new` and `dup`.
    pub fn allocate(&mut self, class: &str) {
        self.indexed(op::NEW, self.pool.class(class), 0, Some(Value::Uninitialized(self.pc())));
        self.dup();
    }

    pub fn check_cast(&mut self, class: &str) {
        self.indexed(op::CHECKCAST, self.pool.class(class), 1, Some(Value::reference(class)));
    }

    pub fn instance_of(&mut self, class: &str) {
        self.indexed(op::INSTANCEOF, self.pool.class(class), 1, Some(Value::Int));
    }

    /// Makes an array of the type with this descriptor from lengths on the stack.
    pub fn new_array(&mut self, descriptor: &str, lengths: usize) {
        let array = Some(Value::reference(descriptor));
        if lengths > 1 {
            let [high, low] = self.pool.class(descriptor).to_be_bytes();
            self.emit(&[op::MULTIANEWARRAY, high, low, lengths as u8], lengths, array);
        } else if let Value::Reference(component) = Value::of(&descriptor[1..]) {
            self.indexed(op::ANEWARRAY, self.pool.class(&component), 1, array);
        } else {
            let code = "ZCFDBSIJ".find(&descriptor[1..]).unwrap_or_default() as u8 + 4;
            self.emit(&[op::NEWARRAY, code], 1, array);
        }
    }

    pub fn array_length(&mut self) {
        self.emit(&[op::ARRAYLENGTH], 1, Some(Value::Int));
    }

    pub fn load_element(&mut self, component: &str) {
        self.emit(&[op::IALOAD + element_family(component)], 2, Some(Value::of(component)));
    }

    pub fn store_element(&mut self, component: &str) {
        self.emit(&[op::IASTORE + element_family(component)], 3, None);
    }

    pub fn throw(&mut self) {
        self.emit(&[op::ATHROW], 1, None);
        self.state = None;
    }

    pub fn return_value(&mut self) {
        self.emit(&[op::IRETURN + self.top().family()], 1, None);
        self.state = None;
    }

    pub fn return_void(&mut self) {
        if self.state.as_ref().is_some_and(|state| state.is_constructing) {
            self.fail(Fault::Invalid);
        }
        self.emit(&[op::RETURN], 0, None);
        self.state = None;
    }
}

fn returned(descriptor: &str) -> Option<Value> {
    Some(Value::of(result(descriptor))).filter(|value| *value != Value::Top)
}

fn element_family(component: &str) -> u8 {
    match component {
        "B" | "Z" => 5,
        "C" => 6,
        "S" => 7,
        _ => Value::of(component).family(),
    }
}
