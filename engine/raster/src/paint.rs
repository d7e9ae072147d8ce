//! What gives each pixel of a shape its colour.

use crate::blend::{alpha_of, divide};
use crate::path::Point;
use crate::{Affine, Image, Memory, Rect};

const RAMP: usize = 256;

pub enum Paint {
    Colour(u32),
    Gradient(Gradient),
    Texture(Texture),
}

/// What lies beyond the ends of a gradient, or the edges of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cycle {
    Extend,
    Reflect,
    Repeat,
}

/// A linear gradient runs from x = 0 to x = 1. A radial one runs from its focus to the unit circle.
pub struct Gradient {
    from_device: Affine,
    focus: Option<Point>,
    cycle: Cycle,
    ramp: Vec<u32>,
}

pub struct Texture {
    pub from_device: Affine,
    pub image: Image,
    /// The part of the image to use.
    pub part: Rect,
    pub is_tiled: bool,
    pub is_smooth: bool,
}

/// A colour, and the stamp that it brings from an image; zero if none.
pub(crate) type Shade = (u32, u32);

impl Gradient {
    /// The stops are colours at rising places from 0 to 1. A focus must be inside the unit circle.
    pub fn new(from_device: Affine, focus: Option<[f64; 2]>, cycle: Cycle, stops: &[(f64, u32)]) -> Self {
        let colour_at = |place: f64| match stops.split_at(stops.partition_point(|stop| stop.0 <= place)) {
            ([.., (start, from)], [(end, to), ..]) => {
                let (from, to, t) = (from.to_be_bytes(), to.to_be_bytes(), (place - start) / (end - start));
                let mix = |i: usize| (f64::from(from[i]) * (1.0 - t) + f64::from(to[i]) * t + 0.5) as u8;
                u32::from_be_bytes(std::array::from_fn(mix))
            }
            ([.., (_, only)], _) | (_, [(_, only), ..]) => *only,
            _ => 0,
        };
        let ramp = (0..=RAMP).map(|i| colour_at(i as f64 / RAMP as f64)).collect();
        Self { from_device, focus: focus.map(|[x, y]| Point { x, y }), cycle, ramp }
    }

    fn colour(&self, x: i32, y: i32) -> u32 {
        let point = self.from_device.apply(x.into(), y.into());
        let place = self.focus.map_or(point.x, |focus| {
            // How far the point is along the ray from the focus to the circle.
            let (dx, dy) = (point.x - focus.x, point.y - focus.y);
            let (along, room) = (dx * focus.x + dy * focus.y, 1.0 - focus.x * focus.x - focus.y * focus.y);
            (along + (along * along + room * (dx * dx + dy * dy)).sqrt()) / room
        });
        let place = match self.cycle {
            Cycle::Extend => place,
            Cycle::Repeat => place - place.floor(),
            Cycle::Reflect => 1.0 - (place - 2.0 * (place / 2.0).floor() - 1.0).abs(),
        };
        self.ramp[((place * RAMP as f64) as usize).min(RAMP)]
    }
}

impl Texture {
    fn texel(&self, memory: &impl Memory, x: i32, y: i32) -> Shade {
        let Self { image, part, .. } = self;
        let within = |at: i32, low: i32, high: i32| match at {
            _ if (low..high).contains(&at) => at,
            _ if self.is_tiled => low + at.wrapping_sub(low).rem_euclid(high - low),
            _ => at.clamp(low, high - 1),
        };
        let (x, y) = (within(x, part.left, part.right), within(y, part.top, part.bottom));
        let stamp = image.stamp_address(x, y).and_then(|address| memory.read(address, 4).first_chunk().copied());
        let pixel = memory.read(image.pixel_address(x, y), image.format.size());
        (image.format.decode(pixel), stamp.map_or(0, u32::from_le_bytes))
    }

    fn shade(&self, memory: &impl Memory, x: i32, y: i32) -> Shade {
        let Point { x, y } = self.from_device.apply(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let nearest = self.texel(memory, x.floor() as i32, y.floor() as i32);
        if !self.is_smooth {
            return nearest;
        }
        let neighbours = |at: f64| {
            let (low, part) = ((at - 0.5).floor(), (((at - 0.5) - (at - 0.5).floor()) * 256.0) as u32);
            [(low as i32, 256 - part), ((low + 1.0) as i32, part)]
        };
        // Colours are weighted by their alpha, so that transparent neighbours lend none.
        let mut sums = [0; 4];
        for (y, down) in neighbours(y) {
            for (x, across) in neighbours(x) {
                let colour = self.texel(memory, x, y).0;
                let weight = (down * across * u32::from(alpha_of(colour))) >> 8;
                let channels = (colour | 0xff00_0000).to_be_bytes();
                sums.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += weight * u32::from(channel));
            }
        }
        let [alpha, r, g, b] = sums.map(|sum| sum / 255);
        let [r, g, b] = [r, g, b].map(|channel| divide(channel, alpha));
        (u32::from_be_bytes([((alpha + 128) >> 8) as u8, r, g, b]), nearest.1)
    }
}

impl Paint {
    /// Appends the shades of some pixels of a row.
    pub(crate) fn shade(&self, memory: &impl Memory, y: i32, x: std::ops::Range<i32>, shades: &mut Vec<Shade>) {
        match self {
            Self::Colour(colour) => shades.extend(x.map(|_| (*colour, 0))),
            Self::Gradient(gradient) => shades.extend(x.map(|x| (gradient.colour(x, y), 0))),
            Self::Texture(texture) if texture.part.is_empty() => shades.extend(x.map(|_| (0, 0))),
            Self::Texture(texture) => shades.extend(x.map(|x| texture.shade(memory, x, y))),
        }
    }
}
