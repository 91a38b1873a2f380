//! Speech bubbles, for barks and for conversations in the background.

mod placing;

pub(super) use placing::place;

use super::{
    access,
    look::{Look, Weight},
    page::Page,
    theme::skin::Part,
};
use crate::{
    conversation::{Background, Conversation, CurrentChoices, CurrentLine, SpokenLine},
    reading::{Reveal, Selection},
    town::bark::Barking,
};
use bevy::prelude::*;
use std::ops::Range;

/// The size of a bubble's text beside the box's.
const TEXT_SIZE: f32 = 0.85;
/// The side of the square whose corner is the tail, in units.
const TAIL: f32 = 0.6;

/// A speech bubble's node.
#[derive(Component, Debug)]
pub struct SpeechBubble {
    source: Entity,
    actor: Option<Entity>,
    words: String,
    is_menu: bool,
    /// Older bubbles keep their place, and newer ones move.
    serial: u64,
    tail: Entity,
}

impl SpeechBubble {
    /// The bark or the conversation that it shows.
    pub fn source(&self) -> Entity {
        self.source
    }

    /// Who it hangs over. A voice with no actor has its bubble at the top of the screen.
    pub fn actor(&self) -> Option<Entity> {
        self.actor
    }
}

/// The bar that shows the time left to reply in this conversation.
#[derive(Component)]
pub(super) struct ReplyTimer(Entity);

type Aside = (
    Entity,
    &'static Conversation,
    &'static Background,
    Option<(&'static CurrentLine, &'static Reveal)>,
    Option<&'static CurrentChoices>,
);

/// What one bubble should show.
struct Wanted<'a> {
    source: Entity,
    actor: Option<Entity>,
    words: &'a str,
    content: Content<'a>,
}

