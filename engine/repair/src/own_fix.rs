//! "Why not my fix?", for an edit that passes: where it stands among the cures.

use darn_protocol::Effect;
use darn_runner::Program;

use crate::agenda::{Cure, Origin};
use crate::tokens::Tokens;
use crate::verdict::Standing;

/// Gives its index. If the search has found the same tokens, that stands for it.
pub fn add(cures: &mut Vec<Cure>, own: &Cure) -> usize {
    let texts = |program: &Program| Vec::from_iter(program.sources().into_iter().map(|source| source.text));
    let wanted = texts(&own.version.program);
    let is_same = |cure: &Cure| {
        texts(&cure.version.program)
            .iter()
            .zip(&wanted)
            .all(|(a, b)| a == b || Tokens::of(a).words == Tokens::of(b).words)
    };
    cures.iter().position(is_same).unwrap_or_else(|| {
        cures.push(own.clone());
        cures.len() - 1
    })
}

pub fn tell(cures: &[Cure], index: usize, standing: &Standing) -> String {
    let &Standing { rank, rivals, percent, spokesman, best, ref difference } = standing;
    let is_found = cures[index].steps.iter().all(|(step, _)| step.origin != Origin::User);
    let description = |index: usize| cures[index].mended().description;
    let mut sentences = vec![match is_found {
        true => "Your fix passes the tests, and Darn found it too.".to_owned(),
        false => "Your fix passes the tests. Darn's own search did not find it.".into(),
    }];
    sentences.push(match rank {
        0 => format!("Beside the other fixes that pass it ranks first, at {percent}%."),
        _ => format!("It ranks number {} of {rivals}, at {percent}%. The first is: {}", rank + 1, description(best)),
    });
    if spokesman != index {
        sentences.push(format!("On every input that Darn tried, it does the same as this: {}", description(spokesman)));
    }
    if let Some(Effect { input, before, after }) = difference {
        sentences.push(format!("With `{input}`, yours gives `{after}` and the first gives `{before}`."));
    }
    sentences.join(" ")
}
