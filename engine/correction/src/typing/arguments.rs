//! Calls with too few arguments or too many, or with theirs in the wrong order.

use darn_semantics::{Method, MethodId, Signature, Type};
use darn_syntax::ast::{Expr, ExprKind};
use darn_text::{Edit, Span};

use super::Site;
use crate::candidate::Candidates;
use crate::spelling;
use crate::syntax::statements::concatenation;
use crate::text::is_among;

/// How many argument lists are kept while one argument after another is chosen.
const MOST_LISTS: usize = 12;

/// A call of a method or a constructor.
struct Invocation<'t> {
    name: &'t str,
    arguments: &'t [Expr],
    /// From `(` to `)`.
    span: Span,
    overloads: Vec<(MethodId, Signature)>,
}

impl<'t> Invocation<'t> {
    fn at(site: &Site<'t>) -> Option<Self> {
        site.expressions().find_map(|expr| match &expr.kind {
            ExprKind::Call(call) => {
                let mut overloads = site.methods_for(call);
                overloads.retain(|(id, _)| site.program.method(*id).name == call.name.name);
                Some(Self { name: &call.name.name, arguments: &call.arguments, span: call.arguments_span, overloads })
            }
            ExprKind::New(new) => {
                let name = site.text.at(site.text.index(new.class.span.start));
                let class = Type::raw(site.cursor.class_named(name)?);
                let overloads = site.cursor.place().overloads(&class, Method::CONSTRUCTOR);
                Some(Self { name, arguments: &new.arguments, span: new.arguments_span, overloads })
            }
            _ => None,
        })
    }

