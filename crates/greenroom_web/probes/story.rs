//! Bevy and Greenroom. It draws nothing, and loads the story that follows `#` in its address.

use bevy::prelude::*;
use bevy_greenroom::prelude::*;

fn main() {
    let hash = web_sys::window().and_then(|it| it.location().hash().ok());
    let story = hash.unwrap_or_default().replace('#', "");
    App::new()
        .add_plugins((DefaultPlugins, GreenroomPlugins::new(story)))
        .add_observer(|changed: On<StoryChanged>| info!("the story: {:?}", *changed))
        .run();
}
