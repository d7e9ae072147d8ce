//! The two dialects: OpenAI's Chat Completions, and Anthropic's Messages.

use std::time::Duration;

use darn_protocol::locate::{Dialect, Model};
use serde_json::{Value, json};

use super::{Fault, Question, one_line};
use crate::{NoReply, Request, Response};

/// How servers word a prompt that is too long: OpenAI and OpenRouter, llama.cpp, Anthropic, Gemini.
const TOO_LONG: [&str; 6] =
    ["context length", "context_length", "context window", "context size", "prompt is too long", "token count"];
/// A shorter key is a placeholder, such as Ollama's users give, and may be any word.
const SHORTEST_SECRET: usize = 8;

/// What a request may hold. Servers that share a dialect differ, so whatever one refuses is left out from then on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Manners {
    format: Format,
    /// Models that reason take no temperature.
    has_temperature: bool,
    /// OpenAI has renamed `max_tokens`, and few others have followed.
    has_new_limit: bool,
    /// For a model that may not write as much as its context would allow.
    has_small_limit: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Schema,
    AnyJson,
    /// Only the instructions ask for JSON.
    Free,
}

impl Manners {
    pub fn of(model: &Model) -> Self {
        let has_new_limit = model.endpoint.starts_with("https://api.openai.com");
        Self { format: Format::Schema, has_temperature: true, has_new_limit, has_small_limit: false }
    }

    /// Each change is for good, so that a server cannot keep us trying.
    fn plainer(self, dialect: Dialect, complaint: &str) -> Option<Self> {
        let names = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        let names_format = names(&["response_format", "schema", "output_config", "output format", "structured output"]);
        Some(match self.format {
            _ if self.has_temperature && names(&["temperature"]) => Self { has_temperature: false, ..self },
            _ if !self.has_new_limit && names(&["max_completion_tokens"]) => Self { has_new_limit: true, ..self },
            _ if !self.has_small_limit && names(&["max_tokens"]) => Self { has_small_limit: true, ..self },
            Format::Schema if names_format && dialect == Dialect::OpenAi => Self { format: Format::AnyJson, ..self },
            Format::Schema | Format::AnyJson if names_format => Self { format: Format::Free, ..self },
            _ => return None,
        })
    }
}

pub enum Outcome {
    Text(String),
    /// The server refused something that can be left out.
    Unmannerly(Manners),
    Busy {
        said: String,
        retry_after: Option<String>,
    },
    Failed(Fault),
}

pub fn request(model: &Model, manners: Manners, question: &Question, reply_tokens: u32) -> Request {
    let Question { instructions, material, schema } = question;
    let schema = if model.is_local() && model.dialect == Dialect::OpenAi { schema.clone() } else { unbounded(schema) };
    let mut headers = vec![("content-type", "application/json".to_owned())];
    let mut body = json!({ "model": model.name });
    let limit = if manners.has_new_limit { "max_completion_tokens" } else { "max_tokens" };
    body[limit] = if manners.has_small_limit { reply_tokens.min(4096) } else { reply_tokens }.into();
    if manners.has_temperature {
        body["temperature"] = 0.into();
    }
    let asking = json!({ "role": "user", "content": material });
    match model.dialect {
        Dialect::OpenAi => {
            headers.extend(model.key.reveal().map(|key| ("authorization", format!("Bearer {key}"))));
            body["messages"] = json!([{ "role": "system", "content": instructions }, asking]);
            match manners.format {
                Format::Schema => {
                    let schema = json!({ "name": "answer", "strict": true, "schema": schema });
                    body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
                }
                Format::AnyJson => body["response_format"] = json!({ "type": "json_object" }),
                Format::Free => {}
            }
        }
        Dialect::Anthropic => {
            headers.extend(model.key.reveal().map(|key| ("x-api-key", key.into())));
            headers.push(("anthropic-version", "2023-06-01".into()));
            headers.push(("anthropic-dangerous-direct-browser-access", "true".into()));
            (body["system"], body["messages"]) = ((*instructions).into(), json!([asking]));
            if manners.format == Format::Schema {
                body["output_config"] = json!({ "format": { "type": "json_schema", "schema": schema } });
            }
        }
    }
    let timeout = Duration::from_secs(model.timeout_seconds.into());
    Request { url: model.url(), headers, body: body.to_string(), timeout }
}

