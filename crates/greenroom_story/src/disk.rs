//! Writing a file so that a crash or a full disk cannot leave half of it.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// Makes or replaces a file, whole or not at all. A link is followed, and permissions are kept.
///
/// # Errors
///
/// If the file is read-only or its folder cannot be written to. It is then as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    DraftFile::new(path, bytes)?.put_in_place()
}

/// A file's new content, on the disk beside it. Dropping it leaves the file as it was.
#[derive(Debug)]
pub struct DraftFile<'a> {
    path: PathBuf,
    bytes: &'a [u8],
    /// A pipe, a device or a link to nothing has no content to lose, and must not be replaced.
    beside: Option<TempPath>,
}

impl<'a> DraftFile<'a> {
    /// Does all of the writing that a full disk can stop.
    ///
    /// # Errors
    ///
    /// If the file is read-only or a folder, or its folder cannot be written to.
    pub fn new(path: &Path, bytes: &'a [u8]) -> io::Result<Self> {
        let (path, permissions) = match fs::metadata(path) {
            Ok(old) if old.is_file() => (path.canonicalize()?, Some(old.permissions())),
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Err(_) if !path.is_symlink() => (std::path::absolute(path)?, None),
            _ => {
                return Ok(Self {
                    path: path.into(),
                    bytes,
                    beside: None,
                });
            }
        };
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            let kind = io::ErrorKind::PermissionDenied;
            return Err(io::Error::new(kind, "it is read-only"));
        }
        // A temporary file is private by default, which a new asset should not be.
        let create = |draft: &Path| fs::File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        draft.as_file().sync_all()?;
        let beside = Some(draft.into_temp_path());
        Ok(Self {
            path,
            bytes,
            beside,
        })
    }

    /// Replaces the file, in one step.
    ///
    /// # Errors
    ///
    /// If another program has it locked.
    pub fn put_in_place(self) -> io::Result<()> {
        let Some(draft) = self.beside else {
            return fs::write(self.path, self.bytes);
        };
        draft.persist(&self.path)?;
        // This makes the new name last, where folders can be opened at all.
        let folder = self.path.parent().unwrap_or(&self.path);
        let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
