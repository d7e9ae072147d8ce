//! Sends the pixels of a picture as runs of equal ones, since most drawings are mostly flat.
//!
//! A run is its length less one, in a byte, and then the four bytes of its pixel.

use serde::{Deserializer, Serializer};

pub fn serialize<S: Serializer>(pixels: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    let runs = pixels.as_chunks::<4>().0.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(256));
    let mut bytes = Vec::new();
    for run in runs {
        bytes.push((run.len() - 1) as u8);
        bytes.extend(run[0]);
    }
    serializer.serialize_bytes(&bytes)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    let (bytes, mut pixels): (Vec<u8>, Vec<[u8; 4]>) = (serde_bytes::deserialize(deserializer)?, Vec::new());
    for &[more, r, g, b, a] in bytes.as_chunks().0 {
        pixels.resize(pixels.len() + 1 + usize::from(more), [r, g, b, a]);
    }
    Ok(pixels.into_flattened())
}

#[cfg(test)]
mod tests {
    use crate::Picture;

    #[test]
    fn a_picture_comes_back_whole_and_a_flat_one_is_small() {
        let rgba = [[7; 4].repeat(1000), vec![1, 2, 3, 4], [7; 4].repeat(256)].concat();
        let picture = Picture { width: 1257, height: 1, rgba, stamps: Vec::new(), step: 0 };
        let sent = serde_json::to_string(&picture).unwrap();
        assert_eq!(serde_json::from_str::<Picture>(&sent).unwrap(), picture);
        assert!(sent.len() < 200, "{sent}");
    }
}
