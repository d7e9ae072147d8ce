//! The user classes that a state defines, and the rules for replacing one.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};

use bytes::Bytes;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ClassId, Instruments, Keeper, declared_methods};
use crate::DefineError;
use crate::classfile::{ClassFile, Flags, Malformed, MethodInfo, Methods, Name, Parsed, Role};
use crate::machine::Machine;

/// Each definition adds a layer, so that it costs only what it defines. Beyond this many they are merged.
const MAX_LAYERS: u32 = 8;

/// One user class file.
#[derive(Default)]
pub struct Unit {
    pub bytes: Bytes,
    file: OnceCell<Parsed<Rc<ClassFile>>>,
    pub instruments: Instruments,
    pub keeper: Keeper,
}

impl Unit {
    pub fn file(&self) -> Parsed<Rc<ClassFile>> {
        self.file.get_or_init(|| ClassFile::parse(self.bytes.clone(), Role::Ordinary).map(Rc::new)).clone()
    }
}

#[derive(Clone)]
struct Definition {
    /// The version that the class was, or will be, loaded from.
    unit: Rc<Unit>,
    /// If it was replaced after that, its methods now.
    revised: Option<Rc<Methods>>,
}

#[derive(Default)]
pub struct Program {
    classes: FxHashMap<Name, Definition>,
    earlier: Option<Rc<Program>>,
    depth: u32,
}

impl Program {
    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |layer| layer.earlier.as_deref())
    }

    fn get(&self, name: &str) -> Option<&Definition> {
        self.layers().find_map(|layer| layer.classes.get(name))
    }

    pub fn unit(&self, name: &str) -> Option<Rc<Unit>> {
        self.get(name).map(|definition| definition.unit.clone())
    }

    pub fn revised_methods(&self, name: &str) -> Option<&Rc<Methods>> {
        self.get(name)?.revised.as_ref()
    }

    fn with(self: &Rc<Self>, mut classes: FxHashMap<Name, Definition>) -> Rc<Self> {
        if self.depth < MAX_LAYERS {
            return Rc::new(Self { classes, earlier: Some(self.clone()), depth: self.depth + 1 });
        }
        for (name, definition) in self.layers().flat_map(|layer| &layer.classes) {
            classes.entry(name.clone()).or_insert_with(|| definition.clone());
        }
        Rc::new(Self { classes, earlier: None, depth: 0 })
    }
}

pub fn define<N: AsRef<str>>(
    m: &mut Machine,
    classes: impl IntoIterator<Item = (N, Bytes)>,
    is_observed: bool,
) -> Result<(), DefineError> {
    let mut layer = FxHashMap::default();
    for (name, bytes) in classes {
        let name = Name::from(name.as_ref());
        let loaded = m.classes.loaded(&name, &m.heap).filter(|&id| m.classes[id].is_user());
        let definition = match (m.state.program.get(&name), loaded) {
            (Some(old), Some(_)) if old.revised.is_none() && old.unit.bytes == bytes => continue,
            (Some(old), Some(class)) => Definition { unit: old.unit.clone(), revised: Some(revise(m, class, bytes)?) },
            _ => Definition { unit: unit(m, &name, bytes, is_observed), revised: None },
        };
        layer.insert(name, definition);
    }
    if !layer.is_empty() {
        m.state.program = m.state.program.with(layer);
    }
    // Names come and go as the user types.
    let units = &mut m.classes.units;
    if units.len() == units.capacity() {
        units.retain(|_, versions| versions.iter().any(|unit| unit.strong_count() > 0));
        units.reserve(units.len());
    }
    Ok(())
}

pub fn replace_methods(m: &mut Machine, name: &str, bytes: Bytes) -> Result<(), DefineError> {
    let class = || name.replace('/', ".");
    let malformed = |Malformed(reason)| DefineError::Malformed { class: class(), reason: reason.to_owned() };
    let old = m.state.program.get(name).ok_or(Malformed("it replaces no class")).map_err(malformed)?;
    let known = old.revised.clone().map_or_else(|| old.unit.file().map(|file| file.methods.clone()), Ok);
    let mut methods = known.map_err(malformed)?.to_vec();
    let loaded = m.classes.loaded(name, &m.heap);
    for new in ClassFile::parse(bytes, Role::Ordinary).map_err(malformed)?.methods.iter() {
        match methods.iter_mut().find(|method| method.is(&new.name, &new.descriptor)) {
            Some(old) if loaded.is_some_and(|id| was_entered(m, id, old)) => {
                return Err(DefineError::AlreadyEntered { class: class(), method: old.name.to_string() });
            }
            Some(old) => *old = new.clone(),
            None => methods.push(new.clone()),
        }
    }
    let definition = Definition { unit: old.unit.clone(), revised: Some(Rc::new(methods.into_iter().collect())) };
    m.state.program = m.state.program.with([(Name::from(name), definition)].into_iter().collect());
    Ok(())
}

