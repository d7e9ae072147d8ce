//! Lambdas and method references, through `LambdaMetafactory`.

use darn_semantics::tree::{Expr, ExprKind, Lambda, LocalId, MethodRef, Stmt, StmtKind};
use darn_semantics::{ClassId, Constant, Flags, MethodId, Type};
use rustc_hash::FxHashMap;

use super::Emitter;
use crate::classfile::{Member, MemberRef, access, op};
use crate::codegen::captures::{Capture, Uses};
use crate::codegen::names::Names;
use crate::codegen::serialization::FunctionSite;

const FLAG_SERIALIZABLE: i32 = 1;
const FLAG_MARKERS: i32 = 2;
const FLAG_BRIDGES: i32 = 4;

/// The methods that hold one class's lambdas. Code that is written twice, such as a `finally` block, shares them.
#[derive(Default)]
pub(in crate::codegen) struct Lambdas {
    pub methods: Vec<Member>,
    /// By the lambda's address and its method's descriptor.
    names: FxHashMap<(*const Lambda, String), String>,
    /// By stem.
    counts: FxHashMap<String, u32>,
    first_number: u32,
}

impl Lambdas {
    /// Their names are none of those that the whole class has, since no class has so many methods.
    pub fn apart() -> Self {
        Self { first_number: 1 << 16, ..Self::default() }
    }

    /// The name of a lambda's method, and whether that is yet to be written.
    fn name(&mut self, lambda: &Lambda, descriptor: &str, stem: &str) -> (String, bool) {
        let known = self.names.len();
        let name = self.names.entry((lambda, descriptor.into())).or_insert_with(|| {
            let number = self.counts.entry(stem.into()).and_modify(|number| *number += 1).or_insert(self.first_number);
            format!("lambda${stem}${number}")
        });
        (name.clone(), self.names.len() > known)
    }
}

/// The erased types with which a lambda implements its interface's method.
struct Shape {
    parameters: Vec<Type>,
    result: Type,
}

