//! `*.theme.ron`. These names are the file format.

use super::{DialogueTheme, OptionLayout, SpeakerTheme, Typeface};
use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use greenroom_story::Locale;
use greenroom_story::{decode_source, read_ron};
use serde::Deserialize;
use std::{collections::BTreeMap, io};

const VERSION: u32 = 1;

#[derive(Asset, TypePath)]
pub(in crate::ui) struct ThemeAsset(pub(super) DialogueTheme);

#[derive(TypePath)]
pub(super) struct ThemeLoader;

impl AssetLoader for ThemeLoader {
    type Asset = ThemeAsset;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<ThemeAsset> {
        let (path, mut bytes) = (context.path().to_string(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let file = decode_source(&path, &bytes).and_then(|text| read_ron::<File>(&path, &text));
        let file = file.map_err(|error| io::Error::other(format!("\n{error}")))?;
        let theme = file.into_theme(context)?;
        for (name, ratio) in theme.contrast_faults() {
            warn!("{path}: `{name}` gives text a contrast of {ratio:.1}:1; give it 4.5:1 or more");
        }
        Ok(ThemeAsset(theme))
    }

    fn extensions(&self) -> &[&str] {
        &["theme.ron"]
    }
}

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Version,
    typeface: Option<Fonts>,
    legible_typeface: Option<Fonts>,
    #[serde(default)]
    locale_typefaces: BTreeMap<Locale, Fonts>,
    text_size: Option<Within<8, 128>>,
    text: Option<Hex>,
    muted: Option<Hex>,
    panel: Option<Hex>,
    accent: Option<Hex>,
    on_accent: Option<Hex>,
    #[serde(default)]
    colors: BTreeMap<String, Hex>,
    corner_radius: Option<Within<0, 4>>,
    #[serde(default)]
    options: OptionLayout,
    #[serde(default)]
    icons: BTreeMap<String, String>,
    #[serde(default)]
    speakers: BTreeMap<String, Speaker>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fonts {
    regular: String,
    bold: Option<String>,
    italic: Option<String>,
    line_height: Option<Within<1, 3>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Speaker {
    color: Option<Hex>,
    #[serde(default)]
    portraits: BTreeMap<String, String>,
}

/// Refuses another version as soon as it is read, before its unknown fields can confuse.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == VERSION).then_some(Self).ok_or_else(|| {
            format!("this theme has version {version}, and this Greenroom reads version {VERSION}")
        })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hex(Color);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let color = Srgba::hex(&text).map(|color| Self(color.into()));
        color.map_err(|_| format!("`{text}` is not a colour; write one such as \"#F4BE62\""))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f32")]
struct Within<const LEAST: u8, const MOST: u8>(f32);

impl<const LEAST: u8, const MOST: u8> TryFrom<f32> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        let fits = (LEAST.into()..=MOST.into()).contains(&number);
        let refusal = || format!("{number} is out of range; write a number from {LEAST} to {MOST}");
        fits.then_some(Self(number)).ok_or_else(refusal)
    }
}

/// Loads a file that the theme names, by its path from the theme's folder.
fn load<A: Asset>(context: &mut LoadContext, path: &str) -> io::Result<Handle<A>> {
    let resolved = context.path().resolve_embed_str(&path.replace('\\', "/"));
    let resolved = resolved.map_err(|why| io::Error::other(format!("the path `{path}`: {why}")))?;
    Ok(context.load(resolved))
}

fn pictures(
    context: &mut LoadContext,
    paths: BTreeMap<String, String>,
) -> io::Result<BTreeMap<String, Handle<Image>>> {
    let paths = paths.into_iter();
    paths
        .map(|(name, path)| Ok((name, load(context, &path)?)))
        .collect()
}

impl Fonts {
    fn load(self, context: &mut LoadContext) -> io::Result<Typeface> {
        let bold = load(context, self.bold.as_ref().unwrap_or(&self.regular))?;
        let mut typeface = Typeface::new(load(context, &self.regular)?, bold);
        typeface.italic = self.italic.map(|path| load(context, &path)).transpose()?;
        typeface.line_height = self
            .line_height
            .map_or(typeface.line_height, |given| given.0);
        Ok(typeface)
    }
}

impl File {
    fn into_theme(self, context: &mut LoadContext) -> io::Result<DialogueTheme> {
        let mut theme = DialogueTheme::default();
        for (given, color) in [
            (self.text, &mut theme.text),
            (self.muted, &mut theme.muted),
            (self.panel, &mut theme.panel),
            (self.accent, &mut theme.accent),
            (self.on_accent, &mut theme.on_accent),
        ] {
            *color = given.map_or(*color, |given| given.0);
        }
        for (given, typeface) in [
            (self.typeface, &mut theme.typeface),
            (self.legible_typeface, &mut theme.legible_typeface),
        ] {
            if let Some(given) = given {
                *typeface = given.load(context)?;
            }
        }
        for (locale, fonts) in self.locale_typefaces {
            theme.locale_typefaces.insert(locale, fonts.load(context)?);
        }
        for (name, speaker) in self.speakers {
            let speaker = SpeakerTheme {
                color: speaker.color.map(|given| given.0),
                portraits: pictures(context, speaker.portraits)?,
            };
            theme.speakers.insert(name, speaker);
        }
        let colors = self.colors.into_iter();
        theme
            .colors
            .extend(colors.map(|(name, given)| (name, given.0)));
        theme.text_size = self.text_size.map_or(theme.text_size, |given| given.0);
        theme.corner_radius = self
            .corner_radius
            .map_or(theme.corner_radius, |given| given.0);
        theme.options = self.options;
        theme.icons = pictures(context, self.icons)?;
        Ok(theme)
    }
}
