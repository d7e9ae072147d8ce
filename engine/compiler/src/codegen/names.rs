//! What class files call classes and types (JVMS 4.2, 4.3).

use darn_semantics::{ClassId, MethodId, Name, Primitive, Program, Type};

pub(super) const OBJECT: &str = "java/lang/Object";
pub(super) const STRING: &str = "java/lang/String";
pub(super) const THROWABLE: &str = "java/lang/Throwable";

pub(super) trait Names {
    /// `Outer$Inner`, `Outer$1` or `Outer$1Local`, with the package.
    fn binary_name(&self, class: ClassId) -> Name;

    /// The erasure, with `Object` for the null type and for errors.
    fn runtime_type(&self, ty: &Type) -> Type;

    /// Subtyping between run-time types. Unlike the type checker, the verifier forgives no class an erroneous parent.
    fn fits(&self, actual: &Type, wanted: &Type) -> bool;

    fn descriptor(&self, ty: &Type) -> String;

    /// A class's binary name, or an array's descriptor.
    fn type_name(&self, ty: &Type) -> Name;

    fn descriptor_of<'t>(&self, parameters: impl IntoIterator<Item = &'t Type>, result: &Type) -> String;

    /// Of the declared parameters alone.
    fn method_descriptor(&self, method: MethodId) -> String;
}

impl Names for Program {
    fn binary_name(&self, id: ClassId) -> Name {
        let class = self.class(id);
        let Some(enclosing) = class.enclosing.filter(|_| class.binary_name.is_empty()) else {
            return class.binary_name.clone();
        };
        let ordinal = self.declaration(id).map(|declaration| declaration.ordinal).filter(|&ordinal| ordinal > 0);
        let ordinal = ordinal.map(|ordinal| ordinal.to_string()).unwrap_or_default();
        format!("{}${ordinal}{}", self.binary_name(enclosing), class.name).into()
    }

    fn runtime_type(&self, ty: &Type) -> Type {
        match ty {
            Type::Primitive(_) | Type::Void => ty.clone(),
            Type::Class(class, _) => Type::raw(*class),
            Type::Array(component) => Type::array_of(self.runtime_type(component)),
            _ => match self.erasure(ty) {
                erased @ (Type::Class(..) | Type::Array(_)) => self.runtime_type(&erased),
                _ => Type::OBJECT,
            },
        }
    }

    fn fits(&self, actual: &Type, wanted: &Type) -> bool {
        match (actual, wanted) {
            (Type::Class(actual, _), Type::Class(wanted, _)) => {
                actual == wanted || *wanted == ClassId::OBJECT || self.ancestors(*actual).contains(wanted)
            }
            (Type::Array(actual), Type::Array(wanted)) => self.fits(actual, wanted),
            (Type::Array(_), Type::Class(wanted, _)) => {
                matches!(*wanted, ClassId::OBJECT | ClassId::CLONEABLE | ClassId::SERIALIZABLE)
            }
            _ => actual == wanted || *actual == Type::Null,
        }
    }

    fn descriptor(&self, ty: &Type) -> String {
        let mut descriptor = String::new();
        write_descriptor(self, ty, &mut descriptor);
        descriptor
    }

    fn type_name(&self, ty: &Type) -> Name {
        match self.runtime_type(ty) {
            Type::Class(class, _) => self.binary_name(class),
            other => self.descriptor(&other).into(),
        }
    }

    fn descriptor_of<'t>(&self, parameters: impl IntoIterator<Item = &'t Type>, result: &Type) -> String {
        let mut descriptor = String::with_capacity(64);
        descriptor.push('(');
        parameters.into_iter().for_each(|parameter| write_descriptor(self, parameter, &mut descriptor));
        descriptor.push(')');
        write_descriptor(self, result, &mut descriptor);
        descriptor
    }

    fn method_descriptor(&self, method: MethodId) -> String {
        let method = self.method(method);
        self.descriptor_of(&method.parameters, &method.result)
    }
}

fn write_descriptor(program: &Program, ty: &Type, out: &mut String) {
    match ty {
        Type::Primitive(primitive) => out.push_str(primitive_descriptor(*primitive)),
        Type::Void => out.push('V'),
        Type::Class(class, _) => out.extend(["L", &program.binary_name(*class), ";"]),
        Type::Array(component) => {
            out.push('[');
            write_descriptor(program, component, out);
        }
        _ => write_descriptor(program, &program.runtime_type(ty), out),
    }
}

pub(super) fn primitive_descriptor(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Boolean => "Z",
        Primitive::Byte => "B",
        Primitive::Short => "S",
        Primitive::Char => "C",
        Primitive::Int => "I",
        Primitive::Long => "J",
        Primitive::Float => "F",
        Primitive::Double => "D",
    }
}
