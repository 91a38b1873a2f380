//! Lines that are shown with another speaker, or in other words, than were written.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::{Line, Locale, SpeakerName, Story, StoryBuilder, arena::Ix};

/// The id of every line that nobody wrote.
pub(crate) const UNWRITTEN: &str = "greenroom-unwritten";
/// The tag of words that a language model wrote.
const IMPROVISED: &str = "improvised";

static BLANK: LazyLock<Arc<Story>> = LazyLock::new(|| {
    let mut builder = StoryBuilder::new(Locale::default());
    let talk = format!(r#"(name: "Unwritten", steps: [Line(id: "{UNWRITTEN}")])"#);
    builder.add_flow("", format!("(version: 1, talks: [{talk}])"));
    builder.add_fluent(&Locale::default(), "", format!("{UNWRITTEN} = ..."));
    Arc::new(builder.finish().expect("one plain line is valid").0)
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rewording {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<SpeakerName>,
    /// Plain text, and its language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub words: Option<(String, Locale)>,
    /// They come after the writer's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Box<str>>,
}

impl Line {
    /// Whether its words are a language model's, and not the writer's.
    pub fn is_improvised(&self) -> bool {
        let mut tags = self.rewording.iter().flat_map(|it| &it.tags);
        tags.any(|tag| &**tag == IMPROVISED)
    }

    /// A line that is in no story. It has only the words that it is then given.
    #[doc(hidden)]
    pub fn unwritten() -> Self {
        Self::new(&BLANK, Ix::new(0), None, None)
    }

    /// The same line from another speaker.
    #[doc(hidden)]
    pub fn said_by(mut self, speaker: SpeakerName) -> Self {
        self.rewording_mut().speaker = Some(speaker);
        self
    }

    /// The same line in these plain words, which no recording says.
    #[doc(hidden)]
    pub fn in_words(mut self, text: &str, locale: &Locale) -> Self {
        let rewording = self.rewording_mut();
        rewording.words = Some((text.into(), locale.clone()));
        rewording.tags.push("novoice".into());
        self
    }

    /// Marks its words as a model's, with the mood and the gesture that came with them.
    #[doc(hidden)]
    pub fn improvised(mut self, mood: Option<&str>, gesture: Option<&str>) -> Self {
        let tags = [("mood", mood), ("gesture", gesture)].into_iter();
        let tags = tags.filter_map(|(key, value)| Some(format!("{key}:{}", value?).into()));
        self.rewording_mut()
            .tags
            .extend(tags.chain([IMPROVISED.into()]));
        self
    }

    /// The line as the writer has it.
    #[doc(hidden)]
    pub fn as_written(&self) -> Self {
        Self {
            rewording: None,
            ..self.clone()
        }
    }

    fn rewording_mut(&mut self) -> &mut Rewording {
        Arc::make_mut(self.rewording.get_or_insert_default())
    }
}
