//! Reads sample runs as people paste them, from an assignment, a terminal or an IDE.

use crate::RunCheck;

/// Lines that an IDE or a build tool puts around a run.
const TOOL_LINES: [&str; 12] = [
    "Process finished with exit code",
    "BUILD SUCCESSFUL",
    "BUILD SUCCESS",
    "Press any key to continue",
    "=== Code Execution Successful",
    "...Program finished with exit code",
    "Press ENTER to exit console",
    "** Process exited",
    "[Done] exited with code",
    "----jGRASP",
    "<terminated>",
    "Picked up JAVA_TOOL_OPTIONS",
];
const HEADING_WORDS: [&str; 4] = ["sample", "example", "expected", "test"];

enum Line<'t> {
    /// With the program's arguments.
    Command(Vec<String>),
    /// It ends one sample, and is part of none.
    Boundary,
    /// Headings such as `Sample input:`, each with what follows it on its line.
    Input(&'t str),
    Output(&'t str),
    Text(&'t str),
}

#[derive(Default)]
struct Sample<'t> {
    arguments: Vec<String>,
    input: Option<Vec<&'t str>>,
    console: Vec<&'t str>,
    is_in_input: bool,
}

/// One check for each run in the text.
pub fn samples(pasted: &str) -> Vec<RunCheck> {
    let text = pasted.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    let text = text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ").replace(['\u{feff}', '\u{200b}'], "");
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let has_sections = has_sections(&lines);
    let shells = Vec::from_iter(lines.iter().filter_map(|line| shell_prompt(line)));
    let mut samples = vec![Sample::default()];
    for line in single_spaced(lines) {
        let last = samples.len() - 1;
        let sample = &mut samples[last];
        match classify(line, has_sections) {
            Line::Command(arguments) => samples.push(Sample { arguments, ..Sample::default() }),
            Line::Boundary => samples.push(Sample::default()),
            Line::Text(text) if shells.contains(&text.trim()) => samples.push(Sample::default()),
            Line::Input(rest) => {
                let input = Some(Vec::from_iter(Some(rest).filter(|rest| !rest.is_empty())));
                samples.push(Sample { input, is_in_input: true, ..Sample::default() });
            }
            Line::Output(rest) => {
                sample.is_in_input = false;
                sample.console.extend(Some(rest).filter(|rest| !rest.is_empty()));
            }
            Line::Text(text) if sample.is_in_input => sample.input.get_or_insert_default().push(text),
            Line::Text(text) => sample.console.push(text),
        }
    }
    samples.into_iter().filter_map(Sample::into_check).collect()
}

impl Sample<'_> {
    fn into_check(self) -> Option<RunCheck> {
        let console = joined(self.console.into_iter().filter(|line| !matches!(line.trim(), "^D" | "^Z")));
        let input = self.input.map(|lines| joined(lines.into_iter().map(str::trim)));
        let check = RunCheck { console, input, arguments: self.arguments, is_pasted: true, ..RunCheck::default() };
        Some(check).filter(|check| !check.console.is_empty())
    }
}

/// Without blank lines at either end.
fn joined<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let text = text.trim_matches('\n');
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

/// Some viewers copy a blank line after every line.
fn single_spaced(mut lines: Vec<&str>) -> Vec<&str> {
    let filled = lines.iter().filter(|line| !line.is_empty()).count();
    if filled >= 2 && lines.windows(2).all(|pair| pair.contains(&"")) {
        lines.retain(|line| !line.is_empty());
    }
    lines
}

/// A program may itself print `Input:` as its prompt. So those are headings only if they start the text, stand on lines
/// of their own or under another heading, and have an `Output` to match.
fn has_sections(lines: &[&str]) -> bool {
    let mut filled = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty() && !is_fence(line));
    let is_titled = filled.clone().next().is_some_and(is_title);
    let first = filled.find(|line| !is_title(line)).and_then(|line| section(line, "input"));
    first.is_some_and(|rest| rest.is_empty() || is_titled) && filled.any(|line| section(line, "output").is_some())
}

fn classify(line: &str, has_sections: bool) -> Line<'_> {
    let text = line.trim();
    let heading = |word| section(text, word).filter(|_| has_sections);
    let is_from_tool = text == "run:" || TOOL_LINES.iter().any(|start| text.starts_with(start));
    if let Some(rest) = heading("input") {
        Line::Input(rest)
    } else if let Some(rest) = heading("output") {
        Line::Output(rest)
    } else if let Some(arguments) = java_arguments(text) {
        Line::Command(arguments)
    } else if is_fence(text) && has_sections {
        Line::Text("")
    } else if is_from_tool || is_title(text) || is_fence(text) || is_idle_shell(text) {
        Line::Boundary
    } else {
        Line::Text(line)
    }
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// The lower-case words of a heading, without its number and its decoration.
fn heading_words(heading: &str) -> Vec<String> {
    let words = heading.split(|c: char| c.is_ascii_digit() || " \t#*-=_.()".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Such as `Sample run 2` or `Here is a sample run:`. A program may well print `Test 1` or `Run 2`, so those are not.
fn is_title(line: &str) -> bool {
    let words = heading_words(&line.replace([':', ','], ""));
    let names_a_run = |pair: &[String]| {
        ["sample", "example", "expected"].contains(&&*pair[0])
            && ["run", "runs", "session", "execution", "output", "dialog", "interaction"].contains(&&*pair[1])
    };
    match &words[..] {
        [only] => only == "example" && !line.contains(": "),
        [_, _] => names_a_run(&words),
        _ => line.trim_end_matches('*').ends_with([':', ')']) && words.windows(2).any(names_a_run),
    }
}

/// What follows the heading `Input:` or `Sample Output 1` on its line.
fn section<'t>(line: &'t str, word: &str) -> Option<&'t str> {
    let (heading, rest) = line.split_once(':').unwrap_or((line, ""));
    let is_heading = match &heading_words(heading)[..] {
        [only] => only == word,
        [first, second] => HEADING_WORDS.contains(&&**first) && second == word,
        _ => false,
    };
    is_heading.then(|| rest.trim_start_matches("**").trim())
}

