//! One talk for many people.

use crate::support::*;
use bevy_greenroom::{ActorId, actor_fact, set_actor_fact};

const SCRIPT: &str = "\
title: Start
whoever: Guard
own_facts: $times
interrupt: resume
---
<<declare $times = 0>>
<<declare $total = 0>>
<<set $times += 1>>
<<set $total += 1>>
Guard: That is {$times} of {$total}.
Guard: Still {$times}.
===
";

/// Anna and Bert offer the talk, and a real `Guard` stands by.
fn yard(script: &str) -> TestGame {
    let game = TestGame::builder().script(script).staged();
    let mut game = game.with(listen::<FactChanged>).build();
    for (name, z) in [("Anna", 1.2), ("Bert", -1.2)] {
        let place = Transform::from_xyz(0.0, 0.0, z);
        let offer = (Talkable::new("Start"), News::default());
        game.world_mut().spawn((Actor::new(name), offer, place));
    }
    game.run_for(seconds(0.5));
    game
}

fn chat(game: &mut TestGame, actor: Entity) -> String {
    game.request(StartConversation::new("Start").with_actor(actor));
    let line = game.line().unwrap();
    game.request(EndConversation::default());
    line
}

fn chat_with(game: &mut TestGame, name: &str) -> String {
    chat(game, game.actor(name))
}

#[test]
fn the_one_who_is_spoken_to_says_the_lines_under_their_own_name_and_is_filmed() {
    let mut game = yard(SCRIPT);
    game.talk_to("Anna");
    game.run_for(seconds(1.0));
    let line = game.on_conversation::<CurrentLine>().unwrap();
    assert_eq!(line.speaker_name(), Some("Anna"));
    assert_eq!(line.actor(), Some(game.actor("Anna")));
    assert!(!has::<ActorHeld>(&game, "Guard"));
    assert_in_frame(&mut game, "Anna");

    let story = game.world().resource::<ActiveStory>().story().unwrap();
    let logged = game.world().resource::<Backlog>().entries().next().unwrap();
    assert_eq!(logged.line(story).unwrap().speaker().unwrap(), "Anna");
}

#[test]
fn each_keeps_their_own_facts_and_shares_the_rest() {
    let mut game = yard(SCRIPT);
    assert_eq!(chat_with(&mut game, "Anna"), "That is 1 of 1.");
    assert_eq!(chat_with(&mut game, "Bert"), "That is 1 of 2.");
    assert_eq!(chat_with(&mut game, "Anna"), "That is 2 of 3.");
    assert_eq!(game.facts().get("times"), Some(0.into()));
    assert!(
        heard::<FactChanged>(&game)
            .iter()
            .all(|it| it.name != "times")
    );

    let bert = game.actor("Bert");
    assert_eq!(actor_fact(game.world(), bert, "times"), Some(1.into()));
    set_actor_fact(game.world_mut(), bert, "times", 10).unwrap();
    assert!(set_actor_fact(game.world_mut(), bert, "times", "ten").is_err());
    assert_eq!(chat_with(&mut game, "Bert"), "That is 11 of 4.");
}

#[test]
fn namesakes_are_told_apart_by_their_ids_even_when_spawned_anew() {
    let mut game = yard(SCRIPT);
    let spawn = |game: &mut TestGame, id| {
        game.world_mut()
            .spawn((Actor::new("Sentry"), ActorId::new(id)))
            .id()
    };
    let (north, south) = (spawn(&mut game, "north"), spawn(&mut game, "south"));
    chat(&mut game, north);
    assert_eq!(chat(&mut game, south), "That is 1 of 2.");
    game.world_mut().despawn(north);
    let north = spawn(&mut game, "north");
    assert_eq!(chat(&mut game, north), "That is 2 of 3.");
}

#[test]
fn the_partner_and_their_facts_outlast_an_interruption_and_a_save() {
    let mut game = yard(SCRIPT);
    chat_with(&mut game, "Bert");
    game.talk_to("Bert");
    game.request(InterruptConversation::default());
    game.talk_to("Bert");
    let save = game.save();

    let mut game = yard(SCRIPT);
    game.restore(&save);
    game.advance();
    assert_eq!(game.transcript().last().unwrap(), "Bert: Still 2.");
}

#[test]
fn own_facts_follow_a_declared_rename() {
    let mut game = yard(SCRIPT);
    chat_with(&mut game, "Anna");
    let save = game.save();

    let story = r#"(version: 1, sources: ["test.yarn"], renamed: (facts: {"times": "visits"}))"#;
    let game = TestGame::builder().file("a.story.ron", story);
    let mut game = game.script(&SCRIPT.replace("$times", "$visits")).build();
    let anna = game.world_mut().spawn(Actor::new("Anna")).id();
    game.restore(&save);
    assert_eq!(actor_fact(game.world(), anna, "visits"), Some(1.into()));
}

#[test]
fn a_mistyped_own_fact_is_found_at_load() {
    let game = yard(&SCRIPT.replace("own_facts: $times", "own_facts: $tims"));
    let findings = game
        .world()
        .resource::<ActiveStory>()
        .diagnostics()
        .to_string();
    assert!(findings.contains("did you mean `times`?"), "{findings}");
}
