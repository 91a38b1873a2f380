//! Operates the camera during one shot: re-aims on a resize, follows, and pushes in.

use glam::Vec3;

use super::watch::Watch;
use crate::body::Body;
use crate::cast::Cast;
use crate::composition::{Composition, WINDOW_MARGIN, Zoom};
use crate::lens::Lens;
use crate::rules::{self, Axis, LastSeen, Side, Standard};
use crate::sight::{Omissions, Sight};
use crate::solver::Setup;
use crate::walls::Opening;
use crate::{CameraMode, Fault, Screen};

/// A head may stray by this much of its own height before the camera follows it.
const DEAD_ZONE: f32 = 0.6;
/// The time constant of each of the two stages that smooth a pan.
const PAN_SECONDS: f32 = 0.2;
/// The time constant of a push-in, which slows as it goes.
const PUSH_SECONDS: f32 = 6.0;
/// A push-in checks its way this many metres at a time.
const PUSH_STEP: f32 = 0.03;

#[derive(Clone, Copy)]
pub(super) enum Motion {
    Still,
    Free { push_in: f32 },
}

pub(super) struct Take {
    pub setup: Setup,
    /// The subjects in the last frame, which is before they turn to a new speaker.
    pub last_seen: Vec<LastSeen>,
    /// The screen, and where the eyes were, when the camera was last aimed.
    screen: Screen,
    aimed_at: Vec<Vec3>,
    /// During a pan, the aim that the camera trails behind.
    leading: Option<Lens>,
    push: Push,
    watch: Watch,
}

struct Push {
    /// From the first position to the subjects.
    path: Vec3,
    travelled: f32,
    /// How far the way is known to be legal.
    cleared: f32,
    /// The last point of the way that passed the checks.
    vetted: Vec3,
    is_stopped: bool,
}

impl Take {
    pub fn new(setup: Setup, cast: &Cast<'_>) -> Self {
        let aimed_at: Vec<_> = setup
            .request
            .subjects(cast)
            .iter()
            .map(|body| body.eyes)
            .collect();
        let centre = aimed_at.iter().sum::<Vec3>() / aimed_at.len().max(1) as f32;
        let is_stopped = setup.request.mode != CameraMode::Auto
            || cast.viewer.is_some()
            || setup.omitted.wall.is_some();
        Self {
            push: Push {
                path: centre - setup.lens.position,
                travelled: 0.0,
                cleared: 0.0,
                vetted: setup.lens.position,
                is_stopped,
            },
            watch: Watch::new(&setup.request.framed),
            screen: cast.screen.clone(),
            aimed_at,
            leading: None,
            last_seen: Vec::new(),
            setup,
        }
    }

    /// Notes how the subjects look in this frame.
    pub fn remember(&mut self, cast: &Cast<'_>) {
        let subjects = self
            .setup
            .request
            .framed
            .iter()
            .filter_map(|&id| cast.body(id));
        self.last_seen.clear();
        (self.last_seen).extend(subjects.map(|body| LastSeen::through(&self.setup.lens, body)));
    }

