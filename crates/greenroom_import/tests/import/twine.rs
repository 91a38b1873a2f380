//! Twine stories in a game.

mod containers;
mod corpus;
mod game;
mod harlowe;
mod markdown;
mod mistakes;
mod saves;
mod sugarcube;
mod text;

use std::sync::Arc;

use greenroom_import::{Loaded, load_files};
use greenroom_story::{
    Beat, Line, Locale, NoFunctions, Note, Runner, Save, SavedRunner, Story, StoryState,
};

/// The first file is the root.
fn load(files: &[(&str, &str)]) -> Loaded {
    load_files(files[0].0, files).unwrap_or_else(|errors| panic!("{errors}"))
}

/// A file whose first passage, `Start`, has its text from the fourth row on.
fn twee(format: &str, text: &str) -> String {
    format!(":: StoryData\n{{\"format\": \"{format}\"}}\n:: Start\n{text}")
}

fn harlowe(text: &str) -> Play {
    Play::of(&twee("Harlowe", text))
}

fn sugarcube(text: &str) -> Play {
    Play::of(&twee("SugarCube", text))
}

/// The code and the row of each warning.
fn warnings(twee: &str) -> Vec<(&'static str, usize)> {
    let loaded = load(&[("a.twee", twee)]);
    loaded
        .warnings
        .iter()
        .map(|it| (it.code(), it.line()))
        .collect()
}

struct Play {
    state: StoryState,
    runner: Runner,
    locale: Locale,
}

impl Play {
    fn new(story: impl Into<Arc<Story>>, seed: u64) -> Self {
        let story = story.into();
        let state = StoryState::new(story.clone(), seed);
        let start = story
            .talks()
            .find(|it| story.talk_header(it, "twine") == Some("start"));
        let runner = Runner::start(&state, start.unwrap()).unwrap();
        Self {
            state,
            runner,
            locale: Locale::default(),
        }
    }

    fn of(twee: &str) -> Self {
        Self::new(load(&[("a.twee", twee)]).story, 1)
    }

    fn text(&self, line: &Line) -> String {
        let speaker = line.speaker().map(|name| format!("<{name}> "));
        speaker.unwrap_or_default() + self.state.story().text(line, &self.locale).text()
    }

    fn options(&self) -> Vec<String> {
        let options = self.runner.menu().into_iter().flat_map(|it| it.options());
        options.map(|it| self.text(it.line())).collect()
    }

    /// The line, or the options with bars between them.
    fn shown(&self) -> Option<String> {
        let menu = self
            .runner
            .menu()
            .map(|_| format!("[{}]", self.options().join("|")));
        menu.or(self.runner.line().map(|line| self.text(line)))
    }

    fn next(&mut self) -> Option<String> {
        self.runner.advance();
        let Beat::Action(action) = self
            .runner
            .next(&mut self.state, &mut NoFunctions)
            .unwrap()?
        else {
            return self.shown();
        };
        self.runner.finish(action.ticket());
        Some(format!("!{}", action.text()))
    }

    /// Up to the next menu or the end, with ` / ` between the beats.
    fn read(&mut self) -> String {
        let beats = Vec::from_iter(std::iter::from_fn(|| self.next()).take(1_000));
        assert!(beats.len() < 1_000, "it never asks or ends: {beats:?}");
        beats.join(" / ")
    }

    /// Reads on to a menu, takes each option in turn, and gives what follows the last.
    #[track_caller]
    fn take(&mut self, labels: &[&str]) -> String {
        let mut read = self.read();
        for label in labels {
            let index = self.options().iter().position(|it| it == label);
            self.runner
                .choose(index.unwrap_or_else(|| panic!("no `{label}` after: {read}")))
                .unwrap();
            read = self.read();
        }
        read
    }

    fn save(&self) -> Vec<u8> {
        let mut save = Save::new(&self.state);
        save.set_section("talk", &self.runner.save()).unwrap();
        save.to_bytes()
    }

    fn restore(save: &[u8], story: impl Into<Arc<Story>>) -> (Self, Vec<Note>) {
        let save = Save::from_bytes(save).unwrap();
        let saved: SavedRunner = save.section("talk").unwrap().unwrap();
        let (mut state, mut report) = save.state(story.into());
        let (runner, notes) = Runner::restore(&saved, &mut state, &mut NoFunctions);
        report.merge(notes);
        let play = Self {
            state,
            runner: runner.unwrap(),
            locale: Locale::default(),
        };
        (play, report.notes().cloned().collect())
    }

    /// Everything that is shown in up to `turns` choices, which the seed picks. `pause` is called
    /// at each line and menu.
    fn wander(&mut self, seed: u64, turns: usize, mut pause: impl FnMut(&mut Self)) -> Vec<String> {
        let (mut shown, mut dice) = (Vec::new(), seed);
        for _ in 0..turns {
            while let Some(beat) = self.next() {
                shown.push(beat);
                assert!(shown.len() < 20_000, "it never asks or ends");
                pause(self);
            }
            if self.runner.is_over() {
                break;
            }
            dice = dice
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            let options = self.options().len();
            assert!(options > 0, "it waits for nothing: {shown:?}");
            self.runner.choose((dice >> 33) as usize % options).unwrap();
        }
        shown
    }
}
