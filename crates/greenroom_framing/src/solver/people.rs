//! Everyone in a picture who is not its subject: what they cost, and whether to leave them out.

use glam::{Vec2, Vec3};

use super::proposal::Proposal;
use super::{Solver, Trial};
use crate::body::Body;
use crate::composition::action_width;
use crate::geometry::heading;
use crate::lens::Lens;
use crate::rules::{self, Standard};
use crate::silhouette::Silhouette;
use crate::{CameraMode, Fault, PersonId, Region, ShotKind};

const NEAR_ACTOR_LEFT_OUT: f32 = 0.5;
const BYSTANDER_LEFT_OUT: f32 = 0.6;
/// Just under a third, since a silhouette is coarse.
const MOST_FOREGROUND: f32 = 0.3;

impl Solver<'_> {
    /// Those who hide a face or crowd the lens, each with how, if all of them might be left out.
    pub(super) fn people_in_the_way(
        &self,
        proposal: &Proposal<'_>,
        lens: Vec3,
    ) -> Result<Vec<(PersonId, Fault)>, Fault> {
        let mut found = Vec::new();
        for other in &self.cast.drawn {
            if let Err(fault) = rules::clear_of(other, lens, &proposal.subjects, Standard::ToCutTo)
            {
                self.price_of(proposal, other).ok_or(fault)?;
                found.push((other.id, fault));
            }
        }
        Ok(found)
    }

    /// The cost of leaving someone out, if that is allowed.
    pub(super) fn price_of(&self, proposal: &Proposal<'_>, other: &Body<'_>) -> Option<f32> {
        let (cheats, request) = (self.cheats_for(proposal), &proposal.request);
        if !other.may_be_left_out || request.framed.contains(&other.id) {
            None
        } else if request.partner == Some(other.id) {
            (cheats.near_actor && request.kind != ShotKind::OverTheShoulder)
                .then_some(NEAR_ACTOR_LEFT_OUT)
        } else {
            cheats.bystanders.then_some(BYSTANDER_LEFT_OUT)
        }
    }

    pub(super) fn weigh_people(
        &self,
        proposal: &Proposal<'_>,
        trial: &mut Trial,
        in_the_way: &[(PersonId, Fault)],
    ) -> Result<(), Fault> {
        let (request, lens) = (&proposal.request, &trial.lens);
        if request.mode != CameraMode::Auto {
            return Ok(());
        }
        for other in (self.cast.drawn.iter()).filter(|body| !request.framed.contains(&body.id)) {
            let kept = match in_the_way.iter().find(|(id, _)| *id == other.id) {
                Some(&(_, fault)) => Err(fault),
                None => self.cost_of_keeping(proposal, lens, other),
            };
            let is_better = |price: &f32| kept.is_err() || kept.is_ok_and(|cost| *price < cost);
            let is_missed =
                || request.partner == Some(other.id) && is_missed(proposal, lens, other);
            match self
                .price_of(proposal, other)
                .filter(|price| is_better(price) && !is_missed())
            {
                Some(price) => {
                    trial.cost += price;
                    trial.omitted.people.push(other.id);
                }
                None => trial.cost += kept?,
            }
        }
        Ok(())
    }

    fn cost_of_keeping(
        &self,
        proposal: &Proposal<'_>,
        lens: &Lens,
        other: &Body<'_>,
    ) -> Result<f32, Fault> {
        let (request, subjects) = (&proposal.request, &proposal.subjects[..]);
        let silhouette = Silhouette::of(lens, other);
        let covered = silhouette.share(1.0);
        if covered == 0.0 {
            return Ok(0.0);
        }
        let is_partner = request.partner == Some(other.id);
        let is_shoulder = is_partner && request.kind == ShotKind::OverTheShoulder;
        // The outline of someone with no shape has been widened, to be safe.
        let bulk = covered / other.shape.map_or(1.4, |_| 1.0);
        let mut cost = 0.0;
        if let [subject] = subjects {
            let shows_head = lens
                .skull(other)
                .is_some_and(|it| it.overlaps(Region::WHOLE));
            let is_larger = shows_head && lens.head_size(other) > lens.head_size(subject);
            if bulk > MOST_FOREGROUND || (is_larger && !is_shoulder) {
                // With no cheat and no room, a crowded picture of the face beats none.
                cost += 1.0;
                if is_shoulder
                    || (bulk > MOST_FOREGROUND
                        && !proposal.is_last_resort
                        && self.cast.viewer.is_none())
                {
                    let (person, by) = (subject.id, other.id);
                    return Err(Fault::Upstaged { person, by });
                }
            }
        }
        let depths = subjects.iter().map(|body| lens.view(body.eyes).z);
        if !is_partner && lens.view(other.eyes).z > depths.fold(0.0, f32::max) {
            return Ok(cost + distraction(lens, other, subjects, covered));
        }
        cost += 3.0 * silhouette.share(0.45 * action_width(lens.aspect));
        Ok(cost
            + match (is_shoulder, is_partner) {
                (true, _) => (bulk - 0.22).max(0.0) * 8.0,
                // Two people nose to nose have no clean single, and a shoulder beats a profile.
                (_, true) => 1.2 + covered + cropping(lens, other, covered),
                _ => 0.9 + covered * 8.0,
            })
    }
}

/// Whether the audience would see that the subject's partner has gone: the picture has to be taken
/// from about where they stand, and must not show the ground that they stand on.
fn is_missed(proposal: &Proposal<'_>, lens: &Lens, partner: &Body<'_>) -> bool {
    let ground = lens.cover(partner.feet, Vec2::splat(0.01));
    let is_side_on = |subject: &Body<'_>| {
        let ways = heading(subject.eyes, partner.eyes).zip(heading(subject.eyes, lens.position));
        ways.is_none_or(|(theirs, ours)| theirs.dot(ours) < 0.6)
    };
    proposal.subjects.iter().any(is_side_on) || ground.is_some_and(|it| it.overlaps(Region::WHOLE))
}

/// A partner who has to be in the picture should be more than a nose, or a headless trunk.
fn cropping(lens: &Lens, body: &Body<'_>, covered: f32) -> f32 {
    match lens.skull(body).map(Region::middle) {
        Some(middle) if middle.y < 0.05 => 0.3 + covered * 5.0,
        Some(middle) if (0.0..1.0).contains(&middle.x) => 0.0,
        _ => 0.5,
    }
}

/// Someone in the background should not grow out of a subject's head, rival it, or be halved by the frame.
fn distraction(lens: &Lens, other: &Body<'_>, subjects: &[Body<'_>], covered: f32) -> f32 {
    let Some(head) = lens.skull(other) else {
        return 0.0;
    };
    let mut theirs = subjects.iter().filter_map(|body| lens.head(body));
    if theirs.any(|theirs| theirs.overlaps(head)) {
        0.5 + covered * 3.0
    } else if Region::WHOLE.contains(head) {
        (covered - 0.07).max(0.0) * 7.0
    } else {
        0.2 + covered * 8.0
    }
}
