//! A file in `tests/warnings` is a program, as a diff: `-` marks the lines with mistakes, and `+` what the first fixes
//! make of them. A line that must get a warning ends with `// warning: WORDS`, and then the title of each fix in
//! brackets. No other line may get one.

use darn_compiler::Compiler;
use darn_text::{Diagnostic, Edit, LineIndex, SourceFile, Span, apply_edits};

use crate::harness::*;

const MARK: &str = " // warning: ";

struct Case {
    name: String,
    before: String,
    after: String,
    /// The marks, by their lines in `before`.
    warnings: Vec<(u32, String)>,
}

impl Case {
    fn all() -> Vec<Self> {
        files("tests/warnings", ".diff").iter().map(Self::of).collect()
    }

    fn of(diff: &SourceFile) -> Self {
        let side = |other: char| {
            diff.text.lines().filter(move |line| !line.starts_with(other)).map(|line| line.get(1..).unwrap_or(""))
        };
        let code = |other| side(other).flat_map(|line| [line.split(MARK).next().unwrap(), "\n"]).collect();
        let warnings =
            (1..).zip(side('+')).filter_map(|(number, line)| Some((number, line.split_once(MARK)?.1.into())));
        Self {
            name: diff.path.replace(".diff", ".java"),
            before: code('+'),
            after: code('-'),
            warnings: warnings.collect(),
        }
    }

    /// The warnings of a text that must have no errors.
    fn check(&self, compiler: &mut Compiler, text: &str) -> Result<Vec<Diagnostic>, String> {
        let compilation = compiler.compile(&[SourceFile::new(&self.name, text)]);
        match errors(&compilation).first() {
            Some(error) => Err(format!("{error}\n{text}")),
            None => Ok(compilation.diagnostics),
        }
    }
}

fn for_each_case(test: impl Fn(&Case, &mut Compiler) -> Result<(), String>) {
    let mut compiler = compiler();
    let mut failure = |case: &Case| Some(format!("{}: {}", case.name, test(case, &mut compiler).err()?));
    let failures: Vec<String> = Case::all().iter().filter_map(&mut failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn just_the_marked_lines_get_warnings() {
    for_each_case(|case, compiler| {
        let (lines, mut expected, mut mismatches) = (LineIndex::new(&case.before), case.warnings.clone(), Vec::new());
        for warning in case.check(compiler, &case.before)? {
            let line = lines.line(warning.span.start);
            let titles: String = warning.fixes().flat_map(|fix| [" [", &fix.title, "]"]).collect();
            let fits = |mark: &str| mark.strip_suffix(&titles).is_some_and(|words| warning.message.contains(words));
            match expected.iter().position(|(number, mark)| *number == line && fits(mark)) {
                Some(position) => drop(expected.remove(position)),
                None => mismatches.push(format!("\n  {line}: unexpected: {}{titles}", warning.message)),
            }
        }
        mismatches.extend(expected.iter().map(|(line, mark)| format!("\n  {line}: expected: {mark}")));
        if mismatches.is_empty() { Ok(()) } else { Err(mismatches.concat()) }
    });
}

#[test]
fn each_fix_compiles_and_ends_its_warning() {
    for_each_case(|case, compiler| {
        let warnings = case.check(compiler, &case.before)?;
        for fix in warnings.iter().flat_map(Diagnostic::fixes) {
            if case.check(compiler, &apply_edits(&case.before, &fix.edits))?.len() >= warnings.len() {
                return Err(format!("{fix:?} leaves its warning"));
            }
        }
        Ok(())
    });
}

/// Applies the first fix until none is left.
fn check_fixed_text(saved: impl Fn(&str) -> String) {
    for_each_case(|case, compiler| {
        let (mut text, expected) = (saved(&case.before), saved(&case.after));
        for _ in &case.warnings {
            if let Some(fix) = case.check(compiler, &text)?.into_iter().find_map(|warning| warning.fix) {
                text = apply_edits(&text, &fix.edits);
            }
        }
        match text.split('\n').zip(expected.split('\n')).find(|(found, expected)| found != expected) {
            Some((found, expected)) => Err(format!("{found:?} should be {expected:?}")),
            None => Ok(()),
        }
    });
}

#[test]
fn fixes_give_the_expected_text() {
    check_fixed_text(str::to_owned);
}

#[test]
fn fixes_keep_tabs_and_line_ends() {
    check_fixed_text(|text| text.replace("    ", "\t").replace('\n', "\r\n"));
}

/// Each line is taken out in turn, and then each word or sign, which gives shapes that no case has.
#[test]
fn fixes_of_damaged_programs_add_no_errors() {
    for_each_case(|case, compiler| {
        let lines = case.before.split_inclusive('\n').scan(0, |end, line| {
            let start = std::mem::replace(end, *end + line.len() as u32);
            Some(Span::new(start, *end))
        });
        for span in lines.chain(darn_syntax::token_spans(&case.before)) {
            let text = apply_edits(&case.before, &[Edit::replace(span, "")]);
            let Ok(warnings) = case.check(compiler, &text) else { continue };
            for fix in warnings.iter().flat_map(Diagnostic::fixes) {
                case.check(compiler, &apply_edits(&text, &fix.edits))
                    .map_err(|error| format!("{}: {error}", fix.title))?;
            }
        }
        Ok(())
    });
}
