//! Says in a sentence how two runs part, with the values of the one that fails.

use darn_classlib::readings::Role;
use darn_protocol::{Index, Location, Valued};
use darn_text::{FileId, Span};
use darn_vm::Probe;

use super::pairs::Pairs;
use super::run::{Stretch, is_same_value};
use crate::code::{Code, words};
use crate::digest::Event;
use crate::evaluation::{Evaluation, Part};
use crate::values::{cut, quoted};

const MOST_GIVENS: usize = 3;
const LONGEST_GIVEN: usize = 40;
const LONGEST_CODE: usize = 70;

pub struct Side<'s> {
    pub code: &'s Code,
    pub stretch: &'s Stretch,
}

pub struct Told {
    pub sentence: String,
    pub instead: String,
    pub location: Location,
    pub values: Vec<Valued>,
    /// Of the statement where they part, in each run.
    pub moments: [Index; 2],
}

/// One execution of a statement.
#[derive(Clone, Copy)]
struct Executed<'s> {
    code: &'s Code,
    event: &'s Event,
    evaluation: &'s Evaluation,
}

/// What a statement has come to.
struct Outcome<'s> {
    statement: Executed<'s>,
    /// What the values are taken from.
    span: Span,
    /// The expression that they go into, and the variable that is given its value.
    results: Vec<Valued>,
    /// What follows from that, as a clause.
    sequel: Option<String>,
}

/// What the failing run has come to, what the other does instead, and the other's statement if it has a like one.
type Contrast<'s> = Option<(Outcome<'s>, String, Option<Executed<'s>>)>;
type Telling = for<'s> fn(&Side<'s>, &Side<'s>, &Pairs) -> Contrast<'s>;

/// The first of these that applies is told.
const TELLINGS: [Telling; 8] = [condition, exception, assignment, printing, result, argument, variable, detour];

pub fn tell<'s>(ours: &Side<'s>, theirs: &Side<'s>, pairs: &Pairs) -> Option<Told> {
    let (outcome, instead, other) = TELLINGS.iter().find_map(|telling| telling(ours, theirs, pairs))?;
    let Outcome { statement, span, results, sequel } = outcome;
    let (code, file) = (statement.code, statement.evaluation.file);
    let mut givens = statement.givens(span);
    givens.retain(|given| results.iter().all(|result| result.is_assigned || result.expression != given.expression));
    let clause = |it: &Valued| {
        format!(
            "`{}` {} {}",
            cut(&it.expression, LONGEST_CODE),
            if it.is_assigned { "becomes" } else { "is" },
            it.value
        )
    };
    let premise = listed(Vec::from_iter(givens.iter().map(clause)));
    let conclusion = Vec::from_iter(results.iter().map(clause).chain(sequel)).join(", and ");
    let link = if results.is_empty() { "and" } else { "so" };
    let sentence =
        if premise.is_empty() { capitalised(&conclusion) } else { format!("{premise}, {link} {conclusion}") };
    let line = code.program.locator(file).location(span).start.line;
    let other = other.or_else(|| theirs.statements().next()).map_or(theirs.stretch.first.index, |it| it.event.index);
    Some(Told {
        sentence: sentence + ".",
        instead: format!("With the fix, {instead}."),
        location: code.location(file, if results.is_empty() { code[statement.event.point].line } else { line }),
        values: [givens, results].concat(),
        moments: [statement.event.index, other],
    })
}

fn condition<'s>(ours: &Side<'s>, theirs: &Side<'s>, pairs: &Pairs) -> Contrast<'s> {
    let mut others = Vec::from_iter(theirs.parts(|it| it.conditions().collect()));
    let ((statement, part), (other, instead)) =
        ours.parts(|it| it.conditions().collect()).find_map(|(statement, part)| {
            let moved = pairs.moved(statement.evaluation.file, part.span);
            let is_twin = |(other, it): &(Executed, &Part)| {
                other.evaluation.file == statement.evaluation.file
                    && it.span.start < moved.end
                    && moved.start < it.span.end
            };
            let twin = others.remove(others.iter().position(is_twin)?);
            (twin.1.value != part.value).then_some(((statement, part), twin))
        })?;
    let (results, sequel) = (vec![statement.valued(part)], statement.consequence(part));
    let instead = format!("`{}` is {}", cut(&other.phrase(instead.span), LONGEST_CODE), instead.value);
    Some((Outcome { statement, span: part.span, results, sequel }, instead, Some(other)))
}

