use crate::{
    desk::Desk,
    stages::{SCENE, WELL, load_scene},
};
use bevy_greenroom::prelude::*;
use greenroom_framing::{ShotHint, ShotKind};
use std::time::Duration;

const NONE: &str = "none";
const SCRIPT: &str = "\u{FEFF}title: Start\r
---\r
Baker: Fresh this morning! #line:fresh #mood:happy // brightly\r
Player: One, please.\r
-> Pay.\r
-> Run.\r
===\r
";

fn rehearsing(files: &[(&str, &str)]) -> Desk {
    let mut desk = Desk::with(&[files, &[(SCENE, WELL)]].concat(), load_scene);
    desk.click("Well");
    desk.click("Rehearse");
    desk
}

/// Lets the line play for longer than a shot must be held, and goes on.
fn hear_line(desk: &mut Desk) {
    desk.game().run_for(Duration::from_secs(2));
    desk.game().advance();
    desk.settle();
}

fn rehearsed() -> Desk {
    let mut desk = rehearsing(&[("story.yarn", SCRIPT)]);
    hear_line(&mut desk);
    hear_line(&mut desk);
    desk.game().choose(0);
    desk.settle();
    assert_eq!(desk.game().conversation(), None);
    desk
}

#[track_caller]
fn assert_shows(desk: &Desk, part: &str) {
    assert!(desk.shows(part), "no {part:?} in {:#?}", desk.words());
}

fn picked(desk: &Desk, picker: &str) -> String {
    desk.widget(picker).value().unwrap()
}

#[test]
fn a_rehearsal_leaves_a_card_for_each_line_and_menu() {
    let mut desk = rehearsed();
    for part in [
        "1. two-shot",
        "Cut: opening",
        "Baker: Fresh this morning!",
        "Player: One, please.",
        "Menu: Pay.  /  Run.",
    ] {
        assert_shows(&desk, part);
    }
    assert_eq!(picked(&desk, "Mood of card 1"), "happy");
    assert_eq!(picked(&desk, "Shot of card 1"), NONE);

    desk.click("Cameras");
    assert_shows(&desk, "Picture of Master");
    desk.click("Flow");
    desk.click("Stages");
    desk.click("Shots of Start");
    assert_shows(&desk, "1. two-shot");
}

#[test]
fn a_picked_shot_is_played_at_once_and_saved_with_no_other_change() {
    let mut desk = rehearsed();
    desk.pick("Shot of card 2", "close");
    assert_eq!(picked(&desk, "Shot of card 2"), "close");
    assert_shows(&desk, "Changed. Rehearse again");
    assert_eq!(desk.file("story.yarn"), SCRIPT);

    desk.click("Rehearse again");
    assert!(!desk.shows("Menu: "));
    hear_line(&mut desk);
    let staging = desk.game().on_conversation::<Staging>().unwrap();
    assert_eq!(staging.shot().unwrap().kind, ShotKind::CloseUp);
    assert_shows(&desk, "2. close-up of Player");
    assert!(!desk.shows("Changed. Rehearse again"));

    desk.save();
    let wanted = SCRIPT.replace("please.", "please. #shot:close");
    assert_eq!(desk.file("story.yarn"), wanted);
}

#[test]
fn a_mood_is_changed_taken_away_and_brought_back_by_undo() {
    let mut desk = rehearsed();
    desk.pick("Mood of card 1", "angry");
    desk.pick("Mood of card 1", NONE);
    desk.save();
    assert_eq!(desk.file("story.yarn"), SCRIPT.replace(" #mood:happy", ""));

    desk.undo();
    assert_eq!(picked(&desk, "Mood of card 1"), "angry");
    desk.undo();
    desk.save();
    assert_eq!(desk.file("story.yarn"), SCRIPT);
    assert!(!desk.shows("Changed. Rehearse again"));
}

#[test]
fn a_mood_of_the_games_own_can_be_typed_if_it_is_one_word() {
    let mut desk = rehearsed();
    for mood in ["smug", "very smug"] {
        desk.click("Mood of card 1");
        desk.type_into("Find or add", mood);
    }
    assert_shows(&desk, "`very smug` cannot be put in a tag");
    desk.save();
    assert_eq!(desk.file("story.yarn"), SCRIPT.replace("happy", "smug"));
}

