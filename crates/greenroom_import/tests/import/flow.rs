//! Options, branches, once, groups, jumps and the built-in commands.

use crate::reading::{Reader, codes, load, loaded, node, play, try_load};

#[test]
fn options_nest_by_indentation_and_rejoin() {
    let body =
        "-> A\n    a\n    -> X <<if false>>\n    -> Y\n        y\n    after\n-> B\n    b\nend";
    assert_eq!(
        play(body, &[1, 2]),
        ["-> A / B", "a", "-> (X) / Y", "y", "after", "end"]
    );
    assert_eq!(play(body, &[2]), ["-> A / B", "b", "end"]);
}

#[test]
fn an_empty_line_divides_options_into_two_menus() {
    assert_eq!(play("-> A\n-> B\n\n-> C", &[1, 1]), ["-> A / B", "-> C"]);
    assert_eq!(play("-> A\n    a\n\n-> C", &[1, 1]), ["-> A", "a", "-> C"]);
}

#[test]
fn a_comment_or_a_line_indented_like_the_body_does_not_divide_options() {
    assert_eq!(play("-> A\n// note\n-> B", &[1]), ["-> A / B"]);
    assert_eq!(
        play("-> A\n    a\n    \n    b\n    \n-> B", &[1]),
        ["-> A / B", "a", "b"]
    );
}

#[test]
fn lines_cut_off_from_their_option_play_as_in_yarn_spinner_with_a_warning() {
    let loaded = loaded(try_load(node("-> A\n-> B\n    b\n\n    cut off")));
    assert_eq!(codes(&loaded.warnings), ["outside-option"]);
    assert_eq!(loaded.warnings.iter().next().unwrap().line(), 7);
    assert_eq!(
        Reader::new(loaded.story).play("Start", &[1]),
        ["-> A / B", "cut off"]
    );
}

#[test]
fn an_empty_line_inside_an_if_does_not_end_the_option_around_it() {
    let body = "-> A\n    <<if true>>\n        a\n\n        b\n    <<endif>>\n-> B";
    assert_eq!(play(body, &[1]), ["-> A / B", "a", "b"]);
}

#[test]
fn the_first_clause_that_holds_is_the_one_that_plays() {
    let body = |n| {
        format!(
            "<<set $n = {n}>>\n<<if $n < 1>>\nlow\n<<elseif $n < 9>>\nmid\n<<elseif $n < 5>>\nnever\n<<else>>\nhigh\n<<endif>>"
        )
    };
    assert_eq!(
        [0, 3, 9].map(|n| play(&body(n), &[]).join("")),
        ["low", "mid", "high"]
    );
}

#[test]
fn commands_may_share_a_line() {
    assert_eq!(
        play("<<if true>><<nod>> << bow >><<endif>>", &[]),
        ["<<nod>>", "<<bow>>"]
    );
}

#[test]
fn once_is_spent_only_when_its_content_plays() {
    let body = "<<declare $ready = false>>\n<<once if $ready>>\nfirst\n<<else>>\nother\n<<endonce>>\nbye <<once>>";
    let mut reader = Reader::new(load(node(body)));
    assert_eq!(reader.play("Start", &[]), ["other", "bye"]);
    reader.state.set("ready", true).unwrap();
    assert_eq!(reader.play("Start", &[]), ["first"]);
    assert_eq!(reader.play("Start", &[]), ["other"]);
}

#[test]
fn a_once_option_is_spent_by_taking_it() {
    let mut reader = Reader::new(load(node("-> A <<once>>\n-> B")));
    assert_eq!(
        [2, 1, 2].map(|choice| reader.play("Start", &[choice]).join("")),
        ["-> A / B", "-> A / B", "-> (A) / B"]
    );
}

#[test]
fn a_line_group_plays_one_member_with_its_body_the_most_specific_first() {
    let body = "=> plain\n=> some <<if true>>\n=> most <<if not false>>\n    and more\n=> never <<if false>>";
    let mut reader = Reader::new(load(node(body)));
    assert_eq!(
        [(); 3].map(|()| reader.play("Start", &[]).join(", ")),
        ["most, and more", "some", "plain"]
    );
}

