//! The typewriter, and the events in the middle of a line.

use super::ReadingSettings;
use crate::{
    conversation::{
        CurrentLine, LineEventReached, Suspended, Turn,
        hooks::{FiredEvents, FiredInLine, LeavingLine, LinePressed},
        notify,
    },
    frame::frame_time::frame_length,
    story::Facts,
};
use bevy::prelude::*;
use greenroom_story::{LineText, MarkupSpan, Value};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// Seconds that `[pause/]` lasts, and the most that any pause does.
const USUAL_PAUSE: f32 = 0.5;
const LONGEST_PAUSE: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(|gone: On<Remove, CurrentLine>, mut commands: Commands| {
            commands
                .entity(gone.entity)
                .try_remove::<(Reveal, FiredInLine)>();
        })
        .add_observer(
            |mut press: On<LinePressed>, mut lines: Query<&mut Reveal>| {
                if let Ok(mut reveal) = lines.get_mut(press.conversation) {
                    press.event_mut().is_taken |= reveal.show_more();
                }
            },
        )
        .add_observer(|leaving: On<LeavingLine>, mut commands: Commands| {
            let LeavingLine(conversation) = *leaving;
            commands.queue(move |world: &mut World| leave_line(world, conversation));
        });
}

/// The typewriter, beside a conversation's [`CurrentLine`]: which page of the line is up, and how
/// much of it is showing. Positions are bytes of the whole line's text.
#[derive(Component, Debug, Clone)]
pub struct Reveal {
    turn: Turn,
    graphemes: Vec<Grapheme>,
    pages: Vec<Range<usize>>,
    page: usize,
    typed: usize,
    /// Seconds that have not been spent on a grapheme yet.
    credit: f32,
    is_instant: bool,
    /// Seconds that the page has been up, and that it has stayed since it was heard and read.
    pub(super) age: f32,
    pub(super) lingered: f32,
    /// The events still to fire, last first.
    pending: Vec<MarkupSpan>,
}

#[derive(Debug, Clone)]
struct Grapheme {
    end: usize,
    speed: f32,
    pause_before: f32,
}

impl Reveal {
    /// How far the line has been typed. It never splits a grapheme.
    pub fn shown(&self) -> usize {
        let last = self.typed.checked_sub(1);
        last.map_or(0, |last| self.graphemes[last].end)
    }

    /// The page that is up.
    pub fn page(&self) -> Range<usize> {
        self.pages[self.page].clone()
    }

    /// Whether no page follows this one.
    pub fn is_last_page(&self) -> bool {
        self.page + 1 == self.pages.len()
    }

    /// Whether all of this page is showing.
    pub fn is_page_complete(&self) -> bool {
        self.typed >= self.count_before(self.page().end)
    }

    /// Whether all of the last page is showing.
    pub fn is_complete(&self) -> bool {
        self.is_last_page() && self.is_page_complete()
    }

    /// Completes the page, or else turns it. False if the line has nothing more to show.
    fn show_more(&mut self) -> bool {
        if self.is_complete() {
            return false;
        }
        let turns = self.is_page_complete();
        if turns {
            self.page += 1;
            (self.credit, self.age, self.lingered) = (0.0, 0.0, 0.0);
        }
        if !turns || self.is_instant {
            self.complete_page();
        }
        true
    }

    pub(super) fn page_graphemes(&self) -> usize {
        self.count_before(self.page().end) - self.count_before(self.page().start)
    }

    fn count_before(&self, at: usize) -> usize {
        self.graphemes.partition_point(|each| each.end <= at)
    }

    fn complete_page(&mut self) {
        self.typed = self.count_before(self.page().end);
    }

    fn new(turn: Turn, line: &LineText, settings: &ReadingSettings, fired: &[String]) -> Self {
        let graphemes = line.text().grapheme_indices(true);
        let graphemes = graphemes.map(|(at, text)| Grapheme {
            end: at + text.len(),
            speed: 1.0,
            pause_before: 0.0,
        });
        let mut reveal = Self {
            turn,
            graphemes: graphemes.collect(),
            pages: settings.pages(line),
            page: 0,
            typed: 0,
            credit: 0.0,
            is_instant: settings.clamped().typing_speed.is_none(),
            age: 0.0,
            lingered: 0.0,
            pending: unfired(line, fired),
        };
        line.spans().iter().for_each(|span| reveal.obey(span));
        reveal
    }

    fn obey(&mut self, span: &MarkupSpan) {
        let covered = self.count_before(span.range().start)..self.count_before(span.range().end);
        let number = span.property(span.name()).and_then(Value::as_number);
        match (span.name(), number.map(|number| number as f32)) {
            ("pause", milliseconds) => {
                if let Some(next) = self.graphemes.get_mut(covered.start) {
                    let seconds = milliseconds.map_or(USUAL_PAUSE, |ms| ms / 1000.0);
                    next.pause_before += seconds.clamp(0.0, LONGEST_PAUSE);
                }
            }
            ("speed", Some(speed)) => {
                for grapheme in &mut self.graphemes[covered] {
                    grapheme.speed = speed.clamp(0.01, 1000.0);
                }
            }
            _ => {}
        }
    }

