//! The natives of `sun.awt.darn.JpegReader`, which documents them.

use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{ImageInfo, JpegDecoder};

use super::{Arguments, Native, done, non_null};
use crate::machine::{Machine, Step};
use crate::value::Word;

/// Of the pixels.
const STEPS_PER_BYTE: u64 = 4;

pub fn find(name: &str) -> Option<Native> {
    Some(match name {
        "measureJpeg" => |m, a| {
            let size =
                |it: ImageInfo| i64::from(it.components) << 32 | i64::from(it.width) << 16 | i64::from(it.height);
            done(header(m.heap.bytes(non_null(a[0])?)).map_or(0, size))
        },
        "decodeJpeg" => decode,
        _ => return None,
    })
}

fn header(file: &[u8]) -> Option<ImageInfo> {
    let mut decoder = JpegDecoder::new(ZCursor::new(file));
    decoder.decode_headers().ok().and_then(|()| decoder.info())
}

fn pixels(file: &[u8]) -> Option<Vec<u8>> {
    let space = if header(file)?.components == 1 { ColorSpace::Luma } else { ColorSpace::RGB };
    let options = DecoderOptions::default().jpeg_set_out_colorspace(space);
    let mut pixels = JpegDecoder::new_with_options(ZCursor::new(file), options).decode().ok()?;
    pixels.chunks_mut(space.num_components()).for_each(<[u8]>::reverse);
    Some(pixels)
}

fn decode(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let (file, target) = (non_null(a[0])?, non_null(a[1])?);
    let Some(pixels) = pixels(m.heap.bytes(file)) else { return done(false) };
    m.heap.write_bytes(target, 0, &pixels);
    m.state.clock.steps += STEPS_PER_BYTE * pixels.len() as u64;
    done(true)
}
