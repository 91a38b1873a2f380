//! Writes each line's id into its source, whatever the format.

use greenroom_story::{Diagnostic, Diagnostics, encode_like};

use super::StoryLoader;

/// A source to which tags were added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaggedFile {
    /// Its path, as it was given.
    pub path: String,
    /// Its new content, in the encoding that it had.
    pub bytes: Vec<u8>,
    /// How many tags were added.
    pub added: usize,
}

impl StoryLoader {
    /// Whether the story has files of any [`SourceFormat`](crate::SourceFormat).
    #[doc(hidden)]
    pub fn has_added_formats(&self) -> bool {
        self.plan().of_formats.iter().any(|it| !it.files.is_empty())
    }

    /// Gives an id to every line that has none in the files of each [`SourceFormat`](crate::SourceFormat),
    /// and changes no other byte. Returns the files that changed. `read` gives a file's bytes, for
    /// their encoding.
    ///
    /// Each id is the one that the line already has, so saves and translations stay valid.
    ///
    /// # Errors
    /// If a file cannot be read, or has syntax errors.
    pub fn tag_sources(
        &self,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Vec<TaggedFile>, Diagnostics> {
        let (plan, mut tagged) = (self.complete_plan()?, Vec::new());
        let formats = self.store.formats.0.iter().zip(&plan.of_formats);
        for (format, sources) in formats.filter(|(_, sources)| !sources.files.is_empty()) {
            let mut insertions = format.tags(sources)?;
            insertions.retain(|it| {
                (sources.files.get(it.file)).is_some_and(|file| file.text.is_char_boundary(it.at))
            });
            insertions.sort_by_key(|it| (it.file, it.at));
            for own in insertions.chunk_by(|a, b| a.file == b.file) {
                let file = &sources.files[own[0].file];
                let (mut text, mut copied) = (String::new(), 0);
                for insertion in own {
                    text.extend([&file.text[copied..insertion.at], &insertion.text]);
                    copied = insertion.at;
                }
                text.push_str(&file.text[copied..]);
                let bytes = read(&file.path).map_err(|reason| {
                    let error =
                        Diagnostic::error("unreadable", format!("this cannot be read: {reason}"));
                    error.in_file(&file.path).with_remedy("try again")
                })?;
                tagged.push(TaggedFile {
                    path: file.path.clone(),
                    bytes: encode_like(&bytes, &text),
                    added: own.len(),
                });
            }
        }
        Ok(tagged)
    }
}
