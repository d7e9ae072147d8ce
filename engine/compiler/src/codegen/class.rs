//! Writes one class: its fields and methods.

use std::cell::RefCell;

use darn_semantics::tree::Code;
use darn_semantics::{Annotated, ClassKind, FieldId, Flags, MethodId, MethodOrigin, Name, Program, Type};
use darn_text::{Diagnostic, Span};
use rustc_hash::FxHashSet;

use super::annotations::AnnotationWriter;
use super::names::{Names, OBJECT};
use super::plan::{ClassPlan, Piece, Plan};
use super::serialization::{self, FunctionSite};
use super::{attributes, body, bridges, implicit, signatures};
use crate::ClassFile;
use crate::classfile::{self, Assembler, Fault, Member, Pool, Put, Value, Variable, access, op};

/// The most slots that a method's parameters may take, with the receiver (JVMS 4.3.3).
const MAX_PARAMETER_SLOTS: usize = 255;

pub(super) struct ClassWriter<'a> {
    pub plan: &'a Plan<'a>,
    pub class: &'a ClassPlan<'a>,
    pub program: &'a Program,
    pub name: Name,
    pub pool: Pool,
    /// The bodies of lambdas, which arrive while other methods are being written.
    pub lambdas: RefCell<body::Lambdas>,
    pub serializable: RefCell<Vec<FunctionSite>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl<'a> ClassWriter<'a> {
    pub fn new(plan: &'a Plan<'a>, class: &'a ClassPlan<'a>) -> Self {
        let (program, name) = (plan.program, plan.program.binary_name(class.id));
        Self {
            plan,
            class,
            program,
            name,
            pool: Pool::default(),
            lambdas: RefCell::default(),
            serializable: RefCell::default(),
            diagnostics: RefCell::default(),
        }
    }

    pub fn is_interface(&self) -> bool {
        self.program.class(self.class.id).is_interface()
    }

    pub fn descriptor(&self) -> String {
        format!("L{};", self.name)
    }

    pub fn annotations(&self) -> AnnotationWriter<'_> {
        AnnotationWriter { program: self.program, pool: &self.pool }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.plan.lines.line(offset)
    }

    pub fn write(self, diagnostics: &mut Vec<Diagnostic>) -> Option<ClassFile> {
        self.write_members(self.fields(), self.methods(), diagnostics)
    }

    /// With no member but the one method of its plan, and that method's lambdas.
    pub fn write_alone(self, id: MethodId, diagnostics: &mut Vec<Diagnostic>) -> Option<ClassFile> {
        self.lambdas.replace(body::Lambdas::apart());
        let mut methods = vec![self.method(id, self.class.code.first().copied())?];
        methods.extend(self.lambdas.take().methods);
        self.write_members(Vec::new(), methods, diagnostics)
    }

    fn write_members(
        &self,
        fields: Vec<Member>,
        methods: Vec<Member>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<ClassFile> {
        let supertypes = self.program.supertypes(self.class.id);
        let class_index = |ty: &Type| self.pool.class(&self.program.type_name(ty));
        let class = classfile::Class {
            access: attributes::class_access(self.program.class(self.class.id)),
            this: self.pool.class(&self.name),
            superclass: supertypes.superclass.as_ref().map_or_else(|| self.pool.class(OBJECT), class_index),
            interfaces: supertypes.interfaces.iter().map(class_index).collect(),
            fields,
            methods,
            attributes: attributes::of_class(self),
        };
        let bytes = class.into_bytes(&self.pool);
        if bytes.is_none() {
            self.report(
                self.class.name_span,
                "This class has more constants, or longer ones, than a class file can hold. Split it up.",
            );
        }
        diagnostics.append(&mut self.diagnostics.borrow_mut());
        Some(ClassFile { name: self.name.as_str().into(), file: self.plan.file, bytes: bytes?.into() })
    }

    fn report(&self, span: Span, message: &str) {
        let diagnostic = Diagnostic::error(self.plan.file, span, message);
        let mut diagnostics = self.diagnostics.borrow_mut();
        if !diagnostics.contains(&diagnostic) {
            diagnostics.push(diagnostic);
        }
    }

    fn fields(&self) -> Vec<Member> {
        let class = self.class.id;
        let declared = self.program.field_ids(class).filter_map(|field| self.field(field));
        let synthetic =
            |name: &str, ty: &Type| Member::new(access::FINAL | access::SYNTHETIC, name, &self.program.descriptor(ty));
        let captured = self.class.captures.iter().map(|captured| synthetic(&captured.field, &captured.ty));
        let outer =
            self.plan.outer_instance(class).map(|outer| synthetic(&self.plan.outer_field(class), &Type::raw(outer)));
        let values = self.is_enum_declaration().then(|| implicit::values_field(self));
        declared.chain(captured).chain(outer).chain(values).collect()
    }

    pub fn is_enum_declaration(&self) -> bool {
        self.program.class(self.class.id).kind == ClassKind::Enum && self.class.creation.is_none()
    }

    fn field(&self, id: FieldId) -> Option<Member> {
        let field = Some(self.program.field(id)).filter(|field| !field.flags.contains(Flags::DUPLICATE))?;
        let access = attributes::field_access(field.flags, self.is_interface());
        let mut member = Member::new(access, &field.name, &self.program.descriptor(&field.ty));
        if let Some(constant) = self.program.constant_value(id) {
            member.attributes.add("ConstantValue", |out| out.u16(self.pool.constant(&constant)));
        }
        attributes::add_signature(&self.pool, signatures::of_type(self.program, &field.ty), &mut member.attributes);
        self.annotations().add(Annotated::Field(id), &mut member.attributes);
        Some(member)
    }

    fn methods(&self) -> Vec<Member> {
        let class = self.class.id;
        let mut pieces = vec![None; self.program.methods(class).len()];
        for &piece in &self.class.code {
            if let Code::Method { method, .. } = piece.code {
                pieces[method.index as usize] = Some(piece);
            }
        }
        let mut methods: Vec<Member> =
            self.class.creation.map(|creation| body::anonymous_constructor(self, creation)).into_iter().collect();
        let mut written: FxHashSet<_> = methods.iter().map(|it| (it.name.clone(), it.descriptor.clone())).collect();
        for (id, piece) in self.program.method_ids(class).zip(pieces) {
            let method = self.method(id, piece);
            // Erroneous parameter types all become `Object`, which may make two methods alike.
            methods.extend(method.filter(|method| written.insert((method.name.clone(), method.descriptor.clone()))));
        }
        bridges::add(self, &mut methods);
        methods.extend(implicit::accessors(self));
        methods.extend(body::class_initializer(self));
        methods.extend(serialization::deserializer(self));
        methods.extend(self.lambdas.take().methods);
        methods
    }

    fn method(&self, id: MethodId, piece: Option<Piece>) -> Option<Member> {
        let method = self.program.is_loadable(id).then(|| self.program.method(id))?;
        let access = attributes::method_access(method, self.is_interface(), piece.is_some());
        let mut member = Member::new(access, &method.name, &self.plan.method_descriptor(id));
        let span = method.location.map_or(self.class.name_span, |location| location.name);
        let slots: usize = classfile::parameters(&member.descriptor).map(|parameter| Value::of(parameter).size()).sum();
        if slots + usize::from(!method.flags.is_static()) > MAX_PARAMETER_SLOTS {
            self.report(
                span,
                "This method has too many parameters. The limit is 255, where a long or a double counts twice.",
            );
            return None;
        }
        match (piece, method.origin) {
            _ if access & (access::ABSTRACT | access::NATIVE) != 0 => {}
            (Some(piece), _) => self.add_code(&mut member, span, |asm| body::method(self, piece, asm)),
            (None, MethodOrigin::Declared(_)) => self.add_failing_code(&mut member, span, "This method has no body."),
            (None, _) => {
                self.add_implicit_code(&mut member, |asm, parameters| implicit::method(self, method, asm, parameters))
            }
        }
        attributes::add_to_method(self, id, &mut member.attributes);
        Some(member)
    }

    /// `write` declares the parameters too. Code that cannot be assembled is reported, and replaced by a `throw`.
    pub fn add_code(&self, method: &mut Member, span: Span, write: impl Fn(&mut Assembler)) {
        let attempt = |has_wide_jumps| {
            let mut asm = Assembler::new(&self.pool, method.name == "<init>", has_wide_jumps);
            asm.heading(self.line(span.start));
            write(&mut asm);
            asm.finish()
        };
        let fault =
            match attempt(false).or_else(|fault| if fault == Fault::JumpTooFar { attempt(true) } else { Err(fault) }) {
                Ok(code) => return method.attributes.add("Code", |out| *out = code),
                Err(fault) => fault,
            };
        let message = match fault {
            Fault::TooLarge | Fault::JumpTooFar => {
                "This code is too large: one method can hold 64 KB of bytecode. Split it into smaller methods."
            }
            Fault::StringTooLong => "A string in this code is too long: one constant can hold 65,535 bytes.",
            Fault::Invalid => "Darn could not compile this code.",
        };
        if fault != Fault::Invalid || !self.plan.has_errors {
            self.report(span, message);
        }
        self.add_failing_code(method, span, message);
    }

    /// For code without source. `write` gets the parameters, the receiver first.
    pub fn add_implicit_code(&self, method: &mut Member, write: impl Fn(&mut Assembler, &[Variable])) {
        let receiver = (method.access & access::STATIC == 0).then(|| self.descriptor());
        let descriptor = method.descriptor.clone();
        self.add_code(method, self.class.name_span, |asm| {
            let receiver = receiver.iter().map(|receiver| asm.parameter(Some("this".into()), receiver)).next();
            let parameters: Vec<Variable> = receiver
                .into_iter()
                .chain(classfile::parameters(&descriptor).map(|ty| asm.parameter(None, ty)))
                .collect();
            asm.line(self.line(self.class.name_span.start));
            write(asm, &parameters);
        });
    }

    fn add_failing_code(&self, method: &mut Member, span: Span, message: &str) {
        self.add_implicit_code(method, |asm, _| {
            asm.line(self.line(span.start));
            throw_problem(asm, message);
        });
    }
}

/// What stands in the place of code with an error.
pub(super) fn throw_problem(asm: &mut Assembler, message: &str) {
    asm.allocate("java/lang/Error");
    asm.string(&format!("Unresolved compilation problem: {}", &message[..message.floor_char_boundary(1000)]));
    asm.invoke(op::INVOKESPECIAL, "java/lang/Error", "<init>", "(Ljava/lang/String;)V");
    asm.throw();
}
