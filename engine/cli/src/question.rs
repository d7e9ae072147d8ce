//! Puts Repair's question to the person at the terminal.

use std::io::{self, IsTerminal};

use darn_protocol::{Check, Question};

use crate::terminal::{remark, write_stderr};
use crate::test::one_line;

pub fn can_be_asked() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

pub fn show(question: &Question) {
    remark!("{}", one_line(&question.text));
    for (answer, number) in question.answers.iter().zip(1..) {
        remark!("  {number}) {}", Vec::from_iter(answer.gist.lines().map(one_line)).join("\n     "));
    }
}

/// The check that the answer makes. `None` if there is no answer.
pub fn ask(question: &Question) -> Option<Check> {
    show(question);
    remark!("  o) something else");
    let result = loop {
        write_stderr("Your answer, or Enter to stop: ");
        let choice = read_line().filter(|line| !line.trim().is_empty())?;
        let number = choice.trim().trim_end_matches(')').parse::<usize>().ok();
        match number.and_then(|number| question.answers.get(number.checked_sub(1)?)) {
            Some(answer) => break answer.result.clone(),
            None if choice.trim() == "o" => break other(&question.check)?,
            None => {}
        }
    };
    Some(question.check.expecting(&result))
}

fn other(check: &Check) -> Option<String> {
    let mut lines = std::iter::from_fn(read_line).take_while(|line| !line.trim().is_empty());
    if let Check::Call(_) = check {
        write_stderr("The result: ");
        return lines.next();
    }
    remark!("Type all that the console should show, and then an empty line.");
    Some(String::from_iter(lines)).filter(|console| !console.is_empty())
}

fn read_line() -> Option<String> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).ok().filter(|&length| length > 0).map(|_| line)
}
