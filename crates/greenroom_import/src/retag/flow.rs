//! Changes a tag in a `.flow.ron` file.

use greenroom_ron::{Edit, Node, append, apply, delete, indent_of, quote};
use greenroom_story::{Diagnostic, read_ron};
use serde::de::IgnoredAny;

use super::{LineSource, Tag};

pub(super) fn set_tag(source: &LineSource, text: &str, tag: Tag) -> Result<String, Diagnostic> {
    // RON would run a comment on past a lone `\r`, which the loader takes as the end of a line.
    if text.contains('\r') && !text.contains('\n') {
        return Ok(set_tag(source, &text.replace('\r', "\n"), tag)?.replace('\n', "\r"));
    }
    read_ron::<IgnoredAny>(&source.file, text)?;
    let root = Node::of(text);
    let line = find(text, &root, source.id.as_str()).ok_or_else(|| source.is_gone())?;
    let wanted = tag.written().map(|it| quote(&it));
    let Some(list) = line.field(text, "tags") else {
        let field = wanted.map(|wanted| add(text, line, format!("tags: [{wanted}]")));
        return Ok(apply(text, field.unwrap_or_default()));
    };
    if !text[list.value.clone()].starts_with('[') {
        let error = Diagnostic::error("syntax", "`tags` is not a list");
        let error = error.at(&source.file, text, list.value.clone());
        return Err(error.with_remedy("write it as `tags: [\"shot:close\"]`"));
    }
    let is_old = |it: &&Node| tag.replaces(&string(text, it));
    let edits = match (list.children.iter().find(is_old), wanted) {
        (None, None) => Vec::new(),
        (None, Some(wanted)) => add(text, list, wanted),
        (Some(old), Some(wanted)) => vec![(old.value.clone(), wanted)],
        (Some(old), None) if is_all_of(text, list, old) => remove(text, line, list),
        // A second tag with this key would take its place.
        (Some(old), None) => return set_tag(source, &apply(text, remove(text, list, old)), tag),
    };
    Ok(apply(text, edits))
}

/// The `Line` step or the option with this id. An arm may have the same id, and is neither.
fn find<'a>(text: &str, node: &'a Node, id: &str) -> Option<&'a Node> {
    let written = &text[node.value.clone()];
    let lines = match node.children.first() {
        Some(_) if written.starts_with("Line") => std::slice::from_ref(node),
        Some(options) if written.starts_with("Choice") => &options.children[..],
        _ => &[],
    };
    let has_id = |line: &&Node| (line.field(text, "id")).is_some_and(|it| string(text, it) == id);
    let within = || node.children.iter().find_map(|it| find(text, it, id));
    lines.iter().find(has_id).or_else(within)
}

/// An id may be a bare number.
fn string(text: &str, node: &Node) -> String {
    let written = &text[node.value.clone()];
    read_ron("", written).unwrap_or_else(|_| written.to_owned())
}

/// Whether a list holds nothing besides `entry`, not even a comment.
fn is_all_of(text: &str, list: &Node, entry: &Node) -> bool {
    let before = &text[list.span().start..entry.value.start];
    let after = &text[entry.value.end..list.comma.unwrap_or(list.value.end)];
    list.children.len() == 1 && !before.contains('/') && !after.contains('/')
}

/// `append` would spread an empty list over lines, and drop a closing comma.
fn add(text: &str, list: &Node, entry: String) -> Vec<Edit> {
    let (at, gap) = match list.children.last() {
        _ if indent_of(text, list.value.end - 1).1 => return append(text, list, &[entry]),
        Some(last) => (last.value.end, ", "),
        None => (list.value.start + 1, ""),
    };
    vec![(at..at, format!("{gap}{entry}"))]
}

/// Takes an entry out with what parts it from a neighbour on its line, and keeps any comment.
fn remove(text: &str, list: &Node, entry: &Node) -> Vec<Edit> {
    let span = entry.span();
    let is_gap = |from: usize, to: usize| {
        let between = text.get(from..to);
        between.is_some_and(|it| it.trim_matches([' ', '\t']) == ",")
    };
    let with_gap = list.children.iter().map(Node::span).find_map(|other| {
        let before = is_gap(other.end, span.start).then_some(other.end..span.end);
        before.or(is_gap(span.end, other.start).then_some(span.start..other.start))
    });
    let comma = (entry.comma).filter(|&comma| text[span.end..comma].contains('/'));
    match (with_gap, comma) {
        (Some(range), _) => vec![(range, String::new())],
        (None, Some(comma)) => vec![(span, String::new()), (comma..comma + 1, String::new())],
        (None, None) => vec![delete(text, entry)],
    }
}
