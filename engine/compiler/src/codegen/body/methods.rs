//! Whole methods, constructors and initialisers.

use darn_classlib::readings::Role;
use darn_semantics::tree::{Block, Code, ConstructorCall, Expr, ExprKind, LocalId, New};
use darn_semantics::{FieldId, FieldOrigin, Flags, MethodOrigin, Type};
use darn_text::Span;

use super::{Emitter, Slot};
use crate::classfile::{Assembler, Fault, Member, MemberRef, Variable, access, op};
use crate::codegen::captures::Capture;
use crate::codegen::class::{ClassWriter, throw_problem};
use crate::codegen::implicit;
use crate::codegen::names::Names;
use crate::codegen::plan::Piece;

/// What a constructor's code needs besides its variables.
#[derive(Default)]
pub(super) struct Constructor {
    /// An enum constant's name and ordinal.
    constant: Vec<Variable>,
    /// The parameters that a record's canonical constructor assigns to its fields at the end.
    components: Vec<LocalId>,
}

pub(in crate::codegen) fn method(writer: &ClassWriter, piece: Piece, asm: &mut Assembler) {
    let Code::Method { method, parameters, body } = piece.code else { return };
    let method = writer.program.method(*method);
    // The symbol's own place is the original's, which a variant may have moved.
    asm.heading(writer.line(piece.body.in_file(body.span).start));
    let mut emitter = Emitter::new(writer, asm, if method.is_constructor() { "new" } else { &method.name });
    emitter.body = Some(piece.body);
    emitter.result = method.result.clone();
    let declare_parameters = |emitter: &mut Emitter| {
        for (&local, ty) in parameters.iter().zip(&method.parameters) {
            emitter.parameter(Capture::Local(local), ty);
        }
    };
    if method.is_constructor() {
        emitter.start_constructor(declare_parameters);
        let assigns_fields =
            method.flags.contains(Flags::COMPACT) || method.origin == MethodOrigin::CanonicalConstructor;
        if let Some(constructor) = emitter.constructor.as_mut().filter(|_| assigns_fields) {
            constructor.components.clone_from(parameters);
        }
    } else {
        if !method.flags.is_static() {
            emitter.receiver_parameter();
        }
        declare_parameters(&mut emitter);
    }
    emitter.whole_body(body);
}

/// Passes its arguments on to the superclass's constructor.
pub(in crate::codegen) fn anonymous_constructor(writer: &ClassWriter, creation: &New) -> Member {
    let declared = writer.plan.anonymous_parameters(creation);
    let access = if writer.plan.is_enum(writer.class.id) { access::PRIVATE } else { 0 };
    let mut constructor =
        Member::new(access, "<init>", &writer.plan.constructor_descriptor(writer.class.id, &declared));
    writer.add_code(&mut constructor, writer.class.name_span, |asm| {
        let mut emitter = Emitter::new(writer, asm, "new");
        let mut parameters = Vec::new();
        emitter.start_constructor(|emitter| {
            parameters.extend(declared.iter().map(|ty| emitter.asm.parameter(None, &writer.program.descriptor(ty))));
        });
        emitter.at(writer.class.name_span);
        emitter.store_hidden_parameters();
        emitter.instance(emitter.class);
        emitter.pass_constant();
        parameters.into_iter().for_each(|parameter| emitter.asm.load(parameter));
        emitter.invoke_constructor(creation.constructor);
        emitter.initializers(false);
        emitter.asm.return_void();
    });
    constructor
}

/// `<clinit>`, if the class needs one.
pub(in crate::codegen) fn class_initializer(writer: &ClassWriter) -> Option<Member> {
    if !writer.is_enum_declaration() && initializers(writer, true).next().is_none() {
        return None;
    }
    let mut method = Member::new(access::STATIC, "<clinit>", "()V");
    writer.add_code(&mut method, writer.class.name_span, |asm| {
        let mut emitter = Emitter::new(writer, asm, "static");
        emitter.at(writer.class.name_span);
        let (constants, others): (Vec<Piece>, Vec<Piece>) = initializers(writer, true).partition(|piece| {
            matches!(piece.code, Code::Field { field, .. } if writer.program.field(*field).flags.contains(Flags::ENUM))
        });
        constants.into_iter().for_each(|piece| emitter.initializer(piece));
        if writer.is_enum_declaration() {
            implicit::initialize_values(writer, emitter.asm);
        }
        others.into_iter().for_each(|piece| emitter.initializer(piece));
        emitter.asm.return_void();
    });
    Some(method)
}

fn initializers<'a>(writer: &'a ClassWriter, statics: bool) -> impl Iterator<Item = Piece<'a>> {
    writer.class.code.iter().copied().filter(move |piece| match *piece.code {
        Code::Method { .. } => false,
        Code::Initializer { is_static, .. } => is_static == statics,
        Code::Field { field, .. } => {
            let flags = writer.program.field(field).flags;
            let is_preset = statics && writer.program.constant_value(field).is_some();
            flags.is_static() == statics && !flags.contains(Flags::DUPLICATE) && !is_preset
        }
    })
}

