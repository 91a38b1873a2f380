//! Twison's JSON, and that of Twine's specification.

use std::ops::Range;

use greenroom_story::Diagnostic;
use serde::Deserialize;
use serde_json::{Value as Json, value::RawValue};

use super::{Reader, Tale};

#[derive(Deserialize)]
struct Story<'a> {
    name: Option<String>,
    format: Option<String>,
    /// The specification names the passage, and Twison gives its `pid`.
    start: Option<String>,
    #[serde(default, alias = "startNode")]
    startnode: Json,
    #[serde(borrow)]
    script: Option<&'a RawValue>,
    #[serde(borrow)]
    style: Option<&'a RawValue>,
    #[serde(borrow)]
    passages: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    #[serde(borrow)]
    name: &'a RawValue,
    #[serde(borrow)]
    text: Option<&'a RawValue>,
    #[serde(default)]
    tags: Json,
    #[serde(default, alias = "id")]
    pid: Json,
}

/// A broken export still counts, so that it is told what is wrong with it.
pub(super) fn has_passages(text: &str) -> bool {
    let is_key = |key: &str| {
        (text.match_indices(key))
            .any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'))
    };
    is_key("\"passages\"") && !is_key("\"Packages\"")
}

/// Ids and names are written as numbers or as text.
fn plain(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Null => String::new(),
        Json::Array(items) => Vec::from_iter(items.iter().map(plain)).join(" "),
        other => other.to_string(),
    }
}

fn escape_length(rest: &str) -> Option<usize> {
    let length = match rest.as_bytes() {
        [b'\\', b'r', b'\\', b'n', ..] => 4,
        [
            b'\\',
            b'u',
            b'd' | b'D',
            b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
            ..,
        ] => 12,
        [b'\\', b'u', ..] => 6,
        [b'\\', ..] => 2,
        _ => return None,
    };
    Some(rest.floor_char_boundary(length))
}

pub(super) fn read(reader: &mut Reader) -> Option<Tale> {
    let text = reader.text;
    let story = serde_json::from_str::<Story>(text).map_err(|error| {
        let rows = text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let at = rows.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let error = Diagnostic::error("syntax", format!("this is no Twine story in JSON: {error}"));
        reader.report(at..at + 1, error, "export the story again, with Twison");
    });
    let story = story.ok()?;
    let value = |raw: &RawValue| -> (String, Range<usize>) {
        let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
        let quote = usize::from(raw.get().starts_with('"'));
        let decoded = serde_json::from_str(raw.get()).unwrap_or_default();
        (
            plain(&decoded),
            start + quote..start + raw.get().len() - quote,
        )
    };
    let top = reader.id.span(0..0);
    let mut tale = Tale {
        title: story.name,
        format: story.format.map(|name| (name, top)),
        start: story.start.map(|name| (name, top)),
        passages: Vec::new(),
    };
    let code = [
        ("Story JavaScript", "script", story.script),
        ("Story Stylesheet", "stylesheet", story.style),
    ];
    for (name, tag, raw) in code {
        tale.passages.extend(raw.map(value).map(|(code, at)| {
            reader.passage(
                (name, at.clone()),
                vec![tag.into()],
                (&code, at),
                escape_length,
            )
        }));
    }
    for entry in story.passages {
        let (name, named_at) = value(entry.name);
        if entry.text.is_none() {
            let warning =
                Diagnostic::warning("syntax", format!("the passage `{name}` has no `text`"));
            reader.report(named_at.clone(), warning, "export the story with Twison");
        }
        let (body, at) = entry.text.map_or((String::new(), named_at.clone()), value);
        let tags = plain(&entry.tags)
            .split_whitespace()
            .map(String::from)
            .collect();
        let passage = reader.passage((&name, named_at), tags, (&body, at), escape_length);
        if !entry.pid.is_null() && plain(&entry.pid) == plain(&story.startnode) {
            tale.start = Some((passage.name.clone(), passage.span));
        }
        tale.passages.push(passage);
    }
    Some(tale)
}