    /// Goes as far into this text as `before` was into another wording of it.
    fn catch_up(&mut self, before: &Self) {
        let typed = before.typed * self.graphemes.len();
        self.typed = typed.checked_div(before.graphemes.len()).unwrap_or(0);
        let shown = self.shown();
        self.page = self.pages.partition_point(|page| page.end < shown);
        self.age = before.age;
        if before.is_page_complete() {
            self.complete_page();
        }
    }

    fn type_for(&mut self, seconds: f32, speed: f32) {
        self.credit += seconds;
        while !self.is_page_complete() {
            let next = &self.graphemes[self.typed];
            let cost = next.pause_before + 1.0 / (speed * next.speed);
            if cost > self.credit {
                return;
            }
            self.credit -= cost;
            self.typed += 1;
        }
    }

    fn next_event(&mut self, up_to: usize, fired: &mut FiredInLine) -> Option<MarkupSpan> {
        let event = self.pending.pop_if(|event| event.range().start <= up_to)?;
        fired.0.extend(event_name(&event));
        Some(event)
    }
}

fn event_name(span: &MarkupSpan) -> Option<String> {
    let name = span.property("event").filter(|_| span.name() == "event");
    name.map(Value::to_string)
}

/// A line's events, last first, less one of each name in `fired`. Translations reorder them.
fn unfired(line: &LineText, fired: &[String]) -> Vec<MarkupSpan> {
    let mut fired = Vec::from_iter(fired);
    let mut events = Vec::new();
    for span in line.spans() {
        let Some(name) = event_name(span) else {
            continue;
        };
        match fired.iter().position(|other| **other == name) {
            Some(index) => drop(fired.swap_remove(index)),
            None => events.push(span.clone()),
        }
    }
    events.reverse();
    events
}

fn begin(
    shown: On<Insert, CurrentLine>,
    mut commands: Commands,
    mut lines: Query<(&CurrentLine, Option<&mut FiredEvents>)>,
    reveals: Query<(&Reveal, &FiredInLine)>,
    settings: Res<ReadingSettings>,
) {
    let Ok((line, earlier)) = lines.get_mut(shown.entity) else {
        return;
    };
    // A line that was edited or translated is not typed again.
    let before = (reveals.get(shown.entity).ok()).filter(|(it, _)| it.turn == line.turn);
    let mut fired = before.map(|(_, it)| it.0.clone()).unwrap_or_default();
    fired.extend(
        earlier
            .and_then(|mut it| it.take(line.id()))
            .unwrap_or_default(),
    );
    let mut reveal = Reveal::new(line.turn, line.marked_up(), &settings, &fired);
    before.inspect(|(before, _)| reveal.catch_up(before));
    if reveal.is_instant {
        reveal.complete_page();
    }
    commands
        .entity(shown.entity)
        .try_insert((reveal, FiredInLine(fired)));
}

pub(super) fn type_out(
    mut commands: Commands,
    mut lines: Query<(Entity, &mut Reveal, &mut FiredInLine), Without<Suspended>>,
    settings: Res<ReadingSettings>,
    time: Res<Time<Real>>,
) {
    let speed = settings.clamped().typing_speed;
    for (conversation, mut reveal, mut fired) in &mut lines {
        reveal.bypass_change_detection().is_instant = speed.is_none();
        match speed {
            _ if reveal.is_page_complete() => {}
            Some(speed) => reveal.type_for(frame_length(&time).as_secs_f32(), speed),
            None => reveal.complete_page(),
        }
        let shown = reveal.shown();
        while let Some(event) = reveal
            .bypass_change_detection()
            .next_event(shown, &mut fired)
        {
            commands.queue(move |world: &mut World| fire(world, conversation, event));
        }
    }
}

/// Fires the events of a line that is being left, however much of it was shown.
fn leave_line(world: &mut World, conversation: Entity) {
    let story = world.resource::<Facts>().state.story().clone();
    let Ok(mut scope) = world.get_entity_mut(conversation) else {
        return;
    };
    let parts = scope.get_components_mut::<(&CurrentLine, &mut Reveal, &mut FiredInLine)>();
    let Ok((line, mut reveal, mut fired)) = parts else {
        return debug!("{conversation} leaves a line that was never typed");
    };
    let rest = std::iter::from_fn(|| reveal.next_event(usize::MAX, &mut fired));
    let mut events = Vec::from_iter(rest);
    // What the game is told must not hang on a translator or a model having kept the markup.
    if line.marked_up().locale() != story.base_locale() || line.is_improvised() {
        let original = story.text(&line.source().as_written(), story.base_locale());
        events.extend(unfired(&original, &fired.0).into_iter().rev());
    }
    super::skip::note_read(world, conversation);
    for event in events {
        fire(world, conversation, event);
    }
}

fn fire(world: &mut World, conversation: Entity, markup: MarkupSpan) {
    notify(world, conversation, |talk, participants| LineEventReached {
        conversation,
        talk,
        participants,
        name: event_name(&markup).unwrap_or_default(),
        markup,
    });
}
