//! What a conversation borrows from the game, and how the game keeps out of its way.
//!
//! The player's controls, the camera, the HUD and each speaker's routine are borrowed by a [`Hold`],
//! which is an entity that dies with its conversation. There is nothing to give back: a game only asks
//! what is held now.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn steer_player() {}
//! fn wander(free: Query<&mut Transform, (With<Actor>, Without<ActorHeld>)>) {}
//!
//! App::new().add_systems(Update, (steer_player.run_if(input_is_free), wander));
//! ```

pub use crate::hold::{
    ActorHeld, CameraHeld, Held, Hold, HoldPlugin, Hud, InputHeld, StoryCamera, camera_is_free,
    input_is_free,
};
