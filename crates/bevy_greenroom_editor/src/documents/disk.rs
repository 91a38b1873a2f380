//! Reading and saving documents.

use super::{Document, Documents};
use greenroom_story::{Diagnostic, decode_source, encode_like, write_whole};
use std::{
    fs, io,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

/// Whether a save may replace a file that changed on disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Overwrite {
    Never,
    Agreed,
}

impl Documents {
    fn on_disk(&self, path: &str) -> Result<PathBuf, Diagnostic> {
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if Path::new(path).components().all(stays_inside) && !path.contains("://") {
            return Ok(self.folder.join(path));
        }
        let error = Diagnostic::error("unreadable", "this file is not in the assets folder");
        Err(error.in_file(path).with_remedy("move it there to edit it"))
    }

    fn bytes(&self, path: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        match fs::read(self.on_disk(path)?) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.unreadable(path, error)),
        }
    }

    fn unreadable(&self, path: &str, error: io::Error) -> Diagnostic {
        let folder = self.folder.display();
        Diagnostic::error("unreadable", format!("this file cannot be read: {error}"))
            .in_file(path)
            .with_remedy(format!("check that it is in {folder}"))
    }

    pub(super) fn read(&self, path: &str, template: Option<&str>) -> Result<Document, Diagnostic> {
        let bytes = self.bytes(path)?;
        let text: Arc<str> = match (&bytes, template) {
            (Some(bytes), _) => decode_source(path, bytes)?.into(),
            (None, Some(template)) => template.into(),
            (None, None) => return Err(self.unreadable(path, io::ErrorKind::NotFound.into())),
        };
        Ok(Document {
            saved: text.clone(),
            text,
            bytes,
        })
    }

    fn changed_on_disk(&self, path: &str) -> bool {
        let now = self.bytes(path).ok().zip(self.open.get(path));
        now.is_some_and(|(bytes, document)| bytes != document.bytes)
    }

    /// The unsaved files that something else has written to, or deleted, since they were read.
    pub(crate) fn conflicts(&self) -> Vec<String> {
        let paths = self.unsaved().map(|(path, _)| path.to_owned());
        paths.filter(|path| self.changed_on_disk(path)).collect()
    }

    /// Writes one file, whole or not at all, in the encoding that it had.
    pub(crate) fn save(&mut self, path: &str, overwrite: Overwrite) -> Result<(), Diagnostic> {
        let (file, found) = (self.on_disk(path)?, self.bytes(path)?);
        let Some(document) = self.open.get_mut(path) else {
            return Ok(());
        };
        if found != document.bytes && overwrite == Overwrite::Never {
            let error = Diagnostic::error("changed-on-disk", "this file has changed on disk");
            let remedy = "save again, and choose which version to keep";
            return Err(error.in_file(path).with_remedy(remedy));
        }
        let before = document.bytes.as_deref().unwrap_or_default();
        let bytes = encode_like(before, &document.text);
        let made = file.parent().map_or(Ok(()), fs::create_dir_all);
        (made.and_then(|()| write_whole(&file, &bytes))).map_err(|error| {
            Diagnostic::error("unwritable", format!("this file cannot be saved: {error}"))
                .in_file(path)
                .with_remedy("make it and its folder writable, then save again")
        })?;
        (document.saved, document.bytes) = (document.text.clone(), Some(bytes));
        self.in_gesture = false;
        self.revision += 1;
        Ok(())
    }

    /// Gives up the edits to a file for what is on disk. Undo brings them back.
    pub(crate) fn take_from_disk(&mut self, path: &str) -> Result<(), Diagnostic> {
        let found = self.read(path, None)?;
        self.end_gesture();
        let label = format!("Take {path} from the disk");
        self.edit(&label, path, |_| Ok(found.text.to_string()))?;
        self.open.insert(path.to_owned(), found);
        self.revision += 1;
        Ok(())
    }

    /// Takes up what others have written to files that have no edits here.
    pub(crate) fn follow_disk(&mut self) {
        let clean = self.open.iter().filter(|(_, open)| !open.is_unsaved());
        let changed = clean.filter(|(path, _)| self.changed_on_disk(path));
        for path in Vec::from_iter(changed.map(|(path, _)| path.clone())) {
            let Ok(found) = self.read(&path, None) else {
                continue;
            };
            // Undoing to a text from before their change would take it away unasked.
            for steps in [&mut self.done, &mut self.undone] {
                let last = steps.iter().rposition(|it| it.texts.contains_key(&path));
                steps.drain(..last.map_or(0, |last| last + 1));
            }
            self.open.insert(path, found);
            self.revision += 1;
        }
    }
}
