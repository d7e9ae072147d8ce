//! The user's methods, and the points in them at which a run can be shown.
//!
//! Lines and names come from the present class files, never from the VM: behind a focus it runs methods that were
//! translated before the text last moved.

use std::rc::Rc;

use darn_classlib::readings::{Operand, Reading, Role};
use darn_protocol::{Location, Place, Position};
use darn_runner::Program;
use darn_text::{FileId, Span};
use darn_vm::{Local, MethodText, Probe, Vm};
use rustc_hash::FxHashMap;

pub struct Method {
    /// The internal name.
    pub class: Rc<str>,
    pub file: FileId,
    pub text: MethodText,
    /// Overloads share it.
    pub name: Rc<str>,
    /// In the order of the text, and each once, though a `finally` block is compiled several times.
    pub statements: Vec<Span>,
}

impl Method {
    /// As a person would say it.
    pub fn title(&self) -> String {
        let class = simple_name(&self.class);
        match (&*self.text.name, self.text.name.strip_prefix("lambda$").and_then(|rest| rest.rsplit_once('$'))) {
            ("<init>", _) => format!("new {class}"),
            ("<clinit>", _) => format!("initialiser of {class}"),
            (_, Some(("new" | "static", _))) => format!("lambda in {class}"),
            (_, Some((host, _))) => format!("lambda in {class}.{host}"),
            (name, None) => format!("{class}.{name}"),
        }
    }

    pub fn line_at(&self, instruction: u32) -> u32 {
        last_before(&self.text.lines, instruction).map_or(self.text.heading, u32::from)
    }

    /// The statement that began last.
    pub fn statement_at(&self, instruction: u32) -> u32 {
        let span = last_before(&self.text.statements, instruction);
        span.and_then(|span| self.statements.binary_search(&span).ok()).unwrap_or(0) as u32
    }

    /// The outermost condition that a branch belongs to.
    pub fn condition_at(&self, instruction: u32) -> Option<Span> {
        let (earlier, later) =
            self.text.readings.split_at(self.text.readings.partition_point(|it| it.at <= instruction));
        let is_open = |opened: &&Reading| {
            let end = later.iter().find(|it| it.span == opened.span && matches!(it.role, Role::Opened | Role::Settled));
            opened.role == Role::Opened && end.is_some_and(|end| end.role == Role::Settled)
        };
        earlier.iter().filter(is_open).map(|opened| opened.span).max_by_key(|span| span.len())
    }

    /// The variable that an instruction assigns. A store may be fused with the instruction before it.
    pub fn assigned_at(&self, instruction: u32) -> Option<Span> {
        let is_it = |it: &&Reading| it.role == Role::Assigned && (instruction..=instruction + 1).contains(&it.at);
        let stored = |it: &&Reading| it.at > instruction || it.operand == Operand::Stack;
        self.text.readings.iter().filter(is_it).find(stored).map(|reading| reading.span)
    }

    pub fn locals_at(&self, instruction: u32) -> impl Iterator<Item = &Local> {
        self.text.locals.iter().filter(move |local| local.live.contains(&instruction))
    }

    pub fn lines(&self) -> (u32, u32) {
        let lines = || self.text.lines.iter().map(|&(_, line)| u32::from(line)).chain([self.text.heading]);
        (lines().min().unwrap_or(1), lines().max().unwrap_or(1))
    }

    /// The descriptor of what it returns.
    pub fn result(&self) -> &str {
        self.text.descriptor.rsplit(')').next().unwrap_or("V")
    }
}

fn last_before<T: Copy>(table: &[(u32, T)], instruction: u32) -> Option<T> {
    table[..table.partition_point(|entry| entry.0 <= instruction)].last().map(|entry| entry.1)
}

