//! Writing a file so that a crash or a full disk cannot leave half of it.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Makes or replaces a file, whole or not at all. A link is followed, and permissions are kept.
///
/// # Errors
///
/// If the file is read-only or its folder cannot be written to. It is then as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = match fs::metadata(path) {
        Ok(old) if old.is_file() => (path.canonicalize()?, Some(old.permissions())),
        Err(_) if !path.is_symlink() => (std::path::absolute(path)?, None),
        // A pipe, a device or a link to nothing has no content to lose, and must not be replaced.
        _ => return fs::write(path, bytes),
    };
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        let kind = io::ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "it is read-only"));
    }
    let folder = path.parent().unwrap_or(&path);
    // A temporary file is private by default, which a new asset should not be.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    draft.write_all(bytes)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // This makes the new name last, where folders can be opened at all.
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
