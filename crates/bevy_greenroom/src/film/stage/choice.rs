//! Whether a conversation is staged, and where. It is decided once, before any hold is taken.

use super::{NotStaged, Stage, StageLive, StageReserved, Staging, filming};
use crate::{
    actor::{Actor, AtStation, PlayerActor, Roaming, nearby::Nearby, position, world_pose},
    conversation::{ConversationStarted, Participant, Participants, PlayerConversation},
    film::camera::story_camera,
};
use bevy::prelude::*;

/// Metres a second, relative to the stage, from which someone counts as roaming.
const ROAMING_SPEED: f32 = 0.25;

pub(super) fn on_start(started: On<ConversationStarted>, mut commands: Commands) {
    let (conversation, present) = (started.conversation, started.participants.clone());
    commands.queue(move |world: &mut World| {
        let choice = choose(world, conversation, &present);
        if let Err(reason) = &choice {
            debug!("the conversation {conversation} has the plain box: {reason}");
        }
        if let Ok(mut scope) = world.get_entity_mut(conversation) {
            scope.insert(Staging::new(choice.clone().map(|(stage, _)| stage)));
            if let Ok((stage, camera)) = choice {
                filming::begin(world, conversation, stage, camera);
            }
        }
    });
}

pub(super) fn with_bodies<'a>(
    world: &'a World,
    present: &'a Participants,
) -> impl Iterator<Item = &'a Participant> + Clone {
    let has_body = |participant: &&Participant| {
        let actor = world.get::<Actor>(participant.entity);
        actor.is_some_and(|actor| !actor.bodiless)
    };
    present.iter().filter(has_body)
}

fn choose(
    world: &mut World,
    conversation: Entity,
    present: &Participants,
) -> Result<(Entity, Entity), NotStaged> {
    if world.get::<PlayerConversation>(conversation).is_none() {
        return Err(NotStaged::InBackground);
    }
    let camera = story_camera(world);
    let mut stages = world.query::<(Entity, &Stage)>();
    let world = &*world;
    let bodies = with_bodies(world, present);
    let is_player = |who: &Participant| world.get::<PlayerActor>(who.entity).is_some();
    let others = bodies.clone().filter(|who| !is_player(who));
    if others.clone().next().is_none() {
        return Err(NotStaged::NobodyToFilm);
    }

    let place = |who: &Participant| position(world, who.entity);
    let middle = bodies.clone().map(place).sum::<Vec3>() / bodies.clone().count() as f32;
    let mut verdicts = Vec::new();
    for (entity, stage) in stages.iter(world) {
        let pose = world_pose(world, entity);
        let is_inside = |who: &Participant| stage.contains(&pose, place(who), 0.0);
        if !bodies.clone().any(is_inside) {
            continue;
        }
        let is_taken = world.get::<StageReserved>(entity).is_some()
            || world.get::<StageLive>(entity).is_some();
        let verdict = if let Some(who) = bodies.clone().find(|who| !is_inside(who)) {
            Err(NotStaged::Outside {
                stage: entity,
                actor: who.name.clone(),
            })
        } else if let Some(who) = others.clone().find(|w| is_roaming(world, w.entity, entity)) {
            Err(NotStaged::Roaming(who.name.clone()))
        } else if is_taken {
            Err(NotStaged::Reserved(entity))
        } else {
            Ok(entity)
        };
        verdicts.push((verdict, middle.distance(pose.translation.into())));
    }
    let nearest = verdicts.into_iter().min_by(|a, b| {
        let usable_first = a.0.is_err().cmp(&b.0.is_err());
        usable_first.then(a.1.total_cmp(&b.1))
    });
    let stage = nearest.ok_or(NotStaged::NoStage)?.0?;
    if camera.is_none() {
        warn_once!("a stage has nothing to film with; add `StoryCamera` to the game's camera");
    }
    Ok((stage, camera.ok_or(NotStaged::NoCamera)?))
}

fn is_roaming(world: &World, actor: Entity, stage: Entity) -> bool {
    if world.get::<Roaming>(actor).is_some() {
        return true;
    }
    if world.get::<AtStation>(actor).is_some() {
        return false;
    }
    let actors = world.resource::<Nearby<Actor>>();
    let (trail, times) = (actors.trail(actor), actors.sampled_at());
    let stage_trail = world.resource::<Nearby<Stage>>().trail(stage);
    let stage_is_known = stage_trail.iter().all(Option::is_some);
    let place = |sample: usize| {
        let place = trail[sample]?.translation.into();
        Some(match stage_trail[sample].filter(|_| stage_is_known) {
            Some(stage) => {
                let frame = crate::film::camera::level_frame(stage).compute_affine();
                frame.inverse().transform_point3(place)
            }
            None => place,
        })
    };
    // Moving in both intervals: someone who was just put in place moved in only one.
    (0..2).all(|newer| {
        let seconds = times[newer].saturating_sub(times[newer + 1]).as_secs_f32();
        let ends = place(newer).zip(place(newer + 1));
        ends.is_some_and(|(to, from)| to.distance(from) > ROAMING_SPEED * seconds)
    })
}
