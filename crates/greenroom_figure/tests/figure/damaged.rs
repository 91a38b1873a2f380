//! No model makes measuring panic or hang.

use glam::{Affine3A, Vec2, Vec3};
use greenroom_figure::{Model, Part, Texture, measure};

use crate::people::{biped, quadruped};
use crate::workshop::{Dice, Workshop, on_sphere};

fn assert_sound(model: &Model) {
    let Some(figure) = measure(model) else { return };
    let sizes = [
        figure.eye_spacing,
        figure.head_height,
        figure.body_radius,
        figure.height,
    ];
    assert!(
        sizes.iter().all(|size| size.is_finite() && *size > 0.0),
        "{sizes:?}"
    );
    assert!(figure.forward.is_normalized() && figure.forward.y.abs() < 1e-4);
    let points = figure.lumps.iter().flat_map(|lump| &lump.points);
    assert!(
        points
            .chain([&figure.face, &figure.head_centre])
            .all(|at| at.is_finite())
    );
    let nodes = figure
        .lumps
        .iter()
        .map(|lump| lump.node)
        .chain(figure.thighs.iter().map(|thigh| thigh.0));
    assert!(
        nodes
            .chain([figure.head])
            .all(|node| node < model.nodes.len())
    );
    assert!(figure.lumps.len() <= 32);
}

#[test]
fn a_model_with_no_surface_or_no_nodes_has_no_figure() {
    let whole = biped(1).model;
    let changed = |change: fn(&mut Part)| {
        let mut model = whole.clone();
        model.parts.iter_mut().for_each(change);
        model
    };
    for model in [
        Model::default(),
        Model {
            nodes: Vec::new(),
            ..whole.clone()
        },
        Model {
            parts: Vec::new(),
            ..whole.clone()
        },
        changed(|part| part.triangles.clear()),
        changed(|part| part.positions.fill(Vec3::NAN)),
        changed(|part| part.positions.fill(Vec3::ONE)),
        changed(|part| part.positions.iter_mut().for_each(|at| *at *= Vec3::Y)),
    ] {
        assert_eq!(measure(&model), None);
    }
}

#[test]
fn faulty_triangles_are_skipped_and_change_nothing() {
    let mut model = biped(2).model;
    let before = measure(&model);
    model.parts.push(Part {
        positions: vec![Vec3::ZERO, Vec3::X, Vec3::NAN, Vec3::INFINITY],
        triangles: vec![[0, 1, 2], [0, 1, 3], [0, 1, u32::MAX]],
        ..Part::default()
    });
    assert!(before.is_some());
    assert_eq!(measure(&model), before);
}

#[test]
fn a_figure_whose_textures_are_all_clear_is_still_measured() {
    let mut model = biped(2).model;
    let before = measure(&model).unwrap();
    let clear = Texture {
        width: 1,
        height: 1,
        rgba: [200, 200, 200, 0].into(),
    };
    model
        .parts
        .iter_mut()
        .for_each(|part| part.texture = Some(clear.clone()));
    assert_eq!(measure(&model).unwrap().head, before.head);
}

#[test]
fn damage_at_random_gives_a_usable_figure_or_none() {
    for seed in 0..std::env::var("GREENROOM_FIGURES").map_or(100, |count| count.parse().unwrap()) {
        let mut dice = Dice::new(seed);
        let mut model = dice.pick(&[biped, quadruped])(seed).model;
        for _ in 0..dice.below(12) {
            let number = dice.pick(&[
                f32::NAN,
                f32::INFINITY,
                f32::MIN,
                1e8,
                300.0,
                -1.0,
                0.0,
                1e-30,
            ]);
            let (node, part) = (dice.below(model.nodes.len()), dice.below(model.parts.len()));
            let index = dice.pick(&[0, node, node + 1, model.nodes.len(), usize::MAX]);
            let part = &mut model.parts[part];
            match dice.below(12) {
                0 => model.nodes[node].parent = Some(index),
                1 => model.nodes[node].rest = Affine3A::from_cols_array(&[number; 12]),
                2 => model.head = Some(index),
                3 => model.forward = Some(Vec3::new(number, 1.0, 0.0)),
                4 => part
                    .positions
                    .iter_mut()
                    .step_by(9)
                    .for_each(|at| at[node % 3] = number),
                5 => part.positions.truncate(node),
                6 => part.nodes = vec![index as u32; node],
                7 => part.uvs.fill(Vec2::splat(number)),
                8 => (part.colours, part.tint) = (vec![[number; 3]; node], [number; 3]),
                9 => {
                    part.texture = Some(Texture {
                        width: index as u32,
                        height: index as u32,
                        rgba: vec![255; node].into(),
                    })
                }
                10 => model
                    .parts
                    .iter_mut()
                    .flat_map(|part| &mut part.positions)
                    .for_each(|at| at[node % 3] *= number),
                _ => model.nodes[node].name = "head eye 左İ".repeat(node),
            }
        }
        assert_sound(&model);
    }
}

#[test]
fn thousands_of_nodes_in_a_chain_or_side_by_side_are_measured() {
    for is_chain in [true, false] {
        let (mut shop, mut dice) = (Workshop::new(true), Dice::new(3));
        for index in 0..5_000 {
            let at = Vec3::from([(); 3].map(|()| dice.between(-1.0, 1.0)));
            let node = shop.node("head", if is_chain { index } else { 0 }, at);
            shop.lathe(node, [0.5; 3], 2, |turn, up| {
                at + 0.05 * on_sphere(turn, up)
            });
        }

        assert!(measure(&shop.model).is_some());
        assert_sound(&shop.model);
    }
}
