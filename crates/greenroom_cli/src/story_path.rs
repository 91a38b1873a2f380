//! The PATH argument that the subcommands share.

use std::path::PathBuf;

use greenroom_import::{Loaded, StoryLoader};
use greenroom_story::{Diagnostic, Diagnostics};

use crate::failure::{Outcome, note};

#[derive(clap::Args)]
pub struct StoryPath {
    /// A story file (.story.ron), a source (.yarn, .yarnproject, .ink, .flow.ron, a Twine story, an articy export), a pack (.greenroom) or a folder.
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

    /// As `load`, for a subcommand that a pack cannot serve.
    pub fn load_sources(&self) -> Outcome<Loaded> {
        let loaded = self.load()?;
        match loaded.story.is_packed() {
            true => Err(self.needs_sources().into()),
            false => Ok(loaded),
        }
    }

    pub fn needs_sources(&self) -> Diagnostic {
        let message = "this command works on the scripts, comments and Fluent files of a story, \
                       which a pack does not keep";
        Diagnostic::error("packed", message)
            .in_file(self.path.display().to_string())
            .with_remedy("name the story file that it was packed from")
    }
}
