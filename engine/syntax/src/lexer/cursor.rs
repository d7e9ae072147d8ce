/// Reads characters, translating Unicode escapes (JLS 3.3) on the way.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    /// A backslash that follows an odd number of others starts no Unicode escape.
    after_backslash: bool,
}

/// A Unicode scalar value or, from an escape, a lone surrogate.
pub(super) type CodePoint = u32;

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, after_backslash: false }
    }

    pub fn offset(&self) -> u32 {
        self.offset as u32
    }

    pub fn next_code_point(&mut self) -> Option<CodePoint> {
        let byte = *self.text.as_bytes().get(self.offset)?;
        if byte == b'\\' {
            return Some(self.backslash());
        }
        self.after_backslash = false;
        let c = if byte.is_ascii() { byte as char } else { self.text[self.offset..].chars().next()? };
        self.offset += c.len_utf8();
        Some(c as CodePoint)
    }

    fn backslash(&mut self) -> CodePoint {
        if !self.after_backslash
            && let Some((unit, end)) = self.escape_at(self.offset)
        {
            self.offset = end;
            if let Some((low, end)) = self.escape_at(end)
                && let Some(Ok(pair)) = char::decode_utf16([unit, low]).next()
                && pair.len_utf16() == 2
            {
                self.offset = end;
                return pair as CodePoint;
            }
            return unit.into();
        }
        self.offset += 1;
        self.after_backslash = !self.after_backslash;
        '\\' as CodePoint
    }

    fn escape_at(&self, offset: usize) -> Option<(u16, usize)> {
        let rest = self.text[offset..].strip_prefix("\\u")?.trim_start_matches('u');
        let digits = rest.get(..4).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        Some((u16::from_str_radix(digits, 16).ok()?, self.text.len() - rest.len() + 4))
    }

    pub fn bump(&mut self) -> Option<char> {
        self.next_code_point().map(|c| char::from_u32(c).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    pub fn peek(&self) -> Option<char> {
        { *self }.bump()
    }

    pub fn eat(&mut self, expected: char) -> bool {
        self.eat_if(|c| c == expected).is_some()
    }

    pub fn eat_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let mut ahead = *self;
        let c = ahead.bump().filter(|&c| wanted(c))?;
        *self = ahead;
        Some(c)
    }

    pub fn eat_all(&mut self, expected: &str) -> bool {
        let mut ahead = *self;
        let matches = expected.chars().all(|c| ahead.eat(c));
        if matches {
            *self = ahead;
        }
        matches
    }

    /// Skips plain ASCII quickly. `wanted` must refuse the backslash and other bytes.
    pub fn skip_ascii(&mut self, wanted: impl Fn(u8) -> bool) {
        let count = self.text.as_bytes()[self.offset..].iter().take_while(|&&byte| wanted(byte)).count();
        self.offset += count;
        self.after_backslash &= count == 0;
    }
}
