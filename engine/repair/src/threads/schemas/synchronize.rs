//! Puts the uses of a shared variable under one lock, or makes it volatile.

use darn_semantics::tree::{Expr, ExprKind, StmtKind};
use darn_semantics::{FieldId, FieldOrigin, Flags};
use darn_syntax::ast::{Member, MethodKind};
use darn_text::{Edit, FileId, Span};

use super::{Lines, Remedy, Scene, listed};
use crate::sketch::Cost;
use crate::threads::routines::{Placed, Routine};

const VOLATILE: Cost = 90;
const METHODS: Cost = 100;
const BLOCKS: Cost = 110;
/// What it adds if the variable is in no race, and for each wider choice of code or further choice of lock.
const NOT_RACING: Cost = 40;
const WIDER: Cost = 4;
const MOST_VARIABLES: usize = 6;
const HINT: &str = "Two threads can use a variable at the same time.";

#[derive(Clone, Copy, PartialEq)]
enum Variable {
    Field(FieldId),
    /// A lambda shares what it captures. The span is that of the declaration.
    Local(FileId, Span),
}

/// The mentions of one variable in one routine, of which there is at least one.
#[derive(Clone)]
struct Uses<'u> {
    routine: &'u Routine<'u>,
    mentions: Vec<&'u Placed<'u, Expr>>,
}

struct Suspect<'u> {
    variable: Variable,
    name: &'u str,
    cost: Cost,
    uses: Vec<Uses<'u>>,
}

fn variable<'u>(scene: &'u Scene, routine: &'u Routine, expression: &Expr) -> Option<(Variable, &'u str)> {
    match &expression.kind {
        ExprKind::Field(access) if expression.constant.is_none() => {
            let field = scene.program.field(access.field);
            let can_change = !field.flags.is_final() || field.ty.is_reference();
            (field.location.is_some() && can_change).then_some((Variable::Field(access.field), &field.name))
        }
        ExprKind::Local(id) if expression.ty.is_reference() => {
            let local = routine.body.local(*id);
            Some((Variable::Local(routine.source.file, local.span), &local.name))
        }
        _ => None,
    }
}

fn suspects<'u>(scene: &'u Scene<'u>) -> Vec<Suspect<'u>> {
    let mut all = Vec::<Suspect>::new();
    let constructs = |routine: &Routine| routine.method.is_some_and(|it| scene.program.method(it).is_constructor());
    for routine in scene.routines.iter().filter(|routine| routine.is_lambda || !constructs(routine)) {
        for mention in &routine.expressions {
            let Some((variable, name)) = variable(scene, routine, mention.node) else { continue };
            let suspect = match all.iter().position(|suspect| suspect.variable == variable) {
                Some(index) => &mut all[index],
                None => all.push_mut(Suspect { variable, name, cost: 0, uses: Vec::new() }),
            };
            match suspect.uses.last_mut().filter(|uses| std::ptr::eq(uses.routine, routine)) {
                Some(uses) => uses.mentions.push(mention),
                None => suspect.uses.push(Uses { routine, mentions: vec![mention] }),
            }
        }
    }
    all.retain_mut(|suspect| {
        let is_on = |lines| suspect.uses.iter().any(|uses| uses.is_on(lines));
        let is_local = matches!(suspect.variable, Variable::Local(..));
        suspect.cost = if is_on(&scene.racing) { 0 } else { NOT_RACING } + if is_local { WIDER } else { 0 };
        (is_on(&scene.racing) || is_on(&scene.sharing)) && suspect.is_shared()
    });
    all.sort_by_key(|suspect| suspect.cost);
    all.truncate(MOST_VARIABLES);
    all
}

impl<'u> Suspect<'u> {
    /// A parameter counts, since other threads may have been given the same object.
    fn is_shared(&self) -> bool {
        let Variable::Local(_, declaration) = self.variable else { return true };
        self.uses.iter().any(|uses| !uses.routine.span.contains(declaration))
    }

