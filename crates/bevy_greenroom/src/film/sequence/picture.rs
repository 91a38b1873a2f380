//! What sequences want drawn over the game, apart from how it is drawn.

use super::{Cued, PlayingSequence, SequenceEnd, SequenceOrder};
use crate::{
    frame::frame_time::frame_length,
    story::{ActiveStory, TextLocale},
};
use bevy::prelude::*;
use greenroom_sequence::InputPolicy;

/// Seconds in which a fade or a letterbox that a sequence leaves behind goes away.
const CLEARING: f32 = 0.4;

/// What the sequences that are playing want drawn. The built-in UI draws it; a game may instead.
#[derive(Resource, Reflect, Debug, Clone, Default, PartialEq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct SequencePicture {
    /// How much of the picture is covered, from 0 to 1.
    pub fade: f32,
    /// What it is covered with.
    pub fade_color: Color,
    /// How far in the letterbox is, from 0 to 1.
    pub letterbox: f32,
    /// The caption, in the language being shown.
    pub caption: Option<String>,
    /// Whether a sequence has the player's controls, so that a busy sign should show.
    pub busy: bool,
    /// The sequence that the player may skip.
    pub skippable: Option<Entity>,
    /// How much of its time the skip button has been held for, from 0 to 1.
    pub skip_progress: f32,
    /// The name of that button.
    pub skip_button: String,
}

pub(super) fn compose(
    mut shown: ResMut<SequencePicture>,
    (order, sequences): (Res<SequenceOrder>, Query<(Entity, &PlayingSequence, &Cued)>),
    (active, locale): (Res<ActiveStory>, Res<TextLocale>),
    time: Res<Time<Real>>,
) {
    let before = &*shown;
    if order.0.is_empty()
        && before.fade + before.letterbox == 0.0
        && !before.busy
        && before.caption.is_none()
    {
        return;
    }
    let cleared = frame_length(&time).as_secs_f32() / CLEARING;
    let mut picture = SequencePicture {
        fade: 0.0,
        letterbox: 0.0,
        caption: None,
        busy: false,
        skippable: None,
        ..before.clone()
    };
    for (scope, playing, cued) in sequences.iter_many(&order.0) {
        let (playhead, sequence) = (playing.playhead(), playing.sequence());
        let has_input = sequence.input() != InputPolicy::Free;
        let mut fade = playhead.fade();
        if cued.end == Some(SequenceEnd::Skipped) && has_input {
            fade.amount = 1.0;
        }
        if fade.amount > picture.fade {
            picture.fade = fade.amount;
            picture.fade_color = Srgba::from_f32_array_no_alpha(fade.color).into();
        }
        picture.letterbox = picture.letterbox.max(playhead.letterbox());
        if let Some(key) = playhead.caption() {
            picture.caption = Some(locale.message(&active, key));
        }
        picture.busy |= has_input;
        if has_input && sequence.is_skippable() && cued.end.is_none() {
            picture.skippable = Some(scope);
        }
    }
    // Nothing vanishes in a frame, unless a sequence that is still playing says so.
    if !picture.busy {
        picture.fade = picture.fade.max(before.fade - cleared);
        picture.letterbox = picture.letterbox.max(before.letterbox - cleared);
    }
    shown.set_if_neq(picture);
}
