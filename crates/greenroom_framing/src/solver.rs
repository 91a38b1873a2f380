//! Turns one wish into one legal camera, or says which rule forbids it.
//!
//! Each kind of shot proposes places for the camera, each with a cost for straying from the ideal.
//! They are examined cheapest first, and a place is only charged rays once nothing beats it.

mod looks;
mod master;
mod people;
mod proposal;
mod reverse;
mod scout;
mod seed;
mod shortlist;
mod side;

use std::cell::RefCell;

use glam::Vec3;

use crate::cast::{Cast, Exchange};
use crate::composition::{Composition, WINDOW_MARGIN, Zoom};
use crate::lens::Lens;
use crate::rules::{self, Axis, LastSeen, Side, Standard};
use crate::sight::{Omissions, Sight};
use crate::{CameraMode, Cheats, Fault, PersonId, Refusal, Region, RigSlot, Shot, ShotKind, Wall};
pub(crate) use proposal::Request;
use proposal::{Place, Proposal};
use shortlist::{Shortlist, Stage};

const POOR_SHOULDER_SHOT: f32 = 2.2;

/// The extra care of a director who reads the scene.
#[derive(Clone, Copy)]
pub(crate) struct Finesse {
    /// Whether a two-shot stands back to show the place.
    pub establishes: bool,
    /// From 0 to 1. It moves a reverse a little, so that no two are quite the same.
    pub chance: f32,
}

/// A camera that has been set up for a shot.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub request: Request,
    /// What the picture turned out to be, which a placed camera decides for itself.
    pub kind: ShotKind,
    pub lens: Lens,
    pub composition: Composition,
    /// How far it is from ideal. About 1 is a visible compromise.
    pub cost: f32,
    pub moved_by: Option<Fault>,
    pub omitted: Omissions,
    /// Whether scenery divides the picture or fills a third of it, or the lens has left the room.
    pub is_obstructed: bool,
}

