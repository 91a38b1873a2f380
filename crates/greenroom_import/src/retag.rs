//! Changes one tag of one line in the file that the line came from.

mod flow;

use greenroom_story::{Diagnostic, LineId, Story, tools};

use crate::loader::paths::has_extension;

/// Where a line is written, for a tool that changes its tags.
///
/// ```
/// # #[cfg(feature = "yarn")] {
/// use greenroom_import::{LineSource, load_files};
///
/// let script = "title: Start\n---\nBaker: Fresh! #line:fresh // loud\n===\n";
/// let story = load_files("baker.yarn", &[("baker.yarn", script)]).unwrap().story;
///
/// let source = LineSource::find(&story, "fresh").unwrap();
/// assert_eq!(source.file(), "baker.yarn");
/// let edited = source.set_tag(script, "shot", Some("close")).unwrap();
/// assert!(edited.contains("Baker: Fresh! #line:fresh #shot:close // loud"));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct LineSource {
    pub(crate) id: LineId,
    pub(crate) file: String,
    /// From 1, as it was when the story was loaded.
    #[cfg_attr(not(feature = "yarn"), expect(dead_code))]
    pub(crate) line: usize,
    writer: Writer,
}

type Writer = fn(&LineSource, &str, Tag) -> Result<String, Diagnostic>;

const WRITERS: &[(&str, Writer)] = &[
    (".flow.ron", flow::set_tag),
    #[cfg(feature = "ink")]
    (".ink", crate::ink::set_tag),
    #[cfg(feature = "yarn")]
    (".yarn", crate::yarn::set_tag),
];

impl LineSource {
    /// Finds the line or option that has this id.
    ///
    /// # Errors
    /// If the story has none, or it comes from no Yarn script, Ink file or `.flow.ron` file.
    pub fn find(story: &Story, id: &str) -> Result<Self, Diagnostic> {
        let Some(written) = tools::lines(story).find(|it| it.id.as_str() == id) else {
            let message = format!("the story has no line with the id `{id}`");
            let remedy = "if its words were changed, it has a new id: play the talk again";
            return Err(Diagnostic::error("unknown-line", message).with_remedy(remedy));
        };
        let mut writers = WRITERS.iter();
        let Some(&(_, writer)) = writers.find(|(kind, _)| has_extension(written.file, kind)) else {
            let message = "tags can be written only into `.yarn`, `.ink` and `.flow.ron` files";
            let remedy = "tag the line in the tool that it was written in. In articy:draft, set \
                `Shot` or `Mood` in a feature named `Greenroom`, and export again";
            let error = Diagnostic::error("unwritable", message).in_file(written.file);
            return Err(error.with_remedy(remedy));
        };
        Ok(Self {
            id: written.id.clone(),
            file: written.file.to_owned(),
            line: written.line,
            writer,
        })
    }

    /// The path of its file, as the story names it.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Gives the file's `text` with the line tagged `key:value`, or without that tag for `None`.
    /// Nothing else in it changes, nor does the line's id. Ink makes an id from the tags too, so
    /// there it is first written down, as `greenroom tag` would.
    ///
    /// The text may have been edited since the story was loaded.
    /// [`decode_source`](greenroom_story::decode_source) makes it from a file's bytes, and
    /// [`encode_like`](greenroom_story::encode_like) turns it back.
    ///
    /// # Errors
    /// If the text has a syntax error or no longer holds the line, if the key is `line` or
    /// `shadow`, or if the key or the value is not one word.
    pub fn set_tag(
        &self,
        text: &str,
        key: &str,
        value: Option<&str>,
    ) -> Result<String, Diagnostic> {
        let is_plain = |it: char| it.is_alphanumeric() || "_-.".contains(it);
        let mut words = std::iter::once(key).chain(value);
        if let Some(word) = words.find(|word| word.is_empty() || !word.chars().all(is_plain)) {
            let error = Diagnostic::error("syntax", format!("`{word}` cannot be put in a tag"));
            let remedy = "use one word of letters, digits, `_`, `-` and `.`";
            return Err(error.in_file(&self.file).with_remedy(remedy));
        }
        if matches!(key, "line" | "shadow") {
            let error = Diagnostic::error("unwritable", format!("`#{key}` holds a line's id"));
            return Err(error.in_file(&self.file).with_remedy("use another key"));
        }
        let bare = text.trim_start_matches('\u{FEFF}');
        let edited = (self.writer)(self, bare, Tag { key, value })?;
        Ok(format!("{}{edited}", &text[..text.len() - bare.len()]))
    }

    pub(crate) fn is_gone(&self) -> Diagnostic {
        let message = format!("the line `{}` is no longer in this file", self.id);
        Diagnostic::error("unknown-line", message)
            .in_file(&self.file)
            .with_remedy("load the story again, and choose the line afresh")
    }
}

/// What a line's tag is to become.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    key: &'a str,
    value: Option<&'a str>,
}

impl Tag<'_> {
    /// Whether `written` has the same key. A bare key counts, as it does when a line is played.
    pub(crate) fn replaces(self, written: &str) -> bool {
        written.split(':').next() == Some(self.key)
    }

    /// Without its `#`. `None` if it is to be taken away.
    pub(crate) fn written(self) -> Option<String> {
        self.value.map(|value| format!("{}:{value}", self.key))
    }
}
