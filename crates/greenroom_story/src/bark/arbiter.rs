//! Decides who says what, and when.

mod hearing;

use std::{collections::VecDeque, time::Duration};

use super::{
    BarkId, Decision, Event, Ledger, Priority, Refusal, Request, Scene, Settings, SpeakerId,
};
use crate::{
    Functions, SpeakerName, StoryState,
    state::random::{Random, Stream},
};
use hearing::Hearing;

/// Takes requests, and answers each with a bark or a reason. It has a clock of its own, which
/// [`update`](Self::update) moves, and a random stream of its own.
#[derive(Clone, Debug, Default)]
pub struct Arbiter {
    /// Its limits, which may be changed at any time.
    pub settings: Settings,
    ledger: Ledger,
    waiting: Vec<Waiting>,
    /// The oldest first.
    voices: Vec<Voice>,
    decisions: VecDeque<Decision>,
    issued: u64,
}

#[derive(Clone, Debug)]
struct Waiting {
    id: BarkId,
    request: Request,
    /// When it expires, and what it waits for, once it has been queued.
    queued: Option<(Duration, Refusal)>,
}

/// A bark that is being said.
#[derive(Clone, Debug)]
struct Voice {
    id: BarkId,
    speaker: SpeakerId,
    name: SpeakerName,
    priority: Priority,
    reply: Option<Request>,
}

impl Arbiter {
    /// An arbiter for a new game. The same story, seed and requests give the same barks.
    pub fn new(seed: u64) -> Self {
        Self {
            ledger: Ledger::new(seed),
            ..Self::default()
        }
    }

    /// Takes a request. The next [`update`](Self::update) looks at it.
    pub fn request(&mut self, request: Request) -> BarkId {
        self.issued += 1;
        let id = BarkId(self.issued);
        self.waiting.push(Waiting {
            id,
            request,
            queued: None,
        });
        id
    }

    /// Whether the next [`update`](Self::update) needs the scene's speakers.
    pub fn has_requests(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Lets time pass, then looks at the requests: the most urgent first, then the oldest.
    pub fn update(
        &mut self,
        time: Duration,
        scene: &Scene,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Vec<Event> {
        self.ledger.pass(time, state);
        let mut events = Vec::new();
        let is_muted = |voice: &&Voice| scene.mutes_ambient && voice.priority == Priority::Ambient;
        while let Some(id) = self.voices.iter().find(is_muted).map(|voice| voice.id) {
            self.stop(id);
            events.push(Event::Cut(id));
        }
        if self.waiting.is_empty() {
            return events;
        }

        self.ledger.identify(&scene.speakers);
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_by_cached_key(|each| {
            (
                std::cmp::Reverse(hearing::priority(state.story(), &each.request)),
                each.id,
            )
        });
        // Whatever a rule draws must not change how the story's conversations go.
        let own = Random::for_barks(self.ledger.random());
        let story_stream = std::mem::replace(state.random(Stream::Story), own);
        for each in waiting {
            self.settle(each, scene, state, functions, &mut events);
        }
        let own = std::mem::replace(state.random(Stream::Story), story_stream);
        self.ledger.set_random(own.state());
        events
    }

    fn settle(
        &mut self,
        mut waiting: Waiting,
        scene: &Scene,
        state: &mut StoryState,
        functions: &mut dyn Functions,
        events: &mut Vec<Event>,
    ) {
        let (id, now) = (waiting.id, self.ledger.now);
        let mut hearing = Hearing::new(self, id, &waiting.request, scene, events);
        let result = match &waiting.queued {
            Some((until, last)) if now > *until => Err(Refusal::Expired(Box::new(last.clone()))),
            _ => hearing.hold(state, functions),
        };
        let (speaker, losers) = hearing.into_notes();
        let concept = waiting.request.concept.clone();
        if let Err(refusal) = &result {
            let (refusal, patience) = (refusal.clone(), waiting.request.patience);
            if refusal.may_pass() && !patience.is_zero() {
                let until = waiting.queued.map(|(until, _)| until).unwrap_or_else(|| {
                    events.push(Event::Queued(id, waiting.request.clone(), refusal.clone()));
                    self.ledger.after(patience)
                });
                waiting.queued = Some((until, refusal));
                return self.waiting.push(waiting);
            }
            events.push(Event::Refused(id, waiting.request, refusal));
        }
        self.decisions.push_back(Decision {
            id,
            at: now,
            concept,
            speaker,
            result,
            losers,
        });
        let extra = self
            .decisions
            .len()
            .saturating_sub(self.settings.decisions_kept);
        self.decisions.drain(..extra);
    }

    /// Says that a bark has been said to its end. If its rule asks for a reply, this is that request.
    pub fn finish(&mut self, id: BarkId) -> Option<BarkId> {
        let reply = self.silence(id)?.reply?;
        Some(self.request(reply))
    }

    /// Says that a bark was cut short, so that nobody replies.
    pub fn stop(&mut self, id: BarkId) {
        self.silence(id);
    }

    fn silence(&mut self, id: BarkId) -> Option<Voice> {
        let place = self.voices.iter().position(|voice| voice.id == id)?;
        let voice = self.voices.remove(place);
        let until = self.ledger.after(self.settings.speaker_cooldown);
        let mind = self.ledger.mind(voice.speaker, &voice.name);
        (mind.rests_until, mind.last_priority) = (until, voice.priority);
        Some(voice)
    }

    /// Says that a speaker's number is no longer in use. What they remember passes to the next
    /// speaker of their name, so it outlasts a change of scene.
    pub fn release(&mut self, speaker: SpeakerId) {
        let speaking = self.voices.iter().find(|voice| voice.speaker == speaker);
        if let Some(id) = speaking.map(|voice| voice.id) {
            self.stop(id);
        }
        self.ledger.release(speaker);
    }

    /// The last decisions, the oldest first.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = &Decision> {
        self.decisions.iter()
    }

    /// What to keep in a save. Barks that are sounding or waiting are not part of it.
    pub fn save(&self) -> Ledger {
        self.ledger.for_saving()
    }

    /// Goes back to a save, or to [`Ledger::new`]. It cuts every bark and refuses every request.
    pub fn restore(&mut self, ledger: Ledger) -> Vec<Event> {
        self.ledger = ledger;
        self.decisions.clear();
        let cut = self.voices.drain(..).map(|voice| Event::Cut(voice.id));
        let withdraw = |each: Waiting| Event::Refused(each.id, each.request, Refusal::Withdrawn);
        cut.chain(self.waiting.drain(..).map(withdraw)).collect()
    }
}
