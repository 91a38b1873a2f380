//! What each press means, given what is on screen.

use super::{DialogueAction, buttons::Buttons, spend};
use crate::{
    conversation::talkable::{TalkTarget, TalkToNearest},
    conversation::{
        AdvanceLine, CurrentChoices, CurrentLine, PlayerConversation, Suspended,
        typing::{TextEntry, TypeOption},
    },
    frame::frame_time::frame_length,
    reading::{
        AcceptRoll, CurrentRoll, Navigate, OpenPanel, Panel, PressTaken, ReadingSettings, Reroll,
        Selection, SkipLines, Skipping, TogglePanel,
    },
};
use DialogueAction::*;
use bevy::prelude::*;

/// Seconds that the skip button is held for to skip to the next choice.
const HOLD_TO_SKIP: f32 = 0.5;
/// How far the stick leans before it points at anything.
const LEAST_AIM: f32 = 0.5;

fn aim(buttons: &Buttons) -> Vec2 {
    let stick = Some(buttons.axis(Aim)).filter(|stick| stick.length() >= LEAST_AIM);
    let key = buttons.first(&[(Left, Vec2::NEG_X), (Right, Vec2::X)]);
    stick.or(key.map(|(_, aim)| aim)).unwrap_or_default()
}

type Standing = (
    Option<&'static CurrentLine>,
    Option<(&'static CurrentChoices, &'static mut Selection)>,
    Option<&'static mut CurrentRoll>,
    Has<Skipping>,
    Has<Suspended>,
);

/// One press does one thing, whatever else its button is bound to.
pub(super) fn act(
    mut commands: Commands,
    buttons: Buttons,
    mut conversations: Query<Standing, With<PlayerConversation>>,
    (panels, entries): (Query<(), With<OpenPanel>>, Query<(), With<TextEntry>>),
    (target, mut taken): (Res<TalkTarget>, ResMut<PressTaken>),
    mut settings: ResMut<ReadingSettings>,
) {
    if taken.replace_if_neq(PressTaken(false)).is_some() {
        // A click on the last option must not also fire the player's gun.
        return spend(&mut commands, Advance);
    }
    let (commands, buttons) = (&mut commands, &buttons);
    let spent = match conversations.iter_mut().next() {
        _ if !panels.is_empty() => {
            toggle_panel(commands, buttons).or_else(|| navigate(commands, buttons))
        }
        None if target.get().is_some() && buttons.pressed(Talk) => {
            commands.trigger(TalkToNearest);
            Some(Talk)
        }
        None | Some((.., true)) => None,
        Some(_) if !entries.is_empty() => type_with(commands, buttons),
        Some(_) if buttons.pressed(Auto) => {
            settings.auto = !settings.auto;
            Some(Auto)
        }
        Some((line, menu, roll, is_skipping, _)) => {
            toggle_panel(commands, buttons).or_else(|| match (roll, menu, line) {
                _ if is_skipping => stop_skipping(commands, buttons),
                (Some(roll), ..) => answer_roll(commands, buttons, roll),
                (_, Some((choices, selection)), _) => choose(commands, buttons, choices, selection),
                (_, _, line) => read(commands, buttons, line?),
            })
        }
    };
    if let Some(spent) = spent {
        spend(commands, spent);
    }
}

type Spent = Option<DialogueAction>;

fn toggle_panel(commands: &mut Commands, buttons: &Buttons) -> Spent {
    let (action, panel) =
        buttons.first(&[(Backlog, Panel::Backlog), (Settings, Panel::Settings)])?;
    commands.trigger(TogglePanel(panel));
    Some(action)
}

fn navigate(commands: &mut Commands, buttons: &Buttons) -> Spent {
    let (action, step) = buttons.first(&[
        (Back, Navigate::Back),
        (Select, Navigate::Select),
        (Previous, Navigate::Up),
        (Next, Navigate::Down),
        (Left, Navigate::Left),
        (Right, Navigate::Right),
    ])?;
    commands.trigger(step);
    Some(action)
}

/// The keyboard belongs to the text field, and a gamepad works the keys on screen.
fn type_with(commands: &mut Commands, buttons: &Buttons) -> Spent {
    match buttons.is_key() {
        false => navigate(commands, buttons),
        true => [Select, Back].into_iter().find(|&it| buttons.pressed(it)),
    }
}

