//! The typed tree: the source's shape, with every name resolved and every expression typed.
//!
//! What the source leaves unsaid is spelled out and marked `implicit`: `this.` before a member, `super()` in a
//! constructor, the array of a variable-arity call, and every conversion to or from a primitive type.
//!
//! Conversions between reference types are not marked. After erasure a value may have a wider type than its use
//! needs (a call that returns `T`, an intersection type), and code generation casts it there.
//!
//! A statement cannot be compiled if it holds the span of an error, an `Error` node, or an expression or variable
//! whose type [is erroneous](Type::is_erroneous). The last two may stem from a mistake reported elsewhere.

mod expr;
mod stmt;
pub mod visit;

use darn_text::{Diagnostic, Span};

pub use self::expr::*;
pub use self::stmt::*;
use crate::cursor::Marked;
use crate::names::Scope;
use crate::symbols::Lease;
use crate::{ClassId, Constant, FieldId, MethodId, Name, Type};

/// A member that holds code. Each can be attributed alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unit {
    /// A method or constructor with a body, or an implicit constructor.
    Method(MethodId),
    /// A field with an initialiser, or an enum constant.
    Field(FieldId),
    /// An initialiser block, by its position among the class's declared members.
    Initializer(ClassId, u32),
}

impl Unit {
    pub fn class(self) -> ClassId {
        match self {
            Self::Method(method) => method.class,
            Self::Field(field) => field.class,
            Self::Initializer(class, _) => class,
        }
    }
}

/// One attributed [`Unit`]. The local classes in it live as long as it does.
pub struct Body {
    pub code: Code,
    /// Every local variable and parameter, those of lambdas and local classes included.
    pub locals: Vec<Local>,
    pub diagnostics: Vec<Diagnostic>,
    /// What is in scope at the start of each statement.
    pub(crate) scopes: Vec<(Span, Scope)>,
    pub(crate) marked: Option<Marked>,
    pub(crate) _lease: Lease,
}

impl Body {
    pub fn local(&self, id: LocalId) -> &Local {
        &self.locals[id.index()]
    }
}

#[derive(Clone, Debug)]
pub enum Code {
    /// A constructor's block holds exactly one top-level [`StmtKind::ConstructorCall`], unless that call was
    /// erroneous. Code generation adds the field assignments of a compact or implicit canonical constructor.
    Method {
        method: MethodId,
        parameters: Vec<LocalId>,
        body: Block,
    },
    /// The value has the field's type; an enum constant's is an [`ExprKind::New`].
    Field {
        field: FieldId,
        span: Span,
        value: Expr,
    },
    Initializer {
        class: ClassId,
        is_static: bool,
        body: Block,
    },
}

/// A local or anonymous class, or a member class of one.
#[derive(Clone, Debug)]
pub struct ClassDef {
    pub class: ClassId,
    pub span: Span,
    /// In source order.
    pub code: Vec<Code>,
    pub member_classes: Vec<ClassDef>,
}

/// An index into [`Body::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u32);

impl LocalId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Local {
    /// `_` for an unnamed variable.
    pub name: Name,
    /// Of the name in its declaration.
    pub span: Span,
    pub ty: Type,
    pub kind: LocalKind,
    /// Declared `final`, or implicitly so as a resource or a multi-catch parameter.
    pub is_final: bool,
    /// The value of a constant variable (JLS 4.12.4).
    pub constant: Option<Constant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Variable,
    /// Of a method, constructor or lambda.
    Parameter,
    CatchParameter,
    Resource,
    /// Declared by a pattern.
    Binding,
    /// Part of the lambda that stands for a method reference.
    Implicit,
}
