//! Resolves what an instruction names, the first time that it runs, and rewrites it to a form that needs no lookup.
//!
//! A load of a constant, or a use of a static field, also comes back here when a rollback has cleared its cell.

use std::rc::Rc;

use crate::classes::{self, ClassId, Keeper, MethodId, Origin};
use crate::classfile::{FieldAccess, Flags, Invocation, Member, Signature, source_name};
use crate::code::{Call, Link, Op, Reg};
use crate::machine::{Machine, Step, Trap};
use crate::threads::points;
use crate::{Fault, initialization, mirrors, strings, synthesis};

/// Links the top frame's instruction, and sets its cell if it has one.
pub fn link(m: &mut Machine) -> Step<()> {
    let pc = m.state.stack.top.pc;
    let (site, method) = m.code.site(pc).map(|(site, method)| (site, method.clone())).ok_or(Fault::Idle)?;
    let host = m.classes[site.method].class;
    let mut linker = Linker { m, host, is_transient: false };
    let op = match *method.link_at(pc).ok_or(Fault::Idle)? {
        Link::String { to, ref text, ref cell } => {
            let taken = cell.get().copied().map_or_else(|| linker.m.take_cell(), Ok)?;
            let string = strings::intern(linker.m, text);
            linker.m.heap.set_cell(*cell.get_or_init(|| taken), string);
            Op::LoadCell(to, taken)
        }
        Link::Class { to, ref name } => {
            let class = linker.class(name)?;
            mirrors::of(linker.m, class);
            Op::LoadCell(to, linker.m.classes[class].mirror)
        }
        Link::Field { access, value, object, ref field } => linker.field(access, value, object, field)?,
        Link::Invoke { kind, call, ref method } => linker.invoke(kind, call, method)?,
        Link::Synthesized { call, ref request, ref class } => {
            let (file, keeper) = match class.get() {
                Some(class) => class,
                None => {
                    let file = Rc::new(synthesis::class(linker.m, site, request)?);
                    class.get_or_init(|| (file, Keeper::default()))
                }
            };
            let keeper = linker.m.classes[host].is_transient.then(|| keeper.watch());
            let class = classes::derive(linker.m, file, Origin::Synthesized { host }, keeper)?;
            linker.is_transient = linker.m.classes[class].is_transient;
            let method = classes::method_id(linker.m, class, file.methods[0].clone())?;
            linker.call_static(call, method)?
        }
        Link::New { to, ref class } => linker.instantiate(to, class)?,
        Link::NewArray { to, length, ref class } => {
            let id = linker.class(class)?;
            mirrors::of(linker.m, id);
            let class = &linker.m.classes[id];
            Op::NewArray {
                to,
                length,
                shift: class.element.map_or(0, |ty| ty.shift()),
                class: id,
                mirror: class.mirror,
            }
        }
        Link::NewMultiArray { base, dimensions, ref class } => {
            Op::NewMultiArray { base, dimensions, class: linker.class(class)? }
        }
        // Null passes these without its class being loaded, which matters if that class is missing.
        Link::CheckCast { object, .. } if linker.m.state.stack.get(object).reference().is_null() => {
            m.state.stack.top.pc += 1;
            return Ok(());
        }
        Link::InstanceOf { to, object, .. } if linker.m.state.stack.get(object).reference().is_null() => {
            m.state.stack.complete(to, false);
            return Ok(());
        }
        Link::CheckCast { object, ref class } => Op::CheckCast(object, linker.class(class)?),
        Link::InstanceOf { to, object, ref class } => Op::InstanceOf(to, object, linker.class(class)?),
        Link::Hole(_) => Op::Hole,
    };
    let is_transient = linker.is_transient;
    m.code.set_linked(pc, op, is_transient);
    Ok(())
}

struct Linker<'a> {
    m: &'a mut Machine,
    /// The class whose code is linked.
    host: ClassId,
    /// Whether the link depends on what a transient class's name means.
    is_transient: bool,
}

