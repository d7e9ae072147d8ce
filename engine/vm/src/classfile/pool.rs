//! The constant pool (JVMS 4.4).

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use bytes::Bytes;

use super::{CallSite, Constant, Handle, Malformed, Member, Name, Parsed, Reader};
use super::{PATCH_SUFFIX, Role, descriptor};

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
const DYNAMIC: u8 = 17;
const INVOKE_DYNAMIC: u8 = 18;
const MODULE: u8 = 19;
const PACKAGE: u8 = 20;

const WRONG_ENTRY: Malformed = Malformed("it refers to a constant that is missing or of the wrong kind");

/// Dynamic constants take each other as arguments, in a bad file cyclically. These bound one call site's tree.
const MAX_DYNAMIC_DEPTH: u8 = 8;
const MAX_DYNAMIC_ARGUMENTS: u32 = 1 << 16;

pub struct Pool {
    file: Bytes,
    /// Where each entry's tag is, or 0 for an index that has no entry.
    offsets: Vec<u32>,
    bootstraps: OnceCell<Vec<usize>>,
    role: Role,
}

impl Pool {
    pub(super) fn read(file: Bytes, reader: &mut Reader, role: Role) -> Parsed<Self> {
        let count = usize::from(reader.u16()?);
        let mut offsets = Vec::with_capacity(count);
        offsets.push(0);
        while offsets.len() < count {
            offsets.push(reader.position() as u32);
            let length = match reader.u8()? {
                UTF8 => reader.u16()?.into(),
                CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => 2,
                METHOD_HANDLE => 3,
                INTEGER | FLOAT | FIELD | METHOD | INTERFACE_METHOD | NAME_AND_TYPE | DYNAMIC | INVOKE_DYNAMIC => 4,
                LONG | DOUBLE => {
                    offsets.push(0);
                    8
                }
                _ => return Err(Malformed("it has a constant of an unknown kind")),
            };
            reader.bytes(length)?;
        }
        Ok(Self { file, offsets, bootstraps: OnceCell::new(), role })
    }

    pub(super) fn index_bootstraps(&self, mut table: Reader) -> Parsed<()> {
        let offsets = table.list(|table| {
            let offset = table.position();
            table.u16()?;
            let arguments = table.u16()?;
            table.bytes(2 * usize::from(arguments))?;
            Ok(offset)
        })?;
        self.bootstraps.get_or_init(|| offsets);
        Ok(())
    }

