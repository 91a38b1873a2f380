//! One page of a line, with its markup.
//!
//! The whole page is laid out once, a span to each grapheme, and typing changes only their colours.
//! So no word moves as it appears, and Arabic letters have their joined forms from the start.

use super::{
    inline::{self, InlineIcon},
    letters::{Animated, Redrawn, SETTLED, Untyped},
    look::{Look, Weight},
};
use crate::{
    conversation::{PlayerConversation, SpokenLine},
    reading::Reveal,
};
use bevy::{
    prelude::*,
    text::{LetterSpacing, LineHeight, TextLayoutInfo},
};
use greenroom_story::{LineText, MarkupSpan};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const RUBY_SIZE: f32 = 0.5;
const LINE_HEIGHT_WITH_RUBY: f32 = 1.8;
/// The fewest wide characters that a page's last row may have.
const SHORTEST_ROW: usize = 4;
const WORD_JOINER: char = '\u{2060}';

/// Unseen, it keeps an icon's place. It is as wide as the text's size, and has no direction.
const GAP: &str = "—";

/// On an icon that appears when the typewriter has reached this byte.
#[derive(Component)]
pub(super) struct UntypedIcon(usize);

/// Lies over these sections of that text.
#[derive(Component)]
pub(super) struct Anchored {
    text: Entity,
    sections: Range<usize>,
}

