use super::*;
use crate::dialogue::screen::labelled;

const PRICE: &str =
    "Miller: A sack is[event=till/] 3 pennies. #improvise #line:price\nMiller: Next!";
const WRITTEN: &str = "A sack is 3 pennies.";
const WORDED: &str = "That sack will cost you 3 pennies.";

#[test]
fn a_worded_line_is_marked_has_no_recording_and_fires_the_writers_events() {
    let (mut game, mock) = mill(PRICE);
    game.talk_to("Miller");
    let call = mock.call();
    assert!(
        call.message(0).contains("You run the mill")
            && !call.body.to_string().contains("millstone")
    );
    call.reply(&format!(
        r#"{{"gesture": "nod", "mood": "happy", "speech": "{WORDED}"}}"#
    ));
    let line = next_line(&mut game);
    assert_eq!(
        (line.text(), line.tag("mood"), line.tag("gesture")),
        (WORDED, Some("happy"), Some("nod"))
    );
    assert!(line.is_improvised() && line.actor() == Some(game.actor("Miller")));
    game.run_for(seconds(0.3));
    labelled(&mut game, "Improvised by a language model");
    assert!((1..WORDED.len()).contains(&game.on_conversation::<Reveal>().unwrap().shown()));

    game.advance();
    assert_eq!(heard::<LineEventReached>(&game).len(), 1);
    assert!(heard::<VoiceStarted>(&game).is_empty());
    assert_eq!(backlog(&game), [&format!("*{WORDED}"), "Next!"]);
}

#[test]
fn a_load_shows_the_same_words_with_or_without_a_model() {
    let (mut game, mock) = mill(PRICE);
    game.talk_to("Miller");
    mock.call().say(WORDED);
    next_line(&mut game);
    let save = game.save();
    for mut game in [game, unassisted(PRICE)] {
        game.restore(&save);
        assert_eq!(game.line().unwrap(), WORDED);
        assert_eq!(backlog(&game), [format!("*{WORDED}")]);
    }
}

#[test]
fn after_a_second_the_written_line_plays_with_its_recording() {
    let (mut game, mock) = mill(PRICE);
    game.talk_to("Miller");
    let call = mock.call();
    game.run_for(seconds(0.9));
    assert_eq!(game.line(), None);
    game.run_for(seconds(0.2));
    assert_eq!(game.line().unwrap(), WRITTEN);
    assert_eq!(heard::<VoiceStarted>(&game).len(), 1);
    call.assert_hung_up();
}

#[test]
fn the_next_line_is_asked_for_while_the_one_before_is_read() {
    let (mut game, mock) = mill(&format!("Miller: Morning.\n{PRICE}"));
    game.talk_to("Miller");
    let call = mock.call();
    assert!(call.body.to_string().contains("Morning."));
    game.run_for(seconds(10.0));
    call.say(WORDED);
    game.advance();
    assert_eq!(next_line(&mut game).text(), WORDED);
}

#[test]
fn a_failing_server_costs_one_warning_and_the_story_is_the_same() {
    let play = |game: &mut TestGame| {
        for _ in 0..2 {
            next_line(game);
            game.advance();
        }
        game.talk_to("Miller");
        assert_eq!(game.line().unwrap(), WRITTEN);
        game.transcript()
    };
    let ((mut game, mock), mut plain) = (mill(PRICE), unassisted(PRICE));
    warnings();
    game.talk_to("Miller");
    plain.talk_to("Miller");
    mock.call()
        .write("HTTP/1.1 500 Oops\r\nContent-Length: 0\r\n\r\n");
    assert_eq!(play(&mut game), play(&mut plain));
    assert_eq!(warnings().len(), 1);
}

#[test]
fn every_exit_cancels_the_request() {
    type Exit = fn(&mut TestGame);
    let exits: [Exit; 7] = [
        |game| game.request(EndConversation::default()),
        |game| game.despawn("Miller"),
        |game| game.place("Player", Vec3::X * -30.0),
        |game| game.request(ResetStory::default()),
        |game| game.request(UnloadStory),
        |game| game.request(SkipLines::to_choice()),
        |game| drop(game.world_mut().remove_resource::<Improvising>()),
    ];
    for script in [PRICE.into(), format!("Miller: Morning.\n{PRICE}")] {
        for exit in exits {
            let (mut game, mock) = mill(&script);
            game.talk_to("Miller");
            let call = mock.call();
            exit(&mut game);
            game.run_for(seconds(0.1));
            call.assert_hung_up();
        }
    }
}

#[test]
fn a_bark_is_worded_for_whoever_says_it_or_falls_back() {
    for (is_answered, words) in [(true, "A fine day to you."), (false, "Good day.")] {
        let (mut game, mock) = mill(PRICE);
        listen::<BarkStarted>(&mut game);
        game.request(PlayBark::new("Greet", game.actor("Miller")));
        let call = mock.call();
        assert!(call.message(0).contains("You run the mill"));
        match is_answered {
            true => call.say(words),
            false => game.run_for(seconds(1.1)),
        }
        game.load_until(|world| !world.resource::<Heard<BarkStarted>>().is_empty());
        let line = &heard::<BarkStarted>(&game)[0].line;
        assert_eq!((line.text(), line.is_improvised()), (words, is_answered));
        game.run_for(seconds(5.0));
        assert_eq!(game.all::<Barking>(), []);
    }
}

#[test]
fn typing_at_a_menu_offers_an_option_and_takes_none() {
    let (mut game, _mock) = mill("Miller: Well?\n-> Goodbye.\n-> One loaf, please.\nMiller: So.");
    game.talk_to("Miller");
    game.advance();
    labelled(&mut game, "Say something else");
    game.tap(KeyCode::Tab);
    say(&mut game, "Xyzzy");
    let entry = game.only::<TextEntry>();
    assert!(game.world().get::<TextEntry>(entry).unwrap().is_refused);
    say(&mut game, "not one loaf");
    game.run_for(seconds(1.0));
    assert_eq!(
        game.on_conversation::<Selection>().unwrap().highlighted,
        Some(1)
    );
    game.tap(KeyCode::Enter);
    assert!(
        game.transcript()
            .contains(&"chose One loaf, please.".into())
    );
}
