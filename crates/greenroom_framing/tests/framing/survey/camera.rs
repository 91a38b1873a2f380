//! The hard rules that one picture can break.

use glam::{DMat4, DVec2, DVec3};
use greenroom_framing::{Frame, Person, PersonId, Pose, PropId, ShotKind, Wall};

use super::checker::{Rule, require};
use super::drawn::{Drawn, Figure};
use super::room::Room;

#[derive(Clone, Debug)]
pub struct Camera {
    pub position: DVec3,
    view: DMat4,
    vfov: f64,
    pub subjects: Vec<PersonId>,
    pub is_group_wide: bool,
    hidden_props: Vec<PropId>,
    pub wall: Option<Wall>,
}

/// A head on screen, in fractions from the top left; `size` is a share of the height.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub x: f64,
    pub y: f64,
    pub size: f64,
}

impl Camera {
    pub fn new(pose: Pose, vfov: f32, subjects: Vec<PersonId>) -> Self {
        let position = pose.position.as_dvec3();
        let view = DMat4::from_rotation_translation(pose.rotation.as_dquat().normalize(), position)
            .inverse();
        Self {
            position,
            view,
            vfov: vfov.into(),
            is_group_wide: subjects.len() > 2,
            subjects,
            hidden_props: Vec::new(),
            wall: None,
        }
    }

    /// In a wide, everyone is a subject, whoever the director says is framed.
    pub fn of(frame: &Frame, drawn: &Drawn) -> Option<Self> {
        let shot = frame.shot()?;
        let subjects = match shot.kind {
            ShotKind::GroupWide if frame.cut => {
                let everyone = drawn.figures.iter().filter(|figure| figure.takes_part);
                everyone.map(|figure| figure.person.id).collect()
            }
            _ => shot
                .subject
                .map_or_else(|| shot.framed.clone(), |id| vec![id]),
        };
        Some(Self {
            hidden_props: frame.hidden_props.clone(),
            wall: frame.flown_wall,
            ..Self::new(shot.pose, shot.vfov, subjects)
        })
    }

    /// Someone behind the lens has a negative size.
    pub fn head(&self, person: &Person, aspect: f32) -> Head {
        let projection = DMat4::perspective_rh(self.vfov, aspect.into(), 0.01, 1000.0);
        let eyes = self.view.transform_point3(person.eyes.as_dvec3());
        let crown = eyes + DVec3::Y * f64::from(person.head_height) / 2.0;
        let (eyes, crown) = (
            projection.project_point3(eyes),
            projection.project_point3(crown),
        );
        Head {
            x: (1.0 + eyes.x) / 2.0,
            y: (1.0 - eyes.y) / 2.0,
            size: crown.y - eyes.y,
        }
    }

    /// In fractions from the top left, unless it is behind the lens.
    pub fn project(&self, point: DVec3, aspect: f32) -> Option<DVec2> {
        let view = self.view.transform_point3(point);
        let extent = DVec2::new(aspect.into(), -1.0) * 2.0 * (self.vfov / 2.0).tan();
        (view.z < 0.0).then(|| view.truncate() / -view.z / extent + 0.5)
    }

    /// The direction of each of a grid of spots that spans the picture.
    pub fn rays(&self, aspect: f32, [columns, rows]: [u32; 2]) -> impl Iterator<Item = DVec3> {
        let extent = DVec2::new(aspect.into(), -1.0) * 2.0 * (self.vfov / 2.0).tan();
        let (pose, last) = (
            self.view.inverse(),
            DVec2::new(columns.into(), rows.into()) - 1.0,
        );
        (0..columns * rows).map(move |cell| {
            let spot = DVec2::new((cell % columns).into(), (cell / columns).into()) / last;
            pose.transform_vector3(((spot - 0.5) * extent).extend(-1.0))
        })
    }

    /// Where drawing starts along a ray: at the lens, or on the plane of a flown wall.
    pub fn start_of(&self, ray: DVec3) -> Option<DVec3> {
        let Some(wall) = self.wall else {
            return Some(self.position);
        };
        let normal = wall.normal.as_dvec3();
        let along = (wall.point.as_dvec3() - self.position).dot(normal) / ray.dot(normal);
        (along > 0.0).then(|| self.position + ray * along)
    }

    /// The share of the width that lies ahead of a face.
    pub fn look_room(&self, figure: &Figure, aspect: f32) -> f64 {
        let x = |point| self.project(point, aspect).map_or(0.0, |spot| spot.x);
        let at = x(figure.eyes());
        if x(figure.eyes() + figure.gaze() * 0.05) > at {
            1.0 - at
        } else {
            at
        }
    }

