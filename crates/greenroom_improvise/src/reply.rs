//! One request to a model, from the player's words to the last sentence.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem};

use greenroom_story::{Line, Locale, SpeakerName, Story};

use crate::backend::{Pending, Piece, Prompt};
use crate::draft::Draft;
use crate::fallback::{Fallback, Guard};
use crate::guards::inspector::Inspector;
use crate::memory::Said;
use crate::moderator::Author;
use crate::tier::{Account, estimate_tokens};

/// A back end that never runs dry must not hold up the frame.
const MOST_PIECES_A_POLL: usize = 1024;

/// A model's wording of a line, or its answer to the player. Dropping it cancels the request.
///
/// An answer comes a sentence at a time, and stops at the last good one. A line comes whole or not
/// at all, since half of it might lose what the writer meant the player to learn.
#[must_use = "dropping a reply cancels it"]
pub struct Reply {
    pub(crate) subject: Subject,
    pub(crate) is_kept: bool,
    work: Option<Box<Work>>,
    /// Sentences that have passed and have not been given out.
    ready: VecDeque<String>,
    said: Said,
    fallback: Option<Fallback>,
    is_due: bool,
}

/// What [`Reply::poll`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Nothing new. Poll again in the next frame.
    Waiting,
    /// One more sentence of an answer, with any space before it. A line never gives this.
    Sentence(String),
    /// [`Reply::said`] is all that there will be.
    Finished,
    /// Nothing of the model's can be shown. Show the written words.
    FellBack,
}

pub(crate) enum Subject {
    Line { line: Line, written: String },
    Answer { speaker: SpeakerName, typed: String },
}

struct Work {
    account: Arc<Account>,
    inspector: Inspector,
    stage: Stage,
    draft: Draft,
    /// A sentence that the moderator has.
    review: Option<(String, Pending<bool>)>,
    charged: u64,
    waiting_since: Duration,
}

enum Stage {
    Screening(Pending<bool>, Prompt),
    Streaming(Pending<Piece>),
    /// Sentences that arrived before a failure are still good.
    Over(Result<(), Fallback>),
}

impl Reply {
    pub(crate) fn start(
        subject: Subject,
        account: Arc<Account>,
        prompt: Prompt,
        inspector: Inspector,
    ) -> Self {
        let screening = match &subject {
            Subject::Answer { typed, .. } => inspector.guards.screen(typed),
            Subject::Line { .. } => Box::new(|| Some(Ok(true))),
        };
        let work = Work {
            account,
            inspector,
            stage: Stage::Screening(screening, prompt),
            draft: Draft::default(),
            review: None,
            charged: 0,
            waiting_since: Duration::ZERO,
        };
        let mut reply = Self {
            work: Some(work.into()),
            fallback: None,
            ..Self::unavailable(subject)
        };
        reply.prepare();
        reply
    }

    pub(crate) fn unavailable(subject: Subject) -> Self {
        Self {
            subject,
            is_kept: false,
            work: None,
            ready: VecDeque::new(),
            said: Said::default(),
            fallback: Some(Fallback::Unavailable),
            is_due: false,
        }
    }

    /// Takes in what has arrived, without starting the deadline. Call it each frame for a line
    /// that was asked for ahead of its turn.
    pub fn prepare(&mut self) {
        let Some(work) = &mut self.work else { return };
        let outcome = work.advance(&mut self.ready);
        if self.said.text.is_empty() {
            let is_free = |tag| !matches!(&self.subject, Subject::Line { line, .. } if line.tag(tag).is_some());
            let (fields, guards) = (&work.draft.fields, &work.inspector.guards);
            self.said.mood =
                (fields.mood.clone()).filter(|it| is_free("mood") && guards.moods.contains(it));
            self.said.gesture = (fields.gesture.clone())
                .filter(|it| is_free("gesture") && guards.gestures.contains(it));
        }
        match outcome {
            Ok(false) => {}
            Ok(true) => self.stop(None),
            Err(why) => self.stop(Some(why)),
        }
    }

    /// Gives what is new. The deadline runs from the first call, so make that when the words are
    /// wanted on screen. Once it is over, it gives the same each time.
    pub fn poll(&mut self) -> Progress {
        if !mem::replace(&mut self.is_due, true)
            && let Some(work) = &mut self.work
        {
            work.waiting_since = work.account.now();
        }
        self.prepare();
        let is_line = matches!(self.subject, Subject::Line { .. });
        if !is_line && let Some(sentence) = self.ready.pop_front() {
            if let Some(work) = &mut self.work {
                work.waiting_since = work.account.now();
            }
            self.said.text.push_str(&sentence);
            return Progress::Sentence(sentence);
        }
        if let Some(work) = &self.work {
            let tier = &work.account.tier;
            let deadline = if is_line {
                tier.line_deadline
            } else {
                tier.talk_deadline
            };
            if work.account.now() - work.waiting_since < deadline {
                return Progress::Waiting;
            }
            self.stop(Some(Fallback::Late));
        }
        if self.fallback.is_none() {
            self.said.text.extend(self.ready.drain(..));
        }
        match self.said() {
            Some(_) => Progress::Finished,
            None => Progress::FellBack,
        }
    }

