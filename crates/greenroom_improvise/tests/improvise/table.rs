//! A story, an improviser and a mock, set out for a test.

use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use greenroom_improvise::*;
use greenroom_story::{Beat, Line, Locale, NoFunctions, Runner, Story, StoryState};

use crate::mock::{Mock, PATIENCE};

pub const MILL: &str = "\
title: Start
---
<<declare $trusted = false>>
Miller: A sack is 3 pennies. #improvise #line:price
Miller: Mind the step. #line:step
Miller: Good day to you. #improvise #mood:sad #line:bye
<<free_talk Miller 2>>
Agnes: Hush. #improvise
-> One loaf, please
-> The golden key, please <<if $trusted>>
-> Goodbye for now
===
title: Town
lore: all
---
The town is Elmby.
===
title: Secret
lore: Miller
when: $trusted
---
Agnes hid the key under the millstone.
===
title: Hers
lore: Agnes
---
The well is dry.
===
";

pub fn story(files: &[(&str, &str)]) -> Arc<Story> {
    let loaded = greenroom_import::load_files(files[0].0, files);
    Arc::new(loaded.unwrap_or_else(|errors| panic!("{errors}")).story)
}

pub struct Table {
    pub mock: Mock,
    pub improviser: Improviser,
    pub state: StoryState,
    pub memory: Memory,
    pub locale: Locale,
    pub recent: Vec<Line>,
}

impl Table {
    pub fn new() -> Self {
        Self::with(|tier| Improviser::default().with_tier(tier))
    }

    pub fn guarded(guards: Guards) -> Self {
        Self::with(|tier| Improviser::default().with_tier(tier).with_guards(guards))
    }

    pub fn with(improviser: impl FnOnce(Tier) -> Improviser) -> Self {
        let mock = Mock::start();
        Self {
            improviser: improviser(Tier::new(Server::new(&mock.url).unwrap(), "small")),
            mock,
            state: StoryState::new(story(&[("mill.yarn", MILL)]), 0),
            memory: Memory::default(),
            locale: Locale::default(),
            recent: Vec::new(),
        }
    }

    pub fn playing(mut self, files: &[(&str, &str)]) -> Self {
        self.state = StoryState::new(story(files), 0);
        self
    }

    /// A beat of `Start`, counted from 0.
    pub fn beat(&self, number: usize) -> Beat {
        let mut state = self.state.clone();
        let mut runner = Runner::start(&state, "Start").unwrap();
        let mut beats = std::iter::from_fn(|| {
            let beat = runner.next(&mut state, &mut NoFunctions).unwrap()?;
            match &beat {
                Beat::Action(action) => runner.finish(action.ticket()),
                _ => runner.advance(),
            };
            Some(beat)
        });
        beats.nth(number).unwrap()
    }

    pub fn line(&self, number: usize) -> Line {
        match self.beat(number) {
            Beat::Line(line) => line,
            other => panic!("{other:?}"),
        }
    }

    pub fn open(&mut self, number: usize) -> Option<FreeTalk> {
        match self.beat(number) {
            Beat::Action(action) => self.improviser.open(&action),
            other => panic!("{other:?}"),
        }
    }

    pub fn word(&mut self, number: usize) -> Option<Reply> {
        let (line, functions) = (self.line(number), &mut NoFunctions);
        let scene = Scene::new(&self.state, functions, &self.locale, &self.memory);
        self.improviser.word(&line, scene.with_recent(&self.recent))
    }

    pub fn ask(&mut self, typed: &str) -> Reply {
        self.ask_in(&mut FreeTalk::new("Miller", 1), typed)
    }

    pub fn ask_in(&mut self, talk: &mut FreeTalk, typed: &str) -> Reply {
        let functions = &mut NoFunctions;
        let scene = Scene::new(&self.state, functions, &self.locale, &self.memory);
        (self.improviser).answer(talk, typed, scene.with_recent(&self.recent))
    }

    pub fn lore(&mut self, speaker: &str) -> Vec<String> {
        let functions = &mut NoFunctions;
        let mut scene = Scene::new(&self.state, functions, &self.locale, &self.memory);
        self.improviser.lore(speaker, &mut scene)
    }

    /// One whole turn of free talk.
    pub fn exchange(&mut self, typed: &str, speech: &str) -> Reply {
        self.improviser.pass_time(Duration::from_secs(10));
        let reply = self.ask(typed);
        self.mock.call().say(speech);
        self.finish(reply)
    }

    /// Polls to the end, and remembers as a game would.
    pub fn finish(&mut self, mut reply: Reply) -> Reply {
        loop {
            let progress = next(&mut reply);
            self.memory.keep(&mut reply);
            if !matches!(progress, Progress::Sentence(_)) {
                assert_eq!(progress == Progress::Finished, reply.said().is_some());
                return reply;
            }
        }
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.improviser
            .pass_time(Duration::from_millis(milliseconds));
    }

    pub fn warnings(&mut self) -> Vec<String> {
        let warnings = self.improviser.take_warnings();
        warnings.iter().map(|it| it.message().into()).collect()
    }

    /// Shows that nothing was sent before, since the next request is the first to arrive.
    #[track_caller]
    pub fn assert_nothing_was_sent(&mut self) {
        let _reply = self.ask("A marker");
        assert!(self.mock.call().message(-1).contains("A marker"));
    }
}

pub fn wait<T>(mut poll: impl FnMut() -> Poll<T>) -> T {
    let began = Instant::now();
    loop {
        if let Poll::Ready(found) = poll() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never came");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn next(reply: &mut Reply) -> Progress {
    wait(|| match reply.poll() {
        Progress::Waiting => Poll::Pending,
        progress => Poll::Ready(progress),
    })
}

pub fn text(reply: &Reply) -> Option<&str> {
    reply.said().map(Said::text)
}

pub fn guard(reply: &Reply) -> Option<Guard> {
    match reply.fallback()? {
        Fallback::Refused { guard, .. } => Some(*guard),
        other => panic!("{other}"),
    }
}
