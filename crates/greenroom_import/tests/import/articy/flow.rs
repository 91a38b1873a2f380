use std::sync::Arc;

use greenroom_story::{Beat, NoFunctions, Runner, StoryState};

use super::draft::{Draft, play};

#[test]
fn a_split_is_a_menu_and_the_chosen_fragment_is_then_said() {
    let draft = Draft::with(&["A > Hub > B > D", "Hub > Jmp > C"]).set("B", "MenuText", "Short");
    assert_eq!(draft.play("A", &["Short"]), "A (Short|C) B D");
    assert_eq!(draft.play("A", &["C"]), "A (Short|C) C");
}

#[test]
fn the_only_open_way_is_taken_unless_it_has_menu_text() {
    let draft = Draft::with(&["A > B", "A > C"])
        .script("B.in", "G.a")
        .script("C.in", "!G.a");
    assert_eq!(draft.play("A", &[]), "A C");
    assert_eq!(
        draft.set("C", "MenuText", "Go").play("A", &["Go"]),
        "A (Go) C"
    );
}

#[test]
fn a_condition_takes_its_first_pin_when_true_and_its_second_when_false() {
    let draft = |script| Draft::with(&["A > Cnd > Yes", "Cnd.1 > No"]).script("Cnd", script);
    assert_eq!(draft("G.b").play("A", &[]), "A Yes");
    assert_eq!(draft("G.a").play("A", &[]), "A No");
    assert_eq!(draft("// nothing").play("A", &[]), "A Yes");
}

#[test]
fn instructions_on_a_way_decide_its_conditions_but_run_only_when_it_is_taken() {
    let draft = Draft::with(&["A > Ins > B", "A > C"])
        .script("Ins", "G.n += 2; G.m = G.n * 2")
        .script("B.in", "G.m == 4")
        .script("C.in", "G.n == 0");
    for (choice, after) in [("B", 4), ("C", 7)] {
        let mut state = draft.state();
        assert_eq!(
            play(&mut state, "A", &[choice]),
            format!("A (B|C) {choice}")
        );
        assert_eq!(state.get("G.m"), Some(after.into()));
    }
}

#[test]
fn the_flow_goes_into_nested_fragments_and_out_through_their_pins() {
    let draft = Draft::with(&[
        "Flow.in > Dlg > B > Flow.out",
        "Dlg.in > A > Dlg.out",
        "Flow > FlowEmpty > C",
    ])
    .script("Dlg.out", "G.n = 1")
    .script("Flow.out", "G.n *= 5")
    .script("C.in", "G.n == 5");
    assert_eq!(draft.play("Flow", &[]), "A B C");
    assert_eq!(draft.script("Dlg.in", "G.a").play("Flow", &[]), "");
}

#[test]
fn scripts_on_the_way_to_an_end_run() {
    let draft = Draft::with(&["Dlg.in > A > Ins > Dlg.out"])
        .script("A.out", "G.n += 1")
        .script("Ins", "G.n += 10")
        .script("Dlg.out", "G.n += 100");
    let mut state = draft.state();
    assert_eq!(play(&mut state, "Dlg", &[]), "A");
    assert_eq!(state.get("G.n"), Some(111.into()));
}

#[test]
fn a_way_out_beside_other_ways_is_an_option_but_a_conditions_loose_pin_is_not() {
    assert_eq!(
        Draft::with(&["A > B", "A > Dlg.out"]).play("A", &["(Leave)"]),
        "A (B|(Leave))"
    );
    assert_eq!(
        Draft::with(&["A > B", "A > Cnd > C"])
            .script("Cnd", "G.a")
            .play("A", &[]),
        "A B"
    );
}

#[test]
fn unseen_options_run_out_and_then_the_fallback_opens() {
    let draft = Draft::with(&["A > Hub > B > Jmp > Hub", "Hub > C > Hub", "Hub > Done"])
        .script("B.in", "unseen")
        .script("C.in", "seenCounter < 2")
        .script("Done.in", "fallback()");
    assert_eq!(draft.play("A", &["C", "B"]), "A (B|C) C (B|C) B C Done");
}

#[test]
fn a_loop_of_scripts_runs_until_its_condition_lets_go() {
    let draft = Draft::with(&["A > Ins > Cnd > Ins", "Cnd.1 > B"])
        .script("Ins", "G.n++")
        .script("Cnd", "G.n < 500");
    let mut state = draft.state();
    assert_eq!(play(&mut state, "A", &[]), "A B");
    assert_eq!(state.get("G.n"), Some(500.into()));
}