pub(super) struct Page<'a> {
    pub line: &'a LineText,
    pub bytes: Range<usize>,
    pub size: f32,
    pub color: Color,
    pub is_typed: bool,
    /// Whether it is set as the theme sets lines, which may be centred.
    pub is_line: bool,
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
            is_line: false,
        }
    }

    pub fn text(&self) -> &'a str {
        self.line.text()[self.bytes.clone()].trim()
    }

    /// The bytes of [`text`](Self::text).
    fn trimmed(&self) -> Range<usize> {
        let start = self.bytes.end - self.line.text()[self.bytes.clone()].trim_start().len();
        start..start + self.text().len()
    }

    /// Its icons, each with the spaces to put before and after it. Markup swallows one of the two
    /// that are written round it, and trimming may take the other.
    fn icons(&self, look: &Look) -> Vec<(InlineIcon, [&'static str; 2])> {
        let (whole, bytes) = (self.line.text(), self.trimmed());
        let icons = inline::on_page(look, self.line, &self.bytes).into_iter();
        Vec::from_iter(icons.map(|mut icon| {
            let is_apart = whole[..icon.at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace);
            let is_word = |c: char| c.is_alphanumeric() && c.width() == Some(1);
            let spaces = [
                icon.at > bytes.end,
                is_apart && whole[icon.at..].starts_with(is_word),
            ];
            icon.at = icon.at.clamp(bytes.start, bytes.end);
            (icon, spaces.map(|has| if has { " " } else { "" }))
        }))
    }

    /// Its text for a screen reader, with its icons in words.
    pub fn spoken(&self, look: &Look) -> String {
        let (mut text, start) = (self.text().to_owned(), self.trimmed().start);
        for (icon, [before, after]) in self.icons(look).into_iter().rev() {
            text.insert_str(icon.at - start, &format!("{before}{}{after}", icon.spoken));
        }
        text
    }

    /// Where its pieces end: at each grapheme that is typed or moves, and where markup changes.
    fn ends(&self, look: &Look, bytes: Range<usize>, spans: &[&MarkupSpan]) -> Vec<usize> {
        let graphemes = self.line.text()[bytes.clone()].grapheme_indices(true);
        let ends = graphemes.map(|(at, grapheme)| bytes.start + at + grapheme.len());
        let is_edge = |at| {
            spans.iter().any(|span| {
                let (range, is_effect) = (span.range(), look.effects.0.contains_key(span.name()));
                range.start == at || range.end == at || (is_effect && range.contains(&at))
            })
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

    /// Spawns a frame with `extra`, and in it the text, which it returns.
    pub fn spawn(
        &self,
        parent: &mut ChildSpawnerCommands,
        look: &Look,
        extra: impl Bundle,
    ) -> Entity {
        let (locale, bytes) = (self.line.locale(), self.trimmed());
        let overlaps = |s: &&MarkupSpan| s.range().start < bytes.end && s.range().end > bytes.start;
        let spans = Vec::from_iter(self.line.spans().iter().filter(overlaps));
        let rubies = Vec::from_iter(spans.iter().filter(|span| span.name() == "ruby"));
        let line_height = match rubies.is_empty() {
            true => look.typeface(locale).line_height,
            false => LINE_HEIGHT_WITH_RUBY,
        };
        let frame = parent.spawn(extra).id();
        let mut commands = parent.commands();
        let empty = look.text_in(locale, "", Weight::Regular, self.size, self.color);
        let mut text = commands.spawn((empty, ChildOf(frame)));
        text.insert_if(look.line_layout(), || self.is_line);
        let mut sections = Sections {
            text: text.id(),
            line_height,
            ends: Vec::new(),
        };

        let last = self.text().grapheme_indices(true).rev().take(SHORTEST_ROW);
        let tail = last.take_while(|(_, it)| it.width() > 1).last();
        let tail = tail.map_or(bytes.end, |(at, _)| bytes.start + at);
        let mut icons = self.icons(look).into_iter().peekable();
        let mut from = bytes.start;
        for end in self
            .ends(look, bytes.clone(), &spans)
            .into_iter()
            .map(Some)
            .chain([None])
        {
            while let Some(icon) = icons.next_if(|it| it.0.at <= from) {
                self.spawn_icon(&mut commands, look, &mut sections, frame, icon);
            }
            let Some(end) = end else { break };
            let covering = spans
                .iter()
                .copied()
                .filter(|span| span.range().contains(&from));
            let (font, color) = self.style(look, covering.clone());
            let piece = sections.push(&mut commands, self.piece(from..end, tail), font, end);
            self.paint(&mut commands.entity(piece), end, color);
            if let Some(mut animated) = Animated::new(look, self.line, from, covering, color) {
                animated.age = if self.is_typed { 0.0 } else { SETTLED };
                commands.entity(piece).insert(animated);
                commands
                    .entity(sections.text)
                    .insert_if_new(Redrawn::default());
            }
            from = end;
        }
        for ruby in rubies {
            self.spawn_ruby(&mut commands, look, &sections, frame, ruby);
        }
        sections.text
    }

    fn paint(&self, piece: &mut EntityCommands, end: usize, color: Color) {
        match self.is_typed {
            true => piece.insert((TextColor(Color::NONE), Untyped { end, color })),
            false => piece.insert(TextColor(color)),
        };
    }

    fn spawn_ruby(
        &self,
        commands: &mut Commands,
        look: &Look,
        sections: &Sections,
        frame: Entity,
        ruby: &MarkupSpan,
    ) {
        let reading = ruby.property("ruby").map(ToString::to_string);
        let (reading, size) = (reading.unwrap_or_default(), self.size * RUBY_SIZE);
        let section = |at| 1 + sections.ends.partition_point(|&end| end <= at);
        let node = Node {
            margin: UiRect::top(look.em(size * -0.25)),
            ..default()
        };
        let anchor = sections.anchor(section(ruby.range().start)..section(ruby.range().end), node);
        let above = commands.spawn((anchor, ChildOf(frame))).id();
        let reading = look.text_in(
            self.line.locale(),
            &reading,
            Weight::Regular,
            size,
            self.color,
        );
        let mut reading = commands.spawn((reading, ChildOf(above)));
        reading.insert(TextLayout::new(Justify::Left, LineBreak::NoWrap));
        self.paint(
            &mut reading,
            ruby.range().end.min(self.trimmed().end),
            self.color,
        );
    }

    fn spawn_icon(
        &self,
        commands: &mut Commands,
        look: &Look,
        sections: &mut Sections,
        frame: Entity,
        (icon, [before, after]): (InlineIcon, [&str; 2]),
    ) {
        let (font, _) = look.font(self.line.locale(), Weight::Regular, self.size);
        // It stays on the row of the word that it goes with.
        let [_, gap, _] = [before, GAP, after].map(|text| {
            sections.push(commands, text.replace(' ', "\u{A0}"), font.clone(), icon.at)
        });
        let wider = (icon.width(look) - 1.0) * self.size * look.settings.text_scale;
        commands
            .entity(gap)
            .insert(LetterSpacing::Px(look.logical_pixels(wider)));
        let node = Node {
            height: look.em(self.size * sections.line_height),
            align_items: AlignItems::Center,
            ..default()
        };
        let section = sections.ends.len() - 1;
        let over = commands.spawn((sections.anchor(section..section + 1, node), ChildOf(frame)));
        let over = over.id();
        let mut holder = commands.spawn((Name::new("Inline icon"), Node::default(), ChildOf(over)));
        holder.insert_if((UntypedIcon(icon.at), Visibility::Hidden), || self.is_typed);
        holder.with_children(|holder| icon.spawn(holder, look, self.size));
    }

    fn style(&self, look: &Look, spans: impl Iterator<Item = &'a MarkupSpan>) -> (TextFont, Color) {
        let (locale, mut color) = (self.line.locale(), self.color);
        let (mut font, _) = look.font(locale, Weight::Regular, self.size);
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
        (font, color)
    }
}

/// The spans of a text, as they are spawned. Its own section comes before them.
struct Sections {
    text: Entity,
    line_height: f32,
    /// The byte of the line at which each ends.
    ends: Vec<usize>,
}

impl Sections {
    fn push(
        &mut self,
        commands: &mut Commands,
        text: String,
        font: TextFont,
        end: usize,
    ) -> Entity {
        self.ends.push(end);
        let height = LineHeight::RelativeToFont(self.line_height);
        let span = (TextSpan(text), font, height, TextColor(Color::NONE));
        commands.spawn((span, ChildOf(self.text))).id()
    }

    fn anchor(&self, sections: Range<usize>, node: Node) -> impl Bundle + use<> {
        let node = Node {
            position_type: PositionType::Absolute,
            justify_content: JustifyContent::Center,
            ..node
        };
        (
            node,
            Visibility::Hidden,
            Anchored {
                text: self.text,
                sections,
            },
        )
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
    icons: Query<(Entity, &UntypedIcon)>,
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
    for (icon, &UntypedIcon(at)) in &icons {
        if at <= reveal.shown() || reveal.is_page_complete() {
            commands
                .entity(icon)
                .try_remove::<UntypedIcon>()
                .try_insert(Visibility::Inherited);
        }
    }
    for mut sign in signs.iter_mut().filter(|_| reveal.is_page_complete()) {
        sign.set_if_neq(Visibility::Inherited);
    }
}

type Placed = (&'static ComputedNode, &'static UiGlobalTransform);

pub(super) fn place_anchored(
    mut anchored: Query<(&Anchored, &ChildOf, &mut Node, &mut Visibility)>,
    texts: Query<&TextLayoutInfo>,
    nodes: Query<Placed>,
) {
    let corner = |(node, at): (&ComputedNode, &UiGlobalTransform)| at.translation - node.size / 2.0;
    for (anchor, frame, mut node, mut visibility) in &mut anchored {
        let (Ok(layout), Ok([text, frame])) = (
            texts.get(anchor.text),
            nodes.get_many([anchor.text, frame.parent()]),
        ) else {
            continue;
        };
        let runs = layout.run_geometry.iter();
        let runs = runs.filter(|run| anchor.sections.contains(&run.section_index));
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
        is_line: true,
        ..Page::whole(prompt.marked_up(), 1.0, look.theme.text)
    }
}
