//! What a Twine story shares with the game and with other sources.

use greenroom_import::StoryLoader;
use greenroom_story::{Beat, Call, Runner, StoryState, Value, ValueType};

use super::{Play, harlowe, load, sugarcube, twee};

#[test]
fn the_game_has_the_starting_values_before_any_talk_and_may_change_them() {
    let mut play = sugarcube(
        "$gold, $hero.name, <<= $bag[1]>>\n:: StoryInit\n<<set $gold to 5, $hero to {name: 'Ada'}, $bag to ['map']>>",
    );
    let facts = ["gold", "hero.name", "bag"].map(|it| play.state.get(it).unwrap());
    assert_eq!(facts, [Value::from(5), "Ada".into(), "map".into()]);
    play.state.set("gold", 9).unwrap();
    play.state.set("bag", "map, key").unwrap();
    assert_eq!(play.read(), "9, Ada, key");
}

#[test]
fn an_unknown_macro_is_a_command_with_typed_arguments_and_one_warning() {
    for text in [
        twee("Harlowe", "(give: 'rye loaf', 1 + 1)(give: 'a', 1)"),
        twee("SugarCube", "<<give 'rye loaf' `1 + 1`>><<give a 1>>"),
    ] {
        let loaded = load(&[("a.twee", &text)]);
        assert!(
            loaded
                .warnings
                .iter()
                .map(|it| it.code())
                .eq(["unknown-macro"])
        );
        let mut play = Play::new(loaded.story, 1);
        let Ok(Some(Beat::Action(action))) = play
            .runner
            .next(&mut play.state, &mut greenroom_story::NoFunctions)
        else {
            panic!("no command");
        };
        assert_eq!(
            (action.name(), action.args()),
            ("give", &[Value::from("rye loaf"), 2.into()][..])
        );
    }
}

#[test]
fn an_input_has_its_default_and_tells_the_game() {
    assert_eq!(
        sugarcube("<<textbox '$name' 'Ada'>>$name").read(),
        "!textbox $name Ada / Ada"
    );
    assert_eq!(
        harlowe("(set: $name to (prompt: 'Who?', 'Ada'))$name").read(),
        "!prompt $name Who? Ada / Ada"
    );
}

#[test]
fn the_games_facts_and_functions_are_its_own() {
    let mut loader = StoryLoader::new("a.twee");
    loader
        .declare_fact("hour", 8)
        .declare_function("price", &[ValueType::Text], ValueType::Number);
    loader.supply_from(&[(
        "a.twee",
        ":: StoryInit\n<<set $hour to 12>>\n:: Start\n<<= $hour + price('bun')>>",
    )]);
    let mut play = Play::new(loader.finish().unwrap().story, 1);
    play.runner
        .next(&mut play.state, &mut |_: &Call, _: &mut StoryState| {
            Ok(3.into())
        })
        .unwrap();
    assert_eq!(play.shown().unwrap(), "11");
}

#[test]
fn twine_and_yarn_share_facts_and_go_to_each_other() {
    let loaded = load(&[
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.yarn", "a.twee"])"#,
        ),
        (
            "a.yarn",
            "title: Shop\n---\n<<declare $gold = 4>>\n<<declare $debt = 2>>\n<<jump Mill>>\n===\ntitle: Home\n---\n{$gold}\n===\n",
        ),
        (
            "a.twee",
            ":: Mill\n(set: $gold to it + 1)You owe $debt.\n[[Home]]",
        ),
    ]);
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    let mut play = Play::new(loaded.story, 1);
    play.runner = Runner::start(&play.state, "Shop").unwrap();
    assert_eq!(play.read(), "You owe 2. / [Home]");
    assert_eq!(play.take(&["Home"]), "5");
}

#[test]
fn the_examples_ferry_can_be_crossed() {
    let loaded = load(&[("a.twee", include_str!("../../../../../assets/ferry.twee"))]);
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    let mut play = Play::new(loaded.story, 1);
    assert!(
        play.take(&["Turn out your pockets"])
            .starts_with("You have one penny and an apple.")
    );
    assert!(
        play.take(&["Would you take an apple?", "Done.", "Pay him."])
            .starts_with("He poles you over")
    );
    assert_eq!(play.state.get("pennies"), Some(0.into()));
}
