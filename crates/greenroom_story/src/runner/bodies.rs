//! Finds the talk, or the member of a group, that a saved runner stood in.

use super::{
    align::is_tree,
    outline::{Item, Shape, id_key, outline},
    saved::SavedBody,
};
use crate::{
    Story, StoryState,
    arena::{NodeIx, Set},
    state::recognition::clear_winner,
};

pub(super) fn keys(items: &[Item]) -> Set<u64> {
    items.iter().map(|item| item.key).collect()
}

/// The saved outline, in which each line whose id is not in the body at `root` goes by its words.
pub(super) fn fitted(story: &Story, saved: &SavedBody, root: NodeIx) -> Vec<Item> {
    let lines = story
        .graph
        .subtree(root)
        .filter_map(|node| story.graph.line_at(node));
    let ids = Set::from_iter(lines.map(|line| id_key(story, line)));
    let mut items = saved.outline.clone();
    for &(index, words) in &saved.words {
        if let Some(item) = items.get_mut(index).filter(|item| !ids.contains(&item.key)) {
            item.key = words;
        }
    }
    items
}

/// Its root.
pub(super) fn find_body(state: &StoryState, saved: &SavedBody) -> Option<NodeIx> {
    if !is_tree(&saved.outline) {
        return None;
    }
    let (story, graph) = (state.story(), &state.story().graph);
    let talk = (state.talk_now(&saved.talk)).and_then(|name| graph.find_talk(&name));
    let by_name = talk.and_then(|talk| match graph.talks[talk][..] {
        [root] if !graph.body_of(root).is_member => Some(root),
        ref members => likest_member(story, saved, members),
    });
    let by_landmark = || {
        let line = saved.landmarks.iter().find_map(|id| graph.find_line(id))?;
        Some(graph.body_of(graph.lines[line].node).root)
    };
    let by_outline = || talk.is_none().then(|| by_outline(state, saved))?;
    by_name.or_else(by_landmark).or_else(by_outline)
}

/// The new talk that has at least half of the saved one's steps, and more than any other has.
fn by_outline(state: &StoryState, saved: &SavedBody) -> Option<NodeIx> {
    let (story, graph) = (state.story(), &state.story().graph);
    let telling = |items: &[Item]| -> Set<u64> {
        let is_telling = |item: &&Item| !matches!(item.shape, Shape::Arm | Shape::Block);
        items.iter().filter(is_telling).map(|it| it.key).collect()
    };
    let scored = graph.bodies.iter().filter_map(|body| {
        if state.knew_both([&saved.talk, graph.talks.name(body.talk)]) {
            return None;
        }
        let earlier = fitted(story, saved, body.root);
        let (was, now) = (
            telling(&earlier),
            telling(&outline(story, body.root, &keys(&earlier))),
        );
        let shared = now.intersection(&was).count();
        let is_like = shared > 0 && shared * 2 >= was.len() && now.len() / 4 <= was.len();
        is_like.then_some(((shared, std::cmp::Reverse(now.len())), body.root))
    });
    clear_winner(scored)
}

/// The member of a group that shares most lines with the saved one, or else has its guard and its
/// place. Any other is different content, which the conversation never entered.
fn likest_member(story: &Story, saved: &SavedBody, members: &[NodeIx]) -> Option<NodeIx> {
    let earlier = keys(&saved.outline);
    let scored = members.iter().enumerate().map(|(index, root)| {
        let now = outline(story, *root, &earlier);
        let is_spoken = |item: &&Item| matches!(item.shape, Shape::Line | Shape::Option);
        let shared = now
            .iter()
            .filter(is_spoken)
            .filter(|item| earlier.contains(&item.key))
            .count();
        let same_guard = now[0].key == saved.outline[0].key;
        let has_id = story.graph.arm(*root).id.is_some();
        let score = (
            now == saved.outline,
            same_guard && has_id,
            shared,
            same_guard && index == saved.member,
        );
        (score, *root)
    });
    scored
        .filter(|(score, _)| *score != (false, false, 0, false))
        .max()
        .map(|(_, root)| root)
}
