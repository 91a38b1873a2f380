//! The game's own commands and functions.

use crate::support::*;
use bevy_greenroom::{ArgumentContext, script::ValueType};

#[derive(Resource, Default)]
struct Basket(Vec<(String, u32)>);

fn shop(script: &str) -> TestGame {
    let set_up = |app: &mut App| {
        app.init_resource::<Basket>()
            .add_story_command(
                "give",
                |In(call): In<CommandCall<(String, u32)>>, mut basket: ResMut<Basket>| {
                    basket.0.push(call.args);
                },
            )
            .add_story_function("carries", |In(item): In<String>, basket: Res<Basket>| {
                basket.0.iter().any(|(carried, _)| *carried == item)
            })
            .add_story_function("crowd", |actors: Query<&Actor>| {
                actors.iter().count() as u32
            })
            .add_story_function("doubled", |In(fact): In<String>, facts: Res<Facts>| {
                facts.get(&fact).and_then(|v| v.as_number()).unwrap() * 2.0
            });
    };
    let mut game = TestGame::builder().script(script).with(set_up).build();
    game.request(StartConversation::new("Start"));
    game
}

#[test]
fn a_command_s_effect_is_seen_by_the_very_next_condition() {
    let game =
        shop("<<give bread 2>>\n<<if carries(\"bread\")>>\nBaker: {crowd()} of us.\n<<endif>>");
    assert_eq!(game.world().resource::<Basket>().0, [("bread".into(), 2)]);
    assert_eq!(game.line().as_deref(), Some("2 of us."));
}

#[test]
fn a_function_can_read_the_facts_that_the_flow_has_just_set() {
    let game = shop("<<declare $n = 1>>\n<<set $n to 21>>\nIt is {doubled(\"n\")}.");
    assert_eq!(game.line().as_deref(), Some("It is 42."));
}

#[test]
fn arguments_that_do_not_fit_fail_the_conversation_and_say_which() {
    for (command, problem) in [
        ("give bread", "argument 2 is missing"),
        (
            "give bread lots",
            "argument 2 should be a number, not `lots`",
        ),
        ("give bread -1", "argument 2 should be a whole number"),
        ("give bread 1 now", "argument 3, `now`, is one too many"),
    ] {
        let game = shop(&format!("<<{command}>>\nNever."));
        let [EndReason::Failed(why)] = &game.ended()[..] else {
            panic!("{command}: {:?}", game.transcript());
        };
        assert!(why.contains(command) && why.contains(problem), "{why}");
    }
}

#[test]
fn a_call_that_does_not_fit_the_function_is_an_error_at_load() {
    let mut game = shop("Hello.");
    game.edit_script("<<if carries()>>\nHello.\n<<endif>>");
    let found = game.world().resource::<ActiveStory>().diagnostics();
    assert!(
        found.iter().any(|d| d.is_error() && d.line() == 3),
        "{found}"
    );
}

#[test]
fn a_function_that_the_game_lacks_fails_the_conversation_with_the_remedy() {
    let game = shop("<<if is_raining()>>\nWet.\n<<endif>>");
    let ended = format!("{:?}", game.ended());
    assert!(
        ended.contains("is_raining") && ended.contains("add_story_function"),
        "{ended}"
    );
}

#[derive(Component)]
struct Kneading(Entity);

fn with_kneading(app: &mut App) {
    app.add_blocking_story_command(
        "knead",
        |In(call): In<BlockingCall<Entity>>, mut commands: Commands| {
            commands.entity(call.task).insert(Kneading(call.args));
        },
    );
}

fn kneading() -> TestGame {
    let script = "<<knead Baker>>\nBaker: Done.";
    let mut game = TestGame::builder()
        .script(script)
        .with(with_kneading)
        .build();
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    game
}

#[test]
fn a_blocking_command_holds_the_flow_until_its_task_is_gone() {
    let mut game = kneading();
    assert_eq!(game.line(), None);
    let task = game.only::<Kneading>();
    assert_eq!(
        game.world().get::<Kneading>(task).unwrap().0,
        game.actor("Baker")
    );
    game.world_mut().despawn(task);
    game.step();
    assert_eq!(game.line().as_deref(), Some("Done."));
}

#[test]
fn ending_the_conversation_stops_its_tasks() {
    let mut game = kneading();
    game.request(EndConversation::default());
    assert!(game.all::<Kneading>().is_empty());
}

#[test]
fn a_fork_talks_over_a_blocking_command_and_joins_it() {
    let flow = r#"(version: 1, talks: [(name: "Start", steps: [
        Fork([[Action("knead Baker")], [Line(id: "during", speaker: "Baker")]]),
        Join,
        Line(id: "after", speaker: "Baker"),
    ])])"#;
    let mut game = TestGame::builder()
        .file("a.flow.ron", flow)
        .file("a.ftl", "during = Watch.\nafter = Done.\n")
        .with(with_kneading)
        .build();
    game.talk_to("Baker");
    assert_eq!(game.line().as_deref(), Some("Watch."));
    game.advance();
    assert_eq!(game.line(), None);
    let task = game.only::<Kneading>();
    game.world_mut().despawn(task);
    game.step();
    assert_eq!(game.line().as_deref(), Some("Done."));
}

/// Something that is in the basket, by its place there.
struct Slot(usize);

impl bevy_greenroom::Argument for Slot {
    const TYPE: Option<ValueType> = Some(ValueType::Text);

    fn from_value(value: &Value, context: &ArgumentContext) -> Result<Self, String> {
        let mut items = context.world().resource::<Basket>().0.iter();
        let place = items.position(|(item, _)| *item == value.to_string());
        place
            .map(Self)
            .ok_or_else(|| format!("should be in the basket, but `{value}` is not"))
    }
}

#[test]
fn a_game_s_own_type_is_an_argument_like_any_other() {
    let set_up = |app: &mut App| {
        app.insert_resource(Basket(vec![("bread".into(), 2), ("bun".into(), 5)]))
            .add_story_function("count", |In(slot): In<Slot>, basket: Res<Basket>| {
                basket.0[slot.0].1
            })
            .add_story_command(
                "eat",
                |In(call): In<CommandCall<Option<Slot>>>, mut basket: ResMut<Basket>| {
                    basket.0[call.args.map_or(0, |slot| slot.0)].1 -= 1;
                },
            );
    };
    let script = "<<eat bun>>\n<<eat>>\n{count(\"bread\")} and {count(\"bun\")}.\n<<eat cake>>";
    let mut game = TestGame::builder().script(script).with(set_up).build();
    game.request(StartConversation::new("Start"));
    assert_eq!(game.line().as_deref(), Some("1 and 4."));

    game.advance();
    let why = "`eat cake`: argument 1 should be in the basket, but `cake` is not";
    assert_eq!(game.ended(), [EndReason::Failed(why.into())]);

    game.edit_script("{count(3)}");
    let found = game.world().resource::<ActiveStory>().diagnostics();
    assert!(found.iter().any(|it| it.is_error()), "{found}");
}

#[test]
fn a_slip_in_a_commands_name_is_warned_of_when_the_story_loads() {
    let set_up = |app: &mut App| _ = app.add_story_command("give_item", |_: In<CommandCall>| {});
    let script = "<<give_item bun>>\n<<give_itme bun>>\nBaker: There.";
    let game = TestGame::builder().script(script).with(set_up).build();
    let found = game.world().resource::<ActiveStory>().diagnostics();
    let found = found.to_string();
    assert_eq!(found.matches("warning").count(), 1, "{found}");
    assert!(
        found.contains("test.yarn:4") && found.contains("`give_item`"),
        "{found}"
    );
}
