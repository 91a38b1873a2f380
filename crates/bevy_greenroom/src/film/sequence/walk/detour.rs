//! Walking round someone who is in the way.

use bevy::math::{Vec2, Vec3, Vec3Swizzles};

/// Someone this far above or below is on another floor.
const STOREY: f32 = 1.8;

/// How to get past someone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    /// They are not in the way.
    Clear,
    /// Head for either of these points, and ask again next frame. The first is the shorter way.
    Around([Vec3; 2]),
    /// They stand on the goal, and the walker has come as near as they can.
    Occupied,
}

/// The way from `from` to `to` that stays `clearance` from `obstacle`. Y is up.
pub(super) fn way_past(from: Vec3, to: Vec3, obstacle: Vec3, clearance: f32) -> Way {
    let (path, offset) = ((to - from).xz(), (obstacle - from).xz());
    let distance = offset.length();
    if (obstacle.y - from.y).abs() > STOREY || path.dot(offset) <= 0.0 {
        return Way::Clear;
    }
    if path.distance(offset) < clearance {
        return match distance <= clearance * 1.25 {
            true => Way::Occupied,
            false => Way::Clear,
        };
    }
    let nearest = path * (path.dot(offset) / path.length_squared()).min(1.0);
    if nearest.distance(offset) >= clearance {
        return Way::Clear;
    }
    // Along a tangent of a slightly wider circle, so that the straight way soon opens.
    let radius = clearance * 1.1;
    let angle = (radius / distance).min(1.0).asin();
    let reach = (distance * distance - radius * radius).max(0.0).sqrt() + radius;
    let side = offset.perp_dot(path).signum();
    Way::Around([side, -side].map(|side| {
        let step = Vec2::from_angle(side * angle).rotate(offset / distance) * reach;
        from + Vec3::new(step.x, 0.0, step.y)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOAL: Vec3 = Vec3::new(6.0, 0.0, 0.0);

    /// Where a walker stops, how near they came to the obstacle, and how far they went.
    fn walk(obstacle: Vec3, step: f32) -> (Vec3, f32, f32) {
        let (mut at, mut nearest, mut gone) = (Vec3::ZERO, f32::MAX, 0.0);
        while at != GOAL && gone < 20.0 {
            let towards = match way_past(at, GOAL, obstacle, 0.6) {
                Way::Clear => GOAL,
                Way::Around([shorter, _]) => shorter,
                Way::Occupied => break,
            };
            at = at.move_towards(towards, step);
            (nearest, gone) = (nearest.min(at.distance(obstacle)), gone + step);
        }
        (at, nearest, gone)
    }

    #[test]
    fn someone_in_the_way_is_walked_around_wherever_they_stand() {
        for step in [1.4 / 15.0, 1.4 / 240.0] {
            for (x, z) in (7..54).flat_map(|x| (-7..=7).map(move |z| (x as f32, z as f32))) {
                let obstacle = Vec3::new(x / 10.0, 0.0, z / 10.0);
                let (end, nearest, gone) = walk(obstacle, step);
                assert_eq!(end, GOAL, "{obstacle}");
                assert!(nearest > 0.59 && gone < 7.0, "{obstacle}: {nearest} {gone}");
            }
        }
    }

    #[test]
    fn someone_on_the_mark_stops_the_walker_short_of_them() {
        let (end, nearest, _) = walk(GOAL, 0.02);
        assert!(nearest > 0.6 && end.distance(GOAL) < 0.8);
    }

    #[test]
    fn someone_behind_on_another_floor_or_on_the_same_spot_is_not_in_the_way() {
        for obstacle in [Vec3::NEG_X * 0.2, Vec3::new(3.0, 3.0, 0.0), Vec3::ZERO] {
            assert_eq!(way_past(Vec3::ZERO, GOAL, obstacle, 0.6), Way::Clear);
        }
    }
}
