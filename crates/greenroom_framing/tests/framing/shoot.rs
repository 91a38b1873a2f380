//! A conversation being filmed at 60 frames a second, under the eye of the checker.

use glam::Vec3;
use greenroom_framing::{
    Cheats, Cue, Director, Explanation, Frame, Line, Person, PersonId, Set, Shot, ShotKind, Style,
};

use crate::survey::builds::{self, Kind};
use crate::survey::camera::{Camera, Head};
use crate::survey::checker::{self, Checker};
use crate::survey::drawn::{Drawn, Pair};
use crate::survey::room::{Room, Solid};

pub const PLAYER: PersonId = PersonId(1);
pub const BAKER: PersonId = PersonId(2);
pub const SMITH: PersonId = PersonId(3);
pub const DT: f32 = 1.0 / 60.0;

/// A blocked face is noticed within 0.1 s and borne for 0.3 s, each rounded up to a frame.
const PATIENCE: f64 = 0.4 + 2.0 / 60.0;

/// Someone with a large, stylised head.
pub fn villager(id: PersonId, x: f32, z: f32, eye_height: f32) -> Person {
    let mut person = Person::new(id, Vec3::new(x, 0.0, z), eye_height);
    (person.head_height, person.body_radius) = (0.33, 0.26);
    person
}

pub fn on_their_marks() -> Set {
    Set::new(vec![
        villager(PLAYER, -0.75, 0.0, 1.55),
        villager(BAKER, 0.75, 0.0, 1.5),
    ])
}

/// A wall 3 m high, with this footprint.
pub fn wall(x: f32, z: f32, width: f32, depth: f32) -> Solid {
    Solid::block(Vec3::new(x, 1.5, z), Vec3::new(width, 3.0, depth), 0.0)
}

/// Four walls so close around someone that no camera fits inside.
pub fn cupboard(x: f32, z: f32) -> [Solid; 4] {
    [
        wall(x - 0.4, z, 0.1, 0.9),
        wall(x + 0.4, z, 0.1, 0.9),
        wall(x, z - 0.4, 0.9, 0.1),
        wall(x, z + 0.4, 0.9, 0.1),
    ]
}

pub fn line(speaker: PersonId) -> Line {
    Line::spoken_by(speaker, 7)
}

pub struct Shoot {
    pub set: Set,
    pub room: Room,
    pub director: Director,
    pub frames: Vec<Frame>,
    checker: Checker,
    pair: Pair,
}

impl Shoot {
    pub fn new(set: Set) -> Self {
        Self::styled(set, Style::cosy())
    }

    pub fn styled(set: Set, style: Style) -> Self {
        let (room, checker) = (Room::default(), Checker::with_patience(PATIENCE));
        Self {
            set,
            room,
            director: Director::new(style, 1),
            frames: Vec::new(),
            checker,
            pair: None,
        }
    }

    /// Two people on their marks, past the opening, with the camera on the baker.
    pub fn under_way() -> Self {
        let mut shoot = Self::new(on_their_marks());
        shoot.talk(&[PLAYER, BAKER]);
        assert_eq!(shoot.shot().subject, Some(BAKER));
        shoot
    }

    pub fn cue(&mut self, cue: impl Into<Cue>) {
        let cue = cue.into();
        let is_present = |id: &PersonId| {
            let mut people = self.set.people.iter();
            people.any(|it| it.id == *id && (it.has_body || self.set.first_person == Some(*id)))
        };
        if let Cue::Line(line) = cue
            && let Some(speaker) = line.speaker.filter(is_present)
        {
            let last = self.pair.into_iter().flat_map(<[PersonId; 2]>::from);
            let anyone = self.set.people.iter().map(|person| person.id);
            let mut likely = line.addressee.into_iter().chain(last).chain(anyone);
            let addressee = likely.find(|id| *id != speaker && is_present(id));
            self.pair = Some(speaker).zip(addressee);
        }
        self.director.cue(cue);
    }

