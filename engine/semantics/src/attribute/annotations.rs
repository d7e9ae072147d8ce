//! Annotations: their values, and where they may stand (JLS 9.6.4 and 9.7).

use darn_syntax::ast::{self, Member};
use darn_text::Span;

use super::Attributor;
use crate::annotation::AnnotationRules;
use crate::findings::Findings;
use crate::names::{Frame, Scope, closest};
use crate::symbols::Origin;
use crate::tree::ExprKind;
use crate::{
    Annotated, Annotation, ClassId, ClassKind, ElementValue, FieldOrigin, Flags, MethodId, MethodOrigin, Program,
    Retention, Type,
};

/// Reports what is wrong with the annotations on a declaration that is one of the kinds in `targets`, and gives their
/// classes and spans.
pub(crate) fn check_annotations(
    program: &Program,
    scope: &Scope,
    written: &[ast::Annotation],
    targets: &[&str],
    findings: &mut Findings,
) -> Vec<(ClassId, Span)> {
    let mut found: Vec<(ClassId, Span)> = Vec::new();
    if written.is_empty() {
        return found;
    }
    let mut attributor = Attributor::new(program, scope.clone());
    for written in written {
        let Some(Annotation { class, .. }) = attributor.annotation(written) else { continue };
        let rules = program.annotation_rules(class);
        let name = &program.class(class).name;
        if !rules.allows(targets) {
            attributor.error(written.span, format!("`@{name}` cannot be put on this kind of declaration."));
        } else if rules.container.is_none() && found.iter().any(|(earlier, _)| *earlier == class) {
            attributor.error(written.span, format!("`@{name}` can be written only once here."));
        }
        found.push((class, written.span));
    }
    findings.append(attributor.findings);
    found
}

impl AnnotationRules {
    fn allows(&self, targets: &[&str]) -> bool {
        self.targets.as_ref().is_none_or(|allowed| allowed.iter().any(|it| targets.contains(&it.as_str())))
    }
}

impl<'a> Attributor<'a> {
    fn annotation(&mut self, written: &'a ast::Annotation) -> Option<Annotation> {
        let program = self.program;
        let ty = self.resolver().qualified_name(&written.name);
        let Some(class) = ty.class().filter(|&class| program.class(class).kind == ClassKind::Annotation) else {
            if ty != Type::Error && !ty.class().is_some_and(|class| program.is_incomplete(class)) {
                self.error(written.name.span, format!("`{}` is not an annotation.", written.name.join(".")));
            }
            return None;
        };
        let is_meta = matches!(class, ClassId::RETENTION | ClassId::TARGET | ClassId::REPEATABLE);
        let retention = if is_meta { Retention::Runtime } else { program.annotation_rules(class).retention };
        let mut annotation = Annotation { class, retention, elements: Vec::new() };
        let class_name = &program.class(class).name;
        let mut is_whole = true;
        for (index, (name, value)) in written.elements.iter().enumerate() {
            let span = if name.span.is_empty() { value.span() } else { name.span };
            let Some(element) = program.methods_named(class, &name.name).next() else {
                let similar = closest(&name.name, program.methods(class).iter().map(|it| &it.name))
                    .filter(|_| !name.span.is_empty());
                self.findings.misspelt(span, format!("`@{class_name}` has no element named `{}`.", name.name), similar);
                is_whole = false;
                continue;
            };
            if written.elements[..index].iter().any(|(earlier, _)| earlier.name == name.name) {
                self.error(span, format!("`{}` already has a value here.", name.name));
            } else if let Some(value) = self.element_value(value, &program.method(element).result) {
                annotation.elements.push((name.name.clone(), value));
            }
        }
        let is_given = |name: &str| written.elements.iter().any(|(it, _)| it.name == name);
        let is_required = |flags: Flags| flags.is_abstract() && !flags.contains(Flags::HAS_DEFAULT);
        if let Some(missing) =
            program.methods(class).iter().find(|it| is_whole && is_required(it.flags) && !is_given(&it.name))
        {
            self.error(written.span, format!("`@{class_name}` needs a value for `{}`.", missing.name));
        }
        Some(annotation)
    }

