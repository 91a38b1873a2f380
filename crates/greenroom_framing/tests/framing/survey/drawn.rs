//! The people as a game would draw them: doubled, turned to talk, and with their real shapes.

use glam::{DAffine3, DQuat, DVec3, Vec3Swizzles};
use greenroom_framing::{Frame, Person, PersonId, Screen, Set};

use super::builds::{Build, Piece, build_of};

/// Who speaks, and to whom.
pub type Pair = Option<(PersonId, PersonId)>;

#[derive(Clone)]
pub struct Figure {
    pub person: Person,
    pub build: Option<&'static Build>,
    pub body: DAffine3,
    pub head: DAffine3,
    pub takes_part: bool,
    pub is_left_out: bool,
}

#[derive(Clone)]
pub struct Drawn {
    pub screen: Screen,
    pub figures: Vec<Figure>,
}

fn yaw_of(direction: DVec3) -> f64 {
    (-direction.x).atan2(-direction.z)
}

impl Figure {
    fn new(person: &Person, takes_part: bool) -> Self {
        let turn = DQuat::from_rotation_y(yaw_of(person.facing.as_dvec3()));
        Self {
            build: build_of(person),
            body: DAffine3::from_rotation_translation(turn, person.feet.as_dvec3()),
            head: DAffine3::from_rotation_translation(turn, person.eyes.as_dvec3()),
            person: person.clone(),
            takes_part,
            is_left_out: false,
        }
    }

    fn stand(&mut self, feet: DVec3, facing: DVec3) {
        let pose =
            DAffine3::from_rotation_translation(DQuat::from_rotation_y(yaw_of(facing)), feet);
        let eyes = match self.build {
            Some(_) => (pose * self.body.inverse()).transform_point3(self.eyes()),
            None => self.eyes() + feet - self.body.translation,
        };
        let mut person = self.person.clone();
        (person.feet, person.eyes, person.facing) =
            (feet.as_vec3(), eyes.as_vec3(), facing.as_vec3());
        *self = Self::new(&person, self.takes_part);
    }

    fn look_at(&mut self, target: DVec3) {
        let (sight, limit) = (target - self.eyes(), f64::from(self.person.head_turn));
        let local = self.body.inverse().transform_vector3(sight);
        let nod = sight.y.atan2(sight.xz().length()).clamp(-0.436, 0.436);
        let turn = DQuat::from_rotation_y(yaw_of(local).clamp(-limit, limit))
            * DQuat::from_rotation_x(nod);
        let to_neck = DAffine3::from_translation(DVec3::NEG_Y * self.chin());
        self.head = self.head * to_neck * DAffine3::from_quat(turn) * to_neck.inverse();
    }

    pub fn eyes(&self) -> DVec3 {
        self.person.eyes.as_dvec3()
    }

    pub fn height(&self) -> f64 {
        self.person.head_height.into()
    }

    pub fn chin(&self) -> f64 {
        let skull = self.build.map(|build| build.head[0]);
        let chin = skull.map_or(f64::MAX, |skull| skull.half.y - skull.centre.y);
        chin.min(self.height() / 2.0)
    }

    pub fn gaze(&self) -> DVec3 {
        (-self.head.z_axis).with_y(0.0).normalize()
    }

    pub fn faces(&self, lens: DVec3) -> bool {
        self.gaze().dot(lens - self.eyes()) >= 0.0
    }

    /// The two eyes, then nine points of the face. Of someone who is turned away, they lie across
    /// the middle of the head instead.
    pub fn face_points(&self, lens: DVec3) -> [DVec3; 11] {
        let height = self.height();
        let (depth, spacing, brow) = match self.build {
            Some(build) => (build.face, build.eye_spacing, 0.15 * height),
            None => (0.45 * height, 0.32 * height, 0.28 * height),
        };
        let half_width = (0.9 * spacing).clamp(0.2 * height, 0.33 * height);
        let pose = match self.faces(lens) {
            true => self.head * DAffine3::from_translation(DVec3::NEG_Z * depth),
            false => DAffine3::from_rotation_translation(
                DQuat::from_rotation_y(yaw_of(lens - self.eyes())),
                self.eyes(),
            ),
        };
        std::array::from_fn(|index| {
            let (x, y) = match index {
                0 | 1 => ((index as f64 - 0.5) * spacing, 0.0),
                _ => (
                    [-half_width, 0.0, half_width][index % 3],
                    [brow, 0.0, -0.6 * self.chin()][(index - 2) / 3],
                ),
            };
            pose.transform_point3(DVec3::new(x, y, 0.3 * x * x / half_width))
        })
    }

    pub fn pieces(&self) -> impl Iterator<Item = (&'static Piece, DAffine3)> {
        let [head, body] = [self.head, self.body].map(|pose| pose.inverse());
        self.build.into_iter().flat_map(move |build| {
            let head = build.head.iter().map(move |piece| (piece, head));
            head.chain(build.body.iter().map(move |piece| (piece, body)))
        })
    }

