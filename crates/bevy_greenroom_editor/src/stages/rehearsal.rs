//! Plays a talk on a stage with stand-ins, between a save and its restoring.

use super::{
    Current,
    edits::upstage,
    stand_ins::{Build, MOST, StandIns, hide_people_on},
    strip::Strip,
};
use crate::{
    form, look,
    overlay::placing,
    status::Status,
    view::{camera::FlyCamera, place_of, turned_to},
};
use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use egui::Ui;
use greenroom_framing::PersonId;

/// How many of the director's decisions are listed.
const DECISIONS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    let keep_save = |saved: On<StorySaved>, rehearsal: Option<ResMut<Rehearsal>>| {
        if let Some(mut rehearsal) = rehearsal {
            rehearsal.before.get_or_insert_with(|| saved.save.clone());
        }
    };
    let give_up = |_: On<SaveFailed>, mut commands: Commands| commands.queue(stop);
    app.add_observer(keep_save)
        .add_observer(give_up)
        .add_systems(Update, run.run_if(resource_exists::<Rehearsal>));
}

#[derive(Resource)]
struct Rehearsal {
    talk: String,
    stage: Entity,
    marks: Vec<Entity>,
    build: Build,
    /// The game as it was. The talk waits for this.
    before: Option<Save>,
    borrowed: Option<Borrowed>,
}

#[derive(Default)]
struct Borrowed {
    stand_ins: Vec<Entity>,
    /// The player, and where they stood.
    player: Option<(Entity, Transform)>,
    /// Other stages, which might otherwise be nearer.
    reserved: Vec<Entity>,
}

/// On the conversation.
#[derive(Component)]
pub(super) struct Rehearsed;

pub(super) fn is_on(world: &World) -> bool {
    world.contains_resource::<Rehearsal>()
}

pub(super) fn conversation(world: &mut World) -> Option<Entity> {
    first::<Rehearsed>(world)
}

/// What the director's words call someone.
pub(super) fn name_of(world: &World, id: PersonId) -> String {
    let actor = Entity::try_from_bits(id.0).and_then(|it| world.get::<Actor>(it));
    actor.map_or_else(|| id.to_string(), |actor| actor.name.clone())
}

fn first<C: Component>(world: &mut World) -> Option<Entity> {
    world.query_filtered::<Entity, With<C>>().iter(world).next()
}

pub(super) fn offer(
    ui: &mut Ui,
    world: &mut World,
    current: &Current,
    talk: &mut String,
    stand_ins: &StandIns,
) {
    look::section(ui, "Rehearsal");
    let Some(story) = world.resource::<ActiveStory>().story().cloned() else {
        return look::hint(ui, "There is no story to rehearse.");
    };
    let mut talks = Vec::from_iter(story.talks().map(|talk| talk.as_str()));
    talks.sort_unstable();
    let usual = (!story.has_talk(talk) && !talks.is_empty()).then(|| {
        let has_two = |talk: &&str| story.cast(talk).len() > 1;
        talks.iter().position(has_two).unwrap_or_default()
    });
    if let Some(index) = form::pick(ui, "Talk", talk, &talks).or(usual) {
        *talk = talks[index].into();
    }
    if ui
        .add_enabled(!talks.is_empty(), egui::Button::new("Rehearse"))
        .clicked()
    {
        start(world, current, talk, stand_ins);
    }
}

pub(super) fn start(world: &mut World, current: &Current, talk: &str, stand_ins: &StandIns) {
    world.insert_resource(Strip::new(talk));
    world.insert_resource(Rehearsal {
        talk: talk.to_owned(),
        stage: current.stage,
        marks: current.preview.marks.clone(),
        build: stand_ins.build(),
        before: None,
        borrowed: None,
    });
    world.trigger(SaveStory::default());
}

/// The panel while it plays.
pub(super) fn report(ui: &mut Ui, world: &mut World) {
    look::section(
        ui,
        &format!("Rehearsing {}", world.resource::<Rehearsal>().talk),
    );
    look::hint(
        ui,
        "Play it with the game's controls. Afterwards the story is put back as it was.",
    );
    if ui.button("Stop rehearsing").clicked() {
        stop(world);
    }
    let Some(staging) = first::<Rehearsed>(world).and_then(|it| world.get::<Staging>(it)) else {
        return look::hint(ui, "The talk has not begun.");
    };
    if let Err(reason) = staging.stage() {
        ui.colored_label(look::RED, format!("In the plain box: {reason}."));
    }
    look::section(ui, "The director's decisions, latest first");
    let name = |id| name_of(world, id);
    for decision in staging.decisions().rev().take(DECISIONS) {
        let words = decision.describe(&name);
        let (outcome, reasons) = words.split_once('\n').unwrap_or((&words, ""));
        ui.label(outcome);
        reasons
            .lines()
            .for_each(|reason| look::hint(ui, reason.trim()));
    }
}

