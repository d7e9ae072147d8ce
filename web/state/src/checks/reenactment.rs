//! Writes a call of a run as Try it takes it, with the values that the call began with.
//!
//! The page has no compiler, so constructors and modifiers are read off the text. If that goes wrong, the user sees
//! the call beside its error, and can mend it.

use std::collections::BTreeMap;

use darn_protocol::{File, Object, ObjectKind, Scene, Variable};

/// Stands for what the scene does not hold. The user must fill it in.
pub const GAP: &str = "…";

/// `scene` is of the call's first moment, and has the objects of a diagram.
pub fn call(scene: &Scene, files: &[File]) -> Option<String> {
    let (class, method) = scene.frames.first()?.method.split_once('.')?;
    let sources = files.iter().filter(|file| file.is_java_source()).filter_map(File::text);
    let sources = Sources(sources.map(|text| &**text).collect());
    let mut writer = Writer { objects: &scene.objects, sources, class, setup: Vec::new(), written: BTreeMap::new() };
    let locals = scene.variables.iter().filter(|variable| !variable.name.contains('.'));
    let (this, parameters): (Vec<_>, Vec<_>) = locals.partition(|variable| variable.name == "this");
    let qualifier = match (this.first(), writer.sources.declaration(class)) {
        (Some(this), Some(_)) => writer.java(this) + ".",
        (None, Some(_)) => format!("{class}."),
        // The class of a compact source has no name, and Try it makes its object.
        (this, None) => {
            let fields = this.and_then(|this| writer.object(this)).map_or(&[][..], |object| &object.parts);
            fields.iter().for_each(|field| writer.assign("", class, field));
            String::new()
        }
    };
    let arguments = Vec::from_iter(parameters.iter().map(|parameter| writer.argument(parameter, 0))).join(", ");
    Some(format!("{}{qualifier}{method}({arguments})", writer.setup.concat()))
}

struct Writer<'s> {
    objects: &'s [Object],
    sources: Sources<'s>,
    /// The method's, whose private fields the call may set.
    class: &'s str,
    setup: Vec<String>,
    /// What stands for each object that has been met.
    written: BTreeMap<u32, String>,
}

impl<'s> Writer<'s> {
    /// A list may hold itself.
    const MOST_DEPTH: usize = 4;

    fn object(&self, value: &Variable) -> Option<&'s Object> {
        self.objects.iter().find(|object| Some(object.id) == value.object)
    }

    fn argument(&mut self, value: &Variable, depth: usize) -> String {
        match self.object(value).filter(|it| it.kind == ObjectKind::Sequence && depth < Self::MOST_DEPTH) {
            Some(list) => format!("[{}]", listed(list, |element| self.argument(element, depth + 1))),
            None => self.java(value),
        }
    }

    fn java(&mut self, value: &Variable) -> String {
        let Some(object) = self.object(value) else {
            return if value.object.is_some() { GAP.into() } else { self.scalar(&value.text) };
        };
        if let Some(known) = self.written.get(&object.id) {
            return known.clone();
        }
        self.written.insert(object.id, GAP.into());
        let class = match &*object.class {
            "List" => "ArrayList",
            "Set" => "LinkedHashSet",
            "Map" => "LinkedHashMap",
            "Queue" => "LinkedList",
            other => other,
        };
        let java = match object.kind {
            ObjectKind::Text => self.scalar(&value.text),
            ObjectKind::Fields => self.construct(object),
            ObjectKind::Sequence if class.ends_with("[]") => {
                format!("new {class} {{{}}}", listed(object, |element| self.java(element)))
            }
            _ if object.size == 0 => format!("new java.util.{class}<>()"),
            ObjectKind::Sequence => {
                format!("new java.util.{class}<>(java.util.List.of({}))", listed(object, |it| self.java(it)))
            }
            ObjectKind::Map => {
                let entry = |it: &Variable| format!("{}, {}", self.scalar(&it.name), self.java(it));
                format!("new java.util.{class}<>(java.util.Map.of({}))", listed(object, entry))
            }
        };
        self.written.insert(object.id, java.clone());
        java
    }

    fn scalar(&self, text: &str) -> String {
        let is_long = text.parse::<i32>().is_err() && text.parse::<i64>().is_ok();
        match self.sources.enum_with(text) {
            Some(owner) => format!("{owner}.{text}"),
            None if is_long => format!("{text}L"),
            None => text.into(),
        }
    }

    /// A parameter gets the field of its name, or else the one in its place. The other fields are set afterwards.
    fn construct(&mut self, Object { id, class, parts: fields, .. }: &'s Object) -> String {
        let constructors = self.sources.constructors(class).into_iter();
        let parameters = constructors.filter(|it| it.len() <= fields.len()).max_by_key(Vec::len).unwrap_or_default();
        let field = |(at, name): (usize, &&str)| fields.iter().find(|it| it.name == *name).unwrap_or(&fields[at]);
        let given = Vec::from_iter(parameters.iter().enumerate().map(field));
        let made = format!("new {class}({})", Vec::from_iter(given.iter().map(|it| self.java(it))).join(", "));
        let others = Vec::from_iter(fields.iter().filter(|it| !given.contains(it) && self.can_set(class, it)));
        if others.is_empty() {
            return made;
        }
        let name = format!("{}{}", class.to_lowercase(), self.written.len());
        self.setup.push(format!("var {name} = {made}; "));
        self.written.insert(*id, name.clone());
        others.into_iter().for_each(|field| self.assign(&format!("{name}."), class, field));
        name
    }

    fn can_set(&self, class: &str, field: &Variable) -> bool {
        let is_hidden = class != self.class && self.sources.has_modifier(class, &field.name, "private");
        let is_plain = field.object.is_some() || is_literal(&self.scalar(&field.text));
        let is_filled = self.object(field).is_some_and(|it| it.kind != ObjectKind::Fields && it.size > 0);
        !is_hidden && is_plain && (is_filled || !self.sources.has_modifier(class, &field.name, "final"))
    }

    fn assign(&mut self, owner: &str, class: &str, field: &Variable) {
        if !self.can_set(class, field) {
            return;
        }
        let (place, value) = (format!("{owner}{}", field.name), self.java(field));
        self.setup.push(match self.object(field).filter(|_| self.sources.has_modifier(class, &field.name, "final")) {
            None => format!("{place} = {value}; "),
            Some(Object { kind: ObjectKind::Map, .. }) => format!("{place}.putAll({value}); "),
            Some(Object { class, size, .. }) if class.ends_with("[]") => {
                format!("System.arraycopy({value}, 0, {place}, 0, {size}); ")
            }
            Some(_) => format!("{place}.clear(); {place}.addAll({value}); "),
        });
    }
}

