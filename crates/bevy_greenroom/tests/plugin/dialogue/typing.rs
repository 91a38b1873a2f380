//! The player typing an answer.

use super::{screen::*, script, speak, talking, translated};
use crate::support::*;
use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    input_focus::{InputDispatchPlugin, InputFocusPlugin},
    ui_widgets::EditableTextInputPlugin,
    window::Ime,
};
use bevy_greenroom::{SubmitText, TextEntry, testing::TestGameBuilder};

const ASK: &str = "<<declare $name = \"Robin\">>\nBaker: Name? #line:ask\n<<type_answer name 8>>\nBaker: Hello, {$name}.";

fn with_field(app: &mut App) {
    with_layout(app);
    app.add_plugins((
        InputFocusPlugin,
        InputDispatchPlugin,
        EditableTextInputPlugin,
    ));
}

fn asked(game: TestGameBuilder) -> TestGame {
    let mut game = talking(game);
    game.advance();
    game.run_for(seconds(0.3));
    game
}

fn submit(game: &mut TestGame, text: &str) {
    let entry = game.only::<TextEntry>();
    game.request(SubmitText::new(entry, text));
}

fn entry(game: &mut TestGame) -> TextEntry {
    let entry = game.only::<TextEntry>();
    game.world().get::<TextEntry>(entry).unwrap().clone()
}

fn strike(game: &mut TestGame, key_code: KeyCode, logical_key: Key) {
    let window = game.only::<Window>();
    for state in [ButtonState::Pressed, ButtonState::Released] {
        game.world_mut().write_message(KeyboardInput {
            key_code,
            text: match &logical_key {
                Key::Character(letter) => Some(letter.clone()),
                _ => None,
            },
            logical_key: logical_key.clone(),
            state,
            repeat: false,
            window,
        });
        game.step();
    }
}

fn enter(game: &mut TestGame) {
    strike(game, KeyCode::Enter, Key::Enter);
    game.run_for(seconds(0.1));
}

#[test]
fn letters_that_are_shortcuts_elsewhere_spell_a_name() {
    use KeyCode::*;
    let mut game = asked(script(ASK).with(with_field));
    text(&mut game, "Name?");
    for (key, letter) in [
        (KeyF, "F"),
        (KeyL, "l"),
        (KeyO, "o"),
        (KeyE, "e"),
        (KeyX, "x"),
    ] {
        strike(&mut game, key, Key::Character(letter.into()));
    }
    strike(&mut game, Backspace, Key::Backspace);
    enter(&mut game);
    assert_eq!(game.line().unwrap(), "Hello, Floe.");
    assert_eq!(game.all::<OpenPanel>(), []);
    assert!(!game.world().resource::<ReadingSettings>().auto);
}

#[test]
fn a_space_that_is_still_held_takes_no_room_in_the_field() {
    let mut game = asked(script(ASK).with(with_field));
    let window = game.only::<Window>();
    for _ in 0..9 {
        game.world_mut().write_message(KeyboardInput {
            key_code: KeyCode::Space,
            logical_key: Key::Space,
            text: Some(" ".into()),
            state: ButtonState::Pressed,
            repeat: true,
            window,
        });
        game.step();
    }
    strike(&mut game, KeyCode::KeyA, Key::Character("A".into()));
    enter(&mut game);
    assert_eq!(game.line().unwrap(), "Hello, A.");
}

#[test]
fn an_input_method_composes_and_its_enter_does_not_submit() {
    let mut game = asked(script(ASK).with(with_field));
    let window = game.only::<Window>();
    assert!(game.world().get::<Window>(window).unwrap().ime_enabled);
    let (value, cursor) = ("はな".into(), Some((6, 6)));
    game.world_mut().write_message(Ime::Preedit {
        window,
        value,
        cursor,
    });
    game.step();
    enter(&mut game);
    assert_eq!(game.line(), None);
    game.world_mut().write_message(Ime::Commit {
        window,
        value: "花".into(),
    });
    game.step();
    enter(&mut game);
    assert_eq!(game.line().unwrap(), "Hello, 花.");
    assert!(!game.world().get::<Window>(window).unwrap().ime_enabled);
}

