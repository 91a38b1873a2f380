//! Settings and state, as an inspector sees them.

use crate::support::*;
use bevy_greenroom::InspectionPlugin;

/// What an inspector needs to show the type of this name.
fn reflected(game: &TestGame, name: &str) -> Option<ReflectComponent> {
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let known = registry.get_with_type_path(&format!("bevy_greenroom::{name}"));
    known?.data().cloned()
}

#[test]
fn an_inspector_reads_the_line_and_changes_a_setting() {
    let inspect = |app: &mut App| _ = app.add_plugins(InspectionPlugin::default());
    let mut game = TestGame::builder().script(CHAT).with(inspect).build();
    game.talk_to("Baker");

    let conversation = game.world().entity(game.conversation().unwrap());
    let line = reflected(&game, "CurrentLine").unwrap();
    assert!(format!("{:?}", line.reflect(conversation).unwrap()).contains("Good morning"));

    let (access, settings) = (
        reflected(&game, "ReadingSettings"),
        game.only::<ReadingSettings>(),
    );
    let entity = game.world_mut().entity_mut(settings);
    let mut settings = access.unwrap().reflect_mut(entity).unwrap();
    *settings.path_mut("auto").unwrap() = true;
    game.run_for(seconds(5.0));
    assert!(game.line().unwrap().starts_with("Since dawn"));
}

#[test]
fn running_state_stays_out_of_scenes_unless_the_game_asks() {
    let game = TestGame::new(CHAT);
    assert!(reflected(&game, "Actor").is_some());
    for name in ["Hold", "ActorHeld", "MoveIntent", "ReadingSettings"] {
        assert!(reflected(&game, name).is_none(), "{name}");
    }
}