    fn stop(&mut self, fallback: Option<Fallback>) {
        if let Some(work) = self.work.take() {
            work.account.settle(fallback.as_ref());
        }
        self.fallback = fallback;
    }

    /// What has been given out so far.
    pub fn said(&self) -> Option<&Said> {
        Some(&self.said).filter(|said| !said.text.is_empty())
    }

    /// Why it fell back, or why an answer stopped early.
    pub fn fallback(&self) -> Option<&Fallback> {
        self.fallback.as_ref()
    }

    /// Whether it words this line as it now reads. One that was asked for ahead may not.
    pub fn is_for(&self, line: &Line, story: &Story, locale: &Locale) -> bool {
        matches!(&self.subject, Subject::Line { line: own, written }
            if own == line && written == story.text(line, locale).text())
    }
}

impl Work {
    /// Says whether the reply is whole.
    fn advance(&mut self, ready: &mut VecDeque<String>) -> Result<bool, Fallback> {
        self.send()?;
        self.receive();
        let refused = |guard, sentence: &str| Fallback::Refused {
            guard,
            sentence: sentence.trim().into(),
        };
        loop {
            if let Some((sentence, verdict)) = &mut self.review {
                match verdict().transpose().map_err(Fallback::Failed)? {
                    None => return Ok(false),
                    Some(false) => return Err(refused(Guard::Moderator, sentence)),
                    Some(true) => {}
                }
                let space = if self.inspector.passed.ends_with(' ') {
                    " "
                } else {
                    ""
                };
                ready.push_back(format!("{space}{}", sentence.trim_end()));
                self.inspector.passed.push_str(sentence);
                self.review = None;
            }
            let Some(sentence) = self.draft.next_sentence() else {
                break;
            };
            let sentence = self.inspector.tidy(&sentence);
            if let Some(guard) = self.inspector.fault(&sentence) {
                return Err(refused(guard, &sentence));
            }
            if !sentence.trim().is_empty() {
                let verdict = self
                    .inspector
                    .guards
                    .moderate(sentence.trim(), Author::Model);
                self.review = Some((sentence, verdict));
            }
        }
        match &self.stage {
            _ if !self.draft.is_whole && self.inspector.is_too_long(self.draft.rest()) => {
                Err(refused(Guard::Length, self.draft.rest()))
            }
            Stage::Over(Ok(())) if self.inspector.passed.is_empty() => Err(Fallback::Malformed),
            Stage::Over(Ok(())) if self.inspector.is_unchanged() => {
                Err(refused(Guard::Repetition, &self.inspector.passed))
            }
            Stage::Over(Ok(())) if self.inspector.strays() => {
                Err(refused(Guard::Straying, &self.inspector.passed))
            }
            Stage::Over(Ok(())) if self.inspector.changes_a_number() => {
                Err(refused(Guard::Number, &self.inspector.passed))
            }
            Stage::Over(outcome) => outcome.clone().map(|()| true),
            _ => Ok(false),
        }
    }

    fn send(&mut self) -> Result<(), Fallback> {
        if let Stage::Screening(verdict, prompt) = &mut self.stage
            && let Some(is_allowed) = verdict().transpose().map_err(Fallback::Failed)?
        {
            if !is_allowed {
                return Err(Fallback::Input);
            }
            let read = estimate_tokens(prompt.messages.iter().map(|message| &message.content));
            self.charged = read + u64::from(prompt.max_tokens);
            self.account.charge(self.charged)?;
            self.stage = Stage::Streaming(self.account.tier.backend.chat(prompt));
        }
        Ok(())
    }

    fn receive(&mut self) {
        let Stage::Streaming(pieces) = &mut self.stage else {
            return;
        };
        let (mut has_grown, mut outcome) = (false, None);
        for piece in std::iter::from_fn(pieces).take(MOST_PIECES_A_POLL) {
            outcome = match piece {
                Ok(Piece::Text(text)) => {
                    has_grown = true;
                    self.draft.push(&text).err().map(Err)
                }
                Ok(Piece::Tokens(used)) => {
                    self.account
                        .correct(mem::replace(&mut self.charged, used), used);
                    None
                }
                Ok(Piece::End) => Some(self.draft.finish()),
                Ok(Piece::CutOff) => Some(Err(Fallback::CutOff)),
                Ok(Piece::Declined) => {
                    // What a host's filter objects to is in the text that it has just sent.
                    (self.draft, has_grown) = (Draft::default(), false);
                    Some(Err(Fallback::Declined))
                }
                Err(error) => {
                    // An outage must not use up the budget.
                    if self.draft.is_empty() {
                        self.account.correct(mem::take(&mut self.charged), 0);
                    }
                    Some(Err(Fallback::Failed(error)))
                }
            };
            if outcome.is_some() {
                break;
            }
        }
        if has_grown && !self.draft.is_whole {
            self.draft.read();
        }
        if let Some(outcome) = outcome {
            self.stage = Stage::Over(outcome);
        }
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply")
            .field("said", &self.said())
            .field("fallback", &self.fallback)
            .finish_non_exhaustive()
    }
}
