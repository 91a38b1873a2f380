//! Arms that nothing animates, on someone who is in view and too far off to act.

use super::{
    binding::Model,
    frame::{Acting, Cast},
};
use crate::{
    actor::nearby::{self, Nearby, Tracked},
    frame::pose::Bones,
};
use bevy::prelude::*;
use greenroom_acting::Body;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(nearby::plugin::<Limp>)
        .add_observer(note)
        .add_observer(|on: On<Remove, Model>, mut commands: Commands| {
            commands.entity(on.entity).try_remove::<Limp>();
        })
        .add_systems(PostUpdate, hang.in_set(Acting).after(super::frame::act));
}

/// On an actor whose arms stand out at rest: each arm's bones, at rest and hanging.
#[derive(Component)]
struct Limp(Vec<Vec<(Entity, Quat, Quat)>>);

impl Limp {
    fn of(body: &Body, bones: &[Entity]) -> Option<Self> {
        // Nobody sees fingers from there.
        let arms = body
            .limp_arms()
            .map(|arm| arm.iter().take(4).map(|it| (bones[it.0], it.1, it.2)));
        Some(Self(arms.map(Vec::from_iter).collect())).filter(|it| !it.0.is_empty())
    }
}

impl Tracked for Limp {
    fn reach(&self) -> f32 {
        48.0
    }
}

fn note(on: On<Insert, Model>, models: Query<&Model>, mut commands: Commands) {
    let body = models.get(on.entity).ok().and_then(|it| it.body.as_ref());
    let mut actor = commands.entity(on.entity);
    match body.and_then(|(body, bones)| Limp::of(body, bones)) {
        Some(limp) => actor.try_insert(limp),
        None => actor.try_remove::<Limp>(),
    };
}

fn hang(nearby: Res<Nearby<Limp>>, cast: Res<Cast>, actors: Query<&Limp>, mut bones: Bones) {
    let far = nearby.iter().filter(|it| !cast.0.contains(it));
    for arm in actors.iter_many(far).flat_map(|it| &it.0) {
        let upper = arm
            .first()
            .and_then(|it| Some((bones.transforms.get(it.0).ok()?, it.1)));
        if upper.is_some_and(|(now, rest)| now.rotation.dot(rest).abs() > 0.99999) {
            for &(bone, _, hanging) in arm {
                bones.set(bone, |it| (hanging, it.translation));
            }
        }
    }
}
