//! The edits that together turn a learner's source into the reference's, each as small as it can be.
//!
//! Statements are aligned by the tokens that they share. Members that only the learner has are left alone.

use std::sync::Arc;

use darn_syntax::ast::{Block, ClassDecl, Member, MethodDecl, MethodKind, Stmt, StmtKind, VariableDecl};
use darn_text::{Edit, FileId, SourceFile, Span};

use crate::tokens::{Hunk, Tokens};

/// A simple statement that differs at more places is replaced whole.
const MOST_HUNKS: usize = 3;
/// Simple statements that share less of their tokens are not aligned.
const ALIKE: f64 = 0.4;
/// Aligning takes time by the square of a block's statements.
const MOST_PAIRS: usize = 40_000;

/// In the order of the text.
pub fn edits(own: &SourceFile, reference: &SourceFile) -> Vec<Edit> {
    let [ours, theirs] = [own, reference].map(|source| darn_syntax::parse(FileId(0), source).unit);
    let mut aligner = Aligner { old: &own.text, new: &reference.text, edits: Vec::new() };
    let last = ours.imports.last().map(|it| it.span).or(ours.package.as_ref().map(|it| it.span));
    for import in theirs.imports.iter().map(|it| &reference.text[it.span.range()]).filter(|it| !own.text.contains(it)) {
        let newline = aligner.newline();
        aligner.edits.push(last.map_or(Edit::insert(0, [import, newline].concat()), |it| {
            Edit::insert(it.end, [newline, import].concat())
        }));
    }
    let pairs = class_pairs(&ours.classes, &theirs.classes);
    pairs.iter().for_each(|(class, model)| aligner.class(class, model));
    for class in theirs.classes.iter().filter(|it| pairs.iter().all(|(_, model)| model.span != it.span)) {
        aligner.insert(own.text.trim_end().len() as u32, "", class.span);
    }
    aligner.edits.sort_by_key(|edit| edit.span);
    aligner.edits
}

/// By their names. Of the rest, the last of each are a pair if both have a `main`, or are all that is left.
pub fn class_pairs<'t>(
    ours: &'t [Arc<ClassDecl>],
    theirs: &'t [Arc<ClassDecl>],
) -> Vec<(&'t ClassDecl, &'t ClassDecl)> {
    let namesake =
        |class: &ClassDecl, among: &'t [Arc<ClassDecl>]| among.iter().find(|it| it.name.name == class.name.name);
    let mut pairs = Vec::from_iter(ours.iter().filter_map(|class| Some((&**class, &**namesake(class, theirs)?))));
    let has_main =
        |class: &ClassDecl| class.members.iter().any(|it| matches!(it, Member::Method(it) if it.name.name == "main"));
    let lone = |classes: &'t [Arc<ClassDecl>], others| {
        classes.iter().filter(|it| namesake(it, others).is_none()).max_by_key(|it| has_main(it)).map(|it| &**it)
    };
    pairs.extend(lone(ours, theirs).zip(lone(theirs, ours)).filter(|(a, b)| has_main(a) == has_main(b)));
    pairs
}

pub fn method_like<'t>(class: &'t ClassDecl, model: &MethodDecl) -> Option<&'t MethodDecl> {
    let is_constructor = |method: &MethodDecl| !matches!(method.kind, MethodKind::Method { .. });
    let is_namesake = |it: &MethodDecl| it.name.name == model.name.name || is_constructor(it) && is_constructor(model);
    class.members.iter().find_map(|member| match member {
        Member::Method(it) if is_namesake(it) && it.parameters.len() == model.parameters.len() => Some(&**it),
        _ => None,
    })
}

struct Aligner<'t> {
    old: &'t str,
    new: &'t str,
    edits: Vec<Edit>,
}

