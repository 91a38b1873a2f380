//! `check --against`, before a patch ships.

use crate::desk::{Desk, node};

const OLD: &str = "<<declare $gold = 0>>\n<<once>>\n<<set $gold += 50>>\nA gift. #line:gift\n<<endonce>>\n{$gold} #line:sum";

fn patched(new: &str, list: &str) -> Desk {
    let list = format!("(version: 1, sources: [\"a.yarn\"], {list})");
    Desk::with(&[
        ("old/a.yarn", node(OLD)),
        ("new/a.yarn", new.into()),
        ("new/a.story.ron", list),
    ])
}

#[test]
fn a_patch_that_only_adds_is_safe() {
    let desk = patched(&node(&OLD.replace("A gift", "Wait.\nHere.\nA gift")), "");
    let ran = desk.run("check new --against old --deny-warnings");
    assert_eq!(ran.succeeds().out, "No problems found.\n");
}

#[test]
fn a_rename_is_a_warning_until_the_story_declares_it_as_the_warning_says() {
    let new = node(OLD).replace("gold", "coins").replace("Start", "Shop");
    let desk = patched(&new, "");
    let found = desk.run("check new --against old --json").succeeds().json();
    let found = found.as_array().unwrap();
    let places = found
        .iter()
        .map(|it| format!("{} {}:{}", it["code"], it["file"], it["line"]).replace('"', ""));
    assert_eq!(
        Vec::from_iter(places),
        ["talk-renamed new/a.yarn:1", "fact-gone old/a.yarn:3"]
    );
    let ran = desk.run("check new --against old --deny-warnings");
    assert!(
        ran.status == 1 && ran.out.contains("old/a.yarn:3"),
        "{}",
        ran.out
    );

    let entries = found.iter().map(|it| {
        it["remedy"]
            .as_str()
            .unwrap()
            .split(['(', ')'])
            .nth(1)
            .unwrap()
    });
    let desk = patched(
        &new,
        &format!("renamed: ({})", Vec::from_iter(entries).join(", ")),
    );
    desk.run("check new --against old --deny-warnings")
        .succeeds();
    desk.run("import new --out native").succeeds();
    desk.run("check native --against old --deny-warnings")
        .succeeds();
}

#[test]
fn a_renamed_sequence_is_named_with_the_one_that_takes_its_place() {
    let desk = patched(&node(OLD), r#"sequences: ["s.sequence.ron"]"#);
    let sequence = r#"(version: 1, name: "Dusk", tracks: [(cues: [(do: Event(name: "bell"))])])"#;
    desk.write("old/a.story.ron", desk.read("new/a.story.ron"));
    desk.write("old/s.sequence.ron", sequence);
    desk.write("new/s.sequence.ron", sequence.replace("Dusk", "Evening"));
    let out = desk.run("check new --against old").succeeds().out;
    assert!(
        out.contains("`Dusk` is gone; a save made during it goes on in `Evening`"),
        "{out}"
    );
}

#[test]
fn an_old_story_that_does_not_load_fails_the_check() {
    let ran = patched(&node(OLD), "").run("check new --against nowhere");
    assert!(
        ran.status == 1 && ran.out.contains("check against does not load"),
        "{}",
        ran.out
    );
}
