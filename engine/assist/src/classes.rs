//! Classes and packages by name. Offering a class reads none, since that could fetch its pack.

use std::collections::BTreeSet;

use darn_classlib::Lookup;
use darn_protocol::{Completion, CompletionKind, Locator};
use darn_semantics::{ClassId, Cursor, Flags, Nesting, Program};
use darn_syntax::ast::{CompilationUnit, ImportKind};
use darn_text::FileId;

use crate::complete::{matches, offer};
use crate::{Assistant, Query};

/// engine/bundle lists the classes that are not public here.
const HIDDEN: &str = "darn/hidden-classes.txt";
/// Their classes are offered first, in this order.
const LIKELY_PACKAGES: &[&str] = &[
    "java.lang",
    "java.util",
    "org.junit.jupiter.api",
    "java.util.function",
    "java.util.stream",
    "java.io",
    "java.math",
    "java.time",
    "java.nio.file",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.regex",
];
const MOST_OFFERED: usize = 60;

/// A top-level class that code anywhere may use, or one of the workspace's.
struct Named {
    package: String,
    name: String,
    is_own: bool,
}

fn all(assistant: &Assistant, wanted: impl Fn(&str, &str) -> bool) -> Vec<Named> {
    let Assistant { library, program, sources } = assistant;
    let list = if let Lookup::Found(bytes) = library.resource(HIDDEN) { bytes } else { Default::default() };
    let hidden: BTreeSet<&str> = str::from_utf8(&list).unwrap_or_default().lines().collect();
    let own = (0..sources.len() as u32).flat_map(|file| program.classes_in(FileId(file))).filter(|&&id| {
        program.class(id).nesting == Nesting::TopLevel && program.declaration(id).is_some_and(|it| !it.is_implicit)
    });
    let own = own.map(|&id| (&program.class(id).binary_name, true));
    let is_api = |name: &str| !hidden.contains(name) && !name.contains("/internal/") && !name.contains('-');
    let of_library = program.library_classes().filter(|name| is_api(name)).map(|name| (name, false));
    let named = own.chain(of_library).filter_map(|(binary_name, is_own)| {
        let (package, name) = binary_name.rsplit_once('/').unwrap_or(("", binary_name));
        wanted(package, name).then(|| Named { package: package.replace('/', "."), name: name.into(), is_own })
    });
    named.collect()
}

/// The top-level classes that `typed` may be the start of, each with any import that it needs.
pub fn top_level(assistant: &Assistant, query: &Query, typed: &str) -> Vec<Completion> {
    let unit = &assistant.sources[query.id.index()].unit;
    let mut found: Vec<(Named, Reach)> = all(assistant, |_, name| matches(typed, name))
        .into_iter()
        .map(|class| (reach(assistant, unit, &class), class))
        .filter(|(reach, class)| *reach == Reach::InScope || !typed.is_empty() && !class.package.is_empty())
        .map(|(reach, class)| (class, reach))
        .collect();
    found.sort_by_cached_key(|(Named { package, name, is_own }, _)| {
        let likely = LIKELY_PACKAGES.iter().position(|it| it == package);
        (!is_own, !name.starts_with(typed), likely.is_none(), name.len(), likely, name.clone(), package.clone())
    });
    let locator = Locator::new(&query.file);
    let completion = |(Named { package, name, .. }, reach): (Named, Reach)| {
        let qualified = format!("{package}.{name}");
        let plain = offer(&name, CompletionKind::Class, package);
        match reach {
            Reach::InScope => plain,
            Reach::Hidden => Completion { template: qualified, ..plain },
            Reach::Importable => {
                Completion { import: Some(locator.change(&assistant.program.import(query.id, &qualified))), ..plain }
            }
        }
    };
    found.into_iter().take(MOST_OFFERED).map(completion).collect()
}

/// Those of the names that stand for no top-level class in the file.
pub fn not_in_scope<'n>(assistant: &Assistant, query: &Query, mut names: BTreeSet<&'n str>) -> BTreeSet<&'n str> {
    let unit = &assistant.sources[query.id.index()].unit;
    for class in all(assistant, |_, name| names.contains(name)) {
        if reach(assistant, unit, &class) != Reach::Importable {
            names.remove(class.name.as_str());
        }
    }
    names
}