    /// Ever more of its uses, each choice with what it costs.
    fn choices(&self, scene: &Scene) -> Vec<(Cost, Vec<Uses<'u>>)> {
        let those = |keeps: &dyn Fn(&Uses) -> bool| self.uses.iter().filter(|it| keeps(it)).cloned().collect();
        let is_workers = |uses: &Uses| !uses.routine.starts_threads(scene.program);
        let sharing: Vec<Uses> = those(&|uses| uses.is_on(&scene.sharing) && is_workers(uses));
        let mut choices = vec![(0, those(&|uses| uses.is_on(&scene.racing) && is_workers(uses)))];
        choices.extend(sharing.iter().map(|uses| (WIDER, vec![uses.clone()])));
        choices.extend([(2 * WIDER, sharing), (3 * WIDER, those(&is_workers)), (4 * WIDER, those(&|_| true))]);
        choices.into_iter().map(|(cost, uses)| (self.cost + cost, uses)).collect()
    }

    /// The locks that some uses are under already.
    fn locks(&self) -> Vec<&'u str> {
        let mut locks = Vec::new();
        for uses in &self.uses {
            locks.extend(uses.mentions.iter().flat_map(|mention| uses.locks_around(mention)));
        }
        locks.sort_unstable();
        locks.dedup();
        locks
    }
}

impl<'u> Uses<'u> {
    fn is_on(&self, lines: &Lines) -> bool {
        self.mentions.iter().any(|mention| lines.touch(self.routine.source, mention.node.span))
    }

    fn locks_around(&self, mention: &Placed<'u, Expr>) -> Vec<&'u str> {
        let locks = mention.path.iter().filter_map(|rung| match &rung.statement().kind {
            StmtKind::Synchronized { lock, .. } => Some(self.routine.source.at(lock.span)),
            _ => None,
        });
        locks.collect()
    }

    /// The variable itself if it always holds one object, and otherwise its owner.
    fn natural_lock(&self, scene: &Scene) -> String {
        let (source, mention) = (self.routine.source, self.mentions[0].node);
        let ExprKind::Field(access) = &mention.kind else { return source.at(mention.span).into() };
        let flags = scene.program.field(access.field).flags;
        match &access.receiver {
            _ if flags.is_final() => source.at(mention.span).into(),
            _ if flags.is_static() => format!("{}.class", scene.program.class(access.field.class).name),
            Some(receiver) if !receiver.implicit => source.at(receiver.span).into(),
            _ if self.routine.method.is_none_or(|it| scene.program.is_subclass(it.class, access.field.class)) => {
                "this".into()
            }
            _ => format!("{}.this", scene.program.class(access.field.class).name),
        }
    }

    /// One block from the first use to the last, or on to the end where that keeps a declaration in scope. In a routine
    /// that starts threads, and so may wait for them, each use gets its own.
    fn wrapped(&self, scene: &Scene, lock: &str, goes_to_end: bool) -> Vec<(FileId, Edit)> {
        let is_open = |mention: &Placed<'u, Expr>| !self.locks_around(mention).contains(&lock);
        let (head, is_apart) = (format!("synchronized ({lock})"), self.routine.starts_threads(scene.program));
        let wrap = |group: &[&Placed<'u, Expr>]| {
            let (first, last) = (&group.first()?.path, &group.last()?.path);
            let (first, last) = first.iter().zip(&**last).take_while(|(a, b)| a.block.span == b.block.span).last()?;
            let end = if goes_to_end { last.block.statements.len() - 1 } else { last.index };
            self.routine.source.wrap(first.block.statements.get(first.index..=end)?, &head)
        };
        let groups = self.mentions.chunks(if is_apart { 1 } else { self.mentions.len() });
        let mut edits: Vec<_> = groups.filter(|it| it.len() > 1 || is_open(it[0])).filter_map(wrap).collect();
        edits.dedup();
        edits
    }
}

pub fn methods(scene: &Scene) -> Vec<Remedy> {
    let heading = |uses: &Uses| {
        let id = uses.routine.method.filter(|_| !uses.routine.is_lambda)?;
        let (syntax, source) = (scene.syntax(id)?, uses.routine.source);
        let MethodKind::Method { result } = &syntax.kind else { return None };
        let start = match syntax.type_parameters.first() {
            Some(first) => source.text[..first.span.start as usize].rfind('<')? as u32,
            None => result.span.start,
        };
        // A thread's whole life under one lock would leave nothing to run side by side.
        let method = scene.program.method(id);
        let fits = !method.flags.contains(Flags::SYNCHRONIZED) && !["run", "call", "main"].contains(&&*method.name);
        fits.then(|| (source.insert(start, "synchronized "), method.name.clone()))
    };
    let remedy = |(cost, uses): (Cost, Vec<Uses>)| {
        let (edits, names): (Vec<_>, Vec<_>) = uses.iter().filter_map(heading).unzip();
        Remedy { cost: METHODS + cost, edits, description: format!("Make {} synchronized.", listed(names)), hint: HINT }
    };
    suspects(scene).iter().flat_map(|suspect| suspect.choices(scene)).map(remedy).collect()
}

pub fn blocks(scene: &Scene) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    for suspect in suspects(scene) {
        let locks: Vec<_> = suspect.locks().into_iter().map(Some).chain([None]).collect();
        for (cost, uses) in suspect.choices(scene) {
            for (&lock, goes_to_end) in locks.iter().flat_map(|lock| [(lock, false), (lock, true)]) {
                let lock_for = |uses: &Uses| lock.map_or_else(|| uses.natural_lock(scene), Into::into);
                let edits = uses.iter().flat_map(|uses| uses.wrapped(scene, &lock_for(uses), goes_to_end)).collect();
                let heads = listed(uses.iter().map(|uses| format!("synchronized ({})", lock_for(uses))));
                let description = format!("Use `{}` inside {heads}.", suspect.name);
                // A lock that other uses hold is the one that was meant.
                let cost = cost + Cost::from(goes_to_end) + if lock.is_some() { METHODS - WIDER } else { BLOCKS };
                remedies.push(Remedy { cost, edits, description, hint: HINT });
            }
        }
    }
    remedies
}

