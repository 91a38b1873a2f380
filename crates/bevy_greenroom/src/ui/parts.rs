//! Redrawing a part as the theme asks. Each is spawned in its plain form, with a `Part` on it.

use super::{
    look::Look,
    theme::skin::{Part, Picture},
};
use crate::reading::ReadingSettings;
use bevy::{prelude::*, ui::VisualBox};

type Drawn = (
    &'static Part,
    &'static mut Node,
    &'static mut BackgroundColor,
    &'static mut BorderColor,
);

pub(super) fn redraw(
    inserted: On<Insert, Part>,
    mut commands: Commands,
    mut parts: Query<Drawn>,
    look: Res<Look>,
) {
    let Ok((&part, mut node, mut background, mut border)) = parts.get_mut(inserted.entity) else {
        return;
    };
    let mut entity = commands.entity(inserted.entity);
    let scale = match part {
        Part::NamePlate | Part::Keycap | Part::Die | Part::Wheel => look.settings.text_scale,
        _ => 1.0,
    };
    let styles = &look.theme.skin.parts;
    let padded_as = match part {
        Part::HighlightedOption => Part::Option,
        Part::HighlightedRow => Part::Row,
        other => other,
    };
    // A row changes parts as the highlight comes and goes.
    if matches!(padded_as, Part::Option | Part::Row) && !styles.is_empty() {
        entity.try_remove::<ImageNode>();
    }
    // The box also makes room for its name plate and its toolbar.
    if let Some(padding) = styles.get(&padded_as).and_then(|style| style.padding)
        && part != Part::Box
    {
        node.padding = look.sides(padding, scale);
    }
    let Some(style) = styles.get(&part) else {
        return;
    };
    let is_usable = |it: &&Picture| look.size_of(&it.image).is_some_and(|size| it.fits(size));
    let picture = style.picture.as_ref().filter(is_usable);
    // The theme's own opacity is the one that it has at the default setting.
    let asked = look.settings.background_opacity;
    let is_backing = matches!(
        part,
        Part::Box | Part::Menu | Part::Bubble | Part::BubbleTail | Part::Note | Part::Prompt
    );
    let opacity = match is_backing {
        true => (asked / ReadingSettings::default().background_opacity).min(1.0),
        false => 1.0,
    };
    if let Some(picture) = picture {
        let tint = if picture.tinted {
            background.0
        } else {
            Color::WHITE
        };
        let image = image(&look, picture, scale).with_color(tint.with_alpha(opacity));
        entity.try_insert(image);
    }
    if picture.is_some() || style.fill.is_some() {
        *border = Color::NONE.into();
        background.0 = match style.fill {
            // A player who needs a backing gets one, whatever the theme.
            Some(fill) if is_backing && asked == 1.0 && fill.alpha() < 1.0 => look.theme.panel,
            Some(fill) => fill.with_alpha(fill.alpha() * opacity),
            None => Color::NONE,
        };
    }
}

fn image(look: &Look, picture: &Picture, scale: f32) -> ImageNode {
    let scale = look.logical_pixels(scale) / picture.resolution;
    let fill = match picture.tiled {
        true => SliceScaleMode::Tile {
            stretch_value: scale,
        },
        false => SliceScaleMode::Stretch,
    };
    let slicer = TextureSlicer {
        border: picture.slice.on_screen(look.is_mirrored()).into(),
        center_scale_mode: fill,
        sides_scale_mode: fill,
        max_corner_scale: scale,
    };
    ImageNode {
        image_mode: NodeImageMode::Sliced(slicer),
        flip_x: look.is_mirrored(),
        visual_box: VisualBox::BorderBox,
        ..ImageNode::new(picture.image.clone())
    }
}
