//! A JUnit 3 test is a `public void test…()` of a subclass of `TestCase`.

use std::rc::Rc;

use darn_runner::outline::{Member, Outline};

use super::classes::{Classes, find};
use super::{TestClass, TestMethod, junit4};

pub fn discover(classes: &Classes, class: &Rc<Outline>) -> Option<TestClass> {
    if !applies(classes, class) {
        return None;
    }
    let is_test = |method: &Member| {
        let fits = method.modifiers.is_public() && method.returns_void && method.parameters.is_empty();
        fits && method.name.starts_with("test")
    };
    let tests = classes.methods(class, is_test, is_test).concat().iter().map(TestMethod::new).collect();
    Some(TestClass { tests, ..TestClass::new(class, "junit3") })
}

/// A `TestCase` runs as JUnit 3 whatever its methods' annotations, unless it names a runner.
pub fn applies(classes: &Classes, class: &Rc<Outline>) -> bool {
    let extends_test_case = |class: &Rc<Outline>| class.superclass.as_deref() == Some("junit.framework.TestCase");
    classes.hierarchy(class).iter().any(extends_test_case)
        && find(&classes.inherited_annotations(class), junit4::RUN_WITH).is_none()
}
