use greenroom_story::{Beat, Call, ChooseError, RunErrorKind, Runner, StoryState, Value};

use crate::game::{Game, flow, flow_of, story};

const SHOP: &str = r#"
    Line(id: "hello", speaker: "Baker", tags: ["shot:close", "shout"]),
    Choice([
        (id: "buy", when: "coins > 0", then: [Set("coins -= 1"), Line(id: "thanks")]),
        (id: "ask", once: true),
        (id: "leave", then: [End]),
    ]),
    Line(id: "bye"),"#;

fn shop() -> Game {
    Game::new(&flow(r#"facts: {"coins": 1},"#, SHOP))
}

#[test]
fn an_option_runs_its_steps_and_the_flow_goes_on_after_the_menu() {
    let mut game = shop();
    assert_eq!(game.play(&[0]), "hello [buy ask leave] thanks bye end");
    assert_eq!(game.again().play(&[1]), "hello [!buy ask leave] bye end");
    assert_eq!(game.again().play(&[2]), "hello [!buy !ask leave] end");
}

#[test]
fn a_line_carries_its_speaker_and_tags() {
    let Some(Beat::Line(line)) = shop().next() else {
        panic!()
    };
    assert_eq!(
        (line.speaker().unwrap().as_str(), line.talk().as_str()),
        ("Baker", "Start")
    );
    assert_eq!(
        [line.tag("shot"), line.tag("shout"), line.tag("sho")],
        [Some("close"), Some(""), None]
    );
}

#[test]
fn nothing_moves_until_the_line_is_advanced_and_a_wrong_request_changes_nothing() {
    let mut game = shop();
    game.state.set("coins", 0).unwrap();
    game.next();
    assert_eq!(
        (game.next(), game.runner.choose(0)),
        (None, Err(ChooseError::NoMenu))
    );
    game.play(&[]);
    assert!(!game.runner.advance());
    assert_eq!(game.runner.choose(0), Err(ChooseError::Unavailable));
    assert!(matches!(
        game.runner.choose(3),
        Err(ChooseError::OutOfRange { options: 3, .. })
    ));
    assert_eq!(game.shown(), "[!buy ask leave]");
}

#[test]
fn options_remember_having_been_taken() {
    let mut game = shop();
    game.play(&[2]);
    game.again().play(&[]);
    let taken: Vec<_> = game
        .runner
        .menu()
        .unwrap()
        .options()
        .iter()
        .map(|o| o.taken_before())
        .collect();
    assert_eq!(taken, [false, false, true]);
}

#[test]
fn the_end_comes_once() {
    let mut game = Game::new(&flow("", ""));
    assert_eq!(
        (game.next(), game.next(), game.runner.is_over()),
        (Some(Beat::End), None, true)
    );
}

#[test]
fn a_menu_with_no_available_option_is_passed_over_unless_asked_for() {
    let source = flow(
        "checks: Lenient,",
        r#"Choice([(id: "a", when: false)]), Line(id: "on")"#,
    );
    assert_eq!(Game::new(&source).play(&[]), "on end");
    let mut game = Game::new(&source);
    game.runner.show_empty_menus(true);
    assert_eq!(game.play(&[]), "[!a]");
    assert!(game.runner.advance());
    assert_eq!(game.play(&[]), "on end");
}

#[test]
fn a_branch_takes_its_first_open_arm() {
    let steps = r#"Branch([
        (once: true, then: [Line(id: "first")]),
        (when: "visited_count('Start') == 1", then: [Line(id: "second")]),
        (then: [Line(id: "later")]),
    ])"#;
    let mut game = Game::new(&flow("", steps));
    assert_eq!(
        [(); 3].map(|()| game.again().play(&[])),
        ["first end", "second end", "later end"]
    );
}

