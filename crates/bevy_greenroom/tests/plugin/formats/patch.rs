//! The sample save that has traces and identities, opened in a story that was patched since.

use super::*;
use bevy_greenroom::ActorId;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v2/patch");

/// The guards are spawned at the gates in this order, each further from the player.
fn town(release: &str, gates: [&str; 2]) -> (TestGame, [Entity; 2]) {
    let read = |name| std::fs::read_to_string(format!("{FOLDER}/{release}/{name}")).unwrap();
    let files = ["gate.story.ron", "gate.yarn"].into_iter();
    let game = files.fold(TestGame::builder(), |game, it| game.file(it, read(it)));
    let game = game.with(listen::<StoryRestored>);
    let mut game = game.with(listen::<BarkStarted>).without_cast().build();
    game.world_mut().spawn((Actor::new("Player"), PlayerActor));
    let guards = [0, 1].map(|index| {
        let place = Transform::from_xyz(1.0 + index as f32, 0.0, 0.0);
        let guard = (Actor::new("Guard"), ActorId::new(gates[index]), place);
        game.world_mut().spawn(guard).id()
    });
    (game, guards)
}

/// How the sample was made.
fn play_the_shipped_story() -> Save {
    let (mut game, [north, south]) = town("shipped", ["north", "south"]);
    game.request(ResetStory::with_seed(7));
    game.request(PlayBark::new("Greet", north));
    game.run_for(seconds(90.0));
    game.request(StartConversation::new("Gossip").with_actor(south));
    game.advance();
    game.request(InterruptConversation::default());
    game.request(StartConversation::new("Start").with_actor(north));
    game.advance();
    game.choose(0);
    game.advance();
    game.save()
}

#[test]
fn a_save_that_has_traces_means_the_same_in_the_patched_story() {
    let stored = Save::read(format!("{FOLDER}/save.json")).unwrap();
    for save in [stored, play_the_shipped_story()] {
        let (mut game, [south, north]) = town("patched", ["south", "north"]);
        game.restore(&save);
        let report = heard::<StoryRestored>(&game)[0].report.to_string();
        for words in ["`Whisper` is like it", "`Rumour` is like it"] {
            assert!(report.contains(words), "{report}");
        }
        for declared in ["gold", "Start", "Witch"] {
            assert!(!report.contains(declared), "{report}");
        }
        assert_eq!(game.facts().state().seed(), 7);

        let talk = game.on_conversation::<Conversation>().unwrap();
        assert!(talk.participants().entities().any(|it| it == north));
        assert_eq!(game.line().unwrap(), "The key is under the mat.");
        assert_eq!(play_out(&mut game)[0], "Guard: Take her the 50.");

        game.request(StartConversation::new("Rumour").with_actor(south));
        assert_eq!(game.line().unwrap(), "Colder tomorrow.");
        play_out(&mut game);
        game.request(StartConversation::new("Gate").with_actor(north));
        assert_eq!(play_out(&mut game)[0], "chose Nobody sent me.");
        assert_eq!(game.facts().get("coins"), Some(50.into()));

        for guard in [south, north] {
            game.run_for(seconds(10.0));
            game.request(PlayBark::new("Greet", guard));
        }
        let said = heard::<BarkStarted>(&game).iter().map(|it| it.line.text());
        assert_eq!(Vec::from_iter(said), ["Hello.", "You again."]);
    }
}
