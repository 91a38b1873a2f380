//! Decides when to cut, and keeps the rules that span several shots.

mod doubles;
mod drama;
mod plan;
mod rhythm;
mod spacing;
mod take;
mod watch;

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec3;

use crate::cast::{Cast, Exchange};
use crate::geometry::{elevation, is_usable, within};
use crate::rules::{Axis, Side, Standard};
use crate::sight::{Omissions, Sight};
use crate::solver::Finesse;
use crate::style::SHORTEST_HOLD;
use crate::{
    Beat, Coverage, Cue, Double, Explanation, Fault, FilmGrammar, Frame, Line, Occasion, Outcome,
    PersonId, Picture, Scenery, Set, ShotChooser, Style,
};
use plan::{Decision, Planner};
use rhythm::Rhythm;
use spacing::Move;
use take::{Motion, Take};

/// Films one conversation. The same seed, cues and sets always give the same frames.
pub struct Director {
    style: Style,
    chooser: Box<dyn ShotChooser>,
    reduced_motion: bool,
    cues: Vec<Cue>,
    rhythm: Rhythm,
    clock: f64,
    /// When the picture last changed, if there has been one.
    last_cut: Option<f64>,
    last_occasion: Occasion,
    /// The shot on screen, or why there is none.
    take: Result<Take, Fault>,
    doubles: Vec<Double>,
    moves: Vec<Move>,
    /// Why the spacing has to be closed at the next cut.
    stale_spacing: Option<Fault>,
    /// The side established for each pair who have talked since the last group wide.
    sides: BTreeMap<[PersonId; 2], Side>,
    /// Where that wide was taken from, which suggests a side for the other pairs.
    established_from: Option<Vec3>,
}

impl Director {
    /// A director for a new conversation.
    pub fn new(style: Style, seed: u64) -> Self {
        Self {
            style: style.usable(),
            chooser: Box::new(FilmGrammar),
            reduced_motion: false,
            cues: Vec::new(),
            rhythm: Rhythm::new(seed),
            clock: 0.0,
            last_cut: None,
            last_occasion: Occasion::Opening,
            take: Err(Fault::NobodyToFilm),
            doubles: Vec::new(),
            moves: Vec::new(),
            stale_spacing: None,
            sides: BTreeMap::new(),
            established_from: None,
        }
    }

    /// Replaces [`FilmGrammar`] as the source of wishes.
    #[must_use]
    pub fn with_chooser(mut self, chooser: Box<dyn ShotChooser>) -> Self {
        self.chooser = chooser;
        self
    }

    /// Changes the style from now on.
    pub fn set_style(&mut self, style: Style) {
        self.style = style.usable();
    }

