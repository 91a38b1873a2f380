//! Bevy alone, to measure Greenroom's share of a download against.

use bevy::prelude::*;

fn main() {
    App::new().add_plugins(DefaultPlugins).run();
}
