//! What is known of a class, each part worked out when it is first asked for.

use darn_syntax::ast::ClassDecl;

use super::table::{Ancestry, MAX_COMPLETION_DEPTH};
use super::{
    Class, ClassId, Entry, Field, FieldId, Flags, Members, Method, MethodId, Origin, RecordComponent, Supertypes,
    TypeParameter,
};
use crate::source::SourceClass;
use crate::{Constant, Name, Program, Type, attribute, library, source};

impl Program {
    #[inline]
    pub(crate) fn entry(&self, id: ClassId) -> &Entry {
        self.table.get(id, |name| library::load(self, id, name))
    }

    pub(crate) fn source_class(&self, id: ClassId) -> Option<&SourceClass> {
        if let Origin::Source(class) = &self.entry(id).origin { Some(class) } else { None }
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.entry(id).class
    }

    /// The syntax of a class from source.
    pub fn declaration(&self, id: ClassId) -> Option<&ClassDecl> {
        self.source_class(id).map(|class| &*class.declaration)
    }

    /// The type of `this` in the class.
    pub fn class_type(&self, id: ClassId) -> Type {
        Type::Class(id, self.class(id).variables.clone())
    }

    /// The class, then those around it from the inside out.
    pub fn enclosing_classes(&self, id: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(id), |&class| self.class(class).enclosing)
    }

    pub fn outermost(&self, id: ClassId) -> ClassId {
        self.enclosing_classes(id).last().unwrap_or(id)
    }

    pub(crate) fn parents(&self, id: ClassId) -> &[ClassId] {
        let entry = self.entry(id);
        let compute = || match &entry.origin {
            Origin::Source(class) => source::parents(self, id, class),
            Origin::Library(class) => class.parents.clone(),
        };
        self.table.complete(&entry.parents, compute).map_or(&[], Vec::as_slice)
    }

    pub fn supertypes(&self, id: ClassId) -> &Supertypes {
        let entry = self.entry(id);
        let compute = || match &entry.origin {
            Origin::Source(class) => source::supertypes(self, id, class),
            Origin::Library(class) => class.supertypes(self, id),
        };
        self.table.complete(&entry.supertypes, compute).unwrap_or(&self.unknown_supertypes)
    }

    pub(crate) fn superclass(&self, id: ClassId) -> Option<ClassId> {
        self.supertypes(id).superclass.as_ref()?.class()
    }

    pub(crate) fn ancestry(&self, id: ClassId) -> Option<&Ancestry> {
        self.table.complete(&self.entry(id).ancestry, || self.compute_ancestry(id))
    }

    fn compute_ancestry(&self, id: ClassId) -> Ancestry {
        let supertypes = self.supertypes(id);
        let mut is_incomplete = supertypes.is_incomplete;
        let mut found = vec![(id, self.class_type(id))];
        for supertype in supertypes.iter() {
            let Some(inherited) = supertype.class().and_then(|parent| self.ancestry(parent)) else {
                is_incomplete = true;
                continue;
            };
            is_incomplete |= inherited.is_incomplete;
            for (&class, ty) in inherited.classes.iter().zip(&inherited.types) {
                // Moving a repeated class to the end keeps every class before its own supertypes.
                let earlier = found.iter().skip(1).position(|(seen, _)| *seen == class).map(|at| found.remove(at + 1));
                let seen_here = || Some(self.as_member_of(supertype, ty)).filter(|it| !it.is_too_large());
                found.push(earlier.unwrap_or_else(|| (class, seen_here().unwrap_or(Type::raw(class)))));
            }
        }
        let is_interface = self.class(id).is_interface();
        found[1..].sort_by_key(|(class, _)| self.class(*class).is_interface() != is_interface);
        let (classes, types) = found.into_iter().unzip();
        Ancestry { classes, types, is_incomplete }
    }

    /// The class, its superclasses, and then its interfaces, each before those that it extends. For an interface,
    /// `Object` comes last.
    pub fn ancestors(&self, id: ClassId) -> &[ClassId] {
        self.ancestry(id).map_or(&[], |ancestry| &ancestry.classes)
    }

    /// Whether some supertype is unknown, so that the class may have any member and be a subtype of anything.
    pub(crate) fn is_incomplete(&self, id: ClassId) -> bool {
        self.ancestry(id).is_none_or(|ancestry| ancestry.is_incomplete)
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || self.ancestors(class).contains(&ancestor)
    }

    pub fn type_parameters(&self, id: ClassId) -> &[TypeParameter] {
        let entry = self.entry(id);
        let compute = || match &entry.origin {
            Origin::Source(class) => source::type_parameters(self, id, class),
            Origin::Library(class) => class.type_parameters(self, id),
        };
        self.table.complete(&entry.type_parameters, compute).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn members(&self, id: ClassId) -> &Members {
        let entry = self.entry(id);
        self.table.force(&entry.members, || match &entry.origin {
            Origin::Source(class) => source::members(self, id, class),
            Origin::Library(class) => class.members(self, id),
        })
    }

    /// Declared fields: enum constants or record components first, then the rest in source order.
    pub fn fields(&self, id: ClassId) -> &[Field] {
        &self.members(id).fields
    }

    /// Declared methods and constructors in source order, then the implicit ones. None is synthetic.
    pub fn methods(&self, id: ClassId) -> &[Method] {
        &self.members(id).methods
    }

    pub fn field(&self, id: FieldId) -> &Field {
        &self.fields(id.class)[id.index as usize]
    }

    pub fn method(&self, id: MethodId) -> &Method {
        &self.methods(id.class)[id.index as usize]
    }

    pub fn field_ids(&self, class: ClassId) -> impl Iterator<Item = FieldId> + use<> {
        (0..self.fields(class).len() as u32).map(move |index| FieldId { class, index })
    }

    pub fn method_ids(&self, class: ClassId) -> impl Iterator<Item = MethodId> + use<> {
        (0..self.methods(class).len() as u32).map(move |index| MethodId { class, index })
    }

    /// The field that the class itself declares under `name`.
    pub fn field_named(&self, class: ClassId, name: &str) -> Option<FieldId> {
        self.members(class).field_by_name.get(name).map(|&index| FieldId { class, index })
    }

    /// The methods that the class itself declares under `name`.
    pub fn methods_named(&self, class: ClassId, name: &str) -> impl Iterator<Item = MethodId> + use<'_> {
        let indices = self.members(class).methods_by_name.get(name).map_or(&[][..], Vec::as_slice);
        indices.iter().map(move |&index| MethodId { class, index })
    }

    pub fn member_classes(&self, id: ClassId) -> &[(Name, ClassId)] {
        self.entry(id).member_classes.get().map_or(&[], Vec::as_slice)
    }

    pub fn record_components(&self, id: ClassId) -> &[RecordComponent] {
        &self.members(id).components
    }

    pub fn enum_constants(&self, id: ClassId) -> Vec<FieldId> {
        self.field_ids(id).filter(|&field| self.field(field).flags.contains(Flags::ENUM)).collect()
    }

    /// Empty for an enum from source, whose subclasses are the bodies of its constants.
    pub fn permitted_subclasses(&self, id: ClassId) -> &[ClassId] {
        let entry = self.entry(id);
        let compute = || match &entry.origin {
            Origin::Source(class) => source::permitted_subclasses(self, id, class),
            Origin::Library(class) => class.permitted.clone(),
        };
        self.table.complete(&entry.permitted, compute).map_or(&[], Vec::as_slice)
    }

    /// The value of a constant variable (JLS 4.12.4).
    pub fn constant_value(&self, id: FieldId) -> Option<Constant> {
        let field = self.field(id);
        if !field.flags.contains(Flags::FINAL | Flags::INITIALIZED) || !field.ty.can_be_constant() {
            return None;
        }
        let class = match &self.entry(id.class).origin {
            Origin::Library(class) => return class.constant(id.index),
            Origin::Source(class) => class,
        };
        if let Some(known) = class.constants.borrow().get(&id.index) {
            return known.clone();
        }
        // A constant that depends on itself meets this entry, and so is no constant.
        class.constants.borrow_mut().insert(id.index, None);
        let value = self.table.nested(|| attribute::field_constant(self, id)).unwrap_or_else(|| {
            let message = format!(
                "Too many constants are defined by each other. The limit is a chain of {MAX_COMPLETION_DEPTH}."
            );
            class.findings.borrow_mut().error(field.location?.name, message);
            None
        });
        class.constants.borrow_mut().insert(id.index, value.clone());
        value
    }
}

impl Type {
    pub(crate) fn can_be_constant(&self) -> bool {
        self.is_primitive() || *self == Self::STRING
    }
}
