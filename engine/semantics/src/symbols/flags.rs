use darn_syntax::ast::Modifier;

bitflags::bitflags! {
    /// Modifiers. The low sixteen bits are those of a class file.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const PUBLIC = 0x1;
        const PRIVATE = 0x2;
        const PROTECTED = 0x4;
        const STATIC = 0x8;
        const FINAL = 0x10;
        const SYNCHRONIZED = 0x20;
        const VOLATILE = 0x40;
        /// Of a field. The same bit is `VARARGS` of a method.
        const TRANSIENT = 0x80;
        const VARARGS = 0x80;
        const NATIVE = 0x100;
        const INTERFACE = 0x200;
        const ABSTRACT = 0x400;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        const ENUM = 0x4000;
        const DEFAULT = 0x1_0000;
        const SEALED = 0x2_0000;
        const NON_SEALED = 0x4_0000;
        const STRICTFP = 0x8_0000;
        /// A record's canonical constructor, however it is declared.
        const CANONICAL = 0x10_0000;
        const COMPACT = 0x20_0000;
        /// An annotation's element with a default value.
        const HAS_DEFAULT = 0x40_0000;
        /// A field with an initialiser.
        const INITIALIZED = 0x80_0000;
        /// Repeats an earlier member's name or signature, which has been reported. A class file must leave it out.
        const DUPLICATE = 0x100_0000;

        const ACCESS = 0x7;
    }
}

impl Flags {
    /// The `access_flags` of a class file.
    pub fn class_file_bits(self) -> u16 {
        self.bits() as u16
    }

    pub fn is_static(self) -> bool {
        self.contains(Self::STATIC)
    }

    pub fn is_abstract(self) -> bool {
        self.contains(Self::ABSTRACT)
    }

    pub fn is_final(self) -> bool {
        self.contains(Self::FINAL)
    }

    pub fn is_private(self) -> bool {
        self.contains(Self::PRIVATE)
    }

    pub(crate) fn access_name(self) -> &'static str {
        match self & Self::ACCESS {
            Self::PUBLIC => "public",
            Self::PROTECTED => "protected",
            Self::PRIVATE => "private",
            _ => "not public",
        }
    }

    /// Higher is more accessible.
    pub(crate) fn access_rank(self) -> u8 {
        match self & Self::ACCESS {
            Self::PUBLIC => 3,
            Self::PROTECTED => 2,
            Self::PRIVATE => 0,
            _ => 1,
        }
    }

    pub(crate) fn of(modifier: Modifier) -> Self {
        match modifier {
            Modifier::Public => Self::PUBLIC,
            Modifier::Protected => Self::PROTECTED,
            Modifier::Private => Self::PRIVATE,
            Modifier::Abstract => Self::ABSTRACT,
            Modifier::Default => Self::DEFAULT,
            Modifier::Static => Self::STATIC,
            Modifier::Final => Self::FINAL,
            Modifier::Sealed => Self::SEALED,
            Modifier::NonSealed => Self::NON_SEALED,
            Modifier::Transient => Self::TRANSIENT,
            Modifier::Volatile => Self::VOLATILE,
            Modifier::Synchronized => Self::SYNCHRONIZED,
            Modifier::Native => Self::NATIVE,
            Modifier::Strictfp => Self::STRICTFP,
        }
    }
}
