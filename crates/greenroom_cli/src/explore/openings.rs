//! The ways in which a conversation can start: which talk, and at what time of the clock.

use greenroom_schedule::{CLOCK_FACTS, Calendar};
use greenroom_story::{FactName, Story, TalkName, Value, tools};

use crate::schedules::on_the_hour;

pub struct Opening {
    pub talk: TalkName,
    /// The day and the hour, if the talk reads the clock.
    pub moment: Option<(u32, u32)>,
}

pub struct Openings {
    pub talks: Vec<TalkName>,
    pub list: Vec<Opening>,
    /// Whether a talk reads more of the clock than each hour of one week shows.
    pub is_sample: bool,
    calendar: Option<Calendar>,
}

impl Openings {
    /// With no calendar, the clock is left as it is.
    pub fn new(story: &Story, talks: &[TalkName], calendar: Option<Calendar>) -> Self {
        let anywhere = tools::facts_left_to_the_game(story);
        let (mut list, mut is_sample) = (Vec::new(), false);
        let reads =
            |facts: &[&FactName]| CLOCK_FACTS.map(|name| facts.iter().any(|fact| **fact == name));
        let moving = calendar
            .as_ref()
            .filter(|_| reads(&anywhere).contains(&true));
        for talk in talks {
            list.push(Opening {
                talk: talk.clone(),
                moment: None,
            });
            let Some(calendar) = moving else { continue };
            let steering = tools::facts_steering(story, talk);
            let [day, weekday, hour, minute, time] = reads(steering.as_ref().unwrap_or(&anywhere));
            is_sample |= day || minute || time;
            let (first_day, first_hour) = (
                calendar.start().day(),
                calendar.start().time_of_day().hour(),
            );
            let days = if day || weekday {
                calendar.week().len() as u32
            } else {
                1
            };
            let hours = if hour || time {
                0..24
            } else {
                first_hour..first_hour + 1
            };
            for day in (0..days).map(|later| first_day.saturating_add(later)) {
                let moments = hours
                    .clone()
                    .map(|hour| (day, hour))
                    .filter(|at| *at != (first_day, first_hour));
                list.extend(moments.map(|moment| Opening {
                    talk: talk.clone(),
                    moment: Some(moment),
                }));
            }
        }
        Self {
            talks: talks.into(),
            list,
            is_sample,
            calendar,
        }
    }

    /// The clock's facts at a moment, or at the start of the game.
    pub fn clock(&self, moment: Option<(u32, u32)>) -> impl Iterator<Item = (&'static str, Value)> {
        self.calendar
            .iter()
            .flat_map(move |calendar| calendar.facts(moment.map_or(calendar.start(), on_the_hour)))
    }
}
