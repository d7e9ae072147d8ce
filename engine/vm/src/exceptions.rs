//! Making exceptions, finding their handlers, and stack traces.

use crate::classes::{self, Class};
use crate::classfile::{Flags, Name, Type};
use crate::code::Stub;
use crate::heap::collector;
use crate::machine::{Machine, Raise, Step, Trap};
use crate::stack::Stack;
use crate::{Fault, Probe, Ref, StackFrame, Stop};
use crate::{mirrors, strings, threads, tracing};

/// As in HotSpot.
const MAX_TRACE_DEPTH: usize = 1024;

/// The stop for a trap that came when Java code had no way to handle it.
pub fn unrecoverable(trap: Trap) -> Stop {
    let reason = match trap {
        Trap::Stop(stop) => return *stop,
        Trap::Raise(raise) => format!("{}: {}", raise.class, raise.message.as_deref().unwrap_or_default()),
        Trap::Throw(_) | Trap::Retry => "an exception could not be made".to_owned(),
    };
    Stop::Fault(Fault::BrokenLibrary(reason))
}

/// Makes one of the VM's own exceptions. No constructor runs, so this works on a full stack and in a full heap.
pub fn create(m: &mut Machine, raise: &Raise) -> Step<Ref> {
    const THROWABLE: &str = "java/lang/Throwable";
    let class = classes::resolve(m, &raise.class)?;
    if m.heap.allocator.is_overdue() {
        collector::collect_within_bounds(m)?;
    }
    let exception = m.heap.allocate(class, m.classes[class].instance.size);
    let message = raise.message.as_ref().map_or(Ref::NULL, |message| strings::create(m, message));
    m.set(exception, "detailMessage", message);
    m.set(exception, "cause", exception);
    m.set(exception, "stackTrace", m.get_static(THROWABLE, "UNASSIGNED_STACK"));
    m.set(exception, "suppressedExceptions", m.get_static(THROWABLE, "SUPPRESSED_SENTINEL"));
    if *raise.class == *"java/lang/NullPointerException" {
        // A message can be worked out only for an instruction that the trace shows.
        m.set(exception, "extendedMessageState", if is_visible(m, m.state.stack.top.pc) { 1 } else { 2 });
    }
    record_trace(m, exception, 0);
    Ok(exception)
}

pub fn failed_cast(m: &Machine, from: &Class, to: &Class) -> Trap {
    let home = |class: &Class| match mirrors::module(m, class.ancestors[0]) {
        Some(module) => format!("module {module} of loader 'bootstrap'"),
        None => "unnamed module of loader 'app'".to_owned(),
    };
    let (from_home, to_home, from, to) = (home(from), home(to), from.java_name(), to.java_name());
    let homes = match from_home == to_home {
        true => format!("{from} and {to} are in {to_home}"),
        false => format!("{from} is in {from_home}; {to} is in {to_home}"),
    };
    Trap::raise("java/lang/ClassCastException", format!("class {from} cannot be cast to class {to} ({homes})"))
}

/// Pops frames until one handles the exception. If none does, the host's call or the thread ends.
pub fn unwind(m: &mut Machine, exception: Ref) -> Result<(), Stop> {
    loop {
        let pc = m.state.stack.top.pc;
        let Some((site, method)) = m.code.site(pc).map(|(site, method)| (site, method.clone())) else {
            if pc == Stub::Call.pc() {
                m.state.stack.pop();
                continue;
            }
            match pc == Stub::StartThread.pc() {
                true => threads::end_running(m),
                false => m.state.outcome = Some(Stop::Threw(exception)),
            }
            return Ok(());
        };
        let translation = &method.translation;
        if translation.lock.is_none_or(|(_, locked_from)| pc - method.start >= locked_from) {
            // Names are enough to match by, as there is one namespace, and so no handler's class is ever loaded.
            let is_a = |name: &Name| {
                m.classes.lineage(m.class_of(exception).ancestors[0]).any(|id| m.classes[id].name == *name)
            };
            let mut catches =
                translation.catches.iter().filter(|catch| catch.handler.covers.contains(&site.instruction));
            let catch = catches.find(|catch| catch.handler.catches.as_ref().is_none_or(is_a));
            if translation.has_probes {
                tracing::pass_thrown(m, if catch.is_some() { Probe::Catch } else { Probe::Escape }, exception)?;
            }
            if let Some(catch) = catch {
                m.state.stack.set(translation.exception, exception);
                tracing::note_unexplained(m, translation.exception..translation.exception + 1);
                m.state.stack.top.pc = method.start + catch.offset;
                m.state.clock.steps += u64::from(catch.cost);
                return Ok(());
            }
            if let Some((lock, _)) = translation.lock {
                // If unbalanced code has already left the monitor, the first exception is still the one to report.
                let _ = threads::exit_monitor(m, m.state.stack.get(lock).reference(), 1);
            }
        }
        m.state.stack.pop();
    }
}

