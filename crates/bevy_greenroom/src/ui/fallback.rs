//! Drawing a character that one of the theme's fonts lacks with another of them.

use super::look::Look;
use bevy::{
    prelude::*,
    text::{FontCx, load_font_assets_into_font_collection},
    ui::UiSystems,
};
use parley::fontique::{FallbackKey, Script, ScriptExt};

pub(super) fn plugin(app: &mut App) {
    let offer = offer_fonts.after(load_font_assets_into_font_collection);
    app.add_systems(PostUpdate, offer.before(UiSystems::Content));
}

/// They go after any fallbacks that the game or the system has.
fn offer_fonts(look: Res<Look>, fonts: Option<Res<Assets<Font>>>, context: Option<ResMut<FontCx>>) {
    let Some((fonts, mut context)) = fonts
        .zip(context)
        .filter(|it| it.0.is_changed() || look.is_changed())
    else {
        return;
    };
    let theme = &look.theme;
    let own = [
        look.typeface(&look.locale),
        &theme.typeface,
        &theme.legible_typeface,
    ];
    let typefaces = own.into_iter().chain(theme.locale_typefaces.values());
    let (collection, mut families) = (&mut context.collection, Vec::new());
    for font in typefaces.filter_map(|it| fonts.get(&it.regular)) {
        families.extend(
            collection
                .family_id(&font.alias)
                .filter(|it| !families.contains(it)),
        );
    }
    for &(script, _) in Script::all_samples() {
        let key = FallbackKey::new(script, None);
        let known = collection
            .fallback_families(key)
            .filter(|it| !families.contains(it));
        let all = Vec::from_iter(known.chain(families.iter().copied()));
        collection.set_fallbacks(key, all.into_iter());
    }
}
