//! Driving the game's own camera.
//!
//! The lens and the pose are overlays, so the game's controller runs on unaware, and the hand-back
//! has a live pose to blend to.

mod choice;
mod driven;
mod leaving_out;
mod lens;
mod light;
mod orbit;
mod shot;

pub use light::ShotLight;
pub use shot::CameraShot;

pub(crate) use choice::StoryCameras;
pub(crate) use driven::level_frame;

use super::settings::StagingSettings;
use crate::frame::{
    overlay::{self, Whole},
    sets::GreenroomSystems,
};
use bevy::{camera::visibility::VisibilitySystems, prelude::*};

/// Stages and sequences both need it, and either may be disabled.
pub(crate) fn plugin(app: &mut App) {
    if app.world().contains_resource::<driven::Driven>() {
        return;
    }
    #[cfg(feature = "expressive")]
    {
        use crate::acting::expressive::ReducedMotion;
        fn share_reduced_motion(settings: Res<StagingSettings>, mut shared: ResMut<ReducedMotion>) {
            shared.set_if_neq(ReducedMotion(settings.reduced_motion));
        }
        app.init_resource::<ReducedMotion>().add_systems(
            PostUpdate,
            share_reduced_motion.in_set(GreenroomSystems::Direct),
        );
    }
    overlay::plugin::<Whole<Transform>>(app);
    overlay::plugin::<lens::Lens>(app);
    overlay::plugin::<lens::Focus>(app);
    app.register_type::<ShotLight>()
        .init_resource::<StagingSettings>()
        .init_resource::<driven::Driven>()
        .configure_sets(PostUpdate, Overruling.before(Shooting))
        .add_observer(choice::begin_hand_back)
        .add_systems(
            PostUpdate,
            (
                (choice::choose, lens::write)
                    .chain_ignore_deferred()
                    .in_set(Shooting)
                    .in_set(GreenroomSystems::Direct),
                (driven::write_pose, light::place, leaving_out::hide_unlisted)
                    .chain_ignore_deferred()
                    .in_set(PosingCamera)
                    .in_set(GreenroomSystems::CameraPose),
                leaving_out::unlist.after(VisibilitySystems::CheckVisibility),
            ),
        );
}

/// Where shots that go before a stage's are written, before a stage chooses its own.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Overruling;

/// Where this frame's [`CameraShot`] is read. Whatever writes one runs before it.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shooting;

/// Where the camera and its lights are put in place.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PosingCamera;
