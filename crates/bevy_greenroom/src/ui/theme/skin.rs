//! What version 2 adds to a theme. The names of whatever is deserialised are the file format.

use super::values::{Sides, Within};
use bevy::{asset::AssetPath, prelude::*};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The default draws the box of version 1.
#[derive(Debug, Clone, Default)]
pub(in crate::ui) struct Skin {
    /// It turns on what needs no field: `[wave]`, `[shake]`, inline icons and arrows in captions.
    pub is_version_2: bool,
    pub layout: Layout,
    pub parts: BTreeMap<Part, PartStyle>,
    pub text_outline: Option<Color>,
    pub tones: BTreeMap<String, WheelPlace>,
    pub sounds: BTreeMap<Cue, Sound>,
}

/// Lengths are in text sizes.
#[derive(Deserialize, Debug, Clone)]
#[serde(default, deny_unknown_fields)]
pub(in crate::ui) struct Layout {
    pub edge: Edge,
    pub align: Align,
    pub width: Option<Within<12, 200>>,
    pub margin: Within<0, 8>,
    pub centered_text: bool,
    pub name: NamePlace,
    pub options: OptionPlace,
    pub portraits: PortraitPlace,
    pub toolbar: Vec<Tool>,
}

impl Default for Layout {
    fn default() -> Self {
        use Tool::*;
        Self {
            edge: Edge::Bottom,
            align: Align::Center,
            width: None,
            margin: Within(1.0),
            centered_text: false,
            name: NamePlace::OnEdge,
            options: OptionPlace::Inside,
            portraits: PortraitPlace::Inside {
                side: Side::Start,
                size: Within(4.0),
            },
            toolbar: vec![Auto, SkipRead, SkipToChoice, Backlog, Settings],
        }
    }
}

#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) enum Edge {
    Top,
    Bottom,
}

#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) enum Align {
    Start,
    Center,
    End,
}

#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) enum Side {
    Start,
    End,
}

#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) enum NamePlace {
    OnEdge,
    Inside,
}

#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub(in crate::ui) enum OptionPlace {
    Inside,
    Apart {
        align: Align,
        width: Within<12, 200>,
    },
}

#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub(in crate::ui) enum PortraitPlace {
    Inside { side: Side, size: Within<1, 10> },
    Standing { side: Side, height: Within<4, 60> },
    Hidden,
}

/// A button of the toolbar.
#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) enum Tool {
    Auto,
    SkipRead,
    SkipToChoice,
    Backlog,
    Settings,
}

/// On a node that a theme can redraw.
#[derive(Component, Deserialize, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[component(immutable)]
pub(in crate::ui) enum Part {
    Box,
    NamePlate,
    PortraitFrame,
    Menu,
    Option,
    HighlightedOption,
    Wheel,
    Timer,
    TimeLeft,
    Die,
    Button,
    ButtonOn,
    Keycap,
    Bubble,
    BubbleTail,
    Note,
    Prompt,
    Panel,
    Row,
    HighlightedRow,
}

#[derive(Debug, Clone)]
pub(in crate::ui) struct PartStyle {
    pub picture: Option<Picture>,
    pub fill: Option<Color>,
    pub padding: Option<Sides<8>>,
}

#[derive(Debug, Clone)]
pub(in crate::ui) struct Picture {
    pub image: Handle<Image>,
    /// The borders that keep their size, in the picture's pixels.
    pub slice: Sides<4096>,
    /// The picture's pixels in one text size.
    pub resolution: f32,
    pub tiled: bool,
    pub tinted: bool,
}

impl Picture {
    /// Whether its borders leave something to stretch in a picture of this size.
    pub fn fits(&self, size: Vec2) -> bool {
        self.slice.sum().cmplt(size).all()
    }
}

/// In the order of reading: down the first side, then down the second.
#[derive(Deserialize, Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) enum WheelPlace {
    TopStart,
    Start,
    BottomStart,
    TopEnd,
    End,
    BottomEnd,
}

/// A moment that a theme can give a sound.
#[derive(Deserialize, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::ui) enum Cue {
    Open,
    Close,
    Advance,
    Options,
    Move,
    Choose,
    Roll,
    Passed,
    Failed,
}

#[derive(Debug, Clone)]
pub(in crate::ui) struct Sound {
    pub file: AssetPath<'static>,
    pub volume: f32,
}

impl Skin {
    /// Whether the theme has this part drawn with no picture, and the scene showing through.
    pub fn is_clear(&self, part: Part) -> bool {
        self.parts.get(&part).is_some_and(|style| {
            style.picture.is_none() && style.fill.is_some_and(|fill| fill.alpha() < 0.5)
        })
    }

    /// Whether a speaker's colour is their plate's. If not, it is their name's.
    pub fn colors_plates(&self) -> bool {
        match self.parts.get(&Part::NamePlate) {
            Some(style) => (style.picture.as_ref()).map_or(style.fill.is_none(), |it| it.tinted),
            None => true,
        }
    }
}