    /// Whether their own hat or hood, grown by `margin`, hides the eye that is nearer the lens.
    pub fn is_shaded(&self, lens: DVec3, margin: f64) -> bool {
        let Some(build) = self.build else {
            return false;
        };
        let lens = self.head.inverse().transform_point3(lens);
        let eye = DVec3::new((build.eye_spacing / 2.0).copysign(lens.x), 0.0, -build.face);
        let mut worn = build.head.iter().rev().take(build.worn);
        worn.any(|piece| piece.entry(eye, lens, margin).is_some())
    }

    /// How far a point is outside the ball and capsule of someone with no shape.
    fn distance_to(&self, point: DVec3) -> f64 {
        let (eyes, feet) = (self.eyes(), self.body.translation);
        let (head, radius) = (self.height() / 2.0, f64::from(self.person.body_radius));
        let shoulders = eyes.y - head - radius;
        let on_axis = feet.with_y(point.y.max(feet.y + radius).min(shoulders));
        (point.distance(eyes) - head).min(point.distance(on_axis) - radius)
    }

    pub fn is_within(&self, distance: f64, of: DVec3) -> bool {
        let Some(_) = self.build else {
            return self.distance_to(of) < distance;
        };
        self.pieces().any(|(piece, into)| {
            let offset = into.transform_point3(of) - piece.centre;
            match piece.is_round {
                true => (offset / (piece.half + distance)).length() < 1.0,
                false => (offset.abs() - piece.half).max(DVec3::ZERO).length() < distance,
            }
        })
    }

    /// Whether the segment passes through them, once they are grown by `margin`.
    pub fn is_in_the_way(&self, from: DVec3, to: DVec3, margin: f64) -> bool {
        if self.build.is_some() {
            return self.pieces().any(|(piece, into)| {
                let [from, to] = [from, to].map(|point| into.transform_point3(point));
                piece.entry(from, to, margin).is_some()
            });
        }
        // Marches along by the distance to the body, until it touches or has passed.
        let (direction, length) = (to - from).normalize_and_length();
        let mut travelled = 0.0;
        while travelled < length {
            let gap = self.distance_to(from + direction * travelled);
            if gap <= 0.0 {
                return true;
            }
            travelled += gap.max(0.002);
        }
        false
    }
}

impl Drawn {
    pub fn new(set: &Set, frame: Option<&Frame>, pair: Pair) -> Self {
        let people = set.people.iter().map(|person| Figure::new(person, true));
        let bystanders = set
            .bystanders
            .iter()
            .map(|person| Figure::new(person, false));
        let mut figures: Vec<_> = people.chain(bystanders).collect();
        for (frame, figure) in frame.into_iter().cycle().zip(&mut figures) {
            let on_marks = frame
                .doubles
                .iter()
                .map(|it| (it.person, it.feet, it.facing));
            let spaced = frame
                .spaced
                .iter()
                .map(|it| (it.person, it.feet, it.facing));
            if let Some((_, feet, facing)) =
                on_marks.chain(spaced).find(|it| it.0 == figure.person.id)
            {
                figure.stand(feet.as_dvec3(), facing.as_dvec3());
            }
        }
        let targets = |figures: &[Figure], point: fn(&Figure) -> DVec3| {
            let target = |figure: &Figure| {
                let (speaker, addressee) = pair.filter(|_| figure.takes_part)?;
                let id = if figure.person.id == speaker {
                    addressee
                } else {
                    speaker
                };
                figures
                    .iter()
                    .find(|other| other.person.id == id)
                    .map(point)
            };
            Vec::from_iter(figures.iter().map(target))
        };
        let pivot = |figure: &Figure| match figure.person.turns && figure.build.is_some() {
            true => figure.body.translation,
            false => figure.eyes(),
        };
        for (target, figure) in targets(&figures, pivot).into_iter().zip(&mut figures) {
            if let Some(target) = target.filter(|_| figure.person.turns) {
                figure.stand(figure.body.translation, target - pivot(figure));
            }
        }
        for (target, figure) in targets(&figures, Figure::eyes)
            .into_iter()
            .zip(&mut figures)
        {
            if let Some(target) = target.filter(|_| figure.person.head_turn > 0.0) {
                figure.look_at(target);
            }
            figure.is_left_out = frame.is_some_and(|it| it.left_out.contains(&figure.person.id));
        }
        figures.retain(|it| it.person.has_body && set.first_person != Some(it.person.id));
        Self {
            screen: set.screen.clone(),
            figures,
        }
    }

    pub fn figure(&self, id: PersonId) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.person.id == id)
    }

    pub fn visible(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(|figure| !figure.is_left_out)
    }
}
