use std::collections::BTreeSet;

use super::{Play, harlowe, load, twee};

#[test]
fn expressions_give_what_they_do_in_harlowe() {
    let sets = r#"(set: $n to 7, $s to "ab", $a to (a: "x", "y", 3), $m to (dm: "hp", 2, "mp", 5), _k to "mp")"#;
    for (expression, value) in [
        ("$n / 2 + 1 * -3", "0.5"),
        ("$n % 4 + 3000000000", "3000000003"),
        ("$s + 'c'", "abc"),
        ("$n is 1 or 7", "true"),
        ("$n > 1 and < 5", "false"),
        ("$n > 1 and it is not 3", "true"),
        ("true or false and false", "false"),
        ("not $a contains 'z'", "true"),
        ("'y' is in $a and $s contains 'b'", "true"),
        ("$a contains all of (a: 'x', 'z')", "false"),
        ("$a's length + $s's length", "5"),
        ("$a's 1st + $a's 2ndlast + last of $s", "xyb"),
        ("$a's ($n - 4) + 1", "4"),
        ("$a - (a: 'x') + (a: ...(range: 1, 2))", "y, 3, 1, 2"),
        ("$m's hp + $m's (_k)", "7"),
        (
            "(round: 2.5) + (max: 1, 4, 2) + (abs: -1) + (num: '10')",
            "18",
        ),
        ("(cond: $n < 3, 'a', $n < 9, 'b', 'c')", "b"),
        (
            "(upperfirst: $s) + (str: 1, 2) + (joined: '-', ...$a)",
            "Ab12x-y-3",
        ),
        ("(nth: 4, 'a', 'b', 'c')", "a"),
        ("$never is 0", "true"),
    ] {
        assert_eq!(
            harlowe(&format!("{sets}(print: {expression})")).read(),
            value,
            "{expression}"
        );
    }
}

#[test]
fn an_else_follows_its_if_over_rows_and_text() {
    let text = "(if: $n is 1)[A]\n(else-if: $n is 2)[B]\nThen.\n(elseIf: $n is 3)[C] (else:)[D]\n(unless: $n is 1)[E]";
    let read = |n| harlowe(&format!("(set: $n to {n}){text}")).read();
    assert_eq!(
        [1, 2, 3, 4].map(read),
        [
            "A / Then.",
            "B / Then. / E",
            "Then. / C / E",
            "Then. / D / E"
        ]
    );
}

#[test]
fn a_set_below_the_links_runs_on_entry() {
    let mut play = harlowe("[[On]]\n(set: $n to it + 1)(put: $n * 2 into $m)\n:: On\n$m");
    assert_eq!(play.read(), "[On]");
    assert_eq!(play.state.get("n"), Some(1.into()));
    assert_eq!(play.take(&["On"]), "2");
}

#[test]
fn a_link_that_stays_plays_its_hook_and_offers_the_rest_again() {
    let mut play = harlowe(
        "(link: 'Ask')[Mae: No. (link: 'Why?')[Mae: Because.]]\n(link-repeat: 'Knock')[(set: $n to it + 1)$n!]\n[[Go]]\n:: Go\nGone.",
    );
    assert_eq!(play.take(&["Ask"]), "<Mae> No. / [Knock|Go|Why?]");
    assert_eq!(play.take(&["Knock", "Knock"]), "2! / [Knock|Go|Why?]");
    assert_eq!(play.take(&["Go"]), "Gone.");
}

#[test]
fn a_page_with_no_way_out_does_not_hold_the_player() {
    let mut play = harlowe("(link-repeat: 'Knock')[Nothing.]");
    assert_eq!(play.take(&["Knock"]), "Nothing.");
    assert!(play.runner.is_over());
}

#[test]
fn a_goto_drops_the_links_above_it() {
    assert_eq!(
        harlowe("Hi.\n[[Start]](goto: 'B')Never.\n:: B\n(link-goto: 'Back', 'St' + 'art')").read(),
        "Hi. / [Back]"
    );
}

