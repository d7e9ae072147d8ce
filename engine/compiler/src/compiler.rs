use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use darn_classlib::{ClassFile, Library};
use darn_semantics::tree::{Body, LocalId, Unit};
use darn_semantics::{Invalidated, Options, Program, Source};
use darn_syntax::ast::CompilationUnit;
use darn_text::{Diagnostic, Edit, FileId, SourceFile, Span};
use rustc_hash::FxHashMap;

use crate::checked::{CheckedBody, Checker};
use crate::echoes::without_echoes;
use crate::{codegen, flow, variant};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Compilation {
    /// In order of file, then of position.
    pub diagnostics: Vec<Diagnostic>,
    /// In order of file; each class comes before those nested in it.
    pub classes: Vec<ClassFile>,
}

impl Compilation {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Keep one across edits: it remembers the library's symbols, and the files that did not change.
///
/// Its other methods speak of the sources that it was last given.
pub struct Compiler {
    program: Program,
    files: Vec<File>,
    /// The bodies of the files of which variants have been tried.
    bases: FxHashMap<FileId, Vec<CheckedBody>>,
    trees: RefCell<FxHashMap<FileId, Rc<[Body]>>>,
}

#[derive(Clone)]
struct File {
    source: Source,
    syntax_errors: Vec<Diagnostic>,
    /// `None` until it has been compiled with the present declarations.
    output: Option<Compilation>,
}

impl File {
    fn parse(id: FileId, file: SourceFile) -> Self {
        let parsed = darn_syntax::parse(id, &file);
        Self { source: Source { file, unit: Arc::new(parsed.unit) }, syntax_errors: parsed.diagnostics, output: None }
    }

    fn checker<'a>(&'a self, program: &'a Program, file: FileId) -> Checker<'a> {
        Checker { program, file, source: &self.source.file, syntax_errors: &self.syntax_errors, warns: true }
    }

    fn generate(
        &self,
        program: &Program,
        id: FileId,
        bodies: &[CheckedBody],
        mut diagnostics: Vec<Diagnostic>,
    ) -> Compilation {
        diagnostics.extend(bodies.iter().flat_map(|body| body.diagnostics.iter().cloned()));
        let mut diagnostics = without_echoes(&self.source.file.text, &self.syntax_errors, diagnostics);
        let classes = codegen::generate(program, id, &self.source, bodies, &mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span, diagnostic.severity));
        diagnostics.dedup_by_key(|diagnostic| diagnostic.span);
        Compilation { diagnostics, classes }
    }
}

impl Compiler {
    pub fn new(library: Library, options: Options) -> Self {
        let (files, bases, trees) = Default::default();
        Self { program: Program::new(library, options), files, bases, trees }
    }

    /// A file's id is its position. Nothing is compiled yet.
    pub fn set_sources(&mut self, sources: &[SourceFile]) {
        self.bases.clear();
        self.trees.get_mut().clear();
        let mut known = std::mem::take(&mut self.files).into_iter();
        for (id, source) in (0..).map(FileId).zip(sources) {
            let unchanged = known.next().filter(|file| file.source.file == *source);
            self.files.push(unchanged.unwrap_or_else(|| File::parse(id, source.clone())));
        }
        if self.program.set_sources(self.files.iter().map(|file| file.source.clone()).collect()) == Invalidated::All {
            self.files.iter_mut().for_each(|file| file.output = None);
        }
    }

    /// If only bodies have changed since the last time, only their files are compiled.
    ///
    /// It stops at a file that needs a class whose pack is missing. The next call goes on from there.
    pub fn compile(&mut self, sources: &[SourceFile]) -> Compilation {
        self.set_sources(sources);
        for (id, file) in (0..).map(FileId).zip(&mut self.files).filter(|(_, file)| file.output.is_none()) {
            let declarations = self.program.check_declarations(id);
            let bodies = file.checker(&self.program, id).file();
            let output = file.generate(&self.program, id, &bodies, declarations);
            if self.program.has_missed_class() {
                return Compilation::default();
            }
            file.output = Some(output);
        }
        let outputs = || self.files.iter().flat_map(|file| &file.output);
        let mut diagnostics = outputs().flat_map(|output| output.diagnostics.iter().cloned()).collect();
        darn_semantics::drop_repeats(&mut diagnostics);
        Compilation { diagnostics, classes: outputs().flat_map(|output| output.classes.iter().cloned()).collect() }
    }

    /// Compiles another text for one file, and forgets it. `None` if it differs in more than its bodies.
    ///
    /// The result has all of that file's classes, and the errors in its bodies. Only changed members are typed again.
    pub fn variant(&mut self, file: FileId, text: &str) -> Option<Compilation> {
        self.program.reclaim();
        let (program, base) = (&self.program, self.files.get(file.index())?);
        let edited = File::parse(file, SourceFile { path: base.source.file.path.clone(), text: text.into() });
        if !program.is_variant(file, &edited.source) {
            return None;
        }
        let known = self.bases.entry(file).or_insert_with(|| base.checker(program, file).file());
        let checker = Checker { warns: false, ..edited.checker(program, file) };
        let bodies = variant::bodies(checker, &base.source, &edited.source, known)?;
        let mut compilation = edited.generate(program, file, &bodies, Vec::new());
        compilation.diagnostics.retain(Diagnostic::is_error);
        Some(compilation)
    }

    /// Compiles just the method whose body an edit is in, and forgets it. That takes as long in a large file as in a
    /// small one.
    ///
    /// Unless there are errors, the result is one class with only that method and its lambdas. `None` if the edit is
    /// elsewhere, or the method needs more of its class than that.
    pub fn method_variant(&mut self, file: FileId, edit: &Edit) -> Option<Compilation> {
        self.program.reclaim();
        let (program, original) = (&self.program, &self.files.get(file.index())?.source.file);
        let (method, text) = variant::excerpt(program, file, &original.text, edit)?;
        let edited = File::parse(file, SourceFile { path: original.path.clone(), text: text.into() });
        let declaration = edited.source.unit.classes.first().filter(|_| edited.syntax_errors.is_empty())?;
        let checker = Checker { warns: false, ..edited.checker(program, file) };
        let attribute = |unit| program.attribute_variant(unit, declaration);
        let body = checker.class(method.class, vec![Unit::Method(method)], attribute).pop()?;
        let mut diagnostics = Vec::from_iter(body.diagnostics.iter().filter(|it| it.is_error()).cloned());
        if !diagnostics.is_empty() {
            return Some(Compilation { diagnostics, classes: Vec::new() });
        }
        let class = codegen::generate_alone(program, file, &edited.source, method, &body, &mut diagnostics)?;
        Some(Compilation { diagnostics, classes: vec![class] })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn syntax(&self, file: FileId) -> &CompilationUnit {
        &self.files[file.index()].source.unit
    }

    /// The typed trees of a file's methods and initialisers. They mean nothing once it has been given sources again.
    pub fn bodies(&self, file: FileId) -> Rc<[Body]> {
        let units = self.program.classes_in(file).iter().flat_map(|&class| self.program.units(class));
        let attribute = || units.map(|unit| self.program.attribute(unit)).collect();
        self.trees.borrow_mut().entry(file).or_insert_with(attribute).clone()
    }

    /// The variables that a statement could read: in scope, definitely assigned, and effectively final if they are
    /// declared outside the lambda or class that holds it. The nearest declaration comes first.
    pub fn usable_locals(&self, body: &Body, statement: Span) -> Vec<LocalId> {
        flow::usable_locals(&self.program, body, statement)
    }
}
