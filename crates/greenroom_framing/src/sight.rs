//! What one shot leaves out, and the scenery as that shot shows it.

use std::cell::Cell;

use glam::Vec3;

use crate::{Cheats, Hit, PersonId, PropId, Scenery, Wall};

/// The cheats that belong to one camera position.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Omissions {
    pub people: Vec<PersonId>,
    pub props: Vec<PropId>,
    pub wall: Option<Wall>,
}

impl Omissions {
    pub fn obey(&self, cheats: Cheats) -> bool {
        (self.people.is_empty() || cheats.near_actor || cheats.bystanders)
            && (self.props.is_empty() || cheats.props)
            && (self.wall.is_none() || cheats.walls)
    }
}

impl Wall {
    /// How far a point is into the room.
    pub(crate) fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }
}

/// The scenery, with a count of the rays that it has been asked for.
pub(crate) struct Sight<'a> {
    scenery: &'a dyn Scenery,
    rays: Cell<u32>,
}

impl<'a> Sight<'a> {
    pub fn new(scenery: &'a dyn Scenery) -> Self {
        let rays = Cell::new(0);
        Self { scenery, rays }
    }

    pub fn rays(&self) -> u32 {
        self.rays.get()
    }

    /// The first surface on the way, with nothing flown.
    pub fn cast(&self, from: Vec3, to: Vec3, ignoring: &[PropId]) -> Option<Hit> {
        self.rays.set(self.rays.get().wrapping_add(1));
        self.scenery.hit(from, to, ignoring)
    }

    /// The first surface that is drawn, on the way from a point in the room to the lens.
    pub fn between(&self, point: Vec3, lens: Vec3, omitted: &Omissions) -> Option<Hit> {
        let end = match omitted.wall {
            Some(wall) if wall.depth_of(point) <= 0.0 => return None,
            Some(wall) => {
                let (inside, outside) = (wall.depth_of(point), wall.depth_of(lens).min(0.0));
                point.lerp(lens, inside / (inside - outside))
            }
            None => lens,
        };
        self.cast(point, end, &omitted.props)
    }

    /// Whether the first surface just above a point is a lid, seen from below.
    pub fn is_inside_something(&self, point: Vec3) -> bool {
        let above = self.cast(point, point + Vec3::Y * 1.2, &[]);
        above
            .and_then(|hit| hit.normal)
            .is_some_and(|normal| normal.y > 0.5)
    }

    pub fn is_clear_around(&self, centre: Vec3, radius: f32, omitted: &Omissions) -> bool {
        /// About what the default probe casts.
        const RAYS: u32 = 25;
        if omitted.props.is_empty() {
            self.rays.set(self.rays.get().wrapping_add(RAYS));
            return self.scenery.is_clear_around(centre, radius);
        }
        let rest = |from, to| self.cast(from, to, &omitted.props).map(|hit| hit.distance);
        rest.is_clear_around(centre, radius)
    }
}
