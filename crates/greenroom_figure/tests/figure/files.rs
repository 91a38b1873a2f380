//! Reads a binary glTF file into a model, and changes models as a game or another maker might.

use std::path::Path;

use glam::{Affine3A, Mat4, Vec2, Vec3};
use greenroom_figure::{Model, Node, Part, Texture};

pub fn read(path: &Path) -> Model {
    let file = gltf::Gltf::open(path).unwrap();
    let blob = file.blob.as_deref().unwrap();
    let mut model = Model::default();
    let mut places = vec![0; file.nodes().len()];
    let mut pending: Vec<_> = file
        .scenes()
        .next()
        .unwrap()
        .nodes()
        .map(|node| (node, 0))
        .collect();
    let mut meshes = Vec::new();
    model.nodes.push(Node::default());
    while let Some((node, parent)) = pending.pop() {
        let place = model.nodes.len();
        places[node.index()] = place;
        let local = Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()));
        model.nodes.push(Node {
            name: node.name().unwrap_or_default().into(),
            parent: Some(parent),
            rest: model.nodes[parent].rest * local,
            is_joint: file
                .skins()
                .flat_map(|skin| skin.joints())
                .any(|joint| joint.index() == node.index()),
        });
        pending.extend(node.children().map(|child| (child, place)));
        meshes.extend(node.mesh().map(|mesh| (mesh, node.skin(), place)));
    }
    let texture = |image: gltf::Image| {
        let gltf::image::Source::View { view, .. } = image.source() else {
            panic!("{path:?} has an outside image")
        };
        let image = image::load_from_memory(&blob[view.offset()..][..view.length()])
            .unwrap()
            .into_rgba8();
        Texture {
            width: image.width(),
            height: image.height(),
            rgba: image.into_raw().into(),
        }
    };
    let textures: Vec<Texture> = file.images().map(texture).collect();
    for (mesh, skin, place) in meshes {
        for primitive in mesh.primitives() {
            let reader = primitive.reader(|_| Some(blob));
            let mut positions: Vec<Vec3> =
                reader.read_positions().unwrap().map(Vec3::from).collect();
            let mut nodes = vec![place as u32; positions.len()];
            if let Some(skin) = &skin {
                let binds = skin
                    .reader(|_| Some(blob))
                    .read_inverse_bind_matrices()
                    .unwrap();
                let joints = skin.joints().map(|joint| places[joint.index()]).zip(binds);
                let joints: Vec<_> = joints
                    .map(|(joint, bind)| {
                        (
                            joint,
                            model.nodes[joint].rest * Mat4::from_cols_array_2d(&bind),
                        )
                    })
                    .collect();
                let skinning = reader
                    .read_joints(0)
                    .unwrap()
                    .into_u16()
                    .zip(reader.read_weights(0).unwrap().into_f32());
                for (vertex, (indices, weights)) in skinning.enumerate() {
                    let joint = |slot: usize| joints[usize::from(indices[slot])];
                    positions[vertex] = (0..4)
                        .map(|slot| {
                            weights[slot] * joint(slot).1.transform_point3(positions[vertex])
                        })
                        .sum();
                    nodes[vertex] = joint(
                        (0..4)
                            .max_by(|&a, &b| weights[a].total_cmp(&weights[b]))
                            .unwrap(),
                    )
                    .0 as u32;
                }
            } else {
                positions
                    .iter_mut()
                    .for_each(|at| *at = model.nodes[place].rest.transform_point3(*at));
            }
            let indices: Vec<u32> = reader.read_indices().map_or_else(
                || (0..positions.len() as u32).collect(),
                |i| i.into_u32().collect(),
            );
            let material = primitive.material().pbr_metallic_roughness();
            let [r, g, b, _] = material.base_color_factor();
            model.parts.push(Part {
                name: [
                    Some(&*model.nodes[place].name),
                    mesh.name(),
                    primitive.material().name(),
                ]
                .map(Option::unwrap_or_default)
                .join(" "),
                positions,
                triangles: indices.as_chunks().0.to_vec(),
                nodes,
                uvs: reader
                    .read_tex_coords(0)
                    .map_or(Vec::new(), |uvs| uvs.into_f32().map(Vec2::from).collect()),
                colours: reader
                    .read_colors(0)
                    .map_or(Vec::new(), |colours| colours.into_rgb_f32().collect()),
                tint: [r, g, b],
                texture: material
                    .base_color_texture()
                    .map(|info| textures[info.texture().source().index()].clone()),
            });
        }
    }
    model
}

pub fn nameless(model: &Model) -> Model {
    let mut model = model.clone();
    model.nodes.iter_mut().for_each(|node| node.name.clear());
    model.parts.iter_mut().for_each(|part| part.name.clear());
    model
}

pub fn moved(model: &Model, by: Affine3A) -> Model {
    let mut model = model.clone();
    model
        .nodes
        .iter_mut()
        .for_each(|node| node.rest = by * node.rest);
    model
        .parts
        .iter_mut()
        .flat_map(|part| &mut part.positions)
        .for_each(|at| *at = by.transform_point3(*at));
    model
}

/// The same surface on one node, with no names.
pub fn statue(model: &Model) -> Model {
    let mut model = nameless(model);
    model.nodes = vec![Node::default()];
    model.parts.iter_mut().for_each(|part| part.nodes.fill(0));
    model
}
