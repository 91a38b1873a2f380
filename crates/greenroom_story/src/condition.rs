//! Conditions that the game, a schedule or an actor asks of the story's facts.

use std::{fmt, sync::Arc};

use crate::{
    Diagnostic, FactName, Story, ValueType,
    arena::{OpIx, Set},
    builder::findings::Findings,
    code::{Callee, Code, Fact, Op, check::Checker, parse::Parser},
    source::Checks,
};

/// A checked bool expression over a story's facts, made by [`Story::condition`].
///
/// It finds facts by name, so it goes on working after the story is reloaded.
#[derive(Clone)]
pub struct Condition(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub code: Code,
    pub root: OpIx,
    facts: Set<FactName>,
    is_pure: bool,
}

impl Condition {
    pub(crate) fn new(story: &Story, text: &str) -> Result<Self, Diagnostic> {
        let mut findings = Findings::default();
        let file = findings.add_file("condition", text.into(), Checks::Strict);
        let expr = Parser::new(text, file.span(0..text.len())).expression();
        let expr = expr.map_err(|(span, error)| findings.place(span, error))?;

        let mut code = Code::default();
        let root = code.pack(&expr);
        for (name, fact) in &mut code.facts.items {
            let known = story.code.facts.items.get(name).and_then(Fact::value_type);
            *fact = known.map_or(Fact::Undeclared, Fact::Outside);
        }
        for (name, callee) in &mut code.functions.items {
            if let Some(game @ Callee::Game(_)) = story.code.functions.items.get(name) {
                *callee = game.clone();
            }
        }
        Checker::new(&code, &story.code, &mut findings).expect(
            root,
            ValueType::Bool,
            "a condition",
        );
        if let Some(error) = findings.list.into_iter().next() {
            return Err(error);
        }

        let mut compiled = Compiled {
            code,
            root,
            facts: Set::default(),
            is_pure: true,
        };
        compiled.note_what_is_read(&story.code);
        Ok(Self(Arc::new(compiled)))
    }

    /// The stored facts that it reads, directly or through derived facts.
    pub fn facts(&self) -> impl Iterator<Item = &FactName> {
        self.0.facts.iter()
    }

    /// Whether it depends on [`facts`](Self::facts) alone: not on visits, chance or the game.
    pub fn is_pure(&self) -> bool {
        self.0.is_pure
    }
}

impl Compiled {
    fn note_what_is_read(&mut self, story: &Code) {
        let is_pure = |callee: &Callee| matches!(callee, Callee::Builtin(f) if f.is_pure());
        let reads_state = |op: &Op| matches!(op, Op::Loose(operation, _) if !operation.is_pure());
        self.is_pure = self.code.functions.items.values().all(is_pure)
            && !self.code.ops.items.iter().any(|(op, _)| reads_state(op));
        for name in self.code.facts.items.keys() {
            match story.facts.items.get(name) {
                Some(Fact::Stored { .. }) => {
                    self.facts.insert(name.clone());
                }
                Some(Fact::Derived(definition, _)) => story.walk(*definition, |op| match *op {
                    Op::Fact(fact) if matches!(story.facts[fact], Fact::Stored { .. }) => {
                        self.facts.insert(story.facts.name(fact).clone());
                    }
                    Op::Call(function, _) => self.is_pure &= is_pure(&story.functions[function]),
                    _ => self.is_pure &= !reads_state(op),
                }),
                _ => {}
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.code.show(self.0.root).fmt(f)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Condition({self})")
    }
}
