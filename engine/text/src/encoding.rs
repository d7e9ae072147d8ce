use serde::{Deserialize, Serialize};

/// How a text file was saved. Decoding and then encoding gives the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16 {
        big_endian: bool,
        bom: bool,
    },
    /// This reads Latin-1 too, whose printable characters it contains.
    Windows1252,
}

const BOM: char = '\u{feff}';

impl Encoding {
    /// Reads source text. `None` if it has NUL characters, or claims to be UTF-16 and is not.
    pub fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let utf16 = |big_endian, bom| Self::Utf16 { big_endian, bom };
        let encoding = match bytes {
            [0xff, 0xfe, ..] => utf16(false, true),
            [0xfe, 0xff, ..] => utf16(true, true),
            // Source text starts with an ASCII character.
            [1..=127, 0, ..] => utf16(false, false),
            [0, 1..=127, ..] => utf16(true, false),
            _ if str::from_utf8(bytes).is_err() => Self::Windows1252,
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8WithBom,
            _ => Self::Utf8,
        };
        let decoder = match encoding {
            Self::Utf8 | Self::Utf8WithBom => encoding_rs::UTF_8,
            Self::Utf16 { big_endian: true, .. } => encoding_rs::UTF_16BE,
            Self::Utf16 { big_endian: false, .. } => encoding_rs::UTF_16LE,
            Self::Windows1252 => encoding_rs::WINDOWS_1252,
        };
        let text = decoder.decode_without_bom_handling_and_without_replacement(bytes)?;
        let text = text.strip_prefix(BOM).unwrap_or(&text);
        (!text.contains('\0')).then(|| (text.to_owned(), encoding))
    }

    /// A character that Windows-1252 lacks becomes a `\u` escape, which means the same anywhere in Java source.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => format!("{BOM}{text}").into(),
            Self::Utf16 { big_endian, bom } => {
                let units = bom.then_some(BOM as u16).into_iter().chain(text.encode_utf16());
                units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
            }
            Self::Windows1252 => text.chars().flat_map(windows_1252).collect(),
        }
    }
}

fn windows_1252(character: char) -> Vec<u8> {
    let text = character.to_string();
    match encoding_rs::WINDOWS_1252.encode(&text) {
        (bytes, _, false) => bytes.into_owned(),
        _ => text.encode_utf16().flat_map(|unit| format!("\\u{unit:04x}").into_bytes()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_is_recognised_and_kept() {
        let text = "// café “x”\r\n";
        let utf16 = [(false, false), (false, true), (true, false), (true, true)];
        let utf16 = utf16.map(|(big_endian, bom)| Encoding::Utf16 { big_endian, bom });
        for encoding in [Encoding::Utf8, Encoding::Utf8WithBom, Encoding::Windows1252].into_iter().chain(utf16) {
            assert_eq!(Encoding::decode(&encoding.encode(text)), Some((text.into(), encoding)));
        }
        assert_eq!(Encoding::Windows1252.encode("é→"), b"\xe9\\u2192");
    }

    #[test]
    fn binary_files_are_not_text() {
        assert_eq!(Encoding::decode(b"\xca\xfe\xba\xbe\0\0\0\x45"), None);
        assert_eq!(Encoding::decode(b"\xff\xfea"), None);
    }
}
