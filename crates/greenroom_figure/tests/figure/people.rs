//! Seeded characters, facing +Z with their feet at the origin, and what is true of them.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use greenroom_figure::{Model, Texture};

use crate::workshop::{Dice, Workshop, on_sphere};

const DARK: [f32; 3] = [0.01; 3];

/// The names of a head, a thigh and an eye. `?` stands for L or R, and `*` for Left or Right.
const NAMINGS: [[&str; 3]; 10] = [
    ["mixamorig:Head", "mixamorig:*UpLeg", "mixamorig:*Eye"],
    ["DEF-spine.006", "DEF-thigh.?", "DEF-eye.?"],
    ["head", "thigh_?", "FACIAL_?_Eye"],
    ["J_Bip_C_Head", "J_Bip_?_UpperLeg", "J_Adj_?_FaceEye"],
    ["Bip01 Head", "Bip01 ? Thigh", "Bip01 ?Eye"],
    ["CC_Base_Head", "CC_Base_?_Thigh", "CC_Base_?_Eye"],
    [
        "ValveBiped.Bip01_Head1",
        "ValveBiped.Bip01_?_Thigh",
        "eyeball_?",
    ],
    ["頭", "足", "目"],
    ["Bone.007", "Bone.012", "Bone.031"],
    ["", "", ""],
];

pub struct Character {
    pub model: Model,
    pub head: usize,
    pub eye_bones: Option<[usize; 2]>,
    pub thighs: Vec<usize>,
    /// On the surface between the eyes.
    pub face: Vec3,
    pub spacing: f32,
    pub head_height: f32,
    pub shoulder: f32,
    pub has_eyes: bool,
    /// What it was given, for a failure's message.
    pub traits: Vec<&'static str>,
}

