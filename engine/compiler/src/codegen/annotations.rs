//! Annotations, of which those that are invisible at run time serve thread contracts (JVMS 4.7.16 to 4.7.22).

use darn_semantics::{Annotated, Annotation, Constant, ElementValue, MethodId, Program, Retention, Type};

use super::names::Names;
use crate::classfile::{Attributes, Pool, Put};

#[derive(Clone, Copy)]
pub(super) struct AnnotationWriter<'a> {
    pub program: &'a Program,
    pub pool: &'a Pool,
}

impl AnnotationWriter<'_> {
    fn visible(self, target: Annotated) -> Vec<Annotation> {
        self.retained(target, Retention::Runtime)
    }

    fn retained(self, target: Annotated, retention: Retention) -> Vec<Annotation> {
        let mut annotations = self.program.annotations(target);
        annotations.retain(|annotation| annotation.retention == retention);
        annotations
    }

    pub fn add(self, target: Annotated, attributes: &mut Attributes) {
        for (name, retention) in
            [("RuntimeVisibleAnnotations", Retention::Runtime), ("RuntimeInvisibleAnnotations", Retention::Class)]
        {
            attributes.add_list(name, &self.retained(target, retention), |out, it| self.annotation(out, it));
        }
    }

    pub fn add_to_method(self, method: MethodId, attributes: &mut Attributes) {
        self.add(Annotated::Method(method), attributes);
        let count = self.program.method(method).parameters.len();
        let parameters: Vec<_> = (0..count).map(|index| self.visible(Annotated::Parameter(method, index))).collect();
        if parameters.iter().any(|annotations| !annotations.is_empty()) {
            attributes.add("RuntimeVisibleParameterAnnotations", |out| {
                out.push(count as u8);
                parameters
                    .iter()
                    .for_each(|annotations| out.list(annotations, |out, annotation| self.annotation(out, annotation)));
            });
        }
        if let Some(value) = self.program.default_value(method) {
            attributes.add("AnnotationDefault", |out| self.value(out, &value));
        }
    }

    fn descriptor(self, ty: &Type) -> u16 {
        self.pool.utf8(&self.program.descriptor(ty))
    }

    fn annotation(self, out: &mut Vec<u8>, annotation: &Annotation) {
        out.u16(self.descriptor(&Type::raw(annotation.class)));
        out.list(&annotation.elements, |out, (name, value)| {
            out.u16(self.pool.utf8(name));
            self.value(out, value);
        });
    }

    fn value(self, out: &mut Vec<u8>, value: &ElementValue) {
        match value {
            ElementValue::Constant(Constant::String(text), _) => {
                out.push(b's');
                out.u16(self.pool.utf16(text.iter().copied()));
            }
            ElementValue::Constant(constant, ty) => {
                out.push(self.program.descriptor(ty).as_bytes()[0]);
                out.u16(self.pool.constant(constant));
            }
            ElementValue::Enum(constant) => {
                out.push(b'e');
                out.u16(self.descriptor(&Type::raw(constant.class)));
                out.u16(self.pool.utf8(&self.program.field(*constant).name));
            }
            ElementValue::Class(ty) => {
                out.push(b'c');
                out.u16(self.descriptor(ty));
            }
            ElementValue::Annotation(annotation) => {
                out.push(b'@');
                self.annotation(out, annotation);
            }
            ElementValue::Array(values) => {
                out.push(b'[');
                out.list(values, |out, value| self.value(out, value));
            }
        }
    }
}
