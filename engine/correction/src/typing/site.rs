//! The place of an error: the tree around it, and what names mean there.

use darn_compiler::Compiler;
use darn_semantics::{Cursor, Location, MethodId, Primitive, Program, Signature, Type, VariableInScope};
use darn_syntax::ast::{Block, Call, CompilationUnit, Expr, ExprKind, Ident, MethodDecl, Node, Stmt};
use darn_text::{Diagnostic, Edit, FileId, Span};

use crate::oddness::is_primary;
use crate::text::{Text, wrap};

/// How many variables are offered where any might do.
const NEAREST_VARIABLES: usize = 25;

pub struct Site<'a> {
    pub sources: &'a darn_runner::Program,
    pub compiler: &'a Compiler,
    pub program: &'a Program,
    pub unit: &'a CompilationUnit,
    pub text: &'a Text<'a>,
    pub file: FileId,
    pub span: Span,
    pub message: &'a str,
    /// The error's first token.
    pub at: usize,
    /// The nodes that hold the error, from the inside out.
    pub path: Vec<Node<'a>>,
    pub cursor: Cursor<'a>,
}

impl<'a> Site<'a> {
    pub fn new(
        sources: &'a darn_runner::Program,
        compiler: &'a Compiler,
        text: &'a Text<'a>,
        error: &'a Diagnostic,
    ) -> Self {
        let &Diagnostic { file, span, .. } = error;
        let (program, unit) = (compiler.program(), compiler.syntax(file));
        let path = unit.path(span).into_iter().rev().collect();
        let (at, cursor) = (text.index(span.start), program.cursor(file, span.start));
        Self { sources, compiler, program, unit, text, file, span, message: &error.message, at, path, cursor }
    }

    /// The text that the error points at.
    pub fn written(&self) -> &'a str {
        self.text.slice(self.span)
    }

    pub fn source(&self, expr: &Expr) -> &'a str {
        self.text.slice(expr.span)
    }

    /// From the inside out, within the innermost statement.
    pub fn expressions(&self) -> impl Iterator<Item = &'a Expr> {
        self.path.iter().map_while(|node| node.expression())
    }

    pub fn expression(&self) -> Option<&'a Expr> {
        self.expressions().next()
    }

    pub fn parent(&self) -> Option<&'a Expr> {
        self.expressions().nth(1)
    }

    pub fn statement(&self) -> Option<&'a Stmt> {
        self.path.iter().find_map(|node| node.statement())
    }

    pub fn block(&self) -> Option<&'a Block> {
        self.path.iter().find_map(|node| if let Node::Block(block) = node { Some(*block) } else { None })
    }

    pub fn method(&self) -> Option<&'a MethodDecl> {
        self.path.iter().find_map(|node| node.method())
    }

    /// The call whose name has the error.
    pub fn call(&self) -> Option<&'a Call> {
        match &self.expression()?.kind {
            ExprKind::Call(call) if call.name.span == self.span => Some(call),
            _ => None,
        }
    }

    /// The statement before which something can be declared for all of a span: one that stands directly in a block.
    pub fn statement_holding(&self, span: Span) -> Option<&'a Stmt> {
        let in_block = |pair: &[Node<'a>]| matches!(pair[1], Node::Block(block) if block.span.contains(span));
        self.path.windows(2).find(|pair| in_block(pair))?[0].statement()
    }

    pub fn before(&self, statement: &Stmt, new: &str) -> Edit {
        self.text.statement_before(self.text.index(statement.span.start), new)
    }

    /// Declares a field after those that the class starts with.
    pub fn new_field(&self, declaration: &str) -> Option<Edit> {
        let members = self.path.iter().find(|node| matches!(node, Node::Class(_)))?.children();
        let fields = members.iter().take_while(|member| member.variables().is_some()).count();
        let next = self.text.index(members.get(fields)?.span().start);
        let spacing = if fields == 0 { self.text.line_end() } else { "" };
        Some(match next.checked_sub(1) {
            Some(last) => self.text.line_after(last, self.text.indentation(next), &[declaration, spacing].concat()),
            None => self.text.statement_before(next, declaration),
        })
    }

    /// The tokens of the method, or else of the file, that are this simple name.
    pub fn mentions(&self, name: &str) -> impl Iterator<Item = usize> {
        let tokens = self.method().map_or(self.text.all(), |method| self.text.within(method.span));
        tokens.filter(move |&index| self.text.at(index) == name && self.text.before(index) != ".")
    }

    // Types.

    pub fn type_of(&self, expr: &Expr) -> Type {
        self.cursor.place().type_of(expr)
    }

    /// The type of an expression elsewhere in the file.
    pub fn type_at(&self, expr: &Expr) -> Type {
        self.program.cursor(self.file, expr.span.start).place().type_of(expr)
    }

    pub fn unboxed(&self, ty: &Type) -> Type {
        self.program.unboxed(ty).map_or(ty.clone(), Type::Primitive)
    }

    pub fn name_of(&self, ty: &Type) -> Option<String> {
        self.cursor.place().type_source(ty)
    }

    /// The nearest come first.
    pub fn variables(&self) -> Vec<VariableInScope> {
        let all = self.cursor.place().variables().into_iter();
        all.filter(|variable| variable.declared.is_some()).take(NEAREST_VARIABLES).collect()
    }

    /// Where the variable is declared that an expression names, if that is in this file.
    pub fn declaration_of(&self, expr: &Expr) -> Option<Span> {
        let declared = match &expr.kind {
            ExprKind::Name(name) => self.cursor.place().variables().iter().find(|it| it.name == name.name)?.declared,
            ExprKind::Field { target, name } => self.field(target, name),
            _ => None,
        };
        declared.filter(|location| location.file == self.file).map(|location| location.name)
    }

    pub fn field(&self, target: &Expr, name: &Ident) -> Option<Location> {
        let ancestors = self.program.ancestors(self.receiver(target).class()?);
        self.program.field(ancestors.iter().find_map(|&class| self.program.field_named(class, &name.name))?).location
    }

    /// The type of what stands before a dot, which may be a class.
    pub fn receiver(&self, target: &Expr) -> Type {
        let class = || self.cursor.class_named(self.source(target)).map_or(Type::Error, Type::raw);
        Some(self.type_of(target)).filter(|ty| !ty.is_erroneous()).unwrap_or_else(class)
    }

    /// All that could be called where this call is. Those that a static method cannot reach are among them.
    pub fn methods_for(&self, call: &Call) -> Vec<(MethodId, Signature)> {
        let receivers = match &call.target {
            Some(target) => vec![self.receiver(target)],
            None => self.cursor.enclosing_classes().into_iter().map(|class| self.program.class_type(class)).collect(),
        };
        receivers.iter().flat_map(|receiver| self.cursor.place().methods_of(receiver)).collect()
    }

    /// Values that people start a variable of this type at, or return for want of a better one. The likeliest come first.
    pub fn plain_values(&self, ty: &Type) -> Vec<String> {
        let values: &[&str] = match self.program.as_primitive(ty) {
            Some(Primitive::Boolean) => &["false", "true"],
            Some(Primitive::Char) => &["' '"],
            Some(_) => &["0", "-1", "1"],
            None if *ty == Type::STRING => &["\"\"", "null"],
            None => &["null"],
        };
        values.iter().map(|value| value.to_string()).collect()
    }
}

/// Puts something after an expression, such as `.length`, with any parentheses that it then needs.
pub fn select(expr: &Expr, suffix: &str) -> [Edit; 2] {
    if is_primary(expr) { wrap(expr.span, "", suffix) } else { wrap(expr.span, "(", &format!("){suffix}")) }
}