struct Maker {
    dice: Dice,
    shop: Workshop,
    traits: Vec<&'static str>,
    naming: [&'static str; 3],
}

/// An ellipsoid, and the place on it of the left eye as a point on the unit sphere.
#[derive(Clone, Copy)]
struct Skull {
    node: usize,
    centre: Vec3,
    radii: Vec3,
    eye: Vec3,
}

impl Skull {
    fn at(self, x: f32, y: f32) -> Vec3 {
        self.centre + self.radii * vec3(x, y, (1.0 - x * x - y * y).sqrt())
    }
}

impl Maker {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            shop: Workshop::new(dice.chance(0.8)),
            naming: dice.pick(&NAMINGS),
            traits: Vec::new(),
            dice,
        }
    }

    fn has(&mut self, name: &'static str, chance: f32) -> bool {
        let has = self.dice.chance(chance);
        self.traits.extend(has.then_some(name));
        has
    }

    fn one_of(&mut self, names: &[&'static str]) -> &'static str {
        self.traits.push(self.dice.pick(names));
        self.traits[self.traits.len() - 1]
    }

    fn colour(&mut self) -> [f32; 3] {
        [(); 3].map(|()| self.dice.between(0.1, 0.9).powi(2))
    }

    fn sided(&self, which: usize, side: f32) -> String {
        let word = if side > 0.0 { "Left" } else { "Right" };
        self.naming[which]
            .replace('*', word)
            .replace('?', &word[..1])
    }

    fn skull(&mut self, parent: usize, pivot: Vec3, centre: Vec3, radii: Vec3) -> Skull {
        let (x, y) = (self.dice.between(0.33, 0.5), self.dice.between(-0.3, 0.12));
        Skull {
            node: self.shop.node(self.naming[0], parent, pivot),
            centre,
            radii,
            eye: vec3(x, y, (1.0 - x * x - y * y).sqrt()),
        }
    }

    /// Models the skull and its face, and gives the character that has it.
    fn finish(
        mut self,
        skull: Skull,
        eyes: &[&'static str],
        thighs: Vec<usize>,
        shoulder: f32,
    ) -> Character {
        let Skull {
            node,
            centre,
            radii,
            eye,
        } = skull;
        let (eyes, size) = (self.one_of(eyes), self.dice.between(0.11, 0.2));
        let skin = self.dice.pick(&[
            [0.9, 0.6, 0.45],
            [0.45, 0.22, 0.12],
            [0.16, 0.07, 0.04],
            [0.2, 0.5, 0.15],
        ]);
        let mut face_bones = Vec::new();
        if self.shop.is_skinned && self.has("facial rig", 0.25) {
            let parent = if self.has("loose face bones", 0.3) {
                0
            } else {
                node
            };
            for index in 0..20_u8 {
                let at = skull.at(
                    f32::from(index % 4) * 0.4 - 0.6,
                    f32::from(index / 4) * 0.35 - 0.7,
                );
                face_bones.push((self.shop.node("face", parent, at), at));
            }
        }
        let part = self.shop.lathe(node, skin, 16, |turn, up| {
            centre + radii * on_sphere(turn, up)
        });
        for (at, owner) in part
            .positions
            .iter()
            .zip(&mut part.nodes)
            .filter(|(at, _)| at.z > centre.z)
        {
            let nearest = face_bones
                .iter()
                .min_by(|a, b| a.1.distance(*at).total_cmp(&b.1.distance(*at)));
            *owner = nearest.map_or(*owner, |bone| bone.0 as u32);
        }
        if eyes == "painted eyes" {
            let texel = |index: u16| {
                let at = on_sphere(
                    f32::from(index % 256) / 256.0 * TAU,
                    f32::from(index / 256) / 128.0,
                );
                if at.with_x(at.x.abs()).distance(eye) < size {
                    [20, 20, 30, 255]
                } else {
                    [255; 4]
                }
            };
            part.texture = Some(Texture {
                width: 256,
                height: 128,
                rgba: (0..256 * 128).flat_map(texel).collect(),
            });
        }
        let has_brows = eyes != "no eyes" && self.has("brows", 0.6);
        let bones = [1.0, -1.0].map(|side| {
            let at = centre + radii * eye.with_x(side * eye.x);
            let mut owner = node;
            if eyes == "eye bones" {
                let pivot = at - Vec3::Z * 0.1 * radii.z;
                owner = self.shop.node(&self.sided(2, side), node, pivot);
                self.shop
                    .node("EyeLid", node, pivot + Vec3::Y * 0.1 * radii.y);
                self.shop
                    .node("eye_target", node, at + Vec3::Z * 4.0 * radii.z);
            }
            if eyes == "button eyes" {
                self.shop
                    .ball(owner, DARK, at, radii.x * size * vec3(1.0, 1.2, 0.5));
            } else if eyes == "eye bones" || eyes == "eyeballs" {
                self.shop
                    .ball(owner, [0.9; 3], at, radii.x * size * vec3(1.2, 1.0, 0.6));
                self.shop.ball(
                    owner,
                    DARK,
                    at + Vec3::Z * 0.5 * size * radii.x,
                    radii.x * size * vec3(0.6, 0.6, 0.3),
                );
            }
            if has_brows {
                self.shop.ball(
                    node,
                    DARK,
                    skull.at(side * eye.x, eye.y + size + 0.14),
                    radii * vec3(0.2, 0.045, 0.1),
                );
            }
            self.shop.ball(
                node,
                skin,
                centre + radii * vec3(side, eye.y, 0.0),
                radii * vec3(0.15, 0.22, 0.1),
            );
            owner
        });
        if self.has("nose", 0.7) {
            self.shop.ball(
                node,
                skin,
                skull.at(0.0, eye.y - 0.25),
                radii * vec3(0.12, 0.14, 0.2),
            );
        }
        if eyes != "no eyes" {
            self.shop.ball(
                node,
                [0.2, 0.02, 0.02],
                skull.at(0.0, eye.y - 0.5),
                radii * vec3(0.25, 0.04, 0.08),
            );
        }
        Character {
            model: self.shop.model,
            head: node,
            eye_bones: (eyes == "eye bones").then_some(bones),
            thighs,
            face: skull.at(0.0, eye.y),
            spacing: 2.0 * eye.x * radii.x,
            head_height: 2.0 * radii.y,
            shoulder,
            has_eyes: eyes != "no eyes",
            traits: self.traits,
        }
    }

    fn headwear(
        &mut self,
        Skull {
            node,
            centre,
            radii,
            ..
        }: Skull,
    ) {
        let (tint, at) = (self.colour(), |x: f32, y: f32, z: f32| {
            centre + radii * vec3(x, y, z)
        });
        let wearer = if self.has("hat bone", 0.3) {
            self.shop.node("Hat", node, at(0.0, 0.7, 0.0))
        } else {
            node
        };
        match self.one_of(&[
            "bald",
            "hair",
            "long hair",
            "plaits",
            "wide hat",
            "tall hat",
            "hood",
            "horns",
        ]) {
            "bald" => {}
            "wide hat" => {
                self.shop.rod(
                    wearer,
                    tint,
                    [at(0.0, 0.6, 0.0), at(0.0, 0.66, 0.0)],
                    [2.3 * radii.x; 2],
                );
                self.shop.rod(
                    wearer,
                    tint,
                    [at(0.0, 0.66, 0.0), at(0.0, 2.0, 0.0)],
                    [radii.x, 0.1 * radii.x],
                );
            }
            "tall hat" => self.shop.rod(
                wearer,
                tint,
                [at(0.0, 0.6, 0.0), at(0.0, 2.4, 0.0)],
                [radii.x; 2],
            ),
            "hood" => {
                let opening = glam::Quat::from_rotation_x(PI / 2.0);
                self.shop.lathe(node, tint, 10, |turn, up| {
                    centre + 1.35 * radii * (opening * on_sphere(turn, 0.8 * up))
                });
            }
            "horns" => {
                for side in [1.0, -1.0] {
                    self.shop.rod(
                        node,
                        tint,
                        [at(0.6 * side, 0.7, 0.0), at(1.3 * side, 2.0, 0.0)],
                        [0.25 * radii.x, 0.0],
                    );
                }
            }
            hair => {
                self.shop
                    .ball(node, tint, at(0.0, 0.2, -0.2), radii * vec3(1.12, 1.0, 1.0));
                if hair == "long hair" {
                    self.shop.ball(
                        node,
                        tint,
                        at(0.0, -0.9, -0.8),
                        radii * vec3(1.15, 1.7, 0.5),
                    );
                }
                for side in [1.0, -1.0].into_iter().filter(|_| hair == "plaits") {
                    let points = [
                        at(side, 0.6, -0.4),
                        at(1.8 * side, 0.0, -0.7),
                        at(2.0 * side, 0.0, -0.9).with_y(0.45 * centre.y),
                    ];
                    self.shop.limb(&[], node, tint, &points, 0.3 * radii.x);
                }
            }
        }
    }

    fn legs(&mut self, parent: usize, hip: Vec3, radius: f32) -> Vec<usize> {
        let (tint, has_pelvis_bones) = (
            self.colour(),
            self.shop.is_skinned && self.has("pelvis bones", 0.2),
        );
        let leg = |side: f32| {
            let hip = hip.with_x(side * hip.x);
            let parent = if has_pelvis_bones {
                self.shop.node("", parent, hip.with_x(0.0))
            } else {
                parent
            };
            let ankle = hip.with_y(0.7 * radius);
            let [thigh, shin] = self.shop.limb(
                &[self.sided(1, side)],
                parent,
                tint,
                &[hip, hip.midpoint(ankle), ankle],
                radius,
            );
            let foot = self.shop.node("", shin, ankle);
            self.shop.ball(
                foot,
                tint,
                ankle + vec3(0.0, -0.1, 0.8) * radius,
                radius * vec3(0.9, 0.6, 1.9),
            );
            thigh
        };
        [1.0, -1.0].map(leg).to_vec()
    }

    fn arms(&mut self, parent: usize, shoulder: Vec3, length: f32, radius: f32) {
        let droop: f32 = match self.one_of(&["T-pose", "A-pose", "relaxed"]) {
            "T-pose" => 0.0,
            "A-pose" => 0.8,
            _ => 1.35,
        };
        let (tint, has_collar_bones) =
            (self.colour(), self.shop.is_skinned && self.dice.chance(0.6));
        for side in [1.0, -1.0] {
            let (start, way) = (
                shoulder.with_x(side * shoulder.x),
                vec3(side * droop.cos(), -droop.sin(), 0.0),
            );
            let parent = if has_collar_bones {
                self.shop.node("", parent, start.with_x(0.15 * start.x))
            } else {
                parent
            };
            let points = [0.0, 0.45, 0.85, 1.0].map(|share| start + way * length * share);
            let [_, hand] = self.shop.limb(&[], parent, tint, &points, radius);
            let grip = points[3];
            if side > 0.0 && self.has("shield", 0.25) {
                self.shop
                    .ball(hand, tint, grip + Vec3::Z * 0.08, vec3(0.22, 0.28, 0.03));
            } else if side < 0.0 && self.has("sword", 0.25) {
                self.shop.rod(hand, tint, [grip, grip + Vec3::Z], [0.03; 2]);
            } else if side < 0.0 && self.has("staff", 0.25) {
                self.shop
                    .rod(hand, tint, [grip.with_y(0.0), grip.with_y(2.2)], [0.025; 2]);
            }
        }
    }
}

/// From two and a quarter heads tall to eight, and 1.7 to the crown.
pub fn biped(seed: u64) -> Character {
    let mut maker = Maker::new(seed);
    let head = 1.7 * maker.dice.between(0.125_f32.ln(), 0.45_f32.ln()).exp();
    let chin = 1.7 - head;
    let (hips, collar) = (
        chin * maker.dice.between(0.42, 0.6),
        chin - maker.dice.between(0.01, 0.07),
    );
    let (half, up) = (maker.dice.between(0.15, 0.27), |y: f32| Vec3::Y * y);
    let (tint, waist) = (maker.colour(), hips.midpoint(collar));
    let pelvis = maker.shop.node("", 0, up(hips));
    let chest = maker.shop.node("", pelvis, up(waist));
    let trunk = vec3(half, 0.36 * (collar - hips), 0.65 * half);
    maker
        .shop
        .ball(pelvis, tint, up(hips + 0.55 * trunk.y), trunk);
    maker
        .shop
        .ball(chest, tint, up(collar - 0.9 * trunk.y), trunk * 1.05);
    let neck = maker.shop.node("", chest, up(collar));
    maker.shop.rod(
        neck,
        tint,
        [up(collar - 0.03), up(chin + 0.2 * head)],
        [0.05; 2],
    );
    let thighs = maker.legs(pelvis, vec3(0.5 * half, hips, 0.0), 0.38 * half);
    maker.arms(
        chest,
        vec3(0.85 * half, collar - 0.07, 0.0),
        0.45 * chin,
        0.05,
    );
    if maker.has("cape", 0.25) {
        let cape = maker.shop.node("", chest, vec3(0.0, collar, -0.6 * half));
        maker.shop.ball(
            cape,
            tint,
            vec3(0.0, 0.58 * collar, -0.9 * half),
            vec3(1.2 * half, 0.42 * collar, 0.03),
        );
    }
    if maker.has("tail", 0.2) {
        maker.shop.limb(
            &[],
            pelvis,
            tint,
            &[
                up(hips),
                vec3(0.0, 0.8 * hips, -0.4),
                vec3(0.0, 1.3 * hips, -0.8),
            ],
            0.06,
        );
    }
    if maker.has("skirt bones", 0.2) {
        for way in
            (0..6_u8).map(|panel| on_sphere((f32::from(panel) + 0.5) * TAU / 6.0, 0.5) * half)
        {
            maker.shop.limb(
                &[],
                pelvis,
                tint,
                &[up(hips + 0.05) + 0.6 * way, up(0.35 * hips) + 1.1 * way],
                0.07,
            );
        }
    }
    let radii = 0.5
        * head
        * vec3(
            maker.dice.between(0.7, 1.1),
            1.0,
            maker.dice.between(0.85, 1.0),
        );
    let skull = maker.skull(neck, up(chin + 0.1 * head), up(chin + 0.5 * head), radii);
    if maker.has("decoys", 0.5) {
        maker.shop.node("HeadTop_End", skull.node, up(1.7));
        maker.shop.node("HEAD", 0, vec3(0.0, 1.6, 1.5));
        maker.shop.node("head_ik", chest, up(chin));
    }
    maker.headwear(skull);
    maker.finish(
        skull,
        &[
            "button eyes",
            "eyeballs",
            "eye bones",
            "painted eyes",
            "no eyes",
        ],
        thighs,
        half,
    )
}

/// Its head may be higher than its back, or lower than its back and tail.
pub fn quadruped(seed: u64) -> Character {
    let mut maker = Maker::new(seed);
    let (back, half_length, girth) = (
        maker.dice.between(0.4, 1.0),
        maker.dice.between(0.3, 0.55),
        maker.dice.between(0.14, 0.24),
    );
    let (tint, rump, withers) = (
        maker.colour(),
        vec3(0.0, back, -half_length),
        vec3(0.0, back, half_length),
    );
    let pelvis = maker.shop.node("", 0, rump);
    let chest = maker
        .shop
        .node("", pelvis, 0.5 * withers.with_y(2.0 * back));
    for (node, end) in [(pelvis, rump), (chest, withers)] {
        maker.shop.ball(
            node,
            tint,
            end.with_z(0.5 * end.z),
            vec3(girth, girth, 0.85 * half_length),
        );
        maker.legs(node, end.with_x(0.65 * girth), 0.25 * girth);
    }
    let tail = vec3(
        0.0,
        maker.dice.between(-0.15, 0.3),
        -maker.dice.between(0.1, 0.3),
    );
    let thickness = maker.dice.between(0.02, 0.08);
    maker.shop.limb(
        &[],
        pelvis,
        tint,
        &[rump, rump + tail, rump + 2.0 * tail],
        thickness,
    );
    let nape = withers
        + vec3(
            0.0,
            maker.dice.between(-0.15, 0.5),
            maker.dice.between(0.2, 0.35),
        );
    let [neck, _] = maker
        .shop
        .limb(&[], chest, tint, &[withers, nape], 0.45 * girth);
    let radii = maker.dice.between(0.13, 0.2) * vec3(0.85, 0.9, 1.2);
    let mut skull = maker.skull(neck, nape, nape + Vec3::Z * 0.6 * radii.z, radii);
    let out = if maker.has("eyes at the sides", 0.5) {
        0.85
    } else {
        0.55
    };
    skull.eye = vec3(out, 0.25, (0.9375 - out * out).sqrt());
    let jaw = maker.shop.node("", skull.node, skull.centre);
    maker.shop.ball(
        jaw,
        tint,
        skull.centre + radii * vec3(0.0, -0.45, 0.9),
        radii * vec3(0.45, 0.35, 0.7),
    );
    maker.finish(
        skull,
        &["button eyes", "painted eyes", "eye bones"],
        Vec::new(),
        girth,
    )
}

/// A ball with a face, limbs, and perhaps a knob on an aerial that looks much like a head.
pub fn walking_face(seed: u64) -> Character {
    let mut maker = Maker::new(seed);
    maker.naming[0] = "body";
    let (hips, radius) = (maker.dice.between(0.2, 0.4), maker.dice.between(0.3, 0.5));
    let centre = Vec3::Y * (hips + 0.85 * radius);
    let skull = maker.skull(0, Vec3::Y * hips, centre, Vec3::splat(radius));
    let thighs = maker.legs(skull.node, vec3(0.4 * radius, hips, 0.0), 0.07);
    maker.arms(skull.node, centre.with_x(radius), 0.4, 0.05);
    if maker.has("aerial", 0.6) {
        let ends = [radius, radius + 0.2].map(|y| centre + Vec3::Y * y);
        let [aerial, _] = maker.shop.limb(&[], skull.node, DARK, &ends, 0.02);
        maker
            .shop
            .ball(aerial, [0.8, 0.1, 0.1], ends[1], Vec3::splat(0.11));
    }
    maker.finish(
        skull,
        &["button eyes", "eyeballs", "painted eyes"],
        thighs,
        radius,
    )
}
