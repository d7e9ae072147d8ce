//! Decides whether a change of signature breaks one call, and what the call should pass in its place.

use darn_protocol::migrate::DifferenceKind::{
    self, Added, DefaultChanged, KeywordToPositional, PositionalToKeyword, Removed, Renamed, Reordered, TypeChanged,
};
use darn_protocol::migrate::ParameterKind::{KeywordOnly, PositionalOnly, VarKeyword, VarPositional};
use darn_protocol::migrate::{Difference, Parameter, Supplied};

use crate::expression::{are_alike, is_literal, parse};
use crate::renames::{Ground, Heir, Version, heirs, still_reads};
use crate::signature::{Passing, Signature, is_required, is_variadic, takes_keyword, takes_position};
use crate::site::Argument;
use crate::types::admits;

/// A signature before and after.
pub struct Comparison {
    pub old: Signature,
    /// With the keywords that it takes without showing them.
    pub new: Signature,
    heirs: Vec<Option<Heir>>,
    /// Old names that still work for a time, though their parameters have new ones.
    aliases: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub differences: Vec<Difference>,
    pub notes: Vec<String>,
    pub is_silent: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Fits,
    Unclear,
    /// The arguments to pass instead, in order.
    Mend(Vec<Piece>),
    Broken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub keyword: Option<String>,
    pub value: Supplied,
    /// Where it is meant to land. `None` for what is unpacked.
    pub parameter: Option<usize>,
}

impl Comparison {
    pub fn new(old: Version, new: Version) -> Self {
        let (mut widened, mut aliases) = (new.signature.clone(), Vec::new());
        for (parameter, heir) in old.signature.0.iter().zip(heirs(old, new)) {
            if takes_keyword(parameter)
                && new.signature.named(&parameter.name).is_none()
                && still_reads(new, &parameter.name)
            {
                match heir {
                    Some(_) => aliases.push(parameter.name.clone()),
                    None => {
                        widened.add(Parameter { kind: KeywordOnly, default: Some("...".into()), ..parameter.clone() })
                    }
                }
            }
        }
        let heirs = heirs(old, Version { signature: &widened, ..new });
        Self { old: old.signature.clone(), new: widened, heirs, aliases }
    }

    pub fn judge(&self, arguments: &[Argument], keeps_defaults: bool) -> Judgement {
        let passings: Vec<Passing> = arguments.iter().map(|argument| argument.passing).collect();
        let landings = match self.old.bind(&passings) {
            _ if self.old == self.new => return Judgement::default(),
            Ok(landings) => landings,
            Err(_) if self.new.bind(&passings).is_ok() => {
                return Judgement { notes: vec!["It fits only the new signature.".into()], ..Judgement::default() };
            }
            Err(why) => {
                let notes = vec![format!("The call fits neither signature: {why}.")];
                return Judgement { verdict: Verdict::Unclear, notes, ..Judgement::default() };
            }
        };
        let mut case =
            Case { comparison: self, judgement: Judgement::default(), pieces: Vec::new(), needs_edit: false };
        for (index, (argument, landing)) in arguments.iter().zip(&landings).enumerate() {
            match landing {
                Some(parameter) => case.follow(index, argument, *parameter),
                None => case.keep(index, argument, None),
            }
        }
        let is_astray = case.needs_edit;
        let uses_alias = self.aliases.iter().any(|alias| passings.contains(&Passing::Keyword(alias)));
        if passings.iter().any(|passing| passing.is_unpacked()) {
            case.doubt_unpacking(&passings, &landings);
        } else {
            case.fill_gaps(keeps_defaults);
        }
        case.judgement.is_silent = is_astray && !uses_alias && self.new.bind(&passings).is_ok();
        case.conclude(arguments)
    }
}

struct Case<'c> {
    comparison: &'c Comparison,
    judgement: Judgement,
    pieces: Vec<Piece>,
    needs_edit: bool,
}

