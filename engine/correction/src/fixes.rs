//! The fixes that come with the compiler's diagnostics.

use darn_text::{Diagnostic, Edit, Fix};

use crate::candidate::Candidates;
use crate::spelling;
use crate::syntax::{is_about_braces, missing, surplus};
use crate::text::Text;

/// What is known of the fixes whose titles start in a certain way.
struct Kind {
    title: &'static str,
    cost: u32,
    is_guess: bool,
    /// `{}` stands for the rest of the title.
    sentence: &'static str,
}

const fn sure(title: &'static str, cost: u32, sentence: &'static str) -> Kind {
    Kind { title, cost, is_guess: false, sentence }
}

const fn guess(title: &'static str, cost: u32, sentence: &'static str) -> Kind {
    Kind { title, cost, is_guess: true, sentence }
}

const KINDS: &[Kind] = &[
    sure("Add `;`", 20, "A semicolon was missing."),
    sure("Add `void`", 60, "A method lacked its result type."),
    sure("Add `L`", 40, "A number that is too large for an `int` needs an `L`."),
    sure("Add `throws ", 40, "A method did not declare that it `throws {}."),
    sure("Add new", 40, "`new` was missing."),
    sure("Add the missing `}`", 40, "A `}` was missing."),
    sure("Add the missing `{`", 50, "A `{` was missing."),
    sure("Import ", 25, "`{}` was not imported."),
    sure("Use straight quotes", 20, "Curly quotes stood in place of straight ones."),
    sure("Use ordinary spaces", 10, "Some spaces were not ordinary ones."),
    sure("Use double quotes", 40, "A string goes in double quotes."),
    sure("Use single quotes", 40, "A `char` goes in single quotes."),
    sure("Use charAt", 40, "A string's characters are read with `charAt`."),
    sure("Use get", 40, "`[ ]` is for arrays; a list or a map is read with `get`."),
    sure("Use toCharArray", 40, "A loop over a string needs `toCharArray()`."),
    sure("Double the backslash", 40, "A backslash in a string is written twice."),
    sure("Make it a float", 25, "A `float` number needs an `f`."),
    sure("Remove the quotes", 60, "A value was in quotes, which made it a string."),
    sure("Convert with ", 80, "A value had to be converted with `{}`."),
    sure("Cast to ", 70, "A cast to `{}` was missing."),
    guess("Start it at ", 110, "A variable had no starting value, and now starts at `{}`."),
    guess("Use keySet", 70, "A loop over a map needs its `keySet()`."),
    guess("Remove the length", 90, "An array's length is not part of its type."),
    guess("Remove @Override", 110, "A method with `@Override` overrides nothing."),
];

/// For a fix of no known kind.
const USUAL_COST: u32 = 50;

/// Fixes this cheap are hardly ever wrong, so all that have one title are also tried together.
const ROUTINE_COST: u32 = 20;

/// The first of the `errors` is the one to mend.
pub fn propose(text: &Text, errors: &[Diagnostic], out: &mut Candidates) {
    let in_file = || errors.iter().filter(|error| error.file == errors[0].file);
    for error in errors.iter().take(1).chain(in_file().skip(1).find(|error| is_about_braces(error))) {
        let Some(fix) = &error.fix else { continue };
        let Account { cost, is_guess, sentence } = account(text, error, fix);
        let alike: Vec<&Fix> =
            in_file().flat_map(|other| &other.fix).filter(|other| other.title == fix.title).collect();
        if cost <= ROUTINE_COST && alike.len() > 1 {
            out.add(cost, &sentence, alike.iter().flat_map(|fix| tidy(text, fix))).places = alike.len() as u32;
        }
        out.add(cost, sentence, tidy(text, fix)).guess_if(is_guess);
    }
}

fn tidy(text: &Text, fix: &Fix) -> Vec<Edit> {
    match &fix.edits[..] {
        [Edit { span, text: new }] if new.is_empty() && !text.within(*span).is_empty() => vec![text.remove(*span)],
        edits => edits.into(),
    }
}

struct Account {
    cost: u32,
    is_guess: bool,
    sentence: String,
}

fn account(text: &Text, error: &Diagnostic, fix: &Fix) -> Account {
    if let Some(kind) = KINDS.iter().find(|kind| fix.title.starts_with(kind.title)) {
        let sentence = kind.sentence.replace("{}", &fix.title[kind.title.len()..]);
        return Account { cost: kind.cost, is_guess: kind.is_guess, sentence };
    }
    let (written, meant) = fix.edits.last().map_or(("", ""), |edit| (text.slice(edit.span), edit.text.trim()));
    let (cost, sentence) = match (written, meant) {
        ("", "static") => {
            let name = fix.title.split(' ').nth(1).unwrap_or_default();
            (USUAL_COST, format!("`{name}` had to be static, since static code uses it."))
        }
        _ if fix.edits.len() > 1 && !fix.title.starts_with("Change to") => (USUAL_COST, error.message.clone()),
        ("", _) => (USUAL_COST, missing(meant)),
        (_, "") => (USUAL_COST, surplus(written.trim())),
        _ if written.chars().all(|c| darn_syntax::plain_form(c).is_some()) => {
            (ROUTINE_COST, format!("`{written}` only looks like Java's `{meant}`."))
        }
        ("=", "==") => (40, crate::syntax::COMPARING.into()),
        _ => (
            spelling::slip(written, meant).filter(|&cost| is_name(meant) && cost <= spelling::DOUBTFUL).unwrap_or(40),
            spelling::sentence(written, meant),
        ),
    };
    Account { cost, is_guess: cost >= spelling::DOUBTFUL, sentence }
}

fn is_name(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