#[test]
fn a_script_may_choose_the_saliency_strategy() {
    assert_eq!(
        play(
            "<<set_saliency first>>\n=> plain\n=> special <<if true>>",
            &[]
        ),
        ["plain"]
    );
}

#[test]
fn every_when_header_of_a_member_must_hold_and_each_adds_to_its_weight() {
    let script = "title: Start\nwhen: true\n---\none\n===\n\
                  title: Start\nwhen: true\nwhen: false\nwhen: true\n---\nnever\n===\n\
                  title: Start\nsubtitle: Rare\nwhen: once // note\nwhen: true\n---\ntwo\n===\n\
                  title: Count\n---\n{visited_count(\"Start\")} {visited_count(\"Start.Rare\")}\n===";
    let mut reader = Reader::new(load(script));
    assert_eq!(
        [(); 3].map(|()| reader.play("Start", &[]).join("")),
        ["two", "one", "one"]
    );
    assert_eq!(reader.play("Count", &[]), ["3 1"]);
}

#[test]
fn a_detour_comes_back_and_a_jump_does_not() {
    let script = node("<<detour Aside>>\nback\n<<detour {\"Le\" + \"ave\"}>>\nnever")
        + "title: Aside\n---\naside\n<<if true>>\n<<return>>\n<<endif>>\nnever\n===\n\
           title: Leave\n---\n<<jump 終わり>>\n===\ntitle: 終わり\n---\nbye\n===";
    assert_eq!(
        Reader::new(load(script)).play("Start", &[]),
        ["aside", "back", "bye"]
    );
}

#[test]
fn a_node_with_tracking_never_is_never_visited() {
    let script = node("<<detour Quiet>>\n{visited(\"Quiet\")}")
        + "title: Quiet\ntracking: never\n---\nshh\n===";
    assert_eq!(
        Reader::new(load(script)).play("Start", &[]),
        ["shh", "False"]
    );
}

#[test]
fn wait_and_stop_are_built_in_unless_their_arguments_are_the_games() {
    let body = "<<wait 0.5>>\n<<wait {1 + 1}>>\n<<wait {\"3\"}>>\n<<wait for_door>>\n<<stop music>>\n<<if true>>\n<<stop>>\n<<endif>>\nnever";
    assert_eq!(
        play(body, &[]),
        [
            "waits 500ms",
            "waits 2s",
            "waits 3s",
            "<<wait for_door>>",
            "<<stop music>>"
        ]
    );
}

#[test]
fn flows_that_yarn_spinner_accepts_load_with_a_warning() {
    for body in [
        "<<jump NotWrittenYet>>",
        "<<stop>>\nunreachable",
        "again\n<<jump Start>>",
        "",
    ] {
        assert!(!loaded(try_load(node(body))).warnings.is_empty(), "{body}");
    }
}

#[test]
fn a_title_that_only_yarn_2_allows_loads_with_a_warning() {
    let loaded = loaded(try_load("title: 1-Intro.b\n---\nHi\n==="));
    assert_eq!(codes(&loaded.warnings), ["invalid-title"]);
    assert!(loaded.story.has_talk("1-Intro.b"));
}

#[test]
fn a_header_that_is_repeated_is_written_once_with_a_list() {
    let load = |path, text: &str| {
        greenroom_import::load_files(path, &[(path, text)])
            .unwrap()
            .story
    };
    let yarn = "title: Start\nwhen: once\nmood: calm\nwhen: true\n---\n<<stop>>\n===\n";
    let write = |story| greenroom_story::tools::write_flow(&story, Default::default(), &[]);
    let flow = write(load("a.yarn", yarn));
    assert!(
        flow.contains(r#"{ "when": ["once", "true"], "mood": "calm" }"#),
        "{flow}"
    );
    assert_eq!(write(load("a.flow.ron", &flow)), flow);

    let stored = include_str!("../../../bevy_greenroom/tests/formats/v2/headers.flow.ron");
    let story = load("a.flow.ron", stored);
    assert_eq!(story.talk_header("Start", "lore"), Some("Mill"));
    assert!(write(story).contains(r#""lore": ["Mill", "River"]"#));
}