/// For a flag or a result: a field that no routine both reads and writes.
pub fn volatile(scene: &Scene) -> Vec<Remedy> {
    let is_one_way = |uses: &Uses| {
        let written = |it: &Placed<Expr>| match &it.node.kind {
            ExprKind::Assign { target, .. } => Some((target.span, true)),
            ExprKind::CompoundAssign(assign) => Some((assign.target.span, false)),
            ExprKind::Unary { op, operand, .. } if op.assigns() => Some((operand.span, false)),
            _ => None,
        };
        let writes = uses.routine.expressions.iter().filter_map(written);
        let writes: Vec<_> = writes.filter(|(span, _)| uses.mentions.iter().any(|it| it.node.span == *span)).collect();
        writes.is_empty() || writes.len() == uses.mentions.len() && writes.iter().all(|&(_, is_plain)| is_plain)
    };
    let remedy = |suspect: Suspect| {
        let Variable::Field(id) = suspect.variable else { return None };
        let field = scene.program.field(id);
        let FieldOrigin::Declared { member, .. } = field.origin else { return None };
        let Member::Field(syntax) = scene.program.declaration(id.class)?.members.get(member as usize)? else {
            return None;
        };
        let file = field.location?.file;
        let source = scene.routines.iter().map(|routine| routine.source).find(|source| source.file == file)?;
        let edits = vec![source.insert(syntax.declarators.first()?.ty.span.start, "volatile ")];
        let hint = "A thread may never see what another has written.";
        (suspect.cost == 0 && suspect.uses.iter().all(is_one_way)).then(|| Remedy {
            cost: VOLATILE,
            edits,
            description: format!("Make `{}` volatile.", suspect.name),
            hint,
        })
    };
    suspects(scene).into_iter().filter_map(remedy).collect()
}
