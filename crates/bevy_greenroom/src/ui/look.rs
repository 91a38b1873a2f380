//! The theme, the player's settings, the language and the window, put together for drawing.

use super::{
    DialogueTheme, Typeface,
    effects::LetterEffects,
    theme::{contrast::LEAST_CONTRAST, values::Sides},
};
use crate::{
    reading::{ButtonLabels, ReadingSettings},
    story::{ActiveStory, TextLocale},
};
use bevy::{
    ecs::system::SystemParam, platform::collections::HashMap, prelude::*, text::LineHeight,
    window::PrimaryWindow,
};
use greenroom_story::Locale;
use greenroom_story::Story;
use std::sync::Arc;

/// Everything is drawn afresh when this changes.
#[derive(Resource, Default)]
pub(super) struct Look {
    pub theme: DialogueTheme,
    pub settings: ReadingSettings,
    pub story: Arc<Story>,
    pub locale: Locale,
    pub buttons: ButtonLabels,
    pub effects: LetterEffects,
    /// Whether letters must not move.
    pub is_still: bool,
    /// The window's size.
    pixels: Vec2,
    /// The window's pixels in one of the UI's.
    scale_factor: f32,
    /// The sizes of the theme's pictures that have loaded.
    pictures: HashMap<AssetId<Image>, Vec2>,
}

/// On text in the theme's fonts.
#[derive(Component)]
pub(super) struct ThemedText {
    pub size: f32,
}

/// What only a theme of version 2, or a game's effects, make a difference to.
#[derive(SystemParam)]
pub(super) struct Extras<'w> {
    buttons: Res<'w, ButtonLabels>,
    effects: Res<'w, LetterEffects>,
    images: Option<Res<'w, Assets<Image>>>,
    ui_scale: Option<Res<'w, UiScale>>,
    #[cfg(feature = "stage")]
    staging: Option<Res<'w, crate::film::settings::StagingSettings>>,
}

impl Extras<'_> {
    fn has_reduced_motion(&self) -> bool {
        #[cfg(feature = "stage")]
        return self.staging.as_ref().is_some_and(|it| it.reduced_motion);
        #[cfg(not(feature = "stage"))]
        false
    }

    fn pictures(&self, theme: &DialogueTheme) -> impl Iterator<Item = (AssetId<Image>, Vec2)> {
        let parts = theme.skin.parts.values();
        let parts = parts.filter_map(|style| Some(&style.picture.as_ref()?.image));
        let portraits = theme.speakers.values().flat_map(|it| it.portraits.values());
        let all = parts.chain(portraits).chain(theme.icons.values());
        all.filter_map(|it| Some((it.id(), self.images.as_ref()?.get(it)?.size_f32())))
    }

    fn differ_from(&self, look: &Look) -> bool {
        let is_new = |(id, size)| look.pictures.get(&id) != Some(&size);
        let has_new_picture = self.images.as_ref().is_some_and(DetectChanges::is_changed)
            && self.pictures(&look.theme).any(is_new);
        has_new_picture || (self.buttons.is_changed() && *self.buttons != look.buttons)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

pub(super) fn derive(
    mut look: ResMut<Look>,
    (theme, settings): (Res<DialogueTheme>, Res<ReadingSettings>),
    (active, locale): (Res<ActiveStory>, Res<TextLocale>),
    windows: Query<&Window, With<PrimaryWindow>>,
    fonts: Option<Res<Assets<Font>>>,
    extras: Extras,
    mut font_count: Local<usize>,
) {
    let size = windows
        .iter()
        .next()
        .map(|window| window.physical_size().as_vec2());
    let size = size.filter(|size| size.min_element() > 0.0);
    let pixels = size.unwrap_or(Vec2::new(1920.0, 1080.0));
    let scale_factor = windows.iter().next().map_or(1.0, Window::scale_factor)
        * extras.ui_scale.as_ref().map_or(1.0, |scale| scale.0);
    let is_still = !settings.moving_text || extras.has_reduced_motion();
    look.bypass_change_detection().is_still = is_still;
    let count = fonts.as_ref().map_or(0, |fonts| fonts.len());
    let is_stale = std::mem::replace(&mut *font_count, count) != count
        || theme.is_changed()
        || active.is_changed()
        || locale.is_changed()
        || (settings.is_changed() && settings.clamped() != look.settings)
        || extras.effects.is_changed()
        || (theme.skin.is_version_2 && extras.differ_from(&look))
        || (pixels, scale_factor) != (look.pixels, look.scale_factor);
    if !is_stale {
        return;
    }
    let story = active.story().cloned().unwrap_or_default();
    *look = Look {
        theme: theme.clone(),
        settings: settings.clamped(),
        locale: locale.within(&story).clone(),
        story,
        buttons: extras.buttons.clone(),
        effects: extras.effects.clone(),
        is_still,
        pixels,
        scale_factor,
        pictures: extras.pictures(&theme).collect(),
    };
    if theme.skin.is_version_2 {
        look.effects.add_built_in();
    }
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

    /// These lengths in units, times `scale`, and mirrored with the layout.
    pub fn sides(&self, sides: Sides<8>, scale: f32) -> UiRect {
        let sides = sides.on_screen(self.is_mirrored());
        let [left, right, top, bottom] = sides.map(|length| self.unit(length * scale));
        UiRect::new(left, right, top, bottom)
    }

    /// The window's own pixels in a unit.
    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels.min_element() * self.base()
    }

    /// This many units, as `Val::Px` counts.
    pub fn logical_pixels(&self, count: f32) -> f32 {
        count * self.pixels_per_unit() / self.scale_factor
    }

    /// A picture's size in pixels, once it has loaded.
    pub fn size_of(&self, image: &Handle<Image>) -> Option<Vec2> {
        self.pictures.get(&image.id()).copied()
    }

    /// A picture's width over its height.
    pub fn aspect(&self, image: &Handle<Image>) -> f32 {
        self.size_of(image)
            .map_or(1.0, |it| it.x.max(1.0) / it.y.max(1.0))
    }

    /// The window's size, in [`unit`](Self::unit)s.
    pub fn window(&self) -> Vec2 {
        self.pixels / self.pixels_per_unit()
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
            ThemedText { size },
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
        colors.find(|&color| self.theme.contrast_in_box(color) >= LEAST_CONTRAST)
    }
}
