//! `sun.font.FontFile`, which documents its natives.

use darn_classlib::Lookup;
use darn_raster::Font;

use super::{Native, done, non_null};
use crate::classfile::Type;
use crate::machine::{Machine, Step, Trap};
use crate::value::Word;
use crate::{Ref, Stop, classes, strings};

/// About what finding a font's tables costs.
const STEPS_TO_READ: u64 = 200;

pub fn find(name: &str) -> Option<Native> {
    Some(match name {
        "family" => |m, a| {
            let family = read(m, a[0], |font| font.family())?;
            done(family.map_or(Ref::NULL, |family| strings::create(m, &family)))
        },
        "metrics" => |m, a| doubles(m, a[0], |font| font.metrics().into()),
        "glyph" => |m, a| done(u32::from(read(m, a[0], |font| font.glyph(a[1].0 as u32))?)),
        "advance" => |m, a| done(read(m, a[0], |font| font.advance(a[1].0 as u16))?),
        "segments" => |m, a| doubles(m, a[0], |font| font.outline(a[1].0 as u16)),
        _ => return None,
    })
}

fn read<T>(m: &mut Machine, file: Word, question: impl FnOnce(&Font) -> T) -> Step<T> {
    let file = non_null(file)?;
    let answer = match m.get(file, "resource").reference() {
        Ref::NULL => Font::parse(m.heap.bytes(non_null(m.get(file, "contents"))?)).as_ref().map(question),
        path => match m.library.resource(&strings::text(m, path)) {
            Lookup::Found(bytes) => Font::parse(&bytes).as_ref().map(question),
            Lookup::NotLoaded(pack) => return Err(Stop::NeedsPack(pack).into()),
            Lookup::Absent => None,
        },
    };
    m.state.clock.steps += STEPS_TO_READ;
    answer.ok_or_else(|| Trap::raise("java/lang/IllegalArgumentException", "not a TrueType or OpenType font"))
}

fn doubles(m: &mut Machine, file: Word, question: impl FnOnce(&Font) -> Vec<f64>) -> Step<Word> {
    let class = classes::resolve(m, "[D")?;
    let values = read(m, file, question)?;
    let array = m.heap.allocate_array(class, Type::Double, values.len() as u32);
    (0..).zip(values).for_each(|(index, value)| m.heap.set_element(array, index, Type::Double, value.into()));
    done(array)
}
