//! Generic signatures (JVMS 4.7.9.1). Each is `None` where it would say no more than the descriptor.

use darn_semantics::{ClassId, MethodId, Nesting, Program, Type, TypeParameter, Variable, Wildcard};

use super::names::Names;

pub(super) fn of_type(program: &Program, ty: &Type) -> Option<String> {
    let mut writer = Writer::new(program);
    writer.ty(ty);
    writer.finish()
}

pub(super) fn of_class(program: &Program, class: ClassId) -> Option<String> {
    let mut writer = Writer::new(program);
    writer.type_parameters(program.type_parameters(class));
    program.supertypes(class).iter().for_each(|supertype| writer.ty(supertype));
    writer.finish()
}

pub(super) fn of_method(program: &Program, method: MethodId) -> Option<String> {
    let method = program.method(method);
    let mut writer = Writer::new(program);
    writer.type_parameters(&method.type_parameters);
    writer.text.push('(');
    method.parameters.iter().for_each(|parameter| writer.ty(parameter));
    writer.text.push(')');
    writer.ty(&method.result);
    if method.throws.iter().any(|thrown| matches!(thrown, Type::Variable(_))) {
        for thrown in &method.throws {
            writer.text.push('^');
            writer.ty(thrown);
        }
    }
    writer.finish()
}

struct Writer<'a> {
    program: &'a Program,
    text: String,
    is_generic: bool,
}

impl<'a> Writer<'a> {
    fn new(program: &'a Program) -> Self {
        Self { program, text: String::new(), is_generic: false }
    }

    fn finish(self) -> Option<String> {
        self.is_generic.then_some(self.text)
    }

    fn angled<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.is_generic = true;
            self.text.push('<');
            items.iter().for_each(|item| write(self, item));
            self.text.push('>');
        }
    }

    fn type_parameters(&mut self, parameters: &[TypeParameter]) {
        self.angled(parameters, |writer, TypeParameter { name, bound }| {
            writer.text.push_str(name);
            let bounds = if let Type::Intersection(bounds) = bound { bounds } else { std::slice::from_ref(bound) };
            if bounds[0].class().is_some_and(|first| writer.program.class(first).is_interface()) {
                writer.text.push(':');
            }
            for bound in bounds {
                writer.text.push(':');
                writer.ty(bound);
            }
        });
    }

    fn ty(&mut self, ty: &Type) {
        match ty {
            Type::Class(class, arguments) => {
                self.text.push('L');
                self.class(*class, arguments);
                self.text.push(';');
            }
            Type::Array(component) => self.prefixed('[', component),
            Type::Variable(variable @ (Variable::Class(..) | Variable::Method(..))) => {
                self.is_generic = true;
                self.text.extend(["T", &self.program.variable_name(variable), ";"]);
            }
            Type::Wildcard(Wildcard::Unbounded) => self.text.push('*'),
            Type::Wildcard(Wildcard::Extends(bound)) => self.prefixed('+', bound),
            Type::Wildcard(Wildcard::Super(bound)) => self.prefixed('-', bound),
            _ => self.text.push_str(&self.program.descriptor(ty)),
        }
    }

    fn prefixed(&mut self, prefix: char, ty: &Type) {
        self.text.push(prefix);
        self.ty(ty);
    }

    fn class(&mut self, id: ClassId, arguments: &[Type]) {
        let class = self.program.class(id);
        let (outer, own) = arguments.split_at(arguments.len().saturating_sub(class.type_parameters.len()));
        match class.enclosing.filter(|_| class.nesting == Nesting::Member && !outer.is_empty()) {
            Some(enclosing) => {
                self.class(enclosing, outer);
                self.text.extend([".", &class.name]);
            }
            None => self.text.push_str(&self.program.binary_name(id)),
        }
        self.angled(own, Self::ty);
    }
}
