//! Chooses what the state remembers an arm by, so that `once` and salience survive edits.
//!
//! An arm with an id has that one mark. Any other has a mark for its first lines and, where
//! those could change with their text, one for its effects and one for its neighbours. It counts
//! as the same arm while any of them is unchanged. Saves hold marks, so their recipe must never
//! change. After a larger edit, `state::recognition` finds the arm and moves what was under them.

use std::sync::Arc;

use crate::{
    arena::{LineIx, Map, NodeIx, Set},
    code::Code,
    fingerprint::Fingerprint,
    graph::{Graph, Kind, Line},
    runner::outline::describe,
};

const MOST_LINES: usize = 2;

pub(super) fn assign(graph: &mut Graph, code: &Code) {
    for talk in graph.talks.indices() {
        let nodes = graph.talks[talk]
            .iter()
            .flat_map(|root| graph.subtree(*root));
        let arms: Vec<_> = nodes.filter(|node| is_remembered(graph, *node)).collect();
        if arms.is_empty() {
            continue;
        }
        let name = graph.talks.name(talk).clone();
        let drafts: Vec<_> = arms
            .iter()
            .map(|arm| draft(graph, code, &name, *arm))
            .collect();
        let mut uses: Map<&str, usize> = Map::default();
        for hint in drafts.iter().flat_map(|draft| &draft.hints) {
            *uses.entry(hint).or_default() += 1;
        }
        let mut twins: Map<u64, usize> = Map::default();
        for (node, draft) in arms.into_iter().zip(&drafts) {
            let mut marks = draft.certain.clone();
            if marks.is_empty() {
                let content = graph.subtree(node).fold(Fingerprint::new(), |hash, node| {
                    hash.with(describe(graph, code, node))
                });
                let nth = twins.entry(content.finish()).or_default();
                marks.push(format!("{name}#{:x}.{nth}", content.finish()));
                *nth += 1;
            }
            marks.extend(
                draft
                    .hints
                    .iter()
                    .filter(|hint| uses[hint.as_str()] == 1)
                    .cloned(),
            );
            if let Kind::Arm(arm) = graph.nodes[node].kind {
                graph.arms[arm].marks = marks.into_iter().map(Arc::from).collect();
            }
        }
    }
}

pub(crate) fn is_remembered(graph: &Graph, node: NodeIx) -> bool {
    let Kind::Arm(arm) = graph.nodes[node].kind else {
        return false;
    };
    let parent = graph.nodes[node].parent;
    graph.arms[arm].once
        || matches!(graph.nodes[parent].kind, Kind::Pick)
        || (parent == node && graph.body_of(node).is_member)
}

#[derive(Default)]
struct Draft {
    certain: Vec<String>,
    /// Used only if no other arm of the talk has the same.
    hints: Vec<String>,
}

fn draft(graph: &Graph, code: &Code, talk: &str, node: NodeIx) -> Draft {
    let mut draft = Draft::default();
    let arm = graph.arm(node);
    if let Some(id) = &arm.id {
        draft.certain.push(format!("{talk}.{id}"));
        return draft;
    }
    let lines = graph
        .subtree(node)
        .filter_map(|inner| Some((inner, graph.line_at(inner)?)));
    let mut is_stable = false;
    for (inner, line) in lines.take(MOST_LINES) {
        draft.certain.push(line_mark(graph, node, inner, line));
        is_stable |= !graph.lines[line].id_is_derived;
        if is_stable && inner == node {
            break;
        }
    }
    if !is_stable {
        draft.hints = hints(graph, code, talk, node);
    }
    draft
}

/// Every mark that an arm could have had while it had fewer lines, or untagged ones.
pub(crate) fn possible(graph: &Graph, code: &Code, arm: NodeIx) -> Vec<String> {
    let talk = graph.talks.name(graph.body_of(arm).talk);
    let lines = graph.subtree(arm);
    let lines = lines.filter_map(|inner| Some(line_mark(graph, arm, inner, graph.line_at(inner)?)));
    let own = graph.arm(arm).marks.iter().map(|mark| mark.to_string());
    Vec::from_iter(Set::from_iter(
        own.chain(lines).chain(hints(graph, code, talk, arm)),
    ))
}

fn line_mark(graph: &Graph, arm: NodeIx, inner: NodeIx, line: LineIx) -> String {
    // The depth tells apart nested arms that start with the same line.
    let ancestors = std::iter::successors(Some(inner), |n| Some(graph.nodes[*n].parent));
    let depth = ancestors.take_while(|ancestor| *ancestor != arm).count();
    format!("{depth}:{}", graph.line_id(line))
}

fn hints(graph: &Graph, code: &Code, talk: &str, node: NodeIx) -> Vec<String> {
    let mut hints = Vec::new();
    let mut effects = graph
        .children(node)
        .filter(|n| graph.nodes[*n].kind.is_effect())
        .peekable();
    if effects.peek().is_some() {
        let hash = effects.fold(Fingerprint::new(), |hash, n| {
            hash.with(describe(graph, code, n))
        });
        hints.push(format!("{talk}!{:x}", hash.finish()));
    }
    let body = graph.body_of(node);
    // Lines lie in the order of their nodes.
    let lines_before = |node: NodeIx| graph.lines.items.partition_point(|line| line.node < node);
    let between = |from, to| &graph.lines.items[lines_before(from)..lines_before(to)];
    let line_id = |line: &Line| graph.keys.name(line.id).as_str();
    let before = between(body.root, node).last().map(line_id);
    let after = between(graph.nodes[node].end, graph.nodes[body.root].end)
        .first()
        .map(line_id);
    if before.is_some() || after.is_some() || !body.is_member {
        let hash = Fingerprint::new()
            .with(before.unwrap_or(""))
            .with(after.unwrap_or(""));
        hints.push(format!("{talk}~{:x}", hash.finish()));
    }
    hints
}
