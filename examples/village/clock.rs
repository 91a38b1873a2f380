//! The passing of time: hurrying it, sleeping at the inn, and waiting for dusk.

use crate::curtain::Curtain;
use bevy::prelude::*;
use bevy_greenroom::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_story_command("sleep_until", sleep_until)
        .add_systems(Startup, set_up_clock)
        .add_systems(Update, (run_clock, bring_dusk.run_if(input_is_free), skip));
}

/// On the curtain that hides a jump to this time.
#[derive(Component)]
struct SkipTo(ClockTime);

/// A morning lasts three minutes, which a slow reader would spend on one talk.
fn set_up_clock(mut clock: ResMut<WorldClock>) {
    clock.set_runs_in_conversations(false);
}

fn run_clock(
    keys: Res<ButtonInput<KeyCode>>,
    entries: Query<(), With<bevy_greenroom::TextEntry>>,
    facts: Res<Facts>,
    mut clock: ResMut<WorldClock>,
) {
    let is_hurried = keys.pressed(KeyCode::KeyT) && entries.is_empty();
    clock.set_scale(if is_hurried { 40.0 } else { 1.0 });
    // Dusk waits for the fair, as Hester said that it would.
    clock.set_paused(facts.is("fair_night"));
}

/// `<<sleep_until 9>>`, in a talk.
fn sleep_until(In(call): In<CommandCall<u32>>, mut commands: Commands, clock: Res<WorldClock>) {
    let (now, hour) = (clock.now(), call.args.min(23));
    let day = now.day() + u32::from(now.time_of_day().hour() >= hour);
    let waking = ClockTime::new(day, TimeOfDay::new(hour as u8, 0));
    commands.spawn((Curtain::falling_in(1.0), SkipTo(waking)));
}

/// The story only sets a fact, so this works just as well after a load.
fn bring_dusk(mut commands: Commands, facts: Res<Facts>, clock: Res<WorldClock>) {
    let dusk = ClockTime::new(clock.now().day(), TimeOfDay::new(20, 0));
    if facts.is("fair_night") && clock.now() != dusk {
        commands.spawn((Curtain::falling_in(1.2), SkipTo(dusk)));
    }
}

/// Setting the clock puts everyone on their schedule except those who are held, so it waits for
/// them to be let go.
fn skip(
    curtain: Single<(&mut Curtain, &SkipTo)>,
    held: Query<(), With<ActorHeld>>,
    mut clock: ResMut<WorldClock>,
) {
    let (mut curtain, &SkipTo(time)) = curtain.into_inner();
    if curtain.is_down() && held.is_empty() {
        clock.set(time);
        curtain.raise();
    }
}