    /// Runs the shot for one frame. An error means that it cannot be kept.
    pub fn roll(
        &mut self,
        dt: f32,
        cast: &Cast<'_>,
        sight: &Sight<'_>,
        motion: Motion,
        line: Option<(Axis, Side)>,
    ) -> Result<(), Fault> {
        let subjects = self.setup.request.subjects(cast);
        if subjects.is_empty() {
            return Err(self
                .setup
                .request
                .framed
                .first()
                .map_or(Fault::NobodyToFilm, |&id| Fault::Absent(id)));
        }
        let (is_locked, before) = (
            self.setup.request.mode == CameraMode::Locked,
            self.setup.lens,
        );
        if self.screen != cast.screen {
            let is_reshaped = self.screen.aspect != cast.screen.aspect;
            self.screen = cast.screen.clone();
            self.setup.lens.aspect = cast.screen.aspect;
            // A box that grows or shrinks is no reason to move, unless it now reaches a face.
            if !is_locked
                && (is_reshaped || self.in_frame(&self.setup.lens, &subjects, 0.0).is_err())
            {
                self.setup.lens = self.ideal(&subjects, self.zoom_after_resize(cast));
                self.aimed_at = subjects.iter().map(|body| body.eyes).collect();
                self.leading = None;
            }
            self.in_frame(&self.setup.lens, &subjects, 0.0)?;
        }
        if let (false, Motion::Free { push_in }) = (is_locked, motion) {
            self.follow(dt, &subjects);
            self.push_in(dt, push_in, |lens, omitted| {
                rules::safe_area(lens, &subjects, &cast.screen, WINDOW_MARGIN / 2.0)?;
                line.map_or(Ok(()), |(axis, side)| {
                    axis.check(Some(side), lens.position, Standard::ToCutTo)
                })?;
                faces_lens(lens, &subjects, Standard::ToCutTo)?;
                rules::clear_of_actors(lens.position, &subjects, cast, omitted, Standard::ToCutTo)?;
                let is_blocked = |point| sight.between(point, lens.position, omitted).is_some();
                let face = |body| {
                    rules::clear_of_scenery(lens.position, body, Standard::ToCutTo, is_blocked)
                };
                subjects.iter().try_for_each(face)?;
                rules::lens_space(lens.position, sight, omitted)
            });
        }
        if !is_locked {
            self.keep_in_frame(&subjects, motion);
        }
        if self.setup.lens != before && self.shows_void(&subjects, sight) {
            // A pan stops at the edge of the room, but a wider window cannot be undone.
            if self.setup.lens.aspect != before.aspect {
                return Err(Fault::ShowsVoid);
            }
            (self.setup.lens, self.leading) = (before, None);
        }
        let in_frame = self.in_frame(&self.setup.lens, &subjects, 0.0);
        let framing = in_frame.and(faces_lens(&self.setup.lens, &subjects, Standard::ToKeep));
        // Between two steps of a push-in, a ray can graze what both steps cleared. Casting the same
        // rays again means that only a real change ends the shot.
        self.watch.look(
            dt,
            self.push.vetted,
            framing,
            cast,
            sight,
            &self.setup.omitted,
        )
    }

    /// Whether the shot is worth keeping when there is a chance to cut.
    pub fn is_sound(&self, cast: &Cast<'_>) -> bool {
        let omitted = &self.setup.omitted;
        let mut left_out = cast
            .drawn
            .iter()
            .filter(|body| omitted.people.contains(&body.id));
        !self.watch.is_uneasy()
            && omitted.obey(cast.set.cheats)
            && left_out.all(|body| body.may_be_left_out)
    }