    /// The face of someone with a shape, and the whole ball of someone without.
    pub fn is_in_safe_area(&self, figure: &Figure, drawn: &Drawn) -> bool {
        let aspect = drawn.screen.aspect;
        let Head { x, y, size } = self.head(&figure.person, aspect);
        let half = DVec2::new(size / f64::from(aspect), size) / 2.0;
        let (mut low, mut high) = (DVec2::new(x, y) - half, DVec2::new(x, y) + half);
        if figure.build.is_some() {
            let points = figure.face_points(figure.eyes() + figure.gaze());
            let spots = points.map(|point| self.project(point, aspect).unwrap_or(DVec2::MAX));
            low = spots.into_iter().fold(DVec2::MAX, DVec2::min);
            high = spots.into_iter().fold(DVec2::MIN, DVec2::max);
        }
        let is_covered = drawn.screen.reserved.iter().any(|region| {
            high.cmpgt(region.min.as_dvec2()).all() && low.cmplt(region.max.as_dvec2()).all()
        });
        size > 0.0 && low.min_element() >= 0.05 && high.max_element() <= 0.95 && !is_covered
    }

    /// With the others grown by `margin`, and in a room that lacks the hidden props.
    pub fn has_clear_face(&self, figure: &Figure, drawn: &Drawn, room: &Room, margin: f64) -> bool {
        let is_clear = |point: DVec3| {
            let mut others = drawn
                .visible()
                .filter(|other| other.person.id != figure.person.id);
            self.start_of(point - self.position).is_some_and(|start| {
                !room.blocks(point, start)
                    && !others.any(|other| other.is_in_the_way(point, start, margin))
            })
        };
        let clear = figure.face_points(self.position).map(is_clear);
        !figure.is_left_out
            && clear[0]
            && clear[1]
            && clear[2..].iter().filter(|&&it| it).count() >= 8
    }

    pub fn has_lens_space(&self, drawn: &Drawn, room: &Room) -> bool {
        self.wall.is_some()
            || (room.distance_to(self.position) >= 0.2
                && !drawn
                    .visible()
                    .any(|figure| figure.is_within(0.2, self.position)))
    }

    /// Behind a flown wall, every ray starts in open air that joins up with a subject's.
    fn shows_only_the_room(&self, drawn: &Drawn, room: &Room) -> bool {
        let starts = || {
            self.rays(drawn.screen.aspect, [9, 5])
                .map(|ray| self.start_of(ray))
        };
        let is_joined = |hub: DVec3| {
            self.subjects_in(drawn)
                .any(|figure| !room.blocks(figure.eyes(), hub))
        };
        self.wall.is_none()
            || (starts().all(|start| start.is_some_and(|at| room.distance_to(at) > 0.0))
                && starts().flatten().any(is_joined))
    }

    pub fn is_level(&self) -> bool {
        let up = self.view.transform_vector3(DVec3::Y);
        up.x.abs() < 0.01 && up.y > 0.0 && up.z.abs() <= 0.5
    }

    pub fn sees(&self, figure: &Figure, drawn: &Drawn, room: &Room) -> Result<(), Rule> {
        let room = room.without(&self.hidden_props);
        require(self.is_in_safe_area(figure, drawn), Rule::SafeArea)?;
        require(
            self.has_clear_face(figure, drawn, &room, 0.0),
            Rule::ClearFace,
        )
    }

    pub fn subjects_in<'a>(&self, drawn: &'a Drawn) -> impl Iterator<Item = &'a Figure> {
        (drawn.figures.iter()).filter(|figure| self.subjects.contains(&figure.person.id))
    }

    pub fn check(&self, drawn: &Drawn, room: &Room) -> Result<(), Rule> {
        require(self.subjects_in(drawn).next().is_some(), Rule::ClearFace)?;
        for figure in self.subjects_in(drawn) {
            self.sees(figure, drawn, room)?;
            let shows_face = figure.faces(self.position) && !figure.is_shaded(self.position, 0.0);
            require(shows_face || self.subjects.len() > 1, Rule::TurnedAway)?;
        }
        let room = room.without(&self.hidden_props);
        require(self.has_lens_space(drawn, &room), Rule::LensSpace)?;
        require(self.shows_only_the_room(drawn, &room), Rule::Void)?;
        require(self.is_level(), Rule::Level)
    }

    /// The director knows shapes only by planes that stand a little outside them, so it may cut away
    /// from a face that is all but hidden or lost.
    pub fn is_nearly_wrong(&self, drawn: &Drawn, room: &Room) -> bool {
        let room = room.without(&self.hidden_props);
        let mut tighter = drawn.clone();
        for region in &mut tighter.screen.reserved {
            (region.min, region.max) = (region.min - 0.05, region.max + 0.05);
        }
        let is_crowding =
            |figure: &Figure| figure.build.is_some() && figure.is_within(0.35, self.position);
        drawn.visible().any(is_crowding)
            || self.subjects_in(drawn).any(|figure| {
                figure.build.is_some()
                    && (figure.is_shaded(self.position, 0.08)
                        || !self.has_clear_face(figure, drawn, &room, 0.1)
                        || !self.is_in_safe_area(figure, &tighter))
            })
    }
}
