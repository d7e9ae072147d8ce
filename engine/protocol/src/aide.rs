//! The conversation between the page and the aide, the worker that is fetched when Find or Upgrade is first used.
//! Both come from one build, so it needs no version.

use serde::{Deserialize, Serialize};

/// The page's first message, which says whose orders will follow.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Role {
    Finder,
    Migrator,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply<News, Answer> {
    Ready,
    News(News),
    Done(Result<Answer, String>),
    Crashed(String),
}
