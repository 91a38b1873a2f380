//! Everything loaded together.

use std::{borrow::Cow, fmt};

use crate::{
    Condition, Diagnostic, FactName, Function, Line, LineText, Locale, SpeakerName, TalkName,
    Value, ValueType,
    arena::{FactIx, Set},
    builder::findings::SourceMap,
    code::{Callee, Code, Fact, Op},
    graph::{self, Graph, Kind, Speaker},
    suggest,
    text::Texts,
};

/// A checked story: its flow, its text in every locale, and its declarations.
///
/// It never changes. Share it in an `Arc`, and keep what happens in a
/// [`StoryState`](crate::StoryState). The default story is empty.
#[derive(Default)]
pub struct Story {
    pub(crate) graph: Graph,
    pub(crate) code: Code,
    pub(crate) texts: Texts,
    pub(crate) sources: SourceMap,
    pub(crate) rules: crate::bark::Rulebook,
    pub(crate) renames: crate::renames::Renames,
    /// Where each fact is declared.
    pub(crate) declarations: crate::arena::Map<Box<str>, crate::source::Span>,
    /// The files of the voice folder, if it was read from a pack.
    pub(crate) clips: Option<crate::keys::Names>,
}

impl Story {
    /// Whether a talk has this name.
    pub fn has_talk(&self, name: &str) -> bool {
        self.graph.find_talk(name).is_some()
    }

    /// The talks, in the order in which they were written.
    pub fn talks(&self) -> impl Iterator<Item = &TalkName> {
        self.graph.talk_names()
    }

    /// The talk that `name` is most likely a misspelling of.
    pub fn suggest_talk(&self, name: &str) -> Option<TalkName> {
        suggest(name, self.talks().map(TalkName::as_str)).map(TalkName::from)
    }

    /// A header of a talk. In a group, the first member that has it answers.
    pub fn talk_header(&self, talk: &str, key: &str) -> Option<&str> {
        let roots = &self.graph.talks[self.graph.find_talk(talk)?];
        let mut headers = roots
            .iter()
            .flat_map(|root| &self.graph.body_of(*root).headers);
        headers
            .find(|(name, _)| **name == *key)
            .map(|(_, value)| &**value)
    }

    /// Who may speak in a talk: its own speakers, then those of the talks that it leads to.
    /// Speakers and targets that are computed at run time are not known.
    pub fn cast(&self, talk: &str) -> Vec<SpeakerName> {
        self.cast_with(talk, |_| None)
    }

    /// `name` gives the speaker that a fact names. It is not asked of facts that the talk may set.
    pub(crate) fn cast_with(
        &self,
        talk: &str,
        mut name: impl FnMut(FactIx) -> Option<SpeakerName>,
    ) -> Vec<SpeakerName> {
        let graph = &self.graph;
        let mut talks: Set<_> = graph.find_talk(talk).into_iter().collect();
        let (mut speakers, mut assigned) = (Vec::new(), Set::default());
        let mut read = 0;
        while let Some(&talk) = talks.get_index(read) {
            read += 1;
            for node in graph.talks[talk]
                .iter()
                .flat_map(|root| graph.subtree(*root))
            {
                talks.extend(graph.leads_to(node));
                match graph.nodes[node].kind {
                    Kind::Set(fact, _) => drop(assigned.insert(fact)),
                    _ => {
                        speakers.extend(graph.line_at(node).and_then(|it| graph.lines[it].speaker))
                    }
                }
            }
        }
        let cast = speakers.into_iter().filter_map(|speaker| match speaker {
            Speaker::Named(speaker) => Some(graph.speakers.name(speaker).clone()),
            Speaker::Computed(op) => match self.code.ops[op].0 {
                Op::Fact(fact) if !assigned.contains(&fact) => name(fact),
                _ => None,
            },
        });
        Vec::from_iter(Set::from_iter(cast))
    }

    /// The locale in which every line has text.
    pub fn base_locale(&self) -> &Locale {
        &self.texts.base().locale
    }

    /// Every locale that has any text, the base first.
    pub fn locales(&self) -> impl Iterator<Item = &Locale> {
        self.texts.locales()
    }

