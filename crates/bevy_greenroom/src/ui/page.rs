//! One page of a line, with its markup.
//!
//! The whole page is laid out once, a span to each grapheme, and typing changes only their colours.
//! So no word moves as it appears, and Arabic letters have their joined forms from the start.

use super::look::{Look, Weight};
use crate::{
    conversation::{PlayerConversation, SpokenLine},
    reading::Reveal,
};
use bevy::{
    prelude::*,
    text::{LineHeight, TextLayoutInfo},
};
use greenroom_story::{LineText, MarkupSpan};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

const RUBY_SIZE: f32 = 0.5;
const LINE_HEIGHT_WITH_RUBY: f32 = 1.8;
/// The fewest wide characters that a page's last row may have.
const SHORTEST_ROW: usize = 4;
const WORD_JOINER: char = '\u{2060}';

/// On whatever appears when the typewriter has passed the byte `end`.
#[derive(Component)]
pub(super) struct Untyped {
    end: usize,
    color: Color,
}

/// Sits above these sections of that text.
#[derive(Component)]
pub(super) struct Ruby {
    text: Entity,
    sections: Range<usize>,
}

pub(super) struct Page<'a> {
    pub line: &'a LineText,
    pub bytes: Range<usize>,
    pub size: f32,
    pub color: Color,
    pub is_typed: bool,
}

impl<'a> Page<'a> {
    /// All of a line, at once.
    pub fn whole(line: &'a LineText, size: f32, color: Color) -> Self {
        Self {
            line,
            bytes: 0..line.text().len(),
            size,
            color,
            is_typed: false,
        }
    }

    pub fn text(&self) -> &'a str {
        self.line.text()[self.bytes.clone()].trim()
    }

    /// Where its pieces end: at each grapheme if it is typed, and else where markup changes.
    fn ends(&self, bytes: Range<usize>, spans: &[&MarkupSpan]) -> Vec<usize> {
        let graphemes = self.line.text()[bytes.clone()].grapheme_indices(true);
        let ends = graphemes.map(|(at, grapheme)| bytes.start + at + grapheme.len());
        let is_edge = |at| {
            spans
                .iter()
                .any(|s| s.range().start == at || s.range().end == at)
        };
        let kept = ends.filter(|&end| self.is_typed || end == bytes.end || is_edge(end));
        kept.collect()
    }

    /// A piece's text. Chinese and Japanese may break anywhere, which would leave one character
    /// alone on the last row, so those from `tail` on are joined.
    fn piece(&self, bytes: Range<usize>, tail: usize) -> String {
        let mut piece = String::new();
        for (at, grapheme) in self.line.text()[bytes.clone()].grapheme_indices(true) {
            if bytes.start + at > tail {
                piece.push(WORD_JOINER);
            }
            piece.push_str(grapheme);
        }
        piece
    }

    pub fn spawn(&self, parent: &mut ChildSpawnerCommands, look: &Look, extra: impl Bundle) {
        let (whole, locale) = (self.line.text(), self.line.locale());
        let start = self.bytes.end - whole[self.bytes.clone()].trim_start().len();
        let bytes = start..start + self.text().len();
        let overlaps = |s: &&MarkupSpan| s.range().start < bytes.end && s.range().end > start;
        let spans = Vec::from_iter(self.line.spans().iter().filter(overlaps));
        let rubies = Vec::from_iter(spans.iter().filter(|span| span.name() == "ruby"));
        let ends = self.ends(bytes.clone(), &spans);
        let last = self.text().grapheme_indices(true).rev().take(SHORTEST_ROW);
        let tail = last.take_while(|(_, it)| it.width() > 1).last();
        let tail = tail.map_or(bytes.end, |(at, _)| start + at);
        let paint = |piece: &mut EntityCommands, end, color| match self.is_typed {
            true => drop(piece.insert((TextColor(Color::NONE), Untyped { end, color }))),
            false => drop(piece.insert(TextColor(color))),
        };

        parent.spawn(extra).with_children(|frame| {
            let mut text =
                frame.spawn(look.text_in(locale, "", Weight::Regular, self.size, self.color));
            text.with_children(|text| {
                for (from, &end) in [start].into_iter().chain(ends.iter().copied()).zip(&ends) {
                    let covering = spans.iter().filter(|span| span.range().contains(&from));
                    let (font, mut height, color) = self.style(look, covering.copied());
                    if !rubies.is_empty() {
                        height = LineHeight::RelativeToFont(LINE_HEIGHT_WITH_RUBY);
                    }
                    let piece = (TextSpan(self.piece(from..end, tail)), font, height);
                    paint(&mut text.spawn(piece), end, color);
                }
            });
            let text = text.id();
            for ruby in &rubies {
                let reading = ruby.property("ruby").map(ToString::to_string);
                let (reading, size) = (reading.unwrap_or_default(), self.size * RUBY_SIZE);
                // The first section is the text's own, before its spans.
                let section = |at| 1 + ends.partition_point(|&end| end <= at);
                let sections = section(ruby.range().start)..section(ruby.range().end);
                let node = Node {
                    position_type: PositionType::Absolute,
                    justify_content: JustifyContent::Center,
                    margin: UiRect::top(look.em(size * -0.25)),
                    ..default()
                };
                let mut above = frame.spawn((node, Visibility::Hidden, Ruby { text, sections }));
                above.with_children(|above| {
                    let reading = look.text_in(locale, &reading, Weight::Regular, size, self.color);
                    let mut reading = above.spawn(reading);
                    reading.insert(TextLayout::new(Justify::Left, LineBreak::NoWrap));
                    paint(&mut reading, ruby.range().end.min(bytes.end), self.color);
                });
            }
        });
    }

    fn style(
        &self,
        look: &Look,
        spans: impl Iterator<Item = &'a MarkupSpan>,
    ) -> (TextFont, LineHeight, Color) {
        let (locale, mut color) = (self.line.locale(), self.color);
        let (mut font, height) = look.font(locale, Weight::Regular, self.size);
        let typeface = look.typeface(locale);
        for span in spans {
            match (span.name(), &typeface.italic) {
                ("b", _) if typeface.bold != typeface.regular => {
                    font = font.with_font(typeface.bold.clone());
                }
                ("i", Some(italic)) => font = font.with_font(italic.clone()),
                ("b" | "i", _) => color = look.theme.accent,
                ("em", _) => {
                    (font, color) = (font.with_font(typeface.bold.clone()), look.theme.accent);
                }
                (name @ ("color" | "colour"), _) => {
                    let asked = span.property(name).map(ToString::to_string);
                    color = asked.and_then(|asked| look.color(&asked)).unwrap_or(color);
                }
                _ => {}
            }
        }
        (font, height, color)
    }
}

