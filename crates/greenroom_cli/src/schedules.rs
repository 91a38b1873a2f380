//! Schedules and the clock, as the other subcommands meet them.

use std::sync::Arc;

use greenroom_import::{SourceFile, StoryLoader};
use greenroom_schedule::{CLOCK_FACTS, Calendar, ClockDuration, ClockTime, Question, Schedules};
use greenroom_story::{Call, Diagnostics, Story, StoryState, Value, ValueType};

use crate::failure::{Failure, Outcome, note};

/// Declares the clock's facts and functions, as the plugin does for every story.
pub fn declare(loader: &mut StoryLoader) {
    let calendar = Calendar::default();
    for (name, value) in calendar.facts(calendar.start()) {
        loader.declare_fact(name, value);
    }
    for question in Question::ALL {
        loader.declare_function(question.name(), Question::PARAMETERS, ValueType::Text);
    }
}

fn compile(story: &Arc<Story>, files: &[SourceFile]) -> Result<Schedules, Diagnostics> {
    Schedules::compile(story, files.iter().map(|file| (&*file.path, &*file.text)))
}

/// Every finding about `files`.
pub fn findings(story: &Arc<Story>, files: &[SourceFile]) -> Diagnostics {
    compile(story, files).map_or_else(|errors| errors, |schedules| schedules.warnings().clone())
}

/// Compiles `files`, and shows their warnings on standard error.
pub fn load(story: &Arc<Story>, files: &[SourceFile], allowed: &[String]) -> Outcome<Schedules> {
    let schedules = compile(story, files)?;
    let mut warnings = schedules.warnings().clone();
    warnings.allow(allowed);
    if !warnings.is_empty() {
        note(format_args!("{warnings}\n"));
    }
    Ok(schedules)
}

pub fn on_the_hour((day, hour): (u32, u32)) -> ClockTime {
    ClockTime::new(day, Default::default()) + ClockDuration::from_seconds(f64::from(hour) * 3600.0)
}

/// The world's clock, standing still at the time that the story's facts say.
pub struct StoppedClock {
    schedules: Schedules,
    stopped_at: ClockTime,
}

impl StoppedClock {
    /// Stops it at the schedules' start, or as near to that as the clock's facts among those that
    /// were `given` allow. All of its facts in `state` then agree.
    pub fn new(schedules: Schedules, state: &mut StoryState, given: &[&str]) -> Outcome<Self> {
        let calendar = schedules.calendar();
        let start = calendar.start();
        let [day, weekday, hour, minute, time] =
            CLOCK_FACTS.map(|name| state.get(name).filter(|_| given.contains(&name)));
        let number = |value: Option<Value>| value.and_then(|value| value.as_number());

        let mut day = number(day).map_or(start.day(), |day| day as u32);
        if let Some(weekday) = weekday.as_ref().and_then(Value::as_text) {
            let week = calendar.week();
            let mut days = (0..week.len() as u32).map(|later| day.saturating_add(later));
            day = days
                .find(|&day| calendar.weekday(day) == weekday)
                .ok_or_else(|| {
                    let remedy = format!("the week is {}", Vec::from_iter(week).join(", "));
                    Failure::new(format!("no weekday is named `{weekday}`"), remedy)
                })?;
        }
        let minutes = match (number(time), number(hour), number(minute)) {
            (None, None, None) => start.time_of_day().since_midnight().as_seconds() / 60.0,
            (Some(time), ..) => (time * 60.0).round(),
            (None, hour, minute) => {
                hour.unwrap_or(start.time_of_day().hour().into()) * 60.0 + minute.unwrap_or(0.0)
            }
        };
        let now =
            ClockTime::new(day, Default::default()) + ClockDuration::from_seconds(minutes * 60.0);
        let clock = Self {
            schedules,
            stopped_at: now,
        };
        clock.set(state, None)?;
        Ok(clock)
    }

    /// Gives the clock's facts a day and an hour, or else the time at which it was stopped.
    pub fn set(&self, state: &mut StoryState, moment: Option<(u32, u32)>) -> Outcome {
        let now = moment.map_or(self.stopped_at, on_the_hour);
        for (name, value) in self.schedules.calendar().facts(now) {
            (state.set(name, value))
                .map_err(|error| Failure::new(error.to_string(), "leave this fact to the clock"))?;
        }
        Ok(())
    }

    /// The answer, if `call` is one of the schedules' functions.
    pub fn answer(&self, call: &Call, state: &StoryState) -> Option<Result<Value, String>> {
        let question = Question::named(call.name)?;
        let [day, .., time] = CLOCK_FACTS.map(|name| state.get(name)?.as_number());
        let now = ClockTime::new(day? as u32, Default::default())
            + ClockDuration::from_seconds((time? * 60.0).round() * 60.0);
        let place = |actor: &str, time: Option<ClockTime>| {
            self.schedules.place(actor, time.unwrap_or(now), state)
        };
        Some(question.answer(call.args, &self.schedules, now, place))
    }
}
