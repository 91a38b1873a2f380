//! What a patch does to lists, and to the counts of labels and sequences.

use super::Patch;
use crate::{
    Diagnostic, Story, StoryState,
    arena::Map,
    code::Op,
    source::{Operation, Span},
};

/// The names that are given to the operations that `is_wanted`, each with its first place.
fn named(story: &Story, is_wanted: fn(Operation) -> bool) -> Map<&str, Span> {
    let (code, mut names) = (&story.code, Map::default());
    for (op, span) in &code.ops.items {
        if let Op::Loose(operation, operands) = *op
            && is_wanted(operation)
            && let Some(Op::Literal(name)) = operands.of(&code.lists).first().map(|it| code.op(*it))
            && let Some(name) = name.as_text()
        {
            names.entry(name).or_insert(*span);
        }
    }
    names
}

fn may_read_count(operation: Operation) -> bool {
    matches!(
        operation,
        Operation::Count | Operation::TurnsSince | Operation::Place
    )
}

impl Patch<'_> {
    pub(super) fn items(&self) -> Vec<Diagnostic> {
        let (old, now) = (self.old, &self.new.code.declared_lists);
        let items = old.code.declared_lists.values().flat_map(|it| it.values());
        let gone = items.filter(|it| {
            !now.get(&it.list)
                .is_some_and(|now| now.contains_key(&it.name))
        });
        gone.map(|item| {
            let (list, name) = (&item.list, &item.name);
            let message = format!("the item `{list}.{name}` is gone, so saved lists lose it");
            let remedy = "keep its name, and its list's; if it was cut, all is well".into();
            old.warn(old.declaration(list), "item-gone", message, remedy)
        })
        .collect()
    }

    /// `played` has visited every talk, so a load follows each that was renamed.
    pub(super) fn counts(&self, mut played: StoryState) -> Vec<Diagnostic> {
        let Self { old, new } = *self;
        played.rebind(new.clone());
        let labels = named(old, may_read_count).into_keys().filter_map(|name| {
            let (talk, label) = old.graph.find_place(name)?;
            // A talk that is gone has a warning of its own.
            played.talk_now(old.graph.talks.name(talk))?;
            let (span, now) = (old.graph.nodes[label?].span, played.renamed_place(name));
            let message = format!("the label `{name}` is gone, so saves forget that it was read");
            let remedy = "keep its name; if it was cut, all is well".into();
            let is_gone = new
                .graph
                .find_place(now.as_deref().unwrap_or(name))
                .is_none();
            is_gone.then(|| old.warn(span, "count-gone", message, remedy))
        });
        let kept = named(new, Operation::is_sequence);
        let sequences = named(old, Operation::is_sequence).into_iter();
        let sequences = sequences.filter(|(name, _)| !kept.contains_key(name));
        let sequences = sequences.map(|(_, span)| {
            let message = "these alternatives are not found again, so they start afresh".into();
            let remedy = "give their line the id that `greenroom tag` gives it in the old story; \
                if they were cut, all is well";
            old.warn(span, "count-gone", message, remedy.into())
        });
        labels.chain(sequences).collect()
    }
}
