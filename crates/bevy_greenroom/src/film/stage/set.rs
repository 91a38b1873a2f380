//! The world as the director sees it: plain data in the stage's level frame.

use super::{Mark, MarkRole, RigCamera, Stage, StagingSettings, rig::parts};
use crate::{
    acting::{Facing, sight, with_manner},
    actor::{
        Actor, AtStation, PlayerActor, ancestors, eye_offset, find_bones, nearby::Nearby,
        relative_pose,
    },
    conversation::Participants,
    film::camera::level_frame,
    frame::screen::ReservedRegion,
};
use bevy::{math::Affine3A, prelude::*};
use greenroom_framing::{self as framing, Person, PersonId, Pose, Region, Scenery, Screen, Set};
use std::cell::RefCell;

pub(super) fn person_id(actor: Entity) -> PersonId {
    PersonId(actor.to_bits())
}

pub(super) fn actor_of(id: PersonId) -> Option<Entity> {
    Entity::try_from_bits(id.0)
}

/// Everything is read as it was last drawn, the same moment as the scenery that rays are cast at.
fn drawn_pose(world: &World, entity: Entity) -> Affine3A {
    match world.entity(entity).get_ref::<GlobalTransform>() {
        Some(pose) if *pose != GlobalTransform::IDENTITY => pose.affine(),
        // Perhaps spawned since, and not propagated yet.
        _ => crate::actor::world_pose(world, entity),
    }
}

/// A stage's level frame.
#[derive(Clone, Copy)]
pub(super) struct StageSpace {
    stage: Entity,
    to_world: Affine3A,
    from_world: Affine3A,
}

impl StageSpace {
    pub(super) fn of(world: &World, stage: Entity) -> Self {
        let to_world = level_frame(drawn_pose(world, stage)).compute_affine();
        Self {
            stage,
            to_world,
            from_world: to_world.inverse(),
        }
    }

    fn pose_of(&self, world: &World, entity: Entity) -> Affine3A {
        self.from_world * drawn_pose(world, entity)
    }

    /// A pose of this space, in the world's.
    pub(super) fn in_world(&self, own: Pose) -> Pose {
        pose(self.to_world * Affine3A::from_rotation_translation(own.rotation, own.position))
    }

    /// Where the game's own camera is, as opposed to where it was last drawn.
    pub(super) fn gameplay_pose(&self, world: &World, camera: Entity) -> Pose {
        let frame = level_frame(crate::actor::world_pose(world, self.stage)).compute_affine();
        pose(frame.inverse() * crate::actor::world_pose(world, camera))
    }
}

fn pose(affine: Affine3A) -> Pose {
    let (_, rotation, position) = affine.to_scale_rotation_translation();
    Pose::new(position, rotation.normalize())
}

/// The stage's marks, cameras and volume, and the screen, with nobody there yet.
pub(super) fn empty_set(world: &mut World, space: &StageSpace, aspect: f32) -> Option<Set> {
    let mut set = Set::new(Vec::new());
    let mut regions = world.query::<&ReservedRegion>();
    let world = &*world;

    set.marks = Vec::from_iter(parts::<Mark>(world, space.stage).map(|(mark, _)| {
        let pose = pose(space.pose_of(world, mark));
        framing::Mark::new(pose.position, pose.rotation * Vec3::NEG_Z)
    }));
    let cameras: Vec<_> = parts::<RigCamera>(world, space.stage).collect();
    for &(entity, camera) in cameras.iter().rev() {
        let (pose, mode) = (pose(space.pose_of(world, entity)), camera.mode);
        *set.rig.camera_mut(camera.slot.for_director()) =
            framing::RigCamera::new(pose, camera.fov, mode.for_director());
    }

    let (scale, ..) = drawn_pose(world, space.stage).to_scale_rotation_translation();
    let size = world.get::<Stage>(space.stage)?.size * scale.abs();
    set.volume.min = size * Vec3::new(-0.5, 0.0, -0.5);
    set.volume.max = size * Vec3::new(0.5, 1.0, 0.5);

    let reserved = regions.iter(world).map(|r| Region::new(r.0.min, r.0.max));
    set.screen = Screen::new(aspect, reserved.collect());
    Some(set)
}

pub(super) fn describe(
    world: &mut World,
    space: &StageSpace,
    camera: Entity,
    present: &Participants,
) -> Option<Set> {
    let people = present.entities();
    let people = people.filter_map(|actor| person(world, space, actor));
    let people = people.collect();
    let viewport = world.get::<Camera>(camera)?.logical_viewport_size();
    let viewport = viewport.filter(|size| size.min_element() > 0.0);
    let aspect = viewport.map_or(Screen::default().aspect, |size| size.x / size.y);
    let mut set = empty_set(world, space, aspect)?;
    set.people = people;
    let world = &*world;
    let marks: Vec<_> = parts::<Mark>(world, space.stage).collect();
    give_out_marks(world, &marks, &mut set);
    set.gameplay_camera = Some(space.gameplay_pose(world, camera));

    let is_viewer = |&actor: &Entity| {
        let bodiless = world.get::<Actor>(actor).is_some_and(|a| a.bodiless);
        bodiless && world.get::<PlayerActor>(actor).is_some()
    };
    if let Some(viewer) = present.entities().find(is_viewer) {
        set.first_person = Some(person_id(viewer));
        // Their eyes are wherever the game carries its camera.
        if ancestors(world, camera).any(|parent| parent == viewer) {
            let offset = relative_pose(world, camera, Some(viewer)).translation;
            let eyes = space.pose_of(world, viewer).transform_point3(offset.into());
            let mut people = set.people.iter_mut();
            people.find(|p| p.id == person_id(viewer))?.eyes = eyes;
        }
    }
    Some(set)
}

