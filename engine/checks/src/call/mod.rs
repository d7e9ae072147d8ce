//! Checks of a call.
//!
//! The call is compiled as a local class at the start of the method that it calls, so it can name all that this method
//! can, private members and the class of a compact source included. Only that local class is kept.

mod notation;
mod source;

use darn_compiler::Compiler;
use darn_junit::Executed;
use darn_protocol::{CallCheck, Check, CheckResult, Ending, Verdict};
use darn_runner::{CALLS, CallInvocation, EntryPoint, Error, Host, Machine, Program};
use darn_semantics::Primitive;
use darn_text::{Span, diff};
use darn_vm::{Value, Vm};

pub use self::source::Source;
use crate::{Runner, quoted};

const DRIVER: &str = "DarnCheck_";

pub async fn entry(
    program: &Program,
    host: &dyn Host,
    name: String,
    check: &CallCheck,
) -> Result<Result<EntryPoint, String>, Error> {
    let compiled = program.query(host, |compiler| compile(compiler, program, check)).await?;
    Ok(compiled.map(|(_, classes)| EntryPoint::Call(CallInvocation { name, classes }.into())))
}

/// Class files by their internal names.
type Classes = Vec<(String, Vec<u8>)>;

/// The check as Java, and its classes, the driver first. A result that is no Java is taken as text.
pub fn compile(compiler: &mut Compiler, program: &Program, check: &CallCheck) -> Result<(Source, Classes), String> {
    let mut source = Source::of(compiler, program, check)?;
    let classes = compile_source(compiler, program, &source).or_else(|_| {
        let (result, ty) = (check.result.trim(), source.primitive.filter(|&ty| ty != Primitive::Char));
        let is_shown_so =
            ["", "true", "false"].contains(&result) || result.starts_with("throws") || result.parse::<f64>().is_ok();
        if let Some(ty) = ty.filter(|_| !is_shown_so) {
            return Err(format!("This call gives a value of type `{}`, and `{result}` is none.", ty.keyword()));
        }
        source.expected = format!("new darn.checks.Values.Text({})", quoted(check.result.trim()));
        compile_source(compiler, program, &source)
    })?;
    Ok((source, classes))
}

fn compile_source(compiler: &mut Compiler, program: &Program, source: &Source) -> Result<Classes, String> {
    let head = if source.needs_instance { format!("class {DRIVER}") } else { format!("record {DRIVER}()") };
    let driver = format!(
        "{head} implements darn.checks.Call {{ public Object actual() throws Throwable {{ {} }} \
         public Object expected() throws Throwable {{ return {}\n; }} }}",
        source.actual(&source.call),
        source.expected
    );
    let (before, after) = program.source(source.file).text.split_at(source.offset as usize);
    let variant = compiler.variant(source.file, &format!("{before}{driver}{after}"));
    let variant = variant.ok_or("This is not a Java expression. Are its brackets and quotes closed?")?;
    let inside = Span::new(source.offset, source.offset + driver.len() as u32);
    if let Some(error) = variant.diagnostics.iter().find(|it| it.is_error() && inside.contains(it.span)) {
        return Err(error.message.clone());
    }
    let own = variant.classes.iter().filter(|class| class.name.contains(DRIVER));
    let mut classes: Classes = own.map(|class| (class.name.to_string(), class.bytes.to_vec())).collect();
    classes.sort();
    if classes.is_empty() {
        Err("The program has errors that keep this from being called.".into())
    } else {
        Ok(classes)
    }
}

/// What the call that has just ended gave. `None` if it did not return.
pub fn shown(vm: &Vm) -> Option<String> {
    let objects = vm.objects();
    if let Value::Ref(text) = objects.static_field(CALLS, "shown")? { objects.string(text) } else { None }
}

pub async fn run(
    runner: &Runner<'_>,
    machine: &mut Machine,
    entry: EntryPoint,
    check: &Check,
) -> Result<Executed, Error> {
    const MOST_BYTES: usize = 2000;
    let (mut executed, ending) = runner.launch(machine, entry).await?;
    let (Check::Call(CallCheck { call, result: expected, .. }), Some(mut actual)) = (check, shown(&machine.vm)) else {
        return Ok(executed);
    };
    if actual.len() > MOST_BYTES {
        actual.replace_range(actual.floor_char_boundary(MOST_BYTES).., "…");
    }
    let (result, expected) = (&mut executed.result, expected.trim());
    let mut diff = Vec::new();
    match ending {
        Ending::Exited { status: 0 } => (result.verdict, result.message) = (Verdict::Passed, None),
        Ending::Threw { .. } => {}
        _ if expected.is_empty() => result.message = None,
        _ => {
            result.message = Some(format!("{} should give {expected}, but gives {actual}.", call.trim()));
            diff = diff::lines(&format!("{expected}\n"), &format!("{actual}\n"));
        }
    }
    result.check = Some(CheckResult { actual, input: String::new(), diff });
    Ok(executed)
}
