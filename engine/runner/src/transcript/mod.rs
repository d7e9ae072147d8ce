//! What a terminal would show of a run, and how that stands to a [check](RunCheck).

mod comparison;
mod typing;

use darn_protocol::{Ending, RunCheck};
use darn_vm::{Stream, Vm};

pub use self::comparison::{Comparison, distance};
pub use self::typing::next_typed;

pub struct Transcript {
    /// The last has no line end, and may be empty.
    lines: Vec<Line>,
}

#[derive(Clone, Default)]
struct Line {
    printed: String,
    /// What was typed after that, which ended the line.
    typed: Option<String>,
}

impl Transcript {
    /// Of standard output.
    pub fn of(vm: &Vm) -> Self {
        Self::of_streams(vm, false)
    }

    fn of_streams(vm: &Vm, has_errors: bool) -> Self {
        let mut transcript = Self { lines: vec![Line::default()] };
        let (mut typed, mut start) = (Vec::from_iter(vm.typed()), 0);
        for (stream, bytes) in vm.output(0).into_iter().chain([(Stream::Stdout, Vec::new())]) {
            let (is_shown, mut copied) = (has_errors || stream == Stream::Stdout, 0);
            while let Some((printed, line)) = typed.pop_if(|(printed, _)| *printed <= start + bytes.len()) {
                let until = printed.saturating_sub(start);
                transcript.print(if is_shown { &bytes[copied..until] } else { &[] });
                transcript.echo(line);
                copied = until;
            }
            transcript.print(if is_shown { &bytes[copied..] } else { &[] });
            start += bytes.len();
        }
        transcript
    }

    fn print(&mut self, bytes: &[u8]) {
        let (text, last) = (String::from_utf8_lossy(bytes), self.lines.len() - 1);
        let mut lines = text.split('\n');
        self.lines[last].printed += lines.next().unwrap_or_default();
        self.lines.extend(lines.map(|printed| Line { printed: printed.into(), typed: None }));
    }

    fn echo(&mut self, line: &[u8]) {
        let last = self.lines.len() - 1;
        self.lines[last].typed = Some(String::from_utf8_lossy(line).trim_end_matches(['\r', '\n']).into());
        self.lines.push(Line::default());
    }

    /// With what was typed.
    pub fn text(&self) -> String {
        Vec::from_iter(self.lines.iter().map(Line::text)).join("\n")
    }

    /// Without what was typed.
    pub fn printed(&self) -> String {
        let end = |line: &Line| if line.typed.is_some() { "" } else { "\n" };
        let mut printed: String = self.lines.iter().flat_map(|line| [&line.printed, end(line)]).collect();
        printed.pop();
        printed
    }

    /// The lines that were typed.
    pub fn input(&self) -> String {
        self.lines.iter().flat_map(|line| &line.typed).flat_map(|typed| [typed, "\n"]).collect()
    }

    /// Whether anything was printed before the first input.
    pub fn has_prompt(&self) -> bool {
        self.lines[0].typed.is_none() || !self.lines[0].printed.is_empty()
    }

    fn without_echo(&self) -> Self {
        let mut transcript = Self { lines: vec![Line::default()] };
        transcript.print(self.printed().as_bytes());
        transcript
    }

    fn ends_with_output(&self) -> bool {
        self.lines.iter().rfind(|line| !line.is_blank()).is_some_and(|line| line.typed.is_none())
    }
}

impl Line {
    fn text(&self) -> String {
        format!("{}{}", self.printed, self.typed.as_deref().unwrap_or_default()).trim_end().into()
    }

    fn is_blank(&self) -> bool {
        self.printed.trim().is_empty() && self.typed.as_ref().is_none_or(|typed| typed.trim().is_empty())
    }
}

/// A run that has ended, beside its check.
pub struct Judgement {
    pub transcript: Transcript,
    pub comparison: Comparison,
    /// Whether it ended in a way that the check allows, whatever it printed.
    pub ends_well: bool,
}

impl Judgement {
    pub fn of(check: &RunCheck, vm: &Vm, ending: &Ending) -> Self {
        let transcript = Transcript::of(vm);
        let mut comparison = Comparison::of(check, &transcript);
        if !comparison.agrees() && check.input.is_some() {
            comparison = comparison.or(Comparison::of(check, &transcript.without_echo()));
        }
        // A terminal shows standard error too, but a sample need not.
        let has_thrown = matches!(ending, Ending::Threw { .. });
        if !comparison.agrees() && !has_thrown && vm.output(0).iter().any(|(stream, _)| *stream == Stream::Stderr) {
            comparison = comparison.or(Comparison::of(check, &Transcript::of_streams(vm, true)));
        }
        let ends_well = match ending {
            // Otherwise a program would pass by taking all of a sample for its input.
            Ending::WaitingForInput => check.is_open || transcript.ends_with_output(),
            ending => matches!(ending, Ending::Exited { .. } | Ending::WaitingInWindow | Ending::Animating),
        };
        Self { transcript, comparison, ends_well }
    }

    pub fn has_passed(&self) -> bool {
        self.ends_well && self.comparison.agrees()
    }
}
