//! A game that ships a pack, and none of its sources.

use crate::audio::*;
use bevy_greenroom::{prelude::*, testing::*};

const SAMPLE: &[u8] = include_bytes!("../formats/v2/pack/fair.greenroom");
const SOURCES: [(&str, &str); 3] = [
    (
        "a.story.ron",
        r#"(version: 1, sources: ["a.yarn"], locales: {"de": ["de.ftl"]})"#,
    ),
    (
        "a.yarn",
        "title: Start\n---\nBaker: One. #line:one\nBaker: Two. #line:two\n===\n",
    ),
    ("de.ftl", "one = Eins.\ntwo = Zwei."),
];

fn packed(clips: &[&str]) -> TestGameBuilder {
    let sources = greenroom_import::load_files(SOURCES[0].0, &SOURCES).unwrap();
    TestGame::builder().file("a.greenroom", sources.pack(clips).unwrap())
}

#[test]
fn changing_language_rewrites_a_packed_line_in_the_next_frame() {
    let mut game = packed(&[]).build();
    game.talk_to("Baker");
    assert_eq!(game.line().unwrap(), "One.");

    game.world_mut()
        .insert_resource(TextLocale("de".parse().ok()));
    game.step();
    assert_eq!(game.line().unwrap(), "Eins.");
}

#[test]
fn a_save_from_the_sources_goes_on_in_the_pack() {
    let add = |game: TestGameBuilder, (path, text): (&str, &str)| game.file(path, text);
    let mut written = SOURCES.into_iter().fold(TestGame::builder(), add).build();
    written.talk_to("Baker");
    written.advance();

    let mut shipped = packed(&[]).build();
    shipped.restore(&written.save());
    assert_eq!(shipped.line().unwrap(), "Two.");
}

#[test]
fn a_clip_that_the_pack_does_not_list_is_not_asked_for() {
    let mut game = packed(&["en/two.wav"])
        .file("voice/en/one.wav", tone(&[(1.0, 0.5)]))
        .file("voice/en/two.wav", tone(&[(1.0, 0.5)]))
        .with(record::<VoiceStarted>)
        .build();
    game.talk_to("Baker");
    game.run_for(secs(0.2));
    game.advance();
    game.run_for(secs(0.2));

    let started = recorded::<VoiceStarted>(&game);
    assert!(started.len() == 1 && started[0].line == "two");
}

#[test]
fn nor_are_mouth_cues() {
    let openness = |clips: &[&str]| {
        let mut game = packed(clips)
            .file("voice/en/one.wav", tone(&[(1.0, 0.5)]))
            .file("voice/en/one.tsv", "0.0\tX\n")
            .build();
        let baker = game.actor("Baker");
        game.world_mut().entity_mut(baker).insert(Mouth::default());
        game.talk_to("Baker");
        game.run_for(secs(0.5));
        game.world().get::<Mouth>(baker).unwrap().openness()
    };
    assert!(
        openness(&["en/one.wav", "en/one.tsv"]) < 0.1,
        "the cues keep it shut"
    );
    assert!(openness(&["en/one.wav"]) > 0.5, "it follows the loudness");
}

#[test]
fn a_pack_brings_its_schedules_and_sequences() {
    let game = TestGame::builder()
        .file("fair.greenroom", SAMPLE)
        .without_cast()
        .build();
    let findings = game.world().resource::<ActiveStory>().diagnostics();
    assert!(
        findings.iter().all(|it| it.code() != "unknown-sequence"),
        "{findings}"
    );
    let now = game.world().resource::<WorldClock>().now();
    assert_eq!(now.time_of_day().hour(), 9, "its schedule starts then");
}

#[test]
fn a_damaged_pack_is_refused_with_its_reason() {
    let cut = TestGame::builder().file("fair.greenroom", &SAMPLE[..1_000]);
    let mut game = cut.without_waiting().build();
    game.load_until(|world| world.resource::<ActiveStory>().status() == StoryStatus::Failed);
    let findings = game.world().resource::<ActiveStory>().diagnostics();
    assert_eq!(findings.iter().next().unwrap().code(), "pack-damaged");
}
