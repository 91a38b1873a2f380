//! What a game, or its player, may do at any moment.

use super::{
    dice::Dice,
    order,
    set::{self, Own},
};
use crate::support::*;
use bevy::{
    ecs::{entity_disabling::Disabled, query::QueryFilter},
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
};

type Make = fn(&mut World, &mut Dice) -> Option<()>;

#[derive(Clone, Copy)]
pub struct Move {
    pub name: &'static str,
    weight: usize,
    make: Make,
}

macro_rules! moves {
    ($($weight:literal $name:ident,)*) => {
        &[$(Move { name: stringify!($name), weight: $weight, make: $name },)*]
    };
}

const MOVES: &[Move] = moves![
    130 wait,
    30 walk_up_and_talk,
    20 start,
    110 advance,
    40 choose_option,
    20 press_key,
    10 skip,
    8 suspend_or_resume,
    8 cut_short,
    6 ask_in_a_row,
    8 despawn_own,
    8 despawn_greenrooms,
    2 disable,
    30 replace_the_missing,
    12 teleport,
    6 change_area,
    6 jump_in_time,
    10 save,
    8 restore,
    1 new_game,
    8 switch_language,
    12 bark,
    3 play_sequence,
    6 change_settings,
];

/// When a move is made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Moment {
    BetweenFrames,
    /// After the story has moved, and before it is filmed.
    InUpdate,
    /// From an observer, in the middle of whatever Greenroom is doing.
    OnTheNextNotice,
}

impl Moment {
    pub fn any(dice: &mut Dice) -> Self {
        match dice.below(6) {
            0 => Self::InUpdate,
            1 => Self::OnTheNextNotice,
            _ => Self::BetweenFrames,
        }
    }
}

#[derive(Resource, Default)]
struct Pending(Vec<(Moment, Move)>);

#[derive(Resource, Default)]
struct Slots(Vec<Vec<u8>>);

#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct MidFrame;

pub fn plugin(app: &mut App) {
    fn on<N: Event>(_: On<N>, mut commands: Commands) {
        commands.queue(|world: &mut World| _ = make_one(world, Moment::OnTheNextNotice));
    }
    let in_update = |world: &mut World| while make_one(world, Moment::InUpdate) {};
    app.init_resource::<Pending>()
        .init_resource::<Slots>()
        .add_systems(Update, in_update.in_set(MidFrame))
        .add_observer(|on: On<StorySaved>, mut slots: ResMut<Slots>| {
            slots.0.truncate(3);
            slots.0.insert(0, on.save.to_bytes());
        })
        .add_observer(|on: On<SaveFailed>| -> () { panic!("{}", on.error) });
    macro_rules! after {
        ($($notice:ty),*) => { $(app.add_observer(on::<$notice>);)* };
    }
    after!(
        ConversationStarted,
        LineChanged,
        ChoicesOffered,
        ChoiceMade,
        CheckRolled
    );
    after!(
        ActionReached,
        LineEventReached,
        ConversationInterrupted,
        ConversationEnded
    );
    after!(
        SequenceStarted,
        SequenceEventReached,
        SequenceEnded,
        StepStarted,
        StepEnded
    );
    after!(
        BarkStarted,
        BarkEnded,
        VoiceStarted,
        VoiceEnded,
        PlayerApproached
    );
    after!(AreaEntered, AreaLeft, ActorArrived, StoryRestored);
}

pub fn choose(dice: &mut Dice) -> Move {
    let mut left = dice.below(MOVES.iter().map(|it| it.weight).sum());
    let is_chosen = |it: &&Move| {
        left.checked_sub(it.weight)
            .map(|rest| left = rest)
            .is_none()
    };
    *MOVES.iter().find(is_chosen).unwrap()
}

impl Move {
    pub fn make(self, world: &mut World, moment: Moment) {
        if moment != Moment::BetweenFrames {
            return world.resource_mut::<Pending>().0.push((moment, self));
        }
        let seed = world.resource_mut::<Dice>().below(usize::MAX);
        (self.make)(world, &mut Dice::new(seed as u64));
        world.flush();
    }
}

