//! What the `greenroom` command and the editor need to see inside a story. It is no part of the stable API.

mod diagram;
mod flow_writer;
mod fluent_writer;
mod lore;
mod outlook;
mod readings;
mod relevance;
mod script;

pub use crate::fingerprint::fingerprint;
pub use diagram::{Edge, EdgeKind, Figure, Vertex, diagram, diagram_of, standing};
pub use flow_writer::{quoted, write_flow};
pub use fluent_writer::{write_fluent, write_fluent_to_translate};
pub use lore::{FREE_TALK, IMPROVISE, Passage, improvises, passages, speakers};
pub use outlook::{Hope, may_reach};
pub use readings::{Reading, Readings, readings};
pub use relevance::Keys;
pub use script::{ScriptLine, ShownValue, fluent_hazard, script};

use std::time::Duration;

use crate::{
    FactName, LineId, Story, StoryState, TalkName,
    arena::{LineIx, Set},
    graph::Kind,
    later::Due,
    state::random::{Script, Stream},
};

/// A line or an option, and where it is written.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    pub id: &'a LineId,
    pub talk: &'a TalkName,
    pub is_option: bool,
    /// Whether it is a note for a language model, which no player sees.
    pub is_lore: bool,
    pub file: &'a str,
    pub line: usize,
    index: LineIx,
}

impl Written<'_> {
    /// Its speaker and text in the base locale, with expressions in place of their values.
    pub fn text(&self, story: &Story) -> String {
        diagram::spoken(story, self.index)
    }
}

/// Every line and option, in the order written.
pub fn lines(story: &Story) -> impl Iterator<Item = Written<'_>> {
    let (graph, has_lore) = (&story.graph, improvises(story));
    graph.lines.indices().map(move |index| {
        let record = &graph.lines[index];
        let node = &graph.nodes[record.node];
        let (file, line) = story.sources.locate(node.span).unwrap_or_default();
        Written {
            id: graph.keys.name(record.id),
            talk: graph.talks.name(graph.body_of(record.node).talk),
            is_option: matches!(node.kind, Kind::Arm(_)),
            is_lore: has_lore && lore::is_lore(graph.body_of(record.node)),
            file,
            line,
            index,
        }
    })
}

/// The id of each fragment that a line is made of.
pub fn fragment_ids(line: &crate::Line) -> impl Iterator<Item = LineId> {
    line.fragments().map(|fragment| fragment.id().clone())
}

/// The talks that only a game can start: those that no other leads to, and the first of each ring
/// of talks that lead only to one another.
pub fn entries(story: &Story) -> Vec<&TalkName> {
    let graph = &story.graph;
    let targets = |talk| {
        let roots: &Vec<_> = &graph.talks[talk];
        let nodes = roots.iter().flat_map(|root| graph.subtree(*root));
        nodes.filter_map(move |node| graph.leads_to(node))
    };
    // A function, lore, or a talk that needs values, is nothing to start.
    let has_lore = improvises(story);
    let is_start = |body: &&crate::graph::Body| {
        body.parameters.is_empty()
            && (body.tracked || !body.is_counted)
            && !(has_lore && lore::is_lore(body))
    };
    let talks: Set<_> = graph
        .bodies
        .iter()
        .filter(is_start)
        .map(|body| body.talk)
        .collect();
    let led_to: Set<_> = talks.iter().flat_map(|talk| targets(*talk)).collect();
    let (mut reached, mut entries) = (Set::default(), Vec::new());
    for &talk in talks.difference(&led_to).chain(&talks) {
        let mut read = reached.len();
        if reached.insert(talk) {
            entries.push(graph.talks.name(talk));
        }
        while let Some(&talk) = reached.get_index(read) {
            reached.extend(targets(talk));
            read += 1;
        }
    }
    entries
}

/// The facts that steer the flow and that no step sets.
pub fn facts_left_to_the_game(story: &Story) -> Vec<&FactName> {
    let mut facts = relevance::steering_facts(story);
    for node in &story.graph.nodes.items {
        if let Kind::Set(fact, _) = node.kind {
            facts.swap_remove(&fact);
        }
    }
    story
        .code
        .lent_facts()
        .for_each(|fact| _ = facts.swap_remove(&fact));
    for (name, _) in crate::later::promises(&story.code) {
        facts.retain(|fact| story.code.facts.name(*fact) != name);
    }
    facts.sort();
    facts
        .into_iter()
        .map(|fact| story.code.facts.name(fact))
        .collect()
}

/// The facts that can steer a conversation that starts in `talk`, or `None` if that might be any.
pub fn facts_steering<'a>(story: &'a Story, talk: &str) -> Option<Vec<&'a FactName>> {
    let roots = &story.graph.talks[story.graph.find_talk(talk)?];
    let facts = relevance::facts_ahead(story, roots)?;
    Some(
        facts
            .into_iter()
            .map(|fact| story.code.facts.name(fact))
            .collect(),
    )
}

/// The time until the next thing that `set_later` promised lands.
pub fn time_to_consequence(state: &StoryState) -> Option<Duration> {
    let times = state
        .memory
        .later
        .iter()
        .filter_map(|pending| match pending.due {
            Due::After(left) => Some(left),
            Due::OnVisit(_) => None,
        });
    // Some time always passes, so that a search can tell before from after.
    Some(times.min()?.max(Duration::from_millis(1)))
}

/// Makes the story's next random draws give these outcomes, and 0 after them.
pub fn script_draws(state: &mut StoryState, outcomes: Vec<u64>) {
    let script = Script {
        outcomes: Some(outcomes),
        draws: Vec::new(),
    };
    state.random(Stream::Story).script = Some(Box::new(script));
}

/// Leaves the story's random draws to chance, and starts a new record of them.
pub fn count_draws(state: &mut StoryState) {
    state.random(Stream::Story).script = Some(Box::default());
}

/// How many outcomes each draw since [`script_draws`] or [`count_draws`] has had.
pub fn draws(state: &StoryState) -> &[u64] {
    state.streams[Stream::Story as usize]
        .script
        .as_ref()
        .map_or(&[], |script| &script.draws)
}

/// Draws one of `count` outcomes as the story would.
pub fn draw(state: &mut StoryState, count: u64) -> u64 {
    state.random(Stream::Story).below(count.max(1))
}
