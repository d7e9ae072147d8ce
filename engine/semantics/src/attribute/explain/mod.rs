//! Puts mistakes about types and names into a learner's words, each with its likely cure.

use darn_syntax::ast::{BinaryOp, Ident};
use darn_text::{Edit, Span};

use super::Attributor;
use super::poly::{Mismatch, Pending, Reason};
use super::variables::Use;
use crate::findings::{UNKNOWN_CLASS, UNKNOWN_FIELD, UNKNOWN_VARIABLE};
use crate::names::Locals;
use crate::names::{
    Frame, Qualifier, TypeLookup, closest, find_type, importable_class, similar_class, static_import_sources,
};
use crate::tree::{Expr, ExprKind};
use crate::types::MAX_TYPE_PARTS;
use crate::{ClassId, Constant, FieldId, Location, MethodId, Primitive, Type};

mod calls;

pub(super) const VOID_VALUE: &str = "This method is `void`, so it gives no value to use.";

/// `no parameters`, `1 parameter`, `2 parameters`.
pub(super) fn count(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

fn with_article(name: &str) -> String {
    let is_vowel = name.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) || name.starts_with("Un");
    format!("{} `{name}`", if is_vowel { "an" } else { "a" })
}

/// Whether an operator or a dot can be put next to the expression without parentheses.
fn is_primary(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(
        expr.kind,
        Literal | Local(_) | Field(_) | ArrayLength(_) | Index { .. } | Call(_) | New(_) | Parenthesized(_)
    )
}

fn wrap(span: Span, before: &str, after: &str) -> Vec<Edit> {
    let edits = [Edit::insert(span.start, before), Edit::insert(span.end, after)];
    edits.into_iter().filter(|edit| !edit.text.is_empty()).collect()
}

/// How many local variables are looked at to explain an unknown name.
const NEAREST_LOCALS: usize = 200;

impl<'a> Attributor<'a> {
    /// "an `int`".
    pub(super) fn a(&self, ty: &Type) -> String {
        match ty {
            Type::Null => "`null`".into(),
            Type::Variable(crate::Variable::Fresh(..)) => format!("an unknown type (`{}`)", self.program.display(ty)),
            _ => with_article(&self.program.display(ty)),
        }
    }

    /// `whole` is the expression that did not fit; the mismatch may lie within it.
    pub(super) fn report_mismatch(&mut self, mismatch: Mismatch, whole: &Pending<'a>) {
        self.report_mismatch_for(mismatch, whole, None);
    }

    /// `callee` names the method that `whole` is an argument of.
    fn report_mismatch_for(&mut self, Mismatch { span, reason }: Mismatch, whole: &Pending<'a>, callee: Option<&str>) {
        let (found, wanted) = match reason {
            Reason::Reported => return,
            Reason::Uninferable if whole.is_erroneous() => return,
            Reason::Uninferable => {
                return self.findings.error(span, "No type arguments make the types in this expression agree.");
            }
            Reason::Other(message) => return self.findings.error(span, message),
            Reason::Types { found: Type::Void, .. } => return self.findings.error(span, VOID_VALUE),
            Reason::Types { found, .. } if found.is_too_large() => return self.report_too_large(span),
            Reason::Types { found, wanted } => (found, wanted),
        };
        let expr = match whole {
            Pending::Done(expr) if expr.span == span => Some(expr),
            _ => None,
        };
        if let Some(Expr { kind: ExprKind::Assign { op_span, .. }, .. }) = expr.filter(|_| wanted == Type::BOOLEAN) {
            self.error(*op_span, "`=` assigns a value. To compare, write `==`.");
            return self.findings.fix("Change to ==", vec![Edit::replace(*op_span, "==")]);
        }
        let (given, needed) = match self.program.display_pair(&found, &wanted) {
            (given, needed) if given.contains('.') && found.class().is_some() => {
                (with_article(&given), with_article(&needed))
            }
            _ => (self.a(&found), self.a(&wanted)),
        };
        if given == needed {
            return self
                .findings
                .error(span, format!("This is {given}, which does not fit with the other types here."));
        }
        let subject =
            if matches!(whole, Pending::Function(function) if function.span == span) { "gives" } else { "is" };
        let lossy = if found.is_primitive() && self.program.is_castable(&found, &wanted) && wanted.is_primitive() {
            " Converting it could lose information, so it takes a cast."
        } else {
            ""
        };
        self.error(
            span,
            match callee.filter(|_| whole.span() == span) {
                Some(callee) => format!("`{callee}` needs {needed} here, but this {subject} {given}.{lossy}"),
                None => format!("This {subject} {given}, but {needed} is needed here.{lossy}"),
            },
        );
        if let Some(expr) = expr {
            self.offer_conversion(expr, &wanted);
        }
    }

