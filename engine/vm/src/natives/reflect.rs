//! `java.lang.reflect` and `jdk.internal.reflect`. A member's `slot` is its position in its class.

use std::rc::Rc;

use super::lang_class::{class_array, nest_host};
use super::{Arguments, Native, array_with, blank, class_argument, done, non_null, optional_string};
use crate::classes::{self, ClassId};
use crate::classfile::{Attributes, Constant, Flags, MethodInfo, Pool, Signature, Type};
use crate::machine::{Machine, Step, Trap};
use crate::value::Word;
use crate::{Ref, driver, initialization, mirrors, strings};

const ANNOTATIONS: &str = "RuntimeVisibleAnnotations";
const TYPE_ANNOTATIONS: &str = "RuntimeVisibleTypeAnnotations";

pub fn find(class: &str, name: &str) -> Option<Native> {
    Some(match (class, name) {
        ("Reflection", "getCallerClass") => caller_class,
        ("Reflection", "getClassAccessFlags") => {
            |m, a| done(u32::from(m.classes[class_argument(m, a[0])?].file.flags.0))
        }
        ("Reflection", "areNestMates") => {
            |m, a| done(nest_host(m, class_argument(m, a[0])?) == nest_host(m, class_argument(m, a[1])?))
        }
        ("Array", "getLength") => |m, a| match m.class_of(non_null(a[0])?).element {
            Some(_) => done(m.heap.length(a[0].reference())),
            None => Err(illegal("Argument is not an array")),
        },
        ("Array", "newArray") => |m, a| new_array(m, a[0], &[a[1].int()]),
        ("Array", "multiNewArray") => |m, a| {
            let lengths: Vec<_> = m.heap.references(non_null(a[1])?).take(256).map(|length| length.0 as i32).collect();
            new_array(m, a[0], &lengths)
        },
        ("Executable", "getParameters0") => parameters,
        ("Executable", "getTypeAnnotationBytes0") => |m, a| {
            let method = method_of(m, a[0].reference())?;
            done(annotations(m, &method.attributes, TYPE_ANNOTATIONS))
        },
        ("Field", "getTypeAnnotationBytes0") => |m, a| {
            let (class, slot) = field_of(m, a[0].reference())?;
            done(annotations(m, &m.classes[class].file.fields[slot].attributes.clone(), TYPE_ANNOTATIONS))
        },
        ("ConstantPool", "getUTF8At0") => |m, a| {
            let text = pool(m, a)?.utf16(a[2].int() as u16).map_err(|_| wrong_constant())?;
            done(strings::intern(m, &text))
        },
        ("ConstantPool", "getIntAt0" | "getLongAt0" | "getFloatAt0" | "getDoubleAt0") => {
            |m, a| match pool(m, a)?.constant(a[2].int() as u16) {
                Ok(Constant::Int(value)) => done(value),
                Ok(Constant::Long(value)) => done(value),
                Ok(Constant::Float(bits)) => done(bits),
                Ok(Constant::Double(bits)) => done(Word(bits)),
                _ => Err(wrong_constant()),
            }
        }
        _ => return None,
    })
}

fn illegal(message: &str) -> Trap {
    Trap::raise("java/lang/IllegalArgumentException", message)
}

fn wrong_constant() -> Trap {
    illegal("Wrong type at constant pool index")
}

fn pool(m: &Machine, a: &Arguments) -> Step<Rc<Pool>> {
    m.classes[class_argument(m, a[1])?].file.attributes.pool().cloned().ok_or_else(wrong_constant)
}

/// The class of the method that called the native's caller, not counting reflection's own frames.
fn caller_class(m: &mut Machine, _: &Arguments) -> Step<Word> {
    let sites = m.state.stack.frames().skip(2).filter_map(|frame| m.code.site(frame.pc));
    let mut classes = sites.map(|(site, method)| (m.classes[site.method].class, method.translation.hidden));
    let is_reflection = |class: ClassId| *m.classes[class].name == *"java/lang/reflect/Method";
    let caller =
        classes.find(|&(class, hidden)| !(is_reflection(class) || hidden && mirrors::module(m, class).is_some()));
    drop(classes);
    done(caller.map_or(Ref::NULL, |(class, _)| mirrors::of(m, class)))
}

fn new_array(m: &mut Machine, component: Word, lengths: &[i32]) -> Step<Word> {
    let component = class_argument(m, component)?;
    let dimensions = m.classes[component].name.bytes().take_while(|&byte| byte == b'[').count() + lengths.len();
    if lengths.is_empty() || dimensions > 255 || m.classes[component].primitive == Some("V") {
        return Err(Trap::raise_bare("java/lang/IllegalArgumentException"));
    }
    let class = lengths.iter().try_fold(component, |class, _| classes::array_of(m, class))?;
    done(driver::allocate_arrays(m, class, lengths)?)
}