#[test]
fn a_call_comes_back_and_a_jump_leaves_every_caller() {
    let mut game = Game::new(&flow_of(
        r#"facts: {"to": "Out"},"#,
        &[
            (
                "Start",
                r#"Call("Aside"), Line(id: "back"), Call("Door"), Line(id: "never")"#,
            ),
            ("Aside", r#"Line(id: "aside"), Return"#),
            ("Door", r#"Jump("{to}side")"#),
            ("Outside", r#"Line(id: "out")"#),
        ],
    ));
    assert_eq!(game.play_to("out", &[]), "aside back out");
    assert_eq!(
        ["Start", "Aside", "Door", "Outside"].map(|talk| game.state.visits(talk)),
        [1, 1, 1, 0]
    );
    assert_eq!(game.play(&[]), "out end");
}

#[test]
fn an_untracked_talk_is_never_counted() {
    let mut game =
        Game::new(r#"(version: 1, talks: [(name: "Start", untracked: true, steps: [])])"#);
    game.play(&[]);
    assert_eq!(game.state.visits("Start"), 0);
}

#[test]
fn a_goto_makes_a_hub() {
    let steps = r#"Label("hub"), Choice([(id: "a", once: true, then: [Goto("hub")]), (id: "b")])"#;
    assert_eq!(
        Game::new(&flow("", steps)).play(&[0, 1]),
        "[a b] [!a b] end"
    );
}

#[test]
fn an_actions_values_keep_their_types_and_are_never_split() {
    let steps = r#"Action("give \"rye loaf\" 2 {n} {who} x{n} \"\" {{}}")"#;
    let mut game = Game::new(&flow(r#"facts: {"n": 3, "who": "Old \"Tom"},"#, steps));
    let Some(Beat::Action(action)) = game.next() else {
        panic!()
    };
    let text = Value::from;
    assert_eq!(action.name(), "give");
    assert_eq!(
        action.args(),
        [
            text("rye loaf"),
            text("2"),
            3.into(),
            text("Old \"Tom"),
            text("x3"),
            text(""),
            text("{}")
        ]
    );
    assert_eq!(game.next(), None);
    assert!(game.runner.finish(action.ticket()) && !game.runner.finish(action.ticket()));
}

#[test]
fn a_wait_is_never_negative_or_endless() {
    let played = Game::new(&flow(
        "",
        r#"Wait(1.5), Wait(-1), Wait("0 / 0"), Wait(86400)"#,
    ))
    .play(&[]);
    assert_eq!(played, "wait 1.5 wait 0 wait 0 wait 86400 end");
    for endless in [r#"Wait("1 / 0")"#, r#"Wait("100000 * 100000")"#] {
        let error = Game::new(&flow("", endless)).try_next().unwrap_err();
        assert!(error.to_string().contains("the limit of 86400"), "{error}");
    }
}

#[test]
fn strands_run_side_by_side_and_a_join_waits_for_them() {
    let steps = r#"Fork([[Action("walk")], [Wait(2), Line(id: "side")]]), Line(id: "main"), Join, Line(id: "joined")"#;
    let mut game = Game::new(&flow("", steps));
    let beats = [game.next(), game.next(), game.next(), game.next()];
    let [
        Some(Beat::Line(_)),
        Some(Beat::Action(walk)),
        Some(Beat::Wait(wait)),
        None,
    ] = beats
    else {
        panic!("{beats:?}")
    };
    game.runner.finish(wait.ticket());
    assert_eq!(
        (game.next(), game.shown()),
        (None, "main".into()),
        "one line at a time"
    );
    assert_eq!(game.play(&[]), "main side");
    game.runner.finish(walk.ticket());
    assert_eq!(game.play(&[]), "joined end");
    assert_eq!(game.state.visits("Start"), 1);
}

#[test]
fn a_conversation_outlasts_its_strands_unless_one_ends_it() {
    assert_eq!(
        Game::new(&flow("", r#"Fork([[Line(id: "a")]])"#)).play(&[]),
        "a end"
    );
    assert_eq!(
        Game::new(&flow("", r#"Fork([[End], [Line(id: "a")]]), Join"#)).play(&[]),
        "end"
    );
}

#[test]
fn endless_content_stops_at_a_limit_that_it_names() {
    let doubling: String = (0..40)
        .map(|n| format!(r#""d{n}": "d{0} + d{0}","#, n + 1))
        .collect();
    for (fields, steps, limit) in [
        ("", r#"Jump("Start")"#, "1000000 steps"),
        ("", r#"Call("Start")"#, "limit of 1000;"),
        ("", r#"Fork([[Join]]), Jump("Start")"#, "strands"),
        (
            r#"facts: {"s": "x"},"#,
            r#"Set("s += s"), Action("go"), Jump("Start")"#,
            "1048576 bytes",
        ),
        (
            &*format!(r#"facts: {{"d40": 1}}, derived: {{{doubling}}},"#),
            r#"Wait("d0")"#,
            "operations",
        ),
    ] {
        let mut game = Game::new(&flow(&format!("checks: Lenient, {fields}"), steps));
        let error = game.failure();
        assert_eq!(error.kind(), RunErrorKind::Limit);
        assert!(
            error.to_string().starts_with("a.flow.ron:2: ") && error.message().contains(limit),
            "{error}"
        );
        assert_eq!(game.next(), None);
    }
}

#[test]
fn an_unknown_talk_is_refused_with_a_suggestion() {
    let mut game = Game::new(&flow("", r#"Jump("{'Strat'}")"#));
    let refusal = Runner::start(&game.state, "start").unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "no talk is named `start`; did you mean `Start`?"
    );
    assert_eq!(game.failure().kind(), RunErrorKind::UnknownTalk);
}

#[test]
fn a_games_function_may_set_facts_but_not_lie_fail_or_swap_the_story() {
    let fields = r#"facts: {"asked": false}, functions: {"has": (takes: [Text], returns: Bool)},"#;
    let source = flow(
        fields,
        r#"Branch([(when: "has('rope') and asked", then: [Line(id: "yes")])])"#,
    );
    let run = |answer: fn(&mut StoryState) -> Result<Value, String>| {
        let mut game = Game::new(&source);
        let mut functions = |call: &Call, state: &mut StoryState| {
            assert_eq!((call.name, call.args), ("has", &["rope".into()][..]));
            answer(state)
        };
        let beat = game.runner.next(&mut game.state, &mut functions);
        beat.map_or_else(
            |error| error.message().into(),
            |beat| game.describe(&beat.unwrap()),
        )
    };
    assert_eq!(
        run(|state| Ok(state.set("asked", true).is_ok().into())),
        "yes"
    );
    assert_eq!(
        run(|_| Ok(1.into())),
        "`has` gave a number, but the story expects a bool"
    );
    assert_eq!(run(|_| Err("no bag".into())), "`has` failed: no bag");
    assert!(
        run(|state| Ok(std::mem::take(state).get("asked").unwrap())).contains("replaced the story")
    );
}

#[test]
fn a_story_tells_its_cast_headers_commands_and_functions() {
    let story = story(
        r#"(version: 1, functions: {"used": (returns: Number), "idle": (returns: Bool)}, talks: [
        (name: "Start", headers: {"stage": "well"}, steps: [
            Call("Other"), Line(id: "a", speaker: "Ann"), Action("wave {used()}"), Action("{'x'}"), Action("wave"),
        ]),
        (name: "Apart", steps: [Line(id: "c", speaker: "Cy")]),
        (name: "Other", steps: [Line(id: "b", speaker: "Bo")]),
    ])"#,
    );
    assert_eq!(story.cast("Start"), ["Ann", "Bo"]);
    assert!(
        story
            .talks()
            .map(|talk| talk.as_str())
            .eq(["Start", "Apart", "Other"])
    );
    assert_eq!(story.talk_header("Start", "stage"), Some("well"));
    assert!(story.commands().eq(["wave"]) && story.functions().map(|f| f.name()).eq(["used"]));
}
