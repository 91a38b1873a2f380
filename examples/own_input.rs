//! Greenroom with bevy_enhanced_input, in place of the `input` feature.
//!
//! Space talks, goes on and chooses. The arrows move, Backspace goes back, and Tab opens the backlog.

#[path = "shared/yard.rs"]
mod yard;

use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use bevy_greenroom::{
    ButtonLabels, DialogueAction, DialogueButtons, DialogueButtonsPlugin, TalkButtonLabel,
    essentials::*,
};

const STORY: &str = "yard/yard.yarn";

fn main() -> AppExit {
    let greenroom = GreenroomPlugins::new(STORY).build();
    // A game leaves the feature off, and needs no such line. The examples share one build.
    let greenroom = greenroom.disable::<bevy_greenroom::DialogueInputPlugin>();
    App::new()
        .add_plugins((DefaultPlugins, greenroom, plugin))
        .run()
}

fn plugin(app: &mut App) {
    app.add_plugins((EnhancedInputPlugin, DialogueButtonsPlugin::default()))
        .add_input_context::<Talking>()
        .add_systems(Startup, (set_scene, bind))
        .add_systems(
            PreUpdate,
            report
                .after(EnhancedInputSystems::Apply)
                .before(GreenroomSystems::Input),
        );
}

fn set_scene(mut commands: Commands, assets: Res<AssetServer>) {
    yard::spawn(&mut commands, &assets);
    commands.spawn((
        yard::person(&assets, "Player", Vec3::X * -0.75),
        PlayerActor,
    ));
    commands.spawn((
        yard::person(&assets, "Porter", Vec3::X * 0.75),
        Talkable::new("Porter"),
    ));
}

#[derive(Component)]
struct Talking;

#[derive(InputAction)]
#[action_output(bool)]
struct Press;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Point;

/// What one of the game's actions does in dialogue.
#[derive(Component)]
struct Means(&'static [DialogueAction]);

fn bind(
    mut commands: Commands,
    mut talk: ResMut<TalkButtonLabel>,
    mut labels: ResMut<ButtonLabels>,
) {
    use {DialogueAction::*, GamepadButton as Pad, KeyCode as Key};
    let buttons: [(&[DialogueAction], _, _); 11] = [
        (&[Talk, Advance, Select], Key::Space, Pad::South),
        (&[Previous], Key::ArrowUp, Pad::DPadUp),
        (&[Next], Key::ArrowDown, Pad::DPadDown),
        (&[Left], Key::ArrowLeft, Pad::DPadLeft),
        (&[Right], Key::ArrowRight, Pad::DPadRight),
        (&[Back], Key::Backspace, Pad::East),
        (&[Auto], Key::F1, Pad::North),
        (&[Skip], Key::ControlLeft, Pad::RightTrigger),
        (&[SkipRead], Key::F2, Pad::West),
        (&[Backlog], Key::Tab, Pad::LeftTrigger),
        (&[Settings], Key::F3, Pad::Select),
    ];
    let context = commands.spawn(Talking).id();
    for (means, key, button) in buttons {
        let action = (Action::<Press>::new(), Means(means), bindings![key, button]);
        commands.spawn((action, ActionOf::<Talking>::new(context)));
    }
    let stick = (Action::<Point>::new(), Bindings::spawn(Axial::left_stick()));
    commands.spawn((stick, ActionOf::<Talking>::new(context)));
    talk.0 = "Space".into();
    labels.names.insert("skip".into(), "Ctrl".into());
}

fn report(
    presses: Query<(&Action<Press>, &Means)>,
    stick: Single<&Action<Point>>,
    mut buttons: ResMut<DialogueButtons>,
) {
    for (is_down, Means(actions)) in &presses {
        actions.iter().for_each(|&it| buttons.set(it, **is_down));
    }
    buttons.set_axis(DialogueAction::Aim, ***stick);
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_greenroom::{
        DialogueInputPlugin, EndReason, OpenPanel, SubmitText, TextEntry, testing::TestGame,
    };
    use std::time::Duration;

    fn tap(game: &mut TestGame, key: KeyCode) {
        game.run_for(Duration::from_secs(3));
        game.tap(key);
        game.step();
    }

    #[test]
    fn the_whole_box_works_by_the_games_own_keys() {
        let game = yard::test_game(STORY).without_plugin::<DialogueInputPlugin>();
        let mut game = game.with(plugin).build();
        tap(&mut game, KeyCode::KeyE);
        assert_eq!(game.conversation(), None);
        tap(&mut game, KeyCode::Space);
        assert!(game.line().unwrap().ends_with("Name?"));

        tap(&mut game, KeyCode::Tab);
        assert_eq!(game.all::<OpenPanel>().len(), 1);
        tap(&mut game, KeyCode::Backspace);
        assert_eq!(game.all::<OpenPanel>(), []);

        tap(&mut game, KeyCode::Space);
        // In a field, Space is a letter.
        tap(&mut game, KeyCode::Space);
        let entry = game.only::<TextEntry>();
        game.request(SubmitText::new(entry, "Wren"));
        assert!(game.line().unwrap().starts_with("Wren."));

        for key in [KeyCode::Space, KeyCode::ArrowUp, KeyCode::Space] {
            tap(&mut game, key);
        }
        assert_eq!(game.choices().len(), 2, "it waits to be confirmed");
        tap(&mut game, KeyCode::Space);
        assert_eq!(game.line().unwrap(), "Then who am I talking to?");
        tap(&mut game, KeyCode::ControlLeft);
        assert_eq!(game.ended(), [EndReason::Finished]);
    }
}
