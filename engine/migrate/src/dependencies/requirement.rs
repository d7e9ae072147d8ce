//! What a wheel says that it needs (PEP 508), as it applies to the sandbox's Python.

use std::collections::BTreeSet;

use darn_python::ast::{BoolOp, CmpOp, Expr, Stmt};
use pep440_rs::{Version, VersionSpecifiers};

pub const PYTHON: &str = "3.14.0";

#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// As PyPI has it in addresses (PEP 503).
    pub name: String,
    pub extras: BTreeSet<String>,
    pub versions: VersionSpecifiers,
}

impl Requirement {
    /// Those of a `METADATA` file that hold when these extras are asked for. One that names an address is left out.
    pub fn all_in(metadata: &str, extras: &BTreeSet<String>) -> Vec<Self> {
        let headers = metadata.lines().take_while(|line| !line.is_empty());
        let applying = |line: &str| {
            let line = line.strip_prefix("Requires-Dist:")?;
            let (wanted, marker) = line.split_once(';').map_or((line, None), |(it, marker)| (it, Some(marker)));
            marker.is_none_or(|marker| applies(marker, extras)).then(|| Self::parse(wanted.trim()))?
        };
        headers.filter_map(applying).collect()
    }

    fn parse(text: &str) -> Option<Self> {
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).unwrap_or(text.len());
        let (name, rest) = (normalised(&text[..end]), text[end..].trim_start());
        let (extras, versions) = rest.strip_prefix('[').and_then(|it| it.split_once(']')).unwrap_or(("", rest));
        Some(Self {
            name: Some(name).filter(|name| !name.is_empty())?,
            extras: extras.split(',').map(normalised).filter(|extra| !extra.is_empty()).collect(),
            versions: versions.trim_matches([' ', '(', ')']).parse().ok()?,
        })
    }
}

fn normalised(name: &str) -> String {
    let words: Vec<&str> = name.split(['-', '_', '.', ' ']).filter(|word| !word.is_empty()).collect();
    words.join("-").to_ascii_lowercase()
}

/// A marker is a Python expression, but for `~=` and `===`. One that cannot be read does not apply.
fn applies(marker: &str, extras: &BTreeSet<String>) -> bool {
    let module = darn_python::parse(marker.trim());
    let ([Stmt::Expr(statement)], []) = (&module.body[..], &module.errors[..]) else { return false };
    extras.iter().map(String::as_str).chain([""]).any(|extra| holds(&statement.value, extra) == Some(true))
}

fn holds(marker: &Expr, extra: &str) -> Option<bool> {
    match marker {
        Expr::BoolOp(it) => {
            let values: Vec<bool> = it.values.iter().map(|value| holds(value, extra)).collect::<Option<_>>()?;
            Some(if it.op == BoolOp::And { !values.contains(&false) } else { values.contains(&true) })
        }
        Expr::Compare(it) => {
            let ([operator], [right]) = (&*it.ops, &*it.comparators) else { return None };
            let (left, right) = (value(&it.left, extra)?, value(right, extra)?);
            if let (Ok(version), Ok(versions)) =
                (left.parse::<Version>(), format!("{}{right}", operator.as_str()).parse::<VersionSpecifiers>())
            {
                return Some(versions.contains(&version));
            }
            match operator {
                CmpOp::Eq | CmpOp::NotEq => Some((normalised(left) == normalised(right)) == (*operator == CmpOp::Eq)),
                CmpOp::In | CmpOp::NotIn => Some(right.contains(left) == (*operator == CmpOp::In)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn value<'e>(operand: &'e Expr, extra: &'e str) -> Option<&'e str> {
    Some(match operand {
        Expr::StringLiteral(text) => text.value.to_str(),
        Expr::Name(name) => match name.id.as_str() {
            "extra" => extra,
            "python_version" => PYTHON.rsplit_once('.')?.0,
            "python_full_version" | "implementation_version" => PYTHON,
            "implementation_name" => "cpython",
            "platform_python_implementation" => "CPython",
            "os_name" => "posix",
            "sys_platform" => "emscripten",
            "platform_system" => "Emscripten",
            "platform_machine" => "wasm32",
            _ => return None,
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(line: &str, extras: &[&str], expected: Option<&str>) {
        let extras = extras.iter().map(|&extra| extra.into()).collect();
        let metadata = format!("Name: tea\r\nRequires-Dist: {line}\r\n\r\nRequires-Dist: prose\r\n");
        let shown = |it: &Requirement| format!("{} {:?} {}", it.name, it.extras, it.versions).trim().to_owned();
        let found: Vec<String> = Requirement::all_in(&metadata, &extras).iter().map(shown).collect();
        assert_eq!(found, Vec::from_iter(expected), "{line}");
    }

    #[test]
    fn names_extras_and_versions() {
        check("Tea_Pot", &[], Some("tea-pot {}"));
        check("pot[Lid, spout] (>=1.3,<2)", &[], Some(r#"pot {"lid", "spout"} >=1.3, <2"#));
        check("pot==0.*", &[], Some("pot {} ==0.*"));
        check("pot @ https://example.com/pot.zip", &[], None);
        check("../pot", &[], None);
    }

    #[test]
    fn markers() {
        check("pot ; python_version < '3.8'", &[], None);
        check("pot ; python_version >= '3.8' and (os_name == 'nt' or 'scr' in sys_platform)", &[], Some("pot {}"));
        check("pot ; platform_system == 'Windows'", &[], None);
        check("pot ; extra == 'loose-leaf'", &[], None);
        check("pot ; extra == 'loose_leaf'", &["loose-leaf"], Some("pot {}"));
        check("pot ; and", &[], None);
    }
}