    pub(super) fn report_too_large(&mut self, span: Span) {
        self.error(span, format!("The type of this is too large. The limit is {MAX_TYPE_PARTS} parts."));
    }

    fn text_at(&self, span: Span) -> &'a str {
        self.program.file(self.scope.file).source.file.text.get(span.range()).unwrap_or_default()
    }

    fn offer_conversion(&mut self, expr: &Expr, wanted: &Type) {
        let program = self.program;
        let span = expr.span;
        let quotes = |quote: &str| {
            vec![
                Edit::replace(Span::new(span.start, span.start + 1), quote),
                Edit::replace(Span::new(span.end - 1, span.end), quote),
            ]
        };
        let is_literal = matches!(expr.kind, ExprKind::Literal) && span.len() == 3;
        let (title, edits) = match (&expr.ty, wanted) {
            (Type::Primitive(Primitive::Char), Type::Class(ClassId::STRING, _))
                if is_literal && expr.constant != Some(Constant::Int('"' as i32)) =>
            {
                ("Use double quotes".into(), quotes("\""))
            }
            (Type::Class(ClassId::STRING, _), Type::Primitive(Primitive::Char))
                if is_literal && expr.constant != Some(Constant::String(['\'' as u16].into())) =>
            {
                ("Use single quotes".into(), quotes("'"))
            }
            (Type::Primitive(Primitive::Double), Type::Primitive(Primitive::Float))
                if matches!(expr.kind, ExprKind::Literal)
                    && self.text_at(span).ends_with(|c: char| c.is_ascii_digit()) =>
            {
                ("Make it a float".into(), wrap(span, "", "f"))
            }
            (Type::Class(ClassId::STRING, _), Type::Primitive(_)) if matches!(expr.kind, ExprKind::Literal) => {
                let contents = self.text_at(span).trim_matches('"');
                let is_value = match wanted.primitive() {
                    Some(Primitive::Boolean) => contents.parse::<bool>().is_ok(),
                    Some(Primitive::Int | Primitive::Long) => {
                        contents.parse::<i32>().is_ok_and(|it| it.to_string() == contents)
                    }
                    Some(Primitive::Double) => {
                        contents.starts_with(|c| matches!(c, '1'..='9')) && contents.parse::<f64>().is_ok()
                    }
                    _ => false,
                };
                if !is_value {
                    return;
                }
                ("Remove the quotes".into(), quotes(""))
            }
            (Type::Primitive(_), Type::Class(ClassId::STRING, _)) => {
                ("Convert with String.valueOf".into(), wrap(span, "String.valueOf(", ")"))
            }
            (
                Type::Class(ClassId::STRING, _),
                Type::Primitive(to @ (Primitive::Int | Primitive::Long | Primitive::Double)),
            ) => {
                let keyword = to.keyword();
                let parse = format!(
                    "{}.parse{}{}",
                    program.class(ClassId::box_of(*to)).name,
                    keyword[..1].to_uppercase(),
                    &keyword[1..]
                );
                (format!("Convert with {parse}"), wrap(span, &format!("{parse}("), ")"))
            }
            (from, _)
                if program.is_castable(from, wanted) && (wanted.is_primitive() || program.is_subtype(wanted, from)) =>
            {
                let Some(name) = crate::place::type_source(program, Some(&self.scope), wanted) else { return };
                let (open, close) = if is_primary(expr) { ("", "") } else { ("(", ")") };
                (format!("Cast to {name}"), wrap(span, &format!("({name}) {open}"), close))
            }
            _ => return,
        };
        self.findings.fix(title, edits);
    }

    /// Offers to make static the member or class that is `declared` in this file.
    pub(super) fn offer_static(&mut self, declared: Option<Location>, name: &str) {
        let Some(Location { whole, name: name_span, .. }) =
            declared.filter(|it| it.file == self.scope.file && it.whole != it.name)
        else {
            return;
        };
        let text = &self.program.file(self.scope.file).source.file.text;
        let head = text.get(whole.start as usize..name_span.start as usize).unwrap_or_default();
        let after_access =
            ["public ", "protected ", "private "].iter().find_map(|keyword| Some(head.find(keyword)? + keyword.len()));
        if after_access.is_some() || !head.contains('@') {
            self.findings.fix(
                format!("Make {name} static"),
                vec![Edit::insert(whole.start + after_access.unwrap_or(0) as u32, "static ")],
            );
        }
    }

    pub(super) fn report_bad_cast(&mut self, operand: &Expr, ty: &Type, span: Span) {
        let advice = match (&operand.ty, ty) {
            (Type::Class(ClassId::STRING, _), Type::Primitive(Primitive::Int)) => {
                " To read a number from text, use `Integer.parseInt`."
            }
            (Type::Primitive(_), Type::Class(ClassId::STRING, _)) => " To make text of it, use `String.valueOf`.",
            _ => "",
        };
        self.error(span, format!("A cast cannot turn {} into {}.{advice}", self.a(&operand.ty), self.a(ty)));
    }

    pub(super) fn report_bad_operands(&mut self, op: BinaryOp, op_span: Span, left: &Expr, right: &Expr) {
        use BinaryOp::*;
        let is_comparison = |expr: &Expr| matches!(expr.kind, ExprKind::Binary { op: Lt | Gt | Le | Ge, .. });
        let is_text = |expr: &Expr| expr.ty == Type::STRING;
        let is_char = |expr: &Expr| expr.ty == Type::Primitive(Primitive::Char);
        let advice = match op {
            Lt | Gt | Le | Ge if is_comparison(left) => " To test a range, join two comparisons with `&&`.",
            Lt | Gt | Le | Ge if left.ty.is_reference() && right.ty.is_reference() => {
                " To order objects, use `compareTo`."
            }
            Eq | Ne if (is_text(left) && is_char(right)) || (is_char(left) && is_text(right)) => {
                " A `char` is written in single quotes, and a `String` in double."
            }
            And | Or => " Each side must be a whole condition.",
            _ => "",
        };
        let verb = if matches!(op, Eq | Ne | Lt | Gt | Le | Ge) { "compare" } else { "combine" };
        self.error(
            op_span,
            format!("`{}` cannot {verb} {} and {}.{advice}", op.symbol(), self.a(&left.ty), self.a(&right.ty)),
        );
    }

    fn is_a(&self, ty: &Type, binary_name: &str) -> bool {
        self.program.find_class(binary_name).is_some_and(|class| self.program.as_super(ty, class).is_some())
    }

    pub(super) fn report_not_an_array(&mut self, array: &Expr, index: Span, span: Span, usage: Use) -> Expr {
        if array.ty != Type::Error {
            let has_get = self.is_a(&array.ty, "java/util/List") || self.is_a(&array.ty, "java/util/Map");
            let getter = if array.ty == Type::STRING { Some("charAt") } else { has_get.then_some("get") }
                .filter(|_| usage == Use::Read);
            let advice = getter.map(|getter| format!(" Use `{getter}(…)`.")).unwrap_or_default();
            self.error(span, format!("`[ ]` only works on an array, and this is {}.{advice}", self.a(&array.ty)));
            if let Some(getter) = getter {
                let edits = vec![
                    Edit::replace(Span::new(array.span.end, index.start), format!(".{getter}(")),
                    Edit::replace(Span::new(index.end, span.end), ")"),
                ];
                self.findings.fix(format!("Use {getter}"), edits);
            }
        }
        Expr::error(span)
    }

    pub(super) fn report_not_iterable(&mut self, iterable: &Expr) -> Type {
        if iterable.ty == Type::Error || iterable.ty.class().is_some_and(|class| self.program.is_incomplete(class)) {
            return Type::Error;
        }
        self.error(
            iterable.span,
            format!("This loop needs an array or an `Iterable`, such as a list, but this is {}.", self.a(&iterable.ty)),
        );
        let view = if iterable.ty == Type::STRING {
            Some("toCharArray()")
        } else {
            self.is_a(&iterable.ty, "java/util/Map").then_some("keySet()")
        };
        if let Some(view) = view.filter(|_| is_primary(iterable)) {
            self.findings.fix(format!("Use {view}"), wrap(iterable.span, "", &format!(".{view}")));
        }
        Type::Error
    }

    /// A field called `name` that some class around here has, but does not inherit.
    fn uninherited_field(&self, name: &Ident) -> Option<FieldId> {
        self.scope.classes(self.program).find_map(|(class, _)| self.program.member_fields(class, &name.name).pop())
    }

    /// Whether a mistake that has been reported may be why nothing declares the name.
    fn may_be_unknowable(&self, name: &Ident) -> bool {
        use darn_syntax::ast::ImportKind::{StaticOnDemand, StaticSingle};
        let program = self.program;
        let text = &program.file(self.scope.file).source.file.text;
        let may_declare = |frame: &Frame| match frame {
            Frame::Unparsed(span) => text
                .get(span.range())
                .unwrap_or_default()
                .split(|it: char| !it.is_alphanumeric())
                .any(|word| word == name.name),
            Frame::Variable(local) => local.name.is_empty(),
            _ => false,
        };
        self.scope.frames(Locals::Named("")).any(may_declare)
            || self
                .scope
                .classes(program)
                .any(|(class, _)| program.is_incomplete(class) || program.field_named(class, "").is_some())
            || [StaticSingle, StaticOnDemand]
                .into_iter()
                .flat_map(|kind| static_import_sources(program, self.scope.file, kind, &name.name))
                .any(|it| it.is_none())
    }

    fn similar_variable(&self, name: &str) -> Option<String> {
        let program = self.program;
        let locals = self
            .scope
            .frames(Locals::All)
            .filter_map(|frame| if let Frame::Variable(local) = frame { Some(local.name.as_str()) } else { None })
            .take(NEAREST_LOCALS);
        let classes = self.scope.classes(program).flat_map(|(class, _)| program.ancestors(class));
        let fields = classes
            .flat_map(|&class| program.fields(class))
            .filter(|it| it.location.is_some() || !it.flags.is_private());
        match name {
            "None" | "nil" => Some("null".into()),
            _ => closest(
                name,
                ["true", "false", "null"].into_iter().chain(locals).chain(fields.map(|field| field.name.as_str())),
            ),
        }
    }

    pub(super) fn report_unknown_variable(&mut self, name: &Ident) -> Expr {
        let program = self.program;
        let text = &name.name;
        let similar = self.similar_variable(text);
        if let Some(field) = self.uninherited_field(name) {
            self.report_inaccessible_field(field, name);
        } else if self.may_be_unknowable(name) {
        } else if name.is_unnamed() {
            self.error(name.span, "`_` stands for a variable that is not used, so it cannot be read.");
        } else if self.scope.classes(program).any(|(class, _)| !program.member_methods(class, text).is_empty())
            && similar.is_none()
        {
            self.error(name.span, format!("`{text}` is a method, so it needs parentheses: `{text}(…)`."));
            let takes_nothing = |&method: &MethodId| program.method(method).parameters.is_empty();
            if self
                .scope
                .classes(program)
                .any(|(class, _)| program.member_methods(class, text).iter().any(takes_nothing))
            {
                self.findings.fix("Add ()", wrap(name.span, "", "()"));
            }
        } else if matches!(find_type(program, &self.scope, text), TypeLookup::Class(_)) && similar.is_none() {
            self.error(name.span, format!("`{text}` is a class, and a value is needed here."));
        } else if similar.is_none() && self.locals.iter().rev().take(NEAREST_LOCALS).any(|local| local.name == *text) {
            self.error(
                name.span,
                format!("{UNKNOWN_VARIABLE} `{text}`. The one declared earlier exists only inside its own block."),
            );
        } else {
            self.findings.misspelt(name.span, format!("{UNKNOWN_VARIABLE} `{text}`."), similar);
        }
        Expr::error(name.span)
    }

    /// A name before a dot that is neither a variable nor a class. `first` is its first identifier.
    pub(super) fn report_package_as_value(&mut self, package: &str, first: &Ident, span: Span) -> Expr {
        let program = self.program;
        let is_class_like = first.name.starts_with(char::is_uppercase)
            && self.similar_variable(&first.name).is_none()
            && self.uninherited_field(first).is_none();
        let (prefix, last) = package.rsplit_once('/').unwrap_or_default();
        if !prefix.is_empty() && program.has_package(&first.name) {
            let name = Ident {
                name: last.into(),
                span: Span::new(span.end.saturating_sub(last.len() as u32).max(span.start), span.end),
            };
            self.resolver().not_found(Some(Qualifier::Package(prefix.into(), first.clone())), &name);
        } else if self.may_be_unknowable(first)
            || (is_class_like && find_type(program, &self.scope, &first.name) == TypeLookup::Unknowable)
        {
        } else if is_class_like
            && (first.name.contains(char::is_lowercase) || importable_class(program, &first.name).is_some())
        {
            self.resolver().not_found(None, first);
        } else if let Some(class) = similar_class(program, &self.scope, &first.name)
            .filter(|it| it.eq_ignore_ascii_case(&first.name) && self.similar_variable(&first.name).is_none())
        {
            self.findings.misspelt(first.span, format!("{UNKNOWN_CLASS} `{}`.", first.name), Some(class));
        } else {
            self.report_unknown_variable(first);
        }
        Expr::error(span)
    }

    fn report_inaccessible_field(&mut self, id: FieldId, name: &Ident) {
        let program = self.program;
        let access = program.field(id).flags.access_name();
        self.error(
            name.span,
            format!("`{}` is {access} in `{}`, so it cannot be used here.", name.name, program.class_name(id.class)),
        );
    }

    pub(super) fn report_missing_field(&mut self, site: &Type, inaccessible: Option<FieldId>, name: &Ident) {
        let program = self.program;
        let sources = program.member_sources(site);
        let takes_nothing = |name: &str| {
            self.methods_in(site, name, false).0.iter().any(|&it| program.method(it).parameters.is_empty())
        };
        let method =
            [&*name.name, if name.name == "length" { "size" } else { "" }].into_iter().find(|it| takes_nothing(it));
        let message = format!("`{}` {UNKNOWN_FIELD} `{}`.", program.display(site), name.name);
        if let Some(field) = inaccessible.filter(|it| method.is_none() || program.class(it.class).location.is_some()) {
            self.report_inaccessible_field(field, name);
        } else if let Some(method) = method {
            self.findings.misspelt(name.span, message, Some(format!("{method}()")));
        } else if site.component().is_some() {
            self.findings.misspelt(
                name.span,
                message,
                closest(&name.name, ["length"]).or((name.name == "size").then(|| "length".into())),
            );
        } else if let Some(TypeLookup::Class(_)) =
            site.class().map(|class| crate::names::member_class(program, class, &name.name))
        {
            self.error(name.span, format!("`{}` is a class, and a value is needed here.", name.name));
        } else if !sources.iter().any(|&class| program.is_incomplete(class)) {
            let owners = sources.iter().flat_map(|&class| program.ancestors(class));
            let usable = |&owner: &ClassId| {
                program.fields(owner).iter().filter(move |it| it.location.is_some() || !it.flags.is_private())
            };
            let similar = closest(&name.name, owners.flat_map(usable).map(|field| &field.name));
            self.findings.misspelt(name.span, message, similar);
        }
    }
}
