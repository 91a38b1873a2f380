//! Paths as text with `/`, the same on every platform and in every asset source.

/// Resolves `.`, `..` and doubled or backward slashes. An asset source such as `mods://` is kept.
pub(crate) fn normalise(path: &str) -> String {
    let path = path.replace('\\', "/");
    let root_length = match path.find("://") {
        Some(colon) => colon + 3,
        // Two slashes start the name of a network share.
        None => (path.len() - path.trim_start_matches('/').len()).min(2),
    };
    let (root, rest) = path.split_at(root_length);
    let mut parts: Vec<&str> = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// The path that `typed` means when it is written in `file`.
pub(crate) fn beside(file: &str, typed: &str) -> String {
    let is_absolute =
        typed.starts_with(['/', '\\']) || typed.contains(":/") || typed.contains(":\\");
    let folder = if is_absolute {
        ""
    } else {
        &file[..file.len() - name(file).len()]
    };
    normalise(&format!("{folder}{typed}"))
}

/// What to type in `file`, or in a file of that folder, to mean `path`.
pub(crate) fn relative(file: &str, path: &str) -> String {
    let folder = &file[..file.len() - name(file).len()];
    let pairs = folder.split_inclusive('/').zip(path.split_inclusive('/'));
    let shared: usize = pairs
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len())
        .sum();
    let typed = "../".repeat(folder[shared..].matches('/').count()) + &path[shared..];
    // No steps up lead from a relative folder to an absolute path.
    if beside(file, &typed) == path {
        typed
    } else {
        path.to_owned()
    }
}

/// With a closing `/`, unless it is the empty path, so that an entry's name can follow.
pub(crate) fn as_folder(path: &str) -> String {
    if is_folder(path) {
        path.to_owned()
    } else {
        format!("{path}/")
    }
}

pub(crate) fn is_folder(path: &str) -> bool {
    path.is_empty() || path.ends_with('/')
}

fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path of a listed entry, unless it is hidden, as editors' locks and backups are.
pub(crate) fn entry_of(folder: &str, listed: &str) -> Option<String> {
    let name = name(listed.trim_end_matches('/'));
    let slash = if listed.ends_with('/') { "/" } else { "" };
    (!name.is_empty() && !name.starts_with('.')).then(|| format!("{folder}{name}{slash}"))
}

/// The path without this ending, which may be in any case.
pub(crate) fn without_extension<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, ending) = path.split_at_checked(path.len().checked_sub(extension.len())?)?;
    ending.eq_ignore_ascii_case(extension).then_some(stem)
}

pub(crate) fn has_extension(path: &str, extension: &str) -> bool {
    without_extension(path, extension).is_some()
}
