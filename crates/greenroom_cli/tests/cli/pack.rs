//! `greenroom pack`, and the other commands on what it writes.

use std::fs;

use crate::desk::{Desk, node};
use crate::village::village;

fn packed_village() -> Desk {
    let desk = village();
    let ran = desk.run("pack . --out village.greenroom").succeeds();
    assert!(ran.out.contains("4 languages, 16 voice files"), "{ran:?}");
    desk
}

#[test]
fn commands_that_need_no_sources_say_the_same_of_a_pack() {
    let desk = packed_village();
    for command in [
        "check PATH --deny-warnings",
        "check . --against PATH --deny-warnings",
        "play PATH --start Board --choose random --locale ja --json",
        "explore PATH --start Board --states 50 --plays 5",
        "graph PATH",
        "timetable PATH",
        "definitions PATH",
    ] {
        let run = |path| desk.run(&command.replace("PATH", path)).succeeds().out;
        assert_eq!(
            run("village.greenroom"),
            run("village.story.ron"),
            "{command}"
        );
    }
}

#[test]
fn commands_that_need_sources_say_so() {
    let desk = Desk::with_node("Hello.");
    desk.run("pack a.yarn --out a.greenroom").succeeds();
    for command in [
        "tag a.greenroom",
        "import a.greenroom --out flows",
        "loc status a.greenroom",
        "loc export a.greenroom --locale de --out de.csv",
        "vo status a.greenroom",
    ] {
        desk.run(command).fails_saying("a pack does not keep");
    }
    desk.run("pack a.greenroom --out b.greenroom")
        .fails_saying("packed already");
}

#[test]
fn a_pack_has_the_same_bytes_however_the_story_is_named() {
    let desk = packed_village();
    desk.write("voice/en/.DS_Store", "");
    let story = desk.path("village.story.ron");
    let mut pack = desk.command("pack --out new/again.greenroom");
    assert!(pack.arg(story).output().unwrap().status.success());
    let read = |name| fs::read(desk.path(name)).unwrap();
    assert!(read("village.greenroom") == read("new/again.greenroom"));
}

#[test]
fn a_pack_lists_the_clips_of_each_language() {
    let desk = Desk::with_node("Hello. #line:hello");
    desk.write("voice/de/hello.wav", "");
    desk.run("pack a.yarn --out a.greenroom").succeeds();
    let story = greenroom_import::load_path(desk.path("a.greenroom"))
        .unwrap()
        .story;
    let listed = ["de/hello.wav", "de/hello.ogg", "en/hello.wav"].map(|it| story.lists_clip(it));
    assert_eq!(listed, [true, false, false].map(Some));
}

#[test]
fn a_story_that_a_game_would_refuse_leaves_the_last_pack_as_it_was() {
    let list = r#"(version: 1, sources: ["a.yarn"], schedules: ["a.schedule.ron"])"#;
    let desk = Desk::with(&[
        ("a.story.ron", list),
        ("a.yarn", &node("Hello.")),
        ("a.schedule.ron", "(version: 1, nonsense: 2)"),
        ("a.greenroom", "the last pack"),
    ]);
    desk.run("pack a.story.ron --out a.greenroom")
        .fails_saying("a.schedule.ron");
    assert_eq!(desk.read("a.greenroom"), "the last pack");
}

#[test]
fn a_pack_never_takes_the_place_of_another_kind_of_file() {
    let desk = Desk::with_node("Hello.");
    desk.run("pack a.yarn --out a.yarn")
        .fails_saying("end its name in `.greenroom`");
    assert_eq!(desk.read("a.yarn"), node("Hello."));
}
