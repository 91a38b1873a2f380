//! A reply as it arrives, read a sentence at a time.

use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use crate::fallback::Fallback;

/// Far more than any reply that could pass. It bounds the work of a frame.
const MOST_BYTES: usize = 16 * 1024;
/// Unicode's rules end a sentence after these.
const TITLES: [&str; 5] = ["Mr.", "Mrs.", "Ms.", "Dr.", "St."];

#[derive(Default)]
pub(crate) struct Draft {
    raw: String,
    pub fields: Fields,
    /// The bytes of the speech that have been given out.
    taken: usize,
    pub is_whole: bool,
}

/// Whatever else a model writes is dropped.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Fields {
    pub gesture: Option<String>,
    pub mood: Option<String>,
    speech: String,
}

impl Draft {
    pub fn push(&mut self, text: &str) -> Result<(), Fallback> {
        if self.raw.len() + text.len() > MOST_BYTES {
            return Err(Fallback::Malformed);
        }
        self.raw.push_str(text);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    /// Takes up what has been pushed. JSON that stops in an awkward place waits for more.
    pub fn read(&mut self) {
        if let Some(fields) = ["", "\"}", "}"].iter().find_map(|end| self.parse(end)) {
            self.fields = fields;
        }
    }

    pub fn finish(&mut self) -> Result<(), Fallback> {
        let fields = self
            .parse("")
            .filter(|it| it.speech.contains(char::is_alphanumeric));
        self.fields = fields.ok_or(Fallback::Malformed)?;
        self.is_whole = true;
        Ok(())
    }

    fn parse(&self, ending: &str) -> Option<Fields> {
        let raw = self.raw.trim_start();
        if !raw.starts_with(['{', '`']) {
            let speech = raw.into();
            return Some(Fields {
                speech,
                ..Fields::default()
            });
        }
        // A model that is not held to the schema may put a code fence round it.
        let json = format!("{}{ending}", &raw[raw.find('{')?..]);
        serde_json::Deserializer::from_str(&json)
            .into_iter()
            .next()?
            .ok()
    }

    /// What has arrived and has not been given out.
    pub fn rest(&self) -> &str {
        self.fields.speech.get(self.taken..).unwrap_or_default()
    }

    /// The next sentence, with the space after it, once another has begun or the reply is whole.
    pub fn next_sentence(&mut self) -> Option<String> {
        let rest = self.rest();
        let is_end = |at: &usize| {
            let (before, after) = rest.split_at(*at);
            let last_word = before.split_whitespace().next_back().unwrap_or_default();
            before.contains(char::is_alphanumeric)
                && after.contains(char::is_alphanumeric)
                && !TITLES.contains(&last_word)
        };
        let end = rest
            .split_sentence_bound_indices()
            .map(|(at, _)| at)
            .find(is_end);
        let end = end.or((self.is_whole && !rest.is_empty()).then_some(rest.len()))?;
        let sentence = rest[..end].to_owned();
        self.taken += end;
        Some(sentence)
    }
}
