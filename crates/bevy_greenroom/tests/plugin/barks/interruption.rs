use super::*;

fn gossips(policy: &str) -> TestGame {
    with_talks(&format!(
        "title: Gossip\ninterrupt: {policy}\nbridge: Anyway\n---\n\
         Baker: One.\n<<rumour>>\nSmith: Two.\nBaker: Three.\n===\n\
         title: Anyway\n---\nSmith: Anyway.\n===\n\
         title: Stroll\ninterrupt: {policy}\n---\nBaker: Left or right?\n\
         -> Left.\n    Baker: Left it is.\n-> Right.\n    Baker: Right it is.\n===\n"
    ))
}

/// Plays until `line` has just been shown.
#[track_caller]
fn until(game: &mut TestGame, line: &str) {
    for _ in 0..300 {
        if game.transcript().last().is_some_and(|last| last == line) {
            return;
        }
        game.step();
    }
    panic!("`{line}` never came: {:?}", game.transcript());
}

fn gossiping(policy: &str) -> TestGame {
    let mut game = gossips(policy);
    game.request(StartConversation::new("Gossip").overheard());
    until(&mut game, "Smith: Two.");
    game
}

fn said(game: &TestGame) -> String {
    let transcript = game.transcript();
    let lines = transcript
        .iter()
        .filter_map(|row| Some(row.split_once(": ")?.1));
    lines.collect::<Vec<_>>().join(" ")
}

#[test]
fn gossip_that_the_player_butts_in_on_is_taken_up_with_its_bridge_and_repeats_no_effect() {
    let mut game = gossiping("resume");
    game.talk_to("Baker");
    game.run_for(seconds(5.0));
    game.advance();
    game.advance();
    until(&mut game, "Baker: Three.");
    assert_eq!(
        said(&game),
        "One. Two. Can I help? Or can I? Anyway. Two. Three."
    );
    assert_eq!(
        game.transcript()
            .iter()
            .filter(|row| *row == "<<rumour>>")
            .count(),
        1
    );
    assert_eq!(game.all::<PausedConversation>(), []);
}

#[test]
fn every_cause_obeys_every_policy() {
    type Cause = fn(&mut TestGame);
    let causes: [Cause; 5] = [
        |game| game.place("Player", vec3(-30.0, 0.0, 0.0)),
        |game| game.place("Smith", vec3(9.0, 0.0, 0.0)),
        |game| game.talk_to("Baker"),
        |game| bark(game, "Alarm", "Smith"),
        |game| {
            let gossip = game.only::<Background>();
            game.request(InterruptConversation::of(gossip));
        },
    ];
    for (policy, playing, paused) in [("drop", 0, 0), ("resume", 0, 1), ("never", 1, 0)] {
        for (index, cause) in causes.iter().enumerate() {
            let mut game = gossiping(policy);
            cause(&mut game);
            game.step();
            let found = (
                game.all::<Background>().len(),
                game.all::<PausedConversation>().len(),
            );
            assert_eq!(found, (playing, paused), "{policy}, cause {index}");
        }
    }
}

#[test]
fn a_lesser_bark_does_not_interrupt() {
    let mut game = gossiping("drop");
    bark(&mut game, "Greet", "Smith");
    assert_eq!(
        (refusals(&game), game.ended()),
        (vec![BarkRefusal::SpeakerBusy], vec![])
    );
}

#[test]
fn a_paused_talk_waits_for_the_listener_across_a_save() {
    let mut game = gossiping("resume");
    game.place("Player", vec3(-30.0, 0.0, 0.0));
    game.run_for(seconds(10.0));
    assert_eq!(game.holds(), []);
    let save = game.save();

    let mut game = gossips("resume");
    game.restore(&save);
    until(&mut game, "Baker: Three.");
    assert_eq!(said(&game), "Anyway. Two. Three.");
}

#[test]
fn a_paused_talk_is_forgotten_in_time_and_by_a_new_game() {
    for resets in [false, true] {
        let mut game = gossiping("resume");
        game.world_mut()
            .resource_mut::<ConversationSettings>()
            .pause_limit = seconds(5.0);
        game.place("Player", vec3(-30.0, 0.0, 0.0));
        game.step();
        game.only::<PausedConversation>();
        match resets {
            true => game.request(ResetStory::default()),
            false => game.run_for(seconds(6.0)),
        }
        assert_eq!(game.all::<PausedConversation>(), []);
    }
}

