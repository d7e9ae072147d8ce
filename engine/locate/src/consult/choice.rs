//! Has a model choose among repositories, directories or files, by their summaries.

use serde::Deserialize;
use serde_json::json;

use super::{Library, list, object, text};
use crate::corpus::Node;
use crate::kinds::ends_with;
use crate::model::{Client, Fault, Question, Room, clipped, one_line};

const MOST_REPORT_BYTES: usize = 12_000;
const MOST_LINE_BYTES: usize = 900;
/// The tokens that one choice takes in a reply, with its reason.
pub const TOKENS_PER_PICK: u32 = 70;

pub struct Pick {
    pub node: Node,
    pub score: f64,
    pub reason: String,
}

/// One model's view of one report, within one size of context.
pub struct Ballot<'b> {
    library: Library<'b>,
    room: Room,
    /// The project's summary, if the choice is within one.
    setting: String,
    report: &'b str,
}

#[derive(Deserialize)]
struct Ranked {
    ranking: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
    score: Option<f64>,
    #[serde(default)]
    reason: String,
}

impl<'b> Ballot<'b> {
    pub fn new(library: Library<'b>, room: Room, repository: Option<usize>, report: &'b str) -> Self {
        let summary = |repository| one_line(&library.summary(Node::Repository(repository)), room.bytes / 8);
        let setting = repository.map(|it| format!("Project: {}\n\n", summary(it))).unwrap_or_default();
        Self { library, room, setting, report: clipped(report.trim(), (room.bytes / 4).min(MOST_REPORT_BYTES)) }
    }

    /// The candidates, in as few groups as fit in the context. Any group but the last has at least two.
    pub fn heats<'n>(&self, candidates: &'n [Node]) -> Vec<&'n [Node]> {
        let (mut heats, mut start, mut bytes) = (Vec::new(), 0, 0);
        for (at, &node) in candidates.iter().enumerate() {
            let length = self.line(node).len();
            if bytes + length > self.space() && at - start > 1 {
                heats.push(&candidates[start..at]);
                (start, bytes) = (at, 0);
            }
            bytes += length;
        }
        heats.push(&candidates[start..]);
        heats
    }

    /// Up to `most` of the candidates, best first. If they do not fit at once, the winners of each heat meet again.
    pub async fn choose(
        &self,
        client: &Client<'_>,
        mut candidates: Vec<Node>,
        most: usize,
        invented: &mut Vec<String>,
    ) -> Result<Vec<Pick>, Fault> {
        while !candidates.is_empty() {
            let heats = self.heats(&candidates);
            if let [only] = heats[..] {
                return self.ask(client, only, most, invented).await;
            }
            let mut winners = Vec::new();
            for heat in heats {
                let picks = self.ask(client, heat, most.min(heat.len() / 2).max(1), invented).await?;
                winners.extend(picks.iter().map(|pick| pick.node));
            }
            candidates = winners;
        }
        Ok(Vec::new())
    }

    pub fn question(&self, candidates: &[Node], most: usize) -> Question {
        let most = most.min(candidates.len()).min((self.room.reply_tokens / TOKENS_PER_PICK) as usize);
        let kind = match candidates.first() {
            Some(Node::Repository(_)) => "Repositories",
            Some(Node::Directory(_)) => "Directories",
            _ => "Files",
        };
        let lines: String = candidates.iter().map(|&node| self.line(node)).collect();
        let names: Vec<&str> = candidates.iter().map(|&node| self.library.corpus.label(node)).collect();
        let name = json!({ "type": "string", "enum": names });
        let pick = object([("name", name), ("reason", text(120)), ("score", json!({ "type": "number" }))]);
        Question {
            instructions: include_str!("../prompts/choose.txt"),
            material: format!("{}{kind}:\n{lines}\nBug report:\n{}\n\nList at most {most}.", self.setting, self.report),
            schema: object([("ranking", list(pick, most))]),
        }
    }

    async fn ask(
        &self,
        client: &Client<'_>,
        candidates: &[Node],
        most: usize,
        invented: &mut Vec<String>,
    ) -> Result<Vec<Pick>, Fault> {
        let Ranked { ranking } = client.ask(&self.question(candidates, most)).await?;
        let mut picks: Vec<Pick> = Vec::new();
        for (Named { name, score, reason }, place) in ranking.into_iter().zip(1..) {
            match self.identify(&name, candidates) {
                Some(node) if picks.iter().any(|pick| pick.node == node) => {}
                Some(node) => {
                    let score = score.unwrap_or(1.0 / f64::from(place)).max(0.0);
                    picks.push(Pick { node, score, reason: one_line(&reason, 300) });
                }
                None => invented.push(one_line(&name, 100)),
            }
        }
        // Some models score out of 10, or of 100.
        let scale = picks.iter().map(|pick| pick.score).fold(1.0, f64::max);
        picks.iter_mut().for_each(|pick| pick.score /= scale);
        picks.sort_by(|a, b| b.score.total_cmp(&a.score));
        picks.truncate(most);
        Ok(picks)
    }

    /// By its whole name, or by an end of it that no other has.
    fn identify(&self, name: &str, candidates: &[Node]) -> Option<Node> {
        let name = name.trim().trim_end_matches('/');
        let label = |node: Node| self.library.corpus.label(node);
        let mut fitting =
            candidates.iter().copied().filter(|&node| ends_with(label(node), name.trim_start_matches("./")));
        let exact = candidates.iter().copied().find(|&node| label(node) == name);
        exact.or(fitting.next().filter(|_| fitting.next().is_none()))
    }

    fn line(&self, node: Node) -> String {
        let summary = one_line(&self.library.summary(node), (self.space() / 4).min(MOST_LINE_BYTES));
        format!("- {}: {summary}\n", self.library.corpus.label(node))
    }

    fn space(&self) -> usize {
        self.room.bytes - self.setting.len() - self.report.len()
    }
}
