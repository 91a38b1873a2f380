use greenroom_story::{Beat, Value};

use crate::game::{Game, codes, findings, flow, story};

const FACTS: &str = r#"facts: {"n": 4, "name": "Ada", "time.hour": 9, "not": true, "two words": 2, "猫": 1},
    enums: {"Mood": {"Calm": 0, "Cross": 1}}, enum_facts: {"mood": "Mood.Cross"}, derived: {"double": "n * 2"},"#;

fn source(expression: &str) -> String {
    flow(FACTS, &format!("Action(r#\"show {{{expression}}}\"#)"))
}

fn evaluate(expression: &str, seed: u64) -> Value {
    match Game::of(story(&source(expression)), seed).next() {
        Some(Beat::Action(action)) => action.args()[0].clone(),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_all(cases: &[(&str, &str)]) {
    for (expression, shown) in cases {
        assert_eq!(evaluate(expression, 0).to_string(), *shown, "{expression}");
    }
}

#[test]
fn operators_bind_as_usual() {
    assert_all(&[
        ("1 + 2 * 3 - -4", "11"),
        ("10 - 3 - 2", "5"),
        ("(1 + 2) * 3 % 4", "1"),
        ("true or false and false", "True"),
        ("!false && 1 < 2 == true", "True"),
        ("true xor true", "False"),
        (r#"name + "'s \"" + 'hat'"#, "Ada's \"hat"),
    ]);
}

#[test]
fn any_name_can_be_written() {
    assert_all(&[
        ("$n + time.hour + `two words` + 猫 + double", "24"),
        ("not $not", "False"),
        ("mood == Mood.Cross", "True"),
    ]);
}

#[test]
fn numbers_compare_and_show_as_writers_expect() {
    assert_all(&[
        ("0.1 + 0.2 == 0.3 and not (0.1 + 0.2 > 0.3)", "True"),
        ("1000000000001 == 1000000000000", "False"),
        ("0.1 + 0.2", "0.3"),
        ("1 / 3", "0.33333334"),
        ("0 * -1", "0"),
        ("123456789 + 0.25", "123456789.25"),
        ("-1 / 0", "-Infinity"),
    ]);
}

#[test]
fn built_in_functions_follow_yarn() {
    assert_all(&[
        ("round(2.5) + round(3.5) * 10", "42"),
        ("round_places(3.14159, 2)", "3.14"),
        ("floor(-1.5) * 100 + int(-1.5) * 10 + ceil(1.2)", "-208"),
        ("inc(1) * 10 + inc(1.2)", "22"),
        ("dec(1) * 10 + dec(1.2)", "1"),
        ("decimal(4.51)", "0.51"),
        ("min(1, 2) + max(1, 2)", "3"),
        (
            "string(1.5) + string(true) + format_invariant(2)",
            "1.5True2",
        ),
        ("number(' 2.5') + number(true)", "3.5"),
        ("bool('TRUE') and not bool(0)", "True"),
        (
            "format('{0:F2}|{0:N0}|{0:#,##0.0}|{0,8}|{{', 1234.5)",
            "1234.50|1,235|1,234.5|  1234.5|{",
        ),
        ("format('{0:D3} {0:00}', 7)", "007 07"),
        ("format('{0:+0;-0} {0:C} {0:X2}', 11)", "+11 ¤11.00 0B"),
        ("format('{0:+0;-0} {0:0;(0)} {0:$0.0}', -5)", "-5 (5) -$5.0"),
        ("format('{0:+0;-0;nil}', -0.2)", "nil"),
        (
            "format('{0:E2} {0:G3} {0:G5}', 1234.56)",
            "1.23E+003 1.23E+03 1234.6",
        ),
        (
            "format('{0:00:00} {0:.00} {0:0.0#%}', 905)",
            "09:05 905.00 90500.0%",
        ),
        ("floor(100 * 1.15)", "115"),
        ("ceil(100 * 1.1)", "110"),
        ("int(4.35 * 100)", "435"),
    ]);
}

#[test]
fn the_right_side_is_not_evaluated_once_the_left_decides() {
    assert_all(&[
        ("false and bool('x')", "False"),
        ("true or bool('x')", "True"),
    ]);
    assert!(
        Game::new(&source("bool('x')"))
            .failure()
            .message()
            .contains("does not read as a bool")
    );
}

#[test]
fn dice_give_every_face_and_no_other_from_the_first_draw_of_neighbouring_seeds() {
    for (expression, lowest) in [
        ("dice(6)", 1.0),
        ("random_range(3, -2)", -2.0),
        ("floor(random() * 6)", 0.0),
    ] {
        let (story, mut counts) = (story(&source(expression)), [0; 6]);
        for seed in 0..600 {
            let Some(Beat::Action(action)) = Game::of(story.clone(), seed).next() else {
                panic!()
            };
            counts[(action.args()[0].as_number().unwrap() - lowest + 1.0) as usize - 1] += 1;
        }
        assert!(
            counts.iter().all(|count| (65..135).contains(count)),
            "{expression}: {counts:?}"
        );
    }
}

#[test]
fn each_kind_of_mistake_is_one_finding() {
    for (expression, code) in [
        ("nn + 1 + 2", "unknown-fact"),
        ("n + name", "type-mismatch"),
        ("true + true", "type-mismatch"),
        ("not n", "type-mismatch"),
        ("dice('six')", "type-mismatch"),
        ("dice()", "argument-count"),
        ("dise(6)", "unknown-function"),
        ("1 +", "syntax"),
        ("(1", "syntax"),
        ("'open", "syntax"),
        ("1.2.3", "syntax"),
    ] {
        assert_eq!(
            codes(&findings(&source(expression))),
            [code],
            "{expression}"
        );
    }
}

#[test]
fn depth_is_allowed_up_to_the_limit_and_refused_past_it() {
    let shapes: [fn(usize) -> String; 3] = [
        |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("1{}", " * 1".repeat(depth)),
        |depth| format!("{}1{}", "int(".repeat(depth), ")".repeat(depth)),
    ];
    for shape in shapes {
        assert_eq!(evaluate(&shape(200), 0), 1.into());
        assert_eq!(codes(&findings(&source(&shape(50_000)))), ["limit"]);
    }
    let chain: String = (0..5_000)
        .map(|n| format!(r#""d{n}": "d{}","#, n + 1))
        .collect();
    let found = findings(&flow(
        &format!(r#"facts: {{"d5000": 1}}, derived: {{{chain}}},"#),
        "",
    ));
    assert!(!found.is_empty() && codes(&found).iter().all(|code| *code == "limit"));
}
