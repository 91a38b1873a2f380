//! What differs in a browser. Saves and settings do not: see `PlayerFile`.

use bevy::asset::{AssetMetaCheck, AssetPlugin};

/// `cargo xtask web` packs the story.
pub const STORY: &str = "village/village.greenroom";

/// Bevy would ask the host for a `.meta` file beside each asset.
pub fn assets() -> AssetPlugin {
    AssetPlugin {
        meta_check: AssetMetaCheck::Never,
        ..Default::default()
    }
}

/// The page's address as a command line: `?locale=de&no-stages` is `--locale=de --no-stages`.
pub fn arguments() -> Option<Vec<String>> {
    let address = web_sys::window()?.location();
    let query = web_sys::UrlSearchParams::new_with_str(&address.search().ok()?).ok()?;
    let mut names = vec!["locale", "theme", "no-stages", "verbose"];
    // Anywhere else, a link could send what the player types to a stranger's server.
    if address.hostname().ok()? == "127.0.0.1" {
        names.extend(["model", "model-name", "model-wait"]);
    }
    let options = names.into_iter().filter_map(|name| {
        Some(match &*query.get(name)? {
            "" => format!("--{name}"),
            value => format!("--{name}={value}"),
        })
    });
    Some(["village".into()].into_iter().chain(options).collect())
}
