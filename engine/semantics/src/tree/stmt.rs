use darn_text::Span;

use super::{Arguments, ClassDef, Expr, LocalId};
use crate::{Constant, FieldId, MethodId, Name, Type};

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    /// Not written as a statement: `super()`, or the `yield` or `return` of the expression after an arrow.
    pub implicit: bool,
}

/// Names a loop, switch or labelled statement that jumps go to. Unique within a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetId(pub u32);

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Locals(Vec<Declarator>),
    Class(Box<ClassDef>),
    Expr(Expr),
    ConstructorCall(Box<ConstructorCall>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        target: TargetId,
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        target: TargetId,
        body: Box<Stmt>,
        condition: Expr,
    },
    For {
        target: TargetId,
        init: Vec<Stmt>,
        condition: Option<Expr>,
        update: Vec<Expr>,
        body: Box<Stmt>,
    },
    /// Over an array or an `Iterable`. Each element, of type `element`, is converted to the variable's type.
    ForEach {
        target: TargetId,
        variable: LocalId,
        iterable: Expr,
        element: Type,
        body: Box<Stmt>,
    },
    /// `break label` goes to this statement's target, and `continue label` to that of the loop.
    Labeled {
        target: TargetId,
        label: Name,
        body: Box<Stmt>,
    },
    Switch(Box<Switch>),
    Break(TargetId),
    Continue(TargetId),
    Yield {
        target: TargetId,
        value: Expr,
    },
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized {
        lock: Expr,
        body: Block,
    },
    Assert {
        condition: Expr,
        message: Option<Expr>,
    },
    Error,
}

#[derive(Clone, Debug)]
pub struct Declarator {
    pub local: LocalId,
    pub value: Option<Expr>,
    pub span: Span,
}

/// `this(…)` or `super(…)`. An enum's implicit `super()` names `Enum(String, int)` and has no arguments.
#[derive(Clone, Debug)]
pub struct ConstructorCall {
    pub is_super: bool,
    pub constructor: MethodId,
    /// The superclass's enclosing instance, if it has one. Always `None` for `this(…)`.
    pub outer: Option<Expr>,
    pub arguments: Arguments,
    pub throws: Vec<Type>,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Resource {
    /// `None` where the resource names an existing variable.
    pub local: Option<LocalId>,
    pub value: Expr,
    pub close: MethodId,
    /// What `close` throws.
    pub throws: Vec<Type>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub types: Vec<(Type, Span)>,
    pub parameter: LocalId,
    pub body: Block,
    pub span: Span,
}

/// A switch statement or expression. Labels are checked for type and duplicates, not dominance or exhaustiveness.
#[derive(Clone, Debug)]
pub struct Switch {
    pub target: TargetId,
    /// In its own type: a boxed selector is not unboxed.
    pub selector: Expr,
    pub cases: Vec<Case>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub labels: Vec<Label>,
    pub guard: Option<Expr>,
    /// Written with `->`, so it never falls through, and the body is one statement.
    pub is_rule: bool,
    pub body: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub kind: LabelKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum LabelKind {
    /// A [`Constant::Int`] or a [`Constant::String`].
    Constant(Constant),
    EnumConstant(FieldId),
    Null,
    Default,
    Pattern(Pattern),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    /// The type tested for; for `var` and `_`, the component's.
    pub ty: Type,
    /// A type pattern that every value of the matched type passes. Nested in a record pattern, it matches null too.
    pub is_unconditional: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    /// `None` binds nothing: `_` or `Type _`.
    Type(Option<LocalId>),
    Record(Vec<Component>),
}

#[derive(Clone, Debug)]
pub struct Component {
    pub accessor: MethodId,
    /// The component's type in the record pattern's type.
    pub ty: Type,
    pub pattern: Pattern,
}
