//! The frames of stack traces in a report. Trackers often join a trace's lines, so nothing here relies on them.

#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    /// As much of the file's path as the frame gives.
    pub path: String,
    /// Java's. A frame of the JDK's `List` must not be taken for the user's.
    pub package: Option<String>,
    pub method: Option<String>,
    pub line: Option<u32>,
}

/// Nearest to the fault first: a cause before what it caused, and Python's frames from the last.
pub fn frames(report: &str) -> Vec<Frame> {
    let mut frames: Vec<Frame> = report.rsplit("Caused by").flat_map(java_frames).collect();
    frames.extend(report.rsplit("File \"").filter_map(python_frame));
    frames.extend(report.split_whitespace().filter_map(place));
    frames
}

/// `shop.Cart$Line.total(Cart.java:12)`, or with `Unknown Source`.
fn java_frames(text: &str) -> impl Iterator<Item = Frame> {
    text.match_indices('(').filter_map(|(open, _)| {
        let inside = text[open + 1..].split([')', '(']).next()?;
        let (file, line) = inside.split_once(':').unwrap_or((inside, ""));
        let qualified = text[..open].rsplit(|c: char| !c.is_alphanumeric() && !"._$<>".contains(c)).next()?;
        let (class, method) = qualified.rsplit_once('.')?;
        let (package, class) = class.rsplit_once('.').unwrap_or(("", class));
        let path = match file {
            "Unknown Source" | "Native Method" | "SourceFile" => format!("{}.java", class.split('$').next()?),
            _ if file.ends_with(".java") => file.into(),
            _ => return None,
        };
        Some(Frame { path, package: Some(package.into()), method: Some(method.into()), line: number(line) })
    })
}

/// What follows `File "` in `File "shop/cart.py", line 12, in total`.
fn python_frame(text: &str) -> Option<Frame> {
    let (path, rest) = text.split_once("\", line ")?;
    let mut words = rest.split_whitespace();
    let line = number(words.next()?);
    let method = words.next().filter(|&word| word == "in").and(words.next());
    Some(Frame { path: path.replace('\\', "/"), package: None, method: method.map(Into::into), line })
}

/// `src/cart.ts:12:5`, as most other languages and compilers write it.
fn place(word: &str) -> Option<Frame> {
    let (colon, line) = word.match_indices(':').find_map(|(colon, _)| Some((colon, number(&word[colon + 1..])?)))?;
    let path = word[..colon].rsplit(['(', '[', '@', '"', '\'', '`']).next()?;
    let is_java_frame = path.ends_with(".java") && word.find('(').is_some_and(|open| open > 0);
    (path.contains('.') && !is_java_frame).then(|| Frame {
        path: path.replace('\\', "/"),
        package: None,
        method: None,
        line: Some(line),
    })
}

fn number(text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
