//! Members as the editor shows them.

use darn_semantics::{Flags, MethodId, Program, Signature};

/// Each with its name, if the method is the workspace's own.
pub fn parameters(program: &Program, id: MethodId, signature: &Signature) -> Vec<String> {
    let method = program.method(id);
    let parameter = |(index, ty)| {
        let mut shown = program.display(ty);
        if method.flags.contains(Flags::VARARGS) && index + 1 == signature.parameters.len() {
            shown = format!("{}...", shown.strip_suffix("[]").unwrap_or(&shown));
        }
        method.parameter_names.get(index).map(|name| format!("{shown} {name}")).unwrap_or(shown)
    };
    signature.parameters.iter().enumerate().map(parameter).collect()
}

/// The modifiers that matter to a caller, each with a space after it.
pub fn modifiers(flags: Flags) -> String {
    let words = [(Flags::PRIVATE, "private "), (Flags::STATIC, "static "), (Flags::FINAL, "final ")];
    words.iter().filter(|(flag, _)| flags.contains(*flag)).map(|(_, word)| *word).collect()
}
