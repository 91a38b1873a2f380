//! A stage's marks and cameras.

use super::Stage;
use crate::actor::bodies::Bodies;
use bevy::prelude::*;
use greenroom_framing as framing;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Mark>()
        .register_type::<RigCamera>()
        .init_resource::<Unchecked>()
        .add_observer(
            |added: On<Add, (Stage, RigCamera)>, mut unchecked: ResMut<Unchecked>| {
                unchecked.0.push(added.entity);
            },
        );
}

/// Where a speaker should stand, facing the entity's forward (−Z). It is a descendant of a [`Stage`].
///
/// Nobody is moved to a mark. Marks seed the cameras, and a double stands on one.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_counter(mut commands: Commands) {
///     let behind = Transform::from_xyz(0.0, 0.0, -1.0).looking_to(Vec3::Z, Vec3::Y);
///     commands.spawn((Stage::default(), children![(Mark::Actor("Baker".into()), behind)]));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
#[non_exhaustive]
pub enum Mark {
    /// For whoever is nearest.
    #[default]
    Anyone,
    /// For the actor with this name.
    Actor(String),
    /// For whoever has this part in the conversation.
    Role(MarkRole),
    /// For whoever is [`AtStation`](crate::AtStation) of this name.
    Station(String),
}

/// Someone's part in a conversation.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum MarkRole {
    /// The player.
    #[default]
    Player,
    /// The one whom the player spoke to.
    Partner,
    /// Anyone else.
    Guest,
}

/// One of a [`Stage`]'s three cameras: a pose and a lens, not a Bevy `Camera`.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_hall(mut commands: Commands) {
///     let master = RigCamera::new(CameraSlot::Master).with_mode(CameraMode::Aim);
///     let gallery = Transform::from_xyz(0.0, 2.4, 4.0);
///     commands.spawn((Stage::default(), children![(master, gallery)]));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
#[non_exhaustive]
pub struct RigCamera {
    /// Which of the three it is.
    pub slot: CameraSlot,
    /// How much the director may change it.
    pub mode: CameraMode,
    /// The vertical field of view, in radians.
    pub fov: f32,
}

impl Default for RigCamera {
    fn default() -> Self {
        Self::new(CameraSlot::default())
    }
}

impl RigCamera {
    /// A camera whose pose only seeds the shots.
    pub fn new(slot: CameraSlot) -> Self {
        Self {
            slot,
            mode: CameraMode::default(),
            fov: framing::Rig::default().camera(slot.for_director()).vfov,
        }
    }

    /// Sets how much the director may change it.
    pub fn with_mode(mut self, mode: CameraMode) -> Self {
        self.mode = mode;
        self
    }

    /// Sets the vertical field of view, in radians.
    pub fn with_fov(mut self, fov: f32) -> Self {
        self.fov = fov;
        self
    }
}

/// Which of a stage's cameras.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum CameraSlot {
    /// The wide view of everyone.
    #[default]
    Master,
    /// Looks at the stage's first mark, over the shoulder of whoever is on the second.
    ReverseA,
    /// Looks at the stage's second mark.
    ReverseB,
}

impl CameraSlot {
    pub(super) const ALL: [Self; 3] = [Self::Master, Self::ReverseA, Self::ReverseB];

    pub(super) fn for_director(self) -> framing::RigSlot {
        match self {
            Self::Master => framing::RigSlot::Master,
            Self::ReverseA => framing::RigSlot::ReverseA,
            Self::ReverseB => framing::RigSlot::ReverseB,
        }
    }
}

/// How much the director may change a [`RigCamera`].
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum CameraMode {
    /// Its pose is a starting point that adapts to the real heads.
    #[default]
    Auto,
    /// It stays where it is, and is only turned.
    Aim,
    /// It is used exactly as placed, or not at all.
    Locked,
}

impl CameraMode {
    pub(super) fn for_director(self) -> framing::CameraMode {
        match self {
            Self::Auto => framing::CameraMode::Auto,
            Self::Aim => framing::CameraMode::Aim,
            Self::Locked => framing::CameraMode::Locked,
        }
    }
}

