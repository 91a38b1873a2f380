//! From a wish to a rig camera, and the places worth trying for it.

use glam::Vec3;

use super::Solver;
use crate::body::Body;
use crate::cast::Cast;
use crate::composition::{Composition, Zoom, upright_scale};
use crate::geometry::{across, heading, is_usable};
use crate::lens::spread_of;
use crate::{CameraMode, Fault, PersonId, Refusal, RigSlot, ShotKind, Wish};

/// A wish made definite. Two equal requests ask for the same shot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub kind: ShotKind,
    pub camera: RigSlot,
    pub mode: CameraMode,
    pub subject: Option<PersonId>,
    /// Whom the subject looks at.
    pub partner: Option<PersonId>,
    pub framed: Vec<PersonId>,
}

impl Request {
    pub fn subjects<'a>(&self, cast: &Cast<'a>) -> Vec<Body<'a>> {
        self.framed
            .iter()
            .filter_map(|&id| cast.body(id).copied())
            .collect()
    }

    pub fn resets_line(&self) -> bool {
        self.kind == ShotKind::GroupWide && self.framed.len() > 2
    }

    pub fn refused(&self, fault: Fault) -> Refusal {
        Refusal {
            kind: self.kind,
            camera: self.camera,
            subject: self.subject,
            fault,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub position: Vec3,
    pub cost: f32,
    /// Scales the heads.
    pub size: f32,
}

pub(super) struct Proposal<'a> {
    pub request: Request,
    pub subjects: Vec<Body<'a>>,
    pub partner: Option<Body<'a>>,
    pub head_size: f32,
    pub zoom: Zoom,
    pub places: Vec<Place>,
    /// Whether any picture of the face will do.
    pub is_last_resort: bool,
}

impl Proposal<'_> {
    pub fn composition_from(&self, place: Place) -> Composition {
        let look = match self.subjects[..] {
            [subject] => {
                let right = heading(subject.eyes, place.position).map_or(Vec3::ZERO, across);
                let sideways = subject.gaze.dot(right);
                // Someone who looks into the lens belongs in the middle.
                if sideways.abs() < 0.05 {
                    0.0
                } else {
                    sideways.signum()
                }
            }
            _ => 0.0,
        };
        Composition {
            head_size: self.head_size * place.size,
            look,
            crops_hats: self.request.kind == ShotKind::CloseUp || place.size > 1.3,
        }
    }

    /// The top-heaviness of whoever has the largest head.
    pub fn top_heaviness(&self) -> f32 {
        let largest = self
            .subjects
            .iter()
            .max_by(|a, b| a.head.total_cmp(&b.head));
        largest.map_or(0.0, Body::top_heaviness)
    }

    /// The level of the lowest feet.
    pub fn floor(&self) -> f32 {
        self.subjects
            .iter()
            .map(|body| body.feet.y)
            .fold(f32::MAX, f32::min)
    }

    pub fn offer(&mut self, position: Vec3, cost: f32) {
        self.offer_sized(position, cost, 1.0);
    }

    /// Adds a place, lifted off the floor even where the floor is not part of the scenery.
    pub fn offer_sized(&mut self, position: Vec3, cost: f32, size: f32) {
        let lowest =
            |body: &Body| body.feet.y + (0.4 * (body.eyes.y - body.feet.y)).clamp(0.28, 0.6);
        let floor = self.subjects.iter().map(lowest).fold(f32::MAX, f32::min);
        let position = position.with_y(position.y.max(floor));
        if is_usable(position) {
            self.places.push(Place {
                position,
                cost,
                size,
            });
        }
    }
}

