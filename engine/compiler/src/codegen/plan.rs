//! What must be known of all of a file's classes before any is written.

use std::cell::RefCell;

use darn_semantics::tree::visit::{self, Visitor};
use darn_semantics::tree::{ClassDef, Code, Expr, ExprKind, New, Stmt};
use darn_semantics::{ClassId, Flags, MethodId, Name, Program, Source, Type};
use darn_syntax::ast::ClassDecl;
use darn_text::{FileId, LineIndex, Span};
use rustc_hash::FxHashMap;

use super::captures::{Capture, Uses};
use super::names::Names;
use crate::checked::CheckedBody;
use crate::classfile::MemberRef;
use crate::variant;

pub(super) struct Plan<'a> {
    pub program: &'a Program,
    pub file: FileId,
    pub source: &'a Source,
    pub lines: LineIndex,
    /// Whether an error has been reported in the file, which explains any code that makes no sense.
    pub has_errors: bool,
    /// Each class comes before those nested in it.
    pub classes: Vec<ClassPlan<'a>>,
    positions: FxHashMap<ClassId, usize>,
}

pub(super) struct ClassPlan<'a> {
    pub id: ClassId,
    pub name_span: Span,
    /// In source order.
    pub code: Vec<Piece<'a>>,
    /// Each is a field, and a parameter at the end of every constructor.
    pub captures: Vec<Captured>,
    /// The expression that makes an anonymous class.
    pub creation: Option<&'a New>,
    pub enclosing_method: Option<MethodId>,
    /// Members that nested classes reach through this one, which alone has the right to.
    pub accessors: RefCell<Vec<MemberRef>>,
}

/// A method or an initialiser, and the body that holds its variables.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub body: &'a CheckedBody,
    pub code: &'a Code,
}

pub(super) struct Captured {
    pub capture: Capture,
    pub ty: Type,
    pub field: Name,
}

impl<'a> ClassPlan<'a> {
    fn new(id: ClassId, declaration: Option<&ClassDecl>) -> Self {
        Self {
            id,
            name_span: declaration.map_or(Span::default(), |declaration| declaration.name.span),
            code: Vec::new(),
            captures: Vec::new(),
            creation: None,
            enclosing_method: None,
            accessors: RefCell::default(),
        }
    }
}

impl<'a> Plan<'a> {
    pub fn new(
        program: &'a Program,
        file: FileId,
        source: &'a Source,
        bodies: &'a [CheckedBody],
        has_errors: bool,
    ) -> Self {
        let lines = LineIndex::new(&source.file.text);
        let mut plan =
            Self { program, file, source, lines, has_errors, classes: Vec::new(), positions: FxHashMap::default() };
        program
            .classes_in(file)
            .iter()
            .for_each(|&id| plan.add(ClassPlan::new(id, variant::declaration(program, id, &source.unit))));
        for body in bodies {
            let code = &body.tree.code;
            plan.classes[plan.positions[&body.unit.class()]].code.push(Piece { body, code });
            let mut finder = LocalClasses { plan: &mut plan, body, method: None, creation: None, found: Vec::new() };
            finder.code(code);
            let found = finder.found;
            plan.find_captures(body, &found);
        }
        plan
    }

    fn add(&mut self, class: ClassPlan<'a>) {
        self.positions.insert(class.id, self.classes.len());
        self.classes.push(class);
    }

