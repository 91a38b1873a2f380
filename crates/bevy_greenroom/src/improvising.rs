//! A language model's part in conversations and barks.
//!
//! Each request is a component of the scope that it serves, so every exit cancels it.

mod free_talk;
mod lines;
mod options;

use crate::{
    conversation::{
        ChoiceMade, LineChanged, Playback, SayingChoice, in_conversation, wording::Wordsmith,
    },
    frame::{frame_time::frame_length, sets::GreenroomSystems},
    save::{SaveAppExt, SavesTaken},
    story::{ActiveStory, Facts, StoryChanged, TextLocale},
};
use bevy::prelude::*;
use greenroom_improvise::{Improviser, Memory, Said, Scene};
use greenroom_story::{Line, Locale};

/// The most lines that a prompt could use.
const MOST_RECENT: usize = 12;
/// The most that is sent of what the player types.
const MOST_TYPED: usize = 280;

/// Words lines and answers the player, while there is an [`Improvising`] resource.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ImprovisePlugin;

impl Plugin for ImprovisePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<ImprovisedMemory>()
            .insert_resource(Wordsmith {
                word: lines::word,
                recall: lines::recall,
            })
            .add_save_section(
                Memory::SECTION,
                |memory: Res<ImprovisedMemory>| memory.0.clone(),
                |In(saved): In<Option<Memory>>, mut memory: ResMut<ImprovisedMemory>| {
                    memory.0 = saved.unwrap_or_default();
                },
            )
            .add_plugins((lines::plugin, free_talk::plugin, options::plugin))
            .add_observer(follow_story)
            .add_observer(note_line)
            .add_observer(|made: On<ChoiceMade>, mut commands: Commands| {
                remember(&mut commands, made.conversation, made.choice.source());
            })
            .add_systems(
                PreUpdate,
                (pass_time, lines::poll, free_talk::follow, options::follow)
                    .chain()
                    .in_set(GreenroomSystems::Flow)
                    .after(Playback)
                    .before(SavesTaken),
            );
    }
}

/// The game's models. Insert it to turn improvising on, and remove it to turn it off.
#[derive(Resource, Debug)]
#[non_exhaustive]
pub struct Improvising {
    /// The tiers and the guards.
    pub improviser: Improviser,
    /// Whether the player may type at any menu, and is offered the nearest option.
    pub typed_options: bool,
}

impl Improvising {
    /// Words lines and answers free talk with these models.
    pub fn new(improviser: Improviser) -> Self {
        Self {
            improviser,
            typed_options: false,
        }
    }

    /// Lets the player type at menus too.
    pub fn with_typed_options(mut self) -> Self {
        self.typed_options = true;
        self
    }
}

/// What has been improvised in this playthrough, and what the player typed. It is in every save.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct ImprovisedMemory(Memory);

/// On a conversation: its latest written lines and choices, oldest first.
#[derive(Component, Default)]
struct Recent(Vec<Line>);

fn follow_story(
    changed: On<StoryChanged>,
    mut memory: ResMut<ImprovisedMemory>,
    (active, improvising): (Res<ActiveStory>, Option<Res<Improvising>>),
) {
    match (*changed, active.story().filter(|_| improvising.is_some())) {
        (StoryChanged::Reset, _) => *memory = default(),
        (StoryChanged::Loaded | StoryChanged::Reloaded, Some(story)) => {
            let findings = greenroom_improvise::check(story);
            findings.iter().for_each(|finding| warn!("{finding}"));
        }
        _ => {}
    }
}

type IsAside = Or<(With<SayingChoice>, With<free_talk::Answering>)>;

fn note_line(
    shown: On<LineChanged>,
    mut commands: Commands,
    improvising: Option<Res<Improvising>>,
    asides: Query<(), IsAside>,
) {
    if !shown.revised && !asides.contains(shown.conversation) {
        remember(&mut commands, shown.conversation, shown.line.source());
    }
    if improvising.is_some() {
        let conversation = shown.conversation;
        commands.queue(move |world: &mut World| lines::ask_ahead(world, conversation));
    }
}

/// As written, so that a name which a model slipped past the guards never becomes known.
fn remember(commands: &mut Commands, conversation: Entity, line: &Line) {
    let speaker = line.speaker().cloned().into_iter();
    let line = speaker.fold(line.as_written(), Line::said_by);
    commands.queue(move |world: &mut World| {
        if world.contains_resource::<Improvising>()
            && let Ok(mut scope) = world.get_entity_mut(conversation)
        {
            let mut recent = scope.take::<Recent>().unwrap_or_default();
            recent.0.push(line);
            recent.0.drain(..recent.0.len().saturating_sub(MOST_RECENT));
            scope.insert(recent);
        }
    });
}

fn pass_time(improvising: Option<ResMut<Improvising>>, time: Res<Time<Real>>) {
    if let Some(mut improvising) = improvising {
        let improviser = &mut improvising.bypass_change_detection().improviser;
        improviser.pass_time(frame_length(&time));
        for warning in improviser.take_warnings() {
            warn!("{warning}");
        }
    }
}

/// Asks with what `scope` has heard and sees. `None` while improvising is off.
fn ask<T>(
    world: &mut World,
    scope: Entity,
    ask: impl FnOnce(&mut Improviser, Scene) -> T,
) -> Option<T> {
    let (locale, recent) = (locale(world), world.get::<Recent>(scope));
    let recent = recent.map(|it| it.0.clone()).unwrap_or_default();
    let memory = world.resource::<ImprovisedMemory>().0.clone();
    world.try_resource_scope(|world, mut improvising: Mut<Improvising>| {
        in_conversation(world, scope, |state, game| {
            let scene = Scene::new(state, game, &locale, &memory).with_recent(&recent);
            ask(&mut improvising.improviser, scene)
        })
    })
}

fn locale(world: &World) -> Locale {
    let story = world.resource::<Facts>().state.story();
    world.resource::<TextLocale>().within(story).clone()
}

/// `line` in some of a model's words, with the manner in which it `said` them.
fn in_words_of(line: Line, words: &str, said: &Said, locale: &Locale) -> Line {
    (line.in_words(words, locale)).improvised(said.mood(), said.gesture())
}
