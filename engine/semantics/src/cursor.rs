//! What could be written at one point of a file: the questions that an editor asks.
//!
//! Half-written code has no sound tree. So the editor writes a call of [`Cursor::MARK`] in place of the word at the
//! caret, and attribution notes what it knows when it gets there.

use darn_syntax::ast::ImportKind;
use darn_text::{Edit, FileId, Span};
use rustc_hash::FxHashSet;

use crate::names::{LibraryIndex, Scope, TypeLookup, find_type, import_edit, static_import_sources};
use crate::tree::{Body, Unit};
use crate::{ClassId, MethodId, Name, Place, Program, Signature, Type};

/// What stands before a dot.
#[derive(Clone, Debug)]
pub enum Selector {
    Value(Type),
    Type(Type),
}

/// What attribution found at the mark.
pub(crate) struct Marked {
    pub scope: Scope,
    pub selector: Option<Selector>,
}

pub struct Cursor<'p> {
    program: &'p Program,
    body: Option<Body>,
    scope: Scope,
}

impl Program {
    pub fn cursor(&self, file: FileId, offset: u32) -> Cursor<'_> {
        let at = Span::at(offset);
        let holds = |class: &ClassId| self.declaration(*class).is_some_and(|it| it.is_implicit || it.span.contains(at));
        let class = self.classes_in(file).iter().copied().rfind(holds);
        let body = class.and_then(|class| self.unit_at(class, at)).map(|unit| self.attribute(unit));
        let marked = body.as_ref().and_then(|body| Some(body.marked.as_ref()?.scope.clone()));
        let of_statement = || Some(body.as_ref()?.scope_at(at)?.clone());
        let of_class = || Some(self.source_class(class?)?.body_scope(class?));
        let scope = marked.or_else(of_statement).or_else(of_class).unwrap_or(Scope::of_file(file));
        Cursor { program: self, body, scope }
    }

    fn unit_at(&self, class: ClassId, at: Span) -> Option<Unit> {
        let span = |unit: &Unit| match *unit {
            Unit::Method(id) => Some(self.method(id).location?.whole),
            Unit::Field(id) => Some(self.field(id).location?.whole),
            Unit::Initializer(_, member) => match self.declaration(class)?.members.get(member as usize)? {
                darn_syntax::ast::Member::Initializer { body, .. } => Some(body.span),
                _ => None,
            },
        };
        // An implicit constructor has its class's place, and comes first.
        self.units(class).into_iter().rfind(|unit| span(unit).is_some_and(|span| span.contains(at)))
    }

    /// The binary names of the library's exported top-level classes, public or not. None of them is read.
    pub fn library_classes(&self) -> impl Iterator<Item = &Name> {
        LibraryIndex::of(self).by_simple_name.values().flatten()
    }

    /// Adds `import what;` to a file.
    pub fn import(&self, file: FileId, what: &str) -> Edit {
        import_edit(self, file, what)
    }
}

impl Cursor<'_> {
    pub const MARK: &'static str = "$cursor";

    pub fn place(&self) -> Place<'_> {
        Place { program: self.program, body: self.body.as_ref(), scope: &self.scope }
    }

    /// The member that holds the point, if it holds code.
    pub fn body(&self) -> Option<&Body> {
        self.body.as_ref()
    }

    /// What the mark was called on.
    pub fn selector(&self) -> Option<&Selector> {
        self.body.as_ref()?.marked.as_ref()?.selector.as_ref()
    }

    /// The classes around the point, from the inside out.
    pub fn enclosing_classes(&self) -> Vec<ClassId> {
        self.scope.classes(self.program).map(|(class, _)| class).collect()
    }

    /// The class that a simple name stands for.
    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        match find_type(self.program, &self.scope, &Name::new(name)) {
            TypeLookup::Class(class) => Some(class),
            _ => None,
        }
    }

    /// The methods that can be called by their simple names.
    pub fn methods(&self) -> Vec<(MethodId, Signature)> {
        let (program, place) = (self.program, self.place());
        let is_static = |id: MethodId| program.method(id).flags.is_static();
        let mut found = Vec::new();
        for (class, reach) in self.scope.classes(program) {
            let members = place.methods_of(&program.class_type(class));
            found.extend(members.into_iter().filter(|(id, _)| !reach.is_static || is_static(*id)));
        }
        for import in &program.file(self.scope.file).source.unit.imports {
            let Some(last) = import.name.parts.last() else { continue };
            for class in static_import_sources(program, self.scope.file, import.kind, &last.name).flatten() {
                let members = match import.kind {
                    ImportKind::StaticSingle => place.overloads(&Type::raw(class), &last.name),
                    _ => place.methods_of(&Type::raw(class)),
                };
                found.extend(members.into_iter().filter(|(id, _)| is_static(*id)));
            }
        }
        let mut seen = FxHashSet::default();
        found.retain(|(id, _)| seen.insert(*id));
        found
    }
}
