//! One language's lines to record, beside its clips and its lock file.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use greenroom_story::tools::{Reading, ScriptLine};
use greenroom_story::{CLIP_EXTENSIONS, CLIP_FOLDER, Locale, clip_names, clip_stem, fluent_key};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::failure::{Failure, Outcome};
use crate::studio::catalog::{Catalog, SPOKEN, Texts};
use crate::studio::ledger::Ledger;
use crate::studio::wording::Wording;

const NOT_VOICED: &str = "novoice";
pub const LOCK_ENDING: &str = ".lock.json";

/// What the lock file holds for a line.
#[derive(Serialize, Deserialize)]
pub struct Recorded {
    pub actor: String,
    pub text: String,
    /// The fingerprint of the clip's bytes.
    pub clip: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Recorded,
    /// It has a clip, but what that says is not on record.
    Unlocked,
    /// Its words or its speaker have changed since it was recorded.
    Pickup,
    Missing,
}

/// One clip to record.
pub struct Take<'a> {
    pub id: &'a str,
    pub line: &'a ScriptLine<'a>,
    pub actor: &'a str,
    /// Neither is there if the line has not been translated.
    pub subtitle: Option<String>,
    pub spoken: Option<String>,
    /// Whether the words change as the game runs, which a clip cannot.
    pub varies: bool,
    pub stem: String,
    pub clip: Option<PathBuf>,
}

impl Take<'_> {
    /// Lock files and command lines may have one name for all speakers that are computed.
    fn is_by(&self, actor: &str) -> bool {
        self.actor == actor || (actor == "Various" && self.line.computed_speaker.is_some())
    }

    /// Where a script has no spaces, as in Japanese, most characters count as one each.
    pub fn words(&self) -> usize {
        self.spoken
            .as_ref()
            .map_or(0, |text| text.unicode_words().count())
    }
}

pub struct Session<'a> {
    pub locale: Locale,
    pub texts: Texts,
    pub takes: Vec<Take<'a>>,
    /// The clips that no line plays.
    pub orphans: Vec<String>,
    pub ledger: Ledger<Recorded>,
    pub ledger_path: PathBuf,
}

impl<'a> Session<'a> {
    pub fn open(catalog: &'a Catalog<'a>, home: &Path, locale: &Locale) -> Outcome<Self> {
        let (voice, texts) = (home.join(CLIP_FOLDER), catalog.texts(locale));
        let folder = voice.join(locale.as_str());
        let mut files = file_names(&folder)?;
        let mut ids = HashSet::new();
        let lines = catalog
            .script
            .iter()
            .filter(|line| !line.written.is_lore)
            .filter(|line| !line.written.is_option && catalog.tag(line, NOT_VOICED).is_none());
        // A shadow plays its source's clip, so the source speaks for both if it is voiced.
        let own: HashSet<_> = lines.clone().map(|line| line.written.id).collect();
        let lines =
            lines.filter(|line| line.written.id == line.text_id || !own.contains(line.text_id));
        let mut takes = Vec::new();
        for line in lines.filter(|line| !line.is_fragment && ids.insert(line.text_id)) {
            takes.push(take(catalog, line, locale, &texts));
        }
        let readings = catalog.readings.all.iter();
        takes.extend(
            readings.filter_map(|reading| take_of_reading(catalog, reading, locale, &texts)),
        );
        // The script's lines lie in the order in which they were written.
        takes.sort_by_key(|take| std::ptr::from_ref(take.line));
        for take in &mut takes {
            let names = clip_names(take.id).into_iter();
            let found: Vec<_> = names.filter(|name| files.remove(name)).collect();
            take.clip = found.first().map(|name| folder.join(name));
        }
        let ledger_path = voice.join(format!("{locale}{LOCK_ENDING}"));
        Ok(Self {
            locale: locale.clone(),
            texts,
            takes,
            orphans: files.into_iter().filter(|name| is_sound(name)).collect(),
            ledger: Ledger::read(&ledger_path)?,
            ledger_path,
        })
    }

    pub fn state(&self, take: &Take) -> State {
        match (&take.clip, self.ledger.lines.get(take.id)) {
            (None, _) => State::Missing,
            (_, None) => State::Unlocked,
            (_, Some(then))
                if Some(&then.text) == take.spoken.as_ref() && take.is_by(&then.actor) =>
            {
                State::Recorded
            }
            _ => State::Pickup,
        }
    }

