//! A cursor over big-endian data.

use super::{Malformed, Parsed};

const TRUNCATED: Malformed = Malformed("it is truncated");

/// Positions count from the start of the file, in a reader that was [split](Self::split) off too.
#[derive(Clone)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::at(bytes, 0)
    }

    pub fn at(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    pub fn bytes(&mut self, count: usize) -> Parsed<&'a [u8]> {
        let bytes = self.rest().get(..count).ok_or(TRUNCATED)?;
        self.position += count;
        Ok(bytes)
    }

    /// Takes the next `count` bytes as a reader of their own.
    pub fn split(&mut self, count: usize) -> Parsed<Self> {
        let start = self.position;
        self.bytes(count)?;
        Ok(Self::at(&self.bytes[..self.position], start))
    }

    fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let array = *self.rest().first_chunk().ok_or(TRUNCATED)?;
        self.position += N;
        Ok(array)
    }

    pub fn u8(&mut self) -> Parsed<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Parsed<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32(&mut self) -> Parsed<u32> {
        self.array().map(u32::from_be_bytes)
    }

    pub fn i32(&mut self) -> Parsed<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub fn u64(&mut self) -> Parsed<u64> {
        self.array().map(u64::from_be_bytes)
    }

    /// Reads a 16-bit count and then that many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let count = self.u16()?;
        let mut items = Vec::with_capacity(self.rest().len().min(count.into()));
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
