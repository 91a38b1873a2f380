//! Ink in a game. `greenroom_fuzz` holds the language to other runtimes' transcripts.

mod game;
mod mistakes;
mod patches;
mod retag;
mod saves;
mod text;

use std::sync::Arc;

use greenroom_import::load_files;
use greenroom_story::{Beat, Functions, Line, Locale, NoFunctions, Runner, Story, StoryState};

fn story(ink: &str) -> Arc<Story> {
    story_of(&[("a.ink", ink)])
}

/// The first file is the root.
fn story_of(files: &[(&str, &str)]) -> Arc<Story> {
    Arc::new(
        load_files(files[0].0, files)
            .unwrap_or_else(|errors| panic!("{errors}"))
            .story,
    )
}

struct Play {
    state: StoryState,
    runner: Runner,
    locale: Locale,
}

impl Play {
    fn new(story: Arc<Story>) -> Self {
        let state = StoryState::new(story, 1);
        let runner = Runner::start(&state, "Start").unwrap();
        Self {
            state,
            runner,
            locale: Locale::default(),
        }
    }

    fn of(ink: &str) -> Self {
        Self::new(story(ink))
    }

    fn text(&self, line: &Line) -> String {
        let speaker = line
            .speaker()
            .map(|name| format!("<{name}> "))
            .unwrap_or_default();
        speaker + self.state.story().text(line, &self.locale).text()
    }

    /// The line, or the options with bars between them.
    fn shown(&self) -> Option<String> {
        let options = self
            .runner
            .menu()
            .map(|menu| menu.options().iter().map(|it| self.text(it.line())));
        let menu = options.map(|options| format!("[{}]", Vec::from_iter(options).join("|")));
        menu.or(self.runner.line().map(|line| self.text(line)))
    }

    fn next_with(&mut self, game: &mut dyn Functions) -> Option<String> {
        self.runner.advance();
        let (ticket, text) = match self.runner.next(&mut self.state, game).unwrap()? {
            Beat::Action(action) => (action.ticket(), action.text().into()),
            Beat::Wait(wait) => (wait.ticket(), format!("{:?}", wait.duration())),
            _ => return self.shown(),
        };
        self.runner.finish(ticket);
        Some(format!("!{text}"))
    }

    fn next(&mut self) -> Option<String> {
        self.next_with(&mut NoFunctions)
    }

    /// Up to the next menu, or the end.
    fn read(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.next()).collect()
    }

    fn choose(&mut self, index: usize) -> Vec<String> {
        self.runner.choose(index).unwrap();
        self.read()
    }
}

fn read(ink: &str) -> Vec<String> {
    Play::of(ink).read()
}