#[test]
fn hubs_that_lead_to_each_other_offer_each_fragment_once() {
    let draft = Draft::with(&["A > Hub1 > Hub2 > Hub1", "Hub1 > B", "Hub2 > C", "Hub2 > B"]);
    assert_eq!(draft.play("A", &["B"]), "A (C|B) B");
}

#[test]
fn a_long_run_of_conditions_is_not_listed_way_by_way() {
    let mut draft = Draft::with(&["A > Cnd0"]);
    for nth in 0..24 {
        let (test, add, next) = (
            format!("Cnd{nth}"),
            format!("Ins{nth}"),
            format!("Cnd{}", nth + 1),
        );
        draft.connect(&test, &add);
        draft.connect(&add, &next);
        draft.connect(&format!("{test}.1"), &next);
        draft = draft.script(&test, "G.n < 20").script(&add, "G.n += 1");
    }
    let mut state = draft.state();
    play(&mut state, "A", &[]);
    assert_eq!(state.get("G.n"), Some(20.into()));

    draft.connect("A", "B");
    let refused = draft.try_load().unwrap_err().to_string();
    assert!(
        refused.contains("too many ways and scripts lie between `A`"),
        "{refused}"
    );
}

#[test]
fn a_conversation_survives_a_new_export_in_which_its_line_is_renamed_and_reworded() {
    let draft = Draft::with(&["A > B > C"]);
    let mut state = draft.state();
    let mut runner = Runner::start(&state, "B").unwrap();
    runner.next(&mut state, &mut NoFunctions).unwrap();
    let saved = runner.save();

    let mut draft = draft
        .set("B", "Text", "Reworded")
        .set("B", "TechnicalName", "Renamed");
    draft.models().reverse();
    let mut state = StoryState::new(Arc::new(draft.load().story), 0);
    let mut runner = Runner::restore(&saved, &mut state, &mut NoFunctions)
        .0
        .unwrap();
    assert_eq!(*runner.line().unwrap().id(), *draft.id_of("Renamed"));
    runner.advance();
    let next = runner.next(&mut state, &mut NoFunctions).unwrap();
    assert!(matches!(next, Some(Beat::Line(line)) if *line.id() == *draft.id_of("C")));
}

#[test]
fn a_way_to_an_object_that_was_not_exported_is_reported_and_ends_the_talk() {
    let mut draft = Draft::with(&["A > B"]);
    let (from, to) = (draft.id_of("A"), draft.id_of("B"));
    draft.models().pop();
    let warnings = draft.load().warnings.to_string();
    assert!(
        warnings.contains(&format!("`A` ({from}) leads to {to}")),
        "{warnings}"
    );
    assert_eq!(draft.play("A", &[]), "A");
}

/// Rooms that note where the player is, each with a fragment and a door to each of `neighbours`.
fn rooms(count: usize, neighbours: impl Fn(usize, usize) -> bool) -> Draft {
    let mut draft = Draft::with(&["A > Ins0"]);
    for from in 0..count {
        let (room, look) = (format!("Ins{from}"), format!("Look{from}"));
        draft.connect(&room, &look);
        draft.connect(&look, &room);
        draft = draft.script(&room, &format!("G.n = {from}; G.m++"));
        for to in (0..count).filter(|to| *to != from && neighbours(from, *to)) {
            let door = format!("Flow{from}to{to}");
            draft.connect(&room, &door);
            draft.connect(&door, &format!("Ins{to}"));
        }
    }
    draft
}

#[test]
fn a_map_of_rooms_is_crossed_by_the_shortest_way() {
    let is_beside = |a: usize, b: usize| (a % 6).abs_diff(b % 6) + (a / 6).abs_diff(b / 6) == 1;
    for (draft, count, rooms_passed) in [
        (rooms(8, |_, _| true), 8, 2),
        (rooms(36, is_beside), 36, 11),
    ] {
        let mut state = draft.state();
        let shown = play(&mut state, "A", &[&format!("Look{}", count - 1)]);
        assert_eq!(shown.matches("Look").count(), 2 * count + 1, "{shown}");
        assert_eq!(state.get("G.n"), Some((count as i32 - 1).into()));
        assert_eq!(state.get("G.m"), Some((7 + rooms_passed).into()));
    }
}

#[test]
fn a_locked_door_on_a_map_still_closes_the_ways_through_it() {
    let mut draft = rooms(7, |_, _| true);
    draft.connect("Ins6", "FlowCellar");
    draft.connect("FlowCellar", "Cellar");
    let mut state = draft.script("FlowCellar.in", "G.a").state();
    assert!(!play(&mut state, "A", &[]).contains("Cellar"));
    state.set("G.a", true).unwrap();
    assert!(play(&mut state, "A", &[]).contains("Cellar"));
}