fn person(world: &mut World, space: &StageSpace, entity: Entity) -> Option<Person> {
    let bones = find_bones(world, entity);
    let turn = with_manner(world, entity, |manner| manner.turn);
    let actor = world.get::<Actor>(entity)?;
    let pose = space.pose_of(world, entity);
    let (scale, ..) = pose.to_scale_rotation_translation();

    // The director wants the middle of the head, and an eye bone is on the face.
    let mut eyes = eye_offset(world, entity)?;
    if let Some(head) = bones.head.filter(|_| bones.eyes.is_some()) {
        eyes = Vec3::from(relative_pose(world, head, Some(entity)).translation).with_y(eyes.y);
    }
    let mut person = Person::new(person_id(entity), pose.translation.into(), 0.0);
    person.eyes = pose.transform_point3(eyes);
    person.facing = pose.transform_vector3(*actor.forward.direction());
    person.head_height = actor.head_height * scale.y.abs();
    person.body_radius = actor.radius * scale.x.abs();
    person.has_body = !actor.bodiless;
    person.turns = turn == Some(Facing::Body);
    person.may_be_doubled = person.has_body
        && world
            .get::<crate::acting::movement::InSequence>(entity)
            .is_none()
        && world.resource::<StagingSettings>().doubles;
    Some(person)
}

/// Marks go to their owners first, and the rest to whoever is nearest.
fn give_out_marks(world: &World, marks: &[(Entity, &Mark)], set: &mut Set) {
    let is_player = |actor| world.get::<PlayerActor>(actor).is_some();
    let actors = Vec::from_iter(set.people.iter().filter_map(|person| actor_of(person.id)));
    let partner = actors.iter().copied().find(|&actor| !is_player(actor));
    let role = |actor| match actor {
        _ if is_player(actor) => MarkRole::Player,
        _ if Some(actor) == partner => MarkRole::Partner,
        _ => MarkRole::Guest,
    };

    let mut claims = Vec::new();
    for (who, &actor) in actors.iter().enumerate() {
        let name = world.get::<Actor>(actor).map(|actor| &actor.name);
        let station = world.get::<AtStation>(actor).map(|station| &station.0);
        for (index, &(_, mark)) in marks.iter().enumerate() {
            let strength = match mark {
                Mark::Actor(owner) if Some(owner) == name => 0,
                Mark::Station(owner) if Some(owner) == station => 1,
                Mark::Role(owner) if *owner == role(actor) => 2,
                Mark::Anyone => 3,
                Mark::Station(_) if !is_player(actor) => 4,
                _ => continue,
            };
            let distance = set.marks[index].position.distance(set.people[who].feet);
            claims.push((strength, distance, who, index));
        }
    }
    claims.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for (.., who, index) in claims {
        let is_taken = set.people.iter().any(|person| person.mark == Some(index));
        if !is_taken && set.people[who].mark.is_none() {
            set.people[who].mark = Some(index);
        }
    }
}

/// The scenery, and the actors who stand about without taking part.
pub(super) struct Surroundings<'w> {
    world: RefCell<&'w mut World>,
    to_world: Affine3A,
    bystanders: Vec<Bystander>,
}

/// An upright cylinder in the stage's frame.
struct Bystander {
    feet: Vec3,
    height: f32,
    radius: f32,
}

impl<'w> Surroundings<'w> {
    pub(super) fn new(world: &'w mut World, space: &StageSpace, present: &Participants) -> Self {
        let near = world.resource::<Nearby<Actor>>().iter();
        let bystanders = near.filter(|&a| !present.includes(a)).filter_map(|entity| {
            let actor = world.get::<Actor>(entity).filter(|actor| !actor.bodiless)?;
            let is_hidden = world.get(entity) == Some(&Visibility::Hidden);
            let pose = space.pose_of(world, entity);
            let crown = eye_offset(world, entity)? + Vec3::Y * actor.head_height / 2.0;
            (!is_hidden).then(|| Bystander {
                feet: pose.translation.into(),
                height: pose.transform_vector3(crown).y,
                radius: pose.transform_vector3(Vec3::X * actor.radius).length(),
            })
        });
        Self {
            bystanders: bystanders.collect(),
            ..Self::deserted(world, space)
        }
    }

    /// The scenery alone.
    pub(super) fn deserted(world: &'w mut World, space: &StageSpace) -> Self {
        Self {
            bystanders: Vec::new(),
            to_world: space.to_world,
            world: RefCell::new(world),
        }
    }
}

impl Bystander {
    /// The share of the way from `from` to `to` at which the cylinder begins.
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (start, step) = (from - self.feet, to - from);
        let a = step.xz().length_squared().max(f32::EPSILON);
        let nearest = -start.xz().dot(step.xz()) / a;
        let miss = (start + step * nearest).xz().length_squared();
        let half = ((self.radius.powi(2) - miss) / a).sqrt();
        let (enter, leave) = ((nearest - half).max(0.0), (nearest + half).min(1.0));
        let heights = [enter, leave].map(|share| start.y + step.y * share);
        let passes_by =
            heights.iter().all(|&y| y > self.height) || heights.iter().all(|&y| y < 0.0);
        (half.is_finite() && enter <= leave && !passes_by).then_some(enter)
    }
}

impl Scenery for Surroundings<'_> {
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [start, end] = [from, to].map(|point| self.to_world.transform_point3(point));
        let scenery = sight::first_hit(&mut self.world.borrow_mut(), start, end);
        let people = self.bystanders.iter().filter_map(|b| b.first_hit(from, to));
        let people = people.map(|share| share * from.distance(to));
        people.chain(scenery).min_by(f32::total_cmp)
    }
}