    fn pair(&self) -> Pair {
        match (&self.set.people[..], self.pair) {
            ([first, second], _) | ([first, second, ..], None) => Some((second.id, first.id)),
            (_, pair) => pair,
        }
    }

    pub fn drawn(&self) -> Drawn {
        Drawn::new(&self.set, Some(self.frame()), self.pair())
    }

    pub fn step(&mut self) {
        let frame = self.director.update(DT, &self.set, &self.room);
        let pair = self.pair();
        let drawn = Drawn::new(&self.set, Some(&frame), pair);
        let verdict = self.checker.watch(
            DT,
            Camera::of(&frame, &drawn).as_ref(),
            frame.cut,
            pair,
            &drawn,
            &self.room,
        );
        let verdict = verdict.and(checker::check_cheats(
            &frame,
            self.frames.last(),
            &self.set,
            &self.room,
        ));
        assert_eq!(verdict, Ok(()), "frame {}: {frame:?}", self.frames.len());
        let doubled = |frame: &Frame| {
            frame
                .doubles
                .iter()
                .map(|double| double.person)
                .collect::<Vec<_>>()
        };
        let before = self.frames.last().map(doubled).unwrap_or_default();
        assert!(
            frame.cut || before == doubled(&frame),
            "doubles changed without a cut"
        );
        assert!(
            !frame.cut || frame.explanation.is_some(),
            "a cut went unexplained"
        );
        self.frames.push(frame);
    }

    /// Runs on, and returns the number of cuts.
    pub fn run(&mut self, seconds: f32) -> usize {
        let start = self.frames.len();
        (0..(seconds / DT).round() as u32).for_each(|_| self.step());
        self.frames[start..]
            .iter()
            .filter(|frame| frame.cut)
            .count()
    }

    /// Plays a line at reading pace, and returns the number of cuts.
    pub fn say(&mut self, line: Line) -> usize {
        self.cue(line);
        self.run(line.seconds.max(1.6))
    }

    /// Plays a line for each speaker, and returns the shot that each ended on.
    pub fn talk(&mut self, speakers: &[PersonId]) -> Vec<Shot> {
        let play = |&speaker| {
            self.say(line(speaker));
            self.shot()
        };
        speakers.iter().map(play).collect()
    }

    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("a frame has been filmed")
    }

    pub fn shot(&self) -> Shot {
        self.frame()
            .shot()
            .unwrap_or_else(|| panic!("no shot: {}", self.explanation()))
            .clone()
    }

    pub fn showing(&self) -> (ShotKind, Option<PersonId>) {
        (self.shot().kind, self.shot().subject)
    }

    pub fn explanation(&self) -> &Explanation {
        self.frames
            .iter()
            .rev()
            .find_map(|frame| frame.explanation.as_ref())
            .expect("a decision has been made")
    }

    pub fn person(&mut self, id: PersonId) -> &mut Person {
        self.set
            .people
            .iter_mut()
            .find(|person| person.id == id)
            .expect("they are on the set")
    }

    pub fn shift(&mut self, id: PersonId, by: Vec3) {
        let person = self.person(id);
        person.feet += by;
        person.eyes += by;
    }

    pub fn camera(&self) -> Camera {
        Camera::of(self.frame(), &self.drawn()).expect("there is a shot")
    }

    pub fn head(&self, id: PersonId) -> Head {
        let drawn = self.drawn();
        let figure = drawn.figure(id).expect("they are drawn");
        self.camera().head(&figure.person, self.set.screen.aspect)
    }
}

/// The player and the baker with real shapes, this far apart along X, and every cheat.
pub fn shaped(kinds: [Kind; 2], apart: f32) -> Shoot {
    let mut set = Set::new(vec![
        builds::person(kinds[0], PLAYER, Vec3::NEG_X * apart / 2.0),
        builds::person(kinds[1], BAKER, Vec3::X * apart / 2.0),
    ]);
    (set.people[0].facing, set.people[1].facing) = (Vec3::X, Vec3::NEG_X);
    set.cheats = Cheats::ALL;
    Shoot::new(set)
}
