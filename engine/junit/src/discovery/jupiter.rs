//! JUnit Jupiter. Its annotations count wherever they stand, directly or on one of the user's own annotations.

use std::rc::Rc;

use darn_runner::outline::{Annotation, Member, Outline};

use super::classes::{Classes, java_hash};
use super::{Obstacle, TestClass, TestMethod, simple_name, unsupported};
use crate::plan::Plan;

const KINDS_OF_TEST: [&str; 5] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];
const SOURCES: [&str; 8] = [
    "ValueSource",
    "CsvSource",
    "CsvFileSource",
    "MethodSource",
    "FieldSource",
    "EnumSource",
    "NullSource",
    "EmptySource",
];
/// These would change what a test does, so ignoring them could give a wrong verdict. So could any `@Enabled…`.
const UNSUPPORTED: [&str; 8] = [
    "ExtendWith",
    "RegisterExtension",
    "TestTemplate",
    "ArgumentsSource",
    "ConvertWith",
    "AggregateWith",
    "ParameterizedClass",
    "AutoClose",
];
/// Nesting, and annotations on annotations, go no deeper. This also ends cycles.
const MAX_DEPTH: usize = 8;

/// Jupiter's annotations on one declaration, by their simple names.
struct Marks(Vec<Annotation>);

impl Marks {
    fn of(classes: &Classes, annotations: &[Annotation]) -> Self {
        let mut marks = Self(Vec::new());
        marks.gather(classes, annotations, &mut Vec::new());
        marks
    }

    fn gather(&mut self, classes: &Classes, annotations: &[Annotation], within: &mut Vec<String>) {
        for annotation in annotations {
            let named = |name: &str| Annotation { name: name.into(), ..annotation.clone() };
            if annotation.name == "org.junit.jupiter.params.provider.NullAndEmptySource" {
                self.0.extend(["NullSource", "EmptySource"].map(named));
            } else if annotation.name.starts_with("org.junit.jupiter.") {
                self.0.push(named(simple_name(&annotation.name)));
                self.gather(classes, &annotation.nested, within);
            } else if let Some(declaration) = classes.get(&annotation.name)
                && !within.contains(&annotation.name)
                && within.len() < MAX_DEPTH
            {
                within.push(annotation.name.clone());
                self.gather(classes, &declaration.annotations, within);
                within.pop();
            }
        }
    }

    fn get(&self, name: &str) -> Option<&Annotation> {
        self.0.iter().find(|mark| mark.name == name)
    }

    fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.get(name)?.value("value")
    }

    fn obstacle(&self) -> Option<Obstacle> {
        if self.has("Disabled") {
            return Some(Obstacle::Skipped(self.value("Disabled").map(Into::into)));
        }
        let is_unsupported =
            |name: &&str| UNSUPPORTED.contains(name) || name.starts_with("Enabled") || name.starts_with("Disabled");
        self.0.iter().map(|mark| mark.name.as_str()).find(is_unsupported).map(|name| unsupported(&format!("@{name}")))
    }

    fn timeout_nanos(&self) -> Option<i64> {
        let timeout = self.get("Timeout")?;
        let unit: i64 = match timeout.value("unit").unwrap_or("SECONDS") {
            "NANOSECONDS" => 1,
            "MICROSECONDS" => 1_000,
            "MILLISECONDS" => 1_000_000,
            "SECONDS" => 1_000_000_000,
            "MINUTES" => 60_000_000_000,
            "HOURS" => 3_600_000_000_000,
            _ => 86_400_000_000_000,
        };
        Some(unit.saturating_mul(timeout.value("value")?.parse().ok()?))
    }

    /// Adds what `TestInfo` tells.
    fn describe(&self, plan: &mut Plan, default_name: &str) {
        plan.add("displayName", self.value("DisplayName").unwrap_or(default_name));
        let tags = self.0.iter().filter(|mark| mark.name == "Tag").filter_map(|tag| tag.value("value"));
        tags.for_each(|tag| plan.add("tag", tag));
    }
}

pub fn discover(classes: &Classes, class: &Rc<Outline>) -> Option<TestClass> {
    Some(test_class(classes, class, None, 0))
}

