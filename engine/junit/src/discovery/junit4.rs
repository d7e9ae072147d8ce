//! JUnit 4's default runner, and `Parameterized`.

use std::rc::Rc;

use darn_runner::outline::{Annotation, Member, Outline};

use super::classes::{Classes, find};
use super::{Obstacle, TestClass, TestMethod, junit3, simple_name, unsupported};
use crate::plan::Plan;

pub const RUN_WITH: &str = "org.junit.runner.RunWith";
const TEST: &str = "org.junit.Test";

pub fn discover(classes: &Classes, class: &Rc<Outline>) -> Option<TestClass> {
    let annotated = |name: &str| {
        let has = |method: &Member| find(&method.annotations, name).is_some();
        classes.methods(class, has, has).concat()
    };
    let mut tests = annotated(TEST);
    if tests.is_empty() || junit3::applies(classes, class) {
        return None;
    }
    let annotations = classes.inherited_annotations(class);
    let value_of = |name| find(&annotations, name).and_then(|annotation| annotation.value("value"));
    if value_of("org.junit.FixMethodOrder") == Some("NAME_ASCENDING") {
        tests.sort_by(|a, b| a.name.cmp(&b.name));
    }

    let mut test_class = TestClass::new(class, "junit4");
    let plan = &mut test_class.plan;
    plan.add_children("beforeAll", annotated("org.junit.BeforeClass").iter().rev().map(Plan::of));
    plan.add_children("beforeEach", annotated("org.junit.Before").iter().rev().map(Plan::of));
    plan.add_children("afterEach", annotated("org.junit.After").iter().map(Plan::of));
    plan.add_children("afterAll", annotated("org.junit.AfterClass").iter().map(Plan::of));

    let fields: Vec<Member> = classes.hierarchy(class).iter().flat_map(|class| class.fields.clone()).collect();
    for (key, annotation) in [("rule", "org.junit.Rule"), ("classRule", "org.junit.ClassRule")] {
        plan.add_children(key, rules(&annotated(annotation), &fields, annotation));
    }

    let runner = value_of(RUN_WITH).map(simple_name);
    let is_parameterized = runner == Some("Parameterized");
    if is_parameterized {
        plan.add_children("parameters", annotated("org.junit.runners.Parameterized$Parameters").first().map(Plan::of));
        let parameter = |field: &Member| {
            let annotation = find(&field.annotations, "org.junit.runners.Parameterized$Parameter")?;
            Some(Plan::of(field).with("index", annotation.value("value").unwrap_or("0")))
        };
        plan.add_children("parameterField", fields.iter().filter_map(parameter));
    }

    test_class.obstacle = ignored(&class.annotations).or_else(|| match runner {
        _ if !class.modifiers.is_public() => {
            Some(Obstacle::Broken(format!("JUnit 4 needs the class {} to be public.", simple_name(&class.name))))
        }
        None | Some("JUnit4" | "BlockJUnit4ClassRunner" | "Parameterized") => None,
        Some(other) => Some(unsupported(&format!("@RunWith({other}.class)"))),
    });
    test_class.tests = tests.iter().map(|method| test(method, is_parameterized)).collect();
    Some(test_class)
}

fn test(method: &Member, is_template: bool) -> TestMethod {
    let mut plan = Plan::of(method);
    let element = |name| find(&method.annotations, TEST)?.value(name);
    if let Some(expected) = element("expected").filter(|&class| class != "org.junit.Test$None") {
        plan.add("expected", expected);
    }
    if let Some(millis) = element("timeout").and_then(|millis| millis.parse::<i64>().ok()) {
        plan.add("timeout", millis.max(0).saturating_mul(1_000_000));
    }
    let Member { name, modifiers, returns_void, parameters, .. } = method;
    let is_valid = modifiers.is_public() && !modifiers.is_static() && *returns_void && parameters.is_empty();
    let invalid = || Obstacle::Broken(format!("JUnit 4 needs a test to be declared as `public void {name}()`."));
    let obstacle = ignored(&method.annotations).or_else(|| (!is_valid).then(invalid));
    TestMethod { member: method.clone(), plan, obstacle, is_template }
}

fn ignored(annotations: &[Annotation]) -> Option<Obstacle> {
    find(annotations, "org.junit.Ignore").map(|ignore| Obstacle::Skipped(ignore.value("value").map(Into::into)))
}

/// Innermost first: the highest `order`, and then methods before fields.
fn rules(methods: &[Member], fields: &[Member], annotation: &str) -> Vec<Plan> {
    let methods = methods.iter().map(|method| (method, Plan::of(method)));
    let fields = fields.iter().map(|field| (field, Plan::of(field).with("isField", true)));
    let ordered = methods.chain(fields).filter_map(|(member, plan)| {
        let order = find(&member.annotations, annotation)?.value("order").and_then(|order| order.parse().ok());
        Some((std::cmp::Reverse(order.unwrap_or(-1)), plan))
    });
    let mut rules: Vec<_> = ordered.collect();
    rules.sort_by_key(|&(order, _)| order);
    rules.into_iter().map(|(_, plan)| plan).collect()
}
