//! Doubles: a copy of how an actor looks, on their mark, while the actor is hidden.

use super::set::actor_of;
use crate::{
    actor::{Actor, DoubleOf, descendants, world_pose},
    film::camera::level_frame,
    frame::overlay::{self, Overlay, Whole},
};
use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoFrustumCulling, RenderLayers},
    },
    ecs::entity::{EntityCloner, EntityHashMap},
    light::{NotShadowCaster, NotShadowReceiver},
    mesh::{MeshTag, morph::MeshMorphWeights, skinning::SkinnedMesh},
    prelude::*,
};
use std::any::TypeId;

pub(super) fn plugin(app: &mut App) {
    overlay::plugin::<Whole<Visibility>>(app);
    app.copy_to_doubles::<Mesh3d>()
        .copy_to_doubles::<MeshMaterial3d<StandardMaterial>>()
        .copy_to_doubles::<MeshTag>()
        .copy_to_doubles::<MorphWeights>()
        .copy_to_doubles::<MeshMorphWeights>()
        .copy_to_doubles::<SkinnedMesh>()
        .copy_to_doubles::<Aabb>()
        .copy_to_doubles::<NoFrustumCulling>()
        .copy_to_doubles::<RenderLayers>()
        .copy_to_doubles::<NotShadowCaster>()
        .copy_to_doubles::<NotShadowReceiver>();
}

/// Says what else a double needs in order to look like its actor.
pub trait DoubleAppExt: crate::sealed::OnlyApp {
    /// Copies `C` to doubles: a custom `MeshMaterial3d`, say, or an outline.
    ///
    /// Meshes, standard materials, skins and morphs are copied already. Nothing else is, so a double
    /// carries no gameplay.
    fn copy_to_doubles<C: Component + Clone>(&mut self) -> &mut Self;
}

impl DoubleAppExt for App {
    fn copy_to_doubles<C: Component + Clone>(&mut self) -> &mut Self {
        let world = self.world_mut();
        world.register_component::<C>();
        let mut copied = world.get_resource_or_init::<Copied>();
        copied.0.push(TypeId::of::<C>());
        self
    }
}

#[derive(Resource, Default)]
struct Copied(Vec<TypeId>);

/// Ties a double's life to its conversation. It is no child, as it has a place in the world.
#[derive(Component)]
#[relationship(relationship_target = Doubles)]
struct DoubleIn(Entity);

#[derive(Component)]
#[relationship_target(relationship = DoubleIn, linked_spawn)]
struct Doubles(Vec<Entity>);

#[derive(Component, Clone, Copy)]
pub(super) struct Standing {
    stage: Entity,
    /// In the stage's level frame.
    feet: Vec3,
    facing: Vec3,
}

/// Each entity of the actor's body with its copy, the roots first.
#[derive(Component, Default)]
struct Copies(Vec<(Entity, Entity)>);

/// Leaves exactly the `wanted` doubles alive.
pub(super) fn show(
    world: &mut World,
    conversation: Entity,
    stage: Entity,
    wanted: &[greenroom_framing::Double],
) {
    let alive = world.get::<Doubles>(conversation);
    for double in alive.map(|doubles| doubles.0.clone()).unwrap_or_default() {
        let actor = world.get(double).map(DoubleOf::actor);
        if wanted.iter().all(|wanted| actor_of(wanted.person) != actor) {
            world.despawn(double);
        }
    }
    for wanted in wanted {
        let Some(actor) = actor_of(wanted.person) else {
            continue;
        };
        let standing = Standing {
            stage,
            feet: wanted.feet,
            facing: wanted.facing,
        };
        match world.get(actor).map(crate::actor::StoodInBy::double) {
            Some(double) => world.entity_mut(double).insert(standing),
            None => &mut world.spawn((
                Name::new("Double"),
                (DoubleOf(actor), DoubleIn(conversation)),
                (standing, Copies::default()),
                (Transform::default(), Visibility::default()),
            )),
        };
    }
}

/// Stands each double on its mark, where the stage is this frame.
pub(super) fn place(world: &mut World, doubles: &mut QueryState<(Entity, &DoubleOf, &Standing)>) {
    let poses = doubles.iter(world).filter_map(|(double, of, standing)| {
        let forward = world.get::<Actor>(of.actor())?.forward;
        let (scale, ..) = world_pose(world, of.actor()).to_scale_rotation_translation();
        let on_mark = Transform {
            translation: standing.feet,
            rotation: forward.towards(standing.facing),
            scale,
        };
        let frame = level_frame(world_pose(world, standing.stage));
        Some((double, frame * on_mark))
    });
    for (double, pose) in poses.collect::<Vec<_>>() {
        world.entity_mut(double).insert(pose);
    }
}

