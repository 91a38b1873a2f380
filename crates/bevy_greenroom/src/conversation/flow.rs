//! Playing the graph, and turning its beats into notices.

use super::{
    ActionReached, ChoiceMade, ChoicesOffered, Countdown, CurrentChoices, CurrentLine, EndReason,
    LineChanged, Roster, SpokenLine, Suspended, Task, Turn, cast, end, notify, speech, tasks,
};
use crate::{
    conversation::bindings::{self, with_functions},
    reading::{self, Reveal},
    story::{TextLocale, log_report},
};
use bevy::prelude::*;
use greenroom_story::{Action, Beat, Functions, Line, Menu, Runner, StoryState};

/// A loop of instant commands goes on next frame rather than stalling this one.
const MOST_BEATS_A_FRAME: usize = 1_000;

/// The running state of a conversation.
#[derive(Component)]
pub(crate) struct Playing {
    /// Absent only while the runner is taking a step.
    pub(crate) runner: Option<Runner>,
    pub(crate) tasks: Vec<Task>,
    last_line: Option<SpokenLine>,
}

impl Playing {
    pub(super) fn new(runner: Runner) -> Self {
        Self {
            runner: Some(runner),
            tasks: Vec::new(),
            last_line: None,
        }
    }
}

/// Lends the runner out of the world, so that the game's functions can query all of it.
fn with_runner<T>(
    world: &mut World,
    entity: Entity,
    step: impl FnOnce(&mut Runner, &mut StoryState, &mut dyn Functions) -> T,
) -> Option<T> {
    let mut runner = world.get_mut::<Playing>(entity)?.runner.take()?;
    let result = with_functions(world, |state, functions| {
        step(&mut runner, state, functions)
    });
    world.get_mut::<Playing>(entity)?.runner = Some(runner);
    Some(result)
}

pub(super) fn play_all(world: &mut World) {
    for entity in world.resource::<Roster>().playing.clone() {
        play(world, entity);
    }
}

/// Plays until every strand is waiting.
pub(super) fn play(world: &mut World, entity: Entity) {
    for _ in 0..MOST_BEATS_A_FRAME {
        if world.get::<Suspended>(entity).is_some() {
            return;
        }
        tasks::collect_finished(world, entity);
        let beat = match with_runner(world, entity, |runner, state, game| {
            runner.next(state, game)
        }) {
            Some(Ok(Some(beat))) => beat,
            Some(Err(error)) => return end(world, entity, EndReason::Failed(error.to_string())),
            _ => return,
        };
        match beat {
            Beat::Line(line) => show_line(world, entity, &line, None),
            Beat::Choices(menu) => show_choices(world, entity, &menu, false),
            Beat::Action(action) => act(world, entity, &action),
            Beat::Wait(wait) => {
                let countdown = (Name::new("Wait"), Countdown(wait.duration()));
                tasks::begin(world, entity, wait.ticket(), countdown);
            }
            _ => return end(world, entity, EndReason::Finished),
        }
    }
}

fn next_turn(world: &mut World, conversation: Entity) -> Turn {
    let mut roster = world.resource_mut::<Roster>();
    roster.turns += 1;
    Turn {
        conversation,
        serial: roster.turns,
    }
}

fn show_line(world: &mut World, entity: Entity, line: &Line, same_turn: Option<Turn>) {
    if let Some(speaker) = line.speaker() {
        cast::join_if_near(world, entity, speaker);
    }
    let line = CurrentLine {
        turn: same_turn.unwrap_or_else(|| next_turn(world, entity)),
        line: SpokenLine::new(world, entity, line),
    };
    let Some(mut playing) = world.get_mut::<Playing>(entity) else {
        return;
    };
    playing.last_line = Some(line.line.clone());
    world.entity_mut(entity).insert(line.clone());
    notify(world, entity, |talk, participants| LineChanged {
        conversation: entity,
        talk,
        participants,
        line,
        revised: same_turn.is_some(),
    });
}

fn show_choices(world: &mut World, entity: Entity, menu: &Menu, revised: bool) {
    // An edit can reorder the options, so revised choices are a new turn.
    let turn = next_turn(world, entity);
    let Some(playing) = world.get::<Playing>(entity) else {
        return;
    };
    let prompt = playing.last_line.as_ref();
    let choices = CurrentChoices {
        turn,
        options: speech::options(world, entity, menu),
        prompt: prompt.map(|line| line.translated(world, entity)),
        silence: super::background::silence(world, entity, menu),
    };
    world.entity_mut(entity).insert(choices.clone());
    notify(world, entity, |talk, participants| ChoicesOffered {
        conversation: entity,
        talk,
        participants,
        choices,
        revised,
    });
}

