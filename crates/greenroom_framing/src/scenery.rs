//! How the director asks about walls, posts and furniture.

use std::f32::consts::TAU;

use glam::Vec3;

/// Names a prop for the length of a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropId(pub u64);

/// Something that can be left out of a shot whole, such as a post or a barrel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Its name.
    pub id: PropId,
    /// The lowest corner of its box.
    pub min: Vec3,
    /// The highest corner of its box.
    pub max: Vec3,
}

impl Prop {
    /// A prop from its parts.
    pub const fn new(id: PropId, min: Vec3, max: Vec3) -> Self {
        Self { id, min, max }
    }
}

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far from the ray's start.
    pub distance: f32,
    /// The surface's own normal, whichever side the ray came from. No wall is flown without it.
    pub normal: Option<Vec3>,
    /// The prop that the surface belongs to.
    pub prop: Option<Prop>,
    /// Whether it is never left out or flown.
    pub protected: bool,
}

impl Hit {
    /// A surface of which nothing is known but its distance.
    pub const fn new(distance: f32) -> Self {
        Self {
            distance,
            normal: None,
            prop: None,
            protected: false,
        }
    }
}

/// Whatever can block a view, apart from the participants and their doubles, whom the director
/// accounts for itself. A closure `Fn(Vec3, Vec3) -> Option<f32>` is one.
pub trait Scenery {
    /// The distance from `from` to the first opaque surface on the way to `to`, if there is one.
    /// Count surfaces from both sides.
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32>;

    /// The same surface and what it is part of, passing through the props in `ignoring`. Props are
    /// left out and walls flown only for scenery that implements this.
    fn hit(&self, from: Vec3, to: Vec3, ignoring: &[PropId]) -> Option<Hit> {
        let _ = ignoring;
        self.first_hit(from, to).map(Hit::new)
    }

    /// Whether no surface comes within `radius` of `centre`.
    ///
    /// The default casts 25 short rays, which find anything about half as thick as `radius`. A
    /// physics engine should answer with one sphere test.
    fn is_clear_around(&self, centre: Vec3, radius: f32) -> bool {
        cage().all(|(from, to)| {
            self.first_hit(centre + from * radius, centre + to * radius)
                .is_none()
        })
    }
}

/// Segments around the unit ball. Rays from its centre alone would pass either side of a post.
fn cage() -> impl Iterator<Item = (Vec3, Vec3)> {
    const TEETH: [f32; 5] = [0.0, -1.0, 1.0, -0.5, 0.5];
    const STAVES: u8 = 10;
    let axes = Vec3::AXES.map(|axis| (axis * -1.3, axis * 1.3));
    // A comb and its spine below find what stands, and another above finds what hangs.
    let comb = |y: f32| {
        let teeth = TEETH.map(|z| (Vec3::new(-1.3, y, z), Vec3::new(1.3, y, z)));
        teeth
            .into_iter()
            .chain([(Vec3::new(0.0, y, -1.3), Vec3::new(0.0, y, 1.3))])
    };
    // A zigzag between them finds beams.
    let corner = |index: u8| {
        let (sin, cos) = (TAU * f32::from(index) / f32::from(STAVES)).sin_cos();
        Vec3::new(
            sin * 1.4,
            if index.is_multiple_of(2) { 1.0 } else { -1.0 },
            cos * 1.4,
        )
    };
    let zigzag = (0..STAVES).map(move |index| (corner(index), corner(index + 1)));
    axes.into_iter()
        .chain(comb(-1.02))
        .chain(comb(1.02))
        .chain(zigzag)
}

impl<F: Fn(Vec3, Vec3) -> Option<f32>> Scenery for F {
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self(from, to)
    }
}

/// No scenery at all.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenGround;

impl Scenery for OpenGround {
    fn first_hit(&self, _: Vec3, _: Vec3) -> Option<f32> {
        None
    }
}