    /// Local classes may construct each other, so this repeats until nothing more is captured.
    fn find_captures(&mut self, body: &CheckedBody, classes: &[&ClassDef]) {
        let capturing = classes.iter().filter(|class| {
            !self.program.class(class.class).flags.is_static() || self.program.class(class.class).name.is_empty()
        });
        let uses: Vec<(ClassId, Uses)> =
            capturing.map(|class| (class.class, Uses::of_class(self.program, class))).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (class, uses) in &uses {
                let mut free = uses.free(self);
                // Enclosing instances are reached through the outer one, if there is one.
                free.retain(|capture| matches!(capture, Capture::Local(_)) || self.outer_instance(*class).is_none());
                has_grown |= free.len() > self.captures(*class).len();
                let mut captures = Vec::new();
                free.into_iter().for_each(|capture| captures.push(self.captured(body, capture, &captures)));
                self.classes[self.positions[class]].captures = captures;
            }
        }
    }

    fn captured(&self, body: &CheckedBody, capture: Capture, earlier: &[Captured]) -> Captured {
        let (ty, mut field) = match capture {
            Capture::Local(local) => {
                (self.program.runtime_type(&body.local(local).ty), format!("val${}", body.local(local).name))
            }
            Capture::Instance(class) => (Type::raw(class), "val$this".into()),
        };
        while earlier.iter().any(|captured| captured.field == field) {
            field.push('$');
        }
        Captured { capture, ty, field: field.into() }
    }

    pub fn class(&self, id: ClassId) -> Option<&ClassPlan<'a>> {
        self.positions.get(&id).map(|&position| &self.classes[position])
    }

    pub fn captures(&self, class: ClassId) -> &[Captured] {
        self.class(class).map_or(&[], |class| &class.captures)
    }

    /// The class of the enclosing instance that each instance has.
    pub fn outer_instance(&self, class: ClassId) -> Option<ClassId> {
        let class = self.program.class(class);
        class.enclosing.filter(|_| class.has_outer_instance)
    }

    /// `this$0`, or `this$1` one level further in.
    pub fn outer_field(&self, class: ClassId) -> String {
        let depth = std::iter::successors(self.outer_instance(class), |&outer| self.outer_instance(outer)).count();
        format!("this${}", depth.saturating_sub(1))
    }

    /// Whether its constructors take a constant's name and ordinal first.
    pub fn is_enum(&self, class: ClassId) -> bool {
        let superclass = self.program.supertypes(class).superclass.as_ref().and_then(Type::class);
        [Some(class), superclass]
            .into_iter()
            .flatten()
            .any(|class| self.program.class(class).flags.contains(Flags::ENUM))
    }

    /// The declared parameters of an anonymous class's constructor: whatever its superclass's needs.
    pub fn anonymous_parameters(&self, creation: &New) -> Vec<Type> {
        let outer = self.outer_instance(creation.constructor.class).map(Type::raw);
        outer.into_iter().chain(self.program.method(creation.constructor).parameters.iter().cloned()).collect()
    }

    /// With the hidden parameters around the declared ones.
    pub fn constructor_descriptor(&self, class: ClassId, declared: &[Type]) -> String {
        let outer = self.outer_instance(class).map(Type::raw);
        let constant = if self.is_enum(class) { &[Type::STRING, Type::INT][..] } else { &[] };
        let captured = self.captures(class).iter().map(|captured| &captured.ty);
        self.program.descriptor_of(outer.iter().chain(constant).chain(declared).chain(captured), &Type::Void)
    }

    pub fn method_descriptor(&self, id: MethodId) -> String {
        let method = self.program.method(id);
        if method.is_constructor() {
            self.constructor_descriptor(id.class, &method.parameters)
        } else {
            self.program.method_descriptor(id)
        }
    }
}

/// Adds the classes that are declared within one body.
struct LocalClasses<'p, 'a> {
    plan: &'p mut Plan<'a>,
    body: &'a CheckedBody,
    method: Option<MethodId>,
    creation: Option<&'a New>,
    found: Vec<&'a ClassDef>,
}

impl<'a> LocalClasses<'_, 'a> {
    fn code(&mut self, code: &'a Code) {
        let outer = self.method;
        self.method = if let Code::Method { method, .. } = code { Some(*method) } else { None };
        if !matches!(code, Code::Field { span, .. } if self.body.problem(*span).is_some()) {
            visit::walk_code(self, code);
        }
        self.method = outer;
    }
}

impl<'a> Visitor<'a> for LocalClasses<'_, 'a> {
    fn statement(&mut self, statement: &'a Stmt) {
        if self.body.problem(statement.span).is_none() {
            visit::walk_statement(self, statement);
        }
    }

    fn expression(&mut self, expression: &'a Expr) {
        let ExprKind::New(new) = &expression.kind else { return visit::walk_expression(self, expression) };
        new.outer.iter().chain(&new.arguments.values).for_each(|operand| self.expression(operand));
        if let Some(class) = &new.body {
            self.creation = Some(new);
            self.class(class);
        }
    }

    fn class(&mut self, class: &'a ClassDef) {
        let code = class.code.iter().map(|code| Piece { body: self.body, code }).collect();
        self.plan.add(ClassPlan {
            code,
            creation: self.creation.take(),
            enclosing_method: self.method,
            ..ClassPlan::new(class.class, self.plan.program.declaration(class.class))
        });
        self.found.push(class);
        class.code.iter().for_each(|code| self.code(code));
        class.member_classes.iter().for_each(|member| self.class(member));
    }
}
