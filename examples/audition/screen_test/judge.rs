//! Judging a picture by the surface that was drawn at each of its pixels.
//!
//! It reads the depths of the very frame that goes on the sheet, so it sees every cheat as a player
//! would, and it adds nothing to the scene that the plugin could notice.

use crate::{Result, picture::Picture, studio::Studio};
use bevy::{math::bounding::Aabb3d, prelude::*};
use std::collections::BTreeSet;

/// The least share of the frame's height that a head must have: in a wide, and in a shot of it.
const READABLE: [f32; 2] = [0.06, 0.12];
const SAFE_AREA: f32 = 0.9;
/// Degrees from the lens beyond which a face may hide its own far eye, is past profile, and is a back.
const THREE_QUARTERS: f32 = 35.0;
const PROFILE: f32 = 90.0;
const BACK: f32 = 110.0;
/// The share of a picture that the void or a wall's inside may have: cracks between pieces.
const CRACKS: f32 = 0.002;
/// Shares of the picture are counted at every so many pixels each way, for a picture 270 high.
const SAMPLING: u32 = 3;

/// The marks on a face, in the world.
pub struct Face {
    pub eyes: [Vec3; 2],
    pub mouth: Vec3,
    pub facing: Vec3,
    pub head_height: f32,
}

impl Face {
    fn between_eyes(&self) -> Vec3 {
        self.eyes[0].midpoint(self.eyes[1])
    }

    /// Whether a point is on this head, or on the body under it.
    fn owns(&self, point: Vec3) -> bool {
        let off = point - self.between_eyes() + self.facing * 0.4 * self.head_height;
        off.xz().length() < (0.85 * self.head_height).max(0.25) && off.y < 1.2 * self.head_height
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    NotStaged,
    Void,
    InsideWall,
    Back,
    OutOfFrame,
    UnderTheBox,
    TurnedAway,
    Hidden,
    TooSmall,
}

impl Fault {
    pub fn words(self) -> &'static str {
        match self {
            Self::NotStaged => "not staged",
            Self::Void => "the void",
            Self::InsideWall => "the inside of a wall",
            Self::Back => "a back as a single",
            Self::OutOfFrame => "face outside the safe area",
            Self::UnderTheBox => "face under the box",
            Self::TurnedAway => "face past profile",
            Self::Hidden => "face hidden",
            Self::TooSmall => "face too small",
        }
    }
}

pub struct Verdict {
    pub faults: BTreeSet<Fault>,
    /// Whether the speaker's face can be read, whoever the shot is of.
    pub shows_speaker: bool,
}

impl Verdict {
    pub fn complaint(&self) -> Option<String> {
        let words = Vec::from_iter(self.faults.iter().map(|fault| fault.words()));
        (!words.is_empty()).then(|| words.join(", "))
    }
}

/// What a picture should show. People are indices of `faces`.
pub struct Intent<'a> {
    pub faces: &'a [Face],
    pub speaker: usize,
    /// Whom it is of; `None` in a wide.
    pub subject: Option<usize>,
    /// The spaces within the walls; none out of doors.
    pub indoors: &'a [Aabb3d],
}

/// The frame that the story camera has just drawn.
pub struct Frame {
    depths: Picture,
    lens: Vec3,
    clip_from_world: Mat4,
    world_from_clip: Mat4,
    ahead: Dir3,
    /// The frame's height at one metre ahead.
    spread: f32,
    /// What the dialogue box, its name plate and its buttons cover, in pixels.
    panels: Vec<Rect>,
}

