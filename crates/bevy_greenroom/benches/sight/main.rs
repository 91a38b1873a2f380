//! What filming costs in a large level: `cargo xtask bench sight`. It fails if a target is missed.

mod cast;
#[expect(dead_code, reason = "the chaos test throws them in more ways")]
#[path = "../../tests/plugin/chaos/dice.rs"]
mod dice;
mod levels;
#[path = "../../tests/plugin/cost/meter.rs"]
mod meter;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_greenroom::{prelude::*, testing::TestGame};
use cpu_time::ProcessTime;
use dice::Dice;
use levels::{Level, Water};
use std::{collections::BTreeMap, process::ExitCode, thread, time::Duration};

const MOST_CUTTING: Duration = Duration::from_millis(1);
const MOST_TALKING: Duration = Duration::from_micros(100);
const LEAST_RATIO: f64 = 20.0;

const TALKS: usize = 20;
const LINES: usize = 6;
const FRAMES_A_LINE: usize = 120;
const RAYS: usize = 300;
const FRAME: Duration = Duration::from_micros(16_667);
const SCRIPT: &str = "\
Baker: Good morning, you look like someone who walked here.
Player: Since dawn, and I have a parcel for you.
Baker: Put it on the counter, beside the buns.
Player: Sign here, if your hands are free.
Baker: They never are, but I will try.
Player: Then I shall be on my way before it rains.";

/// What our systems used in each of some frames.
#[derive(Default)]
struct Frames {
    times: Vec<Duration>,
    by_system: BTreeMap<String, Duration>,
    allocations: u64,
}

impl Frames {
    fn add(&mut self, game: &mut TestGame) {
        let readings = meter::take(game);
        self.times.push(readings.iter().map(|it| it.time).sum());
        for reading in readings {
            *self.by_system.entry(reading.system).or_default() += reading.time;
            self.allocations += reading.allocations;
        }
    }

    /// Prints a row, and returns the 95th percentile.
    fn report(mut self, kind: &str) -> Duration {
        self.times.sort();
        let count = self.times.len();
        let [median, high, most] =
            [50, 95, 100].map(|it| self.times[(count * it).div_ceil(100) - 1]);
        let allocations = self.allocations / count as u64;
        print!("  {kind:9}{count:7}{median:10.1?}{high:10.1?}{most:10.1?}{allocations:8}  ");
        let mut systems = Vec::from_iter(self.by_system);
        systems.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
        let is_all = std::env::args().any(|it| it == "--systems");
        for (system, time) in &systems[..if is_all { systems.len() } else { 3 }] {
            match is_all {
                true => print!("\n    {system}"),
                false => print!(" {}", system.rsplit("::").next().unwrap()),
            }
            print!(" {:.1?}", *time / count as u32);
        }
        println!();
        high
    }
}

fn main() -> ExitCode {
    let only = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let mut is_met = true;
    for (level, has_water) in [
        (Level::MergedProps, false),
        (Level::MergedProps, true),
        (Level::ShuffledTriangles, false),
        (Level::ShuffledTriangles, true),
        (Level::SeparateProps, false),
    ] {
        let name = format!("{}{}", level.name(), if has_water { ", water" } else { "" });
        if only.as_ref().is_some_and(|only| !name.contains(only)) {
            continue;
        }
        println!(
            "\n{name}\n  frame      count    median      95th   longest  allocs   dearest, mean"
        );
        let game = TestGame::builder().script(SCRIPT).with(meter::plugin);
        let game = game.file("model.glb", cast::MODEL).with(cast::plugin);
        let game = if has_water {
            game.with(levels::flood)
        } else {
            game
        };
        let mut game = game.build();
        cast::dress(&mut game);
        approach(&mut game, level);
        is_met &= talks(&mut game, level) & rays(&mut game);
    }
    if !is_met {
        eprintln!("error: a target was missed");
    }
    ExitCode::from(u8::from(!is_met))
}

/// The player walks up to the stage at a real game's pace, which is the time that the trees get.
fn approach(game: &mut TestGame, level: Level) {
    let [mut far, mut nearing, mut beside] = <[Frames; 3]>::default();
    game.place("Player", vec3(-50.0, 0.0, 0.0));
    game.run_for(Duration::from_secs(60));
    game.world_mut().spawn(Stage::default());
    level.spawn(game.world_mut());
    game.run_for(Duration::from_secs(1));
    meter::take(game);
    for _ in 0..300 {
        game.step();
        far.add(game);
    }
    for frame in (0..450).rev() {
        game.place("Player", vec3(-0.75 - frame as f32 / 15.0, 0.0, 0.0));
        game.step();
        nearing.add(game);
        thread::sleep(FRAME);
    }
    for _ in 0..300 {
        game.step();
        beside.add(game);
    }
    far.report("far");
    nearing.report("nearing");
    beside.report("beside");
}

