//! What a writer has said about a line, in its tags and in comments beside it.

use std::collections::HashMap;

use greenroom_story::decode_source;
use greenroom_story::tools::ScriptLine;

/// The lines of each script that has been asked about.
#[derive(Default)]
pub(super) struct Comments<'a>(HashMap<&'a str, Vec<String>>);

impl<'a> Comments<'a> {
    /// The `//` comments on the lines just above, and at the end of its own.
    pub fn beside(&mut self, line: &ScriptLine<'a>) -> Vec<String> {
        let lines = self
            .0
            .entry(line.written.file)
            .or_insert_with(|| read(line.written.file));
        let Some((own, above)) = lines.get(..line.written.line).and_then(<[_]>::split_last) else {
            return Vec::new();
        };
        let mut comments: Vec<_> = above
            .iter()
            .rev()
            .map_while(|text| text.trim().strip_prefix("//"))
            .collect();
        comments.reverse();
        let mut starts = own.match_indices("//").map(|(at, _)| at);
        comments.extend(
            starts
                .find(|at| !own[..*at].ends_with(['\\', ':']))
                .map(|at| &own[at..]),
        );
        comments
            .iter()
            .map(|text| {
                text.trim_start_matches('/')
                    .split("#line:")
                    .next()
                    .unwrap_or_default()
                    .trim()
                    .to_owned()
            })
            .collect()
    }
}

fn read(path: &str) -> Vec<String> {
    let name = path.to_lowercase();
    let has_comments = [".yarn", ".ink", ".ron"]
        .iter()
        .any(|it| name.ends_with(it));
    let bytes = has_comments.then(|| std::fs::read(path).ok()).flatten();
    let text = bytes.and_then(|bytes| decode_source(path, bytes).ok());
    text.unwrap_or_default()
        .lines()
        .map(str::to_owned)
        .collect()
}

/// The value of a tag, which is empty for a bare one.
pub(super) fn tag<'a>(line: &ScriptLine<'a>, key: &str) -> Option<&'a str> {
    line.tags.iter().find_map(|tag| match tag.split_once(':') {
        Some((name, value)) => (name == key).then_some(value.trim()),
        None => (**tag == *key).then_some(""),
    })
}

pub(super) fn from_tags(line: &ScriptLine) -> impl Iterator<Item = String> {
    let kinds = [
        ("direction", ""),
        ("mood", "Mood: "),
        ("to", "Said to "),
        ("note", ""),
    ];
    kinds
        .into_iter()
        .filter_map(|(key, lead)| Some(format!("{lead}{}", tag(line, key)?)))
}
