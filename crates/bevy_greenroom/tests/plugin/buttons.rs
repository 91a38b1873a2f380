//! Walking up to someone, and the buttons.

use crate::support::*;
use bevy::input::{ButtonState, mouse::MouseButtonInput};
use leafwing_input_manager::prelude::InputMap;

const LONG: &str = "Baker: This line is long enough to be still typing for a good while yet.";
const MENU: &str = "Baker: Well?\n-> One\n-> Shut <<if false>>\n-> Two\nBaker: Good.";

fn is_revealed(game: &TestGame) -> bool {
    game.on_conversation::<Reveal>().unwrap().is_complete()
}

fn at_menu() -> TestGame {
    let mut game = TestGame::new(MENU);
    game.talk_to("Baker");
    game.advance();
    game.run_for(seconds(0.3));
    game
}

#[test]
fn the_button_talks_to_the_nearest_in_range_and_to_nobody_out_of_it() {
    let mut game = TestGame::new("Baker: Hello.\nSmith: Hello.");
    game.place("Player", vec3(0.2, 0.0, -2.0));
    game.run_for(seconds(0.1));
    let target = |game: &TestGame| game.world().resource::<TalkTarget>().get();
    assert_eq!(target(&game), Some(game.actor("Smith")));

    game.place("Player", vec3(0.2, 0.0, -4.0));
    game.run_for(seconds(0.1));
    game.tap(KeyCode::KeyE);
    assert_eq!((target(&game), game.conversation()), (None, None));
}

#[test]
fn someone_is_found_at_once_in_a_crowd_after_a_teleport() {
    let mut game = TestGame::new(LONG);
    let far = |n: u16| Transform::from_xyz(100.0 + f32::from(n) * 10.0, 0.0, 0.0);
    let spawn = |n| {
        game.world_mut()
            .spawn((Talkable::new("Start"), far(n)))
            .id()
    };
    let crowd = Vec::from_iter((0..1000).map(spawn));
    game.run_for(seconds(0.1));
    game.place("Player", far(700).translation);
    game.step();
    game.step();
    assert_eq!(
        game.world().resource::<TalkTarget>().get(),
        Some(crowd[700])
    );
}

#[test]
fn one_press_starts_the_next_completes_and_the_third_advances() {
    let mut game = TestGame::new(LONG);
    game.tap(KeyCode::KeyE);
    assert!(!is_revealed(&game));
    game.tap(KeyCode::KeyE);
    assert!(is_revealed(&game));
    game.tap(KeyCode::KeyE);
    assert_eq!(game.ended(), [EndReason::Finished]);
}

#[test]
fn the_presses_that_start_and_end_a_conversation_do_nothing_else() {
    #[derive(Resource, Default)]
    struct Jumps(u32);
    fn jump(keys: Res<ButtonInput<KeyCode>>, mut jumps: ResMut<Jumps>) {
        jumps.0 += u32::from(keys.pressed(KeyCode::KeyE));
    }
    let mut game = TestGame::new("Baker: Hi.");
    game.init_resource::<Jumps>()
        .add_systems(Update, jump.run_if(input_is_free))
        .add_systems(FixedUpdate, jump.run_if(input_is_free));

    for _ in 0..2 {
        game.press(KeyCode::KeyE);
        game.run_for(seconds(0.5));
        game.release(KeyCode::KeyE);
    }
    assert_eq!(
        game.transcript(),
        ["started Start", "Baker: Hi.", "ended Finished"]
    );
    assert_eq!(game.world().resource::<Jumps>().0, 0);
    assert!(!game.world().resource::<Held>().input);
}

#[test]
fn mashing_the_advance_button_never_picks_an_option() {
    let mut game = TestGame::new(MENU);
    for _ in 0..60 {
        game.tap(KeyCode::KeyE);
    }
    assert_eq!(game.choices(), ["One", "Two"]);
}

#[test]
fn the_arrows_skip_unavailable_options() {
    let mut game = at_menu();
    for key in [KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter] {
        game.tap(key);
    }
    assert!(game.transcript().contains(&"chose Two".into()));
    assert_eq!(game.line().as_deref(), Some("Good."));
}

#[test]
fn a_number_key_takes_the_option_shown_with_that_number() {
    let mut game = at_menu();
    game.tap(KeyCode::Digit2);
    assert!(game.transcript().contains(&"chose Two".into()));
}

#[test]
fn a_click_advances() {
    let mut game = TestGame::new("Baker: Hi.");
    game.talk_to("Baker");
    game.run_for(seconds(0.5));
    let click = MouseButtonInput {
        button: MouseButton::Left,
        state: ButtonState::Pressed,
        window: game.only::<Window>(),
    };
    game.world_mut().write_message(click);
    game.step();
    assert_eq!(game.ended(), [EndReason::Finished]);
}

#[test]
fn a_gamepad_alone_plays_a_conversation() {
    use GamepadButton::{DPadUp, South};
    let mut game = TestGame::new(MENU);
    let pad = connect_gamepad(&mut game);
    tap_each(&mut game, pad, &[South, South, DPadUp, South, South]);
    assert!(game.transcript().contains(&"chose Two".into()));
    assert_eq!(game.ended(), [EndReason::Finished]);
    assert_eq!(game.world().resource::<TalkButtonLabel>().0, "A");
}

#[test]
fn buttons_can_be_rebound() {
    let mut game = TestGame::new(LONG);
    let bindings = game.only::<InputMap<DialogueAction>>();
    let map = InputMap::new([(DialogueAction::Talk, KeyCode::KeyF)]);
    game.world_mut().entity_mut(bindings).insert(map);
    game.tap(KeyCode::KeyE);
    assert_eq!(game.conversation(), None);
    assert_eq!(game.world().resource::<TalkButtonLabel>().0, "F");
    game.tap(KeyCode::KeyF);
    assert!(game.conversation().is_some());
}

#[test]
fn a_binding_that_is_no_button_is_read_while_the_buttons_are_still() {
    use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
    use leafwing_input_manager::prelude::{InputMap, MouseScrollDirection};
    let mut game = TestGame::new("Baker: One.\nBaker: Two.\nBaker: Three.");
    let (bindings, window) = (
        game.only::<InputMap<DialogueAction>>(),
        game.only::<Window>(),
    );
    let map = InputMap::new([(DialogueAction::Skip, MouseScrollDirection::DOWN)]);
    game.world_mut().entity_mut(bindings).insert(map);
    game.talk_to("Baker");
    for line in ["Two.", "Three."] {
        game.world_mut().write_message(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: -1.0,
            window,
            phase: bevy::input::touch::TouchPhase::Moved,
        });
        game.run_for(seconds(0.1));
        assert_eq!(game.line().unwrap(), line);
    }
}

#[test]
fn whichever_gamepad_is_picked_up_works_unless_the_game_names_one() {
    use GamepadButton::RightTrigger as Skip;
    let mut game = TestGame::new("Baker: One.\nBaker: Two.\nBaker: Three.\nBaker: Four.");
    let [first, second] = [(); 2].map(|()| connect_gamepad(&mut game));
    game.talk_to("Baker");
    tap_each(&mut game, second, &[Skip]);
    tap_each(&mut game, first, &[Skip]);
    assert_eq!(game.line().unwrap(), "Three.");

    let bindings = game.only::<InputMap<DialogueAction>>();
    let map = DialogueAction::default_bindings().with_gamepad(first);
    game.world_mut().entity_mut(bindings).insert(map);
    tap_each(&mut game, second, &[Skip]);
    assert_eq!(game.line().unwrap(), "Three.");
}
