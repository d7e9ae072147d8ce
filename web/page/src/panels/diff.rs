use darn_protocol::{DiffLine, DiffLineKind};
use leptos::prelude::*;

#[component]
pub fn Diff(lines: Vec<DiffLine>) -> impl IntoView {
    // The panel is narrow, so the indentation that all lines share is left out.
    let indentation = |line: &DiffLine| {
        let text: String = line.pieces.iter().map(|(_, piece)| piece.as_str()).collect();
        text.find(|c| c != ' ' && c != '\t')
    };
    let shared = lines.iter().filter_map(indentation).min().unwrap_or(0);
    view! { <div class="diff">{lines.into_iter().map(|line| view! { <Line line skip=shared /> }).collect_view()}</div> }
}

#[component]
fn Line(line: DiffLine, mut skip: usize) -> impl IntoView {
    let (class, sign) = match line.kind {
        DiffLineKind::Context => ("diff-line", " "),
        DiffLineKind::Removed => ("diff-line removed", "−"),
        DiffLineKind::Added => ("diff-line added", "+"),
    };
    let pieces = line.pieces.into_iter().map(|(changed, piece)| {
        let text = piece.get(skip..).unwrap_or_default().to_owned();
        skip = skip.saturating_sub(piece.len());
        view! { <span class:changed=changed>{text}</span> }
    });
    view! {
        <div class=class>
            <span class="number">{line.number}</span>
            <span class="diff-sign">{sign}</span>
            <code>{pieces.collect_view()}</code>
        </div>
    }
}

/// What a check expected, and what came. Each line that differs says in a word which of the two it is.
#[component]
pub fn Comparison(mut lines: Vec<DiffLine>) -> impl IntoView {
    const MOST_LINES: usize = 40;
    let rest = lines.split_off(lines.len().min(MOST_LINES)).len();
    let line = |DiffLine { kind, pieces, .. }| {
        let (class, side) = match kind {
            DiffLineKind::Context => ("diff-line", ""),
            DiffLineKind::Removed => ("diff-line expected", "expected"),
            DiffLineKind::Added => ("diff-line actual", "actual"),
        };
        let pieces = pieces.into_iter().map(|(changed, text)| view! { <span class:changed=changed>{text}</span> });
        view! { <div class=class><span class="side">{side}</span><code>{pieces.collect_view()}</code></div> }
    };
    view! {
        <div class="comparison">
            {lines.into_iter().map(line).collect_view()}
            {(rest > 0).then(|| view! { <p class="quiet advice">"and " {rest} " more"</p> })}
        </div>
    }
}
