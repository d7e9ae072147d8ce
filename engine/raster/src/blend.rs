//! Combines a colour with the pixel under it. Colours are ARGB, and not premultiplied.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Composite {
    /// One of Porter and Duff's rules, by its number in `java.awt.AlphaComposite`, with an extra alpha.
    Alpha { rule: u8, alpha: u8 },
    /// Swaps the colour with this one, as after `Graphics.setXORMode`.
    Xor(u32),
}

const SOURCE: u8 = 2;
const SOURCE_OVER: u8 = 3;

pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

pub(crate) fn divide(a: u32, b: u32) -> u8 {
    (a * 255 + b / 2).checked_div(b).map_or(0, |quotient| quotient.min(255) as u8)
}

pub(crate) fn alpha_of(colour: u32) -> u8 {
    (colour >> 24) as u8
}

impl Composite {
    /// Whether a pixel that is wholly covered simply becomes this colour.
    pub(crate) fn replaces_with(self, colour: u32) -> bool {
        matches!((self, alpha_of(colour)), (Self::Alpha { rule: SOURCE | SOURCE_OVER, alpha: 255 }, 255))
    }

    pub(crate) fn blend(self, colour: u32, under: u32, coverage: u8) -> u32 {
        let (rule, source_alpha) = match self {
            Self::Xor(_) if alpha_of(colour).min(coverage) < 128 => return under,
            Self::Xor(other) => return under ^ (colour ^ other) & 0x00ff_ffff,
            Self::Alpha { rule, alpha } => (rule, multiply(alpha_of(colour), alpha)),
        };
        let under_alpha = alpha_of(under);
        let (of_source, of_under) = match rule {
            SOURCE_OVER if source_alpha == 0 => return under,
            SOURCE_OVER => (255, !source_alpha),
            SOURCE => (255, 0),
            4 => (!under_alpha, 255),
            5 => (under_alpha, 0),
            6 => (0, source_alpha),
            7 => (!under_alpha, 0),
            8 => (0, !source_alpha),
            9 => (0, 255),
            10 => (under_alpha, !source_alpha),
            11 => (!under_alpha, source_alpha),
            12 => (!under_alpha, !source_alpha),
            _ => (0, 0),
        };
        let of_source = multiply(multiply(of_source, coverage), source_alpha);
        let of_under = multiply(!coverage + multiply(of_under, coverage), under_alpha);
        let alpha = of_source.saturating_add(of_under);
        let channel = |shift: u32| {
            let part = |weight, colour: u32| u32::from(multiply(weight, (colour >> shift) as u8));
            let sum = part(of_source, colour) + part(of_under, under);
            if alpha == 255 { sum.min(255) as u8 } else { divide(sum, alpha.into()) }
        };
        u32::from_be_bytes([alpha, channel(16), channel(8), channel(0)])
    }
}
