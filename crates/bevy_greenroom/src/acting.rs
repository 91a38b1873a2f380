//! How actors carry themselves around a conversation, on every rung.

pub(crate) mod approach;
pub(crate) mod attention;
#[cfg(feature = "expressive")]
pub(crate) mod expressive;
pub(crate) mod eyelines;
pub(crate) mod manners;
pub(crate) mod movement;
#[cfg(feature = "performer")]
pub(crate) mod performer;
pub(crate) mod posture;
pub(crate) mod sight;
#[cfg(feature = "stage")]
pub(crate) mod speech;
mod talk_sight;

use crate::{
    actor::nearby::Tracking, conversation::talkable::find_target, frame::sets::GreenroomSystems,
};
use bevy::prelude::*;

/// Turns bodies and heads, announces the player's approach, and delays the return to a routine.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ActingPlugin;

impl Plugin for ActingPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<attention::Attentions>()
            .init_resource::<approach::Approaches>()
            .init_resource::<posture::Postures>()
            .add_message::<approach::PlayerApproached>()
            .add_plugins(manners::plugin)
            .add_observer(eyelines::follow_line)
            .add_observer(eyelines::follow_choices)
            .add_systems(
                PreUpdate,
                (
                    talk_sight::test_lines.after(Tracking).before(find_target),
                    approach::announce_approaches.after(find_target),
                )
                    .in_set(GreenroomSystems::Sense),
            )
            .add_systems(
                PostUpdate,
                (
                    attention::attend_to_partners,
                    approach::attend_to_player,
                    posture::turn_all,
                )
                    .chain_ignore_deferred()
                    .in_set(posture::Posing)
                    .after(crate::frame::pose::Layering)
                    .in_set(GreenroomSystems::Act),
            );
    }
}
