//! Typing at a menu.

use greenroom_improvise::*;
use greenroom_story::Beat;
use serde_json::json;

use crate::table::*;

fn typing(table: &Table, typed: &str) -> Matching {
    let Beat::Choices(menu) = table.beat(5) else {
        panic!()
    };
    (table.improviser).match_option(typed, &menu, table.state.story(), &table.locale)
}

fn index(mut matching: Matching) -> Option<usize> {
    wait(|| matching.poll()).map(|found| found.index)
}

fn with_matcher() -> Table {
    let guards = Guards::default().with_banned(Phrases::new(["darn"]));
    Table::with(|tier| Improviser::default().with_matcher(tier).with_guards(guards))
}

#[test]
fn with_no_model_it_goes_by_spelling_among_the_available_options() {
    let mut table = Table::with(|_| Improviser::default());
    for (typed, found) in [
        ("a LOAF", Some(0)),
        ("goodby", Some(2)),
        ("golden key", None),
        ("", None),
    ] {
        assert_eq!(index(typing(&table, typed)), found, "{typed}");
    }
    table.state.set("trusted", true).unwrap();
    assert_eq!(index(typing(&table, "golden key")), Some(1));
}

#[test]
fn with_a_model_it_goes_by_meaning_and_sends_no_hidden_option() {
    let table = with_matcher();
    for (typed, found) in [
        ([0.1, 0.9], Some(2)),
        ([-1.0, -1.0], None),
        ([0.0, 0.0], None),
    ] {
        let matching = typing(&table, "See you");
        let call = table.mock.call();
        assert_eq!(
            call.body["input"],
            json!(["See you", "One loaf, please", "Goodbye for now"])
        );
        let vectors = [(2, [0.0, 1.0]), (0, typed), (1, [1.0, 0.0])];
        let data = vectors.map(|(index, vector)| json!({"index": index, "embedding": vector}));
        call.respond("200 OK", &json!({ "data": data }));
        assert_eq!(index(matching), found);
    }
}

#[test]
fn a_matcher_that_is_late_or_wrong_leaves_it_to_spelling() {
    for body in [
        None,
        Some(json!({"data": [{"embedding": [1.0]}]})),
        Some(json!("no")),
    ] {
        let mut table = with_matcher();
        let matching = typing(&table, "a loaf");
        let call = table.mock.call();
        match &body {
            Some(body) => call.respond("200 OK", body),
            None => table.pass(1000),
        }
        assert_eq!(index(matching), Some(0));
        assert_eq!(table.warnings().len(), 1);
    }
}

#[test]
fn banned_words_are_not_sent_and_dropping_a_matching_hangs_up() {
    let table = with_matcher();
    assert_eq!(index(typing(&table, "darn loaf")), Some(0));
    let matching = typing(&table, "bread");
    let call = table.mock.call();
    assert_eq!(call.body["input"][0], "bread");
    drop(matching);
    call.assert_hung_up();
}