impl Frame {
    pub fn read(studio: &mut Studio) -> Result<Self> {
        let depths = Picture::depths(studio)?;
        let world = studio.app.world_mut();
        let mut nodes = world.query::<(
            (&ComputedNode, &UiGlobalTransform),
            (&BackgroundColor, &InheritedVisibility),
        )>();
        let panels = nodes
            .iter(world)
            .filter_map(|((node, at), (colour, shown))| {
                let is_drawn = shown.get() && colour.0.alpha() > 0.5 && !node.is_empty();
                is_drawn.then(|| Rect::from_center_size(at.translation, node.size))
            });
        let camera = world.entity(studio.camera);
        let (pose, camera) = camera.components::<(&GlobalTransform, &Camera)>();
        let clip_from_view = camera.clip_from_view();
        Ok(Self {
            depths,
            lens: pose.translation(),
            clip_from_world: clip_from_view * pose.to_matrix().inverse(),
            world_from_clip: pose.to_matrix() * clip_from_view.inverse(),
            ahead: pose.forward(),
            spread: 2.0 / clip_from_view.y_axis.y,
            panels: panels.collect(),
        })
    }

    pub fn judge(&self, intent: &Intent) -> Verdict {
        let wanted = &intent.faces[intent.subject.unwrap_or(intent.speaker)];
        let is_single = intent.subject.is_some();
        let mut faults = BTreeSet::from_iter(self.fault_of(wanted, READABLE[is_single as usize]));

        // Someone else's back, between the lens and the subject.
        let others = intent.faces.iter().filter(|it| !std::ptr::eq(*it, wanted));
        let backs = Vec::from_iter(others.filter(|other| self.turn_of(other) > BACK));
        let range = self.lens.distance(wanted.between_eyes());
        let is_on_a_back = |point: Vec3| {
            self.lens.distance(point) < range && backs.iter().any(|back| back.owns(point))
        };
        let is_behind_a_back = |&eye: &Vec3| {
            // Their own face is no back, however near it is to one.
            let over = self
                .drawn_over(eye)
                .filter(|over| over.distance(eye) > 0.5 * wanted.head_height);
            over.is_some_and(is_on_a_back)
        };

        let [mut all, mut void, mut wall, mut back] = [0.0_f32; 4];
        let size = self.depths.size;
        let stride = (SAMPLING * size.min_element() / 270).max(1) as usize;
        for y in (0..size.y as i32).step_by(stride) {
            for pixel in (0..size.x as i32).step_by(stride).map(|x| ivec2(x, y)) {
                all += 1.0;
                match self.surface(pixel) {
                    None => void += f32::from(!intent.indoors.is_empty() || !self.is_sky(pixel)),
                    Some(point) => {
                        wall += f32::from(is_beyond(intent.indoors, point));
                        back += f32::from(is_on_a_back(point));
                    }
                }
            }
        }
        let shows_a_back = self.turn_of(wanted) > BACK
            || wanted.eyes.iter().all(is_behind_a_back)
            || back / all > 1.0 / 3.0;
        faults.extend((is_single && shows_a_back).then_some(Fault::Back));
        faults.extend((void / all > CRACKS).then_some(Fault::Void));
        faults.extend((wall / all > CRACKS).then_some(Fault::InsideWall));
        let speaker = &intent.faces[intent.speaker];
        Verdict {
            faults,
            shows_speaker: self.fault_of(speaker, READABLE[0]).is_none(),
        }
    }

    /// The first reason that a face cannot be read.
    fn fault_of(&self, face: &Face, least_share: f32) -> Option<Fault> {
        let size = self.depths.size.as_vec2();
        let safe = Rect::from_center_size(size / 2.0, size * SAFE_AREA);
        let marks = [face.eyes[0], face.eyes[1], face.mouth].map(|mark| self.project(mark));
        let is_in = |area: &Rect, mark: &Option<Vec2>| mark.is_some_and(|it| area.contains(it));
        let is_covered = |mark| self.panels.iter().any(|panel| is_in(panel, mark));
        let checks = [
            (Fault::OutOfFrame, marks.iter().all(|it| is_in(&safe, it))),
            (Fault::UnderTheBox, !marks.iter().any(is_covered)),
            (Fault::TurnedAway, self.turn_of(face) <= PROFILE),
            (Fault::Hidden, self.shows_features(face)),
            (Fault::TooSmall, self.share_of(face) >= least_share),
        ];
        checks.iter().find(|check| !check.1).map(|check| check.0)
    }

