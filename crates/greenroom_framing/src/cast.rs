//! The set as it will be drawn: nonsense removed, doubles on their marks, people turned to talk.

use glam::Vec3;

use crate::body::Body;
use crate::{Double, PersonId, Screen, Set};

/// Who last spoke, and to whom. The line runs between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exchange {
    pub speaker: PersonId,
    pub addressee: Option<PersonId>,
}

impl Exchange {
    /// The two people in an order that does not depend on whose turn it is.
    pub fn pair(self) -> Option<[PersonId; 2]> {
        self.addressee
            .map(|other| [self.speaker.min(other), self.speaker.max(other)])
    }

    /// Whom this person is looking at.
    pub fn partner_of(self, id: PersonId) -> Option<PersonId> {
        if id == self.speaker {
            self.addressee
        } else {
            Some(self.speaker)
        }
    }
}

#[derive(Clone)]
pub(crate) struct Cast<'a> {
    pub set: &'a Set,
    pub screen: Screen,
    /// Everyone who is drawn: the participants, and then the bystanders.
    pub drawn: Vec<Body<'a>>,
    participants: usize,
    /// The person whose eyes are the camera.
    pub viewer: Option<Body<'a>>,
}

impl<'a> Cast<'a> {
    pub fn new(set: &'a Set) -> Self {
        let mut cast = Self {
            set,
            screen: set.screen.usable(),
            drawn: Vec::with_capacity(set.people.len() + set.bystanders.len()),
            participants: 0,
            viewer: None,
        };
        for person in &set.people {
            if cast.person(person.id).is_some() {
                continue;
            }
            if set.first_person == Some(person.id) {
                cast.viewer = Body::of(person);
            } else if person.has_body {
                cast.drawn.extend(Body::of(person));
                cast.participants = cast.drawn.len();
            }
        }
        for person in set.bystanders.iter().filter(|person| person.has_body) {
            if cast.person(person.id).is_none() {
                cast.drawn.extend(Body::of(person));
            }
        }
        cast
    }

    /// The participants who are drawn.
    pub fn bodies(&self) -> &[Body<'a>] {
        &self.drawn[..self.participants]
    }

    pub fn body(&self, id: PersonId) -> Option<&Body<'a>> {
        self.bodies().iter().find(|body| body.id == id)
    }

    /// The viewer, then the participants who are drawn.
    pub fn people(&self) -> impl Iterator<Item = &Body<'a>> {
        self.viewer.iter().chain(self.bodies())
    }

    pub fn person(&self, id: PersonId) -> Option<&Body<'a>> {
        self.people().find(|body| body.id == id)
    }

    /// Shows a double of someone, on a mark or on none.
    pub fn double(&mut self, id: PersonId, feet: Vec3, facing: Vec3, mark: Option<usize>) {
        if let Some(body) = self.drawn.iter_mut().find(|body| body.id == id) {
            body.stand(feet, facing);
            body.mark = mark.or(body.mark);
            body.may_be_doubled = false;
        }
    }

    pub fn place(&mut self, doubles: &[Double]) {
        for double in doubles {
            self.double(double.person, double.feet, double.facing, Some(double.mark));
        }
    }

    /// Turns bodies and then heads as the conversation implies.
    pub fn turn_to(&mut self, exchange: Exchange) {
        self.turn_each(exchange, Body::pivot, Body::turn_body_to);
        self.turn_each(exchange, |body| body.eyes, Body::turn_head_to);
    }

    fn turn_each(
        &mut self,
        exchange: Exchange,
        point_of: impl Fn(&Body<'a>) -> Vec3,
        turn: impl Fn(&mut Body<'a>, Vec3),
    ) {
        let [speaker, addressee] =
            [Some(exchange.speaker), exchange.addressee].map(|id| self.person(id?).map(&point_of));
        for body in &mut self.drawn[..self.participants] {
            let is_speaker = body.id == exchange.speaker;
            if let Some(target) = if is_speaker { addressee } else { speaker } {
                turn(body, target);
            }
        }
    }

    /// The first two people who stand inside each other.
    pub fn overlap(&self) -> Option<[PersonId; 2]> {
        self.bodies().iter().enumerate().find_map(|(index, body)| {
            let other = self.bodies()[index + 1..]
                .iter()
                .find(|other| body.overlaps(other))?;
            Some([body.id, other.id])
        })
    }
}
