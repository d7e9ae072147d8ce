use std::fmt;

use darn_text::{Edit, LineIndex, SourceFile, Span};
use serde::{Deserialize, Serialize};

/// Lines and columns count from 1. Columns count UTF-16 units, as Java and editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    pub path: String,
    pub start: Position,
    pub end: Position,
}

impl Location {
    /// All of the line that this starts on. An editor takes a column past a line's end for its end.
    pub fn whole_line(self) -> Self {
        Self { start: Position { column: 1, ..self.start }, end: Position { column: u32::MAX, ..self.start }, ..self }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.path, self.start.line)
    }
}

/// Replaces the text at a location.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Change {
    pub location: Location,
    pub text: String,
}

/// Turns one file's byte spans into locations.
pub struct Locator {
    file: SourceFile,
    lines: LineIndex,
}

impl Change {
    /// Puts other code on a line, and keeps its indentation. `None` if the file has no such line.
    pub fn of_line(file: &crate::File, line: u32, text: &str) -> Option<Self> {
        let locator = Locator::new(&SourceFile::new(&file.path, file.text()?));
        Some(Self { location: locator.line(line)?, text: text.trim().into() })
    }
}

impl Locator {
    pub fn new(file: &SourceFile) -> Self {
        Self { file: file.clone(), lines: LineIndex::new(&file.text) }
    }

    pub fn location(&self, span: Span) -> Location {
        Location { path: self.file.path.to_string(), start: self.position(span.start), end: self.position(span.end) }
    }

    pub fn change(&self, edit: &Edit) -> Change {
        Change { location: self.location(edit.span), text: edit.text.clone() }
    }

    /// The text of a line, without its indentation and its line end.
    pub fn line(&self, line: u32) -> Option<Location> {
        let span = self.lines.line_span(line)?;
        let text = self.file.text[span.range()].trim_start();
        let start = span.end - text.len() as u32;
        Some(self.location(Span::new(start, start + text.trim_end().len() as u32)))
    }

    pub fn span(&self, location: &Location) -> Span {
        Span::new(self.offset(location.start), self.offset(location.end))
    }

    /// The byte offset of a position, or of the nearest place in the text.
    fn offset(&self, position: Position) -> u32 {
        let Some(line) = self.lines.line_span(position.line) else { return self.file.text.len() as u32 };
        let mut column = 1;
        let before = self.file.text[line.range()].chars().take_while(|c| {
            column += c.len_utf16() as u32;
            column <= position.column
        });
        line.start + before.map(char::len_utf8).sum::<usize>() as u32
    }

    fn position(&self, offset: u32) -> Position {
        let offset = self.file.text.floor_char_boundary(offset as usize) as u32;
        let before = &self.file.text[Span::new(self.lines.line_start(offset), offset).range()];
        Position { line: self.lines.line(offset), column: before.encode_utf16().count() as u32 + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_past_an_emoji() {
        let text = "a\r\n  \"🧵é\" + x \r\n";
        let locator = Locator::new(&SourceFile::new("A.java", text));
        let x = text.find('x').unwrap() as u32;
        let position = Position { line: 2, column: 11 };
        assert_eq!(locator.location(Span::at(x)).start, position);
        assert_eq!(locator.offset(position), x);
        let line = locator.line(2).unwrap();
        assert_eq!((line.start.column, line.end.column), (3, 12));
        assert_eq!(locator.line(4), None);
    }
}
