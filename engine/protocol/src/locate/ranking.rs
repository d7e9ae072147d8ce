use serde::{Deserialize, Serialize};

use crate::{Lead, Location, Position};

/// Where a report's bug is likely to be. Every list is best first, and every score is from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ranking {
    pub mode: Mode,
    /// The models that answered.
    pub models: Vec<String>,
    /// Whether summaries that a model had written were among the words that were matched.
    pub uses_summaries: bool,
    pub repositories: Vec<RankedRepository>,
    pub files: Vec<RankedFile>,
    /// What went wrong along the way.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// No model ranked anything.
    #[default]
    Lexical,
    Fused,
}

/// How a model was shown a repository's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Strategy {
    /// All at once.
    Direct,
    /// Only those of the directories that it chose.
    Filtered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedRepository {
    pub name: String,
    pub score: f64,
    pub reasons: Vec<String>,
    /// `None` if no model ranked its files.
    pub strategy: Option<Strategy>,
    /// Those that hold a ranked file.
    pub directories: Vec<RankedDirectory>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedDirectory {
    /// From inside the repository.
    pub path: String,
    pub score: f64,
    pub reasons: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedFile {
    /// From inside the workspace.
    pub path: String,
    pub repository: String,
    pub directory: String,
    pub score: f64,
    /// A model's reason starts with its name.
    pub reasons: Vec<String>,
    pub methods: Vec<RankedMethod>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedMethod {
    pub name: String,
    pub location: Location,
    /// Beside the best method of its file.
    pub score: f64,
}

impl Ranking {
    /// Which mode gave this, in a sentence.
    pub fn provenance(&self) -> String {
        let summaries = if self.uses_summaries { ", and the knowledge base" } else { "" };
        let words = format!("the report's words, matched with the code{summaries}");
        match self.mode {
            Mode::Lexical => format!("Ranked by {words}. No model took part."),
            Mode::Fused => format!("Ranked by {} together with {words}.", self.models.join(" and ")),
        }
    }

    /// The way to one of the files.
    pub fn trail(&self, file: &RankedFile) -> Option<(&RankedRepository, &RankedDirectory)> {
        let repository = self.repositories.iter().find(|it| it.name == file.repository)?;
        Some((repository, repository.directories.iter().find(|it| it.path == file.directory)?))
    }

    /// The ranking as advice for a repair. A file's best method gets all of its score, and the rest of it half.
    pub fn leads(&self) -> Vec<Lead> {
        let best = self.files.first().map_or(1.0, |file| file.score);
        let mut leads = Vec::new();
        for file in &self.files {
            let lead =
                |location, score: f64| Lead { location, percent: (50.0 * (1.0 + score) * file.score / best) as u8 };
            let (start, end) = (Position { line: 1, column: 1 }, Position { line: u32::MAX, column: 1 });
            leads.push(lead(Location { path: file.path.clone(), start, end }, 0.0));
            leads.extend(file.methods.iter().map(|method| lead(method.location.clone(), method.score)));
        }
        leads
    }
}
