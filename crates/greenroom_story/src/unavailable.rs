//! Why an option cannot be taken.

use std::fmt;

use crate::{
    FactName, StoryState, Value,
    arena::{OpIx, Set},
    code::{
        Fact, Op,
        eval::{Access, Evaluator},
    },
    graph::Kind,
    source::BinaryOp,
};

/// Why an option cannot be taken, or may not be. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unavailable {
    /// It is once-only, and has been taken.
    Spent,
    /// This part of its condition is false, with these values of the facts that it reads.
    Condition(String, Vec<(FactName, Value)>),
    /// Its check has been made, and nothing allows another try.
    CheckMade,
    /// It hangs on this part of its condition, which only chance or the game can answer.
    Undecided(String),
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spent => f.write_str("it can be taken once, and has been"),
            Self::Condition(part, facts) => write_failure(f, part, facts),
            Self::CheckMade => {
                f.write_str("its check has been made, and cannot be tried again now")
            }
            Self::Undecided(part) => write!(f, "`{part}` is up to chance or the game"),
        }
    }
}

impl StoryState {
    /// Why the option with this line id would be unavailable now. `None` if it would be available,
    /// or there is no such option. Asking changes nothing.
    pub fn why_unavailable(&self, option: &str) -> Option<Unavailable> {
        let graph = &self.story().graph;
        let line = graph.find_line(option)?;
        let Kind::Arm(arm) = graph.nodes[graph.lines[line].node].kind else {
            return None;
        };
        if self.memory.is_spent(&graph.arms[arm]) {
            return Some(Unavailable::Spent);
        }
        let unknown = match self.undecided_parts(graph.arms[arm].when) {
            Ok(unknown) => unknown,
            Err(part) => {
                let (part, facts) = self.show_parts(&[part]);
                return Some(Unavailable::Condition(part, facts));
            }
        };
        let check = Evaluator::new(self.story(), Access::Read(self)).check_of(line);
        if matches!(check, Ok(Some(check)) if !self.memory.checks.allows(&check)) {
            return Some(Unavailable::CheckMade);
        }
        (!unknown.is_empty()).then(|| Unavailable::Undecided(self.show_parts(&unknown).0))
    }

    /// Of the parts that `and` joins, those that need chance or the game; or else the first that
    /// is false.
    pub(crate) fn undecided_parts(&self, when: Option<OpIx>) -> Result<Vec<OpIx>, OpIx> {
        let story = self.story();
        let (mut parts, mut unknown) = (Vec::from_iter(when), Vec::new());
        while let Some(part) = parts.pop() {
            match *story.code.op(part) {
                Op::Binary(BinaryOp::And, left, right) => parts.extend([right, left]),
                _ => match Evaluator::new(story, Access::Read(self)).holds(Some(part)) {
                    Ok(true) => {}
                    Ok(false) => return Err(part),
                    Err(_) => unknown.push(part),
                },
            }
        }
        Ok(unknown)
    }

    /// The parts as text, and the stored facts that they read.
    pub(crate) fn show_parts(&self, parts: &[OpIx]) -> (String, Vec<(FactName, Value)>) {
        let (code, mut read) = (&self.story().code, Set::default());
        for part in parts {
            code.walk(*part, |op| {
                if let Op::Fact(fact) = *op
                    && matches!(code.facts[fact], Fact::Stored { .. })
                {
                    read.insert(code.facts.name(fact));
                }
            });
        }
        let shown = Vec::from_iter(parts.iter().map(|part| code.show(*part).to_string()));
        let values = (read.into_iter()).filter_map(|name| Some((name.clone(), self.get(name)?)));
        (shown.join(" and "), values.collect())
    }
}

pub(crate) fn write_failure(
    f: &mut fmt::Formatter<'_>,
    part: &str,
    facts: &[(FactName, Value)],
) -> fmt::Result {
    write!(f, "`{part}` is false")?;
    (facts.iter()).try_for_each(|(name, value)| write!(f, "; {name} is {value}"))
}
