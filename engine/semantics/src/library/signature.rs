//! Reads descriptors and generic signatures (JVMS 4.3 and 4.7.9.1). `None` means that the text is malformed.

use std::rc::Rc;

use crate::{ClassId, MethodId, Name, Primitive, Program, Type, TypeParameter, Variable, Wildcard};

/// Above the 255 dimensions that an array may have.
const MAX_NESTING: u32 = 300;

/// The names of the type parameters that open a signature.
pub(super) fn parameter_names(signature: &str) -> Vec<Name> {
    let mut names = Vec::new();
    let Some(text) = signature.strip_prefix('<') else { return names };
    let (mut depth, mut start) = (0, 0);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'<' => depth += 1,
            b'>' if depth == 0 => break,
            b'>' => depth -= 1,
            b':' | b';' if depth == 0 => {
                if byte == b':' && at > start {
                    names.push(text[start..at].into());
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    names
}

pub(super) struct Reader<'a> {
    program: &'a Program,
    class: ClassId,
    method: Option<(MethodId, Vec<Name>)>,
    rest: &'a str,
    depth: u32,
}

impl<'a> Reader<'a> {
    pub fn new(program: &'a Program, class: ClassId, text: &'a str) -> Self {
        Self { program, class, method: None, rest: text, depth: 0 }
    }

    /// Marks the text as the signature of `method`.
    pub fn within(self, method: MethodId) -> Self {
        Self { method: Some((method, parameter_names(self.rest))), ..self }
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, marks: &[char]) -> Option<&'a str> {
        let word;
        (word, self.rest) = self.rest.split_at(self.rest.find(marks)?);
        Some(word)
    }

    pub fn type_parameters(&mut self) -> Option<Vec<TypeParameter>> {
        let mut parameters = Vec::new();
        if !self.eat('<') {
            return Some(parameters);
        }
        while !self.eat('>') {
            let name = self.until(&[':'])?.into();
            let mut bounds = Vec::new();
            while self.eat(':') {
                if !self.rest.starts_with(':') {
                    bounds.push(self.ty()?);
                }
            }
            parameters.push(TypeParameter { name, bound: Type::intersection(bounds) });
        }
        Some(parameters)
    }

    pub fn supertypes(&mut self) -> Option<Vec<Type>> {
        self.type_parameters()?;
        let mut types = Vec::new();
        while !self.rest.is_empty() {
            types.push(self.ty()?);
        }
        Some(types)
    }

    /// The parameters, the result and the thrown types.
    pub fn method_types(&mut self) -> Option<(Vec<Type>, Type, Vec<Type>)> {
        let (mut parameters, mut throws) = (Vec::new(), Vec::new());
        self.eat('(').then_some(())?;
        while !self.eat(')') {
            parameters.push(self.ty()?);
        }
        let result = if self.eat('V') { Type::Void } else { self.ty()? };
        while self.eat('^') {
            throws.push(self.ty()?);
        }
        Some((parameters, result, throws))
    }

    pub fn ty(&mut self) -> Option<Type> {
        let tag;
        (tag, self.rest) = self.rest.split_at_checked(1).filter(|_| self.depth < MAX_NESTING)?;
        self.depth += 1;
        let ty = match tag {
            "Z" => Type::Primitive(Primitive::Boolean),
            "B" => Type::Primitive(Primitive::Byte),
            "S" => Type::Primitive(Primitive::Short),
            "C" => Type::Primitive(Primitive::Char),
            "I" => Type::Primitive(Primitive::Int),
            "J" => Type::Primitive(Primitive::Long),
            "F" => Type::Primitive(Primitive::Float),
            "D" => Type::Primitive(Primitive::Double),
            "[" => Type::array_of(self.ty()?),
            "T" => self.variable()?,
            "L" => self.class_type()?,
            _ => return None,
        };
        self.depth -= 1;
        Some(ty)
    }

    fn variable(&mut self) -> Option<Type> {
        let name = self.until(&[';'])?;
        self.eat(';');
        let position = |names: &[Name]| names.iter().position(|it| it == name).map(|index| index as u16);
        let of_method = self.method.as_ref().and_then(|(id, names)| Some(Variable::Method(*id, position(names)?)));
        let of_class = |id| Some(Variable::Class(id, position(&self.program.class(id).type_parameters)?));
        let variable = of_method.or_else(|| self.program.enclosing_classes(self.class).find_map(of_class));
        Some(variable.map_or(Type::OBJECT, Type::Variable))
    }

    fn class_type(&mut self) -> Option<Type> {
        let mut name = String::new();
        let mut arguments = Vec::new();
        loop {
            name += self.until(&['<', '.', ';'])?;
            if self.eat('<') {
                while !self.eat('>') {
                    arguments.push(self.argument()?);
                }
            }
            if self.eat(';') {
                return Some(Type::Class(self.program.table.library_id(&name), arguments.into_iter().collect()));
            }
            self.eat('.').then_some(())?;
            name.push('$');
        }
    }

    fn argument(&mut self) -> Option<Type> {
        Some(if self.eat('*') {
            Type::Wildcard(Wildcard::Unbounded)
        } else if self.eat('+') {
            Type::extends(self.ty()?)
        } else if self.eat('-') {
            Type::Wildcard(Wildcard::Super(Rc::new(self.ty()?)))
        } else {
            self.ty()?
        })
    }
}
