//! Playing the graph, and turning its beats into notices.

use super::{
    ActionReached, ChoiceMade, ChoicesOffered, Countdown, CurrentChoices, CurrentLine, EndReason,
    LineChanged, Playing, Roster, SavedTask, SpokenLine, Suspended, TalkEntered, TalkLeft, Turn,
    bindings, cast,
    chosen::{self, SayingChoice},
    end,
    hooks::{FiredEvents, LeavingLine, LinePressed, RollReached},
    notify,
    own_facts::in_conversation,
    playing::SavedCommand,
    speech, tasks, typing,
    wording::{self, AwaitingWords},
};
use crate::story::{TextLocale, log_report};
use bevy::prelude::*;
use greenroom_story::{Action, Beat, Crossing, Functions, Line, Menu, Runner, StoryState};

/// A loop of instant commands goes on next frame rather than stalling this one.
const MOST_BEATS_A_FRAME: usize = 1_000;

/// Lends the runner out of the world, so that the game's functions can query all of it.
fn with_runner<T>(
    world: &mut World,
    entity: Entity,
    step: impl FnOnce(&mut Runner, &mut StoryState, &mut dyn Functions) -> T,
) -> Option<T> {
    let mut runner = world.get_mut::<Playing>(entity)?.runner.take()?;
    let result = in_conversation(world, entity, |state, functions| {
        step(&mut runner, state, functions)
    });
    world.get_mut::<Playing>(entity)?.runner = Some(runner);
    Some(result)
}

pub(super) fn play_all(world: &mut World) {
    world.resource_mut::<Roster>().moved.clear();
    for entity in world.resource::<Roster>().playing.clone() {
        play(world, entity);
    }
}

/// Plays until every strand is waiting.
pub(super) fn play(world: &mut World, entity: Entity) {
    for _ in 0..MOST_BEATS_A_FRAME {
        if world.get::<Suspended>(entity).is_some() || world.get::<SayingChoice>(entity).is_some() {
            return;
        }
        if typing::is_floor_taken(world, entity) {
            return;
        }
        tasks::collect_finished(world, entity);
        let Some((beat, crossings)) = with_runner(world, entity, |runner, state, game| {
            (runner.next(state, game), runner.take_crossings())
        }) else {
            return;
        };
        crossings
            .into_iter()
            .for_each(|it| announce_crossing(world, entity, it));
        let beat = match beat {
            // An observer has despawned it.
            _ if world.get::<Playing>(entity).is_none() => return,
            Ok(Some(beat)) => beat,
            Ok(None) => return forget_repeats(world, entity),
            Err(error) => return end(world, entity, EndReason::Failed(error.to_string())),
        };
        match beat {
            Beat::Line(line) => wording::word(world, entity, line, move |world, line| {
                show_line(world, entity, &line, None);
            }),
            Beat::Choices(menu) => show_choices(world, entity, &menu, false),
            Beat::Action(action) => act(world, entity, &action),
            Beat::Wait(wait) => {
                let countdown = (Name::new("Wait"), Countdown(wait.duration()));
                tasks::begin(world, entity, wait.ticket(), None, countdown);
            }
            Beat::End => return end(world, entity, EndReason::Finished),
            unknown => {
                let why = format!("this version of the plugin cannot play {unknown:?}");
                return end(world, entity, EndReason::Failed(why));
            }
        }
    }
}

fn announce_crossing(world: &mut World, conversation: Entity, crossing: Crossing) {
    match crossing {
        Crossing::Entered(entered) => {
            notify(world, conversation, |talk, participants| TalkEntered {
                conversation,
                talk,
                participants,
                entered,
            })
        }
        Crossing::Left(left) => notify(world, conversation, |talk, participants| TalkLeft {
            conversation,
            talk,
            participants,
            left,
        }),
    }
}

/// A saved command that has not come again by the first wait was edited away.
fn forget_repeats(world: &mut World, entity: Entity) {
    if let Some(mut playing) = world.get_mut::<Playing>(entity) {
        playing.repeats.clear();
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

pub(crate) fn show_line(world: &mut World, entity: Entity, line: &Line, same_turn: Option<Turn>) {
    if let Some(speaker) = line.speaker() {
        cast::join_if_near(world, entity, speaker);
    }
    let line = SpokenLine::new(world, entity, line);
    show_spoken(world, entity, line, same_turn);
}

fn show_spoken(world: &mut World, entity: Entity, line: SpokenLine, same_turn: Option<Turn>) {
    let turn = same_turn.unwrap_or_else(|| next_turn(world, entity));
    let line = CurrentLine { turn, line };
    let Some(mut playing) = world.get_mut::<Playing>(entity) else {
        return;
    };
    debug!("{entity} shows the line `{}`", line.id());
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
    debug!("{entity} offers {} options", choices.options.len());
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
        if let Some(task) = tasks::begin(world, entity, action.ticket(), None, Name::new("Roll")) {
            let (conversation, roll) = (entity, roll.clone());
            world.trigger(RollReached {
                conversation,
                task,
                roll,
            });
            world.flush();
        }
        return;
    }
    debug!("{entity} reached `{}`", action.text());
    notify(world, entity, |talk, participants| ActionReached {
        conversation: entity,
        talk,
        participants,
        name: action.name().to_owned(),
        args: action.args().to_vec(),
    });
    let name = Name::new(format!("Command {}", action.name()));
    let repeat = (world.get_mut::<Playing>(entity)).and_then(|mut it| it.take_repeat(action));
    let restored = repeat.map(|saved| SavedTask {
        progress: saved.progress,
    });
    let command = Some(SavedCommand::of(action));
    if let Some(task) = tasks::begin(world, entity, action.ticket(), command, name)
        && let Err(why) = bindings::run_command(world, entity, task, action, restored)
    {
        let why = format!("`{}`: {why}", action.text());
        end(world, entity, EndReason::Failed(why));
    }
}

/// Why a request came to nothing. A late press is no mistake, so it is logged at `debug`.
#[derive(Debug, thiserror::Error)]
pub(super) enum Ignored {
    #[error("the conversation is over")]
    Over,
    #[error("the conversation is suspended")]
    Suspended,
    #[error("the conversation has moved on from that turn")]
    Stale,
    #[error("that option cannot be taken")]
    Unavailable,
}

/// The conversation of `turn`, if it is taking requests.
fn listening(world: &mut World, turn: Turn) -> Result<EntityWorldMut<'_>, Ignored> {
    match world.get_entity_mut(turn.conversation) {
        Ok(entity) if entity.contains::<Suspended>() => Err(Ignored::Suspended),
        Ok(entity) => Ok(entity),
        Err(_) => Err(Ignored::Over),
    }
}