    pub(super) fn reader_at(&self, position: usize) -> Reader<'_> {
        Reader::at(&self.file, position)
    }

    fn entry(&self, index: u16) -> Parsed<(u8, Reader<'_>)> {
        let offset = self.offsets.get(usize::from(index)).filter(|&&offset| offset != 0).ok_or(WRONG_ENTRY)?;
        let mut reader = self.reader_at(*offset as usize);
        Ok((reader.u8()?, reader))
    }

    fn expect(&self, index: u16, tags: &[u8]) -> Parsed<Reader<'_>> {
        let (tag, reader) = self.entry(index)?;
        if tags.contains(&tag) { Ok(reader) } else { Err(WRONG_ENTRY) }
    }

    /// Reads an entry whose index may be zero.
    pub fn optional<T>(&self, index: u16, read: fn(&Self, u16) -> Parsed<T>) -> Parsed<Option<T>> {
        (index != 0).then(|| read(self, index)).transpose()
    }

    pub fn raw_utf8(&self, index: u16) -> Parsed<&[u8]> {
        let mut reader = self.expect(index, &[UTF8])?;
        let length = reader.u16()?;
        reader.bytes(length.into())
    }

    /// Decodes modified UTF-8 (JVMS 4.4.7).
    pub fn utf16(&self, index: u16) -> Parsed<Vec<u16>> {
        let mut rest = self.raw_utf8(index)?;
        let mut units = Vec::with_capacity(rest.len());
        let bits = |byte: u8, mask: u8| u16::from(byte & mask);
        loop {
            let (unit, length) = match *rest {
                [] => return Ok(units),
                [a @ ..0x80, ..] => (a.into(), 1),
                [a @ 0xC0..0xE0, b, ..] => (bits(a, 0x1F) << 6 | bits(b, 0x3F), 2),
                [a @ 0xE0..0xF0, b, c, ..] => (bits(a, 0x0F) << 12 | bits(b, 0x3F) << 6 | bits(c, 0x3F), 3),
                _ => return Err(Malformed("it has text that is not modified UTF-8")),
            };
            units.push(unit);
            rest = &rest[length..];
        }
    }

    fn text(&self, index: u16) -> Parsed<Cow<'_, str>> {
        match str::from_utf8(self.raw_utf8(index)?) {
            Ok(text) => Ok(text.into()),
            Err(_) => Ok(String::from_utf16_lossy(&self.utf16(index)?).into()),
        }
    }

    pub fn utf8(&self, index: u16) -> Parsed<Name> {
        self.text(index).map(Name::from)
    }

    pub(super) fn descriptor(&self, index: u16) -> Parsed<Name> {
        let text = self.text(index)?;
        if self.role != Role::Ordinary && text.contains(PATCH_SUFFIX) {
            return Ok(text.replace(&format!("{PATCH_SUFFIX};"), ";").into());
        }
        Ok(text.into())
    }

    pub fn class(&self, index: u16) -> Parsed<Name> {
        let name = self.text(self.expect(index, &[CLASS])?.u16()?)?;
        if name.starts_with('[') {
            descriptor::check_field(&name)?;
        } else if name.is_empty() || name.contains([';', ')', '[']) {
            return Err(Malformed("a class's name is malformed"));
        }
        Ok(name.strip_suffix(PATCH_SUFFIX).filter(|_| self.role != Role::Ordinary).unwrap_or(&name).into())
    }

    /// A member's name. The bodies of a patch's lambdas are renamed, as its class may have its own of those names.
    pub(super) fn member_name(&self, index: u16) -> Parsed<Name> {
        let name = self.text(index)?;
        Ok(if self.role == Role::Patch && name.starts_with("lambda$") {
            format!("{name}$patch").into()
        } else {
            name.into()
        })
    }

    pub fn name_and_type(&self, index: u16) -> Parsed<(Name, Name)> {
        let mut reader = self.expect(index, &[NAME_AND_TYPE])?;
        Ok((self.member_name(reader.u16()?)?, self.descriptor(reader.u16()?)?))
    }

    fn member(&self, index: u16, tags: &[u8], check: fn(&str) -> Parsed<()>) -> Parsed<Rc<Member>> {
        let mut reader = self.expect(index, tags)?;
        let class = self.class(reader.u16()?)?;
        let (name, descriptor) = self.name_and_type(reader.u16()?)?;
        check(&descriptor)?;
        Ok(Rc::new(Member { class, name, descriptor }))
    }

    pub(super) fn field(&self, index: u16) -> Parsed<Rc<Member>> {
        self.member(index, &[FIELD], descriptor::check_field)
    }

    pub(super) fn method(&self, index: u16) -> Parsed<Rc<Member>> {
        self.member(index, &[METHOD, INTERFACE_METHOD], descriptor::check_method)
    }

    fn handle(&self, index: u16) -> Parsed<Handle> {
        let mut reader = self.expect(index, &[METHOD_HANDLE])?;
        let (kind, member) = (reader.u8()?, reader.u16()?);
        match kind {
            1..=4 => Ok(Handle { kind, member: self.field(member)? }),
            5..=9 => Ok(Handle { kind, member: self.method(member)? }),
            _ => Err(WRONG_ENTRY),
        }
    }

    pub fn constant(&self, index: u16) -> Parsed<Constant> {
        self.nested_constant(index, 0, &Cell::new(0))
    }

    fn nested_constant(&self, index: u16, depth: u8, seen: &Cell<u32>) -> Parsed<Constant> {
        let (tag, mut reader) = self.entry(index)?;
        Ok(match tag {
            INTEGER => Constant::Int(reader.i32()?),
            FLOAT => Constant::Float(reader.u32()?),
            LONG => Constant::Long(reader.u64()? as i64),
            DOUBLE => Constant::Double(reader.u64()?),
            STRING => Constant::String(self.utf16(reader.u16()?)?.into()),
            CLASS => Constant::Class(self.class(index)?),
            METHOD_HANDLE => Constant::Handle(self.handle(index)?),
            METHOD_TYPE => {
                let descriptor = self.descriptor(reader.u16()?)?;
                descriptor::check_method(&descriptor)?;
                Constant::MethodType(descriptor)
            }
            DYNAMIC => {
                let site = self.dynamic(reader, depth, seen)?;
                descriptor::check_field(&site.descriptor)?;
                Constant::Dynamic(site)
            }
            _ => return Err(WRONG_ENTRY),
        })
    }

    pub(super) fn call_site(&self, index: u16) -> Parsed<Rc<CallSite>> {
        let site = self.dynamic(self.expect(index, &[INVOKE_DYNAMIC])?, 0, &Cell::new(0))?;
        descriptor::check_method(&site.descriptor)?;
        Ok(site)
    }

    fn dynamic(&self, mut entry: Reader, depth: u8, seen: &Cell<u32>) -> Parsed<Rc<CallSite>> {
        let bootstrap = usize::from(entry.u16()?);
        let (name, descriptor) = self.name_and_type(entry.u16()?)?;
        let offset = self.bootstraps.get().and_then(|offsets| offsets.get(bootstrap)).ok_or(WRONG_ENTRY)?;
        let mut reader = self.reader_at(*offset);
        let bootstrap = self.handle(reader.u16()?)?.member;
        let arguments = reader.list(|reader| {
            if depth == MAX_DYNAMIC_DEPTH || seen.replace(seen.get() + 1) == MAX_DYNAMIC_ARGUMENTS {
                return Err(Malformed("its dynamic constants nest too deeply"));
            }
            self.nested_constant(reader.u16()?, depth + 1, seen)
        })?;
        Ok(Rc::new(CallSite { bootstrap, arguments, name, descriptor }))
    }
}