/// For each name that a class in a likely package has, the likeliest such class's qualified name. They are sorted.
pub fn likely_imports(assistant: &Assistant, names: &BTreeSet<&str>) -> Vec<String> {
    let rank = |package: &str| LIKELY_PACKAGES.iter().position(|it| *it == package);
    let mut found = all(assistant, |_, name| names.contains(name));
    found.retain(|class| rank(&class.package).is_some());
    found.sort_by_cached_key(|class| (class.name.clone(), rank(&class.package)));
    found.dedup_by(|a, b| a.name == b.name);
    let qualified = found.iter().map(|Named { package, name, .. }| format!("{package}.{name}"));
    Vec::from_iter(BTreeSet::from_iter(qualified))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    InScope,
    Importable,
    /// The file gives its simple name to another class.
    Hidden,
}

/// JLS 6.4.1 and 7.5.
fn reach(assistant: &Assistant, unit: &CompilationUnit, Named { package, name, .. }: &Named) -> Reach {
    let imports = |kind| unit.imports.iter().filter(move |it| it.kind == kind).map(|it| it.name.join("."));
    let own_package = unit.package.as_ref().map(|it| it.name.join(".")).unwrap_or_default();
    if let Some(import) = imports(ImportKind::Single).find(|import| import.rsplit('.').next() == Some(name)) {
        return if import == format!("{package}.{name}") { Reach::InScope } else { Reach::Hidden };
    } else if *package != own_package && unit.classes.iter().any(|class| class.name.name == name) {
        return Reach::Hidden;
    }
    let implicit = unit.classes.iter().any(|class| class.is_implicit).then(|| "java.base".to_owned());
    let module = assistant.library.module_of(&format!("{}/{name}", package.replace('.', "/")));
    let is_in_scope = *package == own_package
        || package == "java.lang"
        || imports(ImportKind::OnDemand).any(|import| import == *package)
        || imports(ImportKind::Module).chain(implicit).any(|import| module == Some(&import));
    if is_in_scope { Reach::InScope } else { Reach::Importable }
}

/// The packages and classes directly inside a package. With no names, the outermost packages.
pub fn inside_package(assistant: &Assistant, names: &[&str]) -> Vec<Completion> {
    let prefix: String = names.iter().map(|name| format!("{name}/")).collect();
    let children = all(assistant, |package, _| format!("{package}/").starts_with(&prefix)).into_iter().map(|class| {
        let below = class.package.split('.').nth(names.len()).map(str::to_owned);
        (below.is_none(), below.unwrap_or(class.name))
    });
    let completion = |(is_class, name): (bool, String)| {
        offer(&name, if is_class { CompletionKind::Class } else { CompletionKind::Package }, String::new())
    };
    children.filter(|(_, name)| !name.is_empty()).collect::<BTreeSet<_>>().into_iter().map(completion).collect()
}

/// The member classes of `class` that code in `user` may name.
pub fn members(program: &Program, class: ClassId, user: ClassId) -> Vec<Completion> {
    let is_near =
        |id: ClassId| program.class(id).location.is_some() && program.outermost(id) == program.outermost(user);
    let is_open = |id: ClassId| {
        let class = program.class(id);
        class.flags.contains(Flags::PUBLIC) || class.location.is_some() && !class.flags.is_private() || is_near(id)
    };
    let members = program.member_classes(class).iter().filter(|(_, id)| is_open(*id));
    members.map(|(name, _)| offer(name, CompletionKind::Class, program.qualified_name(class))).collect()
}

/// The class that `Map.Entry` or `java.util.List` stands for.
pub fn resolve(program: &Program, cursor: &Cursor, names: &[&str]) -> Option<ClassId> {
    let qualified = || (2..=names.len()).find_map(|used| Some((used, program.find_class(&names[..used].join("/"))?)));
    let (used, outer) = cursor.class_named(names.first()?).map(|class| (1, class)).or_else(qualified)?;
    names[used..].iter().try_fold(outer, |class, name| {
        let mut members = program.ancestors(class).iter().flat_map(|&it| program.member_classes(it));
        members.find(|(member, _)| member == name).map(|&(_, member)| member)
    })
}
