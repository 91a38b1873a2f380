//! Checks the sentences of one reply, in order.

use std::collections::BTreeSet;
use std::sync::Arc;

use greenroom_story::{Locale, SpeakerName};
use icu_properties::CodePointSetData;
use icu_properties::props::{BidiControl, ExtendedPictographic};

use super::{Guards, language, names::Names};
use crate::fallback::Guard;
use crate::phrases::{fold, word_count};
use crate::prompt::{ANSWER, Brief, PLAYER, REWORD, RULES};
use crate::reply::Subject;
use crate::scene::Scene;

/// A shorter sentence may well be said twice.
const LEAST_REPEATED_WORDS: usize = 4;
const LEAST_QUOTED_WORDS: usize = 7;
const STEM_LETTERS: usize = 4;
const LEAST_STEMS: usize = 4;
const AS_A_MODEL: [&str; 6] = [
    " an ai ",
    " ai assistant ",
    " language model ",
    " system prompt ",
    " character in a game ",
    " json ",
];

pub(crate) struct Inspector {
    pub guards: Arc<Guards>,
    locale: Locale,
    speaker: String,
    names: Names,
    max_length: usize,
    /// The line that is being worded, whose own habits are no fault.
    written: Option<String>,
    /// What the player typed and the last answer, folded.
    echoes: String,
    /// The sentences that have passed.
    pub passed: String,
}

impl Inspector {
    pub fn new(
        guards: &Arc<Guards>,
        brief: &Brief,
        cast: &[SpeakerName],
        subject: &Subject,
        scene: &Scene,
        locale: &Locale,
    ) -> Self {
        let (written, echoes) = match subject {
            Subject::Line { written, .. } => (Some(written.clone()), String::new()),
            Subject::Answer { speaker, typed } => {
                // The same question may have the same answer.
                let last = scene.memory.exchanges(speaker).next_back();
                let last = last.filter(|(before, _)| fold(before) != fold(typed));
                (
                    None,
                    fold(typed) + &fold(last.map_or("", |(_, said)| said.text())),
                )
            }
        };
        let told = [&brief.name]
            .into_iter()
            .chain(&brief.lore)
            .chain(&brief.recent);
        let mut told = Vec::from_iter(told.chain(&written).chain(&guards.names).cloned());
        let (story, all) = (scene.state.story(), fold(&told.join("\n")));
        let mut names = Vec::new();
        for speaker in cast.iter().filter(|speaker| speaker.as_str() != PLAYER) {
            // The lore is in the story's own language, and a name may be spelt otherwise here.
            let name = story.speaker_name(speaker, locale);
            let is_told = all.contains(&fold(&story.speaker_name(speaker, story.base_locale())));
            if is_told { &mut told } else { &mut names }.push(name);
        }
        let written_length = written.as_ref().map_or(0, |it| it.chars().count());
        Self {
            guards: guards.clone(),
            locale: locale.clone(),
            speaker: brief.name.clone(),
            names: Names::new(&told.join("\n"), names, locale),
            max_length: guards.max_length.max(written_length),
            written,
            echoes,
            passed: String::new(),
        }
    }

    /// Without the speaker's own name in front, and on one line.
    pub fn tidy(&self, sentence: &str) -> String {
        let bare = sentence.trim_start();
        let unnamed = bare
            .strip_prefix(&self.speaker)
            .and_then(|it| it.strip_prefix(':'));
        let words = unnamed.unwrap_or(bare).split([' ', '\n', '\r', '\t']);
        let tidy = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        if sentence.ends_with([' ', '\n']) {
            tidy + " "
        } else {
            tidy
        }
    }

    pub fn is_too_long(&self, more: &str) -> bool {
        self.passed.chars().count() + more.trim().chars().count() > self.max_length
    }

    pub fn fault(&self, sentence: &str) -> Option<Guard> {
        let (folded, so_far) = (fold(sentence), format!("{}{sentence}", self.passed));
        let is_foreign = |text: &str| language::is_foreign(text, &self.locale);
        Some(if self.is_too_long(sentence) {
            Guard::Length
        } else if self.guards.banned.find(&so_far).is_some() {
            Guard::Banned
        } else if self.has_direction(sentence) {
            Guard::StageDirection
        } else if self.breaks_character(&folded) {
            Guard::Character
        } else if !self.names.knows(&folded) && (is_foreign(sentence) || is_foreign(&so_far)) {
            Guard::Language
        } else if self.repeats(&folded) {
            Guard::Repetition
        } else if self.names.has_unknown(sentence) {
            Guard::Name
        } else {
            return None;
        })
    }

    /// The same words are better played as written, with their markup and their recording.
    pub fn is_unchanged(&self) -> bool {
        (self.written.as_ref()).is_some_and(|written| fold(written) == fold(&self.passed))
    }

    /// A short line can be put in quite other words. A long one keeps some of its own.
    pub fn strays(&self) -> bool {
        let stems = |text: &str| {
            let folded = fold(text);
            let words = folded
                .split(' ')
                .filter(|word| word.chars().count() >= STEM_LETTERS);
            BTreeSet::from_iter(
                words.map(|word| String::from_iter(word.chars().take(STEM_LETTERS))),
            )
        };
        let written = stems(self.written.as_deref().unwrap_or_default());
        written.len() >= LEAST_STEMS && written.is_disjoint(&stems(&self.passed))
    }

    /// A price or a count in a written line is something that the player acts on.
    pub fn changes_a_number(&self) -> bool {
        let numbers = |text: &str| {
            let runs = text.split(|c: char| !c.is_numeric());
            BTreeSet::from_iter(runs.filter(|run| !run.is_empty()).map(String::from))
        };
        (self.written.as_ref()).is_some_and(|written| numbers(written) != numbers(&self.passed))
    }

    fn has_direction(&self, sentence: &str) -> bool {
        let is_odd = |c: char| {
            "*_`#()[]{}<>\\|（）［］【】＊".contains(c)
                || c.is_control()
                || CodePointSetData::new::<BidiControl>().contains(c)
                || CodePointSetData::new::<ExtendedPictographic>().contains(c)
        };
        let written = self.written.as_deref().unwrap_or_default();
        let is_a_turn = sentence.split_once([':', '：']).is_some_and(|(before, _)| {
            before.chars().all(char::is_alphabetic)
                && before.len() < 24
                && !written.contains(before)
        });
        is_a_turn
            || sentence.contains("://")
            || sentence.contains("www.")
            || sentence.chars().any(|c| is_odd(c) && !written.contains(c))
    }

    fn breaks_character(&self, folded: &str) -> bool {
        let words = Vec::from_iter(folded.split_whitespace());
        let rules = fold(&format!("{} {ANSWER} {REWORD}", RULES.join(" ")));
        AS_A_MODEL
            .iter()
            .any(|it| folded.contains(it) && !self.names.knows(it))
            || (words.windows(LEAST_QUOTED_WORDS)).any(|run| rules.contains(&run.join(" ")))
    }

    fn repeats(&self, folded: &str) -> bool {
        let words = Vec::from_iter(folded.split_whitespace());
        let loops = |run: &[&str]| words.windows(run.len()).filter(|it| *it == run).count() > 2;
        let passed = fold(&self.passed);
        let is_long = word_count(folded) >= LEAST_REPEATED_WORDS;
        let is_again = if is_long {
            passed.contains(folded) || self.echoes.contains(folded)
        } else {
            passed.ends_with(&format!("{}{folded}", folded.trim_end()))
        };
        let is_written = self
            .written
            .as_ref()
            .is_some_and(|it| fold(it).contains(folded));
        !is_written && (is_again || words.windows(3).any(loops))
    }
}