fn test_class(classes: &Classes, class: &Rc<Outline>, outer_timeout: Option<i64>, depth: usize) -> TestClass {
    let marks = Marks::of(classes, &classes.inherited_annotations(class));
    let timeout = marks.timeout_nanos().or(outer_timeout);
    let marks_of = |member: &Member| Marks::of(classes, &member.annotations);
    let bottom_up = |names: &[&str]| {
        let is_marked =
            |method: &Member| !method.annotations.is_empty() && names.iter().any(|name| marks_of(method).has(name));
        classes.methods(class, is_marked, |_| true)
    };
    let top_down = |names: &[&str]| bottom_up(names).into_iter().rev().flatten().collect::<Vec<_>>();

    let mut test_class = TestClass::new(class, "jupiter");
    let plan = &mut test_class.plan;
    let method_plan = |method: &Member| method_plan(classes, method);
    plan.add_children("beforeAll", top_down(&["BeforeAll"]).iter().map(method_plan));
    plan.add_children("beforeEach", top_down(&["BeforeEach"]).iter().map(method_plan));
    plan.add_children("afterEach", bottom_up(&["AfterEach"]).concat().iter().map(method_plan));
    plan.add_children("afterAll", bottom_up(&["AfterAll"]).concat().iter().map(method_plan));
    marks.describe(plan, simple_name(&class.name));
    if marks.value("TestInstance") == Some("PER_CLASS") {
        plan.add("perClass", true);
    }

    let hierarchy = classes.hierarchy(class);
    let fields = || hierarchy.iter().flat_map(|class| &class.fields);
    plan.add_children("temporaryFolder", fields().filter(|field| marks_of(field).has("TempDir")).map(Plan::of));
    test_class.obstacle = marks.obstacle().or_else(|| fields().find_map(|field| marks_of(field).obstacle()));

    let mut methods = top_down(&KINDS_OF_TEST);
    methods.retain(|method| {
        let Member { modifiers, returns_void, .. } = method;
        !modifiers.is_private() && !modifiers.is_static() && *returns_void != marks_of(method).has("TestFactory")
    });
    match marks.value("TestMethodOrder").map(simple_name) {
        Some("OrderAnnotation") => methods.sort_by_cached_key(|method| {
            marks_of(method).value("Order").and_then(|order| order.parse().ok()).unwrap_or(i32::MAX / 2)
        }),
        Some("MethodName") => methods.sort_by_cached_key(|method| method.name.clone()),
        Some("DisplayName") => {
            methods
                .sort_by_cached_key(|method| marks_of(method).value("DisplayName").unwrap_or(&method.name).to_owned());
        }
        _ => {}
    }
    test_class.tests = methods.iter().map(|method| test(classes, method, timeout)).collect();

    let members = hierarchy.iter().flat_map(|class| &class.member_classes).filter_map(|name| classes.get(name));
    let is_nested = |inner: &Rc<Outline>| {
        !inner.modifiers.is_static()
            && !inner.modifiers.is_abstract()
            && Marks::of(classes, &inner.annotations).has("Nested")
    };
    let mut nested: Vec<_> =
        members.filter(|inner| depth < MAX_DEPTH && inner.name != class.name && is_nested(inner)).collect();
    nested.sort_by_key(|inner| java_hash(&inner.name));
    test_class.nested = nested.iter().map(|inner| self::test_class(classes, inner, timeout, depth + 1)).collect();
    test_class
}

fn method_plan(classes: &Classes, method: &Member) -> Plan {
    let mut plan = Plan::of(method);
    for (index, annotations) in method.parameter_annotations.iter().enumerate() {
        if Marks::of(classes, annotations).has("TempDir") {
            plan.add("temporaryFolder", index);
        }
    }
    plan
}

fn test(classes: &Classes, method: &Member, class_timeout: Option<i64>) -> TestMethod {
    let marks = Marks::of(classes, &method.annotations);
    let mut plan = method_plan(classes, method);
    let parameters: Vec<&str> = method.parameters.iter().map(|name| simple_name(name)).collect();
    marks.describe(&mut plan, &format!("{}({})", method.name, parameters.join(", ")));
    if let Some(nanos) = marks.timeout_nanos().or(class_timeout) {
        plan.add("timeout", nanos);
    }
    if let Some(repetitions) = marks.value("RepeatedTest") {
        plan.add("repetitions", repetitions);
    }
    if marks.has("TestFactory") {
        plan.add("factory", true);
    }
    if marks.has("ParameterizedTest") {
        plan.add("parameterized", true);
        let source = |mark: &Annotation| {
            let named = Plan::default().with("annotation", &mark.name);
            mark.values.iter().fold(named, |plan, (element, value)| plan.with(element, value))
        };
        plan.add_children("source", marks.0.iter().filter(|mark| SOURCES.contains(&mark.name.as_str())).map(source));
    }
    let in_parameters = || method.parameter_annotations.iter().find_map(|it| Marks::of(classes, it).obstacle());
    let obstacle = marks.obstacle().or_else(in_parameters);
    TestMethod { member: method.clone(), plan, obstacle, is_template: !marks.has("Test") }
}
