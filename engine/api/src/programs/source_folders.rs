//! The folders that a project of Eclipse or IntelliJ has on its class path. NetBeans has `src`, and BlueJ the project's own.

use darn_protocol::File;
use roxmltree::{Document, Node};

/// Those of the project in a folder, each with that before it and a final `/`.
pub fn of(files: &[File], project: &str) -> Vec<String> {
    let is_description = |name: &str| name == ".classpath" || name.ends_with(".iml") && !name.contains('/');
    let descriptions = files.iter().filter(|file| file.path.strip_prefix(project).is_some_and(is_description));
    let documents = Vec::from_iter(descriptions.filter_map(|file| Document::parse(file.text()?).ok()));
    let folders = documents.iter().flat_map(Document::descendants).filter_map(folder);
    folders.map(|folder| format!("{project}{}/", folder.trim_end_matches('/'))).collect()
}

fn folder<'d>(node: Node<'d, '_>) -> Option<&'d str> {
    match node.tag_name().name() {
        "classpathentry" if node.attribute("kind") == Some("src") => node.attribute("path"),
        "sourceFolder" => node.attribute("url")?.strip_prefix("file://$MODULE_DIR$/"),
        _ => None,
    }
}
