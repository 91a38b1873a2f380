//! Brute force: is there a legal shot from any point of a 0.25 m grid over the stage?

use glam::{Quat, Vec3};
use greenroom_framing::{Pose, Set};

use super::camera::Camera;
use super::drawn::{Drawn, Figure, Pair};
use super::room::Room;

const STEP: f32 = 0.25;

/// One picture of any one person is enough, with no line to keep to and no shot to cut from, so this
/// asks far less than is asked of the director.
pub fn has_a_legal_shot(set: &Set, room: &Room, pair: Pair) -> bool {
    let drawn = Drawn::new(set, None, pair);
    let cells = ((set.volume.max - set.volume.min) / STEP).as_uvec3();
    let grid = (0..=cells.x)
        .flat_map(|x| (0..=cells.z).flat_map(move |z| (0..=cells.y).map(move |y| [x, y, z])));
    grid.map(|cell| set.volume.min + Vec3::from(cell.map(|index| index as f32)) * STEP)
        .any(|position| {
            drawn
                .figures
                .iter()
                .any(|figure| figure.takes_part && can_film(position, figure, &drawn, room))
        })
}

fn can_film(position: Vec3, figure: &Figure, set: &Drawn, room: &Room) -> bool {
    let person = &figure.person;
    let straight = Pose::looking_at(position, person.eyes);
    let camera = |vfov: f32, tilt: f32| {
        let pose = Pose::new(
            position,
            straight.rotation * Quat::from_rotation_x(tilt * vfov),
        );
        Camera::new(pose, vfov, vec![person.id])
    };
    let any = camera(1.0, 0.0);
    let mut aims = [0.35, 0.7, 1.2]
        .into_iter()
        .flat_map(|vfov| [-0.3, -0.15, 0.0, 0.15].map(|tilt| camera(vfov, tilt)));
    figure.faces(any.position)
        && any.has_lens_space(set, room)
        && any.has_clear_face(figure, set, room, 0.0)
        && aims.any(|camera| camera.is_level() && camera.is_in_safe_area(figure, set))
}
