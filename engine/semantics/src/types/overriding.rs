//! Which methods override which (JLS 8.4.2, 8.4.5 and 8.4.8).

use super::{Signature, Subtyping, Type};
use crate::{ClassId, Flags, MethodId, Program};

impl Program {
    /// `other` with the type variables of `signature` in place of its own, if their type parameters are the same.
    pub(crate) fn adapt(&self, other: &Signature, signature: &Signature) -> Option<Signature> {
        if other.variables.len() != signature.variables.len() {
            return None;
        }
        let (theirs, ours) = (other.variable_types(), signature.variable_types());
        let adapted = other.map(|ty| ty.substitute(&theirs, &ours));
        let mut bounds = adapted.variables.iter().zip(&signature.variables);
        bounds.all(|((_, a), (_, b))| self.is_same_type(a, b)).then_some(adapted)
    }

    pub(crate) fn are_same_types(&self, these: &[Type], those: &[Type]) -> bool {
        these.len() == those.len() && these.iter().zip(those).all(|(a, b)| self.is_same_type(a, b))
    }

    pub(crate) fn have_same_erasure(&self, these: &[Type], those: &[Type]) -> bool {
        these.len() == those.len() && these.iter().zip(those).all(|(a, b)| self.erasure(a) == self.erasure(b))
    }

    pub(crate) fn is_subsignature(&self, signature: &Signature, other: &Signature) -> bool {
        let parameters = &signature.parameters;
        parameters.len() == other.parameters.len()
            && (self.adapt(other, signature).is_some_and(|other| self.are_same_types(parameters, &other.parameters))
                || (signature.variables.is_empty()
                    && parameters.iter().zip(&other.parameters).all(|(a, b)| self.is_same_type(a, &self.erasure(b)))))
    }

    pub(crate) fn is_subsignature_in(&self, site: &Type, method: MethodId, other: MethodId) -> bool {
        self.is_subsignature(&self.member_signature(site, method), &self.member_signature(site, other))
    }

    /// Whether `method` has the signature to override or hide `other` in its own class.
    pub(crate) fn overrides_by_signature(&self, method: MethodId, other: MethodId) -> bool {
        self.is_subclass(method.class, other.class)
            && self.is_subsignature_in(&self.class_type(method.class), method, other)
    }

    /// Whether a method with `signature` may return what it does, given that it overrides one with `other`.
    pub(crate) fn is_return_substitutable(&self, signature: &Signature, other: &Signature) -> bool {
        let result = &signature.result;
        if !result.is_reference() || !other.result.is_reference() {
            return self.is_same_type(result, &other.result);
        }
        let adapted =
            self.adapt(other, signature).filter(|it| self.are_same_types(&signature.parameters, &it.parameters));
        match adapted {
            Some(other) => Subtyping::new(self).convertible(result, &other.result),
            None => self.is_subtype(result, &self.erasure(&other.result)),
        }
    }

    /// Whether `method` overrides `other` from `class`, which declares or inherits it. A method overrides itself.
    pub fn overrides(&self, method: MethodId, other: MethodId, class: ClassId) -> bool {
        let (ours, theirs) = (self.method(method), self.method(other));
        if method == other {
            return true;
        } else if ours.name != theirs.name
            || ours.parameters.len() != theirs.parameters.len()
            || ours.is_constructor()
            || method.class == other.class
            || (ours.flags | theirs.flags).is_static()
            || !self.is_visible_to_overrider(other, method.class)
        {
            return false;
        }
        let is_inherited_implementation = || {
            !ours.flags.is_abstract()
                && !ours.flags.is_private()
                && theirs.flags.intersects(Flags::ABSTRACT | Flags::DEFAULT)
                && (method.class == ClassId::OBJECT || !self.is_subclass(other.class, method.class))
                && self.is_subsignature_in(&self.class_type(class), method, other)
        };
        self.overrides_by_signature(method, other) || is_inherited_implementation()
    }

    /// Whether a class file can hold the method: it neither repeats another nor overrides a final one.
    pub fn is_loadable(&self, id: MethodId) -> bool {
        let method = self.method(id);
        let is_sealed_off = |other: MethodId| {
            self.method(other).flags.is_final()
                && (self.overrides(id, other, id.class)
                    || self.have_same_erasure(&method.parameters, &self.method(other).parameters))
                && self.is_visible_to_overrider(other, id.class)
                && !self.method(other).flags.is_static()
        };
        let mut inherited =
            self.ancestors(id.class).iter().skip(1).flat_map(|&it| self.methods_named(it, &method.name));
        !method.flags.contains(Flags::DUPLICATE) && (method.location.is_none() || !inherited.any(is_sealed_off))
    }

    pub(crate) fn is_visible_to_overrider(&self, method: MethodId, class: ClassId) -> bool {
        let flags = self.method(method).flags;
        flags.contains(Flags::PUBLIC)
            || (flags.contains(Flags::PROTECTED) && !self.class(class).is_interface())
            || (!flags.intersects(Flags::ACCESS) && self.class(method.class).package == self.class(class).package)
    }

    /// The method that answers a call of `method` on a `class`: the nearest that overrides it, abstract or not.
    pub fn implementation(&self, class: ClassId, method: MethodId) -> Option<MethodId> {
        let name = &self.method(method).name;
        let is_public = self.method(method).flags.contains(Flags::PUBLIC);
        let candidates = self.ancestors(class).iter().flat_map(|&ancestor| self.methods_named(ancestor, name));
        let mut overriders = candidates.filter(|&candidate| {
            // `Object.clone` and `finalize` implement nothing that an interface declares.
            let is_protected_in_object =
                candidate.class == ClassId::OBJECT && !self.method(candidate).flags.contains(Flags::PUBLIC);
            !(is_public && is_protected_in_object) && self.overrides(candidate, method, class)
        });
        let nearest = overriders.next()?;
        let is_undecided = self.class(nearest.class).is_interface() && self.method(nearest).flags.is_abstract();
        let is_better = |it: &MethodId| {
            !self.method(*it).flags.is_abstract()
                && !self.is_subclass(nearest.class, it.class)
                && self.is_subclass(it.class, method.class)
        };
        Some(if is_undecided { overriders.find(is_better).unwrap_or(nearest) } else { nearest })
    }

    /// The abstract methods that `class` declares or inherits and that nothing in it overrides.
    pub(crate) fn abstract_methods(&self, class: ClassId) -> &[MethodId] {
        let cell = &self.entry(class).abstract_methods;
        cell.get().unwrap_or_else(|| {
            let owners = self.ancestors(class).iter().filter(|&&it| it == class || self.class(it).flags.is_abstract());
            let is_open = |&method: &MethodId| {
                self.method(method).flags & (Flags::ABSTRACT | Flags::DUPLICATE) == Flags::ABSTRACT
                    && self.implementation(class, method).is_none_or(|found| found == method)
            };
            let found = owners.flat_map(|&owner| self.method_ids(owner)).filter(is_open).collect();
            cell.get_or_init(|| found)
        })
    }
}
