use greenroom_story::{Value, ValueType};

use crate::{ClockTime, Place, Schedules, TimeOfDay};

/// A function that dialogue can call to ask about a schedule, as in `where_is("Smith", "14:30")`.
///
/// Each takes an actor and a time today, or `"now"`, and gives text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// `where_is`: the waypoint that they are at, or on their way to.
    WhereIs,
    /// `area_of`: the area that they are in.
    AreaOf,
    /// `activity_of`: their activity, or `""` if they have none.
    ActivityOf,
}

impl Question {
    /// Every question.
    pub const ALL: &[Self] = &[Self::WhereIs, Self::AreaOf, Self::ActivityOf];
    /// The types of each question's arguments.
    #[doc(hidden)]
    pub const PARAMETERS: &[ValueType] = &[ValueType::Text, ValueType::Text];

    /// The name that dialogue calls it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::WhereIs => "where_is",
            Self::AreaOf => "area_of",
            Self::ActivityOf => "activity_of",
        }
    }

    /// One sentence for an editor's tooltip.
    pub fn summary(self) -> &'static str {
        match self {
            Self::WhereIs => {
                "The waypoint that an actor is at or going to, at \"14:30\" or \"now\"."
            }
            Self::AreaOf => "The area that an actor is in, at \"14:30\" or \"now\".",
            Self::ActivityOf => "What an actor is doing at \"14:30\" or \"now\", or empty text.",
        }
    }

    /// The question that dialogue calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|question| question.name() == name)
    }

    /// Answers a call made at `now`. `place` finds an actor at a time, or at present for `None`.
    ///
    /// # Errors
    ///
    /// What to tell the writer, if the actor has no schedule or the time is not one.
    pub fn answer<'a>(
        self,
        arguments: &[Value],
        schedules: &Schedules,
        now: ClockTime,
        place: impl FnOnce(&str, Option<ClockTime>) -> Option<Place<'a>>,
    ) -> Result<Value, String> {
        let [Value::Text(actor), Value::Text(time)] = arguments else {
            return Err(format!("call it as {}(\"Smith\", \"14:30\")", self.name()));
        };
        let time = match &**time {
            "now" => None,
            time => Some(
                time.parse::<TimeOfDay>()
                    .map_err(|error| format!("{error}, or \"now\""))?,
            ),
        };
        let place = place(actor, time.map(|time| ClockTime::new(now.day(), time)));
        let place = place.ok_or_else(|| match schedules.suggest_actor(actor) {
            Some(likely) => format!("`{actor}` has no schedule; did you mean `{likely}`?"),
            None => {
                format!("`{actor}` has no schedule; add them under `actors` in a schedule file")
            }
        })?;
        Ok(Value::from(match self {
            Self::WhereIs => place.destination().name.as_str(),
            Self::AreaOf => place.area().as_str(),
            Self::ActivityOf => place.activity().map_or("", |activity| activity.as_str()),
        }))
    }
}