pub fn is_visible(m: &Machine, pc: u32) -> bool {
    m.code.site(pc).is_some_and(|(_, method)| !method.translation.hidden)
}

/// The instructions that a stack trace shows, after skipping some frames.
pub fn visible_frames(m: &Machine, stack: &Stack, skipped: usize) -> Vec<u32> {
    let frames = stack.frames().skip(skipped).map(|frame| frame.pc);
    frames.filter(|&pc| is_visible(m, pc)).take(MAX_TRACE_DEPTH).collect()
}

/// Stores the running thread's frames in a `Throwable`, as an array of program counters that Java code never reads.
pub fn record_trace(m: &mut Machine, throwable: Ref, skipped: usize) {
    let frames = visible_frames(m, &m.state.stack, skipped);
    let trace = m.heap.allocate_array(m.known.ints, Type::Int, frames.len() as u32);
    (0..).zip(&frames).for_each(|(index, &pc)| m.heap.set_element(trace, index, Type::Int, pc.into()));
    m.set(throwable, "backtrace", trace);
    m.set(throwable, "depth", frames.len() as u32);
    m.state.clock.steps += frames.len() as u64;
}

/// The program counters in a `Throwable`'s `backtrace`.
pub fn backtrace(m: &Machine, trace: Ref) -> impl Iterator<Item = u32> {
    m.heap.references(trace).map(|pc| pc.0).take(MAX_TRACE_DEPTH)
}

pub fn recorded_trace(m: &Machine, throwable: Ref) -> Vec<StackFrame> {
    backtrace(m, m.get(throwable, "backtrace").reference()).filter_map(|pc| describe(m, pc)).collect()
}

pub fn current_trace(m: &Machine) -> Vec<StackFrame> {
    visible_frames(m, &m.state.stack, 0).into_iter().filter_map(|pc| describe(m, pc)).collect()
}

pub fn describe(m: &Machine, pc: u32) -> Option<StackFrame> {
    fn last_before<T: Copy>(table: &[(u32, T)], instruction: u32) -> Option<T> {
        table[..table.partition_point(|entry| entry.0 <= instruction)].last().map(|entry| entry.1)
    }
    let (site, installed) = m.code.site(pc)?;
    let method = &m.classes[site.method];
    let class = &m.classes[method.class];
    Some(StackFrame {
        class: class.name.to_string(),
        method: method.info.name.to_string(),
        file: class.file.attributes.text("SourceFile").map(|file| file.to_string()),
        line: last_before(&installed.translation.lines, site.instruction).map(u32::from),
        span: last_before(&installed.translation.statements, site.instruction),
        is_user: class.is_user(),
    })
}

/// Fills a `StackTraceElement` with the frame at `pc`.
pub fn fill_element(m: &mut Machine, element: Ref, pc: u32) {
    let (Some(frame), Some((site, _))) = (describe(m, pc), m.code.site(pc)) else { return };
    let method = &m.classes[site.method];
    let line = if method.info.flags.any(Flags::NATIVE) { -2 } else { frame.line.map_or(-1, |line| line as i32) };
    let module = mirrors::module(m, method.class).map(str::to_owned);
    let loader = module.is_none().then(|| "app".to_owned());
    let texts = [
        ("declaringClass", Some(m.classes[method.class].java_name())),
        ("methodName", Some(frame.method)),
        ("fileName", frame.file),
        ("moduleName", module),
        ("classLoaderName", loader),
    ];
    for (field, text) in texts {
        let string = text.map_or(Ref::NULL, |text| strings::intern_text(m, &text));
        m.set(element, field, string);
    }
    m.set(element, "lineNumber", line);
}