impl Aligner<'_> {
    fn class(&mut self, class: &ClassDecl, model: &ClassDecl) {
        let end = self.old[..(class.body_span.end - u32::from(!class.is_implicit)) as usize].trim_end().len() as u32;
        let indentation =
            format!("{}{}", indentation(self.old, class.span.start), if class.is_implicit { "" } else { "    " });
        for member in &model.members {
            let namesake = class.members.iter().find(|own| match (own, member) {
                (Member::Field(own), Member::Field(field)) => share_a_name(own, field),
                (Member::Class(own), Member::Class(inner)) => own.name.name == inner.name.name,
                _ => false,
            });
            match (member, namesake) {
                (Member::Field(field), Some(Member::Field(own))) => self.tokens(own.span, field.span, MOST_HUNKS),
                (Member::Class(inner), Some(Member::Class(own))) => self.class(own, inner),
                (Member::Method(twin), _) => {
                    match method_like(class, twin).and_then(|it| Some((it, it.body.as_ref()?, twin.body.as_ref()?))) {
                        Some((own, body, model)) => {
                            self.tokens(heading(own.span, body.span), heading(twin.span, model.span), usize::MAX);
                            self.block(body, &model.statements);
                        }
                        None => self.insert(end, &indentation, twin.span),
                    }
                }
                (Member::Field(VariableDecl { span, .. }), _) => self.insert(end, &indentation, *span),
                (Member::Class(inner), _) => self.insert(end, &indentation, inner.span),
                (Member::Initializer { .. }, _) => {}
            }
        }
    }

    fn block(&mut self, block: &Block, models: &[Stmt]) {
        let [ours, theirs] = [&block.statements[..], models]
            .map(|all| Vec::from_iter(all.iter().filter(|it| it.kind != StmtKind::Empty)));
        let margin = match ours.first() {
            Some(first) => indentation(self.old, first.span.start).to_owned(),
            None => format!("{}    ", indentation(self.old, block.span.start)),
        };
        let mut end = block.span.start + 1;
        for pair in self.align(&ours, &theirs) {
            match pair {
                (Some(own), Some(model)) => self.statement(own, model),
                (Some(own), None) => self.delete(own.span),
                (None, Some(model)) => self.insert(end, &margin, model.span),
                (None, None) => {}
            }
            end = pair.0.map_or(end, |own| own.span.end);
        }
    }

    /// A longest common subsequence, in which a pair counts by its common tokens.
    fn align<'s>(&self, ours: &[&'s Stmt], theirs: &[&'s Stmt]) -> Vec<(Option<&'s Stmt>, Option<&'s Stmt>)> {
        let is_small = ours.len() * theirs.len() <= MOST_PAIRS;
        let worth = |i: usize, j: usize| if is_small { self.likeness(ours[i], theirs[j]) } else { 0 };
        let mut best = vec![vec![0; theirs.len() + 1]; ours.len() + 1];
        for i in (0..ours.len()).rev() {
            for j in (0..theirs.len()).rev() {
                best[i][j] = (best[i + 1][j + 1] + worth(i, j)).max(best[i + 1][j]).max(best[i][j + 1]);
            }
        }
        let (mut i, mut j, mut pairs) = (0, 0, Vec::new());
        while i < ours.len() || j < theirs.len() {
            let is_paired =
                i < ours.len() && j < theirs.len() && worth(i, j) > 0 && best[i][j] == best[i + 1][j + 1] + worth(i, j);
            let is_deleted = !is_paired && i < ours.len() && best[i][j] == best[i + 1][j];
            let pair = (
                ours.get(i).copied().filter(|_| is_paired || is_deleted),
                theirs.get(j).copied().filter(|_| !is_deleted),
            );
            (i, j) = (i + usize::from(pair.0.is_some()), j + usize::from(pair.1.is_some()));
            pairs.push(pair);
        }
        pairs
    }

    fn likeness(&self, own: &Stmt, model: &Stmt) -> usize {
        let (ours, mut theirs) =
            (Tokens::of(&self.old[own.span.range()]).words, Tokens::of(&self.new[model.span.range()]).words);
        let (total, is_equal) = (ours.len() + theirs.len(), ours == theirs);
        let common = ours
            .iter()
            .filter(|word| theirs.iter().position(|it| it == *word).map(|at| theirs.swap_remove(at)).is_some())
            .count();
        match (&own.kind, &model.kind) {
            (a, b) if std::mem::discriminant(a) != std::mem::discriminant(b) => 0,
            (StmtKind::Local(a), StmtKind::Local(b)) if !share_a_name(a, b) => 0,
            (StmtKind::Expr(_), _) if 2.0 * (common as f64) < ALIKE * total as f64 => 0,
            _ => common + if is_equal { common } else { 0 },
        }
    }

    fn statement(&mut self, own: &Stmt, model: &Stmt) {
        use StmtKind::{Block, Do, For, ForEach, If, Switch, Try, While};
        match (&own.kind, &model.kind) {
            (Block(block), Block(twin)) => self.block(block, &twin.statements),
            (If { then, otherwise, .. }, If { then: twin, otherwise: other, .. }) => {
                self.tokens(heading(own.span, then.span), heading(model.span, twin.span), MOST_HUNKS);
                self.body(then, twin);
                match (otherwise, other) {
                    (Some(otherwise), Some(other)) => self.body(otherwise, other),
                    (None, None) => {}
                    _ => self.replace(Span::new(then.span.end, own.span.end), Span::new(twin.span.end, model.span.end)),
                }
            }
            (While { body, .. }, While { body: twin, .. })
            | (For { body, .. }, For { body: twin, .. })
            | (ForEach { body, .. }, ForEach { body: twin, .. }) => {
                self.tokens(heading(own.span, body.span), heading(model.span, twin.span), MOST_HUNKS);
                self.body(body, twin);
            }
            (Do { body, condition }, Do { body: twin, condition: other }) => {
                self.body(body, twin);
                self.tokens(condition.span, other.span, MOST_HUNKS);
            }
            (Switch(_) | Try(_), _) => self.tokens(own.span, model.span, usize::MAX),
            _ => self.tokens(own.span, model.span, MOST_HUNKS),
        }
    }

    /// Without braces, a body has room for one statement only.
    fn body(&mut self, own: &Stmt, model: &Stmt) {
        let models =
            if let StmtKind::Block(block) = &model.kind { &block.statements[..] } else { std::slice::from_ref(model) };
        match (&own.kind, models) {
            (StmtKind::Block(block), _) => self.block(block, models),
            (_, [only]) if self.likeness(own, only) > 0 => self.statement(own, only),
            _ => self.replace(own.span, model.span),
        }
    }

    fn tokens(&mut self, own: Span, model: Span, most_hunks: usize) {
        let (ours, theirs) = (Tokens::of(&self.old[own.range()]), Tokens::of(&self.new[model.range()]));
        let mut hunks = ours.hunks(&theirs);
        hunks.dedup_by(|next, hunk| {
            let is_close = next.old.start - hunk.old.end <= 1;
            if is_close {
                (hunk.old.end, hunk.new.end) = (next.old.end, next.new.end);
            }
            is_close
        });
        if hunks.len() > most_hunks {
            return self.replace(own, model);
        }
        for Hunk { old, new } in hunks {
            // What is only added or only removed takes the space before it along.
            let has_space = old.is_empty() || new.is_empty();
            let span = |tokens: &Tokens, range: std::ops::Range<usize>, offset: u32| {
                let end_before = |at: usize| at.checked_sub(1).map_or(0, |at| tokens.spans[at].end);
                let start = if has_space { end_before(range.start) } else { tokens.spans[range.start].start };
                Span::new(offset + start, offset + end_before(range.end))
            };
            let (from, to) = (span(&ours, old.clone(), own.start), span(&theirs, new.clone(), model.start));
            let gap = if old.is_empty() && old.start == 0 { " " } else { "" };
            // A call goes straight on from what it is called on.
            let is_member = !new.is_empty() && theirs.words[new.start] == ".";
            let start = old.start.checked_sub(1).filter(|_| is_member).map(|at| own.start + ours.spans[at].end);
            let from = Span::new(start.unwrap_or(from.start), from.end);
            self.edits.push(Edit::replace(from, self.lent(to, indentation(self.old, own.start)) + gap));
        }
    }

    fn replace(&mut self, own: Span, model: Span) {
        self.edits.push(Edit::replace(own, self.lent(model, indentation(self.old, own.start))));
    }

    /// On a line of its own, after what ends at `end` and any comment on that.
    fn insert(&mut self, end: u32, margin: &str, model: Span) {
        let rest = self.old[end as usize..].lines().next().filter(|rest| rest.trim_start().starts_with("//"));
        let text = [self.newline(), margin, &self.lent(model, margin)].concat();
        self.edits.push(Edit::insert(end + rest.map_or(0, str::len) as u32, text));
    }

    fn delete(&mut self, own: Span) {
        let before = self.old[..own.start as usize].trim_end_matches([' ', '\t']);
        let is_alone = self.old[own.end as usize..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let start = before.strip_suffix(self.newline()).filter(|_| is_alone).map_or(own.start, |it| it.len() as u32);
        self.edits.push(Edit::replace(Span::new(start, own.end), ""));
    }

    /// Some of the reference's text, with the learner's margin and line ends.
    fn lent(&self, model: Span, margin: &str) -> String {
        let theirs = indentation(self.new, model.start);
        let moved = |(at, line): (usize, &str)| match at {
            0 => line.trim_end_matches('\r').to_owned(),
            _ => [margin, line.strip_prefix(theirs).unwrap_or(line.trim_start()).trim_end_matches('\r')].concat(),
        };
        Vec::from_iter(self.new[model.range()].split('\n').enumerate().map(moved)).join(self.newline())
    }

    fn newline(&self) -> &'static str {
        if self.old.contains("\r\n") { "\r\n" } else { "\n" }
    }
}

fn heading(whole: Span, body: Span) -> Span {
    Span::new(whole.start, body.start.max(whole.start))
}

fn share_a_name(a: &VariableDecl, b: &VariableDecl) -> bool {
    a.declarators.iter().any(|own| b.declarators.iter().any(|other| own.name.name == other.name.name))
}

/// Of the line that an offset is on.
fn indentation(text: &str, offset: u32) -> &str {
    let line = &text[text[..offset as usize].rfind('\n').map_or(0, |at| at + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
