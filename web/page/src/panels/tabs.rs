//! The tabs beside the editor. To add one, add a `Panel` and its arm in each `match`.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::find::FindPanel;
use super::repair::RepairPanel;
use super::run::RunPanel;
use super::tests::{TestTally, Tests};
use super::threads::ThreadsPanel;
use super::upgrade::UpgradePanel;
use crate::results::Repair;
use crate::session::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Panel {
    Run,
    #[default]
    Tests,
    Repair,
    Threads,
    Upgrade,
    Find,
}

impl Panel {
    const ALL: &[Self] = &[Self::Run, Self::Tests, Self::Repair, Self::Threads, Self::Upgrade, Self::Find];

    /// Links and saved work hold this name, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Tests => "tests",
            Self::Repair => "repair",
            Self::Threads => "threads",
            Self::Upgrade => "upgrade",
            Self::Find => "find",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|panel| panel.name() == name)
    }

    fn title(self) -> String {
        self.name()[..1].to_uppercase() + &self.name()[1..]
    }

    fn has_something_to_say(self, session: Session) -> bool {
        match self {
            Self::Run => {
                let cursor = session.cursor;
                cursor.scene.read().is_some() || cursor.screen.read().is_some()
            }
            Self::Upgrade => session.migrator.is_of_use(),
            Self::Find => session.panel.get() == self || session.finder.is_of_use(),
            Self::Tests => !session.results.tests.read().tests.is_empty(),
            Self::Repair => *session.results.repair.read() != Repair::NotAsked,
            Self::Threads => {
                session.cursor.run.read().as_ref().is_some_and(|run| run.threaded || !run.contracts.is_empty())
                    || session.results.tests.read().tests.iter().any(|test| test.threaded)
                    || session.project.workspace.read().settings.schedule.is_some()
            }
        }
    }

    fn view(self) -> AnyView {
        match self {
            Self::Run => view! { <RunPanel /> }.into_any(),
            Self::Upgrade => view! { <UpgradePanel /> }.into_any(),
            Self::Find => view! { <FindPanel /> }.into_any(),
            Self::Tests => view! { <Tests /> }.into_any(),
            Self::Repair => view! { <RepairPanel /> }.into_any(),
            Self::Threads => view! { <ThreadsPanel /> }.into_any(),
        }
    }

    /// The panel on show: the one that was chosen, for as long as it has something to say.
    pub fn shown(session: Session) -> Option<Self> {
        let preferred = [session.panel.get(), Self::default()];
        preferred.iter().chain(Self::ALL).copied().find(|panel| panel.has_something_to_say(session))
    }
}

/// A panel that is not on show is hidden, not dropped, so it keeps what was typed into it.
#[component]
pub fn Tabs() -> impl IntoView {
    let session: Session = expect_context();
    let present = Memo::new(move |_| {
        Panel::ALL.iter().copied().filter(|panel| panel.has_something_to_say(session)).collect::<Vec<_>>()
    });
    let shown = Memo::new(move |_| Panel::shown(session));
    let is_shown = move |panel| shown.get() == Some(panel);
    let step = move |event: KeyboardEvent| {
        let present = present.get_untracked();
        let at = present.iter().position(|&panel| untrack(|| is_shown(panel))).unwrap_or_default();
        let next = match event.key().as_str() {
            "ArrowRight" => at + 1,
            "ArrowLeft" => at + present.len() - 1,
            "Home" => 0,
            "End" => present.len() - 1,
            _ => return,
        };
        event.prevent_default();
        let panel = present[next % present.len()];
        session.panel.set(panel);
        if let Some(tab) = document().get_element_by_id(&format!("tab-{}", panel.name())) {
            drop(tab.unchecked_into::<web_sys::HtmlElement>().focus());
        }
    };
    view! {
        <Show when=move || !present.read().is_empty()>
            <div class="tab-bar">
                <div role="tablist" aria-label="Panels" on:keydown=step>
                    <For each=move || present.get() key=Panel::clone let:panel>
                        <button
                            role="tab"
                            id=format!("tab-{}", panel.name())
                            aria-controls=format!("panel-{}", panel.name())
                            aria-selected=move || is_shown(panel).to_string()
                            tabindex=move || if is_shown(panel) { "0" } else { "-1" }
                            on:click=move |_| session.panel.set(panel)
                        >
                            {panel.title()}
                        </button>
                    </For>
                </div>
                <TestTally />
            </div>
            <For each=move || present.get() key=Panel::clone let:panel>
                <div
                    role="tabpanel"
                    id=format!("panel-{}", panel.name())
                    aria-labelledby=format!("tab-{}", panel.name())
                    tabindex="0"
                    hidden=move || !is_shown(panel)
                >
                    {panel.view()}
                </div>
            </For>
        </Show>
    }
}
