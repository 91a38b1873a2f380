//! Doubles: a copy of how an actor looks, somewhere else, while the actor is hidden.

use crate::{
    acting::posture::Postures,
    actor::{
        DoubleOf, StoodInBy,
        bodies::{Bodies, Poses},
    },
    film::camera::level_frame,
    frame::overlay::{self, Overlay, Whole},
};
use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoFrustumCulling, RenderLayers},
    },
    ecs::{
        component::Mutable,
        entity::{EntityCloner, EntityHashMap, EntityHashSet},
        system::SystemParam,
    },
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

/// Where a double is, in its stage's level frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Standing {
    pub(super) feet: Vec3,
    pub(super) facing: Vec3,
}

#[derive(Component, Clone, Copy)]
pub(super) struct StandingOn(Entity, Standing);

/// Each entity of the actor's body with its copy, the roots first.
#[derive(Component, Default)]
pub(super) struct Copies {
    pairs: Vec<(Entity, Entity)>,
    /// The cameras that the actor carries, which stay visible.
    cameras: Vec<Entity>,
}

#[derive(SystemParam)]
pub(super) struct Doubling<'w, 's> {
    commands: Commands<'w, 's>,
    postures: Option<ResMut<'w, Postures>>,
    alive: Query<
        'w,
        's,
        (
            Entity,
            &'static DoubleOf,
            &'static DoubleIn,
            &'static StandingOn,
        ),
    >,
    doubled: Query<'w, 's, &'static StoodInBy>,
}

impl Doubling<'_, '_> {
    /// Leaves exactly the doubles of the `wanted` actors alive. Of two entries, the first counts.
    pub(super) fn show(
        &mut self,
        conversation: Entity,
        stage: Entity,
        wanted: &[(Entity, Standing)],
    ) {
        let mut hurry = |actor| self.postures.iter_mut().for_each(|it| it.hurry(actor));
        for (double, of, scope, was) in &self.alive {
            match wanted.iter().find(|it| it.0 == of.actor()) {
                _ if scope.0 != conversation => {}
                Some(&(actor, standing)) => {
                    if was.1.feet.distance(standing.feet) > 0.1 {
                        hurry(actor);
                    }
                    self.commands
                        .entity(double)
                        .try_insert(StandingOn(stage, standing));
                }
                None => {
                    debug!("the double of {} leaves", of.actor());
                    hurry(of.actor());
                    self.commands.entity(double).try_despawn();
                }
            }
        }
        for (index, &(actor, standing)) in wanted.iter().enumerate() {
            if !self.doubled.contains(actor) && wanted[..index].iter().all(|it| it.0 != actor) {
                debug!("a double stands in for {actor}");
                hurry(actor);
                self.commands.spawn((
                    Name::new("Double"),
                    (DoubleOf(actor), DoubleIn(conversation)),
                    (StandingOn(stage, standing), Copies::default()),
                    (Transform::default(), Visibility::default()),
                ));
            }
        }
    }
}

/// Stands each double in its place, where the stage is this frame.
pub(super) fn place(
    doubles: Query<(Entity, &DoubleOf, &StandingOn)>,
    mut transforms: ParamSet<(Poses, Query<&mut Transform>)>,
) {
    for (double, of, &StandingOn(stage, standing)) in &doubles {
        let poses = transforms.p0();
        let build = poses.build(of.actor());
        let (scale, ..) = poses.world_pose(of.actor()).to_scale_rotation_translation();
        let on_stage = Transform {
            translation: standing.feet - Vec3::Y * build.floor * scale.y,
            rotation: build.towards(standing.facing),
            scale,
        };
        let pose = level_frame(poses.world_pose(stage)) * on_stage;
        if let Ok(mut transform) = transforms.p1().get_mut(double) {
            *transform = pose;
        }
    }
}

/// Copies an actor's body anew when it changes: the model loads late, or they pick something up.
pub(super) fn copy_bodies(
    mut commands: Commands,
    mut doubles: Query<(Entity, &DoubleOf, &mut Copies)>,
    cameras: Query<(), With<Camera>>,
    poses: Poses,
) {
    for (double, of, mut copies) in &mut doubles {
        let (mut body, mut known) = (vec![of.actor()], EntityHashSet::from([of.actor()]));
        copies.cameras.clear();
        for entity in poses.descendants(of.actor()) {
            if !poses
                .ancestors(entity)
                .take(1)
                .any(|parent| known.contains(&parent))
            {
                continue;
            } else if cameras.contains(entity) {
                copies.cameras.push(entity);
            } else if poses.part::<Transform>(entity).is_some() {
                body.push(entity);
                known.insert(entity);
            }
        }
        if !copies
            .pairs
            .iter()
            .map(|pair| pair.0)
            .eq(body.iter().copied())
        {
            commands.queue(move |world: &mut World| copy_body(world, &body, double));
        }
    }
}

fn copy_body(world: &mut World, body: &[Entity], double: Entity) {
    if body
        .iter()
        .chain([&double])
        .any(|&it| world.get_entity(it).is_err())
    {
        return debug!("a body changed while it was being copied, so it is copied next frame");
    }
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
    if let Some(mut copies) = world.get_mut::<Copies>(double) {
        copies.pairs = body.iter().map(|&part| (part, map[&part])).collect();
    }
}

/// Gives each double its actor's pose and face, and hides the actor.
pub(super) fn mirror(
    doubles: Query<(Entity, &Copies)>,
    (mut transforms, mut visibilities): (Query<&mut Transform>, Query<&mut Visibility>),
    (mut morphs, mut mesh_morphs): (Query<&mut MorphWeights>, Query<&mut MeshMorphWeights>),
    mut overlay: ResMut<Overlay<Whole<Visibility>>>,
) {
    for (double, copies) in &doubles {
        for &(original, copy) in &copies.pairs {
            if copy != double {
                follow(&mut transforms, original, copy);
                follow(&mut visibilities, original, copy);
            }
            follow(&mut morphs, original, copy);
            if let Ok(MeshMorphWeights::Value { .. }) = mesh_morphs.get(original) {
                follow(&mut mesh_morphs, original, copy);
            }
            if let Ok(mut visibility) = visibilities.get_mut(original)
                && (copy == double || *visibility == Visibility::Visible)
            {
                overlay.set(original, &mut visibility, Visibility::Hidden);
            }
        }
        for &camera in &copies.cameras {
            if let Ok(mut visibility) = visibilities.get_mut(camera)
                && *visibility == Visibility::Inherited
            {
                overlay.set(camera, &mut visibility, Visibility::Visible);
            }
        }
    }
}

fn follow<C: Component<Mutability = Mutable> + Clone>(
    all: &mut Query<&mut C>,
    original: Entity,
    copy: Entity,
) {
    if let Ok([original, mut copy]) = all.get_many_mut([original, copy]) {
        *copy = original.clone();
    }
}
