//! The variables that a site can use, and the values that can be read through them.

use std::cell::OnceCell;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{Body, Code, Expr, ExprKind, Local, LocalId};
use darn_semantics::{ClassId, FieldId, Place, Program, Type, VariableSource};

use crate::sketch::{Access, Cost, Leaf, Precedence, Step, Template};

/// Each variable is an operand of every hole that could use it, and a call takes at most 255.
const MOST_LOCALS: usize = 20;
const MOST_FIELDS: usize = 16;
const MOST_MEMBERS_OF_A_VARIABLE: usize = 8;

const FIELD: Cost = 8;
const DEREFERENCE: Cost = 12;
const ELEMENT: Cost = 24;

pub struct Scope {
    /// Nearest declaration first.
    pub variables: Vec<Variable>,
    /// The variables, and their fields, lengths, sizes and elements.
    pub readings: Vec<Reading>,
    /// What synthesis builds on, once that is needed.
    pub(super) atoms: OnceCell<Vec<Reading>>,
}

pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub cost: Cost,
    pub is_final: bool,
    pub is_field: bool,
}

#[derive(Clone)]
pub struct Reading {
    pub spelling: String,
    pub ty: Type,
    pub cost: Cost,
    pub leaf: Leaf,
}

impl Reading {
    pub fn new(spelling: String, ty: Type, cost: Cost, access: Access<Template>) -> Self {
        let precedence = if spelling.starts_with('-') { Precedence::Prefix } else { Precedence::Primary };
        Self { leaf: Leaf { spelling: spelling.as_str().into(), precedence, access }, spelling, ty, cost }
    }
}

impl Scope {
    /// `locals` are those that are definitely assigned, and effectively final if they would be captured.
    pub fn new(program: &Program, body: &Body, place: Place, code: &Code, locals: &[LocalId]) -> Self {
        let is_usable = |id: &&LocalId| body.local(**id).name != "_" && !is_idle_argument(program, &body.code, **id);
        let locals = locals.iter().filter(is_usable).map(|&id| body.local(id)).take(MOST_LOCALS);
        let local = |(cost, local): (Cost, &Local)| Variable {
            name: local.name.to_string(),
            ty: local.ty.clone(),
            cost,
            is_final: local.is_final,
            is_field: false,
        };
        let mut variables: Vec<Variable> = (0..).zip(locals).map(local).collect();

        let mut fields: Vec<(FieldId, String, Type)> = Vec::new();
        for variable in place.variables() {
            if let VariableSource::Field(id) = variable.source {
                fields.push((id, variable.name.to_string(), variable.ty));
            }
        }
        // Those that a local hides.
        for (id, ty) in if place.has_this() { place.fields_of(&program.class_type(place.class())) } else { Vec::new() }
        {
            if !program.field(id).flags.is_static() && fields.iter().all(|(visible, ..)| *visible != id) {
                fields.push((id, format!("this.{}", program.field(id).name), ty));
            }
        }
        fields.retain(|&(id, ..)| program.field(id).location.is_some() && !may_be_unassigned(program, code, id));
        // A class's state is likelier than its constants.
        fields.sort_by_key(|&(id, ..)| program.field(id).flags.is_static());
        let cost = variables.len() as Cost + FIELD;
        let field =
            |(id, name, ty)| Variable { name, ty, cost, is_final: program.field(id).flags.is_final(), is_field: true };
        variables.extend(fields.into_iter().take(MOST_FIELDS).map(field));

        let mut readings = Vec::new();
        for variable in &variables {
            let Variable { name, ty, cost, .. } = variable;
            readings.push(Reading::new(name.clone(), ty.clone(), *cost, Access::Operand(name.as_str().into())));
            readings.extend(through(program, place, variable, &variables).into_iter().take(MOST_MEMBERS_OF_A_VARIABLE));
        }
        Self { variables, readings, atoms: OnceCell::new() }
    }
}

/// Whether it is the parameter of a `main` that takes no notice of its arguments.
fn is_idle_argument(program: &Program, code: &Code, local: LocalId) -> bool {
    struct Mention(LocalId, bool);
    impl<'t> Visitor<'t> for Mention {
        fn expression(&mut self, expression: &'t Expr) {
            self.1 |= matches!(expression.kind, ExprKind::Local(local) if local == self.0);
            visit::walk_expression(self, expression);
        }
    }
    let mut mention = Mention(local, false);
    matches!(code, Code::Method { method, parameters, .. } if parameters == &[local] && program.method(*method).name == "main")
        && {
            visit::walk_code(&mut mention, code);
            !mention.1
        }
}

