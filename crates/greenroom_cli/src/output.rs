//! Writing files and counting things, as every subcommand does.

use std::path::{Path, PathBuf};
use std::{fs, io};

use greenroom_import::Loaded;
use greenroom_story::{Diagnostic, DraftFile, write_whole};

use crate::failure::{Failure, Outcome, note};

/// Writes a file whole or not at all. An existing one keeps its permissions, and any link to it.
pub fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    write_whole(path, bytes).map_err(|error| unwritable(path, &error))
}

/// Writes all of these files or none, and makes their folders.
///
/// Only a kill can come between two of them. They take their places in order, so that a command
/// can choose one from which it can always be run again.
pub fn write_files(files: &[(PathBuf, Vec<u8>)]) -> Outcome {
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        make_folder_for(path)?;
        drafts.push(DraftFile::new(path, bytes).map_err(|error| unwritable(path, &error))?);
    }
    let mut replaced = Vec::new();
    for ((path, _), draft) in files.iter().zip(drafts) {
        let before = path.is_file().then(|| fs::read(path));
        if let Err(error) = draft.put_in_place() {
            replaced.into_iter().for_each(put_back);
            return Err(unwritable(path, &error));
        }
        replaced.push((path, before));
    }
    Ok(())
}

fn put_back((path, before): (&PathBuf, Option<io::Result<Vec<u8>>>)) {
    let undone = match before {
        Some(bytes) => bytes.and_then(|bytes| write_whole(path, &bytes)),
        None => fs::remove_file(path),
    };
    if let Err(error) = undone {
        note(format_args!(
            "`{}` was written, and cannot be put back as it was: {error}",
            path.display()
        ));
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Diagnostic::error("unwritable", format!("this file cannot be written: {error}"))
        .in_file(path.display().to_string())
        .with_remedy("check that its folder exists, that the disk has room, and that it is not read-only or locked")
        .into()
}

fn make_folder_for(path: &Path) -> Outcome {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| {
        let message = format!("the folder `{}` cannot be made: {error}", folder.display());
        Failure::new(
            message,
            "check that no file has that name, and that you may write there",
        )
    })
}

/// Refuses to write over a file that the story reads, or that is of a kind that only people write.
pub fn spare_the_story(loaded: &Loaded, out: &Path) -> Outcome {
    const SOURCES: [&str; 7] = [
        ".ink",
        ".twee",
        ".yarn",
        ".yarnproject",
        ".ron",
        ".ftl",
        ".lock.json",
    ];
    let Ok(target) = out.canonicalize() else {
        return Ok(());
    };
    let name = target.to_string_lossy().to_lowercase();
    let is_target = |file: &String| fs::canonicalize(file).is_ok_and(|it| it == target);
    if SOURCES.iter().any(|end| name.ends_with(end)) || loaded.origins.files.iter().any(is_target) {
        let message = format!(
            "`{}` is one of a story's own files; nothing was written",
            out.display()
        );
        return Err(Failure::new(message, "choose another `--out`"));
    }
    Ok(())
}

/// `1 line`, `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