fn make_one(world: &mut World, moment: Moment) -> bool {
    let mut pending = world.resource_mut::<Pending>();
    let due = pending.0.iter().position(|it| it.0 == moment);
    let due = due.map(|index| pending.0.remove(index).1);
    due.map(|it| it.make(world, Moment::BetweenFrames))
        .is_some()
}

pub fn forget_pending(world: &mut World) {
    world.resource_mut::<Pending>().0.clear();
}

/// What a patient player does. They stand well away, where nobody greets them.
pub fn play_nicely(world: &mut World) {
    forget_pending(world);
    set::replace_the_missing(world);
    KEYS.iter()
        .for_each(|&key| send_key(world, key, ButtonState::Released));
    world.resource_mut::<Time<Virtual>>().unpause();
    world.trigger(Navigate::Back);
    world.trigger(ResumeSequence::default());
    world.trigger(AcceptRoll);
    let conversations = all::<With<Conversation>>(world);
    for &conversation in &conversations {
        world.trigger(ResumeConversation::of(conversation));
        if let Some(line) = world.get::<CurrentLine>(conversation) {
            world.trigger(AdvanceLine::new(line.turn));
        } else if let Some(choices) = world.get::<CurrentChoices>(conversation) {
            let (first, _) = choices.available().next().unwrap();
            world.trigger(ChooseOption::new(choices.turn, first));
        }
    }
    if conversations.is_empty() {
        let player = actor(world, "Player").unwrap();
        put(world, player, Vec3::Z * 100.0);
    }
    world.flush();
}

pub fn all<F: QueryFilter>(world: &mut World) -> Vec<Entity> {
    Vec::from_iter(world.query_filtered::<Entity, F>().iter(world))
}

fn any<F: QueryFilter>(world: &mut World, dice: &mut Dice) -> Option<Entity> {
    dice.pick(&all::<F>(world))
}

pub fn actor(world: &mut World, name: &str) -> Option<Entity> {
    let mut actors = world.query::<(Entity, &Actor)>();
    Some(actors.iter(world).find(|(_, it)| it.name == name)?.0)
}

fn put(world: &mut World, entity: Entity, place: Vec3) -> Option<()> {
    world.get_mut::<Transform>(entity)?.translation = place;
    Some(())
}

fn ask<'a>(world: &mut World, request: impl Event<Trigger<'a>: Default>) -> Option<()> {
    world.trigger(request);
    Some(())
}

fn wait(_: &mut World, _: &mut Dice) -> Option<()> {
    None
}

/// Now and then the player stands inside the other, which takes a double to film.
fn walk_up_and_talk(world: &mut World, dice: &mut Dice) -> Option<()> {
    all::<With<PlayerConversation>>(world)
        .is_empty()
        .then_some(())?;
    let (player, other) = (actor(world, "Player")?, any::<With<Talkable>>(world, dice)?);
    let gap = if dice.one_in(3) { 0.03 } else { 1.5 };
    let place = world.get::<Transform>(other)?.translation - Vec3::X * gap;
    put(world, player, place);
    let talk = world.get::<Talkable>(other)?.talk.clone();
    order::start(world, StartConversation::new(talk).with_actor(other));
    Some(())
}

fn start(world: &mut World, dice: &mut Dice) -> Option<()> {
    let mut start = StartConversation::new(dice.pick(&set::TALKS)?);
    if let Some(actor) = any::<With<Actor>>(world, dice).filter(|_| !dice.one_in(3)) {
        start = start.with_actor(actor);
    }
    let start = match dice.below(8) {
        0 => start,
        1 => return ask(world, start.queued()),
        2 => start.walking(),
        3 | 4 => start.overheard(),
        _ => start.in_background(),
    };
    order::start(world, start);
    Some(())
}

fn end(world: &mut World, dice: &mut Dice) -> Option<()> {
    let conversation = any::<With<Conversation>>(world, dice)?;
    order::end(world, conversation);
    Some(())
}