#[test]
fn a_gamepad_alone_spells_a_name() {
    use GamepadButton::*;
    let mut game = asked(script(ASK).with(with_field));
    let pad = connect_gamepad(&mut game);
    game.run_for(seconds(0.3));
    // B, a slip that is erased, the next page, a, and Done.
    tap_each(
        &mut game,
        pad,
        &[DPadRight, South, South, East, DPadLeft, DPadUp, South],
    );
    tap_each(
        &mut game,
        pad,
        &[DPadDown, DPadLeft, South, DPadUp, DPadLeft, South],
    );
    assert_eq!(game.line().unwrap(), "Hello, Ba.");
}

#[test]
fn a_finger_spells_a_name() {
    let mut game = talking(script(ASK).with(with_field));
    for _ in 0..2 {
        touch(&mut game, &[vec2(640.0, 100.0)]);
    }
    game.run_for(seconds(0.3));
    for label in ["J", "O", "Done"] {
        let at = middle_of(&mut game, label);
        touch(&mut game, &[at]);
    }
    game.run_for(seconds(0.1));
    assert_eq!(game.line().unwrap(), "Hello, JO.");
}

#[test]
fn mashing_enter_through_the_question_does_not_answer_it() {
    let mut game = talking(script(ASK).with(with_field));
    for _ in 0..3 {
        enter(&mut game);
    }
    assert_eq!(entry(&mut game).text, "Robin");
}

#[test]
fn what_is_typed_stays_one_line_of_text_within_the_limit() {
    let accents = format!("e{}", "\u{301}".repeat(500));
    for (typed, kept) in [
        ("[b]{$x}", "[b]{$x}"),
        ("  a\n\tb\u{7} ", "a b"),
        ("Bartholomew", "Bartholo"),
        (&accents, &accents[..63]),
    ] {
        let mut game = asked(script(ASK));
        submit(&mut game, " ");
        submit(&mut game, typed);
        assert_eq!(game.line().unwrap(), format!("Hello, {kept}."));
    }
}

#[test]
fn a_number_is_asked_for_again_until_it_is_one() {
    let mut game = asked(script(
        "<<declare $bid = 1>>\nBid?\n<<type_answer $bid>>\n{$bid + 1}",
    ));
    submit(&mut game, "lots");
    assert!(entry(&mut game).is_refused);
    submit(&mut game, "41");
    assert_eq!(game.line().unwrap(), "42");
}

#[test]
fn a_save_or_a_change_of_language_keeps_the_question() {
    let game = || translated(ASK, "de", "ask = Wie heißt du?");
    let save = asked(game()).save();
    let mut game = game().build();
    game.restore(&save);
    speak(&mut game, "de");
    assert_eq!(entry(&mut game).prompt.unwrap().text(), "Wie heißt du?");
    submit(&mut game, "Jo");
    assert_eq!(game.line().unwrap(), "Hello, Jo.");
}

#[test]
fn a_skip_stops_at_the_question_and_the_background_passes_it() {
    let mut game = talking(script(ASK));
    game.request(SkipLines::to_choice());
    game.run_for(seconds(0.2));
    submit(&mut game, "Jo");
    game.run_for(seconds(0.2));
    assert_eq!(game.line().unwrap(), "Hello, Jo.");

    let mut game = script(ASK).build();
    game.request(StartConversation::new("Start").in_background());
    game.run_for(seconds(8.0));
    assert_eq!(game.ended(), [EndReason::Finished]);
}

#[test]
fn a_mistyped_fact_is_found_at_load_and_ends_the_talk() {
    let game = asked(script(&ASK.replace("answer name", "answer nmae")));
    let findings = game
        .world()
        .resource::<ActiveStory>()
        .diagnostics()
        .to_string();
    assert!(findings.contains("did you mean `name`?"), "{findings}");
    assert!(matches!(game.ended()[..], [EndReason::Failed(_)]));
}
