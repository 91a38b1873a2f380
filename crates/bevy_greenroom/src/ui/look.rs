//! The theme, the player's settings, the language and the window, put together for drawing.

use super::{DialogueTheme, Typeface, theme::LEAST_CONTRAST};
use crate::{
    reading::ReadingSettings,
    story::{ActiveStory, TextLocale},
};
use bevy::{prelude::*, text::LineHeight, window::PrimaryWindow};
use greenroom_story::Locale;
use greenroom_story::Story;
use std::sync::Arc;

/// Everything is drawn afresh when this changes.
#[derive(Resource, Default)]
pub(crate) struct Look {
    pub theme: DialogueTheme,
    pub settings: ReadingSettings,
    pub story: Arc<Story>,
    pub locale: Locale,
    /// The window's size.
    pixels: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

pub(super) fn derive(
    mut look: ResMut<Look>,
    (theme, settings): (Res<DialogueTheme>, Res<ReadingSettings>),
    (active, locale): (Res<ActiveStory>, Res<TextLocale>),
    windows: Query<&Window, With<PrimaryWindow>>,
    fonts: Option<Res<Assets<Font>>>,
    mut font_count: Local<usize>,
) {
    let size = windows
        .iter()
        .next()
        .map(|window| window.physical_size().as_vec2());
    let size = size.filter(|size| size.min_element() > 0.0);
    let pixels = size.unwrap_or(Vec2::new(1920.0, 1080.0));
    let count = fonts.as_ref().map_or(0, |fonts| fonts.len());
    let is_stale = std::mem::replace(&mut *font_count, count) != count
        || theme.is_changed()
        || active.is_changed()
        || locale.is_changed()
        || (settings.is_changed() && settings.clamped() != look.settings)
        || pixels != look.pixels;
    if !is_stale {
        return;
    }
    let story = active.story().cloned().unwrap_or_default();
    *look = Look {
        theme: theme.clone(),
        settings: settings.clamped(),
        locale: locale.within(&story).clone(),
        story,
        pixels,
    };
    if let Some(fonts) = fonts {
        stand_in_for_missing(&mut look.theme, &fonts);
    }
}

/// Text in a font that has not loaded is not drawn at all.
fn stand_in_for_missing(theme: &mut DialogueTheme, fonts: &Assets<Font>) {
    let usual = DialogueTheme::default().typeface;
    let typefaces = [&mut theme.typeface, &mut theme.legible_typeface];
    for typeface in typefaces
        .into_iter()
        .chain(theme.locale_typefaces.values_mut())
    {
        if !fonts.contains(&typeface.regular) {
            typeface.regular = usual.regular.clone();
        }
        if !fonts.contains(&typeface.bold) {
            typeface.bold = typeface.regular.clone();
        }
        typeface.italic.take_if(|italic| !fonts.contains(&*italic));
    }
}

impl Look {
    /// The theme's text size, as a fraction of the window's shorter side.
    fn base(&self) -> f32 {
        self.theme.text_size / 1080.0
    }

    /// A length in multiples of the text's size.
    pub fn em(&self, count: f32) -> Val {
        self.unit(count * self.settings.text_scale)
    }

    /// A length that ignores the player's text size, so that large text is not crowded by margins.
    pub fn unit(&self, count: f32) -> Val {
        // Bevy measures text at a node's exact width and wraps it at the rounded one, so a
        // fraction of a pixel can add a line that there is no room for.
        let side = self.pixels.min_element().max(1.0);
        vmin((self.base() * count * side).round() / side * 100.0)
    }

    /// The window's size, in [`unit`](Self::unit)s.
    pub fn window(&self) -> Vec2 {
        self.pixels / (self.pixels.min_element() * self.base())
    }

    pub fn is_mirrored(&self) -> bool {
        self.locale.is_right_to_left()
    }

    /// A node that lays its children out in the direction of reading.
    pub fn node(&self) -> Node {
        let direction = match self.is_mirrored() {
            true => InlineDirection::Rtl,
            false => InlineDirection::Ltr,
        };
        Node {
            direction,
            ..default()
        }
    }

    pub fn row(&self, gap: f32) -> Node {
        Node {
            align_items: AlignItems::Center,
            column_gap: self.unit(gap),
            ..self.node()
        }
    }

    pub fn column(&self, gap: f32) -> Node {
        Node {
            flex_direction: FlexDirection::Column,
            row_gap: self.unit(gap),
            min_width: px(0),
            ..self.node()
        }
    }

    /// A row that floats at these distances from the sides where reading starts and ends.
    pub fn floating(&self, start: Val, end: Val) -> Node {
        let (left, right) = match self.is_mirrored() {
            true => (end, start),
            false => (start, end),
        };
        Node {
            position_type: PositionType::Absolute,
            left,
            right,
            ..self.row(0.0)
        }
    }

    pub fn background(&self) -> BackgroundColor {
        BackgroundColor(
            self.theme
                .panel
                .with_alpha(self.settings.background_opacity),
        )
    }

    pub fn outline(&self) -> BorderColor {
        let opacity = self.settings.background_opacity;
        BorderColor::all(self.tint(0.42).with_alpha(opacity))
    }

    /// The panel's colour, this far towards the accent.
    pub fn tint(&self, amount: f32) -> Color {
        let panel = self.theme.panel.to_srgba();
        panel.mix(&self.theme.accent.into(), amount).into()
    }

    pub fn typeface(&self, locale: &Locale) -> &Typeface {
        match self.theme.typeface_for(locale) {
            Some(typeface) => typeface,
            None if self.settings.legible_font => &self.theme.legible_typeface,
            None => &self.theme.typeface,
        }
    }

    pub fn font(&self, locale: &Locale, weight: Weight, size: f32) -> (TextFont, LineHeight) {
        let typeface = self.typeface(locale);
        let font = match weight {
            Weight::Regular => &typeface.regular,
            Weight::Bold => &typeface.bold,
        };
        let size = FontSize::VMin(self.base() * self.settings.text_scale * size * 100.0);
        (
            TextFont::from_font_size(size).with_font(font.clone()),
            LineHeight::RelativeToFont(typeface.line_height),
        )
    }

    /// Text in the player's language.
    pub fn text(&self, text: &str, weight: Weight, size: f32, color: Color) -> impl Bundle + use<> {
        self.text_in(&self.locale, text, weight, size, color)
    }

    /// Text that wraps. It brings its own `Node`.
    pub fn text_in(
        &self,
        locale: &Locale,
        text: &str,
        weight: Weight,
        size: f32,
        color: Color,
    ) -> impl Bundle + use<> {
        // A paragraph takes its direction from its first letter, which may be a foreign name's.
        let mark = if locale.is_right_to_left() {
            "\u{200F}"
        } else {
            ""
        };
        (
            Text(format!("{mark}{text}")),
            self.font(locale, weight, size),
            TextColor(color),
            TextLayout {
                justify: Justify::Start,
                linebreak: LineBreak::WordOrCharacter,
            },
        )
    }

    /// A colour that markup names, moved towards the text's until it can be read on the panel.
    pub fn color(&self, name: &str) -> Option<Color> {
        let named = self.theme.colors.get(name).map(Color::to_srgba);
        let asked = named.or_else(|| Srgba::hex(name).ok())?.with_alpha(1.0);
        let steps = (0..=10_u8).map(|step| f32::from(step) / 10.0);
        let mut colors = steps.map(|step| Color::from(asked.mix(&self.theme.text.into(), step)));
        colors.find(|&color| self.theme.contrast_on_panel(color) >= LEAST_CONTRAST)
    }
}
