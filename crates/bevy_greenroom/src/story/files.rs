//! The kinds of file, other than dialogue, that a story lists. A feature registers its own.

use bevy::prelude::*;
use greenroom_import::{Loaded, SourceFile};
use greenroom_story::{Diagnostics, Story};
use std::{
    any::Any,
    sync::{Arc, Mutex, PoisonError},
};

/// A value with all the findings so far, or those findings alone if one is an error.
pub(crate) type Checked<T> = Result<(T, Diagnostics), Diagnostics>;

pub(super) type Compiled = Arc<dyn Any + Send + Sync>;

/// What a feature makes of its files. An error in them rejects the story.
#[cfg(any(feature = "schedule", feature = "sequence"))]
pub(crate) trait StoryFiles: Sized + Send + Sync + 'static {
    /// Takes the files that are this feature's.
    fn take(loaded: &mut Loaded) -> Vec<SourceFile>;

    /// Checks them against the story, adding to its `findings`.
    fn compile(story: &Arc<Story>, files: &[SourceFile], findings: Diagnostics) -> Checked<Self>;
}

/// Compiles `F` with every story, for `ActiveStory::compiled` to give.
#[cfg(any(feature = "schedule", feature = "sequence"))]
pub(crate) fn add_story_files<F: StoryFiles>(app: &mut App) {
    let kind = FileKind {
        take: F::take,
        compile: |story, files, findings| {
            let (compiled, findings) = F::compile(story, files, findings)?;
            Ok((Arc::new(compiled), findings))
        },
    };
    let kinds = app.world_mut().get_resource_or_init::<FileKinds>().clone();
    let mut kinds = kinds.0.lock().unwrap_or_else(PoisonError::into_inner);
    kinds.push(kind);
}

#[derive(Clone, Copy)]
pub(super) struct FileKind {
    pub(super) take: fn(&mut Loaded) -> Vec<SourceFile>,
    pub(super) compile: fn(&Arc<Story>, &[SourceFile], Diagnostics) -> Checked<Compiled>,
}

/// Shared with the asset loader.
#[derive(Resource, Clone, Default)]
pub(super) struct FileKinds(Arc<Mutex<Vec<FileKind>>>);

impl FileKinds {
    pub(super) fn all(&self) -> Vec<FileKind> {
        let kinds = self.0.lock();
        kinds.unwrap_or_else(PoisonError::into_inner).clone()
    }
}
