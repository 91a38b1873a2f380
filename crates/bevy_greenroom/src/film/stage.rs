//! Stages: places where conversations are filmed.

mod choice;
mod clearing;
mod cues;
mod directing;
mod double;
mod filming;
mod gizmos;
mod gltf;
mod people;
mod preview;
mod report;
mod rig;
mod set;
mod space;
mod style;
mod surroundings;

pub use double::DoubleAppExt;
pub use gizmos::StageGizmos;
pub use preview::StagePreview;
pub use report::{NotStaged, StagedShot, Staging};
pub use rig::{CameraMode, CameraSlot, FilledIn, Mark, MarkRole, RigCamera};
pub use style::{CustomStyle, StageStyle};

use crate::{
    acting::{posture::Posing, sight::meshes::RefreshScenery},
    actor::nearby::{self, Tracked, Tracking},
    film::camera::{self, Overruling, PosingCamera, Shooting},
    frame::{pose::Layering, sets::GreenroomSystems},
};
use bevy::{math::Affine3A, prelude::*};
use greenroom_framing::ShotChooser;

/// Films the player's conversations that start on a [`Stage`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct StagePlugin;

impl Plugin for StagePlugin {
    fn build(&self, app: &mut App) {
        camera::plugin(app);
        app.register_type::<Stage>()
            .register_type::<StageReserved>()
            .add_plugins((
                crate::acting::sight::meshes::plugin,
                nearby::plugin::<Stage>,
                rig::plugin,
                gltf::plugin,
                choice::plugin,
                cues::plugin,
                double::plugin,
                gizmos::plugin,
            ))
            .add_systems(
                PreUpdate,
                clearing::keep_clear
                    .run_if(clearing::is_wanted)
                    .in_set(GreenroomSystems::Holds),
            )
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
                    (
                        filming::follow,
                        surroundings::watch_stages.before(RefreshScenery),
                        directing::direct.after(RefreshScenery),
                    )
                        .chain_ignore_deferred()
                        .after(Overruling)
                        .before(Shooting)
                        .in_set(GreenroomSystems::Direct),
                    (double::copy_bodies, double::place)
                        .chain_ignore_deferred()
                        .before_ignore_deferred(Layering)
                        .before_ignore_deferred(Posing)
                        .in_set(GreenroomSystems::Act),
                    double::mirror
                        .before(PosingCamera)
                        .in_set(GreenroomSystems::CameraPose),
                ),
            );
    }
}

/// A place where conversations are filmed.
///
/// `Stage::default()` alone works: two [`Mark`]s and three [`RigCamera`]s are added as children,
/// unless the stage already has them. Its volume is 6 m wide and deep, and 3 m high.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_stage(mut commands: Commands) {
///     let stage = Stage::default().with_size(vec3(8.0, 3.0, 5.0));
///     commands.spawn((stage, Transform::from_xyz(12.0, 0.0, -4.0)));
/// }
/// ```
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

    /// The volume's size in metres, for a stage at `pose`.
    fn size_at(&self, pose: &Affine3A) -> Vec3 {
        self.size * pose.to_scale_rotation_translation().0.abs()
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
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn start_fair(In(stage): In<Entity>, mut commands: Commands) {
///     commands.entity(stage).insert(StageReserved);
/// }
/// ```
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

/// Replaces the rules that say which shot is wanted. Whether a shot is legal is still checked.
#[derive(Resource)]
pub struct CustomShotChooser(Box<dyn Fn() -> Box<dyn ShotChooser> + Send + Sync>);

impl CustomShotChooser {
    /// Gives each staged conversation a copy of `chooser`.
    pub fn new(chooser: impl ShotChooser + Clone + 'static) -> Self {
        Self(Box::new(move || Box::new(chooser.clone())))
    }
}
