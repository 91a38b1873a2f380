//! What a line's recording is called.

use crate::fingerprint::fingerprint;

/// The folder, beside the story file, that holds a folder of clips for each language.
pub const CLIP_FOLDER: &str = "voice";

/// The kinds of file that a clip may be, in the order in which they are tried.
pub const CLIP_EXTENSIONS: &[&str] = &["ogg", "wav", "mp3"];

const LONGEST_STEM: usize = 80;

/// The name of a line's clip, without its extension. It is safe on every file system.
///
/// A short id of `a-z`, `0-9`, `_` and `-` is its own stem. Any other gets a hash of the exact id,
/// so that ids which differ only in case or punctuation do not share a file.
///
/// ```
/// # use greenroom_story::clip_stem;
/// assert_eq!(clip_stem("baker-hello"), "baker-hello");
/// assert_eq!(clip_stem("Baker/../Hello"), "baker____hello~62933411025f");
/// assert_ne!(clip_stem("0xAB").to_lowercase(), clip_stem("0xAb").to_lowercase());
/// assert!(clip_stem("nul").starts_with("nul~"));
/// ```
pub fn clip_stem(line_id: &str) -> String {
    let is_safe = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
    let fits = (1..=LONGEST_STEM).contains(&line_id.len());
    if fits && line_id.chars().all(is_safe) && !is_windows_device(line_id) {
        return line_id.into();
    }
    let lowered = line_id.chars().map(|c| c.to_ascii_lowercase());
    let readable = lowered.map(|c| if is_safe(c) { c } else { '_' });
    let readable = String::from_iter(readable.take(LONGEST_STEM));
    format!("{readable}~{}", fingerprint(line_id.as_bytes()))
}

/// The files that may hold a line's clip, in the order in which they are tried: those named by
/// [`clip_stem`], and then those named by the id itself, if that can be a file's name.
///
/// ```
/// # use greenroom_story::clip_names;
/// assert_eq!(clip_names("hello"), ["hello.ogg", "hello.wav", "hello.mp3"]);
/// assert!(clip_names("Start_0100_Alice").contains(&"Start_0100_Alice.mp3".into()));
/// assert!(clip_names("../Hello").iter().all(|name| !name.contains('/')));
/// ```
#[doc(hidden)]
pub fn clip_names(line_id: &str) -> Vec<String> {
    let stem = clip_stem(line_id);
    // `#` starts a label in an asset's path.
    let is_reserved = |c: char| c.is_control() || r#"/\:*?"<>|#"#.contains(c);
    let first_part = line_id.split('.').next().unwrap_or_default().to_lowercase();
    let is_name =
        !line_id.contains(is_reserved) && !first_part.is_empty() && !is_windows_device(&first_part);
    let stems = [&*stem]
        .into_iter()
        .chain((is_name && stem != line_id).then_some(line_id));
    let names = stems.flat_map(|stem| {
        CLIP_EXTENSIONS
            .iter()
            .map(move |kind| format!("{stem}.{kind}"))
    });
    names.collect()
}

fn is_windows_device(name: &str) -> bool {
    matches!(name, "con" | "prn" | "aux" | "nul")
        || matches!(
            name.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}
