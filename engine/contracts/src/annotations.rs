//! The rules that annotations stand for: Concutest's own, and the user's predicates and combinations.

use darn_runner::outline::Annotation;

use crate::class::{Class, Method};
use crate::hierarchy::Hierarchy;
use crate::rule::{Condition, Rule, Test};

pub const PACKAGE_IN_CLASS_FILES: &str = "edu/rice/cs/cunit/threadCheck/";
const PACKAGE: &str = "edu.rice.cs.cunit.threadCheck.";
/// Defaults can make a combination grow without being written out, and in a broken program contain itself.
const MOST_PARTS: u32 = 256;

/// The simple name of one of Concutest's annotations.
fn concutests(annotation: &Annotation) -> Option<&str> {
    annotation.name.strip_prefix(PACKAGE).map(|name| name.trim_start_matches("predicates."))
}

pub fn has(annotations: &[Annotation], name: &str) -> bool {
    annotations.iter().any(|annotation| concutests(annotation) == Some(name))
}

pub fn rules(annotations: &[Annotation], hierarchy: &Hierarchy) -> Vec<Rule> {
    let mut reader = Reader { hierarchy, parts: 0 };
    annotations.iter().filter_map(|annotation| reader.rule(annotation)).collect()
}

struct Reader<'r> {
    hierarchy: &'r Hierarchy<'r>,
    parts: u32,
}

impl Reader<'_> {
    fn rule(&mut self, annotation: &Annotation) -> Option<Rule> {
        self.parts = Some(self.parts + 1).filter(|&parts| parts <= MOST_PARTS)?;
        if let Some(name) = concutests(annotation) {
            return built_in(name, annotation);
        }
        let class = self.hierarchy.class(&annotation.name.replace('.', "/"))?;
        let condition = class.annotations.iter().find_map(|meta| match concutests(meta)? {
            "PredicateLink" => predicate(meta, &class, annotation),
            "Combine" => Some(self.combination(meta, &class, annotation)),
            _ => None,
        })?;
        Some(Rule::new(format!("@{} must hold", annotation.name.rsplit(['.', '$']).next()?), condition))
    }

    fn combination(&mut self, combine: &Annotation, class: &Class, annotation: &Annotation) -> Condition {
        let mut parts = Vec::new();
        for element in elements(class) {
            let nested = source_of(element, annotation).nested.iter().filter(|it| it.role == element.name());
            parts.extend(nested.filter_map(|nested| self.rule(nested)).map(|rule| rule.condition));
        }
        match combine.value("value") {
            Some("OR") => Condition::Any(parts),
            Some("NOT") => Condition::None(parts),
            Some("XOR") => Condition::One(parts),
            Some("IMPLIES") => {
                let consequence = parts.pop();
                Condition::Any([Condition::All(parts).negated()].into_iter().chain(consequence).collect())
            }
            _ => Condition::All(parts),
        }
    }
}

fn elements(class: &Class) -> impl Iterator<Item = &Method> {
    class.methods.iter().filter(|method| method.is_written())
}

/// The annotation if it gives this element a value, and otherwise the element's default.
fn source_of<'a>(element: &'a Method, annotation: &'a Annotation) -> &'a Annotation {
    if annotation.written.iter().any(|name| name == element.name()) { annotation } else { &element.default }
}

fn values<'a>(annotation: &'a Annotation, element: &'a str) -> impl Iterator<Item = &'a String> {
    annotation.values.iter().filter(move |(name, _)| name == element).map(|(_, value)| value)
}

fn predicate(link: &Annotation, class: &Class, annotation: &Annotation) -> Option<Condition> {
    let (method, arguments) = (link.value("method").unwrap_or("check"), link.value("arguments").unwrap_or("false"));
    let mut words = Vec::from([link.value("value")?, method, arguments].map(String::from));
    for element in elements(class) {
        let values: Vec<_> = values(source_of(element, annotation), element.name()).cloned().collect();
        words.push(values.len().to_string());
        words.extend(values);
    }
    Some(Condition::Is(Test::Predicate(words)))
}

fn built_in(name: &str, annotation: &Annotation) -> Option<Rule> {
    let (value, is_pattern) = (annotation.value("value"), annotation.value("regex") == Some("true"));
    let described = || annotation.nested.iter().flat_map(description).collect();
    Some(match name {
        "OnlyRunBy" => Rule::only(described()),
        "NotRunBy" => Rule::not(described()),
        "OnlyThreadWithName" => Rule::only(vec![Test::name(value?, is_pattern)]),
        "NotThreadWithName" => Rule::not(vec![Test::name(value?, is_pattern)]),
        "OnlyThreadWithGroupName" => Rule::only(vec![Test::group(value?, is_pattern)]),
        "NotThreadWithGroupName" => Rule::not(vec![Test::group(value?, is_pattern)]),
        "OnlyEventThread" => Rule::only(vec![Test::EventThread]),
        "NotEventThread" => Rule::not(vec![Test::EventThread]),
        "OnlyEventThreadAfterRealized" => Rule::after_realized(),
        "NotNullArgument" => {
            let is_null = Condition::Is(Test::NullArgument(value?.into()));
            Rule::new(format!("argument {} must not be null", value?), is_null.negated())
        }
        "DistinctArguments" => distinct(&values(annotation, "value").take(MOST_PARTS as usize).collect::<Vec<_>>()),
        _ => return locking(name, annotation),
    })
}

fn description(thread: &Annotation) -> Vec<Test> {
    let given = |element| thread.value(element).filter(|value| !matches!(*value, "" | "-1" | "false"));
    let tests = [
        given("name").or(given("value")).map(|name| Test::name(name, true)),
        given("group").map(|name| Test::group(name, true)),
        given("id").map(|id| Test::Id(id.into())),
        given("eventThread").map(|_| Test::EventThread),
    ];
    tests.into_iter().flatten().collect()
}

fn distinct(positions: &[&String]) -> Rule {
    let same = |first: &String, second: &String| Condition::Is(Test::SameArguments(first.clone(), second.clone()));
    let pairs = (0..positions.len()).flat_map(|n| positions[..n].iter().map(move |first| same(first, positions[n])));
    let list = positions.iter().map(|position| position.as_str()).collect::<Vec<_>>().join(" and ");
    Rule::new(format!("arguments {list} must be different objects"), Condition::None(pairs.collect()))
}

fn locking(name: &str, annotation: &Annotation) -> Option<Rule> {
    let (sense, lock) = name.split_once("Synchronized")?;
    let (test, lock) = match lock {
        "This" => (Test::HoldsThis, "this".into()),
        "Argument" => {
            let index = annotation.value("value")?;
            (Test::HoldsArgument(index.into()), format!("argument {index}"))
        }
        _ => {
            let field = annotation.value("fieldName")?;
            (Test::HoldsField(annotation.value("fieldClass")?.into(), field.into()), field.into())
        }
    };
    Some(match sense {
        "Only" => Rule::new(format!("the lock of {lock} must be held"), Condition::Is(test)),
        _ => Rule::new(format!("the lock of {lock} must not be held"), Condition::Is(test).negated()),
    })
}