fn was_entered(m: &Machine, class: ClassId, info: &Rc<MethodInfo>) -> bool {
    let cell = m.classes[class].method_ids.get(&Rc::as_ptr(info)).and_then(|&method| m.classes[method].entered);
    cell.is_some_and(|cell| !m.heap.cell(cell).is_null())
}

/// Adds a class under a name that is still free, which leaves all linked code right.
pub fn define_at_run_time(m: &mut Machine, file: ClassFile) {
    let name = file.name.clone();
    let unit = Rc::new(Unit { file: Ok(Rc::new(file)).into(), ..Unit::default() });
    m.state.program = m.state.program.with([(name, Definition { unit, revised: None })].into_iter().collect());
    m.classes.program = m.state.program.clone();
}

fn unit(m: &mut Machine, name: &Name, bytes: Bytes, is_observed: bool) -> Rc<Unit> {
    let settings = &m.state.settings;
    let guards = if settings.guards.is_empty() { 0 } else { FxBuildHasher.hash_one(&settings.guards) | 1 };
    let instruments =
        Instruments { coverage: is_observed && settings.coverage, probes: is_observed && settings.probes, guards };
    let versions = m.classes.units.entry(name.clone()).or_default();
    versions.retain(|unit| unit.strong_count() > 0);
    let is_same =
        |unit: &Unit| unit.instruments == instruments && (std::ptr::eq(&*unit.bytes, &*bytes) || unit.bytes == bytes);
    versions.iter().filter_map(Weak::upgrade).find(|unit| is_same(unit)).unwrap_or_else(|| {
        let unit = Rc::new(Unit { bytes, instruments, ..Unit::default() });
        versions.push(Rc::downgrade(&unit));
        unit
    })
}

/// The methods that a loaded class has after it is replaced: the old ones that have been entered, and the new others.
fn revise(m: &Machine, id: ClassId, bytes: Bytes) -> Result<Rc<Methods>, DefineError> {
    let class = &m.classes[id];
    let malformed = |Malformed(reason)| DefineError::Malformed { class: class.java_name(), reason: reason.to_owned() };
    let new = ClassFile::parse(bytes, Role::Ordinary).map_err(malformed)?;
    if let Some(what) = shape_difference(&class.file, &new) {
        return Err(DefineError::ShapeChanged { class: class.java_name(), what });
    }
    let mut unmatched = new.methods.to_vec();
    let mut methods = Vec::with_capacity(unmatched.len());
    // The old order stays, as reflection's objects name methods by their positions.
    for old in declared_methods(m, id).iter() {
        let position = unmatched.iter().position(|method| method.is(&old.name, &old.descriptor));
        match position.map(|position| unmatched.remove(position)) {
            Some(new) if !was_entered(m, id, old) => methods.push(new),
            Some(new) if !behave_alike(old, &new).map_err(malformed)? => {
                return Err(DefineError::AlreadyEntered { class: class.java_name(), method: old.name.to_string() });
            }
            _ => methods.push(old.clone()),
        }
    }
    methods.extend(unmatched);
    Ok(Rc::new(methods.into_iter().collect()))
}

fn behave_alike(old: &MethodInfo, new: &MethodInfo) -> Parsed<bool> {
    Ok(old.flags == new.flags && old.body()?.zip(new.body()?).is_none_or(|(old, new)| old.behaves_like(&new)))
}

fn shape_difference(old: &ClassFile, new: &ClassFile) -> Option<&'static str> {
    let fields = |file: &ClassFile| -> Vec<_> {
        file.fields.iter().map(|f| (f.name.clone(), f.descriptor.clone(), f.flags, f.constant_value())).collect()
    };
    let methods = |file: &ClassFile| -> Vec<_> {
        let written = file.methods.iter().filter(|method| !method.flags.any(Flags::SYNTHETIC));
        written.map(|method| (method.name.clone(), method.descriptor.clone(), method.flags)).collect()
    };
    let differences = [
        (old.name != new.name || old.flags != new.flags, "name or modifiers"),
        (old.superclass != new.superclass || old.interfaces != new.interfaces, "supertypes"),
        (fields(old) != fields(new), "fields"),
        (methods(old) != methods(new), "methods"),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}
