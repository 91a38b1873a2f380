//! Noticing that an actor's model has changed, and finding the bones that the game named.

use super::{
    bodies::{Bodies, NamedBones, Poses},
    description::{Actor, Eyes},
    measurements::Anchor,
};
use crate::frame::sets::GreenroomSystems;
use bevy::{
    app::AnimationSystems,
    ecs::{entity::EntityIndexSet, system::SystemParam},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    // Before animation, a model that has just been spawned is still at rest.
    let inspecting = Inspecting
        .before(AnimationSystems)
        .before(GreenroomSystems::Direct);
    app.init_resource::<ChangedModels>()
        .configure_sets(PostUpdate, inspecting)
        .add_observer(
            |on: On<Insert, (Actor, ChildOf, Mesh3d)>, mut models: ModelChanges| {
                models.note(on.entity);
            },
        )
        .add_observer(
            |on: On<Remove, (ChildOf, Mesh3d)>, mut models: ModelChanges| {
                models.note(on.entity);
            },
        )
        .add_systems(PostUpdate, find_named_bones.in_set(Inspecting));
}

/// Where changed models are looked at.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Inspecting;

/// The actors whose models have gained or lost something.
#[derive(Resource, Default)]
pub(crate) struct ChangedModels {
    noted: EntityIndexSet,
    /// Those that were noted before this frame's inspection.
    pub(crate) inspected: EntityIndexSet,
}

#[derive(SystemParam)]
struct ModelChanges<'w, 's> {
    poses: Poses<'w, 's>,
    changed: ResMut<'w, ChangedModels>,
}

impl ModelChanges<'_, '_> {
    fn note(&mut self, part: Entity) {
        let mut family = std::iter::once(part).chain(self.poses.ancestors(part));
        let owner = family.find(|&it| self.poses.part::<Actor>(it).is_some());
        self.changed.noted.extend(owner);
    }
}

/// On an actor who was warned of, with the words that were used.
#[derive(Component, Default)]
pub(super) struct Warned(Vec<String>);

/// Logs a warning about an actor, unless it has been logged before.
pub(crate) fn warn_once_of(commands: &mut Commands, actor: Entity, warning: String) {
    let warn = move |mut actor: EntityWorldMut| {
        let mut warned = actor.entry::<Warned>().or_default().into_mut();
        if !warned.0.contains(&warning) {
            warn!("{warning}");
            warned.0.push(warning);
        }
    };
    commands.entity(actor).queue_silenced(warn);
}

#[cfg(feature = "stage")]
type Unspawned<'w, 's> = Query<'w, 's, (), (With<WorldAssetRoot>, Without<Children>)>;

pub(super) fn find_named_bones(
    mut commands: Commands,
    mut changed: ResMut<ChangedModels>,
    poses: Poses,
    drawn: Query<(), With<Mesh3d>>,
    #[cfg(feature = "stage")] unspawned: Unspawned,
) {
    let ChangedModels { noted, inspected } = &mut *changed;
    inspected.clear();
    std::mem::swap(noted, inspected);
    for &entity in &*inspected {
        let Some(actor) = poses.part::<Actor>(entity) else {
            continue;
        };
        let mut find = |name: &String| {
            let bone = poses.bone_named(entity, name);
            let parts = bone.map_or_else(|| poses.descendants(entity), |_| Vec::new());
            let model_is_in = parts.iter().any(|&part| drawn.contains(part));
            #[cfg(feature = "stage")]
            let model_is_in = model_is_in
                && !(parts.iter().chain([&entity])).any(|&part| unspawned.contains(part));
            if model_is_in {
                let warning = format!(
                    "the actor `{}` has no descendant named `{name}`; check the bone's name in the model",
                    actor.name
                );
                warn_once_of(&mut commands, entity, warning);
            }
            bone
        };
        let eyes = match &actor.eyes {
            Eyes::Bone(name) => find(name),
            Eyes::Height(_) => None,
        };
        let before = poses.part::<NamedBones>(entity);
        let head = actor.head_bone.as_ref().and_then(find).map(|head| {
            let known = before.and_then(|bones| bones.head);
            known.filter(|it| it.entity == head).unwrap_or(Anchor {
                entity: head,
                from_rest: poses.relative_pose(head, Some(entity)).inverse(),
            })
        });
        if before.is_some() || eyes.is_some() || head.is_some() {
            commands
                .entity(entity)
                .try_insert(NamedBones { eyes, head });
        }
    }
}
