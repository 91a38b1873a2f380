//! Changes a hashtag in a Yarn script.

use greenroom_ron::{Edit, apply};
use greenroom_story::Diagnostic;

use super::ids::{Ids, could_derive};
use super::parse::parse;
use super::syntax::{Line, Script, Span};
use crate::retag::{LineSource, Tag};

pub(crate) fn set_tag(source: &LineSource, text: &str, tag: Tag) -> Result<String, Diagnostic> {
    let (script, problems) = parse(text);
    if let Some((span, error)) = problems.into_errors().next() {
        return Err(error.at(&source.file, text, span.range()));
    }
    let line = find(source, &script)?;
    let mut old = script.tags_of(line).filter(|it| tag.replaces(it.text));
    let edits = match tag.written() {
        None => old.map(|old| remove(text, old.span)).collect(),
        Some(wanted) => vec![match old.next() {
            Some(old) => (old.span.range(), wanted),
            None => add(text, line.end as usize, &wanted),
        }],
    };
    Ok(apply(text, edits))
}

/// The id finds a line that has moved. The place finds one whose id also depends on another file,
/// where its node's group has the same words.
fn find<'a>(source: &LineSource, script: &'a Script) -> Result<&'a Line, Diagnostic> {
    let (ids, id) = (Ids::derive(std::slice::from_ref(script)), &source.id);
    let by_id = (0..script.lines.len()).find(|&it| ids.of(0, script, it) == id.as_str());
    let start = start_of_line(script.source, source.line);
    let placed = (script.lines).partition_point(|it| it.text.span.start() < start);
    let end = start_of_line(script.source, source.line + 1);
    let by_place = (script.lines.get(placed))
        .filter(|it| it.text.span.start() < end && could_derive(script, placed, id.as_str()))
        .map(|_| placed);
    match (by_id, by_place) {
        (Some(one), Some(other)) if one != other => {
            let message = "this line cannot be told from another with the same words";
            let span = script.lines[other].text.span.range();
            Err(Diagnostic::error("unknown-line", message)
                .at(&source.file, script.source, span)
                .with_remedy("give each an id with `greenroom tag`"))
        }
        (Some(index), _) | (_, Some(index)) => Ok(&script.lines[index]),
        (None, None) => Err(source.is_gone()),
    }
}

/// Lines count from 1, and a lone `\r` ends one.
fn start_of_line(text: &str, number: usize) -> usize {
    let breaks = text.match_indices(['\r', '\n']).map(|(at, _)| at);
    let ends = breaks.filter(|&at| !text[at..].starts_with("\r\n"));
    let mut starts = std::iter::once(0).chain(ends.map(|at| at + 1));
    starts.nth(number.saturating_sub(1)).unwrap_or(text.len())
}

fn add(text: &str, end: usize, tag: &str) -> Edit {
    // Yarn Spinner would take a comment that touches the tag as part of it.
    let touches = text[end..].starts_with("//");
    let gap = if touches { " " } else { "" };
    (end..end, format!(" #{tag}{gap}"))
}

/// Takes the blank before the tag too, unless what follows needs it.
fn remove(text: &str, tag: Span) -> Edit {
    let hash = text[..tag.start()].rfind('#').unwrap_or(tag.start());
    let start = text[..hash]
        .strip_suffix([' ', '\t'])
        .map_or(hash, str::len);
    let touches = text[tag.end()..].starts_with(['#', '/']);
    (start..tag.end(), if touches { " " } else { "" }.into())
}