fn exception<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let statement = ours.statements().last().filter(|_| ours.throws() && !theirs.throws())?;
    let sequel =
        format!("line {} throws {}", statement.line(), ours.stretch.brief.leaving.as_ref()?.trim_end_matches('.'));
    Some((statement.outcome(sequel), "nothing is thrown there".into(), None))
}

fn assignment<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let writes = |side: &Side<'s>| {
        let all = side.parts(|it| it.assignments().collect());
        Vec::from_iter(all.map(|(statement, part)| (statement, part, statement.evaluation.target(side.code, part))))
    };
    let mut others = writes(theirs);
    let ((statement, part, target), (other, instead, _)) = writes(ours).into_iter().find_map(|write| {
        let twin = others.remove(others.iter().position(|other| other.2 == write.2)?);
        (!is_same_value(&twin.1.value, &write.1.value)).then_some((write, twin))
    })?;
    let (span, computed) = statement.source_of(part);
    let assigned = Valued { expression: target.clone(), value: part.value.clone(), is_assigned: true };
    let results = computed.map(|it| statement.valued(it)).into_iter().chain([assigned]).collect();
    Some((
        Outcome { statement, span, results, sequel: None },
        format!("`{target}` becomes {}", instead.value),
        Some(other),
    ))
}

fn printing<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let printer = |side: &Side<'s>| side.statements().find(|it| it.evaluation.has_printed);
    let (printed, wanted) = (&ours.stretch.printed, &theirs.stretch.printed);
    let statement = printer(ours).filter(|_| printed != wanted && !printed.is_empty())?;
    // The end of a line is shown only where that is the difference.
    let ends: &[char] = if printed.trim_end() == wanted.trim_end() { &[] } else { &['\n', '\r'] };
    let shown = |text: &str| quoted(&cut(text.trim_end_matches(ends), LONGEST_CODE), '"');
    let instead =
        if wanted.is_empty() { "nothing is printed there".into() } else { format!("{} is printed", shown(wanted)) };
    Some((statement.outcome(format!("line {} prints {}", statement.line(), shown(printed))), instead, printer(theirs)))
}

fn result<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let returns = |side: &Side| side.next_probe() == Some(Probe::Return);
    let is_it = returns(ours) && returns(theirs) && ours.stretch.leaves_otherwise(theirs.stretch);
    let (statement, method) =
        (ours.statements().last().filter(|_| is_it)?, &ours.code[ours.stretch.next?.point].method);
    let sequel = format!("`{}` returns {}", method.title(), ours.stretch.brief.leaving.as_ref()?);
    let computed = statement.evaluation.own_parts().next_back().filter(|it| it.role != Role::Variable);
    let outcome =
        Outcome { results: Vec::from_iter(computed.map(|it| statement.valued(it))), ..statement.outcome(sequel) };
    Some((outcome, format!("it returns {}", theirs.stretch.brief.leaving.as_ref()?), theirs.statements().last()))
}

fn argument<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let callee = |side: &Side| {
        Some(side.code[side.stretch.next?.point].method.title()).filter(|_| side.next_probe() == Some(Probe::Entry))
    };
    let (name, [parameter, value, instead]) =
        (callee(ours).filter(|it| Some(it) == callee(theirs).as_ref())?, ours.stretch.other_value(theirs.stretch)?);
    let outcome = ours.statements().last()?.outcome(format!("`{name}` is called with `{parameter}` = {value}"));
    Some((outcome, format!("`{parameter}` is {instead}"), theirs.statements().last()))
}

