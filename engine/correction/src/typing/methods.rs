//! Calls of methods that do not exist. None is ever dropped, or given an empty method to call.

use darn_syntax::ast::{Call, ExprKind};
use darn_text::Edit;

use super::Site;
use crate::candidate::Candidates;
use crate::oddness::is_primary;
use crate::spelling;
use crate::syntax::comments;
use crate::text::is_among;

/// Calls from other languages and other classes, and the Java for them. `@` is what stands before the dot, and `#` are
/// the arguments. Only those that fit the types will compile.
const TRANSLATIONS: &[(&str, &[&str])] = &[
    ("len", &["#.length", "#.length()", "#.size()"]),
    ("strlen", &["#.length()"]),
    ("str", &["String.valueOf(#)"]),
    ("print puts", &["System.out.println(#)"]),
    ("sort", &["Arrays.sort(#)", "Collections.sort(#)", "Arrays.sort(@)", "Collections.sort(@)"]),
    ("parseInt atoi stoi", &["Integer.parseInt(#)"]),
    ("parseDouble parseFloat", &["Double.parseDouble(#)"]),
    ("toInt", &["Integer.parseInt(@)"]),
    ("toString", &["String.valueOf(@)"]),
    ("equals", &["@ == #"]),
    ("get charAt at", &["@[#]", "@.get(#)"]),
    ("find index", &["@.indexOf(#)"]),
    ("includes has", &["@.contains(#)", "@.containsKey(#)"]),
    ("upper toUpper toupper", &["@.toUpperCase()", "Character.toUpperCase(#)"]),
    ("lower toLower tolower", &["@.toLowerCase()", "Character.toLowerCase(#)"]),
    ("toUpperCase", &["Character.toUpperCase(@)"]),
    ("toLowerCase", &["Character.toLowerCase(@)"]),
    ("isDigit isdigit", &["Character.isDigit(@)", "Character.isDigit(#)"]),
    ("isLetter isalpha", &["Character.isLetter(@)", "Character.isLetter(#)"]),
    ("isUpperCase isupper", &["Character.isUpperCase(@)", "Character.isUpperCase(#)"]),
    ("isLowerCase islower", &["Character.isLowerCase(@)", "Character.isLowerCase(#)"]),
    ("nextChar", &["@.next().charAt(0)"]),
    ("readLine", &["@.nextLine()"]),
    ("readInt nextInteger", &["@.nextInt()"]),
    ("push_back insert", &["@.add(#)"]),
    ("add", &["@.append(#)"]),
    ("substr slice", &["@.substring(#)"]),
    ("empty", &["@.isEmpty()"]),
    ("top front", &["@.peek()"]),
    ("keys", &["@.keySet()"]),
    ("count len", &["@.size()", "@.length()"]),
    ("reverse", &["new StringBuilder(@).reverse().toString()", "Collections.reverse(@)"]),
];

/// For a method of the program's own, whose name is nothing like the one that is written.
const UNLIKE: u32 = 150;

/// The library's methods that are tried in place of any name.
const EVERYDAY_METHODS: &str = "add append charAt contains containsKey get indexOf isEmpty length peek poll pop push put \
    remove size substring";

pub fn unknown(site: &Site, out: &mut Candidates) -> Option<()> {
    let (text, name, call) = (site.text, site.written(), site.call()?);
    let is_same_call = |&index: &usize| {
        text.reads(index, &format!("{name} (")) && (text.before(index) == ".") == call.target.is_some()
    };
    for (id, signature) in site.methods_for(call) {
        let method = site.program.method(id);
        let is_unused = text.count(&method.name) == 1;
        let is_caller = site.method().is_some_and(|caller| caller.name.name == method.name);
        let would_never_end = is_caller && call.target.is_none() && call.arguments.is_empty();
        if would_never_end {
            continue;
        }
        let takes_as_many = signature.parameters.len() == call.arguments.len();
        let is_own = method.location.is_some() && takes_as_many;
        let unlike = is_own.then_some(UNLIKE + if is_unused && !is_caller { 0 } else { 30 });
        let is_everyday = takes_as_many && is_among(&method.name, EVERYDAY_METHODS);
        let unlike = unlike.or(is_everyday.then_some(UNLIKE + 40));
        let Some(cost) = spelling::slip(name, &method.name).or(unlike) else { continue };
        // A misspelling is repeated, while another class may well have a method of this name.
        let everywhere = text.all().filter(is_same_call).filter(|&index| call.target.is_none() || index == site.at);
        let edits = everywhere.map(|index| Edit::replace(text.span(index), method.name.as_str()));
        out.add(cost, spelling::sentence(name, &method.name), edits).guess_if(cost >= spelling::DOUBTFUL);
    }
    let is_variable = match &call.target {
        Some(target) => site.field(target, &call.name).is_some(),
        None => site.variables().iter().any(|variable| variable.name == name),
    };
    if let (true, [index]) = (is_variable, &call.arguments[..]) {
        let edit = Edit::replace(call.arguments_span, format!("[{}]", site.source(index)));
        out.add(50, "An array's index goes in square brackets.", [edit]);
        let product = Edit::insert(call.name.span.end, " * ");
        out.add(70, crate::syntax::missing("*"), [product]);
    }
    if is_variable && call.arguments.is_empty() {
        out.add(
            70,
            format!("`{name}` is a variable, so it takes no parentheses."),
            [Edit::replace(call.arguments_span, "")],
        );
    }
    comments::restore(text, &|code| code.contains(name), out);
    Some(())
}

pub fn foreign(site: &Site, out: &mut Candidates) -> Option<()> {
    let (whole, call) = site.expressions().find_map(|expr| match &expr.kind {
        ExprKind::Call(call) if call.name.span.end >= site.span.end && expr.span != site.span => Some((expr, call)),
        _ => None,
    })?;
    let templates = TRANSLATIONS.iter().filter(|(names, _)| is_among(&call.name.name, names)).flat_map(|(_, it)| *it);
    for java in templates.filter_map(|template| fill(site, template, call)) {
        let sentence = format!("In Java, `{}` is written `{java}`.", site.source(whole));
        out.add(if call.name.name == "print" { 15 } else { 50 }, sentence, [Edit::replace(whole.span, java)]);
    }
    Some(())
}

/// `None` unless the template uses all that the call has, and nothing more.
fn fill(site: &Site, template: &str, call: &Call) -> Option<String> {
    let fits = template.contains('@') == call.target.is_some() && template.contains('#') != call.arguments.is_empty();
    let is_safe = !template.starts_with('#') || call.arguments.iter().all(is_primary);
    let arguments = call.arguments.iter().map(|it| site.source(it)).collect::<Vec<_>>().join(", ");
    let piece = |c: char| match (c, &call.target) {
        ('@', Some(target)) => site.source(target).into(),
        ('#', _) => arguments.clone(),
        _ => c.to_string(),
    };
    (fits && is_safe).then(|| template.chars().map(piece).collect())
}