/// A class as its source names it, from its internal name or, for an array, its descriptor.
pub fn simple_name(class: &str) -> String {
    if let Some(component) = class.strip_prefix('[') {
        let keywords = ["boolean", "byte", "char", "short", "int", "long", "float", "double"];
        let keyword = "ZBCSIJFD".find(component).map(|index| keywords[index].to_owned());
        let named = component.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')).unwrap_or(component);
        return keyword.unwrap_or_else(|| simple_name(named)) + "[]";
    }
    let unqualified = class.rsplit('/').next().unwrap_or(class);
    let own = unqualified.rsplit('$').next().unwrap_or(unqualified).trim_start_matches(|c: char| c.is_ascii_digit());
    if own.is_empty() { unqualified } else { own }.to_owned()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointId(pub u32);

#[derive(Clone)]
pub struct Point {
    pub method: Rc<Method>,
    pub probe: Probe,
    pub statement: u32,
    pub line: u32,
}

impl Point {
    pub fn at(method: Rc<Method>, probe: Probe, instruction: u32) -> Self {
        let line = if probe == Probe::Entry { method.text.heading } else { method.line_at(instruction) };
        Self { statement: method.statement_at(instruction), method, probe, line }
    }

    pub fn span(&self) -> Span {
        self.method.statements.get(self.statement as usize).copied().unwrap_or_default()
    }

    pub fn closes(&self) -> bool {
        matches!(self.probe, Probe::Return | Probe::Escape)
    }

    /// Whether passing it counts as a visit to a line of this file.
    pub fn visits(&self, line: SourceLine) -> bool {
        matches!(self.probe, Probe::Entry | Probe::Statement) && self.source_line() == line
    }

    pub fn source_line(&self) -> SourceLine {
        SourceLine { file: self.method.file, line: self.line }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SourceLine {
    pub file: FileId,
    pub line: u32,
}

pub struct Code {
    pub program: Rc<Program>,
    classes: FxHashMap<Rc<str>, Rc<[Rc<Method>]>>,
    points: Vec<Point>,
    by_address: FxHashMap<(u32, Probe), PointId>,
    by_identity: FxHashMap<(*const Method, Probe, u32, u32), PointId>,
}

impl Code {
    pub fn new(program: Rc<Program>) -> Self {
        let (classes, points, by_address, by_identity) = Default::default();
        Self { program, classes, points, by_address, by_identity }
    }

    pub fn methods(&mut self, class: &str) -> Rc<[Rc<Method>]> {
        if let Some(methods) = self.classes.get(class) {
            return methods.clone();
        }
        let program = self.program.clone();
        let texts = program
            .class(class)
            .into_iter()
            .flat_map(|class| MethodText::read_all(class.bytes.clone()).into_iter().map(|text| (class.file, text)));
        let methods: Rc<[_]> = texts.map(|(file, text)| Self::adopt(class, file, text)).collect();
        self.classes.insert(class.into(), methods.clone());
        methods
    }

    fn adopt(class: &str, file: FileId, text: MethodText) -> Rc<Method> {
        let name: Rc<str> = format!("{}.{}", class.replace('/', "."), text.name).into();
        let mut statements: Vec<Span> = text.statements.iter().map(|&(_, span)| span).collect();
        statements.sort_unstable();
        statements.dedup();
        Rc::new(Method { class: class.into(), file, text, name, statements })
    }

    /// The method that an address is in, and its instruction there.
    pub fn method_at(&mut self, vm: &Vm, address: u32) -> Option<(Rc<Method>, u32)> {
        let code = vm.code_at(address)?;
        let is_it = |method: &&Rc<Method>| method.text.name == code.method && method.text.descriptor == code.descriptor;
        Some((self.methods(&code.class).iter().find(is_it)?.clone(), code.instruction))
    }

    #[inline]
    pub fn point_at(&mut self, vm: &Vm, address: u32, probe: Probe) -> PointId {
        match self.by_address.get(&(address, probe)) {
            Some(&id) => id,
            None => self.add_point(vm, address, probe),
        }
    }

    /// All that have been met so far have lower ids than this.
    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    #[cold]
    fn add_point(&mut self, vm: &Vm, address: u32, probe: Probe) -> PointId {
        let (method, instruction) =
            self.method_at(vm, address).unwrap_or_else(|| (Self::adopt("", FileId(0), MethodText::default()), 0));
        let point = Point::at(method, probe, instruction);
        let identity = (Rc::as_ptr(&point.method), probe, point.statement, point.line);
        let id = *self.by_identity.entry(identity).or_insert_with(|| {
            self.points.push(point);
            PointId(self.points.len() as u32 - 1)
        });
        self.by_address.insert((address, probe), id);
        id
    }

    pub fn file(&self, path: &str) -> Option<FileId> {
        self.program.sources().iter().position(|source| *source.path == *path).map(|index| FileId(index as u32))
    }

    pub fn location(&self, file: FileId, line: u32) -> Location {
        self.program.locator(file).line(line).unwrap_or_else(|| {
            let start = Position { line, column: 1 };
            Location { path: self.program.source(file).path.to_string(), start, end: start }
        })
    }

    pub fn line_text(&self, file: FileId, line: u32) -> &str {
        self.text(file, self.program.locator(file).span(&self.location(file, line)))
    }

    pub fn text(&self, file: FileId, span: Span) -> &str {
        self.program.source(file).text.get(span.range()).unwrap_or_default()
    }

    /// The text, on one line.
    pub fn phrase(&self, file: FileId, span: Span) -> String {
        Vec::from_iter(self.text(file, span).lines().map(str::trim)).join(" ")
    }

    /// Those of all the classes of a file.
    pub fn methods_in(&mut self, file: FileId) -> Vec<Rc<Method>> {
        let program = self.program.clone();
        program
            .classes()
            .filter(|class| class.file == file)
            .flat_map(|class| self.methods(&class.name).to_vec())
            .collect()
    }

    /// A statement's first line.
    pub fn heading(&self, file: FileId, statement: Span) -> &str {
        self.text(file, statement).lines().next().unwrap_or_default().trim()
    }

    pub fn place(&self, point: &Point) -> Place {
        match point.probe {
            Probe::Entry => Place::Entry,
            Probe::Statement => {
                Place::Statement { number: point.statement, text: self.heading(point.method.file, point.span()).into() }
            }
            Probe::Return => Place::Return,
            Probe::Catch => Place::Catch,
            Probe::Escape => Place::Escape,
            Probe::Resume => Place::Resume,
        }
    }

    /// The keyword of a statement that is a loop.
    pub fn loop_keyword(&self, file: FileId, statement: Span) -> Option<&'static str> {
        let first = words(self.text(file, statement)).next();
        ["for", "while", "do"].into_iter().find(|&keyword| first == Some(keyword))
    }
}

impl std::ops::Index<PointId> for Code {
    type Output = Point;

    fn index(&self, id: PointId) -> &Point {
        &self.points[id.0 as usize]
    }
}

/// The names and keywords in some Java, and a few more from its literals and comments.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').filter(|word| !word.is_empty())
}
