//! The corpus's characters, and the marks on their faces.

use super::judge::Face;
use crate::{
    Result,
    model::{self, Model},
    studio::Studio,
};
use bevy::{math::Affine3A, prelude::*};
use bevy_greenroom::prelude::*;
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// An entry of `cast.ron`, which explains it.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
struct Character {
    credit: String,
    scale: f32,
    /// Which way the body faces, if not +Z.
    front: Option<Vec3>,
    idle: Option<String>,
    sit: Option<(String, Vec3)>,
    head: String,
    eyes: [Vec3; 2],
    facing: Vec3,
    chin: f32,
    crown: f32,
}

pub struct Cast {
    folder: PathBuf,
    characters: BTreeMap<String, Character>,
    models: BTreeMap<String, Model>,
}

/// A character on the set.
pub struct Member {
    pub name: String,
    pub actor: Entity,
    pub is_seated: bool,
    character: Character,
    /// From the file's space at rest to the head's own.
    head_from_model: Affine3A,
}

impl Cast {
    pub fn new(corpus: &Path) -> Result<Self> {
        Ok(Self {
            folder: corpus.join("cast"),
            characters: super::read("cast.ron")?,
            models: default(),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.characters.keys()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.glb"))
    }

    pub fn credit(&self, name: &str) -> String {
        format!("{name}: {}", self.characters[name].credit)
    }

    /// Stands or seats a character at `place`, which faces +Z, to play the speaker `role`.
    pub fn spawn(
        &mut self,
        studio: &mut Studio,
        name: &str,
        role: &str,
        place: Transform,
        is_seated: bool,
    ) -> Result<Member> {
        let character = self.characters.get(name).cloned();
        let character = character.ok_or(format!("cast.ron has no `{name}`"))?;
        if !self.models.contains_key(name) {
            let model = Model::load(studio, &self.file(name))?;
            let meshes = model.at_rest(studio.world()).iter_entities();
            let meshes = Vec::from_iter(meshes.filter_map(|it| it.get::<Mesh3d>().cloned()));
            // Bevy pulls a vertex towards the origin if its weights are short of one, as CesiumMan's are.
            let mut assets = studio.world_mut().resource_mut::<Assets<Mesh>>();
            for mesh in &meshes {
                if let Some(mut mesh) = assets.get_mut(mesh) {
                    mesh.normalize_joint_weights();
                }
            }
            self.models.insert(name.into(), model);
        }
        let model = &self.models[name];
        let (clip, offset) = match &character.sit {
            _ if !is_seated => (character.idle.as_deref(), Vec3::ZERO),
            Some((clip, offset)) => (Some(clip.as_str()), *offset),
            None => return Err(format!("{name} has no clip to sit in")),
        };
        if let Some(clip) = clip.filter(|clip| !model.clips.contains_key(*clip)) {
            return Err(format!("{name} has no clip `{clip}`"));
        }
        let rest = model.at_rest(studio.world());
        let mut roots = rest.iter_entities().filter(|it| !it.contains::<ChildOf>());
        let head = roots.find_map(|root| model::find(rest, root.id(), &character.head));
        drop(roots);
        let head = head.ok_or(format!("{name} has no node `{}`", character.head))?;
        let head_from_model = model::pose(rest, head).inverse();
        let fit = Transform {
            translation: offset,
            rotation: model::turn(character.front.unwrap_or(Vec3::Z), Vec3::Z),
            scale: Vec3::splat(character.scale),
        };
        Ok(Member {
            name: name.into(),
            actor: model.spawn_actor(studio.world_mut(), role, place * fit, clip),
            is_seated,
            character,
            head_from_model,
        })
    }
}

impl Member {
    /// The head's node as it was last drawn: a double's, while there is one.
    pub fn head(&self, world: &World) -> Result<GlobalTransform> {
        let drawn = world.get(self.actor).map_or(self.actor, StoodInBy::double);
        let head = model::find(world, drawn, &self.character.head);
        let head = head.and_then(|head| world.get(head).copied());
        head.ok_or(format!("{} was drawn with no head", self.name))
    }

    pub fn face(&self, world: &World) -> Result<Face> {
        let pose = self.head(world)?.affine() * self.head_from_model;
        let marks = &self.character;
        let between = marks.eyes[0].midpoint(marks.eyes[1]);
        let mouth = between.with_y(between.y.lerp(marks.chin, 0.6));
        Ok(Face {
            eyes: marks.eyes.map(|eye| pose.transform_point3(eye)),
            mouth: pose.transform_point3(mouth),
            facing: pose.transform_vector3(marks.facing).normalize(),
            head_height: (marks.crown - marks.chin) * marks.scale,
        })
    }

    /// Turns the whole model, as a game's own code would.
    pub fn turn_to(&self, world: &mut World, point: Vec3) {
        if let Some(mut pose) = world.get_mut::<Transform>(self.actor) {
            let front = self.character.front.unwrap_or(Vec3::Z);
            pose.rotation = model::turn(front, point - pose.translation);
        }
    }

    /// KayKit's characters come with every weapon in their hands at once.
    pub fn put_weapons_away(&self, world: &mut World) {
        for hand in ["handslot.l", "handslot.r"] {
            if let Some(hand) = model::find(world, self.actor, hand) {
                world.entity_mut(hand).insert(Visibility::Hidden);
            }
        }
    }
}
