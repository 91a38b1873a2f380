//! A save means what it meant, and the game is told all that a load changes.

use super::*;

fn node(title: &str, body: &str) -> String {
    format!("title: {title}\ninterrupt: resume\n---\n{body}\n===\n")
}

fn restored(save: &Save, script: &str) -> (TestGame, String) {
    let game = TestGame::builder().script(script);
    let mut game = game
        .with(listen::<StoryRestored>)
        .with(listen::<LineEventReached>)
        .build();
    game.restore(save);
    let report = heard::<StoryRestored>(&game)[0].report.to_string();
    (game, report)
}

#[test]
fn a_renamed_untagged_talk_goes_on_under_its_new_name_and_repeats_no_event() {
    let aside = node(
        "Aside",
        "Miller: [event=wink/]One more thing.\nMiller: Under the mat.",
    );
    let script = node("Start", "<<detour Aside>>\nMiller: Goodbye.") + &aside;
    for (talk, rest) in [("Start", 3), ("Aside", 2)] {
        let mut game = TestGame::new(&script);
        game.request(StartConversation::new(talk));
        game.run_for(seconds(1.0));
        let (mut later, report) = restored(&game.save(), &script.replace("Aside", "Whisper"));
        assert!(report.contains("`Whisper` is like it"), "{report}");
        assert_eq!(later.line().as_deref(), Some("One more thing."));
        let now = later.on_conversation::<Conversation>().unwrap().talk();
        assert_eq!(**now, talk.replace("Aside", "Whisper"));
        assert_eq!(play_out(&mut later).len(), rest);
        assert!(heard::<LineEventReached>(&later).is_empty());
    }
}

#[test]
fn the_report_lists_what_became_of_playing_queued_and_paused_conversations() {
    let talks =
        ["Start", "Paused", "Queued"].map(|it| node(it, &format!("Baker: {it}. #line:{it}")));
    let mut game = TestGame::new(&talks.concat());
    game.request(StartConversation::new("Paused"));
    game.request(InterruptConversation::default());
    game.talk_to("Baker");
    game.request(StartConversation::new("Queued").queued());
    let save = game.save();
    assert_eq!(restored(&save, &talks.concat()).1, "");
    let (_, report) = restored(&save, &node("Start", "Baker: Other. #line:other"));
    for words in [
        "place in `Start` is gone",
        "`Queued` is gone",
        "`Paused` is gone",
    ] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_restore_and_a_new_game_announce_the_facts_that_they_change() {
    let script =
        "<<declare $coins = 1>>\n<<declare $met = false>>\n<<declare $day = 1>>\nBaker: Hi.";
    let mut game = TestGame::builder()
        .script(script)
        .with(listen::<FactChanged>)
        .build();
    let news = |game: &mut TestGame| {
        let heard = std::mem::take(&mut game.world_mut().resource_mut::<Heard<FactChanged>>().0);
        let own = heard.into_iter().filter(|it| !it.name.starts_with("clock"));
        Vec::from_iter(own.map(|it| format!("{} {}", it.name, it.value)))
    };
    game.facts().set("coins", 2).unwrap();
    let save = game.save();
    game.facts().set("coins", 3).unwrap();
    game.facts().set("met", true).unwrap();
    game.step();
    news(&mut game);
    game.restore(&save);
    assert_eq!(news(&mut game), ["coins 2", "met False"]);
    game.request(ResetStory::default());
    assert_eq!(news(&mut game), ["coins 1"]);

    game.restore(&save);
    news(&mut game);
    let path = game
        .world()
        .resource::<ActiveStory>()
        .path()
        .unwrap()
        .clone();
    game.request(UnloadStory);
    game.request(ResetStory::default());
    game.request(LoadStory::new(path));
    game.load_until(|world| world.resource::<ActiveStory>().status() == StoryStatus::Ready);
    assert_eq!(news(&mut game), ["coins 1"], "by way of the title screen");
}

#[test]
fn a_restored_game_is_filmed_with_the_seed_that_it_began_with() {
    // The seed decides when a long speech cuts to its listener.
    let script = format!(
        "Player: Well?\nBaker: {}",
        "It was a long winter. ".repeat(12)
    );
    let staged = || {
        TestGame::builder()
            .script(&script)
            .staged()
            .frame_rate(10)
            .build()
    };
    let film = |game: &mut TestGame| {
        game.talk_to("Baker");
        read_on(game);
        let frames = (0..200).map(|_| {
            game.step();
            game.camera()
        });
        Vec::from_iter(frames)
    };
    let films = [1, 2, 3].map(|seed| {
        let mut game = staged();
        game.request(ResetStory::with_seed(seed));
        let (save, mut later) = (game.save(), staged());
        later.restore(&save);
        assert_eq!(later.facts().state().seed(), seed);
        let first = film(&mut game);
        assert_eq!(film(&mut later), first);
        first
    });
    assert!(films.iter().any(|film| *film != films[0]), "the seed shows");
}

#[test]
fn a_section_that_would_not_read_back_fails_the_save_and_the_old_file_stays() {
    #[derive(Resource, serde::Serialize, serde::Deserialize, Clone, Default)]
    struct Lap {
        best: Option<f32>,
        #[serde(skip_serializing_if = "String::is_empty")]
        driver: String,
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slot.save");
    let game = TestGame::builder().script(TALK).with(listen::<SaveFailed>);
    let mut game = game.build();
    game.add_save_section("lap", |lap: Res<Lap>| lap.clone(), |_: In<Option<Lap>>| {});
    let mut files = Vec::new();
    for (best, driver) in [
        (1.0, "Ada"),
        (f32::INFINITY, "Ada"),
        (f32::NAN, "Ada"),
        (1.0, ""),
    ] {
        let (best, driver) = (Some(best), driver.into());
        game.insert_resource(Lap { best, driver });
        game.request(SaveStory::to_file(&file));
        files.push(std::fs::read(&file).unwrap());
    }
    assert_eq!(heard::<SaveFailed>(&game).len(), 3);
    assert!(files.iter().all(|file| *file == files[0]));
}
