//! The attribute that says where in a method's code the value of each expression can be read. Other JVMs ignore it.
//!
//! It belongs to a method's `Code` attribute. It holds a `u1` version, and then each [`Reading`] in the order of the code.

use darn_text::Span;

pub const ATTRIBUTE: &str = "DarnReadings";

const VERSION: u8 = 1;
const ENTRY_SIZE: usize = 16;

/// A value that can be read just before an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// An offset in the class file. The VM makes it the instruction's index.
    pub at: u32,
    /// Whether it holds only for a run that comes from the instruction before, and not for one that jumps here.
    pub precedes_label: bool,
    pub span: Span,
    pub role: Role,
    pub operand: Operand,
    /// The first letter of its type's descriptor.
    pub sort: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A local variable, a field, an element or a length.
    Variable,
    /// What a call gives.
    Result,
    Computed,
    /// What the variable with this span is given.
    Assigned,
    /// A condition begins. It is made of jumps, and has this value unless the run comes to its `Settled`.
    Opened,
    Settled,
}

const ROLES: [Role; 6] = [Role::Variable, Role::Result, Role::Computed, Role::Assigned, Role::Opened, Role::Settled];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The top of the operand stack.
    Stack,
    Local(u16),
    Truth(bool),
}

pub fn encode(readings: &[Reading]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1 + readings.len() * ENTRY_SIZE);
    bytes.push(VERSION);
    for &Reading { at, precedes_label, span, role, operand, sort } in readings {
        let (kind, number) = match operand {
            Operand::Stack => (0, 0),
            Operand::Local(slot) => (1, slot),
            Operand::Truth(truth) => (2, truth.into()),
        };
        bytes.extend([at as u16, number].map(u16::to_be_bytes).as_flattened());
        bytes.extend([span.start, span.end].map(u32::to_be_bytes).as_flattened());
        bytes.extend([precedes_label.into(), role as u8, kind, sort]);
    }
    bytes
}

/// `None` if the attribute is damaged or of a later version.
pub fn decode(bytes: &[u8]) -> Option<Vec<Reading>> {
    let reading = |entry: &[u8; ENTRY_SIZE]| {
        let short = |at: usize| u16::from_be_bytes([entry[at], entry[at + 1]]);
        let long = |at: usize| u32::from(short(at)) << 16 | u32::from(short(at + 2));
        let &[.., precedes_label, role, kind, sort] = entry;
        Some(Reading {
            at: short(0).into(),
            precedes_label: precedes_label != 0,
            span: Span::new(long(4), long(8).max(long(4))),
            role: *ROLES.get(usize::from(role))?,
            operand: *[Operand::Stack, Operand::Local(short(2)), Operand::Truth(short(2) != 0)]
                .get(usize::from(kind))?,
            sort,
        })
    };
    bytes.strip_prefix(&[VERSION])?.as_chunks().0.iter().map(reading).collect()
}
