//! Where a player's saves and settings are kept.

use std::{
    io,
    path::{Path, PathBuf},
};

/// A text file of the player's, such as a save or their settings: on disk, or on the web in the
/// browser's local storage, under its path.
///
/// ```no_run
/// # use bevy_greenroom::saves::PlayerFile;
/// let can_continue = PlayerFile::new("tallow/quick.save").exists();
/// PlayerFile::new("tallow/settings.json").write(r#"{"music": 0.5}"#)?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct PlayerFile(PathBuf);

impl PlayerFile {
    /// The file that [`SaveStory::to_file`](super::SaveStory::to_file) would write for this path.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Whether there is such a file.
    pub fn exists(&self) -> bool {
        store::exists(&self.0)
    }

    /// Its text. The error's kind is `NotFound` if there is no such file.
    pub fn read(&self) -> io::Result<String> {
        store::read(&self.0)
    }

    /// Makes or replaces it, whole or not at all. The error's kind is `StorageFull` if there is no
    /// room, and `PermissionDenied` if the player's browser blocks storage.
    pub fn write(&self, text: &str) -> io::Result<()> {
        store::write(&self.0, text)
    }

    /// Deletes it.
    pub fn remove(&self) -> io::Result<()> {
        store::remove(&self.0)
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod store {
    use super::*;
    use std::fs;
    pub(super) use std::fs::{read_to_string as read, remove_file as remove};

    pub(super) fn exists(path: &Path) -> bool {
        path.is_file()
    }

    pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        greenroom_story::write_whole(path, text.as_bytes())
    }
}

#[cfg(target_arch = "wasm32")]
mod store {
    use super::*;
    use io::ErrorKind::{NotFound, PermissionDenied, StorageFull};
    use web_sys::{
        DomException, Storage,
        wasm_bindgen::{JsCast, JsValue},
    };

    fn blocked() -> io::Error {
        let why = "the browser blocks this page's storage; allow its cookies and site data";
        io::Error::new(PermissionDenied, why)
    }

    fn refusal(error: JsValue) -> io::Error {
        let why = "the browser's storage for this site is full; delete a save";
        match error.dyn_ref::<DomException>() {
            Some(it) if it.name() == "QuotaExceededError" => io::Error::new(StorageFull, why),
            _ => blocked(),
        }
    }

    fn storage() -> io::Result<Storage> {
        let storage = web_sys::window().and_then(|it| it.local_storage().ok()?);
        storage.ok_or_else(blocked)
    }

    pub(super) fn exists(path: &Path) -> bool {
        read(path).is_ok()
    }

    pub(super) fn read(path: &Path) -> io::Result<String> {
        let text = storage()?.get_item(&path.to_string_lossy());
        let absent = || io::Error::new(NotFound, "it is not in the browser's storage");
        text.map_err(refusal)?.ok_or_else(absent)
    }

    pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
        (storage()?.set_item(&path.to_string_lossy(), text)).map_err(refusal)
    }

    pub(super) fn remove(path: &Path) -> io::Result<()> {
        read(path)?;
        (storage()?.remove_item(&path.to_string_lossy())).map_err(refusal)
    }
}