/// The declaring class and the slot of a `Field`.
pub fn field_of(m: &Machine, field: Ref) -> Step<(ClassId, usize)> {
    let (class, slot) = (class_argument(m, m.get(field, "clazz"))?, m.get(field, "slot").int() as usize);
    if slot < m.classes[class].file.fields.len() { Ok((class, slot)) } else { Err(illegal("no such field")) }
}

/// A method as its class was loaded. Annotations are read from there even if it has been replaced since, because they
/// refer to that version's constant pool.
fn method_of(m: &Machine, executable: Ref) -> Step<Rc<MethodInfo>> {
    let (class, slot) = (class_argument(m, m.get(executable, "clazz"))?, m.get(executable, "slot").int() as usize);
    m.classes[class].file.methods.get(slot).cloned().ok_or_else(|| illegal("no such method"))
}

pub fn annotations(m: &mut Machine, attributes: &Attributes, name: &str) -> Ref {
    attributes.find(name).map_or(Ref::NULL, |(_, reader)| strings::create_bytes(m, reader.rest()))
}

/// Makes a `Field`, `Method`, `Constructor` or `RecordComponent`, with what they have in common.
fn member(m: &mut Machine, kind: ClassId, class: ClassId, name: &str, attributes: &Attributes) -> Ref {
    let member = blank(m, kind);
    let values = [
        ("clazz", mirrors::of(m, class)),
        ("name", strings::intern_text(m, name)),
        ("signature", optional_string(m, attributes.text("Signature").as_deref())),
        ("annotations", annotations(m, attributes, ANNOTATIONS)),
    ];
    values.into_iter().for_each(|(field, value)| m.set(member, field, value));
    member
}

/// Loads and initialises a class of members, and gives the class of its arrays too.
fn member_class(m: &mut Machine, name: &str) -> Step<(ClassId, ClassId)> {
    let class = classes::resolve(m, name)?;
    initialization::ensure(m, class)?;
    classes::array_of(m, m.known.class)?;
    Ok((class, classes::array_of(m, class)?))
}

pub fn fields(m: &mut Machine, class: ClassId, public_only: bool) -> Step<Word> {
    let ((kind, array), file) = (member_class(m, "java/lang/reflect/Field")?, m.classes[class].file.clone());
    let listed =
        file.fields.iter().enumerate().filter(|(_, f)| !f.injected && (!public_only || f.flags.any(Flags::PUBLIC)));
    let types = listed.clone().map(|(_, f)| classes::resolve_descriptor(m, &f.descriptor)).collect::<Step<Vec<_>>>()?;
    let is_record = file.attributes.find("Record").is_some();
    let mut objects = Vec::new();
    for ((slot, info), ty) in listed.zip(types) {
        let (field, ty) = (member(m, kind, class, &info.name, &info.attributes), mirrors::of(m, ty));
        m.set(field, "type", ty);
        m.set(field, "slot", slot as u32);
        m.set(field, "modifiers", u32::from(info.flags.0));
        m.set(field, "trustedFinal", info.flags.any(Flags::FINAL) && (info.is_static() || is_record));
        objects.push(field);
    }
    done(array_with(m, array, &objects))
}

/// The classes in a method's declaration.
struct Types {
    parameters: Vec<ClassId>,
    result: ClassId,
    exceptions: Vec<ClassId>,
}

impl Types {
    fn resolve(m: &mut Machine, info: &MethodInfo) -> Step<Self> {
        let (signature, exceptions) = (Signature::of(&info.descriptor), info.attributes.classes("Exceptions"));
        Ok(Self {
            parameters: signature.parameters().map(|ty| classes::resolve_descriptor(m, ty)).collect::<Step<_>>()?,
            result: classes::resolve_descriptor(m, signature.result)?,
            exceptions: exceptions.iter().flatten().map(|name| classes::resolve(m, name)).collect::<Step<_>>()?,
        })
    }
}

fn executable(m: &mut Machine, kind: ClassId, class: ClassId, slot: usize, types: &Types) -> Step<Ref> {
    let info = m.classes[class].file.methods[slot].clone();
    let executable = member(m, kind, class, &info.name, &info.attributes);
    let values = [
        ("parameterTypes", class_array(m, &types.parameters)?),
        ("returnType", mirrors::of(m, types.result)),
        ("exceptionTypes", class_array(m, &types.exceptions)?),
        ("parameterAnnotations", annotations(m, &info.attributes, "RuntimeVisibleParameterAnnotations")),
        ("annotationDefault", annotations(m, &info.attributes, "AnnotationDefault")),
    ];
    values.into_iter().for_each(|(field, value)| m.set(executable, field, value));
    m.set(executable, "slot", slot as u32);
    m.set(executable, "modifiers", u32::from(info.flags.0));
    Ok(executable)
}