/// A write is missing, is one too many, or is made by the library.
fn variable<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let place = |side: &Side| Some(side.code[side.stretch.next?.point].method.name.clone());
    let [name, value, instead] = ours.stretch.other_value(theirs.stretch).filter(|_| place(ours) == place(theirs))?;
    let mentions =
        |it: &Executed| it.evaluation.parts.iter().any(|part| words(&it.phrase(part.span)).any(|word| word == name));
    let statement = ours.statements().filter(mentions).last().or_else(|| ours.statements().last())?;
    let outcome = Outcome {
        span: Span::at(statement.evaluation.span.start),
        ..statement.outcome(format!("after line {}, `{name}` is {value}", statement.line()))
    };
    Some((outcome, format!("it is {instead} by then"), None))
}

/// One run has a statement that the other lacks, and goes elsewhere.
fn detour<'s>(ours: &Side<'s>, theirs: &Side<'s>, _: &Pairs) -> Contrast<'s> {
    let (statement, other) = (ours.statements().last()?, theirs.statements().last());
    let tested =
        ours.parts(|it| it.conditions().collect()).last().filter(|it| it.0.event.index == statement.event.index);
    let outcome = match tested {
        Some((_, part)) => Outcome {
            span: part.span,
            results: vec![statement.valued(part)],
            ..statement.outcome(format!("the run {}", ours.destination()))
        },
        None => {
            let sequel = format!("after line {}, the run {}", statement.line(), ours.destination());
            Outcome { span: Span::at(statement.evaluation.span.start), ..statement.outcome(sequel) }
        }
    };
    let test = theirs.parts(|it| it.conditions().collect()).last();
    let because =
        test.map(|(it, part)| format!("`{}` is {}, and ", cut(&it.phrase(part.span), LONGEST_CODE), part.value));
    let instead = match &*theirs.stretch.printed {
        printed if printed.is_empty() || printed == ours.stretch.printed => format!("the run {}", theirs.destination()),
        printed => format!("{} is printed", quoted(&cut(printed, LONGEST_CODE), '"')),
    };
    Some((outcome, because.unwrap_or_default() + &instead, other))
}

impl<'s> Side<'s> {
    fn statements(&self) -> impl Iterator<Item = Executed<'s>> + use<'s> {
        let code = self.code;
        self.stretch.statements.iter().map(move |(event, evaluation)| Executed { code, event, evaluation })
    }

    /// Those of some kind that are evaluated within the stretch.
    fn parts(
        &self,
        pick: fn(&'s Evaluation) -> Vec<&'s Part>,
    ) -> impl Iterator<Item = (Executed<'s>, &'s Part)> + use<'s> {
        let gaps = self.stretch.first.index..self.stretch.next.map_or(Index::MAX, |next| next.index);
        let all = self.statements().flat_map(move |it| pick(it.evaluation).into_iter().map(move |part| (it, part)));
        all.filter(move |(_, part)| gaps.contains(&part.gap))
    }

    fn next_probe(&self) -> Option<Probe> {
        self.stretch.next.map(|next| self.code[next.point].probe)
    }

    fn throws(&self) -> bool {
        matches!(self.next_probe(), Some(Probe::Catch | Probe::Escape))
    }

    fn destination(&self) -> String {
        let Some(point) = self.stretch.next.map(|next| &self.code[next.point]) else { return "ends".into() };
        let leaving = self.stretch.brief.leaving.as_ref();
        match point.probe {
            Probe::Entry => format!("calls `{}`", point.method.title()),
            Probe::Statement | Probe::Resume => {
                format!(
                    "goes on to `{}`",
                    cut(self.code.heading(point.method.file, point.span()).trim_end_matches([' ', '{']), LONGEST_CODE)
                )
            }
            Probe::Return => format!(
                "returns {}from `{}`",
                leaving.map_or(String::new(), |it| format!("{it} ")),
                point.method.title()
            ),
            Probe::Catch | Probe::Escape => format!("throws {}", leaving.map_or("an exception", |it| it)),
        }
    }
}

impl<'s> Executed<'s> {
    fn line(&self) -> u32 {
        self.code[self.event.point].line
    }

