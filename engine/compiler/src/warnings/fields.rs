//! Constructors and setters that fail to set the object's field.

use darn_semantics::tree::{Code, Expr, ExprKind, LocalId, Stmt, StmtKind};
use darn_semantics::{FieldId, FieldOrigin, Flags, Type};
use darn_syntax::ast::{Member, Modifier};
use darn_text::{Edit, Span};

use super::context::Context;
use super::edits::remove;
use super::shapes::{Assignment, Shape, Variable, declaration, expression_of, same};
use super::uses::Use;

/// `name = name;`
pub(super) fn self_assignment<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let Assignment { target, value, .. } = expression_of(statement)?.assignment()?;
    let variable = target.variable().filter(|_| same(cx, target, value))?;
    let name = cx.text(value.span);
    match variable {
        Variable::Local(local) => {
            let field = hidden_field(cx, local).filter(|&field| can_set(cx, field, &cx.local(local).ty))?;
            let is_static = cx.program.field(field).flags.is_static();
            let owner = if is_static { &cx.program.class(field.class).name } else { "this" };
            cx.warn(
                target.span.to(value.span),
                format!("Both sides mean the same `{name}`, so the field is not set. The field is `{owner}.{name}`."),
            );
            cx.fix(format!("Assign to `{owner}.{name}`"), [Edit::insert(target.span.start, format!("{owner}."))])
        }
        Variable::Field(field) => {
            let field = cx.program.field(field);
            let Code::Method { parameters, .. } = cx.code else { return None };
            let unused = parameters.iter().filter(|&&it| cx.local(it).ty == field.ty && is_never_read(cx, it));
            let likeness = |name: &str| strsim::jaro(&name.to_lowercase(), &field.name.to_lowercase());
            let meant = unused.map(|&it| &cx.local(it).name).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
            cx.warn(
                target.span.to(value.span),
                format!(
                    "This gives the field `{}` its own value, and the parameter `{meant}` is never used.",
                    field.name
                ),
            );
            cx.fix(format!("Assign `{meant}`"), [Edit::replace(value.span, meant.as_str())])
        }
    }
}

/// `newName = name;`, where the first is a parameter and the second a field.
pub(super) fn reversed_assignment<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let Assignment { target, value, .. } = expression_of(statement)?.assignment()?;
    let (Code::Method { parameters, .. }, Variable::Field(field)) = (cx.code, value.variable()?) else { return None };
    let parameter = target.local().filter(|local| parameters.contains(local))?;
    if !is_never_read(cx, parameter) || !can_set(cx, field, &target.ty) {
        return None;
    }
    let (left, right) = (cx.text(target.span), cx.text(value.span));
    cx.warn(
        target.span.to(value.span),
        format!("`=` copies from right to left, so this changes the parameter `{left}`, and the field is not set."),
    );
    cx.fix("Swap the two sides", [Edit::replace(target.span, right), Edit::replace(value.span, left)])
}

/// `String name = newName;` in a constructor or a setter.
pub(super) fn redeclared<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let method = cx.method().filter(|method| method.is_constructor() || method.name.starts_with("set"))?;
    let (id, value) = declaration(statement).filter(|_| cx.statements.len() == 1 && cx.blocks.len() == 1)?;
    let local = cx.local(id);
    let field = hidden_field(cx, id).filter(|&field| can_set(cx, field, &local.ty))?;
    let declared = cx.program.field(field);
    let stays_null = method.is_constructor()
        && declared.ty == local.ty
        && !declared.flags.intersects(Flags::INITIALIZED | Flags::STATIC);
    if !cx.uses()?.of_variable(Variable::Field(field)).is_empty() || !(stays_null || is_never_read(cx, id)) {
        return None;
    }
    let name = &local.name;
    cx.warn(
        local.span,
        format!("With a type before it, this declares a new variable `{name}`, and the field `{name}` is not set."),
    );
    let head = Span::new(statement.span.start, value.span.start);
    cx.fix("Assign to the field", [Edit::replace(head, format!("{name} = {}", creation(cx, value)?))])
}

