//! Rhubarb Lip Sync's mouth cues, as TSV or JSON.

use crate::audio::viseme::Viseme;
use greenroom_story::{Diagnostic, decode_source};
use serde::Deserialize;

/// When each shape begins, in seconds and in order.
pub(super) struct MouthCues(Vec<(f64, Viseme)>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JsonFile {
    mouth_cues: Vec<JsonCue>,
}

#[derive(Deserialize)]
struct JsonCue {
    start: f64,
    value: String,
}

impl MouthCues {
    pub(super) const EXTENSIONS: [&str; 2] = ["tsv", "json"];

    pub(super) fn read(path: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let text = decode_source(path, bytes)?;
        let mistake = |what: String| {
            Diagnostic::error("mouth-cues", what).with_remedy("export it from Rhubarb again")
        };
        let mut cues = Vec::new();
        if text.trim_start().starts_with('{') {
            let file: JsonFile = serde_json::from_str(&text)
                .map_err(|error| mistake(error.to_string()).in_file(path))?;
            for JsonCue { start, value } in file.mouth_cues {
                let unknown = || mistake(format!("`{value}` is no mouth shape")).in_file(path);
                cues.push((start, shape(&value).ok_or_else(unknown)?));
            }
        } else {
            for row in text
                .split(['\r', '\n'])
                .filter(|row| !row.trim().is_empty())
            {
                cues.push(tsv_row(row).ok_or_else(|| {
                    let at = row.as_ptr().addr() - text.as_ptr().addr();
                    let what = "a row is a time in seconds, then a letter from A to H, or X";
                    mistake(what.into()).at(path, &text, at..at + row.len())
                })?);
            }
        }
        if cues.is_empty() {
            return Err(mistake("there are no mouth cues in this file".into()).in_file(path));
        }
        cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self(cues))
    }

    pub(super) fn at(&self, seconds: f64) -> Viseme {
        let begun = self.0.partition_point(|(start, _)| *start <= seconds);
        begun
            .checked_sub(1)
            .map_or(Viseme::Rest, |cue| self.0[cue].1)
    }
}

fn tsv_row(row: &str) -> Option<(f64, Viseme)> {
    let mut cells = row.split_whitespace();
    let start = cells.next()?.parse().ok().filter(|s: &f64| s.is_finite())?;
    Some((start, shape(cells.next()?)?))
}

fn shape(letter: &str) -> Option<Viseme> {
    Some(match letter {
        "A" => Viseme::Closed,
        "B" => Viseme::Teeth,
        "C" => Viseme::Open,
        "D" => Viseme::Wide,
        "E" => Viseme::Rounded,
        "F" => Viseme::Puckered,
        "G" => Viseme::LipBite,
        "H" => Viseme::Tongue,
        "X" => Viseme::Rest,
        _ => return None,
    })
}
