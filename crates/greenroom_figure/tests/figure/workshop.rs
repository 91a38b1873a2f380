//! Builds models from balls and rods.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};
use greenroom_figure::{Model, Node, Part};
use rand_pcg::{Pcg32, rand_core::Rng};

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())]
    }

    /// Any turn about Y, any unit from a hundredth to a hundred, and an origin well off the feet.
    pub fn placing(&mut self) -> Affine3A {
        let scale = 10_f32.powf(self.between(-2.0, 2.0));
        let any = self.between(0.0, TAU);
        let turn = Quat::from_rotation_y(self.pick(&[0.0, PI, PI / 2.0, any, any]));
        let shift = Vec3::from([(); 3].map(|()| self.between(-3.0, 3.0)));
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, scale * shift)
    }
}

pub struct Workshop {
    pub model: Model,
    pub is_skinned: bool,
}

impl Workshop {
    /// Node 0 is the root.
    pub fn new(is_skinned: bool) -> Self {
        Self {
            model: Model {
                nodes: vec![Node::default()],
                ..Model::default()
            },
            is_skinned,
        }
    }

    pub fn node(&mut self, name: &str, parent: usize, at: Vec3) -> usize {
        let rest = Affine3A::from_translation(at);
        self.model.nodes.push(Node {
            name: name.into(),
            parent: Some(parent),
            rest,
            is_joint: self.is_skinned,
        });
        self.model.nodes.len() - 1
    }

    /// A sheet wrapped into a tube, from a point for each turn about it and share along it.
    pub fn lathe(
        &mut self,
        node: usize,
        tint: [f32; 3],
        rows: u32,
        point: impl Fn(f32, f32) -> Vec3,
    ) -> &mut Part {
        let columns = 2 * rows;
        let uvs: Vec<_> = (0..=rows)
            .flat_map(|v| {
                (0..=columns)
                    .map(move |u| Vec2::new(u as f32 / columns as f32, v as f32 / rows as f32))
            })
            .collect();
        let corners = (0..rows).flat_map(|v| (0..columns).map(move |u| v * (columns + 1) + u));
        self.model.parts.push(Part {
            positions: uvs
                .iter()
                .map(|uv| point(uv.x.fract() * TAU, uv.y))
                .collect(),
            triangles: corners
                .flat_map(|a| {
                    [
                        [a, a + 1, a + columns + 2],
                        [a, a + columns + 2, a + columns + 1],
                    ]
                })
                .collect(),
            nodes: vec![node as u32; uvs.len()],
            uvs,
            tint,
            ..Part::default()
        });
        self.model.parts.last_mut().unwrap()
    }

    pub fn ball(&mut self, node: usize, tint: [f32; 3], centre: Vec3, radii: Vec3) -> &mut Part {
        self.lathe(node, tint, 8, |turn, up| {
            centre + radii * on_sphere(turn, up)
        })
    }

    pub fn rod(&mut self, node: usize, tint: [f32; 3], ends: [Vec3; 2], radii: [f32; 2]) {
        let turning = Quat::from_rotation_arc(Vec3::Y, (ends[1] - ends[0]).normalize());
        self.lathe(node, tint, 4, |turn, share| {
            let along = (2.0 * share - 0.5).clamp(0.0, 1.0);
            let radius = if share.fract() == 0.0 {
                0.0
            } else {
                radii[0] + along * (radii[1] - radii[0])
            };
            ends[0].lerp(ends[1], along) + turning * on_sphere(turn, 0.5) * radius
        });
    }

    /// A chain of nodes, each with a rod to the next point. Gives the first and the last.
    pub fn limb(
        &mut self,
        names: &[String],
        parent: usize,
        tint: [f32; 3],
        points: &[Vec3],
        radius: f32,
    ) -> [usize; 2] {
        let (first, mut last) = (self.model.nodes.len(), parent);
        for (index, ends) in points.windows(2).enumerate() {
            last = self.node(names.get(index).map_or("", |name| name), last, ends[0]);
            self.rod(last, tint, [ends[0], ends[1]], [radius, 0.85 * radius]);
        }
        [first, last]
    }
}

/// No turn is +Z, and `up` runs from pole to pole.
pub fn on_sphere(turn: f32, up: f32) -> Vec3 {
    let ring = (up * PI).sin().max(0.0);
    Vec3::new(ring * turn.sin(), -(up * PI).cos(), ring * turn.cos())
}
