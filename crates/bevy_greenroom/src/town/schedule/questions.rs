//! "Where is the smith at 14:30?", from systems and from dialogue.

use super::simulation::Simulation;
use crate::{conversation::bindings::StoryAppExt, story::Facts};
use bevy::{ecs::system::SystemParam, prelude::*};
use greenroom_schedule::{ClockTime, Place, Question, Schedules, Timetable};

pub(super) fn plugin(app: &mut App) {
    for &question in Question::ALL {
        let answer = move |In((actor, time)): In<(String, String)>,
                           whereabouts: Whereabouts|
              -> Result<String> {
            let (arguments, now) = (
                [actor.into(), time.into()],
                whereabouts.simulation.town.now(),
            );
            let place = |actor: &str, time| match time {
                Some(time) => whereabouts.at(actor, time),
                None => whereabouts.now(actor),
            };
            Ok(question
                .answer(&arguments, whereabouts.schedules(), now, place)?
                .to_string())
        };
        app.add_story_function::<In<(String, String)>, String, _>(question.name(), answer);
    }
}

/// Asks where anyone with a schedule is, whether or not they have an entity.
///
/// Positions are in the coordinates of their area. Each method gives `None` for an unknown name.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn hint(whereabouts: Whereabouts, clock: Res<WorldClock>) {
///     let later = ClockTime::new(clock.now().day(), TimeOfDay::new(14, 30));
///     if let Some(smith) = whereabouts.at("Smith", later) {
///         info!("try the {}", smith.destination().name);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct Whereabouts<'w> {
    simulation: Res<'w, Simulation>,
    facts: Res<'w, Facts>,
}

impl Whereabouts<'_> {
    /// Where `actor` really is, late or not.
    pub fn now(&self, actor: &str) -> Option<Place<'_>> {
        self.simulation.town.place(actor)
    }

    /// Where their schedule puts `actor` at `time`, if the facts stay as they are.
    pub fn at(&self, actor: &str, time: ClockTime) -> Option<Place<'_>> {
        self.schedules().place(actor, time, &self.facts.state)
    }

    /// The whole of `day` for `actor`, if the facts stay as they are.
    pub fn timetable(&self, actor: &str, day: u32) -> Option<Timetable> {
        self.schedules().timetable(actor, day, &self.facts.state)
    }

    /// The entity of `actor`, while they have one.
    pub fn entity(&self, actor: &str) -> Option<Entity> {
        self.simulation.entities.get(actor).copied()
    }

    /// The waypoints, the calendar and the names of everyone scheduled.
    pub fn schedules(&self) -> &Schedules {
        self.simulation.town.schedules()
    }
}
