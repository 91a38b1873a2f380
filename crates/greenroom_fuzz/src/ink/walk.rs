//! Plays a story as Ink would print it.

use std::sync::Arc;

use greenroom_story::{
    Beat, Line, Locale, NoFunctions, Report, Runner, Save, SavedRunner, Story, StoryState,
};
use serde::Deserialize;

/// Something that a player is shown.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Event {
    /// A line with its speaker in front. Tags that have no line come with an empty one.
    Line {
        /// Its text.
        line: String,
        /// Its tags.
        tags: Vec<String>,
    },
    /// A menu.
    Options {
        /// Their texts.
        options: Vec<String>,
    },
}

/// What another runtime showed for some choices.
#[derive(Clone, Debug, Deserialize)]
pub struct Walk {
    /// From 1.
    pub choices: Vec<usize>,
    /// What it showed.
    pub events: Vec<Event>,
    /// Whether the story was over.
    pub ended: bool,
}

/// A playthrough, and where it stands.
pub struct Player {
    /// The playthrough.
    pub state: StoryState,
    /// Its conversation.
    pub runner: Runner,
    /// The locale that it reads in.
    pub locale: Locale,
}

impl Player {
    /// At the top of a story.
    pub fn new(story: &Arc<Story>, seed: u64) -> Self {
        let state = StoryState::new(story.clone(), seed);
        let runner = Runner::start(&state, "Start").expect("an Ink story has a start");
        let locale = story.base_locale().clone();
        Self {
            state,
            runner,
            locale,
        }
    }

    fn text(&self, line: &Line) -> String {
        let text = self.state.story().text(line, &self.locale);
        match line.speaker().filter(|_| line.tag("speaker").is_none()) {
            Some(speaker) => format!("{speaker}: {}", text.text()).trim_end().into(),
            None => text.text().into(),
        }
    }

    /// The line or the menu that stands.
    pub fn shown(&self) -> Option<Event> {
        if let Some(line) = self.runner.line() {
            let tags = line.tags().map(String::from).collect();
            return Some(Event::Line {
                line: self.text(line),
                tags,
            });
        }
        let options = self.runner.menu()?.options().iter();
        Some(Event::Options {
            options: options.map(|it| self.text(it.line())).collect(),
        })
    }

    /// Passes any line that stands, and gives what comes next, or the error that ends the story.
    pub fn step(&mut self) -> Result<Option<Event>, String> {
        self.runner.advance();
        loop {
            match self
                .runner
                .next(&mut self.state, &mut NoFunctions)
                .map_err(|it| it.to_string())?
            {
                Some(Beat::Action(action)) => {
                    self.runner.finish(action.ticket());
                    let tags = action.args().iter().map(ToString::to_string).collect();
                    return Ok(Some(match action.name() {
                        "tags" => Event::Line {
                            line: String::new(),
                            tags,
                        },
                        _ => Event::Line {
                            line: format!(">>> {}", action.text()),
                            tags: Vec::new(),
                        },
                    }));
                }
                Some(Beat::Wait(wait)) => _ = self.runner.finish(wait.ticket()),
                _ => return Ok(self.shown()),
            }
        }
    }

    /// Everything up to the end, or to the menu for which `choose` has no answer. It is given the
    /// player after each event, and the number of options if that is a menu.
    pub fn play(
        &mut self,
        mut choose: impl FnMut(&mut Self, usize) -> Option<usize>,
    ) -> Result<Vec<Event>, String> {
        let mut events = Vec::new();
        while let Some(event) = self.step()? {
            let count = self.runner.menu().map_or(0, |menu| menu.options().len());
            events.push(event);
            match choose(self, count) {
                Some(index) if count > 0 => {
                    self.runner.choose(index).map_err(|it| it.to_string())?
                }
                None if count > 0 => break,
                _ => {}
            }
        }
        Ok(events)
    }

    /// Goes through a save's bytes into this story, which may be an edit of its own.
    pub fn reload(&mut self, story: &Arc<Story>) -> Report {
        let mut save = Save::new(&self.state);
        save.set_section("talk", &self.runner.save())
            .expect("it saves");
        let save = Save::from_bytes(&save.to_bytes()).expect("a save reads back");
        let saved: Option<SavedRunner> = save.section("talk").expect("so does its talk");
        let (mut state, mut report) = save.state(story.clone());
        let (runner, notes) =
            Runner::restore(&saved.expect("it is there"), &mut state, &mut NoFunctions);
        report.merge(notes);
        (self.state, self.runner) = (state, runner.expect("its talk is still there"));
        report
    }
}

impl Walk {
    /// Its events as Greenroom shows them: no line is empty, `<i>` and its like are markup, and an
    /// option has no runs of blanks.
    pub fn expected(&self) -> Vec<Event> {
        let tidy = |text: &str| {
            let bare = ["<i>", "</i>", "<b>", "</b>"]
                .iter()
                .fold(text.to_owned(), |text, tag| text.replace(tag, ""));
            Vec::from_iter(
                bare.split([' ', '\t', '\n'])
                    .filter(|word| !word.is_empty()),
            )
            .join(" ")
        };
        let (mut events, mut waiting) = (Vec::new(), Vec::new());
        let alone = |tags: &mut Vec<String>| {
            (!tags.is_empty()).then(|| Event::Line {
                line: String::new(),
                tags: std::mem::take(tags),
            })
        };
        for event in &self.events {
            match event {
                Event::Line { line, tags } => {
                    waiting.extend(tags.iter().cloned());
                    if !line.trim().is_empty() {
                        events.push(Event::Line {
                            line: tidy(line),
                            tags: std::mem::take(&mut waiting),
                        });
                    }
                }
                Event::Options { options } => {
                    events.extend(alone(&mut waiting));
                    events.push(Event::Options {
                        options: options.iter().map(|it| tidy(it)).collect(),
                    });
                }
            }
        }
        events.extend(alone(&mut waiting));
        events
    }

    /// Makes the same choices, and says where the story first goes differently. `between` is given
    /// the player after each event.
    pub fn compare(
        &self,
        story: &Arc<Story>,
        mut between: impl FnMut(&mut Player),
    ) -> Result<(), String> {
        let (mut player, mut choices) = (Player::new(story, 1), self.choices.iter());
        let (expected, mut seen) = (self.expected(), Vec::new());
        let played = player.play(|player, count| {
            seen.extend(player.shown());
            between(player);
            (count > 0).then(|| choices.next().map(|choice| (choice - 1).min(count - 1)))?
        });
        let mut events = played.map_err(|error| format!("{error}, after {:?}", seen.last()))?;
        if !self.ended {
            events.truncate(expected.len());
        }
        let same = events
            .iter()
            .zip(&expected)
            .take_while(|(a, b)| a == b)
            .count();
        if same == events.len().max(expected.len()) {
            return Ok(());
        }
        let before = &events[same.saturating_sub(2)..same];
        Err(format!(
            "after {before:?}\n  expected {:?}\n  but got  {:?}",
            expected.get(same),
            events.get(same)
        ))
    }
}
