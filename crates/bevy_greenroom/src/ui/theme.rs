//! How the plain box looks.

mod choices;
pub(super) mod contrast;
mod file;
mod loading;
pub(super) mod skin;
mod source;
pub(super) mod values;

pub use choices::ThemeChoices;
pub(super) use {choices::load_chosen, loading::adopt_loaded};

use bevy::{
    asset::{AssetPath, uuid_handle},
    prelude::*,
};
use greenroom_story::Locale;
use serde::Deserialize;
use std::collections::BTreeMap;

const NUNITO: Handle<Font> = uuid_handle!("6f0f5a3e-2b7c-4c51-9a58-1d0c7e94b301");
const NUNITO_BOLD: Handle<Font> = uuid_handle!("6f0f5a3e-2b7c-4c51-9a58-1d0c7e94b302");
const ATKINSON: Handle<Font> = uuid_handle!("6f0f5a3e-2b7c-4c51-9a58-1d0c7e94b303");
const ATKINSON_BOLD: Handle<Font> = uuid_handle!("6f0f5a3e-2b7c-4c51-9a58-1d0c7e94b304");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DialogueTheme>()
        .init_resource::<ThemeChoices>()
        .add_plugins(loading::plugin);
}

pub(super) fn add_built_in_fonts(world: &mut World) {
    let Some(mut fonts) = world.get_resource_mut::<Assets<Font>>() else {
        return;
    };
    let built_in: [(_, &[u8]); 4] = [
        (NUNITO, include_bytes!("../../fonts/Nunito-SemiBold.ttf")),
        (
            NUNITO_BOLD,
            include_bytes!("../../fonts/Nunito-ExtraBold.ttf"),
        ),
        (
            ATKINSON,
            include_bytes!("../../fonts/AtkinsonHyperlegibleNext-Medium.ttf"),
        ),
        (
            ATKINSON_BOLD,
            include_bytes!("../../fonts/AtkinsonHyperlegibleNext-ExtraBold.ttf"),
        ),
    ];
    for (handle, bytes) in built_in {
        let added = fonts.insert(&handle, Font::from_bytes(bytes.into()));
        added.expect("an id made of a UUID is always valid");
    }
}

/// The plain box's fonts, colours and pictures. Change it from code, or with [`LoadTheme`].
///
/// It also carries what only a theme file can set: the layout, the parts' pictures and the sounds.
#[derive(Resource, Debug, Clone)]
#[non_exhaustive]
pub struct DialogueTheme {
    /// The fonts of any language that has none of its own. The default, Nunito, covers Latin.
    pub typeface: Typeface,
    /// What replaces [`typeface`](Self::typeface) for a player who asks for high legibility.
    pub legible_typeface: Typeface,
    /// The fonts of other languages. `zh-Hant` is tried before `zh`.
    pub locale_typefaces: BTreeMap<Locale, Typeface>,
    /// The text's size in pixels when the window's shorter side is 1080. It scales with that side.
    pub text_size: f32,
    /// The colour of the text.
    pub text: Color,
    /// The colour of details, and of options that were taken or cannot be.
    pub muted: Color,
    /// The colour behind them. The player's settings give its opacity.
    pub panel: Color,
    /// The colour of the name plate, of emphasis and of the highlight.
    pub accent: Color,
    /// The colour of text on the accent.
    pub on_accent: Color,
    /// The colours that `[color=NAME]` can name. `good` and `bad` also colour a check's outcome.
    pub colors: BTreeMap<String, Color>,
    /// How far the panel's corners are rounded, in multiples of the text's size.
    pub corner_radius: f32,
    /// How options are laid out, unless one of them has the tag `wheel` or `list`.
    pub options: OptionLayout,
    /// Pictures for the tag `kind:NAME` and for `[icon=NAME/]`, for buttons, and in place of the
    /// built-in icons.
    pub icons: BTreeMap<String, Handle<Image>>,
    /// Name plates and portraits, by the speaker's name in the story.
    pub speakers: BTreeMap<String, SpeakerTheme>,
    pub(super) skin: skin::Skin,
}

/// The fonts of one script.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Typeface {
    /// The font of lines and options.
    pub regular: Handle<Font>,
    /// The font of names and `[b]`.
    pub bold: Handle<Font>,
    /// The font of `[i]`. Without one, it takes the accent colour.
    pub italic: Option<Handle<Font>>,
    /// The distance between lines, in multiples of the text's size.
    pub line_height: f32,
}

impl Typeface {
    /// These two fonts, with the usual line height.
    pub fn new(regular: Handle<Font>, bold: Handle<Font>) -> Self {
        Self {
            regular,
            bold,
            italic: None,
            line_height: 1.3,
        }
    }
}

/// How one speaker is shown.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct SpeakerTheme {
    /// The colour of their name plate.
    pub color: Option<Color>,
    /// Their portraits, by the line's `mood` tag. `default` serves any other mood.
    pub portraits: BTreeMap<String, Handle<Image>>,
}

/// How options are laid out.
#[derive(Deserialize, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionLayout {
    /// One above the other.
    #[default]
    List,
    /// Short labels round a ring. More than six, or a narrow window, get the list.
    Wheel,
}

impl Default for DialogueTheme {
    fn default() -> Self {
        let colors = [
            ("good", Color::srgb_u8(0x9F, 0xDD, 0x9A)),
            ("bad", Color::srgb_u8(0xFF, 0xA8, 0x9C)),
            ("red", Color::srgb_u8(0xFF, 0xA8, 0x9C)),
            ("green", Color::srgb_u8(0x9F, 0xDD, 0x9A)),
            ("blue", Color::srgb_u8(0x9C, 0xCB, 0xFF)),
            ("yellow", Color::srgb_u8(0xF7, 0xDF, 0x7C)),
        ];
        Self {
            typeface: Typeface::new(NUNITO, NUNITO_BOLD),
            legible_typeface: Typeface::new(ATKINSON, ATKINSON_BOLD),
            locale_typefaces: BTreeMap::new(),
            text_size: 32.0,
            text: Color::srgb_u8(0xFB, 0xF3, 0xE4),
            muted: Color::srgb_u8(0xBD, 0xB1, 0xBE),
            panel: Color::srgb_u8(0x22, 0x1B, 0x26),
            accent: Color::srgb_u8(0xF4, 0xBE, 0x62),
            on_accent: Color::srgb_u8(0x2B, 0x1C, 0x12),
            colors: colors.map(|(name, color)| (name.to_owned(), color)).into(),
            corner_radius: 0.8,
            options: OptionLayout::List,
            icons: BTreeMap::new(),
            speakers: BTreeMap::new(),
            skin: default(),
        }
    }
}

impl DialogueTheme {
    /// The closest of the [`locale_typefaces`](Self::locale_typefaces) to a locale.
    pub fn typeface_for(&self, locale: &Locale) -> Option<&Typeface> {
        let serves = |tag: &Locale| {
            let rest = locale.as_str().strip_prefix(tag.as_str());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        let closest = self.locale_typefaces.iter().rfind(|(tag, _)| serves(tag));
        closest.map(|(_, typeface)| typeface)
    }
}

/// Request: make a `.theme.ron` asset the [`DialogueTheme`], now and whenever it is edited.
///
/// A file with an error is logged, and leaves the theme as it was.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn restyle(mut commands: Commands) {
///     commands.trigger(LoadTheme::new("night.theme.ron"));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct LoadTheme {
    path: AssetPath<'static>,
}

impl LoadTheme {
    /// Loads this asset.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        Self { path: path.into() }
    }
}
