//! Films random sets and judges the result. The tests run a few hundred, and the benchmark 10,000.
//!
//! Nothing here calls the solver's maths: the judge works from the camera's pose and the bodies.

pub mod builds;
pub mod camera;
pub mod checker;
pub mod drawn;
mod oracle;
pub mod room;
pub mod scene;

use camera::Camera;
use checker::{Checker, Rule};
use drawn::Drawn;
use greenroom_framing::{Director, Frame, Line};
use scene::Scene;

/// Some out of many.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub count: u32,
    pub of: u32,
}

impl Share {
    fn add(&mut self, counts: bool) {
        self.count += u32::from(counts);
        self.of += 1;
    }

    pub fn percent(self) -> f64 {
        100.0 * f64::from(self.count) / f64::from(self.of.max(1))
    }
}

#[derive(Debug, Default)]
pub struct Survey {
    /// Each set in which a hard rule was broken, with the first such rule.
    pub broken: Vec<(u64, Rule)>,
    /// Of the sets where the grid has a legal shot of anyone, those filmed legally throughout, with
    /// no double and no plain box.
    pub staged: Share,
    /// Of the groups of four to six in those sets, those that open on everyone.
    pub wide: Share,
    /// Of the lines of two words or more read at pace in those sets, those that show the speaker.
    pub speaker_seen: Share,
    /// Of the lines read at pace in clear two-person sets, those in which the speaker's head takes
    /// 15% of the shorter side for at least half of the time.
    pub close: Share,
    /// Of those, the ones that meet the eyeline and look-room aims for all of that time.
    pub composed: Share,
}

#[derive(Clone, Copy, Default)]
struct LineRecord {
    frames: u32,
    seen: u32,
    close: u32,
    composed: u32,
}

/// Every other director reads the scene.
fn reads_ahead(seed: u64) -> bool {
    seed % 2 == 1
}

/// Films a scene, shows each frame to `watch` with its line's index, and returns the first hard
/// rule that was broken.
pub fn film(
    scene: &Scene,
    seed: u64,
    mut watch: impl FnMut(usize, &Frame, &Drawn, Option<&Camera>),
) -> Result<(), Rule> {
    /// People turn when the talk does, and a face that this hides is borne for 0.3 s. The director
    /// may take a frame to notice, and another to cut.
    const PATIENCE: f64 = 0.3 + 2.0 * Scene::DT as f64;
    let (mut set, mut director) = (scene.set.clone(), Director::new(scene.style, seed));
    let (mut checker, mut verdict) = (Checker::with_patience(0.0), Ok(()));
    let (mut last, mut last_pair, mut since_turning) = (None, None, 0.0);
    for tick in scene.ticks() {
        let line = scene.lines[tick.line];
        set.screen.aspect = tick.aspect;
        if tick.starts_line {
            if reads_ahead(seed) {
                director.read_ahead(scene.lines[tick.line + 1..].iter().copied());
            }
            director.cue(line);
        }
        let frame = director.update(Scene::DT, &set, &scene.room);
        let pair = line.speaker.zip(line.addressee);
        let is_turning = std::mem::replace(&mut last_pair, pair) != pair && set.people.len() > 2;
        since_turning = if is_turning {
            0.0
        } else {
            since_turning + f64::from(Scene::DT)
        };
        checker.patience = if since_turning < PATIENCE {
            PATIENCE
        } else {
            0.0
        };
        let drawn = Drawn::new(&set, Some(&frame), pair);
        let camera = Camera::of(&frame, &drawn);
        verdict = verdict
            .and(checker.watch(
                Scene::DT,
                camera.as_ref(),
                frame.cut,
                pair,
                &drawn,
                &scene.room,
            ))
            .and(checker::check_cheats(
                &frame,
                last.as_ref(),
                &set,
                &scene.room,
            ));
        watch(tick.line, &frame, &drawn, camera.as_ref());
        last = Some(frame);
    }
    verdict
}

impl Survey {
    pub fn of(seeds: std::ops::Range<u64>, make: fn(u64) -> Scene) -> Self {
        let mut survey = Self::default();
        seeds.for_each(|seed| survey.add(&make(seed), seed));
        survey
    }

    fn add(&mut self, scene: &Scene, seed: u64) {
        let (set, mut fell_back) = (&scene.set, false);
        let mut records = vec![LineRecord::default(); scene.lines.len()];
        let mut opening = None;
        let verdict = film(scene, seed, |index, frame, drawn, camera| {
            fell_back |= frame.shot().is_none() || !frame.doubles.is_empty();
            opening.get_or_insert(camera.map_or(0, |camera| camera.subjects.len()));
            records[index].frames += 1;
            if let Some(camera) = camera {
                records[index].add(camera, scene.lines[index], drawn, scene);
            }
        });
        let broken = verdict.err();
        self.broken.extend(broken.map(|rule| (seed, rule)));
        let first = scene.lines[0];
        if !oracle::has_a_legal_shot(set, &scene.room, first.speaker.zip(first.addressee)) {
            return;
        }
        self.staged.add(!fell_back && broken.is_none());
        if set.people.len() > 3 {
            self.wide.add(opening == Some(set.people.len()));
        }
        let is_clear_pair = set.people.len() == 2 && scene.room.0.is_empty();
        for (record, line) in records
            .iter()
            .zip(&scene.lines)
            .filter(|_| scene.is_read_at_pace)
        {
            // A director who reads the scene may play a brief aside on its listener.
            if line.words > 1 && !(reads_ahead(seed) && line.seconds <= 2.1) {
                self.speaker_seen.add(record.seen > 0);
            }
            let is_close = 2 * record.close >= record.frames;
            if is_clear_pair {
                self.close.add(is_close);
            }
            if is_clear_pair && is_close {
                self.composed.add(record.composed == record.close);
            }
        }
    }
}

impl LineRecord {
    fn add(&mut self, camera: &Camera, line: Line, set: &Drawn, scene: &Scene) {
        let speaker = line.speaker.filter(|id| camera.subjects.contains(id));
        let Some(speaker) = speaker.and_then(|id| set.figure(id)) else {
            return;
        };
        if !speaker.faces(camera.position) || camera.sees(speaker, set, &scene.room).is_err() {
            return;
        }
        let mut head = camera.head(&speaker.person, set.screen.aspect);
        let [left, right, ..] = speaker.face_points(camera.position);
        if let Some(eyes) = camera.project(left.midpoint(right), set.screen.aspect) {
            head.y = eyes.y;
        }
        let is_close = head.size / f64::from(set.screen.aspect.min(1.0)) >= 0.15;
        let is_composed = (0.28..=0.40).contains(&head.y)
            && (0.55..=0.72).contains(&camera.look_room(speaker, set.screen.aspect));
        self.seen += 1;
        self.close += u32::from(is_close);
        self.composed += u32::from(is_close && is_composed);
    }
}
