//! What is left when every record has been read: the game's declarations, the types of expressions,
//! links that point forward, and the tables that are quicker to make than to store.

use std::{collections::VecDeque, mem::take, ops::Range};

use super::{Draft, code::Wanted};
use crate::{
    Diagnostic, Function, Story,
    arena::{Ix, NodeIx},
    builder::findings::Findings,
    check::read_rules,
    code::{
        Callee, Fact,
        check::{Checker, a},
    },
    graph::{Graph, Kind, Target},
    pack::{Flaw, ensure},
    source::Span,
};

const ITEMS_A_TASK: usize = 2_048;

pub(super) type Tasks = VecDeque<Task>;

/// In the order in which they must be done. A range is of the draft's list of that name.
pub(super) enum Task {
    Talks,
    Declarations,
    Expressions(Range<usize>),
    Starts(Range<usize>),
    Leaps(Range<usize>),
    Checks(Range<usize>),
    Concept(usize),
}

fn misfit(message: &str) -> Diagnostic {
    let message = format!("this pack does not fit the game's facts and functions: {message}");
    Diagnostic::error("pack-misfit", message)
        .with_remedy("declare them in the story as the game does, and pack it again")
}

fn first_error(findings: &Findings) -> Result<(), Diagnostic> {
    let first = findings.list.iter().next();
    first.map_or(Ok(()), |error| Err(misfit(error.message())))
}

/// Whether a `Goto` or a `Go` leads to where the runner can go.
fn lands(graph: &Graph, from: NodeIx) -> bool {
    let kind = |node: NodeIx| graph.nodes.items.get(node.get()).map(|node| node.kind);
    match graph.nodes[from].kind {
        Kind::Goto(to) => {
            matches!(kind(to), Some(Kind::Label(_) | Kind::Anchor(..)))
                && graph.strand_of(to) == graph.strand_of(from)
        }
        Kind::Go(go) => match (graph.goes[go].target, graph.goes[go].anchor) {
            (Target::Named(talk), Some(to)) => {
                matches!(kind(to), Some(Kind::Anchor(..)))
                    && graph.body_of(to).talk == talk
                    && graph.forks_around(to).next().is_none()
            }
            (Target::Named(talk), None) => !graph.talks[talk].is_empty(),
            (Target::Computed(_), anchor) => anchor.is_none(),
        },
        _ => false,
    }
}

impl Draft {
    pub(super) fn tasks(&self) -> Tasks {
        let ranges = |count: usize| {
            let starts = (0..count).step_by(ITEMS_A_TASK);
            starts.map(move |start| start..count.min(start + ITEMS_A_TASK))
        };
        let mut tasks = Tasks::from([Task::Talks, Task::Declarations]);
        tasks.extend(ranges(self.expressions.len()).map(Task::Expressions));
        tasks.extend(ranges(self.starts.len()).map(Task::Starts));
        tasks.extend(ranges(self.leaps.len()).map(Task::Leaps));
        tasks.extend(ranges(self.checks.len()).map(Task::Checks));
        tasks.extend((0..self.story.rules.concept_count()).map(Task::Concept));
        tasks
    }

    pub(super) fn finish(&mut self, task: Task) -> Result<(), Diagnostic> {
        let mut findings = Findings::default();
        let Story {
            graph, code, rules, ..
        } = &mut self.story;
        match task {
            Task::Talks => self.check_talks()?,
            Task::Declarations => {
                self.declare()?;
                self.type_derived_facts(&mut findings);
            }
            Task::Expressions(range) => {
                let mut checker = Checker::resume(code, take(&mut self.derived), &mut findings);
                for &(op, wanted) in &self.expressions[range] {
                    let wanted = match wanted {
                        Wanted::Type(wanted) => Some(wanted),
                        Wanted::ThatOf(fact) if !code.is_loose(op) => code.facts[fact].value_type(),
                        _ => None,
                    };
                    match wanted {
                        Some(wanted) => checker.expect(op, wanted, "a step"),
                        None => _ = checker.infer(op),
                    }
                }
                self.derived = checker.pause();
            }
            Task::Starts(range) => {
                for (&fact, &op) in &self.starts[range] {
                    if self.replaced.contains(&fact) {
                        continue;
                    }
                    let start = code.constant_within(op, &mut self.items_left);
                    let start =
                        start.or(Err(Flaw("a fact's start is too large, or no constant")))?;
                    code.loose_facts.insert(fact, (op, start));
                }
            }
            Task::Leaps(range) => {
                let all_land = self.leaps[range].iter().all(|from| lands(graph, *from));
                ensure(all_land, "a step leads nowhere")?;
            }
            Task::Checks(range) => {
                read_rules(
                    graph,
                    self.checks[range].iter().copied(),
                    code,
                    &mut findings,
                );
            }
            Task::Concept(concept) => rules.index_one(concept, graph, code),
        }
        first_error(&findings)
    }

    fn check_talks(&mut self) -> Result<(), Flaw> {
        ensure(self.room.is_none(), "it has no head")?;
        ensure(self.is_between_bodies(), "a talk has no end")?;
        self.story.texts.seal();
        let graph = &self.story.graph;
        let mut outer = graph.bodies.iter().filter_map(|body| body.within);
        let all_exist = outer.all(|talk| !graph.talks[talk].is_empty());
        ensure(all_exist, "a talk is within one that is not in it")
    }

    /// As with sources, the game's starting value counts unless a source declares the fact.
    fn declare(&mut self) -> Result<(), Diagnostic> {
        let Story {
            code, declarations, ..
        } = &mut self.story;
        for (name, params, returns) in self.declared.functions.drain(..) {
            let index = code.functions.mention(&name);
            code.functions[index] = Callee::Game(Function {
                name: name.into(),
                params,
                takes_any: false,
                returns,
            });
        }
        for (name, default) in self.declared.facts.drain(..) {
            let fact = code.facts.mention(&name);
            let is_placed = declarations
                .get(&*name)
                .is_some_and(|it| *it != Span::default());
            match &code.facts[fact] {
                Fact::Stored { default: own, .. }
                    if is_placed && !code.inferred.contains(&fact) =>
                {
                    let (own, given) = (own.value_type(), default.value_type());
                    if own != given {
                        let (own, given) = (a(own), a(given));
                        return Err(misfit(&format!(
                            "`{name}` is {own}, and the game's is {given}"
                        )));
                    }
                }
                Fact::Stored { .. } | Fact::Undeclared => {
                    let of_enum = None;
                    code.facts[fact] = Fact::Stored { default, of_enum };
                    self.replaced.insert(fact);
                }
                _ => return Err(misfit(&format!("`{name}` is derived or constant"))),
            }
        }
        Ok(())
    }

    fn type_derived_facts(&mut self, findings: &mut Findings) {
        let code = &mut self.story.code;
        let mut checker = Checker::new(code, code, findings);
        let derived = code.facts.indices();
        let derived = derived.filter(|fact| matches!(code.facts[*fact], Fact::Derived(..)));
        let types = Vec::from_iter(derived.map(|fact| (fact, checker.derived_type(fact))));
        self.derived = checker.pause();
        for (fact, found) in types {
            if let Fact::Derived(_, known) = &mut code.facts[fact] {
                *known = found;
            }
        }
    }
}
