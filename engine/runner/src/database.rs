//! The compiler behind all [programs](Program) of one library.
//!
//! A compiler is fast because it keeps the last sources that it saw. Here that is only a cache: each query names its
//! program, and the compiler is first brought to that one.

use std::cell::RefCell;
use std::rc::Rc;

use darn_classlib::Library;
use darn_compiler::{Compilation, Compiler, Options};
use darn_protocol::Settings;
use darn_text::{Diagnostic, SourceFile};

use crate::source::Source;
use crate::{Error, Files, Host, Program, Warmth, with_packs};

pub(crate) type Sources = Rc<[Rc<Source>]>;

/// Clones share their compiler.
#[derive(Clone)]
pub struct Database {
    library: Library,
    cache: Rc<RefCell<Cache>>,
}

struct Cache {
    compiler: Compiler,
    /// The sources that the compiler has, if they are a program's.
    held: Option<Sources>,
    /// Those of the last compilation. The next shares all that has been worked out about the files that are the same.
    compiled: Sources,
}

impl Database {
    pub fn new(library: Library) -> Self {
        let compiler = Compiler::new(library.clone(), Options { holes: true });
        Self { library, cache: Rc::new(Cache { compiler, held: None, compiled: Rc::default() }.into()) }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub async fn compile(
        &self,
        sources: Vec<SourceFile>,
        files: Files,
        settings: Settings,
        host: &dyn Host,
    ) -> Result<Program, Error> {
        let (sources, diagnostics) = self.compile_sources(sources, host).await?;
        let mut program = Program::new(self.clone(), sources, diagnostics, files, settings);
        program.warmth = Warmth::of(&program);
        Ok(program)
    }

    pub(crate) async fn compile_sources(
        &self,
        files: Vec<SourceFile>,
        host: &dyn Host,
    ) -> Result<(Sources, Vec<Diagnostic>), Error> {
        let compile = || {
            let cache = &mut *self.cache.borrow_mut();
            cache.held = None;
            self.library.without_misses(|| cache.compiler.compile(&files))
        };
        let Compilation { classes, diagnostics } = with_packs(&self.library, host, compile).await?;
        let mut sources: Vec<_> = files.into_iter().map(|file| Source::new(file, Vec::new())).collect();
        classes.into_iter().for_each(|class| sources[class.file.index()].classes.push(class));

        let cache = &mut *self.cache.borrow_mut();
        let share = |(index, source): (usize, Source)| {
            cache.compiled.get(index).filter(|old| source.is_same(old)).cloned().unwrap_or_else(|| source.into())
        };
        cache.compiled = sources.into_iter().enumerate().map(share).collect();
        cache.held = Some(cache.compiled.clone());
        Ok((cache.compiled.clone(), diagnostics))
    }

    pub(crate) async fn query<T>(
        &self,
        sources: &Sources,
        host: &dyn Host,
        mut query: impl FnMut(&mut Compiler) -> T,
    ) -> Result<T, Error> {
        let mut ask = || {
            let Cache { compiler, held, .. } = &mut *self.cache.borrow_mut();
            let is_held = held.as_ref().is_some_and(|held| Rc::ptr_eq(held, sources));
            if !is_held || compiler.program().has_missed_class() {
                compiler.set_sources(&Vec::from_iter(sources.iter().map(|source| source.file.clone())));
                *held = Some(sources.clone());
            }
            query(compiler)
        };
        with_packs(&self.library, host, || self.library.without_misses(&mut ask)).await
    }
}