fn ask_in_a_row(world: &mut World, dice: &mut Dice) -> Option<()> {
    let requests: [Make; 9] = [
        end,
        end,
        start,
        start,
        walk_up_and_talk,
        advance,
        save,
        restore,
        new_game,
    ];
    for _ in 0..2 + dice.below(3) {
        dice.pick(&requests)?(world, dice);
    }
    Some(())
}

fn advance(world: &mut World, dice: &mut Dice) -> Option<()> {
    world.trigger(AcceptRoll);
    let conversation = any::<With<CurrentLine>>(world, dice)?;
    let turn = world.get::<CurrentLine>(conversation)?.turn;
    let ways = [AdvanceLine::new(turn), AdvanceLine::after_reveal(turn)];
    ask(world, dice.pick(&ways)?)
}

fn choose_option(world: &mut World, dice: &mut Dice) -> Option<()> {
    world.trigger(Reroll);
    let conversation = any::<With<CurrentChoices>>(world, dice)?;
    let choices = world.get::<CurrentChoices>(conversation)?;
    let index = dice.below(choices.options.len() + 1);
    ask(world, ChooseOption::new(choices.turn, index))
}

const KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [
        KeyE, Space, ArrowDown, Digit1, Escape, KeyX, KeyF, KeyL, KeyO,
    ]
};

