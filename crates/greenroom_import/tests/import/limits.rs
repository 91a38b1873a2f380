//! No source panics, overflows the stack or takes for ever.

use std::sync::Arc;

use greenroom_import::{load_files, tag_lines};
use greenroom_story::limits::NESTING;
use greenroom_story::{Beat, Story};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::generated::{script, seeded};
use crate::reading::{Reader, load, node, only_error, play, try_load};

fn nested_scripts(depth: usize) -> [String; 8] {
    let arrows = |arrow: &str| {
        (0..depth)
            .map(|level| format!("{}{arrow} {level}\n", " ".repeat(level)))
            .collect::<String>()
    };
    [
        format!(
            "{}deep\n{}",
            "<<if true>>\n".repeat(depth),
            "<<endif>>\n".repeat(depth)
        ),
        format!(
            "{}deep\n{}",
            "<<once>>".repeat(depth) + "\n",
            "<<endonce>>".repeat(depth)
        ),
        arrows("->") + "end",
        arrows("=>") + "end",
        format!("{{{}1{}}}", "(".repeat(depth), ")".repeat(depth)),
        format!("{{{}1}}", "-".repeat(depth)),
        format!("{{{}1{}}}", "int(".repeat(depth), ")".repeat(depth)),
        format!("{{1{}}}", " + 1".repeat(depth)),
    ]
}

#[test]
fn nesting_just_within_the_limit_plays() {
    for body in nested_scripts(NESTING - 1) {
        assert!(!play(&body, &[1; NESTING]).is_empty());
    }
}

#[test]
fn nesting_past_the_limit_is_refused_by_naming_the_limit() {
    for depth in [NESTING + 2, 10 * NESTING] {
        for body in nested_scripts(depth) {
            let error = only_error(try_load(node(&body)));
            assert_eq!(error.code(), "limit");
            assert!(error.message().contains("200"), "{error}");
        }
    }
}

#[test]
fn length_is_not_nesting() {
    let clauses: String = (1..2_000)
        .map(|n| format!("<<elseif $n == {n}>>\n{n}\n"))
        .collect();
    assert_eq!(
        play(
            &format!("<<set $n = 1999>>\n<<if false>>\n{clauses}<<endif>>"),
            &[]
        ),
        ["1999"]
    );
    assert_eq!(play(&"Hm.\n".repeat(5_000), &[]).len(), 5_000);
    let chain: String = (0..5_000)
        .map(|n| format!("<<set $v{n} = $v{}>>\n", n + 1))
        .collect();
    assert_eq!(
        load(node(&(chain + "<<set $v5000 = 1>>"))).facts().count(),
        5_001
    );
}

#[test]
fn a_file_that_is_all_mistakes_reports_a_bounded_number() {
    let findings = try_load(node(&"<<\n".repeat(20_000))).unwrap_err();
    assert_eq!(findings.len(), 1_001);
}

const RICH: &str = r#"#tag
title: Start
tags: a b
---
<<enum Food>>
    <<case Pie = "pie">>
    <<case Bun = "bun">>
<<endenum>>
<<declare $lunch = .Pie as Food>>
<<declare $rich = $gold > 2 and not visited("Other")>>
<<set $gold += price(Food.Bun, 2) * -(1 + dice(3))>>
[b]Bäcker {$gold}[/b]: \#1 [plural value={$gold} one="a" other="%\: é"/] <<once if $rich>> #a:b
[character name="M"]M: [/character]Hi #line:hi
<<give "a b" {$lunch}>>
<<wait {$gold}>>
<<detour {"Other"}>>
===
title: Other
subtitle: One
when: once if $lunch == .Pie
---
=> A
=> B <<if $rich>>
    <<return>>
===
"#;

const FRAGMENTS: [&str; 40] = [
    "<<",
    ">>",
    "{",
    "}",
    "{0}",
    "[",
    "]",
    "[/]",
    "\\",
    "\"",
    "#",
    "#line:hi",
    "#shadow:hi",
    "$",
    "$gold",
    ":",
    ".",
    ",",
    "(",
    ")",
    "->",
    "=>",
    "---",
    "===",
    "\n",
    "\r",
    "\n    ",
    "\t",
    "//",
    "é",
    "🥐",
    "\u{a0}",
    "\0",
    "<<else>>",
    "<<endif>>",
    "<<if ",
    "when: ",
    "title: ",
    " + ",
    "Food",
];

type Damage = (Index, usize, &'static str);

fn damage() -> impl Strategy<Value = Vec<Damage>> {
    prop::collection::vec(
        (
            any::<Index>(),
            prop_oneof![Just(0usize), 0..12usize],
            prop_oneof![1 => Just(""), 3 => select(&FRAGMENTS[..])],
        ),
        1..4,
    )
}

fn mangle(text: &str, damage: &[Damage]) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    for (at, removed, added) in damage {
        let at = at.index(characters.len() + 1);
        characters.splice(at..characters.len().min(at + removed), added.chars());
    }
    characters.into_iter().collect()
}

/// Plays a little of every talk. It may fail, as long as it says so.
fn wander(story: Story, locale: &str) {
    let story = Arc::new(story);
    let mut reader = Reader::new(story.clone()).speaking(locale);
    for talk in story.talks() {
        let mut runner = reader.start(talk);
        for _ in 0..40 {
            match runner.next(&mut reader.state, &mut reader.game) {
                Ok(Some(Beat::Line(line))) => {
                    reader.shown(&line);
                    assert!(runner.advance());
                }
                Ok(Some(Beat::Choices(menu))) => runner
                    .choose(
                        menu.options()
                            .iter()
                            .position(|option| option.available())
                            .unwrap(),
                    )
                    .unwrap(),
                Ok(Some(Beat::Action(action))) => assert!(runner.finish(action.ticket())),
                Ok(Some(Beat::Wait(wait))) => assert!(runner.finish(wait.ticket())),
                _ => break,
            }
        }
    }
}

