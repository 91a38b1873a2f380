//! An id for every line: its `#line:` tag, or else one made from its node's title and its text.
//!
//! A derived id depends on no position, file name or other line, so edits elsewhere leave it be.
//! Only lines with the very same text in one node are told apart by their order. Saves,
//! translations and voice files are keyed by these ids: the recipe must never change.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::hash::Hasher;

use fnv::FnvHasher;

use super::problem::{Code, Problem, Problems};
use super::syntax::{Line, LineIndex, Node, Script};

pub(super) const LINE_TAG: &str = "line:";
pub(super) const SHADOW_TAG: &str = "shadow:";

/// Derived ids are `l` and this many hexadecimal digits. The letter makes them Fluent keys.
const DIGITS: usize = 12;

/// The derived id of each line of each script; a tagged line's entry is unused.
pub(super) struct Ids(Vec<Vec<u64>>);

impl Ids {
    pub fn derive(scripts: &[Script]) -> Self {
        // `greenroom tag` writes derived ids down, so a later copy of a line must avoid them.
        let mut taken: HashSet<u64> = scripts
            .iter()
            .flat_map(|script| {
                script
                    .lines
                    .iter()
                    .filter_map(|line| script.tag(line, LINE_TAG))
            })
            .filter_map(|tag| {
                tag.text
                    .strip_prefix('l')
                    .filter(|digits| digits.len() == DIGITS)
            })
            .filter_map(|digits| u64::from_str_radix(digits, 16).ok())
            .collect();
        let mut copies: HashMap<u64, u64> = HashMap::new();
        let mut of_script = |script: &Script| {
            let mut ids = vec![0; script.lines.len()];
            for node in &script.nodes {
                let scope = scope(node);
                for index in node.lines.range() {
                    let line = &script.lines[index];
                    if script.tag(line, LINE_TAG).is_some() {
                        continue;
                    }
                    let content = hash(scope, script.slice(line.text.span));
                    let copy = copies.entry(content).or_default();
                    ids[index] = loop {
                        let id = shorten(content, *copy);
                        *copy += 1;
                        if taken.insert(id) {
                            break id;
                        }
                    };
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
            None => format!("l{:0DIGITS$x}", self.0[file][line]).into(),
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
    let title = hash(FnvHasher::default().finish(), node.title.text);
    let subtitle = node.header("subtitle").filter(|_| !node.when.is_empty());
    subtitle.map_or(title, |subtitle| hash(title, subtitle.text))
}

/// FNV-1a, ended by a byte that no UTF-8 text holds.
fn hash(state: u64, text: &str) -> u64 {
    let mut hasher = FnvHasher::with_key(state);
    hasher.write(text.as_bytes());
    hasher.write_u8(0xff);
    hasher.finish()
}

/// Mixes in which copy this is, and keeps the best-mixed bits.
fn shorten(content: u64, copy: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = content.wrapping_add(copy.wrapping_mul(GOLDEN_RATIO));
    (mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN_RATIO) >> (64 - 4 * DIGITS)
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
