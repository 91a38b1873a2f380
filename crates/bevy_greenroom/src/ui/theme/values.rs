//! The values of a theme file that check themselves as they are read.

use bevy::prelude::*;
use serde::Deserialize;

const NEWEST: u32 = 2;

/// Refuses a newer version as soon as it is read, before its unknown fields can confuse.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Version(pub u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        let is_known = (1..=NEWEST).contains(&version);
        is_known.then_some(Self(version)).ok_or_else(|| {
            format!(
                "this theme has version {version}, and this Greenroom reads versions 1 to {NEWEST}"
            )
        })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub Color);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let color = Srgba::hex(&text).map(|color| Self(color.into()));
        color.map_err(|_| format!("`{text}` is not a colour; write one such as \"#F4BE62\""))
    }
}

#[derive(Deserialize, Debug, Clone, Copy)]
#[serde(try_from = "f32")]
pub(in crate::ui) struct Within<const LEAST: u16, const MOST: u16>(pub f32);

impl<const LEAST: u16, const MOST: u16> TryFrom<f32> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        let fits = (LEAST.into()..=MOST.into()).contains(&number);
        let refusal = || format!("{number} is out of range; write a number from {LEAST} to {MOST}");
        fits.then_some(Self(number)).ok_or_else(refusal)
    }
}

/// A length for each side, written as in CSS. Left-to-right text starts on the left.
#[derive(Deserialize, Debug, Clone, Copy, Default, PartialEq)]
#[serde(try_from = "Vec<Within<0, MOST>>")]
pub(in crate::ui) struct Sides<const MOST: u16> {
    pub top: f32,
    pub end: f32,
    pub bottom: f32,
    pub start: f32,
}

impl<const MOST: u16> TryFrom<Vec<Within<0, MOST>>> for Sides<MOST> {
    type Error = &'static str;

    fn try_from(lengths: Vec<Within<0, MOST>>) -> Result<Self, &'static str> {
        let all = match lengths[..] {
            [all] => [all; 4],
            [vertical, horizontal] => [vertical, horizontal, vertical, horizontal],
            [top, end, bottom, start] => [top, end, bottom, start],
            _ => return Err("write [all], [vertical, horizontal] or [top, right, bottom, left]"),
        };
        let [top, end, bottom, start] = all.map(|length| length.0);
        Ok(Self {
            top,
            end,
            bottom,
            start,
        })
    }
}

impl<const MOST: u16> Sides<MOST> {
    /// What opposite sides come to.
    pub fn sum(&self) -> Vec2 {
        Vec2::new(self.start + self.end, self.top + self.bottom)
    }

    /// Left, right, top and bottom.
    pub fn on_screen(&self, is_mirrored: bool) -> [f32; 4] {
        match is_mirrored {
            true => [self.end, self.start, self.top, self.bottom],
            false => [self.start, self.end, self.top, self.bottom],
        }
    }
}
