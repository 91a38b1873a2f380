//! Clips that are drawn over whatever a model's `AnimationPlayer` does.

use super::{Performer, rig::MOST_DESCENDANTS};
use crate::{
    conversation::Suspensions,
    frame::{
        frame_time::frame_length,
        pose::{Bones, Layering},
        sets::GreenroomSystems,
    },
};
use bevy::{
    animation::{AnimationTargetId, animated_field},
    ecs::{entity::Entities, system::SystemParam},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        play.in_set(Layering).in_set(GreenroomSystems::Act),
    );
}

/// On a performer who has any, the lowest first.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub(crate) struct Layers(Vec<Layer>);

impl Layers {
    /// Fades out the layers that are the performer's own, and no step's.
    #[cfg(feature = "expressive")]
    pub(crate) fn release(&mut self, performer: Entity) {
        for layer in self.0.iter_mut().filter(|it| it.owner == Some(performer)) {
            layer.owner = None;
        }
    }
}

struct Layer {
    clip: Handle<AnimationClip>,
    /// It fades out once this is gone.
    owner: Option<Entity>,
    repeats: bool,
    /// The bones that the clip moves, and whether it shifts each as well as turning it.
    bones: Vec<(Entity, AnimationTargetId, bool)>,
    seconds: f32,
    weight: f32,
}

/// Starts layers.
#[derive(SystemParam)]
pub(crate) struct Layerer<'w, 's> {
    commands: Commands<'w, 's>,
    clips: Option<Res<'w, Assets<AnimationClip>>>,
    children: Query<'w, 's, &'static Children>,
    targets: Query<'w, 's, &'static AnimationTargetId>,
}

impl Layerer<'_, '_> {
    /// Plays a clip on the bones at and below `top`, for as long as `owner` lives. Gives the clip's
    /// seconds, if it has loaded.
    pub(crate) fn begin(
        &mut self,
        performer: Entity,
        handle: &Handle<AnimationClip>,
        (top, owner): (Entity, Entity),
        repeats: bool,
    ) -> Option<f32> {
        let clip = self.clips.as_ref()?.get(handle)?;
        let below = self.children.iter_descendants(top).take(MOST_DESCENDANTS);
        let bones = std::iter::once(top).chain(below).filter_map(|bone| {
            let target = *self.targets.get(bone).ok()?;
            clip.curves_for_target(target)?;
            let shifts = translation(clip, target, 0.0).is_some();
            Some((bone, target, shifts))
        });
        let layer = Layer {
            clip: handle.clone(),
            owner: Some(owner),
            repeats,
            bones: bones.collect(),
            seconds: 0.0,
            weight: 0.0,
        };
        let add = move |mut performer: EntityWorldMut| {
            let is_own = performer.id() == owner;
            let layers = &mut performer
                .entry::<Layers>()
                .or_default()
                .into_mut()
                .into_inner()
                .0;
            layers.insert(if is_own { 0 } else { layers.len() }, layer);
        };
        self.commands.entity(performer).queue_silenced(add);
        Some(clip.duration())
    }
}

pub(crate) fn rotation(clip: &AnimationClip, target: AnimationTargetId, at: f32) -> Option<Quat> {
    clip.sample_clamped(animated_field!(Transform::rotation), target, at)
}

pub(crate) fn translation(
    clip: &AnimationClip,
    target: AnimationTargetId,
    at: f32,
) -> Option<Vec3> {
    clip.sample_clamped(animated_field!(Transform::translation), target, at)
}

fn play(
    mut commands: Commands,
    mut performers: Query<(Entity, &Performer, &mut Layers)>,
    mut bones: Bones,
    (clips, entities, suspensions): (Option<Res<Assets<AnimationClip>>>, &Entities, Suspensions),
    time: Res<Time<Real>>,
) {
    let frame = frame_length(&time).as_secs_f32();
    for (entity, performer, mut layers) in &mut performers {
        let fade = frame / performer.cross_fade.max(1e-3);
        layers.0.retain_mut(|layer| {
            let Some(clip) = clips.as_ref().and_then(|it| it.get(&layer.clip)) else {
                return false;
            };
            let owner = layer.owner.filter(|&it| entities.contains_spawned(it));
            layer.weight =
                (layer.weight + if owner.is_some() { fade } else { -fade }).clamp(0.0, 1.0);
            if !owner.is_some_and(|it| suspensions.cover(it)) {
                layer.seconds += frame;
            }
            if layer.repeats {
                layer.seconds %= clip.duration().max(1e-3);
            }
            let (at, weight) = (
                layer.seconds,
                EaseFunction::SmoothStep.sample_clamped(layer.weight),
            );
            for &(bone, target, shifts) in &layer.bones {
                let turn = rotation(clip, target, at);
                let place = shifts.then(|| translation(clip, target, at)).flatten();
                bones.set(bone, |under| {
                    (
                        turn.map_or(under.rotation, |it| under.rotation.lerp(it, weight)),
                        place.map_or(under.translation, |it| under.translation.lerp(it, weight)),
                    )
                });
            }
            owner.is_some() || layer.weight > 0.0
        });
        if layers.0.is_empty() {
            commands
                .entity(entity)
                .queue_silenced(|mut it: EntityWorldMut| {
                    if it.get::<Layers>().is_some_and(|layers| layers.0.is_empty()) {
                        it.remove::<Layers>();
                    }
                });
        }
    }
}
