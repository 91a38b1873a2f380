//! Stages: places where conversations are filmed.

mod choice;
mod double;
mod filming;
mod gizmos;
mod gltf;
mod preview;
mod report;
mod rig;
mod set;
mod style;

pub use double::DoubleAppExt;
pub use gizmos::StageGizmos;
pub use preview::StagePreview;
pub use report::{NotStaged, StagedShot, Staging};
pub use rig::{CameraMode, CameraSlot, FilledIn, Mark, MarkRole, RigCamera};
pub use style::{CustomStyle, StageStyle};

use crate::{
    acting::Posing,
    actor::nearby::{self, Tracked, Tracking},
    film::camera::Shooting,
    frame::sets::GreenroomSystems,
};
use bevy::{math::Affine3A, prelude::*};
use greenroom_framing::ShotChooser;
use std::time::Duration;

/// Films the player's conversations that start on a [`Stage`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Stage>()
            .register_type::<StageReserved>()
            .init_resource::<StagingSettings>()
            .add_plugins((
                crate::film::camera::plugin,
                crate::acting::sight::meshes::plugin,
                nearby::plugin::<Stage>,
                rig::plugin,
                gltf::plugin,
                filming::plugin,
                double::plugin,
                gizmos::plugin,
            ))
            .add_observer(choice::on_start)
            .add_systems(
                PreUpdate,
                (gltf::read_properties, rig::fill_in)
                    .chain()
                    .before(Tracking)
                    .in_set(GreenroomSystems::Sense),
            )
            .add_systems(
                PostUpdate,
                (
                    filming::direct
                        .after(crate::film::camera::Overruling)
                        .before(Shooting)
                        .in_set(GreenroomSystems::Direct),
                    (double::place.before(Posing), double::mirror.after(Posing))
                        .in_set(GreenroomSystems::Act),
                ),
            );
    }
}

/// A place where conversations are filmed.
///
/// `Stage::default()` alone works: two [`Mark`]s and three [`RigCamera`]s are added as children,
/// unless the stage already has them.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct Stage {
    /// The width, height and depth of its volume: a box that stands on the entity's origin.
    pub size: Vec3,
    /// How its scenes are cut.
    pub style: StageStyle,
    /// Whether the background is blurred behind the subject.
    pub depth_of_field: bool,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            size: Vec3::new(6.0, 3.0, 6.0),
            style: StageStyle::default(),
            depth_of_field: false,
        }
    }
}

impl Stage {
    /// Feet may be this far under the floor, on uneven ground.
    const BELOW_FLOOR: f32 = 0.5;

    /// Sets the size of the volume.
    pub fn with_size(mut self, size: Vec3) -> Self {
        self.size = size;
        self
    }

    /// Sets how its scenes are cut.
    pub fn with_style(mut self, style: StageStyle) -> Self {
        self.style = style;
        self
    }

    /// Blurs the background behind the subject.
    pub fn with_depth_of_field(mut self) -> Self {
        self.depth_of_field = true;
        self
    }

    /// Whether someone whose feet are at `point`, in the world, is on this stage at `pose`.
    pub fn includes(&self, pose: &GlobalTransform, point: Vec3) -> bool {
        self.contains(&pose.affine(), point, 0.0)
    }

    /// Whether a point in the world is in the volume, grown by `margin`, of a stage at `pose`.
    fn contains(&self, pose: &Affine3A, point: Vec3, margin: f32) -> bool {
        let local = pose.inverse().transform_point3(point);
        let floor = -Self::BELOW_FLOOR - margin;
        let height = floor..self.size.y - Self::BELOW_FLOOR + margin;
        height.contains(&local.y) && local.xz().abs().cmple(self.size.xz() / 2.0 + margin).all()
    }
}

impl Tracked for Stage {
    fn reach(&self) -> f32 {
        self.size.length()
    }
}

/// Marks a [`Stage`] that is taken, by a set piece say. Conversations use the next nearest.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct StageReserved;

/// On a conversation that a stage was chosen for.
#[derive(Component, Debug)]
#[relationship(relationship_target = StageLive)]
pub struct OnStage(Entity);

impl OnStage {
    /// The stage.
    pub fn stage(&self) -> Entity {
        self.0
    }
}

/// On a [`Stage`] while it has a conversation: the moment to turn its lights on.
#[derive(Component, Debug)]
#[relationship_target(relationship = OnStage)]
pub struct StageLive(Entity);

impl StageLive {
    /// The conversation.
    pub fn conversation(&self) -> Entity {
        self.0
    }
}

/// What applies to every stage.
#[derive(Resource, Debug, Clone)]
#[non_exhaustive]
pub struct StagingSettings {
    /// Off, every conversation gets the plain box. It can be switched in mid-conversation.
    pub enabled: bool,
    /// Turns off camera moves and blends: the camera only cuts.
    pub reduced_motion: bool,
    /// How long the camera takes to travel back to the game's.
    pub hand_back: Duration,
    /// Whether someone who is too badly placed for any shot may be shown as a double on their mark.
    pub doubles: bool,
}

impl Default for StagingSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            reduced_motion: false,
            hand_back: Duration::from_millis(900),
            doubles: true,
        }
    }
}

/// Replaces the rules that say which shot is wanted. Whether a shot is legal is still checked.
#[derive(Resource)]
pub struct CustomShotChooser(Box<dyn Fn() -> Box<dyn ShotChooser> + Send + Sync>);

impl CustomShotChooser {
    /// Gives each staged conversation a copy of `chooser`.
    pub fn new(chooser: impl ShotChooser + Clone + 'static) -> Self {
        Self(Box::new(move || Box::new(chooser.clone())))
    }
}
