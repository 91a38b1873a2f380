//! `greenroom check --against`: what a patch does to the saves that players have.

use std::path::Path;
use std::sync::Arc;

use greenroom_import::SourceFile;
use greenroom_sequence::{Playhead, Sequences};
use greenroom_story::{Diagnostic, Diagnostics, Story};

use crate::story_path::StoryPath;

pub fn findings(story: &Arc<Story>, sequences: &[SourceFile], old: &Path) -> Diagnostics {
    let path = old.to_owned();
    match (StoryPath { path }).try_load() {
        Ok(old) => {
            let old_story = Arc::new(old.story);
            let mut findings = story.check_against(&old_story);
            let both = compile(&old_story, &old.sequences).zip(compile(story, sequences));
            findings.extend(both.iter().flat_map(|(old, new)| lost_sequences(old, new)));
            findings
        }
        Err(findings) => {
            let message = "the story to check against does not load, for the reasons that follow";
            let error = Diagnostic::error("against", message)
                .in_file(old.display().to_string())
                .with_remedy("give `--against` the story as it was shipped");
            let errors = findings.into_iter().filter(Diagnostic::is_error);
            [error].into_iter().chain(errors).collect()
        }
    }
}

/// Mistakes in the new ones have been reported, and old ones with mistakes never played.
fn compile(story: &Story, files: &[SourceFile]) -> Option<Sequences> {
    let files = files.iter().map(|file| (&*file.path, &*file.text));
    Some(Sequences::compile(story, files).ok()?.0)
}

fn lost_sequences(old: &Sequences, new: &Sequences) -> Vec<Diagnostic> {
    let gone = old.iter().filter(|it| new.get(it.name()).is_none());
    let warn = |gone: &Arc<greenroom_sequence::Sequence>| {
        let fate = match new.likest(&Playhead::new(gone.clone()).save()) {
            Some(now) => format!("a save made during it goes on in `{}`", now.name()),
            None => "a save made during it may miss its remaining events".into(),
        };
        let message = format!("the sequence `{}` is gone; {fate}", gone.name());
        Diagnostic::warning("sequence-gone", message)
            .in_file(gone.path())
            .with_remedy("if that is not right, keep its old name")
    };
    gone.map(warn).collect()
}
