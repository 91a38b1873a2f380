use std::{sync::Arc, time::Duration};

use greenroom_story::Value;

use crate::{ClockDuration, ClockTime, TimeOfDay};

/// The names of the facts that the clock keeps up to date, in the order of [`Calendar::facts`].
pub const CLOCK_FACTS: [&str; 5] = [
    "clock_day",
    "clock_weekday",
    "clock_hour",
    "clock_minute",
    "clock_time",
];

const WEEK: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

/// How a world keeps time: the `clock` entry of a schedule file.
#[derive(Clone, Debug, PartialEq)]
pub struct Calendar {
    pub(crate) pace: f64,
    pub(crate) start: TimeOfDay,
    /// Never empty.
    pub(crate) week: Vec<Arc<str>>,
}

/// Real time, from midnight at the start of a Monday.
impl Default for Calendar {
    fn default() -> Self {
        Self {
            pace: 1.0,
            start: TimeOfDay::MIDNIGHT,
            week: WEEK.map(Arc::from).into(),
        }
    }
}

impl Calendar {
    /// The seconds that pass on the clock in one second of play: 60 when a day takes 24 minutes.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// When a new game begins.
    pub fn start(&self) -> ClockTime {
        ClockTime::new(1, self.start)
    }

    /// The names of the days of the week.
    pub fn week(&self) -> impl ExactSizeIterator<Item = &str> {
        self.week.iter().map(|day| &**day)
    }

    /// The name of `day`. Day 1 is the first of the week.
    pub fn weekday(&self, day: u32) -> &str {
        &self.week[self.weekday_index(day)]
    }

    /// The time that passes on the clock during `play`.
    pub fn clock_duration(&self, play: Duration) -> ClockDuration {
        ClockDuration::from_seconds(play.as_secs_f64() * self.pace)
    }

    /// The clock's facts at `time`, such as `clock_hour`, for a game to declare and keep up to date.
    /// They change on the minute, and making them allocates nothing.
    pub fn facts(&self, time: ClockTime) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        let [day, weekday, hour, minute, hours] = CLOCK_FACTS;
        let of_day = time.time_of_day();
        let name = self.week[self.weekday_index(time.day())].clone();
        let decimal = f64::from(of_day.hour()) + f64::from(of_day.minute()) / 60.0;
        [
            (day, time.day().into()),
            (weekday, Value::Text(name)),
            (hour, of_day.hour().into()),
            (minute, of_day.minute().into()),
            (hours, decimal.into()),
        ]
        .into_iter()
    }

    pub(crate) fn weekday_index(&self, day: u32) -> usize {
        day.saturating_sub(1) as usize % self.week.len()
    }

    /// The clock time that it takes to cover `metres` at `speed`, in metres a second of play.
    pub(crate) fn time_to_cover(&self, metres: f64, speed: f64) -> ClockDuration {
        ClockDuration::from_seconds(metres / speed * self.pace)
    }

    /// The speed, in metres a second of play, that covers `metres` in `time`.
    pub(crate) fn speed_to_cover(&self, metres: f64, time: ClockDuration) -> f64 {
        metres * self.pace / time.max(ClockDuration::TICK).as_seconds()
    }
}
