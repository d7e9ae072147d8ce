//! What models are asked: for summaries, for a ranking, for a test and for patches; and what that will cost.

mod choice;
mod excerpts;
mod patches;
mod plan;
mod search;
mod summaries;
mod test;

use serde_json::{Map, Value, json};

pub use self::patches::propose;
pub use self::plan::plan;
pub use self::search::search;
pub use self::summaries::summarise;
pub use self::test::draft_test;
use crate::corpus::{Corpus, Node};
use crate::knowledge::Knowledge;

#[derive(Clone, Copy)]
pub struct Library<'l> {
    pub corpus: &'l Corpus,
    pub knowledge: &'l Knowledge,
}

impl Library<'_> {
    fn summary(self, node: Node) -> String {
        self.knowledge.summary(self.corpus, node).text
    }
}

/// The schema of an object that has all these fields and no others, as strict structured output demands.
fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let names = fields.each_ref().map(|&(name, _)| name).to_vec();
    let properties: Map<String, Value> = fields.into_iter().map(|(name, schema)| (name.into(), schema)).collect();
    json!({ "type": "object", "properties": properties, "required": names, "additionalProperties": false })
}

fn list(items: Value, most: usize) -> Value {
    json!({ "type": "array", "items": items, "minItems": 1, "maxItems": most })
}

fn text(most: usize) -> Value {
    json!({ "type": "string", "minLength": 1, "maxLength": most })
}

fn any_text() -> Value {
    json!({ "type": "string" })
}
