//! `java.util.zip`'s `Inflater` and `Deflater`. What is an address in zlib's memory for them is a key of [`Codecs`].

use std::collections::BTreeMap;
use std::rc::Rc;

use miniz_oxide::deflate::core::CompressorOxide;
use miniz_oxide::inflate::stream::InflateState;
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus, StreamResult, deflate, inflate};

use super::{Arguments, Native, done};
use crate::Fault;
use crate::heap::element_address;
use crate::machine::{Machine, Step, Trap};
use crate::value::Word;

/// Each takes up to some hundred kilobytes outside the heap.
const MAX_OPEN: usize = 500;
const DEFAULT_LEVEL: u8 = 6;

#[derive(Clone)]
enum Codec {
    Inflater(Box<InflateState>, DataFormat),
    Deflater(Box<CompressorOxide>),
}

/// The open streams. One is copied when it is first used after a checkpoint.
#[derive(Clone, Default)]
pub struct Codecs(BTreeMap<u64, Rc<Codec>>);

pub fn find(class: &str, name: &str) -> Option<Native> {
    Some(match (class, name) {
        ("Inflater", "init") => |m, a| open(m, Codec::Inflater(InflateState::new_boxed(format(a[0])), format(a[0]))),
        ("Deflater", "init") => |m, a| {
            let mut compressor = Box::<CompressorOxide>::default();
            compressor.set_format_and_level(format(a[2]), level(a[0].int()));
            open(m, Codec::Deflater(compressor))
        },
        (_, "inflateBytesBytes" | "deflateBytesBytes") => |m, a| process(m, a, in_array(a, 3), in_array(a, 6)),
        (_, "inflateBytesBuffer" | "deflateBytesBuffer") => |m, a| process(m, a, in_array(a, 3), a[6].0 as u32),
        (_, "inflateBufferBytes" | "deflateBufferBytes") => |m, a| process(m, a, a[3].0 as u32, in_array(a, 6)),
        (_, "inflateBufferBuffer" | "deflateBufferBuffer") => |m, a| process(m, a, a[3].0 as u32, a[6].0 as u32),
        (_, "reset") => |m, a| {
            match codec(&mut m.state.codecs, a[0])? {
                Codec::Inflater(state, format) => state.reset(*format),
                Codec::Deflater(compressor) => compressor.reset(),
            }
            done(())
        },
        (_, "end") => |m, a| {
            m.state.codecs.0.remove(&a[0].0);
            done(())
        },
        (_, "getAdler") => |m, a| match codec(&mut m.state.codecs, a[0])? {
            Codec::Inflater(state, _) => done(state.decompressor().adler32().unwrap_or(1)),
            Codec::Deflater(compressor) => done(compressor.adler32()),
        },
        (_, "setDictionary" | "setDictionaryBuffer") => {
            |_, _| Err(Fault::Unsupported("compression with a preset dictionary".into()).into())
        }
        _ => return None,
    })
}

fn format(is_raw: Word) -> DataFormat {
    if is_raw.boolean() { DataFormat::Raw } else { DataFormat::Zlib }
}

fn level(level: i32) -> u8 {
    level.try_into().unwrap_or(DEFAULT_LEVEL)
}

fn in_array(a: &Arguments, index: usize) -> u32 {
    element_address(a[index].reference(), a[index + 1].0 as u32, 0)
}

fn open(m: &mut Machine, codec: Codec) -> Step<Word> {
    let codecs = &mut m.state.codecs.0;
    if codecs.len() == MAX_OPEN {
        return Err(Trap::raise(
            "java/lang/OutOfMemoryError",
            format!("more than {MAX_OPEN} compression streams are open"),
        ));
    }
    let key = codecs.last_key_value().map_or(1, |(last, _)| last + 1);
    codecs.insert(key, Rc::new(codec));
    m.charge_bytes(1 << 16);
    done(Word(key))
}

fn codec(codecs: &mut Codecs, key: Word) -> Step<&mut Codec> {
    codecs.0.get_mut(&key.0).map(Rc::make_mut).ok_or_else(Trap::null_pointer)
}

/// Gives the bytes read, the bytes written and whether the stream has ended, packed as the library expects.
fn process(m: &mut Machine, a: &Arguments, input: u32, output: u32) -> Step<Word> {
    let input = m.heap.memory.slice(input, a[5].0 as u32).to_vec();
    let output = m.heap.memory.slice_mut(output, a[8].0 as u32);
    let StreamResult { bytes_consumed, bytes_written, status } = match codec(&mut m.state.codecs, a[1])? {
        Codec::Inflater(state, _) => inflate::stream::inflate(state, &input, output, MZFlush::None),
        Codec::Deflater(compressor) => {
            let (flush, new_parameters) = (a[9].int(), a[10].int());
            if new_parameters != 0 {
                compressor.set_compression_level_raw(level(new_parameters >> 3));
            }
            deflate::stream::deflate(compressor, &input, output, MZFlush::new(flush).unwrap_or(MZFlush::None))
        }
    };
    m.state.clock.steps += (bytes_consumed + bytes_written) as u64;
    // `Buf` only says that no progress was possible.
    if status.is_err_and(|error| error != MZError::Buf) {
        return Err(Trap::raise("java/util/zip/DataFormatException", "invalid compressed data"));
    }
    done(Word(
        bytes_consumed as u64 | (bytes_written as u64) << 31 | u64::from(status == Ok(MZStatus::StreamEnd)) << 62,
    ))
}