    /// The story's locales in which text for `locale` is looked for, nearest first.
    pub fn locales_for(&self, locale: &Locale) -> impl Iterator<Item = &Locale> + use<'_> {
        let chain = self.texts.negotiate(locale).into_iter();
        chain.map(|index| &self.texts.catalogs[index].locale)
    }

    /// A line's text in `locale`, or else in the nearest locale that has it, down to the base.
    pub fn text(&self, line: &Line, locale: &Locale) -> LineText {
        if let Some((words, locale)) = line.rewording.as_ref().and_then(|it| it.words.as_ref()) {
            return crate::text::Marked::plain(words, locale).finish(false, locale);
        }
        if line.joined.is_none() && std::ptr::eq(&*line.story, self) {
            return self
                .texts
                .line(&self.graph, line.record(), line.values(), locale);
        }
        let marked = |line| {
            let (story, record, values) = self.latest(line);
            story.texts.marked(&story.graph, record, &values, locale)
        };
        let mut whole = marked(line);
        for (is_spaced, fragment) in line.joined.iter().flat_map(|joined| &joined.rest) {
            let speaker = fragment
                .written_speaker()
                .map(|it| self.speaker_name(it, locale));
            whole.append(*is_spaced, speaker.as_deref(), &marked(fragment));
        }
        whole.finish(line.record().is_woven, locale)
    }

    /// A line kept from before a reload gets the new text, if it is still in the story.
    fn latest<'a>(&'a self, line: &'a Line) -> (&'a Self, &'a graph::Line, Cow<'a, [Value]>) {
        if !std::ptr::eq(&*line.story, self)
            && let Some(now) = self
                .graph
                .find_line(line.id())
                .map(|now| &self.graph.lines[now])
            && let Some(values) = line.values_for(now.args.of(&self.graph.args))
        {
            return (self, now, values.into());
        }
        (&line.story, line.record(), Cow::Borrowed(line.values()))
    }

    /// What players read for a speaker: the message `speaker-NAME`, or else the name itself.
    pub fn speaker_name(&self, speaker: &str, locale: &Locale) -> String {
        self.message(&format!("speaker-{speaker}"), locale, &[])
            .unwrap_or_else(|| speaker.into())
    }

    /// Any other Fluent message, such as a word of the interface. Markup is left in it.
    pub fn message(&self, key: &str, locale: &Locale, args: &[(&str, Value)]) -> Option<String> {
        self.texts
            .message(self.graph.keys.find(key)?, key, locale, args)
    }

    /// The stored facts that are declared, with their types.
    pub fn facts(&self) -> impl Iterator<Item = (&FactName, ValueType)> {
        self.code
            .facts
            .items
            .iter()
            .filter_map(|(name, fact)| match fact {
                Fact::Stored { default, .. } => Some((name, default.value_type())),
                _ => None,
            })
    }

    /// The names and values of the cases that a fact takes; none unless its type is an enum.
    pub fn fact_cases(&self, fact: &str) -> impl Iterator<Item = (&str, &Value)> {
        let cases = match self
            .code
            .facts
            .items
            .get(fact.strip_prefix('$').unwrap_or(fact))
        {
            Some(Fact::Stored {
                of_enum: Some(of_enum),
                ..
            }) => self.code.enums.get(of_enum),
            _ => None,
        };
        cases
            .into_iter()
            .flatten()
            .map(|(name, value)| (&**name, value))
    }

    pub(crate) fn enum_of(&self, fact: &str) -> Option<&str> {
        match self.code.facts.items.get(fact)? {
            Fact::Stored { of_enum, .. } => of_enum.as_deref(),
            _ => None,
        }
    }

    /// The game's functions that the story calls.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        let called = self.code.ops.items.iter().filter_map(|(op, _)| match op {
            Op::Call(function, _) => Some(*function),
            _ => None,
        });
        let called: Set<_> = called.collect();
        called
            .into_iter()
            .filter_map(|function| match &self.code.functions[function] {
                Callee::Game(function) => Some(function),
                _ => None,
            })
    }

    /// The names of the commands that the story gives the game, except computed ones.
    pub fn commands(&self) -> impl Iterator<Item = &str> {
        let names = self
            .graph
            .nodes
            .items
            .iter()
            .filter_map(|node| match node.kind {
                Kind::Action(parts) => self.graph.command_name(parts),
                _ => None,
            });
        names.collect::<Set<_>>().into_iter()
    }

    /// Checks a bool expression against this story's facts and functions.
    ///
    /// ```
    /// # use {greenroom_story::*, std::sync::Arc};
    /// # let mut builder = StoryBuilder::new(Locale::default());
    /// # builder.add_flow("shop.flow.ron", r#"(version: 1, facts: { "coins": 2 })"#);
    /// # let story = Arc::new(builder.finish()?.0);
    /// let can_pay = story.condition("coins >= 2")?;
    /// assert!(StoryState::new(story, 0).test(&can_pay, &mut NoFunctions)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn condition(&self, expression: &str) -> Result<Condition, Diagnostic> {
        Condition::new(self, expression)
    }
}

impl fmt::Debug for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Story")
            .field("talks", &self.talks().count())
            .field("lines", &self.graph.lines.items.len())
            .field("locales", &self.locales().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