/// Bounds keep a small local model from rambling or inventing. Hosted services refuse them, or limit their size.
fn unbounded(schema: &Value) -> Value {
    let Value::Object(fields) = schema else { return schema.clone() };
    let kept = fields
        .iter()
        .filter(|(key, _)| !["maxLength", "minLength", "maxItems", "minItems", "enum"].contains(&key.as_str()));
    kept.map(|(key, value)| (key.clone(), unbounded(value))).collect()
}

pub fn read(model: &Model, manners: Manners, Response { status, retry_after, body }: Response) -> Outcome {
    // Some servers repeat the key in their complaint.
    let secret = model.key.reveal().filter(|key| key.len() >= SHORTEST_SECRET);
    let cleared = |text: &str| secret.map_or(text.into(), |key| text.replace(key, "[key]"));
    let reply: Value = serde_json::from_str(&body).unwrap_or_default();
    // Gemini puts its error in a list, and OpenRouter may send one with status 200.
    let error =
        [&reply["error"], &reply[0]["error"], &reply["choices"][0]["error"]].into_iter().find(|it| !it.is_null());
    let status = match error {
        Some(error) if status == 200 => error["code"].as_u64().and_then(|code| code.try_into().ok()).unwrap_or(500),
        None if (200..300).contains(&status) => {
            return answer(model.dialect, &reply).map_or_else(Outcome::Failed, |text| Outcome::Text(cleared(&text)));
        }
        _ => status,
    };
    let error = error.unwrap_or(&reply);
    let said = one_line(&cleared(error["message"].as_str().or(error.as_str()).unwrap_or(&body)), 300);
    let complaint = body.to_lowercase();
    match status {
        300..400 => Outcome::Failed(Fault::NoReply(NoReply::Redirected)),
        413 => Outcome::Failed(Fault::TooLong { limit: None }),
        400 | 422 | 500 if TOO_LONG.iter().any(|phrase| complaint.contains(phrase)) => {
            Outcome::Failed(Fault::TooLong { limit: error["n_ctx"].as_u64().and_then(|it| it.try_into().ok()) })
        }
        400 | 422 if let Some(plainer) = manners.plainer(model.dialect, &complaint) => Outcome::Unmannerly(plainer),
        // No wait brings back a spent quota.
        408 | 429 | 500.. if !complaint.contains("insufficient_quota") => {
            Outcome::Busy { said: format!("{status}: {said}"), retry_after }
        }
        _ => Outcome::Failed(Fault::Rejected { status, said }),
    }
}

fn answer(dialect: Dialect, reply: &Value) -> Result<String, Fault> {
    let choice = &reply["choices"][0];
    let (ending, content) = match dialect {
        Dialect::OpenAi => (&choice["finish_reason"], &choice["message"]["content"]),
        Dialect::Anthropic => (&reply["stop_reason"], &reply["content"]),
    };
    match (ending.as_str(), content) {
        (Some("length" | "max_tokens"), _) => Err(Fault::CutOff),
        (Some("model_context_window_exceeded"), _) => Err(Fault::TooLong { limit: None }),
        (Some("refusal" | "content_filter"), _) => Err(Fault::Declined),
        (_, Value::String(text)) => Ok(text.clone()),
        (_, Value::Array(blocks)) => Ok(blocks.iter().filter_map(|block| block["text"].as_str()).collect()),
        _ if choice["message"]["refusal"].is_string() => Err(Fault::Declined),
        _ => Err(Fault::Malformed),
    }
}