/// Gives each double its actor's pose and face, and hides the actor.
pub(super) fn mirror(world: &mut World, doubles: &mut QueryState<(Entity, &DoubleOf)>) {
    let doubles = doubles.iter(world).map(|(double, of)| (double, of.actor()));
    for (double, actor) in doubles.collect::<Vec<_>>() {
        let (body, cameras) = body_and_cameras(world, actor);
        let mut copies = world
            .entity_mut(double)
            .take()
            .unwrap_or(Copies(Vec::new()));
        // The body changes when the model loads late or the actor picks something up.
        if !copies.0.iter().map(|pair| pair.0).eq(body.iter().copied()) {
            copies = copy_body(world, &body, double);
        }
        for &(original, copy) in &copies.0 {
            if copy != double {
                follow::<Transform>(world, original, copy);
                follow::<Visibility>(world, original, copy);
            }
            follow::<MorphWeights>(world, original, copy);
            if let Some(MeshMorphWeights::Value { .. }) = world.get(original) {
                follow::<MeshMorphWeights>(world, original, copy);
            }
        }
        world.entity_mut(double).insert(copies);
        hide(world, &body, &cameras);
    }
}

/// An actor's entities, less the cameras among them and whatever those carry.
fn body_and_cameras(world: &World, actor: Entity) -> (Vec<Entity>, Vec<Entity>) {
    let (mut body, mut cameras) = (vec![actor], Vec::new());
    for entity in descendants(world, actor) {
        let parent = world.get(entity).map(ChildOf::parent);
        if !parent.is_some_and(|parent| body.contains(&parent)) {
            continue;
        }
        match world.get::<Camera>(entity) {
            Some(_) => cameras.push(entity),
            None if world.get::<Transform>(entity).is_some() => body.push(entity),
            None => {}
        }
    }
    (body, cameras)
}

fn copy_body(world: &mut World, body: &[Entity], double: Entity) -> Copies {
    world.entity_mut(double).despawn_related::<Children>();
    // Every entity is mapped first, because a skin names joints anywhere in the body.
    let mut map = EntityHashMap::default();
    map.insert(body[0], double);
    for &original in &body[1..] {
        let parent = world.get(original).map(ChildOf::parent);
        let parent = parent.and_then(|p| map.get(&p)).copied().unwrap_or(double);
        let name = world.get::<Name>(original).cloned().unwrap_or_default();
        let copy = (name, Transform::default(), Visibility::default());
        map.insert(original, world.spawn((copy, ChildOf(parent))).id());
    }
    let copied = world.resource::<Copied>().0.clone();
    let mut cloner = EntityCloner::build_opt_in(world);
    cloner.without_required_components(|cloner| {
        cloner.allow_by_ids(copied);
    });
    let mut cloner = cloner.finish();
    for &original in body {
        cloner.clone_entity_mapped(world, original, &mut map);
        // A skin's bounds are those of its bind pose, which animation leaves.
        if world.get::<SkinnedMesh>(original).is_some() {
            world.entity_mut(map[&original]).insert(NoFrustumCulling);
        }
    }
    Copies(body.iter().map(|&part| (part, map[&part])).collect())
}

fn follow<C>(world: &mut World, original: Entity, copy: Entity)
where
    C: Component<Mutability = bevy::ecs::component::Mutable> + Clone,
{
    if let Some(value) = world.get::<C>(original).cloned()
        && let Some(mut mirrored) = world.get_mut::<C>(copy)
    {
        *mirrored = value;
    }
}

fn hide(world: &mut World, body: &[Entity], cameras: &[Entity]) {
    for (index, &part) in body.iter().enumerate() {
        if index == 0 || world.get(part) == Some(&Visibility::Visible) {
            Overlay::<Whole<Visibility>>::write(world, part, Visibility::Hidden);
        }
    }
    for &camera in cameras {
        if world.get(camera) == Some(&Visibility::Inherited) {
            Overlay::<Whole<Visibility>>::write(world, camera, Visibility::Visible);
        }
    }
}
