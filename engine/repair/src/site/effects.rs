//! Which calls and expressions change nothing, so that a patch may add them anywhere.

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Code, Expr, ExprKind};
use darn_semantics::{ClassId, MethodId, Type};

use super::{Scope, Site};

/// By convention, methods with names that start so only look at their objects.
const OBSERVERS: [&str; 19] = [
    "get",
    "is",
    "has",
    "contains",
    "size",
    "length",
    "count",
    "equals",
    "compareTo",
    "indexOf",
    "lastIndexOf",
    "peek",
    "startsWith",
    "endsWith",
    "charAt",
    "matches",
    "empty",
    "unmodifiable",
    "copyOf",
];
const IMMUTABLE: [&str; 5] =
    ["java/lang/String", "java/lang/Math", "java/lang/StrictMath", "java/math/BigInteger", "java/math/BigDecimal"];
/// Calls within the file are followed so deep.
const DEPTH: u32 = 3;

impl Site<'_> {
    /// Whether a method gives a result, and does nothing else.
    pub fn is_observer(&self, id: MethodId) -> bool {
        self.is_observer_within(id, DEPTH)
    }

    fn is_observer_within(&self, id: MethodId, depth: u32) -> bool {
        let (method, class) = (self.program.method(id), self.program.class(id.class));
        let is_its_code = |code: &&Code| matches!(code, Code::Method { method, .. } if *method == id);
        let is_named_so = OBSERVERS.iter().any(|start| method.name.starts_with(start)) && !method.name.contains("And");
        match self.bodies.iter().map(|body| &body.code).find(is_its_code) {
            _ if method.result == Type::Void || !method.throws.is_empty() || id.class == ClassId::OBJECT => false,
            _ if method.name == "random" || method.name == "hashCode" => false,
            Some(code) if depth > 0 => {
                let mut writes = Writes { site: self, depth, is_found: false };
                visit::walk_code(&mut writes, code);
                !writes.is_found
            }
            _ => is_named_so || IMMUTABLE.contains(&&*class.binary_name) || id.class.boxed().is_some(),
        }
    }

    /// Whether an expression from elsewhere in the method has no effect, and means the same here.
    pub fn can_repeat(&self, expression: &Expr, scope: &Scope) -> bool {
        let can = |inner: &Expr| self.can_repeat(inner, scope);
        match &expression.bare().kind {
            ExprKind::Literal | ExprKind::Null | ExprKind::This(_) => true,
            ExprKind::Local(id) => {
                let local = self.body.local(*id);
                scope.variables.iter().any(|it| !it.is_field && it.name == *local.name && it.ty == local.ty)
            }
            ExprKind::Field(access) => {
                let is_known =
                    |name: &str| scope.variables.iter().any(|it| it.name.trim_start_matches("this.") == name);
                let field = self.program.field(access.field);
                let receiver = access.receiver.as_ref().filter(|it| !matches!(it.kind, ExprKind::This(_)));
                receiver.map_or_else(|| field.flags.is_static() || is_known(&field.name), can)
            }
            ExprKind::ArrayLength(inner) | ExprKind::Cast(inner) => can(inner),
            ExprKind::Unary { op, operand, .. } => !op.assigns() && can(operand),
            ExprKind::Index { array: left, index: right } | ExprKind::Binary { left, right, .. } => {
                can(left) && can(right)
            }
            ExprKind::Call(call) => {
                !self.is_in(call.method)
                    && self.is_observer(call.method)
                    && call.receiver.iter().chain(&call.arguments.values).all(can)
            }
            _ => false,
        }
    }

    pub fn is_in(&self, method: MethodId) -> bool {
        matches!(self.around.code, Code::Method { method: own, .. } if *own == method)
    }
}

/// Looks for a write to anything but a local variable.
struct Writes<'s> {
    site: &'s Site<'s>,
    depth: u32,
    is_found: bool,
}

impl<'t> Visitor<'t> for Writes<'_> {
    fn expression(&mut self, expression: &'t Expr) {
        let is_shared = |target: &Expr| !matches!(target.bare().kind, ExprKind::Local(_));
        self.is_found |= match &expression.kind {
            _ if self.is_found => return,
            ExprKind::Assign { target, .. } => is_shared(target),
            ExprKind::CompoundAssign(assign) => is_shared(&assign.target),
            ExprKind::Unary { op, operand, .. } => op.assigns() && is_shared(operand),
            ExprKind::Call(call) => {
                // What is too deep to follow is most often a recursion.
                let is_followed = self.site.program.method(call.method).location.is_none() || self.depth > 1;
                is_followed && !self.site.is_observer_within(call.method, self.depth - 1)
            }
            _ => false,
        };
        visit::walk_expression(self, expression);
    }
}
