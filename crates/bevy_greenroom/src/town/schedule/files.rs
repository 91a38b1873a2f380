//! The schedule files that a story lists.

use crate::story::{ActiveStory, Checked, StoryFiles};
use greenroom_import::{Loaded, SourceFile};
use greenroom_schedule::Schedules;
use greenroom_story::{Diagnostics, Story};
use std::sync::Arc;

pub(super) struct ScheduleFiles {
    pub(super) schedules: Arc<Schedules>,
    paths: Vec<String>,
}

impl StoryFiles for ScheduleFiles {
    fn take(loaded: &mut Loaded) -> Vec<SourceFile> {
        std::mem::take(&mut loaded.schedules)
    }

    fn compile(
        story: &Arc<Story>,
        files: &[SourceFile],
        mut findings: Diagnostics,
    ) -> Checked<Self> {
        match Schedules::compile(story, files.iter().map(|file| (&*file.path, &*file.text))) {
            Ok(schedules) => {
                findings.extend(schedules.warnings().clone());
                let paths = files.iter().map(|file| file.path.clone()).collect();
                let schedules = Arc::new(schedules);
                Ok((Self { schedules, paths }, findings))
            }
            Err(errors) => Err(errors.into_iter().chain(findings).collect()),
        }
    }
}

impl ActiveStory {
    /// The asset paths of the story's schedule files, in its own asset source.
    pub fn schedule_paths(&self) -> &[String] {
        (self.compiled::<ScheduleFiles>()).map_or(&[], |files| &files.paths)
    }
}
