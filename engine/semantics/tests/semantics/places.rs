use darn_semantics::{Place, Program, Type};

use crate::{bodies, program, span_of};

const TEXT: &str = include_str!("Places.java");

fn at(statement: &str, ask: impl FnOnce(&Program, Place)) {
    let program = program(&[TEXT]);
    let span = span_of(TEXT, statement);
    let body = bodies(&program, 0).find(|body| body.place(&program, span).is_some()).unwrap();
    ask(&program, body.place(&program, span).unwrap());
}

fn names(place: Place) -> Vec<String> {
    place.variables().iter().map(|variable| variable.name.to_string()).collect()
}

fn type_of(place: Place, name: &str) -> Type {
    place.variables().into_iter().find(|variable| variable.name == name).unwrap().ty
}

#[test]
fn variables_come_nearest_first_without_those_shadowed_or_out_of_scope() {
    at("inInstance();", |_, place| {
        assert_eq!(names(place), ["i", "path", "anonymous", "other", "entry", "node", "size", "shared", "item"]);
        assert_eq!(type_of(place, "size"), Type::STRING);
        assert!(place.has_this());
    });
}

#[test]
fn static_code_sees_no_instance() {
    at("first--;", |_, place| {
        assert_eq!(names(place), ["first", "shared"]);
        assert!(!place.has_this());
    });
}

#[test]
fn members_are_accessible_and_have_their_types_substituted() {
    at("inInstance();", |program, place| {
        let fields = |name| -> Vec<String> {
            let fields = place.fields_of(&type_of(place, name)).into_iter();
            fields.map(|(id, ty)| format!("{} {}", program.display(&ty), program.field(id).name)).collect()
        };
        assert_eq!(fields("node"), ["String value", "int depth"]);
        assert_eq!(fields("other"), ["int open"]);
        let other = type_of(place, "other");
        let overloads: Vec<String> =
            place.overloads(&other, "put").iter().map(|(id, _)| program.display_method(*id)).collect();
        assert_eq!(overloads, ["put(int)", "put(String, int)"]);
        let methods: Vec<String> = place.methods_of(&other).iter().map(|(id, _)| program.display_method(*id)).collect();
        assert!(methods.contains(&"toString()".into()) && !methods.contains(&"clone()".into()));
    });
}

#[test]
fn types_are_written_as_source_where_they_can_be() {
    at("inInstance();", |program, place| {
        let entry = type_of(place, "entry");
        assert_eq!(place.type_source(&entry).unwrap(), "Map.Entry<T, ? extends Number>");
        assert_eq!(program.source_of(&entry).unwrap(), "java.util.Map.Entry<T, ? extends java.lang.Number>");
        assert_eq!(place.type_source(&type_of(place, "path")).unwrap(), "java.nio.file.Path");
        assert_eq!(program.source_of(&type_of(place, "anonymous")), None);
        assert_eq!(program.source_of(&program.capture(&entry)), None);
    });
}
