//! When Greenroom's systems run.

use bevy::{
    app::AnimationSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    input::InputSystems,
    prelude::*,
};

/// The steps of Greenroom's frame, in order.
///
/// The story moves in `PreUpdate`, so a game's `Update` and `FixedUpdate` systems see this frame's
/// line and holds without ordering themselves. A request made later is acted on next frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GreenroomSystems {
    /// `First`: gives back what the last frame borrowed, such as the camera's pose.
    Restore,
    /// `PreUpdate`: takes up loaded and edited stories.
    Load,
    /// `PreUpdate`: finds out how far sounds have really played, and which have ended.
    Hear,
    /// `PreUpdate`: works out who is near the player, and announces approaches.
    Sense,
    /// `PreUpdate`: turns button presses into requests.
    Input,
    /// `PreUpdate`: acts on requests, plays the story and sends the notices.
    Flow,
    /// `PreUpdate`: plays sequences, performers and sounds, and moves mouths.
    Perform,
    /// `PreUpdate`: derives [`Held`](crate::Held) and the hold markers from the holds alive.
    Holds,
    /// `PreUpdate`: the default mover carries out each [`MoveIntent`](crate::MoveIntent).
    Move,
    /// `Update`: draws the dialogue box.
    Present,
    /// `PostUpdate`: chooses the shot and writes the camera's `Projection`.
    Direct,
    /// `PostUpdate`: turns bodies and heads, on top of animation.
    Act,
    /// `PostUpdate`: writes the camera's `Transform`. A camera controller that runs in
    /// `PostUpdate` orders itself before this set.
    CameraPose,
}

/// The parts of [`GreenroomSystems::Perform`]. What each starts is heard in the same frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Cueing {
    Barks,
    Sequences,
    Speech,
    Performers,
    Mix,
    Play,
}

pub(crate) fn plugin(app: &mut App) {
    use {Cueing::*, GreenroomSystems::*};
    app.init_resource::<super::order::RequestQueue>()
        .init_resource::<super::frame_time::StoryPaused>()
        .configure_sets(First, Restore)
        .configure_sets(
            PreUpdate,
            (Load, Hear, Sense, Input, Flow, Perform, Holds, Move)
                .chain()
                .after(InputSystems),
        )
        .configure_sets(
            PreUpdate,
            (Barks, Sequences, Speech, Performers, Mix, Play)
                .chain()
                .in_set(Perform),
        )
        .configure_sets(Update, Present)
        .configure_sets(
            PostUpdate,
            (
                Direct.before(CameraUpdateSystems),
                Act.after(AnimationSystems),
                CameraPose
                    .before(TransformSystems::Propagate)
                    .before(VisibilitySystems::VisibilityPropagate),
            )
                .chain(),
        );
}
