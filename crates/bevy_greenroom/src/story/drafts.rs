//! Playing edits to a story's files before they are saved.

use bevy::{platform::collections::HashMap, prelude::*};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drafts>()
        .add_observer(|draft: On<DraftStoryFile>, drafts: Res<Drafts>| {
            let mut drafts = drafts.lock();
            let before = match draft.text.clone() {
                Some(text) => drafts.texts.insert(draft.path.clone(), text),
                None => drafts.texts.remove(&draft.path),
            };
            drafts.revision += u64::from(before != draft.text);
        });
}

/// Request: read the story again, with this text in place of one of its files. It is for tools,
/// and is answered by [`StoryChanged`](super::StoryChanged) as an edit on disk would be.
#[derive(Event, Debug, Clone)]
pub struct DraftStoryFile {
    path: String,
    text: Option<Arc<str>>,
}

impl DraftStoryFile {
    /// Uses `text` for the asset at `path`, which need not exist, until the draft is withdrawn.
    pub fn new(path: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        let (path, text) = (path.into(), Some(text.into()));
        Self { path, text }
    }

    /// Goes back to the file itself.
    pub fn withdraw(path: impl Into<String>) -> Self {
        let (path, text) = (path.into(), None);
        Self { path, text }
    }
}

/// Shared with the asset loader.
#[derive(Resource, Clone, Default)]
pub(super) struct Drafts(Arc<Mutex<DraftedFiles>>);

#[derive(Clone, Default)]
pub(super) struct DraftedFiles {
    texts: HashMap<String, Arc<str>>,
    pub(super) revision: u64,
}

impl DraftedFiles {
    pub(super) fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.texts.get(path).map(|text| text.as_bytes().to_vec())
    }
}

impl Drafts {
    fn lock(&self) -> MutexGuard<'_, DraftedFiles> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn now(&self) -> DraftedFiles {
        self.lock().clone()
    }

    pub(super) fn revision(&self) -> u64 {
        self.lock().revision
    }
}
