//! The sequence files that a story lists.

use crate::story::{ActiveStory, Checked, StoryFiles};
use greenroom_import::{Loaded, SourceFile};
use greenroom_sequence::Sequences;
use greenroom_story::{Diagnostics, Story};
use std::sync::Arc;

impl StoryFiles for Sequences {
    fn take(loaded: &mut Loaded) -> Vec<SourceFile> {
        std::mem::take(&mut loaded.sequences)
    }

    fn compile(
        story: &Arc<Story>,
        files: &[SourceFile],
        mut findings: Diagnostics,
    ) -> Checked<Self> {
        match Sequences::compile(story, files.iter().map(|file| (&*file.path, &*file.text))) {
            Ok((sequences, warnings)) => {
                findings.extend(warnings);
                Ok((sequences, findings))
            }
            Err(errors) => {
                findings.extend(errors);
                Err(findings)
            }
        }
    }
}

impl ActiveStory {
    /// The story's sequences.
    pub fn sequences(&self) -> Option<&Sequences> {
        self.compiled()
    }
}
