//! What is kept current on the entity of someone with a schedule.

use crate::{
    actor::{AtStation, Roaming},
    conversation::talkable::Talkable,
};
use bevy::prelude::*;
use greenroom_schedule::{ActivityName, AreaName, Offer, Place, WaypointName};
use greenroom_story::SpeakerName;

/// On the entity of someone whom a schedule moves. It changes only when something in it does.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Scheduled {
    actor: SpeakerName,
    area: AreaName,
    destination: WaypointName,
    arrived: bool,
    at_station: bool,
    activity: Option<ActivityName>,
    offer: Option<Offer>,
    reaction: Option<String>,
}

impl Scheduled {
    /// Their name in the schedule.
    pub fn name(&self) -> &SpeakerName {
        &self.actor
    }

    /// The area that they are in.
    pub fn area(&self) -> &AreaName {
        &self.area
    }

    /// The waypoint that they are going to, or staying at.
    pub fn destination(&self) -> &WaypointName {
        &self.destination
    }

    /// Whether they are at their destination.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// What they are doing. Nothing, while they walk.
    pub fn activity(&self) -> Option<&ActivityName> {
        self.activity.as_ref()
    }

    /// The `reaction` of their step, which [`PlayerApproached`](crate::PlayerApproached) carries
    /// in place of their manner's.
    pub fn reaction(&self) -> Option<&str> {
        self.reaction.as_deref()
    }

    pub(super) fn new(actor: &SpeakerName, place: &Place) -> Self {
        Self {
            actor: actor.clone(),
            area: place.area().clone(),
            destination: place.destination().name.clone(),
            arrived: place.waypoint().is_some(),
            at_station: place.station().is_some(),
            activity: place.activity().cloned(),
            offer: place.offer().cloned(),
            reaction: place.reaction().map(String::from),
        }
    }
}

/// What an actor offered before a step said otherwise.
#[derive(Component)]
struct OwnTalk(Option<Talkable>);

pub(super) fn is_described(known: Option<&Scheduled>, place: &Place) -> bool {
    known.is_some_and(|known| {
        known.area == *place.area()
            && known.destination == place.destination().name
            && known.arrived == place.waypoint().is_some()
            && known.at_station == place.station().is_some()
            && known.activity() == place.activity()
            && known.offer.as_ref() == place.offer()
            && known.reaction() == place.reaction()
    })
}

/// Gives `entity` this description, and the markers and the talk that go with it.
pub(super) fn describe(entity: &mut EntityWorldMut, now: Scheduled) {
    let before = entity.get::<Scheduled>();
    if before.and_then(|before| before.offer.as_ref()) != now.offer.as_ref() {
        offer(entity, now.offer.as_ref());
    }
    match now.at_station {
        true => (entity.remove::<Roaming>()).insert(AtStation(now.destination.to_string())),
        false => entity.remove::<AtStation>().insert(Roaming),
    };
    entity.insert(now);
}

pub(super) fn offer(entity: &mut EntityWorldMut, offer: Option<&Offer>) {
    let own = entity.take::<OwnTalk>();
    let own = own.map_or_else(|| entity.get::<Talkable>().cloned(), |own| own.0);
    let offered = match offer {
        None => own.clone(),
        Some(Offer::Talk(talk)) => Some(Talkable {
            talk: talk.to_string(),
            ..own.clone().unwrap_or_default()
        }),
        Some(_) => None,
    };
    if offer.is_some() {
        entity.insert(OwnTalk(own));
    }
    match offered {
        Some(talkable) => entity.insert(talkable),
        None => entity.remove::<Talkable>(),
    };
}
