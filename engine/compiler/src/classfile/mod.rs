//! Writes class files (JVMS chapter 4). Knows names and descriptors, and nothing of Java's trees or types.

mod assembler;
mod instructions;
pub(crate) mod op;
mod pool;
mod tables;
mod values;

pub(crate) use assembler::{Assembler, Fault, Label, State, Variable};
pub(crate) use pool::{MemberRef, Pool};
pub(crate) use values::{Value, parameters};

/// Java 25.
const MAJOR_VERSION: u16 = 69;

pub(crate) mod access {
    pub const PUBLIC: u16 = 0x1;
    pub const PRIVATE: u16 = 0x2;
    pub const PROTECTED: u16 = 0x4;
    pub const STATIC: u16 = 0x8;
    pub const FINAL: u16 = 0x10;
    pub const SUPER: u16 = 0x20;
    pub const SYNCHRONIZED: u16 = 0x20;
    pub const BRIDGE: u16 = 0x40;
    pub const VOLATILE: u16 = 0x40;
    pub const VARARGS: u16 = 0x80;
    pub const TRANSIENT: u16 = 0x80;
    pub const NATIVE: u16 = 0x100;
    pub const INTERFACE: u16 = 0x200;
    pub const ABSTRACT: u16 = 0x400;
    pub const SYNTHETIC: u16 = 0x1000;
    pub const ANNOTATION: u16 = 0x2000;
    pub const ENUM: u16 = 0x4000;
}

/// Big-endian output.
pub(crate) trait Put {
    fn u16(&mut self, value: u16);
    fn u32(&mut self, value: u32);
    /// A two-byte count, then each item.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T));
}

impl Put for Vec<u8> {
    fn u16(&mut self, value: u16) {
        self.extend(value.to_be_bytes());
    }

    fn u32(&mut self, value: u32) {
        self.extend(value.to_be_bytes());
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let start = self.len();
        self.u16(0);
        let count = items.into_iter().map(|item| write(self, item)).count() as u16;
        self[start..start + 2].copy_from_slice(&count.to_be_bytes());
    }
}

#[derive(Default)]
pub(crate) struct Attributes(Vec<(&'static str, Vec<u8>)>);

impl Attributes {
    pub fn add(&mut self, name: &'static str, write: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = Vec::new();
        write(&mut bytes);
        self.0.push((name, bytes));
    }

    /// An attribute that is a list, unless it would be empty.
    pub fn add_list<T>(
        &mut self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Vec<u8>, T),
    ) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.add(name, |out| out.list(items, write));
        }
    }

    pub fn write(&self, out: &mut Vec<u8>, pool: &Pool) {
        out.list(&self.0, |out, (name, bytes)| {
            out.u16(pool.utf8(name));
            out.u32(bytes.len() as u32);
            out.extend(bytes);
        });
    }
}

/// A field or a method.
pub(crate) struct Member {
    pub access: u16,
    pub name: String,
    pub descriptor: String,
    pub attributes: Attributes,
}

impl Member {
    pub fn new(access: u16, name: &str, descriptor: &str) -> Self {
        Self { access, name: name.into(), descriptor: descriptor.into(), attributes: Attributes::default() }
    }
}

pub(crate) struct Class {
    pub access: u16,
    pub this: u16,
    pub superclass: u16,
    pub interfaces: Vec<u16>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Attributes,
}

impl Class {
    /// `None` if the pool has overflowed.
    pub fn into_bytes(mut self, pool: &Pool) -> Option<Vec<u8>> {
        pool.add_bootstrap_methods(&mut self.attributes);
        let mut body = Vec::new();
        for value in [self.access, self.this, self.superclass] {
            body.u16(value);
        }
        body.list(self.interfaces, Put::u16);
        for members in [self.fields, self.methods] {
            body.list(members, |out, member| {
                for value in [member.access, pool.utf8(&member.name), pool.utf8(&member.descriptor)] {
                    out.u16(value);
                }
                member.attributes.write(out, pool);
            });
        }
        self.attributes.write(&mut body, pool);
        let mut bytes = vec![0xca, 0xfe, 0xba, 0xbe, 0, 0];
        bytes.u16(MAJOR_VERSION);
        pool.write(&mut bytes)?;
        bytes.extend(body);
        Some(bytes)
    }
}