    fn phrase(&self, span: Span) -> String {
        self.code.phrase(self.evaluation.file, span)
    }

    fn valued(&self, part: &Part) -> Valued {
        Valued { expression: self.phrase(part.span), value: part.value.clone(), is_assigned: false }
    }

    fn outcome(self, sequel: String) -> Outcome<'s> {
        Outcome { statement: self, span: self.evaluation.span, results: Vec::new(), sequel: Some(sequel) }
    }

    /// The variables and the results of calls within a span, but not what merely leads to one of those.
    fn givens(&self, span: Span) -> Vec<Valued> {
        let is_leaf = |part: &&Part| matches!(part.role, Role::Variable | Role::Result) && span.contains(part.span);
        let leaves = Vec::from_iter(self.evaluation.parts.iter().filter(is_leaf));
        let leads_on = |part: &Part| {
            leaves.iter().any(|outer| outer.span.start == part.span.start && outer.span.end > part.span.end)
        };
        // An object is named by its class, and says little here.
        let is_plain = |it: &Part| {
            it.value.len() <= LONGEST_GIVEN && !it.value.starts_with(|c: char| c.is_uppercase())
                || it.value.chars().all(|c| !c.is_lowercase())
        };
        let mut givens: Vec<Valued> = Vec::new();
        for given in leaves.iter().filter(|it| !leads_on(it) && is_plain(it)).map(|it| self.valued(it)) {
            if given.expression.len() <= LONGEST_GIVEN
                && givens.iter().all(|known| known.expression != given.expression)
            {
                givens.push(given);
            }
        }
        givens.truncate(MOST_GIVENS);
        givens
    }

    /// The span of what an assignment has read, and the expression that has given its value, unless that is a variable.
    fn source_of(&self, assigned: &Part) -> (Span, Option<&'s Part>) {
        let parts = &self.evaluation.parts;
        let at = parts.iter().position(|part| part.number == assigned.number).unwrap_or(0);
        let own = parts[..at].iter().rev().take_while(|it| it.role != Role::Assigned);
        let own = Vec::from_iter(
            own.filter(|it| it.span.start >= assigned.span.start && self.is_in_one_clause(assigned.span, it.span)),
        );
        let text = |to: Span| {
            self.code.text(self.evaluation.file, Span::new(assigned.span.end, to.start.max(assigned.span.end)))
        };
        let whole = own.first().copied().filter(|it| it.role != Role::Variable && text(it.span).trim() == "=");
        (own.iter().fold(assigned.span, |span, part| span.to(part.span)), whole)
    }

    /// The update of a loop comes before its body in the text, and after it in the run.
    fn is_in_one_clause(&self, first: Span, later: Span) -> bool {
        self.evaluation.span.contains(first) == self.evaluation.span.contains(later)
    }

    /// What a statement does about the outcome of its condition.
    fn consequence(&self, condition: &Part) -> Option<String> {
        let (file, span, is_true) = (self.evaluation.file, self.evaluation.span, condition.value == "true");
        if self.code.loop_keyword(file, span).is_some() {
            return Some(if is_true { "the loop goes on" } else { "the loop ends" }.into());
        }
        let method = &self.code[self.event.point].method;
        let is_if = words(self.code.text(file, span)).next() == Some("if");
        let first =
            method.statements.iter().find(|it| is_if && it.start >= condition.span.end && span.contains(**it))?;
        let subject = match line_of(self.code, file, *first) {
            line if line == self.line() => format!("`{}`", cut(self.code.heading(file, *first), LONGEST_CODE)),
            line => format!("line {line}"),
        };
        Some(format!("{subject} {}", if is_true { "runs" } else { "is skipped" }))
    }
}

fn line_of(code: &Code, file: FileId, span: Span) -> u32 {
    code.program.locator(file).location(span).start.line
}

fn listed(mut clauses: Vec<String>) -> String {
    match clauses.pop() {
        Some(last) if !clauses.is_empty() => format!("{} and {last}", clauses.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}
