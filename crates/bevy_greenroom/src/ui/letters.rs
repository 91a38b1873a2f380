//! Moving letters, and outlining them.
//!
//! Both change the glyphs that Bevy has laid out, so shaping, direction and wrapping stay as they are.

use super::{
    effects::{Effect, Letter},
    look::{Look, ThemedText},
    theme::contrast::contrast,
};
use crate::{frame::frame_time::frame_length, reading::OpenPanel};
use bevy::{
    prelude::*,
    text::{ComputedTextBlock, PositionedGlyph, TextLayoutInfo},
};
use greenroom_story::{LineText, MarkupSpan};
use std::f32::consts::TAU;
use unicode_segmentation::UnicodeSegmentation;

/// The age, in seconds, of a letter that has always been there.
pub(super) const SETTLED: f32 = 3600.0;
/// The outline's width, and the farthest that a letter strays, in text sizes.
const OUTLINE: f32 = 0.08;
const FARTHEST: f32 = 4.0;
/// In pixels.
const THINNEST: f32 = 1.5;
/// The outline is this many copies of the letter, in a ring.
const COPIES: u8 = 12;

/// On the span of one grapheme under effects.
#[derive(Component)]
pub(super) struct Animated {
    effects: Vec<(Effect, MarkupSpan, usize)>,
    color: Color,
    is_right_to_left: bool,
    pub age: f32,
    /// On screen, in text sizes.
    offset: Vec2,
}

impl Animated {
    /// For the grapheme at the byte `at` of `line`, if any of `spans` is an effect.
    pub fn new<'a>(
        look: &Look,
        line: &LineText,
        at: usize,
        spans: impl Iterator<Item = &'a MarkupSpan>,
        color: Color,
    ) -> Option<Self> {
        let effects = Vec::from_iter(spans.filter_map(|span| {
            let effect = look.effects.0.get(span.name())?.clone();
            let index = index(&line.text()[span.range()], at - span.range().start);
            Some((effect, span.clone(), index))
        }));
        (!effects.is_empty()).then(|| Self {
            effects,
            color,
            is_right_to_left: line.locale().is_right_to_left(),
            age: 0.0,
            offset: Vec2::ZERO,
        })
    }
}

/// How many letters come before the one at the byte `at`, where joined ones count as one.
fn index(text: &str, at: usize) -> usize {
    // Arabic, Syriac, N'Ko and Mongolian are cursive, and Indic scripts hang from one bar.
    let joins = |grapheme: &str| {
        grapheme.starts_with(|c| {
            matches!(c, '\u{600}'..='\u{77F}' | '\u{7C0}'..='\u{7FF}' | '\u{840}'..='\u{A7F}')
                || matches!(c, '\u{1800}'..='\u{18AF}' | '\u{FB50}'..='\u{FDFF}')
                || matches!(c, '\u{FE70}'..='\u{FEFC}')
        })
    };
    let graphemes = text.grapheme_indices(true).take_while(|it| it.0 <= at);
    let joining = graphemes.map(|(_, grapheme)| joins(grapheme));
    let pairs = joining.clone().zip(joining.skip(1));
    pairs.filter(|&pair| pair != (true, true)).count()
}

/// On a text whose glyphs are changed.
#[derive(Component, Default)]
pub(super) struct Redrawn {
    laid_out: Vec<PositionedGlyph>,
}

/// An empty span, whose colour the outline's glyphs take.
#[derive(Component)]
pub(super) struct OutlineInk;

pub(super) fn animate(
    mut letters: Query<(&mut Animated, &mut TextColor), Without<Untyped>>,
    look: Res<Look>,
    time: Res<Time<Real>>,
) {
    for (mut animated, mut shown) in &mut letters {
        animated.age += frame_length(&time).as_secs_f32();
        let (time, age) = match look.is_still {
            true => (0.0, SETTLED),
            false => (time.elapsed_secs_wrapped(), animated.age),
        };
        let (mut offset, mut color) = (Vec2::ZERO, animated.color);
        for (effect, markup, index) in &animated.effects {
            let mut letter = Letter {
                markup,
                index: *index,
                time,
                age,
                offset,
                color,
            };
            effect(&mut letter);
            (offset, color) = (letter.offset, letter.color);
        }
        let onward = if animated.is_right_to_left { -1.0 } else { 1.0 };
        animated.offset = match offset.is_finite() && !look.is_still {
            true => offset.clamp_length_max(FARTHEST) * Vec2::new(onward, -1.0),
            false => Vec2::ZERO,
        };
        shown.0 = color;
    }
}

/// On whatever text appears when the typewriter has passed the byte `end`.
#[derive(Component)]
pub(super) struct Untyped {
    pub end: usize,
    pub color: Color,
}

/// A panel is opaque, and may hold hundreds of lines, so its text has no outline.
pub(super) fn outline_new_text(
    mut commands: Commands,
    look: Res<Look>,
    texts: Query<Entity, Added<ThemedText>>,
    parents: Query<&ChildOf>,
    panels: Query<(), With<OpenPanel>>,
) {
    let Some(color) = look.theme.skin.text_outline else {
        return;
    };
    let is_outside_panels = |&text: &Entity| !panels.contains(parents.root_ancestor(text));
    for text in texts.iter().filter(is_outside_panels) {
        let ink = (OutlineInk, TextSpan::default(), TextColor(color));
        let mut text = commands.entity(text);
        text.insert_if_new(Redrawn::default()).with_child(ink);
    }
}

type Block = (
    &'static mut Redrawn,
    &'static mut TextLayoutInfo,
    &'static ComputedTextBlock,
    &'static ThemedText,
);

pub(super) fn redraw(
    mut texts: Query<Block>,
    spans: Query<(&TextColor, Option<&Animated>)>,
    inks: Query<&TextColor, With<OutlineInk>>,
    look: Res<Look>,
) {
    for (mut redrawn, mut layout, block, themed) in &mut texts {
        if layout.is_changed() || redrawn.is_added() {
            redrawn.laid_out.clone_from(&layout.glyphs);
        }
        let em = look.pixels_per_unit() * look.settings.text_scale * themed.size;
        let sections = block.entities();
        let span = |glyph: &PositionedGlyph| {
            let section = sections.get(glyph.section_index)?;
            spans.get(section.entity).ok()
        };
        let moved = redrawn.laid_out.iter().map(|glyph| {
            let offset = span(glyph).and_then(|it| Some(it.1?.offset));
            PositionedGlyph {
                position: glyph.position + offset.unwrap_or_default() * em,
                ..glyph.clone()
            }
        });
        let glyphs = &mut layout.bypass_change_detection().glyphs;
        glyphs.clear();
        if let Some(ink) = sections.last().and_then(|last| inks.get(last.entity).ok()) {
            // Dark text on a light key would drown in a dark outline.
            let stands_out = |glyph: &PositionedGlyph| {
                let color = span(glyph).map_or(Color::NONE, |it| it.0.0);
                let is_shown = glyph.atlas_info.is_alpha_mask && color.alpha() > 0.5;
                is_shown && contrast(color, ink.0) >= 3.0
            };
            for glyph in moved.clone().filter(stands_out) {
                glyphs.extend((0..COPIES).map(|copy| {
                    let way = Vec2::from_angle(TAU * f32::from(copy) / f32::from(COPIES));
                    PositionedGlyph {
                        position: glyph.position + way * (OUTLINE * em).max(THINNEST),
                        section_index: sections.len() - 1,
                        ..glyph.clone()
                    }
                }));
            }
        }
        glyphs.extend(moved);
    }
}
