//! Compilation units (JLS chapter 7).

use std::sync::Arc;

use darn_text::{Edit, Span};

use super::classes::empty_class;
use super::members::{Owner, member};
use super::modifiers::{annotations, qualified_name, skip_annotations};
use super::stream::Parser;
use crate::ast::{ClassDecl, ClassKind, CompilationUnit, Ident, Import, ImportKind, Member, PackageDecl};
use crate::token::TokenKind as T;

pub(super) fn compilation_unit(p: &mut Parser, file_name: &str) -> CompilationUnit {
    let mut unit = CompilationUnit { package: package(p), ..CompilationUnit::default() };
    let mut members = Vec::new();
    let mut start = p.span();
    while !p.at(T::End) {
        p.until_closing_brace(|p| match p.kind() {
            T::Import => {
                if !members.is_empty() {
                    p.error(p.span(), "Imports go at the top of the file, before any class.");
                }
                unit.imports.extend(import(p));
            }
            T::Package => {
                p.error(p.span(), "A file has one `package` line, and it comes first.");
                package(p);
            }
            _ if is_module(p) => {
                while !p.at(T::End) {
                    p.skip_group();
                }
            }
            _ => {
                if members.is_empty() {
                    start = p.span();
                }
                members.extend(member(p, Owner::File));
            }
        });
        if p.at(T::RBrace) {
            let span = p.bump();
            p.error_with_fix(span, "This `}` has no `{` to match it.", "Remove the `}`", Edit::replace(span, ""));
        }
    }
    unit.classes = top_level_classes(p, members, start, file_name, unit.package.as_ref());
    unit
}

fn top_level_classes(
    p: &mut Parser,
    members: Vec<Member>,
    start: Span,
    file_name: &str,
    package: Option<&PackageDecl>,
) -> Vec<Arc<ClassDecl>> {
    let loose = members.iter().find_map(|member| match member {
        Member::Field(field) => Some(field.span),
        Member::Method(method) => Some(method.name.span),
        Member::Initializer { .. } | Member::Class(_) => None,
    });
    let has_main = members.iter().any(|member| matches!(member, Member::Method(method) if method.name.name == "main"));
    match loose {
        Some(_) if has_main && package.is_none() => {
            let name = Ident {
                name: file_name.strip_suffix(".java").unwrap_or(file_name).into(),
                span: Span::at(start.start),
            };
            let class = empty_class(ClassKind::Class, name, p.span_from(start));
            return vec![Arc::new(ClassDecl { is_implicit: true, members, ..class })];
        }
        Some(span) if has_main => {
            p.error(span, "This is outside any class. Only a file without a `package` line can do without one.")
        }
        Some(span) => {
            p.error(span, "This is outside any class. Move it into one, or give the file a `void main()` of its own.")
        }
        None => {}
    }
    let classes = members.into_iter().filter_map(|member| match member {
        Member::Class(class) => Some(class),
        _ => None,
    });
    classes.collect()
}

fn is_module(p: &Parser) -> bool {
    let mut at = skip_annotations(p, 0);
    at += usize::from(p.word(at) == "open");
    p.word(at) == "module" && p.nth(at + 1) == T::Ident && matches!(p.nth(at + 2), T::Dot | T::LBrace)
}

fn package(p: &mut Parser) -> Option<PackageDecl> {
    if p.nth(skip_annotations(p, 0)) != T::Package {
        return None;
    }
    let start = p.span();
    let annotations = annotations(p);
    p.expect(T::Package);
    let name = qualified_name(p);
    p.terminator().then(|| PackageDecl { annotations, name, span: p.span_from(start) })
}

fn import(p: &mut Parser) -> Option<Import> {
    let start = p.bump();
    let is_static = p.eat(T::Static);
    let is_module = !is_static && p.nth(1) == T::Ident && p.eat_word("module");
    let name = qualified_name(p);
    let is_on_demand = !is_module && p.eat(T::Dot) && p.expect(T::Star);
    let kind = match (is_static, is_on_demand) {
        _ if is_module => ImportKind::Module,
        (false, false) => ImportKind::Single,
        (false, true) => ImportKind::OnDemand,
        (true, false) => ImportKind::StaticSingle,
        (true, true) => ImportKind::StaticOnDemand,
    };
    if name.parts.len() == 1 && !is_module && !is_on_demand {
        p.fail(name.span, "An import names a class with its package, as in `import java.util.List;`.");
    }
    p.terminator().then(|| Import { kind, name, span: p.span_from(start) })
}
