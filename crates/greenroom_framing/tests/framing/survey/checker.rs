//! The hard rules of `docs/film-grammar.md`, written a second time, in double precision.

use std::collections::HashMap;

use glam::Vec3Swizzles;
use greenroom_framing::{Frame, PersonId, PropId, Set, Spaced};

use super::camera::Camera;
use super::drawn::{Drawn, Pair};
use super::room::Room;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Line,
    JumpCut,
    ClearFace,
    /// A single of a back, or of eyes under a hat.
    TurnedAway,
    LensSpace,
    /// A flown wall shows what is behind the room.
    Void,
    Cheat,
    SafeArea,
    Hold,
    Level,
    /// The camera jumped in a frame that was not announced as a cut.
    UnannouncedCut,
}

pub fn require(holds: bool, rule: Rule) -> Result<(), Rule> {
    holds.then_some(()).ok_or(rule)
}

/// The cheats of a frame are allowed, named at the cut, and the same until the next.
pub fn check_cheats(
    frame: &Frame,
    last: Option<&Frame>,
    set: &Set,
    room: &Room,
) -> Result<(), Rule> {
    let person = |id| {
        set.people
            .iter()
            .chain(&set.bystanders)
            .find(|person| person.id == id)
    };
    let cheats = |frame: &Frame| {
        let spaced = Vec::from_iter(frame.spaced.iter().map(|it| (it.person, it.feet)));
        (
            frame.left_out.clone(),
            frame.hidden_props.clone(),
            frame.flown_wall,
            spaced,
        )
    };
    let Some(why) = frame.explanation.as_ref().filter(|_| frame.cut) else {
        let usual = last.map(cheats).unwrap_or_default();
        return require(cheats(frame) == usual, Rule::Cheat);
    };
    let is_named = why.left_out == frame.left_out
        && why.hidden_props == frame.hidden_props
        && why.flies_wall == frame.flown_wall.is_some();
    let may_leave_out = |&id| {
        (set.cheats.near_actor || set.cheats.bystanders)
            && person(id).is_some_and(|it| it.may_be_left_out)
    };
    let may_hide = |id: &PropId| set.cheats.props && !room.0[id.0 as usize].is_protected;
    let may_move = |double: &Spaced| {
        person(double.person).is_some_and(|person| {
            let middle = double
                .feet
                .as_dvec3()
                .with_y(f64::from(person.eyes.y) * 0.6);
            let has_room = room.distance_to(middle) >= f64::from(person.body_radius);
            set.cheats.spacing && person.may_be_doubled && person.turns && has_room
        })
    };
    let is_allowed = frame.left_out.iter().all(may_leave_out)
        && frame.hidden_props.iter().all(may_hide)
        && frame.spaced.iter().all(may_move)
        && (set.cheats.walls || frame.flown_wall.is_none());
    require(is_named && is_allowed, Rule::Cheat)
}

/// Watches a conversation frame by frame.
pub struct Checker {
    /// How long a picture may stay wrong after people or things have moved.
    pub patience: f64,
    wrong_for: Option<f64>,
    held: f64,
    last: Option<(Camera, Drawn)>,
    sides: HashMap<(PersonId, PersonId), bool>,
}

impl Checker {
    pub fn with_patience(patience: f64) -> Self {
        Self {
            patience,
            wrong_for: None,
            held: 0.0,
            last: None,
            sides: HashMap::new(),
        }
    }

    /// With no camera, the frame is the plain box.
    pub fn watch(
        &mut self,
        dt: f32,
        camera: Option<&Camera>,
        cut: bool,
        pair: Pair,
        set: &Drawn,
        room: &Room,
    ) -> Result<(), Rule> {
        self.held += f64::from(dt);
        self.wrong_for = self.wrong_for.map(|seconds| seconds + f64::from(dt));
        let last = std::mem::replace(
            &mut self.last,
            camera.map(|camera| (camera.clone(), set.clone())),
        );
        let mut verdict = Ok(());
        if cut || last.is_some() != camera.is_some() {
            let was_forced = self.wrong_for.is_some_and(|seconds| seconds >= 0.299)
                || last.as_ref().is_some_and(|(camera, before)| {
                    // A wider window would see past the edge of a flown wall's room.
                    let is_reshaped = before.screen.aspect != set.screen.aspect;
                    camera.subjects_in(set).next().is_none()
                        || (is_reshaped && camera.wall.is_some())
                        || (self.patience > 0.0 && camera.is_nearly_wrong(before, room))
                });
            verdict = require(
                last.is_none() || self.held >= 1.499 || was_forced,
                Rule::Hold,
            )
            .and(require(cut, Rule::UnannouncedCut));
            (self.held, self.wrong_for) = (0.0, None);
        }
        let Some(camera) = camera else {
            self.sides.clear();
            return verdict;
        };
        if let Some((before, set_before)) = &last {
            verdict = verdict.and(match cut {
                true => require(!is_jump_cut(before, set_before, camera, set), Rule::JumpCut),
                false => require(
                    before.position.distance(camera.position) < 0.05,
                    Rule::UnannouncedCut,
                ),
            });
        }
        let picture = camera.check(set, room);
        self.wrong_for = picture.err().map(|_| self.wrong_for.unwrap_or(0.0));
        let is_excused = !cut
            && self
                .wrong_for
                .is_some_and(|seconds| seconds < self.patience);
        verdict
            .and(picture.or_else(|rule| require(is_excused, rule)))
            .and(self.line(camera, cut, pair, set))
    }

    fn line(&mut self, camera: &Camera, cut: bool, pair: Pair, set: &Drawn) -> Result<(), Rule> {
        if cut && camera.is_group_wide {
            self.sides.clear();
        }
        let eyes = |id| set.figure(id).map(|figure| figure.eyes());
        let Some((a, b)) = pair.map(|(a, b)| (a.min(b), a.max(b))) else {
            return Ok(());
        };
        let (Some(from), Some(to)) = (eyes(a), eyes(b)) else {
            return Ok(());
        };
        let side = (to - from).cross(camera.position - from).y > 0.0;
        // When the talk turns to another pair, the shot on screen still gets its 1.5 s.
        let is_being_held = !cut && self.held < 1.501;
        require(
            *self.sides.entry((a, b)).or_insert(side) == side || is_being_held,
            Rule::Line,
        )
    }
}

fn is_jump_cut(before: &Camera, set_before: &Drawn, after: &Camera, set: &Drawn) -> bool {
    after.subjects_in(set).any(|now| {
        before
            .subjects_in(set_before)
            .filter(|then| then.person.id == now.person.id)
            .any(|then| {
                let (old, new) = (before.position - then.eyes(), after.position - now.eyes());
                let growth =
                    after.head(&now.person, 1.0).size / before.head(&then.person, 1.0).size;
                old.xz().angle_to(new.xz()).abs().to_degrees() < 30.0
                    && (1.0 / 1.4..1.4).contains(&growth)
            })
    })
}
