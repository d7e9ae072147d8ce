//! Finds the tests that JUnit would, in JUnit's order.

mod classes;
mod junit3;
mod junit4;
mod jupiter;

use std::collections::BTreeSet;

use darn_classlib::Library;
use darn_runner::outline::{Member, Nesting, Outline};
use darn_runner::{Host, Program};
use darn_text::{FileId, SourceFile};
use wildmatch::WildMatch;

use self::classes::Classes;
use crate::plan::Plan;

/// The tests of a program.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub(crate) classes: Vec<TestClass>,
    files: BTreeSet<FileId>,
}

#[derive(Clone, Debug)]
pub(crate) struct TestClass {
    pub name: String,
    pub plan: Plan,
    /// What keeps all of its tests from running.
    pub obstacle: Option<Obstacle>,
    pub tests: Vec<TestMethod>,
    pub nested: Vec<TestClass>,
}

#[derive(Clone, Debug)]
pub(crate) struct TestMethod {
    pub member: Member,
    pub plan: Plan,
    pub obstacle: Option<Obstacle>,
    /// Whether it may be invoked several times, so that its results carry numbers.
    pub is_template: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// With the reason that its author gave.
    Skipped(Option<String>),
    /// It is malformed, or needs what Darn lacks.
    Broken(String),
}

impl Suite {
    /// The tests whose `package.Class.method` matches `glob`, or all.
    pub fn discover(program: &Program, library: &Library, glob: Option<&str>) -> Self {
        let classes = Classes::new(program, library);
        let mut suite = Self::default();
        for class in program.classes() {
            suite.add_tests(program, &classes, &class.name, glob);
        }
        suite.add_helpers(&program.sources());
        suite
    }

    /// The same, in the files that are `wanted`. A large project does not keep the host waiting.
    pub async fn discover_in(
        program: &Program,
        library: &Library,
        glob: Option<&str>,
        wanted: impl Fn(FileId) -> bool,
        host: &dyn Host,
    ) -> Self {
        let classes = Classes::new(program, library);
        let mut suite = Self::default();
        for class in program.classes().filter(|class| wanted(class.file)) {
            suite.add_tests(program, &classes, &class.name, glob);
            host.pause().await;
        }
        suite.add_helpers(&program.sources());
        suite
    }

    fn add_tests(&mut self, program: &Program, classes: &Classes, name: &str, glob: Option<&str>) {
        let Some(class) = classes.get(name).filter(|class| can_stand_alone(class)) else { return };
        let found = [junit3::discover, junit4::discover, jupiter::discover].map(|find| find(classes, &class));
        for mut test_class in found.into_iter().flatten() {
            // A test class's own supertypes are test code too.
            let hierarchy = classes.hierarchy(&class).into_iter();
            let files = hierarchy.filter_map(|class| Some(program.class(&class.name.replace('.', "/"))?.file));
            if test_class.retain(None) {
                self.files.extend(files);
            }
            if test_class.retain(glob.map(WildMatch::new).as_ref()) {
                self.classes.push(test_class);
            }
        }
    }

    /// Adds all files in a folder that is named for tests and holds some, unless that folder holds every source.
    fn add_helpers(&mut self, sources: &[SourceFile]) {
        let folders = self.files.iter().flat_map(|file| {
            let path = &*sources[file.index()].path;
            path.match_indices('/').map(|(slash, _)| &path[..=slash])
        });
        let is_named_for_tests =
            |folder: &&str| folder.rsplit('/').nth(1).is_some_and(|name| name.to_lowercase().contains("test"));
        for folder in folders.filter(is_named_for_tests).collect::<BTreeSet<_>>() {
            let inside = (0..).map(FileId).zip(sources).filter(|(_, source)| source.path.starts_with(folder));
            let inside: Vec<FileId> = inside.map(|(file, _)| file).collect();
            if inside.len() < sources.len() {
                self.files.extend(inside);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Whether a file holds tests, chosen or not, or their helpers.
    pub fn is_test_code(&self, file: FileId) -> bool {
        self.files.contains(&file)
    }
}

fn can_stand_alone(class: &Outline) -> bool {
    let is_inner = class.nesting == Nesting::Member && !class.modifiers.is_static();
    !class.modifiers.is_abstract() && !class.modifiers.is_private() && class.nesting != Nesting::Local && !is_inner
}

impl TestClass {
    fn new(class: &Outline, framework: &str) -> Self {
        let plan = Plan::default().with("framework", framework).with("class", &class.name);
        Self { name: class.name.clone(), plan, obstacle: None, tests: Vec::new(), nested: Vec::new() }
    }

    /// Keeps the tests that match, and says whether there are any.
    fn retain(&mut self, glob: Option<&WildMatch>) -> bool {
        if let Some(glob) = glob {
            self.tests.retain(|test| glob.matches(&format!("{}.{}", self.name, test.member.name)));
        }
        self.nested.retain_mut(|nested| nested.retain(glob));
        !self.tests.is_empty() || !self.nested.is_empty()
    }
}

impl TestMethod {
    fn new(member: &Member) -> Self {
        Self { member: member.clone(), plan: Plan::of(member), obstacle: None, is_template: false }
    }
}

fn unsupported(feature: &str) -> Obstacle {
    Obstacle::Broken(format!("Darn does not support {feature}."))
}

fn simple_name(binary_name: &str) -> &str {
    binary_name.rsplit(['.', '$']).next().unwrap_or_default()
}