fn listed(object: &Object, part: impl FnMut(&Variable) -> String) -> String {
    let gap = (object.parts.len() < object.size as usize).then(|| GAP.into());
    Vec::from_iter(object.parts.iter().map(part).chain(gap)).join(", ")
}

/// A `Scanner` or a `Random` is shown by a text that is no Java.
fn is_literal(text: &str) -> bool {
    let is_constant = text.split_once('.').is_some_and(|(owner, name)| is_name(owner) && is_name(name));
    text.starts_with(['"', '\'', '-'])
        || text.starts_with(|c: char| c.is_ascii_digit())
        || matches!(text, "true" | "false" | "null")
        || is_constant
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_part)
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The text before and after each mention of a name.
fn mentions<'s>(text: &'s str, name: &str) -> Vec<(&'s str, &'s str)> {
    let sides = text.match_indices(name).map(|(at, _)| (&text[..at], &text[at + name.len()..]));
    let whole = sides.filter(|(before, after)| !before.ends_with(is_name_part) && !after.starts_with(is_name_part));
    whole.map(|(before, after)| (before.trim_end(), after.trim_start())).collect()
}

struct Sources<'s>(Vec<&'s str>);

impl<'s> Sources<'s> {
    fn mentions(&self, name: &str) -> Vec<(&'s str, &'s str)> {
        self.0.iter().flat_map(|text| mentions(text, name)).collect()
    }

    /// The text from just after the class's name.
    fn declaration(&self, class: &str) -> Option<&'s str> {
        let declares = |before: &str| ["class", "record", "enum", "interface"].iter().any(|it| before.ends_with(it));
        self.mentions(class).into_iter().find(|(before, _)| declares(before)).map(|(_, after)| after)
    }

    /// The names of the parameters of each. A record's heading counts as one.
    fn constructors(&self, class: &str) -> Vec<Vec<&'s str>> {
        let parameters = |(before, after): (&'s str, &'s str)| {
            let (list, _) = after.strip_prefix('(').filter(|_| !before.ends_with("new"))?.split_once(')')?;
            let declarations = list.split(',').filter(|it| it.matches('<').count() <= it.matches('>').count());
            Some(Vec::from_iter(declarations.filter_map(|it| it.split_whitespace().last())))
        };
        self.mentions(class).into_iter().filter_map(parameters).collect()
    }

    fn has_modifier(&self, class: &str, field: &str, modifier: &str) -> bool {
        let is_declared = |(_, after): &(&str, &str)| after.starts_with([';', '=', ',']);
        let places = self.declaration(class).map_or_else(|| self.mentions(field), |body| mentions(body, field));
        let heading =
            places.into_iter().find(is_declared).and_then(|(before, _)| before.rsplit([';', '{', '}']).next());
        heading.is_some_and(|heading| !mentions(heading, modifier).is_empty())
    }

    fn enum_with(&self, constant: &str) -> Option<&'s str> {
        let owner = |(_, after): (&'s str, &'s str)| {
            let constants = after.split(['}', ';']).next()?;
            after.split(|c| !is_name_part(c)).next().filter(|_| !mentions(constants, constant).is_empty())
        };
        constant.starts_with(char::is_uppercase).then(|| self.mentions("enum").into_iter().find_map(owner))?
    }
}
