//! Finds the tests that JUnit would, in JUnit's order.

mod classes;
mod foreign;
mod junit3;
mod junit4;
mod jupiter;

use std::collections::BTreeSet;
use std::sync::Arc;

use darn_runner::outline::{Member, Nesting, Outline};
use darn_runner::{Host, Program};
use darn_text::{FileId, SourceFile};
use wildmatch::WildMatch;

use self::classes::Classes;
use crate::Selection;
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
    /// Whether all of its tests run for one set of parameters, and then all for the next.
    pub has_rounds: bool,
    /// The path of its source, if the files that its tests see depend on that.
    pub source: Option<Arc<str>>,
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
    pub fn discover(program: &Program, glob: Option<&str>) -> Self {
        let classes = Classes::new(program, program.library());
        let mut suite = Self::default();
        for class in program.classes() {
            suite.add_tests(program, &classes, &class.name, glob);
        }
        suite.add_helpers(&program.sources());
        suite
    }

    /// The same, for a large project: it does not keep the host waiting.
    pub async fn select(program: &Program, Selection { glob, files }: &Selection, host: &dyn Host) -> Self {
        let classes = Classes::new(program, program.library());
        let mut suite = Self::default();
        for class in program.classes().filter(|class| files.as_ref().is_none_or(|files| files.contains(&class.file))) {
            suite.add_tests(program, &classes, &class.name, glob.as_deref());
            host.pause().await;
        }
        suite.add_helpers(&program.sources());
        suite
    }

    fn add_tests(&mut self, program: &Program, classes: &Classes, name: &str, glob: Option<&str>) {
        let Some(class) = classes.get(name).filter(|class| can_stand_alone(class) && classes.is_own(class)) else {
            return;
        };
        let found = [junit3::discover, junit4::discover, jupiter::discover, foreign::discover]
            .map(|find| find(classes, &class));
        for mut test_class in found.into_iter().flatten() {
            // A test class's own supertypes are test code too.
            let hierarchy = classes.hierarchy(&class).into_iter();
            let files = hierarchy.filter_map(|class| classes.file_of(&class));
            if test_class.retain(&|_| true) {
                self.files.extend(files);
            }
            if test_class.retain(&|name| glob.is_none_or(|glob| matches(glob, name))) {
                let file = classes.file_of(&class).filter(|_| program.files.has_several_homes());
                test_class.hand_down(file.map(|file| &program.source(file).path), None);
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

    /// A suite for each top-level class, with its file.
    pub fn split(&self, program: &Program) -> impl Iterator<Item = (FileId, Self)> {
        self.classes.chunk_by(|a, b| a.name == b.name).filter_map(|classes| {
            let file = program.class(&classes[0].name.replace('.', "/"))?.file;
            Some((file, Self { classes: classes.to_vec(), files: [file].into() }))
        })
    }

    /// Keeps the tests whose `package.Class.method` is wanted.
    pub fn retain(&mut self, is_wanted: &dyn Fn(&str) -> bool) {
        self.classes.retain_mut(|class| class.retain(is_wanted));
    }

    /// The files with errors that these tests cannot come to. A file that is too broken to show its tests may hold
    /// some, so it counts as reached unless the tests were `chosen` by name.
    pub fn unreached_errors(&self, program: &Program, are_chosen: bool) -> BTreeSet<FileId> {
        let may_hold_tests = |file: &FileId| self.is_test_code(*file) || program.source(*file).text.contains("junit");
        let unknown = program.broken_files().into_iter().filter(may_hold_tests).filter(|_| !are_chosen);
        let own = self.classes.iter().filter_map(|class| Some(program.class(&class.name.replace('.', "/"))?.file));
        if self.is_empty() { BTreeSet::new() } else { program.broken_beyond(own.chain(unknown)) }
    }

    /// Its classes, nested ones too.
    fn all_classes(&self) -> Vec<&TestClass> {
        let (mut all, mut next) = (Vec::from_iter(&self.classes), 0);
        while let Some(&class) = all.get(next) {
            all.extend(&class.nested);
            next += 1;
        }
        all
    }

    /// Each as `package.Class.method`.
    pub fn method_names(&self) -> Vec<String> {
        let names = |class: &TestClass| {
            Vec::from_iter(class.tests.iter().map(|it| format!("{}.{}", class.name, it.member.name)))
        };
        self.all_classes().into_iter().flat_map(names).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
    }

    /// Whether a file holds tests, chosen or not, or their helpers.
    pub fn is_test_code(&self, file: FileId) -> bool {
        self.files.contains(&file)
    }
}

/// Commas part the alternatives of a glob.
pub fn matches(glob: &str, name: &str) -> bool {
    glob.split(',').any(|alternative| WildMatch::new(alternative.trim()).matches(name))
}

fn can_stand_alone(class: &Outline) -> bool {
    let is_inner = class.nesting == Nesting::Member && !class.modifiers.is_static();
    !class.modifiers.is_abstract() && !class.modifiers.is_private() && class.nesting != Nesting::Local && !is_inner
}

impl TestClass {
    fn new(class: &Outline, framework: &str) -> Self {
        let plan = Plan::default().with("framework", framework).with("class", &class.name);
        let (obstacle, tests, nested, has_rounds, source) = Default::default();
        Self { name: class.name.clone(), plan, obstacle, tests, nested, has_rounds, source }
    }

    /// A class whose tests cannot even be listed. It has one result, under JUnit 4's name for that.
    fn refused(class: &Outline, obstacle: Obstacle) -> Self {
        let line = class.methods.iter().filter_map(|method| method.line).min();
        let member =
            Member { class: class.name.clone(), name: "initializationError".into(), line, ..Member::default() };
        Self { obstacle: Some(obstacle), tests: vec![TestMethod::new(&member)], ..Self::new(class, "junit4") }
    }

    /// Gives nested classes the source, and lets nothing in a class that is skipped fail.
    fn hand_down(&mut self, source: Option<&Arc<str>>, skip: Option<&Obstacle>) {
        self.source = source.cloned();
        self.obstacle = skip.cloned().or(self.obstacle.take());
        let skip = self.obstacle.as_ref().filter(|obstacle| matches!(obstacle, Obstacle::Skipped(_)));
        if skip.is_some() {
            self.tests.iter_mut().for_each(|test| test.obstacle = skip.cloned());
        }
        self.nested.iter_mut().for_each(|nested| nested.hand_down(source, skip));
    }

    /// Keeps the tests whose `package.Class.method` is wanted, and says whether there are any.
    fn retain(&mut self, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        self.tests.retain(|test| is_wanted(&format!("{}.{}", self.name, test.member.name)));
        self.nested.retain_mut(|nested| nested.retain(is_wanted));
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

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}
