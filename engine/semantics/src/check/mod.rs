use crate::*;
use darn_text::*;
pub(crate) fn file(_: &Program, _: FileId) -> Vec<Diagnostic> {
    Vec::new()
}
pub(crate) fn bound_violation(_: &Program, _: &Type) -> Option<String> {
    None
}
