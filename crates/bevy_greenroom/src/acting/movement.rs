//! Movement as an intent, which either the default mover or the game's controller carries out.

pub(crate) mod giving_way;

pub use giving_way::MovementSettings;

use crate::{
    actor::{
        Actor, level_turn,
        measurements::{Build, Measurements},
    },
    frame::{frame_time::StoryTime, sets::GreenroomSystems},
    hold::ActorHeld,
};
use bevy::{math::Affine3A, prelude::*};
use giving_way::GivingWay;

/// Radians a second at which the default mover turns someone.
const TURN_RATE: f32 = 8.0;
/// An [`OwnMover`] this near its target, along the ground, has reached it.
const REACH: f32 = 0.2;

/// Carries out each [`MoveIntent`] on `Transform`, unless its actor has an [`OwnMover`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_observer(face_as_measured)
            .add_observer(giving_way::stay_put)
            .register_type::<OwnMover>()
            .init_resource::<MovementSettings>()
            .add_observer(
                |report: On<ReportArrival>, mut intents: Query<&mut MoveIntent>| {
                    if let Ok(mut intent) = intents.get_mut(report.actor) {
                        intent.arrived = true;
                    }
                },
            )
            .add_systems(
                PreUpdate,
                (giving_way::look_ahead, follow_intents, notice_arrivals)
                    .chain()
                    .in_set(GreenroomSystems::Move),
            );
    }
}

/// Where an actor should go, in world space. Schedules and sequences write it.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn go_home(In(baker): In<Entity>, mut commands: Commands) {
///     commands.entity(baker).insert(MoveIntent::to(vec3(4.0, 0.0, 2.0), 1.3));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
pub struct MoveIntent {
    /// The next corner of their route, or the place where they stand.
    pub target: Vec3,
    /// The way to face at the target, if it matters. On the way, they face where they are going.
    pub facing: Option<Dir3>,
    /// World units a second. A schedule makes it zero while they stand, are held, or the clock is
    /// stopped, so a walk animation can follow it.
    pub speed: f32,
    /// Exactly where a schedule has them in this frame.
    pub(crate) exactly: Option<Vec3>,
    arrived: bool,
}

impl MoveIntent {
    /// Go straight to `target`.
    pub fn to(target: Vec3, speed: f32) -> Self {
        Self {
            target,
            facing: None,
            speed,
            exactly: None,
            arrived: false,
        }
    }

    /// Stay at `position`, and turn to face `direction`.
    pub fn turn(position: Vec3, direction: Dir3) -> Self {
        Self::to(position, 0.0).facing(direction)
    }

    /// Face `direction` on arriving.
    pub fn facing(mut self, direction: Dir3) -> Self {
        self.facing = Some(direction);
        self
    }

    /// Whether an intent made with [`Self::to`] has been carried out. A schedule's never is: it
    /// moves on to the next corner.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }
}

/// On an entity whose movement a sequence has borrowed. It is not turned to face people, and may
/// walk any distance without ending its conversation.
#[derive(Component, Reflect, Debug, Clone, Copy)]
#[type_path = "bevy_greenroom"]
#[component(storage = "SparseSet")]
pub struct InSequence(pub(crate) Entity);

impl InSequence {
    /// The sequence's entity.
    pub fn sequence(&self) -> Entity {
        self.0
    }
}

/// Marks an actor whom the game moves itself, with physics or a navmesh, by their [`MoveIntent`].
///
/// They count as having reached the target within 0.2 of it, or on [`ReportArrival`]. A schedule
/// waits for that, and raises the speed by up to half to make up the time. It writes such an
/// entity's `Transform` only when it spawns, changes area, or the time is set.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// #[derive(Component)]
/// struct Velocity(Vec3);
///
/// fn steer(mut walkers: Query<(&MoveIntent, &Transform, &mut Velocity), With<OwnMover>>) {
///     for (intent, pose, mut velocity) in &mut walkers {
///         velocity.0 = (intent.target - pose.translation).normalize_or_zero() * intent.speed;
///     }
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct OwnMover;

