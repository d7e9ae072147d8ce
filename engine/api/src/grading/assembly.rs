//! Puts a learner's files together with the teacher's. Nothing that was handed in can stand in for a check or a test.

use darn_protocol::{Contents, Exercise, File, Permission, Submission, Workspace};
use darn_syntax::ast::{CompilationUnit, Modifier};
use darn_text::{FileId, SourceFile};

pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The error is a sentence.
pub fn assemble(given: &Workspace, exercise: &Exercise, submission: &Submission) -> Result<Workspace, String> {
    submission.trouble.clone().map_or(Ok(()), Err)?;
    let own = given.files.iter().filter(|file| !file.path.starts_with(Exercise::SOLUTION));
    let (mut files, starters): (Vec<File>, Vec<File>) =
        own.cloned().partition(|it| exercise.permission(&it.path) != Permission::Editable);
    let taken =
        Vec::from_iter(files.iter().filter_map(parsed).flat_map(|unit| unit.classes).map(|it| it.name.name.clone()));
    let is_teachers = |file: &File| files.iter().any(|it| name_of(&it.path) == name_of(&file.path));
    let mut handed = Vec::from_iter(submission.files.iter().filter(|it| !it.is_hidden() && !is_teachers(it)).cloned());
    // The learner's own tests are not graded, and need not compile.
    let is_foreign = |file: &File| {
        let is_test = |unit: &CompilationUnit| unit.imports.iter().any(|it| it.name.join(".").contains("junit"));
        let is_module = name_of(&file.path) == "module-info.java";
        is_module
            || parsed(file)
                .is_some_and(|unit| is_test(&unit) || unit.classes.iter().any(|it| taken.contains(&it.name.name)))
    };
    handed.retain(|file| !is_foreign(file) && !file.is_on_class_path() && !Exercise::is_apparatus(name_of(&file.path)));
    if !handed.iter().any(File::is_java_source) {
        return Err("It has no Java source of its own.".into());
    }
    let has_packages = given.files.iter().filter_map(parsed).any(|unit| unit.package.is_some());
    let sources = Vec::from_iter(handed.extract_if(.., |file| file.is_java_source()));
    let is_alone = sources.len() == 1;
    for source in sources {
        let mut file = if has_packages { source } else { without_package(source) };
        let name = file_name(&file, is_alone, &starters);
        file.path = starters.iter().find(|it| name_of(&it.path) == name).map_or(name, |it| it.path.clone());
        if files.iter().any(|other| other.path == file.path) {
            return Err(format!("It has two files that would both be {}.", file.path));
        }
        files.push(file);
    }
    // Data may have been left out, as it was given.
    for file in handed
        .into_iter()
        .filter(|it| !is_build_file(&it.path))
        .chain(starters.into_iter().filter(|it| !it.is_java_source()))
    {
        files.extend(Some(file).filter(|file| files.iter().all(|other| other.path != file.path)));
    }
    Ok(Workspace { files, settings: given.settings.clone() })
}

fn is_build_file(path: &str) -> bool {
    let name = name_of(path);
    name == "pom.xml" || name.contains(".gradle") || name == "junit-platform.properties"
}

fn parsed(file: &File) -> Option<CompilationUnit> {
    let text = file.text().filter(|_| file.is_java_source())?;
    Some(darn_syntax::parse(FileId(0), &SourceFile::new(&file.path, text)).unit)
}

/// Course systems and learners rename files, so its public class says what it is called.
fn file_name(file: &File, is_alone: bool, starters: &[File]) -> String {
    let classes = parsed(file).map(|unit| unit.classes).unwrap_or_default();
    let public = classes.iter().find(|class| class.modifiers.has(Modifier::Public) && !class.is_implicit);
    let mut sources = starters.iter().filter(|it| it.is_java_source()).map(|it| name_of(&it.path));
    match (public, sources.next().filter(|_| is_alone && sources.next().is_none())) {
        (Some(class), _) => format!("{}.java", class.name.name),
        (None, Some(only)) => only.into(),
        (None, None) => name_of(&file.path).into(),
    }
}

/// An IDE puts each project in a package, where the teacher's tests would not find it.
fn without_package(file: File) -> File {
    let Some((package, text)) = parsed(&file).and_then(|unit| unit.package).zip(file.text()) else { return file };
    let text = [&text[..package.span.start as usize], &text[package.span.end as usize..]].concat();
    File { contents: Contents::Text(text.into()), ..file }
}
