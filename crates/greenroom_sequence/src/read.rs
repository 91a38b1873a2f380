//! From a `*.sequence.ron` file to a [`Sequence`].

use std::time::Duration;

use greenroom_ron::Node;
use greenroom_story::{Diagnostic, Diagnostics, read_ron};
use serde::Deserialize;

use crate::{
    Action, Cue, CueIndex, InputPolicy, Mark, Sequence, Start,
    action::duration,
    check::{self, Checker},
    sequence::Source,
};

const VERSION: u32 = 1;
/// Of each of cues, marks and roles. A frame looks at every cue.
const MOST_ITEMS: usize = 1_000;

/// Read first and alone, so that a newer file is refused as newer, whatever its fields are.
#[derive(Deserialize)]
#[serde(rename = "Sequence")]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Sequence", deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    #[serde(default)]
    anchor: Option<String>,
    #[serde(default)]
    input: InputPolicy,
    #[serde(default)]
    skippable: Option<bool>,
    #[serde(default)]
    blend_out: Option<f32>,
    #[serde(default)]
    roles: Vec<String>,
    #[serde(default)]
    marks: Vec<Mark>,
    tracks: Vec<Track>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Track {
    #[serde(default)]
    role: Option<String>,
    cues: Vec<WrittenCue>,
}

#[derive(Deserialize)]
#[serde(rename = "Cue", deny_unknown_fields)]
struct WrittenCue {
    #[serde(default)]
    id: Option<String>,
    #[serde(default)]
    at: Option<f32>,
    #[serde(default)]
    after: Option<String>,
    #[serde(default)]
    delay: f32,
    #[serde(default)]
    timeout: Option<f32>,
    #[serde(rename = "do")]
    action: Action,
}

impl Sequence {
    /// Reads one file, and gives the sequence with its warnings.
    ///
    /// [`Sequences::compile`](crate::Sequences::compile) also checks it against a story.
    ///
    /// # Errors
    /// Every finding, if any is an error.
    pub fn read(path: &str, text: &str) -> Result<(Self, Diagnostics), Diagnostics> {
        let source = Source {
            path: path.into(),
            text: text.trim_start_matches('\u{FEFF}').into(),
        };
        check_version(&source)?;
        let written: Written = read_ron(path, &source.text)?;
        check_size(&source, &written)?;
        let outline = Node::of(&source.text);

        let mut checker = Checker::new(&source, &written.roles, &written.marks);
        checker.header(&written.name, written.blend_out);
        let marks = entries(&source, &outline, "marks");
        for (index, mark) in (0..written.marks.len()).zip(marks) {
            checker.mark(index, mark.value.clone());
        }
        let tracks = entries(&source, &outline, "tracks");
        let cues = link(&source, &written.tracks, tracks, &mut checker);
        checker.circles(&cues);
        let mut findings = checker.findings;
        findings.sort();
        if findings.has_errors() {
            return Err(findings);
        }
        let sequence = Self {
            name: written.name,
            anchor: written.anchor,
            input: written.input,
            skippable: written.skippable.unwrap_or(true),
            blend_out: duration(written.blend_out.unwrap_or(1.0)),
            roles: written.roles,
            marks: written.marks,
            cues,
            source,
        };
        Ok((sequence, findings))
    }
}

fn check_version(source: &Source) -> Result<(), Diagnostic> {
    let Versioned { version } = read_ron(&source.path, &source.text)?;
    let remedy = match version {
        VERSION => return Ok(()),
        0 => "write `version: 1`",
        _ => "update Greenroom",
    };
    let message =
        format!("this sequence is version {version}, and this Greenroom reads version {VERSION}");
    let error = Diagnostic::error("version", message).with_remedy(remedy);
    Err(source.place(error, source.whole(), "version"))
}

fn check_size(source: &Source, written: &Written) -> Result<(), Diagnostic> {
    let cues = written.tracks.iter().map(|track| track.cues.len()).sum();
    let counts = [
        ("cues", cues),
        ("tracks", written.tracks.len()),
        ("marks", written.marks.len()),
        ("roles", written.roles.len()),
    ];
    match counts.iter().find(|(_, count)| *count > MOST_ITEMS) {
        Some((what, _)) => {
            let message = format!("this sequence has more {what} than the limit of {MOST_ITEMS}");
            let error = Diagnostic::error("limit", message).in_file(&source.path);
            Err(error.with_remedy("split it into several sequences"))
        }
        None => Ok(()),
    }
}

/// Where each entry of a list field is written.
fn entries<'a>(source: &Source, parent: &'a Node, field: &str) -> &'a [Node] {
    let list = parent.field(&source.text, field);
    list.map_or(&[], |list| &list.children)
}

/// Puts the tracks' cues in one list, and works out when each starts.
fn link(source: &Source, tracks: &[Track], places: &[Node], checker: &mut Checker) -> Vec<Cue> {
    let written = tracks.iter().flat_map(|track| &track.cues);
    let ids = Vec::from_iter(written.map(|cue| cue.id.as_deref()));
    let mut cues: Vec<Cue> = Vec::new();
    for (number, (track, place)) in tracks.iter().zip(places).enumerate() {
        if let Some((role, at)) = track.role.as_ref().zip(place.field(&source.text, "role")) {
            checker.role(role, at.value.clone());
        }
        let mut follows = Start::At(Duration::ZERO);
        for (written, cue) in track.cues.iter().zip(entries(source, place, "cues")) {
            let span = cue.value.clone();
            let timeout = written.timeout.unwrap_or(check::USUAL_TIMEOUT);
            checker.seconds(written.delay, "delay", &span);
            checker.seconds(timeout, "timeout", &span);
            checker.action(&written.action, track.role.as_deref(), &span);
            checker.id(&ids, cues.len(), &span);
            let start = checker.start(written.at, written.after.as_deref(), &ids, &span);
            cues.push(Cue {
                id: written.id.clone(),
                track: number,
                role: track.role.clone(),
                start: start.unwrap_or(follows),
                delay: duration(written.delay),
                timeout: duration(timeout),
                action: written.action.clone(),
                span,
            });
            follows = Start::After(CueIndex(cues.len() - 1));
        }
    }
    cues
}
