use std::cell::RefCell;

use darn_semantics::{Constant, Name};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Attributes, Put, op};

const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const INTERFACE_METHOD: u8 = 11;
const NAME_AND_TYPE: u8 = 12;
const METHOD_HANDLE: u8 = 15;
const METHOD_TYPE: u8 = 16;
const INVOKE_DYNAMIC: u8 = 18;

/// A field or method, with the instruction that uses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MemberRef {
    pub opcode: u8,
    pub owner: Name,
    pub in_interface: bool,
    pub name: Name,
    pub descriptor: String,
}

impl MemberRef {
    pub fn new(opcode: u8, owner: &str, name: &str, descriptor: impl Into<String>) -> Self {
        let in_interface = opcode == op::INVOKEINTERFACE;
        Self { opcode, owner: owner.into(), in_interface, name: name.into(), descriptor: descriptor.into() }
    }

    pub fn is_field(&self) -> bool {
        self.opcode <= op::PUTFIELD
    }

    pub fn has_receiver(&self) -> bool {
        !matches!(self.opcode, op::GETSTATIC | op::PUTSTATIC | op::INVOKESTATIC)
    }
}

/// A constant pool. A method and the lambdas within it add to one pool at the same time, hence `&self`.
#[derive(Default)]
pub(crate) struct Pool(RefCell<Entries>);

type Entry = SmallVec<[u8; 32]>;

#[derive(Default)]
struct Entries {
    bytes: Vec<u8>,
    slots: usize,
    indices: FxHashMap<Entry, u16>,
    /// Each is a method handle and its arguments.
    bootstraps: Vec<(u16, Vec<u16>)>,
    has_overflowed: bool,
}

impl Pool {
    fn entry(&self, tag: u8, parts: &[&[u8]]) -> u16 {
        let mut entry = Entry::from_slice(&[tag]);
        parts.iter().for_each(|part| entry.extend_from_slice(part));
        let entries = &mut *self.0.borrow_mut();
        *entries.indices.entry(entry).or_insert_with_key(|entry| {
            let index = entries.slots + 1;
            entries.bytes.extend_from_slice(entry);
            entries.slots += if matches!(tag, LONG | DOUBLE) { 2 } else { 1 };
            index as u16
        })
    }

    fn pair(&self, tag: u8, first: u16, second: u16) -> u16 {
        self.entry(tag, &[&first.to_be_bytes(), &second.to_be_bytes()])
    }

    fn encoded_text(&self, bytes: &[u8]) -> u16 {
        self.0.borrow_mut().has_overflowed |= bytes.len() > usize::from(u16::MAX);
        self.entry(UTF8, &[&(bytes.len() as u16).to_be_bytes(), bytes])
    }

    pub fn utf8(&self, text: &str) -> u16 {
        if text.is_ascii() && !text.contains('\0') {
            self.encoded_text(text.as_bytes())
        } else {
            self.utf16(text.encode_utf16())
        }
    }

    pub fn utf16(&self, units: impl Iterator<Item = u16>) -> u16 {
        self.encoded_text(&modified_utf8(units))
    }

    /// Whether a string is short enough to be a constant.
    pub fn can_hold(text: &[u16]) -> bool {
        let limit = usize::from(u16::MAX);
        text.len() * 3 <= limit || modified_utf8(text.iter().copied()).len() <= limit
    }

    pub fn class(&self, name: &str) -> u16 {
        self.entry(CLASS, &[&self.utf8(name).to_be_bytes()])
    }

    pub fn constant(&self, constant: &Constant) -> u16 {
        match constant {
            Constant::Int(value) => self.entry(INTEGER, &[&value.to_be_bytes()]),
            Constant::Long(value) => self.entry(LONG, &[&value.to_be_bytes()]),
            // The bits of a folded NaN depend on the host.
            Constant::Float(value) => {
                self.entry(FLOAT, &[&if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() }.to_be_bytes()])
            }
            Constant::Double(value) => {
                self.entry(DOUBLE, &[&if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() }.to_be_bytes()])
            }
            Constant::String(text) => self.entry(STRING, &[&self.utf16(text.iter().copied()).to_be_bytes()]),
        }
    }

    pub fn string(&self, text: &str) -> u16 {
        self.entry(STRING, &[&self.utf8(text).to_be_bytes()])
    }

    pub fn name_and_type(&self, name: &str, descriptor: &str) -> u16 {
        self.pair(NAME_AND_TYPE, self.utf8(name), self.utf8(descriptor))
    }

    pub fn member(&self, member: &MemberRef) -> u16 {
        let tag = match member.in_interface {
            _ if member.is_field() => FIELD,
            true => INTERFACE_METHOD,
            false => METHOD,
        };
        self.pair(tag, self.class(&member.owner), self.name_and_type(&member.name, &member.descriptor))
    }

    pub fn method_type(&self, descriptor: &str) -> u16 {
        self.entry(METHOD_TYPE, &[&self.utf8(descriptor).to_be_bytes()])
    }

    /// The kinds are those of JVMS 5.4.3.5.
    pub fn method_handle(&self, member: &MemberRef) -> u16 {
        let kind = match member.opcode {
            op::GETFIELD => 1,
            op::GETSTATIC => 2,
            op::PUTFIELD => 3,
            op::PUTSTATIC => 4,
            op::INVOKEVIRTUAL => 5,
            op::INVOKESTATIC => 6,
            op::INVOKESPECIAL if member.name == "<init>" => 8,
            op::INVOKESPECIAL => 7,
            _ => 9,
        };
        self.entry(METHOD_HANDLE, &[&[kind], &self.member(member).to_be_bytes()])
    }

    pub fn call_site(&self, bootstrap: &MemberRef, arguments: Vec<u16>, name: &str, descriptor: &str) -> u16 {
        let bootstrap = (self.method_handle(bootstrap), arguments);
        let index = {
            let bootstraps = &mut self.0.borrow_mut().bootstraps;
            bootstraps.iter().position(|known| *known == bootstrap).unwrap_or_else(|| {
                bootstraps.push(bootstrap);
                bootstraps.len() - 1
            })
        };
        self.pair(INVOKE_DYNAMIC, index as u16, self.name_and_type(name, descriptor))
    }

    pub(super) fn add_bootstrap_methods(&self, attributes: &mut Attributes) {
        attributes.add_list("BootstrapMethods", &self.0.borrow().bootstraps, |out, (handle, arguments)| {
            out.u16(*handle);
            out.list(arguments.iter().copied(), Put::u16);
        });
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        let entries = self.0.borrow();
        out.u16(u16::try_from(entries.slots + 1).ok().filter(|_| !entries.has_overflowed)?);
        out.extend(&entries.bytes);
        Some(())
    }
}

/// JVMS 4.4.7.
fn modified_utf8(units: impl Iterator<Item = u16>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let continuation = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    for unit in units {
        match unit {
            1..0x80 => bytes.push(unit as u8),
            0 | 0x80..0x800 => bytes.extend([0xc0 | (unit >> 6) as u8, continuation(unit)]),
            _ => bytes.extend([0xe0 | (unit >> 12) as u8, continuation(unit >> 6), continuation(unit)]),
        }
    }
    bytes
}
