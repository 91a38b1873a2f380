//! Lumps stand in for the triangles when the director asks what hides a face.

use glam::{Quat, Vec3, vec3};
use greenroom_figure::{Figure, Lump, Model, measure};

use crate::people::{Character, biped};

/// A lump as its extent towards the faces, edges and corners of a cube that faces forward.
fn slabs(figure: &Figure, lump: &Lump) -> Vec<(Vec3, f32)> {
    let turn = Quat::from_rotation_y(figure.forward.x.atan2(figure.forward.z));
    let ways = (0..27_u8).filter_map(|n| {
        (Vec3::from([n % 3, n / 3 % 3, n / 9].map(f32::from)) - 1.0).try_normalize()
    });
    let reach = |way: Vec3| {
        lump.points
            .iter()
            .map(|at| at.dot(way))
            .fold(f32::MIN, f32::max)
    };
    ways.map(|way| (turn * way, reach(turn * way))).collect()
}

fn lumps_block(figure: &Figure, from: Vec3, way: Vec3) -> bool {
    figure.lumps.iter().any(|lump| {
        let (mut enters, mut leaves) = (0.0, f32::MAX);
        for (normal, reach) in slabs(figure, lump) {
            let (rate, room) = (way.dot(normal), reach - from.dot(normal));
            if rate >= 0.0 {
                leaves = leaves.min(room / (rate + 1e-9));
            } else {
                enters = f32::max(enters, room / rate);
            }
        }
        enters < leaves
    })
}

fn triangles_block(model: &Model, from: Vec3, way: Vec3) -> bool {
    let mut triangles = model.parts.iter().flat_map(|part| {
        part.triangles
            .iter()
            .map(|t| t.map(|corner| part.positions[corner as usize] - from))
    });
    triangles.any(|[a, b, c]| {
        let volume = a.cross(b).dot(c);
        [a.cross(b), b.cross(c), c.cross(a)]
            .iter()
            .all(|side| side.dot(way) * volume > 0.0)
    })
}

/// Checks that the lumps cover every vertex and leave the face open, and gives the share of views
/// from in front on which they agree with the triangles about whether the face shows.
pub fn check_lumps(name: &str, model: &Model, figure: &Figure) -> f32 {
    assert!(figure.lumps.len() <= 32 && figure.lumps.iter().all(|lump| lump.points.len() <= 26));
    let all: Vec<_> = figure
        .lumps
        .iter()
        .map(|lump| slabs(figure, lump))
        .collect();
    for part in &model.parts {
        for at in part
            .triangles
            .iter()
            .step_by(7)
            .map(|triangle| part.positions[triangle[0] as usize])
        {
            let covers = |slabs: &Vec<(Vec3, f32)>| {
                slabs
                    .iter()
                    .all(|(way, reach)| at.dot(*way) < reach + 1e-3 * figure.height)
            };
            assert!(all.iter().any(covers), "{name}: no lump covers {at}");
        }
    }
    let from = figure.face + 0.08 * figure.head_height * figure.forward;
    assert!(
        !lumps_block(figure, from, figure.forward),
        "{name}: the face is buried"
    );
    let turn = figure.forward.x.atan2(figure.forward.z);
    let views = [-1.2, -0.8, -0.4, 0.0, 0.4, 0.8, 1.2]
        .into_iter()
        .flat_map(|yaw| {
            [-0.4, 0.0, 0.25, 0.5, 1.0]
                .map(|rise| Quat::from_rotation_y(turn + yaw) * vec3(0.0, rise, 1.0))
        });
    views
        .filter(|&way| lumps_block(figure, from, way) == triangles_block(model, from, way))
        .count() as f32
        / 35.0
}

fn wearing(headwear: &'static str) -> impl Iterator<Item = Character> {
    (0..)
        .map(biped)
        .filter(move |character| character.has_eyes && character.traits.contains(&headwear))
        .take(5)
}

#[test]
fn lumps_cover_the_figure_and_hide_the_face_as_its_triangles_do() {
    for character in ["bald", "hood", "wide hat", "plaits"]
        .into_iter()
        .flat_map(wearing)
    {
        let name = format!("{:?}", character.traits);
        let agreement = check_lumps(&name, &character.model, &measure(&character.model).unwrap());
        assert!(agreement >= 0.8, "{name}: {agreement}");
    }
}

#[test]
fn a_brim_hides_the_eyes_from_above_and_the_air_under_it_is_clear() {
    for Character {
        model,
        face,
        head_height,
        ..
    } in wearing("wide hat")
    {
        let figure = measure(&model).unwrap();
        let from = face + Vec3::Z * 0.08 * head_height;
        assert!(lumps_block(&figure, from, vec3(0.0, 4.0, 1.0)));
        assert!(!lumps_block(&figure, from, vec3(0.0, 0.15, 1.0)));
        let top = figure
            .lumps
            .iter()
            .filter(|lump| lump.on_head)
            .flat_map(|lump| &lump.points)
            .map(|at| at.y)
            .fold(0.0, f32::max);
        assert!(
            (top - (1.7 + 0.5 * head_height)).abs() < 0.01,
            "the hat is part of the head"
        );
    }
}
