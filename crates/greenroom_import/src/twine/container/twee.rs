//! Twee 3: passages under `:: Name [tags] {metadata}` rows.

use std::ops::Range;

use greenroom_story::Diagnostic;
use serde_json::Value as Json;

use super::{Passage, Reader, Tale};

pub(super) fn read(reader: &mut Reader) -> Tale {
    let (text, mut tale) = (reader.text, Tale::default());
    let starts_row = |at: &usize| *at == 0 || text[..*at].ends_with(['\n', '\r']);
    let mut starts = Vec::from_iter(
        text.match_indices("::")
            .map(|(at, _)| at)
            .filter(starts_row),
    );
    starts.push(text.len());
    if let Some(first) = text[..starts[0]].find(|it: char| !it.is_whitespace()) {
        let warning = Diagnostic::warning("syntax", "this text is in no passage, and is left out");
        reader.report(
            first..first + 1,
            warning,
            "put a row such as `:: Start` above it",
        );
    }
    if text.trim().is_empty() {
        let warning = Diagnostic::warning("syntax", "this file is empty");
        reader.report(0..0, warning, "write a passage, or export the story again");
    }
    for pair in starts.windows(2) {
        let (start, end) = (pair[0], pair[1]);
        let row_end = text[start..end]
            .find(['\n', '\r'])
            .map_or(end, |at| start + at);
        let (name, tags) = header(reader, start + 2..row_end);
        let typed = text[row_end..end].trim_start_matches(['\n', '\r']);
        let body = end - typed.len() + usize::from(typed.starts_with("\\::"))..end;
        let unescaped = text[body.clone()].replace("\n\\::", "\n::");
        // The backslash is counted with the end of the row before it.
        let escape = |rest: &str| {
            let after = rest.strip_prefix('\r').unwrap_or(rest);
            (after.starts_with("\n\\::")).then(|| rest.len() - after.len() + 2)
        };
        let passage = reader.passage((&name, start..row_end), tags, (&unescaped, body), escape);
        match &*passage.name {
            "" => {
                let warning =
                    Diagnostic::warning("syntax", "this passage has no name, and is left out");
                reader.report(start..row_end, warning, "write its name after the `::`");
            }
            "StoryTitle" => tale.title = Some(passage.text.trim().into()),
            "StoryData" => story_data(reader, &passage, &mut tale),
            _ => tale.passages.push(passage),
        }
    }
    tale
}

/// The name and the tags. The metadata only places the passage on Twine's map.
fn header(reader: &mut Reader, row: Range<usize>) -> (String, Vec<String>) {
    let (mut name, mut tags, mut is_closed) = (String::new(), None::<String>, true);
    let mut characters = reader.text[row.clone()].chars();
    while let Some(character) = characters.next() {
        match (character, &mut tags) {
            ('\\', tags) => tags.as_mut().unwrap_or(&mut name).extend(characters.next()),
            ('{', None) => break,
            ('[', None) => (tags, is_closed) = (Some(String::new()), false),
            (']', Some(_)) => {
                is_closed = true;
                break;
            }
            (_, tags) => tags.as_mut().unwrap_or(&mut name).push(character),
        }
    }
    if !is_closed {
        let warning = Diagnostic::warning("syntax", "these tags are never closed");
        reader.report(row, warning, "end them with `]`, or write `\\[` in a name");
    }
    let tags = tags.unwrap_or_default();
    (name, tags.split_whitespace().map(String::from).collect())
}

fn story_data(reader: &mut Reader, passage: &Passage, tale: &mut Tale) {
    match serde_json::from_str::<Json>(&passage.text) {
        Ok(data) => {
            let field = |key: &str| Some((data[key].as_str()?.trim().to_owned(), passage.span));
            tale.format = field("format").or(Some((String::new(), passage.span)));
            tale.start = field("start");
        }
        Err(error) => {
            let message = format!("`StoryData` is not JSON, and is left out: {error}");
            let warning = Diagnostic::warning("syntax", message);
            reader.report(
                passage.span.range(),
                warning,
                "mend it, or export the story again",
            );
        }
    }
}
