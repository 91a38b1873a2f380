//! Every text of a story that can be translated or recorded, and its wording in each language.

use std::collections::{HashMap, HashSet};

use fluent_syntax::{ast, parser};
use greenroom_import::Loaded;
use greenroom_story::tools::fingerprint;
use greenroom_story::tools::{self, Readings, ScriptLine};
use greenroom_story::{INTERFACE_WORDS, Locale, Story, fluent_key, id_of_fluent_key};

use super::aliases::{Aliases, aliases};
use super::notes::{self, Comments};
use super::wording::Wording;

/// A message's attribute of this name is what the actor says, where that is not the subtitle.
pub const SPOKEN: &str = "spoken";
/// With a tag after it, the key of what that language calls itself.
pub const LANGUAGE_NAME: &str = "greenroom-language-";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A line or an option, by its place in the script.
    Line(usize),
    /// Any other Fluent message, such as a word of the interface.
    Message,
    /// A word of Greenroom's own interface that the story does not replace.
    Interface,
    Speaker,
    /// A term or an attribute.
    Part,
}

/// One text in the base locale.
pub struct Unit {
    /// As sheets show it.
    pub id: String,
    /// As Fluent files have it: `message`, `-term` or `message.attribute`.
    pub key: String,
    pub kind: Kind,
    pub source: Wording,
    pub notes: Vec<String>,
}

impl Unit {
    /// Changes when the source does. It also tells one unit from every other.
    pub fn revision(&self) -> String {
        revision(&self.id, &self.source.cell)
    }

    /// A language can do without its own names, terms and attributes.
    pub fn is_required(&self) -> bool {
        matches!(self.kind, Kind::Line(_) | Kind::Message)
    }
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
pub fn revision(id: &str, source: &str) -> String {
    format!("r{}", fingerprint(format!("{id}\n{source}").as_bytes()))
}

/// A locale's own text by key, with the comment above each message.
#[derive(Default)]
pub struct Texts {
    pub wordings: HashMap<String, Wording>,
    pub order: Vec<String>,
    comments: HashMap<String, String>,
}

pub struct Catalog<'a> {
    pub story: &'a Story,
    pub script: Vec<ScriptLine<'a>>,
    pub readings: Readings,
    pub units: Vec<Unit>,
    by_key: HashMap<String, usize>,
    aliases: HashMap<String, Aliases>,
    no_aliases: Aliases,
    /// By talk. Finding a header looks at every node of a group.
    scenes: HashMap<&'a str, &'a str>,
}

impl<'a> Catalog<'a> {
    pub fn new(loaded: &'a Loaded) -> Self {
        let story = &loaded.story;
        let script = tools::script(story);
        let with_values = script.iter().filter(|line| !line.values.is_empty());
        let talks: HashSet<_> = script
            .iter()
            .map(|line| line.written.talk.as_str())
            .collect();
        let mut catalog = Self {
            story,
            scenes: talks
                .into_iter()
                .map(|talk| (talk, scene_of(story, talk)))
                .collect(),
            aliases: with_values
                .map(|line| (fluent_key(line.text_id).into(), aliases(line)))
                .collect(),
            no_aliases: Aliases::default(),
            script,
            readings: tools::readings(story),
            units: Vec::new(),
            by_key: HashMap::new(),
        };
        let base = catalog.texts(story.base_locale());
        let files = loaded
            .origins
            .fluent
            .iter()
            .filter(|(locale, _)| locale == story.base_locale());
        let mut written = Texts::default();
        files.for_each(|(_, file)| catalog.read(&file.text, &mut written));
        catalog.add_lines(&base, &written);
        catalog.add_speakers(&base, &written);
        for key in &written.order {
            let kind = match key {
                _ if key.contains('.') || key.starts_with('-') => Kind::Part,
                _ if id_of_fluent_key(key).starts_with("speaker-") => Kind::Speaker,
                _ => Kind::Message,
            };
            catalog.add(
                key,
                kind,
                written.wordings[key].clone(),
                Vec::new(),
                &written,
            );
        }
        catalog
    }

    fn add_lines(&mut self, base: &Texts, written: &Texts) {
        let mut comments = Comments::default();
        let lines = self.script.iter();
        let has_own_line: HashSet<_> = lines
            .filter(|line| line.written.id == line.text_id)
            .map(|line| line.text_id)
            .collect();
        let mut contexts = self.contexts();
        for index in 0..self.script.len() {
            let line = &self.script[index];
            let key = fluent_key(line.text_id).into_owned();
            let is_shadow = line.written.id != line.text_id && has_own_line.contains(line.text_id);
            let is_shown = !is_shadow && !line.written.is_lore;
            if let Some(source) = base.wordings.get(&key).filter(|_| is_shown) {
                let notes = notes::from_tags(line)
                    .chain(comments.beside(line))
                    .chain(contexts.remove(&index))
                    .collect();
                self.add(&key, Kind::Line(index), source.clone(), notes, written);
                let spoken = format!("{key}.{SPOKEN}");
                if let Some(source) = base.wordings.get(&spoken) {
                    self.add(&spoken, Kind::Part, source.clone(), Vec::new(), written);
                }
            }
        }
    }

    /// For each fragment that is joined to others, a note with one line that it is part of.
    fn contexts(&self) -> HashMap<usize, String> {
        let mut contexts = HashMap::new();
        for reading in self
            .readings
            .all
            .iter()
            .filter(|it| it.fragments().count() > 1)
        {
            for fragment in reading.fragments() {
                let text = || reading.text(self.story, self.story.base_locale());
                contexts
                    .entry(fragment)
                    .or_insert_with(|| format!("Part of a longer line, such as: {}", text()));
            }
        }
        for first in &self.readings.endless {
            contexts
                .entry(*first)
                .or_insert("The start of a longer line".into());
        }
        contexts
    }