    /// Both eyes are drawn, unless the head itself hides the far one, and the mouth is clear.
    fn shows_features(&self, face: &Face) -> bool {
        let mut eyes = face.eyes;
        eyes.sort_by(|a, b| self.lens.distance(*a).total_cmp(&self.lens.distance(*b)));
        let [near, far] = eyes;
        let is_drawn = |eye| self.is_drawn(eye, 0.2 * near.distance(far));
        let is_clear = |mark: Vec3, own_features: f32| {
            let over = self.drawn_over(mark);
            over.is_none_or(|over| {
                self.lens.distance(over) > self.lens.distance(mark) - own_features
            })
        };
        let width = face.head_height.max(1.5 * near.distance(far));
        let far_eye_is_excused = self.turn_of(face) > THREE_QUARTERS && is_clear(far, width);
        is_drawn(near) && (is_drawn(far) || far_eye_is_excused) && is_clear(face.mouth, width)
    }

    /// Whether a pixel at or next to a point shows a surface that is within `radius` of it.
    fn is_drawn(&self, point: Vec3, radius: f32) -> bool {
        let radius = radius + 1.5 * self.height_at(point) / self.depths.size.y as f32;
        let Some(at) = self.project(point).map(|at| at.floor().as_ivec2()) else {
            return false;
        };
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| at + ivec2(x, y)));
        let mut surfaces = around.filter_map(|pixel| self.surface(pixel));
        surfaces.any(|surface| surface.distance(point) < radius)
    }

    /// The degrees by which a face is turned from the lens.
    pub fn turn_of(&self, face: &Face) -> f32 {
        let to_lens = self.lens - face.between_eyes();
        face.facing.angle_between(to_lens).to_degrees()
    }

    /// A head's height, as a share of the frame's shorter side.
    pub fn share_of(&self, face: &Face) -> f32 {
        let size = self.depths.size.as_vec2();
        face.head_height / self.height_at(face.between_eyes()) * size.y / size.min_element()
    }

    fn height_at(&self, point: Vec3) -> f32 {
        self.spread * self.ahead.dot(point - self.lens)
    }

    /// Where a point is, in pixels. `None` if it is behind the lens.
    fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world * point.extend(1.0);
        let at = (clip.xy() / clip.w * vec2(0.5, -0.5) + 0.5) * self.depths.size.as_vec2();
        (clip.w > 0.0).then_some(at)
    }

    fn unproject(&self, pixel: IVec2, depth: f32) -> Vec3 {
        let at = (pixel.as_vec2() + 0.5) / self.depths.size.as_vec2();
        let clip = ((at - 0.5) * vec2(2.0, -2.0)).extend(depth);
        self.world_from_clip.project_point3(clip)
    }

    /// The point of the world that a pixel shows. `None` where nothing was drawn.
    fn surface(&self, pixel: IVec2) -> Option<Vec3> {
        let size = self.depths.size.as_ivec2();
        if pixel.min_element() < 0 || pixel.cmpge(size).any() {
            return None;
        }
        let (depths, _) = self.depths.bytes.as_chunks();
        let depth = f32::from_ne_bytes(depths[(pixel.y * size.x + pixel.x) as usize]);
        (depth > 0.0).then(|| self.unproject(pixel, depth))
    }

    fn drawn_over(&self, point: Vec3) -> Option<Vec3> {
        self.surface(self.project(point)?.floor().as_ivec2())
    }

    /// Whether a pixel looks at the horizon or above.
    fn is_sky(&self, pixel: IVec2) -> bool {
        let way = (self.unproject(pixel, 0.5) - self.lens).normalize();
        way.y * way.dot(*self.ahead).signum() > -0.02
    }
}

/// Whether a point is in a wall or on its far side.
fn is_beyond(indoors: &[Aabb3d], point: Vec3) -> bool {
    let point = Vec3A::from(point);
    !indoors.is_empty() && indoors.iter().all(|it| it.closest_point(point) != point)
}
