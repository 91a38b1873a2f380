//! What it takes to be offered a talk.

use crate::support::*;

fn offering(script: &str, talkable: Talkable) -> TestGame {
    let mut game = TestGame::new(script);
    give(&mut game, "Baker", talkable);
    game
}

fn target(game: &mut TestGame) -> Option<Entity> {
    game.run_for(seconds(0.2));
    game.world().resource::<TalkTarget>().get()
}

#[test]
fn a_wall_hides_the_prompt_from_the_first_frame_and_a_counter_does_not() {
    let mut game = offering(CHAT, Talkable::new("Start").in_sight());
    spawn_block(&mut game, Vec3::Y * 0.5, vec3(0.5, 1.0, 3.0));
    assert!(target(&mut game).is_some());

    game.place("Player", vec3(-5.0, 0.0, 0.0));
    let wall = spawn_block(&mut game, Vec3::Y * 1.5, vec3(0.2, 3.0, 3.0));
    game.run_for(seconds(0.5));
    game.place("Player", vec3(-0.75, 0.0, 0.0));
    for _ in 0..30 {
        game.step();
        assert_eq!(game.world().resource::<TalkTarget>().get(), None);
    }
    game.world_mut().despawn(wall);
    assert!(target(&mut game).is_some());
}

#[test]
fn a_sign_is_hidden_by_its_wall_and_not_by_itself() {
    let mut game = TestGame::new(CHAT);
    game.despawn("Baker");
    spawn_block(&mut game, Vec3::Y * 1.5, vec3(0.1, 3.0, 3.0));
    let sign = spawn_block(&mut game, vec3(-0.15, 1.2, 0.0), vec3(0.2, 0.6, 0.8));
    game.world_mut()
        .entity_mut(sign)
        .insert(Talkable::new("Start").in_sight());
    assert_eq!(target(&mut game), Some(sign));
    game.place("Player", vec3(0.75, 0.0, 0.0));
    assert_eq!(target(&mut game), None);
}

#[test]
fn a_talk_that_needs_facing_is_offered_within_its_angle() {
    let mut game = offering(CHAT, Talkable::new("Start").facing_within(1.0));
    for (turn, is_offered) in [
        (0.0, true),
        (0.9, true),
        (-0.9, true),
        (1.1, false),
        (3.1, false),
    ] {
        let pose = Transform::from_xyz(-0.75, 0.0, 0.0);
        give(
            &mut game,
            "Player",
            pose.looking_to(Quat::from_rotation_y(turn) * Vec3::X, Vec3::Y),
        );
        assert_eq!(target(&mut game).is_some(), is_offered, "{turn}");
    }
}

fn walk_up(game: &mut TestGame) {
    for x in [-6.0, -0.75] {
        game.place("Player", Vec3::X * x);
        game.run_for(seconds(0.2));
    }
}

#[test]
fn a_talk_starts_once_each_time_that_the_player_comes_into_range() {
    let entry = Talkable::new("Start").starting_on_entry();
    let mut game = TestGame::new("Baker: Halt!");
    game.place("Player", Vec3::X * -6.0);
    game.step();
    give(&mut game, "Baker", entry.clone());
    for times in 1..=2 {
        walk_up(&mut game);
        let during = game.save();
        game.advance();
        game.run_for(seconds(2.0));
        assert_eq!((game.ended().len(), game.line()), (times, None));

        for (save, lines) in [(during, 1), (game.save(), 0)] {
            let mut loaded = offering("Baker: Halt!", entry.clone());
            loaded.restore(&save);
            (0..lines).for_each(|_| loaded.advance());
            loaded.run_for(seconds(2.0));
            assert_eq!(loaded.line(), None);
        }
    }
}

#[test]
fn a_talk_that_is_spent_does_not_start_on_entry() {
    let script = "title: Start\nwhen: once\n---\nBaker: Halt!\n===\n";
    let mut game = offering(script, Talkable::new("Start").starting_on_entry());
    walk_up(&mut game);
    game.advance();
    walk_up(&mut game);
    assert_eq!(
        game.transcript(),
        ["started Start", "Baker: Halt!", "ended Finished"]
    );
}
