//! Shows values as a person thinks of them: a collection as its contents, the user's own object as its fields.

use std::rc::Rc;

use darn_classlib::PackId;
use darn_protocol::{Object, ObjectKind, WrittenFile};
use darn_vm::{Argument, Member, Ref, Spot, Stop, Value, Vm};
use rustc_hash::FxHashMap;

use crate::code::simple_name;

const INSPECTOR: &str = "jdk/internal/darn/Inspector";
/// A library's `toString` or iterator may call the user's code, which need not return.
const CALL_BUDGET: u64 = 2_000_000;
/// After so many calls that failed to return, no more are made.
const PATIENCE: u32 = 3;
/// The characters that a value in one line should take.
const WIDTH: usize = 60;
/// The parts of one object that are read at a time.
pub const PAGE: u32 = 100;
const MOST_FILE_BYTES: i32 = 20_000;
const BOXES: [(&str, u8); 8] = [
    ("Boolean", b'Z'),
    ("Character", b'C'),
    ("Byte", b'B'),
    ("Short", b'S'),
    ("Integer", b'I'),
    ("Long", b'J'),
    ("Float", b'F'),
    ("Double", b'D'),
];

/// A value, with what it takes to show it.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub value: Value,
    /// The first letter of its type's descriptor.
    pub sort: u8,
    pub spot: Option<Spot>,
}

impl Named {
    pub fn new(name: impl Into<String>, value: Value, descriptor: &str, spot: Option<Spot>) -> Self {
        Self { name: name.into(), value, sort: descriptor.bytes().next().unwrap_or(b'L'), spot }
    }

    pub fn reference(&self) -> Option<Ref> {
        if let Value::Ref(object) = self.value { Some(object).filter(|object| !object.is_null()) } else { None }
    }
}

impl From<Member<'_>> for Named {
    fn from(Member { name, descriptor, value, spot }: Member) -> Self {
        Self::new(name, value, descriptor, Some(spot))
    }
}

pub enum Shape {
    Text(String),
    Parts(Parts),
}

pub struct Parts {
    pub class: String,
    pub kind: ObjectKind,
    pub first: Vec<Named>,
    pub size: u32,
}

/// Reads values at one moment. It leaves the VM changed, so its owner must roll back.
pub struct Inspector<'a> {
    pub vm: &'a mut Vm,
    /// Each with the number of parts that were asked for.
    shapes: FxHashMap<Ref, (u32, Rc<Shape>)>,
    failures: u32,
    /// If strings and boxes are to be told apart: those that have been met.
    pub identified: Option<Vec<Object>>,
    /// If this is set, what has been shown is wrong. Fetch the pack, and start again.
    pub missing: Option<PackId>,
}

impl<'a> Inspector<'a> {
    pub fn new(vm: &'a mut Vm) -> Self {
        Self { vm, shapes: FxHashMap::default(), failures: 0, identified: None, missing: None }
    }

    pub fn call(&mut self, class: &str, method: &str, arguments: &[Argument]) -> Stop {
        if self.failures >= PATIENCE || self.missing.is_some() {
            return Stop::Paused;
        }
        let stop = self.vm.call_aside(class, method, arguments, CALL_BUDGET);
        match stop {
            Stop::NeedsPack(pack) => self.missing = Some(pack),
            Stop::Paused => self.failures += 1,
            _ => {}
        }
        stop
    }

    fn ask(&mut self, method: &str, arguments: &[Argument]) -> Option<Ref> {
        if let Stop::Returned(Some(Value::Ref(answer))) = self.call(INSPECTOR, method, arguments) {
            Some(answer)
        } else {
            None
        }
    }

    /// An object that is not null, with up to `most` of its parts.
    pub fn shape(&mut self, object: Ref, most: u32) -> Rc<Shape> {
        if let Some((_, shape)) = self.shapes.get(&object).filter(|(asked, _)| *asked >= most) {
            return shape.clone();
        }
        // A map that is its own key must not lead round in a circle.
        self.shapes.insert(object, (u32::MAX, Rc::new(Shape::Text("…".into()))));
        let shape = Rc::new(self.read(object, most));
        self.shapes.insert(object, (most, shape.clone()));
        shape
    }

    /// Gives a string or a box back, if those are to be told apart.
    pub fn identify(&mut self, object: Ref) -> Option<Ref> {
        let (class, id) = (self.vm.objects().class_name(object)?.strip_prefix("java/lang/")?, object.number());
        let known = self.identified.as_mut().filter(|_| class == "String" || BOXES.iter().any(|it| it.0 == class))?;
        if known.iter().all(|known| known.id != id) {
            let (parts, markers) = Default::default();
            known.push(Object { id, class: class.into(), kind: ObjectKind::Text, parts, size: 0, markers });
        }
        Some(object)
    }

