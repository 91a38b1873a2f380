//! Notices when the shot on screen stops being legal, on a small budget of rays.

use glam::Vec3;

use crate::cast::Cast;
use crate::rules::{self, Standard};
use crate::sight::{Omissions, Sight};
use crate::{Fault, PersonId};

/// Something that passes in less than this is not worth a cut.
const PATIENCE: f32 = 0.3;
const FACE_INTERVAL: f32 = 0.1;
const LENS_INTERVAL: f32 = 0.5;

#[derive(Clone, Copy)]
enum Concern {
    Framing,
    Actors(PersonId),
    Face(PersonId),
    LensSpace,
}

struct Lookout {
    concern: Concern,
    interval: f32,
    due_in: f32,
    /// How long it has been wrong, as far as is known.
    wrong_for: Option<f32>,
}

pub(super) struct Watch(Vec<Lookout>);

impl Watch {
    pub fn new(framed: &[PersonId]) -> Self {
        let lookout = |concern, interval, due_in| Lookout {
            concern,
            interval,
            due_in,
            wrong_for: None,
        };
        // Faces take turns, so that no one frame pays for them all.
        let faces = framed.iter().enumerate().map(|(index, &id)| {
            lookout(
                Concern::Face(id),
                FACE_INTERVAL,
                FACE_INTERVAL * (index + 1) as f32 / framed.len() as f32,
            )
        });
        let others = [
            lookout(Concern::Framing, 0.0, 0.0),
            lookout(
                Concern::LensSpace,
                LENS_INTERVAL,
                LENS_INTERVAL - FACE_INTERVAL / 4.0,
            ),
        ];
        let actors = framed
            .iter()
            .map(|&id| lookout(Concern::Actors(id), 0.0, 0.0));
        Self(faces.chain(actors).chain(others).collect())
    }

    /// Whether something is wrong that has not yet been borne for long enough to cut.
    pub fn is_uneasy(&self) -> bool {
        self.0.iter().any(|lookout| lookout.wrong_for.is_some())
    }

    /// A push-in has just found room round the lens, so that need not be looked at again yet.
    pub fn note_lens_clear(&mut self) {
        for lookout in self.0.iter_mut().filter(|it| it.wrong_for.is_none()) {
            if matches!(lookout.concern, Concern::LensSpace) {
                lookout.due_in = lookout.interval - FACE_INTERVAL / 4.0;
            }
        }
    }

    /// An error once something has been wrong for [`PATIENCE`].
    pub fn look(
        &mut self,
        dt: f32,
        lens: Vec3,
        framing: Result<(), Fault>,
        cast: &Cast<'_>,
        sight: &Sight<'_>,
        omitted: &Omissions,
    ) -> Result<(), Fault> {
        // One fault that follows another has already used some of the patience.
        let borne = self.0.iter().filter_map(|it| it.wrong_for).reduce(f32::max);
        let borne = borne.map_or(0.0, |seconds| seconds + dt);
        for lookout in &mut self.0 {
            lookout.due_in -= dt;
            lookout.wrong_for = lookout.wrong_for.map(|seconds| seconds + dt);
            let is_overdue = lookout.wrong_for.is_some_and(|seconds| seconds >= PATIENCE);
            if lookout.due_in > 0.0 && !is_overdue {
                continue;
            }
            let verdict = match lookout.concern {
                Concern::Framing => framing,
                Concern::Actors(id) => cast.body(id).map_or(Ok(()), |body| {
                    rules::clear_of_actors(
                        lens,
                        std::slice::from_ref(body),
                        cast,
                        omitted,
                        Standard::ToKeep,
                    )
                }),
                Concern::Face(id) => cast.body(id).map_or(Ok(()), |body| {
                    let is_blocked = |point| sight.between(point, lens, omitted).is_some();
                    rules::clear_of_scenery(lens, body, Standard::ToKeep, is_blocked)
                }),
                Concern::LensSpace => rules::lens_space(lens, sight, omitted),
            };
            if is_overdue {
                verdict?;
            }
            lookout.wrong_for = verdict.err().map(|_| lookout.wrong_for.unwrap_or(borne));
            let interval = if verdict.is_ok() {
                lookout.interval
            } else {
                lookout.interval.min(FACE_INTERVAL)
            };
            lookout.due_in = (lookout.due_in + interval).max(0.0);
        }
        Ok(())
    }
}
