//! The variables that a site can use, and the values that can be read through them.

use darn_semantics::tree::{Body, Code, LocalId};
use darn_semantics::{ClassId, FieldId, Flags, Program, Type};

use super::Place;
use super::members::{fields, is_accessible};
use crate::sketch::{Access, Cost, Leaf, Precedence, Step};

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
    pub fn new(spelling: String, ty: Type, cost: Cost, access: Access<crate::sketch::Template>) -> Self {
        let precedence = if spelling.starts_with('-') { Precedence::Prefix } else { Precedence::Primary };
        Self { leaf: Leaf { spelling: spelling.as_str().into(), precedence, access }, spelling, ty, cost }
    }
}

impl Scope {
    pub fn new(program: &Program, body: &Body, place: &Place, locals: &[LocalId]) -> Self {
        let locals = locals.iter().map(|&id| body.local(id)).filter(|local| &*local.name != "_").take(MOST_LOCALS);
        let mut variables: Vec<Variable> = (0..)
            .zip(locals)
            .map(|(distance, local)| Variable {
                name: local.name.to_string(),
                ty: local.ty.clone(),
                cost: distance,
                is_final: local.is_final,
                is_field: false,
            })
            .collect();
        let nearest_field = variables.len() as Cost + FIELD;
        for (id, is_own) in usable_fields(program, place).into_iter().take(MOST_FIELDS) {
            let field = program.field(id);
            let is_hidden = variables.iter().any(|variable| variable.name == *field.name);
            let name = match is_hidden {
                false => field.name.to_string(),
                true if is_own && !field.flags.is_static() => format!("this.{}", field.name),
                true => continue,
            };
            let ty = if is_own { program.field_type(&program.class_type(place.class), id) } else { field.ty.clone() };
            variables.push(Variable {
                name,
                ty,
                cost: nearest_field,
                is_final: field.flags.is_final(),
                is_field: true,
            });
        }
        let mut readings = Vec::new();
        for variable in &variables {
            let Variable { name, ty, cost, .. } = variable;
            readings.push(Reading::new(name.clone(), ty.clone(), *cost, Access::Operand(name.as_str().into())));
            readings.extend(
                through(program, place.class, variable, &variables).into_iter().take(MOST_MEMBERS_OF_A_VARIABLE),
            );
        }
        Self { variables, readings }
    }
}

/// Each with whether it is the innermost class's. Fields that may not have been assigned yet are left out.
fn usable_fields(program: &Program, place: &Place) -> Vec<(FieldId, bool)> {
    let (mut is_static, initialises) = match place.code {
        Code::Method { method, .. } => {
            (program.method(*method).flags.is_static(), program.method(*method).is_constructor())
        }
        Code::Field { field, .. } => (program.field(*field).flags.is_static(), true),
        Code::Initializer { is_static, .. } => (*is_static, true),
    };
    let before_super =
        place.statement.is_some_and(|it| matches!(it.kind, darn_semantics::tree::StmtKind::ConstructorCall(_)));
    is_static |= before_super;
    let is_constructor = matches!(place.code, Code::Method { .. });
    let mut usable = Vec::new();
    for class in program.enclosing_classes(place.class) {
        for id in fields(program, place.class, class) {
            let flags = program.field(id).flags;
            let is_being_set = initialises
                && id.class == place.class
                && if is_constructor { flags.is_final() && !flags.is_static() } else { true };
            let is_users = program.field(id).location.is_some() && &*program.field(id).name != "serialVersionUID";
            if (flags.is_static() || !is_static) && !is_being_set && is_users {
                usable.push((id, class == place.class));
            }
        }
        is_static |= !program.class(class).has_outer_instance;
    }
    // A class's state is likelier than its constants.
    usable.sort_by_key(|&(id, _)| program.field(id).flags.is_static());
    usable
}

/// What can be read through a variable without side effects.
fn through(program: &Program, from: ClassId, variable: &Variable, all: &[Variable]) -> Vec<Reading> {
    let name = variable.name.as_str();
    let reading = |suffix: &str, ty: Type, cost: Cost, step| {
        Reading::new(format!("{name}{suffix}"), ty, variable.cost + cost, Access::Through(name.into(), step))
    };
    if let Some(element) = variable.ty.component() {
        let indexes = all.iter().filter(|index| index.ty == Type::INT && !index.is_field).take(3);
        let elements = indexes.map(|Variable { name, cost, .. }| {
            reading(&format!("[{name}]"), element.clone(), ELEMENT + cost, Step::Element(name.as_str().into()))
        });
        return std::iter::once(reading(".length", Type::INT, DEREFERENCE, Step::Length)).chain(elements).collect();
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
            if observer(program, from, class, method, &ty) {
                let guarded = format!("{name} == null ? {default} : {name}.{method}()");
                readings.push(reading(&format!(".{method}()"), ty, DEREFERENCE, Step::Observed(guarded.into())));
            }
        }
        return readings;
    }
    // A getter is taken to return the field that it is named after. The patch's own run will show if it does not.
    let state = program.ancestors(class).iter().flat_map(|&ancestor| program.field_ids(ancestor));
    for id in
        state.filter(|&id| !program.field(id).flags.is_static() && !program.class(id.class).binary_name.is_empty())
    {
        let field = program.field(id);
        let mut letters = field.name.chars();
        let capitalised: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let getters = [format!("get{capitalised}"), format!("is{capitalised}"), field.name.to_string()];
        let suffix = if fields(program, from, class).any(|accessible| accessible == id) {
            Some(format!(".{}", field.name))
        } else {
            getters
                .iter()
                .find(|getter| observer(program, from, class, getter, &field.ty))
                .map(|getter| format!(".{getter}()"))
        };
        let ty = program.field_type(&variable.ty, id);
        readings.extend(suffix.map(|suffix| reading(&suffix, ty, DEREFERENCE, field_step(id.class, &field.name))));
    }
    readings
}

/// Whether `class` has an accessible method that takes nothing, throws nothing checked, and gives `result`.
fn observer(program: &Program, from: ClassId, class: ClassId, name: &str, result: &Type) -> bool {
    program.ancestors(class).iter().flat_map(|&ancestor| program.methods_named(ancestor, name)).any(|id| {
        let method = program.method(id);
        let is_plain =
            method.parameters.is_empty() && method.throws.is_empty() && !method.flags.contains(Flags::STATIC);
        is_plain && method.result == *result && is_accessible(program, from, id.class, method.flags)
    })
}
