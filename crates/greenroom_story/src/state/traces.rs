//! What a save holds beside its names and ids, to know their owners again after a patch.
//!
//! These names, and the recipes of these hashes, are the file format.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::memory::Memory;
use crate::{
    FactName, LineId, Story, TalkName, Value,
    arena::{LineIx, Map, NodeIx, TalkIx},
    builder::marks::is_remembered,
    code::Fact,
    fingerprint::Fingerprint,
    graph::Kind,
    later::Due,
    runner::outline::{describe, words_key},
};

/// How many of a talk's steps, and how many of each kind of an arm's signs, are kept.
const SAMPLE: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Traces {
    pub enums: Vec<EnumTrace>,
    /// The talks of which anything is remembered.
    pub talks: BTreeMap<TalkName, TalkTrace>,
    /// The name of every talk, hashed and sorted. None of these is another's new name.
    pub names: Vec<u32>,
}

/// What the values of some facts stand for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EnumTrace {
    pub name: Arc<str>,
    pub cases: Vec<(Box<str>, Value)>,
    pub facts: Vec<FactName>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TalkTrace {
    /// Some of its [`steps`], and how many there are.
    pub sample: Vec<[u32; 2]>,
    pub length: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arms: Vec<ArmTrace>,
    /// Each option taken or check tried: its words, and how many lines before it have the same.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub lines: BTreeMap<LineId, (u32, usize)>,
    /// It is known to be missing, as in another chapter, so it is neither guessed at nor reported.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_away: bool,
}

/// An arm that is used up, or has been picked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ArmTrace {
    pub marks: Vec<Arc<str>>,
    /// Those of its signs that no other arm of its talk had.
    pub signs: Signs,
    /// How many arms of its talk had the same content: before it, and in all.
    pub twins: [usize; 2],
}

/// What an arm can be known by.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Signs {
    /// Its guard and all that is in it, whatever the ids of its lines.
    pub content: u32,
    /// Its lines' lasting ids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<u32>,
}

pub(crate) fn hash(field: impl std::fmt::Display) -> u32 {
    Fingerprint::new().with(field).finish() as u32
}

pub(crate) fn words(story: &Story, line: LineIx) -> u32 {
    words_key(story, line) as u32
}

pub(super) fn nodes(story: &Story, talk: TalkIx) -> impl Iterator<Item = NodeIx> {
    let roots = story.graph.talks[talk].iter();
    roots.flat_map(|root| story.graph.subtree(*root))
}

/// The arms of a talk that are `once` or are picked by salience.
pub(crate) fn arms(story: &Story, talk: TalkIx) -> impl Iterator<Item = NodeIx> {
    nodes(story, talk).filter(|node| is_remembered(&story.graph, *node))
}

/// A talk's lines and effects. A line is known by its id or by its words.
pub(super) fn steps(story: &Story, talk: TalkIx) -> impl Iterator<Item = [u32; 2]> {
    let graph = &story.graph;
    nodes(story, talk).filter_map(|node| match graph.line_at(node) {
        Some(line) => Some([hash(graph.line_id(line)), words(story, line)]),
        None => (graph.nodes[node].kind.is_effect())
            .then(|| [hash(describe(graph, &story.code, node)); 2]),
    })
}

impl Signs {
    pub fn of(story: &Story, arm: NodeIx) -> Self {
        let (graph, is_once) = (&story.graph, story.graph.arm(arm).once);
        let (mut signs, mut content) = (Self::default(), Fingerprint::new());
        // The ends of the like arms that the node is in, which tell nested arms apart.
        let mut within = Vec::new();
        for node in graph.subtree(arm) {
            within.retain(|end| node < *end);
            if is_remembered(graph, node) && graph.arm(node).once == is_once {
                within.push(graph.nodes[node].end);
            }
            let place = Fingerprint::new().with(is_once).with(within.len());
            let (kind, step) = (graph.nodes[node].kind, describe(graph, &story.code, node));
            if let Some(line) = graph.line_at(node) {
                content = content.with(words(story, line));
                (signs.words).push(place.with(words(story, line)).finish() as u32);
                if !graph.lines[line].id_is_derived {
                    (signs.ids).push(place.with(graph.line_id(line)).finish() as u32);
                }
            } else if kind.is_effect() {
                signs.effects.push(place.with(&step).finish() as u32);
            }
            content = match kind {
                Kind::Line(_) | Kind::Say(..) => content,
                // Its target may be renamed along with this talk.
                Kind::Jump(_) | Kind::Call(_) | Kind::Go(_) => content.with("go"),
                _ => content.with(step),
            };
        }
        signs.content = content.finish() as u32;
        signs
    }
}

