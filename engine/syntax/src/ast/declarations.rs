use std::sync::Arc;

use darn_text::Span;

use super::{Block, Expr, Ident, QualifiedName, Type, TypeParameter};

/// One file. A `module-info.java` is read and yields no classes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CompilationUnit {
    pub package: Option<PackageDecl>,
    pub imports: Vec<Import>,
    /// A compact source file (JLS 7.3) has exactly one, with `is_implicit` set, which holds all else.
    pub classes: Vec<Arc<ClassDecl>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PackageDecl {
    pub annotations: Vec<Annotation>,
    pub name: QualifiedName,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub kind: ImportKind,
    /// Without any `.*`.
    pub name: QualifiedName,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Single,
    OnDemand,
    StaticSingle,
    StaticOnDemand,
    Module,
}

/// Modifiers as written. A repeated one is reported and kept once; whether they are allowed is left to later passes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifiers {
    pub keywords: Vec<(Modifier, Span)>,
    pub annotations: Vec<Annotation>,
}

impl Modifiers {
    pub fn has(&self, modifier: Modifier) -> bool {
        self.span_of(modifier).is_some()
    }

    pub fn span_of(&self, modifier: Modifier) -> Option<Span> {
        self.keywords.iter().find(|(written, _)| *written == modifier).map(|&(_, span)| span)
    }

    pub fn is_empty(&self) -> bool {
        self.keywords.is_empty() && self.annotations.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    Public,
    Protected,
    Private,
    Abstract,
    Default,
    Static,
    Final,
    Sealed,
    NonSealed,
    Transient,
    Volatile,
    Synchronized,
    Native,
    Strictfp,
}

impl Modifier {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Protected => "protected",
            Self::Private => "private",
            Self::Abstract => "abstract",
            Self::Default => "default",
            Self::Static => "static",
            Self::Final => "final",
            Self::Sealed => "sealed",
            Self::NonSealed => "non-sealed",
            Self::Transient => "transient",
            Self::Volatile => "volatile",
            Self::Synchronized => "synchronized",
            Self::Native => "native",
            Self::Strictfp => "strictfp",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    pub name: QualifiedName,
    /// `@A(x)` has one element, named `value`, whose name has an empty span.
    pub elements: Vec<(Ident, ElementValue)>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElementValue {
    Expr(Expr),
    Annotation(Annotation),
    Array(Vec<ElementValue>, Span),
}

impl ElementValue {
    pub fn span(&self) -> Span {
        match self {
            Self::Expr(expr) => expr.span,
            Self::Annotation(annotation) => annotation.span,
            Self::Array(_, span) => *span,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// A class of any kind. The body of an anonymous class or an enum constant is a `Class` with an empty name.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassDecl {
    pub modifiers: Modifiers,
    pub kind: ClassKind,
    pub name: Ident,
    /// The class that a compact source file declares. It is named after the file, and its name has an empty span.
    pub is_implicit: bool,
    /// For a local or anonymous class, the N in `Outer$N` or `Outer$NLocal`, counted from 1; otherwise 0.
    pub ordinal: u32,
    pub type_parameters: Vec<TypeParameter>,
    pub components: Vec<Parameter>,
    pub superclass: Option<Type>,
    /// What a class `implements`, or an interface `extends`.
    pub interfaces: Vec<Type>,
    pub permits: Vec<Type>,
    pub constants: Vec<EnumConstant>,
    pub members: Vec<Member>,
    /// From `{` to `}`.
    pub body_span: Span,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnumConstant {
    pub annotations: Vec<Annotation>,
    pub name: Ident,
    pub arguments: Vec<Expr>,
    pub body: Option<Arc<ClassDecl>>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    Field(VariableDecl),
    Method(Box<MethodDecl>),
    Initializer { is_static: bool, body: Block },
    Class(Arc<ClassDecl>),
}

/// A field or local variable declaration: `final int a = 1, b[];`.
#[derive(Clone, Debug, PartialEq)]
pub struct VariableDecl {
    pub modifiers: Modifiers,
    pub declarators: Vec<Declarator>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declarator {
    /// The declaration's type, with any brackets after this name applied.
    pub ty: Type,
    pub name: Ident,
    /// May be an [`ExprKind::ArrayInit`](super::ExprKind::ArrayInit).
    pub init: Option<Expr>,
    /// From the name to the end of the initialiser.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MethodDecl {
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub kind: MethodKind,
    pub name: Ident,
    /// Without any receiver parameter.
    pub parameters: Vec<Parameter>,
    pub throws: Vec<Type>,
    /// An annotation element's `default`.
    pub default_value: Option<ElementValue>,
    pub body: Option<Block>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MethodKind {
    Method { result: Type },
    Constructor,
    CompactConstructor,
}

/// A method's parameter, a record's component, or the variable of a `for (x : xs)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub modifiers: Modifiers,
    /// The whole type: an array for `T... xs` and for `T xs[]`.
    pub ty: Type,
    pub is_varargs: bool,
    pub name: Ident,
    pub span: Span,
}
