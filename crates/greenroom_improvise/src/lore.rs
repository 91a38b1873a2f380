//! What each speaker knows.

use std::sync::Arc;

use greenroom_story::tools::{self, Passage};
use greenroom_story::{
    Condition, Diagnostic, Diagnostics, Functions, Line, RunError, SpeakerName, Story, StoryState,
};

pub(crate) const EVERYONE: &str = "all";

/// A story's usable lore.
pub(crate) struct Lore {
    pub story: Arc<Story>,
    pub speakers: Vec<SpeakerName>,
    entries: Vec<Entry>,
}

struct Entry {
    passage: Passage,
    knowers: Vec<String>,
    /// Yarn's `when` is the passage's own guard. Ink and flow files have it as a plain header.
    conditions: Vec<Condition>,
}

impl Lore {
    /// A passage with a mistake is left out, so that a broken `when` cannot give a secret away.
    pub fn new(story: &Arc<Story>) -> (Self, Diagnostics) {
        let (mut entries, mut findings) = (Vec::new(), Diagnostics::default());
        for passage in tools::passages(story) {
            match Entry::new(story, passage) {
                Ok(entry) => entries.push(entry),
                Err(finding) => findings.push(passage.place(story, finding)),
            }
        }
        let lore = Self {
            story: story.clone(),
            speakers: tools::speakers(story).into_iter().cloned().collect(),
            entries,
        };
        (lore, findings)
    }

    pub fn knowers(&self) -> impl Iterator<Item = (Passage, &str)> {
        let entries = self.entries.iter();
        entries.flat_map(|entry| entry.knowers.iter().map(|name| (entry.passage, &**name)))
    }

    pub fn known_to(
        &self,
        speaker: &str,
        state: &StoryState,
        functions: &mut dyn Functions,
        mut warn: impl FnMut(Diagnostic),
    ) -> Vec<String> {
        let story = &*self.story;
        // Reading must leave no visit, draw or flag behind.
        let mut state = state.clone();
        let knows = |name: &String| name == speaker || name == EVERYONE;
        let mut known = Vec::new();
        for entry in self
            .entries
            .iter()
            .filter(|it| it.knowers.iter().any(knows))
        {
            match entry.read(&mut state, functions) {
                Ok(lines) => known.extend(lines.iter().map(|line| {
                    let text = story.text(line, story.base_locale());
                    match line.speaker() {
                        Some(name) => format!("{name}: {}", text.text()),
                        None => text.text().to_owned(),
                    }
                })),
                Err(error) => {
                    let finding = left_out(&error.to_string(), "correct what it asks");
                    warn(entry.passage.place(story, finding));
                }
            }
        }
        known
    }
}

impl Entry {
    fn new(story: &Story, passage: Passage) -> Result<Self, Diagnostic> {
        let names = passage.headers(story, "lore").flat_map(|it| it.split(','));
        let names = names.map(str::trim).filter(|name| !name.is_empty());
        let knowers = Vec::from_iter(names.map(String::from));
        if knowers.is_empty() {
            let remedy = "name a speaker, as in `lore: Miller`, or write `lore: all`";
            return Err(left_out("nobody knows it", remedy));
        }
        if passage.acts(story) {
            let remedy = "keep only lines and conditions in it, with no option, command or jump";
            return Err(left_out("it does more than tell", remedy));
        }
        let conditions = passage
            .headers(story, "when")
            .filter(|it| *it != "always" && !passage.is_guarded(story));
        let conditions = conditions.map(|when| {
            story.condition(when).map_err(|error| {
                let why = format!("in `when: {when}`, {}", error.message());
                left_out(&why, error.remedy().unwrap_or("correct the condition"))
            })
        });
        Ok(Self {
            passage,
            knowers,
            conditions: conditions.collect::<Result<_, _>>()?,
        })
    }

    fn read(
        &self,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Result<Vec<Line>, RunError> {
        for condition in &self.conditions {
            if !state.test(condition, functions)? {
                return Ok(Vec::new());
            }
        }
        self.passage.read(state, functions)
    }
}

fn left_out(why: &str, remedy: &str) -> Diagnostic {
    Diagnostic::warning("lore", format!("this lore is left out: {why}")).with_remedy(remedy)
}
