//! Little Tallow, the example village. Walk with WASD, and talk with E.

mod camera;
mod cast;
mod clock;
mod curtain;
mod doors;
mod editor;
mod gossip;
mod hud;
mod improvising;
mod lamps;
mod markers;
mod models;
mod pause;
mod player;
mod plot;
mod rain;
mod saves;
mod settings;
mod sky;
#[path = "../shared/stills.rs"]
mod stills;
mod touch;
mod tour;
#[cfg(target_arch = "wasm32")]
mod web;
mod words;
mod world;

use bevy::{log::LogPlugin, prelude::*, window::WindowResolution};
use bevy_greenroom::prelude::*;
use clap::Parser;
use std::path::PathBuf;
#[cfg(target_arch = "wasm32")]
use web::STORY;

#[cfg(not(target_arch = "wasm32"))]
const STORY: &str = "village/village.story.ron";

/// Little Tallow, Greenroom's example village.
#[derive(Parser)]
struct Options {
    /// Play a scripted walk, saving its pictures and tour.jsonl in this folder
    #[arg(long, value_name = "DIR")]
    tour: Option<PathBuf>,
    #[command(flatten)]
    tour_options: tour::TourOptions,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = stills::parse_size)]
    size: UVec2,
    /// The language, such as en
    #[arg(long)]
    locale: Option<Locale>,
    /// The look of the dialogue box
    #[arg(long, value_parser = ["plain", "cinema", "quest", "novel"])]
    theme: Option<String>,
    /// Start with the editor open, as F1 does
    #[arg(long, conflicts_with = "tour")]
    editor: bool,
    /// Start with the stages off, as F2 leaves them
    #[arg(long)]
    no_stages: bool,
    /// Log what Greenroom does
    #[arg(long)]
    verbose: bool,
    #[command(flatten)]
    model: improvising::ModelOptions,
}

fn main() -> AppExit {
    #[cfg(not(target_arch = "wasm32"))]
    let options = Options::parse();
    #[cfg(target_arch = "wasm32")]
    let options = Options::try_parse_from(web::arguments().unwrap_or_default())
        .expect("the page's address has a mistake");
    let window = Window {
        title: "Little Tallow".into(),
        resolution: WindowResolution::new(options.size.x, options.size.y),
        ..default()
    };
    let engine = DefaultPlugins.set(WindowPlugin {
        primary_window: Some(window),
        ..default()
    });
    let mut log = LogPlugin::default();
    if options.verbose {
        log.filter += ",bevy_greenroom=debug";
    }
    let engine = engine.set(log);
    #[cfg(target_arch = "wasm32")]
    let engine = engine.set(web::assets());

    let mut app = App::new();
    match options.model.improvising() {
        Ok(model) => model.into_iter().for_each(|it| _ = app.insert_resource(it)),
        Err(error) => {
            eprintln!("error: {error}");
            return AppExit::error();
        }
    }
    match options.tour {
        Some(folder) => match tour::Tour::new(folder, options.tour_options) {
            Ok(tour) => tour.install(&mut app, engine),
            Err(error) => {
                eprintln!("error: {error}");
                return AppExit::error();
            }
        },
        None => drop(app.add_plugins((engine, settings::plugin))),
    }
    app.add_plugins(GreenroomPlugins::new(STORY));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(editor::plugin(options.editor));
    app
        // The place.
        .add_plugins((world::plugin, doors::plugin, curtain::plugin, clock::plugin))
        .add_plugins((models::plugin, sky::plugin, rain::plugin, lamps::plugin))
        // The people.
        .add_plugins((player::plugin, touch::plugin, camera::plugin, cast::plugin))
        .add_plugins((gossip::plugin, markers::plugin))
        // The game.
        .add_plugins((plot::plugin, hud::plugin, pause::plugin, saves::plugin));
    settings::offer_themes(&mut app, options.theme);
    if options.locale.is_some() {
        app.insert_resource(TextLocale(options.locale));
    }
    app.world_mut().resource_mut::<StagingSettings>().enabled = !options.no_stages;
    app.run()
}
