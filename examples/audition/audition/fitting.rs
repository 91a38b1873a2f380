//! Bringing a character to a likely size, on its feet and at ease.

use crate::{
    Result,
    model::{self, Model},
    studio::Studio,
};
use bevy::{
    mesh::{
        VertexAttributeValues,
        skinning::{SkinnedMesh, SkinnedMeshInverseBindposes},
    },
    prelude::*,
};
use std::{ops::RangeInclusive, path::Path};

/// The heights, in metres, that are taken as meant.
const LIKELY: RangeInclusive<f32> = 0.5..=3.0;
const ADULT: f32 = 1.75;

pub struct Fitted {
    /// The file's name, without its extension.
    pub name: String,
    /// In metres.
    pub height: f32,
    /// What was done to it, for the user.
    pub account: String,
    model: Model,
    fit: Transform,
    idle: Option<String>,
}

impl Fitted {
    pub fn load(studio: &mut Studio, file: &Path, scale: Option<f32>) -> Result<Self> {
        let model = Model::load(studio, file)?;
        let heights = vertex_heights(studio.world(), &model);
        let low = heights.iter().copied().fold(f32::MAX, f32::min);
        let height = heights.iter().copied().fold(f32::MIN, f32::max) - low;
        if !height.is_normal() || height < 0.0 {
            let file = file.display();
            return Err(format!(
                "{file} has nothing to draw\n  export the character's meshes with its skeleton"
            ));
        }
        let mut account = vec![file.file_name().unwrap_or_default().display().to_string()];
        let scale = scale.unwrap_or_else(|| {
            // Metres, centimetres, millimetres, and centimetres converted twice.
            let units = [1.0, 0.01, 0.001, 100.0];
            let scale = units.into_iter().find(|it| LIKELY.contains(&(height * it)));
            let scale = scale.unwrap_or(ADULT / height);
            if scale != 1.0 {
                account.push(format!(
                    "{height:.3} units tall, so scaled by {scale:.3} (--scale sets your own)"
                ));
            }
            scale
        });
        account.push(format!("{:.2} m tall", height * scale));
        let mut fit = Transform::from_scale(Vec3::splat(scale));
        if low.abs() > 0.15 * height {
            fit.translation.y = -low * scale;
            let by = fit.translation.y;
            account.push(format!("moved up by {by:.2} m to stand on the floor"));
        }
        let idles = model.clips.keys();
        let idles = idles.filter(|name| name.to_lowercase().contains("idle"));
        let idle = idles.min_by_key(|name| name.len()).cloned();
        account.push(match &idle {
            Some(clip) => format!("playing `{clip}`"),
            None => "with no clip named idle".into(),
        });
        Ok(Self {
            name: file.file_stem().unwrap_or_default().display().to_string(),
            height: height * scale,
            account: account.join(", "),
            model,
            fit,
            idle,
        })
    }

    pub fn spawn(&self, studio: &mut Studio, name: &str, pose: Transform) -> Entity {
        let (world, idle) = (studio.world_mut(), self.idle.as_deref());
        self.model.spawn_actor(world, name, pose * self.fit, idle)
    }
}

/// The height of each vertex at rest. A skinned mesh's stored bounds are often of something else.
fn vertex_heights(world: &World, model: &Model) -> Vec<f32> {
    let scene = model.at_rest(world);
    let bind_poses = world.resource::<Assets<SkinnedMeshInverseBindposes>>();
    let mut heights = Vec::new();
    for entity in scene.iter_entities() {
        let mesh = entity.get::<Mesh3d>();
        let Some(mesh) = mesh.and_then(|mesh| world.resource::<Assets<Mesh>>().get(mesh)) else {
            continue;
        };
        let skin = entity.get::<SkinnedMesh>().into_iter().flat_map(|skin| {
            let binds = bind_poses.get(&skin.inverse_bindposes);
            let joints = skin.joints.iter().zip(binds.map_or(&[][..], |it| it));
            joints.map(|(&joint, &bind)| model::pose(scene, joint) * bind)
        });
        let (skin, rigid) = (Vec::from_iter(skin), model::pose(scene, entity.id()).into());
        let joints = match mesh.attribute(Mesh::ATTRIBUTE_JOINT_INDEX) {
            Some(VertexAttributeValues::Uint16x4(joints)) => &joints[..],
            _ => &[],
        };
        let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION);
        let positions = positions.and_then(VertexAttributeValues::as_float3);
        for (index, &position) in positions.unwrap_or_default().iter().enumerate() {
            // At rest, a vertex's joints all but agree, so its first will do.
            let joint = joints.get(index).and_then(|it| skin.get(it[0] as usize));
            heights.push(joint.unwrap_or(&rigid).transform_point3(position.into()).y);
        }
    }
    heights
}
