//! Arguments for a method, as a check has them. They are the same on every host, and the smallest come first.

use darn_checks::quoted;
use darn_semantics::{Primitive, Program, Type};

pub struct Inputs<'p> {
    program: &'p Program,
    random: fastrand::Rng,
    /// The most elements of a list, and roughly the largest number.
    size: i32,
}

impl<'p> Inputs<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program, random: fastrand::Rng::with_seed(0), size: 1 }
    }

    /// `None` if some type is not made of numbers, strings, arrays and lists.
    pub fn arguments(&mut self, parameters: &[Type], size: i32) -> Option<String> {
        self.size = size;
        Some(parameters.iter().map(|ty| self.value(ty)).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn value(&mut self, ty: &Type) -> Option<String> {
        if let Some(primitive) = self.program.as_primitive(ty) {
            return self.primitive(primitive);
        }
        if let Some(element) = ty.component() {
            return Some(format!("[{}]", self.elements(element)?));
        }
        match (&*self.program.class(ty.class()?).binary_name, ty.arguments()) {
            ("java/lang/String", _) => Some(quoted(&(0..self.length()).map(|_| self.letter()).collect::<String>())),
            ("java/util/List" | "java/util/ArrayList" | "java/util/Collection", [element]) => {
                Some(format!("[{}]", self.elements(element)?))
            }
            _ => None,
        }
    }

    fn primitive(&mut self, ty: Primitive) -> Option<String> {
        let number = self.random.i32(-self.size / 3..=2 * self.size);
        Some(match ty {
            Primitive::Boolean => self.random.bool().to_string(),
            Primitive::Char => format!("'{}'", self.letter()),
            Primitive::Int => number.to_string(),
            Primitive::Long => format!("{number}L"),
            Primitive::Double => format!("{:?}", f64::from(number) / 2.0),
            Primitive::Byte | Primitive::Short | Primitive::Float => return None,
        })
    }

    /// Numbers are sorted, since many methods need that and few mind it.
    fn elements(&mut self, ty: &Type) -> Option<String> {
        let mut elements = (0..self.length()).map(|_| self.value(ty)).collect::<Option<Vec<_>>>()?;
        if self.size % 4 != 0 {
            elements.sort_by_key(|element| element.parse::<i64>().ok());
        }
        Some(elements.join(", "))
    }

    fn length(&mut self) -> i32 {
        self.random.i32(0..=self.size)
    }

    fn letter(&mut self) -> char {
        b"aabbc A1"[self.random.u32(0..8) as usize].into()
    }
}
