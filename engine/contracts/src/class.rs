//! What contracts need of a class file. Classes go by their internal names, and methods by `name(descriptor)`.

use std::cell::RefCell;
use std::rc::Rc;

use cafebabe::attributes::{AttributeData, AttributeInfo, BootstrapMethodEntry, CodeData};
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{BootstrapArgument, InvokeDynamic, NameAndType};
use cafebabe::{MethodAccessFlags, MethodInfo, ParseOptions};
use darn_classlib::{Library, Lookup};
use darn_runner::outline::Annotation;
use rustc_hash::FxHashMap;

pub struct Class {
    pub name: String,
    pub is_users: bool,
    /// The superclass first.
    pub supertypes: Vec<String>,
    pub annotations: Vec<Annotation>,
    pub methods: Vec<Method>,
}

pub struct Method {
    pub signature: String,
    pub flags: MethodAccessFlags,
    pub annotations: Vec<Annotation>,
    /// For an annotation's element: an annotation that has only this element, at its default.
    pub default: Annotation,
    /// These three are known only for the user's classes.
    pub first_line: Option<u32>,
    pub calls: Vec<Call>,
    pub lambdas: Vec<Lambda>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MethodName {
    pub class: String,
    pub signature: String,
}

pub struct Call {
    pub callee: MethodName,
    pub line: Option<u32>,
}

pub struct Lambda {
    pub body: MethodName,
    pub implements: MethodName,
    /// The call that comes right after it is made, which takes it as its last argument.
    pub given_to: Option<MethodName>,
}

impl MethodName {
    pub fn new(class: &str, signature: &str) -> Self {
        Self { class: class.into(), signature: signature.into() }
    }

    fn of(class: &str, member: &NameAndType) -> Self {
        Self { class: class.into(), signature: format!("{}{}", member.name, member.descriptor) }
    }

    /// `package.Class.method`.
    pub fn in_full(&self) -> String {
        format!("{}.{}", self.class.replace('/', "."), name_in(&self.signature))
    }

    /// `Class.method`, or `new Class`.
    pub fn in_short(&self) -> String {
        let class = self.class.rsplit('/').next().unwrap_or_default().replace('$', ".");
        match name_in(&self.signature) {
            "<init>" => format!("new {class}"),
            name => format!("{class}.{name}"),
        }
    }
}

fn name_in(signature: &str) -> &str {
    signature.split('(').next().unwrap_or_default()
}

impl Class {
    pub fn read(bytes: &[u8], is_users: bool) -> Option<Self> {
        let file = cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(is_users)).ok()?;
        let bootstraps = file.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::BootstrapMethods(entries) => Some(&entries[..]),
            _ => None,
        });
        Some(Self {
            name: file.this_class.to_string(),
            is_users,
            supertypes: file.super_class.iter().chain(&file.interfaces).map(ToString::to_string).collect(),
            annotations: annotations(&file.attributes),
            methods: file.methods.iter().map(|it| Method::read(it, bootstraps.unwrap_or_default())).collect(),
        })
    }

    pub fn method(&self, signature: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.signature == signature)
    }

    /// A method's own signature, and those under which it overrides generic methods.
    pub fn signatures_of<'c>(&'c self, signature: &'c str) -> impl Iterator<Item = &'c str> {
        let leads_here = move |bridge: &&Method| {
            bridge.flags.contains(MethodAccessFlags::BRIDGE)
                && bridge.calls.iter().any(|call| call.callee.signature == signature)
        };
        std::iter::once(signature).chain(self.methods.iter().filter(leads_here).map(|bridge| &*bridge.signature))
    }
}

impl Method {
    fn read(info: &MethodInfo, bootstraps: &[BootstrapMethodEntry]) -> Self {
        let mut method = Self {
            signature: format!("{}{}", info.name, info.descriptor),
            flags: info.access_flags,
            annotations: annotations(&info.attributes),
            default: Annotation::default(),
            first_line: None,
            calls: Vec::new(),
            lambdas: Vec::new(),
        };
        for attribute in &info.attributes {
            match &attribute.data {
                AttributeData::AnnotationDefault(value) => method.default.add(&info.name, value),
                AttributeData::Code(code) => method.read_code(code, bootstraps),
                _ => {}
            }
        }
        method
    }

