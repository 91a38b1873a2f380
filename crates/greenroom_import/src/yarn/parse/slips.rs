//! Warnings of lines that are valid Yarn, but hardly what their writer meant.

use super::{Parser, is_name};
use crate::yarn::problem::{Code, Problem};
use crate::yarn::syntax::{Span, Word};

/// How many headers may stand between a title and its `---`.
const MOST_HEADERS: usize = 20;

impl Parser<'_> {
    /// The cursor is at the line's end, or at its comment.
    pub(super) fn warn_of_slips(&mut self, text: Word, tags: Span) {
        let cut = self
            .cut_by_comment(text)
            .or_else(|| self.cut_by_tag(text, tags));
        self.problems.extend(cut);
        self.problems.extend(likely_mistake(text));
        if text.text == "---" {
            self.problems.extend(self.missing_node_end());
        }
        let unindented = text.text.trim_start();
        if unindented.len() < text.text.len()
            && ["->", "=>"].iter().any(|it| unindented.starts_with(it))
        {
            self.problems.extend(wide_indent(text));
        }
    }

    /// The cursor is on the line after an option and its body.
    pub(super) fn warn_of_wide_indent(&mut self) {
        if self.cursor.rest().starts_with(is_wide_space) {
            self.problems
                .extend(wide_indent(self.script.word(self.cursor.rest_of_line())));
        }
    }

    fn cut_by_comment(&self, text: Word) -> Option<Problem> {
        if !self.cursor.sees("//")
            || !self.script.source[text.span.end()..self.cursor.at]
                .trim()
                .is_empty()
        {
            return None;
        }
        let span = self.cursor.rest_of_line();
        let comment = self.script.slice(span).trim_start_matches('/');
        let touches =
            text.span.end() == span.start() && comment.starts_with(|c: char| !c.is_whitespace());
        let before_colon = text.text.strip_suffix(':');
        let is_address = touches && before_colon.is_some();
        let leaves_only_a_name = before_colon.is_some_and(is_name);
        let is_aside = breaks_off(text.text)
            && (comment.contains(" //") || touches && comment.ends_with(ENDINGS));
        (is_address || leaves_only_a_name || is_aside).then(|| {
            Problem::warning(
                Code::CutText,
                span,
                "`//` starts a comment, so the player does not see this",
            )
            .remedy("write `\\/\\/` to show it, or give the comment a line of its own")
        })
    }

    fn cut_by_tag(&self, text: Word, tags: Span) -> Option<Problem> {
        let tag = self.script.word(*self.script.tags[tags.range()].first()?);
        let gap = &self.script.source[text.span.end()..tag.span.start()];
        if gap.trim() != "#" || tag.text.contains(':') {
            return None;
        }
        let is_prose = tag.text.starts_with(|c: char| c.is_ascii_digit()) || !gap.ends_with('#');
        (tag.text.ends_with(ENDINGS) || (is_prose && breaks_off(text.text))).then(|| {
            Problem::warning(
                Code::CutText,
                tag.span,
                "`#` starts a tag, so the player does not see this",
            )
            .remedy("write `\\#` to show it")
        })
    }

    /// Before a `---` that was read as a line, the next node's headers were too.
    fn missing_node_end(&self) -> Option<Problem> {
        let above = self.script.lines.iter().rev().take(MOST_HEADERS);
        let mut keys = above.map_while(|line| {
            let (key, _) = self.script.slice(line.text.span).split_once(':')?;
            Some((key.trim_end(), line.text.span))
        });
        let (_, title) = keys.find(|(key, _)| *key == "title")?;
        let message = "the node above has not ended, so this is shown as one of its lines";
        Some(
            Problem::warning(Code::MissingNodeEnd, title, message)
                .remedy("add a line with `===` above this node's headers"),
        )
    }
}

const ENDINGS: [char; 7] = ['.', '!', '?', ',', '。', '！', '？'];

/// Whether a text stops in the middle of a sentence.
fn breaks_off(text: &str) -> bool {
    text.ends_with(|c: char| c.is_alphanumeric() || ",(=".contains(c))
}

fn is_wide_space(character: char) -> bool {
    character.is_whitespace() && !character.is_ascii()
}

fn wide_indent(line: Word) -> Option<Problem> {
    let space = line.text.chars().next()?;
    let message = format!(
        "this line starts with an unusual space (U+{:04X}), which does not indent it",
        u32::from(space)
    );
    let span = Span::new(line.span.start(), line.span.start() + space.len_utf8());
    Some(
        Problem::warning(Code::WideIndent, span, message)
            .remedy("indent it with ordinary spaces or tabs"),
    )
}

/// Text that is valid, but that the writer hardly meant the player to read.
fn likely_mistake(line: Word) -> Option<Problem> {
    if let Some(link) = yarn_1_link(line.text) {
        let remedy = match link.rsplit_once('|') {
            Some((label, node)) => format!(
                "write `-> {}`, with `<<jump {}>>` indented below it",
                label.trim(),
                node.trim()
            ),
            None => format!("write `<<jump {}>>`", link.trim()),
        };
        let message = "this is a Yarn 1 link; since Yarn 2 it leads nowhere and is shown as typed";
        return Some(Problem::warning(Code::Yarn1Link, line.span, message).remedy(remedy));
    }
    let ends_like_command = line.text.ends_with(">>") && !line.text.ends_with("\\>>");
    let starts_like_command = line.text.starts_with("set $") || line.text.starts_with("declare $");
    (ends_like_command || starts_like_command).then(|| {
        Problem::warning(
            Code::LooksLikeCommand,
            line.span,
            "this looks like a command, but is shown to the player",
        )
        .remedy("a command stands between `<<` and `>>`")
    })
}

/// What stands between the brackets of `[[Node]]` or `[[Label|Node]]` at the end of a line.
pub fn yarn_1_link(text: &str) -> Option<&str> {
    let (before, link) = text.strip_suffix("]]")?.rsplit_once("[[")?;
    (!before.ends_with('\\') && !link.is_empty()).then_some(link)
}
