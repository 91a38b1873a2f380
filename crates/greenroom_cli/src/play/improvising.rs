//! `play --model`: improvised lines, free talk and typed options.

use std::io::{self, IsTerminal, Write};
use std::task::Poll;

use greenroom_improvise::{Improviser, Memory, Progress, Reply, Scene};
use greenroom_story::{Action, Functions, Line, Locale, Menu, Story, StoryState};

use super::transcript::Transcript;
use crate::failure::{Outcome, note};
use crate::model::Frames;
use crate::output::counted;

/// With no model, it leaves every beat as it is written.
pub struct Improvising {
    improviser: Improviser,
    pub has_model: bool,
    locale: Locale,
    memory: Memory,
    /// The lines of the talk so far.
    pub recent: Vec<Line>,
    frames: Frames,
}

impl Improvising {
    pub fn new(improviser: Option<Improviser>, locale: Locale) -> Self {
        Self {
            has_model: improviser.is_some(),
            improviser: improviser.unwrap_or_default(),
            locale,
            memory: Memory::default(),
            recent: Vec::new(),
            frames: Frames::start(),
        }
    }

    pub fn line(
        &mut self,
        line: Line,
        state: &StoryState,
        functions: &mut dyn Functions,
        transcript: &mut Transcript,
    ) -> Outcome {
        if !self.has_model {
            return Ok(transcript.line(&line, None)?);
        }
        self.frames.catch_up(&mut self.improviser);
        let scene = Scene::new(state, functions, &self.locale, &self.memory);
        let mut reply = self.improviser.word(&line, scene.with_recent(&self.recent));
        if let Some(reply) = &mut reply {
            self.next(reply);
        }
        transcript.line(&line, reply.as_ref().and_then(Reply::said))?;
        self.recent.push(line);
        Ok(())
    }

    /// Does nothing unless the command opens free talk.
    pub fn free_talk(
        &mut self,
        action: &Action,
        state: &StoryState,
        functions: &mut dyn Functions,
        transcript: &mut Transcript,
    ) -> Outcome {
        if !self.has_model {
            return Ok(());
        }
        self.frames.catch_up(&mut self.improviser);
        let talk = self.improviser.open(action);
        self.warn();
        let Some(mut talk) = talk else { return Ok(()) };
        while talk.turns_left() > 0 && self.improviser.is_ready(talk.speaker()) {
            transcript.flush()?;
            let turns = counted(talk.turns_left() as usize, "turn");
            let typed = ask(&format!("({turns} left; an empty line leaves) > "))?;
            if typed.is_empty() {
                break;
            }
            self.frames.catch_up(&mut self.improviser);
            let scene = Scene::new(state, functions, &self.locale, &self.memory);
            let mut reply =
                (self.improviser).answer(&mut talk, &typed, scene.with_recent(&self.recent));
            let mut is_first = true;
            while let Progress::Sentence(sentence) = self.next(&mut reply) {
                transcript.sentence(is_first.then_some(talk.speaker()), &sentence)?;
                is_first = false;
            }
            transcript.answer(&talk, reply.said())?;
        }
        Ok(())
    }

    /// The option nearest to the player's words, if they confirm it.
    pub fn confirmed(&mut self, typed: &str, menu: &Menu, story: &Story) -> Outcome<Option<usize>> {
        self.frames.catch_up(&mut self.improviser);
        let mut matching = self
            .improviser
            .match_option(typed, menu, story, &self.locale);
        let found = loop {
            match matching.poll() {
                Poll::Ready(found) => break found,
                Poll::Pending => self.frames.wait(&mut self.improviser),
            }
        };
        self.warn();
        let Some(found) = found else {
            note("No option is like that. Try other words, or a number.");
            return Ok(None);
        };
        let (number, score) = (found.index + 1, found.score);
        note(format_args!(
            "Did you mean option {number}? It scores {score:.2}. Type y or n."
        ));
        let answer = ask("> ")?.to_lowercase();
        Ok(matches!(&*answer, "y" | "yes").then_some(found.index))
    }

    fn next(&mut self, reply: &mut Reply) -> Progress {
        loop {
            match reply.poll() {
                Progress::Waiting => self.frames.wait(&mut self.improviser),
                progress => {
                    self.memory.keep(reply);
                    self.warn();
                    return progress;
                }
            }
        }
    }

    fn warn(&mut self) {
        self.improviser.take_warnings().into_iter().for_each(note);
    }
}

/// The end of the input is an empty line.
pub fn ask(prompt: &str) -> io::Result<String> {
    if io::stdin().is_terminal() {
        write!(io::stderr(), "{prompt}")?;
    }
    let mut typed = String::new();
    io::stdin().read_line(&mut typed)?;
    Ok(typed.trim().to_owned())
}
