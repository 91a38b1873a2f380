//! Talks, facts, functions and commands, and other sources.

use greenroom_import::StoryLoader;
use greenroom_story::{Call, Runner, StoryState, Value, ValueType};

use super::{Play, read, story, story_of};

#[test]
fn the_top_and_every_knot_and_stitch_are_talks() {
    let mut play = Play::of(
        "-> Start\n== Start\nOwn. -> END\n== inn\n# stage: bar\n# bark: loud\n= door\n{inn} {door} -> END",
    );
    let story = play.state.story().clone();
    assert!(
        story
            .talks()
            .eq(["Start", "Start_", "inn", "inn.door"].iter())
    );
    assert_eq!(story.talk_header("inn", "stage"), Some("bar"));
    assert_eq!(story.talk_header("inn", "bark"), None);
    assert_eq!(play.read(), ["Own."]);
    for expected in ["1 1", "2 2"] {
        play.runner = Runner::start(&play.state, "inn.door").unwrap();
        assert_eq!(play.read(), [expected]);
    }
    assert_eq!(play.state.visits("inn.door"), 2);
}

#[test]
fn the_game_reads_and_sets_variables_as_plain_facts() {
    let mut play = Play::of(
        "VAR n = 7\nVAR f = 1.0\nVAR to = -> a\nLIST bag = (bun), pie, tart\n~ bag += tart\nOne.\n\
         {n / 2} {f / 2} {bag} {LIST_INVERT(bag)} -> to\n== a\nA -> END\n== b\nB -> END",
    );
    play.next();
    assert_eq!(play.state.get("bag"), Some("bun, tart".into()));
    assert_eq!(play.state.get("to"), Some("a".into()));
    for (fact, value) in [
        ("n", Value::from(9)),
        ("f", 3.into()),
        ("bag", "pie".into()),
        ("to", "b".into()),
    ] {
        play.state.set(fact, value).unwrap();
    }
    assert_eq!(play.read(), ["4 1.5 pie bun, tart B"]);
}

#[test]
fn a_variable_that_changes_type_stays_exact_for_the_story() {
    let mut play = Play::of("VAR x = false\nVAR n = 1\n~ x = 3\n~ n = 2.0\n{x + 1} {1 / n}");
    assert_eq!(play.read(), ["4 0.5"]);
    assert_eq!(play.state.get("x"), Some(true.into()));
}

#[test]
fn an_external_is_the_games_function_or_else_the_storys_fallback() {
    let ink = "EXTERNAL greet(x)\n{greet(2)}!\n== function greet(x)\n~ return \"Fallback\"";
    assert_eq!(read(ink), ["Fallback!"]);
    let mut game = |call: &Call, _: &mut StoryState| Ok(format!("Game {:?}", call.args).into());
    assert_eq!(
        Play::of(ink).next_with(&mut game).unwrap(),
        "Game [Number(2.0)]!"
    );

    let mut loader = StoryLoader::from_files("a.ink", &[("a.ink", ink)]);
    loader.declare_function("greet", &[ValueType::Text], ValueType::Text);
    let mut play = Play::new(loader.finish().unwrap().story.into());
    assert_eq!(play.next_with(&mut game).unwrap(), "Game [Text(\"2\")]!");
}

