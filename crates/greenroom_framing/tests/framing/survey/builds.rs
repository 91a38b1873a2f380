//! Bodies of exact ellipsoids and boxes. The director is given only their outermost points.

use std::sync::{Arc, LazyLock};

use glam::{DVec3, Vec3};
use greenroom_framing::{Person, PersonId, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Human,
    Seated,
    /// The head is half of the height, with the eyes low on it.
    Knight,
    /// The same under a hat 1.5 m wide.
    Wizard,
    /// The same in a hood.
    Rogue,
    Fox,
    /// A box with a face on its front.
    Robot,
}

pub const KINDS: [Kind; 7] = {
    use Kind::*;
    [Human, Seated, Knight, Wizard, Rogue, Fox, Robot]
};

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub centre: DVec3,
    pub half: DVec3,
    pub is_round: bool,
}

fn round(centre: [f64; 3], half: [f64; 3]) -> Piece {
    Piece {
        centre: centre.into(),
        half: half.into(),
        is_round: true,
    }
}

fn block(centre: [f64; 3], half: [f64; 3]) -> Piece {
    Piece {
        is_round: false,
        ..round(centre, half)
    }
}

impl Piece {
    /// How far along a segment, from 0 to 1, it enters this piece grown by `margin`.
    pub fn entry(&self, from: DVec3, to: DVec3, margin: f64) -> Option<f64> {
        let half = self.half + margin;
        let (start, step) = ((from - self.centre) / half, (to - from) / half);
        let (enter, leave) = if self.is_round {
            let (a, b) = (step.length_squared(), start.dot(step));
            let root = (b * b - a * (start.length_squared() - 1.0)).sqrt();
            ((-b - root) / a, (-b + root) / a)
        } else {
            let (near, far) = ((-1.0 - start) / step, (1.0 - start) / step);
            (near.min(far).max_element(), near.max(far).min_element())
        };
        (enter <= leave && enter <= 1.0 && leave >= 0.0).then_some(enter.max(0.0))
    }

    fn outermost(&self, direction: DVec3) -> DVec3 {
        let unit = match self.is_round {
            true => (direction * self.half).normalize(),
            false => direction.signum(),
        };
        self.centre + unit * self.half
    }

    fn points(&self) -> Vec<Vec3> {
        let cells = (0..27).filter(|&cell| cell != 13);
        let direction =
            |cell: i32| DVec3::from([cell % 3, cell / 3 % 3, cell / 9].map(f64::from)) - 1.0;
        cells
            .map(|cell| self.outermost(direction(cell)).as_vec3())
            .collect()
    }
}

pub struct Build {
    /// From the feet.
    eyes: [f32; 3],
    head_height: f32,
    radius: f32,
    /// How far the face is in front of the middle of the head.
    pub face: f64,
    pub eye_spacing: f64,
    /// The first is the skull, and `worn` of the last are a hat or a hood.
    pub head: Vec<Piece>,
    pub worn: usize,
    pub body: Vec<Piece>,
}

fn build(kind: Kind) -> Build {
    let human = |eyes: f64, legs| Build {
        eyes: [0.0, eyes as f32, 0.0],
        head_height: 0.23,
        radius: 0.22,
        face: 0.09,
        eye_spacing: 0.063,
        head: vec![round([0.0; 3], [0.08, 0.115, 0.1])],
        worn: 0,
        body: vec![round([0.0, eyes - 0.47, 0.0], [0.24, 0.38, 0.13]), legs],
    };
    let knight = |worn: &[Piece]| Build {
        eyes: [0.0, 1.2, 0.0],
        head_height: 0.76,
        radius: 0.3,
        face: 0.38,
        eye_spacing: 0.3,
        head: [&[round([0.0, 0.1, 0.0], [0.43, 0.4, 0.4])], worn].concat(),
        worn: worn.len(),
        body: vec![
            round([0.0, 0.62, 0.0], [0.42, 0.34, 0.28]),
            block([0.0, 0.2, 0.0], [0.22, 0.2, 0.12]),
        ],
    };
    match kind {
        Kind::Human => human(1.64, block([0.0, 0.45, 0.0], [0.16, 0.45, 0.09])),
        Kind::Seated => human(1.18, block([0.0, 0.27, -0.15], [0.18, 0.27, 0.27])),
        Kind::Knight => knight(&[]),
        Kind::Wizard => knight(&[
            round([0.0, 0.27, 0.0], [0.75, 0.06, 0.75]),
            round([0.0, 0.5, 0.05], [0.3, 0.34, 0.3]),
        ]),
        Kind::Rogue => knight(&[-0.42, 0.42].map(|x| round([x, 0.02, -0.05], [0.05, 0.3, 0.47]))),
        Kind::Fox => Build {
            eyes: [0.0, 0.6, -0.48],
            head_height: 0.19,
            radius: 0.12,
            face: 0.08,
            eye_spacing: 0.08,
            head: vec![
                round([0.0; 3], [0.1, 0.095, 0.1]),
                round([0.0, -0.05, -0.11], [0.035, 0.03, 0.08]),
                round([0.0, 0.11, 0.03], [0.1, 0.07, 0.02]),
            ],
            worn: 0,
            body: vec![
                round([0.0, 0.42, -0.05], [0.12, 0.15, 0.42]),
                block([0.0, 0.17, -0.25], [0.08, 0.17, 0.03]),
                block([0.0, 0.17, 0.25], [0.08, 0.17, 0.03]),
                round([0.0, 0.33, 0.6], [0.07, 0.09, 0.27]),
            ],
        },
        Kind::Robot => Build {
            eyes: [0.0, 0.62, 0.0],
            head_height: 0.6,
            radius: 0.3,
            face: 0.25,
            eye_spacing: 0.2,
            head: vec![
                block([0.0, -0.02, 0.0], [0.3, 0.3, 0.25]),
                round([0.0, 0.37, 0.0], [0.04, 0.11, 0.04]),
            ],
            worn: 0,
            body: vec![block([0.0, 0.15, 0.0], [0.2, 0.15, 0.08])],
        },
    }
}

static BUILDS: LazyLock<[(Build, Arc<Shape>); 7]> = LazyLock::new(|| {
    KINDS.map(|kind| {
        let build = build(kind);
        let shape = Shape::new(
            Vec3::NEG_Z * build.face as f32,
            build.eye_spacing as f32,
            build.head.iter().map(Piece::points),
            build.body.iter().map(Piece::points),
        );
        (build, Arc::new(shape))
    })
});

/// Someone facing −Z, whom the director may cheat with.
pub fn person(kind: Kind, id: PersonId, feet: Vec3) -> Person {
    let (build, shape) = &BUILDS[kind as usize];
    let mut person = Person::new(id, feet, 0.0);
    person.eyes += Vec3::from(build.eyes);
    (person.head_height, person.body_radius) = (build.head_height, build.radius);
    person.shape = Some(shape.clone());
    person.turns = kind != Kind::Seated;
    person.head_turn = if kind == Kind::Robot { 0.0 } else { 1.2 };
    (person.may_be_doubled, person.may_be_left_out) = (true, true);
    person
}

pub fn build_of(person: &Person) -> Option<&'static Build> {
    let shape = person.shape.as_ref()?;
    let found = BUILDS.iter().find(|(_, ours)| Arc::ptr_eq(ours, shape));
    found.map(|(build, _)| build)
}
