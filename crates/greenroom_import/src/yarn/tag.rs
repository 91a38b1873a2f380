//! Writes each line's id into its script.

use greenroom_story::{Diagnostics, decode_source, encode_like};

use super::ids::{Ids, LINE_TAG, SHADOW_TAG};
use super::parse::parse;
use super::syntax::Script;
use crate::TaggedFile;

/// Gives a `#line:` tag to every line and option of these scripts that has none, and changes no
/// other byte. Returns the scripts that changed.
///
/// Each tag is the id that the line already has when loaded, so saves and translations stay valid.
///
/// # Errors
/// If a script has syntax errors, its lines cannot be told from its commands, and none is tagged.
pub fn tag_lines(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
) -> Result<Vec<TaggedFile>, Diagnostics> {
    let decoded = files
        .iter()
        .map(|(path, bytes)| decode_source(path.as_ref(), bytes.as_ref()));
    let texts = decoded.collect::<Result<Vec<_>, _>>()?;
    let mut errors = Diagnostics::default();
    let mut scripts = Vec::new();
    for ((path, _), text) in files.iter().zip(&texts) {
        let (script, problems) = parse(text);
        errors.extend(
            problems
                .into_errors()
                .map(|(span, error)| error.at(path.as_ref(), text, span.range())),
        );
        scripts.push(script);
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let ids = Ids::derive(&scripts);
    let tagged =
        files
            .iter()
            .zip(&scripts)
            .enumerate()
            .filter_map(|(file, ((path, bytes), script))| {
                let (text, added) = with_tags(file, script, &ids);
                (added > 0).then(|| TaggedFile {
                    path: path.as_ref().to_owned(),
                    bytes: encode_like(bytes.as_ref(), &text),
                    added,
                })
            });
    Ok(tagged.collect())
}

fn with_tags(file: usize, script: &Script, ids: &Ids) -> (String, usize) {
    let mut text = String::new();
    let (mut copied, mut added) = (0, 0);
    for (index, line) in script.lines.iter().enumerate() {
        if script
            .tag(line, LINE_TAG)
            .or(script.tag(line, SHADOW_TAG))
            .is_some()
        {
            continue;
        }
        let end = line.end as usize;
        // Yarn Spinner would take a comment that touches the tag as part of the id.
        let gap = if script.source[end..].starts_with("//") {
            " "
        } else {
            ""
        };
        text.extend([
            &script.source[copied..end],
            " #",
            LINE_TAG,
            &ids.of(file, script, index),
            gap,
        ]);
        copied = end;
        added += 1;
    }
    text.push_str(&script.source[copied..]);
    (text, added)
}
