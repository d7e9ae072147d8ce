//! A patch as the mistakes that it mends, so that hints can take one at a time and a class's can be counted.

use darn_protocol::Mistake;
use darn_runner::Program;
use darn_text::{FileId, SourceFile, Span, diff};

use crate::agenda::{Cure, Origin};
use crate::slip::Slip;

pub fn of_cure(written: &Program, cure: &Cure) -> Vec<Mistake> {
    let start = &cure.start.version.program;
    // Whatever else is wrong comes to light only once the program compiles.
    if !cure.start.sentences.is_empty() {
        let correction = between(written, &start.sources(), None, &cure.start.sentences.join(" "));
        let rest =
            between(start, &cure.version.program.sources(), None, "").map(|it| Mistake { changes: Vec::new(), ..it });
        return correction.into_iter().chain(rest).collect();
    }
    let mistake = |at: usize| {
        let step = &cure.steps[at].0;
        between(
            written,
            &cure.with_only(at)?,
            Some(&*step.hint).filter(|_| step.origin != Origin::Warning),
            &step.description,
        )
    };
    let mended = cure.mended();
    let whole =
        || Vec::from_iter(between(written, &cure.version.program.sources(), Some(&mended.hint), &mended.description));
    (0..cure.steps.len()).map(mistake).collect::<Option<_>>().unwrap_or_else(whole)
}

/// `None` if the sources are the program's own. Without a `kind`, that is told by the tokens that change.
pub fn between(written: &Program, mended: &[SourceFile], kind: Option<&str>, description: &str) -> Option<Mistake> {
    let changed = (0..).map(FileId).zip(mended).filter(|(file, new)| written.source(*file).text != new.text);
    let edits = Vec::from_iter(changed.map(|(file, new)| (file, diff::edit(&written.source(file).text, &new.text))));
    let (file, first) = edits.first()?;
    let old = &written.source(*file).text;
    let has_errors = written.diagnostics().iter().any(|it| it.is_error() && it.file == *file);
    let slip = if has_errors { Slip::Uncompilable } else { Slip::between(old, &mended[file.index()].text) };
    // What is added after the end of a line belongs before the next.
    let blank = old[first.span.start as usize..].bytes().take_while(u8::is_ascii_whitespace).count() as u32;
    let is_new_line = first.text.trim_start_matches([' ', '\r']).starts_with('\n') || !first.span.is_empty();
    let start = first.span.start + if is_new_line { blank } else { 0 };
    Some(Mistake {
        location: written.locator(*file).location(Span::at(start)).whole_line(),
        kind: kind.unwrap_or(slip.kind()).into(),
        slip: slip.to_string(),
        description: description.into(),
        changes: edits.iter().map(|(file, edit)| written.locator(*file).change(edit)).collect(),
        afterwards: None,
    })
}
