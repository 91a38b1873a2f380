//! A copy of a model's vertices and colours, for another thread to measure.

use super::outline::{Outline, PartOutline};
use bevy::{
    asset::UntypedAssetId,
    ecs::system::SystemParam,
    mesh::{PrimitiveTopology, VertexAttributeValues, skinning::SkinnedMeshInverseBindposes},
    platform::collections::HashMap,
    prelude::*,
};
use greenroom_figure::{Model, Part, Texture};

#[derive(SystemParam)]
pub(super) struct ModelAssets<'w> {
    server: Option<Res<'w, AssetServer>>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
    materials: Option<Res<'w, Assets<StandardMaterial>>>,
    images: Option<Res<'w, Assets<Image>>>,
}

/// A model whose vertices are still in their meshes' spaces.
pub(super) struct Unposed {
    model: Model,
    skins: Vec<Skin>,
}

/// What moves a part's vertices. A rigid part has one joint, and no weights.
struct Skin {
    /// Each joint's node, and its way from the mesh's space to the actor's.
    joints: Vec<(usize, Mat4)>,
    indices: Vec<[u16; 4]>,
    weights: Vec<[f32; 4]>,
}

impl ModelAssets<'_> {
    pub(super) fn are_loading(&self, outline: &Outline) -> bool {
        let is_loading = |id: UntypedAssetId| {
            (self.server.as_ref()).is_some_and(|server| server.load_state(id).is_loading())
        };
        outline.parts.iter().any(|part| {
            let texture = self
                .material(part)
                .and_then(|it| it.base_color_texture.as_ref());
            is_loading(part.mesh.untyped())
                || texture.is_some_and(|it| is_loading(it.id().untyped()))
        })
    }

    /// The model, and whether any of its meshes had to be left out.
    pub(super) fn copy(&self, outline: &Outline) -> (Unposed, bool) {
        let mut textures = HashMap::new();
        let copies = outline.parts.iter();
        let copies = copies.filter_map(|part| self.copy_part(outline, part, &mut textures));
        let (parts, skins): (Vec<_>, _) = copies.unzip();
        let unreadable = parts.len() < outline.parts.len();
        let model = Model {
            nodes: outline.nodes.clone(),
            parts,
            head: outline.head,
            forward: outline.forward,
        };
        (Unposed { model, skins }, unreadable)
    }

    fn material(&self, part: &PartOutline) -> Option<&StandardMaterial> {
        self.materials.as_ref()?.get(part.material?)
    }

    fn copy_part(
        &self,
        outline: &Outline,
        part: &PartOutline,
        textures: &mut HashMap<AssetId<Image>, Option<Texture>>,
    ) -> Option<(Part, Skin)> {
        use VertexAttributeValues::{Float32x2, Float32x4, Uint16x4};
        let mesh = self.meshes.as_ref()?.get(part.mesh)?;
        let attribute = |id| mesh.try_attribute(id).ok();
        let positions = attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
        let corners: Vec<u32> = match mesh.try_indices() {
            _ if mesh.primitive_topology() != PrimitiveTopology::TriangleList => Vec::new(),
            Ok(indices) => indices.iter().map(|index| index as u32).collect(),
            Err(_) => (0..positions.len() as u32).collect(),
        };
        let material = self.material(part);
        let image = material.and_then(|it| it.base_color_texture.as_ref());
        let mut copy = Part {
            name: part.name.clone(),
            positions: positions.iter().map(|&it| it.into()).collect(),
            triangles: corners.as_chunks().0.to_vec(),
            tint: material.map_or([1.0; 3], |it| {
                it.base_color.to_linear().to_f32_array_no_alpha()
            }),
            texture: image.and_then(|image| {
                let known = textures.entry(image.id());
                known.or_insert_with(|| self.texture(image)).clone()
            }),
            ..default()
        };
        if let Some((Float32x2(uvs), material)) = attribute(Mesh::ATTRIBUTE_UV_0).zip(material) {
            let placed = |&uv: &[f32; 2]| material.uv_transform.transform_point2(uv.into());
            copy.uvs = uvs.iter().map(placed).collect();
        }
        if let Some(Float32x4(colours)) = attribute(Mesh::ATTRIBUTE_COLOR) {
            copy.colours = colours.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        }

        let bind_poses = (part.bind_poses).and_then(|id| self.bind_poses.as_ref()?.get(id));
        let joints = part.nodes.iter().enumerate().map(|(index, &node)| {
            let bind_pose = bind_poses.and_then(|all| all.get(index));
            let rest = Mat4::from(outline.nodes[node].rest);
            (node, rest * *bind_pose.unwrap_or(&Mat4::IDENTITY))
        });
        let weights = [Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT].map(attribute);
        let (indices, weights) = match (bind_poses, weights) {
            (Some(_), [Some(Uint16x4(indices)), Some(Float32x4(weights))]) => {
                (indices.clone(), weights.clone())
            }
            _ => default(),
        };
        let skin = Skin {
            joints: joints.collect(),
            indices,
            weights,
        };
        Some((copy, skin))
    }

    /// A compressed texture has no pixels to read, and the eyes are then found by shape alone.
    fn texture(&self, image: &Handle<Image>) -> Option<Texture> {
        let image = self.images.as_ref()?.get(image)?;
        let rgba = image.data.as_deref()?;
        let is_rgba = image.texture_descriptor.format == Image::default().texture_descriptor.format;
        is_rgba.then(|| Texture {
            width: image.width(),
            height: image.height(),
            rgba: rgba.into(),
        })
    }
}

impl Unposed {
    pub(super) fn is_empty(&self) -> bool {
        self.model.parts.is_empty()
    }

    /// The model with every vertex where it is drawn at rest.
    pub(super) fn posed(self) -> Model {
        let Self { mut model, skins } = self;
        for (part, skin) in model.parts.iter_mut().zip(skins) {
            for (vertex, position) in part.positions.iter_mut().enumerate() {
                let indices = skin.indices.get(vertex).unwrap_or(&[0; 4]);
                let weights = skin.weights.get(vertex).unwrap_or(&[1.0, 0.0, 0.0, 0.0]);
                let (mut posed, mut heaviest) = (Vec3::ZERO, (0, 0.0));
                for (&index, &weight) in indices.iter().zip(weights) {
                    if let Some((node, pose)) = skin.joints.get(usize::from(index)) {
                        posed += pose.transform_point3(*position) * weight;
                        if weight > heaviest.1 {
                            heaviest = (*node, weight);
                        }
                    }
                }
                // Some exporters leave weights that do not add up to one.
                *position = posed / weights.iter().sum::<f32>();
                part.nodes.push(heaviest.0 as u32);
            }
        }
        model
    }
}
