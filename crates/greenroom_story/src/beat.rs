//! What a runner hands to the game.

use std::{fmt, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    Check, LineId, Roll, SpeakerName, Story, TalkName, Value,
    arena::LineIx,
    graph::{self, Speaker},
    rewording::Rewording,
};

/// One thing for the game to show or do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Beat {
    /// Show this line, then call [`advance`](crate::Runner::advance).
    Line(Line),
    /// Offer this menu, then call [`choose`](crate::Runner::choose).
    Choices(Menu),
    /// Do this, then call [`finish`](crate::Runner::finish).
    Action(Action),
    /// Let this time pass, then call [`finish`](crate::Runner::finish).
    Wait(Wait),
    /// The conversation is over.
    End,
}

/// A line that has been reached. It has no text: ask [`Story::text`] for that, in any locale.
#[derive(Clone)]
pub struct Line {
    pub(crate) story: Arc<Story>,
    pub(crate) index: LineIx,
    pub(crate) computed_speaker: Option<SpeakerName>,
    /// Most lines have none, and are the quicker to clone for it.
    pub(crate) values: Option<Arc<[Value]>>,
    pub(crate) joined: Option<Arc<Joined>>,
    pub(crate) rewording: Option<Arc<Rewording>>,
    /// While it is a fragment of a line that is not yet whole.
    pub(crate) has_space_after: bool,
}

/// What has been added to a line's first fragment.
#[derive(Debug, PartialEq)]
pub(crate) struct Joined {
    /// Each with whether a space comes before it.
    pub rest: Vec<(bool, Line)>,
    /// Those of all its fragments, and any that stood between them.
    pub tags: Vec<Box<str>>,
}

impl Line {
    pub(crate) fn new(
        story: &Arc<Story>,
        index: LineIx,
        speaker: Option<SpeakerName>,
        values: Option<Arc<[Value]>>,
    ) -> Self {
        Self {
            story: story.clone(),
            index,
            computed_speaker: speaker,
            values,
            joined: None,
            rewording: None,
            has_space_after: false,
        }
    }

    /// Itself, and then the fragments that are joined to it.
    pub(crate) fn fragments(&self) -> impl Iterator<Item = &Line> {
        let rest = self.joined.iter().flat_map(|joined| &joined.rest);
        [self].into_iter().chain(rest.map(|(_, line)| line))
    }

    /// A `speaker` tag anywhere in a joined line names the speaker of all of it.
    pub(crate) fn name_tagged_speaker(&mut self) {
        if let Some(name) = self.tag("speaker").filter(|name| !name.is_empty()) {
            self.computed_speaker = Some(name.into());
        }
    }

    /// A speaker who was named in its text, where the name stays if it is joined on to other text.
    pub(crate) fn written_speaker(&self) -> Option<&SpeakerName> {
        self.speaker().filter(|_| self.tag("speaker").is_none())
    }

    /// Its stable id. A line made of several fragments has that of the first.
    pub fn id(&self) -> &LineId {
        self.story.graph.line_id(self.index)
    }

    /// The id whose text it shows: its own, unless it is a shadow of another line.
    pub fn text_id(&self) -> &LineId {
        self.story.graph.keys.name(self.record().text)
    }

    /// The id that its clip goes by. That is its [`text_id`](Self::text_id), with `--N` for each
    /// variant that it shows, and with `__` and the same for each further fragment.
    pub fn recording_id(&self) -> LineId {
        match self.record().is_woven {
            true => recording_id(
                self.fragments()
                    .map(|it| (&*it.story, it.record(), it.values())),
            ),
            false => self.text_id().clone(),
        }
    }

    /// The talk that it is written in.
    pub fn talk(&self) -> &TalkName {
        let graph = &self.story.graph;
        graph.talks.name(graph.body_of(self.record().node).talk)
    }

    /// Who says it.
    pub fn speaker(&self) -> Option<&SpeakerName> {
        if let Some(other) = self.rewording.as_ref().and_then(|it| it.speaker.as_ref()) {
            return Some(other);
        }
        match (self.record().speaker, &self.computed_speaker) {
            (Some(Speaker::Named(speaker)), None) => Some(self.story.graph.speakers.name(speaker)),
            (_, computed) => computed.as_ref(),
        }
    }

    /// Its tags, without `#`.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let own = self.record().tags.of(&self.story.graph.tags);
        let all = self.joined.as_ref().map_or(own, |joined| &joined.tags);
        let added = self.rewording.as_ref().map_or(&[][..], |it| &it.tags);
        all.iter().chain(added).map(|tag| &**tag)
    }

    /// The value of a tag: `close` for `shot:close`, and empty for a bare `shot`.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags().find_map(|tag| match tag.strip_prefix(key)? {
            "" => Some(""),
            rest if self.record().is_woven => rest.trim_start().strip_prefix(':').map(str::trim),
            rest => rest.strip_prefix(':'),
        })
    }

    /// Whether it is said only because a passive check passed, as an inner voice is.
    pub fn is_passive_check(&self) -> bool {
        let graph = &self.story.graph;
        graph.checks.contains_key(&self.index)
            && !matches!(graph.nodes[self.record().node].kind, graph::Kind::Arm(_))
    }

    pub(crate) fn record(&self) -> &graph::Line {
        &self.story.graph.lines[self.index]
    }

    /// As they were when it was reached.
    pub(crate) fn values(&self) -> &[Value] {
        self.values.as_deref().unwrap_or_default()
    }

    /// Its values in the order of another version's arguments, if it has them all.
    pub(crate) fn values_for(&self, wanted: &[graph::Argument]) -> Option<Vec<Value>> {
        let own = self.record().args.of(&self.story.graph.args);
        let position = |name: &str| own.iter().position(|arg| *arg.name == *name);
        wanted
            .iter()
            .map(|arg| Some(self.values()[position(&arg.name)?].clone()))
            .collect()
    }
}