#[test]
fn looking_for_glue_calls_nothing_and_changes_nothing_early() {
    let mut play = Play::of(
        "EXTERNAL ring()\nVAR n = 0\nOne.\n~ n++\n~ ring()\nTwo\n~ n += RANDOM(1, 1)\n<> and {ring()}.\n~ n = 9\nThree.",
    );
    let (mut calls, mut seen) = (0, Vec::new());
    for _ in 0..3 {
        let line = play.next_with(&mut |_: &Call, _: &mut StoryState| {
            calls += 1;
            Ok(calls.into())
        });
        seen.push(format!(
            "{} {calls} {:?}",
            line.unwrap(),
            play.state.take_changes()
        ));
    }
    let expected = [
        "One. 0 []",
        r#"Two and 2. 2 [("n", Number(2.0))]"#,
        r#"Three. 2 [("n", Number(9.0))]"#,
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_line_that_begins_with_three_arrows_is_a_command() {
    let ink = "VAR n = 2\nHere <>\n>>> give \"a bun\" {n + 1} {n > 1:now}\n>>> wait 0.5\n>>> wait {n}\nBye.";
    assert_eq!(
        read(ink),
        ["Here", "!give \"a bun\" 3 now", "!500ms", "!2s", "Bye."]
    );
    assert!(story(ink).commands().eq(["give"]));
}

#[test]
fn ink_and_yarn_share_facts_and_go_to_each_other() {
    let mut play = Play::new(story_of(&[
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.yarn", "b.ink"])"#,
        ),
        (
            "a.yarn",
            "title: Start\n---\n<<declare $mood = \"calm\">>\n<<declare $both = 1>>\n<<detour {\"shop.till\"}>>\nBack with {$coins}.\n<<jump bye>>\n===\n\
             title: Aside\n---\n<<set $coins to $coins * 2>>\nAside.\n===\n",
        ),
        (
            "b.ink",
            "VAR coins = 2\nVAR both = 1\n== shop\n= till\n~ coins++\n-> Aside ->\n{mood} {visited(\"Aside\")}\n* Go -> DONE\n== bye\nBye. -> Aside",
        ),
    ]));
    assert_eq!(play.read(), ["Aside.", "calm true", "[Go]"]);
    assert_eq!(play.choose(0), ["Go", "Back with 6.", "Bye.", "Aside."]);
}

#[test]
fn includes_are_found_from_the_main_file_and_read_once() {
    let files = [
        (
            "s/main.ink",
            "INCLUDE parts/a.ink\nINCLUDE parts/b.ink // again\nMain. -> k",
        ),
        ("s/parts/a.ink", "INCLUDE parts/b.ink\nA."),
        ("s/parts/b.ink", "B.\n== k\nK. -> END"),
    ];
    assert_eq!(Play::new(story_of(&files)).read(), ["B.", "A.", "Main. K."]);
    let folder = greenroom_import::load_files("s/", &files).unwrap();
    assert_eq!(
        Play::new(folder.story.into()).read(),
        ["B.", "A.", "Main. K."]
    );
}

#[test]
fn a_talk_that_cuts_in_gives_back_the_line_and_the_menu() {
    let mut play =
        Play::of("<- more\nOne <>\ntwo.\n* A\n== more\n* B -> END\n== cut\nOi.\n* [Hm]\n- -> DONE");
    play.next();
    for after in [&["One two.", "[B|A]"][..], &["[B|A]"]] {
        assert!(play.runner.interject("cut"));
        play.read();
        if play.shown().as_deref() == Some("[Hm]") {
            assert_eq!(play.choose(0), after);
        }
        assert_eq!(play.shown().unwrap(), "[B|A]");
    }
}

#[test]
fn a_shuffle_deals_each_once_a_round_and_follows_the_seed() {
    let story = story("- (top) {~a|b|c|d}{shuffle once:1|2}\n{top < 12: -> top}");
    let deal = |seed| {
        let mut play = Play::new(story.clone());
        play.state.reseed(seed);
        play.read().concat()
    };
    for seed in 0..10 {
        let (letters, digits): (Vec<_>, Vec<_>) =
            deal(seed).chars().partition(char::is_ascii_alphabetic);
        assert!(
            letters
                .chunks(4)
                .all(|round| ('a'..='d').all(|it| round.contains(&it)))
        );
        assert!(digits == ['1', '2'] || digits == ['2', '1']);
        assert_eq!(deal(seed), deal(seed));
    }
    assert!((0..10).any(|seed| deal(seed) != deal(0)));
    let reseeded = read("~ SEED_RANDOM(4)\n{RANDOM(1, 9999)}\n~ SEED_RANDOM(4)\n{RANDOM(1, 9999)}");
    assert_eq!(reseeded[0], reseeded[1]);
}

#[test]
fn assigning_an_empty_list_to_another_variable_leaves_it_as_it_was() {
    let ink = "LIST pets = cat, dog\nVAR bag = ()\n~ bag = pets\n{LIST_ALL(pets)}";
    assert_eq!(read(ink), ["cat, dog"]);
}
