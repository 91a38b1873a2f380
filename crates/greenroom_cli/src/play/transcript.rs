//! What `play` prints: text for people, or one JSON object a line.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use greenroom_improvise::FreeTalk;
use greenroom_story::{Line, Locale, Menu, SpeakerName, Story};
use serde::Serialize;

const BOLD: &str = "1";
const DIM: &str = "2";
const IMPROVISED: &str = " (improvised)";

pub struct Transcript<'a> {
    story: &'a Story,
    locale: Locale,
    json: bool,
    styled: bool,
    out: BufWriter<StdoutLock<'static>>,
}

/// The objects of `--json`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Event<'a> {
    Line(Said),
    Answer(Said),
    Options(Vec<Offered>),
    Command(&'a str),
    End(bool),
}

#[derive(Serialize)]
struct Said {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    speaker: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    improvised: bool,
}

#[derive(Serialize)]
struct Offered {
    #[serde(flatten)]
    label: Said,
    available: bool,
}

impl<'a> Transcript<'a> {
    pub fn new(story: &'a Story, locale: Locale, json: bool) -> Self {
        let styled = io::stdout().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self {
            story,
            locale,
            json,
            styled,
            out: BufWriter::new(io::stdout().lock()),
        }
    }

    pub fn line(
        &mut self,
        line: &Line,
        wording: Option<&greenroom_improvise::Said>,
    ) -> io::Result<()> {
        let mut said = self.said(line);
        if let Some(wording) = wording {
            (said.text, said.improvised) = (wording.text().into(), true);
        }
        self.show(&Event::Line(said))
    }

    /// Shows a sentence of an answer as it comes. The first has its speaker.
    pub fn sentence(&mut self, speaker: Option<&SpeakerName>, text: &str) -> io::Result<()> {
        if self.json {
            return Ok(());
        }
        let text = self.spoken(&self.unwritten(speaker, text.into(), false));
        write!(self.out, "{text}")?;
        self.flush()
    }

    /// Ends an answer, or shows the written words in its place.
    pub fn answer(
        &mut self,
        talk: &FreeTalk,
        said: Option<&greenroom_improvise::Said>,
    ) -> io::Result<()> {
        let text = match said {
            Some(_) if !self.json => return writeln!(self.out, "{}", self.style(DIM, IMPROVISED)),
            Some(said) => said.text().into(),
            None => talk.unanswered(self.story, &self.locale),
        };
        self.show(&Event::Answer(self.unwritten(
            Some(talk.speaker()),
            text,
            said.is_some(),
        )))
    }

    fn unwritten(&self, speaker: Option<&SpeakerName>, text: String, improvised: bool) -> Said {
        Said {
            id: None,
            speaker: speaker.map(|name| self.story.speaker_name(name, &self.locale)),
            text,
            improvised,
        }
    }

    pub fn menu(&mut self, menu: &Menu) -> io::Result<()> {
        let offered = menu.options().iter().map(|option| Offered {
            label: self.said(option.line()),
            available: option.available(),
        });
        self.show(&Event::Options(offered.collect()))
    }

    /// Shows an option that was taken without anyone typing its number.
    pub fn chosen(&mut self, index: usize) -> io::Result<()> {
        if self.json {
            Ok(())
        } else {
            writeln!(self.out, "> {}", index + 1)
        }
    }

    pub fn command(&mut self, text: &str) -> io::Result<()> {
        self.show(&Event::Command(text))
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.show(&Event::End(true))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn said(&self, line: &Line) -> Said {
        Said {
            id: Some(line.id().to_string()),
            speaker: line
                .speaker()
                .map(|name| self.story.speaker_name(name, &self.locale)),
            text: self.story.text(line, &self.locale).text().to_owned(),
            improvised: false,
        }
    }

    fn show(&mut self, event: &Event) -> io::Result<()> {
        let text = if self.json {
            serde_json::to_string(event)?
        } else {
            self.for_people(event)
        };
        writeln!(self.out, "{text}")?;
        // In a terminal, warnings on standard error must fall between the right lines.
        if self.out.get_ref().is_terminal() {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn for_people(&self, event: &Event) -> String {
        match event {
            Event::Line(said) if said.improvised => {
                self.spoken(said) + &self.style(DIM, IMPROVISED)
            }
            Event::Line(said) | Event::Answer(said) => self.spoken(said),
            Event::Command(text) => self.style(DIM, &format!("<<{}>>", printable(text))),
            Event::End(_) => self.style(DIM, "(end)"),
            Event::Options(options) => {
                let rows = options.iter().zip(1..).map(|(option, number)| {
                    let row = format!("  {number}) {}", self.spoken(&option.label));
                    if option.available {
                        row
                    } else {
                        self.style(DIM, &format!("{row} (not available)"))
                    }
                });
                rows.collect::<Vec<_>>().join("\n")
            }
        }
    }

    fn spoken(&self, said: &Said) -> String {
        match &said.speaker {
            Some(speaker) => format!(
                "{}: {}",
                self.style(BOLD, &printable(speaker)),
                printable(&said.text)
            ),
            None => printable(&said.text),
        }
    }

    fn style(&self, code: &str, text: &str) -> String {
        if self.styled {
            format!("\x1b[{code}m{text}\x1b[0m")
        } else {
            text.to_owned()
        }
    }
}

/// A story's text must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{fffd}",
    )
}
