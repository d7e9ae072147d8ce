//! Candidates for an error in code that parses. They read the tree, and ask the compiler about names and types.

mod arguments;
mod conversions;
mod declared_types;
mod flow;
mod members;
mod methods;
mod operators;
mod returns;
mod site;
mod undeclared;
mod variables;

use darn_compiler::Compiler;
use darn_runner::Program;
use darn_text::Diagnostic;

use crate::candidate::Candidates;
use crate::syntax;
use crate::text::Text;
use site::Site;

type Generator = fn(&Site, &mut Candidates) -> Option<()>;

/// Words of the compiler's messages, and the generators for the errors that have them. A generator gives up, with
/// `None`, where the code is not of the shape that it knows.
const GENERATORS: &[(&str, &[Generator])] = &[
    ("Cannot find a variable", &[variables::unknown, undeclared::declare, undeclared::widen_scope, undeclared::share]),
    ("already a variable", &[variables::repeated]),
    ("Cannot find a class", &[declared_types::unknown, variables::unknown, undeclared::declare]),
    ("has no field named", &[members::unknown_field]),
    ("method named", &[methods::unknown, methods::foreign, members::misnamed_declaration]),
    ("is not an object", &[methods::foreign]),
    ("is a method, so", &[arguments::forgotten_call, variables::unknown]),
    ("is a class, and a value", &[arguments::forgotten_call, variables::unknown]),
    ("this call has", &[arguments::miscounted, members::constructor_with_result]),
    ("No `", &[arguments::miscounted, arguments::misordered, conversions::of_arguments]),
    ("here, but this", &[arguments::misordered, conversions::mismatch, declared_types::mismatch, operators::misused]),
    ("is needed here", &[conversions::mismatch, declared_types::mismatch, operators::misused]),
    ("Each element here", &[declared_types::of_element]),
    ("is given none", &[declared_types::unknown]),
    ("A cast cannot", &[conversions::bad_cast]),
    ("` cannot co", &[operators::misused, operators::bad_operands, declared_types::of_operand]),
    ("`!` needs", &[operators::negation]),
    ("Only a variable", &[operators::misused, operators::assigned_call]),
    ("`=` assigns", &[operators::misused]),
    ("only works on an array", &[operators::assigned_element, declared_types::of_indexed]),
    ("without a `return`", &[returns::missing]),
    ("`return` needs a value", &[returns::bare]),
    ("cannot return a value", &[returns::unexpected]),
    ("gives no value", &[returns::void_used]),
    ("may not have a value", &[flow::unassigned]),
    ("can never run", &[flow::unreachable]),
    ("can throw", &[flow::uncaught]),
    ("is final", &[flow::assigned_final]),
    ("is private in", &[members::private]),
    ("is not static", &[members::needs_object]),
    ("is an interface", &[members::wrong_kind]),
    ("is a class, so", &[members::wrong_kind]),
    ("must implement", &[members::unimplemented]),
];

pub fn candidates(program: &Program, compiler: &Compiler, text: &Text, error: &Diagnostic) -> Candidates {
    let mut out = Candidates::new(error.file);
    let site = Site::new(program, compiler, text, error);
    for (_, generators) in GENERATORS.iter().filter(|(words, _)| error.message.contains(words)) {
        for generator in *generators {
            generator(&site, &mut out);
        }
    }
    syntax::propose_for_parsed(text, site.at, &mut out);
    out
}
