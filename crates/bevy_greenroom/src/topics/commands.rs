//! Letting the story call the game.
//!
//! A *command* makes something happen, and a *function* answers a question. Each is an ordinary
//! system, registered by name through [`StoryAppExt`]. The story waits for a *blocking* command until
//! its task entity is despawned.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! #[derive(Resource, Default)]
//! struct Purse(u32);
//!
//! // <<if coins() >= 2>> <<pay 2>> <<endif>>
//! App::new()
//!     .init_resource::<Purse>()
//!     .add_story_function("coins", |purse: Res<Purse>| purse.0)
//!     .add_story_command("pay", |In(call): In<CommandCall<u32>>, mut purse: ResMut<Purse>| {
//!         purse.0 = purse.0.saturating_sub(call.args);
//!     });
//! ```

pub use crate::conversation::bindings::{
    Argument, ArgumentContext, Arguments, BlockingCall, CommandCall, FunctionInput, FunctionOutput,
    StoryAppExt,
};
pub use crate::conversation::{ActionReached, SavedTask};