    fn with(&self, arguments: &[impl AsRef<str>]) -> Edit {
        Edit::replace(self.span, format!("({})", arguments.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")))
    }
}

pub fn miscounted(site: &Site, out: &mut Candidates) -> Option<()> {
    let call = Invocation::at(site)?;
    let (name, given) = (call.name, call.arguments);
    if is_among(name, "print println") && given.len() > 1 {
        let items: Vec<_> = given.iter().map(|argument| site.text.within(argument.span)).collect();
        if site.source(&given[0]).contains('%') {
            out.add(50, spelling::sentence(name, "printf"), [Edit::replace(site.span, "printf")])
                .guess_if(name == "println");
        }
        let sentence = format!("`{name}` takes one value, so the parts are joined with `+`.");
        let is_spaced = given
            .windows(2)
            .all(|pair| site.source(&pair[0]).ends_with(" \"") || site.source(&pair[1]).starts_with("\" "));
        out.add(if is_spaced { 45 } else { 80 }, &sentence, [call.with(&[concatenation(site.text, &items, " + ")])]);
        out.add(90, &sentence, [call.with(&[concatenation(site.text, &items, " + \" \" + ")])]).guess();
        return Some(());
    }
    if let (true, [a, b, c], Some(method)) = (is_among(name, "max min"), given, site.call()) {
        let callee = site.text.slice(Span::new(site.expression()?.span.start, method.name.span.end));
        let inner = format!("{callee}({}, {})", site.source(b), site.source(c));
        out.add(45, format!("`{name}` takes two values at a time."), [call.with(&[site.source(a), &inner])]);
    }
    if name == "Scanner" && given.is_empty() {
        out.add(45, "A `Scanner` needs something to read, such as `System.in`.", [call.with(&["System.in"])]);
    }
    for (id, signature) in &call.overloads {
        if signature.parameters.len() > given.len() {
            for (cost, arguments) in completions(site, given, site.program.method(*id), signature) {
                out.add(cost, format!("The call of `{name}` lacked an argument."), [call.with(&arguments)]).guess();
            }
        }
    }
    let has_effect = |argument: &Expr| site.text.within(argument.span).any(|index| site.text.is(index, "( = ++ --"));
    let takes_fewer = call.overloads.iter().any(|(_, signature)| signature.parameters.len() < given.len());
    for dropped in (0..given.len()).filter(|&index| takes_fewer && !has_effect(&given[index])) {
        let kept: Vec<&str> = (0..given.len()).filter(|&it| it != dropped).map(|it| site.source(&given[it])).collect();
        let cost = 100 + 5 * (given.len() - dropped) as u32;
        out.add(cost, format!("The call of `{name}` had an argument too many."), [call.with(&kept)]).guess();
    }
    Some(())
}

/// The cheapest argument lists that have the `given` ones in their order, and other values between them.
fn completions(site: &Site, given: &[Expr], method: &Method, signature: &Signature) -> Vec<(u32, Vec<String>)> {
    #[derive(Clone, Default)]
    struct List {
        cost: u32,
        arguments: Vec<String>,
        taken: usize,
    }

    let mut lists = vec![List { cost: 70, ..List::default() }];
    for (position, ty) in signature.parameters.iter().enumerate() {
        let name = method.parameter_names.get(position).map_or("", |name| name.as_str());
        let (values, left) = (values(site, ty, name, given), signature.parameters.len() - position);
        let mut longer = Vec::new();
        for list in &lists {
            let mut extend = |argument: &str, cost, taken| {
                let arguments = list.arguments.iter().cloned().chain([argument.into()]).collect();
                longer.push(List { cost: list.cost + cost, arguments, taken });
            };
            if let Some(next) = given.get(list.taken).filter(|it| site.program.is_assignable(&site.type_of(it), ty)) {
                extend(site.source(next), 0, list.taken + 1);
            }
            let has_room = left > given.len() - list.taken;
            for (cost, value) in values.iter().filter(|_| has_room) {
                let is_repeated = list.arguments.contains(value);
                let order = (given.len() - list.taken) as u32;
                extend(value, cost + 5 * order + 30 * u32::from(is_repeated), list.taken);
            }
        }
        longer.sort_by_key(|list| list.cost);
        longer.truncate(MOST_LISTS);
        lists = longer;
    }
    lists.into_iter().map(|list| (list.cost, list.arguments)).collect()
}

/// What might be passed for a parameter, with its cost.
fn values(site: &Site, ty: &Type, parameter: &str, given: &[Expr]) -> Vec<(u32, String)> {
    let fitting = site.variables().into_iter().filter(|variable| site.program.is_assignable(&variable.ty, ty));
    let variables = fitting.zip(0..).map(|(variable, distance)| {
        let is_passed = given.iter().any(|argument| site.source(argument) == variable.name);
        let cost = if variable.name == parameter { 5 } else { 30 + 2 * distance };
        (cost + 30 * u32::from(is_passed) + 15 * u32::from(variable.ty != *ty), variable.name.to_string())
    });
    variables.chain((55..).step_by(5).zip(site.plain_values(ty))).collect()
}

pub fn misordered(site: &Site, out: &mut Candidates) -> Option<()> {
    let call = Invocation::at(site)?;
    for (index, first) in call.arguments.iter().enumerate().take(MOST_LISTS) {
        for second in call.arguments.iter().skip(index + 1).take(MOST_LISTS) {
            let edits =
                [Edit::replace(first.span, site.source(second)), Edit::replace(second.span, site.source(first))];
            let sentence = format!("The arguments of `{}` were in the wrong order.", call.name);
            out.add(55, sentence, edits).guess_if(call.arguments.len() > 2);
        }
    }
    Some(())
}

/// A method's or a class's name that stands as a value.
pub fn forgotten_call(site: &Site, out: &mut Candidates) -> Option<()> {
    let name = site.written();
    match site.cursor.class_named(name) {
        Some(_) => out.add(
            70,
            format!("An object is made with `new {name}()`."),
            [Edit::replace(site.span, format!("new {name}()"))],
        ),
        None => out.add(60, crate::syntax::missing("()"), [Edit::insert(site.span.end, "()")]),
    };
    Some(())
}
