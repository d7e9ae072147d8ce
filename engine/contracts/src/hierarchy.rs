//! Which rules hold for a method. A method's pass to its overrides, and a class's cover the methods that it or a subclass
//! introduces.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use darn_runner::Program;
use darn_vm::Guards;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::annotations;
use crate::class::{Class, Method, MethodName, Shelf};
use crate::rule::{Rule, contract};
use crate::xml::Definition;

type Lineage = Rc<[Rc<Class>]>;

pub struct Hierarchy<'h> {
    shelf: &'h Shelf,
    users: BTreeMap<String, Rc<Class>>,
    definitions: Vec<Definition>,
    lineages: RefCell<FxHashMap<String, Lineage>>,
}

impl<'h> Hierarchy<'h> {
    pub fn new(shelf: &'h Shelf, program: &Program, definitions: Vec<Definition>) -> Self {
        let users = program.classes().filter_map(|class| Class::read(&class.bytes, true));
        let users = users.map(|class| (class.name.clone(), Rc::new(class))).collect();
        Self { shelf, users, definitions, lineages: RefCell::default() }
    }

    pub fn class(&self, name: &str) -> Option<Rc<Class>> {
        self.users.get(name).cloned().or_else(|| self.shelf.class(name))
    }

    pub fn users_methods(&self) -> impl Iterator<Item = (&Class, &Method)> {
        self.users.values().flat_map(|class| class.methods.iter().map(|method| (&**class, method)))
    }

    /// A class, its superclasses, and then its interfaces.
    fn lineage(&self, name: &str) -> Lineage {
        if let Some(lineage) = self.lineages.borrow().get(name) {
            return lineage.clone();
        }
        let (mut lineage, mut seen, mut waiting) = (Vec::new(), FxHashSet::default(), vec![name.to_owned()]);
        while let Some(name) = waiting.pop() {
            if let Some(class) = self.class(&name).filter(|_| seen.insert(name)) {
                waiting.extend(class.supertypes.iter().rev().cloned());
                lineage.push(class);
            }
        }
        self.lineages.borrow_mut().entry(name.into()).or_insert(lineage.into()).clone()
    }

    /// The declaration that a name leads to, and then those that this overrides.
    pub fn declarations(&self, name: &MethodName) -> Vec<(Rc<Class>, String)> {
        let lineage = self.lineage(&name.class);
        let Some((first, method)) = lineage.iter().find_map(|it| Some((it, it.method(&name.signature)?))) else {
            return Vec::new();
        };
        let mut declarations = vec![(first.clone(), name.signature.clone())];
        for signature in first.signatures_of(&name.signature).filter(|_| method.can_be_overridden()) {
            let declares = |class: &&Rc<Class>| class.method(signature).is_some_and(Method::can_be_overridden);
            let overridden = lineage.iter().filter(|class| class.name != first.name).filter(declares);
            declarations.extend(overridden.map(|class| (class.clone(), signature.into())));
        }
        declarations
    }

    pub fn rules(&self, name: &MethodName) -> Vec<Rule> {
        let (declarations, mut rules) = (self.declarations(name), Vec::new());
        for (class, signature) in &declarations {
            let Some(method) = class.method(signature).filter(|method| method.is_written()) else { continue };
            rules.extend(annotations::rules(&method.annotations, self));
            if self.declarations(&MethodName::new(&class.name, signature)).len() == 1 {
                self.lineage(&class.name).iter().for_each(|class| rules.extend(self.rules_of_class(class)));
            }
        }
        let lineage = self.lineage(&name.class);
        for Definition { class: named, methods, rules: defined } in &self.definitions {
            let Some(methods) = methods.as_ref().filter(|_| lineage.iter().any(|it| it.name == *named)) else {
                continue;
            };
            // A pattern for a library's class is not meant for what the user adds in a subclass.
            let is_meant =
                |class: &Class| !class.is_users || self.lineage(named).iter().any(|it| it.name == class.name);
            if declarations.iter().any(|(class, signature)| methods.matches(signature) && is_meant(class)) {
                rules.extend(defined.iter().cloned());
            }
        }
        let mut distinct = Vec::new();
        for rule in rules {
            if !distinct.contains(&rule) {
                distinct.push(rule);
            }
        }
        distinct
    }

    fn rules_of_class(&self, class: &Class) -> Vec<Rule> {
        let defined = self.definitions.iter().filter(|it| it.methods.is_none() && it.class == class.name);
        annotations::rules(&class.annotations, self)
            .into_iter()
            .chain(defined.flat_map(|it| it.rules.clone()))
            .collect()
    }

    /// The rules that can be checked where only the thread is known: in a lambda, and before a call of the library.
    pub fn rules_on_the_thread(&self, name: &MethodName) -> Vec<Rule> {
        self.rules(name).into_iter().filter(|rule| rule.condition.needs_no_operands()).collect()
    }

    pub fn is_lambda(&self, name: &MethodName) -> bool {
        self.users.get(&name.class).and_then(|class| class.method(&name.signature)).is_some_and(|it| !it.is_written())
    }

    pub fn guards(&self) -> Guards {
        let guard = |at: &MethodName, of: &MethodName, rules: Vec<Rule>| {
            (!rules.is_empty()).then(|| (format!("{}.{}", at.class, at.signature), contract(&of.in_full(), &rules)))
        };
        let (mut guards, mut callees) = (Guards::default(), BTreeSet::new());
        for (class, method) in self.users_methods() {
            let name = MethodName::new(&class.name, &method.signature);
            if method.is_written() {
                guards.entries.extend(guard(&name, &name, self.rules(&name)));
            }
            for lambda in method.lambdas.iter().filter(|lambda| self.is_lambda(&lambda.body)) {
                let rules = self.rules_on_the_thread(&lambda.implements);
                guards.entries.extend(guard(&lambda.body, &lambda.implements, rules));
            }
            callees.extend(method.calls.iter().map(|call| &call.callee));
        }
        for callee in callees {
            if let Some((class, signature)) = self.declarations(callee).first().filter(|it| !it.0.is_users) {
                let declared = MethodName::new(&class.name, signature);
                guards.calls.extend(guard(callee, &declared, self.rules_on_the_thread(callee)));
            }
        }
        guards
    }
}
