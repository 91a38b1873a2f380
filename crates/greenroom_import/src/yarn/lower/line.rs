//! A line's id, speaker, text, values and tags.

use std::borrow::Cow;
use std::fmt::Write;

use greenroom_story::ValueType;
use greenroom_story::source::{self, BinaryOp, Expr, Speaker};

use super::Lowering;
use crate::rich_text;
use crate::yarn::ids::{LINE_TAG, SHADOW_TAG};
use crate::yarn::parse::yarn_1_link;
use crate::yarn::speaker::{self, Piece};
use crate::yarn::syntax::{Insert, LineIndex, Script, TermKind, Text};

/// With more pieces than this before its colon, a line is a sentence, and has no speaker.
const MOST_PIECES_OF_A_NAME: usize = 16;

impl<'s> Lowering<'_, 's> {
    pub(super) fn line(&self, index: LineIndex) -> source::Line<'s> {
        let typed = &self.script.lines[index];
        let id = self.program.ids.of(self.file, self.script, index);
        let mut line = source::Line::new(id, self.span(typed.text.span));
        line.id_is_derived = matches!(line.id, Cow::Owned(_));
        let tags = self
            .script
            .tags_of(typed)
            .filter(|tag| !tag.text.starts_with(LINE_TAG));
        line.tags = tags.map(|tag| tag.text.into()).collect();

        let inserts = self.script.inserts_of(typed.text);
        line.args = inserts
            .iter()
            .map(|insert| self.expression(insert.value).into())
            .collect();
        let whole = template(self.script, typed.text);
        let split = match &whole {
            Cow::Borrowed(whole) => self.program.cast.split(whole),
            Cow::Owned(whole) => self
                .program
                .cast
                .split(whole)
                .map(|(name, text)| (name.into_owned().into(), text.into_owned().into())),
        };
        let text = split.and_then(|(name, text)| {
            line.speaker = Some(self.speaker(name, inserts, &mut line)?);
            Some(text)
        });
        match self
            .script
            .tag(typed, SHADOW_TAG)
            .filter(|_| line.id_is_derived)
        {
            Some(source) => line.text_of = Some(source.text.into()),
            None => line.text = Some(link_as_text(text.unwrap_or(whole))),
        }
        line
    }

    fn speaker(
        &self,
        name: Cow<'s, str>,
        inserts: &[Insert],
        line: &mut source::Line<'s>,
    ) -> Option<Speaker<'s>> {
        if speaker::is_plain(&name) {
            return Some(Speaker::Named(name));
        }
        let pieces = speaker::pieces(&name);
        match pieces.as_slice() {
            [Piece::Text(name)] => return Some(Speaker::Named(name.clone().into())),
            many if many.len() > MOST_PIECES_OF_A_NAME => return None,
            _ => {}
        }
        let parts = pieces.into_iter().map(|piece| match piece {
            Piece::Text(text) => Expr::literal(text, line.span),
            Piece::Value(position) => {
                let value = inserts[position].value;
                // The value keeps its place, for translations count by it, but must not call twice.
                if self
                    .script
                    .terms_of(value)
                    .iter()
                    .any(|term| matches!(term.kind, TermKind::Call { .. }))
                {
                    line.args[position] = Expr::literal("", line.span).into();
                }
                self.converted(value, ValueType::Text)
            }
        });
        let name = parts.reduce(|name, part| Expr::binary(BinaryOp::Add, name, part))?;
        Some(Speaker::Computed(Box::new(name)))
    }
}

/// A Yarn 1 link has its own warning, and needs no second one as broken markup.
fn link_as_text(text: Cow<'_, str>) -> Cow<'_, str> {
    let Some(link) = yarn_1_link(&text) else {
        return text;
    };
    let before = &text[..text.len() - link.len() - "[[]]".len()];
    format!(r"{before}\[\[{link}\]\]").into()
}

/// A line's text in the story's form: `{0}` for each value, and only the escapes that markup needs.
pub fn template<'s>(script: &Script<'s>, text: Text) -> Cow<'s, str> {
    let typed = script.slice(text.span).trim_start();
    if text.inserts.is_empty() && !typed.contains('\\') {
        return rich_text::to_markup(typed.into());
    }
    let mut template = String::with_capacity(typed.len());
    let mut at = text.span.end() - typed.len();
    for (position, insert) in script.inserts_of(text).iter().enumerate() {
        unescape(&script.source[at..insert.span.start()], &mut template);
        write!(template, "{{{position}}}").expect("a string takes any text");
        at = insert.span.end();
    }
    unescape(&script.source[at..text.span.end()], &mut template);
    rich_text::to_markup(template.into())
}

fn unescape(typed: &str, template: &mut String) {
    let mut characters = typed.chars();
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' {
            characters.next()
        } else {
            None
        };
        if !matches!(escaped, Some('>' | '#' | '/')) {
            template.push(character);
        }
        template.extend(escaped);
    }
}