    fn read_code(&mut self, code: &CodeData, bootstraps: &[BootstrapMethodEntry]) {
        let Some(bytecode) = &code.bytecode else { return };
        let lines = code.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::LineNumberTable(lines) => Some(&lines[..]),
            _ => None,
        });
        let line_at = |pc: usize| {
            let lines = lines?;
            let passed = lines.partition_point(|entry| usize::from(entry.start_pc) <= pc);
            Some(u32::from(lines.get(passed.checked_sub(1)?)?.line_number))
        };
        self.first_line = line_at(0);
        for (index, (pc, opcode)) in bytecode.opcodes.iter().enumerate() {
            self.calls.extend(callee(opcode).map(|callee| Call { callee, line: line_at(*pc) }));
            if let Opcode::Invokedynamic(site) = opcode {
                let given_to = bytecode.opcodes.get(index + 1).and_then(|(_, next)| callee(next));
                self.lambdas.extend(lambda(site, bootstraps, given_to));
            }
        }
    }

    pub fn name(&self) -> &str {
        name_in(&self.signature)
    }

    /// Whether the user wrote it as a method or a constructor.
    pub fn is_written(&self) -> bool {
        !self.flags.contains(MethodAccessFlags::SYNTHETIC) && self.name() != "<clinit>"
    }

    pub fn can_be_overridden(&self) -> bool {
        !self.flags.intersects(MethodAccessFlags::STATIC | MethodAccessFlags::PRIVATE) && self.name() != "<init>"
    }
}

fn callee(opcode: &Opcode) -> Option<MethodName> {
    match opcode {
        Opcode::Invokevirtual(member)
        | Opcode::Invokespecial(member)
        | Opcode::Invokestatic(member)
        | Opcode::Invokeinterface(member, _) => Some(MethodName::of(&member.class_name, &member.name_and_type)),
        _ => None,
    }
}

fn lambda(site: &InvokeDynamic, bootstraps: &[BootstrapMethodEntry], given_to: Option<MethodName>) -> Option<Lambda> {
    let arguments = &bootstraps.get(usize::from(site.attr_index))?.arguments;
    let [BootstrapArgument::MethodType(erased), BootstrapArgument::MethodHandle(body), ..] = &arguments[..] else {
        return None;
    };
    let interface = site.name_and_type.descriptor.rsplit_once(")L")?.1.trim_end_matches(';');
    let implements = MethodName::new(interface, &format!("{}{erased}", site.name_and_type.name));
    Some(Lambda { body: MethodName::of(&body.class_name, &body.member_ref), implements, given_to })
}

/// Whatever their retention, since a user's own annotation rarely names one.
fn annotations(attributes: &[AttributeInfo]) -> Vec<Annotation> {
    let all = attributes.iter().flat_map(|attribute| match &attribute.data {
        AttributeData::RuntimeVisibleAnnotations(all) | AttributeData::RuntimeInvisibleAnnotations(all) => &all[..],
        _ => &[],
    });
    all.map(Annotation::read).collect()
}

/// The library's classes, each read once.
pub struct Shelf {
    library: Library,
    read: RefCell<FxHashMap<String, Rc<Class>>>,
}

impl Shelf {
    pub fn new(library: Library) -> Self {
        Self { library, read: RefCell::default() }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn class(&self, name: &str) -> Option<Rc<Class>> {
        if let Some(class) = self.read.borrow().get(name) {
            return Some(class.clone());
        }
        let Lookup::Found(bytes) = self.library.class(name) else { return None };
        let class = Rc::new(Class::read(&bytes, false)?);
        self.read.borrow_mut().insert(name.into(), class.clone());
        Some(class)
    }
}
