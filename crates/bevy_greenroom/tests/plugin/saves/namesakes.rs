//! Actors who share a name get their own conversations back.

use super::*;
use bevy_greenroom::{ActorId, RestoreAmended};

const STORY: &str = "\
title: Start
---
<<declare $met = false>>
Guard: Halt.
===
title: Gossip
interrupt: resume
---
Guard: Cold night.
Cook: It is.
<<jump Gossip>>
===
title: Greet
bark: greeting
when: always
remember: $met
---
Hello.
===
title: Greet
when: $met
---
You again.
===
";

/// Which pair an actor is of, for the test alone.
#[derive(Component, Debug, PartialEq, Clone, Copy)]
struct Post(usize);

fn empty_town() -> TestGame {
    let mut game = TestGame::builder()
        .script(STORY)
        .frame_rate(10)
        .without_cast();
    game = game
        .with(listen::<RestoreAmended>)
        .with(listen::<BarkStarted>);
    let mut game = game.build();
    game.world_mut().spawn((Actor::new("Player"), PlayerActor));
    game
}

fn spawn(game: &mut TestGame, name: &str, post: usize, x: f32) -> Entity {
    let place = Transform::from_xyz(x, 0.0, if name == "Cook" { 1.0 } else { -1.0 });
    game.world_mut()
        .spawn((Actor::new(name), place, Post(post)))
        .id()
}

fn spawn_pair(game: &mut TestGame, post: usize) -> [Entity; 2] {
    ["Guard", "Cook"].map(|name| spawn(game, name, post, post as f32 * 30.0))
}

/// The player talks to the guard at post 0, and every other pair gossips.
fn busy_town(posts: usize) -> TestGame {
    let mut game = empty_town();
    for post in (0..posts).rev() {
        let [guard, cook] = spawn_pair(&mut game, post);
        game.world_mut().trigger(match post {
            0 => StartConversation::new("Start").with_actor(guard),
            _ => StartConversation::new("Gossip")
                .with_actor(guard)
                .with_actor(cook)
                .in_background(),
        });
    }
    game.step();
    game
}

/// The posts of each conversation's actors, the player's first.
fn casts(game: &mut TestGame) -> Vec<Vec<usize>> {
    let mut all = game.all::<Conversation>();
    all.sort_by_key(|&it| Some(it) != game.conversation());
    let world = game.world();
    let posts = |it| {
        let actors = world
            .get::<Conversation>(it)
            .unwrap()
            .participants()
            .entities();
        Vec::from_iter(actors.filter_map(|actor| Some(world.get::<Post>(actor)?.0)))
    };
    let mut casts = Vec::from_iter(all.into_iter().map(posts));
    if let Some((_, others)) = casts.split_first_mut() {
        others.sort();
    }
    casts
}

fn amendments(game: &TestGame) -> String {
    String::from_iter(
        heard::<RestoreAmended>(game)
            .iter()
            .map(|it| it.report.to_string()),
    )
}

#[test]
fn five_hundred_talks_of_namesakes_all_resume_in_this_game_or_a_fresh_one() {
    let mut game = busy_town(501);
    let (before, save) = (casts(&mut game), game.save());
    assert_eq!(before.len(), 501);
    let mut fresh = empty_town();
    (0..501).for_each(|post| _ = spawn_pair(&mut fresh, post));
    for mut game in [game, fresh] {
        game.restore(&save);
        assert_eq!(game.line().as_deref(), Some("Halt."));
        assert_eq!(
            (casts(&mut game), amendments(&game)),
            (before.clone(), String::new())
        );
    }
}

#[test]
fn a_save_of_the_first_release_pairs_namesakes_by_nearness_and_says_so() {
    let mut game = busy_town(6);
    let (before, mut save) = (casts(&mut game), game.save());
    let section = "greenroom.conversations";
    let mut all: Vec<serde_json::Map<_, _>> = save.section(section).unwrap().unwrap();
    all.iter_mut()
        .for_each(|it| _ = it.remove("identities").unwrap());
    save.set_section(section, &all).unwrap();
    game.restore(&save);
    assert_eq!(casts(&mut game), before);
    assert!(amendments(&game).contains("several actors are called `Guard`"));
}

#[test]
fn an_id_finds_its_actor_wherever_and_whenever_they_are_spawned() {
    let town = |places: [(usize, f32); 2], between: &dyn Fn(&mut TestGame)| {
        let mut game = empty_town();
        for (post, x) in places {
            let guard = spawn(&mut game, "Guard", post, x);
            game.world_mut()
                .entity_mut(guard)
                .insert(ActorId::new(post.to_string()));
            between(&mut game);
        }
        game
    };
    let mut game = town([(0, 1.0), (1, 2.0)], &|_| {});
    game.request(StartConversation::new("Start"));
    let save = game.save();
    let mut later = town([(1, 1.0), (0, 2.0)], &|game| {
        if game.holds().is_empty() {
            game.restore(&save);
        }
        game.run_for(seconds(1.0));
    });
    assert_eq!(
        (casts(&mut later), amendments(&later)),
        (vec![vec![0]], String::new())
    );
}

#[test]
fn an_actor_who_never_comes_back_is_reported() {
    let (save, mut later) = (busy_town(1).save(), empty_town());
    later.restore(&save);
    later.run_for(seconds(5.5));
    assert_eq!(later.line().as_deref(), Some("Halt."));
    assert!(amendments(&later).contains("`Guard` did not come back"));
}

#[test]
fn a_paused_talk_is_taken_up_by_its_own_actors() {
    let mut game = busy_town(3);
    game.request(EndConversation::default());
    for talk in game.all::<Conversation>() {
        game.world_mut().trigger(InterruptConversation::of(talk));
    }
    let save = game.save();
    game.restore(&save);
    game.run_for(seconds(2.0));
    let mut resumed = casts(&mut game);
    resumed.sort();
    assert_eq!(resumed, [[1, 1], [2, 2]]);
}

#[test]
fn namesakes_keep_their_own_memories() {
    let mut game = empty_town();
    let [stranger, friend] = [0, 1].map(|post| spawn(&mut game, "Guard", post, post as f32));
    game.request(PlayBark::new("Greet", friend));
    game.run_for(seconds(90.0));
    let save = game.save();
    game.restore(&save);
    for guard in [stranger, friend] {
        game.request(PlayBark::new("Greet", guard));
        game.run_for(seconds(10.0));
    }
    let said = heard::<BarkStarted>(&game).iter().map(|it| it.line.text());
    assert_eq!(Vec::from_iter(said), ["Hello.", "Hello.", "You again."]);
}
