use darn_semantics::Name;

/// The type of a value on the stack or in a variable, as the verifier sees it (JVMS 4.10.1.2).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// An unassigned variable.
    Top,
    Int,
    Long,
    Float,
    Double,
    Null,
    /// A class's internal name, or an array's descriptor.
    Reference(Name),
    UninitializedThis,
    /// Made by the `new` at this offset.
    Uninitialized(u16),
}

impl Value {
    /// Of a field descriptor; `Top` for `V`.
    pub fn of(descriptor: &str) -> Self {
        match descriptor.as_bytes().first() {
            Some(b'L') => Self::reference(&descriptor[1..descriptor.len() - 1]),
            Some(b'[') => Self::reference(descriptor),
            Some(b'J') => Self::Long,
            Some(b'F') => Self::Float,
            Some(b'D') => Self::Double,
            Some(b'V') | None => Self::Top,
            Some(_) => Self::Int,
        }
    }

    pub fn reference(name: &str) -> Self {
        Self::Reference(name.into())
    }

    /// In slots.
    pub fn size(&self) -> usize {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }

    /// The distance from an `int` instruction to the like one for this type.
    pub fn family(&self) -> u8 {
        match self {
            Self::Int => 0,
            Self::Long => 1,
            Self::Float => 2,
            Self::Double => 3,
            _ => 4,
        }
    }
}

/// The descriptors of a method descriptor's parameters.
pub(crate) fn parameters(descriptor: &str) -> impl Iterator<Item = &str> {
    let mut rest = &descriptor[1..];
    std::iter::from_fn(move || {
        let element = rest.find(|c| c != '[')?;
        let end = match rest.as_bytes()[element] {
            b')' => return None,
            b'L' => rest.find(';')?,
            _ => element,
        };
        rest.split_at_checked(end + 1).map(|(parameter, later)| {
            rest = later;
            parameter
        })
    })
}

/// The descriptor of a method descriptor's result.
pub(super) fn result(descriptor: &str) -> &str {
    &descriptor[parameters(descriptor).map(str::len).sum::<usize>() + 2..]
}
