//! The speaker's picture, in the box or standing behind it.

use super::{
    icons,
    look::Look,
    theme::skin::{Part, PortraitPlace, Side},
};
use crate::conversation::SpokenLine;
use bevy::prelude::*;

pub(super) fn picture<'a>(look: &'a Look, line: &SpokenLine) -> Option<&'a Handle<Image>> {
    let portraits = &look.theme.speakers.get(line.speaker()?.as_str())?.portraits;
    let moods = line.tag("mood").into_iter().chain(["default"]);
    moods.into_iter().find_map(|mood| portraits.get(mood))
}

/// Spawns it in the row of a line's words, if it goes on this side of them.
pub(super) fn spawn_inside(
    row: &mut ChildSpawnerCommands,
    look: &Look,
    line: &SpokenLine,
    at: Side,
) {
    let (PortraitPlace::Inside { side, size }, Some(picture)) =
        (look.layout().portraits, picture(look, line))
    else {
        return;
    };
    if side != at {
        return;
    }
    let node = Node {
        border_radius: BorderRadius::all(look.unit(look.theme.corner_radius * 0.6)),
        ..icons::square(look.unit(size.0))
    };
    let frame = Node {
        position_type: PositionType::Absolute,
        ..node.clone()
    };
    let portrait = (Name::new("Portrait"), ImageNode::new(picture.clone()), node);
    row.spawn(portrait).with_child((frame, Part::PortraitFrame));
}

pub(super) fn standing(look: &Look, line: &SpokenLine) -> Option<impl Bundle + use<>> {
    let PortraitPlace::Standing { side, height } = look.layout().portraits else {
        return None;
    };
    let picture = picture(look, line)?;
    let size = look.standing_size(picture, height.0);
    let node = Node {
        bottom: px(0),
        width: look.unit(size.x),
        height: look.unit(size.y),
        ..match side {
            Side::Start => look.floating(px(0), auto()),
            Side::End => look.floating(auto(), px(0)),
        }
    };
    // They go on facing into the screen.
    let image = ImageNode {
        flip_x: look.is_mirrored(),
        ..ImageNode::new(picture.clone())
    };
    Some((Name::new("Portrait"), image, node, GlobalZIndex(99)))
}