fn talks(game: &mut TestGame, level: Level) -> bool {
    let [mut talking, mut cutting, mut leaving] = <[Frames; 3]>::default();
    let shot = |game: &TestGame| game.on_conversation::<Staging>()?.shot().copied();
    let (mut dice, mut unfilmed) = (Dice::new(2), 0);
    for _ in 0..TALKS {
        let (middle, turn) = (dice.point(0.4), Quat::from_rotation_y(dice.point(3.2).x));
        game.place("Player", middle.with_y(0.0) - turn * Vec3::X * 0.75);
        game.place("Baker", middle.with_y(0.0) + turn * Vec3::X * 0.75);
        game.run_for(Duration::from_secs(1));
        meter::take(game);
        for frame in 0..LINES * FRAMES_A_LINE {
            let before = shot(game);
            match frame {
                0 => game.talk_to("Baker"),
                _ if frame % FRAMES_A_LINE == 0 => game.advance(),
                _ => game.step(),
            }
            unfilmed += usize::from(shot(game).is_none());
            match shot(game) == before {
                true => talking.add(game),
                false => cutting.add(game),
            }
        }
        game.advance();
        for _ in 0..60 {
            game.step();
            leaving.add(game);
        }
    }
    // Each separate mesh has to be asked whether it has moved.
    let most_talking = match level {
        Level::SeparateProps => 2 * MOST_TALKING,
        _ => MOST_TALKING,
    };
    let is_met =
        (talking.report("talking") < most_talking) & (cutting.report("cutting") < MOST_CUTTING);
    leaving.report("leaving");
    if unfilmed > 0 {
        println!("  {unfilmed} frames had no shot, and so cost too little");
    }
    is_met && unfilmed == 0
}

/// From where a lens might be to where a body might be. These are the whole process's times, since
/// Bevy shares out some of its work among threads.
fn rays(game: &mut TestGame) -> bool {
    // Both must see the same water, so it is left to settle.
    game.world_mut().remove_resource::<Water>();
    game.run_for(Duration::from_secs(20));
    for _ in 0..300 {
        game.step();
        thread::sleep(FRAME);
    }
    let mut dice = Dice::new(3);
    let rays = Vec::from_iter((0..RAYS).map(|_| {
        let lens = vec3(0.0, 1.8, 0.0) + dice.point(1.0) * vec3(8.0, 1.4, 8.0);
        (lens, Vec3::Y + dice.point(1.0))
    }));
    let began = ProcessTime::now();
    let ours = Vec::from_iter(rays.iter().map(|&(from, to)| game.first_hit(from, to)));
    let our_time = began.elapsed() / RAYS as u32;

    let cast = move |mut meshes: MeshRayCast, level: Query<(), With<RayCastBackfaces>>| {
        let is_scenery = |mesh| level.contains(mesh);
        let settings = MeshRayCastSettings::default()
            .with_visibility(RayCastVisibility::Visible)
            .with_filter(&is_scenery);
        let began = ProcessTime::now();
        let hits = Vec::from_iter(rays.iter().map(|&(from, to)| {
            let ray = Ray3d::new(from, Dir3::new(to - from).unwrap());
            let distance = meshes.cast_ray(ray, &settings).first()?.1.distance;
            (distance <= from.distance(to)).then_some(distance)
        }));
        (hits, began.elapsed() / RAYS as u32)
    };
    let (bevys, bevys_time) = game.world_mut().run_system_once(cast).unwrap();

    let agree = |(ours, bevys): &(&Option<f32>, Option<f32>)| match ours.zip(*bevys) {
        Some((ours, bevys)) => (ours - bevys).abs() < 1e-3,
        None => **ours == *bevys,
    };
    let same = ours.iter().zip(bevys).filter(agree).count();
    let (blocked, ratio) = (
        ours.iter().flatten().count(),
        bevys_time.div_duration_f64(our_time),
    );
    println!(
        "  a ray: {our_time:.1?}, MeshRayCast {bevys_time:.1?}, {ratio:.0} times faster; \
         {same} of {RAYS} answers the same, {blocked} blocked"
    );
    same == RAYS && ratio >= LEAST_RATIO
}
