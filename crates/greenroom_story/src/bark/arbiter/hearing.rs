//! One look at one request.

use super::{Arbiter, Voice};
use crate::{
    Functions, Salience, SpeakerName, Story, StoryState, Value,
    arena::FactIx,
    bark::{
        Bark, BarkId, Event, Loser, Priority, Refusal, Request, RuleName, Scene, Speaker,
        decision::Contest,
        headers::{Concept, Rule},
        matcher,
        request::Who,
    },
    code::eval::{Access, Evaluator},
    salience,
    state::random::Stream,
};

/// Rules that reply to each other stop after this many.
const MOST_REPLIES: u8 = 8;

pub(super) fn priority(story: &Story, request: &Request) -> Priority {
    let usual = || {
        story
            .concept(&request.concept)
            .ok()
            .map(|concept| concept.priority)
    };
    request.priority.or_else(usual).unwrap_or_default()
}

pub(super) struct Hearing<'a> {
    arbiter: &'a mut Arbiter,
    id: BarkId,
    request: &'a Request,
    scene: &'a Scene,
    events: &'a mut Vec<Event>,
    /// The request's own speaker.
    asked: Option<&'a Speaker>,
    speaker: Option<&'a Speaker>,
    priority: Priority,
    losers: Vec<Loser>,
}

impl<'a> Hearing<'a> {
    pub fn new(
        arbiter: &'a mut Arbiter,
        id: BarkId,
        request: &'a Request,
        scene: &'a Scene,
        events: &'a mut Vec<Event>,
    ) -> Self {
        let asked = scene
            .speakers
            .iter()
            .find(|speaker| speaker.id == request.speaker);
        Self {
            arbiter,
            id,
            request,
            scene,
            events,
            asked,
            speaker: asked.filter(|_| request.who == Who::Speaker),
            priority: Priority::default(),
            losers: Vec::new(),
        }
    }

    /// Who was considered last, and the rules that lost.
    pub fn into_notes(self) -> (Option<SpeakerName>, Vec<Loser>) {
        (
            self.speaker.map(|speaker| speaker.name.clone()),
            self.losers,
        )
    }

