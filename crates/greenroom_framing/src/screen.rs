//! The picture's shape, and the parts of it where a face may go.

use glam::Vec2;

use crate::geometry::within;

/// Faces stay within the central 90% of the frame.
pub(crate) const SAFE_AREA: Region = Region::new(Vec2::splat(0.05), Vec2::splat(0.95));

/// Bounds the work that a screen full of small regions can cause.
const MOST_WINDOWS: usize = 16;

/// A rectangle in fractions of the picture: (0, 0) is its top left and (1, 1) its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Region {
    pub(crate) const WHOLE: Self = Self::new(Vec2::ZERO, Vec2::ONE);
    pub(crate) const EMPTY: Self = Self::new(Vec2::INFINITY, Vec2::NEG_INFINITY);

    /// The rectangle between a top left and a bottom right corner.
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// A band along the bottom that covers `share` of the height.
    pub const fn bottom(share: f32) -> Self {
        Self::new(Vec2::new(0.0, 1.0 - share), Vec2::ONE)
    }

    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub(crate) fn area(self) -> f32 {
        self.size().max(Vec2::ZERO).element_product()
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub(crate) fn middle(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.intersection(other).area() > 0.0
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    /// The largest rectangles left when `hole` is taken out.
    fn without(self, hole: Self) -> Vec<Self> {
        if !self.overlaps(hole) {
            return vec![self];
        }
        let mut rest = vec![
            Self::new(self.min, self.max.with_y(hole.min.y)),
            Self::new(self.min, self.max.with_x(hole.min.x)),
            Self::new(self.min.with_x(hole.max.x), self.max),
            Self::new(self.min.with_y(hole.max.y), self.max),
        ];
        rest.retain(|part| part.area() > 0.0);
        rest
    }
}

/// The picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screen {
    /// Width over height.
    pub aspect: f32,
    /// The most that the dialogue box and the choices may cover. Faces stay clear of it.
    pub reserved: Vec<Region>,
}

impl Screen {
    /// A picture of this shape, with these regions reserved.
    pub fn new(aspect: f32, reserved: Vec<Region>) -> Self {
        Self { aspect, reserved }
    }

    /// The same screen with nonsense, such as a minimised window's aspect, replaced or dropped.
    pub(crate) fn usable(&self) -> Self {
        const USUAL: f32 = 16.0 / 9.0;
        let has_shape = self.aspect.is_finite() && self.aspect > 0.0;
        let is_real = |region: &Region| !region.min.is_nan() && !region.max.is_nan();
        Self {
            aspect: if has_shape {
                within(self.aspect, 0.05, 20.0, USUAL)
            } else {
                USUAL
            },
            reserved: self.reserved.iter().copied().filter(is_real).collect(),
        }
    }

    /// The free rectangles of the safe area, `margin` short of anything that a face may not touch.
    pub(crate) fn windows(&self, margin: f32) -> Vec<Region> {
        let mut windows = vec![SAFE_AREA.grown(-margin)];
        for hole in self.reserved.iter().filter(|hole| hole.area() > 0.0) {
            let hole = hole.grown(margin);
            windows = windows
                .iter()
                .flat_map(|window| window.without(hole))
                .collect();
            windows.sort_by(|a, b| b.area().total_cmp(&a.area()));
            windows.truncate(MOST_WINDOWS);
        }
        windows
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(16.0 / 9.0, vec![Region::bottom(0.3)])
    }
}