    fn read(&mut self, object: Ref, most: u32) -> Shape {
        let objects = self.vm.objects();
        let name = objects.class_name(object).unwrap_or_default().to_owned();
        let class = simple_name(&name);
        if let Some(size) = objects.array_length(object) {
            let element = |index: u32| {
                let (value, spot) = (objects.array_element(object, index)?, objects.element_spot(object, index));
                Some(Named::new(index.to_string(), value, &name[1..], spot))
            };
            let first = (0..size.min(most)).filter_map(element).collect();
            return Shape::Parts(Parts { class, kind: ObjectKind::Sequence, first, size });
        }
        if let Some(text) = self.simple_text(object, &name) {
            return Shape::Text(text);
        }
        let is_users = objects.lineage(object).next().is_some_and(|(_, is_users)| is_users);
        let base = objects.lineage(object).find(|(_, is_users)| !is_users).map_or("", |(name, _)| name);
        let fields: Vec<Named> = objects.user_fields(object).into_iter().map(Named::from).collect();
        let kind = [("java/util/Map", ObjectKind::Map), ("java/util/Collection", ObjectKind::Sequence)];
        let kind = kind.into_iter().find(|(interface, _)| objects.is_instance(object, interface)).map(|(_, kind)| kind);
        // A collection that the user is writing is shown as it is built.
        let is_home_made = is_users && (base == "java/lang/Object" || base.starts_with("java/util/Abstract"));
        let contents = kind.filter(|_| !is_home_made).and_then(|kind| self.contents(object, kind, &class, most));
        match contents {
            Some(parts) => Shape::Parts(parts),
            None if is_users => {
                Shape::Parts(Parts { class, kind: ObjectKind::Fields, size: fields.len() as u32, first: fields })
            }
            None => Shape::Text(self.library_text(object, &name).unwrap_or(class)),
        }
    }

    /// What can be shown without running any Java, and has no parts.
    fn simple_text(&self, object: Ref, class: &str) -> Option<String> {
        let objects = self.vm.objects();
        let string = |class, field| match objects.field(object, class, field)? {
            Value::Ref(string) => objects.string(string),
            _ => None,
        };
        if let Some(&(_, sort)) = BOXES.iter().find(|(name, _)| class.strip_prefix("java/lang/") == Some(name)) {
            return Some(primitive(objects.field(object, class, "value")?, sort));
        }
        if objects.is_instance(object, "java/lang/Throwable") {
            let message =
                string("java/lang/Throwable", "detailMessage").map(|message| format!(": {}", cut(&message, 200)));
            return Some(simple_name(class) + &message.unwrap_or_default());
        }
        let lambda = || class.contains("$$Lambda").then(|| "lambda".into());
        objects
            .string(object)
            .map(|text| quoted(&text, '"'))
            .or_else(|| string("java/lang/Enum", "name"))
            .or_else(lambda)
    }

    fn contents(&mut self, object: Ref, kind: ObjectKind, class: &str, most: u32) -> Option<Parts> {
        let items = self.ask("contents", &[Argument::Value(Value::Ref(object)), Argument::Int(most as i32)])?;
        let objects = self.vm.objects();
        let item =
            |index| Some(Named::new("", objects.array_element(items, index)?, "L", objects.element_spot(items, index)));
        let mut first: Vec<Named> = (0..objects.array_length(items)?).filter_map(item).collect();
        let Value::Int(size) = objects.array_element(first.pop()?.reference()?, 0)? else { return None };
        match kind {
            ObjectKind::Map => {
                let entry = |[key, value]: &[Named; 2]| Named { name: self.text(key), ..value.clone() };
                first = first.as_chunks().0.iter().map(entry).collect();
            }
            _ => (0..).zip(&mut first).for_each(|(index, element)| element.name = format!("{index}")),
        }
        // Those of `List.of` and its like have names that nobody knows.
        let is_known = !self.vm.objects().class_name(object)?.contains('$')
            || !self.vm.objects().class_name(object)?.starts_with("java/");
        let interface = ["List", "Set", "Map", "Queue"].into_iter();
        let interface = interface
            .filter(|_| !is_known)
            .find(|it| self.vm.objects().is_instance(object, &format!("java/util/{it}")));
        Some(Parts { class: interface.unwrap_or(class).into(), kind, first, size: size as u32 })
    }

    /// `toString`, without the package and the hash that it may start with.
    fn library_text(&mut self, object: Ref, class: &str) -> Option<String> {
        let text = self.ask("text", &[Argument::Value(Value::Ref(object))])?;
        let text = self.vm.objects().string(text)?;
        match text.strip_prefix(&class.replace('/', ".")) {
            _ if self.vm.objects().is_instance(object, "java/lang/CharSequence") => Some(quoted(&text, '"')),
            Some(rest) if rest.starts_with('@') || rest.chars().count() > WIDTH => None,
            Some(rest) => Some(simple_name(class) + rest),
            None => Some(cut(&text, 200)),
        }
    }

