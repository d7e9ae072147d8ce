//! Failures that are not the program's fault, or not Repair's to mend. A patch for one could only hide it.

use darn_junit::Executed;
use darn_protocol::{COMPILE_ERROR, Ending, RepairEnding, RunReport, Stream, UNSUPPORTED};
use darn_runner::Program;
use darn_vm::{StackFrame, Value, Vm};
use serde::{Deserialize, Serialize};

const LACKING_FILE: [&str; 2] = ["java.io.FileNotFoundException", "java.nio.file.NoSuchFileException"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Excuse {
    CompileError,
    /// With the question for the user.
    Input(String),
    /// With the sentence that names the feature.
    Unsupported(String),
}

impl Excuse {
    pub fn ending(&self) -> (RepairEnding, Option<String>) {
        match self {
            Self::CompileError => (RepairEnding::DoesNotCompile, None),
            Self::Input(question) => (RepairEnding::NeedsInput, Some(question.clone())),
            Self::Unsupported(sentence) => (RepairEnding::Unsupported, Some(sentence.clone())),
        }
    }

    pub fn of_test(test: &Executed) -> Option<Self> {
        let message = test.result.message.as_deref().filter(|_| test.result.verdict.is_failing())?;
        if test.result.has_met_an_error() {
            Some(Self::CompileError)
        } else if test.result.is_unsupported() {
            Some(Self::Unsupported(message.into()))
        } else if test.result.check.is_some() && LACKING_FILE.iter().any(|it| message.starts_with(it)) {
            Some(Self::Input("The program reads a file that is not in the workspace. Can you add it?".into()))
        } else {
            let question = "reads from the console, and tests get no input. Should it call System.setIn first?";
            test.has_met_end_of_input.then(|| Self::Input(format!("The test {} {question}", test.result.name)))
        }
    }

    /// For a `main` that has failed.
    pub fn of_main(vm: &Vm, program: &Program, report: &RunReport) -> Option<Self> {
        if let Ending::Unsupported { feature } = &report.ending
            && feature.contains(UNSUPPORTED)
        {
            return Some(Self::Unsupported(report.ending.to_string()));
        }
        let (thrown, settings) = (Thrown::of(vm), &program.settings);
        let is = |class: &str| thrown.as_ref().is_some_and(|thrown| thrown.class.ends_with(class));
        let message = thrown.as_ref().map_or("", |thrown| &thrown.message);
        let has_met_end = vm.input_ends_met() > 0;
        // Reading past the end gives an exception, a null or a -1, and any of those may follow from it.
        let is_starved = has_met_end
            && (matches!(report.ending, Ending::Unfinished(_))
                || ["/NoSuchElementException", "/EOFException", "/NullPointerException"].into_iter().any(is)
                || is("/NumberFormatException") && message.contains("null"));
        let is_from_scanner = thrown.as_ref().is_some_and(|thrown| thrown.is_from("java/util/Scanner"));
        let has_read_console = has_met_end || report.output.iter().any(|output| output.stream == Stream::In);
        let has_scanner_refused = is_from_scanner && (is("/InputMismatchException") || !has_read_console);
        let is_given_no_number = || is("/NumberFormatException") && was_given(program, message);
        let question = match () {
            () if message.contains(COMPILE_ERROR) => return Some(Self::CompileError),
            () if has_met_end && settings.input.is_empty() => {
                "The program reads from the console, and has been given no input. What should it read?".into()
            }
            () if is("/FileNotFoundException") || is("/NoSuchFileException") => {
                format!("The program reads a file that is not in the workspace: {message}. Can you add it?")
            }
            () if is("/ArrayIndexOutOfBoundsException") && lacks_argument(program, report, message) => {
                "The program uses an argument that it has not been given. What should its arguments be?".into()
            }
            () if is_starved => "The program reads more input than it has been given. What should it read next?".into(),
            () if has_scanner_refused || is_given_no_number() => {
                "The program cannot read its input. Is the input right? If it is, say what should be printed.".into()
            }
            () => return None,
        };
        Some(Self::Input(question))
    }
}

/// What ended `main`, or its first cause: programs wrap the exceptions of reading, and so does class initialisation.
struct Thrown {
    class: String,
    message: String,
    stack: Vec<StackFrame>,
}

impl Thrown {
    fn of(vm: &Vm) -> Option<Self> {
        const LONGEST_CHAIN: usize = 10;
        let objects = vm.objects();
        let field = |thrown, name| match objects.field(thrown, "java/lang/Throwable", name)? {
            Value::Ref(object) => Some(object).filter(|object| !object.is_null()),
            _ => None,
        };
        let thrown =
            std::iter::successors(vm.uncaught(), |&thrown| field(thrown, "cause")).take(LONGEST_CHAIN).last()?;
        Some(Self {
            class: objects.class_name(thrown)?.into(),
            message: field(thrown, "detailMessage").and_then(|text| objects.string(text)).unwrap_or_default(),
            stack: objects.stack_trace(thrown)?,
        })
    }

    fn is_from(&self, class: &str) -> bool {
        self.stack.first().is_some_and(|frame| frame.class == class)
    }
}

/// Whether the text that was no number, which the message quotes, came from outside the program.
fn was_given(program: &Program, message: &str) -> bool {
    let (text, settings) = (message.split('"').nth(1).unwrap_or_default(), &program.settings);
    let holds = |input: &str| if text.is_empty() { input.lines().any(str::is_empty) } else { input.contains(text) };
    let is_in_a_file = || program.files.iter().any(|(_, bytes)| holds(&String::from_utf8_lossy(bytes)));
    holds(&settings.input) || settings.arguments.iter().any(|it| it == text) || !text.is_empty() && is_in_a_file()
}

/// Whether the failing line takes an element of `main`'s parameter that the user has not given.
fn lacks_argument(program: &Program, report: &RunReport, message: &str) -> bool {
    let given = program.settings.arguments.len();
    let found = || {
        let index = message.strip_prefix("Index ")?.strip_suffix(&format!(" out of bounds for length {given}"))?;
        let at = report.location.as_ref()?;
        let source = program.sources().into_iter().find(|source| *source.path == *at.path)?;
        let line = source.text.lines().nth(at.start.line.checked_sub(1)? as usize)?.replace(' ', "");
        let parameters =
            source.text.split("main").filter_map(|rest| rest.trim_start().strip_prefix('(')?.split(')').next());
        let names = parameters.filter_map(|it| it.split([' ', '[', ']', '.']).rfind(|word| !word.is_empty()));
        // With arguments, an index that is computed is more likely off by one.
        let element = |name: &str| if given == 0 { format!("{name}[") } else { format!("{name}[{index}]") };
        Some(names.chain(["args"]).any(|name| line.contains(&element(name))))
    };
    found().unwrap_or(false)
}
