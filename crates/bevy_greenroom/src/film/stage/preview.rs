//! What a stage would show, for tools.

use super::{
    CameraSlot, Mark, RigCamera, Stage,
    rig::parts,
    set::{StageSpace, Surroundings, empty_set},
};
use crate::actor::{Actor, Eyes};
use bevy::prelude::*;
use greenroom_framing::{Person, PersonId, Preview, preview};

/// What a [`Stage`]'s cameras would show of people who stood on its marks.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StagePreview {
    /// Its marks, in order.
    pub marks: Vec<Entity>,
    /// The master and the two reverses, each with its usual shot and the rules that this breaks.
    /// Poses are in the world's space, and a `PersonId` is the index of a stand-in.
    pub cameras: Vec<(Entity, Preview)>,
}

impl StagePreview {
    /// Puts each of `stand_ins` on the mark with the same index, and films them among the scenery
    /// for a picture of this `aspect`. The world is not changed. `None` if `stage` is no stage.
    ///
    /// A stand-in has no bones, so give each an [eye height](Actor::with_eye_height).
    pub fn of(world: &mut World, stage: Entity, stand_ins: &[Actor], aspect: f32) -> Option<Self> {
        let style = world.get::<Stage>(stage)?.style.for_director();
        let space = StageSpace::of(world, stage);
        let mut set = empty_set(world, &space, aspect)?;
        for (index, (actor, mark)) in stand_ins.iter().zip(&set.marks).enumerate() {
            let eye_height = match actor.eyes {
                Eyes::Height(height) => height,
                Eyes::Bone(_) => Eyes::ADULT_HEIGHT,
            };
            let mut person = Person::new(PersonId(index as u64), mark.position, eye_height);
            (person.head_height, person.body_radius) = (actor.head_height, actor.radius);
            (person.facing, person.mark) = (mark.facing, Some(index));
            person.has_body = !actor.bodiless;
            set.people.push(person);
        }
        let previews = preview(&set, &Surroundings::deserted(world, &space), &style);
        let cameras = CameraSlot::ALL.into_iter().zip(previews);
        let cameras = cameras.filter_map(|(slot, mut preview)| {
            if let Some(shot) = &mut preview.shot {
                shot.pose = space.in_world(shot.pose);
            }
            let (entity, _) = parts::<RigCamera>(world, stage).find(|(_, it)| it.slot == slot)?;
            Some((entity, preview))
        });
        Some(Self {
            cameras: cameras.collect(),
            marks: parts::<Mark>(world, stage).map(|(mark, _)| mark).collect(),
        })
    }
}
