//! The classes that discovery looks at, and what they inherit.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use darn_classlib::{Library, Lookup};
use darn_runner::Program;
use darn_runner::outline::{Annotation, Member, Outline};

pub struct Classes<'p> {
    program: &'p Program,
    library: &'p Library,
    read: RefCell<BTreeMap<String, Option<Rc<Outline>>>>,
}

impl<'p> Classes<'p> {
    pub fn new(program: &'p Program, library: &'p Library) -> Self {
        Self { program, library, read: RefCell::default() }
    }

    /// A class of the user's, or of their jars. The JDK and JUnit hold no tests, and are left unread.
    pub fn get(&self, name: &str) -> Option<Rc<Outline>> {
        let name = name.replace('.', "/");
        let read = || {
            let is_junit = name.starts_with("org/junit/") || name.starts_with("junit/framework/");
            let bytes = match self.program.class(&name) {
                Some(class) => class.bytes.clone(),
                None if is_junit || self.library.module_of(&name).is_some() => return None,
                None => match self.library.class(&name) {
                    Lookup::Found(bytes) => bytes,
                    Lookup::NotLoaded(_) | Lookup::Absent => return None,
                },
            };
            Outline::read(&bytes).map(Rc::new)
        };
        self.read.borrow_mut().entry(name.clone()).or_insert_with(read).clone()
    }

    /// The class, then its interfaces, then likewise its superclasses.
    pub fn hierarchy(&self, class: &Rc<Outline>) -> Vec<Rc<Outline>> {
        let mut hierarchy: Vec<Rc<Outline>> = Vec::new();
        let mut pending = vec![class.clone()];
        while let Some(class) = pending.pop() {
            if hierarchy.iter().all(|seen| seen.name != class.name) {
                pending.extend(class.superclass.iter().chain(&class.interfaces).filter_map(|name| self.get(name)));
                hierarchy.push(class);
            }
        }
        hierarchy
    }

    /// The methods that are `wanted`, for each class of the hierarchy in JUnit's default order. A method is left out
    /// if one further down that `hides` has its signature.
    pub fn methods(
        &self,
        class: &Rc<Outline>,
        wanted: impl Fn(&Member) -> bool,
        hides: impl Fn(&Member) -> bool,
    ) -> Vec<Vec<Member>> {
        let mut hidden = BTreeSet::new();
        let signature = |method: &Member| (method.name.clone(), method.parameters.clone());
        let declared = |class: Rc<Outline>| {
            let visible = class.methods.iter().filter(|method| wanted(method) && !hidden.contains(&signature(method)));
            let mut methods: Vec<Member> = visible.cloned().collect();
            methods.sort_by_cached_key(|method| (java_hash(&method.name), signature(method)));
            hidden.extend(class.methods.iter().filter(|method| hides(method)).map(signature));
            methods
        };
        self.hierarchy(class).into_iter().map(declared).collect()
    }

    /// The annotations of a class, and then those of its supertypes.
    pub fn inherited_annotations(&self, class: &Rc<Outline>) -> Vec<Annotation> {
        self.hierarchy(class).iter().flat_map(|class| class.annotations.clone()).collect()
    }
}

pub fn find<'a>(annotations: &'a [Annotation], name: &str) -> Option<&'a Annotation> {
    annotations.iter().find(|annotation| annotation.name == name)
}

/// `String.hashCode`, by which JUnit orders methods.
pub fn java_hash(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}