fn send_key(world: &mut World, key_code: KeyCode, state: ButtonState) {
    world.write_message(KeyboardInput {
        key_code,
        logical_key: Key::Unidentified(NativeKey::Unidentified),
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
}

fn press_key(world: &mut World, dice: &mut Dice) -> Option<()> {
    KEYS.iter()
        .for_each(|&key| send_key(world, key, ButtonState::Released));
    let is_open = !all::<With<OpenPanel>>(world).is_empty();
    let key = match is_open && !dice.one_in(3) {
        true => KeyCode::Escape,
        false => dice.pick(&KEYS)?,
    };
    send_key(world, key, ButtonState::Pressed);
    Some(())
}

fn skip(world: &mut World, dice: &mut Dice) -> Option<()> {
    match dice.below(4) {
        0 => ask(world, SkipLines::to_choice()),
        1 => ask(world, SkipLines::read()),
        _ => ask(world, SkipSequence::default()),
    }
}

fn suspend_or_resume(world: &mut World, dice: &mut Dice) -> Option<()> {
    match dice.below(8) {
        0 => ask(world, SuspendSequence::default()),
        1 => ask(world, SuspendConversation::default()),
        _ => ask(world, ResumeSequence::default()).and(ask(world, ResumeConversation::default())),
    }
}

fn cut_short(world: &mut World, dice: &mut Dice) -> Option<()> {
    let conversation = any::<With<Conversation>>(world, dice)?;
    let actor = any::<With<Actor>>(world, dice)?;
    match dice.below(6) {
        0 => end(world, dice),
        1 => ask(world, StopSequence::default()),
        2 => ask(world, DismissActor::new(conversation, actor)),
        _ => ask(world, InterruptConversation::of(conversation)),
    }
}

fn despawn_own(world: &mut World, dice: &mut Dice) -> Option<()> {
    let entity = any::<Or<(With<Actor>, With<Stage>, With<StoryCamera>)>>(world, dice)?;
    world.try_despawn(entity).ok()
}

/// Any kind of entity that a game can find by a public component.
fn despawn_greenrooms(world: &mut World, dice: &mut Dice) -> Option<()> {
    type Scopes = Or<(
        With<Conversation>,
        With<PlayingSequence>,
        With<PausedConversation>,
    )>;
    type Parts = Or<(
        With<Barking>,
        With<StorySound>,
        With<Performance>,
        With<DoubleOf>,
    )>;
    type Drawn = Or<(With<SpeechBubble>, With<OpenPanel>, With<DialogueBox>)>;
    let entity = any::<Or<(Scopes, Parts, Drawn, With<Hold>)>>(world, dice)?;
    world.try_despawn(entity).ok()
}

fn disable(world: &mut World, dice: &mut Dice) -> Option<()> {
    let actor = any::<With<Actor>>(world, dice)?;
    world.entity_mut(actor).insert(Disabled);
    Some(())
}

fn replace_the_missing(world: &mut World, _: &mut Dice) -> Option<()> {
    set::replace_the_missing(world);
    Some(())
}

fn teleport(world: &mut World, dice: &mut Dice) -> Option<()> {
    let actor = any::<With<Actor>>(world, dice)?;
    let place = match dice.below(6) {
        0 => dice.offset(30.0),
        1 => set::STAGES[1].1 + dice.offset(2.0),
        _ => set::STAGES[0].1 + dice.offset(2.0),
    };
    put(world, actor, place)
}

fn change_area(world: &mut World, dice: &mut Dice) -> Option<()> {
    for area in all::<With<Area>>(world) {
        world.despawn(area);
    }
    let (square, inn) = ("square", "inn");
    for area in dice.pick(&[&[square][..], &[square], &[square, inn], &[inn], &[]])? {
        world.spawn((Own, Area::new(*area)));
    }
    Some(())
}

fn jump_in_time(world: &mut World, dice: &mut Dice) -> Option<()> {
    let mut clock = world.resource_mut::<WorldClock>();
    let time = TimeOfDay::new(dice.below(24) as u8, dice.below(60) as u8);
    match dice.one_in(2) {
        true => clock.set(ClockTime::new(1 + dice.below(9) as u32, time)),
        false => clock.advance(ClockDuration::from_seconds(dice.below(100_000) as f64)),
    }
    Some(())
}

fn save(world: &mut World, _: &mut Dice) -> Option<()> {
    ask(world, SaveStory::default())
}

fn restore(world: &mut World, dice: &mut Dice) -> Option<()> {
    let bytes = dice.pick(&world.resource::<Slots>().0)?;
    ask(world, RestoreStory::new(Save::from_bytes(&bytes).unwrap()))
}

fn new_game(world: &mut World, dice: &mut Dice) -> Option<()> {
    ask(world, ResetStory::with_seed(dice.below(100) as u64))
}

fn switch_language(world: &mut World, dice: &mut Dice) -> Option<()> {
    let locale = dice.pick(&["en", "de", "de-AT", "ar"])?.parse().ok();
    match dice.one_in(3) {
        true => world.resource_mut::<VoiceSettings>().locale = locale,
        false => world.insert_resource(TextLocale(locale)),
    }
    Some(())
}

fn bark(world: &mut World, dice: &mut Dice) -> Option<()> {
    let (concept, actor) = (
        dice.pick(&["Greet", "Alarm"])?,
        any::<With<Actor>>(world, dice)?,
    );
    let bark = match dice.below(3) {
        0 => PlayBark::near(concept, actor),
        1 => PlayBark::new(concept, actor).queued_for(seconds(2.0)),
        _ => PlayBark::new(concept, actor),
    };
    ask(world, bark)
}

fn play_sequence(world: &mut World, dice: &mut Dice) -> Option<()> {
    ask(
        world,
        PlaySequence::new(dice.pick(&["Errand", "Mission", "Dusk"])?),
    )
}

fn change_settings(world: &mut World, dice: &mut Dice) -> Option<()> {
    let is_odd = dice.one_in(5);
    let mut staging = world.resource_mut::<StagingSettings>();
    (staging.enabled, staging.reduced_motion) = (!dice.one_in(8), dice.one_in(5));
    world.resource_mut::<VoiceSettings>().advance_on_end = dice.one_in(2);
    world.resource_mut::<ReadingSettings>().captions = dice.one_in(2);
    match is_odd {
        true => world.resource_mut::<Time<Virtual>>().pause(),
        false => world.resource_mut::<Time<Virtual>>().unpause(),
    }
    world
        .resource_mut::<Facts>()
        .set("raining", dice.one_in(3))
        .ok()
}
