//! PCART's configuration file, which says what is upgraded and how the project is run.

use darn_protocol::File;
use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Configuration {
    pub lib_name: String,
    pub current_version: String,
    pub target_version: String,
    pub current_env: String,
    pub target_env: String,
    pub proj_path: String,
    pub run_command: String,
    pub run_path: String,
}

impl Configuration {
    pub fn parse(text: &str) -> Result<Self, String> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())
    }

    /// The first JSON file that names a library, with its path.
    pub fn among(files: &[File]) -> Option<(&str, Result<Self, String>)> {
        let mut texts =
            files.iter().filter(|it| it.path.ends_with(".json")).filter_map(|it| Some((&it.path, it.text()?)));
        texts.find(|(_, text)| text.contains("\"libName\"")).map(|(path, text)| (path.as_str(), Self::parse(text)))
    }

    /// The old version and the new: each one's environment if that is at hand, and else its number.
    pub fn versions(&self, find: impl Fn(&str) -> Option<String>) -> [String; 2] {
        [(&self.current_env, &self.current_version), (&self.target_env, &self.target_version)].map(
            |(environment, number)| {
                Some(environment).filter(|it| !it.is_empty()).and_then(|it| find(it)).unwrap_or(number.clone())
            },
        )
    }
}