/// Reading such a field is an error, which would spoil the whole sketch.
fn may_be_unassigned(program: &Program, code: &Code, field: FieldId) -> bool {
    let flags = program.field(field).flags;
    match code {
        Code::Method { method, .. } => {
            method.class == field.class
                && program.method(*method).is_constructor()
                && flags.is_final()
                && !flags.is_static()
        }
        Code::Field { field: own, .. } => own.class == field.class && field.index >= own.index,
        Code::Initializer { class, .. } => *class == field.class,
    }
}

/// What can be read through a variable without side effects.
fn through(program: &Program, place: Place, variable: &Variable, all: &[Variable]) -> Vec<Reading> {
    let name = variable.name.as_str();
    let reading = |suffix: &str, ty: Type, cost: Cost, step| {
        Reading::new(format!("{name}{suffix}"), ty, variable.cost + cost, Access::Through(name.into(), step))
    };
    if let Some(element) = variable.ty.component() {
        let indexes = all.iter().filter(|index| index.ty == Type::INT && !index.is_field).take(3);
        let elements = indexes.map(|Variable { name, cost, .. }| {
            reading(&format!("[{name}]"), element.clone(), ELEMENT + cost, Step::Element(name.as_str().into()))
        });
        let first = reading("[0]", element.clone(), ELEMENT, Step::Element("0".into()));
        let guarded = format!("{name} == null || {name}.length == 0 || {name}[0] == null ? 0 : {name}[0].length");
        let columns = reading("[0].length", Type::INT, DEREFERENCE, Step::Observed(guarded.into()));
        let length = reading(".length", Type::INT, DEREFERENCE, Step::Length);
        return [length, first].into_iter().chain(element.component().map(|_| columns)).chain(elements).collect();
    }
    let Some(class) = program.erasure(&variable.ty).class() else { return Vec::new() };
    let field_step = |class: ClassId, name: &str| Step::Field {
        class: (*program.class(class).binary_name).into(),
        name: name.into(),
    };
    if let Some(primitive) = class.boxed() {
        return vec![reading("", Type::Primitive(primitive), 0, field_step(class, "value"))];
    }
    let mut readings = Vec::new();
    if program.class(class).package.starts_with("java/") {
        for (method, ty, default) in
            [("size", Type::INT, "0"), ("length", Type::INT, "0"), ("isEmpty", Type::BOOLEAN, "false")]
        {
            if has_observer(place, &variable.ty, method, &ty) {
                let guarded = format!("{name} == null ? {default} : {name}.{method}()");
                readings.push(reading(&format!(".{method}()"), ty, DEREFERENCE, Step::Observed(guarded.into())));
            }
        }
        return readings;
    }
    // A getter is taken to return the field that it is named after. The patch's own run will show if it does not.
    let accessible = place.fields_of(&variable.ty);
    let state = program.ancestors(class).iter().flat_map(|&ancestor| program.field_ids(ancestor));
    for id in
        state.filter(|&id| !program.field(id).flags.is_static() && !program.class(id.class).binary_name.is_empty())
    {
        let (field, ty) = (program.field(id), program.field_type(&variable.ty, id));
        let mut letters = field.name.chars();
        let capitalised: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let getters = [format!("get{capitalised}"), format!("is{capitalised}"), field.name.to_string()];
        let suffix = if accessible.iter().any(|(it, _)| *it == id) {
            Some(format!(".{}", field.name))
        } else {
            getters
                .iter()
                .find(|getter| has_observer(place, &variable.ty, getter, &ty))
                .map(|getter| format!(".{getter}()"))
        };
        readings.extend(suffix.map(|suffix| reading(&suffix, ty, DEREFERENCE, field_step(id.class, &field.name))));
    }
    readings
}

/// Whether `ty` has an accessible method that takes nothing, throws nothing checked, and gives `result`.
fn has_observer(place: Place, ty: &Type, name: &str, result: &Type) -> bool {
    place
        .overloads(ty, name)
        .iter()
        .any(|(_, it)| it.parameters.is_empty() && it.throws.is_empty() && it.result == *result)
}