fn run(world: &mut World) {
    let has_begun = world.resource::<Rehearsal>().borrowed.is_some();
    if has_begun && first::<Rehearsed>(world).is_none() {
        return stop(world);
    }
    world.resource_scope(|world, mut rehearsal: Mut<Rehearsal>| {
        if !has_begun && rehearsal.before.is_some() {
            rehearsal.borrowed = Some(begin(world, &rehearsal));
        }
        if let Some(borrowed) = &rehearsal.borrowed {
            let player = borrowed.player.map(|(player, _)| player);
            let cast = Vec::from_iter(borrowed.stand_ins.iter().copied().chain(player));
            hide_people_on(world, rehearsal.stage, &cast);
        }
    });
}

/// The player's name, then the talk's other speakers who would have bodies.
fn speakers(world: &mut World, talk: &str, player: Option<Entity>) -> Vec<String> {
    let own = player.and_then(|player| world.get::<Actor>(player));
    let mut names = vec![own.map_or("Player".into(), |actor| actor.name.clone())];
    let mut actors = world.query::<&Actor>();
    let story = world.resource::<ActiveStory>().story();
    for name in story.into_iter().flat_map(|story| story.cast(talk)) {
        let is_a_voice = actors
            .iter(world)
            .any(|it| it.bodiless && it.name == *name.as_str());
        if !is_a_voice && names[0] != name.as_str() && names.len() < MOST {
            names.push(name.to_string());
        }
    }
    names
}

/// Takes from `free` the mark that suits a speaker best.
fn claim(
    world: &World,
    free: &mut Vec<(usize, Entity)>,
    index: usize,
    name: &str,
) -> Option<(usize, Entity)> {
    let role = [MarkRole::Player, MarkRole::Partner].get(index).copied();
    let rank = |mark: Entity| match world.get::<Mark>(mark) {
        Some(Mark::Actor(owner)) if owner == name => 0,
        Some(Mark::Role(own)) if *own == role.unwrap_or(MarkRole::Guest) => 1,
        Some(Mark::Station(_)) if index > 0 => 2,
        Some(Mark::Anyone) => 3,
        _ => 4,
    };
    let best = (0..free.len()).min_by_key(|&it| rank(free[it].1))?;
    Some(free.remove(best))
}

fn begin(world: &mut World, rehearsal: &Rehearsal) -> Borrowed {
    if let Some(talking) = first::<PlayerConversation>(world) {
        world.despawn(talking);
    }
    let (mut borrowed, player) = (Borrowed::default(), first::<PlayerActor>(world));
    let mut start = StartConversation::new(rehearsal.talk.as_str()).with(Rehearsed);
    let mut free = Vec::from_iter(rehearsal.marks.iter().copied().enumerate());
    for (index, name) in speakers(world, &rehearsal.talk, player).iter().enumerate() {
        let (number, pose) = match claim(world, &mut free, index, name) {
            Some((number, mark)) => (number, place_of(world, mark)),
            None => (index, place_of(world, rehearsal.stage) * upstage(index)),
        };
        if let Some(player) = player.filter(|_| index == 0) {
            let pose = pose.with_rotation(turned_to(world, player, *pose.forward()));
            borrowed.player = world.get(player).map(|&before| (player, before));
            let pose = placing(world, player, pose);
            world.entity_mut(player).insert(pose);
            continue;
        }
        let body = rehearsal.build.spawn_body(world, number);
        let mut stand_in = world.entity_mut(body);
        stand_in.insert((rehearsal.build.actor(number, name), pose));
        if index == 0 {
            stand_in.insert(PlayerActor);
        }
        start = start.with_actor(body);
        borrowed.stand_ins.push(body);
    }
    let mut stages = world.query_filtered::<Entity, (With<Stage>, Without<StageReserved>)>();
    borrowed.reserved = stages
        .iter(world)
        .filter(|&it| it != rehearsal.stage)
        .collect();
    for &stage in &borrowed.reserved {
        world.entity_mut(stage).insert(StageReserved);
    }
    world.resource_mut::<FlyCamera>().is_flying = false;
    world.trigger(start);
    world.flush();
    borrowed
}

/// Ends the rehearsal, if there is one, and puts the game back.
pub(super) fn stop(world: &mut World) {
    let Some(rehearsal) = world.remove_resource::<Rehearsal>() else {
        return;
    };
    let Some((borrowed, before)) = rehearsal.borrowed.zip(rehearsal.before) else {
        return;
    };
    for entity in first::<Rehearsed>(world)
        .into_iter()
        .chain(borrowed.stand_ins)
    {
        world.try_despawn(entity).ok();
    }
    for stage in borrowed.reserved {
        if let Ok(mut stage) = world.get_entity_mut(stage) {
            stage.remove::<StageReserved>();
        }
    }
    if let Some((player, pose)) = borrowed.player
        && let Ok(mut player) = world.get_entity_mut(player)
    {
        player.insert(pose);
    }
    world.trigger(RestoreStory::new(before));
    world.resource_mut::<FlyCamera>().is_flying = true;
    let done = format!("Rehearsed {}. The story is back as it was.", rehearsal.talk);
    world.resource_mut::<Status>().say(done);
}
