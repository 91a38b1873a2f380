//! Whether a conversation is staged, and where. It is decided once, before any hold is taken.

use super::{
    Stage, StageLive, StageReserved, cues, filming,
    people::with_bodies,
    report::{NotStaged, Staging},
};
use crate::{
    actor::{Actor, AtStation, PlayerActor, Roaming, bodies::Bodies, nearby::Nearby, position},
    conversation::{
        ConversationStarted, LineChanged, Participant, Participants, PlayerConversation,
    },
    film::camera::{StoryCameras, level_frame},
};
use bevy::prelude::*;

/// Metres a second, relative to the stage, from which someone counts as roaming.
const ROAMING_SPEED: f32 = 0.25;
/// A talk this near to a stage's volume was most likely meant to be on it.
const NEAR_MISS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|started: On<ConversationStarted>, mut commands: Commands| {
        let (conversation, present) = (started.conversation, started.participants.clone());
        commands.queue(move |world: &mut World| stage(world, conversation, &present));
    })
    .add_observer(stage_first_speaker);
}

/// A speaker whose name is worked out as the talk goes may be the first one there is to film.
fn stage_first_speaker(line: On<LineChanged>, mut commands: Commands, all: Query<&Staging>) {
    let had_nobody = |staging: &Staging| staging.stage() == Err(&NotStaged::NobodyToFilm);
    if all.get(line.conversation).is_ok_and(had_nobody) {
        let line = line.event().clone();
        commands.queue(move |world: &mut World| {
            stage(world, line.conversation, &line.participants)?;
            Ok::<_, BevyError>(world.run_system_cached_with(cues::cue_line, &line)?)
        });
    }
}

fn stage(world: &mut World, conversation: Entity, present: &Participants) -> Result {
    let camera = world.run_system_cached(|cameras: StoryCameras| cameras.first())?;
    match choose(world, conversation, present, camera) {
        Ok((stage, camera)) => {
            world.run_system_cached_with(filming::begin, (conversation, stage, camera))?
        }
        Err(reason) => {
            debug!("the conversation {conversation} has the plain box: {reason}");
            if matches!(reason, NotStaged::NoStage | NotStaged::Outside { .. }) {
                warn_of_near_miss(world, present);
            }
            if let Ok(mut scope) = world.get_entity_mut(conversation) {
                scope.insert(Staging::new(Err(reason)));
            }
        }
    }
    Ok(())
}

/// On a stage that a talk has just missed, once that has been said.
#[derive(Component)]
struct Missed;

fn warn_of_near_miss(world: &mut World, present: &Participants) {
    let mut stages = world.query_filtered::<(Entity, &Stage), Without<Missed>>();
    let is_player = |actor| world.get::<PlayerActor>(actor).is_some();
    let missed = stages.iter(world).find_map(|(entity, stage)| {
        let pose = world.world_pose(entity);
        let is_within =
            |who: &Participant, margin| stage.contains(&pose, position(world, who.entity), margin);
        let is_settled =
            |who: &Participant| is_player(who.entity) || !is_roaming(world, who.entity, entity);
        let mut bodies = with_bodies(world, present);
        let is_near = bodies
            .clone()
            .all(|who| is_within(who, NEAR_MISS) && is_settled(who));
        let outsider = bodies.find(|who| is_near && !is_within(who, 0.0))?;
        Some((
            entity,
            &outsider.name,
            stage.size_at(&pose),
            pose.translation,
        ))
    });
    if let Some((stage, actor, Vec3 { x, y, z }, place)) = missed {
        warn!(
            "a talk has the plain box because {actor} is just outside the stage {stage} at \
             {place:.1}, which is {x:.1} m wide, {y:.1} m high and {z:.1} m deep; move it, or \
             enlarge it with `Stage::with_size`"
        );
        world.entity_mut(stage).insert(Missed);
    }
}

fn choose(
    world: &mut World,
    conversation: Entity,
    present: &Participants,
    camera: Option<Entity>,
) -> Result<(Entity, Entity), NotStaged> {
    if world.get::<PlayerConversation>(conversation).is_none() {
        return Err(NotStaged::InBackground);
    }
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
        let pose = world.world_pose(entity);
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
                let frame = level_frame(stage).compute_affine();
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