#[test]
fn a_click_is_offered_once_its_words_have_been_shown() {
    let mut play = harlowe(
        "A box.(if: false)[ A cat.]\n(click: 'box')[In it is a key.](click: 'key')[Brass.](click: 'cat')[No.]\n[[Start]]",
    );
    assert_eq!(play.read(), "A box. / [Start|box]");
    assert_eq!(play.take(&["box"]), "In it is a key. / [Start|key]");
    assert_eq!(play.take(&["key"]), "Brass. / [Start]");
    assert_eq!(play.take(&["Start"]), "A box. / [Start|box]");
}

#[test]
fn replacing_a_hook_takes_its_links_and_showing_one_plays_it() {
    let text = "|ask>[(link: 'A')[(replace: ?ask)[Mae: A. (show: ?end)]] (display: 'B')]\n|end)[[[Start]]]\n(link: 'C')[]\n:: B\n(link: 'B')[]";
    assert_eq!(harlowe(text).read(), "[A|B|C]");
    assert_eq!(harlowe(text).take(&["A"]), "<Mae> A. / [C|Start]");
}

#[test]
fn a_displayed_passage_joins_the_line_and_the_menu_and_is_no_visit() {
    let mut play = harlowe(
        "(set: _n to 2, $p to 'Part')I see (display: $p) here.\n:: Part\n_n [[cats->Count]]\n:: Count\n(print: (count: (history:), 'Part')) (print: (history:))",
    );
    assert_eq!(play.read(), "I see 2 cats here. / [cats]");
    assert_eq!(play.take(&["cats"]), "0 Start");
}

#[test]
fn visits_and_history_count_as_in_harlowe() {
    let mut play = harlowe(
        "(print: visits) (print: (history:) contains 'Start') (print: (history:)'s length)\n[[B]]\n:: B\n(link-goto: 'Back', (history:)'s last)",
    );
    assert_eq!(play.read(), "1 false 0 / [B]");
    assert_eq!(play.take(&["B", "Back"]), "2 true 2 / [B]");
}

#[test]
fn startup_plays_once_and_headers_and_footers_on_every_page() {
    let mut play = harlowe(
        "Body $n.\n:: S [startup]\n(set: $n to (random: 3, 3))Once.\n:: H [header]\n(print: (passage:)'s name)\n:: F [footer]\n[[Again->Start]]",
    );
    assert_eq!(play.read(), "Once. / Start / Body 3. / [Again]");
    assert_eq!(play.take(&["Again"]), "Start / Body 3. / [Again]");
}

#[test]
fn each_link_of_a_loop_keeps_its_own_item() {
    let mut play = harlowe("(for: each _x where it > 1, 1, 2, 3)[(link: (str: _x))[Got _x.]]");
    assert_eq!(play.take(&["3"]), "Got 3. / [2]");
}

#[test]
fn a_variable_before_a_hook_is_a_test_or_a_style() {
    assert_eq!(
        harlowe("(set: $no to false, $red to (colour: red))$no[A](else:)[B] $red[C]").read(),
        "B C"
    );
}

#[test]
fn chance_reaches_every_outcome_and_follows_the_seed() {
    let story = std::sync::Arc::new(
        load(&[(
            "a.twee",
            &twee("Harlowe", "(either: 'a', 'b', 'c')(random: 1, 2)"),
        )])
        .story,
    );
    let read = |seed| Play::new(story.clone(), seed).read();
    assert!(
        BTreeSet::from_iter((0..80).map(read))
            .iter()
            .eq(["a1", "a2", "b1", "b2", "c1", "c2"])
    );
    assert_eq!(read(5), read(5));
}

#[test]
fn a_timer_that_leaves_waits_until_no_link_is_left() {
    let text = "(after: 2s)[Soon.]\n(link: 'Wait')[]\n(live: 5s)[(goto: 'Late')]\n:: Late\nLate.";
    assert_eq!(harlowe(text).read(), "Soon. / [Wait]");
    assert_eq!(harlowe(text).take(&["Wait"]), "Late.");
}
