//! The soft rules: what makes one legal picture better than another.

use super::Solver;
use super::proposal::Proposal;
use crate::body::Body;
use crate::composition::{action_width, upright_scale};
use crate::face::{frontality, is_shaded};
use crate::lens::Lens;
use crate::{CameraMode, Fault, Region, ShotKind};

/// How the subjects look. An error is a picture too poor to use while others remain.
pub(super) fn cost(
    solver: &Solver<'_>,
    proposal: &Proposal<'_>,
    lens: &Lens,
) -> Result<f32, Fault> {
    if proposal.request.mode != CameraMode::Auto {
        return Ok(0.0);
    }
    let mut cost = match proposal.subjects[..] {
        [subject] if !proposal.request.kind.is_wide() => portrait(proposal, lens, &subject)?,
        _ => crowding(lens, &proposal.subjects) + lost_faces(lens, &proposal.subjects),
    };
    // In profile, a flat face or one with deep-set eyes shows nothing.
    let mut speakers = proposal
        .subjects
        .iter()
        .filter(|body| body.id == solver.exchange.speaker);
    if let Some(speaker) = speakers.find(|body| body.shape.is_some()) {
        cost += (0.33 - frontality(speaker, lens.position)).max(0.0) * 5.0;
    }
    let largest = proposal
        .subjects
        .iter()
        .map(|body| lens.head_size(body))
        .fold(1.0e-6, f32::max);
    cost += (largest / (proposal.head_size * upright_scale(lens.aspect)))
        .ln()
        .abs()
        * 1.8;
    cost += (lens.pitch().abs().to_degrees() - 14.0).max(0.0) / 8.0;
    // Wide lenses stretch whoever is near the edge.
    cost += (lens.spread * lens.aspect.max(0.8) * action_width(lens.aspect).sqrt() - 0.85).max(0.0)
        * 1.5;
    Ok(cost + (solver.cast.set.volume.distance_to(lens.position) * 0.05).min(0.3))
}

fn portrait(proposal: &Proposal<'_>, lens: &Lens, subject: &Body<'_>) -> Result<f32, Fault> {
    let frontal = frontality(subject, lens.position);
    // Across a wide gap a shoulder shot takes so long a lens that the two seem to touch.
    let is_telephoto = lens.spread * upright_scale(lens.aspect) < 0.135;
    if proposal.request.kind == ShotKind::OverTheShoulder
        && (frontal < 0.4 || is_telephoto || !has_shoulder(proposal, lens))
    {
        return Err(Fault::NoShoulder);
    }
    // From nearer than a few heads, a wide lens makes a big head bulge.
    let bulge = (3.2 - lens.view(subject.eyes).z / subject.head).max(0.0) * subject.top_heaviness();
    Ok((0.7 - frontal).max(0.0) * 2.5 + bulge * 0.6)
}

/// Whether the partner's head is in the foreground, at the edge, and not most of the picture.
fn has_shoulder(proposal: &Proposal, lens: &Lens) -> bool {
    let (Some(near), [subject]) = (&proposal.partner, &proposal.subjects[..]) else {
        return false;
    };
    let Some(head) = lens.head(near) else {
        return false;
    };
    let middle = head.middle();
    let inner_edge = (middle.x - 0.5).abs() - head.size().x / 2.0;
    let (theirs, ours) = (lens.view(near.eyes), lens.view(subject.eyes));
    let clears_subject = (theirs.x / theirs.z - ours.x / ours.z).abs() > near.radius / theirs.z;
    let heads_touch = subject.shape.is_some()
        && lens
            .skull(subject)
            .is_some_and(|skull| skull.overlaps(head));
    theirs.z < ours.z
        && !heads_touch
        && (subject.shape.is_none() || lens.head_size(near) > 0.9 * lens.head_size(subject))
        && clears_subject
        && (0.06 * action_width(lens.aspect)..0.45).contains(&inner_edge)
        && (0.13..0.66).contains(&middle.y)
        && head.size().y < 0.75
}

/// A wide may be held while anyone in it speaks, so each face and each hat that it loses counts.
fn lost_faces(lens: &Lens, subjects: &[Body<'_>]) -> f32 {
    // An upright screen can only hold two people by showing the back of one.
    let is_side_by_side = subjects.len() == 2 && lens.aspect >= 1.0;
    let cost = |body: &Body<'_>| {
        let turned_away = -frontality(body, lens.position);
        let face = match (turned_away > 0.0, is_side_by_side) {
            (true, true) => 0.15 + 2.5 * turned_away,
            (false, true) if is_shaded(body, lens.position, 0.0) => 0.8,
            (false, false) if is_shaded(body, lens.position, 0.0) => 0.3,
            _ => 0.0,
        };
        let is_whole = lens.head(body).is_some_and(|it| Region::WHOLE.contains(it));
        face + if is_whole { 0.0 } else { 0.6 }
    };
    subjects.iter().map(cost).sum()
}

/// A group reads best with air between the heads and nobody looming.
fn crowding(lens: &Lens, subjects: &[Body]) -> f32 {
    let mut cost = 0.0;
    let (mut nearest, mut furthest) = (f32::MAX, 0f32);
    for (index, body) in subjects.iter().enumerate() {
        let view = lens.view(body.eyes);
        (nearest, furthest) = (nearest.min(view.z), furthest.max(view.z));
        for other in &subjects[..index] {
            let theirs = lens.view(other.eyes);
            let apart = (view.x / view.z - theirs.x / theirs.z).abs();
            let width = |body: &Body<'_>| body.radius.max(0.55 * body.head);
            let shoulders = width(body) / view.z + width(other) / theirs.z;
            cost += (1.1 - apart / shoulders.max(1.0e-3)).max(0.0) * 1.5;
        }
    }
    cost + (furthest / nearest.max(0.1) - 1.6).max(0.0)
}

/// What a designer's camera turns out to show.
pub(super) fn kind_of(proposal: &Proposal, lens: &Lens) -> ShotKind {
    let size = proposal
        .subjects
        .first()
        .map_or(0.0, |subject| lens.head_size(subject));
    if size >= (0.35 + 0.14 * proposal.top_heaviness()) * upright_scale(lens.aspect) {
        ShotKind::CloseUp
    } else if has_shoulder(proposal, lens) {
        ShotKind::OverTheShoulder
    } else {
        ShotKind::Single
    }
}
