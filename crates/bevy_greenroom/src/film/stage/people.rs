//! Actors as the director sees them: where their heads are, how they will turn, and their shapes.

use super::space::{Drawn, StageSpace, person_id};
use crate::{
    acting::{manners::Manners, movement::InSequence, posture::MOST_HEAD_YAW, sight::AlwaysInShot},
    actor::{
        Actor,
        bodies::{Bodies, NamedBones},
        level_turn,
        manner::Facing,
        measurements::{Lump, Measurements},
        nearby::Nearby,
    },
    conversation::{Participant, Participants},
    film::settings::StagingSettings,
};
use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    math::Affine3A,
    prelude::*,
};
use greenroom_framing::{Person, Set, Shape};
use std::{sync::Arc, time::Duration};

/// The least time between one shape being posed anew and the next, so that a crowd costs no more
/// than a pair.
const RENEWAL: Duration = Duration::from_millis(250);
/// How long a shape stands while its head stays at one height, as it does in an idle clip.
const SHAPE_LIFE: Duration = Duration::from_secs(4);
/// How far outside a stage's volume a bystander can still be in the way.
const BYSTANDER_REACH: f32 = 4.0;

pub(super) fn with_bodies<'a>(
    bodies: &'a impl Bodies,
    present: &'a Participants,
) -> impl Iterator<Item = &'a Participant> + Clone {
    present.iter().filter(|who| {
        bodies
            .part::<Actor>(who.entity)
            .is_some_and(|it| !it.bodiless)
    })
}

/// The shapes of those on and round a stage, each with when it was posed and how high its head was.
#[derive(Default)]
pub(super) struct Shapes {
    posed: EntityHashMap<(Arc<Shape>, Duration, f32)>,
    renewed_at: Duration,
}

impl Shapes {
    pub(super) fn has(&self, actor: Entity) -> bool {
        self.posed.contains_key(&actor)
    }
}

#[derive(SystemParam)]
pub(super) struct People<'w, 's> {
    drawn: Drawn<'w, 's>,
    manners: Manners<'w, 's>,
    nearby: Res<'w, Nearby<Actor>>,
    settings: Res<'w, StagingSettings>,
    time: Res<'w, Time<Real>>,
    visibilities: Query<'w, 's, &'static Visibility>,
    in_sequence: Query<'w, 's, (), With<InSequence>>,
    protected: Query<'w, 's, (), With<AlwaysInShot>>,
}

impl People<'_, '_> {
    /// Adds the participants and the bystanders, and says what may be done with them.
    pub(super) fn fill(
        &self,
        set: &mut Set,
        space: &StageSpace,
        present: &Participants,
        shapes: &mut Shapes,
    ) {
        set.cheats = self.settings.cheats.for_director();
        for actor in present.entities() {
            let person = self.person(space, actor, shapes);
            set.people
                .extend(person.map(|person| self.taking_part(actor, person)));
        }
        let (min, max) = (
            set.volume.min - BYSTANDER_REACH,
            set.volume.max + BYSTANDER_REACH,
        );
        for actor in self.nearby.iter().filter(|&it| !present.includes(it)) {
            let place = Vec3::from(self.drawn.pose_in(space, actor).translation);
            if place.cmpge(min).all() && place.cmple(max).all() && !self.is_hidden(actor, None) {
                set.bystanders
                    .extend(self.person(space, actor, shapes).filter(|it| it.has_body));
            }
        }
    }

    fn taking_part(&self, actor: Entity, mut person: Person) -> Person {
        let poses = &self.drawn.poses;
        let turn = self.manners.of(actor).map_or(Facing::Still, |it| it.turn);
        let is_seated = poses.is_seated(actor);
        person.turns = turn == Facing::Body && !is_seated;
        if turn != Facing::Still && poses.turning_head(actor).is_some() {
            person.head_turn = MOST_HEAD_YAW;
        }
        // A double of someone who sits would sit on air.
        person.may_be_doubled =
            person.has_body && self.settings.doubles && person.may_be_left_out && !is_seated;
        person
    }

