use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{Level, Renderer, Snippet};
use darn_api::{Engine, Error, Quiet};
use darn_protocol::{Locator, Problem, Workspace, counted};
use darn_text::SourceFile;

use crate::terminal::{print, print_json};
use crate::{exit_code, files};

pub async fn execute(engine: &mut Engine, path: &Path, json: bool) -> Result<ExitCode, Error> {
    let workspace = files::read_workspace(path)?;
    let problems = engine.check(&workspace, &Quiet::default()).await?.problems;
    let errors = problems.iter().filter(|problem| problem.is_error()).count() as u64;
    if json {
        print_json(&serde_json::json!({ "problems": problems }));
    } else {
        problems.iter().for_each(|problem| print(render(&workspace, problem) + "\n"));
        let warnings = problems.len() as u64 - errors;
        eprintln!("{}, {}", counted(errors, "error", "errors"), counted(warnings, "warning", "warnings"));
    }
    Ok(exit_code(errors == 0))
}

/// `FILE:LINE:COLUMN: error: message`, which editors can follow, and then the line itself.
pub fn render(workspace: &Workspace, problem: &Problem) -> String {
    let Problem { location, message, fix, .. } = problem;
    let (level, severity) = if problem.is_error() { (Level::Error, "error") } else { (Level::Warning, "warning") };
    let mut rendered = format!("{location}:{}: {severity}: {message}\n", location.start.column);
    if let Some(text) = workspace.files.iter().find(|file| file.path == location.path).and_then(|file| file.text()) {
        let locator = Locator::new(&SourceFile { path: location.path.as_str().into(), text: text.clone() });
        let Range { start, end } = locator.span(location).range();
        let line_start = text[..start].rfind(['\r', '\n']).map_or(0, |line_end| line_end + 1);
        let line = text[line_start..].split(['\r', '\n']).next().unwrap_or_default();
        let marked = level.span(start - line_start..line.len().min(end - line_start));
        let snippet = Snippet::source(line).line_start(location.start.line as usize).annotation(marked);
        let drawing = Renderer::plain().render(level.title("").snippet(snippet)).to_string();
        // Its first line is a heading, which ours replaces.
        drawing.lines().skip(1).filter(|line| line.trim() != "|").for_each(|line| rendered += &format!("{line}\n"));
    }
    rendered + &fix.as_ref().map(|fix| format!("  fix: {}\n", fix.title)).unwrap_or_default()
}