    /// Turns off push-ins and pans. The camera is then re-aimed only if a face would be lost.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        self.reduced_motion = reduced;
    }

    /// Says what has happened, for the next [`update`](Self::update) to act on.
    pub fn cue(&mut self, cue: impl Into<Cue>) {
        self.cues.push(cue.into());
    }

    /// Gives the lines that will follow the one being cued, as far as the next choice.
    ///
    /// From the first call on, the director reads the scene. It builds to a peak, keeps a quick
    /// exchange in a two-shot, shows a blow landing, opens on the place, varies its set-ups and
    /// looks for depth behind a face.
    pub fn read_ahead(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.rhythm.drama.get_or_insert_default().ahead = lines.into_iter().collect();
    }

    /// Moves on by `dt` seconds and says what to show. The first call opens the scene, whether or
    /// not a line has been cued.
    pub fn update(&mut self, dt: f32, set: &Set, scenery: &dyn Scenery) -> Frame {
        let dt = if self.last_cut.is_some() {
            within(dt, 0.0, 3600.0, 0.0)
        } else {
            0.0
        };
        self.clock += f64::from(dt);
        let mut cast = Cast::new(set);
        self.doubles
            .retain(|double| cast.body(double.person).is_some());
        for double in &mut self.doubles {
            let mark = set
                .marks
                .get(double.mark)
                .filter(|mark| is_usable(mark.position));
            double.feet = mark.map_or(double.feet, |mark| mark.position);
        }
        self.stale_spacing = self.moves.iter().find_map(|it| it.check(&cast).err());
        cast.place(&self.doubles);
        spacing::apply(&mut cast, &self.moves);
        self.rhythm
            .advance(dt, self.cues.drain(..), &cast, &self.style);
        let exchange = self.rhythm.exchange().filter(|_| !cast.bodies().is_empty());
        let was_filming = self.take.is_ok();
        let explanation = match exchange {
            Some(exchange) => self.direct(dt, &mut cast, exchange, &Sight::new(scenery)),
            None => self.give_up_on_empty_set(),
        };
        let cut = explanation
            .as_ref()
            .is_some_and(|explanation| match explanation.outcome {
                Outcome::Cut { .. } => true,
                Outcome::PlainBox(_) => was_filming,
                Outcome::Stayed => false,
            });
        if cut || self.last_cut.is_none() {
            self.last_cut = Some(self.clock);
        }
        for double in &mut self.doubles {
            double.facing = cast
                .body(double.person)
                .map_or(double.facing, |body| body.facing);
        }
        for Move { double, .. } in &mut self.moves {
            double.facing = (cast.body(double.person)).map_or(double.facing, |body| body.facing);
        }
        let omitted = self.omitted();
        let picture = match &self.take {
            Ok(take) => Picture::Shot(take.setup.shot(&cast)),
            Err(fault) => Picture::PlainBox(*fault),
        };
        Frame {
            picture,
            cut,
            doubles: self.doubles.clone(),
            left_out: omitted.people,
            hidden_props: omitted.props,
            flown_wall: omitted.wall,
            spaced: self.moves.iter().map(|it| it.double).collect(),
            explanation,
        }
    }

    fn omitted(&self) -> Omissions {
        let omitted = self.take.as_ref().map(|take| take.setup.omitted.clone());
        omitted.unwrap_or_default()
    }

    fn direct(
        &mut self,
        dt: f32,
        cast: &mut Cast<'_>,
        exchange: Exchange,
        sight: &Sight<'_>,
    ) -> Option<Explanation> {
        cast.turn_to(exchange);
        let held = self
            .last_cut
            .map_or(f32::MAX, |cut| (self.clock - cut) as f32);
        let line = Axis::of(cast, exchange).zip(self.side_for(exchange));
        let mut broken = None;
        if let Ok(take) = &mut self.take {
            let motion = match (self.reduced_motion, self.rhythm.choices_are_open()) {
                (false, false) => Motion::Free {
                    push_in: self.style.push_in,
                },
                _ => Motion::Still,
            };
            broken = take.roll(dt, cast, sight, motion, line).err();
            // A line that has moved across the camera is mended by a cut, but that waits its turn.
            if let Some((axis, side)) = line.filter(|_| held >= SHORTEST_HOLD) {
                broken = broken.or(axis
                    .check(Some(side), take.setup.lens.position, Standard::ToKeep)
                    .err());
            }
            broken = broken.or(self.stale_spacing.filter(|_| held >= SHORTEST_HOLD));
        }
        let due = if held >= self.style.hold || broken.is_some() {
            self.rhythm.take_occasion(&self.style)
        } else {
            None
        };
        self.rhythm.drop_cut_during_choices();
        let occasion = match (due, broken) {
            _ if self.last_cut.is_none() => Some(Occasion::Opening),
            (Some(Occasion::Line | Occasion::CastChanged), _) if self.take.is_err() => {
                Some(Occasion::Opening)
            }
            _ if self.take.is_err() => None,
            (None, Some(_)) => Some(Occasion::ShotBroken),
            // There is no telling which way someone faces who stands inside their partner.
            (Some(Occasion::Reaction), None) if cast.overlap().is_some() => None,
            (due, _) => due,
        };
        let explanation =
            occasion.map(|occasion| self.decide(occasion, broken, cast, exchange, sight));
        if let Ok(take) = &mut self.take {
            take.remember(cast);
            if take.setup.kind.is_wide() {
                self.rhythm.saw_wide();
            }
            let side = Axis::of(cast, exchange)
                .and_then(|axis| axis.side_of_camera(take.setup.lens.position));
            if let Some((pair, side)) = exchange.pair().zip(side) {
                self.sides.entry(pair).or_insert(side);
            }
        }
        explanation
    }

    fn side_for(&self, exchange: Exchange) -> Option<Side> {
        self.sides.get(&exchange.pair()?).copied()
    }

    fn decide(
        &mut self,
        occasion: Occasion,
        broken: Option<Fault>,
        cast: &mut Cast<'_>,
        exchange: Exchange,
        sight: &Sight<'_>,
    ) -> Explanation {
        let on_screen = self.take.as_ref().ok();

        // Someone who joins may stand where a double does.
        let closes_spacing = !self.moves.is_empty()
            && (self.stale_spacing.is_some() || occasion == Occasion::CastChanged);
        if closes_spacing {
            self.moves.clear();
            *cast = Cast::new(cast.set);
            cast.place(&self.doubles);
            cast.turn_to(exchange);
        }
        let keepable = on_screen
            .filter(|take| broken.is_none() && !closes_spacing && take.is_sound(cast))
            .map(|take| &take.setup);
        let current = keepable.map(|setup| setup.shot(cast));
        let eyes_of = |id| cast.person(id).map(|body| body.eyes);
        let eyeline = eyes_of(exchange.speaker).zip(exchange.addressee.and_then(eyes_of));
        let standing = self.rhythm.standing();
        // Someone whose reaction is in close-up answers in it.
        let is_answer = std::mem::replace(&mut self.last_occasion, occasion) == Occasion::Reaction
            && (current.as_ref()).is_some_and(|it| {
                (it.kind, it.subject) == (crate::ShotKind::CloseUp, Some(exchange.speaker))
            });
        let wishes = self.chooser.wishes(&Beat {
            occasion,
            line: self.rhythm.line(),
            speaker: exchange.speaker,
            addressee: exchange.addressee,
            viewer: cast.viewer.map(|viewer| viewer.id),
            current: current.as_ref(),
            lines: self.rhythm.lines(),
            lines_since_wide: self.rhythm.lines_since_wide(),
            new_addressee: keepable.is_some_and(|setup| {
                setup.request.subject == Some(exchange.speaker)
                    && setup.request.partner != exchange.addressee
            }),
            intensity: self.rhythm.intensity(&self.style).max(is_answer.into()),
            eyeline_slope: eyeline.map_or(0.0, |(from, to)| elevation(to - from).abs()),
            hurried: self.rhythm.is_hurried(),
            chance: self.rhythm.chance(),
            is_building: standing.is_building,
            is_quick_exchange: standing.is_quick,
            next_speaker: standing.next_speaker,
            chooser: self.rhythm.chooser(),
            style: &self.style,
        });
        let planner = Planner {
            cast,
            sight,
            exchange,
            wishes: &wishes,
            before: on_screen.map(|take| &take.last_seen[..]),
            keepable,
            side: self.side_for(exchange),
            established_from: self.established_from,
            tightness: self.style.tightness,
            finesse: self.rhythm.drama.as_ref().map(|_| Finesse {
                establishes: occasion == Occasion::Opening && self.style.coverage == Coverage::Full,
                chance: self.rhythm.chance(),
            }),
            insists_on_master: self.style.coverage == Coverage::MasterOnly
                || self.rhythm.line().is_some_and(|line| line.shot.is_some()),
            may_open_spacing: self.moves.is_empty() && spacing::is_allowed(cast),
        };
        let plan = planner.plan();
        let outcome = match plan.decision {
            Decision::Stay => Outcome::Stayed,
            Decision::PlainBox(fault) => self.drop_to_plain_box(fault),
            Decision::Cut(setup) => {
                cast.place(&plan.doubles);
                spacing::apply(cast, &plan.moves);
                cast.turn_to(exchange);
                self.doubles.extend(&plan.doubles);
                self.moves.extend(&plan.moves);
                if setup.request.resets_line() {
                    self.sides.clear();
                    self.established_from = Some(setup.lens.position);
                }
                let (kind, moved_by) = (setup.kind, setup.moved_by);
                let (camera, subject) = (setup.request.camera, setup.request.subject);
                self.take = Ok(Take::new(*setup, cast));
                Outcome::Cut {
                    kind,
                    camera,
                    subject,
                    moved_by,
                }
            }
        };
        let omitted = match outcome {
            Outcome::Cut { .. } => self.omitted(),
            _ => Omissions::default(),
        };
        Explanation {
            time: self.clock as f32,
            occasion,
            cause: broken.or(plan.cause),
            outcome,
            refusals: plan.refusals,
            doubled: plan.doubles.iter().map(|double| double.person).collect(),
            left_out: omitted.people,
            hidden_props: omitted.props,
            flies_wall: omitted.wall.is_some(),
            spaced: plan.moves.iter().map(|it| it.double.person).collect(),
        }
    }

    fn give_up_on_empty_set(&mut self) -> Option<Explanation> {
        let occasion = if self.take.is_ok() {
            Occasion::CastChanged
        } else {
            Occasion::Opening
        };
        (self.take.is_ok() || self.last_cut.is_none()).then(|| Explanation {
            time: self.clock as f32,
            occasion,
            cause: None,
            outcome: self.drop_to_plain_box(Fault::NobodyToFilm),
            refusals: Vec::new(),
            doubled: Vec::new(),
            left_out: Vec::new(),
            hidden_props: Vec::new(),
            flies_wall: false,
            spaced: Vec::new(),
        })
    }

    /// The game's camera shows the real people from its own side, so nothing established survives.
    fn drop_to_plain_box(&mut self, fault: Fault) -> Outcome {
        self.take = Err(fault);
        self.doubles.clear();
        self.moves.clear();
        self.sides.clear();
        self.established_from = None;
        Outcome::PlainBox(fault)
    }
}

impl fmt::Debug for Director {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Director")
            .field("style", &self.style)
            .field("clock", &self.clock)
            .field("shot", &self.take.as_ref().map(|take| take.setup.kind))
            .finish_non_exhaustive()
    }
}