    fn element_value(&mut self, written: &'a ast::ElementValue, ty: &Type) -> Option<ElementValue> {
        let problem = match (written, ty) {
            (_, Type::Error) => return None,
            (ast::ElementValue::Array(values, _), Type::Array(component)) => {
                return Some(ElementValue::Array(
                    values.iter().filter_map(|value| self.element_value(value, component)).collect(),
                ));
            }
            (_, Type::Array(component)) => {
                return Some(ElementValue::Array(vec![self.element_value(written, component)?]));
            }
            (ast::ElementValue::Annotation(nested), _) => match self.annotation(nested)? {
                nested if Some(nested.class) == ty.class() => return Some(ElementValue::Annotation(nested)),
                _ => format!("This element's value must be {}.", self.a(ty)),
            },
            (ast::ElementValue::Array(..), _) => format!("This element's value must be {}, not an array.", self.a(ty)),
            (ast::ElementValue::Expr(expr), _)
                if super::may_be_constant(expr)
                    || matches!(expr.kind, ast::ExprKind::ClassLiteral(_) | ast::ExprKind::Error) =>
            {
                let value = self.assigned(expr, ty);
                match (value.kind, value.constant) {
                    (ExprKind::Error, _) => return None,
                    (_, Some(constant)) => return Some(ElementValue::Constant(constant, ty.clone())),
                    (ExprKind::ClassLiteral(class), _) => return Some(ElementValue::Class(class)),
                    (ExprKind::Field(it), _) if self.program.field(it.field).flags.contains(Flags::ENUM) => {
                        return Some(ElementValue::Enum(it.field));
                    }
                    _ => "An annotation's value must be a constant.".into(),
                }
            }
            (ast::ElementValue::Expr(_), _) => "An annotation's value must be a constant.".into(),
        };
        self.error(written.span(), problem);
        None
    }
}

impl Program {
    pub(crate) fn annotation_rules(&self, id: ClassId) -> AnnotationRules {
        let class = match &self.entry(id).origin {
            Origin::Library(class) => return class.annotation_rules.clone(),
            Origin::Source(class) => class,
        };
        let mut rules = AnnotationRules::default();
        let mut attributor = Attributor::new(self, class.header_scope(id));
        let constant_name = |value: &ElementValue| {
            if let ElementValue::Enum(field) = value { Some(self.field(*field).name.clone()) } else { None }
        };
        for written in &class.declaration.modifiers.annotations {
            let Some(meta @ (ClassId::RETENTION | ClassId::TARGET | ClassId::REPEATABLE)) =
                attributor.resolver().qualified_name(&written.name).class()
            else {
                continue;
            };
            let value = written.elements.first().zip(self.methods(meta).first());
            match value.and_then(|((_, value), element)| attributor.element_value(value, &element.result)) {
                Some(ElementValue::Array(values)) => {
                    rules.targets = Some(values.iter().filter_map(constant_name).collect())
                }
                Some(ElementValue::Class(container)) => rules.container = container.class(),
                Some(value) => rules.retention = Retention::named(&constant_name(&value).unwrap_or_default()),
                None => {}
            }
        }
        rules
    }