impl Setup {
    pub fn shot(&self, cast: &Cast<'_>) -> Shot {
        let subjects = self.request.subjects(cast);
        let depth: f32 = subjects
            .iter()
            .map(|body| self.lens.view(body.eyes).z)
            .sum();
        Shot {
            pose: self.lens.pose(),
            vfov: 2.0 * self.lens.spread.atan(),
            kind: self.kind,
            camera: self.request.camera,
            subject: self.request.subject,
            framed: subjects.iter().map(|body| body.id).collect(),
            focus_distance: (depth / subjects.len().max(1) as f32).max(0.1),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Solver<'a> {
    pub cast: &'a Cast<'a>,
    pub sight: &'a Sight<'a>,
    pub exchange: Exchange,
    pub axis: Option<Axis>,
    /// The side of the line that shots must keep to, if one has been established.
    pub side: Option<Side>,
    /// The side that shots are built on.
    pub favoured: Side,
    /// The subjects of the shot being cut from.
    pub before: &'a [LastSeen],
    pub tightness: f32,
    pub finesse: Option<Finesse>,
    windows: Vec<Region>,
    /// The walls that have been measured, and the spots at which none could be flown.
    walls: RefCell<Vec<Result<Wall, Vec3>>>,
    /// Compares fewer places, with fewer rays. This is for comparing sides, and never for a shot.
    is_glancing: bool,
}

impl<'a> Solver<'a> {
    pub fn new(
        cast: &'a Cast<'a>,
        sight: &'a Sight<'a>,
        exchange: Exchange,
        tightness: f32,
    ) -> Self {
        let mut solver = Self {
            cast,
            sight,
            exchange,
            axis: Axis::of(cast, exchange),
            side: None,
            favoured: Side::Left,
            before: &[],
            tightness,
            finesse: None,
            windows: cast.screen.windows(WINDOW_MARGIN),
            walls: RefCell::default(),
            is_glancing: false,
        };
        solver.favoured = solver.natural_side();
        solver
    }

    pub fn keep_to(&mut self, side: Side) {
        (self.side, self.favoured) = (Some(side), side);
    }

    pub fn solve(&self, request: &Request) -> Result<Setup, Refusal> {
        let found = self
            .propose(request)
            .and_then(|proposal| self.best(&proposal));
        // A single is always to be had instead of a poor shoulder shot.
        let found = found.and_then(|setup| match setup.request.kind {
            ShotKind::OverTheShoulder if setup.is_obstructed => Err(Fault::Obstructed),
            ShotKind::OverTheShoulder if setup.cost > POOR_SHOULDER_SHOT => {
                Err(setup.moved_by.unwrap_or(Fault::NoShoulder))
            }
            _ => Ok(setup),
        });
        found.map_err(|fault| request.refused(fault))
    }

    /// Any legal view of one person, however unflattering.
    pub fn search(&self, id: PersonId) -> Option<Setup> {
        self.best(&self.propose_anywhere(id)?).ok()
    }

    /// The ideal camera for a request, legal or not, and every rule that it breaks.
    pub fn audit(&self, request: &Request) -> Result<(Setup, Vec<Fault>), Fault> {
        let proposal = self.propose(request)?;
        let ideal = proposal
            .places
            .iter()
            .min_by(|a, b| a.cost.total_cmp(&b.cost));
        let place = *ideal.ok_or(Fault::BrokenCamera)?;
        let (setup, position) = (self.compose(&proposal, place), place.position);
        let (lens, omitted) = (&setup.lens, &setup.omitted);
        let is_blocked = |point| self.sight.between(point, position, omitted).is_some();
        let faces = proposal.subjects.iter().flat_map(|body| {
            let alone = std::slice::from_ref(body);
            [
                rules::safe_area(lens, alone, &self.cast.screen, 0.0),
                rules::clear_of_actors(position, alone, self.cast, omitted, Standard::ToCutTo),
                rules::clear_of_scenery(position, body, Standard::ToCutTo, is_blocked),
            ]
        });
        let camera = [
            self.check_line(request, position),
            rules::level(lens),
            rules::lens_space(position, self.sight, omitted),
            self.check_facing(&proposal, position),
            looks::cost(self, &proposal, lens).map(drop),
        ];
        let mut faults = Vec::new();
        for fault in faces.chain(camera).filter_map(Result::err) {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        Ok((setup.into_setup(&proposal, None), faults))
    }

    fn best(&self, proposal: &Proposal<'_>) -> Result<Setup, Fault> {
        let places = &proposal.places;
        // A group has few good angles, and no other shot to fall back on.
        let impatience = match proposal.subjects.len() {
            _ if self.is_glancing => 5.0,
            ..=2 => 1.0,
            _ => 0.3,
        };
        let mut shortlist = Shortlist::new(places, impatience);
        let mut trials: Vec<Trial> = Vec::new();
        let (mut ideal, mut ideal_fault, mut first_fault) = (None, None, None);
        while let Some((stage, index)) = shortlist.take() {
            let place = if stage == Stage::Proposed {
                index
            } else {
                trials[index].place
            };
            let is_ideal = *ideal.get_or_insert(place) == place;
            let rays = self.sight.rays();
            let next = match stage {
                Stage::Proposed => self.examine(proposal, places[index]).map(|trial| {
                    trials.push(Trial { place, ..trial });
                    (Stage::Composed, trials.len() - 1)
                }),
                Stage::Composed => self
                    .scout(proposal, &mut trials[index])
                    .map(|it| (it, index)),
                Stage::Scouted => match self.check_scenery(proposal, &mut trials[index]) {
                    Ok(()) => {
                        return Ok(trials.swap_remove(index).into_setup(proposal, ideal_fault));
                    }
                    Err(fault) => Err(fault),
                },
            };
            shortlist.spend(self.sight.rays().wrapping_sub(rays));
            match next {
                Ok((stage, index)) => shortlist.put(stage, index, trials[index].cost),
                Err(fault) if is_ideal => ideal_fault = Some(fault),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        Err(ideal_fault.or(first_fault).unwrap_or(Fault::LensCrowded))
    }

    /// Everything that can be known of a place without casting a ray.
    fn examine(&self, proposal: &Proposal<'_>, place: Place) -> Result<Trial, Fault> {
        let subjects = &proposal.subjects;
        self.check_line(&proposal.request, place.position)?;
        self.check_facing(proposal, place.position)?;
        let in_the_way = self.people_in_the_way(proposal, place.position)?;
        let mut trial = self.compose(proposal, place);
        let is_locked = proposal.request.mode == CameraMode::Locked;
        rules::level(&trial.lens)?;
        let margin = if is_locked { 0.0 } else { 0.008 };
        rules::safe_area(&trial.lens, subjects, &self.cast.screen, margin)?;
        rules::no_jump_cut(&trial.lens, subjects, self.before)?;
        trial.cost += looks::cost(self, proposal, &trial.lens)?;
        self.weigh_people(proposal, &mut trial, &in_the_way)?;
        Ok(trial)
    }

    fn check_line(&self, request: &Request, position: Vec3) -> Result<(), Fault> {
        let side = self.side.filter(|_| !request.resets_line());
        self.axis
            .map_or(Ok(()), |axis| axis.check(side, position, Standard::ToCutTo))
    }

    /// Nobody alone in a shot shows their back. Nor does the speaker in a wide, unless a designer
    /// has put the master there.
    fn check_facing(&self, proposal: &Proposal<'_>, position: Vec3) -> Result<(), Fault> {
        let (subjects, is_auto) = (
            &proposal.subjects,
            proposal.request.mode == CameraMode::Auto,
        );
        subjects
            .iter()
            .filter(|body| subjects.len() == 1 || (is_auto && body.id == self.exchange.speaker))
            .try_for_each(|body| rules::faces_lens(position, body, Standard::ToCutTo))
    }

    fn compose(&self, proposal: &Proposal<'_>, place: Place) -> Trial {
        let (position, aspect) = (place.position, self.cast.screen.aspect);
        let composition = proposal.composition_from(place);
        let lens = match (proposal.request.mode, proposal.zoom) {
            (CameraMode::Locked, Zoom::Keep(spread)) => {
                let placed = self.cast.set.rig.camera(proposal.request.camera);
                Lens {
                    position,
                    rotation: placed.pose.rotation.normalize(),
                    spread,
                    aspect,
                }
            }
            (_, zoom) => {
                composition.frame(position, &proposal.subjects, zoom, aspect, &self.windows)
            }
        };
        Trial {
            place: 0,
            lens,
            composition,
            cost: place.cost,
            omitted: Omissions::default(),
            is_obstructed: false,
        }
    }

    /// A placed camera, and the player's own eyes, see the world as it is.
    fn cheats_for(&self, proposal: &Proposal<'_>) -> Cheats {
        if proposal.request.mode == CameraMode::Auto && self.cast.viewer.is_none() {
            self.cast.set.cheats
        } else {
            Cheats::NONE
        }
    }
}

/// A place that has got as far as having a picture.
struct Trial {
    /// Its index among the proposal's places.
    place: usize,
    lens: Lens,
    composition: Composition,
    cost: f32,
    omitted: Omissions,
    is_obstructed: bool,
}

impl Trial {
    fn into_setup(self, proposal: &Proposal<'_>, moved_by: Option<Fault>) -> Setup {
        let request = proposal.request.clone();
        let is_placed_reverse =
            request.mode != CameraMode::Auto && request.camera != RigSlot::Master;
        Setup {
            kind: if is_placed_reverse {
                looks::kind_of(proposal, &self.lens)
            } else {
                request.kind
            },
            request,
            lens: self.lens,
            composition: self.composition,
            cost: self.cost,
            moved_by,
            omitted: self.omitted,
            is_obstructed: self.is_obstructed,
        }
    }
}