pub(super) fn advance(world: &mut World, turn: Turn, is_press: bool) -> Result<(), Ignored> {
    let entity = listening(world, turn)?;
    let line = entity.get::<CurrentLine>();
    line.filter(|line| line.turn == turn)
        .ok_or(Ignored::Stale)?;
    let conversation = turn.conversation;
    if is_press {
        let mut press = LinePressed {
            conversation,
            is_taken: false,
        };
        world.trigger_ref(&mut press);
        if press.is_taken {
            return Ok(());
        }
    }
    world.trigger(LeavingLine(conversation));
    world.flush();
    // The game may have ended it, on hearing one of the line's events.
    let mut entity = listening(world, turn)?;
    let mut playing = entity.get_mut::<Playing>().ok_or(Ignored::Over)?;
    playing.runner.as_mut().ok_or(Ignored::Over)?.advance();
    entity.remove::<(CurrentLine, SayingChoice)>();
    Ok(())
}

pub(super) fn choose(world: &mut World, turn: Turn, index: usize) -> Result<(), Ignored> {
    let mut entity = listening(world, turn)?;
    let choices = entity.get::<CurrentChoices>().filter(|c| c.turn == turn);
    let choice = choices.ok_or(Ignored::Stale)?.options.get(index).cloned();
    let mut playing = entity.get_mut::<Playing>().ok_or(Ignored::Over)?;
    if let Err(error) = playing.runner.as_mut().ok_or(Ignored::Over)?.choose(index) {
        warn!("a choice was ignored: {error}");
        return Err(Ignored::Unavailable);
    }
    playing.last_line = None;
    entity.remove::<CurrentChoices>();
    let choice = choice.ok_or(Ignored::Unavailable)?;
    debug!("{} took the option `{}`", turn.conversation, choice.id());
    let said = chosen::said(world, turn.conversation, &choice);
    notify(world, turn.conversation, |talk, participants| ChoiceMade {
        conversation: turn.conversation,
        talk,
        participants,
        index,
        choice,
    });
    if let Some(line) = said {
        listening(world, turn)?.insert(SayingChoice);
        show_spoken(world, turn.conversation, line, None);
    }
    Ok(())
}

/// Shows whatever the runner stands at, after an edit, a loaded save or a change of language.
pub(super) fn show_standing(world: &mut World, entity: Entity) {
    let playing = world.get::<Playing>(entity);
    let Some(runner) = playing.and_then(|playing| playing.runner.as_ref()) else {
        return;
    };
    let (line, menu) = (runner.line().cloned(), runner.menu().cloned());
    typing::translate(world, entity);
    let mut scope = world.entity_mut(entity);
    scope.remove::<AwaitingWords>();
    let same_turn = scope.get::<CurrentLine>().map(|shown| shown.turn);
    let had_choices = scope.contains::<CurrentChoices>();
    if line.is_none() {
        scope.remove::<(CurrentLine, SayingChoice)>();
    }
    if menu.is_none() {
        scope.remove::<CurrentChoices>();
    }
    if let Some(line) = line {
        let line = wording::as_last_worded(world, line);
        show_line(world, entity, &line, same_turn);
    } else if let Some(menu) = menu {
        show_choices(world, entity, &menu, had_choices);
    }
}

/// Moves every conversation on to the story as it was just edited.
pub(super) fn follow_edit(world: &mut World) {
    for entity in world.resource::<Roster>().playing.clone() {
        let rebind = with_runner(world, entity, |runner, state, game| {
            runner.rebind(state, game)
        });
        rebind.inspect(log_report);
        if let Ok(mut scope) = world.get_entity_mut(entity)
            && let Ok((playing, mut fired)) =
                scope.get_components_mut::<(&Playing, &mut FiredEvents)>()
        {
            playing
                .runner
                .iter()
                .for_each(|runner| fired.follow(runner));
        }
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
