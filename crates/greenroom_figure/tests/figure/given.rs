//! What the user gives wins, and what is weak is doubted.

use glam::{Vec3, vec3};
use greenroom_figure::{Doubt, Model, Node, measure};

use crate::people::{Character, biped, walking_face};
use crate::workshop::Workshop;

fn someone() -> Character {
    (0..)
        .map(biped)
        .find(|character| character.traits.contains(&"button eyes"))
        .unwrap()
}

#[test]
fn a_given_forward_is_levelled_and_believed_against_the_face() {
    let model = Model {
        forward: Some(vec3(0.0, 2.0, -3.0)),
        ..someone().model
    };
    let figure = measure(&model).unwrap();
    assert!(figure.forward.abs_diff_eq(Vec3::NEG_Z, 1e-5));
    assert!(figure.face.z < figure.head_centre.z);
    assert!(!figure.doubts.contains(&Doubt::Forward));
}

#[test]
fn a_given_head_is_measured_though_the_face_is_elsewhere() {
    let Character {
        mut model, face, ..
    } = (0..)
        .map(walking_face)
        .find(|character| character.traits.contains(&"aerial"))
        .unwrap();
    let knob = model
        .parts
        .iter()
        .find(|part| part.tint == [0.8, 0.1, 0.1])
        .unwrap();
    model.head = Some(knob.nodes[0] as usize);
    let figure = measure(&model).unwrap();
    assert_eq!(Some(figure.head), model.head);
    assert!(figure.face.y > face.y + 0.3);
    assert_eq!(figure.doubts, [Doubt::Eyes]);
}

#[test]
fn an_empty_given_as_the_head_stands_for_the_head_around_it() {
    let Character {
        mut model,
        head,
        face,
        ..
    } = someone();
    let rest =
        glam::Affine3A::from_translation(model.nodes[head].rest.translation.with_y(face.y).into());
    model.nodes.push(Node {
        parent: Some(head),
        rest,
        ..Node::default()
    });
    model.head = Some(model.nodes.len() - 1);
    let figure = measure(&model).unwrap();
    assert_eq!(Some(figure.head), model.head);
    assert!(figure.face.distance(face) < 0.03);
    assert!(!figure.head_turns, "turning an empty turns nothing");
}

#[test]
fn a_plain_post_is_doubted_in_every_way() {
    let mut shop = Workshop::new(false);
    shop.rod(0, [0.5; 3], [Vec3::ZERO, Vec3::Y * 1.8], [0.3; 2]);
    let figure = measure(&shop.model).unwrap();
    assert_eq!(figure.doubts, [Doubt::Head, Doubt::Eyes, Doubt::Forward]);
    assert!(figure.forward.abs_diff_eq(Vec3::Z, 1e-4) && !figure.head_turns);
    assert!(
        (figure.height - 1.8).abs() < 0.01 && (1.3..1.75).contains(&figure.face.y),
        "{figure:?}"
    );
}

#[test]
fn a_staff_adds_nothing_to_the_height() {
    let is_bare = |c: &Character| c.traits.contains(&"staff") && c.traits.contains(&"bald");
    for character in (0..).map(biped).filter(is_bare).take(3) {
        assert!((measure(&character.model).unwrap().height - 1.7).abs() < 0.02);
    }
}