impl Traces {
    /// Adds the traces of what `memory` holds of `story`. Those here are of other stories.
    pub fn add(&mut self, story: &Story, memory: &Memory) {
        let graph = &story.graph;
        let mut enums: Map<&Arc<str>, Vec<FactName>> = Map::default();
        for (name, fact) in &story.code.facts.items {
            if let Fact::Stored {
                of_enum: Some(of_enum),
                ..
            } = fact
            {
                enums.entry(of_enum).or_default().push(name.clone());
            }
        }
        self.enums
            .extend(enums.into_iter().filter_map(|(name, facts)| {
                let (name, cases) = (name.clone(), story.code.enums.get(name)?.clone());
                Some(EnumTrace { name, cases, facts })
            }));
        if graph.bodies.is_empty() {
            return;
        }
        self.names = graph.talk_names().map(hash).collect();
        self.names.sort_unstable();

        let awaited = memory
            .later
            .iter()
            .filter_map(|pending| match &pending.due {
                Due::OnVisit(talk) => Some(talk),
                Due::After(_) => None,
            });
        let named = memory.visits.keys().chain(awaited);
        let talk_of = |node| graph.body_of(node).talk;
        let lines = memory.lines().filter_map(|id| graph.find_line(id));
        let arms = graph
            .nodes
            .indices()
            .filter(|node| is_remembered(graph, *node) && memory.knows(&graph.arm(*node).marks));
        let mut talks = Vec::from_iter(named.filter_map(|name| graph.find_talk(name)));
        talks.extend(lines.map(|line| talk_of(graph.lines[line].node)));
        talks.extend(arms.map(talk_of));
        let counted = memory
            .counts
            .keys()
            .filter_map(|name| graph.find_place(name));
        talks.extend(counted.map(|(talk, _)| talk));
        talks.sort_unstable();
        talks.dedup();
        for talk in talks {
            let trace = TalkTrace::of(story, talk, memory);
            self.talks.insert(graph.talks.name(talk).clone(), trace);
        }
    }
}

impl TalkTrace {
    fn of(story: &Story, talk: TalkIx, memory: &Memory) -> Self {
        let graph = &story.graph;
        let steps = Vec::from_iter(steps(story, talk));
        let sample = steps.iter().step_by(steps.len().div_ceil(SAMPLE).max(1));
        let (mut lines, mut seen) = (BTreeMap::new(), Map::<u32, usize>::default());
        for line in nodes(story, talk).filter_map(|node| graph.line_at(node)) {
            let (id, words) = (graph.line_id(line), words(story, line));
            let before = seen.entry(words).or_default();
            if memory.taken.contains(id) || memory.checks.attempts.contains_key(id) {
                lines.insert(id.clone(), (words, *before));
            }
            *before += 1;
        }
        Self {
            sample: sample.copied().collect(),
            length: steps.len(),
            arms: arm_traces(story, talk, memory),
            lines,
            is_away: false,
        }
    }
}

fn arm_traces(story: &Story, talk: TalkIx, memory: &Memory) -> Vec<ArmTrace> {
    let all = Vec::from_iter(arms(story, talk).map(|arm| (arm, Signs::of(story, arm))));
    let mut owners: Map<u32, Option<NodeIx>> = Map::default();
    let mut alike: Map<u32, usize> = Map::default();
    for (arm, signs) in &all {
        *alike.entry(signs.content).or_default() += 1;
        for sign in signs.words.iter().chain(&signs.effects) {
            let owner = owners.entry(*sign).or_insert(Some(*arm));
            *owner = owner.filter(|owner| owner == arm);
        }
    }
    let (mut traces, mut twins) = (Vec::new(), Map::<u32, usize>::default());
    for (arm, mut signs) in all {
        let (marks, twin) = (
            &story.graph.arm(arm).marks,
            twins.entry(signs.content).or_default(),
        );
        if memory.knows(marks) {
            for list in [&mut signs.words, &mut signs.effects] {
                list.retain(|sign| owners[sign].is_some());
                list.truncate(SAMPLE);
            }
            signs.ids.truncate(SAMPLE);
            traces.push(ArmTrace {
                marks: marks.to_vec(),
                twins: [*twin, alike[&signs.content]],
                signs,
            });
        }
        *twin += 1;
    }
    traces
}
