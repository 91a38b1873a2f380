//! What a stage would show, for tools.

use super::{
    rig::CameraSlot,
    set::Sets,
    surroundings::{GameSight, Meshes, reach_of},
};
use crate::{
    acting::sight::{SightTest, meshes},
    actor::Actor,
    film::settings::StagingSettings,
};
use bevy::{ecs::system::SystemState, prelude::*};
use greenroom_framing::{Person, PersonId, Preview, preview};
use std::cell::RefCell;

/// What a [`Stage`](super::Stage)'s cameras would show of people who stood on its marks.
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
        world.get_resource::<StagingSettings>()?;
        let mut state = SystemState::<Sets>::new(world);
        let sets = state.get(world).ok()?;
        let (settings, space) = (sets.stages.get(stage).ok()?, sets.drawn.space(stage));
        let (style, reach) = (
            settings.style.for_director(),
            reach_of(&sets.drawn, stage, settings),
        );
        let mut marks = sets.parts(stage);
        let mut set = sets.empty(&space, &marks, aspect);
        let rig = CameraSlot::ALL.map(|slot| {
            let mut parts = marks.iter().copied();
            parts.find(|&part| sets.rig.get(part).is_ok_and(|it| it.slot == slot))
        });
        marks.retain(|&part| sets.marks.contains(part));
        for (index, (actor, mark)) in stand_ins.iter().zip(&set.marks).enumerate() {
            let mut person =
                Person::new(PersonId(index as u64), mark.position, actor.eyes.height());
            (person.head_height, person.body_radius) = (actor.head_height, actor.radius);
            (person.facing, person.mark) = (mark.facing, Some(index));
            person.has_body = !actor.bodiless;
            set.people.push(person);
        }
        let previews = if world.contains_resource::<SightTest>() {
            preview(&set, &GameSight(RefCell::new(world), &space), &style)
        } else {
            meshes::ready_within(world, reach);
            preview(&set, &Meshes(world.get_resource()?, &space), &style)
        };
        let cameras = rig
            .into_iter()
            .zip(previews)
            .filter_map(|(camera, mut preview)| {
                if let Some(shot) = &mut preview.shot {
                    shot.pose = space.in_world(shot.pose);
                }
                Some((camera?, preview))
            });
        let cameras = cameras.collect();
        Some(Self { marks, cameras })
    }
}
