use crate::tree::*;
use crate::*;
use darn_syntax::ast;
pub(crate) fn unit(_: &Program, _: Unit, _: Option<&ast::ClassDecl>) -> Body {
    unreachable!("attribution has not landed")
}
pub(crate) fn may_be_constant(_: &ast::Expr) -> bool {
    true
}
pub(crate) fn field_constant(_: &Program, _: FieldId) -> Option<Constant> {
    None
}
impl Program {
    pub fn annotations(&self, _: Annotated) -> Vec<Annotation> {
        Vec::new()
    }
    pub fn default_value(&self, _: MethodId) -> Option<ElementValue> {
        None
    }
}
