use std::{fs, io, path::Path};

use greenroom_story::{Diagnostic, decode_source, encode_like, write_whole};

use crate::{Waypoint, draft::EMPTY_FILE, write_waypoints};

/// [`write_waypoints`] on a file, which is made if it is missing and keeps its encoding.
///
/// # Errors
///
/// If the file cannot be read, understood or replaced. It is then as it was.
pub fn save_waypoints(path: &Path, waypoints: &[Waypoint]) -> Result<(), Diagnostic> {
    let name = path.display().to_string();
    let failed = |error: io::Error| {
        Diagnostic::error(
            "unwritable",
            format!("the waypoints cannot be saved: {error}"),
        )
        .in_file(&name)
        .with_remedy("check that the file's folder exists, and that it is not read-only")
    };
    let before = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let text = write_waypoints(&name, EMPTY_FILE, waypoints)?;
            return write_whole(path, text.as_bytes()).map_err(failed);
        }
        read => read.map_err(failed)?,
    };
    let text = write_waypoints(&name, &decode_source(&name, &before)?, waypoints)?;
    write_whole(path, &encode_like(&before, &text)).map_err(failed)
}
