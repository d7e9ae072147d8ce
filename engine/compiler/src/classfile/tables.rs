//! The tables that follow a method's instructions.

use std::ops::Range;

use darn_classlib::readings::{self, Reading};
use darn_classlib::spans::{self, StatementStart};
use darn_semantics::Name;

use super::{Attributes, Pool, Put, Value};

#[derive(Default)]
pub(super) struct Tables {
    pub handlers: Vec<Handler>,
    /// In order of offset.
    pub frames: Vec<Frame>,
    /// Offsets and lines.
    pub lines: Vec<(u16, u16)>,
    pub variables: Vec<LiveRange>,
    /// The line on which the method's body opens.
    pub heading: u32,
    pub statements: Vec<StatementStart>,
    pub readings: Vec<Reading>,
}

pub(super) struct Handler {
    pub range: Range<u16>,
    pub target: u16,
    /// 0 catches everything.
    pub class: u16,
}

pub(super) struct Frame {
    pub pc: u16,
    /// Without trailing unassigned slots.
    pub locals: Vec<Value>,
    pub stack: Vec<Value>,
}

pub(super) struct LiveRange {
    pub range: Range<u16>,
    pub name: Name,
    pub descriptor: Name,
    pub slot: u16,
}

impl Tables {
    pub fn write(mut self, out: &mut Vec<u8>, pool: &Pool, entry: &[Value]) {
        out.list(&self.handlers, |out, Handler { range, target, class }| {
            [range.start, range.end, *target, *class].into_iter().for_each(|value| out.u16(value));
        });
        let mut attributes = Attributes::default();
        let mut previous = (None, entry);
        attributes.add_list("StackMapTable", &self.frames, |out, frame| {
            frame.write(out, pool, previous.0.map_or(frame.pc, |pc: u16| frame.pc - pc - 1), previous.1);
            previous = (Some(frame.pc), &frame.locals);
        });
        attributes.add_list("LineNumberTable", self.lines, |out, (pc, line)| {
            out.u16(pc);
            out.u16(line);
        });
        self.variables.sort_by_key(|variable| (variable.slot, variable.range.start));
        attributes.add_list(
            "LocalVariableTable",
            self.variables,
            |out, LiveRange { range, name, descriptor, slot }| {
                let entry = [range.start, range.end - range.start, pool.utf8(&name), pool.utf8(&descriptor), slot];
                entry.into_iter().for_each(|value| out.u16(value));
            },
        );
        if !self.statements.is_empty() {
            attributes.add(spans::ATTRIBUTE, |out| *out = spans::encode(self.heading, &self.statements));
            attributes.add(readings::ATTRIBUTE, |out| *out = readings::encode(&self.readings));
        }
        attributes.write(out, pool);
    }
}

impl Frame {
    /// In the shortest of the forms of JVMS 4.7.4.
    fn write(&self, out: &mut Vec<u8>, pool: &Pool, delta: u16, previous: &[Value]) {
        let value = |out: &mut Vec<u8>, value: &Value| write_value(out, pool, value);
        let growth = self.locals.len() as isize - previous.len() as isize;
        let shares_prefix = self.locals.iter().zip(previous).all(|(now, before)| now == before);
        match (&self.stack[..], growth) {
            ([], 0) if shares_prefix && delta < 64 => out.push(delta as u8),
            ([only], 0) if shares_prefix && delta < 64 => {
                out.push(64 + delta as u8);
                value(out, only);
            }
            ([], -3..=3) if shares_prefix => {
                out.push((251 + growth) as u8);
                out.u16(delta);
                self.locals.iter().skip(previous.len()).for_each(|local| value(out, local));
            }
            _ => {
                out.push(255);
                out.u16(delta);
                out.list(&self.locals, value);
                out.list(&self.stack, value);
            }
        }
    }
}

fn write_value(out: &mut Vec<u8>, pool: &Pool, value: &Value) {
    let (tag, operand) = match value {
        Value::Top => (0, None),
        Value::Int => (1, None),
        Value::Float => (2, None),
        Value::Double => (3, None),
        Value::Long => (4, None),
        Value::Null => (5, None),
        Value::UninitializedThis => (6, None),
        Value::Reference(name) => (7, Some(pool.class(name))),
        Value::Uninitialized(pc) => (8, Some(*pc)),
    };
    out.push(tag);
    out.extend(operand.into_iter().flat_map(u16::to_be_bytes));
}
