//! Reading a walk clip: how fast it goes, and how its walker would stand.

use crate::{
    acting::performer::{
        layer::{rotation, translation},
        rig::Rig,
    },
    actor::measuring::MeasuredBy,
};
use bevy::{
    animation::{AnimationTargetId, animated_field},
    ecs::system::SystemParam,
    math::Affine3A,
    prelude::*,
};

const SAMPLES: u8 = 48;
/// The name of the clip that is made for a model with no idle.
const STANDING: &str = "(standing)";

#[derive(SystemParam)]
pub(super) struct Strides<'w, 's> {
    measured: Query<'w, 's, &'static MeasuredBy>,
    targets: Query<'w, 's, &'static AnimationTargetId>,
    clips: Option<ResMut<'w, Assets<AnimationClip>>>,
    graphs: Option<ResMut<'w, Assets<AnimationGraph>>>,
}

/// A node's transform at rest, in its parent's space.
fn at_rest(measured: &MeasuredBy, node: usize) -> Transform {
    let node = &measured.nodes[node];
    let above = node
        .parent
        .map_or(Affine3A::IDENTITY, |it| measured.nodes[it].rest);
    Transform::from_matrix((above.inverse() * node.rest).into())
}

impl Strides<'_, '_> {
    /// The speed at which a foot slides back while it is down, in the model's units.
    pub(super) fn speed(&self, actor: Entity, clip: &Handle<AnimationClip>) -> Option<f32> {
        let (measured, clip) = (
            self.measured.get(actor).ok()?,
            self.clips.as_ref()?.get(clip)?,
        );
        let figure = measured.figure()?;
        // A figure with no legs to go by covers most of its height in a second.
        let guess = 0.8 * figure.height;
        let Some((foot, sole)) = figure.limbs.sole else {
            return Some(guess);
        };
        let sole = measured.nodes[foot].rest.inverse().transform_point3(sole);
        let step = clip.duration() / f32::from(SAMPLES);
        let places = (0..=SAMPLES).map(|sample| {
            let leg = std::iter::successors(Some(foot), |&it| measured.nodes[it].parent);
            leg.fold(sole, |point, node| {
                let (mut pose, at) = (at_rest(measured, node), step * f32::from(sample));
                if let Ok(&target) = self.targets.get(measured.entities[node]) {
                    pose.rotation = rotation(clip, target, at).unwrap_or(pose.rotation);
                    pose.translation = translation(clip, target, at).unwrap_or(pose.translation);
                }
                pose.transform_point(point)
            })
        });
        let places = Vec::from_iter(places);
        let speeds = places
            .windows(2)
            .map(|it| (it[0] - it[1]).dot(figure.forward) / step);
        let mut backward = Vec::from_iter(speeds.filter(|&it| it > 0.0));
        backward.sort_by(f32::total_cmp);
        let usual = backward.get(backward.len() / 2).copied();
        Some(
            usual
                .filter(|it| (0.1 * guess..20.0 * guess).contains(it))
                .unwrap_or(guess),
        )
    }

    /// Gives a rig a clip to stop walking in: at rest, with the arms half way through their swing.
    pub(super) fn add_standing(
        &mut self,
        actor: Entity,
        rig: &mut Rig,
        walk: &str,
    ) -> Option<String> {
        if rig.clip(STANDING).is_some() {
            return Some(STANDING.into());
        }
        let (measured, clips) = (self.measured.get(actor).ok()?, self.clips.as_mut()?);
        let (walk, arms) = (clips.get(rig.clip(walk)?)?, &measured.figure()?.limbs.arms);
        let is_arm = |node| {
            arms.iter()
                .flatten()
                .any(|it| it.upper == node || it.fore == Some(node))
        };
        let mut clip = AnimationClip::default();
        for (node, &entity) in measured.entities.iter().enumerate().skip(1) {
            let Some(&target) = self
                .targets
                .get(entity)
                .ok()
                .filter(|it| walk.curves_for_target(**it).is_some())
            else {
                continue;
            };
            let rest = at_rest(measured, node);
            let swing =
                rotation(walk, target, 0.0).zip(rotation(walk, target, walk.duration() / 2.0));
            let turn = swing
                .filter(|_| is_arm(node))
                .map_or(rest.rotation, |it| it.0.slerp(it.1, 0.5));
            let turn = ConstantCurve::new(Interval::UNIT, turn);
            let place = ConstantCurve::new(Interval::UNIT, rest.translation);
            clip.add_curve_to_target(
                target,
                AnimatableCurve::new(animated_field!(Transform::rotation), turn),
            );
            clip.add_curve_to_target(
                target,
                AnimatableCurve::new(animated_field!(Transform::translation), place),
            );
        }
        rig.add(STANDING, clips.add(clip), self.graphs.as_mut()?);
        Some(STANDING.into())
    }
}
