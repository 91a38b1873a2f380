//! What an `Expressive` actor adds to a frame: `cargo xtask bench acting`.

#[path = "../tests/plugin/cost/meter.rs"]
mod meter;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/plugin/expressive/troupe.rs"]
mod troupe;

use bevy::prelude::*;
use bevy_greenroom::{Expressive, prelude::*, testing::TestGame};
use std::{process::ExitCode, time::Duration};

const PAIRS: usize = 10;
const FRAMES: u32 = 1_200;
const MOST_NEAR: f64 = 20.0;
/// What the clock can tell from nothing, in microseconds an actor.
const MOST_FAR: f64 = 0.5;

/// Pairs of people who talk without end, this far from the player.
fn crowd(file: &str, distance: f32, acts: bool) -> TestGame {
    let talk = |pair| {
        format!(
            "title: Talk{pair}\n---\n\
             A{pair}: You left the door open, and now there is no cream for anyone! #mood:angry\n\
             B{pair}: Was it the door, or was it the window that you never mended?\n\
             <<jump Talk{pair}>>\n===\n"
        )
    };
    let script = String::from_iter((0..PAIRS).map(talk));
    let game = TestGame::builder().script(&script).without_cast();
    let mut game = troupe::with_model(game, file).with(meter::plugin).build();
    let player = (Actor::new("Player"), PlayerActor, Transform::default());
    game.world_mut().spawn(player);
    for pair in 0..PAIRS {
        for (side, x) in [("A", -0.7), ("B", 0.7)] {
            let (name, z) = (format!("{side}{pair}"), 1.5 * pair as f32 - 7.0);
            let place = Transform::from_xyz(distance + x, 0.0, z);
            let parts = (Actor::new(&name), PerformerClips::default(), place);
            let actor = game.world_mut().spawn(parts).id();
            game.step();
            troupe::dress(&mut game, &name);
            if !acts {
                game.world_mut().entity_mut(actor).remove::<Expressive>();
            }
        }
        game.request(StartConversation::new(format!("Talk{pair}")).in_background());
    }
    game.run_for(Duration::from_secs(2));
    assert_eq!(game.all::<Conversation>().len(), PAIRS);
    meter::take(&mut game);
    game
}

/// Microseconds an actor, with the component and without. The two take turns, a frame each.
fn cost(file: &str, distance: f32) -> [f64; 2] {
    let mut games = [true, false].map(|acts| crowd(file, distance, acts));
    for _ in 0..FRAMES {
        games.iter_mut().for_each(TestGame::step);
    }
    games.map(|mut game| {
        let all: Duration = meter::take(&mut game).iter().map(|it| it.time).sum();
        (all / FRAMES).as_secs_f64() * 1e6 / (2 * PAIRS) as f64
    })
}

fn main() -> ExitCode {
    let corpus = std::env::var("GREENROOM_CORPUS").map(|it| format!("{it}/cast/ValidWoman.glb"));
    let mut is_met = true;
    println!("model           metres off  with µs  without µs  added µs");
    for file in std::iter::once(troupe::villager("baker")).chain(corpus) {
        for (distance, most) in [(3.0, MOST_NEAR), (200.0, MOST_FAR)] {
            let ([with, without], name) = (cost(&file, distance), file.rsplit('/').next());
            let (name, added) = (name.unwrap_or_default(), with - without);
            println!("{name:15} {distance:10} {with:8.1} {without:11.1} {added:9.1}");
            is_met &= added < most;
        }
    }
    if !is_met {
        eprintln!("error: a target was missed");
    }
    ExitCode::from(u8::from(!is_met))
}