/// Request: count an [`OwnMover`] as having reached [`MoveIntent::target`], however far off it is.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn path_ended(In(walker): In<Entity>, mut commands: Commands) {
///     commands.trigger(ReportArrival::new(walker));
/// }
/// ```
#[derive(EntityEvent, Debug, Clone, Copy)]
pub struct ReportArrival {
    #[event_target]
    pub(crate) actor: Entity,
}

impl ReportArrival {
    /// Reports for this actor.
    pub fn new(actor: Entity) -> Self {
        Self { actor }
    }
}

type Moved<'a> = (
    &'a mut MoveIntent,
    &'a mut Transform,
    Option<(&'a Actor, Option<&'a Measurements>)>,
    Option<&'a ChildOf>,
    Has<ActorHeld>,
    Option<&'a GivingWay>,
);

fn follow_intents(
    mut actors: Query<Moved, Without<OwnMover>>,
    parents: Query<&GlobalTransform>,
    (game_time, story_time): (Res<Time<Virtual>>, StoryTime),
) {
    for (mut intent, mut transform, actor, parent, is_held, giving_way) in &mut actors {
        // Whoever holds an actor keeps conversation time, which runs while the game is paused.
        let frame = if is_held || story_time.is_paused() {
            story_time.passed()
        } else {
            game_time.delta()
        };
        let parent = parent.and_then(|child| parents.get(child.parent()).ok());
        let parent = parent.map_or(Affine3A::IDENTITY, GlobalTransform::affine);
        let to_local = parent.inverse();

        let from = parent.transform_point3(transform.translation);
        let stride = intent.speed.max(0.0) * frame.as_secs_f32();
        let to = match giving_way {
            Some(way) => way.step(from, intent.target, stride),
            None => (intent.exactly).unwrap_or_else(|| from.move_towards(intent.target, stride)),
        };
        if !to.is_finite() {
            continue;
        }
        // A walk's animation follows this, and a schedule writes it afresh in each frame.
        if giving_way.is_some() && to == from && intent.exactly.is_some() {
            intent.speed = 0.0;
        }
        let ahead = giving_way.map_or(intent.target - to, |_| to - from);
        let heading = Dir3::new(ahead.with_y(0.0)).ok();
        let facing = heading.filter(|_| intent.speed > 0.0).or(intent.facing);
        let build = actor.map_or_else(Build::default, |(actor, found)| Build::of(actor, found));
        let rotation = facing.map_or(transform.rotation, |facing| {
            let wanted = build.towards(to_local.transform_vector3(*facing));
            // Someone fast-forwarded turns faster too, or they would slide round corners.
            let turn = TURN_RATE * frame.as_secs_f32() * (intent.speed / 2.0).max(1.0);
            transform.rotation.rotate_towards(wanted, turn)
        });
        let translation = match to == from {
            true => transform.translation,
            false => to_local.transform_point3(to),
        };
        let scale = transform.scale;
        transform.set_if_neq(Transform {
            translation,
            rotation,
            scale,
        });
        if intent.exactly.is_none() && !intent.arrived && to == intent.target {
            intent.arrived = true;
        }
    }
}

type MovedByUs = (With<MoveIntent>, Without<OwnMover>);

/// Someone who was put in place before their model was in was turned by a guess.
fn face_as_measured(
    measured: On<Add, Measurements>,
    mut actors: Query<(&mut Transform, &Actor, &Measurements), MovedByUs>,
) {
    if let Ok((mut transform, actor, found)) = actors.get_mut(measured.entity) {
        transform.rotate_local(level_turn(*found.forward(), *actor.forward.direction()));
    }
}

fn notice_arrivals(mut bodies: Query<(&mut MoveIntent, &GlobalTransform), With<OwnMover>>) {
    for (mut intent, pose) in &mut bodies {
        let is_there = pose.translation().xz().distance(intent.target.xz()) <= REACH;
        if intent.exactly.is_none() && !intent.arrived && is_there {
            intent.arrived = true;
        }
    }
}
