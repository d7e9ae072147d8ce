use std::sync::Arc;

use bytes::Bytes;
use darn_text::FileId;

/// A class compiled from the user's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassFile {
    /// `java/util/Map$Entry`.
    pub name: Arc<str>,
    pub file: FileId,
    pub bytes: Bytes,
}