impl<'a> Emitter<'a, '_> {
    fn shape(&self, lambda: &Lambda) -> Shape {
        // The erasure of an intersection may have lost the bound that the interface's method needs.
        let narrowed = |own: &Type, declared: &Type| {
            let (own, declared) = (self.program.runtime_type(own), self.program.runtime_type(declared));
            if declared.is_reference() && self.program.fits(&own, &declared) { own } else { declared }
        };
        let method = self.program.method(lambda.method);
        let parameters = lambda.parameters.iter().zip(&method.parameters);
        let parameters = parameters.map(|(&local, declared)| narrowed(&self.type_of(local), declared)).collect();
        Shape { parameters, result: narrowed(&lambda.result, &method.result) }
    }

    pub(super) fn lambda(&mut self, lambda: &'a Lambda, expr: &Expr) -> Type {
        let (needs_this, captures) = self.lambda_captures(lambda);
        let mut captured: Vec<Type> = needs_this.then(|| self.instance(self.class)).into_iter().collect();
        captured.extend(captures.iter().map(|&capture| self.load(capture)));
        let (shape, writer) = (self.shape(lambda), self.writer);
        let leading = &captured[usize::from(needs_this)..];
        let descriptor = self.program.descriptor_of(leading.iter().chain(&shape.parameters), &shape.result);

        let (name, is_new) = writer.lambdas.borrow_mut().name(lambda, &descriptor, self.lambda_stem);
        if is_new {
            let access = access::PRIVATE | access::SYNTHETIC | if needs_this { 0 } else { access::STATIC };
            let mut method = Member::new(access, &name, &descriptor);
            writer.add_code(&mut method, self.in_file(expr.span), |asm| {
                let mut emitter = Emitter {
                    body: self.body,
                    result: shape.result.clone(),
                    ..Emitter::new(writer, asm, self.lambda_stem)
                };
                if needs_this {
                    emitter.receiver_parameter();
                }
                let parameters =
                    captures.iter().copied().chain(lambda.parameters.iter().map(|&local| Capture::Local(local)));
                parameters
                    .zip(leading.iter().chain(&shape.parameters))
                    .for_each(|(capture, ty)| emitter.parameter(capture, ty));
                emitter.at(expr.span);
                emitter.whole_body(&lambda.body);
            });
            writer.lambdas.borrow_mut().methods.push(method);
        }

        let opcode = match writer.is_interface() {
            _ if !needs_this => op::INVOKESTATIC,
            true => op::INVOKEINTERFACE,
            false => op::INVOKEVIRTUAL,
        };
        let implementation = MemberRef {
            in_interface: writer.is_interface(),
            ..MemberRef::new(opcode, &writer.name, &name, descriptor)
        };
        self.function_object(lambda, &expr.ty, &shape, &implementation, &captured)
    }

    /// Whether it needs `this`, and what else it takes from this frame. The rest it reaches through `this`.
    fn lambda_captures(&self, lambda: &Lambda) -> (bool, Vec<Capture>) {
        let this = Capture::Instance(self.class);
        let outer =
            self.plan.outer_instance(self.class).map(Capture::Instance).filter(|outer| self.slots.contains_key(outer));
        let mut captures: Vec<Capture> = Uses::of_lambda(self.program, lambda).free(self.plan);
        for capture in captures.iter_mut().filter(|capture| !self.slots.contains_key(capture)) {
            *capture = outer.filter(|_| matches!(capture, Capture::Instance(_))).unwrap_or(this);
        }
        captures.sort();
        captures.dedup();
        let position = captures.iter().position(|&capture| capture == this);
        (position.map(|position| captures.remove(position)).is_some(), captures)
    }

    pub(super) fn method_reference(&mut self, reference: &'a MethodRef, expr: &Expr) -> Type {
        let shape = self.shape(&reference.lambda);
        // A serialised method reference names the class that declares its method, which may not be the one we name.
        let is_serializable = self.program.is_subtype(&expr.ty, &Type::raw(ClassId::SERIALIZABLE));
        let direct = self.direct_target(reference, &shape).filter(|_| !is_serializable);
        if let Some((_, receiver)) = &reference.receiver {
            self.own_value(receiver);
            if !matches!(receiver.kind, ExprKind::This(_)) {
                self.check_not_null();
            }
        }
        match (direct, &reference.receiver) {
            (Some(target), receiver) => {
                let captured: Vec<Type> = receiver.iter().map(|(_, receiver)| receiver.ty.clone()).collect();
                self.function_object(&reference.lambda, &expr.ty, &shape, &target, &captured)
            }
            (None, Some((local, receiver))) => self.scoped(|emitter| {
                let slot = emitter.temporary(&receiver.ty);
                emitter.slots.insert(Capture::Local(*local), slot);
                emitter.lambda(&reference.lambda, expr)
            }),
            (None, None) => self.lambda(&reference.lambda, expr),
        }
    }

    /// The method itself, if the factory can call it without a lambda of ours between.
    fn direct_target(&self, reference: &MethodRef, shape: &Shape) -> Option<MemberRef> {
        let [Stmt { kind: StmtKind::Return(Some(expr)) | StmtKind::Expr(expr), .. }] =
            &reference.lambda.body.statements[..]
        else {
            return None;
        };
        let (target, method, operands) = match &expr.bare().kind {
            ExprKind::Call(call) if !call.is_signature_polymorphic && call.qualifying.class().is_some() => {
                let receiver = call.receiver.iter().map(|receiver| (receiver, &call.qualifying));
                (
                    self.method_member(call),
                    call.method,
                    receiver.chain(self.paired(&call.arguments.values, call.method)).collect::<Vec<_>>(),
                )
            }
            ExprKind::New(new) if new.outer.is_none() && self.plan.captures(new.constructor.class).is_empty() => {
                let (class, descriptor) =
                    (self.program.binary_name(new.constructor.class), self.plan.method_descriptor(new.constructor));
                (
                    MemberRef::new(op::INVOKESPECIAL, &class, "<init>", descriptor),
                    new.constructor,
                    self.paired(&new.arguments.values, new.constructor).collect(),
                )
            }
            _ => return None,
        };
        let bound =
            reference.receiver.iter().map(|(local, receiver)| (*local, self.program.runtime_type(&receiver.ty)));
        let supplied: Vec<(LocalId, Type)> =
            bound.chain(reference.lambda.parameters.iter().copied().zip(shape.parameters.iter().cloned())).collect();
        let passes_on = |((operand, wanted), (local, actual)): (&(&Expr, &Type), &(LocalId, Type))| {
            let wanted = self.program.runtime_type(wanted);
            let fits = match (actual.is_primitive(), wanted.is_primitive()) {
                (false, false) => self.program.fits(actual, &wanted),
                (false, true) => self.program.unboxed(actual).is_some(),
                (true, _) => true,
            };
            fits && matches!(operand.bare().kind, ExprKind::Local(passed) if passed == *local)
        };
        let method = self.program.method(method);
        let needs_unboxing_of_generic = shape.result.is_primitive() && matches!(method.result, Type::Variable(_));
        let is_plain = !method.flags.contains(Flags::PROTECTED) && !needs_unboxing_of_generic;
        (is_plain && operands.len() == supplied.len() && operands.iter().zip(&supplied).all(passes_on))
            .then_some(target)
    }

    fn paired<'e>(&self, arguments: &'e [Expr], method: MethodId) -> impl Iterator<Item = (&'e Expr, &'e Type)>
    where
        'a: 'e,
    {
        arguments.iter().zip(&self.program.method(method).parameters)
    }

    /// Makes an instance of the functional interface from the captured values on the stack.
    fn function_object(
        &mut self,
        lambda: &Lambda,
        ty: &Type,
        shape: &Shape,
        implementation: &MemberRef,
        captured: &[Type],
    ) -> Type {
        let (program, pool) = (self.program, self.asm.pool);
        let parts = if let Type::Intersection(parts) = ty { parts } else { std::slice::from_ref(ty) };
        let mut markers: Vec<ClassId> =
            parts.iter().filter_map(Type::class).filter(|&class| program.class(class).is_interface()).collect();
        let is_serializable = markers.iter().any(|&marker| program.is_subclass(marker, ClassId::SERIALIZABLE));
        let functional = markers.iter().position(|&marker| program.is_subclass(marker, lambda.method.class));
        let interface = functional.map_or(lambda.method.class, |position| markers.remove(position));
        markers.retain(|&marker| marker != ClassId::SERIALIZABLE);

        let descriptor = program.method_descriptor(lambda.method);
        let mut bridges: Vec<String> =
            program.functional_methods(ty).into_iter().map(|method| program.method_descriptor(method)).collect();
        bridges.sort();
        bridges.dedup();
        bridges.retain(|bridge| *bridge != descriptor);

        let instantiated = program.descriptor_of(&shape.parameters, &shape.result);
        let mut arguments =
            vec![pool.method_type(&descriptor), pool.method_handle(implementation), pool.method_type(&instantiated)];
        let is_simple = !is_serializable && markers.is_empty() && bridges.is_empty();
        if !is_simple {
            let int = |value: i32| pool.constant(&Constant::Int(value));
            arguments.push(int(FLAG_MARKERS | FLAG_BRIDGES | if is_serializable { FLAG_SERIALIZABLE } else { 0 }));
            arguments.push(int(markers.len() as i32));
            arguments.extend(markers.iter().map(|&marker| pool.class(&program.binary_name(marker))));
            arguments.push(int(bridges.len() as i32));
            arguments.extend(bridges.iter().map(|bridge| pool.method_type(bridge)));
        }
        let site = FunctionSite {
            bootstrap: metafactory(is_simple),
            arguments,
            interface,
            name: program.method(lambda.method).name.clone(),
            captured: captured.to_vec(),
            implementation: implementation.clone(),
        };
        site.write(self.writer, self.asm);
        if is_serializable && !self.writer.serializable.borrow().contains(&site) {
            self.writer.serializable.borrow_mut().push(site);
        }
        Type::raw(interface)
    }
}

fn metafactory(is_simple: bool) -> MemberRef {
    let (name, arguments) = if is_simple {
        ("metafactory", "Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;")
    } else {
        ("altMetafactory", "[Ljava/lang/Object;")
    };
    let descriptor = format!(
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;{arguments})Ljava/lang/invoke/CallSite;"
    );
    MemberRef::new(op::INVOKESTATIC, "java/lang/invoke/LambdaMetafactory", name, descriptor)
}