/// A shell's prompt with nothing typed after it.
fn is_idle_shell(line: &str) -> bool {
    let is_windows = line.contains(":\\") && line.ends_with('>');
    let is_unix =
        line.ends_with(['$', '%']) && line.contains('@') && (line.contains(['~', ':']) || line.ends_with(" %"));
    is_windows || is_unix
}

/// What stands before the command, if this line starts Java.
fn shell_prompt(line: &str) -> Option<&str> {
    java_arguments(line.trim())?;
    Some(line[..line.rfind("java ")?].trim()).filter(|prompt| !prompt.is_empty())
}

/// The arguments after the class, if this line starts Java or its compiler.
fn java_arguments(line: &str) -> Option<Vec<String>> {
    let words = shell_words(line);
    let is_launcher = |word: &String| {
        let name = word.rsplit(['/', '\\', '>', '$']).next().unwrap_or_default();
        ["java", "javac", "javaw"].contains(&name.trim_end_matches(".exe"))
    };
    let at = words.iter().rposition(is_launcher)?;
    let has_prompt = words[..at].iter().any(|word| word.ends_with(['$', '%', '>', '#', '&', '❯']));
    let is_marked = has_prompt || words[at].contains(['/', '\\', '>', '$']);
    let mut rest = words[at + 1..].iter();
    while let Some(word) = rest.next() {
        if ["-cp", "-classpath", "--class-path", "-p", "--source", "-d"].contains(&&**word) {
            rest.next();
        } else if !word.starts_with('-') {
            // A program may print a sentence about Java, but no class has a name like a word of one.
            let is_class = word.ends_with(".java") || word.ends_with(".jar") || word.contains(char::is_uppercase);
            let arguments = rest.take_while(|word| !word.starts_with(['<', '>', '|'])).cloned();
            return (is_class && (is_marked || at == 0)).then(|| arguments.collect());
        }
    }
    None
}

fn shell_words(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = line.split(|c: char| {
        is_quoted ^= c == '"';
        c.is_whitespace() && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.trim_matches(['"', '\'']).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn consoles(pasted: &str) -> Vec<String> {
        samples(pasted).into_iter().map(|check| check.console).collect()
    }

    #[test]
    fn what_surrounds_a_run_is_left_out() {
        for pasted in [
            "$ javac Main.java\n$ java Main\nn? 2\n4\nann@lab:~/week1$ ",
            "C:\\Users\\ann>java Main\r\nn? 2\r\n4\r\n\r\nC:\\Users\\ann>",
            "\"C:\\Program Files\\Java\\bin\\java.exe\" -javaagent:x.jar -classpath out Main\nn? 2\n4\n\n\
             Process finished with exit code 0\n",
            "run:\nn?\u{a0}2\r4\nBUILD SUCCESSFUL (total time: 2 seconds)",
            "\u{feff}Sample run:\n\n```\nn? 2\n4\n```",
            "n? 2\n\n4\n\n",
            "ann@laptop hw % java Main\nn? 2\n4\nann@laptop hw % ",
            "n? 2\n4\nann@laptop hw % ",
            "$ java Main\nn? 2\n4\n$ ",
            "Sample run (user input in bold):\nn? 2\n4",
            "Here is a sample run:\nn? 2\n4",
        ] {
            assert_eq!(consoles(pasted), ["n? 2\n4\n"], "{pasted}");
        }
    }

    #[test]
    fn several_runs_become_several_checks() {
        assert_eq!(consoles("Sample Run 1:\na\nb\n\nSample Run 2:\nc"), ["a\nb\n", "c\n"]);
        let runs = samples("% java Main 3 \"a b\"\nx\n% java -ea Main < in.txt\ny");
        assert_eq!([&runs[0].arguments[..], &runs[1].arguments], [&["3", "a b"][..], &[]]);
    }

    #[test]
    fn input_may_stand_apart() {
        let runs = samples("Sample Input 1\n2\n3 4\nSample Output 1\n7\n\nSample Input 2\n0\nSample Output 2\n0");
        let parts: Vec<_> = runs.iter().map(|run| (run.input.as_deref(), &*run.console)).collect();
        assert_eq!(parts, [(Some("2\n3 4\n"), "7\n"), (Some("0\n"), "0\n")]);
    }

    #[test]
    fn a_programs_own_words_stay() {
        let printed = "Input: 5\nOutput: 25\nTest 1\njava is fun\nI like java Beans\nSample 2: 4\n$\n";
        assert_eq!(consoles(printed), [printed]);
    }
}
