//! What a file is, going by its path.

const CODE: &str = "java py kt kts scala groovy clj c h cc cpp cxx hpp m mm cs fs go rs swift js jsx mjs cjs ts tsx vue \
                    svelte rb php pl lua r jl dart ex exs erl hs ml zig sh sql";
/// Prose, data, and what may hold a private key.
const NEVER_RANKED: &str =
    "md markdown rst adoc txt csv tsv log lock svg map patch diff darn jsonl out pem key crt env";
const BUILD_FILES: &str =
    "pom.xml build.gradle build.gradle.kts pyproject.toml setup.py package.json Cargo.toml go.mod";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Code,
    Test,
    /// Configuration, markup, and languages that we do not know by name.
    Other,
}

impl Role {
    /// `None` for a file that is neither ranked nor summarised.
    pub fn of(path: &str) -> Option<Self> {
        let (stem, ending) = name_of(path).rsplit_once('.')?;
        let ending = ending.to_ascii_lowercase();
        let is_test = path.split('/').any(|part| matches!(part, "test" | "tests" | "testsrc" | "__tests__"))
            || ["Test", "Tests", "TestCase", "_test", ".test", ".spec"].iter().any(|it| stem.ends_with(it))
            || stem.starts_with("test_");
        match () {
            () if is_among(&ending, NEVER_RANKED) || stem.ends_with(".min") || stem.ends_with("-lock") => None,
            () if !is_among(&ending, CODE) => Some(Self::Other).filter(|_| !is_test && !is_readme(path)),
            () if is_test => Some(Self::Test),
            () => Some(Self::Code),
        }
    }
}

pub fn is_readme(path: &str) -> bool {
    name_of(path).split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

pub fn is_build_file(path: &str) -> bool {
    is_among(name_of(path), BUILD_FILES)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// The name without its ending.
pub fn stem_of(path: &str) -> &str {
    name_of(path).split('.').next().unwrap_or_default()
}

/// Empty for a file at the top.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').unwrap_or_default().0
}

/// Whether the last parts of `path` are those of `tail`.
pub fn ends_with(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

pub fn joined(folder: &str, path: &str) -> String {
    if folder.is_empty() || path.is_empty() { format!("{folder}{path}") } else { format!("{folder}/{path}") }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}
