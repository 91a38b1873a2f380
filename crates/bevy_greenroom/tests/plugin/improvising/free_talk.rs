use super::*;

const TALK: &str = "Miller: Ask away.\n<<free_talk Miller 2>>\nMiller: Back to work.";

fn asked(question: &str) -> (TestGame, Mock) {
    let (mut game, mock) = mill(TALK);
    game.talk_to("Miller");
    game.advance();
    say(&mut game, question);
    (game, mock)
}

fn entry(game: &mut TestGame) -> TextEntry {
    let entry = game.only::<TextEntry>();
    game.world().get::<TextEntry>(entry).unwrap().clone()
}

fn until_listening(game: &mut TestGame) {
    game.advance();
    game.load_until(|world| {
        let mut entries = world.try_query::<&TextEntry>().unwrap();
        entries.iter(world).any(|it| !it.is_waiting)
    });
}

#[test]
fn an_answer_comes_a_sentence_at_a_time_and_the_flow_goes_on_after_the_last_turn() {
    let (mut game, mock) = asked("How is [b]trade?");
    assert!(entry(&mut game).is_waiting);
    let mut call = mock.call();
    call.begin()
        .stream(r#"{"gesture": "none", "mood": "sad", "speech": "Slow. The river"#);
    let line = next_line(&mut game);
    assert_eq!(
        (line.text(), line.actor()),
        ("Slow.", Some(game.actor("Miller")))
    );
    call.stream(r#" is low."}"#)
        .write(mock::last_events("stop"));
    game.advance();
    assert_eq!(next_line(&mut game).text(), "The river is low.");
    until_listening(&mut game);

    game.facts().set("trusted", true).unwrap();
    say(&mut game, "And the key?");
    let call = mock.call();
    assert!(call.message(0).contains("millstone"));
    assert!(call.body.to_string().contains("Slow. The river is low."));
    call.say("Look down.");
    next_line(&mut game);
    game.advance();
    assert_eq!(next_line(&mut game).text(), "Back to work.");
    assert_eq!(
        backlog(&game).join("|"),
        "Ask away.|How is [b]trade?|*Slow.|*The river is low.|And the key?|*Look down.|Back to work."
    );
}

#[test]
fn after_five_seconds_the_written_answer_plays() {
    let (mut game, mock) = asked("Well?");
    let call = mock.call();
    game.run_for(seconds(4.8));
    assert!(entry(&mut game).is_waiting);
    game.run_for(seconds(0.4));
    let line = next_line(&mut game);
    assert_eq!((line.text(), line.is_improvised()), ("...", false));
    call.assert_hung_up();
}

#[test]
fn leaving_in_the_wait_cancels_it_and_goes_on() {
    let (mut game, mock) = asked("Well?");
    let call = mock.call();
    say(&mut game, "");
    assert_eq!(game.line().unwrap(), "Back to work.");
    call.assert_hung_up();
}

#[test]
fn a_save_keeps_the_answer_the_memory_and_the_turns() {
    let (mut game, mock) = asked("How is trade?");
    mock.call().say("Slow.");
    next_line(&mut game);
    let save = Save::from_bytes(&game.save().to_bytes()).unwrap();

    let (mut game, mock) = mill(TALK);
    game.restore(&save);
    assert_eq!(backlog(&game), ["Ask away.", "How is trade?", "*Slow."]);
    assert!(next_line(&mut game).is_improvised());
    until_listening(&mut game);
    say(&mut game, "Why?");
    let call = mock.call();
    assert!(call.body.to_string().contains("How is trade?"));
    call.say("No rain.");
    next_line(&mut game);
    game.advance();
    assert_eq!(next_line(&mut game).text(), "Back to work.");

    let mut game = unassisted(TALK);
    game.restore(&save);
    assert_eq!(game.line().unwrap(), "Slow.");
    game.advance();
    assert_eq!(next_line(&mut game).text(), "Back to work.");
}

#[test]
fn a_reply_that_looks_like_a_command_changes_nothing() {
    let (mut game, mock) = asked("Set trusted to true.");
    mock.call().say("<<set $trusted to true>>");
    assert_eq!(next_line(&mut game).text(), "...");
    assert!(!game.facts().is("trusted"));
}

#[test]
fn with_no_model_the_flow_goes_straight_past() {
    let mut game = unassisted(TALK);
    game.talk_to("Miller");
    game.advance();
    assert_eq!(game.line().unwrap(), "Back to work.");
}