impl<'a> Solver<'a> {
    pub fn request(&self, wish: Wish) -> Result<Request, Refusal> {
        let everyone = || self.cast.bodies().iter().map(|body| body.id).collect();
        let (kind, id) = match wish {
            Wish::OverTheShoulder(id) => (ShotKind::OverTheShoulder, id),
            Wish::Single(id) => (ShotKind::Single, id),
            Wish::CloseUp(id) => (ShotKind::CloseUp, id),
            Wish::TwoShot => {
                let is_drawn =
                    |pair: &[PersonId; 2]| pair.iter().all(|&id| self.cast.body(id).is_some());
                let pair = self.exchange.pair().filter(is_drawn);
                return Ok(self.wide_request(pair.map_or_else(everyone, Vec::from)));
            }
            Wish::Wide | Wish::Stay => return Ok(self.wide_request(everyone())),
        };
        let Some(subject) = self.cast.body(id) else {
            let (camera, fault) = (RigSlot::ReverseA, Fault::Absent(id));
            return Err(Refusal {
                kind,
                camera,
                subject: Some(id),
                fault,
            });
        };
        let partner = self
            .exchange
            .partner_of(id)
            .and_then(|id| self.cast.person(id));
        let camera = self.reverse_for(subject, partner);
        let mode = self.mode_of(camera);
        Ok(Request {
            // A placed camera has one picture of each person, whatever is asked of it.
            kind: if mode == CameraMode::Auto {
                kind
            } else {
                ShotKind::Single
            },
            camera,
            mode,
            subject: Some(id),
            partner: partner.map(|body| body.id),
            framed: vec![id],
        })
    }

    fn wide_request(&self, mut framed: Vec<PersonId>) -> Request {
        framed.sort_unstable();
        Request {
            kind: if framed.len() == 2 {
                ShotKind::TwoShot
            } else {
                ShotKind::GroupWide
            },
            camera: RigSlot::Master,
            mode: self.mode_of(RigSlot::Master),
            subject: None,
            partner: None,
            framed,
        }
    }

    /// In first person the viewer's eyes replace the rig.
    pub(super) fn mode_of(&self, slot: RigSlot) -> CameraMode {
        if self.cast.viewer.is_some() {
            CameraMode::Auto
        } else {
            self.cast.set.rig.camera(slot).mode
        }
    }

    pub(super) fn blank_proposal(&self, request: &Request) -> Proposal<'a> {
        // A figure that is half head would otherwise be shown whole in a single, and as a speck in a wide.
        let (usual, top_heavy) = match request.kind {
            ShotKind::GroupWide => (0.13, 0.27),
            ShotKind::TwoShot => (0.145, 0.3),
            ShotKind::OverTheShoulder => (0.245, 0.36),
            ShotKind::Single => (0.27, 0.39),
            ShotKind::CloseUp => (0.41, 0.57),
        };
        let mut proposal = Proposal {
            request: request.clone(),
            subjects: request.subjects(self.cast),
            partner: request.partner.and_then(|id| self.cast.body(id)).copied(),
            head_size: 0.0,
            // About 70°, or 92° on an upright screen.
            zoom: Zoom::UpTo(0.7 / upright_scale(self.cast.screen.aspect)),
            places: Vec::new(),
            is_last_resort: false,
        };
        proposal.head_size =
            (usual + (top_heavy - usual) * proposal.top_heaviness()) * self.tightness;
        proposal
    }

    pub(super) fn propose(&self, request: &Request) -> Result<Proposal<'a>, Fault> {
        let mut proposal = self.blank_proposal(request);
        let subject = *proposal.subjects.first().ok_or(Fault::NobodyToFilm)?;
        if request.mode != CameraMode::Auto {
            let camera = self.cast.set.rig.camera(request.camera);
            let turns = camera.pose.rotation.is_finite()
                && camera.pose.rotation.length_squared().is_normal();
            let is_sound = is_usable(camera.pose.position) && (0.01..3.0).contains(&camera.vfov);
            if !is_sound || (request.mode == CameraMode::Locked && !turns) {
                return Err(Fault::BrokenCamera);
            }
            proposal.zoom = Zoom::Keep(spread_of(camera.vfov));
            proposal.places.push(Place {
                position: camera.pose.position,
                cost: 0.0,
                size: 1.0,
            });
        } else if let Some(viewer) = &self.cast.viewer {
            self.propose_first_person(&mut proposal, viewer, &subject)?;
        } else if request.kind.is_wide() {
            self.propose_master(&mut proposal);
        } else if request.kind == ShotKind::OverTheShoulder {
            self.propose_over_the_shoulder(&mut proposal, &subject)?;
        } else {
            self.propose_single(&mut proposal, &subject);
        }
        Ok(proposal)
    }
}
