//! Where classes are kept. A slot is filled through a shared reference, and emptied only through a unique one.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use elsa::FrozenVec;
use rustc_hash::FxHashMap;

use super::{Class, ClassId, Field, Method, MethodId, RecordComponent, Supertypes, TypeParameter, WELL_KNOWN_NAMES};
use crate::library::LibraryClass;
use crate::source::SourceClass;
use crate::{Name, Type};

/// How many completions may wait on each other: the length of a chain of supertypes, or of constants.
pub(super) const MAX_COMPLETION_DEPTH: u32 = 300;

/// The most supertypes, direct or not, that a class from source may have.
pub(crate) const MAX_SUPERTYPES: usize = 250;

pub(crate) struct Table {
    slots: FrozenVec<Box<Slot>>,
    library_ids: RefCell<FxHashMap<Name, ClassId>>,
    /// Empty slots, the last to be used first.
    free: RefCell<Vec<ClassId>>,
    released: Rc<RefCell<Vec<ClassId>>>,
    completion_depth: Cell<u32>,
}

#[derive(Default)]
struct Slot {
    /// The class file that will fill the slot. Empty for a class from source.
    library_name: Name,
    entry: OnceCell<Box<Entry>>,
}

/// A class with all that has been worked out about it so far.
pub(crate) struct Entry {
    pub class: Class,
    pub origin: Origin,
    /// The classes of the direct supertypes, which resolving names needs before their type arguments are known.
    pub parents: Lazy<Vec<ClassId>>,
    pub supertypes: Lazy<Supertypes>,
    pub ancestry: Lazy<Ancestry>,
    pub type_parameters: Lazy<Vec<TypeParameter>>,
    pub members: Lazy<Members>,
    pub member_classes: OnceCell<Vec<(Name, ClassId)>>,
    pub permitted: Lazy<Vec<ClassId>>,
    /// Declared and inherited methods, by name.
    pub member_methods: RefCell<FxHashMap<Name, Rc<[MethodId]>>>,
    pub abstract_methods: OnceCell<Vec<MethodId>>,
}

pub(crate) enum Origin {
    Source(SourceClass),
    Library(LibraryClass),
}

/// A class and all of its supertypes.
#[derive(Default)]
pub(crate) struct Ancestry {
    pub classes: Vec<ClassId>,
    /// Each of `classes` as a supertype of the class's own type.
    pub types: Vec<Type>,
    pub is_incomplete: bool,
}

#[derive(Default)]
pub(crate) struct Members {
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    pub components: Vec<RecordComponent>,
    pub field_by_name: FxHashMap<Name, u32>,
    pub methods_by_name: FxHashMap<Name, Vec<u32>>,
}

impl Members {
    pub fn add_field(&mut self, field: Field) -> u32 {
        let index = self.fields.len() as u32;
        self.field_by_name.entry(field.name.clone()).or_insert(index);
        self.fields.push(field);
        index
    }

    pub fn add_method(&mut self, method: Method) -> u32 {
        let index = self.methods.len() as u32;
        if !method.flags.contains(super::Flags::DUPLICATE) {
            self.methods_by_name.entry(method.name.clone()).or_default().push(index);
        }
        self.methods.push(method);
        index
    }
}

/// A value that is computed once, and whose computation may ask for the value itself.
pub(crate) struct Lazy<T> {
    value: OnceCell<T>,
    is_busy: Cell<bool>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceCell::new(), is_busy: Cell::new(false) }
    }
}

impl<T> Lazy<T> {
    pub fn is_busy(&self) -> bool {
        self.is_busy.get()
    }
}

impl Entry {
    pub fn new(class: Class, origin: Origin) -> Self {
        Self {
            class,
            origin,
            parents: Lazy::default(),
            supertypes: Lazy::default(),
            ancestry: Lazy::default(),
            type_parameters: Lazy::default(),
            members: Lazy::default(),
            member_classes: OnceCell::new(),
            permitted: Lazy::default(),
            member_methods: RefCell::default(),
            abstract_methods: OnceCell::new(),
        }
    }
}