#[test]
fn the_players_own_talk_goes_on_from_where_it_was_when_it_is_started_again() {
    let mut game = gossips("resume");
    game.request(StartConversation::new("Gossip"));
    game.advance();
    game.request(InterruptConversation::default());
    game.run_for(seconds(5.0));
    assert_eq!(game.conversation(), None);
    game.request(StartConversation::new("Gossip"));
    game.advance();
    assert_eq!(said(&game), "One. Two. Anyway. Two.");
}

#[test]
fn any_number_of_pairs_talk_at_once() {
    let mut game = gossips("drop");
    for pair in 0..20 {
        let place = Transform::from_xyz(20.0 * pair as f32, 0.0, 50.0);
        let [baker, smith] =
            ["Baker", "Smith"].map(|name| game.world_mut().spawn((Actor::new(name), place)).id());
        game.world_mut().trigger(
            StartConversation::new("Gossip")
                .in_background()
                .with_actor(baker)
                .with_actor(smith),
        );
    }
    game.run_for(seconds(0.5));
    assert_eq!(game.all::<Background>().len(), 20);
    assert!(!game.holds().contains(&Hold::Input));
    game.run_for(seconds(25.0));
    assert_eq!(game.ended(), vec![EndReason::Finished; 20]);
}

#[test]
fn walk_and_talk_holds_nobody_and_takes_a_key_or_silence_for_a_reply() {
    for (key, answer) in [
        (Some(KeyCode::Digit1), "Baker: Left it is."),
        (None, "Baker: Right it is."),
    ] {
        let mut game = gossips("drop");
        game.request(StartConversation::new("Stroll").walking());
        until(&mut game, "offered Left. | Right.");
        game.run_for(seconds(0.5));
        key.inspect(|key| game.press(*key));
        assert_eq!(game.holds(), []);
        until(&mut game, answer);
    }
}

#[test]
fn a_companion_waits_for_a_player_who_walks_off_and_asks_again() {
    let mut game = gossips("resume");
    game.request(StartConversation::new("Stroll").walking());
    game.place("Player", vec3(-9.0, 0.0, 0.0));
    game.run_for(seconds(5.0));
    assert_eq!(game.ended(), [EndReason::Interrupted]);
    game.place("Player", Vec3::ZERO);
    until(&mut game, "Baker: Left or right?");
    let stroll = game.only::<Background>();
    let present = game
        .world()
        .get::<Conversation>(stroll)
        .unwrap()
        .participants();
    assert!(present.includes(game.actor("Player")));
}

#[test]
fn a_line_that_is_said_again_after_an_interruption_does_not_fire_its_event_again() {
    let script = "title: Start\ninterrupt: resume\nbridge: Anyway\n---\n\
        Baker: Look[event=door/] out![pause=9000/] Here[event=crash/] it comes.\n===\n\
        title: Anyway\n---\nBaker: Anyway.\n===";
    for saves in [false, true] {
        let builder = TestGame::builder().script(script);
        let mut game = builder.with(listen::<LineEventReached>).build();
        game.talk_to("Baker");
        game.run_for(seconds(0.5));
        game.request(InterruptConversation::default());
        game.talk_to("Baker");
        if saves {
            let save = game.save();
            game.restore(&save);
        }
        game.advance();
        game.advance();
        let events = heard::<LineEventReached>(&game).iter();
        assert_eq!(Vec::from_iter(events.map(|it| &it.name)), ["door", "crash"]);
    }
}

#[test]
fn a_line_that_is_given_an_id_while_its_bridge_plays_repeats_no_event() {
    let script = "title: Start\ninterrupt: resume\nbridge: Anyway\n---\n\
        Baker: Look[event=door/] out!\n===\ntitle: Anyway\n---\nBaker: Anyway.\n===\n";
    let tagged = script.replace("out!", "out! #line:out");
    for is_saved in [false, true] {
        let game = TestGame::builder().script(script);
        let mut game = game.with(listen::<LineEventReached>).build();
        game.talk_to("Baker");
        game.run_for(seconds(1.0));
        game.request(InterruptConversation::default());
        game.talk_to("Baker");
        assert_eq!(game.line().unwrap(), "Anyway.");
        let save = game.save();
        game.edit_script(&tagged);
        if is_saved {
            game.restore(&save);
        }
        game.advance();
        assert_eq!(game.line().unwrap(), "Look out!");
        game.advance();
        assert_eq!(heard::<LineEventReached>(&game).len(), 1);
    }
}
