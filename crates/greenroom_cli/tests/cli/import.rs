use crate::desk::{Desk, node};

#[track_caller]
fn assert_plays_the_same(desk: &Desk, source: &str, imported: &str, options: &str) {
    for seed in 0..4 {
        let play = |path| {
            desk.run(&format!(
                "play {path} --json --choose random --seed {seed} {options}"
            ))
        };
        assert_eq!(play(imported).succeeds().out, play(source).succeeds().out);
    }
}

const SCRIPT: &str = r#"title: Start
mood: "odd" \ {one}
---
<<enum Food>>
<<case Pie = "pie">>
<<case Bun = "bun">>
<<endenum>>
<<declare $food = Food.Bun>>
<<declare $名前 = "It's [me] {0}">>
<<declare $n = 0.5>>
<<declare $big = $n > 2 and not ($food == .Pie)>>
<<set $n to $n - (1 - 2) * -dice(3) * -1>>
{$名前}: {$名前} has {$n} {$food}, {$big}. #line:1é #shot:close
Ann: \{a\} \[b\] \\ "c" [b]d[/b] [plural value={$n} one="% pie" other="% pies"/] [oops
Same. #line:same
Same. #shadow:same
.dot * star -term = } end
=> One <<once>>
=> Two <<if $n > 1 or $big>>
=> Three
<<give "a b" {$n} {$名前}>>
<<wait {$n}>>
<<detour Aside>>
-> Again <<once>>
    <<jump {"St" + "art"}>>
-> Twice <<if visited_count("Start") < 2>>
    <<jump Start>>
-> Stop
    <<stop>>
    Unreachable.
===
title: Aside
when: once
when: $n > 0
---
First aside.
===
title: Aside
when: always
subtitle: usual
tracking: never
---
Usual aside {visited("Aside")}.
===
"#;

#[test]
fn an_imported_script_plays_identically_from_its_story_file_or_its_flow() {
    let desk = Desk::with(&[("a.yarn", SCRIPT)]);
    desk.run("import a.yarn --out out").succeeds();
    assert_plays_the_same(&desk, "a.yarn", "out", "");
    assert_plays_the_same(&desk, "a.yarn", "out/a.flow.ron", "--set food=Pie");
    assert!(!desk.read("out/a.flow.ron").contains("Usual aside"));
}

#[test]
fn importing_what_was_imported_changes_nothing_of_the_flow() {
    let desk = Desk::with(&[("a.yarn", SCRIPT)]);
    desk.run("import a.yarn --out one").succeeds();
    desk.run("import one/a.story.ron --out two").succeeds();
    assert_eq!(desk.read("two/a.flow.ron"), desk.read("one/a.flow.ron"));
    assert_plays_the_same(&desk, "a.yarn", "two", "");
}

#[test]
fn translations_and_the_seed_come_along() {
    let desk = Desk::with(&[
        (
            "v.story.ron",
            r#"(version: 1, sources: ["a.yarn"], locales: {"de": ["de.ftl"]}, seed: 9)"#.into(),
        ),
        (
            "a.yarn",
            node("Ann: I threw {dice(100)}. #line:threw\nBye."),
        ),
        (
            "de.ftl",
            "# Kept\nthrew = Ich warf { $arg0 }.\nspeaker-Ann = Anna\n".into(),
        ),
    ]);
    desk.run("import v.story.ron --out out").succeeds();
    assert_plays_the_same(&desk, "v.story.ron", "out", "--locale de");
    assert_eq!(desk.run("play out").out, desk.run("play v.story.ron").out);
    assert!(desk.read("out/v.de.ftl").contains("# Kept"));
}

#[test]
fn blocks_too_deep_for_ron_are_laid_flat() {
    let level = |n| format!("<<if dice(60) > 1>>\nIn {n}.\n");
    let body =
        (0..120).map(level).collect::<String>() + &"<<else>>\nNo.\n<<endif>>\nOut.\n".repeat(120);
    let desk = Desk::with_node(&body);
    desk.run("import a.yarn --out out").succeeds();
    assert_plays_the_same(&desk, "a.yarn", "out", "");
}

#[test]
fn a_file_that_has_been_edited_is_not_replaced_without_force() {
    let desk = Desk::with_node("Hi.");
    desk.run("import a.yarn --out out").succeeds();
    desk.run("import a.yarn --out out").succeeds();
    desk.write("out/a.ftl", "mine = Mine");
    desk.run("import a.yarn --out out").fails_saying("--force");
    assert_eq!(desk.read("out/a.ftl"), "mine = Mine");
    desk.run("import a.yarn --out out --force").succeeds();
    assert!(desk.read("out/a.ftl").contains("Hi."));
}

#[test]
fn scripts_that_read_the_clock_can_be_imported_one_by_one_into_one_story() {
    let desk = Desk::with(&[
        ("a.yarn", node("It is {$clock_hour}.")),
        ("b.yarn", node("Still {$clock_hour}.").replace("Start", "Other")),
        ("out/all.story.ron", r#"(version: 1, sources: ["a.flow.ron", "b.flow.ron"], locales: {"en": ["a.ftl", "b.ftl"]})"#.into()),
    ]);
    desk.run("import a.yarn --out out").succeeds();
    desk.run("import b.yarn --out out").succeeds();
    assert_plays_the_same(&desk, "a.yarn", "out/all.story.ron", "--set clock_hour=5");
}

#[test]
fn fallbacks_clips_locks_and_sounds_come_along() {
    let story = r#"(version: 1, sources: ["a.yarn"], locales: {"es": ["es.ftl"], "ca": ["ca.ftl"]},
        fallbacks: {"ca": ["es"]}, sequences: ["cuts/bell.sequence.ron"])"#;
    let sequence = r#"(version: 1, name: "Bell", tracks: [(cues: [
        (do: Sound(file: "sounds/bell.ogg")), (do: Sound(file: "../../far.ogg"))])])"#;
    let desk = Desk::with(&[
        ("s/s.story.ron", story),
        ("s/a.yarn", &*node("Ann: Hello #line:h")),
        ("s/es.ftl", "h = Hola"),
        ("s/ca.ftl", ""),
        ("s/cuts/bell.sequence.ron", sequence),
        ("s/cuts/sounds/bell.ogg", "dong"),
        ("s/voice/es/h.ogg", "a take"),
        ("far.ogg", "far"),
    ]);
    desk.run("loc lock s --locale es").succeeds();
    desk.run("vo lock s --locale es").succeeds();
    let ran = desk.run("import s --out new").succeeds();
    assert!(
        ran.err.contains("`../../far.ogg` is not copied"),
        "{}",
        ran.err
    );
    assert_eq!(
        desk.run("play new --locale ca").out,
        desk.run("play s --locale es").out
    );
    assert_eq!(desk.read("new/sounds/bell.ogg"), "dong");
    for status in ["vo status", "loc status"] {
        let of = |story| {
            desk.run(&format!("{status} {story} --locale es --json"))
                .succeeds()
                .out
        };
        assert_eq!(of("new"), of("s"));
    }
}
