//! Tells walkers how much ground a staged conversation takes.

use super::filming::Filming;
use crate::{
    acting::movement::{
        MovementSettings,
        giving_way::{Circle, KeptClear},
    },
    actor::bodies::{Bodies, Poses},
    conversation::Conversation,
    film::camera::CameraShot,
};
use bevy::prelude::*;

/// The room that is left behind a camera or an actor.
const BEHIND: f32 = 0.8;
/// A far master must not stop a whole street.
const WIDEST: f32 = 8.0;

type Talk = (
    Entity,
    &'static Conversation,
    Option<&'static Filming>,
    Option<&'static KeptClear>,
);

type IsOrWasFilmed = Or<(With<Filming>, With<KeptClear>)>;

pub(super) fn is_wanted(settings: Option<Res<MovementSettings>>) -> bool {
    settings.is_some_and(|it| it.stays_out_of_shots)
}

pub(super) fn keep_clear(
    mut commands: Commands,
    talks: Query<Talk, IsOrWasFilmed>,
    shots: Query<&CameraShot>,
    poses: Poses,
) {
    for (entity, conversation, filming, before) in &talks {
        let Some(filming) = filming.filter(|it| it.director.is_some()) else {
            commands.entity(entity).try_remove::<KeptClear>();
            continue;
        };
        let centre = poses.position(filming.stage);
        let actors = conversation.participants().entities();
        let actors = actors.map(|actor| poses.position(actor) - centre);
        let camera = filming.hold.and_then(|hold| shots.get(hold).ok());
        let all = actors.chain(camera.map(|shot| shot.pose.translation));
        // It only grows, or each close-up would let someone into the next wide.
        let least = before.map_or(0.0, |it| it.0.radius);
        let radius = all.fold(least, |radius, it| radius.max(it.xz().length() + BEHIND));
        let radius = radius.min(WIDEST);
        let now = KeptClear(Circle { centre, radius });
        if before != Some(&now) {
            commands.entity(entity).try_insert(now);
        }
    }
}
