//! The attribute in which source spans travel from the compiler to the VM. Other JVMs ignore it.
//!
//! It belongs to a method's `Code` attribute and holds, big-endian, a `u1` version, the `u4` line of the method's
//! heading, and then for each statement a `u2` bytecode offset and the `u4` start and end of its span.

use darn_text::Span;

pub const ATTRIBUTE: &str = "DarnSpans";

const VERSION: u8 = 1;
const ENTRY_SIZE: usize = 10;

/// Where a statement's code begins, and where its text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatementStart {
    pub pc: u16,
    pub span: Span,
}

pub fn encode(heading: u32, statements: &[StatementStart]) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    bytes.extend(heading.to_be_bytes());
    for StatementStart { pc, span } in statements {
        bytes.extend(pc.to_be_bytes());
        bytes.extend(span.start.to_be_bytes());
        bytes.extend(span.end.to_be_bytes());
    }
    bytes
}

/// `None` if the attribute is damaged or of a later version.
pub fn decode(bytes: &[u8]) -> Option<(u32, Vec<StatementStart>)> {
    let (heading, entries) = bytes.strip_prefix(&[VERSION])?.split_first_chunk()?;
    let (entries, rest) = entries.as_chunks::<ENTRY_SIZE>();
    let statement = |&[p0, p1, s0, s1, s2, s3, e0, e1, e2, e3]: &[u8; ENTRY_SIZE]| StatementStart {
        pc: u16::from_be_bytes([p0, p1]),
        span: Span::new(u32::from_be_bytes([s0, s1, s2, s3]), u32::from_be_bytes([e0, e1, e2, e3])),
    };
    rest.is_empty().then(|| (u32::from_be_bytes(*heading), entries.iter().map(statement).collect()))
}
