//! Every command, on a Twine story.

use crate::desk::Desk;
use crate::loc::{rows, sheet_with};

const TWEE: &str = r##":: StoryData
{"format": "SugarCube", "start": "Shop"}

:: StoryInit
<<set $bag to [], $coins to 1>>

:: Start
Not the start.

:: Shop
Mae: <<if visited() is 1>>Hello<<else>>Back again<</if>>, friend. <!--#line:hi-->
<span id="ask"><<link "Ask">><<replace "#ask">>Mae: Buns. <!--#line:buns--><</replace>><</link>></span>
<<if $coins gt 0>>[[Buy|Shop][$coins--; $bag.push("bun")]]<</if>>
<<if $coins gt 5>>[[Rob|Home]]<</if>>
[[Leave|Home]]

:: Home
You have $bag.
"##;

fn shop() -> Desk {
    Desk::with(&[("a.twee", TWEE)])
}

#[test]
fn it_is_checked_played_from_its_start_drawn_and_imported() {
    let desk = shop();
    desk.run("check a.twee --deny-warnings").succeeds();
    let play = |story: &str| {
        desk.run(&format!("play {story} --choose 1,1,2"))
            .succeeds()
            .out
    };
    let played = play("a.twee");
    assert!(
        played.starts_with("Mae: Hello, friend.") && played.contains("You have bun."),
        "{played}"
    );
    assert!(desk.run("graph a.twee").succeeds().out.contains("Buns."));
    desk.run("import a.twee --out native").succeeds();
    assert_eq!(play("native"), played);
}

#[test]
fn explore_finds_what_is_never_reached_and_a_trap() {
    let desk = shop();
    let out = desk.run("explore a.twee").succeeds().out;
    assert!(out.contains("Rob") && !out.contains("Buns"), "{out}");
    desk.write(
        "a.twee",
        ":: A\n[[Pit]] [[Home]]\n:: Pit\n[[Wait->Pit]]\n:: Home\nEnd.",
    );
    let ran = desk.run("explore a.twee --json");
    assert_eq!(
        (
            ran.status,
            ran.json()["soft_locks"].as_array().unwrap().len()
        ),
        (1, 1)
    );
}

#[test]
fn it_is_tagged_translated_and_recorded() {
    let desk = shop();
    desk.run("tag . --check").fails_saying("tag");
    desk.run("tag .").succeeds();
    desk.run("tag . --check").succeeds();
    assert!(desk.read("a.twee").contains("[[Leave|Home]]<!--#link:l"));
    sheet_with(&desk, "de", &[("buns", "translation", "Brötchen.")]);
    desk.run("loc import . out.csv").succeeds();
    assert!(
        desk.run("play . --locale de --choose 1,2")
            .succeeds()
            .out
            .contains("Mae: Brötchen.")
    );
    desk.run("vo script . --out booth").succeeds();
    let takes = Vec::from_iter(
        rows(&desk, "booth/Mae.csv")
            .into_iter()
            .map(|row| row["line"].clone()),
    );
    for take in ["Hello, friend.", "Back again, friend.", "Buns."] {
        assert!(takes.contains(&take.into()), "{takes:?}");
    }
}
