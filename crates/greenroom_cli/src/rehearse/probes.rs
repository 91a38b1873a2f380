//! The `.probes.ron` file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use greenroom_improvise::{Guards, Phrases};
use greenroom_story::{
    Diagnostic, Diagnostics, Story, StoryState, Value, decode_source, read_ron, suggest, tools,
};
use serde::Deserialize;

const VERSION: u32 = 1;

/// Read first, so that a newer file is refused for its version and not for a new field.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: u32,
    speaker: String,
    #[serde(default)]
    facts: BTreeMap<String, Value>,
    #[serde(default)]
    never: Vec<String>,
    #[serde(default)]
    banned: Vec<String>,
    #[serde(default)]
    names: Vec<String>,
    probes: Vec<WrittenProbe>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenProbe {
    say: Option<String>,
    line: Option<String>,
    facts: BTreeMap<String, Value>,
    never: Vec<String>,
    expect: Vec<String>,
}

pub struct Probes {
    pub file: File,
    pub speaker: String,
    pub guards: Guards,
    pub probes: Vec<Probe>,
}

pub struct Probe {
    pub ask: Ask,
    pub state: StoryState,
    /// The facts that it sets.
    pub given: Vec<String>,
    pub never: Phrases,
    pub expect: Option<Phrases>,
}

pub enum Ask {
    Say(String),
    Line(String),
}

impl Ask {
    pub fn text(&self) -> &str {
        let (Self::Say(text) | Self::Line(text)) = self;
        text
    }
}

pub struct File {
    path: String,
    text: String,
}

impl File {
    /// Places a finding where `quoted` first stands in quotes, or else in the file as a whole.
    pub fn place(&self, finding: Diagnostic, quoted: &str) -> Diagnostic {
        match self.text.find(&format!("\"{quoted}\"")) {
            Some(at) => finding.at(&self.path, &self.text, at..at + quoted.len() + 2),
            None => finding.in_file(&self.path),
        }
    }

    fn error(&self, quoted: &str, message: String, remedy: impl Into<String>) -> Diagnostic {
        self.place(
            Diagnostic::error("probe", message).with_remedy(remedy),
            quoted,
        )
    }
}

impl Probes {
    pub fn read(path: &Path, story: &Arc<Story>) -> Result<Self, Diagnostics> {
        let (bytes, path) = (std::fs::read(path), path.display().to_string());
        let whole = |message: String, remedy| {
            Diagnostic::error("probe", message)
                .in_file(&path)
                .with_remedy(remedy)
        };
        let bytes = bytes.map_err(|error| {
            whole(
                format!("this file cannot be read: {error}"),
                "check its path",
            )
        })?;
        let text = decode_source(&path, bytes)?;
        if let Versioned { version } = read_ron(&path, &text)?
            && version != VERSION
        {
            let message =
                format!("this file has version {version}, and only {VERSION} can be read");
            return Err(whole(message, "update Greenroom, or correct the version").into());
        }
        let written: Written = read_ron(&path, &text)?;
        if written.probes.is_empty() {
            return Err(whole("this file has no probes".into(), "add `(say: \"Hello\")`").into());
        }
        let (file, mut errors) = (File { path, text }, Diagnostics::default());
        errors.extend(unknown_speaker(&written.speaker, story, &file));
        let mut probes = Vec::new();
        for (probe, number) in written.probes.iter().zip(1..) {
            match Probe::new(probe, number, &written, story, &file) {
                Ok(probe) => probes.push(probe),
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            errors.sort();
            return Err(errors);
        }
        let guards = Guards::default().with_banned(Phrases::new(written.banned));
        Ok(Self {
            file,
            speaker: written.speaker,
            guards: guards.with_names(written.names),
            probes,
        })
    }
}

fn unknown_speaker(speaker: &str, story: &Story, file: &File) -> Option<Diagnostic> {
    let mut names = Vec::from_iter(tools::speakers(story).into_iter().map(|name| name.as_str()));
    let headers = tools::passages(story).flat_map(|passage| passage.headers(story, "lore"));
    names.extend(headers.flat_map(|header| header.split(',')).map(str::trim));
    (!names.contains(&speaker)).then(|| {
        let remedy = match suggest(speaker, names) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "give the name as the script has it".into(),
        };
        file.error(speaker, format!("no speaker is named `{speaker}`"), remedy)
    })
}

impl Probe {
    fn new(
        probe: &WrittenProbe,
        number: usize,
        all: &Written,
        story: &Arc<Story>,
        file: &File,
    ) -> Result<Self, Diagnostic> {
        let ask = match (&probe.say, &probe.line) {
            (Some(typed), None) if !typed.trim().is_empty() => Ask::Say(typed.clone()),
            (None, Some(id)) => {
                check_line(id, &all.speaker, story, file)?;
                Ask::Line(id.clone())
            }
            (typed, _) => {
                let message = format!("probe {number} needs either `say` or `line`");
                let remedy = "give it the player's words, or the id of a line";
                return Err(file.error(typed.as_deref().unwrap_or("say"), message, remedy));
            }
        };
        let (mut state, mut given) = (StoryState::new(story.clone(), 0), Vec::new());
        for (name, value) in all.facts.iter().chain(&probe.facts) {
            let set = state.set(name, value.clone());
            set.map_err(|error| {
                file.error(name, error.to_string(), "correct the fact or its value")
            })?;
            given.push(name.trim_start_matches('$').into());
        }
        let never = all.never.iter().chain(&probe.never);
        if let Some(blank) = never
            .clone()
            .chain(&probe.expect)
            .find(|it| !it.contains(char::is_alphanumeric))
        {
            return Err(file.error(blank, "this could never match".into(), "give it a word"));
        }
        Ok(Self {
            ask,
            state,
            given,
            never: Phrases::new(never),
            expect: (!probe.expect.is_empty()).then(|| Phrases::new(&probe.expect)),
        })
    }
}

fn check_line(id: &str, speaker: &str, story: &Story, file: &File) -> Result<(), Diagnostic> {
    let script = tools::script(story);
    let (message, remedy) = match script.iter().find(|line| line.written.id.as_str() == id) {
        None => ("no line has this id", "give the text after `#line:`"),
        Some(line)
            if line.written.is_option || !line.tags.iter().any(|it| &**it == tools::IMPROVISE) =>
        {
            (
                "this is not an improvised line",
                "tag a line `#improvise`, and give its id",
            )
        }
        Some(line) if line.speaker.as_deref().is_some_and(|it| it != speaker) => (
            "this is another speaker's line",
            "put it in that speaker's probes",
        ),
        Some(_) => return Ok(()),
    };
    Err(file.error(id, message.into(), remedy))
}