enum Content<'a> {
    /// These bytes of a line.
    Line(&'a SpokenLine, Range<usize>),
    Replies(&'a CurrentChoices),
}

impl<'a> Wanted<'a> {
    fn line(source: Entity, line: &'a SpokenLine, page: Option<Range<usize>>) -> Self {
        let page = page.filter(|page| line.text().get(page.clone()).is_some());
        let words = page
            .clone()
            .map_or(line.text(), |page| line.text()[page].trim());
        Self {
            source,
            actor: line.actor(),
            words,
            content: Content::Line(line, page.unwrap_or(0..line.text().len())),
        }
    }

    fn is(&self, bubble: &SpeechBubble) -> bool {
        let is_menu = matches!(self.content, Content::Replies(_));
        (self.source, self.actor, self.words, is_menu)
            == (
                bubble.source,
                bubble.actor,
                bubble.words.as_str(),
                bubble.is_menu,
            )
    }
}

pub(super) fn rebuild(
    mut commands: Commands,
    look: Res<Look>,
    (barks, conversations): (Query<(Entity, &Barking)>, Query<Aside>),
    bubbles: Query<(Entity, &SpeechBubble)>,
    offered: Query<(), Changed<CurrentChoices>>,
    speakers: placing::Speakers,
    mut serial: Local<u64>,
) {
    let barked = barks
        .iter()
        .map(|(bark, it)| Wanted::line(bark, it.line(), None));
    let mut wanted = Vec::from_iter(barked);
    for (source, conversation, background, line, choices) in &conversations {
        if !speakers.is_within_earshot(conversation) {
            continue;
        }
        if let Some((line, reveal)) = line {
            wanted.push(Wanted::line(source, line, Some(reveal.page())));
        } else if let Some(choices) = choices.filter(|_| *background == Background::Walking) {
            wanted.extend(
                choices
                    .prompt
                    .iter()
                    .map(|line| Wanted::line(source, line, None)),
            );
            let actor = conversation.participants().entities().next();
            wanted.push(Wanted {
                source,
                actor,
                words: "",
                content: Content::Replies(choices),
            });
        }
    }
    for (entity, bubble) in &bubbles {
        let is_stale = look.is_changed() || (bubble.is_menu && offered.contains(bubble.source));
        match wanted.iter().position(|wanted| wanted.is(bubble)) {
            Some(place) if !is_stale => drop(wanted.remove(place)),
            _ => commands.entity(entity).try_despawn(),
        }
    }
    for wanted in wanted {
        *serial += 1;
        spawn(&mut commands, &look, &wanted, *serial);
    }
}

fn spawn(commands: &mut Commands, look: &Look, wanted: &Wanted, serial: u64) {
    let (theme, border) = (&look.theme, look.unit(0.07));
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        top: px(0),
        padding: UiRect::axes(look.unit(0.65), look.unit(0.4)),
        border: UiRect::all(border),
        border_radius: BorderRadius::all(look.unit(theme.corner_radius * 0.8)),
        ..look.column(0.05)
    };
    let style = (node, look.background(), look.outline(), GlobalZIndex(90));
    let bubble = commands
        .spawn((
            Name::new("Speech bubble"),
            Part::Bubble,
            style,
            Visibility::Hidden,
        ))
        .id();
    let tail = Node {
        position_type: PositionType::Absolute,
        left: percent(50),
        bottom: look.unit(-TAIL / 2.0 - 0.03),
        margin: UiRect::left(look.unit(-TAIL / 2.0)),
        width: look.unit(TAIL),
        height: look.unit(TAIL),
        border: UiRect {
            right: border,
            bottom: border,
            ..default()
        },
        ..default()
    };
    let turned = UiTransform::from_rotation(Rot2::degrees(45.0));
    let tail = commands
        .spawn((
            tail,
            (turned, Part::BubbleTail),
            look.background(),
            look.outline(),
            ChildOf(bubble),
        ))
        .id();
    match &wanted.content {
        Content::Line(line, bytes) => {
            let plate = line
                .speaker()
                .and_then(|name| theme.speakers.get(name.as_str())?.color);
            if let Some(name) = line.speaker_name() {
                let name = look.text(
                    name,
                    Weight::Bold,
                    TEXT_SIZE * 0.8,
                    plate.unwrap_or(theme.accent),
                );
                commands.spawn((name, wrapping(look), ChildOf(bubble)));
            }
            let (line, mut words) = (line.marked_up(), None);
            let page = Page {
                bytes: bytes.clone(),
                ..Page::whole(line, TEXT_SIZE, theme.text)
            };
            commands.entity(bubble).with_children(|bubble| {
                // Bubbles of version 1 show no markup.
                words = Some(match theme.skin.is_version_2 && !line.spans().is_empty() {
                    true => page.spawn(bubble, look, look.column(0.0)),
                    false => {
                        let (locale, color) = (line.locale(), theme.text);
                        let plain =
                            look.text_in(locale, wanted.words, Weight::Regular, TEXT_SIZE, color);
                        bubble.spawn(plain).id()
                    }
                });
            });
            if let Some(words) = words {
                commands
                    .entity(words)
                    .insert((wrapping(look), access::spoken(page.spoken(look))));
            }
        }
        Content::Replies(choices) => spawn_replies(commands, look, choices, wanted.source, bubble),
    }
    commands.entity(bubble).insert(SpeechBubble {
        source: wanted.source,
        actor: wanted.actor,
        words: wanted.words.to_owned(),
        is_menu: matches!(wanted.content, Content::Replies(_)),
        serial,
        tail,
    });
}

/// The limit is on the text, because layout takes the height of a bubble with a `max_width` of its
/// own from text that has not wrapped yet.
fn wrapping(look: &Look) -> Node {
    let widest = (15.0 * look.settings.text_scale).min(look.window().x * 0.8);
    Node {
        max_width: look.unit(widest - 1.4),
        ..default()
    }
}

fn spawn_replies(
    commands: &mut Commands,
    look: &Look,
    choices: &CurrentChoices,
    source: Entity,
    bubble: Entity,
) {
    let theme = &look.theme;
    for (number, (_, choice)) in (1..).zip(choices.available()) {
        // One text, because layout mismeasures text that wraps in a row of no fixed width.
        let reply = format!("{number}. {}", choice.text());
        let locale = choice.marked_up().locale();
        let words = look.text_in(locale, &reply, Weight::Regular, TEXT_SIZE, theme.accent);
        commands.spawn((
            words,
            wrapping(look),
            access::spoken(reply),
            ChildOf(bubble),
        ));
    }
    let bar = Node {
        height: look.unit(0.14),
        margin: UiRect::top(look.unit(0.25)),
        ..default()
    };
    commands.spawn((
        bar,
        BackgroundColor(theme.accent),
        ReplyTimer(source),
        ChildOf(bubble),
    ));
}

pub(super) fn run_timer(
    mut bars: Query<(&ReplyTimer, &mut UiTransform)>,
    selections: Query<&Selection>,
) {
    for (timer, mut transform) in &mut bars {
        let left = selections.get(timer.0).ok().and_then(Selection::time_left);
        transform.scale.x = left.unwrap_or(1.0);
    }
}
