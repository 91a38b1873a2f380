//! The rulebook in a pack, which spares its reader the headers of thousands of rules.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Priority,
    headers::{Concept, Memory, Rule, Rulebook},
    index::Index,
};
use crate::{
    Salience,
    arena::{Ix, NodeIx},
    code::Code,
    graph::Graph,
    pack::{Flaw, ensure, index, records::Constant},
};

/// This is the format, as the rest of `pack::records` is.
#[derive(Serialize, Deserialize)]
pub(crate) enum PackedBark<'a> {
    /// A talk, and how its members are picked.
    Strategy(u32, Salience),
    /// A talk, and its category.
    Concept(u32, &'a str, Priority),
    /// The next rule of the last concept.
    Rule {
        root: u32,
        speaker: Option<&'a str>,
        cooldown: Option<Duration>,
        /// A fact, its value, how long that lasts, and whether it is shared.
        memories: Vec<(&'a str, Constant<'a>, Option<Duration>, bool)>,
        reply: Option<(&'a str, Option<&'a str>)>,
    },
}

fn packed(rule: &Rule) -> PackedBark<'_> {
    let memories = rule.memories.iter();
    let memories = memories.map(|it| (&*it.fact, (&it.value).into(), it.lasts, it.is_shared));
    PackedBark::Rule {
        root: rule.root.get() as u32,
        speaker: rule.speaker.as_deref(),
        cooldown: rule.cooldown,
        memories: memories.collect(),
        reply: (rule.reply.as_ref()).map(|(concept, by)| (&**concept, by.as_deref())),
    }
}

impl Rulebook {
    pub fn packed(&self) -> impl Iterator<Item = PackedBark<'_>> {
        let strategies = self.strategies.iter();
        let strategies = strategies.map(|(talk, it)| PackedBark::Strategy(talk.get() as u32, *it));
        strategies.chain(self.concepts.iter().flat_map(|(talk, it)| {
            let head = PackedBark::Concept(talk.get() as u32, &it.category, it.priority);
            [head].into_iter().chain(it.rules.iter().map(packed))
        }))
    }

    pub fn unpack(&mut self, record: PackedBark, graph: &Graph) -> Result<(), Flaw> {
        const STRAY: &str = "a bark's rule is out of place";
        let talks = graph.talks.items.len();
        match record {
            PackedBark::Strategy(talk, it) => _ = self.strategies.insert(index(talk, talks)?, it),
            PackedBark::Concept(talk, category, priority) => {
                let concept = Concept {
                    category: category.into(),
                    priority,
                    rules: Vec::new(),
                    index: Index::default(),
                };
                let earlier = self.concepts.insert(index(talk, talks)?, concept);
                ensure(earlier.is_none(), "a bark is in it twice")?;
            }
            PackedBark::Rule {
                root,
                speaker,
                cooldown,
                memories,
                reply,
            } => {
                let root: NodeIx = index(root, graph.nodes.items.len())?;
                let (talk, concept) = self.concepts.last_mut().ok_or(Flaw(STRAY))?;
                let body = graph.body_of(root);
                let has_room = concept.rules.len() < graph.talks[*talk].len();
                ensure(body.root == root && body.talk == *talk && has_room, STRAY)?;
                let memories = memories.into_iter();
                let memories = memories.map(|(fact, value, lasts, is_shared)| Memory {
                    fact: fact.into(),
                    value: value.into(),
                    lasts,
                    is_shared,
                });
                concept.rules.push(Rule {
                    root,
                    specificity: graph.arm(root).complexity,
                    speaker: speaker.map(Into::into),
                    cooldown,
                    memories: memories.collect(),
                    reply: reply.map(|(concept, by)| (concept.into(), by.map(Into::into))),
                });
            }
        }
        Ok(())
    }

    pub fn concept_count(&self) -> usize {
        self.concepts.len()
    }

    /// As [`index`](Self::index), for the concept in this place.
    pub fn index_one(&mut self, place: usize, graph: &Graph, code: &Code) {
        let concept = &mut self.concepts[place];
        concept.index = Index::new(graph, code, &concept.rules);
    }
}