    fn add_speakers(&mut self, base: &Texts, written: &Texts) {
        let speakers: Vec<_> = self
            .script
            .iter()
            .filter_map(|line| line.speaker.clone())
            .collect();
        for speaker in speakers {
            let key = fluent_key(&format!("speaker-{speaker}")).into_owned();
            if !self.by_key.contains_key(&key) {
                let own = || Wording::parse(&speaker, &self.no_aliases).unwrap_or_default();
                let source = base.wordings.get(&key).cloned().unwrap_or_else(own);
                self.add(&key, Kind::Speaker, source, Vec::new(), written);
            }
        }
    }

    fn add(
        &mut self,
        key: &str,
        kind: Kind,
        source: Wording,
        mut notes: Vec<String>,
        written: &Texts,
    ) {
        if !self.by_key.contains_key(key) {
            notes.extend(written.comments.get(key).cloned());
            notes.retain(|note| !note.is_empty());
            self.by_key.insert(key.to_owned(), self.units.len());
            self.units.push(Unit {
                id: id_of_key(key),
                key: key.to_owned(),
                kind,
                source,
                notes,
            });
        }
    }

    /// Adds the words of Greenroom's interface, and what each of these languages calls itself.
    pub fn add_interface<'l>(&mut self, locales: impl Iterator<Item = &'l Locale>) {
        let names = locales.map(|locale| format!("{LANGUAGE_NAME}{locale} = {locale}\n"));
        let mut words = Texts::default();
        self.read(INTERFACE_WORDS[0].1, &mut words);
        self.read(&String::from_iter(names), &mut words);
        for key in &words.order {
            self.add(
                key,
                Kind::Interface,
                words.wordings[key].clone(),
                Vec::new(),
                &words,
            );
        }
    }

    pub fn unit(&self, key: &str) -> Option<&Unit> {
        self.by_key.get(key).map(|index| &self.units[*index])
    }

    pub fn line_of(&self, unit: &Unit) -> Option<&ScriptLine<'a>> {
        match self.unit(message_of(&unit.key))?.kind {
            Kind::Line(index) => Some(&self.script[index]),
            _ => None,
        }
    }

    pub fn aliases(&self, key: &str) -> &Aliases {
        self.aliases
            .get(message_of(key))
            .unwrap_or(&self.no_aliases)
    }

    /// What a locale has itself, from whichever files, and nothing that it falls back to.
    pub fn texts(&self, locale: &Locale) -> Texts {
        let mut texts = Texts::default();
        self.read(
            &tools::write_fluent_to_translate(self.story, locale),
            &mut texts,
        );
        texts
    }

    fn read(&self, fluent: &str, texts: &mut Texts) {
        let resource = parser::parse(fluent).unwrap_or_else(|(read, _)| read);
        for entry in &resource.body {
            let (key, value, attributes, comment) = match entry {
                ast::Entry::Message(one) => (
                    one.id.name.to_owned(),
                    one.value.as_ref(),
                    &one.attributes,
                    &one.comment,
                ),
                ast::Entry::Term(one) => (
                    format!("-{}", one.id.name),
                    Some(&one.value),
                    &one.attributes,
                    &one.comment,
                ),
                _ => continue,
            };
            texts.comments.extend(
                comment
                    .as_ref()
                    .map(|comment| (key.clone(), comment.content.join("\n"))),
            );
            let attributes = attributes
                .iter()
                .map(|one| (format!("{key}.{}", one.id.name), &one.value));
            for (key, pattern) in value
                .map(|value| (key.clone(), value))
                .into_iter()
                .chain(attributes)
            {
                texts.order.push(key.clone());
                texts
                    .wordings
                    .insert(key.clone(), Wording::of(pattern, self.aliases(&key)));
            }
        }
    }

    pub fn tag(&self, line: &ScriptLine<'a>, key: &str) -> Option<&'a str> {
        notes::tag(line, key)
    }

    /// The talk, or for an articy fragment the dialogue that it is in.
    pub fn scene(&self, line: &ScriptLine<'a>) -> &'a str {
        self.scenes[line.written.talk.as_str()]
    }

    /// What comes just before a line, with its speaker, in these texts or else the source.
    pub fn cue(&self, line: &ScriptLine, texts: Option<(&Locale, &Texts)>) -> Option<String> {
        let mut before = &self.script[line.cue?];
        // An option that its own speaker then says in full is no cue for that line.
        if before.written.is_option && before.speaker.is_some() && before.speaker == line.speaker {
            before = &self.script[before.cue?];
        }
        let key = fluent_key(before.text_id);
        let translated = texts.and_then(|(_, texts)| texts.wordings.get(&*key));
        let words = translated
            .or(self.unit(&key).map(|unit| &unit.source))?
            .words();
        let locale = texts.map_or(self.story.base_locale(), |(locale, _)| locale);
        Some(match before.speaker_label() {
            Some(speaker) => format!("{}: {words}", self.story.speaker_name(speaker, locale)),
            None if before.written.is_option => format!("(chosen) {words}"),
            None => words,
        })
    }
}

fn scene_of<'a>(story: &'a Story, talk: &'a str) -> &'a str {
    let header = |key| story.talk_header(talk, key);
    let is_inside = header("articy_class").is_some_and(|class| class != "Dialogue");
    header("parent").filter(|_| is_inside).unwrap_or(talk)
}

/// The key without any attribute.
pub fn message_of(key: &str) -> &str {
    key.split_once('.').map_or(key, |(message, _)| message)
}

pub fn id_of_key(key: &str) -> String {
    let message = message_of(key);
    format!("{}{}", id_of_fluent_key(message), &key[message.len()..])
}
