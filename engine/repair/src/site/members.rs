//! The methods that code at a site may call.

use darn_semantics::{ClassId, MethodId, Signature, Type};

use super::Site;
use crate::prior;
use crate::sketch::Cost;

const EACH_NAT: f64 = 4.0;
const UNHEARD_OF: Cost = 70;

/// A method or constructor, with its types as seen through a receiver.
pub struct Member {
    pub id: MethodId,
    pub name: String,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub is_static: bool,
    pub is_users: bool,
}

impl Site<'_> {
    /// Without `Object`'s, which no mistake calls for.
    pub fn methods(&self, ty: &Type) -> Vec<Member> {
        let methods = self.place.methods_of(ty).into_iter();
        methods
            .filter(|(id, _)| id.class != ClassId::OBJECT)
            .map(|(id, signature)| self.member(id, &signature))
            .collect()
    }

    pub fn overloads(&self, ty: &Type, name: &str) -> Vec<Member> {
        self.place.overloads(ty, name).into_iter().map(|(id, signature)| self.member(id, &signature)).collect()
    }

    /// Whether the file calls a method of this name somewhere. People reuse what they know.
    pub fn mentions_call(&self, name: &str) -> bool {
        self.text.contains(&format!(".{name}("))
    }

    /// What it adds that people seldom call this method.
    pub fn unfamiliarity(&self, method: &Member) -> Cost {
        match prior::rarity(&method.name) {
            _ if method.is_users || self.mentions_call(&method.name) => 0,
            Some(nats) => (nats * EACH_NAT) as Cost,
            None => UNHEARD_OF,
        }
    }

    /// A generic method's types are erased, since nothing has inferred them.
    fn member(&self, id: MethodId, signature: &Signature) -> Member {
        let method = self.program.method(id);
        let concrete = |ty: &Type| if signature.variables.is_empty() { ty.clone() } else { self.program.erasure(ty) };
        Member {
            id,
            name: method.name.to_string(),
            parameters: signature.parameters.iter().map(concrete).collect(),
            result: concrete(&signature.result),
            is_static: method.flags.is_static(),
            is_users: method.location.is_some(),
        }
    }
}
