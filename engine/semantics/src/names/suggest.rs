//! What the user may have meant by a name that means nothing.

use darn_syntax::ast::Ident;
use darn_text::{Edit, FileId};

use super::{Frame, LibraryIndex, Scope, TypeLookup, find_type};
use crate::findings::{Findings, UNKNOWN_CLASS};
use crate::names::Locals;
use crate::{ClassId, Flags, Name, Nesting, Program};

/// Where several packages have a class of one name, the likeliest come first.
const LIKELY_PACKAGES: &[&str] = &[
    "java/util",
    "java/io",
    "java/time",
    "java/nio/file",
    "java/math",
    "java/text",
    "org/junit/jupiter/api",
    "org/junit",
];

const PRIMITIVE_NAMES: &[&str] = &["boolean", "byte", "short", "char", "int", "long", "float", "double", "void"];

/// Each unknown name is compared with no more than this many, so that thousands of them take no longer each.
const MOST_CANDIDATES: usize = 1000;

/// The candidate that `name` is most likely a slip for. The nearest candidates should come first.
pub(crate) fn closest<S: AsRef<str>>(name: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    let slip = Slip::of(name);
    let score = |candidate: S| {
        let candidate = candidate.as_ref();
        Some((slip.distance_to(candidate)?, strsim::osa_distance(name, candidate), candidate.to_owned()))
    };
    candidates.into_iter().take(MOST_CANDIDATES).filter_map(score).min().map(|(.., candidate)| candidate)
}

/// A name that may be mistyped.
struct Slip<'n> {
    name: &'n str,
    lowercase: String,
    letters: u128,
    most_edits: usize,
}

impl<'n> Slip<'n> {
    fn of(name: &'n str) -> Self {
        let most_edits = match name.len() {
            0..=2 => 0,
            3..=5 => 1,
            _ => 2,
        };
        Self { name, lowercase: name.to_lowercase(), letters: letters(name), most_edits }
    }

    /// In edits, whatever the case, if those are few enough.
    fn distance_to(&self, candidate: &str) -> Option<usize> {
        // An edit takes away at most one letter, and brings at most one. This is much quicker to see than the distance.
        let may_be_near = candidate.len().abs_diff(self.name.len()) <= self.most_edits
            && (letters(candidate) ^ self.letters).count_ones() as usize <= 2 * self.most_edits;
        let distance = || strsim::osa_distance(&self.lowercase, &candidate.to_lowercase());
        (may_be_near && candidate != self.name).then(distance).filter(|&distance| distance <= self.most_edits)
    }
}

/// The set of its ASCII characters, whatever their case.
fn letters(name: &str) -> u128 {
    name.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte.to_ascii_lowercase())
}

/// The class that an import would most likely give `name`.
pub(crate) fn importable_class(program: &Program, name: &str) -> Option<ClassId> {
    let of_sources = program.files.iter().flat_map(|file| &file.classes).copied().filter(|&class| {
        let class = program.class(class);
        class.name == name && !class.package.is_empty() && class.nesting == Nesting::TopLevel
    });
    let mut of_library: Vec<&Name> = LibraryIndex::of(program).by_simple_name.get(name).into_iter().flatten().collect();
    of_library.retain(|it| is_in_the_field_of(program, it));
    of_library.sort_by_key(|it| {
        let package = it.rsplit_once('/').unwrap_or_default().0;
        (
            LIKELY_PACKAGES.iter().position(|likely| *likely == package).unwrap_or(usize::MAX),
            !it.starts_with("java/"),
            it.len(),
        )
    });
    let mut candidates = of_sources.chain(of_library.into_iter().map(|it| program.table.library_id(it)));
    candidates.find(|&class| program.class(class).flags.contains(Flags::PUBLIC))
}

/// The classes of XML and SQL have names such as `Node` and `Time`, by which most programs mean one of their own.
fn is_in_the_field_of(program: &Program, class: &str) -> bool {
    let word = match program.library.module_of(class) {
        Some("java.xml") => "xml",
        Some("java.sql") => "sql",
        _ => return true,
    };
    program.files.iter().any(|file| file.source.file.text.contains(word))
}

/// Adds `import what;` after the file's last import or its package line.
pub(crate) fn import_edit(program: &Program, file: FileId, what: &str) -> Edit {
    let source = &program.file(file).source;
    let line_end = if source.file.text.contains("\r\n") { "\r\n" } else { "\n" };
    match (source.unit.imports.last(), &source.unit.package) {
        (Some(import), _) => Edit::insert(import.span.end, format!("{line_end}import {what};")),
        (None, Some(package)) => Edit::insert(package.span.end, format!("{line_end}{line_end}import {what};")),
        (None, None) => {
            let after_mark = source.file.text.len() - source.file.text.trim_start_matches('\u{feff}').len();
            Edit::insert(after_mark as u32, format!("import {what};{line_end}{line_end}"))
        }
    }
}

pub(crate) fn report_unknown_class(program: &Program, scope: &Scope, name: &Ident, findings: &mut Findings) {
    let message = format!("{UNKNOWN_CLASS} `{}`.", name.name);
    if let Some(class) = importable_class(program, &name.name) {
        let qualified = program.qualified_name(class);
        findings.error(name.span, format!("{message} To use `{qualified}`, import it."));
        return findings.fix(format!("Import {qualified}"), vec![import_edit(program, scope.file, &qualified)]);
    }
    let foreign = match name.name.as_str() {
        "bool" => Some("boolean".to_owned()),
        "str" => Some("String".to_owned()),
        "let" | "auto" => Some("var".to_owned()),
        _ => None,
    };
    let similar = foreign.or_else(|| similar_class(program, scope, &name.name));
    let is_same_word = similar.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&name.name));
    let unimported =
        || similar_utility(program, &name.name).filter(|it| similar.is_none() || it.eq_ignore_ascii_case(&name.name));
    if let Some(utility) = (!is_same_word).then(unimported).flatten() {
        findings.error(name.span, format!("{message} Did you mean `java.util.{utility}`?"));
        let edits =
            vec![import_edit(program, scope.file, &format!("java.util.{utility}")), Edit::replace(name.span, &utility)];
        return findings.fix(format!("Change to {utility}, and import it"), edits);
    }
    findings.misspelt(name.span, message, similar);
}

/// The one of the best-known classes of `java.util` whose name is close to `name`.
fn similar_utility(program: &Program, name: &str) -> Option<String> {
    const KNOWN: &[&str] =
        &["Scanner", "Random", "Arrays", "ArrayList", "LinkedList", "HashMap", "HashSet", "Collections"];
    closest(name, KNOWN).filter(|it| !program.source_classes.contains_key(it.as_str()))
}

/// A class in scope, or a primitive type, whose name is close to `name`.
pub(crate) fn similar_class(program: &Program, scope: &Scope, name: &str) -> Option<String> {
    let local = scope
        .frames(Locals::None)
        .filter_map(|frame| if let Frame::LocalClass(name, _) = frame { Some(name) } else { None });
    let declared = program.source_classes.values().map(|&class| &program.class(class).name);
    let mut near: Vec<&str> =
        local.chain(declared).chain(LibraryIndex::of(program).by_simple_name.keys()).map(Name::as_str).collect();
    let slip = Slip::of(name);
    near.retain(|it| {
        slip.distance_to(it).is_some() && matches!(find_type(program, scope, &Name::new(it)), TypeLookup::Class(_))
    });
    closest(name, near.iter().chain(PRIMITIVE_NAMES))
}
