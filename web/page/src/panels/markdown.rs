//! Markdown from a stranger. Elements are made one by one, so none of its text is ever read as HTML. It loads nothing,
//! and links only to the web.

use leptos::html::Div;
use leptos::prelude::*;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};
use wasm_bindgen::JsValue;
use web_sys::Element;

/// What is nested more deeply is drawn flat.
const MOST_DEPTH: usize = 32;

#[component]
pub fn Markdown(text: Memo<String>) -> impl IntoView {
    let root = NodeRef::<Div>::new();
    Effect::new(move || _ = root.get().map(|root| draw(&root, &text.read())));
    view! { <div node_ref=root class="markdown"></div> }
}

fn draw(root: &Element, text: &str) -> Result<(), JsValue> {
    root.set_text_content(None);
    let mut open = vec![root.clone()];
    for event in Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        let parent = open.last().unwrap_or(root).clone();
        let add =
            |name: &str| document().create_element(name).and_then(|it| parent.append_with_node_1(&it).map(|()| it));
        match event {
            Event::Start(_) if open.len() > MOST_DEPTH => open.push(parent),
            Event::Start(tag) => {
                let element = add(name(&tag, &parent))?;
                for (attribute, value) in attributes(&tag) {
                    element.set_attribute(attribute, &value)?;
                }
                open.push(element);
            }
            Event::End(_) => drop(open.pop()),
            Event::Code(code) => add("code")?.append_with_str_1(&code)?,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => parent.append_with_str_1(&text)?,
            Event::SoftBreak => parent.append_with_str_1(" ")?,
            Event::HardBreak => drop(add("br")?),
            Event::Rule => drop(add("hr")?),
            _ => {}
        }
    }
    Ok(())
}

fn name(tag: &Tag, parent: &Element) -> &'static str {
    match tag {
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { level: HeadingLevel::H1, .. } => "h2",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead => "thead",
        Tag::TableRow => "tr",
        Tag::TableCell if parent.tag_name() == "THEAD" => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "s",
        Tag::Link { dest_url, .. } if is_on_the_web(dest_url) => "a",
        _ => "span",
    }
}

fn attributes(tag: &Tag) -> Vec<(&'static str, String)> {
    match tag {
        Tag::Link { dest_url, .. } if is_on_the_web(dest_url) => {
            vec![("href", dest_url.to_string()), ("target", "_blank".into()), ("rel", "noopener noreferrer".into())]
        }
        Tag::List(Some(first)) => vec![("start", first.to_string())],
        _ => Vec::new(),
    }
}

fn is_on_the_web(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}
