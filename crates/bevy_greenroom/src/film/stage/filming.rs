//! A staged conversation, frame by frame. It hears of the story through the public notices alone.

use super::{
    CameraSlot, CustomShotChooser, NotStaged, OnStage, Stage, StagedShot, Staging, StagingSettings,
    choice::with_bodies,
    double,
    set::{self, StageSpace, Surroundings, actor_of, person_id},
};
use crate::{
    acting::{Eyelines, movement::InSequence},
    actor::{StoodInBy, is_present, position, world_pose},
    conversation::{
        ChoiceMade, ChoicesOffered, Conversation, EndConversation, EndReason, LineChanged,
        Participants, Suspended,
    },
    film::camera::{CameraShot, is_overruled},
    frame::frame_time::frame_length,
    hold::{Hold, StoryCamera, hold},
    reading::reading_time,
    story::Facts,
};
use bevy::prelude::*;
use greenroom_framing::{Cue, Director, Frame, Line, Mood, Picture};
use unicode_segmentation::UnicodeSegmentation;

/// How far outside the volume someone may stray before the stage gives up on them.
const STRAY: f32 = 2.0;
/// Sets the director's random stream apart from the story's.
const DIRECTOR_STREAM: u64 = 0x6469_7265_6374_6f72;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(cue_line)
        .add_observer(|on: On<ChoicesOffered>, all: Query<&mut Filming>| {
            cue(all, on.conversation, Cue::ChoicesOpened);
        })
        .add_observer(|on: On<ChoiceMade>, all: Query<&mut Filming>| {
            cue(all, on.conversation, Cue::ChoicesClosed);
        });
}

#[derive(Component)]
pub(super) struct Filming {
    stage: Entity,
    camera: Entity,
    /// Absent while it is at work, and while staging is switched off.
    director: Option<Director>,
    /// The camera hold. There is none while no shot is legal.
    hold: Option<Entity>,
    eyelines: Option<Eyelines>,
    /// The latest line, for a director who starts late.
    line: Option<Line>,
    warned: bool,
}

pub(super) fn begin(world: &mut World, conversation: Entity, stage: Entity, camera: Entity) {
    world.entity_mut(conversation).insert(Filming {
        stage,
        camera,
        director: None,
        hold: None,
        eyelines: None,
        line: None,
        warned: false,
    });
    match world.resource::<StagingSettings>().enabled {
        true => roll(world, conversation),
        false => stand_down(world, conversation, NotStaged::SwitchedOff),
    };
}

/// Lights the stage, and takes the camera.
fn roll(world: &mut World, conversation: Entity) -> Option<()> {
    let &Filming { stage, line, .. } = world.get(conversation)?;
    let style = world.get::<Stage>(stage)?.style;
    let seed = world.resource::<Facts>().seed() ^ DIRECTOR_STREAM;
    let mut director = Director::new(style.for_director(), seed);
    if let Some(CustomShotChooser(chooser)) = world.get_resource() {
        director = director.with_chooser(chooser());
    }
    if let Some(line) = line {
        director.cue(line);
    }
    let held = world.spawn(hold(conversation, Hold::Camera)).id();
    let mut scope = world.entity_mut(conversation);
    let mut filming = scope.get_mut::<Filming>()?;
    (filming.director, filming.hold) = (Some(director), Some(held));
    scope.insert((OnStage(stage), Staging::new(Ok(stage))));
    Some(())
}

fn cue(mut all: Query<&mut Filming>, conversation: Entity, cue: Cue) {
    if let Ok(mut filming) = all.get_mut(conversation)
        && let Some(director) = &mut filming.director
    {
        director.cue(cue);
    }
}

fn cue_line(changed: On<LineChanged>, mut all: Query<&mut Filming>) {
    let Some(mut filming) = all.get_mut(changed.conversation).ok() else {
        return;
    };
    // An inner voice is heard over whatever is on screen.
    if changed.revised || changed.line.source().is_passive_check() {
        return;
    }
    let text = changed.line.text();
    let words = text.unicode_words().count() as u32;
    let mut line = Line::narrated(words).lasting(reading_time(text));
    if let Some(eyelines) = Eyelines::after(filming.eyelines.as_ref(), &changed) {
        filming.eyelines = Some(eyelines);
        line.speaker = Some(person_id(eyelines.speaker));
        line.addressee = eyelines.addressee.map(person_id);
    }
    line.mood = changed.line.tag("mood").and_then(Mood::from_word);
    line.shot = changed.line.tag("shot").and_then(|hint| {
        let warn = |error: &_| warn!("in the line `{}`: {error}", changed.line.id());
        hint.parse().inspect_err(warn).ok()
    });
    filming.line = Some(line);
    cue(all, changed.conversation, line.into());
}

pub(super) fn direct(world: &mut World, staged: &mut QueryState<Entity, With<Filming>>) {
    if let Some(conversation) = staged.iter(world).next() {
        film(world, conversation);
    }
}

