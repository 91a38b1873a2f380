//! Every plugin outside the core can be disabled, and only its own part of a scene is lost.

use crate::support::*;
use bevy_greenroom::testing::TestGameBuilder;
use std::collections::BTreeSet;

const STORY: &str = r#"(
    version: 1, sources: ["a.yarn"], schedules: ["a.schedule.ron"], sequences: ["a.sequence.ron"],
)"#;
const SCRIPT: &str = "\
title: Start
---
Baker: Watch me. [gesture=nod/]
<<perform Baker nod>>
<<sequence Errand>>
-> Well done.
Baker: Thanks.
===
title: Greet
bark: greeting
when: always
---
Hello.
===
";
const SCHEDULE: &str = r#"(
    version: 1,
    waypoints: {"anvil": (area: "square", at: (20, 0, 0))},
    actors: {"Smith": (home: "anvil", steps: [Do(activity: "work")])},
)"#;
const SEQUENCE: &str = r#"(
    version: 1, name: "Errand", roles: ["Baker"], marks: [(name: "oven", at: (0.75, 0, -1))],
    tracks: [
        (role: "Baker", cues: [
            (do: Walk(to: "oven")), (do: Animate(play: "nod")), (do: Sound(file: "absent.wav")),
        ]),
        (cues: [(do: Camera(keys: [(at: (4, 2, 1), look: Role("Baker"))]))]),
    ],
)"#;

const EVERYTHING: [&str; 13] = [
    "barked",
    "boxed",
    "heard",
    "mixed",
    "noticed",
    "performed",
    "pressed",
    "saved",
    "scheduled",
    "sequenced",
    "staged",
    "voiced",
    "walked",
];

#[derive(Resource, Default)]
struct Seen(BTreeSet<&'static str>);

fn on<E: Event>(app: &mut App, what: &'static str) {
    app.add_observer(move |_: On<E>, mut seen: ResMut<Seen>| _ = seen.0.insert(what));
}

fn on_add<C: Component>(app: &mut App, what: &'static str) {
    app.add_observer(move |_: On<Add, C>, mut seen: ResMut<Seen>| _ = seen.0.insert(what));
}

fn watch(app: &mut App) {
    app.init_resource::<Seen>();
    on::<BarkEnded>(app, "barked");
    on::<PlayerApproached>(app, "noticed");
    on::<StepStarted>(app, "performed");
    on::<StorySaved>(app, "saved");
    on::<SequenceEnded>(app, "sequenced");
    on_add::<DialogueBox>(app, "boxed");
    on_add::<SoundProgress>(app, "heard");
    on_add::<Scheduled>(app, "scheduled");
    on_add::<OnStage>(app, "staged");
    on_add::<Voicing>(app, "voiced");
    app.add_observer(
        |gone: On<Remove, StorySound>, mixes: Query<&SoundMix>, mut seen: ResMut<Seen>| {
            let is_mixed = mixes.get(gone.entity).is_ok_and(|mix| mix.gain > 0.0);
            seen.0.extend(is_mixed.then_some("mixed"));
        },
    );
}

#[track_caller]
fn run_until(game: &mut TestGame, is_done: impl Fn(&TestGame) -> bool) {
    for _ in 0..80 {
        game.run_for(seconds(0.1));
        if is_done(game) {
            return;
        }
    }
    panic!("the scene is stuck: {:?}", game.transcript());
}

/// Plays a bark and a talk in auto mode to their ends, and gives what did not happen.
fn lost_from(builder: TestGameBuilder) -> Vec<&'static str> {
    let mut game = builder
        .file("a.story.ron", STORY)
        .file("a.yarn", SCRIPT)
        .file("a.schedule.ron", SCHEDULE)
        .file("a.sequence.ron", SEQUENCE)
        .frame_rate(20)
        .staged()
        .with(watch)
        .build();
    let baker = game.actor("Baker");
    let performer = Performer::default().with_step(PerformerStep::new("nod"));
    give(&mut game, "Baker", (performer, TextBlips::default()));
    game.world_mut().resource_mut::<ReadingSettings>().auto = true;
    game.world_mut().spawn(Area::new("square"));
    game.world_mut().spawn(StorySound::new(SoundSource::Blip));
    game.request(PlayBark::new("Greet", baker));
    game.run_for(seconds(3.0));

    game.tap(KeyCode::KeyE);
    let is_pressed = game.conversation().is_some();
    if !is_pressed {
        game.talk_to("Baker");
    }
    run_until(&mut game, |game| !game.choices().is_empty());
    game.request(SaveStory::default());
    game.choose(0);
    run_until(&mut game, |game| game.conversation().is_none());
    game.run_for(seconds(2.0));
    assert_eq!(game.ended(), [EndReason::Finished]);
    assert_eq!(game.holds(), []);
    assert_eq!(game.all::<Barking>(), []);

    let has_walked = eyes(&game, "Baker").z < -0.9;
    let mut seen = game.world_mut().resource_mut::<Seen>();
    seen.0.extend(is_pressed.then_some("pressed"));
    seen.0.extend(has_walked.then_some("walked"));
    let lost = EVERYTHING.into_iter().filter(|it| !seen.0.contains(it));
    lost.collect()
}

