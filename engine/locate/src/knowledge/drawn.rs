//! Summaries that need no model.

use darn_protocol::counted;

use crate::corpus::{Analysis, Corpus, Node};
use crate::kinds::{name_of, stem_of};
use crate::model::one_line;
use crate::outline::Unit;

const MOST_NAMES: usize = 20;
const MOST_README_BYTES: usize = 600;

pub fn summary(corpus: &Corpus, node: Node) -> String {
    let sentences = match node {
        Node::File(file) => of_file(&corpus.files[file].analysis),
        Node::Directory(directory) => {
            let files = corpus.directories[directory].files.iter().map(|&file| &corpus.files[file].analysis);
            vec![listing("Holds", files.map(|file| explained(name_of(&file.path), &file.outline.about)))]
        }
        Node::Repository(index) => {
            let repository = &corpus.repositories[index];
            let directories = repository.directories.iter().map(|&it| corpus.label(Node::Directory(it)).to_owned());
            let files = corpus.files_in(index).map(|file| stem_of(&corpus.files[file].inner_path).to_owned());
            vec![
                repository.readme.as_ref().and_then(|(_, text)| opening(text)),
                listing("Directories:", directories),
                listing("Files:", files),
            ]
        }
    };
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn of_file(Analysis { outline, text, .. }: &Analysis) -> Vec<Option<String>> {
    let method = |unit: &Unit| Some(explained(unit.name.as_ref()?.rsplit('.').next()?, &unit.about));
    let mut methods: Vec<String> = outline.units.iter().filter_map(method).collect();
    methods.dedup();
    let is_unparsed = methods.is_empty() && outline.classes.is_empty();
    let start = || {
        let lines = counted(text.lines().count() as u64, "line", "lines");
        format!("Has {lines}, and starts: {}", one_line(&text[outline.start as usize..], 300))
    };
    vec![
        outline.about.as_ref().map(|about| format!("{about}.")),
        listing("Declares", outline.classes.iter().cloned()),
        listing("Does:", methods.into_iter()),
        listing("Keeps:", outline.variables.iter().cloned()),
        is_unparsed.then(start),
    ]
}

fn explained(name: &str, about: &Option<String>) -> String {
    about.as_ref().map_or(name.into(), |about| format!("{name} ({about})"))
}

fn listing(opening: &str, mut items: impl Iterator<Item = String>) -> Option<String> {
    let shown: Vec<String> = items.by_ref().take(MOST_NAMES).collect();
    let more = match items.count() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    (!shown.is_empty()).then(|| format!("{opening} {}{more}.", shown.join(", ")))
}

/// A README's first prose, past its headings and badges.
fn opening(readme: &str) -> Option<String> {
    let is_prose = |line: &&str| line.starts_with(char::is_alphanumeric);
    let prose: Vec<&str> = readme.lines().filter(is_prose).take(10).collect();
    (!prose.is_empty()).then(|| one_line(&prose.join(" "), MOST_README_BYTES))
}
