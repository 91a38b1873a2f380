use std::collections::BTreeSet;
use std::sync::Arc;

use greenroom_story::{Call, Locale, StoryState, Value};
use serde_json::json;

use super::draft::{Draft, play, play_with};

fn with_hero() -> Draft {
    let mut draft = Draft::with(&["A > B"]);
    let (hero, sword) = (draft.id_of("ChrHero"), draft.id_of("ChrSword"));
    let stats = [
        ("Luck", "int", json!(3)),
        ("Mood", "float", json!(0.5)),
        ("Holds", "Id", json!(sword)),
    ];
    draft
        .set("A", "Speaker", &hero)
        .template("ChrHero", "Stats", &stats)
        .template("ChrSword", "Item", &[("Price", "int", json!(12))])
}

fn after(script: &str, fact: &str) -> Value {
    let mut state = with_hero().script("A.out", script).state();
    play(&mut state, "A", &[]);
    state.get(fact).unwrap()
}

#[test]
fn operators_bind_and_divide_as_in_c_sharp() {
    for (script, value) in [
        ("G.n = 1 + 2 * 3 - -1", 8),
        ("G.n = 10 - 3 - 2", 5),
        ("G.n = G.m / 2 * 2", 6),
        ("G.n = G.m / 2.0 * 2", 7),
        ("G.n = -G.m / 2", -3),
        ("G.n = 2.9f", 2),
        ("G.n = 20; G.n %= G.m; G.n *= 3; G.n /= 4; G.n--;", 3),
        ("/* G.n = 1; */ G.n = 2; // G.n = 3\r\nG.n += 2", 4),
    ] {
        assert_eq!(after(script, "G.n"), value.into(), "{script}");
    }
    for (script, value) in [
        ("G.b || G.a && G.a", true),
        ("!G.b == G.a", true),
        ("G.b XOR G.b", false),
        ("G.m > 3 AND (G.a OR G.name != \"Bo\")", true),
        ("isInRange(G.m, 1, 7)", true),
        ("speaker == getObj(\"ChrHero\")", true),
    ] {
        assert_eq!(
            after(&format!("G.a = {script}"), "G.a"),
            value.into(),
            "{script}"
        );
    }
    assert_eq!(
        after(r#"G.name += " \"//\" " + G.m"#, "G.name"),
        "Ada \"//\" 7".into()
    );
}

#[test]
fn properties_are_facts_that_start_as_exported() {
    let luck = "ChrHero.Stats.Luck";
    assert_eq!(
        after(r#"incrementProp(speaker, "Stats.Luck")"#, luck),
        4.into()
    );
    assert_eq!(
        after(r#"decrementProp(getObj("ChrHero"), "Stats.Luck", 5)"#, luck),
        (-2).into()
    );
    let halve = r#"setProp(speaker, "Stats.Mood", getProp(speaker, "Stats.Mood") / 2)"#;
    assert_eq!(after(halve, "ChrHero.Stats.Mood"), 0.25.into());
    assert_eq!(
        after(
            r#"G.n = getProp(getProp(speaker, "Stats.Holds"), "Item.Price")"#,
            "G.n"
        ),
        12.into()
    );
    assert_eq!(
        after(r#"G.a = isPropInRange(speaker, "Stats.Luck", 3, 4)"#, "G.a"),
        true.into()
    );
}

#[test]
fn seen_counters_can_be_read_set_and_reset() {
    assert_eq!(after("G.n = getSeenCounter()", "G.n"), 1.into());
    assert_eq!(
        after(
            r#"setSeenCounter("B", 4); G.n = getSeenCounter(getObj("B"))"#,
            "G.n"
        ),
        4.into()
    );
    assert_eq!(
        after("resetAllSeenCounters(); G.a = unseen", "G.a"),
        true.into()
    );
}

#[test]
fn the_draw_that_opens_a_way_is_the_one_that_is_stored() {
    let draft = Draft::with(&["A > Ins > Cnd > One", "Cnd.1 > More"])
        .script("Ins", "G.n = random(1, 3)")
        .script("Cnd", "G.n == 1");
    let story = Arc::new(draft.load().story);
    let runs = (0..60).map(|seed| {
        let mut state = StoryState::new(story.clone(), seed);
        format!(
            "{} {}",
            play(&mut state, "A", &[]),
            state.get("G.n").unwrap()
        )
    });
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(runs)),
        ["A More 2", "A More 3", "A One 1"]
    );
}

#[test]
fn custom_methods_are_called_once_and_instructions_only_on_the_way_taken() {
    let mut draft = Draft::with(&["A > Cnd > B", "Cnd.1 > No", "A > Ins > C"])
        .script("Cnd", r#"(G.a && roll(9) > 0) || roll(6) > 3"#)
        .script("Ins", r#"give(self, "bun")"#);
    draft.json["ScriptMethods"] = json!([
        {"Name": "roll", "ReturnType": "int", "Parameters": [{"Param": "sides", "Type": "int"}]},
        {"Name": "give", "ReturnType": "void", "Parameters": [{"Type": "object"}, {"Type": "string"}]},
    ]);
    for (choice, wanted) in [("B", &["roll 6"][..]), ("C", &["roll 6", "give Ins bun"])] {
        let mut calls = Vec::new();
        let mut game = |call: &Call, _: &mut StoryState| {
            calls.push(
                call.args
                    .iter()
                    .fold(call.name.to_owned(), |all, one| format!("{all} {one}")),
            );
            Ok(if call.name == "roll" {
                5.into()
            } else {
                call.returns.default_value()
            })
        };
        let shown = play_with(
            &mut draft.state(),
            "A",
            &[choice],
            &Locale::default(),
            &mut game,
        );
        assert_eq!(shown, format!("A (B|C) {choice}"));
        assert_eq!(calls, wanted);
    }
}

#[test]
fn a_templates_scripts_are_left_for_the_game_to_run() {
    let scripts = [
        ("Do", "Script_Instruction", json!("G.n = 9")),
        ("If", "Script_Condition", json!("G.n > 1")),
    ];
    let mut state = Draft::with(&["A"]).template("A", "Click", &scripts).state();
    play(&mut state, "A", &[]);
    assert_eq!(state.get("A.Click.If"), Some(false.into()));
    play(&mut state, "A.Click.Do", &[]);
    assert_eq!(state.get("A.Click.If"), Some(true.into()));
}

#[test]
fn a_mistake_in_a_script_names_its_object() {
    let deep = format!("G.n = {}1", "(".repeat(5_000));
    let long = format!("G.n = 1{}", " + 1".repeat(5_000));
    for (script, reason) in [
        ("G.nmae = \"Bo\"", "did you mean `G.name`?"),
        (
            "G.n = true",
            "it has true or false where a number should be",
        ),
        ("G.n = 1 G.m = 2", "`G.m` is where `;` should be"),
        ("G.name = \"open", "a quote is never closed"),
        ("true = false", "only a variable"),
        (&deep, "limit of 200"),
        (&long, "limit of 200"),
    ] {
        let mut draft = Draft::with(&["A"]).script("A.out", script);
        let refused = draft.try_load().unwrap_err().to_string();
        assert!(refused.contains(reason), "{refused}");
        assert!(
            refused.contains(&format!("`A` ({})", draft.id_of("A"))),
            "{refused}"
        );
    }
}

#[test]
fn a_statement_that_cannot_be_carried_over_is_reported_and_the_others_run() {
    for script in [
        r#"setProp(getObj("ChrHero", 2), "Stats.Luck", 1)"#,
        r#"incrementProp(getObj(G.name), "X.Y")"#,
        "print(1)",
    ] {
        let draft = with_hero().script("A.out", &format!("{script}; G.n = 5"));
        assert!(
            draft
                .load()
                .warnings
                .to_string()
                .contains("in an output pin of `A` (0x")
        );
        let mut state = draft.state();
        play(&mut state, "A", &[]);
        assert_eq!(state.get("G.n"), Some(5.into()));
    }
}

#[test]
fn without_script_support_pins_hold_remarks() {
    let mut draft = Draft::with(&["A > B"]).script("B.in", "If she has the key");
    draft.json["Settings"]["set_UseScriptSupport"] = "False".into();
    assert_eq!(draft.play("A", &[]), "A B");
    assert!(
        draft
            .load()
            .warnings
            .to_string()
            .contains("only remarks: `B`")
    );
}

#[test]
fn a_method_may_be_overloaded() {
    let form = |kinds: &[&str]| {
        let parameters = Vec::from_iter(kinds.iter().map(|kind| serde_json::json!({"Type": kind})));
        serde_json::json!({"Name": "give", "ReturnType": "void", "Parameters": parameters})
    };
    let mut draft =
        Draft::with(&["A > Ins > B"]).script("Ins", r#"give("key"); give("coin", 5.5); give(2)"#);
    draft.json["ScriptMethods"] =
        vec![form(&["string"]), form(&["string", "int"]), form(&["int"])].into();
    let mut game = crate::reading::Game::default();
    super::draft::play_with(&mut draft.state(), "A", &[], &Default::default(), &mut game);
    let given = Vec::from_iter(game.calls.into_iter().map(|(_, arguments)| arguments));
    assert_eq!(
        given,
        [
            vec!["key".into()],
            vec!["coin".into(), 5.into()],
            vec![2.into()]
        ]
    );
    assert!(draft.script("Ins", "give(1, 2, 3)").try_load().is_err());
}
