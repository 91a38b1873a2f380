//! What applies to every stage, and to the camera that they borrow.

use bevy::prelude::*;
use std::time::Duration;

/// What applies to every stage.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn keep_the_walls(mut settings: ResMut<StagingSettings>) {
///     settings.cheats.walls = false;
/// }
/// ```
#[derive(Resource, Reflect, Debug, Clone)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct StagingSettings {
    /// Off, every conversation gets the plain box. It can be switched in mid-conversation.
    pub enabled: bool,
    /// Turns off camera moves and blends: the camera only cuts. `Expressive` actors move less.
    pub reduced_motion: bool,
    /// How long the camera takes to travel back to the game's.
    pub hand_back: Duration,
    /// Whether someone who is too badly placed for any shot may be shown as a double.
    pub doubles: bool,
    /// What a shot may leave out or move.
    pub cheats: StageCheats,
    /// Whether the director reads ahead to the next choice, and cuts to the shape of the scene.
    /// `None` does so when anyone who takes part is `Expressive`.
    pub reads_ahead: Option<bool>,
    /// Whether a conversation goes on in the plain box when its stage is despawned or disabled, as
    /// in a level that streams. Off, it ends with [`EndReason::StageGone`](crate::EndReason::StageGone).
    pub outlasts_stage: bool,
}

impl Default for StagingSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            reduced_motion: false,
            hand_back: Duration::from_millis(900),
            doubles: true,
            cheats: StageCheats::ALL,
            reads_ahead: None,
            outlasts_stage: false,
        }
    }
}

/// The ways in which a shot may differ from the world. Each is only drawn, from one cut to the next.
///
/// [`AlwaysInShot`](crate::AlwaysInShot) protects one entity from all of them.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct StageCheats {
    /// Leave out the person next to the lens, for a clean shot of the other.
    pub near_actor: bool,
    /// Leave out an actor who takes no part and is in the way.
    pub bystanders: bool,
    /// Leave out a post or a piece of furniture. Its shadow stays.
    pub props: bool,
    /// Film from behind a wall, and draw nothing nearer than the room.
    pub walls: bool,
    /// Show doubles further apart, for people who hide each other. It needs
    /// [`StagingSettings::doubles`].
    pub spacing: bool,
}

impl StageCheats {
    /// Every cheat.
    pub const ALL: Self = Self::each(true);
    /// No cheat.
    pub const NONE: Self = Self::each(false);

    const fn each(allowed: bool) -> Self {
        Self {
            near_actor: allowed,
            bystanders: allowed,
            props: allowed,
            walls: allowed,
            spacing: allowed,
        }
    }

    pub(crate) fn for_director(self) -> greenroom_framing::Cheats {
        let mut cheats = greenroom_framing::Cheats::NONE;
        (cheats.near_actor, cheats.bystanders) = (self.near_actor, self.bystanders);
        (cheats.props, cheats.walls, cheats.spacing) = (self.props, self.walls, self.spacing);
        cheats
    }
}
