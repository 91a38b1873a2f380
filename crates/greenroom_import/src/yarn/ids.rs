//! An id for every line: its `#line:` tag, or else one made from its node's title and its text.
//!
//! A derived id depends on no position, file name or other line, so edits elsewhere leave it be.
//! Only lines with the very same text in one node are told apart by their order. Saves,
//! translations and voice files are keyed by these ids: the recipe must never change.

use std::borrow::Cow;
use std::collections::HashMap;

use super::problem::{Code, Problem, Problems};
use super::syntax::{Line, LineIndex, Node, Script};
use crate::derived_ids::{self, DerivedIds, hash, shorten};

pub(super) const LINE_TAG: &str = "line:";
pub(super) const SHADOW_TAG: &str = "shadow:";

/// The derived id of each line of each script; a tagged line's entry is unused.
pub(super) struct Ids(Vec<Vec<u64>>);

impl Ids {
    pub fn derive(scripts: &[Script]) -> Self {
        let tags = scripts.iter().flat_map(|script| {
            let lines = script.lines.iter();
            lines.filter_map(|line| script.tag(line, LINE_TAG))
        });
        let mut derived = DerivedIds::avoiding(tags.map(|tag| tag.text));
        let mut of_script = |script: &Script| {
            let mut ids = vec![0; script.lines.len()];
            for node in &script.nodes {
                let scope = scope(node);
                for index in node.lines.range() {
                    let line = &script.lines[index];
                    if script.tag(line, LINE_TAG).is_some() {
                        continue;
                    }
                    ids[index] = derived.next(scope, script.slice(line.text.span));
                }
            }
            ids
        };
        Self(scripts.iter().map(&mut of_script).collect())
    }

    /// A line's id. It is borrowed if the line is tagged, and owned if it is derived.
    pub fn of<'s>(&self, file: usize, script: &Script<'s>, line: LineIndex) -> Cow<'s, str> {
        match script.tag(&script.lines[line], LINE_TAG) {
            Some(tag) => tag.text.into(),
            None => derived_ids::written(self.0[file][line]).into(),
        }
    }
}

/// Whether an untagged line would have this id, after enough copies of it in other scripts.
pub(super) fn could_derive(script: &Script, index: LineIndex, id: &str) -> bool {
    const MOST_COPIES: u64 = 10_000;
    let (line, mut nodes) = (&script.lines[index], script.nodes.iter());
    let node = nodes.find(|node| node.lines.range().contains(&index));
    let node = node.filter(|_| script.tag(line, LINE_TAG).is_none());
    let content = node.map(|node| hash(scope(node), script.slice(line.text.span)));
    let id = id.strip_prefix('l').map(|it| u64::from_str_radix(it, 16));
    matches!((content, id), (Some(content), Some(Ok(id)))
        if (0..MOST_COPIES).any(|copy| shorten(content, copy) == id))
}

fn scope(node: &Node) -> u64 {
    let title = derived_ids::scope(node.title.text);
    let subtitle = node.header("subtitle").filter(|_| !node.when.is_empty());
    subtitle.map_or(title, |subtitle| hash(title, subtitle.text))
}

/// Checks each line's `#line:` and `#shadow:` tags, and each shadow against its source.
pub(super) fn check_tags(scripts: &[Script], problems: &mut [Problems]) {
    let mut sources: HashMap<&str, Option<&str>> = HashMap::new();
    for (script, problems) in scripts.iter().zip(&mut *problems) {
        for line in &script.lines {
            problems.extend(check_line(script, line));
            sources.extend(
                script
                    .tag(line, SHADOW_TAG)
                    .map(|shadow| (shadow.text, None)),
            );
        }
    }
    if sources.is_empty() {
        return;
    }
    for script in scripts {
        for line in &script.lines {
            if let Some(source) = script
                .tag(line, LINE_TAG)
                .and_then(|id| sources.get_mut(id.text))
            {
                *source = Some(script.slice(line.text.span));
            }
        }
    }
    for (script, problems) in scripts.iter().zip(problems) {
        for line in &script.lines {
            let source = script
                .tag(line, SHADOW_TAG)
                .and_then(|shadow| sources[shadow.text]);
            if let Some(source) = source.filter(|&source| source != script.slice(line.text.span)) {
                problems.push(
                    Problem::error(
                        Code::ShadowText,
                        line.text.span,
                        "a shadow line must have the same text as its source",
                    )
                    .remedy(format!("write `{source}`, or remove the `#shadow:` tag")),
                );
            }
        }
    }
}

fn check_line(script: &Script, line: &Line) -> Option<Problem> {
    let mut ids = script
        .tags_of(line)
        .filter(|tag| tag.text.starts_with(LINE_TAG) || tag.text.starts_with(SHADOW_TAG));
    let first = ids.next()?;
    if let Some(second) = ids.next() {
        return Some(
            Problem::error(
                Code::LineTags,
                second.span,
                "a line has one `#line:` or `#shadow:` tag at most",
            )
            .remedy("remove one"),
        );
    }
    if [LINE_TAG, SHADOW_TAG].contains(&first.text) {
        return Some(
            Problem::error(Code::LineTags, first.span, "this tag has no id")
                .remedy("write the id after the colon, or remove the tag"),
        );
    }
    let insert = script
        .inserts_of(line.text)
        .first()
        .filter(|_| first.text.starts_with(SHADOW_TAG))?;
    Some(
        Problem::error(
            Code::ShadowExpression,
            insert.span,
            "a shadow line cannot hold an expression",
        )
        .remedy("remove the `#shadow:` tag"),
    )
}
