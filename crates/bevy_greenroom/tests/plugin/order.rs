//! Requests are acted on in the order in which they were made, wherever they were made.

use crate::support::*;

const STORY: &str = "\
title: Start
---
<<declare $coins = 0>>
<<set $coins = 5>>
Miller: Listen.
<<now>>
Miller: Old talk.
===
title: Fire
---
Miller: The mill is burning!
===
title: Alarm
bark: danger
priority: urgent
---
Fire!
===
";

type Ask = fn(&mut Commands);

#[derive(Debug, Clone, Copy, PartialEq)]
enum From {
    Update,
    Command,
    Observer,
}

/// A game on the line `Old talk.`, some frames after `ask` was called from there.
fn asked(from: From, ask: Ask) -> TestGame {
    let mut game = TestGame::builder()
        .script(STORY)
        .file("two.yarn", "title: Harbour\n---\nSailor: Welcome.\n===\n")
        .with(listen::<StorySaved>)
        .with(listen::<BarkStarted>)
        .with(move |app| {
            app.add_story_command("now", move |_: In<CommandCall>, mut commands: Commands| {
                (from == From::Command).then(|| ask(&mut commands));
            })
            .add_observer(
                move |on: On<LineChanged>, mut commands: Commands, mut done: Local<bool>| {
                    let is_due = from == From::Observer && on.line.text() == "Old talk.";
                    (is_due && !std::mem::replace(&mut *done, true)).then(|| ask(&mut commands));
                },
            );
        })
        .build();
    game.talk_to("Miller");
    game.advance();
    if from == From::Update {
        ask(&mut game.world_mut().commands());
        game.world_mut().flush();
    }
    game.step();
    game.load_until(|world| world.resource::<ActiveStory>().status() != StoryStatus::Loading);
    game.run_for(seconds(0.1));
    game
}

fn from_anywhere(ask: Ask, check: impl Fn(&mut TestGame)) {
    for from in [From::Update, From::Command, From::Observer] {
        println!("from {from:?}");
        check(&mut asked(from, ask));
    }
}

fn end_and_start(commands: &mut Commands) {
    commands.trigger(EndConversation::default());
    commands.trigger(StartConversation::new("Fire"));
}

#[test]
fn a_start_finds_the_player_freed_by_the_end_before_it() {
    from_anywhere(end_and_start, |game| {
        assert_eq!(game.line().as_deref(), Some("The mill is burning!"));
        assert_eq!(game.refused(), []);
    });
}

#[test]
fn an_end_ends_the_start_before_it() {
    let ask: Ask = |commands| {
        end_and_start(commands);
        commands.trigger(EndConversation::default());
    };
    from_anywhere(ask, |game| {
        assert_eq!(game.ended(), [EndReason::Cancelled, EndReason::Cancelled])
    });
}

#[test]
fn a_start_waits_for_the_story_that_was_asked_for_before_it() {
    let ask: Ask = |commands| {
        commands.trigger(LoadStory::new("two.yarn"));
        commands.trigger(StartConversation::new("Harbour"));
    };
    from_anywhere(ask, |game| {
        assert_eq!(game.line().as_deref(), Some("Welcome."))
    });
}

#[test]
fn with_no_story_a_start_or_a_restore_waits_for_one_that_is_asked_for_in_the_same_frame() {
    for is_restore in [false, true] {
        let mut game = TestGame::builder()
            .script(STORY)
            .with(listen::<StoryRestored>)
            .build();
        let path = game
            .world()
            .resource::<ActiveStory>()
            .path()
            .unwrap()
            .clone();
        game.talk_to("Miller");
        let save = game.save();
        game.request(UnloadStory);
        match is_restore {
            true => game.world_mut().trigger(RestoreStory::new(save)),
            false => game.world_mut().trigger(StartConversation::new("Start")),
        }
        game.request(LoadStory::new(path));
        game.load_until(|world| world.resource::<ActiveStory>().status() == StoryStatus::Ready);
        game.run_for(seconds(0.1));
        assert_eq!(game.line().as_deref(), Some("Listen."));
        let reports = heard::<StoryRestored>(&game)
            .iter()
            .map(|it| it.report.to_string());
        assert_eq!(Vec::from_iter(reports), vec![""; usize::from(is_restore)]);
    }
}