    fn shows_void(&self, subjects: &[Body<'_>], sight: &Sight<'_>) -> bool {
        let floor = subjects
            .iter()
            .map(|body| body.feet.y)
            .fold(f32::MAX, f32::min);
        self.setup.omitted.wall.is_some_and(|wall| {
            let ignoring = &mut self.setup.omitted.props.clone();
            Opening::of(&self.setup.lens, wall, floor, 0.0).is_none_or(|it| {
                !it.is_in_room(sight, subjects[0].eyes, floor, ignoring, |_, _| false)
            })
        })
    }

    fn zoom_after_resize(&self, cast: &Cast<'_>) -> Zoom {
        let placed = crate::lens::spread_of(cast.set.rig.camera(self.setup.request.camera).vfov);
        match self.setup.request.mode {
            CameraMode::Auto => Zoom::UpTo(Composition::WIDEST_LENS),
            _ => Zoom::Keep(if placed > 0.0 {
                placed
            } else {
                self.setup.lens.spread
            }),
        }
    }

    fn in_frame(&self, lens: &Lens, subjects: &[Body], margin: f32) -> Result<(), Fault> {
        rules::safe_area(lens, subjects, &self.screen, margin)
    }

    fn ideal(&self, subjects: &[Body], zoom: Zoom) -> Lens {
        let windows = self.screen.windows(WINDOW_MARGIN);
        self.setup.composition.frame(
            self.setup.lens.position,
            subjects,
            zoom,
            self.screen.aspect,
            &windows,
        )
    }

    /// Pans after someone who has really moved, as opposed to breathing or shifting their weight.
    fn follow(&mut self, dt: f32, subjects: &[Body]) {
        let has_strayed = subjects.len() == self.aimed_at.len()
            && subjects
                .iter()
                .zip(&self.aimed_at)
                .any(|(body, &eyes)| body.eyes.distance(eyes) > DEAD_ZONE * body.unit());
        if !has_strayed && self.leading.is_none() && subjects.len() == self.aimed_at.len() {
            return;
        }
        self.aimed_at = subjects.iter().map(|body| body.eyes).collect();
        if !has_strayed && self.leading.is_none() {
            return;
        }
        let lens = self.setup.lens;
        let target = self.ideal(subjects, Zoom::Keep(lens.spread));
        let share = 1.0 - (-dt / PAN_SECONDS).exp();
        let leading = self.leading.unwrap_or(lens).eased_toward(&target, share);
        self.setup.lens = lens.eased_toward(&leading, share);
        let remaining = (self.setup.lens.rotation * Vec3::Z).distance(target.rotation * Vec3::Z);
        self.leading = (remaining > 0.04 * lens.spread).then_some(leading);
    }

    /// Turns at once if a face is about to be lost: just enough, unless pans are off, when one
    /// full correction is gentler than many small ones.
    fn keep_in_frame(&mut self, subjects: &[Body], motion: Motion) {
        let lens = self.setup.lens;
        if self.in_frame(&lens, subjects, 0.002).is_ok() {
            return;
        }
        let first = if matches!(motion, Motion::Still) {
            32u8
        } else {
            1
        };
        // No turn holds a group who have spread out, and a wider lens is gentler than a cut.
        let wider = (subjects.len() > 1).then_some(Zoom::UpTo(Composition::WIDEST_LENS));
        let zooms = std::iter::once(Zoom::Keep(lens.spread)).chain(wider);
        let mut steps = zooms
            .map(|zoom| self.ideal(subjects, zoom))
            .flat_map(|target| {
                (first..=32).map(move |step| lens.eased_toward(&target, f32::from(step) / 32.0))
            });
        let found = steps.find(|lens| self.in_frame(lens, subjects, 0.002).is_ok());
        self.setup.lens = found.unwrap_or(lens);
    }

    fn push_in(
        &mut self,
        dt: f32,
        share: f32,
        check: impl Fn(&Lens, &Omissions) -> Result<(), Fault>,
    ) {
        let (push, lens) = (&mut self.push, &mut self.setup.lens);
        let left = share * push.path.length() - push.travelled;
        if push.is_stopped || left <= 0.0 {
            return;
        }
        let direction = push.path.normalize_or_zero();
        let step = (left * (1.0 - (-dt / PUSH_SECONDS).exp())).min(PUSH_STEP);
        if push.travelled + step > push.cleared {
            push.cleared += PUSH_STEP;
            let position = lens.position + direction * (push.cleared - push.travelled);
            match check(&Lens { position, ..*lens }, &self.setup.omitted) {
                Ok(()) => {
                    push.vetted = position;
                    self.watch.note_lens_clear();
                }
                Err(_) => push.is_stopped = true,
            }
        }
        if !push.is_stopped {
            push.travelled += step;
            lens.position += direction * step;
        }
    }
}

/// In a wide, anyone may turn away.
fn faces_lens(lens: &Lens, subjects: &[Body<'_>], standard: Standard) -> Result<(), Fault> {
    match subjects {
        [subject] => rules::faces_lens(lens.position, subject, standard),
        _ => Ok(()),
    }
}