    fn person(&self, space: &StageSpace, entity: Entity, shapes: &mut Shapes) -> Option<Person> {
        let poses = &self.drawn.poses;
        let (actor, build) = (poses.part::<Actor>(entity)?, poses.build(entity));
        let pose = self.drawn.pose_in(space, entity);
        let (scale, ..) = pose.to_scale_rotation_translation();
        let mut person = Person::new(
            person_id(entity),
            pose.transform_point3(Vec3::Y * build.floor),
            0.0,
        );
        person.facing = pose.transform_vector3(*build.forward);
        person.head_height = build.head_height * scale.y.abs();
        person.body_radius = build.radius * scale.x.abs();
        (person.has_body, person.turns) = (!actor.bodiless, false);
        let mut family = std::iter::once(entity).chain(poses.ancestors(entity));
        person.may_be_left_out =
            !self.in_sequence.contains(entity) && !family.any(|it| self.protected.contains(it));

        // The director wants the middle of the head, and the eyes are on the face.
        let found = poses.part::<Measurements>(entity);
        let centre = found.and_then(|it| {
            Some(
                poses
                    .carried(&it.head, entity)?
                    .transform_point3(it.head_centre),
            )
        });
        let named = poses
            .part::<NamedBones>(entity)
            .filter(|it| it.eyes.is_some());
        let neck = named
            .and_then(|it| it.head)
            .map(|it| poses.relative_pose(it.entity, Some(entity)));
        let (middle, rise) = match centre {
            Some(centre) if !actor.given().eyes => (centre, 0.0),
            _ => {
                let eyes = poses.eye_offset(entity)?;
                let neck = neck.map(|it| it.translation.into());
                let middle = centre.or(neck).unwrap_or(eyes);
                (middle, eyes.y - middle.y)
            }
        };
        person.eyes = pose.transform_point3(middle + Vec3::Y * rise);
        if let Some(found) = found.filter(|_| centre.is_some()) {
            let now = self.time.elapsed();
            let is_due = |&(_, posed, height): &(_, Duration, f32)| {
                let has_moved = (middle.y - height).abs() > 0.3 * build.head_height;
                (has_moved || posed + SHAPE_LIFE <= now) && shapes.renewed_at + RENEWAL <= now
            };
            if shapes.posed.get(&entity).is_none_or(is_due) {
                let upright = Affine3A::from_quat(level_turn(person.facing, Vec3::NEG_Z)) * pose;
                let shape = self.shape(entity, found, &upright, rise);
                shapes
                    .posed
                    .insert(entity, (Arc::new(shape), now, middle.y));
                shapes.renewed_at = now;
            }
            person.shape = shapes.posed.get(&entity).map(|it| it.0.clone());
        }
        Some(person)
    }

    /// `upright` takes the actor's space to metres, facing −Z. The eyes were given as `rise` above
    /// where they were found.
    fn shape(&self, actor: Entity, found: &Measurements, upright: &Affine3A, rise: f32) -> Shape {
        let from = |origin: Vec3, point: Vec3| upright.transform_vector3(point - origin);
        let (eyes, feet) = (
            found.head_centre + Vec3::Y * rise,
            Vec3::Y * found.build.floor,
        );
        let shown = found
            .lumps
            .iter()
            .filter(|it| !self.is_hidden(it.anchor.entity, Some(actor)));
        let (head, body): (Vec<&Lump>, Vec<_>) = shown.partition(|lump| lump.on_head);
        let head = head
            .iter()
            .map(|it| it.points.iter().map(|&p| from(eyes, p)).collect());
        let body = body.iter().filter_map(|lump| {
            let carried = self.drawn.poses.carried(&lump.anchor, actor)?;
            let points = lump
                .points
                .iter()
                .map(|&point| carried.transform_point3(point));
            Some(points.map(|point| from(feet, point)).collect())
        });
        let eye_spacing = found.eye_spacing * upright.x_axis.length();
        Shape::new(from(found.head_centre, found.face), eye_spacing, head, body)
    }

    /// Whether the game has hidden an entity, or any of its ancestors below `root`.
    fn is_hidden(&self, entity: Entity, root: Option<Entity>) -> bool {
        let family = std::iter::once(entity).chain(self.drawn.poses.ancestors(entity));
        let mut own = family.take_while(|&it| Some(it) != root);
        own.any(|it| self.visibilities.get(it) == Ok(&Visibility::Hidden))
    }
}
