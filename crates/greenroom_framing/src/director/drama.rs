//! What the lines still to come say of the one that has begun.

use std::collections::BTreeMap;

use crate::geometry::within;
use crate::{Line, Mood, PersonId};

/// The least stress of a line that a scene builds to.
const PEAK: f32 = 0.5;
/// A peak with this much is a blow. It gets a close-up, and so does the answer.
const BLOW: f32 = 0.7;
const BLOW_INTENSITY: f32 = 0.85;
/// The lines before a peak stop short of close-ups, which would leave it nowhere to go.
const MOST_BUILD: f32 = 0.7;
/// How much of a peak's intensity each line before it loses.
const BUILD_STEP: f32 = 0.17;
/// The master is kept out of this many lines before a peak.
const APPROACH: usize = 4;
/// The longest line of a quick exchange, and the fewest lines that make one.
const QUICK_SECONDS: f32 = 2.7;
const QUICK_LINES: usize = 3;

/// Where a line stands in its scene.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    /// The intensity that it has by itself, or zero.
    pub own: f32,
    /// The intensity that a later peak asks of it.
    pub build: f32,
    pub is_blow: bool,
    /// Whether a peak or the end of the stretch is near.
    pub is_building: bool,
    pub is_quick: bool,
    pub next_speaker: Option<PersonId>,
}

#[derive(Default)]
pub(super) struct Drama {
    pub ahead: Vec<Line>,
    pub standing: Standing,
    /// For each speaker, their recordings' seconds and the seconds that those take to read.
    paces: BTreeMap<PersonId, (f32, f32)>,
}

impl Drama {
    pub fn begin(&mut self, line: Line, before: Option<Line>) {
        let lines = || std::iter::once(&line).chain(&self.ahead);
        let earlier = std::iter::once(before.as_ref()).chain(lines().map(Some));
        let stresses = Vec::from_iter(lines().zip(earlier).map(|(it, last)| stress(it, last)));
        let highest = stresses.iter().copied().fold(PEAK, f32::max);
        let peak = stresses.iter().position(|&stress| stress >= highest);
        let build = peak.map_or(0.0, |lines| {
            (intensity(highest) * (1.0 - BUILD_STEP * lines as f32)).min(MOST_BUILD)
        });

        let is_quick = |&(line, stress): &(&Line, &f32)| {
            let is_plain = line.shot.is_none() && !line.opens_choices && !line.is_silence;
            is_plain && line.seconds <= QUICK_SECONDS && *stress < BLOW
        };
        let pair = [line.speaker, line.addressee];
        let turns = lines().zip(&stresses).take_while(is_quick);
        let turns = turns.zip(pair.iter().cycle());
        let run = turns.take_while(|((it, _), turn)| turn.is_some() && it.speaker == **turn);
        let goes_on = self.standing.is_quick && before.is_some_and(|it| it.speaker == pair[1]);
        self.standing = Standing {
            own: intensity(stresses[0]),
            build,
            is_blow: stresses[0] >= BLOW && peak == Some(0),
            is_building: peak.is_some_and(|lines| lines <= APPROACH) || self.ahead.len() < 2,
            is_quick: run.count() >= if goes_on { 1 } else { QUICK_LINES },
            next_speaker: self.ahead.first().and_then(|next| next.speaker),
        };
    }

    /// Takes in the length of a line's recording. Someone who speeds up is worked up.
    pub fn hear(&mut self, line: Line, seconds: f32) {
        let Some(speaker) = line.speaker.filter(|_| line.words > 2) else {
            return;
        };
        let (heard, read) = self.paces.entry(speaker).or_default();
        let haste = within(
            *heard / *read * line.seconds / seconds - 1.15,
            0.0,
            0.3,
            0.0,
        );
        (*heard, *read) = (*heard + seconds, *read + line.seconds);
        if line.mood.is_none() && haste > 0.0 {
            let stress = stress(&line, None) + 2.0 * haste;
            self.standing.own = self.standing.own.max(intensity(stress));
            self.standing.is_blow |= stress >= BLOW;
        }
    }
}

/// A writer's mood has the last word. A few words after many hit harder.
fn stress(line: &Line, before: Option<&Line>) -> f32 {
    let is_blunt = (2..=6).contains(&line.words) && before.is_some_and(|it| it.words >= 14);
    let own = within(line.charge, 0.0, 1.0, 0.0) + if is_blunt { 0.2 } else { 0.0 };
    line.mood.map_or(own, Mood::intensity)
}

fn intensity(stress: f32) -> f32 {
    match stress {
        BLOW.. => stress.clamp(BLOW_INTENSITY, 1.0),
        PEAK.. => stress,
        _ => 0.0,
    }
}
