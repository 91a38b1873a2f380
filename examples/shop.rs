//! A shop and a quest log that are right across a save. Talk with E, save with F5 and load with F9.

#[path = "shared/yard.rs"]
mod yard;

use bevy::prelude::*;
use bevy_greenroom::prelude::*;

const STORY: &str = "yard/shop.yarn";
const SAVE: &str = "shop.save";

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GreenroomPlugins::new(STORY), plugin))
        .run()
}

fn plugin(app: &mut App) {
    app.add_plugins(shop_and_log)
        .add_systems(Startup, set_scene)
        .add_systems(Update, save_and_load);
}

/// The game's own state, which goes in the same save as the story's.
#[derive(Resource, serde::Serialize, serde::Deserialize, Clone, Default)]
struct Bag(Vec<String>);

#[derive(Component)]
struct QuestLog;

fn shop_and_log(app: &mut App) {
    app.init_resource::<Bag>()
        .add_story_command(
            "give",
            |In(call): In<CommandCall<String>>, mut bag: ResMut<Bag>| {
                bag.0.push(call.args);
            },
        )
        .add_story_function("carries", |In(item): In<String>, bag: Res<Bag>| {
            bag.0.contains(&item)
        })
        .add_save_section(
            "bag",
            |bag: Res<Bag>| bag.clone(),
            |In(saved): In<Option<Bag>>, mut bag: ResMut<Bag>| *bag = saved.unwrap_or_default(),
        )
        .add_observer(|changed: On<StoryChanged>, mut bag: ResMut<Bag>| {
            if *changed == StoryChanged::Reset {
                bag.0.clear();
            }
        })
        .add_systems(Update, show_quests.run_if(on_message::<FactChanged>));
}

/// The log keeps nothing of its own, so no load can leave it stale.
fn show_quests(facts: Res<Facts>, mut log: Single<&mut Text, With<QuestLog>>) {
    let quests = facts.iter().filter(|(name, _)| name.starts_with("quest_"));
    let goals = quests
        .map(|(_, goal)| goal.to_string())
        .filter(|goal| !goal.is_empty());
    log.0 = Vec::from_iter(goals).join("\n");
}

fn set_scene(mut commands: Commands, assets: Res<AssetServer>) {
    yard::spawn(&mut commands, &assets);
    commands.spawn((
        yard::person(&assets, "Player", Vec3::X * -0.75),
        PlayerActor,
    ));
    commands.spawn((
        yard::person(&assets, "Keeper", Vec3::X * 0.75),
        Talkable::new("Shop"),
    ));
    commands.spawn((QuestLog, Text::default(), TextColor::BLACK));
}

fn save_and_load(mut commands: Commands, keys: Res<ButtonInput<KeyCode>>) {
    if keys.just_pressed(KeyCode::F5) {
        commands.trigger(SaveStory::to_file(SAVE));
    } else if keys.just_pressed(KeyCode::F9) {
        commands.trigger(RestoreStory::from_file(SAVE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_greenroom::testing::TestGame;

    fn state(game: &mut TestGame) -> String {
        game.step();
        let (log, coins) = (game.only::<QuestLog>(), game.facts().get("coins").unwrap());
        let (log, bag) = (
            game.world().get::<Text>(log),
            game.world().resource::<Bag>(),
        );
        format!("{coins} {:?} {}", bag.0, log.unwrap().0)
    }

    #[test]
    fn the_purse_the_bag_and_the_log_agree_after_any_load() {
        let shop = || yard::test_game(STORY).with(plugin).build();
        let mut game = shop();
        let mut saves = vec![(game.save(), "5 [] ")];
        game.talk_to("Keeper");
        game.advance();
        game.advance();
        saves.push((game.save(), "5 [] Buy a lamp"));
        game.choose(0);
        saves.push((game.save(), r#"2 ["lamp"] Go down to the cellar"#));
        for (save, expected) in &saves {
            for game in [&mut game, &mut shop()] {
                game.restore(save);
                assert_eq!(state(game), *expected);
            }
        }
        game.request(ResetStory::default());
        assert_eq!(state(&mut game), "5 [] ");
    }
}
