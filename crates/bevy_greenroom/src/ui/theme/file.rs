//! `*.theme.ron`. These names are the file format.

use super::{
    DialogueTheme, OptionLayout, Typeface,
    skin::{Cue, Layout, Part, PartStyle, Picture, Sound, WheelPlace},
    source::{NamedFile, Source},
    values::{Hex, Sides, Version, Within},
};
use bevy::{asset::LoadContext, prelude::*};
use greenroom_story::{Diagnostic, Locale, read_ron};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
pub(super) struct File {
    version: Version,
    pub extends: Option<String>,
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
    options: Option<OptionLayout>,
    #[serde(default)]
    icons: BTreeMap<String, String>,
    #[serde(default)]
    speakers: BTreeMap<String, Speaker>,
    text_outline: Option<Hex>,
    layout: Option<Layout>,
    #[serde(default)]
    parts: BTreeMap<Part, Style>,
    #[serde(default)]
    tones: BTreeMap<String, WheelPlace>,
    #[serde(default)]
    pub sounds: BTreeMap<Cue, Clip>,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Style {
    picture: Option<String>,
    #[serde(default)]
    slice: Sides<4096>,
    resolution: Option<Within<1, 1024>>,
    #[serde(default)]
    tiled: bool,
    #[serde(default)]
    tinted: bool,
    fill: Option<Hex>,
    padding: Option<Sides<8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clip {
    pub file: String,
    volume: Option<Within<0, 1>>,
}

/// Loads the files that one source names.
pub(super) struct Files<'a, 'c> {
    pub source: &'a Source,
    pub context: &'a mut LoadContext<'c>,
    pub named: &'a mut Vec<NamedFile>,
}

impl Files<'_, '_> {
    fn load<A: Asset>(&mut self, path: &str) -> Result<Handle<A>, Diagnostic> {
        self.source.load(self.context, self.named, path)
    }

    fn typeface(&mut self, fonts: Fonts) -> Result<Typeface, Diagnostic> {
        let regular = self.load(&fonts.regular)?;
        let bold = fonts.bold.map(|path| self.load(&path)).transpose()?;
        let mut typeface = Typeface::new(regular.clone(), bold.unwrap_or(regular));
        typeface.italic = fonts.italic.map(|path| self.load(&path)).transpose()?;
        typeface.line_height = fonts.line_height.map_or(typeface.line_height, |it| it.0);
        Ok(typeface)
    }

    fn style(&mut self, style: Style) -> Result<PartStyle, Diagnostic> {
        let image = style.picture.map(|path| self.load(&path)).transpose()?;
        let picture = image.map(|image| Picture {
            image,
            slice: style.slice,
            resolution: style.resolution.map_or(32.0, |given| given.0),
            tiled: style.tiled,
            tinted: style.tinted,
        });
        if let Some(file) = self.named.last_mut().filter(|_| picture.is_some()) {
            file.picture.clone_from(&picture);
        }
        Ok(PartStyle {
            picture,
            fill: style.fill.map(|given| given.0),
            padding: style.padding,
        })
    }
}

impl File {
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let file = read_ron::<Self>(&source.path.to_string(), &source.text)?;
        let newer = [
            ("extends", file.extends.is_some()),
            ("text_outline", file.text_outline.is_some()),
            ("layout", file.layout.is_some()),
            ("parts", !file.parts.is_empty()),
            ("tones", !file.tones.is_empty()),
            ("sounds", !file.sounds.is_empty()),
        ];
        if let Some((field, _)) = newer.iter().find(|it| it.1 && file.version.0 < 2) {
            let message = format!("a theme of version 1 has no `{field}`");
            return Err(source.error(&format!("{field}:"), message, "write `version: 2`"));
        }
        for (part, style) in &file.parts {
            let is_shaped = style.slice != default() || style.resolution.is_some();
            if style.picture.is_none() && (is_shaped || style.tiled || style.tinted) {
                let message = format!("`{part:?}` says how to draw a picture, and names none");
                return Err(source.error(&format!("{part:?}:"), message, "add `picture: \"…\"`"));
            }
        }
        Ok(file)
    }

    /// Lays this file over `theme`.
    pub fn apply(self, theme: &mut DialogueTheme, mut files: Files) -> Result<(), Diagnostic> {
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
                *typeface = files.typeface(given)?;
            }
        }
        for (locale, fonts) in self.locale_typefaces {
            let typeface = files.typeface(fonts)?;
            theme.locale_typefaces.insert(locale, typeface);
        }
        for (name, given) in self.speakers {
            let speaker = theme.speakers.entry(name).or_default();
            speaker.color = given.color.map(|given| given.0).or(speaker.color);
            for (mood, path) in given.portraits {
                speaker.portraits.insert(mood, files.load(&path)?);
            }
        }
        for (name, path) in self.icons {
            theme.icons.insert(name, files.load(&path)?);
        }
        for (name, given) in self.colors {
            theme.colors.insert(name, given.0);
        }
        theme.text_size = self.text_size.map_or(theme.text_size, |given| given.0);
        theme.corner_radius = self.corner_radius.map_or(theme.corner_radius, |it| it.0);
        theme.options = self.options.unwrap_or(theme.options);

        let skin = &mut theme.skin;
        skin.is_version_2 = self.version.0 >= 2;
        skin.text_outline = self.text_outline.map(|it| it.0).or(skin.text_outline);
        skin.tones.extend(self.tones);
        if let Some(layout) = self.layout {
            skin.layout = layout;
        }
        for (part, style) in self.parts {
            skin.parts.insert(part, files.style(style)?);
        }
        for (cue, clip) in self.sounds {
            let file = files.source.resolve(&clip.file)?;
            let volume = clip.volume.map_or(1.0, |given| given.0);
            skin.sounds.insert(cue, Sound { file, volume });
        }
        Ok(())
    }
}
