//! The crate through its public API.

mod bodies;
mod faces;
#[expect(dead_code, reason = "that crate's tests use the rest")]
#[path = "../../../greenroom_figure/tests/figure/files.rs"]
mod files;
mod habits;
mod speech;

use greenroom_acting::{Bearing, Circumstances, Mood, Part, Speech};

const LINE: &str = "Then she passed the mill, and the miller saw her, because he sees everyone.";

fn saying(seed: u64, text: &str, mood: &str) -> Part {
    let mut part = Part::new(seed);
    part.say(Speech::new(text).into(), Mood::named(mood));
    part
}

/// Each frame's bearing, at 60 a second.
fn play(part: &mut Part, seconds: f32, given: &Circumstances) -> Vec<Bearing> {
    let frames = 0..(seconds * 60.0) as usize;
    Vec::from_iter(frames.map(|_| part.advance(1.0 / 60.0, given).clone()))
}

fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, f32::max)
}