#[test]
fn a_start_or_a_bark_after_a_new_game_belongs_to_the_new_game() {
    let ask: Ask = |commands| {
        commands.trigger(ResetStory::default());
        commands.queue(|world: &mut World| {
            let mut millers = world.query_filtered::<Entity, With<Talkable>>();
            let miller = millers.single(world).unwrap();
            world.trigger(PlayBark::new("Alarm", miller));
        });
    };
    from_anywhere(ask, |game| {
        assert_eq!(
            (
                heard::<BarkStarted>(game).len(),
                game.all::<Barking>().len()
            ),
            (1, 1)
        )
    });
    let ask: Ask = |commands| {
        commands.trigger(ResetStory::default());
        commands.trigger(StartConversation::new("Fire"));
    };
    from_anywhere(ask, |game| {
        assert_eq!(game.line().as_deref(), Some("The mill is burning!"))
    });
}

#[test]
fn a_save_holds_what_was_there_before_the_requests_that_follow_it() {
    let save_and_quit: Ask = |commands| {
        commands.trigger(SaveStory::default());
        commands.trigger(ResetStory::default());
    };
    let save_and_end: Ask = |commands| {
        commands.trigger(SaveStory::default());
        commands.trigger(EndConversation::default());
    };
    for ask in [save_and_quit, save_and_end] {
        from_anywhere(ask, |game| {
            assert_eq!(game.line(), None);
            let save = heard::<StorySaved>(game)[0].save.clone();
            game.restore(&save);
            assert_eq!(game.line().as_deref(), Some("Old talk."));
            assert_eq!(game.facts().get("coins"), Some(5.into()));
        });
    }
}

#[test]
fn a_save_holds_a_start_that_the_story_has_made_and_will_not_make_again() {
    let ask: Ask = |commands| {
        commands.trigger(SaveStory::default());
        commands.trigger(StartConversation::new("Fire").queued());
    };
    for (from, next) in [
        (From::Command, Some("The mill is burning!")),
        (From::Update, None),
    ] {
        let mut game = asked(from, ask);
        let save = heard::<StorySaved>(&game)[0].save.clone();
        game.restore(&save);
        game.advance();
        assert_eq!(game.line().as_deref(), next);
    }
}

#[test]
fn a_start_after_a_restore_is_not_ended_by_it() {
    let mut game = TestGame::new(STORY);
    let save = game.save();
    game.world_mut().trigger(RestoreStory::new(save));
    game.request(StartConversation::new("Fire"));
    game.step();
    assert_eq!(game.line().as_deref(), Some("The mill is burning!"));
}

#[test]
fn a_new_game_begins_in_the_next_frame_whatever_was_asked_before_it() {
    let mut game = TestGame::new(STORY);
    game.talk_to("Miller");
    game.world_mut().trigger(SaveStory::default());
    end_and_start(&mut game.world_mut().commands());
    game.world_mut().flush();
    game.request(ResetStory::default());
    assert_eq!(game.ended(), [EndReason::Cancelled, EndReason::Replaced]);
    assert_eq!(game.facts().get("coins"), Some(0.into()));
}

#[test]
fn observers_that_answer_each_other_for_ever_do_not_stall_a_frame() {
    let mut game = TestGame::new(STORY);
    game.add_observer(|_: On<ConversationStarted>, mut commands: Commands| {
        end_and_start(&mut commands)
    });
    game.talk_to("Miller");
    (0..3).for_each(|_| game.step());
    assert_eq!(game.ended().len(), 3);
}