/// Stages and cameras that were added since rigs were last filled in.
#[derive(Resource, Default)]
pub(super) struct Unchecked(Vec<Entity>);

/// On a [`Mark`] or [`RigCamera`] that was added because its stage lacked it. Such a camera gives
/// way to one that the designer adds later.
#[derive(Component, Debug)]
#[non_exhaustive]
pub struct FilledIn;

fn stage_of(world: &World, part: Entity) -> Option<Entity> {
    let mut family = std::iter::once(part).chain(world.ancestors(part));
    family.find(|&entity| world.get::<Stage>(entity).is_some())
}

/// The descendants that belong to this stage rather than to one nested in it.
pub(super) fn parts(
    bodies: &impl Bodies,
    stage: Entity,
    is_stage: impl Fn(Entity) -> bool,
) -> Vec<Entity> {
    let mut all = bodies.descendants(stage);
    all.retain(|&part| {
        let mut family = std::iter::once(part).chain(bodies.ancestors(part));
        family.find(|&it| is_stage(it)) == Some(stage)
    });
    all
}

fn parts_with<C: Component>(world: &World, stage: Entity) -> impl Iterator<Item = (Entity, &C)> {
    let all = parts(world, stage, |it| world.get::<Stage>(it).is_some());
    all.into_iter()
        .filter_map(|part| Some((part, world.get::<C>(part)?)))
}

/// Adds what a new stage lacks. By now a scene has all its entities in, so nothing is duplicated.
pub(super) fn fill_in(mut commands: Commands, mut unchecked: ResMut<Unchecked>) {
    for entity in unchecked.0.drain(..) {
        commands.queue(move |world: &mut World| {
            if let Some(stage) = stage_of(world, entity) {
                let marks = fill_in_marks(world, stage);
                fill_in_cameras(world, stage, marks);
            }
        });
    }
}

fn fill_in_marks(world: &mut World, stage: Entity) -> [Vec3; 2] {
    let marks = parts_with::<Mark>(world, stage).take(2);
    let marks = marks.map(|(mark, _)| world.relative_pose(mark, Some(stage)));
    let marks: Vec<_> = marks.collect();
    let usual = framing::Mark::default_pair().map(|mark| mark.position);
    let places = match marks[..] {
        [first, second] => [first, second].map(|mark| mark.translation.into()),
        [only] => {
            let ahead = only.transform_vector3(Vec3::NEG_Z).with_y(0.0);
            let gap = ahead.normalize_or(Vec3::X) * usual[0].distance(usual[1]);
            [only.translation.into(), Vec3::from(only.translation) + gap]
        }
        _ => usual,
    };
    for index in marks.len()..2 {
        let pose =
            Transform::from_translation(places[index]).looking_at(places[1 - index], Vec3::Y);
        let name = Name::new(["Mark A", "Mark B"][index]);
        world.spawn((name, Mark::Anyone, pose, FilledIn, ChildOf(stage)));
    }
    places
}

fn fill_in_cameras(world: &mut World, stage: Entity, marks: [Vec3; 2]) {
    let rig = framing::Rig::for_marks(marks[0], marks[1]);
    for slot in CameraSlot::ALL {
        let cameras =
            parts_with::<RigCamera>(world, stage).filter(|(_, camera)| camera.slot == slot);
        let (stand_ins, authored): (Vec<_>, Vec<_>) = cameras
            .map(|(entity, _)| entity)
            .partition(|&entity| world.get::<FilledIn>(entity).is_some());
        if authored.len() > 1 {
            warn!(
                "the stage {stage} has several {slot:?} cameras and uses the first; remove the rest"
            );
        }
        if !authored.is_empty() {
            for stand_in in stand_ins {
                world.despawn(stand_in);
            }
        } else if stand_ins.is_empty() {
            let seed = rig.camera(slot.for_director());
            world.spawn((
                Name::new(format!("{slot:?} camera")),
                RigCamera::new(slot).with_fov(seed.vfov),
                Transform::from_translation(seed.pose.position).with_rotation(seed.pose.rotation),
                FilledIn,
                ChildOf(stage),
            ));
        }
    }
}
