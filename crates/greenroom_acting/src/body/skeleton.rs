//! The bones that acting moves, and where they are as it moves them.

use glam::{Affine3A, Quat, Vec3};
use greenroom_figure::Node;

/// A bone's transform, in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bone {
    /// Its place.
    pub translation: Vec3,
    /// Its turn.
    pub rotation: Quat,
    /// Its scale.
    pub scale: Vec3,
}

/// Each bone comes after its parent. Places and turns are in the character's own directions.
#[derive(Clone)]
pub(super) struct Skeleton {
    pub nodes: Vec<usize>,
    pub bones: Vec<Bone>,
    parents: Vec<Option<usize>>,
    /// From model space.
    pub to_own: Affine3A,
    poses: Vec<Affine3A>,
    /// How many of `poses` are up to date.
    fresh: usize,
}

impl Skeleton {
    pub fn new(forward: Vec3) -> Self {
        Self {
            nodes: Vec::new(),
            bones: Vec::new(),
            parents: Vec::new(),
            to_own: Affine3A::from_rotation_y(-forward.x.atan2(forward.z)),
            poses: Vec::new(),
            fresh: 0,
        }
    }

    /// Adds a node at rest, with those above it. The first node is the character, and is no bone.
    pub fn add(&mut self, nodes: &[Node], node: usize) -> Option<usize> {
        let parent_of = |&node: &usize| nodes.get(node)?.parent.filter(|&it| it < node);
        let lineage = std::iter::successors(Some(node), parent_of);
        let lineage = Vec::from_iter(lineage.filter(|&it| it != 0 && it < nodes.len()));
        lineage.into_iter().rev().fold(None, |parent, node| {
            self.nodes.iter().position(|&it| it == node).or_else(|| {
                let above = parent.map_or(Affine3A::IDENTITY, |it| nodes[self.nodes[it]].rest);
                let own = above.inverse() * nodes[node].rest;
                let (scale, rotation, translation) = own.to_scale_rotation_translation();
                self.bones.push(Bone {
                    translation,
                    rotation,
                    scale,
                });
                self.nodes.push(node);
                self.parents.push(parent);
                self.poses.push(Affine3A::IDENTITY);
                Some(self.nodes.len() - 1)
            })
        })
    }

    /// A bone, and then those above it.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&it| self.parents[it])
    }

    pub fn bone_mut(&mut self, bone: usize) -> &mut Bone {
        self.fresh = self.fresh.min(bone);
        &mut self.bones[bone]
    }

    pub fn bones_mut(&mut self) -> &mut [Bone] {
        self.fresh = 0;
        &mut self.bones
    }

    pub fn pose(&mut self, bone: usize) -> Affine3A {
        for index in self.fresh..=bone {
            let it = self.bones[index];
            let own =
                Affine3A::from_scale_rotation_translation(it.scale, it.rotation, it.translation);
            self.poses[index] = self.parents[index].map_or(self.to_own, |it| self.poses[it]) * own;
        }
        self.fresh = self.fresh.max(bone + 1);
        self.poses[bone]
    }

    pub fn place(&mut self, bone: usize) -> Vec3 {
        self.pose(bone).translation.into()
    }

    fn above(&mut self, bone: usize) -> Affine3A {
        self.parents[bone].map_or(self.to_own, |parent| self.pose(parent))
    }

    /// An axis to turn a bone about, in its parent's space. A mirrored parent reverses it.
    pub fn axis(&mut self, bone: usize, axis: Vec3) -> Vec3 {
        let above = self.above(bone).matrix3;
        (above.transpose() * axis).normalize_or_zero() * above.determinant().signum()
    }

    /// A direction in a bone's own space, so that it goes where the bone goes.
    pub fn fasten(&mut self, bone: usize, direction: Vec3) -> Vec3 {
        self.pose(bone).matrix3.inverse() * direction
    }

    /// Where a fastened direction points now.
    pub fn direction(&mut self, bone: usize, fastened: Vec3) -> Vec3 {
        (self.pose(bone).matrix3 * fastened).normalize_or_zero()
    }

    pub fn turn(&mut self, bone: usize, turn: Quat) {
        let axis = self.axis(bone, turn.xyz()) * turn.xyz().length();
        self.turn_locally(bone, Quat::from_vec4(axis.extend(turn.w)));
    }

    pub fn turn_locally(&mut self, bone: usize, turn: Quat) {
        let bone = self.bone_mut(bone);
        let turned = (turn * bone.rotation).normalize();
        if turned.is_finite() {
            bone.rotation = turned;
        }
    }

    pub fn shift(&mut self, bone: usize, by: Vec3) {
        let by = self.above(bone).matrix3.inverse() * by;
        if by.is_finite() {
            self.bone_mut(bone).translation += by;
        }
    }
}

/// A bone that turns about one axis.
#[derive(Clone, Copy)]
pub(super) struct Hinge {
    pub bone: usize,
    axis: Vec3,
}

impl Hinge {
    /// `axis` is as it lies at rest.
    pub fn new(skeleton: &mut Skeleton, bone: usize, axis: Vec3) -> Self {
        let axis = skeleton.axis(bone, axis);
        Self { bone, axis }
    }

    pub fn turn(self, skeleton: &mut Skeleton, angle: f32) {
        if angle.abs() > 1e-4 {
            skeleton.turn_locally(self.bone, self.rotation(angle));
        }
    }

    pub fn rotation(self, angle: f32) -> Quat {
        Quat::from_scaled_axis(self.axis * angle)
    }
}
