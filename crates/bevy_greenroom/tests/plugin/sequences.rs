//! Sequences, from their cue to their last exit.

mod camera;
mod exits;
mod patches;
mod screen;
mod walking;

use crate::{audio::*, performers::*};
use bevy::prelude::*;
use bevy_greenroom::{prelude::*, testing::*};

const FILE: &str = "test.sequence.ron";
const CUED: &str = "Baker: Watch.\n<<sequence Test>>\nBaker: Done.";
const DOOR: Vec3 = vec3(0.75, 0.0, -7.0);

/// The baker takes five seconds to the door, and turns to +X there.
const ERRAND: &str = r#"
    (role: "Baker", cues: [
        (do: Event(name: "off")), (do: Walk(to: "door")), (do: Event(name: "there", args: [2])),
    ]),
    (cues: [
        (do: Letterbox(to: 1, seconds: 0.5)),
        (do: Camera(keys: [(at: (5, 2, 0), look: Role("Baker")), (time: 3, at: (5, 2, -4), look: Role("Baker"))])),
        (do: Event(name: "late")),
    ]),"#;

fn sequence(header: &str, tracks: &str) -> String {
    format!(
        r#"(version: 1, name: "Test", roles: ["Baker", "Player"], {header}
            marks: [(name: "door", at: (0.75, 0, -7), facing: (1, 0, 0)), (name: "corner", at: (3, 0, -3))],
            tracks: [{tracks}])"#
    )
}

fn with_header(script: &str, header: &str, tracks: &str) -> TestGameBuilder {
    let story = format!(
        r#"(version: 1, sources: ["a.yarn"], sequences: ["{FILE}"], locales: {{"en": ["a.ftl"]}})"#
    );
    let game = TestGame::builder()
        .file("a.story.ron", story)
        .file("a.yarn", format!("title: Start\n---\n{script}\n===\n"))
        .file("a.ftl", "dusk = Dusk falls.")
        .file(FILE, sequence(header, tracks))
        .with(|app| _ = app.insert_resource(SoundOutput::Capture))
        .with(|app| _ = app.add_systems(Update, note_where_they_stand))
        .with(record::<SequenceStarted>)
        .with(record::<SequenceEventReached>)
        .with(record::<SequenceEnded>);
    theatre(game)
}

fn game(script: &str, tracks: &str) -> TestGameBuilder {
    with_header(script, "", tracks)
}

/// The game, in the frame in which the talk cues the sequence.
fn cue(game: TestGameBuilder) -> TestGame {
    let mut game = game.build();
    game.talk_to("Baker");
    game.advance();
    game
}

/// The game, in the frame in which it plays the sequence with no talk.
fn play(game: TestGameBuilder) -> TestGame {
    let mut game = game.build();
    game.request(PlaySequence::new("Test"));
    game
}

/// An actor's pose as the game's systems see it, without the turn to the player that is only drawn.
#[derive(Component)]
struct Standing(Transform);

fn note_where_they_stand(mut commands: Commands, actors: Query<(Entity, &Transform), With<Actor>>) {
    for (actor, &pose) in &actors {
        commands.entity(actor).insert(Standing(pose));
    }
}

fn pose(game: &TestGame, name: &str) -> Transform {
    game.world().get::<Standing>(game.actor(name)).unwrap().0
}

fn events(game: &TestGame) -> Vec<String> {
    recorded::<SequenceEventReached>(game)
        .into_iter()
        .map(|on| on.name)
        .collect()
}

fn endings(game: &TestGame) -> Vec<SequenceEnd> {
    recorded::<SequenceEnded>(game)
        .into_iter()
        .map(|on| on.reason)
        .collect()
}

fn picture(game: &TestGame) -> &SequencePicture {
    game.world().resource()
}

#[track_caller]
fn assert_at_door(game: &TestGame) {
    let baker = pose(game, "Baker");
    assert!(baker.translation.distance(DOOR) < 0.011, "{baker:?}");
    assert!(baker.forward().distance(Vec3::X) < 0.011, "{baker:?}");
}

#[test]
fn the_flow_waits_for_a_sequence_at_any_frame_rate() {
    for rate in [15, 60, 240] {
        let mut game = cue(game(CUED, ERRAND).frame_rate(rate));
        game.run_for(secs(4.9));
        assert_eq!(
            (game.line(), events(&game)),
            (None, vec!["off".into(), "late".into()])
        );
        assert!(picture(&game).busy && picture(&game).letterbox == 1.0);
        game.run_for(secs(0.7));
        assert_eq!(game.line().unwrap(), "Done.");
        assert_eq!(endings(&game), [SequenceEnd::Finished]);
        assert_at_door(&game);

        let there = recorded::<SequenceEventReached>(&game).pop().unwrap();
        assert_eq!(
            (there.args, there.actor),
            (vec![2.into()], Some(game.actor("Baker")))
        );
        game.run_for(secs(1.0));
        assert_eq!(
            game.ended(),
            [],
            "walking off in a sequence does not end the talk"
        );
    }
}

#[test]
fn a_talk_goes_on_over_a_sequence_and_then_waits_for_it() {
    let script = "<<start_sequence Test>>\nBaker: Off I go.\n<<wait_sequence>>\nBaker: Done.";
    let mut game = game(script, ERRAND).build();
    game.talk_to("Baker");
    game.run_for(secs(2.0));
    assert_eq!(game.line().unwrap(), "Off I go.");
    assert_near(pose(&game, "Baker").translation.z, -2.8, 0.05);
    game.advance();
    game.run_for(secs(2.0));
    assert_eq!(game.line(), None);
    game.run_for(secs(1.5));
    assert_eq!(game.line().unwrap(), "Done.");
}