#[test]
fn the_script_that_gets_mangled_is_sound_to_begin_with() {
    assert_eq!(
        Reader::new(load(RICH)).play("Start", &[]),
        ["M| Hi", "<<give \"a b\" pie>>", "waits 0ns", "A"]
    );
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_mangled_script_plays_or_is_refused_with_a_place_and_a_remedy(text in prop_oneof![3 => Just(RICH.to_owned()), 1 => script()], damage in damage()) {
        let mangled = mangle(&text, &damage);
        match try_load(&mangled) {
            Ok(loaded) => {
                wander(loaded.story, "en");
                for tagged in tag_lines(&[("a.yarn", &mangled)]).unwrap() {
                    prop_assert!(try_load(tagged.bytes).is_ok(), "tagging broke {}", mangled);
                }
            }
            Err(findings) => {
                prop_assert!(findings.has_errors());
                for finding in &findings {
                    prop_assert!(finding.line() > 0 && finding.remedy().is_some(), "{}", finding);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_mangled_project_plays_or_is_refused(which in 0..4usize, damage in damage()) {
        let mut files = [
            ("a.story.ron", r#"(version: 1, sources: ["a.yarnproject"], seed: 1)"#),
            ("a.yarnproject", r#"{"projectFileVersion": 3, /* é */ "sourceFiles": ["**/*.yarn",], "excludeFiles": ["old/**"], "definitions": "a.json", "localisation": {"de": {"strings": "de.csv"}}}"#),
            ("a.json", r#"{"functions": [{"yarnName": "price", "return": {"type": "number"}, "parameters": [{"type": "string"}, {"defaultValue": "1"}]}]}"#),
            ("de.csv", "language,id,text\nde,line:hi,\"[b]Ä[/b]: \\[é\\], {0}\"\nde,line:x,y\n"),
            ("a.yarn", RICH),
        ].map(|(path, text)| (path, text.to_owned()));
        files[which].1 = mangle(&files[which].1, &damage);
        match load_files("a.story.ron", &files) {
            Ok(loaded) => wander(loaded.story, "de"),
            Err(findings) => prop_assert!(findings.to_string().contains("error")),
        }
    }
}

#[test]
fn more_locales_than_the_limit_are_refused_by_naming_it() {
    let locales = String::from_iter((0..=500).map(|n| format!(r#""en-v{n:05}": ["a.ftl"],"#)));
    let story = format!("(version: 1, sources: [], locales: {{{locales}}})");
    let error = only_error(load_files(
        "a.story.ron",
        &[("a.story.ron", &*story), ("a.ftl", "")],
    ));
    assert_eq!(error.code(), "limit");
    assert!(error.message().contains("500"), "{error}");
}

#[test]
fn of_thousands_of_mistakes_only_the_first_get_a_search_or_a_place() {
    let facts = (0..1_000).map(|n| format!("<<declare $value{n} = true>>\n"));
    let barks =
        (0..1_000).map(|n| format!("title: B{n}\nbark: a\nremember: $valve{n}\n---\nHm.\n===\n"));
    let found = try_load(node(&String::from_iter(facts)) + &String::from_iter(barks)).unwrap_err();
    let guessed = found
        .iter()
        .filter(|it| it.to_string().contains("did you mean"));
    assert!((100..300).contains(&guessed.count()) && found.len() == 1_000);

    let sources = String::from_iter((0..1_000).map(|n| format!(r#""{n}.yarn","#)));
    let story = format!("(version: 1, sources: [{sources}])");
    let found = load_files("a.story.ron", &[("a.story.ron", story)]).unwrap_err();
    assert!(found.iter().all(|it| it.file() == "a.story.ron") && found.len() == 1_000);
    assert_eq!(found.iter().filter(|it| it.line() > 0).count(), 200);
}

#[test]
fn the_values_of_a_line_a_menu_or_a_command_keep_to_the_text_limit() {
    let doubling = format!(
        "<<declare $s = \"ab\">>\n{}",
        "<<set $s = $s + $s>>\n".repeat(18)
    );
    let many = "{$s}".repeat(5_000);
    for last in [
        format!("A: {many}"),
        format!("<<say {many}>>"),
        "-> {$s}\n".repeat(3),
    ] {
        let mut reader = Reader::new(load(node(&format!("{doubling}{last}"))));
        let mut runner = reader.start("Start");
        let error = runner
            .next(&mut reader.state, &mut reader.game)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("1048576 bytes") && error.contains("test.yarn:22"),
            "{error}"
        );
    }
}

#[test]
fn a_translation_that_repeats_a_long_value_is_cut_short() {
    let doubling = "<<set $s = $s + $s>>\n".repeat(18);
    let script = node(&format!(
        "<<declare $s = \"ab\">>\n{doubling}{{$s}} #line:long"
    ));
    let sheet = format!("language,id,text\nde,line:long,{}\n", "{0}".repeat(5_000));
    let list = r#"(version: 1, sources: ["a.yarn"], locales: {"de": ["de.csv"]})"#;
    let files = [
        ("a.story.ron", list),
        ("a.yarn", &script),
        ("de.csv", &sheet),
    ];
    let story = greenroom_import::load_files("a.story.ron", &files)
        .unwrap()
        .story;
    let mut reader = Reader::new(story).speaking("de");
    let line = reader.first_line();
    assert!((1 << 20..3 << 20).contains(&reader.shown(&line).len()));
}
