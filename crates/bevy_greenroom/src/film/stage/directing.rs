//! Asking the director for this frame's picture, and showing it.

use super::{
    Stage,
    double::{Doubling, Standing},
    filming::{Filming, Moment},
    report::{StagedShot, Staging},
    rig::CameraSlot,
    space::actor_of,
    surroundings::{GameSight, Meshes, prop_entity},
};
use crate::{
    acting::sight::{SightTest, meshes::MeshScenery},
    actor::Actor,
    film::camera::CameraShot,
    hold::{Hold, hold},
};
use bevy::{ecs::system::SystemParam, math::bounding::BoundingSphere, prelude::*};
use greenroom_framing::{Director, Frame, Picture, Set, Shot};
use std::cell::RefCell;

#[derive(SystemParam)]
pub(super) struct Screening<'w, 's> {
    doubling: Doubling<'w, 's>,
    commands: Commands<'w, 's>,
    filmed: Query<'w, 's, (Entity, &'static mut Filming, &'static mut Staging)>,
    stages: Query<'w, 's, &'static Stage>,
    actors: Query<'w, 's, &'static Actor>,
    shots: Query<'w, 's, &'static mut CameraShot>,
    entities: &'w bevy::ecs::entity::Entities,
    meshes: Res<'w, MeshScenery>,
}

/// A director's answer, on its way back to the conversation.
struct Directed {
    conversation: Entity,
    director: Director,
    set: Set,
    frame: Frame,
}

pub(super) fn direct(mut screening: Screening, own_test: Option<Res<SightTest>>) {
    let due = screening
        .filmed
        .iter_mut()
        .find_map(|(conversation, mut filming, _)| {
            Some((
                conversation,
                filming.moment.take()?,
                filming.director.take()?,
            ))
        });
    let Some((
        conversation,
        Moment {
            space,
            set,
            seconds,
        },
        mut director,
    )) = due
    else {
        return;
    };
    if own_test.is_none() {
        let frame = director.update(seconds, &set, &Meshes(&screening.meshes, &space));
        return screening.show(Directed {
            conversation,
            director,
            set,
            frame,
        });
    }
    // A game's sight test may be any system, so only a command can run it.
    screening.commands.queue(move |world: &mut World| {
        let frame = director.update(seconds, &set, &GameSight(RefCell::new(world), &space));
        let show = |In(directed): In<Directed>, mut screening: Screening| screening.show(directed);
        world.run_system_cached_with(
            show,
            Directed {
                conversation,
                director,
                set,
                frame,
            },
        )
    });
}

impl Screening<'_, '_> {
    fn show(
        &mut self,
        Directed {
            conversation,
            director,
            set,
            frame,
        }: Directed,
    ) {
        let Ok((_, mut filming, mut staging)) = self.filmed.get_mut(conversation) else {
            return debug!("the conversation {conversation} ended while it was being directed");
        };
        filming.director = Some(director);
        let stage = filming.stage;
        let on_marks = frame
            .doubles
            .iter()
            .map(|it| (it.person, it.feet, it.facing));
        let spaced = frame
            .spaced
            .iter()
            .map(|it| (it.person, it.feet, it.facing));
        let doubles =
            Vec::from_iter(spaced.chain(on_marks).filter_map(|(person, feet, facing)| {
                Some((actor_of(person)?, Standing { feet, facing }))
            }));
        self.doubling.show(conversation, stage, &doubles);

        let shot = frame.shot().and_then(staged_shot);
        if staging.shot != shot {
            staging.shot = shot;
        }
        if let Some(decision) = &frame.explanation {
            let everyone = set.people.iter().chain(&set.bystanders);
            let names = everyone
                .filter_map(|it| Some((it.id, &*self.actors.get(actor_of(it.id)?).ok()?.name)));
            staging.record(decision.clone(), names);
        }
        let shot = match &frame.picture {
            Picture::Shot(shot) => shot,
            Picture::PlainBox(fault) => {
                if !std::mem::replace(&mut filming.warned, true) {
                    let why = fault.describe(&|id| staging.name(id));
                    warn!("the stage {stage} has no legal shot, so the plain box is used: {why}");
                }
                if let Some(hold) = filming.hold.take() {
                    self.commands.entity(hold).try_despawn();
                }
                return;
            }
        };

        let pose =
            Transform::from_translation(shot.pose.position).with_rotation(shot.pose.rotation);
        let mut view = CameraShot::new(pose, shot.vfov).relative_to(stage);
        (view.overrule, view.cut, view.focus_distance) = (None, frame.cut, shot.focus_distance);
        view.is_blurred = self.stages.get(stage).is_ok_and(|it| it.depth_of_field);
        let props = frame.hidden_props.iter().copied().filter_map(prop_entity);
        view.left_out
            .extend(props.flat_map(|prop| self.meshes.meshes_of(prop)));
        view.left_out
            .extend(frame.left_out.iter().copied().filter_map(actor_of));
        view.clip = frame.flown_wall.map(|wall| (wall.point, wall.normal));
        view.leave_by_cut = !doubles.is_empty() || !view.left_out.is_empty() || view.clip.is_some();
        view.faces = faces(shot, &set, &doubles);
        let held = filming.hold.filter(|&hold| self.entities.contains(hold));
        let held =
            held.unwrap_or_else(|| self.commands.spawn(hold(conversation, Hold::Camera)).id());
        filming.hold = Some(held);
        match self.shots.get_mut(held) {
            Ok(mut shown) => *shown = view,
            Err(_) => drop(self.commands.entity(held).try_insert(view)),
        }
    }
}

fn staged_shot(shot: &Shot) -> Option<StagedShot> {
    let mut slots = CameraSlot::ALL.into_iter();
    Some(StagedShot {
        kind: shot.kind,
        camera: slots.find(|slot| slot.for_director() == shot.camera)?,
        subject: shot.subject.and_then(actor_of),
    })
}

/// A ball round the heads that a shot is of, where they are drawn.
fn faces(shot: &Shot, set: &Set, doubles: &[(Entity, Standing)]) -> Option<BoundingSphere> {
    let framed = set.people.iter().filter(|it| shot.framed.contains(&it.id));
    let heads = framed.map(|person| {
        let double = doubles.iter().find(|it| Some(it.0) == actor_of(person.id));
        let moved = double.map_or(Vec3::ZERO, |it| it.1.feet - person.feet);
        BoundingSphere::new(person.eyes + moved, person.head_height.max(0.0))
    });
    heads.reduce(|a, b| bevy::math::bounding::BoundingVolume::merge(&a, &b))
}
