use darn_text::Span;

use crate::ast::Primitive;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub starts_line: bool,
    /// The index of an identifier's name or a literal's value.
    pub value: u32,
    pub span: Span,
}

macro_rules! token_kinds {
    (keywords { $($keyword:ident $word:literal)* } symbols { $($symbol:ident $text:literal)* }) => {
        /// `>` is always a token of its own, since it may close type arguments. The parser joins `>>=` and the like.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TokenKind {
            Ident,
            Literal,
            /// 2147483648 or 9223372036854775808L, which are only allowed after a minus.
            NegatedLiteral,
            /// Text that the lexer has reported.
            Error,
            End,
            $($keyword,)*
            $($symbol,)*
        }

        impl TokenKind {
            pub fn keyword(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$keyword),)*
                    _ => None,
                }
            }

            pub fn is_keyword(self) -> bool {
                matches!(self, $(Self::$keyword)|*)
            }

            /// Empty for kinds that have no fixed text.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$keyword => $word,)*
                    $(Self::$symbol => $text,)*
                    _ => "",
                }
            }
        }
    };
}

token_kinds! {
    keywords {
        Abstract "abstract" Assert "assert" Boolean "boolean" Break "break" Byte "byte" Case "case" Catch "catch"
        Char "char" Class "class" Const "const" Continue "continue" Default "default" Do "do" Double "double"
        Else "else" Enum "enum" Extends "extends" False "false" Final "final" Finally "finally" Float "float" For "for"
        Goto "goto" If "if" Implements "implements" Import "import" InstanceOf "instanceof" Int "int"
        Interface "interface" Long "long" Native "native" New "new" Null "null" Package "package" Private "private"
        Protected "protected" Public "public" Return "return" Short "short" Static "static" Strictfp "strictfp"
        Super "super" Switch "switch" Synchronized "synchronized" This "this" Throw "throw" Throws "throws"
        Transient "transient" True "true" Try "try" Underscore "_" Void "void" Volatile "volatile" While "while"
    }
    symbols {
        LParen "(" RParen ")" LBrace "{" RBrace "}" LBracket "[" RBracket "]" Semicolon ";" Comma "," Dot "."
        Ellipsis "..." At "@" ColonColon "::" Eq "=" Gt ">" Lt "<" Bang "!" Tilde "~" Question "?" Hole "??" Colon ":" Arrow "->"
        EqEq "==" LtEq "<=" BangEq "!=" AmpAmp "&&" BarBar "||" PlusPlus "++" MinusMinus "--" Plus "+" Minus "-"
        Star "*" Slash "/" Amp "&" Bar "|" Caret "^" Percent "%" LtLt "<<" PlusEq "+=" MinusEq "-=" StarEq "*="
        SlashEq "/=" AmpEq "&=" BarEq "|=" CaretEq "^=" PercentEq "%=" LtLtEq "<<="
    }
}

impl TokenKind {
    pub fn primitive(self) -> Option<Primitive> {
        Some(match self {
            Self::Boolean => Primitive::Boolean,
            Self::Byte => Primitive::Byte,
            Self::Short => Primitive::Short,
            Self::Char => Primitive::Char,
            Self::Int => Primitive::Int,
            Self::Long => Primitive::Long,
            Self::Float => Primitive::Float,
            Self::Double => Primitive::Double,
            _ => return None,
        })
    }

    /// Whether it can be the name of a variable that is being declared.
    pub fn is_variable_name(self) -> bool {
        matches!(self, Self::Ident | Self::Underscore)
    }
}
