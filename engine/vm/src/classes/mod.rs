//! Classes and methods, as far as no run can change them. None of this rolls back, and building it costs no steps.
//!
//! There is one namespace. Which user class a name means is the [`Program`]'s to say, and that does roll back, so
//! several classes of one name may exist at once: one for each version, and for each version of its supertypes. Such a
//! class, and whatever extends it, is *transient*: it is freed once no state defines it.

mod class;
mod loading;
mod members;
mod program;
mod slab;

use std::ops::{Index, IndexMut};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::classfile::Name;
use crate::heap::Heap;
pub use class::{Class, ClassId, Field, Instruments, Keeper, Method, MethodId, Origin, Strength};
pub use loading::{array_of, derive, primitive, resolve, resolve_descriptor, synchronize, try_resolve};
pub use members::{declared_methods, find_method, method_id, select};
pub use program::{Program, define, define_at_run_time, replace_methods};
use slab::Slab;

#[derive(Default)]
pub struct Classes {
    classes: Slab<Class>,
    methods: Slab<Method>,
    /// The names that mean the same in every program.
    permanent: FxHashMap<Name, ClassId>,
    /// The other names that have been resolved under `program`.
    bound: FxHashMap<Name, ClassId>,
    /// The program that `bound` and all linked code agree with.
    program: Rc<Program>,
    /// Every class that was made from a file, by its name.
    variants: FxHashMap<Name, Vec<ClassId>>,
    transient: Vec<ClassId>,
    /// The classes of the primitive types, and then of `void`.
    primitives: [Option<ClassId>; 9],
    /// The user class files in use, so that defining the same bytes again finds their translations.
    units: FxHashMap<Name, Vec<Weak<program::Unit>>>,
}

impl Classes {
    /// The class that an object's header names. Ill-typed bytecode can forge a header, so this never fails.
    #[inline]
    pub fn of_header(&self, id: ClassId) -> &Class {
        self.classes.get(id.0).unwrap_or_else(|| &self[ClassId::OBJECT])
    }

    pub fn contains(&self, id: ClassId) -> bool {
        self.classes.get(id.0).is_some()
    }

    /// The class of this name that the current state has used, if any.
    pub fn loaded(&self, name: &str, heap: &Heap) -> Option<ClassId> {
        self.variants.get(name)?.iter().copied().find(|&id| !heap.cell(self[id].mirror).is_null())
    }

    /// Whether a value of class `from` is also of type `to` (JVMS 6.5, `checkcast`).
    pub fn is_assignable(&self, from: ClassId, to: ClassId) -> bool {
        match (self.of_header(from).component, self[to].component) {
            (Some(from), Some(to)) => self.is_assignable(from, to),
            _ => self.of_header(from).ancestors.contains(&to),
        }
    }

    /// A class and its superclasses, upwards.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&id| self[id].superclass)
    }
}

impl Index<ClassId> for Classes {
    type Output = Class;

    fn index(&self, id: ClassId) -> &Class {
        self.classes.get(id.0).expect("a class outlives all that refers to it")
    }
}

impl IndexMut<ClassId> for Classes {
    fn index_mut(&mut self, id: ClassId) -> &mut Class {
        self.classes.get_mut(id.0).expect("a class outlives all that refers to it")
    }
}

impl Index<MethodId> for Classes {
    type Output = Method;

    fn index(&self, id: MethodId) -> &Method {
        self.methods.get(id.0).expect("a method outlives all that refers to it")
    }
}
