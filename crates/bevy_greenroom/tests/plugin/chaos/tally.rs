//! How often a run reached each state that is worth abusing. A run that reaches none proves nothing.

use crate::support::*;
use std::{collections::BTreeMap, fmt};

/// Every run that is as long as CI's has to reach these.
const WANTED: [&str; 30] = [
    "frames in the background",
    "frames in the box",
    "frames of a bark",
    "frames of a camera hand-back",
    "frames of a paused talk",
    "frames of a sequence",
    "frames of choices",
    "frames on a stage",
    "frames over a second long",
    "frames with a double",
    "frames with a panel open",
    "frames with a scheduled actor held",
    "frames with a voice",
    "answers ahead of another request",
    "answers behind an end",
    "conversations restored or resumed",
    "edits in a conversation",
    "edits rejected",
    "ended ActorGone",
    "ended ActorLeft",
    "ended Despawned",
    "ended Finished",
    "ended Interrupted",
    "ended Replaced",
    "lines revised",
    "restores with a report",
    "saves in a conversation",
    "sequences Finished",
    "sequences Skipped",
    "sequences restored",
];

#[derive(Resource, Debug, Default, PartialEq)]
pub struct Tally(BTreeMap<String, u64>);

impl Tally {
    pub fn count(&mut self, what: &str) {
        match self.0.get_mut(what) {
            Some(count) => *count += 1,
            None => _ = self.0.insert(what.into(), 1),
        }
    }

    pub fn add(&mut self, other: Self) {
        for (what, count) in other.0 {
            *self.0.entry(what).or_default() += count;
        }
    }

    pub fn never_reached(&self) -> Vec<&str> {
        Vec::from_iter(
            WANTED
                .into_iter()
                .filter(|what| !self.0.contains_key(*what)),
        )
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut counts = self.0.iter();
        counts.try_for_each(|(what, count)| writeln!(f, "{count:9} {what}"))
    }
}

pub fn plugin(app: &mut App) {
    /// `name` is also told whether anyone is talking.
    fn count<N: Event>(app: &mut App, name: fn(&N, bool) -> Option<String>) {
        app.add_observer(
            move |on: On<N>, talks: Query<&Conversation>, mut tally: ResMut<Tally>| {
                name(on.event(), !talks.is_empty()).inspect(|what| tally.count(what));
            },
        );
    }
    fn when(holds: bool, what: &str) -> Option<String> {
        holds.then(|| what.into())
    }
    app.init_resource::<Tally>();
    count(app, |on: &ConversationStarted, _| {
        when(on.restored, "conversations restored or resumed")
    });
    count(app, |on: &ConversationEnded, _| {
        Some(format!("ended {:?}", on.reason))
    });
    count(app, |on: &LineChanged, _| when(on.revised, "lines revised"));
    count(app, |_: &ActionReached, _| when(true, "commands"));
    count(app, |_: &CheckRolled, _| when(true, "rolls"));
    count(app, |on: &SequenceStarted, _| {
        when(on.restored, "sequences restored")
    });
    count(app, |on: &SequenceEnded, _| {
        Some(format!("sequences {:?}", on.reason))
    });
    count(app, |on: &StoryRestored, _| {
        when(!on.report.is_empty(), "restores with a report")
    });
    count(app, |_: &StorySaved, talking| {
        when(talking, "saves in a conversation")
    });
    count(app, |on: &StoryChanged, talking| match on {
        StoryChanged::Reloaded => when(talking, "edits in a conversation"),
        StoryChanged::Rejected => when(true, "edits rejected"),
        _ => None,
    });
}

pub fn count_states(world: &mut World, frame: Duration) {
    world.run_system_cached_with(count_frame, frame).unwrap();
}

type Any<'w, 's, C> = Query<'w, 's, (), With<C>>;

fn count_frame(
    In(length): In<Duration>,
    (stagings, voices, held): (Query<&Staging>, Query<&Voicing>, Res<Held>),
    talks: (
        Any<Background>,
        Any<CurrentChoices>,
        Any<PausedConversation>,
        Any<Barking>,
    ),
    shown: (
        Any<DialogueBox>,
        Any<OpenPanel>,
        Any<DoubleOf>,
        Any<PlayingSequence>,
    ),
    scheduled: Query<(), (With<Scheduled>, With<ActorHeld>)>,
    mut tally: ResMut<Tally>,
) {
    let is_staged = stagings.iter().any(|staging| staging.shot().is_some());
    for (holds, what) in [
        (true, "frames"),
        (!talks.0.is_empty(), "frames in the background"),
        (!talks.1.is_empty(), "frames of choices"),
        (!talks.2.is_empty(), "frames of a paused talk"),
        (!talks.3.is_empty(), "frames of a bark"),
        (!shown.0.is_empty(), "frames in the box"),
        (!shown.1.is_empty(), "frames with a panel open"),
        (!shown.2.is_empty(), "frames with a double"),
        (!shown.3.is_empty(), "frames of a sequence"),
        (!scheduled.is_empty(), "frames with a scheduled actor held"),
        (
            voices.iter().any(Voicing::is_audible),
            "frames with a voice",
        ),
        (is_staged, "frames on a stage"),
        (
            held.camera && !is_staged && shown.3.is_empty(),
            "frames of a camera hand-back",
        ),
        (length > seconds(1.0), "frames over a second long"),
    ] {
        if holds {
            tally.count(what);
        }
    }
}
