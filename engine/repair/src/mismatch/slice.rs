//! A backward slice: the statements that a run has entered, and on whose values or choices some lines depend.

use std::collections::{BTreeSet, VecDeque};

use darn_compiler::Compiler;
use darn_protocol::Location;
use darn_runner::{Program, Statement};
use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Code, Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_semantics::{FieldId, MethodId};
use darn_text::FileId;

use crate::cases::Case;

const MOST_SOURCES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// In the body with this number.
    Local(usize, LocalId),
    Field(FieldId),
    Result(MethodId),
    Arguments(MethodId),
    /// The choice that the statement with this number makes.
    Choice(usize),
}

struct Node {
    statement: Statement,
    reads: Vec<Place>,
    writes: Vec<Place>,
}

/// Nearest first. With no lines, the slice is of what the program's methods return.
pub fn sources(
    compiler: &Compiler,
    program: &Program,
    case: &Case,
    lines: &[Location],
    is_program: &dyn Fn(FileId) -> bool,
) -> Vec<Location> {
    let mut graph =
        Graph { nodes: Vec::new(), open: Vec::new(), file: FileId(0), body: 0, method: None, parameters: Vec::new() };
    for file in BTreeSet::from_iter(case.coverage.keys().map(|statement| statement.file)) {
        for body in compiler.bodies(file).iter() {
            (graph.method, graph.parameters) = match &body.code {
                Code::Method { method, parameters, .. } => (Some(*method), parameters.clone()),
                _ => (None, Vec::new()),
            };
            (graph.file, graph.body) = (file, graph.body + 1);
            visit::walk_code(&mut graph, &body.code);
        }
    }
    let nodes = Vec::from_iter(graph.nodes.iter().filter(|node| case.coverage.contains_key(&node.statement)));
    let line_of = |node: &Node| program.location(node.statement).whole_line();
    let is_seed = |node: &Node| match lines {
        [] => node.writes.iter().any(|place| matches!(place, Place::Result(_))),
        _ => lines.iter().any(|line| line.clone().whole_line() == line_of(node)),
    };
    let mut queue = VecDeque::from_iter((0..nodes.len()).rev().filter(|&at| is_seed(nodes[at])));
    let (mut seen, mut found) = (BTreeSet::from_iter(queue.clone()), Vec::<Location>::new());
    while let Some(node) = queue.pop_front().map(|at| nodes[at]).filter(|_| found.len() < MOST_SOURCES) {
        let location = program.location(node.statement);
        if is_program(node.statement.file) && found.iter().all(|it| it.clone().whole_line() != line_of(node)) {
            found.push(location);
        }
        let feeds = |at: &usize| nodes[*at].writes.iter().any(|place| node.reads.contains(place));
        queue.extend((0..nodes.len()).rev().filter(feeds).filter(|&at| seen.insert(at)));
    }
    found
}

struct Graph {
    nodes: Vec<Node>,
    /// The statements that the visit is within.
    open: Vec<usize>,
    file: FileId,
    body: usize,
    method: Option<MethodId>,
    parameters: Vec<LocalId>,
}

impl Graph {
    /// The variable that holds a value, or the array or object of which it is part.
    fn place(&self, expression: &Expr) -> Option<Place> {
        match &expression.bare().kind {
            ExprKind::Local(local) => Some(Place::Local(self.body, *local)),
            ExprKind::Field(access) => Some(Place::Field(access.field)),
            ExprKind::Index { array, .. } => self.place(array),
            _ => None,
        }
    }

    fn note(&mut self, reads: impl IntoIterator<Item = Place>, writes: impl IntoIterator<Item = Place>) {
        if let Some(&at) = self.open.last() {
            self.nodes[at].reads.extend(reads);
            self.nodes[at].writes.extend(writes);
        }
    }
}

impl<'t> Visitor<'t> for Graph {
    fn statement(&mut self, statement: &'t Stmt) {
        if let StmtKind::Block(block) = &statement.kind {
            return self.block(block);
        }
        let (own, body) = (self.nodes.len(), self.body);
        let mut writes = match &statement.kind {
            StmtKind::Locals(all) => {
                all.iter().filter(|it| it.value.is_some()).map(|it| Place::Local(body, it.local)).collect()
            }
            StmtKind::ForEach { variable, .. } => vec![Place::Local(body, *variable)],
            StmtKind::Return(Some(_)) => Vec::from_iter(self.method.map(Place::Result)),
            _ => Vec::new(),
        };
        writes.push(Place::Choice(own));
        let reads = Vec::from_iter(self.open.last().map(|&outer| Place::Choice(outer)));
        self.nodes.push(Node { statement: Statement { file: self.file, span: statement.span }, reads, writes });
        self.open.push(own);
        visit::walk_statement(self, statement);
        self.open.pop();
    }

    fn expression(&mut self, expression: &'t Expr) {
        match &expression.kind {
            ExprKind::Local(local) if self.parameters.contains(local) => {
                self.note(self.place(expression).into_iter().chain(self.method.map(Place::Arguments)), None);
            }
            ExprKind::Local(_) | ExprKind::Field(_) => self.note(self.place(expression), None),
            ExprKind::Assign { target, .. } => self.note(None, self.place(target)),
            ExprKind::CompoundAssign(assign) => self.note(None, self.place(&assign.target)),
            ExprKind::Unary { op, operand, .. } if op.assigns() => self.note(None, self.place(operand)),
            ExprKind::Call(call) => self.note([Place::Result(call.method)], [Place::Arguments(call.method)]),
            ExprKind::New(new) => self.note(None, [Place::Arguments(new.constructor)]),
            _ => {}
        }
        // A call whose result is not used is there to change its object. Printing changes nothing that is read.
        if let ExprKind::Call(call) = &expression.kind
            && self.open.last().is_some_and(|&at| self.nodes[at].statement.span.start == expression.span.start)
        {
            let receiver = call.receiver.as_ref().and_then(|receiver| self.place(receiver));
            self.note(None, receiver.filter(|place| matches!(place, Place::Local(..))));
        }
        visit::walk_expression(self, expression);
    }
}
