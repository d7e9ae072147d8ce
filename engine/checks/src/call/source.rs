//! Finds the method that a check calls, and writes the check as Java.

use darn_compiler::Compiler;
use darn_protocol::CallCheck;
use darn_runner::Program;
use darn_semantics::tree::Code;
use darn_semantics::{MethodId, Primitive, Type};
use darn_text::FileId;

use super::notation::{self, Tokens};

/// The variable that holds the argument which a method without a result may change.
const CHANGED: &str = "changed_";

pub struct Source {
    /// Where a class can be declared that sees what the call needs.
    pub file: FileId,
    pub offset: u32,
    /// The binary name of the class there.
    pub class: String,
    /// Whether the call names no object, and its method needs one.
    pub needs_instance: bool,
    /// Statements.
    setup: String,
    pub call: String,
    /// The method and its arguments, if that is all of the call.
    pub plain: Option<(String, Vec<String>)>,
    /// For a method without a result: the argument that it may change, or `null`.
    changed: Option<&'static str>,
    pub expected: String,
    /// The type of the result, if it is known to be primitive.
    pub primitive: Option<Primitive>,
}

/// The last call of an expression.
struct Invocation<'t> {
    /// Up to and with the opening parenthesis.
    head: &'t str,
    name: &'t str,
    is_qualified: bool,
    arguments: Vec<Tokens<'t>>,
}

impl Source {
    pub fn of(compiler: &Compiler, program: &Program, check: &CallCheck) -> Result<Self, String> {
        let text = check.call.trim().trim_end_matches(';');
        let mut statements = Tokens::of(text).split(";");
        let expression = statements.pop().filter(|it| !it.is_empty()).ok_or("Type a call, such as twice(4).")?;
        let invocation = Invocation::of(&expression);
        let symbols = compiler.program();
        let methods = users_methods(compiler, program);
        let class_of = |id: &MethodId| symbols.class(id.class);
        let tokens = Tokens::of(text);
        let is_named = |id: &MethodId| tokens.contains(&class_of(id).name);
        let callee = invocation.as_ref().and_then(|call| {
            let named = methods.iter().map(|(_, id)| *id).filter(|&id| symbols.method(id).name == call.name);
            let lists = call.arguments.iter().map(notation::is_list);
            named.min_by_key(|id| {
                let parameters = &symbols.method(*id).parameters;
                let is_list_for_value =
                    |(is_list, ty): (bool, &Type)| is_list && (ty.is_primitive() || *ty == Type::STRING);
                (
                    parameters.len() != call.arguments.len(),
                    !is_named(id),
                    lists.clone().zip(parameters).any(is_list_for_value),
                )
            })
        });
        match &invocation {
            Some(call) if callee.is_none() && call.arguments.iter().any(notation::is_list) => {
                let mut names = methods.iter().map(|(_, id)| &symbols.method(*id).name);
                let meant = names.find(|name| name.eq_ignore_ascii_case(call.name));
                let advice = meant.map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default();
                return Err(format!("The program has no method named `{}`.{advice}", call.name));
            }
            None if text.starts_with("Input:") || notation::is_list(&expression) => {
                return Err("Write a call, with the method's name and its arguments: `sum([1, 2])`.".into());
            }
            _ => {}
        }
        let is_chosen =
            |id: &MethodId| check.within.as_ref().is_some_and(|it| class_of(id).binary_name.replace('/', ".") == *it);
        let mut hosts = methods.clone();
        hosts.sort_by_key(|(_, id)| {
            (!is_chosen(id), Some(*id) != callee, !is_named(id), !symbols.method(*id).flags.is_static())
        });
        let with_body =
            |&(file, id): &(FileId, MethodId)| Some((file, id, start_of_body(compiler, program, file, id)?));
        let (file, host, offset) = hosts.iter().find_map(with_body).ok_or("The program has no method to call.")?;

        let mut source = Self {
            file,
            offset,
            class: class_of(&host).binary_name.replace('/', "."),
            needs_instance: false,
            setup: text[..expression.start()].into(),
            call: expression.text().into(),
            plain: None,
            changed: None,
            primitive: callee.and_then(|id| symbols.method(id).result.primitive()),
            expected: notation::result(&Tokens::of(check.result.trim())),
        };
        if let Some((call, method)) = invocation.zip(callee.map(|id| symbols.method(id))) {
            let argument = |(at, tokens)| notation::argument(symbols, tokens, method.parameters.get(at));
            let mut arguments: Vec<String> = call.arguments.iter().enumerate().map(argument).collect();
            if method.result == Type::Void {
                let is_mutable = |ty: &Type| ty.is_reference() && *ty != Type::STRING;
                let changed = method.parameters.iter().position(is_mutable).filter(|&at| at < arguments.len());
                let declared =
                    changed.and_then(|at| Some((at, symbols.source_of(&symbols.erasure(&method.parameters[at]))?)));
                source.changed = Some("null");
                if let Some((at, ty)) = declared {
                    source.setup +=
                        &format!("{ty} {CHANGED} = {}; ", std::mem::replace(&mut arguments[at], CHANGED.into()));
                    source.changed = Some(CHANGED);
                }
            }
            source.call = format!("{}{})", call.head, arguments.join(", "));
            source.needs_instance = !call.is_qualified && !method.flags.is_static();
            source.plain = (!call.is_qualified).then(|| (call.name.into(), arguments));
        }
        Ok(source)
    }

    /// Statements that return the outcome of `call`, which is this one however it is spelt.
    pub fn actual(&self, call: &str) -> String {
        let end = if call.contains("//") { "\n" } else { "" };
        match self.changed {
            Some(changed) => format!("{}return darn.checks.Values.effect(() -> {call}{end}, {changed});", self.setup),
            None => format!("{}return {call}{end};", self.setup),
        }
    }
}

impl<'t> Invocation<'t> {
    fn of(expression: &Tokens<'t>) -> Option<Self> {
        let (head, arguments) = expression.split_last_group("(", ")")?;
        let name = head.token(head.len().checked_sub(2)?);
        Some(Self { head: head.text(), name, is_qualified: head.len() > 2, arguments: arguments.split(",") })
    }
}

fn users_methods(compiler: &Compiler, program: &Program) -> Vec<(FileId, MethodId)> {
    let symbols = compiler.program();
    let files = (0..program.file_count() as u32).map(FileId).filter(|&file| program.owns(file));
    let in_file = |file| {
        let methods = symbols.classes_in(file).iter().flat_map(|&class| symbols.method_ids(class));
        Vec::from_iter(methods.filter(|&id| !symbols.method(id).is_constructor()).map(|id| (file, id)))
    };
    files.flat_map(in_file).collect()
}

/// Just after its opening brace.
fn start_of_body(compiler: &Compiler, program: &Program, file: FileId, id: MethodId) -> Option<u32> {
    let start = compiler.bodies(file).iter().find_map(|body| match &body.code {
        Code::Method { method, body, .. } if *method == id => Some(body.span.start),
        _ => None,
    })?;
    program.source(file).text[start as usize..].starts_with('{').then_some(start + 1)
}