pub fn executables(m: &mut Machine, class: ClassId, public_only: bool, constructors: bool) -> Step<Word> {
    let kind = if constructors { "java/lang/reflect/Constructor" } else { "java/lang/reflect/Method" };
    let ((kind, array), methods) = (member_class(m, kind)?, m.classes[class].file.methods.clone());
    let listed = methods.iter().enumerate().filter(|(_, info)| {
        let is_wanted = if constructors { *info.name == *"<init>" } else { !info.name.starts_with('<') };
        is_wanted && !info.injected && (!public_only || info.flags.any(Flags::PUBLIC))
    });
    let typed = listed.map(|(slot, info)| Ok((slot, Types::resolve(m, info)?))).collect::<Step<Vec<_>>>()?;
    let objects =
        typed.iter().map(|(slot, types)| executable(m, kind, class, *slot, types)).collect::<Step<Vec<_>>>()?;
    done(array_with(m, array, &objects))
}

pub fn record_components(m: &mut Machine, class: ClassId) -> Step<Word> {
    let file = m.classes[class].file.clone();
    let Some(components) = file.record_components() else { return done(Ref::NULL) };
    let (kind, array) = member_class(m, "java/lang/reflect/RecordComponent")?;
    let (method_kind, _) = member_class(m, "java/lang/reflect/Method")?;
    let mut accessors = Vec::new();
    for component in &components {
        let slot =
            file.methods.iter().position(|method| method.is(&component.name, &format!("(){}", component.descriptor)));
        let slot = slot.ok_or_else(|| Trap::raise("java/lang/NoSuchMethodError", &*component.name))?;
        accessors.push((slot, Types::resolve(m, &file.methods[slot])?));
    }
    let mut objects = Vec::new();
    for (info, (slot, types)) in components.iter().zip(accessors) {
        let component = member(m, kind, class, &info.name, &info.attributes);
        let values = [
            ("type", mirrors::of(m, types.result)),
            ("accessor", executable(m, method_kind, class, slot, &types)?),
            ("typeAnnotations", annotations(m, &info.attributes, TYPE_ANNOTATIONS)),
        ];
        values.into_iter().for_each(|(field, value)| m.set(component, field, value));
        objects.push(component);
    }
    done(array_with(m, array, &objects))
}

fn parameters(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let method = method_of(m, a[0].reference())?;
    let Some((pool, mut reader)) = method.attributes.find("MethodParameters") else { return done(Ref::NULL) };
    let (kind, array) = member_class(m, "java/lang/reflect/Parameter")?;
    let mut objects = Vec::new();
    for index in 0..u32::from(reader.u8().unwrap_or(0)) {
        let (Ok(name), Ok(flags)) = (reader.u16(), reader.u16()) else { break };
        let (parameter, name) = (blank(m, kind), optional_string(m, pool.utf8(name).ok().as_deref()));
        m.set(parameter, "name", name);
        m.set(parameter, "modifiers", u32::from(flags));
        m.set(parameter, "executable", a[0]);
        m.set(parameter, "index", index);
        objects.push(parameter);
    }
    done(array_with(m, array, &objects))
}

/// Turns the native's frame into a call of a method, given its class, its slot, whether to select by the receiver, the
/// receiver, and an array of arguments in which each primitive is in its own type's box.
pub fn invoke(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let (class, receiver, boxes) = (class_argument(m, a[0])?, a[3].reference(), a[4].reference());
    let info = classes::declared_methods(m, class)
        .get(a[1].int() as usize)
        .cloned()
        .ok_or_else(|| illegal("no such method"))?;
    let mut method = classes::method_id(m, class, info.clone())?;
    let mut arguments = Vec::new();
    if info.is_static() {
        initialization::ensure(m, class)?;
    } else {
        arguments.push(non_null(a[3])?.into());
        if a[2].boolean() {
            method = driver::select(m, m.heap.class(receiver), method)?;
        }
    }
    for (index, ty) in (0..).zip(Signature::of(&info.descriptor).parameters().map(Type::of)) {
        let argument = m.heap.element(boxes, index, Type::Reference);
        arguments.push(if ty == Type::Reference { argument } else { m.get(argument.reference(), "value") });
        arguments.extend(ty.is_wide().then_some(Word(0)));
    }
    let entry = driver::prepare(m, method)?;
    Err(driver::jump(m, entry, &arguments))
}