fn act(world: &mut World, entity: Entity, action: &Action) {
    if let Some(roll) = action.roll() {
        if let Some(task) = tasks::begin(world, entity, action.ticket(), Name::new("Roll")) {
            reading::show_roll(world, entity, task, roll.clone());
        }
        return;
    }
    notify(world, entity, |talk, participants| ActionReached {
        conversation: entity,
        talk,
        participants,
        name: action.name().to_owned(),
        args: action.args().to_vec(),
    });
    let name = Name::new(format!("Command {}", action.name()));
    if let Some(task) = tasks::begin(world, entity, action.ticket(), name)
        && let Err(why) = bindings::run_command(world, entity, task, action)
    {
        let why = format!("`{}`: {why}", action.text());
        end(world, entity, EndReason::Failed(why));
    }
}

/// The conversation of `turn`, if it is taking requests.
fn listening(world: &mut World, turn: Turn) -> Option<EntityWorldMut<'_>> {
    let entity = world.get_entity_mut(turn.conversation).ok()?;
    (!entity.contains::<Suspended>()).then_some(entity)
}

pub(super) fn advance(world: &mut World, turn: Turn, reveal_first: bool) -> Option<()> {
    let mut entity = listening(world, turn)?;
    entity
        .get::<CurrentLine>()
        .filter(|line| line.turn == turn)?;
    if let Some(mut reveal) = entity.get_mut::<Reveal>()
        && reveal_first
        && reveal.show_more()
    {
        return Some(());
    }
    reading::leave_line(world, turn.conversation);
    let mut entity = listening(world, turn)?;
    entity.get_mut::<Playing>()?.runner.as_mut()?.advance();
    entity.remove::<CurrentLine>();
    Some(())
}

pub(super) fn choose(world: &mut World, turn: Turn, index: usize) -> Option<()> {
    let mut entity = listening(world, turn)?;
    let choices = entity.get::<CurrentChoices>().filter(|c| c.turn == turn)?;
    let choice = choices.options.get(index).cloned();
    let mut playing = entity.get_mut::<Playing>()?;
    if let Err(error) = playing.runner.as_mut()?.choose(index) {
        warn!("a choice was ignored: {error}");
        return None;
    }
    playing.last_line = None;
    entity.remove::<CurrentChoices>();
    let choice = choice?;
    notify(world, turn.conversation, |talk, participants| ChoiceMade {
        conversation: turn.conversation,
        talk,
        participants,
        index,
        choice,
    });
    Some(())
}

/// Shows whatever the runner stands at, after an edit, a loaded save or a change of language.
pub(super) fn show_standing(world: &mut World, entity: Entity) {
    let playing = world.get::<Playing>(entity);
    let Some(runner) = playing.and_then(|playing| playing.runner.as_ref()) else {
        return;
    };
    let (line, menu) = (runner.line().cloned(), runner.menu().cloned());
    let mut scope = world.entity_mut(entity);
    let same_turn = scope.get::<CurrentLine>().map(|shown| shown.turn);
    let had_choices = scope.contains::<CurrentChoices>();
    if line.is_none() {
        scope.remove::<CurrentLine>();
    }
    if menu.is_none() {
        scope.remove::<CurrentChoices>();
    }
    if let Some(line) = line {
        show_line(world, entity, &line, same_turn);
    } else if let Some(menu) = menu {
        show_choices(world, entity, &menu, had_choices);
    }
}

/// Moves every conversation on to the story as it was just edited.
pub(crate) fn follow_edit(world: &mut World) {
    let roster = world.get_resource::<Roster>();
    for entity in roster.map(|r| r.playing.clone()).unwrap_or_default() {
        let rebind = with_runner(world, entity, |runner, state, game| {
            runner.rebind(state, game)
        });
        rebind.inspect(log_report);
        show_standing(world, entity);
    }
}

pub(super) fn follow_locale(world: &mut World, mut shown: Local<TextLocale>) {
    let locale = world.resource::<TextLocale>();
    if *shown != *locale {
        *shown = locale.clone();
        for entity in world.resource::<Roster>().playing.clone() {
            show_standing(world, entity);
        }
    }
}