fn film(world: &mut World, conversation: Entity) -> Option<()> {
    let &Filming { stage, camera, .. } = world.get(conversation)?;
    let present = world.get::<Conversation>(conversation)?.participants();
    let present = present.clone();
    let is_rolling = world.get::<Filming>(conversation)?.director.is_some();
    if let Some(reason) = lost_equipment(world, stage, camera) {
        if is_rolling {
            world.trigger(EndConversation::of(conversation).because(reason));
        }
        return strike(world, conversation, NotStaged::NoStage);
    }
    if let Some(reason) = strayed(world, stage, &present) {
        return strike(world, conversation, reason);
    }
    match (world.resource::<StagingSettings>().enabled, is_rolling) {
        (true, true) => {}
        (true, false) => roll(world, conversation)?,
        (false, true) => return stand_down(world, conversation, NotStaged::SwitchedOff),
        (false, false) => return None,
    }
    let is_borrowed = |actor| world.get::<InSequence>(actor).is_some();
    let is_doubled = |actor| world.get::<StoodInBy>(actor).is_some();
    if present
        .entities()
        .any(|actor| is_borrowed(actor) && is_doubled(actor))
    {
        double::show(world, conversation, stage, &[]);
    }
    if is_overruled(world) || !present.entities().all(|actor| is_present(world, actor)) {
        // A sequence has the camera, or the conversation ends next frame. The last shot stands.
        let hold = world.get::<Filming>(conversation)?.hold?;
        world.get_mut::<CameraShot>(hold)?.cut = false;
        return None;
    }

    let space = StageSpace::of(world, stage);
    let set = set::describe(world, &space, camera, &present)?;
    let seconds = match world.get::<Suspended>(conversation) {
        Some(_) => 0.0,
        None => frame_length(world.resource()).as_secs_f32(),
    };
    let style = world.get::<Stage>(stage)?.style;
    let mut director = world.get_mut::<Filming>(conversation)?.director.take()?;
    director.set_style(style.for_director());
    director.set_reduced_motion(world.resource::<StagingSettings>().reduced_motion);
    let frame = director.update(seconds, &set, &Surroundings::new(world, &space, &present));
    world.get_mut::<Filming>(conversation)?.director = Some(director);

    double::show(world, conversation, stage, &frame.doubles);
    report(world, conversation, &frame, &present);
    shoot(world, conversation, &frame)
}

fn lost_equipment(world: &World, stage: Entity, camera: Entity) -> Option<EndReason> {
    if world.get::<Stage>(stage).is_none() {
        Some(EndReason::StageGone)
    } else if world.get::<StoryCamera>(camera).is_none() {
        Some(EndReason::CameraGone)
    } else {
        None
    }
}

fn strayed(world: &World, stage: Entity, present: &Participants) -> Option<NotStaged> {
    let (volume, pose) = (world.get::<Stage>(stage)?, world_pose(world, stage));
    let is_outside = |who: &&crate::conversation::Participant| {
        !volume.contains(&pose, position(world, who.entity), STRAY)
    };
    with_bodies(world, present)
        .filter(|who| world.get::<InSequence>(who.entity).is_none())
        .find(is_outside)
        .map(|who| NotStaged::Outside {
            stage,
            actor: who.name.clone(),
        })
}

/// Falls to the plain box for the rest of the conversation.
fn strike(world: &mut World, conversation: Entity, reason: NotStaged) -> Option<()> {
    stand_down(world, conversation, reason);
    world.get_entity_mut(conversation).ok()?.remove::<Filming>();
    Some(())
}

/// Gives back the stage and the camera.
fn stand_down(world: &mut World, conversation: Entity, reason: NotStaged) -> Option<()> {
    let mut scope = world.get_entity_mut(conversation).ok()?;
    let mut filming = scope.get_mut::<Filming>()?;
    let (stage, held) = (filming.stage, filming.hold.take());
    filming.director = None;
    scope.remove::<OnStage>();
    let mut staging = scope.get_mut::<Staging>()?;
    (staging.stage, staging.shot) = (Err(reason), None);
    double::show(world, conversation, stage, &[]);
    world.try_despawn(held?).ok()
}

fn report(
    world: &mut World,
    conversation: Entity,
    frame: &Frame,
    present: &Participants,
) -> Option<()> {
    let shot = frame.shot().and_then(|shot| {
        let mut slots = CameraSlot::ALL.into_iter();
        Some(StagedShot {
            kind: shot.kind,
            camera: slots.find(|slot| slot.for_director() == shot.camera)?,
            subject: shot.subject.and_then(actor_of),
        })
    });
    let mut staging = world.get_mut::<Staging>(conversation)?;
    if staging.shot != shot {
        staging.shot = shot;
    }
    if let Some(decision) = &frame.explanation {
        staging.record(decision.clone(), present);
    }
    if let Picture::PlainBox(fault) = &frame.picture {
        let why = fault.describe(&|id| staging.name(id));
        let mut filming = world.get_mut::<Filming>(conversation)?;
        if !std::mem::replace(&mut filming.warned, true) {
            let stage = filming.stage;
            warn!("the stage {stage} has no legal shot, so the plain box is used: {why}");
        }
    }
    Some(())
}

fn shoot(world: &mut World, conversation: Entity, frame: &Frame) -> Option<()> {
    let filming = world.get::<Filming>(conversation)?;
    let (stage, held) = (filming.stage, filming.hold);
    let Some(shot) = frame.shot() else {
        world.get_mut::<Filming>(conversation)?.hold = None;
        return world.try_despawn(held?).ok();
    };
    let shot = CameraShot {
        anchor: stage,
        pose: Transform::from_translation(shot.pose.position).with_rotation(shot.pose.rotation),
        vfov: shot.vfov,
        focus_distance: shot.focus_distance,
        blur: f32::from(world.get::<Stage>(stage)?.depth_of_field),
        cut: frame.cut,
        leave_by_cut: !frame.doubles.is_empty(),
    };
    let held = held.filter(|&hold| world.get_entity(hold).is_ok());
    let held = held.unwrap_or_else(|| world.spawn(hold(conversation, Hold::Camera)).id());
    world.get_mut::<Filming>(conversation)?.hold = Some(held);
    world.entity_mut(held).insert(shot);
    Some(())
}
