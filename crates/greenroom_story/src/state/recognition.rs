//! Knows traced talks, arms and lines again in a story that has been patched.

use std::{cell::LazyCell, collections::BTreeMap};

use super::traces::{self, ArmTrace, Signs, TalkTrace, Traces, hash};
use crate::{
    LineId, Story, TalkName,
    arena::{Map, NodeIx, Set, TalkIx},
    builder::marks::is_remembered,
};

/// A step that more new talks than this have, such as a goodbye, points to none of them.
const COMMON: usize = 64;

/// What each traced talk is now, and whether that is a guess.
pub(crate) fn talks<'a>(story: &Story, traces: &'a Traces) -> Map<&'a TalkName, (TalkIx, bool)> {
    let graph = &story.graph;
    let new_talks = LazyCell::new(|| {
        let is_new = |talk: &TalkIx| !traces.has_name(graph.talks.name(*talk));
        let mut by_step: Map<u32, Set<(TalkIx, usize)>> = Map::default();
        for talk in graph.talks.indices().filter(is_new) {
            let steps = Vec::from_iter(traces::steps(story, talk));
            for key in steps.iter().flatten() {
                by_step.entry(*key).or_default().insert((talk, steps.len()));
            }
        }
        by_step
    });
    let mut found = Map::default();
    for name in traces.talks.keys() {
        let declared = || graph.find_talk(&story.renames.talk(name)?);
        found.extend((graph.find_talk(name).or_else(declared)).map(|talk| (name, (talk, false))));
    }
    let mut taken = Set::from_iter(found.values().map(|(talk, _)| *talk));
    for (name, trace) in &traces.talks {
        if trace.is_away || found.contains_key(name) {
            continue;
        }
        let having = |keys: &[u32; 2]| keys.map(|key| new_talks.get(&key)).into_iter().flatten();
        let telling = trace
            .sample
            .iter()
            .flat_map(having)
            .filter(|it| it.len() <= COMMON);
        let shared = Set::from_iter(telling.flatten()).into_iter().map(|talk| {
            let has = |keys: &&[u32; 2]| having(keys).any(|talks| talks.contains(talk));
            (*talk, trace.sample.iter().filter(has).count())
        });
        let likely = shared.filter(|((talk, length), shared)| {
            let is_like = shared * 2 >= trace.sample.len() && length / 4 <= trace.length;
            is_like && !taken.contains(talk)
        });
        let scored = likely.map(|((talk, length), shared)| {
            (
                (shared, std::cmp::Reverse(length.abs_diff(trace.length))),
                talk,
            )
        });
        if let Some(talk) = clear_winner(scored) {
            taken.insert(talk);
            found.insert(name, (talk, true));
        }
    }
    found
}

/// The one with the highest score, unless several have it.
pub(crate) fn clear_winner<S: Ord, T>(scored: impl Iterator<Item = (S, T)>) -> Option<T> {
    let mut scored = Vec::from_iter(scored);
    scored.sort_by(|a, b| a.0.cmp(&b.0));
    let (best, winner) = scored.pop()?;
    (scored.last().is_none_or(|(second, _)| *second < best)).then_some(winner)
}

impl Traces {
    pub fn has_name(&self, talk: &str) -> bool {
        self.names.binary_search(&hash(talk)).is_ok()
    }
}

/// The ids that a talk's traced lines have now, unless they are gone.
pub(super) fn lines<'a>(
    story: &'a Story,
    trace: &'a TalkTrace,
    talk: Option<TalkIx>,
) -> impl Iterator<Item = (&'a LineId, Option<&'a LineId>)> {
    let graph = &story.graph;
    let by_words = LazyCell::new(move || {
        let mut by_words: Map<u32, Vec<_>> = Map::default();
        let nodes = talk.into_iter().flat_map(|talk| traces::nodes(story, talk));
        for line in nodes.filter_map(|node| graph.line_at(node)) {
            let twins = by_words.entry(traces::words(story, line)).or_default();
            twins.push(graph.line_id(line));
        }
        by_words
    });
    trace.lines.iter().map(move |(id, (words, twin))| {
        let same_words = || by_words.get(words)?.get(*twin).copied();
        let now = match graph.find_line(id) {
            Some(_) => Some(id),
            None => same_words().filter(|now| !trace.lines.contains_key(*now)),
        };
        (id, now)
    })
}

/// A traced arm, and what it has become.
pub(crate) struct Followed<'a> {
    pub talk: &'a TalkName,
    pub trace: &'a ArmTrace,
    /// None if it is gone, and several if it has been split.
    pub arms: Vec<NodeIx>,
    pub is_guess: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Id(u32),
    Sign(TalkIx, u32),
    Content(TalkIx, u32),
    /// The content of an arm in a talk that is new.
    Moved(u32),
}

/// A story's arms, by what they can be known by.
struct Index(Map<Key, Vec<NodeIx>>);

impl Index {
    fn new(story: &Story, traces: &Traces) -> Self {
        let mut index: Map<Key, Vec<NodeIx>> = Map::default();
        for talk in story.graph.talks.indices() {
            let is_new = !traces.has_name(story.graph.talks.name(talk));
            for arm in traces::arms(story, talk) {
                let signs = Signs::of(story, arm);
                let others = signs.words.iter().chain(&signs.effects);
                let keys = (signs.ids.iter().map(|id| Key::Id(*id)))
                    .chain(others.map(|sign| Key::Sign(talk, *sign)))
                    .chain([Key::Content(talk, signs.content)])
                    .chain(is_new.then_some(Key::Moved(signs.content)));
                for key in Set::from_iter(keys) {
                    index.entry(key).or_default().push(arm);
                }
            }
        }
        Self(index)
    }