#[test]
fn a_sequence_that_was_talked_over_plays_out_after_the_last_line() {
    let mut game = cue(game("<<start_sequence Test>>\nBaker: Bye.", ERRAND));
    assert_eq!(game.ended(), [EndReason::Finished]);
    game.run_for(secs(5.6));
    assert_eq!(endings(&game), [SequenceEnd::Finished]);
}

#[test]
fn roles_go_to_whoever_is_named_when_it_is_cued() {
    let script = "Baker: Watch.\n<<sequence Test Smith>>\nSmith: Done.";
    let mut game = cue(game(script, ERRAND));
    game.run_for(secs(6.0));
    assert!(pose(&game, "Smith").translation.distance(DOOR) < 0.011);
    assert_eq!(pose(&game, "Baker").translation.z, 0.0);

    game.request(EndConversation::default());
    game.place("Smith", Vec3::X * 9.0);
    game.request(PlaySequence::new("Test").with_role("Baker", game.actor("Player")));
    game.run_for(secs(6.0));
    assert!(pose(&game, "Player").translation.distance(DOOR) < 0.011);
}

#[test]
fn animations_sounds_captions_and_fades_play_in_their_order() {
    let tracks = r#"(role: "Baker", cues: [
        (do: Animate(play: "wave")), (do: Sound(file: "bang.wav")), (do: Caption(text: "dusk", seconds: 1)),
        (do: Fade(to: 1, seconds: 1)), (do: Animate(play: "nod", seconds: 2)),
    ])"#;
    let mut game = game(CUED, tracks).build();
    let baker = game.actor("Baker");
    let arm = rig(&mut game, baker, Performer::default());
    game.run_for(secs(0.2));
    game.request(PlaySequence::new("Test"));
    listen(&mut game);
    game.run_for(secs(0.5));
    assert_eq!(height(&game, arm), 2.0);
    game.run_for(secs(3.0));
    assert!(heard(&game).peak(0.0..0.98) == 0.0 && heard(&game).peak(1.1..1.2) > 0.0);
    assert_eq!(picture(&game).caption.as_deref(), Some("Dusk falls."));
    game.run_for(secs(3.2));
    assert_eq!((picture(&game).fade, height(&game, arm)), (1.0, 3.0));
    game.run_for(secs(1.0));
    assert_eq!((picture(&game).fade, height(&game, arm)), (0.0, 1.0));
    assert_eq!(endings(&game), [SequenceEnd::Finished]);
}

#[test]
fn input_is_locked_by_policy() {
    for (policy, moves, looks) in [
        ("Locked", false, false),
        ("LookAround", false, true),
        ("Free", true, true),
    ] {
        let mut game = play(with_header(CUED, &format!("input: {policy},"), ERRAND));
        let world = game.world_mut();
        assert_eq!(world.run_system_cached(input_is_free).unwrap(), moves);
        assert_eq!(world.run_system_cached(looking_is_free).unwrap(), looks);
        assert_eq!(picture(&game).busy, !moves);
    }
}

#[test]
fn a_missing_actor_clip_or_anchor_holds_it_up_only_for_a_while() {
    let tracks = r#"(role: "Baker", cues: [(do: Walk(to: "door")), (do: Face(Role("Player")))]),
        (role: "Player", cues: [(do: Animate(play: "wave")), (do: Sound(file: "lost.ogg")), (do: Event(name: "end"))])"#;
    let mut game = with_header(CUED, "anchor: \"Nowhere\",", tracks).build();
    game.despawn("Baker");
    game.request(PlaySequence::new("Test"));
    game.run_for(secs(1.9));
    assert!(events(&game).is_empty());
    game.run_for(secs(0.3));
    assert_eq!(
        (events(&game), endings(&game)),
        (vec!["end".into()], vec![SequenceEnd::Finished])
    );

    game.request(PlaySequence::new("Tset"));
    assert_eq!(endings(&game)[1], SequenceEnd::NotFound);
}

#[test]
fn a_suspended_conversation_holds_its_sequence_still() {
    let mut game = cue(game(CUED, ERRAND));
    game.run_for(secs(1.0));
    game.request(SuspendConversation::default());
    let stopped = pose(&game, "Baker");
    game.run_for(secs(8.0));
    assert_eq!((pose(&game, "Baker"), events(&game).len()), (stopped, 1));
    game.request(ResumeConversation::default());
    game.run_for(secs(4.5));
    assert_at_door(&game);
}

#[test]
fn an_edit_is_taken_up_mid_play_and_a_broken_one_is_refused() {
    let mut game = cue(game(CUED, ERRAND));
    game.run_for(secs(1.0));
    game.edit(FILE, &sequence("", &ERRAND.replace("\"door\"", "\"dor\"")));
    assert!(
        game.world()
            .resource::<ActiveStory>()
            .diagnostics()
            .has_errors()
    );
    game.edit(FILE, &sequence("", &ERRAND.replace("late", "edited")));
    game.run_for(secs(4.6));
    assert_eq!(events(&game), ["off", "edited", "there"]);
    assert_eq!(game.line().unwrap(), "Done.");
    assert_at_door(&game);
}