/// `this.name = name;` in a constructor, where the field is static.
pub(super) fn shared_by_all<'a>(cx: &Context<'a>, statement: &'a Stmt) -> Option<()> {
    let Assignment { target, value, .. } = expression_of(statement)?.assignment()?;
    let (Variable::Field(id), Code::Method { parameters, .. }) = (target.variable()?, cx.code) else { return None };
    let (program, field) = (cx.program, cx.program.field(id));
    let is_given = value.local().is_some_and(|it| parameters.contains(&it)) && cx.method()?.is_constructor();
    if !is_given || !field.flags.is_static() || id.class != cx.class() || cx.statements.len() > 1 {
        return None;
    }
    let is_only_use = cx.uses()?.of_variable(Variable::Field(id)).len() == 1;
    // Static code, or a use through the class's name, shows that the field may be meant to be shared.
    let (class, name) = (program.declaration(id.class)?, &field.name);
    let is_static_code = |member: &Member| match member {
        Member::Method(method) => method.modifiers.has(Modifier::Static),
        Member::Field(_) => false,
        Member::Initializer { .. } | Member::Class(_) => true,
    };
    let is_used_through_class = || cx.check.text.contains(&format!("{}.{name}", class.name.name));
    if !is_only_use || class.members.iter().any(is_static_code) || is_used_through_class() {
        return None;
    }
    let FieldOrigin::Declared { member, .. } = field.origin else { return None };
    let Member::Field(declared) = class.members.get(member as usize)? else { return None };
    cx.warn(target.span, format!("`{name}` is static, so all objects share it, and each new one overwrites it."));
    cx.fix("Remove `static`", [remove(cx, declared.modifiers.span_of(Modifier::Static)?)])
}

/// What must go before an initialiser to make it an expression: `new int[] ` for `{1, 2}`.
fn creation(cx: &Context, value: &Expr) -> Option<String> {
    if !matches!(value.kind, ExprKind::ArrayLiteral(_)) || !cx.text(value.span).starts_with('{') {
        return Some(String::new());
    }
    Some(format!("new {} ", cx.check.body.place(cx.program, value.span)?.type_source(&value.ty)?))
}

fn is_never_read(cx: &Context, local: LocalId) -> bool {
    cx.uses_of(local).is_some_and(|uses| !uses.iter().any(Use::is_read))
}

/// The field that has the variable's name.
fn hidden_field(cx: &Context, local: LocalId) -> Option<FieldId> {
    let (program, class) = (cx.program, cx.class());
    let own = program.ancestors(class).iter().filter(|&&it| program.class(it).location.is_some());
    let field = own.copied().find_map(|it| program.field_named(it, &cx.local(local).name))?;
    (field.class == class || !program.field(field).flags.is_private()).then_some(field)
}

/// Whether the method may assign a value of this type to the field.
fn can_set(cx: &Context, id: FieldId, ty: &Type) -> bool {
    let (field, Some(method), Code::Method { body, .. }) = (cx.program.field(id), cx.method(), cx.code) else {
        return false;
    };
    let is_blank = || {
        let delegates = |it: &Stmt| matches!(&it.kind, StmtKind::ConstructorCall(call) if !call.is_super);
        method.is_constructor()
            && id.class == cx.class()
            && !method.flags.contains(Flags::COMPACT)
            && !field.flags.intersects(Flags::INITIALIZED | Flags::STATIC)
            && !body.statements.iter().any(delegates)
            && cx.uses().is_some_and(|uses| uses.of_variable(Variable::Field(id)).iter().all(Use::is_read))
    };
    (field.flags.is_static() || !method.flags.is_static())
        && (!field.flags.is_final() || is_blank())
        && cx.program.is_assignable(ty, &field.ty)
}