impl<'a> Emitter<'a, '_> {
    /// A method's or a lambda's statements, and what happens after the last.
    pub(super) fn whole_body(&mut self, body: &'a Block) {
        body.statements.iter().for_each(|statement| self.statement(statement));
        self.at_end_of(body.span);
        if self.result == Type::Void {
            self.assign_components();
            self.asm.return_void();
        } else if self.asm.is_reachable() {
            throw_problem(self.asm, "This method ends without returning a value.");
        }
    }

    fn start_constructor(&mut self, declare_parameters: impl FnOnce(&mut Self)) {
        self.receiver_parameter();
        if let Some(outer) = self.plan.outer_instance(self.class) {
            self.parameter(Capture::Instance(outer), &Type::raw(outer));
        }
        let mut constructor = Constructor::default();
        if self.plan.is_enum(self.class) {
            constructor.constant =
                ["Ljava/lang/String;", "I"].map(|descriptor| self.asm.parameter(None, descriptor)).into();
        }
        self.constructor = Some(constructor);
        declare_parameters(self);
        for captured in &self.writer.class.captures {
            let variable = self.asm.parameter(None, &self.program.descriptor(&captured.ty));
            self.slots.insert(captured.capture, Slot { variable, ty: captured.ty.clone() });
        }
    }

    /// They are stored before `super(…)`, which may call a method that reads them.
    fn store_hidden_parameters(&mut self) {
        let outer = self
            .plan
            .outer_instance(self.class)
            .map(|outer| (Capture::Instance(outer), self.plan.outer_field(self.class)));
        let captured = self.writer.class.captures.iter().map(|captured| (captured.capture, captured.field.to_string()));
        for (capture, field) in outer.into_iter().chain(captured) {
            self.instance(self.class);
            let ty = self.load(capture);
            self.asm.invoke(op::PUTFIELD, &self.writer.name, &field, &self.program.descriptor(&ty));
        }
    }

    fn pass_constant(&mut self) {
        for &variable in self.constructor.iter().flat_map(|constructor| &constructor.constant) {
            self.asm.load(variable);
        }
    }

    pub(super) fn constructor_call(&mut self, call: &'a ConstructorCall, span: Span) {
        if call.is_super {
            self.store_hidden_parameters();
        }
        self.instance(self.class);
        match (self.plan.outer_instance(call.constructor.class), &call.outer) {
            (Some(class), Some(outer)) => self.outer_argument(outer, class),
            (Some(class), None) => drop(self.instance(class)),
            (None, _) => {}
        }
        self.pass_constant();
        self.arguments(&call.arguments, call.constructor);
        self.at(span);
        self.invoke_constructor(call.constructor);
        if call.is_super {
            self.initializers(false);
        }
    }

    fn assign_components(&mut self) {
        let parameters = self.constructor.take().map(|constructor| constructor.components).unwrap_or_default();
        if parameters.is_empty() {
            return;
        }
        for (component, parameter) in self.program.record_components(self.class).iter().zip(parameters) {
            self.instance(self.class);
            self.load(Capture::Local(parameter));
            self.asm.member(&self.own_field(component.field));
        }
    }

    fn own_field(&self, field: FieldId) -> MemberRef {
        let field = self.program.field(field);
        let opcode = if field.flags.is_static() { op::PUTSTATIC } else { op::PUTFIELD };
        MemberRef::new(opcode, &self.writer.name, &field.name, self.program.descriptor(&field.ty))
    }

    fn initializers(&mut self, statics: bool) {
        initializers(self.writer, statics).for_each(|piece| self.initializer(piece));
    }

    fn initializer(&mut self, piece: Piece<'a>) {
        // Each body numbers its variables from zero.
        let (body, slots) = (self.body.replace(piece.body), self.slots.clone());
        if body.is_some_and(|body| !std::ptr::eq(body, piece.body)) {
            self.slots.retain(|capture, _| matches!(capture, Capture::Instance(_)));
        }
        match piece.code {
            Code::Field { field, span, value } => {
                self.scoped(|emitter| emitter.field_initializer(*field, *span, value))
            }
            Code::Initializer { body, .. } => self.block(body),
            Code::Method { .. } => {}
        }
        (self.body, self.slots) = (body, slots);
    }

    fn field_initializer(&mut self, id: FieldId, span: Span, value: &'a Expr) {
        let field = self.program.field(id);
        self.start_statement(span);
        if self.throws_problem(span) {
            return;
        }
        if !field.flags.is_static() {
            self.instance(self.class);
        }
        match (field.origin, &value.kind) {
            (FieldOrigin::EnumConstant(ordinal), ExprKind::New(new)) => {
                drop(self.new_instance(new, Some((&field.name, ordinal))))
            }
            (FieldOrigin::EnumConstant(_), _) => self.asm.fail(Fault::Invalid),
            _ => {
                self.value(value, &field.ty);
                self.read_stack(Span::new(span.start, span.start + field.name.len() as u32), Role::Assigned, &field.ty);
            }
        }
        self.asm.member(&self.own_field(id));
    }
}