    /// Keeps only these actors' lines, unless none is named.
    pub fn cast(&mut self, actors: &[String]) -> Outcome {
        let known: BTreeSet<_> = self.takes.iter().map(|take| take.actor).collect();
        if let Some(unknown) = actors
            .iter()
            .find(|actor| !self.takes.iter().any(|take| take.is_by(actor)))
        {
            let remedy = format!("the actors are: {}", Vec::from_iter(known).join(", "));
            return Err(Failure::new(
                format!("`{unknown}` has no lines to record"),
                remedy,
            ));
        }
        self.takes
            .retain(|take| actors.is_empty() || actors.iter().any(|actor| take.is_by(actor)));
        Ok(())
    }
}

fn take<'a>(
    catalog: &Catalog<'a>,
    line: &'a ScriptLine<'a>,
    locale: &Locale,
    texts: &Texts,
) -> Take<'a> {
    let key = fluent_key(line.text_id);
    let subtitle = texts.wordings.get(&*key);
    let said = texts.wordings.get(&format!("{key}.{SPOKEN}")).or(subtitle);
    let tagged = catalog
        .tag(line, SPOKEN)
        .filter(|_| locale == catalog.story.base_locale());
    Take {
        id: line.text_id,
        line,
        actor: line.speaker_label().unwrap_or("Narrator"),
        subtitle: subtitle.map(|wording| words(wording, texts)),
        spoken: tagged
            .map(str::to_owned)
            .or(said.map(|wording| words(wording, texts))),
        varies: tagged.is_none()
            && said
                .is_some_and(|wording| wording.cell.contains("{ $") || !wording.shown.is_empty()),
        stem: clip_stem(line.text_id),
        clip: None,
    }
}

/// One way in which fragments and variants can make a line, unless that is not voiced.
fn take_of_reading<'a>(
    catalog: &'a Catalog<'a>,
    reading: &'a Reading,
    locale: &Locale,
    texts: &Texts,
) -> Option<Take<'a>> {
    let lines = Vec::from_iter(reading.fragments().map(|index| &catalog.script[index]));
    if lines
        .iter()
        .any(|line| line.written.is_lore || catalog.tag(line, NOT_VOICED).is_some())
    {
        return None;
    }
    let first = take(catalog, lines.first()?, locale, texts);
    if reading.id == first.id {
        return Some(first);
    }
    let is_translated = lines
        .iter()
        .all(|line| texts.wordings.contains_key(&*fluent_key(line.text_id)));
    let text = is_translated.then(|| reading.text(catalog.story, locale));
    Some(Take {
        id: &reading.id,
        subtitle: text.clone(),
        spoken: text,
        varies: reading.has_values,
        stem: clip_stem(&reading.id),
        ..first
    })
}

/// With the terms and messages that it refers to written out, so that a new name is a pickup.
fn words(wording: &Wording, texts: &Texts) -> String {
    const MOST_REFERENCES: usize = 32;
    let (mut words, mut open) = (wording.words(), Vec::from_iter(&wording.references));
    for _ in 0..MOST_REFERENCES {
        let Some(key) = open.pop() else { break };
        if let Some(other) = texts.wordings.get(key) {
            words = words.replacen(&format!("{{ {key} }}"), &other.words(), MOST_REFERENCES);
            open.extend(&other.references);
        }
    }
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Formats that the game does not play count too, since they were meant to be clips.
fn is_sound(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    CLIP_EXTENSIONS
        .iter()
        .chain(&["flac", "aif", "aiff", "opus", "m4a"])
        .any(|known| *known == extension)
}

/// Without hidden files. A folder that is not there has none.
pub fn file_names(folder: &Path) -> Outcome<BTreeSet<String>> {
    let names = fs::read_dir(folder).and_then(|entries| {
        entries
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect::<io::Result<BTreeSet<_>>>()
    });
    match names {
        Ok(names) => Ok(names
            .into_iter()
            .filter(|name| !name.starts_with('.'))
            .collect()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeSet::new()),
        Err(error) => Err(Failure::new(
            format!("the folder `{}` cannot be read: {error}", folder.display()),
            "check that it is a folder, and that you may read it",
        )),
    }
}
