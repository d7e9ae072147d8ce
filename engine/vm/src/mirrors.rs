//! `Class` objects. Each also holds its class's static fields.

use crate::classes::{Class, ClassId, Origin};
use crate::classfile::{Constant, Flags, Type};
use crate::machine::Machine;
use crate::value::Word;
use crate::{Ref, strings};

/// `ACC_SUPER` shares its bit with `synchronized`, and is no modifier.
const MODIFIERS: u16 = 0x7FFF & !Flags::SYNCHRONIZED;
const VISIBILITY: u16 = Flags::PUBLIC | Flags::PRIVATE | Flags::PROTECTED;

/// The class that a mirror stands for.
pub fn class(m: &Machine, mirror: Ref) -> ClassId {
    Some(ClassId(m.heap.u32(mirror, m.known.class_id))).filter(|&id| m.classes.contains(id)).unwrap_or(ClassId::OBJECT)
}

/// A class's mirror, which is made if the run has not used the class yet.
pub fn of(m: &mut Machine, id: ClassId) -> Ref {
    match m.heap.cell(m.classes[id].mirror) {
        Ref::NULL => create(m, id),
        mirror => mirror,
    }
}

fn create(m: &mut Machine, id: ClassId) -> Ref {
    let mirror = m.heap.allocate(m.known.class, m.classes[id].statics.size);
    m.heap.set_u32(mirror, m.known.class_id, id.0);
    m.heap.set_cell(m.classes[id].mirror, mirror);
    if let Some(component) = m.classes[id].component {
        let component = of(m, component);
        m.set(mirror, "componentType", component);
    }
    // Having a mirror is what keeps a user class from being swapped for another, and its supertypes must stay with it.
    for index in 1..m.classes[id].ancestors.len() {
        let ancestor = m.classes[id].ancestors[index];
        if m.classes[ancestor].is_user() {
            of(m, ancestor);
        }
    }
    if platform_class(m, id).is_none() {
        m.set(mirror, "classLoader", m.state.class_loader);
    }
    m.set(mirror, "modifiers", u32::from(modifiers(m, id)));
    if m.classes[id].primitive.is_some() {
        m.set(mirror, "primitive", true);
    }
    set_constants(m, id, mirror);
    mirror
}

/// The JDK module that a class is in, or `None` if it is on the class path.
pub fn module(m: &Machine, id: ClassId) -> Option<&str> {
    platform_class(m, id).map(|class| m.library.module_of(&class.name).unwrap_or("java.base"))
}

/// The class of the JDK that this one is, is an array of, or was written for.
fn platform_class(m: &Machine, id: ClassId) -> Option<&Class> {
    let class = &m.classes[id];
    match (class.component, class.origin) {
        (Some(other), _) | (_, Origin::Synthesized { host: other }) => platform_class(m, other),
        (_, Origin::Platform) => Some(class),
        _ => None,
    }
}

fn modifiers(m: &Machine, id: ClassId) -> u16 {
    let class = &m.classes[id];
    match class.component {
        Some(component) => modifiers(m, component) & VISIBILITY | Flags::ABSTRACT | Flags::FINAL,
        None => {
            class.declared_flags.get_or_init(|| class.file.nesting().map_or(class.file.flags, |own| own.flags)).0
                & MODIFIERS
        }
    }
}

fn set_constants(m: &mut Machine, id: ClassId, mirror: Ref) {
    let constants = m.classes[id].constants.get_or_init(|| {
        let statics = m.classes[id].file.fields.iter().enumerate().filter(|(_, info)| info.is_static());
        statics.filter_map(|(index, info)| Some((m.classes.field(id, index), info.constant_value()?))).collect()
    });
    for (field, constant) in constants.clone().iter() {
        let value = match (constant, field.ty.widened()) {
            (&Constant::Int(value), Type::Int) => value.into(),
            (&Constant::Long(value), Type::Long) => value.into(),
            (&Constant::Float(bits), Type::Float) => bits.into(),
            (&Constant::Double(bits), Type::Double) => Word(bits),
            (Constant::String(text), Type::Reference) => strings::intern(m, text).into(),
            _ => continue,
        };
        m.heap.set_field(mirror, field.offset, field.ty, value);
    }
}
