//! What the nodes that come next are like, for the line that is being gathered.

use super::pieces;
use crate::twine::syntax::{Kind, Node};

/// Whether the nodes have words before their row ends, or `None` if they do not settle it.
pub(super) fn words_ahead(nodes: &[Node]) -> Option<bool> {
    nodes.iter().find_map(|node| match &node.kind {
        Kind::Text(text) | Kind::Verbatim(text) => {
            text.contains(char::is_alphabetic).then_some(true)
        }
        Kind::Print(_) => Some(true),
        Kind::Break | Kind::Wrap | Kind::Include(_) | Kind::Goto(_) => Some(false),
        Kind::If(arms) => {
            let each = Vec::from_iter(arms.iter().map(|(_, body)| words_ahead(body)));
            let is_sure = arms.iter().any(|(when, _)| when.is_none()) && !each.contains(&None);
            (each.contains(&Some(true)).then_some(true)).or(is_sure.then_some(false))
        }
        Kind::Attached(_, body)
        | Kind::Hook {
            body,
            is_hidden: false,
            ..
        } => words_ahead(body),
        _ => None,
    })
}

/// Whether the nodes only show text, so that they can be one variant of a line.
pub(super) fn is_only_text(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| match &node.kind {
        Kind::If(arms) => arms.iter().all(|(_, body)| is_only_text(body)),
        kind => matches!(
            kind,
            Kind::Text(_) | Kind::Verbatim(_) | Kind::Print(_) | Kind::Open(..) | Kind::Close(_)
        ),
    })
}

/// Whether a row starts with words that name no speaker of their own.
pub(super) fn starts_with_speech(nodes: &[Node]) -> bool {
    let first = nodes
        .iter()
        .take(6)
        .find(|it| !matches!(it.kind, Kind::Open(..) | Kind::Close(_)));
    matches!(first.map(|it| &it.kind), Some(Kind::Text(text)) if text.contains(char::is_alphabetic))
        && !starts_with_speaker(nodes)
}

/// Whether the nodes start with `Name:`, in a capital.
pub(super) fn starts_with_speaker(nodes: &[Node]) -> bool {
    let texts = nodes.iter().take(6).map_while(|node| match &node.kind {
        Kind::Text(text) => Some(&text[..text.floor_char_boundary(200)]),
        kind => matches!(kind, Kind::Open(..) | Kind::Close(_)).then_some(""),
    });
    let start = String::from_iter(texts);
    let name = start.trim_start().split_once(": ").map(|(name, _)| name);
    name.is_some_and(|it| it.starts_with(char::is_uppercase) && pieces::is_name(it))
}