    /// The annotations on a declaration from source, with repeated ones in their container. Those on a record's
    /// component are also on its field, accessor and parameter, where they may be.
    pub fn annotations(&self, annotated: Annotated) -> Vec<Annotation> {
        let Some((scope, written, target)) =
            self.written_annotations(annotated).filter(|(_, written, _)| !written.is_empty())
        else {
            return Vec::new();
        };
        let mut attributor = Attributor::new(self, scope);
        let mut groups: Vec<Vec<Annotation>> = Vec::new();
        for annotation in written.iter().filter_map(|written| attributor.annotation(written)) {
            if target.is_none_or(|target| self.annotation_rules(annotation.class).allows(&[target])) {
                match groups.iter_mut().find(|group| group[0].class == annotation.class) {
                    Some(group) => group.push(annotation),
                    None => groups.push(vec![annotation]),
                }
            }
        }
        let contain = |mut group: Vec<Annotation>| match self.annotation_rules(group[0].class).container {
            Some(class) if group.len() > 1 => {
                let value = ElementValue::Array(group.into_iter().map(ElementValue::Annotation).collect());
                Annotation {
                    class,
                    retention: self.annotation_rules(class).retention,
                    elements: vec![("value".into(), value)],
                }
            }
            _ => group.swap_remove(0),
        };
        groups.into_iter().map(contain).collect()
    }

    /// With their scope, and the `ElementType` that they must allow to be kept there.
    fn written_annotations(&self, annotated: Annotated) -> Option<(Scope, &[ast::Annotation], Option<&'static str>)> {
        let id = match annotated {
            Annotated::Class(class) | Annotated::RecordComponent(class, _) => class,
            Annotated::Field(field) => field.class,
            Annotated::Method(method) | Annotated::Parameter(method, _) => method.class,
        };
        let class = self.source_class(id)?;
        let declaration = &*class.declaration;
        let of_component = |index: usize| Some(&declaration.components.get(index)?.modifiers.annotations);
        let (written, target) = match annotated {
            Annotated::Class(_) => return Some((class.header_scope(id), &declaration.modifiers.annotations, None)),
            Annotated::RecordComponent(_, index) => (of_component(index)?, "RECORD_COMPONENT"),
            Annotated::Field(field) => match self.field(field).origin {
                FieldOrigin::Declared { member, .. }
                    if let Member::Field(it) = &declaration.members[member as usize] =>
                {
                    (&it.modifiers.annotations, "FIELD")
                }
                FieldOrigin::EnumConstant(index) => (&declaration.constants[index as usize].annotations, "FIELD"),
                _ => (of_component(field.index as usize)?, "FIELD"),
            },
            Annotated::Method(method) => match self.method(method).origin {
                MethodOrigin::Accessor(field) => (of_component(field.index as usize)?, "METHOD"),
                _ => (
                    &self.method_declaration(method)?.modifiers.annotations,
                    if self.method(method).is_constructor() { "CONSTRUCTOR" } else { "METHOD" },
                ),
            },
            Annotated::Parameter(method, index) => {
                match self.method_declaration(method).and_then(|it| it.parameters.get(index)) {
                    Some(parameter) => (&parameter.modifiers.annotations, "PARAMETER"),
                    None => (
                        of_component(index).filter(|_| self.method(method).flags.contains(Flags::CANONICAL))?,
                        "PARAMETER",
                    ),
                }
            }
        };
        Some((class.body_scope(id), written, Some(target)))
    }

    /// The syntax of a method that source declares.
    pub fn method_declaration(&self, id: MethodId) -> Option<&ast::MethodDecl> {
        let MethodOrigin::Declared(member) = self.method(id).origin else { return None };
        if let Member::Method(method) = &self.declaration(id.class)?.members[member as usize] {
            Some(method)
        } else {
            None
        }
    }

    /// The `default` of an annotation's element from source.
    pub fn default_value(&self, id: MethodId) -> Option<ElementValue> {
        self.check_default_value(id, &mut Findings::new(self.class(id.class).location?.file))
    }

    pub(crate) fn check_default_value(&self, id: MethodId, findings: &mut Findings) -> Option<ElementValue> {
        let written = self.method_declaration(id)?.default_value.as_ref()?;
        let mut attributor = Attributor::within(self, id.class);
        attributor.push(Frame::Static);
        let value = attributor.element_value(written, &self.method(id).result);
        findings.append(attributor.findings);
        value
    }
}
