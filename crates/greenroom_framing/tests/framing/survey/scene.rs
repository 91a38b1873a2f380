//! Seeded random sets, each with a talk.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use greenroom_framing::{Cheats, Line, Mood, Person, PersonId, Pose, Region, Set, Style};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::builds::{self, KINDS, Kind};
use super::room::{Room, Solid};

pub const ASPECTS: [f32; 6] = [
    4.0 / 3.0,
    16.0 / 10.0,
    16.0 / 9.0,
    21.0 / 9.0,
    32.0 / 9.0,
    9.0 / 16.0,
];
const LINES: usize = 12;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    /// A level step in any direction.
    fn step(&mut self, shortest: f32, longest: f32) -> Vec3 {
        let (sin, cos) = self.between(0.0, TAU).sin_cos();
        Vec3::new(sin, 0.0, cos) * self.between(shortest, longest)
    }
}

pub struct Scene {
    pub set: Set,
    pub room: Room,
    pub style: Style,
    pub lines: Vec<Line>,
    pub is_read_at_pace: bool,
    /// How many frames the player leaves each line on screen.
    frames: Vec<u32>,
    /// The frame at which the window changes shape, and its new aspect.
    resize: Option<(usize, f32)>,
}

pub struct Tick {
    pub line: usize,
    pub starts_line: bool,
    pub aspect: f32,
}

impl Scene {
    pub const DT: f32 = 0.125;

    /// Balls and capsules among scattered scenery, with no cheats.
    pub fn plain(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        Self::around(Set::new(people(dice)), Vec::new(), dice)
    }

    /// Real shapes and bystanders, outdoors, in a room with a door or in a corridor, with every cheat.
    pub fn shaped(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let count = [2, 2, 2, 3, 4, 6][dice.below(6)];
        let is_corridor = count == 2 && dice.chance(0.3);
        let mut set = Set::new(figures(dice, count, is_corridor));
        set.cheats = Cheats::ALL;
        let feet = set.people[0].feet + dice.step(1.2, 3.0);
        if !is_corridor && set.people.iter().all(|it| it.feet.distance(feet) > 1.2) {
            set.bystanders
                .push(builds::person(KINDS[dice.below(7)], PersonId(9), feet));
        }
        let reach = |it: &Person| it.feet.abs() + 1.0;
        let half = set
            .people
            .iter()
            .chain(&set.bystanders)
            .map(reach)
            .fold(Vec3::ZERO, Vec3::max);
        let walls = match is_corridor {
            true => enclosure(
                Vec2::new(9.0, dice.between(0.75, 1.1)),
                dice.between(0.4, 0.75),
            ),
            false if dice.chance(0.6) => {
                let extra = Vec2::new(dice.between(0.0, 3.0), dice.between(0.0, 3.0));
                enclosure(Vec2::new(half.x, half.z) + extra, dice.between(0.4, 0.75))
            }
            false => Vec::new(),
        };
        Self::around(set, walls, dice)
    }

    fn around(mut set: Set, mut solids: Vec<Solid>, dice: &mut Dice) -> Self {
        set.screen.aspect = ASPECTS[dice.below(ASPECTS.len())];
        if dice.chance(0.25) {
            set.screen
                .reserved
                .push(Region::new(Vec2::new(0.6, 0.5), Vec2::new(0.97, 0.7)));
        }
        let player = set.people[0].eyes;
        set.gameplay_camera = Some(Pose::looking_at(
            player + dice.step(3.0, 6.0) + Vec3::Y * 2.0,
            player,
        ));
        let most = if solids.is_empty() { 7 } else { 4 };
        solids.extend((0..dice.below(most)).map(|_| obstacle(dice, &set.people)));
        let room = Room(solids);
        let lines = talk(dice, set.people.len());
        let is_read_at_pace = dice.chance(0.8);
        let mut seconds = |line: &Line| {
            if is_read_at_pace {
                line.seconds
            } else {
                dice.between(0.1, 1.6)
            }
        };
        let frames: Vec<_> = lines
            .iter()
            .map(|line| (seconds(line) / Self::DT).ceil() as u32)
            .collect();
        let length = frames.iter().sum::<u32>() as usize;
        let resize = dice
            .chance(0.1)
            .then(|| (dice.below(length), ASPECTS[dice.below(ASPECTS.len())]));
        let style = if dice.chance(0.7) {
            Style::cosy()
        } else {
            Style::tense()
        };
        Self {
            set,
            room,
            style,
            lines,
            is_read_at_pace,
            frames,
            resize,
        }
    }

    pub fn ticks(&self) -> impl Iterator<Item = Tick> {
        let frames = self
            .frames
            .iter()
            .enumerate()
            .flat_map(|(line, &count)| (0..count).map(move |frame| (line, frame)));
        frames.enumerate().map(|(tick, (line, frame))| {
            let resized = self.resize.filter(|&(at, _)| tick >= at);
            Tick {
                line,
                starts_line: frame == 0,
                aspect: resized.map_or(self.set.screen.aspect, |(_, aspect)| aspect),
            }
        })
    }
}

fn people(dice: &mut Dice) -> Vec<Person> {
    let (count, is_stylised) = (2 + dice.below(4), dice.chance(0.5));
    let mut people: Vec<Person> = Vec::new();
    while people.len() < count {
        let feet = match people.len() {
            0 => dice.step(0.0, 1.0),
            placed => people[dice.below(placed)].feet + dice.step(0.8, 3.0),
        };
        if feet.abs().max_element() > 3.7
            || people.iter().any(|other| other.feet.distance(feet) < 0.8)
        {
            continue;
        }
        let height = dice.between(0.9, 2.4);
        let head = if is_stylised {
            dice.between(0.30, 0.36)
        } else {
            0.13 + 0.057 * height
        };
        let mut person = Person::new(PersonId(people.len() as u64), feet, height - head / 2.0);
        person.head_height = head;
        person.body_radius = (0.08 + 0.08 * height) * dice.between(0.9, 1.25);
        person.facing = dice.step(1.0, 1.0);
        person.turns = dice.chance(0.9);
        person.may_be_doubled = true;
        people.push(person);
    }
    people
}

