//! The nodes and meshes of an actor's model, without their vertices.

use crate::actor::{
    bodies::{Bodies, Poses},
    description::Actor,
};
use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    gltf::{GltfMaterialName, GltfMeshName},
    math::Affine3A,
    mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    platform::{collections::HashMap, hash::FixedHasher},
    prelude::*,
};
use greenroom_figure::Node;
use std::hash::{BuildHasher, Hash, Hasher};

pub(super) struct Outline {
    /// The actor's own entity comes first.
    pub(super) entities: Vec<Entity>,
    pub(super) nodes: Vec<Node>,
    pub(super) parts: Vec<PartOutline>,
    pub(super) head: Option<usize>,
    pub(super) forward: Option<Vec3>,
    /// Whether it has a skin, or several parts that could move.
    pub(super) is_rigged: bool,
}

pub(super) struct PartOutline {
    pub(super) name: String,
    pub(super) mesh: AssetId<Mesh>,
    pub(super) material: Option<AssetId<StandardMaterial>>,
    /// A rigid part's own node, or a skin's joints.
    pub(super) nodes: Vec<usize>,
    pub(super) bind_poses: Option<AssetId<SkinnedMeshInverseBindposes>>,
}

impl Outline {
    /// The same for all instances of a model.
    pub(super) fn key(&self) -> u64 {
        let mut hasher = FixedHasher.build_hasher();
        for node in &self.nodes {
            let rest = node.rest.to_cols_array().map(f32::to_bits);
            (node.parent, rest).hash(&mut hasher);
        }
        for part in &self.parts {
            (part.mesh, &part.nodes).hash(&mut hasher);
        }
        let forward = self.forward.map(|it| it.to_array().map(f32::to_bits));
        (self.head, forward).hash(&mut hasher);
        hasher.finish()
    }
}

type Drawn = (
    &'static Mesh3d,
    Option<&'static SkinnedMesh>,
    Option<&'static MeshMaterial3d<StandardMaterial>>,
    Option<&'static GltfMeshName>,
    Option<&'static GltfMaterialName>,
);

#[derive(SystemParam)]
pub(super) struct Outliner<'w, 's> {
    pub(super) poses: Poses<'w, 's>,
    drawn: Query<'w, 's, Drawn>,
    visibilities: Query<'w, 's, &'static Visibility>,
    cameras: Query<'w, 's, (), With<Camera>>,
    scene_roots: Query<'w, 's, &'static WorldAssetRoot>,
    scenes: Option<Res<'w, Assets<WorldAsset>>>,
}

impl Outliner<'_, '_> {
    /// `None` for an actor of plain shapes, or whose model is not in yet.
    pub(super) fn outline(&self, entity: Entity) -> Option<Outline> {
        let actor = self.poses.part::<Actor>(entity).filter(|it| !it.bodiless)?;
        let entities = self.body(entity);
        let drawn = |&entity: &Entity| Some((entity, self.drawn.get(entity).ok()?));
        let mut drawn = Vec::from_iter(entities.iter().filter_map(drawn));
        // A health bar or a selection ring that the game has hung on the actor is no part of them.
        drawn.retain(|(_, (mesh, skin, _, in_gltf, _))| {
            skin.is_some() || in_gltf.is_some() || mesh.0.path().is_some()
        });
        // Spare weapons are left out, but a model that is hidden as a whole is not.
        if drawn.iter().any(|&(part, _)| !self.is_hidden(part, entity)) {
            drawn.retain(|&(part, _)| !self.is_hidden(part, entity));
        }
        if drawn.is_empty() {
            return None;
        }

        let index = EntityHashMap::from_iter(entities.iter().copied().zip(0..));
        let parts = drawn.into_iter().map(|(part, drawn)| {
            let (mesh, skin, material, mesh_name, material_name) = drawn;
            let node = self.poses.ancestors(part).next();
            let names = [
                node.map(|it| self.name(it)),
                mesh_name.map(|it| it.0.as_str()),
                material_name.map(|it| it.0.as_str()),
            ];
            let carriers = skin.map_or(std::slice::from_ref(&part), |skin| &skin.joints);
            let node_of = |carrier| index.get(carrier).copied().unwrap_or_default();
            PartOutline {
                name: Vec::from_iter(names.into_iter().flatten()).join(" "),
                mesh: mesh.id(),
                material: material.map(|it| it.id()),
                nodes: carriers.iter().map(node_of).collect(),
                bind_poses: skin.map(|skin| skin.inverse_bindposes.id()),
            }
        });
        let parts = Vec::from_iter(parts);
        let head = actor.head_bone.as_ref();
        let head = head.and_then(|name| self.poses.bone_named(entity, name));
        Some(Outline {
            nodes: self.nodes(&entities, &index, &parts),
            head: head.and_then(|head| index.get(&head).copied()),
            forward: actor.given().forward.then(|| *actor.forward.direction()),
            is_rigged: parts.len() > 3 || parts.iter().any(|it| it.bind_poses.is_some()),
            entities,
            parts,
        })
    }