fn lost_without<P: Plugin>() -> Vec<&'static str> {
    lost_from(TestGame::builder().without_plugin::<P>())
}

#[test]
fn with_every_plugin_nothing_is_lost() {
    assert_eq!(lost_from(TestGame::builder()), [""; 0]);
}

#[test]
fn without_acting_nobody_notices_the_player() {
    assert_eq!(lost_without::<ActingPlugin>(), ["noticed"]);
}

#[test]
fn without_movement_a_walk_is_given_up() {
    assert_eq!(lost_without::<MovementPlugin>(), ["walked"]);
}

#[test]
fn without_barks_nobody_greets() {
    assert_eq!(lost_without::<BarkPlugin>(), ["barked"]);
}

#[test]
fn without_saves_no_save_is_taken() {
    assert_eq!(lost_without::<SavePlugin>(), ["saved"]);
}

#[test]
fn without_sound_nothing_waits_for_a_clip() {
    assert_eq!(lost_without::<SoundPlugin>(), ["heard", "mixed"]);
}

#[test]
fn without_voice_other_sounds_still_play() {
    assert_eq!(lost_without::<VoicePlugin>(), ["voiced"]);
}

#[test]
fn without_the_mixer_nothing_waits_for_a_clip() {
    assert_eq!(lost_without::<MixerPlugin>(), ["heard"]);
}

#[test]
fn without_performers_nothing_waits_for_a_step() {
    assert_eq!(lost_without::<PerformerPlugin>(), ["performed"]);
}

#[test]
fn without_schedules_nobody_is_spawned() {
    assert_eq!(lost_without::<SchedulePlugin>(), ["scheduled"]);
}

#[test]
fn without_input_requests_still_work() {
    assert_eq!(lost_without::<DialogueInputPlugin>(), ["pressed"]);
}

#[test]
fn without_stages_a_sequence_still_plays() {
    assert_eq!(lost_without::<StagePlugin>(), ["staged"]);
}

#[test]
fn without_sequences_their_commands_are_passed_over() {
    assert_eq!(lost_without::<SequencePlugin>(), ["sequenced", "walked"]);
}

#[test]
fn without_the_box_lines_still_go_on() {
    assert_eq!(lost_without::<DialogueUiPlugin>(), ["boxed"]);
}

#[test]
fn the_core_alone_plays_a_talk_to_its_end() {
    let core = TestGame::builder()
        .without_plugin::<ActingPlugin>()
        .without_plugin::<MovementPlugin>()
        .without_plugin::<BarkPlugin>()
        .without_plugin::<SavePlugin>()
        .without_plugin::<SoundPlugin>()
        .without_plugin::<VoicePlugin>()
        .without_plugin::<MixerPlugin>()
        .without_plugin::<PerformerPlugin>()
        .without_plugin::<SchedulePlugin>()
        .without_plugin::<DialogueInputPlugin>()
        .without_plugin::<StagePlugin>()
        .without_plugin::<SequencePlugin>()
        .without_plugin::<DialogueUiPlugin>();
    assert_eq!(lost_from(core), EVERYTHING);
}
