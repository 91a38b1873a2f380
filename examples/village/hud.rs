//! The goal, the help, short notes, and the keys for looking behind the scenes.

use crate::{touch::UsesTouch, words::Words};
use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_greenroom::prelude::*;
use leafwing_input_manager::prelude::*;

/// The goal that follows from each fact. The last whose fact is true is shown.
const GOALS: [(&str, &str); 8] = [
    ("met_baker", "goal-smith"),
    ("knows_clapper", "goal-elder"),
    ("hester_refused", "goal-inn"),
    ("knows_sender", "goal-bakehouse"),
    ("has_letter", "goal-letter"),
    ("decided", "goal-dusk"),
    ("fair_night", "goal-fair"),
    ("fair_begun", "goal-none"),
];

/// Each key, by its name or by a message that names it, and what it does.
const KEYS: [(&str, &str); 13] = [
    ("H", "help-help"),
    ("WASD", "help-walk"),
    ("help-arrows", "help-look"),
    ("E", "help-talk"),
    ("O", "help-settings"),
    ("L", "help-backlog"),
    ("T", "help-hurry"),
    ("R", "help-rain"),
    ("F1", "help-editor"),
    ("F2", "help-stages"),
    ("F3", "help-gizmos"),
    ("F5", "help-save"),
    ("F9", "help-load"),
];

/// What a touch screen gets in place of the keys.
const BUTTONS: [(HudButton, &str); 3] = [
    (HudButton::Settings, "help-settings"),
    (HudButton::Save, "help-save"),
    (HudButton::Load, "help-load"),
];

pub fn plugin(app: &mut App) {
    app.insert_resource(HelpIsOpen(true))
        .add_message::<HudButton>()
        .add_observer(show_note)
        .add_systems(
            Update,
            (
                (open_panels.run_if(input_is_free), show_hud).chain(),
                expire_notes,
                switch_help
                    .run_if(input_just_pressed(KeyCode::KeyH))
                    .run_if(is_not_typing),
                switch_stages.run_if(input_just_pressed(KeyCode::F2)),
                show_stages.run_if(input_just_pressed(KeyCode::F3)),
            ),
        );
}

/// While the player types, letters are no shortcuts.
pub fn is_not_typing(entries: Query<(), With<bevy_greenroom::TextEntry>>) -> bool {
    entries.is_empty()
}

#[derive(Resource)]
struct HelpIsOpen(bool);

/// The corner of the screen, and the goal and the time that it shows.
#[derive(Component, PartialEq)]
struct Corner(&'static str, String);

/// A button, and the message that it has been pressed.
#[derive(Component, Message, Clone, Copy, PartialEq)]
#[require(Button)]
pub enum HudButton {
    Settings,
    Save,
    Load,
}

/// The top of the screen, with its children at one end.
fn top_bar(words: &Words, align_items: AlignItems) -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: vw(100),
        padding: UiRect::all(vmin(2)),
        flex_direction: FlexDirection::Column,
        row_gap: words.em(0.4),
        align_items,
        ..words.row()
    }
}

fn show_hud(
    mut commands: Commands,
    words: Words,
    (facts, clock, is_open): (Res<Facts>, Res<WorldClock>, Res<HelpIsOpen>),
    touch: Res<UsesTouch>,
    shown: Option<Single<(Entity, &Corner)>>,
) {
    if !words.are_loaded() {
        return;
    }
    let reached = GOALS.iter().rfind(|(fact, _)| facts.is(fact));
    let goal = reached.map_or("goal-baker", |(_, goal)| goal);
    let now = clock.now().time_of_day();
    let time = format!("{:02}:{:02}", now.hour(), now.minute() / 10 * 10);
    let corner = Corner(goal, time.clone());
    if let Some(&(entity, old)) = shown.as_deref() {
        if *old == corner && !words.is_changed() && !is_open.is_changed() && !touch.is_changed() {
            return;
        }
        commands.entity(entity).despawn();
    }
    let time = words.text(time, 1.1, words.theme.accent);
    let goal = words.text(words.message(goal), 1.1, words.theme.text);
    let keys = &KEYS[..if is_open.0 { KEYS.len() } else { 1 }];
    // `Hud` hides it during conversations and sequences.
    commands
        .spawn((Name::new("Corner"), corner, Hud))
        .insert(top_bar(&words, AlignItems::Start))
        .with_child((
            words.panel(0.5),
            children![(words.row(), children![time, goal])],
        ))
        .with_children(|corner| {
            if touch.0 {
                let label = |key| words.text(words.message(key), 1.5, words.theme.text);
                let mut row = corner.spawn(words.row());
                for (button, key) in BUTTONS {
                    row.with_child((button, words.panel(0.9), children![label(key)]));
                }
                corner.spawn((words.panel(0.4), children![label("help-drag")]));
                return;
            }
            let mut help = corner.spawn((HudButton::Settings, words.panel(0.4)));
            // A browser has no editor.
            let works = |key: &str| key != "F1" || !cfg!(target_arch = "wasm32");
            for (key, message) in keys.iter().filter(|(key, _)| works(key)) {
                help.with_child(words.key(key, message, 0.9));
            }
        });
}

fn switch_help(mut is_open: ResMut<HelpIsOpen>) {
    is_open.0 = !is_open.0;
}

/// In a conversation the box has these buttons. Outside one, they are the game's to bind.
fn open_panels(
    mut commands: Commands,
    actions: Single<&ActionState<DialogueAction>>,
    buttons: Query<(&HudButton, &Interaction), Changed<Interaction>>,
) {
    let pressed = buttons.iter().find(|it| *it.1 == Interaction::Pressed);
    let pressed = pressed.map(|(&button, _)| button);
    if let Some(button) = pressed {
        commands.write_message(button);
    }
    if pressed == Some(HudButton::Settings) || actions.just_pressed(&DialogueAction::Settings) {
        commands.trigger(TogglePanel(Panel::Settings));
    } else if actions.just_pressed(&DialogueAction::Backlog) {
        commands.trigger(TogglePanel(Panel::Backlog));
    }
}

fn switch_stages(mut commands: Commands, mut settings: ResMut<StagingSettings>) {
    settings.enabled = !settings.enabled;
    commands.trigger(ShowNote(match settings.enabled {
        true => "note-stages-on",
        false => "note-stages-off",
    }));
}

fn show_stages(mut gizmos: ResMut<GizmoConfigStore>) {
    let (config, _) = gizmos.config_mut::<StageGizmos>();
    config.enabled = !config.enabled;
}

/// Request: show this message for a moment, in a conversation too.
#[derive(Event)]
pub struct ShowNote(pub &'static str);

#[derive(Component)]
struct Note(Timer);

fn show_note(
    note: On<ShowNote>,
    mut commands: Commands,
    words: Words,
    shown: Query<Entity, With<Note>>,
) {
    for earlier in &shown {
        commands.entity(earlier).despawn();
    }
    let text = words.text(words.message(note.0), 1.2, words.theme.accent);
    commands.spawn((
        (Name::new("Note"), GlobalZIndex(103)),
        Note(Timer::from_seconds(2.5, TimerMode::Once)),
        top_bar(&words, AlignItems::End),
        children![(words.panel(0.5), children![text])],
    ));
}

fn expire_notes(mut commands: Commands, mut notes: Query<(Entity, &mut Note)>, time: Res<Time>) {
    for (entity, mut note) in &mut notes {
        if note.0.tick(time.delta()).is_finished() {
            commands.entity(entity).try_despawn();
        }
    }
}
