//! A game's own tasks, across a save.

use crate::support::*;
use bevy_greenroom::SavedTask;

const SCRIPT: &str = "<<bake 3>>\nBaker: Done.\n<<bake 2>>\nBaker: Again.";

#[derive(Component)]
struct Baking(f64);

/// How many batches were begun, as against taken up again.
#[derive(Resource, Default)]
struct Batches(u32);

fn bake(In(call): In<BlockingCall<f64>>, mut commands: Commands, mut batches: ResMut<Batches>) {
    batches.0 += u32::from(call.restored.is_none());
    let saved = call.restored.unwrap_or_default();
    let left = saved.progress.as_ref().and_then(Value::as_number);
    let baking = Baking(left.unwrap_or(call.args));
    commands.entity(call.task).insert((baking, saved));
}

fn run_ovens(
    mut commands: Commands,
    mut ovens: Query<(Entity, &mut Baking, &mut SavedTask)>,
    time: Res<Time>,
) {
    for (task, mut left, mut saved) in &mut ovens {
        left.0 -= time.delta_secs_f64();
        saved.progress = Some(left.0.into());
        if left.0 <= 0.0 {
            commands.entity(task).despawn();
        }
    }
}

fn bakery(script: &str) -> TestGame {
    let set_up = |app: &mut App| {
        app.init_resource::<Batches>()
            .add_blocking_story_command("bake", bake)
            .add_systems(Update, run_ovens);
    };
    TestGame::builder().script(script).with(set_up).build()
}

/// A save with one second of the first batch left.
fn saved_mid_batch() -> Save {
    let mut game = bakery(SCRIPT);
    game.talk_to("Baker");
    game.run_for(seconds(2.0));
    game.save()
}

#[track_caller]
fn assert_one_second_left(game: &mut TestGame) {
    game.run_for(seconds(0.8));
    assert_eq!(game.line(), None);
    game.run_for(seconds(0.3));
    assert_eq!(game.line().as_deref(), Some("Done."));
    assert_eq!(game.world().resource::<Batches>().0, 0);
}

#[test]
fn a_saved_task_goes_on_in_another_game_from_where_it_was() {
    let mut game = bakery(SCRIPT);
    game.restore(&saved_mid_batch());
    assert_one_second_left(&mut game);

    game.advance();
    game.run_for(seconds(1.8));
    assert_eq!(game.line(), None, "the next batch starts afresh");
    assert_eq!(game.world().resource::<Batches>().0, 1);
}

#[test]
fn a_task_s_progress_outlasts_a_save_made_before_its_conversation_is_back() {
    let mut game = bakery(SCRIPT);
    game.despawn("Baker");
    game.restore(&saved_mid_batch());
    assert_eq!(game.conversation(), None);
    let again = game.save();

    let mut game = bakery(SCRIPT);
    game.restore(&again);
    assert_one_second_left(&mut game);
}

#[test]
fn the_progress_of_a_command_that_was_edited_away_reaches_no_other() {
    let mut game = bakery("Baker: Done.\n<<bake 2>>\nBaker: Again.");
    game.restore(&saved_mid_batch());
    if game.line().is_some() {
        game.advance();
    }
    game.run_for(seconds(1.5));
    assert_eq!(game.line(), None);
}

#[test]
fn a_task_without_the_component_counts_as_finished_when_a_save_is_loaded() {
    let mut game = bakery(SCRIPT);
    game.talk_to("Baker");
    let task = game.only::<SavedTask>();
    game.world_mut().entity_mut(task).remove::<SavedTask>();
    let save = game.save();
    game.restore(&save);
    assert_eq!(game.line().as_deref(), Some("Done."));
}

#[test]
fn a_progress_that_is_no_number_does_not_spoil_the_save() {
    let mut game = bakery(SCRIPT);
    game.talk_to("Baker");
    let task = game.only::<SavedTask>();
    let mut task = game.world_mut().entity_mut(task);
    task.remove::<Baking>();
    task.get_mut::<SavedTask>().unwrap().progress = Some(f64::NAN.into());
    let save = game.save();

    let mut game = bakery(SCRIPT);
    game.restore(&save);
    assert_eq!(game.all::<Baking>().len(), 1);
}