/// Each 1 to 1.8 m from another. In a corridor they stand along it.
fn figures(dice: &mut Dice, count: usize, is_corridor: bool) -> Vec<Person> {
    let mut people: Vec<Person> = Vec::new();
    while people.len() < count {
        let feet = match people.len() {
            0 => Vec3::ZERO,
            _ if is_corridor => Vec3::X * dice.between(1.0, 1.8),
            placed => people[dice.below(placed)].feet + dice.step(1.0, 1.8),
        };
        let kind = KINDS[dice.below(KINDS.len())];
        // A fox needs room to turn round in.
        let room = |it: &Person| 1.0 - (it.eyes - it.feet).z * f32::from(count > 2);
        let mut person = builds::person(kind, PersonId(people.len() as u64), feet);
        if people
            .iter()
            .all(|other| other.feet.distance(feet) >= room(other).max(room(&person)))
        {
            if kind == Kind::Seated {
                let partner = people.first().map(|first| first.feet - feet);
                person.facing = partner.unwrap_or(Vec3::X).normalize() + dice.step(0.0, 0.7);
            }
            people.push(person);
        }
    }
    people
}

/// Four walls around the origin, this far away along X and Z, with a door 1.1 m wide at +X.
pub fn enclosure(half: Vec2, thickness: f32) -> Vec<Solid> {
    let (middle, outer) = (half + thickness / 2.0, half + thickness);
    let wall =
        |x, z, width, depth| Solid::block(Vec3::new(x, 1.75, z), Vec3::new(width, 3.5, depth), 0.0);
    let beside_door = outer.y - 0.55;
    vec![
        wall(0.0, middle.y, 2.0 * outer.x, thickness),
        wall(0.0, -middle.y, 2.0 * outer.x, thickness),
        wall(-middle.x, 0.0, thickness, 2.0 * outer.y),
        wall(
            middle.x,
            outer.y - beside_door / 2.0,
            thickness,
            beside_door,
        ),
        wall(
            middle.x,
            beside_door / 2.0 - outer.y,
            thickness,
            beside_door,
        ),
    ]
}

/// A post, crate, counter, wall, hanging sign or beam, close to someone but not through anyone.
fn obstacle(dice: &mut Dice, people: &[Person]) -> Solid {
    loop {
        let at = people[dice.below(people.len())].feet + dice.step(0.4, 2.8);
        let (underside, size) = match dice.below(6) {
            0 => (0.0, Vec3::ZERO),
            1 => (
                0.0,
                Vec3::new(
                    dice.between(0.4, 1.4),
                    dice.between(0.4, 2.0),
                    dice.between(0.4, 1.4),
                ),
            ),
            2 => (
                0.0,
                Vec3::new(dice.between(1.2, 3.0), dice.between(0.8, 1.1), 0.6),
            ),
            3 => (
                0.0,
                Vec3::new(dice.between(1.5, 6.0), 3.0, dice.between(0.1, 0.3)),
            ),
            4 => (
                dice.between(1.3, 2.2),
                Vec3::new(dice.between(0.5, 1.2), dice.between(0.4, 0.8), 0.1),
            ),
            _ => (
                dice.between(1.6, 2.6),
                Vec3::new(dice.between(2.0, 6.0), 0.2, 0.2),
            ),
        };
        let solid = match size {
            Vec3::ZERO => Solid::post(at, dice.between(0.06, 0.3), 3.0),
            _ => Solid::block(
                at + Vec3::Y * (underside + size.y / 2.0),
                size,
                dice.between(0.0, TAU),
            ),
        };
        let touches = |person: &Person| {
            let mut axis = (0..=12u8).map(|step| {
                person
                    .feet
                    .lerp(person.feet.with_y(person.eyes.y), f32::from(step) / 12.0)
            });
            let lead = (person.eyes - person.feet).with_y(0.0).length();
            let reach = person.body_radius.max(person.head_height / 2.0) + 1.5 * lead;
            axis.any(|point| solid.distance_to(point.as_dvec3()) < f64::from(reach))
        };
        if !people.iter().any(touches) {
            return solid;
        }
    }
}

fn talk(dice: &mut Dice, people: usize) -> Vec<Line> {
    let (mut speaker, mut addressee) = (1, 0);
    let mut lines = Vec::new();
    for _ in 0..LINES {
        let words = match dice.between(0.0, 1.0) {
            ..0.07 => 1,
            ..0.14 => 28 + dice.below(18),
            _ => 3 + dice.below(16),
        };
        let line =
            Line::spoken_by(PersonId(speaker as u64), words as u32).to(PersonId(addressee as u64));
        let mood = dice
            .chance(0.08)
            .then(|| [Mood::Calm, Mood::Tense, Mood::Intense][dice.below(3)]);
        lines.push(mood.map_or(line, |mood| line.with_mood(mood)));
        if dice.chance(0.8) {
            (speaker, addressee) = (addressee, speaker);
        }
        if people > 2 && dice.chance(0.4) {
            speaker = dice.below(people);
            addressee = (speaker + 1 + dice.below(people - 1)) % people;
        }
    }
    lines
}
