//! Icons and buttons among the words of a line.

use super::{
    icons::{self, Icon},
    look::{Look, Weight},
    theme::skin::Part,
};
use bevy::prelude::*;
use greenroom_story::{LineText, Locale, MarkupSpan};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// A picture's height, and the size of a key's name, beside the text's size.
const HEIGHT: f32 = 1.1;
const KEY: f32 = 0.72;

pub(super) struct InlineIcon {
    /// The byte that it stands before.
    pub at: usize,
    /// What a screen reader says for it.
    pub spoken: String,
    drawing: Drawing,
}

enum Drawing {
    Picture(Handle<Image>),
    Strokes(Icon),
    Key(String),
}

/// The icons of the page that has these bytes of a line.
pub(super) fn on_page(look: &Look, line: &LineText, page: &Range<usize>) -> Vec<InlineIcon> {
    let is_here = |span: &&MarkupSpan| {
        let at = span.range().start;
        page.contains(&at) || (at == page.end && at == line.text().len())
    };
    let spans = line.spans().iter().filter(|_| look.theme.skin.is_version_2);
    Vec::from_iter(
        spans
            .filter(is_here)
            .filter_map(|it| InlineIcon::new(look, it)),
    )
}

impl InlineIcon {
    fn new(look: &Look, span: &MarkupSpan) -> Option<Self> {
        let name = span.property(span.name())?.to_string();
        let (spoken, drawing) = match span.name() {
            "button" => {
                let bound = look.buttons.names.get(&name).filter(|it| !it.is_empty());
                let label = bound.cloned().unwrap_or_else(|| {
                    warn_once!("no button is bound to `{name}`; give it one in `ButtonLabels`");
                    name
                });
                let picture = look.button_picture(&label).map(Drawing::Picture);
                (label.clone(), picture.unwrap_or(Drawing::Key(label)))
            }
            "icon" => {
                let picture = look.theme.icons.get(&name).cloned().map(Drawing::Picture);
                let Some(drawing) = picture.or(icons::of_kind(&name).map(Drawing::Strokes)) else {
                    warn!("the theme has no icon `{name}`; add it to the theme's `icons`");
                    return None;
                };
                let key = format!("icon-{name}");
                let spoken = look.story.message(&key, &look.locale, &[]);
                (spoken.unwrap_or(name), drawing)
            }
            _ => return None,
        };
        Some(Self {
            at: span.range().start,
            spoken,
            drawing,
        })
    }

    /// In multiples of the text's size.
    pub fn width(&self, look: &Look) -> f32 {
        match &self.drawing {
            Drawing::Picture(image) => HEIGHT * look.aspect(image),
            Drawing::Strokes(_) => 1.0,
            Drawing::Key(label) => KEY * (1.2 + 0.6 * label.width() as f32),
        }
    }

    pub fn spawn(&self, parent: &mut ChildSpawnerCommands, look: &Look, size: f32) {
        match &self.drawing {
            Drawing::Picture(image) => parent.spawn(picture(look, image.clone(), HEIGHT * size)),
            Drawing::Strokes(icon) => {
                parent.spawn(look.icon(*icon, look.em(0.85 * size), look.theme.accent))
            }
            Drawing::Key(label) => parent.spawn(look.keycap(label, KEY * size)),
        };
    }
}

fn picture(look: &Look, image: Handle<Image>, height: f32) -> (Node, ImageNode) {
    let node = Node {
        width: look.em(height * look.aspect(&image)),
        ..icons::square(look.em(height))
    };
    (node, ImageNode::new(image))
}

impl Look {
    fn button_picture(&self, button: &str) -> Option<Handle<Image>> {
        let name = format!("{}:{button}", self.buttons.device);
        self.theme.icons.get(&name).cloned()
    }

    /// A button's picture, or else its name drawn as a key.
    pub(super) fn keycap(&self, button: &str, size: f32) -> impl Bundle + use<> {
        let image = self.button_picture(button);
        let key = image.is_none().then(|| {
            let node = Node {
                padding: UiRect::axes(self.em(0.5 * size), self.em(0.05)),
                border_radius: BorderRadius::all(self.em(0.33 * size)),
                flex_shrink: 0.0,
                ..default()
            };
            // Latin letters sit off centre in the fonts of some other scripts.
            let locale = match self.theme.skin.is_version_2 && button.is_ascii() {
                true => &Locale::default(),
                false => &self.locale,
            };
            let name = self.text_in(locale, button, Weight::Bold, size, self.theme.on_accent);
            let fill = BackgroundColor(self.theme.accent);
            (node, fill, Part::Keycap, children![name])
        });
        let image = image.map(|image| picture(self, image, 1.4 * size));
        let node = Node {
            flex_shrink: 0.0,
            ..default()
        };
        let either = (SpawnIter(key.into_iter()), SpawnIter(image.into_iter()));
        (node, Children::spawn(either))
    }
}