    pub fn hold(
        &mut self,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Result<RuleName, Refusal> {
        let story = state.story().clone();
        let concept = story.concept(&self.request.concept)?;
        self.priority = self.request.priority.unwrap_or(concept.priority);
        let mut context = Vec::new();
        for (name, value) in &self.request.context {
            let fact = story
                .code
                .place_for(name, value, &crate::Suggester::default())
                .map_err(Refusal::BadContext)?;
            context.push((fact, value.clone()));
        }
        let asked = self.asked.ok_or(Refusal::SpeakerGone)?;
        let ledger = &self.arbiter.ledger;
        if self.scene.mutes_ambient && self.priority == Priority::Ambient {
            return Err(Refusal::Muted);
        } else if ledger
            .categories
            .get(&concept.category)
            .is_some_and(|until| ledger.now < *until)
        {
            return Err(Refusal::CategoryCooling);
        }
        let Who::Neighbour(name) = &self.request.who else {
            return self.offer(asked, concept, &context, state, functions);
        };

        let range = self.arbiter.settings.reply_range;
        let may_answer = |other: &&Speaker| {
            let is_wanted = name
                .as_ref()
                .map_or(other.volunteers, |name| other.name == *name);
            is_wanted && other.id != asked.id && other.distance(asked.position) <= range
        };
        let mut near: Vec<_> = self.scene.speakers.iter().filter(may_answer).collect();
        near.sort_by(|a, b| {
            a.distance(asked.position)
                .total_cmp(&b.distance(asked.position))
        });
        let mut reason = Refusal::NobodyNear;
        for neighbour in near {
            match self.offer(neighbour, concept, &context, state, functions) {
                Err(full @ Refusal::TooManyVoices) => reason = full,
                Err(refusal) if refusal.may_pass() || refusal == Refusal::NoRule => {}
                settled => return settled,
            }
        }
        Err(reason)
    }

    /// Whether someone may speak now, and which bark would have to make way.
    fn admit(&mut self, speaker: &Speaker) -> Result<Option<BarkId>, Refusal> {
        let Arbiter {
            settings,
            ledger,
            voices,
            ..
        } = &mut *self.arbiter;
        let own = voices.iter().find(|voice| voice.speaker == speaker.id);
        let now = ledger.now;
        let mind = ledger.mind(speaker.id, &speaker.name);
        let is_resting = now < mind.rests_until && self.priority <= mind.last_priority;
        if !self
            .scene
            .listener
            .is_none_or(|ear| speaker.distance(ear) <= settings.earshot)
        {
            Err(Refusal::OutOfEarshot)
        } else if speaker.engaged.max(own.map(|voice| voice.priority)) >= Some(self.priority) {
            Err(Refusal::SpeakerBusy)
        } else if is_resting && self.request.replies == 0 {
            Err(Refusal::SpeakerCooling)
        } else if own.is_some() || voices.len() < settings.most_voices {
            Ok(own.map(|voice| voice.id))
        } else {
            let least = voices.iter().min_by_key(|voice| voice.priority);
            let yielding = least.filter(|voice| voice.priority < self.priority);
            yielding
                .map(|voice| Some(voice.id))
                .ok_or(Refusal::TooManyVoices)
        }
    }

    /// The speaker's memory and who is who, under the request's own context.
    fn context(
        &mut self,
        story: &Story,
        speaker: &Speaker,
        own: &[(FactIx, Value)],
    ) -> Vec<(FactIx, Value)> {
        let asker = self.asked.filter(|asked| asked.id != speaker.id);
        let names = [("speaker", Some(speaker)), ("asker", asker)].into_iter();
        let names = names.filter_map(|(fact, who)| Some((fact, Value::from(who?.name.as_str()))));
        let memory = self
            .arbiter
            .ledger
            .mind(speaker.id, &speaker.name)
            .memory
            .iter();
        let memory = memory.filter_map(|(fact, memory)| memory.now(story, fact));
        let declared = memory.chain(names).filter_map(|(name, value)| {
            let fact = story.code.facts.find(name)?;
            story.code.admit(fact, &value).ok().map(|()| (fact, value))
        });
        declared.chain(own.iter().cloned()).collect()
    }

    fn offer(
        &mut self,
        speaker: &'a Speaker,
        concept: &Concept,
        context: &[(FactIx, Value)],
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Result<RuleName, Refusal> {
        let yielding = self.admit(speaker)?;
        self.speaker = Some(speaker);
        let story = state.story().clone();
        let context = self.context(&story, speaker, context);
        let (rule, (lines, actions)) = matcher::with_context(state, context, |state| {
            let rule = self.pick(speaker, concept, state, functions)?;
            let said = matcher::perform(state, functions, rule.root).map_err(Refusal::Failed)?;
            Ok((rule, said))
        })?;
        let Arbiter {
            settings, ledger, ..
        } = &mut *self.arbiter;
        ledger.note_said(state, &story, rule, speaker, settings);
        if lines.is_empty() {
            return Err(Refusal::Silent);
        }
        if let Some(cooldown) = settings.category_cooldowns.get(&*concept.category) {
            ledger
                .categories
                .insert(concept.category.clone(), ledger.after(*cooldown));
        }
        if let Some(yielding) = yielding {
            self.arbiter.stop(yielding);
            self.events.push(Event::Cut(yielding));
        }
        let (id, priority) = (self.id, self.priority);
        let reply = self.reply(rule, speaker);
        self.arbiter.voices.push(Voice {
            id,
            speaker: speaker.id,
            name: speaker.name.clone(),
            priority,
            reply,
        });
        self.events.push(Event::Played(Bark {
            id,
            concept: self.request.concept.clone(),
            speaker: speaker.id,
            reply_to: (self.request.replies > 0).then_some(self.request.speaker),
            priority,
            lines,
            actions,
        }));
        Ok(RuleName::new(&story, rule.root))
    }

    fn pick<'c>(
        &mut self,
        speaker: &Speaker,
        concept: &'c Concept,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Result<&'c Rule, Refusal> {
        let (story, ledger) = (state.story().clone(), &self.arbiter.ledger);
        let mut evaluator = Evaluator::new(&story, Access::Run(state, functions, Stream::Story));
        let mut refusal = Refusal::NoRule;
        let is_rested = |rule: &Rule| {
            let is_rested = ledger.cooling(&story, rule).is_zero();
            if !is_rested {
                refusal = Refusal::LineCooling;
            }
            is_rested
        };
        let fitting = matcher::most_specific(&mut evaluator, concept, &speaker.name, is_rested)
            .map_err(Refusal::Failed)?;
        let roots = fitting.iter().map(|rule| rule.root).collect();
        let drawn = salience::best(&evaluator, Salience::MostSpecific, roots);
        let winner = salience::draw(&mut evaluator, Salience::MostSpecific, &drawn)
            .map_err(Refusal::Failed)?;
        if self.arbiter.settings.decisions_kept > 0 {
            let contest = Contest {
                concept,
                speaker: &speaker.name,
                fitting: &fitting,
                drawn: &drawn,
                winner,
            };
            self.losers = contest.losers(state, ledger);
        }
        fitting
            .into_iter()
            .find(|rule| Some(rule.root) == winner)
            .ok_or(refusal)
    }

    fn reply(&self, rule: &Rule, speaker: &Speaker) -> Option<Request> {
        let (concept, name) = rule
            .reply
            .clone()
            .filter(|_| self.request.replies < MOST_REPLIES)?;
        Some(Request {
            who: Who::Neighbour(name),
            context: self.request.context.clone(),
            patience: self.arbiter.settings.reply_patience,
            replies: self.request.replies + 1,
            ..Request::new(concept, speaker.id)
        })
    }
}
