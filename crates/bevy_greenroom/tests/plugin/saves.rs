//! Saving and loading in a running game.

mod meaning;
mod namesakes;

use crate::support::*;

const TALK: &str = "\
<<declare $coins = 10>>
Baker: One loaf is two coins, to you. #line:price
<<set $coins to $coins - 2>>
<<give bread>>
Baker: You roll {dice(1000)} and have {$coins} left. #line:paid
<<wait 1>>
-> Thanks. #line:thanks
    Baker: And {dice(1000)} to you. #line:welcome
-> Hm. #line:hm";

/// Does the one thing that moves the talk on.
fn act(game: &mut TestGame) {
    match (game.line(), game.choices().is_empty()) {
        (Some(_), _) => game.advance(),
        (None, false) => game.choose(0),
        (None, true) => game.run_for(seconds(0.6)),
    }
}

fn play_out(game: &mut TestGame) -> Vec<String> {
    let before = game.transcript().len();
    while game.conversation().is_some() {
        act(game);
    }
    game.transcript().split_off(before)
}

#[test]
fn a_save_at_any_step_goes_on_the_same_in_a_new_game() {
    for steps in 0..6 {
        let mut game = TestGame::staged(TALK);
        game.talk_to("Baker");
        (0..steps).for_each(|_| act(&mut game));
        let save = game.save();

        let mut later = TestGame::staged(TALK);
        later.restore(&save);
        assert_eq!(
            (later.line(), later.choices()),
            (game.line(), game.choices())
        );
        assert!(staging(&later).shot().is_some(), "after {steps} steps");
        assert!(later.transcript().iter().all(|line| !line.contains("give")));
        assert_eq!(
            play_out(&mut later),
            play_out(&mut game),
            "after {steps} steps"
        );
        assert_eq!(later.facts().get("coins"), Some(8.into()));
    }
}

#[test]
fn a_save_loads_at_the_same_line_of_a_patched_story() {
    let mut game = TestGame::new(TALK);
    game.talk_to("Baker");
    let save = game.save();
    let patch = format!(
        "Baker: New first.\n{}",
        TALK.replace("two coins", "tuppence")
    );
    let mut later = TestGame::new(&patch);
    later.restore(&save);
    assert_eq!(
        later.line().as_deref(),
        Some("One loaf is tuppence, to you.")
    );
}

#[test]
fn loading_ends_the_conversation_under_way() {
    let mut game = TestGame::staged(TALK);
    let save = game.save();
    game.talk_to("Baker");
    game.advance();
    game.restore(&save);
    game.run_for(seconds(2.0));
    assert_eq!(game.ended(), [EndReason::Replaced]);
    assert_eq!(game.facts().get("coins"), Some(10.into()));
    assert_eq!(game.holds(), []);
}

#[test]
fn a_restored_conversation_waits_for_its_actors_with_the_player_held() {
    let mut game = TestGame::new(TALK);
    game.talk_to("Baker");
    let save = game.save();

    let mut later = TestGame::new(TALK);
    later.despawn("Baker");
    later.restore(&save);
    assert!(later.conversation().is_none() && later.holds() == [Hold::Input]);
    let mut third = TestGame::new(TALK);
    third.restore(&later.save());
    assert_eq!(third.line(), game.line(), "a save made meanwhile keeps it");
    later.world_mut().spawn(Actor::new("Baker"));
    later.run_for(seconds(0.1));
    assert_eq!(later.line(), game.line());
    assert!(has::<ActorHeld>(&later, "Baker"));
}

#[test]
fn a_truncated_or_newer_file_is_refused_and_the_game_goes_on_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slot.save");
    let mut game = TestGame::builder()
        .script(TALK)
        .with(listen::<SaveFailed>)
        .build();
    game.request(SaveStory::to_file(&file));
    let whole = std::fs::read_to_string(&file).unwrap();
    game.talk_to("Baker");
    game.advance();
    let line = game.line();

    let version = whole.find("version").unwrap();
    let newer = format!(
        "{}{}",
        &whole[..version],
        whole[version..].replacen('1', "99", 1)
    );
    for (count, damaged) in [&whole[..whole.len() / 2], &newer].into_iter().enumerate() {
        std::fs::write(&file, damaged).unwrap();
        game.request(RestoreStory::from_file(&file));
        assert_eq!(heard::<SaveFailed>(&game).len(), count + 1);
        assert_eq!(
            (game.line(), game.facts().get("coins")),
            (line.clone(), Some(8.into()))
        );
    }

    std::fs::write(&file, whole).unwrap();
    game.request(RestoreStory::from_file(&file));
    assert_eq!(game.facts().get("coins"), Some(10.into()));
}

#[derive(Resource)]
struct Health(u32);

fn with_health(app: &mut App) {
    app.insert_resource(Health(7)).add_save_section(
        "health",
        |health: Res<Health>| health.0,
        |In(saved): In<Option<u32>>, mut health: ResMut<Health>| health.0 = saved.unwrap_or(7),
    );
}

#[test]
fn a_game_s_own_section_is_saved_and_survives_a_build_that_does_not_know_it() {
    let mut game = TestGame::builder().script(TALK).with(with_health).build();
    game.insert_resource(Health(3));
    let mut other = TestGame::new(TALK);
    other.restore(&game.save());
    game.insert_resource(Health(0));
    game.restore(&other.save());
    assert_eq!(game.world().resource::<Health>().0, 3);
}

#[test]
fn one_damaged_section_restores_nothing() {
    let mut game = TestGame::builder().script(TALK).with(with_health).build();
    let mut save = game.save();
    save.set_section("health", &"plenty").unwrap();
    game.talk_to("Baker");
    game.restore(&save);
    assert_eq!(game.ended(), []);
}

#[test]
fn a_restore_requested_before_the_story_loads_waits_for_it() {
    let mut game = TestGame::new(TALK);
    game.talk_to("Baker");
    game.advance();
    let mut later = TestGame::builder().script(TALK).without_waiting().build();
    later.world_mut().spawn(Actor::new("Baker"));
    later.world_mut().trigger(RestoreStory::new(game.save()));
    later.load_until(|world| world.resource::<ActiveStory>().status() == StoryStatus::Ready);
    later.run_for(seconds(0.1));
    assert_eq!(later.line(), game.line());
}
