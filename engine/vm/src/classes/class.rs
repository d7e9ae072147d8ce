//! What the VM knows of one class, field or method.

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::classfile::{ClassFile, Constant, FieldInfo, Flags, MethodInfo, Name, Type, descriptor_of_class};
use crate::heap::Cell;

/// Ids depend on what was loaded before, so Java code never sees one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassId(pub u32);

impl ClassId {
    /// Every class needs `Object` first.
    pub const OBJECT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MethodId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// A module of the JDK.
    #[default]
    Platform,
    Jar,
    User(Instruments),
    /// Written by the VM to serve a call site in `host`.
    Synthesized {
        host: ClassId,
    },
}

/// The instructions that translation adds to a user class's methods. Only guards change a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instruments {
    pub coverage: bool,
    pub probes: bool,
    /// The hash of the settings' guards, or zero if there are none.
    pub guards: u64,
}

/// How firmly an instance holds its referent. Soft references are never cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strength {
    #[default]
    Strong,
    Weak,
}

/// Keeps the classes that were made from one file alive.
#[derive(Default)]
pub struct Keeper(Rc<()>);

impl Keeper {
    pub fn watch(&self) -> Weak<()> {
        Rc::downgrade(&self.0)
    }
}

#[derive(Clone, Default)]
pub struct Layout {
    /// A multiple of eight.
    pub size: u32,
    /// Where the last field ends.
    end: u32,
    pub references: Vec<u32>,
}

impl Layout {
    pub fn starting_at(offset: u32) -> Self {
        Self { size: offset, end: offset, references: Vec::new() }
    }

    /// Makes room for a field, and returns its offset.
    pub fn add(&mut self, field: &FieldInfo) -> u32 {
        let ty = Type::of(&field.descriptor);
        let size = 4 * u32::from(ty.slots());
        let offset = self.end.next_multiple_of(size);
        self.end = offset + size;
        self.size = self.end.next_multiple_of(8);
        if ty == Type::Reference {
            self.references.push(offset);
        }
        offset
    }
}

#[derive(Default)]
pub struct Class {
    /// The internal name, or a primitive type's keyword.
    pub name: Name,
    pub file: Rc<ClassFile>,
    pub origin: Origin,
    /// `Object` for an interface or an array.
    pub superclass: Option<ClassId>,
    pub interfaces: Vec<ClassId>,
    /// This class and all of its supertypes.
    pub ancestors: Vec<ClassId>,
    /// The length of the longest chain of supertypes.
    pub depth: u32,
    /// For a primitive type or `void`, its descriptor.
    pub primitive: Option<&'static str>,
    pub component: Option<ClassId>,
    /// For an array class, how its elements are stored.
    pub element: Option<Type>,
    /// The class of arrays of this one, once needed.
    pub array: Option<ClassId>,
    pub instance: Layout,
    pub statics: Layout,
    /// The offset of each of the file's fields.
    pub offsets: Vec<u32>,
    pub strength: Strength,
    /// The flags that its source gave it, once needed. For a nested class they are not the file's.
    pub declared_flags: OnceCell<Flags>,
    /// The static fields that start with a value, once needed.
    pub constants: OnceCell<Rc<[(Field, Constant)]>>,
    pub has_initializer: bool,
    /// Holds the `Class` object, from the first time that a run uses the class.
    pub mirror: Cell,
    /// Holds the `Class` object while the running thread may use the class without initialising it.
    pub ready: Cell,
    pub is_transient: bool,
    pub keeper: Option<Weak<()>>,
    /// The methods that have ids, by the address of their `MethodInfo`.
    pub method_ids: FxHashMap<*const MethodInfo, MethodId>,
}

impl Class {
    pub fn is_interface(&self) -> bool {
        self.file.flags.any(Flags::INTERFACE)
    }

    pub fn is_user(&self) -> bool {
        matches!(self.origin, Origin::User(_))
    }

    /// The name that `Class.getName` gives.
    pub fn java_name(&self) -> String {
        // A synthesized class's name has a dot where HotSpot prints a slash.
        self.name
            .chars()
            .map(|c| {
                if c == '/' {
                    '.'
                } else if c == '.' {
                    '/'
                } else {
                    c
                }
            })
            .collect()
    }

    pub fn descriptor(&self) -> String {
        self.primitive.map_or_else(|| descriptor_of_class(&self.name), str::to_owned)
    }

    pub fn package(&self) -> &str {
        self.name.rsplit_once('/').map_or("", |(package, _)| package)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub class: ClassId,
    /// From the start of the instance or, for a static field, of the mirror.
    pub offset: u32,
    pub ty: Type,
    pub is_static: bool,
}

pub struct Method {
    pub class: ClassId,
    pub info: Rc<MethodInfo>,
    /// For a user class's method, the cell that is set when it is first entered.
    pub entered: Option<Cell>,
}