fn stop_skipping(commands: &mut Commands, buttons: &Buttons) -> Spent {
    let action = [Advance, Back, SkipRead]
        .into_iter()
        .find(|&a| buttons.pressed(a))?;
    commands.trigger(SkipLines::stop());
    Some(action)
}

fn read(commands: &mut Commands, buttons: &Buttons, line: &CurrentLine) -> Spent {
    let action = [Advance, Skip, SkipRead]
        .into_iter()
        .find(|&a| buttons.pressed(a))?;
    match action {
        Advance => commands.trigger(AdvanceLine::after_reveal(line.turn)),
        Skip => commands.trigger(AdvanceLine::new(line.turn)),
        _ => commands.trigger(SkipLines::read()),
    }
    Some(action)
}

fn answer_roll(commands: &mut Commands, buttons: &Buttons, mut roll: Mut<CurrentRoll>) -> Spent {
    let moves = [Previous, Next, Left, Right];
    if roll.rerolls_left > 0 && moves.into_iter().any(|action| buttons.pressed(action)) {
        roll.reroll_highlighted = !roll.reroll_highlighted;
    }
    let action = [Select, Advance]
        .into_iter()
        .find(|&a| buttons.pressed(a))?;
    match action == Select && roll.reroll_highlighted {
        true => commands.trigger(Reroll),
        false => commands.trigger(AcceptRoll),
    }
    Some(action)
}

fn choose(
    commands: &mut Commands,
    buttons: &Buttons,
    choices: &CurrentChoices,
    mut selection: Mut<Selection>,
) -> Spent {
    if buttons.pressed(Next) {
        selection.highlight_next(choices);
    } else if buttons.pressed(Previous) {
        selection.highlight_previous(choices);
    } else if buttons.pressed(Back) && selection.confirming().is_some() {
        selection.cancel();
        return Some(Back);
    } else if buttons.pressed(Type) {
        commands.trigger(TypeOption);
    }
    selection.bypass_change_detection().aim = aim(buttons);
    let numbered = (1..=9).map(Number).zip(choices.available());
    let numbered = numbered.map(|(action, (index, _))| (action, index));
    let mut ways = numbered.chain(selection.highlighted.map(|index| (Select, index)));
    let (action, index) = ways.find(|&(action, _)| buttons.pressed(action))?;
    commands.trigger(selection.press(choices, index)?);
    Some(action)
}

/// Seconds for which the skip button has been down in a conversation.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct SkipHeld(f32);

pub(super) fn hold_to_skip(
    mut commands: Commands,
    buttons: Buttons,
    talking: Query<(), (With<PlayerConversation>, Without<Suspended>)>,
    entries: Query<(), With<TextEntry>>,
    time: Res<Time<Real>>,
    mut held: ResMut<SkipHeld>,
) {
    let held = &mut **held;
    let before = *held;
    let is_reading = !talking.is_empty() && entries.is_empty();
    *held = match is_reading && buttons.is_down(Skip) {
        true => before + frame_length(&time).as_secs_f32(),
        false => 0.0,
    };
    if before < HOLD_TO_SKIP && *held >= HOLD_TO_SKIP {
        commands.trigger(SkipLines::to_choice());
    }
}

/// It takes no hold, so that the player keeps walking.
pub(super) fn reply_on_the_move(
    mut commands: Commands,
    buttons: Buttons,
    mut menus: Query<
        (
            &CurrentChoices,
            &mut Selection,
            &crate::conversation::Background,
        ),
        Without<Suspended>,
    >,
    held: Res<crate::hold::Held>,
) {
    for (choices, mut selection, background) in &mut menus {
        let mut numbered = (1..=9).zip(choices.available());
        if *background == crate::conversation::Background::Walking
            && !held.input
            && let Some((_, (index, _))) =
                numbered.find(|&(n, _)| buttons.pressed(Number(n)) || buttons.pressed(Reply(n)))
            && let Some(choose) = selection.press(choices, index)
        {
            commands.trigger(choose);
        }
    }
}
