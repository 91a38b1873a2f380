//! What scheduled characters do, for games to animate. Nobody outside the loaded areas sends any.

use bevy::prelude::*;
use greenroom_schedule::{ActivityName, AreaName, WaypointName};
use greenroom_story::SpeakerName;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AreaEntered>()
        .add_message::<AreaLeft>()
        .add_message::<ActorDeparted>()
        .add_message::<ActorArrived>()
        .add_message::<ActivityChanged>();
}

/// Notice: someone is now in a loaded area. They were just spawned, or came from another one.
#[derive(EntityEvent, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AreaEntered {
    /// Their entity.
    #[event_target]
    pub actor: Entity,
    /// Their name.
    pub name: SpeakerName,
    /// The area.
    pub area: AreaName,
}

/// Notice: someone is no longer in a loaded area. Observers get it just before any despawn.
#[derive(EntityEvent, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AreaLeft {
    /// Their entity.
    #[event_target]
    pub actor: Entity,
    /// Their name.
    pub name: SpeakerName,
    /// The area.
    pub area: AreaName,
}

/// Notice: someone set off, or turned towards somewhere else.
#[derive(EntityEvent, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActorDeparted {
    /// Their entity.
    #[event_target]
    pub actor: Entity,
    /// Their name.
    pub name: SpeakerName,
    /// The waypoint that they left, unless they were between two.
    pub from: Option<WaypointName>,
    /// Where they are going.
    pub to: WaypointName,
}

/// Notice: someone reached the waypoint that they were going to.
#[derive(EntityEvent, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActorArrived {
    /// Their entity.
    #[event_target]
    pub actor: Entity,
    /// Their name.
    pub name: SpeakerName,
    /// The waypoint.
    pub at: WaypointName,
}

/// Notice: someone began or ended an activity, or was spawned in the middle of one.
#[derive(EntityEvent, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActivityChanged {
    /// Their entity.
    #[event_target]
    pub actor: Entity,
    /// Their name.
    pub name: SpeakerName,
    /// What they do now.
    pub activity: Option<ActivityName>,
}