#[test]
fn every_shot_on_offer_is_one_that_the_director_knows() {
    let mut desk = rehearsed();
    let before = desk.words();
    desk.click("Shot of card 1");
    let mut hints = Vec::new();
    for word in desk.words().iter().filter(|it| !before.contains(it)) {
        let hint: ShotHint = word.parse().unwrap();
        if !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    assert_eq!(hints.len(), 7);
}

#[test]
fn a_pick_in_mid_rehearsal_adds_no_card_and_the_talk_goes_on() {
    let mut desk = rehearsing(&[("story.yarn", SCRIPT)]);
    desk.pick("Shot of card 1", "wide");
    assert!(!desk.shows("Shot of card 2"));
    hear_line(&mut desk);
    desk.click("Stop rehearsing");

    assert_shows(&desk, "Player: One, please.");
    assert_eq!(picked(&desk, "Shot of card 1"), "wide");
    assert!(!desk.shows("Shot of card 3"));
}

#[test]
fn a_long_speech_keeps_its_speakers_shot_when_the_director_turns_to_the_listener() {
    let speech = "It was a long night at the oven, and longer for the rain. ".repeat(6);
    let script = format!("title: Start\n---\nPlayer: Well?\nBaker: {speech}\n===\n");
    let mut desk = rehearsing(&[("story.yarn", &script)]);
    hear_line(&mut desk);
    let listener = desk.game().actor("Player");
    let has_turned = (0..60).any(|_| {
        desk.game().run_for(Duration::from_millis(500));
        let staging = desk.game().on_conversation::<Staging>().unwrap();
        staging.shot().unwrap().subject == Some(listener)
    });
    assert!(has_turned);
    desk.click("Stop rehearsing");

    assert_shows(&desk, "2. over-the-shoulder of Baker");
}

#[test]
fn a_talk_that_is_not_a_rehearsal_adds_no_card() {
    let mut desk = rehearsed();
    desk.click("Play");
    desk.game().request(StartConversation::new("Start"));
    desk.settle();
    assert!(desk.game().line().is_some());
    assert_shows(&desk, "Shot of card 1");
    assert!(!desk.shows("Shot of card 4"));
}

#[test]
fn a_pick_is_written_into_a_flow_file() {
    let flow = r#"(version: 1, talks: [(name: "Start", steps: [
        Line(id: "fresh", speaker: "Baker"), // brightly
    ])])"#;
    let mut desk = rehearsing(&[("a.flow.ron", flow), ("a.ftl", "fresh = Fresh!\n")]);
    hear_line(&mut desk);
    desk.pick("Shot of card 1", "single");
    desk.save();

    let wanted = flow.replace(r#""Baker""#, r#""Baker", tags: ["shot:single"]"#);
    assert_eq!(desk.file("a.flow.ron"), wanted);
    assert_eq!(picked(&desk, "Shot of card 1"), "single");
}

#[test]
fn a_line_from_articy_says_where_to_tag_it() {
    let export = r#"{"Settings": {}, "GlobalVariables": [], "ObjectDefinitions": [], "Packages": [
        {"Name": "All", "Models": [{"Type": "DialogueFragment", "Properties": {
            "TechnicalName": "Start", "Id": "0x0100000000000A00", "Text": "Fresh!",
            "InputPins": [{"Text": "", "Id": "0x0100000000000A01"}],
            "OutputPins": [{"Text": "", "Id": "0x0100000000000A02"}]}}]}]}"#;
    let story = r#"(version: 1, sources: ["game.json"])"#;
    let mut desk = rehearsing(&[("a.story.ron", story), ("game.json", export)]);
    hear_line(&mut desk);
    assert!(!desk.shows("Shot of card 1"));
    desk.click("Read-only: why?");
    assert_shows(&desk, "game.json: tags can be written only into");
    assert_shows(&desk, "In articy:draft, set `Shot` or `Mood`");
}

#[test]
fn a_pick_keeps_what_a_writer_has_added_since_the_rehearsal() {
    let mut desk = rehearsed();
    let theirs = SCRIPT.replace("Player:", "Baker: Still warm.\r\nPlayer:");
    desk.write("story.yarn", &theirs);
    desk.pick("Shot of card 2", "close");
    desk.save();

    let wanted = theirs.replace("please.", "please. #shot:close");
    assert_eq!(desk.file("story.yarn"), wanted);
}

#[test]
fn a_pick_for_a_line_that_has_been_rewritten_changes_nothing() {
    let mut desk = rehearsed();
    let theirs = SCRIPT.replace("One, please.", "Two, please.");
    desk.write("story.yarn", &theirs);
    desk.pick("Shot of card 2", "close");
    assert_shows(&desk, "is no longer in this file");
    desk.save();

    assert_eq!(desk.file("story.yarn"), theirs);
}
