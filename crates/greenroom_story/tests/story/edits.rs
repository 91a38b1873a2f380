//! What a conversation does when its story is edited under it. Each case runs as a reload and as a load.

use std::sync::Arc;

use greenroom_story::{
    Beat, Locale, Note, Story, StoryBuilder,
    source::{Arm, Guard, Line, Span, Step, StepKind, Talk},
};

use crate::game::{Game, flow, flow_of, story, story_with};

/// Turns `a`, `<go>`, `+n` and `@Talk` into a line, an action, an effect and a call.
fn steps(short: &str) -> String {
    let step = |word: &str| match word.split_at(1) {
        ("<", name) => format!(r#"Action("{}"),"#, name.trim_end_matches('>')),
        ("+", amount) => format!(r#"Set("n += {amount}"),"#),
        ("@", talk) => format!(r#"Call("{talk}"),"#),
        ("[", _) => "Choice([".into(),
        ("]", _) => "]),".into(),
        ("(", id) => format!(r#"(id: "{id}", then: ["#),
        (")", _) => "]),".into(),
        _ => format!(r#"Line(id: "{word}"),"#),
    };
    short.split_whitespace().map(step).collect()
}

/// Talks are separated by `|`, and each but `Start` begins with its name and a colon.
fn short(talks: &str) -> Arc<Story> {
    let talks = talks
        .split('|')
        .map(|talk| talk.split_once(':').unwrap_or(("Start", talk)));
    let talks: Vec<_> = talks
        .map(|(name, short)| (name.trim(), steps(short)))
        .collect();
    let talks: Vec<_> = talks
        .iter()
        .map(|(name, steps)| (*name, steps.as_str()))
        .collect();
    story(&flow_of(r#"facts: {"n": 0},"#, &talks))
}

/// What is played after the edit, the sum of the effects, and the notes.
#[track_caller]
fn edit(
    old: Arc<Story>,
    stop: &str,
    choices: &[usize],
    new: Arc<Story>,
) -> (String, f64, Vec<Note>) {
    let mut game = Game::of(old, 0);
    assert!(game.play_to(stop, choices).ends_with(stop));
    let (loaded, report) = Game::load(&game.save(), new.clone());
    if !stop.starts_with('<') {
        assert_eq!(game.reload(new), report);
        assert_eq!(
            game.play(&[]),
            loaded
                .clone()
                .map_or("end".into(), |mut game| game.play(&[]))
        );
    }
    let mut loaded = loaded.unwrap_or(game);
    let played = loaded.play(&[]);
    let total = loaded
        .state
        .get("n")
        .and_then(|n| n.as_number())
        .unwrap_or_default();
    (played, total, report.notes().cloned().collect())
}

#[track_caller]
fn stays(old: &str, stop: &str, choices: &[usize], new: &str, played: &str, total: f64) {
    assert_eq!(
        edit(short(old), stop, choices, short(new)),
        (played.into(), total, vec![])
    );
}

#[track_caller]
fn moves(old: &str, stop: &str, choices: &[usize], new: &str, played: &str, total: f64) {
    let safe_point = vec![Note::SafePoint("Start".into())];
    assert_eq!(
        edit(short(old), stop, choices, short(new)),
        (played.into(), total, safe_point)
    );
}

#[test]
fn it_stays_on_its_line_and_follows_the_new_flow() {
    stays("a +1 b c", "b", &[], "x y a +1 b z", "b z end", 1.0);
    stays(
        "[ (p a ) (q b c ) ] d",
        "b",
        &[1],
        "[ (r ) (q b e ) (p a ) ] d",
        "b e d end",
        0.0,
    );
}

#[test]
fn it_stays_at_its_menu_which_has_the_new_options() {
    stays(
        "+1 [ (p ) (q ) ]",
        "[p q]",
        &[],
        "+1 a [ (r ) (q ) ]",
        "[r q]",
        1.0,
    );
}

#[test]
fn an_effect_that_has_run_does_not_run_again_wherever_it_moves() {
    stays(
        "+1 <pay> a b",
        "a",
        &[],
        "a +1 <pay> +10 b",
        "a b end",
        11.0,
    );
    stays(
        "@Gift a | Gift: +1",
        "a",
        &[],
        "a @Gift | Gift: +1",
        "a end",
        1.0,
    );
    moves("a +1 b c", "b", &[], "a +2 c", "c end", 1.0);
}

#[test]
fn a_deleted_line_gives_way_to_what_follows_the_last_step_that_remains() {
    moves("a +1 b c", "b", &[], "a +1 new c", "new c end", 1.0);
    moves(
        "[ (p a b ) (q c ) ] d",
        "a",
        &[0],
        "[ (p b ) (q c ) ] d",
        "b d end",
        0.0,
    );
}

#[test]
fn a_deleted_option_is_not_swapped_for_another() {
    let notes = vec![
        Note::LineForgotten("p".into()),
        Note::SafePoint("Start".into()),
    ];
    for (old, new) in [
        ("[ (p +1 a ) (q +10 b ) ] c", "[ (q +10 b ) ] c"),
        ("[ (p +1 a ) (q ) ] c", "[ (r +10 x ) (q ) ] c"),
    ] {
        let after = edit(short(old), "a", &[0], short(new));
        assert_eq!(after, ("c end".into(), 1.0, notes.clone()));
    }
}

#[test]
fn a_line_is_not_followed_into_an_option_that_was_passed_over() {
    moves(
        "[ (p a +1 ) (q +10 ) ] c",
        "a",
        &[0],
        "[ (p +1 ) (q a +10 ) ] c",
        "c end",
        1.0,
    );
}

#[test]
fn a_line_that_is_put_inside_a_new_option_waits_for_that_choice() {
    moves("a b", "b", &[], "a [ (p b +1 ) (q ) ]", "[p q]", 0.0);
    moves(
        "a b c",
        "b",
        &[],
        "a c | Other: x [ (p b +1 ) (q ) ]",
        "c end",
        0.0,
    );
}

#[test]
fn an_option_that_was_chosen_is_known_by_its_lines_when_its_id_changes() {
    let (old, new) = ("[ (p a +1 ) (q ) ]", "[ (renamed a +1 ) (q ) ]");
    let notes = vec![Note::LineForgotten("p".into())];
    assert_eq!(
        edit(short(old), "a", &[0], short(new)),
        ("a end".into(), 1.0, notes)
    );
}

#[test]
fn identical_calls_and_actions_are_told_apart_by_their_neighbours() {
    stays(
        "a <go> b <go> c",
        "<go>",
        &[],
        "<go> x a <go> b <go> c",
        "b <go> c end",
        0.0,
    );
    stays(
        "[ (p @T a ) (q @T b ) ] | T: t",
        "t",
        &[1],
        "[ (q @T b ) (p @T a ) ] | T: t",
        "t b end",
        0.0,
    );
}

#[test]
fn a_renamed_talk_is_found_by_its_lines_and_a_deleted_one_is_left() {
    let (played, _, notes) = edit(
        short("@Old b | Old: a x"),
        "a",
        &[],
        short("@New b | New: a y"),
    );
    assert_eq!(played, "a y b end");
    assert!(
        matches!(&notes[..], [Note::TalkRenamed { was, now, .. }] if was == "Old" && now == "New")
    );
    let (played, _, notes) = edit(short("@Old b | Old: a"), "a", &[], short("b"));
    assert_eq!(played, "b end");
    assert!(notes.contains(&Note::TalkGone("Old".into())));
}

#[test]
fn a_reload_shows_new_text_with_new_values_and_keeps_tickets() {
    let source = flow(
        r#"facts: {"n": 4},"#,
        r#"Fork([[Action("walk")]]), Line(id: "a"), Join"#,
    );
    let mut game = Game::of(story_with(&source, &[("en", "a = Old")]), 0);
    let [_, Some(Beat::Action(walk))] = [game.next(), game.next()] else {
        panic!()
    };
    game.reload(story_with(&source, &[("en", "a = New { $n }")]));
    assert_eq!((game.shown(), game.next()), ("New 4".into(), None));
    assert!(game.runner.finish(walk.ticket()));
    assert_eq!(game.play(&[]), "New 4 end");
}

#[test]
fn an_edited_condition_of_the_menu_on_offer_is_asked_again() {
    let with = |rule| {
        story(&flow(
            &format!(r#"derived: {{"ok": "{rule}"}},"#),
            r#"Choice([(id: "p", when: "ok"), (id: "q")])"#,
        ))
    };
    assert_eq!(edit(with("1 > 2"), "[!p q]", &[], with("1 < 2")).0, "[p q]");
}

#[test]
fn a_strand_whose_steps_are_gone_ends() {
    let with = |inner| {
        story(&flow(
            "",
            &format!(r#"Fork([[Fork([{inner}]), Join, Action("pay")]]), Join"#),
        ))
    };
    assert_eq!(
        edit(with(r#"[Line(id: "a")]"#), "a", &[], with("")).0,
        "<pay> end"
    );
}

/// Lines whose ids are made from their text, as untagged Yarn's are. `*a` is said only once.
fn untagged(lines: &str) -> Arc<Story> {
    let nowhere = Span::default();
    let words: Vec<_> = lines.split(' ').collect();
    let steps = words.iter().enumerate().map(|(index, word)| {
        let nth = words[..index]
            .iter()
            .filter(|earlier| *earlier == word)
            .count();
        let mut line = Line::new(format!("{word}{nth}"), nowhere);
        (line.text, line.id_is_derived) = (Some(word.trim_start_matches('*').into()), true);
        let said = vec![Step::new(StepKind::Line(line), nowhere)];
        let arm = Arm::new(
            Guard::new(None, word.starts_with('*')),
            nowhere,
            said.clone(),
        );
        if word.starts_with('*') {
            vec![Step::new(StepKind::Branch(vec![arm]), nowhere)]
        } else {
            said
        }
    });
    let mut builder = StoryBuilder::new(Locale::default());
    builder.add_talk(&Talk::new("Start", nowhere, steps.flatten().collect()));
    Arc::new(builder.finish().unwrap().0)
}

#[test]
fn an_untagged_line_is_followed_through_an_edit_of_its_text() {
    let (played, _, notes) = edit(untagged("a b c"), "b", &[], untagged("x a B c"));
    assert_eq!(played, "B c end");
    assert!(matches!(notes[..], [Note::LineReplaced { .. }]));
}

#[test]
fn an_untagged_line_is_not_confused_with_a_twin_added_above_it() {
    assert_eq!(
        edit(untagged("a ok c"), "ok", &[], untagged("ok a ok c")).0,
        "ok c end"
    );
}

#[test]
fn an_untagged_once_stays_spent_through_an_edit_and_a_new_one_is_fresh() {
    for (edited, played) in [("a *B c", "a c end"), ("*new a *b c", "new a c end")] {
        let mut game = Game::of(untagged("a *b c"), 0);
        game.play(&[]);
        game.reload(untagged(edited));
        assert_eq!(game.again().play(&[]), played);
    }
}