/// Keeps the local classes of one body alive.
pub(crate) struct Lease {
    classes: Vec<ClassId>,
    released: Rc<RefCell<Vec<ClassId>>>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.released.borrow_mut().append(&mut self.classes);
    }
}

impl Table {
    pub fn new() -> Self {
        let table = Self {
            slots: FrozenVec::new(),
            library_ids: RefCell::default(),
            free: RefCell::default(),
            released: Rc::default(),
            completion_depth: Cell::new(0),
        };
        for name in WELL_KNOWN_NAMES {
            table.library_id(name);
        }
        table
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    fn push(&self, slot: Slot) -> ClassId {
        self.slots.push(Box::new(slot));
        ClassId(self.slots.len() as u32 - 1)
    }

    /// The id of a library's class, which is not read until it is needed.
    pub fn library_id(&self, name: &str) -> ClassId {
        let mut ids = self.library_ids.borrow_mut();
        ids.get(name).copied().unwrap_or_else(|| {
            let id = self.push(Slot { library_name: name.into(), entry: OnceCell::new() });
            ids.insert(name.into(), id);
            id
        })
    }

    /// Makes `name` in a class file mean a class from source.
    pub fn redirect(&self, name: &Name, class: ClassId) {
        self.library_ids.borrow_mut().entry(name.clone()).or_insert(class);
    }

    /// Fills an empty slot with the class that `make` declares.
    pub fn insert(&self, make: impl FnOnce(ClassId) -> Entry) -> ClassId {
        let id = self.free.borrow_mut().pop().unwrap_or_else(|| self.push(Slot::default()));
        let entry = Box::new(make(id));
        self.slots[id.0 as usize].entry.get_or_init(|| entry);
        id
    }

    /// `load` is given the name of a class file that has yet to be read.
    #[inline]
    pub fn get(&self, id: ClassId, load: impl FnOnce(&str) -> Entry) -> &Entry {
        let slot = &self.slots[id.0 as usize];
        slot.entry.get().unwrap_or_else(|| {
            let entry = Box::new(load(&slot.library_name));
            slot.entry.get_or_init(|| entry)
        })
    }

    /// Empties the slots, such that the next classes inserted get these ids in this order.
    pub fn remove(&mut self, classes: &[ClassId]) {
        for id in classes.iter().rev() {
            self.slots.as_mut()[id.0 as usize].entry.take();
            self.free.get_mut().push(*id);
        }
    }

    pub fn lease(&self, classes: Vec<ClassId>) -> Lease {
        Lease { classes, released: self.released.clone() }
    }

    pub fn remove_released(&mut self) {
        let released = self.released.take();
        self.remove(&released);
    }

    /// `None` if the value is already being computed, or completions are nested too deeply.
    #[inline]
    pub fn complete<'t, T>(&self, lazy: &'t Lazy<T>, compute: impl FnOnce() -> T) -> Option<&'t T> {
        if let Some(value) = lazy.value.get() {
            return Some(value);
        } else if lazy.is_busy.replace(true) {
            return None;
        }
        let value = self.nested(compute);
        lazy.is_busy.set(false);
        value.map(|value| lazy.value.get_or_init(|| value))
    }

    /// `None` if completions are nested too deeply.
    pub fn nested<T>(&self, compute: impl FnOnce() -> T) -> Option<T> {
        let depth = self.completion_depth.get();
        (depth < MAX_COMPLETION_DEPTH).then(|| {
            self.completion_depth.set(depth + 1);
            let value = compute();
            self.completion_depth.set(depth);
            value
        })
    }

    /// Runs `compute`, which must not lead to further completions of its own kind, however deep the nesting is.
    pub fn force<'t, T>(&self, lazy: &'t Lazy<T>, compute: impl FnOnce() -> T) -> &'t T {
        lazy.value.get().unwrap_or_else(|| {
            let value = compute();
            lazy.value.get_or_init(|| value)
        })
    }
}
