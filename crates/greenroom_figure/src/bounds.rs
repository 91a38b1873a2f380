//! Boxes, and the little statistics that the guesses share.

use glam::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            min: Vec3::MAX,
            max: Vec3::MIN,
        }
    }
}

impl Bounds {
    pub const EVERYWHERE: Self = Self {
        min: Vec3::MIN,
        max: Vec3::MAX,
    };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let point = |at| Self { min: at, max: at };
        points
            .into_iter()
            .map(point)
            .fold(Self::default(), Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn contains(self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn size(self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }
}

/// The value below which `share` of them lie.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let index = (values.len().checked_sub(1)? as f32 * share) as usize;
    Some(*values.select_nth_unstable_by(index, f32::total_cmp).1)
}

/// The item with the highest score; the first of equals.
pub(crate) fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, item)| item)
}

/// 0 at `none`, 1 at `full`, and level beyond them.
pub(crate) fn ramp(value: f32, none: f32, full: f32) -> f32 {
    let share = (value - none) / (full - none);
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}

/// 1 between the middle two limits, falling to 0 at the outer two.
pub(crate) fn plateau(value: f32, [none, low, high, beyond]: [f32; 4]) -> f32 {
    ramp(value, none, low) * ramp(value, beyond, high)
}
