//! Types and methods as a message names them.

use super::{Type, Variable, Wildcard};
use crate::{ClassId, Flags, MethodId, Nesting, Program};

/// Type arguments nested deeper than this are shown as `…`.
const MAX_SHOWN_DEPTH: u32 = 6;

impl Program {
    /// The type with simple names: `List<Map.Entry<K, V>>`.
    pub fn display(&self, ty: &Type) -> String {
        self.show(ty, 0)
    }

    pub(crate) fn display_all(&self, types: &[Type]) -> String {
        self.show_all(types, ", ", 0)
    }

    fn show_all(&self, types: &[Type], separator: &str, depth: u32) -> String {
        types.iter().map(|ty| self.show(ty, depth)).collect::<Vec<_>>().join(separator)
    }

    fn show(&self, ty: &Type, depth: u32) -> String {
        match ty {
            _ if depth > MAX_SHOWN_DEPTH => "…".into(),
            Type::Primitive(primitive) => primitive.keyword().into(),
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Class(id, arguments) => {
                let name = self.class_name(*id);
                match &arguments[arguments.len().saturating_sub(self.class(*id).type_parameters.len())..] {
                    [] => name,
                    own => format!("{name}<{}>", self.show_all(own, ", ", depth + 1)),
                }
            }
            Type::Array(component) => format!("{}[]", self.show(component, depth)),
            Type::Variable(Variable::Fresh(group, index)) => {
                self.show(&Type::Wildcard(group.bounds()[usize::from(*index)].wildcard.clone()), depth)
            }
            Type::Variable(variable) => self.variable_name(variable).into(),
            Type::Wildcard(Wildcard::Extends(bound)) => format!("? extends {}", self.show(bound, depth + 1)),
            Type::Wildcard(Wildcard::Super(bound)) => format!("? super {}", self.show(bound, depth + 1)),
            Type::Wildcard(Wildcard::Unbounded) | Type::Inference(_) | Type::Error => "?".into(),
            Type::Intersection(parts) => self.show_all(parts, " & ", depth + 1),
        }
    }

    /// Two types that a message contrasts, qualified if they would otherwise look alike.
    pub(crate) fn display_pair(&self, a: &Type, b: &Type) -> (String, String) {
        let shown = (self.display(a), self.display(b));
        match (a.class(), b.class()) {
            (Some(a), Some(b)) if a != b && shown.0 == shown.1 => (self.qualified_name(a), self.qualified_name(b)),
            _ => shown,
        }
    }

    /// A library's member class is better known with its outer class: `Map.Entry`.
    pub(crate) fn class_name(&self, id: ClassId) -> String {
        let class = self.class(id);
        match (class.nesting, class.enclosing) {
            (Nesting::Anonymous, _) => {
                let parent = self.parents(id).last().copied().unwrap_or(ClassId::OBJECT);
                format!("anonymous {}", self.class(parent).name)
            }
            (Nesting::Member, Some(outer)) if class.location.is_none() => {
                format!("{}.{}", self.class(outer).name, class.name)
            }
            _ => class.name.to_string(),
        }
    }

    /// `java.util.Map.Entry`.
    pub fn qualified_name(&self, id: ClassId) -> String {
        let class = self.class(id);
        match (class.nesting, class.enclosing) {
            (Nesting::Member, Some(outer)) => format!("{}.{}", self.qualified_name(outer), class.name),
            (Nesting::TopLevel, _) => class.binary_name.replace('/', "."),
            _ => self.class_name(id),
        }
    }

    /// `add(int, E)`, or `Point(int, int)` for a constructor.
    pub fn display_method(&self, id: MethodId) -> String {
        self.display_call(id, &self.method(id).parameters)
    }

    /// As [`display_method`](Self::display_method), with `parameters` in place of the declared ones.
    pub(crate) fn display_call(&self, id: MethodId, parameters: &[Type]) -> String {
        let method = self.method(id);
        let name = if method.is_constructor() { &self.class(id.class).name } else { &method.name };
        let parameters = self.display_all(parameters);
        match parameters.strip_suffix("[]").filter(|_| method.flags.contains(Flags::VARARGS)) {
            Some(parameters) => format!("{name}({parameters}...)"),
            None => format!("{name}({parameters})"),
        }
    }
}