impl Case<'_> {
    fn differ(&mut self, kind: DifferenceKind, message: String) {
        self.judgement.differences.push(Difference { kind, message });
    }

    fn doubt(&mut self, note: String) {
        self.judgement.notes.push(note);
        if self.judgement.verdict == Verdict::Fits {
            self.judgement.verdict = Verdict::Unclear;
        }
    }

    fn give_up(&mut self, note: String) {
        self.judgement.notes.push(note);
        self.judgement.verdict = Verdict::Broken;
    }

    fn keep(&mut self, index: usize, argument: &Argument, parameter: Option<usize>) {
        let keyword = if let Passing::Keyword(name) = argument.passing { Some(name.into()) } else { None };
        self.pieces.push(Piece { keyword, value: Supplied::Argument(index), parameter });
    }

    /// Finds where an argument belongs now.
    fn follow(&mut self, index: usize, argument: &Argument, was: usize) {
        let Comparison { old, new, heirs, .. } = self.comparison;
        let before = &old.0[was];
        let landing = new.landing(argument.passing);
        let is_newcomer = |&it: &usize| heirs.iter().flatten().all(|heir| heir.index != it);
        let heir = match (heirs[was], landing) {
            (_, Some(landing)) if before.kind == VarKeyword => return self.keep(index, argument, Some(landing)),
            // `*args` may have been spelt out.
            (_, Some(landing)) if before.kind == VarPositional && is_newcomer(&landing) && heirs[was].is_none() => {
                return self.keep(index, argument, Some(landing));
            }
            // An alias that was left at its default says nothing of the parameter that it stood for.
            (Some(heir), _)
                if heir.ground != Ground::SameName
                    && old.named(&new.0[heir.index].name).is_some()
                    && is_default(before, argument) =>
            {
                return self.drop(argument, before, landing);
            }
            (Some(heir), _) => heir,
            (None, Some(landing))
                if is_variadic(&new.0[landing]) && (new.0[landing].kind == VarKeyword || is_newcomer(&landing)) =>
            {
                self.doubt(format!(
                    "`{}` is no longer named. It now goes to `{}`, and may be ignored or refused.",
                    before.name, new.0[landing].name
                ));
                return self.keep(index, argument, Some(landing));
            }
            (None, _) => return self.drop(argument, before, landing),
        };
        let after = &new.0[heir.index];
        if heir.ground != Ground::SameName {
            self.rename(before, after, heir.ground);
        }
        self.check_type(argument, before, after);
        if landing == Some(heir.index) {
            return self.keep(index, argument, landing);
        }
        self.needs_edit = true;
        let name = &after.name;
        let instead = landing.map(|it| format!(", so its value would go to `{}`", new.0[it].name)).unwrap_or_default();
        match argument.passing {
            Passing::Position(_) if after.kind == KeywordOnly => {
                self.differ(PositionalToKeyword, format!("`{name}` must now be passed by keyword{instead}."));
            }
            Passing::Position(position) if !is_variadic(after) => {
                self.differ(
                    Reordered,
                    format!("`{name}` moved from place {} to {}{instead}.", position + 1, heir.index + 1),
                );
            }
            Passing::Position(_) => self.differ(Reordered, format!("`*{name}` now starts later{instead}.")),
            _ if after.kind == PositionalOnly => {
                self.differ(KeywordToPositional, format!("`{name}` must now be passed by position."));
            }
            _ => {}
        }
        let keyword = matches!(argument.passing, Passing::Keyword(_)).then(|| name.clone());
        self.pieces.push(Piece { keyword, value: Supplied::Argument(index), parameter: Some(heir.index) });
    }

    fn drop(&mut self, argument: &Argument, before: &Parameter, landing: Option<usize>) {
        let name = if let Passing::Keyword(name) = argument.passing { name } else { &before.name };
        let heir = landing.map(|it| format!(", so its value would go to `{}`", self.comparison.new.0[it].name));
        self.differ(Removed, format!("`{name}` was removed{}.", heir.unwrap_or_default()));
        self.needs_edit = true;
        if !is_default(before, argument) {
            let effects = if argument.has_effects { " Nor is it evaluated any more." } else { "" };
            self.judgement.notes.push(format!("What `{name}` asked for, which was not its default, is lost.{effects}"));
        }
    }

    fn rename(&mut self, before: &Parameter, after: &Parameter, ground: Ground) {
        let (old, new) = (&before.name, &after.name);
        let grace = if self.comparison.aliases.contains(old) { " The old name is only tolerated." } else { "" };
        self.differ(Renamed, format!("`{old}` is now `{new}`: {}.{grace}", ground.reason()));
        if let Some((old, new)) = changed_default(before, after) {
            self.judgement
                .notes
                .push(format!("Its default went from `{old}` to `{new}`, so check that the value still suits."));
        }
    }

    fn check_type(&mut self, argument: &Argument, before: &Parameter, after: &Parameter) {
        let (Some(old), Some(new), Some(class)) = (&before.annotation, &after.annotation, argument.class) else {
            return;
        };
        if old != new
            && !is_default(after, argument)
            && admits(old, class, argument.text) == Some(true)
            && admits(new, class, argument.text) == Some(false)
        {
            self.differ(TypeChanged, format!("`{}` was `{old}`, and is now `{new}`.", after.name));
            self.give_up(format!("The call passes a `{class}` that the new type does not admit."));
        }
    }

    /// Looks at the parameters that the call leaves to their defaults.
    fn fill_gaps(&mut self, keeps_defaults: bool) {
        let Comparison { old, new, heirs, .. } = self.comparison;
        for (index, after) in new.0.iter().enumerate() {
            if is_variadic(after) || self.pieces.iter().any(|piece| piece.parameter == Some(index)) {
                continue;
            }
            let ancestors =
                old.0.iter().zip(heirs).filter_map(|(it, heir)| Some((it, heir.filter(|it| it.index == index)?)));
            let before = ancestors.min_by_key(|(_, heir)| heir.ground).map(|(before, _)| before);
            let name = &after.name;
            if is_required(after) {
                self.differ(Added, format!("`{name}` is now required."));
            } else if let Some((old, new)) = before.and_then(|before| changed_default(before, after)) {
                self.differ(DefaultChanged, format!("The default of `{name}` was `{old}`, and is now `{new}`."));
                if !keeps_defaults
                    || before.is_some_and(|before| before.name != *name && literal_default(after).is_none())
                {
                    continue;
                }
            } else {
                continue;
            }
            match before.and_then(literal_default) {
                Some(value) => {
                    self.needs_edit = true;
                    self.pieces.push(Piece { keyword: Some(name.clone()), value, parameter: Some(index) });
                }
                None if is_required(after) => self.give_up(format!("Only you can say what `{name}` should be.")),
                None => {}
            }
        }
    }

    /// What is unpacked could hold anything that the call does not pass outright.
    fn doubt_unpacking(&mut self, passings: &[Passing], landings: &[Option<usize>]) {
        let Comparison { old, new, heirs, .. } = self.comparison;
        let is_astray = |(index, before): &(usize, &Parameter)| {
            let as_position = passings.contains(&Passing::Unpacked) && before.kind <= VarPositional;
            let as_keyword = passings.contains(&Passing::UnpackedKeywords)
                && before.kind > PositionalOnly
                && before.kind != VarPositional;
            let lands =
                |passing| new.landing(passing).is_some_and(|it| heirs[*index].is_some_and(|heir| heir.index == it));
            !landings.contains(&Some(*index))
                && ((as_position && !lands(Passing::Position(*index)))
                    || (as_keyword && !lands(Passing::Keyword(&before.name))))
        };
        let was_required = |index| {
            old.0.iter().zip(heirs).any(|(it, heir)| is_required(it) && heir.is_some_and(|heir| heir.index == index))
        };
        let is_passed = |index| self.pieces.iter().any(|piece| piece.parameter == Some(index));
        let required = new
            .0
            .iter()
            .enumerate()
            .filter(|&(index, it)| is_required(it) && !was_required(index) && !is_passed(index));
        let names: Vec<String> = old
            .0
            .iter()
            .enumerate()
            .filter(is_astray)
            .chain(required)
            .map(|(_, it)| format!("`{}`", it.name))
            .collect();
        if !names.is_empty() {
            self.doubt(format!(
                "The text does not show what is unpacked into the call. Check it for {}.",
                names.join(", ")
            ));
        }
    }

    fn conclude(mut self, arguments: &[Argument]) -> Judgement {
        if self.needs_edit && self.judgement.verdict != Verdict::Broken {
            match self.arrange(arguments) {
                Ok(pieces) => self.judgement.verdict = Verdict::Mend(pieces),
                Err(why) => self.give_up(why),
            }
        }
        self.judgement
    }

    /// Leaves by position what can stay so, and names the rest, unless a parameter can be reached only by position.
    fn arrange(&mut self, arguments: &[Argument]) -> Result<Vec<Piece>, String> {
        let (new, mut pieces) = (&self.comparison.new, std::mem::take(&mut self.pieces));
        let by_position = |piece: &Piece| match (piece.parameter, &piece.value) {
            (Some(index), _) => (!takes_keyword(&new.0[index]) && new.0[index].kind != VarKeyword).then_some(index + 1),
            (None, Supplied::Argument(index)) if arguments[*index].passing == Passing::Unpacked => {
                Some(arguments.iter().filter(|it| matches!(it.passing, Passing::Position(_))).count())
            }
            (None, _) => None,
        };
        let forced = pieces.iter().filter_map(by_position).max().unwrap_or(0).min(new.0.len());
        let mut arranged = Vec::new();
        for (index, parameter) in new.0.iter().enumerate().take_while(|(_, it)| it.kind <= VarPositional) {
            let stays =
                |piece: &mut Piece| piece.parameter == Some(index) && (index < forced || piece.keyword.is_none());
            if index >= forced && !pieces.first_mut().is_some_and(stays) {
                break;
            }
            let count = arranged.len();
            arranged.extend(pieces.extract_if(.., stays).map(|piece| Piece { keyword: None, ..piece }));
            if arranged.len() == count && takes_position(parameter) {
                let why = || {
                    format!("A later argument goes by position, and there is no value to put for `{}`.", parameter.name)
                };
                arranged.push(Piece {
                    keyword: None,
                    value: literal_default(parameter).ok_or_else(why)?,
                    parameter: Some(index),
                });
            }
        }
        for piece in pieces {
            let name =
                piece.parameter.map(|index| &new.0[index]).filter(|it| takes_keyword(it)).map(|it| it.name.clone());
            arranged.push(Piece { keyword: piece.keyword.or(name), ..piece });
        }
        let order = arranged
            .iter()
            .filter_map(|piece| if let Supplied::Argument(index) = piece.value { Some(index) } else { None });
        if !order.filter(|&index| arguments[index].has_effects).is_sorted() {
            self.judgement.notes.push("Its arguments are now evaluated in another order.".into());
        }
        Ok(arranged)
    }
}

fn is_default(parameter: &Parameter, argument: &Argument) -> bool {
    parameter.default.as_ref().is_some_and(|default| are_alike(default, argument.text))
}

/// A stub's `...` says nothing of the value.
fn changed_default<'p>(before: &'p Parameter, after: &'p Parameter) -> Option<(&'p str, &'p str)> {
    let (old, new) = (before.default.as_deref()?, after.default.as_deref()?);
    (old != "..." && new != "..." && !are_alike(old, new)).then_some((old, new))
}

fn literal_default(parameter: &Parameter) -> Option<Supplied> {
    let default = parameter.default.as_ref().filter(|default| !default.contains(['\n', '\r']))?;
    // The brackets prove that it is one whole expression, with no comment.
    let is_whole =
        parse(&format!("[{default}]")).is_some_and(|it| it.as_list_expr().is_some_and(|list| list.elts.len() == 1));
    (is_whole && parse(default).is_some_and(|it| is_literal(&it))).then(|| Supplied::Literal(default.clone()))
}