/// Clips are named by it, so this recipe must never change.
pub(crate) fn recording_id<'a>(
    fragments: impl Iterator<Item = (&'a Story, &'a graph::Line, &'a [Value])>,
) -> LineId {
    let ids = fragments.map(|(story, record, values)| {
        let picked = story.texts.variants(record).picked(values).into_iter();
        picked.fold(
            story.graph.keys.name(record.text).to_string(),
            |id, variant| format!("{id}--{variant}"),
        )
    });
    Vec::from_iter(ids).join("__").into()
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        (self.id(), self.speaker(), self.values()) == (other.id(), other.speaker(), other.values())
            && (&self.joined, &self.rewording) == (&other.joined, &other.rewording)
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line")
            .field("id", self.id())
            .field("speaker", &self.speaker())
            .field("values", &self.values())
            .finish()
    }
}

/// Options to choose from.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu(pub(crate) Arc<[MenuOption]>);

impl Menu {
    /// Every option, available or not. [`choose`](crate::Runner::choose) takes an index into this.
    pub fn options(&self) -> &[MenuOption] {
        &self.0
    }

    /// If the menu is timed: the option to take for a player who says nothing, and how long they
    /// have. It is the first available one with a tag such as `silence:6`.
    pub fn silence(&self) -> Option<(usize, Duration)> {
        let mut available = self.0.iter().enumerate().filter(|(_, o)| o.available);
        available.find_map(|(index, o)| Some((index, silence_time(o.line.tag("silence")?)?)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.0.iter().any(MenuOption::available)
    }
}

pub(crate) fn silence_time(seconds: &str) -> Option<Duration> {
    let time = Duration::try_from_secs_f32(seconds.parse().ok()?).ok()?;
    (!time.is_zero()).then_some(time)
}

/// One option of a [`Menu`].
#[derive(Clone, Debug, PartialEq)]
pub struct MenuOption {
    pub(crate) line: Line,
    pub(crate) available: bool,
    pub(crate) taken_before: bool,
    pub(crate) check: Option<Box<Check>>,
}

impl MenuOption {
    /// Its label.
    pub fn line(&self) -> &Line {
        &self.line
    }

    /// Whether it can be chosen.
    pub fn available(&self) -> bool {
        self.available
    }

    /// Whether it has been chosen earlier in this playthrough.
    pub fn taken_before(&self) -> bool {
        self.taken_before
    }

    /// The skill check that choosing it makes.
    pub fn check(&self) -> Option<&Check> {
        self.check.as_deref()
    }
}

/// Names an action or a wait that a runner is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticket(pub(crate) u64);

/// A command for the game.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub(crate) ticket: Ticket,
    pub(crate) name: String,
    pub(crate) args: Vec<Value>,
    pub(crate) text: String,
    pub(crate) roll: Option<Box<Roll>>,
}

impl Action {
    pub(crate) fn of_roll(ticket: Ticket, roll: Roll) -> Self {
        let (skill, difficulty) = (&roll.check().skill().fact, roll.check().difficulty());
        let outcome = if roll.passed() { "passed" } else { "failed" };
        Self {
            ticket,
            name: "check".into(),
            args: vec![skill.as_str().into(), difficulty.into(), outcome.into()],
            text: format!("check {skill} {difficulty} {outcome}"),
            roll: Some(roll.into()),
        }
    }

    pub(crate) fn of_tags(ticket: Ticket, tags: &[Box<str>]) -> Self {
        Self {
            ticket,
            name: "tags".into(),
            args: tags.iter().map(|tag| Value::from(&**tag)).collect(),
            text: format!("tags #{}", tags.join(" #")),
            roll: None,
        }
    }

    /// The dice, if this is the action named `check` that follows the choice of an option with a
    /// [`Check`]. The outcome is settled: show it, and finish.
    pub fn roll(&self) -> Option<&Roll> {
        self.roll.as_deref()
    }

    /// What to give [`finish`](crate::Runner::finish) when it is done.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// The command's first word.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The other words. One that is a single expression keeps its type, and the rest are text:
    /// see [`Value::convert`].
    pub fn args(&self) -> &[Value] {
        &self.args
    }

    /// The whole command as typed, with values put in.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub(crate) ticket: Ticket,
    pub(crate) duration: Duration,
}

impl Wait {
    /// What to give [`finish`](crate::Runner::finish) when the time has passed.
    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    /// How long it lasts.
    pub fn duration(&self) -> Duration {
        self.duration
    }
}
