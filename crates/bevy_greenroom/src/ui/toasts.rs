//! Short notes across the screen from the box: captions, summaries, and who will remember.

use super::{
    access,
    arrow::{self, Arrow},
    icons,
    look::{Look, Weight},
    theme::skin::{Edge, Part},
};
use crate::{
    conversation::{PlayerConversation, Remembered},
    frame::frame_time::StoryTime,
    reading::{LinesSkipped, OpenPanel},
};
use bevy::{ecs::system::SystemParam, prelude::*};

const MOST_AT_ONCE: usize = 3;
/// Seconds beyond its reading time that a note stays, because the eye is elsewhere.
const TIME_TO_NOTICE: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|skipped: On<LinesSkipped>, mut toasts: Toasts| {
        toasts.show(icons::TO_END, skipped.summary.clone(), 0.0, None);
    })
    .add_observer(note_remembered)
    .add_observer(caption);
}

fn note_remembered(
    remembered: On<Remembered>,
    players: Query<(), With<PlayerConversation>>,
    mut toasts: Toasts,
) {
    if toasts.look.settings.remember_notices && players.contains(remembered.conversation) {
        let name = [("name", remembered.name.as_str().into())];
        toasts.show(
            icons::WARNING,
            toasts.look.phrase("will-remember", &name),
            0.0,
            None,
        );
    }
}

fn caption(sound: On<crate::audio::sound::SoundCaptioned>, mut toasts: Toasts) {
    if toasts.look.settings.captions {
        let text = toasts
            .look
            .phrase("caption", &[("text", sound.text.as_str().into())]);
        let look = &toasts.look;
        let points = look.theme.skin.is_version_2 && look.settings.speaker_arrow;
        let arrow = sound.source.filter(|_| points).map(|target| Arrow {
            target,
            last_heard: sound.position,
        });
        toasts.show(icons::SOUND, text, sound.duration.as_secs_f32(), arrow);
    }
}

#[derive(Component)]
struct Stack;

#[derive(Component)]
pub(super) struct Toast {
    text: String,
    /// What its arrow points at.
    source: Option<Entity>,
    seconds_left: f32,
}

#[derive(SystemParam)]
struct Toasts<'w, 's> {
    commands: Commands<'w, 's>,
    look: Res<'w, Look>,
    stacks: Query<'w, 's, (Entity, Option<&'static Children>), With<Stack>>,
    toasts: Query<'w, 's, &'static mut Toast>,
}

impl Toasts<'_, '_> {
    fn show(&mut self, icon: icons::Icon, text: String, at_least: f32, arrow: Option<Arrow>) {
        let look = &*self.look;
        let reading = text.chars().count() as f32 / look.settings.reading_pace;
        let seconds_left = at_least.max(reading + TIME_TO_NOTICE);
        let source = arrow.as_ref().map(|arrow| arrow.target);
        let mut shown = self.toasts.iter_mut();
        if let Some(mut same) = shown.find(|it| it.text == text && it.source == source) {
            same.seconds_left = seconds_left;
            return;
        }
        let stack = match self.stacks.iter().next() {
            Some((stack, Some(shown))) if shown.len() >= MOST_AT_ONCE => {
                self.commands.entity(shown[0]).try_despawn();
                stack
            }
            Some((stack, _)) => stack,
            None => self.commands.spawn_empty().id(),
        };
        // The theme may have moved it since the last note.
        self.commands.entity(stack).insert(placed_stack(look));
        let node = Node {
            max_width: look.unit(look.panel_size().x),
            padding: UiRect::axes(look.unit(0.8), look.unit(0.35)),
            border_radius: BorderRadius::all(look.unit(look.theme.corner_radius)),
            ..look.row(0.5)
        };
        let mut note = self.commands.spawn((
            (Name::new("Note"), Part::Note),
            node,
            look.background(),
            access::spoken(&text),
            children![
                look.icon(icon, look.em(0.85), look.theme.accent),
                look.text(&text, Weight::Regular, 0.9, look.theme.text),
            ],
            Toast {
                text,
                source,
                seconds_left,
            },
            ChildOf(stack),
        ));
        if let Some(arrow) = arrow {
            let arrow = (Name::new("Sound arrow"), arrow);
            note.with_children(|note| arrow::spawn(note, look, look.theme.accent, arrow));
        }
    }
}

fn placed_stack(look: &Look) -> impl Bundle {
    let (top, bottom) = match look.layout().edge {
        Edge::Bottom => (look.unit(0.8), auto()),
        // Above the talk prompt.
        Edge::Top => (auto(), look.unit(3.4 + 1.6 * look.settings.text_scale)),
    };
    let node = Node {
        top,
        bottom,
        flex_direction: FlexDirection::Column,
        row_gap: look.unit(0.3),
        ..look.floating(px(0), px(0))
    };
    (Name::new("Notes"), Stack, GlobalZIndex(101), node)
}

pub(super) fn expire(
    mut commands: Commands,
    mut toasts: Query<(Entity, &mut Toast)>,
    panels: Query<(), With<OpenPanel>>,
    time: StoryTime,
) {
    for (entity, mut toast) in toasts.iter_mut().filter(|_| panels.is_empty()) {
        toast.seconds_left -= time.passed().as_secs_f32();
        if toast.seconds_left <= 0.0 {
            commands.entity(entity).try_despawn();
        }
    }
}