    /// A value in one line.
    pub fn text(&mut self, value: &Named) -> String {
        let mut text = String::new();
        self.write(&mut text, value, &mut Vec::new());
        text
    }

    fn write(&mut self, text: &mut String, value: &Named, within: &mut Vec<Ref>) {
        let Some(object) = value.reference() else { return *text += &primitive(value.value, value.sort) };
        let shape = self.shape(object, WIDTH as u32 / 2);
        let parts = match &*shape {
            Shape::Text(whole) if within.is_empty() => return *text += whole,
            Shape::Text(whole) => return *text += &cut(whole, WIDTH / 2),
            Shape::Parts(parts) => parts,
        };
        let (open, close) = match parts.kind {
            ObjectKind::Sequence => ("[".to_owned(), ']'),
            ObjectKind::Map => ("{".to_owned(), '}'),
            ObjectKind::Fields | ObjectKind::Text => (format!("{}{{", parts.class), '}'),
        };
        *text += &open;
        let is_too_deep =
            within.len() > if parts.kind == ObjectKind::Fields { 1 } else { 2 } || within.contains(&object);
        within.push(object);
        for index in 0..parts.size as usize {
            *text += if index > 0 { ", " } else { "" };
            let Some(part) = parts.first.get(index).filter(|_| !is_too_deep && text.len() < WIDTH) else {
                text.push('…');
                break;
            };
            if parts.kind != ObjectKind::Sequence {
                *text += &format!("{}=", part.name);
            }
            self.write(text, part, within);
        }
        within.pop();
        text.push(close);
    }

    pub fn written_files(&mut self) -> Vec<WrittenFile> {
        let has_disk = self.vm.objects().static_field("jdk/internal/darn/Disk", "ROOT").is_some();
        let texts = has_disk.then(|| self.ask("writtenFiles", &[Argument::Int(MOST_FILE_BYTES)])).flatten();
        let objects = self.vm.objects();
        let text = |index| match objects.array_element(texts?, index)? {
            Value::Ref(string) => objects.string(string),
            _ => None,
        };
        let file = |index| {
            let path = text(2 * index)?;
            Some(WrittenFile {
                path: path.strip_prefix("/workspace/").unwrap_or(&path).into(),
                text: text(2 * index + 1)?,
            })
        };
        (0..PAGE).map_while(file).collect()
    }
}

pub fn primitive(value: Value, sort: u8) -> String {
    match (value, sort) {
        (Value::Int(value), b'Z') => (value != 0).to_string(),
        (Value::Int(unit), b'C') => match char::from_u32(unit as u32) {
            Some(character) => quoted(&character.to_string(), '\''),
            None => format!("'\\u{unit:04x}'"),
        },
        (Value::Int(value), _) => value.to_string(),
        (Value::Long(value), _) => value.to_string(),
        (Value::Float(value), _) => decimal(value.into(), &format!("{value:?}"), &format!("{value:e}")),
        (Value::Double(value), _) => decimal(value, &format!("{value:?}"), &format!("{value:e}")),
        (Value::Ref(_), _) => "null".into(),
    }
}

/// As `Double.toString` writes it, from Rust's two forms of the same shortest digits.
fn decimal(value: f64, plain: &str, scientific: &str) -> String {
    match scientific.split_once('e') {
        None => plain.replace("inf", "Infinity"),
        Some(_) if value == 0.0 || (1e-3..1e7).contains(&value.abs()) => plain.into(),
        Some((digits, exponent)) => format!("{digits}{}E{exponent}", if digits.contains('.') { "" } else { ".0" }),
    }
}

pub fn quoted(text: &str, quote: char) -> String {
    let escape = |c: char| match c {
        '\n' => "\\n".into(),
        '\r' => "\\r".into(),
        '\t' => "\\t".into(),
        _ if c == quote || c == '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("{quote}{}{quote}", cut(text, 200).chars().map(escape).collect::<String>())
}

pub fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_java_writes_them() {
        let doubles = [0.0, -0.0, 1.5, 1e7, 1.25e-4, 0.001, f64::NAN, f64::NEG_INFINITY, 0.1 + 0.2];
        let written = doubles.map(|value| primitive(Value::Double(value), b'D'));
        assert_eq!(
            written,
            ["0.0", "-0.0", "1.5", "1.0E7", "1.25E-4", "0.001", "NaN", "-Infinity", "0.30000000000000004"]
        );
        assert_eq!(primitive(Value::Float(0.1), b'F'), "0.1");
    }
}
