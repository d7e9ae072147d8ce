//! `java.lang.Class`.

use super::{Arguments, Native, array_with, blank, class_argument, done, optional_string, reflect, text_argument};
use crate::classes::{self, ClassId, Origin};
use crate::classfile::{ClassFile, Name, Pool};
use crate::machine::{Machine, Step, Trap};
use crate::value::Word;
use crate::{Ref, driver, initialization, mirrors, strings};

pub fn find(name: &str) -> Option<Native> {
    Some(match name {
        "forName0" => for_name,
        "getPrimitiveClass" => |m, a| {
            let name = text_argument(m, a[0])?;
            let class =
                classes::primitive(m, crate::classfile::Type::PRIMITIVES.into_iter().find(|ty| ty.keyword() == name))?;
            done(mirrors::of(m, class))
        },
        "isInstance" => {
            |m, a| done(!a[1].reference().is_null() && driver::is_instance(m, a[1].reference(), this(m, a)))
        }
        "isAssignableFrom" => |m, a| done(m.classes.is_assignable(class_argument(m, a[1])?, this(m, a))),
        "isHidden" => |m, a| {
            let class = &m.classes[this(m, a)];
            done(matches!(class.origin, Origin::Synthesized { .. }) && class.component.is_none())
        },
        "isRecord0" => |m, a| done(file(m, a).attributes.find("Record").is_some()),
        "desiredAssertionStatus0" => |m, a| done(mirrors::module(m, this(m, a)).is_none()),
        "getClassFileVersion0" => |m, a| done(file(m, a).version),
        "getClassAccessFlagsRaw0" => |m, a| done(u32::from(file(m, a).flags.0)),
        "moduleName" => |m, a| {
            let module = mirrors::module(m, this(m, a)).map(str::to_owned);
            done(optional_string(m, module.as_deref()))
        },
        "initClassName" => |m, a| {
            let name = strings::intern_text(m, &m.classes[this(m, a)].java_name());
            m.set(a[0].reference(), "name", name);
            done(name)
        },
        "getSimpleBinaryName0" => |m, a| {
            let name = file(m, a).nesting().and_then(|own| own.simple_name);
            done(optional_string(m, name.as_deref()))
        },
        "getGenericSignature0" => |m, a| {
            let signature = file(m, a).attributes.text("Signature");
            done(optional_string(m, signature.as_deref()))
        },

        "getSuperclass" => |m, a| {
            let class = &m.classes[this(m, a)];
            done(class.superclass.filter(|_| !class.is_interface()).map_or(Ref::NULL, |parent| mirrors::of(m, parent)))
        },
        "getInterfaces0" => |m, a| done(class_array(m, &m.classes[this(m, a)].interfaces.clone())?),
        "getDeclaringClass0" => |m, a| {
            let outer = file(m, a).nesting().and_then(|own| own.outer).map(|name| classes::resolve(m, &name));
            done(outer.transpose()?.map_or(Ref::NULL, |outer| mirrors::of(m, outer)))
        },
        "getDeclaredClasses0" => |m, a| {
            let file = file(m, a);
            let members = file.inner_classes().into_iter().filter(|inner| inner.outer.as_ref() == Some(&file.name));
            named_classes(m, &members.map(|inner| inner.name).collect::<Vec<_>>())
        },
        "getPermittedSubclasses0" => |m, a| match file(m, a).attributes.classes("PermittedSubclasses") {
            Some(names) => named_classes(m, &names),
            None => done(Ref::NULL),
        },
        "getNestHost0" => |m, a| {
            let host = nest_host(m, this(m, a));
            let host = classes::resolve(m, &host)?;
            done(mirrors::of(m, host))
        },
        "getNestMembers0" => |m, a| {
            let name = nest_host(m, this(m, a));
            let host = classes::resolve(m, &name)?;
            let members = m.classes[host].file.attributes.classes("NestMembers").unwrap_or_default();
            named_classes(m, &[vec![name], members].concat())
        },
        "getEnclosingMethod0" => enclosing_method,

        "getRawAnnotations" => |m, a| {
            let attributes = file(m, a).attributes.clone();
            done(reflect::annotations(m, &attributes, "RuntimeVisibleAnnotations"))
        },
        "getRawTypeAnnotations" => |m, a| {
            let attributes = file(m, a).attributes.clone();
            done(reflect::annotations(m, &attributes, "RuntimeVisibleTypeAnnotations"))
        },
        "getConstantPool" => |m, a| {
            let class = classes::resolve(m, "jdk/internal/reflect/ConstantPool")?;
            let pool = blank(m, class);
            m.set(pool, "constantPoolOop", a[0]);
            done(pool)
        },
        "getDeclaredFields0" => |m, a| reflect::fields(m, this(m, a), a[1].boolean()),
        "getDeclaredMethods0" => |m, a| reflect::executables(m, this(m, a), a[1].boolean(), false),
        "getDeclaredConstructors0" => |m, a| reflect::executables(m, this(m, a), a[1].boolean(), true),
        "getRecordComponents0" => |m, a| reflect::record_components(m, this(m, a)),
        _ => return None,
    })
}

fn this(m: &Machine, a: &Arguments) -> ClassId {
    mirrors::class(m, a[0].reference())
}

fn file<'a>(m: &'a Machine, a: &Arguments) -> &'a ClassFile {
    &m.classes[this(m, a)].file
}

pub fn class_array(m: &mut Machine, classes: &[ClassId]) -> Step<Ref> {
    let array_class = classes::array_of(m, m.known.class)?;
    let mirrors: Vec<_> = classes.iter().map(|&class| mirrors::of(m, class)).collect();
    Ok(array_with(m, array_class, &mirrors))
}

fn named_classes(m: &mut Machine, names: &[Name]) -> Step<Word> {
    let classes = names.iter().map(|name| classes::resolve(m, name)).collect::<Step<Vec<_>>>()?;
    done(class_array(m, &classes)?)
}

pub fn nest_host(m: &Machine, class: ClassId) -> Name {
    let class = &m.classes[class];
    if let Origin::Synthesized { host } = class.origin {
        return nest_host(m, host);
    }
    let host =
        class.file.attributes.find("NestHost").and_then(|(pool, mut reader)| pool.class(reader.u16().ok()?).ok());
    host.unwrap_or_else(|| class.name.clone())
}

/// The class with a binary name such as `java.util.Map$Entry` or `[I`.
pub fn by_binary_name(m: &mut Machine, name: &str) -> Step<Option<ClassId>> {
    if name.contains('/') { Ok(None) } else { classes::try_resolve(m, &name.replace('.', "/")) }
}

fn for_name(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let name = text_argument(m, a[0])?;
    let class = by_binary_name(m, &name)?.ok_or_else(|| Trap::raise("java/lang/ClassNotFoundException", name))?;
    if a[1].boolean() {
        initialization::ensure(m, class)?;
    }
    done(mirrors::of(m, class))
}

fn enclosing_method(m: &mut Machine, a: &Arguments) -> Step<Word> {
    let enclosing = file(m, a).attributes.find("EnclosingMethod").and_then(|(pool, mut reader)| {
        Some((pool.class(reader.u16().ok()?).ok()?, pool.optional(reader.u16().ok()?, Pool::name_and_type).ok()?))
    });
    let Some((class, method)) = enclosing else { return done(Ref::NULL) };
    let class = classes::resolve(m, &class)?;
    let (name, descriptor) = method.unzip();
    let parts = [mirrors::of(m, class), optional_string(m, name.as_deref()), optional_string(m, descriptor.as_deref())];
    done(array_with(m, m.known.objects, &parts))
}
