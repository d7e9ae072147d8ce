use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Span;

/// A file's position in the list of sources that was compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

impl FileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One text file. Cloning is cheap.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Relative to the workspace, with `/` between folders.
    pub path: Arc<str>,
    pub text: Arc<str>,
}

/// After an edit, nearly all files are compared with their own clones.
impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && (Arc::ptr_eq(&self.text, &other.text) || self.text == other.text)
    }
}

impl SourceFile {
    pub fn new(path: &str, text: &str) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// The path without its folders.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

/// Maps offsets to lines. A line ends at LF, CR or CRLF (JLS 3.4).
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    length: u32,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |i: usize| bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'));
        let later_starts = (0..bytes.len()).filter(|&i| ends_line(i)).map(|i| i as u32 + 1);
        Self { starts: std::iter::once(0).chain(later_starts).collect(), length: bytes.len() as u32 }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// Where the line that holds `offset` starts.
    pub fn line_start(&self, offset: u32) -> u32 {
        self.starts[self.line(offset) as usize - 1]
    }

    /// A line with its line end, if the text has that many lines.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let start = *self.starts.get(line.checked_sub(1)? as usize)?;
        Some(Span::new(start, self.starts.get(line as usize).copied().unwrap_or(self.length)))
    }
}
