//! Paints spans into an image.

use std::ops::Range;

use crate::blend::{alpha_of, multiply};
use crate::paint::Shade;
use crate::{Clip, Composite, Image, Paint, Rect, Span};

/// A pixel keeps its stamp under paint that is fainter than this.
const FAINTEST_STAMPED: u8 = 32;

/// The bytes that images lie in. A range that is out of bounds gives fewer bytes, or none.
pub trait Memory {
    fn read(&self, address: u32, length: usize) -> &[u8];
    fn write(&mut self, address: u32, length: usize) -> &mut [u8];
}

/// An image, and how one shape is painted on it.
pub struct Canvas<'m, M> {
    memory: &'m mut M,
    target: Image,
    clip: Clip,
    paint: Paint,
    composite: Composite,
    stamp: u32,
    shades: Vec<Shade>,
    copied: u64,
    blended: u64,
}

impl<'m, M: Memory> Canvas<'m, M> {
    /// Each pixel that is painted gets the `stamp`, unless it comes from an image in which it had one.
    pub fn new(
        memory: &'m mut M,
        target: Image,
        mut clip: Clip,
        paint: Paint,
        composite: Composite,
        stamp: u32,
    ) -> Self {
        clip.bounds = clip.bounds.intersection(target.bounds());
        Self { memory, target, clip, paint, composite, stamp, shades: Vec::new(), copied: 0, blended: 0 }
    }

    /// Nothing outside these can be painted.
    pub fn bounds(&self) -> Rect {
        self.clip.bounds
    }

    /// The work done so far, in units that take about as long as one of the VM's steps.
    pub fn work(&self) -> u64 {
        self.copied / 16 + self.blended
    }

    pub fn paint(&mut self, span: Span) {
        let clip = std::mem::replace(&mut self.clip, Clip::rectangle(Rect::default()));
        clip.confine(&span, |x| match self.paint {
            Paint::Colour(colour) if span.coverage == u8::MAX && self.composite.replaces_with(colour) => {
                self.copy(span.y, x, colour);
            }
            _ => self.blend(span.y, x, span.coverage),
        });
        self.clip = clip;
    }

    fn copy(&mut self, y: i32, x: Range<i32>, colour: u32) {
        let (size, pixel) = (self.target.format.size(), self.target.format.encode(colour));
        let row = self.memory.write(self.target.pixel_address(x.start, y), x.len() * size);
        match size {
            4 => row.as_chunks_mut().0.fill(pixel),
            _ => row.chunks_exact_mut(size).for_each(|bytes| bytes.copy_from_slice(&pixel[..size])),
        }
        if let Some(address) = self.target.stamp_address(x.start, y) {
            self.memory.write(address, x.len() * 4).as_chunks_mut().0.fill(self.stamp.to_le_bytes());
        }
        self.copied += x.len() as u64 + 32;
    }

    fn blend(&mut self, y: i32, x: Range<i32>, coverage: u8) {
        let (format, composite) = (self.target.format, self.composite);
        self.shades.clear();
        self.paint.shade(self.memory, y, x.clone(), &mut self.shades);
        let row = self.memory.write(self.target.pixel_address(x.start, y), x.len() * format.size());
        for (bytes, &(colour, _)) in row.chunks_exact_mut(format.size()).zip(&self.shades) {
            let is_plain = coverage == u8::MAX && composite.replaces_with(colour);
            let colour = if is_plain { colour } else { composite.blend(colour, format.decode(bytes), coverage) };
            match <&mut [u8; 4]>::try_from(&mut *bytes) {
                Ok(word) => *word = format.encode(colour),
                Err(_) => bytes.copy_from_slice(&format.encode(colour)[..format.size()]),
            }
        }
        if let Some(address) = self.target.stamp_address(x.start, y) {
            let stamps = self.memory.write(address, x.len() * 4).as_chunks_mut().0;
            for (stamp, &(colour, brought)) in stamps.iter_mut().zip(&self.shades) {
                if multiply(alpha_of(colour), coverage) >= FAINTEST_STAMPED {
                    *stamp = if brought == 0 { self.stamp } else { brought }.to_le_bytes();
                }
            }
        }
        self.blended += x.len() as u64 + 4;
    }
}
