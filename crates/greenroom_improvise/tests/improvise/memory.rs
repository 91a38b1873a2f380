//! What is remembered, and what a save keeps.

use greenroom_improvise::*;
use greenroom_story::Save;

use crate::table::*;

const SAMPLE: &str = include_str!("../formats/v2/memory.json");

fn played() -> Table {
    let mut table = Table::new();
    let reply = table.word(0).unwrap();
    table
        .mock
        .call()
        .reply(r#"{"gesture":"nod","mood":"calm","speech":"Just 3 pennies."}"#);
    _ = table.finish(reply);
    _ = table.exchange("I like plums", "So do I. They are ripe.");
    table
}

#[test]
fn a_load_shows_the_same_words_and_the_speaker_still_remembers() {
    let played = played();
    let mut save = Save::new(&played.state);
    save.set_section(Memory::SECTION, &played.memory).unwrap();

    let mut table = Table::new();
    let save = Save::from_bytes(&save.to_bytes()).unwrap();
    table.memory = save.section(Memory::SECTION).unwrap().unwrap();
    let said = table
        .memory
        .wording(&table.line(0), table.state.story(), &table.locale);
    assert_eq!(said.map(Said::text), Some("Just 3 pennies."));
    let _reply = table.ask("What do I like?");
    let call = table.mock.call();
    assert!(
        call.message(1).contains("plums") && call.message(2).contains("So do I. They are ripe.")
    );
    let _reply = table.ask_in(&mut FreeTalk::new("Agnes", 1), "What do I like?");
    assert!(!table.mock.call().body.to_string().contains("plums"));
}

#[test]
fn the_sample_of_version_1_opens_whole_and_a_newer_one_is_refused() {
    let (memory, talk): (Memory, FreeTalk) = serde_json::from_str(SAMPLE).unwrap();
    assert_eq!(
        (memory, talk),
        (played().memory, FreeTalk::new("Miller", 2))
    );
    let newer = SAMPLE.replace("\"version\": 1", "\"version\": 2");
    let error = serde_json::from_str::<(Memory, FreeTalk)>(&newer).unwrap_err();
    assert!(error.to_string().contains("version 2, newer than the 1"));
}

#[test]
fn a_wording_is_gone_once_its_line_is_patched_or_falls_back() {
    let mut table = played();
    let patched = story(&[("mill.yarn", &MILL.replace("3 pennies", "4 pennies"))]);
    assert_eq!(
        table
            .memory
            .wording(&table.line(0), &patched, &table.locale),
        None
    );
    let reply = table.word(0).unwrap();
    drop(table.mock.call());
    _ = table.finish(reply);
    assert_eq!(
        table
            .memory
            .wording(&table.line(0), table.state.story(), &table.locale),
        None
    );
}

#[test]
fn only_what_was_shown_is_remembered_and_not_for_ever() {
    let mut table = Table::new();
    _ = table.exchange("Who?", "Ask Gandalf.");
    _ = table.exchange("Where?", "Here. Ask Gandalf.");
    let kept = Vec::from_iter(
        table
            .memory
            .exchanges("Miller")
            .map(|(typed, said)| (typed, said.text())),
    );
    assert_eq!(kept, [("Where?", "Here.")]);
    for number in 0..40 {
        _ = table.exchange(&number.to_string(), "Yes.");
    }
    assert_eq!(table.memory.exchanges("Miller").next().unwrap().0, "8");
    let _reply = table.ask("And?");
    assert!(table.mock.call().message(1).contains("34"));
    table.memory.forget("Miller");
    assert_eq!(table.memory, Memory::default());
}
