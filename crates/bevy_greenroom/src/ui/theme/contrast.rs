//! Whether a theme's text can be read.

use super::{DialogueTheme, skin::Part};
use crate::reading::ReadingSettings;
use bevy::prelude::*;

/// The least contrast that WCAG 2 allows for text.
pub(in crate::ui) const LEAST_CONTRAST: f32 = 4.5;

impl DialogueTheme {
    /// The fields whose colours make text with a contrast under 4.5:1, each with its contrast.
    ///
    /// Only colours in use count: not the built-in [`colors`](Self::colors) that a theme leaves
    /// alone, which are adjusted as they are drawn, nor a plate that is not drawn. The panel is taken
    /// at its default opacity, over both a white scene and a black one.
    pub fn contrast_faults(&self) -> Vec<(String, f32)> {
        let built_in = Self::default().colors;
        let named = self.colors.iter();
        let named = named.filter(|(name, color)| built_in.get(*name) != Some(*color));
        let named = named.map(|(name, color)| (name.as_str(), *color));
        let texts = [
            ("text", self.text),
            ("muted", self.muted),
            ("accent", self.accent),
        ];
        let texts = texts.into_iter().chain(named);
        let texts = texts.map(|(name, color)| (name, self.contrast_in_box(color)));
        let speakers = self.speakers.iter().filter_map(|(name, speaker)| {
            let ratio = match self.skin.colors_plates() {
                true => contrast(self.on_accent, speaker.color?),
                false => self.contrast_in_box(speaker.color?),
            };
            Some((name.as_str(), ratio))
        });
        let keys = [("on_accent", contrast(self.on_accent, self.accent))];
        let is_bare = self.skin.is_clear(Part::Box) && self.skin.text_outline.is_none();
        let bare = is_bare.then_some(("text_outline", 1.0));
        let all = texts.chain(speakers).chain(keys).chain(bare);
        let faults = all.filter(|(_, ratio)| *ratio < LEAST_CONTRAST);
        Vec::from_iter(faults.map(|(name, ratio)| (name.to_owned(), ratio)))
    }

    /// The worst that text of this colour meets: the panel, or its outline where there is no box.
    pub(in crate::ui) fn contrast_in_box(&self, color: Color) -> f32 {
        let opacity = ReadingSettings::default().background_opacity;
        let over = |scene: LinearRgba| Color::from(scene.mix(&self.panel.into(), opacity));
        let skin = &self.skin;
        let outline = skin.text_outline.filter(|_| skin.is_clear(Part::Box));
        let behind = [over(LinearRgba::WHITE), over(LinearRgba::BLACK)];
        let ratios = behind.into_iter().chain(outline);
        ratios.fold(f32::MAX, |least, it| least.min(contrast(color, it)))
    }
}

pub(in crate::ui) fn contrast(a: Color, b: Color) -> f32 {
    let [a, b] = [a, b].map(|color| color.to_linear().luminance() + 0.05);
    a.max(b) / a.min(b)
}
