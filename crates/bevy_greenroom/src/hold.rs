//! What conversations borrow from the game.
//!
//! A hold is a child entity of its scope, so it dies with it. Everything here is derived from the
//! holds that are alive; nothing is ever released by a call.

mod cursor;

use crate::{
    actor::PlayerActor,
    frame::{
        frame_time::StoryTime,
        overlay::{self, Overlay, Whole},
        sets::GreenroomSystems,
    },
};
use bevy::prelude::*;
use std::time::Duration;

/// Derives [`Held`] and the hold markers, frees the cursor and hides the HUD.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct HoldPlugin;

impl Plugin for HoldPlugin {
    fn build(&self, app: &mut App) {
        overlay::plugin::<Whole<Visibility>>(app);
        app.init_resource::<Held>()
            .register_type::<StoryCamera>()
            .register_type::<Hud>()
            .add_systems(
                PreUpdate,
                (expire_scopes, derive_held, mark_held)
                    .chain()
                    .in_set(GreenroomSystems::Holds),
            )
            .add_systems(
                PostUpdate,
                (hide_hud, cursor::free_cursor)
                    .after(GreenroomSystems::Act)
                    .before(GreenroomSystems::CameraPose),
            );
    }
}

/// One thing that is borrowed for as long as this entity lives.
///
/// Conversations spawn theirs as children. A game may spawn its own, for a menu or a cutscene:
/// overlapping holds count, and the thing is free when the last is gone.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn open_inventory(In(menu): In<Entity>, mut commands: Commands) {
///     commands.spawn((Hold::Input, ChildOf(menu)));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[component(immutable)]
#[non_exhaustive]
pub enum Hold {
    /// The player's controls: see [`input_is_free`] and [`InputHeld`].
    Input,
    /// The cursor grab: the cursor is shown and let go.
    Cursor,
    /// The [`StoryCamera`]: see [`camera_is_free`] and [`CameraHeld`].
    Camera,
    /// The HUD: entities marked [`Hud`] are hidden.
    Hud,
    /// An actor's routine: see [`ActorHeld`].
    Actor(Entity),
}

/// What is held this frame.
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Held {
    /// The player's controls.
    pub input: bool,
    /// The cursor grab.
    pub cursor: bool,
    /// The camera.
    pub camera: bool,
    /// The HUD.
    pub hud: bool,
}

/// Run condition: the player's controls are the game's.
pub fn input_is_free(held: Res<Held>) -> bool {
    !held.input
}

/// Run condition: the picture on screen is the game's own camera's.
pub fn camera_is_free(held: Res<Held>) -> bool {
    !held.camera
}

/// Marks the camera that stages drive. The game's controller may keep running on it.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_camera(mut commands: Commands) {
///     commands.spawn((Camera3d::default(), StoryCamera));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct StoryCamera;

/// Marks UI that is hidden, with its children, while the player is talking.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn hide_while_talking(In(minimap): In<Entity>, mut commands: Commands) {
///     commands.entity(minimap).insert(Hud);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Visibility)]
pub struct Hud;

/// On the [`PlayerActor`] while input is held.
#[derive(Component, Reflect, Debug, Default)]
#[type_path = "bevy_greenroom"]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct InputHeld;

/// On the [`StoryCamera`] while the camera is held.
#[derive(Component, Reflect, Debug, Default)]
#[type_path = "bevy_greenroom"]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct CameraHeld;

/// On an actor who is held. Movement systems filter on `Without<ActorHeld>`.
#[derive(Component, Reflect, Debug, Default)]
#[type_path = "bevy_greenroom"]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct ActorHeld;

/// Ends a scope after a while.
#[derive(Component)]
pub(crate) struct TimeLimit(pub(crate) Duration);

/// Gives `scope` a hold.
pub(crate) fn hold(scope: Entity, hold: Hold) -> impl Bundle {
    (Name::new("Hold"), hold, ChildOf(scope))
}

fn expire_scopes(
    mut commands: Commands,
    mut scopes: Query<(Entity, &mut TimeLimit)>,
    time: StoryTime,
) {
    for (scope, mut limit) in &mut scopes {
        limit.0 = limit.0.saturating_sub(time.passed());
        if limit.0.is_zero() {
            commands.entity(scope).try_despawn();
        }
    }
}

fn derive_held(mut held: ResMut<Held>, holds: Query<&Hold>) {
    let any = |kind| holds.iter().any(|&hold| hold == kind);
    let has_changed = held.set_if_neq(Held {
        input: any(Hold::Input),
        cursor: any(Hold::Cursor),
        camera: any(Hold::Camera),
        hud: any(Hold::Hud),
    });
    if has_changed {
        debug!("now {:?}", *held);
    }
}

fn mark_held(
    mut commands: Commands,
    held: Res<Held>,
    holds: Query<&Hold>,
    (players, cameras): (
        Query<Entity, With<PlayerActor>>,
        Query<Entity, With<StoryCamera>>,
    ),
    with_input: Query<Entity, With<InputHeld>>,
    with_camera: Query<Entity, With<CameraHeld>>,
    with_actor: Query<Entity, With<ActorHeld>>,
) {
    let players = || players.iter().filter(|_| held.input);
    let cameras = || cameras.iter().filter(|_| held.camera);
    let actors = || {
        holds.iter().filter_map(|hold| match hold {
            Hold::Actor(actor) => Some(*actor),
            _ => None,
        })
    };
    sync_marker(&mut commands, players, &with_input);
    sync_marker(&mut commands, cameras, &with_camera);
    sync_marker(&mut commands, actors, &with_actor);
}

/// Puts `M` on exactly the `wanted` entities.
fn sync_marker<M: Component + Default, I: Iterator<Item = Entity>>(
    commands: &mut Commands,
    wanted: impl Fn() -> I,
    marked: &Query<Entity, With<M>>,
) {
    for entity in wanted().filter(|&entity| !marked.contains(entity)) {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_insert(M::default());
        }
    }
    for entity in marked {
        if !wanted().any(|wanted| wanted == entity) {
            commands.entity(entity).try_remove::<M>();
        }
    }
}

fn hide_hud(
    held: Res<Held>,
    mut overlay: ResMut<Overlay<Whole<Visibility>>>,
    mut huds: Query<(Entity, &mut Visibility), With<Hud>>,
) {
    if held.hud {
        for (entity, mut visibility) in &mut huds {
            overlay.set(entity, &mut visibility, Visibility::Hidden);
        }
    }
}
