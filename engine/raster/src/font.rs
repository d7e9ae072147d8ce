//! Reads TrueType and OpenType fonts. All lengths are in ems, and y points down.

use ttf_parser::{Face, GlyphId, OutlineBuilder, name_id};

use crate::path::segment;

pub struct Font<'f>(Face<'f>);

impl<'f> Font<'f> {
    pub fn parse(file: &'f [u8]) -> Option<Self> {
        Face::parse(file, 0).ok().map(Self)
    }

    pub fn family(&self) -> Option<String> {
        let families = self.0.names().into_iter().filter(|name| name.name_id == name_id::FAMILY);
        families.filter_map(|name| name.to_string()).next()
    }

    /// The ascent, the descent, the leading, the widest advance, and the number of glyphs.
    pub fn metrics(&self) -> [f64; 5] {
        let face = &self.0;
        let widest = face.raw_face().table(ttf_parser::Tag::from_bytes(b"hhea")).and_then(|table| table.get(10..12));
        let widest = widest.map_or(0, |bytes| u16::from_be_bytes([bytes[0], bytes[1]]));
        let (ascent, descent) = (self.ems(face.ascender()), -self.ems(face.descender()));
        [ascent, descent, self.ems(face.line_gap()), self.ems(widest), face.number_of_glyphs().into()]
    }

    /// Zero, the glyph for what is missing, if the font has none for this code point.
    pub fn glyph(&self, code_point: u32) -> u16 {
        char::from_u32(code_point).and_then(|character| self.0.glyph_index(character)).map_or(0, |glyph| glyph.0)
    }

    pub fn advance(&self, glyph: u16) -> f64 {
        self.ems(self.0.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0))
    }

    /// Segments as [`Path::parse`](crate::Path::parse) reads them.
    pub fn outline(&self, glyph: u16) -> Vec<f64> {
        let mut outline = Outline { data: Vec::new(), scale: self.ems(1) };
        self.0.outline_glyph(GlyphId(glyph), &mut outline);
        outline.data
    }

    fn ems(&self, units: impl Into<f64>) -> f64 {
        units.into() / f64::from(self.0.units_per_em())
    }
}

struct Outline {
    data: Vec<f64>,
    scale: f64,
}

impl Outline {
    fn add(&mut self, kind: u8, points: &[(f32, f32)]) {
        self.data.push(kind.into());
        self.data.extend(points.iter().flat_map(|&(x, y)| [f64::from(x) * self.scale, f64::from(-y) * self.scale]));
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(segment::MOVE, &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(segment::LINE, &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(segment::QUAD, &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(segment::CUBIC, &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.add(segment::CLOSE, &[]);
    }
}
