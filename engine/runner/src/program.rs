use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use darn_classlib::{Bytes, ClassFile};
use darn_protocol::{Location, Locator, Settings};
use darn_text::{FileId, SourceFile, Span};
use darn_vm::{Guards, StackFrame};

use crate::Error;
use crate::outline::Outline;

/// A compiled workspace.
#[derive(Clone)]
pub struct Program {
    sources: Vec<Rc<Source>>,
    /// By internal name.
    classes: BTreeMap<Arc<str>, ClassFile>,
    /// What the program sees as files, and as resources.
    pub files: Vec<(String, Bytes)>,
    pub settings: Settings,
    /// The thread contracts to check.
    pub guards: Rc<Guards>,
}

struct Source {
    file: SourceFile,
    locator: OnceCell<Locator>,
}

/// A statement of the user's own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Statement {
    pub file: FileId,
    pub span: Span,
}

/// How often a run entered each statement.
pub type Coverage = BTreeMap<Statement, u64>;

impl Source {
    fn new(file: SourceFile) -> Rc<Self> {
        Rc::new(Self { file, locator: OnceCell::new() })
    }
}

impl Program {
    pub fn new(
        sources: Vec<SourceFile>,
        classes: Vec<ClassFile>,
        files: Vec<(String, Bytes)>,
        settings: Settings,
    ) -> Self {
        let classes = classes.into_iter().map(|class| (class.name.clone(), class)).collect();
        Self {
            sources: sources.into_iter().map(Source::new).collect(),
            classes,
            files,
            settings,
            guards: Rc::default(),
        }
    }

    /// This program with another text for one file, and the classes compiled from that.
    pub fn with_file(&self, id: FileId, file: SourceFile, classes: &[ClassFile]) -> Self {
        let mut program = self.clone();
        program.sources[id.index()] = Source::new(file);
        program.classes.retain(|_, class| class.file != id);
        program.classes.extend(classes.iter().map(|class| (class.name.clone(), class.clone())));
        program
    }

    pub fn sources(&self) -> Vec<SourceFile> {
        self.sources.iter().map(|source| source.file.clone()).collect()
    }

    pub fn source(&self, file: FileId) -> &SourceFile {
        &self.sources[file.index()].file
    }

    pub fn locator(&self, file: FileId) -> &Locator {
        let source = &self.sources[file.index()];
        source.locator.get_or_init(|| Locator::new(&source.file))
    }

    /// In order of name.
    pub fn classes(&self) -> impl Iterator<Item = &ClassFile> {
        self.classes.values()
    }

    pub fn class(&self, internal_name: &str) -> Option<&ClassFile> {
        self.classes.get(internal_name)
    }

    /// The files whose classes name one that is declared in this file, which is among them.
    pub fn files_using(&self, file: FileId) -> BTreeSet<FileId> {
        let declared = self.classes().filter(|class| class.file == file && !class.name.contains('$'));
        let mut files = BTreeSet::new();
        for name in declared.map(|class| memchr::memmem::Finder::new(class.name.as_bytes())) {
            files.extend(self.classes().filter(|class| name.find(&class.bytes).is_some()).map(|class| class.file));
        }
        files
    }

    /// The binary names of the classes that `java` could start (JLS 12.1.4).
    pub fn mains(&self) -> Vec<String> {
        // The finder would take the constant's tag and length for rare bytes, and a class file is full of them.
        let finder = memchr::memmem::Finder::new("main");
        let has_name = |bytes: &[u8]| finder.find_iter(bytes).any(|at| bytes[..at].ends_with(b"\x01\x00\x04"));
        let likely = self.classes().filter(|class| has_name(&class.bytes));
        let outlines = likely.filter_map(|class| Outline::read(&class.bytes));
        outlines.filter(|class| class.methods.iter().any(|method| method.is_main())).map(|class| class.name).collect()
    }

    /// The class to run: the one that the settings name, in full or without its package, or else the only one, or else
    /// the only one called `Main`.
    pub fn main(&self) -> Result<String, Error> {
        let mains = self.mains();
        let wanted = self.settings.main.as_deref();
        let name = wanted.unwrap_or("Main");
        let named: Vec<&String> = mains.iter().filter(|main| main.rsplit(['.', '$']).next() == Some(name)).collect();
        match (wanted, &mains[..], &named[..]) {
            _ if mains.iter().any(|main| main == name) => Ok(name.into()),
            (None, [only], _) | (_, _, &[only]) => Ok(only.clone()),
            (_, [], _) => Err(Error::Refused("No class has a main method.".into())),
            (Some(name), _, []) => {
                Err(Error::Refused(format!("No class {name} has a main method. These do: {}.", mains.join(", "))))
            }
            _ => Err(Error::Refused(format!("Several classes have a main method, so name one: {}.", mains.join(", ")))),
        }
    }

    pub fn location(&self, statement: Statement) -> Location {
        self.locator(statement.file).location(statement.span)
    }

    /// A line of the file that a class came from.
    pub fn line_of(&self, class: &str, line: u32) -> Option<Location> {
        self.locator(self.class(class)?.file).line(line)
    }

    /// The line of the innermost frame that is in the user's code.
    pub fn innermost_line(&self, stack: &[StackFrame]) -> Option<Location> {
        stack.iter().filter(|frame| frame.is_user).find_map(|frame| self.line_of(&frame.class, frame.line?))
    }
}