/// Shows that a press goes on, once the page is complete.
#[derive(Component)]
pub(super) struct ContinueSign;

pub(super) fn type_out(
    mut commands: Commands,
    reveals: Query<&Reveal, With<PlayerConversation>>,
    mut pieces: Query<(Entity, &Untyped, &mut TextColor)>,
    mut signs: Query<&mut Visibility, With<ContinueSign>>,
) {
    let Some(reveal) = reveals.iter().next() else {
        return;
    };
    for (piece, untyped, mut color) in &mut pieces {
        if untyped.end <= reveal.shown() || reveal.is_page_complete() {
            color.0 = untyped.color;
            commands.entity(piece).try_remove::<Untyped>();
        }
    }
    for mut sign in signs.iter_mut().filter(|_| reveal.is_page_complete()) {
        sign.set_if_neq(Visibility::Inherited);
    }
}

type Placed = (&'static ComputedNode, &'static UiGlobalTransform);

pub(super) fn place_ruby(
    mut rubies: Query<(&Ruby, &ChildOf, &mut Node, &mut Visibility)>,
    texts: Query<&TextLayoutInfo>,
    nodes: Query<Placed>,
) {
    let corner = |(node, at): (&ComputedNode, &UiGlobalTransform)| at.translation - node.size / 2.0;
    for (ruby, frame, mut node, mut visibility) in &mut rubies {
        let (Ok(layout), Ok([text, frame])) = (
            texts.get(ruby.text),
            nodes.get_many([ruby.text, frame.parent()]),
        ) else {
            continue;
        };
        let runs = layout.run_geometry.iter();
        let runs = runs.filter(|run| ruby.sections.contains(&run.section_index));
        // If its base wraps, it stays over the first part.
        let join = |a: Rect, b: Rect| if a.min.y == b.min.y { a.union(b) } else { a };
        let Some(base) = runs.map(|run| run.bounds).reduce(join) else {
            continue;
        };
        let scale = text.0.inverse_scale_factor;
        let at = (base.min + corner(text) - corner(frame)) * scale;
        let place = (px(at.x), px(at.y), px(base.width() * scale));
        if (node.left, node.top, node.width) != place {
            (node.left, node.top, node.width) = place;
            *visibility = Visibility::Inherited;
        }
    }
}

/// The last page of the line that led to some choices.
pub(super) fn prompt_page<'a>(look: &Look, prompt: &'a SpokenLine) -> Page<'a> {
    let last = look.settings.pages(prompt.marked_up()).pop();
    Page {
        bytes: last.unwrap_or_default(),
        ..Page::whole(prompt.marked_up(), 1.0, look.theme.text)
    }
}