    /// The actor's entities, parents first, less a camera or a rider and whatever those carry.
    fn body(&self, actor: Entity) -> Vec<Entity> {
        let is_own = |&&part: &&Entity| {
            self.poses.part::<Transform>(part).is_some()
                && self.poses.part::<Actor>(part).is_none()
                && !self.cameras.contains(part)
        };
        let mut body = vec![actor];
        let mut next = 0;
        while let Some(&parent) = body.get(next) {
            let children = self.poses.part::<Children>(parent).into_iter().flatten();
            body.extend(children.filter(is_own));
            next += 1;
        }
        body
    }

    fn is_hidden(&self, part: Entity, actor: Entity) -> bool {
        let family = std::iter::once(part).chain(self.poses.ancestors(part));
        let mut own = family.take_while(|&it| it != actor);
        own.any(|it| self.visibilities.get(it) == Ok(&Visibility::Hidden))
    }

    fn name(&self, entity: Entity) -> &str {
        self.poses.part(entity).map_or("", Name::as_str)
    }

    fn nodes(
        &self,
        entities: &[Entity],
        index: &EntityHashMap<usize>,
        parts: &[PartOutline],
    ) -> Vec<Node> {
        let mut nodes = vec![Node::default(); entities.len()];
        let skins = parts.iter().filter(|part| part.bind_poses.is_some());
        for &joint in skins.flat_map(|skin| &skin.nodes) {
            nodes[joint].is_joint = true;
        }
        let in_file = self.transforms_in_file(entities);
        for (own, &entity) in entities.iter().enumerate().skip(1) {
            let parent = self.poses.ancestors(entity).next().unwrap_or(entities[0]);
            let (name, parent_name) = (self.name(entity), self.name(parent));
            // A joint may be in mid-animation, if the actor came after the model.
            let rest = in_file.get(&(parent_name, name)).copied().flatten();
            let rest = (rest.filter(|_| nodes[own].is_joint)).or(self.poses.part(entity));
            let parent = index[&parent];
            nodes[own].rest =
                nodes[parent].rest * rest.map_or(Affine3A::IDENTITY, Transform::compute_affine);
            (nodes[own].name, nodes[own].parent) = (name.to_owned(), Some(parent));
        }
        nodes
    }

    /// By the names of a node's parent and itself. Names that repeat have none.
    fn transforms_in_file(&self, entities: &[Entity]) -> HashMap<(&str, &str), Option<&Transform>> {
        let roots = entities
            .iter()
            .filter_map(|&it| self.scene_roots.get(it).ok());
        let scenes = roots.filter_map(|root| self.scenes.as_ref()?.get(&root.0));
        let mut found = HashMap::new();
        for WorldAsset { world } in scenes {
            let name = |entity| world.get(entity).map_or("", Name::as_str);
            for node in world.iter_entities() {
                if let Some(parent) = node.get::<ChildOf>() {
                    let known = found.entry((name(parent.0), name(node.id())));
                    known.and_modify(|it| *it = None).or_insert(node.get());
                }
            }
        }
        found
    }
}
