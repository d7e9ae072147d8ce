//! Lists the top-level classes that are not public, so that completion can leave them out without fetching them.

use cafebabe::{ClassAccessFlags, ParseOptions};
use darn_classlib::PackEntry;

pub fn list(entries: &[PackEntry]) -> PackEntry {
    let is_public = |bytes| {
        let class = cafebabe::parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false));
        class.is_ok_and(|class| class.access_flags.contains(ClassAccessFlags::PUBLIC))
    };
    let mut names = String::new();
    for entry in entries.iter().filter(|entry| !entry.path.starts_with("sun/") && !entry.path.starts_with("jdk/")) {
        if let Some(name) = entry.path.strip_suffix(".class").filter(|name| !name.contains('$'))
            && !is_public(&entry.contents)
        {
            names.extend([name, "\n"]);
        }
    }
    PackEntry { module: String::new(), path: "darn/hidden-classes.txt".into(), contents: names.into() }
}
