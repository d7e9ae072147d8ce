use std::sync::Arc;

use darn_text::Span;

use super::{ClassDecl, Expr, Ident, Modifiers, Parameter, Type, VariableDecl};

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub statements: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Block(Block),
    Empty,
    Local(VariableDecl),
    Class(Arc<ClassDecl>),
    /// The parser reports an expression that may not stand alone, and keeps it.
    Expr(Expr),
    /// `this(...);`, `super(...);` or `outer.super(...);`, wherever it was written.
    ConstructorCall(Box<ConstructorCall>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    Do {
        body: Box<Stmt>,
        condition: Expr,
    },
    /// `init` is one `Local` or any number of `Expr` statements; `update` holds `Expr` statements.
    For {
        init: Vec<Stmt>,
        condition: Option<Expr>,
        update: Vec<Stmt>,
        body: Box<Stmt>,
    },
    ForEach {
        variable: Box<Parameter>,
        iterable: Expr,
        body: Box<Stmt>,
    },
    Labeled {
        label: Ident,
        body: Box<Stmt>,
    },
    Switch(Box<Switch>),
    Break(Option<Ident>),
    Continue(Option<Ident>),
    Yield(Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Synchronized {
        lock: Expr,
        body: Block,
    },
    Try(Box<Try>),
    Assert {
        condition: Expr,
        message: Option<Expr>,
    },
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConstructorCall {
    pub is_super: bool,
    /// Of `this` or `super`.
    pub keyword_span: Span,
    pub qualifier: Option<Expr>,
    pub type_arguments: Vec<Type>,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    /// Has one declarator.
    Declaration(VariableDecl),
    /// A name or a field access.
    Variable(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Catch {
    pub modifiers: Modifiers,
    /// Several for `catch (A | B e)`.
    pub types: Vec<Type>,
    pub name: Ident,
    pub body: Block,
    pub span: Span,
}

/// A switch statement or expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub selector: Expr,
    pub cases: Vec<Case>,
    pub span: Span,
}

/// One `case` or `default`. `case 1: case 2: f();` is two cases, the first without statements.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    pub guard: Option<Expr>,
    pub body: CaseBody,
    /// From `case` or `default` up to the `:` or `->`.
    pub label_span: Span,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseLabel {
    /// A constant, an enum constant or `null`.
    Expr(Expr),
    Pattern(Pattern),
    Default(Span),
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseBody {
    /// After `:`.
    Statements(Vec<Stmt>),
    /// After `->`: a `Block`, a `Throw`, or an expression, which is a `Yield` in a switch expression and an `Expr` in a
    /// switch statement.
    Rule(Box<Stmt>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PatternKind {
    /// `String s`, `var x` or `String _`.
    Type {
        modifiers: Modifiers,
        ty: Type,
        name: Ident,
    },
    Record {
        ty: Type,
        components: Vec<Pattern>,
    },
    /// `_`, only inside a record pattern.
    Any,
}
