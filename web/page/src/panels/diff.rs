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
