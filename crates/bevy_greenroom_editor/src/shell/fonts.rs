//! Lends the game's fonts to the panels, so that they show a story in any script.

use bevy::prelude::*;
use egui::{
    FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};

pub(super) fn lend(context: &egui::Context, world: &World) {
    let fonts = world.get_resource::<Assets<Font>>();
    for (id, font) in fonts.into_iter().flat_map(Assets::iter) {
        let name = id.to_string();
        let is_lent = context.fonts(|own| own.definitions().font_data.contains_key(&name));
        // Bevy loads any file as a font, and egui panics on one that is not.
        if is_lent || skrifa::FontRef::from_index(font.data.data(), 0).is_err() {
            continue;
        }
        let families = [FontFamily::Proportional, FontFamily::Monospace];
        let families = families.map(|family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        });
        let data = FontData::from_owned(font.data.data().to_vec());
        context.add_font(FontInsert::new(&name, data, families.into()));
    }
}
