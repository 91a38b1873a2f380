//! What to show through the game's camera.

use crate::hold::Hold;
use bevy::{math::bounding::BoundingSphere, prelude::*};
use std::time::Duration;

/// Shows this view through the [`StoryCamera`](crate::StoryCamera) for as long as its entity
/// lives. Stages and sequences film this way, and a game's own shot goes before theirs.
///
/// Change its fields to move the camera. The game's controller runs on unaware, and has the camera
/// back when the entity is despawned. On the task of a blocking command, or on a child of a
/// conversation, it ends by itself.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{prelude::*, CameraShot}, std::time::Duration};
/// /// `<<show_tower>>` looks up at the tower until the talk ends.
/// fn show_tower(In(call): In<CommandCall<()>>, mut commands: Commands) {
///     let view = Transform::from_xyz(4.0, 1.0, 9.0).looking_at(vec3(0.0, 12.0, 0.0), Vec3::Y);
///     let second = Duration::from_secs(1);
///     let shot = CameraShot::new(view, 0.7).blending(second, second);
///     commands.spawn((shot, ChildOf(call.conversation)));
/// }
/// ```
#[derive(Component, Debug, Clone)]
#[require(Hold::Camera)]
pub struct CameraShot {
    /// Where the camera is: in the world, or [relative to](Self::relative_to) an entity.
    pub pose: Transform,
    /// The vertical field of view, in radians.
    pub fov: f32,
    /// How far ahead the subject is. A blend circles that point, and depth of field is sharp there.
    pub focus_distance: f32,
    pub(crate) anchor: Option<Entity>,
    /// Absent in a stage's shot, which any other goes before.
    pub(crate) overrule: Option<Overrule>,
    /// Whether the background is blurred.
    pub(crate) is_blurred: bool,
    /// Whether this frame does not continue the last.
    pub(crate) cut: bool,
    /// Whether leaving this shot changes the picture, so that only a cut can hide it.
    pub(crate) leave_by_cut: bool,
    /// What is not drawn, with its descendants.
    pub(crate) left_out: Vec<Entity>,
    /// A point and a normal, in the space of `pose`: nothing behind that plane is drawn.
    pub(crate) clip: Option<(Vec3, Vec3)>,
    /// The faces that a `ShotLight` is aimed at, in the space of `pose`.
    pub(crate) faces: Option<BoundingSphere>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Overrule {
    /// Of several, the highest is shown.
    pub(crate) rank: usize,
    /// A change in this is a new shot.
    pub(crate) take: usize,
    pub(crate) blend_in: Duration,
    pub(crate) blend_out: Duration,
}

impl CameraShot {
    /// A view that is cut to and from.
    pub fn new(pose: Transform, fov: f32) -> Self {
        Self {
            pose,
            fov,
            focus_distance: 3.0,
            anchor: None,
            overrule: Some(Overrule {
                rank: usize::MAX,
                take: 0,
                blend_in: Duration::ZERO,
                blend_out: Duration::ZERO,
            }),
            is_blurred: false,
            cut: false,
            leave_by_cut: true,
            left_out: Vec::new(),
            clip: None,
            faces: None,
        }
    }

    /// Takes the pose to be relative to an entity's place and heading, without its tilt or scale,
    /// so that the shot rides a cart or a ship.
    pub fn relative_to(mut self, anchor: Entity) -> Self {
        self.anchor = Some(anchor);
        self
    }

    /// Sets how long the camera takes to get here, and to get to the next shot. Zero is a cut, and
    /// so is a blend with no way round the scenery. The way back to the game's own camera takes
    /// [`StagingSettings::hand_back`](crate::StagingSettings::hand_back).
    pub fn blending(mut self, blend_in: Duration, blend_out: Duration) -> Self {
        if let Some(overrule) = &mut self.overrule {
            (overrule.blend_in, overrule.blend_out) = (blend_in, blend_out);
        }
        self.leave_by_cut = blend_out.is_zero();
        self
    }
}
