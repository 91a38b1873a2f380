//! Picking an option on purpose, and in time.

use super::ReadingSettings;
use crate::{
    conversation::{ChooseOption, CurrentChoices, PlayerConversation, Suspended},
    frame::frame_time::frame_length,
};
use bevy::prelude::*;
use greenroom_story::LineId;

/// Seconds for which new choices ignore presses, so that hurrying through lines picks nothing.
const DEAD_WINDOW: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin).add_observer(
        |gone: On<Remove, CurrentChoices>, mut commands: Commands| {
            commands.entity(gone.entity).try_remove::<Selection>();
        },
    );
}

/// Beside a conversation's [`CurrentChoices`]: the option that a press would take, and the time
/// that is left.
#[derive(Component, Reflect, Debug, Clone, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Selection {
    /// An index into [`CurrentChoices::options`]. Nothing is highlighted at first, so that the
    /// button that advances lines cannot pick an option by accident.
    pub highlighted: Option<usize>,
    /// Where the stick points, with up positive, for a box that lays options out on a wheel.
    pub aim: Vec2,
    confirming: Option<usize>,
    age: f32,
    /// The fraction of the time to answer that has gone, while a timer runs.
    spent: Option<f32>,
    #[reflect(ignore)]
    options: Vec<LineId>,
    /// The listed options as a box has arranged them, if not as they were written.
    pub(crate) order: Vec<usize>,
}

impl Selection {
    /// Whether the choices, or the request to confirm, have been up long enough for a press to be
    /// meant for them.
    pub fn accepts_presses(&self) -> bool {
        self.age >= DEAD_WINDOW
    }

    /// The weighty option that has been pressed once, and is taken if it is pressed again.
    pub fn confirming(&self) -> Option<usize> {
        self.confirming
            .filter(|_| self.confirming == self.highlighted)
    }

    /// What is left of the time to answer, from 1 down to 0. `None` if no timer runs.
    pub fn time_left(&self) -> Option<f32> {
        self.spent.map(|spent| (1.0 - spent).max(0.0))
    }

    /// What a press on an option comes to: a request to trigger, unless the press came too soon,
    /// or the option is weighty and now waits to be confirmed.
    #[must_use = "trigger the request"]
    pub fn press(&mut self, choices: &CurrentChoices, index: usize) -> Option<ChooseOption> {
        let option = choices.options.get(index)?;
        if !option.available {
            return None;
        }
        if !self.accepts_presses() {
            // Mashing keeps the window shut.
            self.age = 0.0;
            return None;
        }
        if option.is_weighty() && self.confirming() != Some(index) {
            (self.highlighted, self.confirming, self.age) = (Some(index), Some(index), 0.0);
            return None;
        }
        Some(ChooseOption::new(choices.turn, index))
    }

    /// Highlights the next option that is listed, wrapping round.
    pub fn highlight_next(&mut self, choices: &CurrentChoices) {
        self.highlight_after(self.arranged(choices).into_iter());
    }

    /// Highlights the previous option that is listed, wrapping round.
    pub fn highlight_previous(&mut self, choices: &CurrentChoices) {
        self.highlight_after(self.arranged(choices).into_iter().rev());
    }

    /// Every option, with whether it is listed.
    fn arranged(&self, choices: &CurrentChoices) -> Vec<(usize, bool)> {
        let mut all = Vec::from_iter((0..choices.options.len()).map(|index| (index, false)));
        choices.listed().for_each(|(index, _)| all[index].1 = true);
        all.sort_by_key(|(index, _)| self.order.iter().position(|it| it == index));
        all
    }

    fn highlight_after(&mut self, all: impl Iterator<Item = (usize, bool)> + Clone) {
        let from_here = all.clone().skip_while(|it| Some(it.0) != self.highlighted);
        let next = from_here.skip(1).chain(all).find(|it| it.1);
        self.highlighted = next.map(|it| it.0);
    }

    /// Highlights an option, safe from the press that led to it.
    #[cfg(feature = "improvise")]
    pub(crate) fn offer(&mut self, index: usize) {
        (self.highlighted, self.confirming, self.age) = (Some(index), None, 0.0);
    }

    /// Withdraws the request to confirm.
    pub fn cancel(&mut self) {
        self.confirming = None;
    }
}

fn begin(
    offered: On<Insert, CurrentChoices>,
    mut commands: Commands,
    menus: Query<(&CurrentChoices, Option<&Selection>)>,
) {
    let Ok((choices, before)) = menus.get(offered.entity) else {
        return;
    };
    let options = Vec::from_iter(choices.options.iter().map(|option| option.id().clone()));
    // A change of language neither moves the highlight nor winds the timer back.
    let same = before.filter(|before| before.options == options).cloned();
    let selection = same.unwrap_or(Selection {
        options,
        ..default()
    });
    commands.entity(offered.entity).try_insert(selection);
}

type Choosing = (
    &'static mut Selection,
    &'static CurrentChoices,
    Has<PlayerConversation>,
);

pub(super) fn count_down(
    mut commands: Commands,
    mut menus: Query<Choosing, Without<Suspended>>,
    settings: Res<ReadingSettings>,
    time: Res<Time<Real>>,
) {
    let seconds = frame_length(&time).as_secs_f32();
    for (mut selection, choices, has_player) in &mut menus {
        let selection = selection.bypass_change_detection();
        selection.age += seconds;
        selection.confirming = selection.confirming();
        // In the background nobody may be there to answer, so the timer cannot be off.
        let scale = settings.clamped().timer_scale;
        let scale = scale.or((!has_player).then_some(1.0));
        let Some(((silence, allowed), scale)) = choices.silence.zip(scale) else {
            selection.spent = None;
            continue;
        };
        *selection.spent.get_or_insert(0.0) += seconds / (allowed.as_secs_f32() * scale);
        if selection.time_left() == Some(0.0) {
            commands.trigger(ChooseOption::new(choices.turn, silence));
        }
    }
}