impl Linker<'_> {
    fn class(&mut self, name: &str) -> Step<ClassId> {
        // A synthesized class is known by its name only to itself.
        let class = if *self.m.classes[self.host].name == *name { self.host } else { classes::resolve(self.m, name)? };
        self.is_transient |= self.m.classes[class].is_transient;
        Ok(class)
    }

    fn field(&mut self, access: FieldAccess, value: Reg, object: Reg, member: &Member) -> Step<Op> {
        let class = self.class(&member.class)?;
        let Some(field) = self.m.classes.find_field(class, &member.name, Some(&member.descriptor)) else {
            let (class, ty) = (self.m.classes[class].java_name(), source_name(&member.descriptor));
            let message = format!("Class {class} does not have member field '{ty} {}'", member.name);
            return Err(Trap::raise("java/lang/NoSuchFieldError", message));
        };
        if field.is_static != matches!(access, FieldAccess::GetStatic | FieldAccess::PutStatic) {
            return Err(static_mismatch(member));
        }
        if field.is_static {
            initialization::ensure(self.m, field.class)?;
        }
        points::mark_field(self.m, field, &member.name);
        let (ready, offset) = (self.m.classes[field.class].ready, field.offset);
        Ok(match (access, field.ty.is_wide()) {
            (FieldAccess::Get, false) => Op::Get32(value, object, offset),
            (FieldAccess::Get, true) => Op::Get64(value, object, offset),
            (FieldAccess::Put, false) => Op::Put32(value, object, offset),
            (FieldAccess::Put, true) => Op::Put64(value, object, offset),
            (FieldAccess::GetStatic, false) => Op::GetStatic32(value, ready, offset),
            (FieldAccess::GetStatic, true) => Op::GetStatic64(value, ready, offset),
            (FieldAccess::PutStatic, false) => Op::PutStatic32(value, ready, offset),
            (FieldAccess::PutStatic, true) => Op::PutStatic64(value, ready, offset),
        })
    }

    fn invoke(&mut self, kind: Invocation, call: Call, member: &Member) -> Step<Op> {
        let mut class = self.class(&member.class)?;
        // `super.m()` starts from the direct superclass, whichever superclass the instruction names (JVMS 6.5).
        if kind == Invocation::Special
            && *member.name != *"<init>"
            && let Some(parent) = self.m.classes[self.host].superclass
            && self.m.classes.lineage(parent).any(|id| id == class)
        {
            self.is_transient |= self.m.classes[parent].is_transient;
            class = parent;
        }
        let Some(method) = classes::find_method(self.m, class, &member.name, &member.descriptor)? else {
            return Err(Trap::raise("java/lang/NoSuchMethodError", describe(member)));
        };
        let (info, declaring) = (&self.m.classes[method].info, &self.m.classes[self.m.classes[method].class]);
        if info.is_static() != (kind == Invocation::Static) {
            return Err(static_mismatch(member));
        }
        let is_final = info.flags.any(Flags::PRIVATE | Flags::FINAL) || declaring.file.flags.any(Flags::FINAL);
        match kind {
            Invocation::Static => self.call_static(call, method),
            Invocation::Virtual if !is_final => Ok(Op::CallVirtual { call, resolved: method }),
            _ => Ok(Op::CallDirect { call, method }),
        }
    }

    fn call_static(&mut self, call: Call, method: MethodId) -> Step<Op> {
        let class = self.m.classes[method].class;
        initialization::ensure(self.m, class)?;
        Ok(Op::CallStatic { call, method, ready: self.m.classes[class].ready })
    }

    fn instantiate(&mut self, to: Reg, name: &str) -> Step<Op> {
        let class = self.class(name)?;
        if self.m.classes[class].file.flags.any(Flags::ABSTRACT | Flags::INTERFACE) || class == self.m.known.class {
            return Err(Trap::raise("java/lang/InstantiationError", self.m.classes[class].java_name()));
        }
        initialization::ensure(self.m, class)?;
        Ok(Op::New { to, class, ready: self.m.classes[class].ready, size: self.m.classes[class].instance.size })
    }
}

fn static_mismatch(member: &Member) -> Trap {
    let message =
        format!("{}.{} has changed between static and non-static", member.class.replace('/', "."), member.name);
    Trap::raise("java/lang/IncompatibleClassChangeError", message)
}

/// A method as HotSpot's errors name it: `'int java.lang.Math.max(int, int)'`.
pub fn describe(method: &Member) -> String {
    let signature = Signature::of(&method.descriptor);
    let parameters = signature.parameters().map(source_name).collect::<Vec<_>>().join(", ");
    format!("'{} {}.{}({parameters})'", source_name(signature.result), method.class.replace('/', "."), method.name)
}
