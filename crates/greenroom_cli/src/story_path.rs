//! The PATH argument that the subcommands share.

use std::path::PathBuf;

use greenroom_import::{Loaded, StoryLoader};
use greenroom_story::Diagnostics;

use crate::failure::{Outcome, note};

#[derive(clap::Args)]
pub struct StoryPath {
    /// A story file (.story.ron), a source (.yarn, .yarnproject, .ink, .flow.ron, a Twine story, an articy export) or a folder.
    pub path: PathBuf,
}

impl StoryPath {
    /// Loads the story and shows nothing.
    pub fn try_load(&self) -> Result<Loaded, Diagnostics> {
        let mut loader = StoryLoader::from_path(&self.path);
        crate::schedules::declare(&mut loader);
        loader.finish()
    }

    /// Loads the story, and shows its warnings on standard error.
    pub fn load(&self) -> Outcome<Loaded> {
        let loaded = self.try_load()?;
        if !loaded.warnings.is_empty() {
            note(format_args!("{}\n", loaded.warnings));
        }
        Ok(loaded)
    }
}
