//! Drives a [`StoryLoader`] from the file system, or from files in memory.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use greenroom_story::{Diagnostics, limits};

use super::{Loaded, Request, StoryLoader, packed, paths};

/// Loads a story file, a source file, a pack or a folder from the file system.
///
/// # Errors
/// Every finding, if any is an error.
pub fn load_path(path: impl AsRef<Path>) -> Result<Loaded, Diagnostics> {
    StoryLoader::from_path(path).finish()
}

/// Loads `root` from these paths and their contents, which may be text or bytes.
///
/// # Errors
/// Every finding, if any is an error.
pub fn load_files(
    root: &str,
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
) -> Result<Loaded, Diagnostics> {
    StoryLoader::from_files(root, files).finish()
}

impl StoryLoader {
    /// A loader that has read all it needs from the file system. Declare the game's facts and
    /// functions, and finish it.
    pub fn from_path(path: impl AsRef<Path>) -> Self {
        Self::from_path_with(path.as_ref(), &[])
    }

    /// As [`from_path`](Self::from_path), with these contents in place of those files'. A tool can
    /// check its edits this way before it writes them.
    pub fn from_path_with(path: &Path, drafts: &[(&Path, &[u8])]) -> Self {
        let is_folder = path.is_dir() && !path.ends_with("/");
        let mut loader = Self::new(&format!(
            "{}{}",
            path.display(),
            if is_folder { "/" } else { "" }
        ));
        loader.supply_with_drafts(drafts);
        loader
    }

    /// Answers every request from the file system.
    pub fn supply_from_disk(&mut self) -> &mut Self {
        self.supply_with_drafts(&[]);
        self
    }

    fn supply_with_drafts(&mut self, drafts: &[(&Path, &[u8])]) {
        let name = |path: &Path| paths::normalise(&path.to_string_lossy());
        let drafts: HashMap<_, _> = drafts
            .iter()
            .map(|(path, bytes)| (name(path), *bytes))
            .collect();
        let read = |path: &str| {
            drafts
                .get(path)
                .map_or_else(|| read(path), |bytes| Ok(bytes.to_vec()))
        };
        let mut listed = HashSet::new();
        while let Some(request) = self.next_request() {
            match request {
                Request::File(path) => self.supply_file(&path, read(&path).map_err(reason)),
                Request::Folder(path) => {
                    self.supply_folder(&path, list(&path, &mut listed).map_err(reason))
                }
            }
        }
    }

    /// A loader that has taken all it needs from these paths and their contents.
    pub fn from_files(root: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Self {
        let mut loader = Self::new(root);
        loader.supply_from(files);
        loader
    }

    /// Answers every request from these paths and their contents.
    pub fn supply_from(&mut self, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> &mut Self {
        let files: HashMap<_, _> = files
            .iter()
            .map(|(path, bytes)| (paths::normalise(path.as_ref()), bytes.as_ref()))
            .collect();
        let missing = || reason(io::ErrorKind::NotFound.into());
        while let Some(request) = self.next_request() {
            match request {
                Request::File(path) => {
                    let bytes = files.get(&path).map(|bytes| bytes.to_vec());
                    self.supply_file(&path, bytes.ok_or_else(missing));
                }
                Request::Folder(folder) => {
                    let inside = files
                        .keys()
                        .filter_map(|path| path.strip_prefix(&folder)?.split_inclusive('/').next());
                    let entries: BTreeSet<_> =
                        inside.map(|name| format!("{folder}{name}")).collect();
                    let entries =
                        Some(entries.into_iter().collect::<Vec<_>>()).filter(|all| !all.is_empty());
                    self.supply_folder(&folder, entries.ok_or_else(missing));
                }
            }
        }
        self
    }
}

/// Reads one byte past the limit at most, which is enough for the file to be refused.
fn read(path: &str) -> io::Result<Vec<u8>> {
    let most = match packed::is_pack(path) {
        true => limits::PACK_BYTES as u64 + 1,
        false => limits::SOURCE_BYTES as u64 + 1,
    };
    let metadata = fs::metadata(path)?;
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(most) as usize);
    fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A folder that a link leads back to is listed once, and is empty the second time.
fn list(folder: &str, listed: &mut HashSet<PathBuf>) -> io::Result<Vec<String>> {
    let path = Path::new(if folder.is_empty() { "." } else { folder });
    if !listed.insert(path.canonicalize()?) {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(path)?.map(|entry| {
        let entry = entry?;
        let slash = if entry.path().is_dir() { "/" } else { "" };
        Ok(format!("{folder}{}{slash}", entry.file_name().display()))
    });
    entries.collect()
}

fn reason(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        _ => error.to_string(),
    }
}
