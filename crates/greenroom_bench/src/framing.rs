//! The director on random sets: `framing [SETS [FIRST_SEED]]`.

#[path = "../../greenroom_framing/tests/framing/survey/mod.rs"]
mod survey;

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use glam::Vec3;
use greenroom_framing::{Director, Frame, Hit, PropId, Scenery};
use survey::scene::Scene;
use survey::{Share, Survey};

/// Timing keeps every frame's sample, and this many sets give half a million.
const MOST_SETS_TIMED: u64 = 1000;
/// Each frame's fastest run counts, which leaves out whatever else the machine was doing.
const TIMED_RUNS: usize = 3;

pub fn run(arguments: &[String]) -> Result<(), String> {
    let number = |index: usize, default: u32| match arguments.get(index) {
        Some(text) => text
            .parse()
            .map_err(|_| format!("`{text}` is not a whole number")),
        None => Ok(default),
    };
    let (sets, first) = (
        u64::from(number(0, 10_000)?.max(1)),
        u64::from(number(1, 0)?),
    );
    println!("Filming {sets} random sets of each kind, from seed {first}.");
    // Real shapes stand where some of them cannot be filmed at all, such as nose to nose in a corner.
    report(
        "Balls and capsules, no cheats",
        first..first + sets,
        Scene::plain,
        99.0,
    )?;
    report(
        "Real shapes, every cheat",
        first..first + sets,
        Scene::shaped,
        97.0,
    )
}

fn report(
    title: &str,
    seeds: Range<u64>,
    make: fn(u64) -> Scene,
    staged: f64,
) -> Result<(), String> {
    let survey = Survey::of(seeds.clone(), make);
    println!("\n| {title} | |\n|---|---|");
    println!("| Sets with a hard rule broken | {} |", survey.broken.len());
    let cell = |share: Share| format!("{:.2}% ({} of {})", share.percent(), share.count, share.of);
    let rows = [
        (
            "Filmable sets staged legally, with no mark or plain box",
            survey.staged,
            staged,
        ),
        (
            "Groups of four or more that open on everyone",
            survey.wide,
            0.0,
        ),
        (
            "Lines that show the speaker's face",
            survey.speaker_seen,
            0.0,
        ),
        (
            "Clear pairs: lines with the speaker's head at 15% or more",
            survey.close,
            80.0,
        ),
        (
            "Of those, with eyeline and look room met",
            survey.composed,
            90.0,
        ),
    ];
    for (name, share, _) in rows {
        println!("| {name} | {} |", cell(share));
    }
    report_costs(
        seeds.start..seeds.end.min(seeds.start + MOST_SETS_TIMED),
        make,
    );

    if let Some((seed, rule)) = survey.broken.first() {
        return Err(format!("set {seed} breaks a hard rule: {rule:?}"));
    }
    let is_short =
        |&&(_, share, target): &&(_, Share, f64)| share.of > 0 && share.percent() < target;
    match rows.iter().find(is_short) {
        Some((_, share, target)) => Err(format!("{} is short of {target}%", cell(*share))),
        None => Ok(()),
    }
}

/// Answers rays with a function, which a plain closure could do only with distances.
struct Answers<F>(F);

impl<F: Fn(Vec3, Vec3, &[PropId]) -> Option<Hit>> Scenery for Answers<F> {
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.hit(from, to, &[]).map(|hit| hit.distance)
    }

    fn hit(&self, from: Vec3, to: Vec3, ignoring: &[PropId]) -> Option<Hit> {
        self.0(from, to, ignoring)
    }
}

/// What one update cost.
struct Sample {
    is_cut: bool,
    is_held: bool,
    rays: usize,
    micros: f64,
}

/// Films a scene once to record what the rays hit, then again with those answers played back, so
/// that the times leave out the ray casts.
fn sample(seed: u64, make: fn(u64) -> Scene) -> Vec<Sample> {
    let scene = make(seed);
    let (answers, mut samples, mut counted) = (RefCell::new(Vec::new()), Vec::new(), 0);
    let recorder = |from: Vec3, to: Vec3, ignoring: &[PropId]| {
        let hit = scene.room.hit(from, to, ignoring);
        answers.borrow_mut().push(hit);
        hit
    };
    play(&scene, seed, &Answers(recorder), |_, frame, _| {
        let total = answers.borrow().len();
        let (rays, is_held) = (total - counted, frame.explanation.is_none());
        samples.push(Sample {
            is_cut: frame.cut,
            is_held,
            rays,
            micros: f64::MAX,
        });
        counted = total;
    });
    let answers = answers.into_inner();
    for _ in 0..TIMED_RUNS {
        let answers = RefCell::new(answers.iter());
        let playback = |_: Vec3, _: Vec3, _: &[PropId]| {
            *answers
                .borrow_mut()
                .next()
                .expect("the director is deterministic")
        };
        play(&scene, seed, &Answers(playback), |index, _, micros| {
            samples[index].micros = samples[index].micros.min(micros)
        });
    }
    samples
}

fn play(scene: &Scene, seed: u64, scenery: &dyn Scenery, mut each: impl FnMut(usize, Frame, f64)) {
    let (mut set, mut director) = (scene.set.clone(), Director::new(scene.style, seed));
    for (index, tick) in scene.ticks().enumerate() {
        set.screen.aspect = tick.aspect;
        if tick.starts_line {
            director.cue(scene.lines[tick.line]);
        }
        let start = Instant::now();
        let frame = black_box(director.update(Scene::DT, &set, scenery));
        each(index, frame, start.elapsed().as_secs_f64() * 1e6);
    }
}

fn report_costs(seeds: Range<u64>, make: fn(u64) -> Scene) {
    let scenes: Vec<_> = seeds.map(|seed| sample(seed, make)).collect();
    let openings = scenes.iter().map(|samples| &samples[0]);
    let later = || scenes.iter().flat_map(|samples| &samples[1..]);
    println!(
        "\n| Median / 95th / 99th percentile | Microseconds, rays aside | Rays |\n|---|---|---|"
    );
    for (name, samples) in [
        (
            "A cut",
            later().filter(|sample| sample.is_cut).collect::<Vec<_>>(),
        ),
        ("The opening shot", openings.collect()),
        (
            "An eighth of a second of a held shot",
            later().filter(|sample| sample.is_held).collect(),
        ),
    ] {
        let micros = percentiles(samples.iter().map(|sample| sample.micros), 1);
        let rays = percentiles(samples.iter().map(|sample| sample.rays as f64), 0);
        println!("| {name} | {micros} | {rays} |");
    }
}

fn percentiles(values: impl Iterator<Item = f64>, decimals: usize) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let at = |percent: usize| {
        values
            .get(values.len() * percent / 100)
            .copied()
            .unwrap_or(f64::NAN)
    };
    [50, 95, 99]
        .map(|percent| format!("{:.decimals$}", at(percent)))
        .join(" / ")
}