    fn get(&self, key: Key) -> &[NodeIx] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }
}

/// The arm that has each mark.
pub(crate) fn owners(story: &Story) -> Map<&str, NodeIx> {
    let graph = &story.graph;
    let arms = graph.nodes.indices().filter(|it| is_remembered(graph, *it));
    arms.flat_map(|arm| graph.arm(arm).marks.iter().map(move |mark| (&**mark, arm)))
        .collect()
}

/// Follows every traced arm. The surer ways go first, so that a guess takes only what is left.
pub(crate) fn arms<'a>(
    story: &Story,
    traces: &'a Traces,
    talks: &Map<&TalkName, (TalkIx, bool)>,
) -> Vec<Followed<'a>> {
    let mut all = Vec::from_iter(traces.talks.iter().flat_map(|(talk, traced)| {
        traced.arms.iter().map(move |trace| Followed {
            talk,
            trace,
            arms: Vec::new(),
            is_guess: false,
        })
    }));
    let (graph, owners) = (&story.graph, LazyCell::new(|| owners(story)));
    let index = LazyCell::new(|| Index::new(story, traces));
    let talk_now = |it: &Followed| talks.get(it.talk).map(|(talk, _)| *talk);
    let marked = |it: &Followed, mark: &str| {
        let own = mark.strip_prefix(it.talk.as_str());
        let own = own.filter(|rest| rest.starts_with(['.', '#', '!', '~']));
        match own.zip(talk_now(it)) {
            Some((rest, now)) => owners.get(&*format!("{}{rest}", graph.talks.name(now))),
            None => owners.get(mark),
        }
        .copied()
    };

    let twins = |it: &Followed| {
        let key = talk_now(it).map(|talk| Key::Content(talk, it.trace.signs.content));
        key.map_or(&[][..], |key| index.get(key))
    };
    // Arms that are alike and have no ids are told apart by their order alone.
    let twins_changed = |it: &Followed| twins(it).len() != it.trace.twins[1];

    let unchanged = |it: &Followed, _: &Set<NodeIx>| {
        let arm = it.trace.marks.first().and_then(|mark| marked(it, mark));
        let is_same = |arm: &NodeIx| {
            graph.arm(*arm).id.is_some() || Signs::of(story, *arm).content == it.trace.signs.content
        };
        let arm = arm.filter(is_same);
        let has_id = |arm| graph.arm(arm).id.is_some() || !it.trace.signs.ids.is_empty();
        (
            Vec::from_iter(arm),
            arm.is_some_and(|arm| !has_id(arm) && twins_changed(it)),
        )
    };
    let by_ids = |it: &Followed, _: &Set<NodeIx>| {
        let ids = it.trace.signs.ids.iter();
        let arms = Set::from_iter(ids.flat_map(|id| index.get(Key::Id(*id))).copied());
        let is_split = arms.len() > 1;
        (Vec::from_iter(arms), is_split)
    };
    let by_content = |it: &Followed, taken: &Set<NodeIx>| {
        let arm = twins(it)
            .get(it.trace.twins[0])
            .filter(|arm| !taken.contains(*arm));
        (Vec::from_iter(arm.copied()), twins_changed(it))
    };
    let by_likeness = |it: &Followed, taken: &Set<NodeIx>| {
        let (signs, is_away) = (&it.trace.signs, traces.talks[it.talk].is_away);
        // How many words, effects and marks each arm shares with it.
        let mut shared: BTreeMap<NodeIx, [usize; 3]> = BTreeMap::new();
        for (kind, list) in [&signs.words, &signs.effects].into_iter().enumerate() {
            let keys = list
                .iter()
                .filter_map(|sign| Some(Key::Sign(talk_now(it)?, *sign)));
            for arm in keys.flat_map(|key| index.get(key)) {
                shared.entry(*arm).or_default()[kind] += 1;
            }
        }
        for arm in it.trace.marks.iter().filter_map(|mark| marked(it, mark)) {
            shared.entry(arm).or_default()[2] += 1;
        }
        shared.retain(|arm, [words, ..]| !taken.contains(arm) && (*words > 0 || !is_away));
        let Some((&best, &[words, ..])) = shared.iter().max_by_key(|(_, shared)| **shared) else {
            return (Vec::new(), false);
        };
        let rivals = shared.values().filter(|[words, ..]| *words > 0).count();
        // Half of a split that took a reward with it must not give that again.
        shared.retain(|arm, [words, effects, _]| *arm == best || *words > 0 && *effects > 0);
        (
            shared.into_keys().collect(),
            rivals != 1 || words < signs.words.len(),
        )
    };
    let moved =
        |it: &Followed, taken: &Set<NodeIx>| match index.get(Key::Moved(it.trace.signs.content)) {
            [arm] if !taken.contains(arm) && !traces.talks[it.talk].is_away => (vec![*arm], true),
            _ => (Vec::new(), false),
        };

    type Way<'w> = &'w dyn Fn(&Followed, &Set<NodeIx>) -> (Vec<NodeIx>, bool);
    let mut taken = Set::default();
    for way in [
        &unchanged as Way,
        &by_ids,
        &by_content,
        &moved,
        &by_likeness,
    ] {
        for it in all.iter_mut().filter(|it| it.arms.is_empty()) {
            (it.arms, it.is_guess) = way(it, &taken);
            taken.extend(&it.arms);
        }
    }
    all
}
