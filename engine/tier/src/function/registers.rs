//! Keeps the untyped registers in typed locals.
//!
//! A register has the form that its last instruction gave it. Where paths meet, it takes the most definite of their
//! forms. That loses nothing which matters: a register that is still of use there has the same Java type on every path.

use std::ops::Range;

use darn_vm::tier::Reg;
use wasm_encoder::ValType;

use super::{FIRST_REGISTER, FRAME, Writer, at};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// It has no local, and the frame has its value.
    InFrame,
    /// All 64 bits, of any type.
    Word,
    Double,
    /// An `int`, a `float` or a reference.
    Narrow,
}

impl Form {
    pub fn ty(self) -> ValType {
        match self {
            Self::InFrame | Self::Word => ValType::I64,
            Self::Double => ValType::F64,
            Self::Narrow => ValType::I32,
        }
    }
}

/// The form of each register.
#[derive(Clone, PartialEq, Eq)]
pub struct Shape(Vec<Form>);

impl Shape {
    pub fn in_frame(size: u32) -> Self {
        Self(vec![Form::InFrame; size as usize])
    }

    /// These registers hold nothing of use.
    pub fn forget_from(&mut self, first: Reg) {
        self.0.iter_mut().skip(first.into()).for_each(|form| *form = Form::InFrame);
    }
}

impl Writer<'_> {
    pub fn shape(&mut self) -> &mut Shape {
        self.shape.as_mut().expect("only code that can be reached is written")
    }

    pub fn form(&mut self, register: Reg) -> Form {
        self.shape().0[usize::from(register)]
    }

    fn local(&mut self, register: Reg, form: Form) -> u32 {
        let known = self.locals.iter().position(|&local| local == (register, form));
        FIRST_REGISTER
            + known.unwrap_or_else(|| {
                self.locals.push((register, form));
                self.locals.len() - 1
            }) as u32
    }

    /// Pushes a register's value.
    pub fn get(&mut self, register: Reg, wanted: Form) -> &mut Self {
        let form = self.form(register);
        if form == Form::InFrame {
            self.code().local_get(FRAME).i64_load(at(8 * u32::from(register)));
        } else {
            let local = self.local(register, form);
            self.code().local_get(local);
        }
        if form != wanted {
            let mut code = self.code();
            match form {
                Form::Narrow => code.i64_extend_i32_u(),
                Form::Double => code.i64_reinterpret_f64(),
                Form::InFrame | Form::Word => &mut code,
            };
            match wanted {
                Form::Narrow => code.i32_wrap_i64(),
                Form::Double => code.f64_reinterpret_i64(),
                Form::InFrame | Form::Word => &mut code,
            };
        }
        self
    }

    pub fn narrow(&mut self, register: Reg) -> &mut Self {
        self.get(register, Form::Narrow)
    }

    /// Pops a value into a register.
    pub fn set(&mut self, register: Reg, form: Form) {
        let local = self.local(register, form);
        self.code().local_set(local);
        self.shape().0[usize::from(register)] = form;
    }

    pub fn copy(&mut self, to: Reg, from: Reg) {
        let form = self.form(from).max(Form::Word);
        self.get(from, form).set(to, form);
    }

    pub fn write_to_frame(&mut self, registers: Range<Reg>) {
        for register in registers {
            if self.form(register) != Form::InFrame {
                self.code().local_get(FRAME);
                self.get(register, Form::Word).code().i64_store(at(8 * u32::from(register)));
            }
        }
    }

    /// Gives the registers the forms that a label expects.
    pub fn conform_to(&mut self, label: usize) {
        let (top, size) = (self.method.top(label), self.method.frame_size);
        self.shape().forget_from(top);
        let mut expected = self.labels.remove(&label).unwrap_or_else(|| Shape::in_frame(size));
        for (register, wanted) in (0..).zip(&mut expected.0) {
            let form = self.form(register);
            if form > *wanted {
                (*wanted, self.is_stale) = (form, true);
            } else if form < *wanted {
                self.get(register, *wanted).set(register, *wanted);
            }
        }
        self.labels.insert(label, expected);
    }
}
