//! Which model a speaker gets, how long it may take, and what it may spend.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, mem};

use greenroom_story::{Diagnostic, SpeakerName};

use crate::backend::{Backend, BackendError};
use crate::fallback::Fallback;

const MINUTE: Duration = Duration::from_secs(60);
const FIRST_REST: Duration = Duration::from_secs(5);
const LONGEST_REST: Duration = Duration::from_secs(600);
/// One slow reply is bad luck. This many in a row is a server that has hung.
const MOST_LATE: u32 = 3;

/// A model, with its deadlines and budget, for some speakers or for all the others.
#[derive(Clone)]
pub struct Tier {
    pub(crate) backend: Arc<dyn Backend>,
    pub(crate) model: String,
    pub(crate) speakers: Option<Vec<SpeakerName>>,
    pub(crate) line_deadline: Duration,
    pub(crate) talk_deadline: Duration,
    pub(crate) max_tokens: u32,
    requests_a_minute: usize,
    token_budget: u64,
}

impl Tier {
    /// `model` is the name that the back end knows it by.
    pub fn new(backend: impl Backend, model: impl Into<String>) -> Self {
        Self {
            backend: Arc::new(backend),
            model: model.into(),
            speakers: None,
            line_deadline: Duration::from_secs(1),
            talk_deadline: Duration::from_secs(5),
            max_tokens: 160,
            requests_a_minute: 30,
            token_budget: u64::MAX,
        }
    }

    /// Keeps it for these speakers, by their names in the script.
    pub fn for_speakers(mut self, names: impl IntoIterator<Item = impl Into<SpeakerName>>) -> Self {
        self.speakers = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// How long a written line, or a typed option, waits. The default is 1 s.
    pub fn with_line_deadline(mut self, deadline: Duration) -> Self {
        self.line_deadline = deadline;
        self
    }

    /// How long free talk waits for each sentence. The default is 5 s.
    pub fn with_talk_deadline(mut self, deadline: Duration) -> Self {
        self.talk_deadline = deadline;
        self
    }

    /// The most tokens in one reply. The default is 160.
    pub fn with_max_tokens(mut self, tokens: u32) -> Self {
        self.max_tokens = tokens;
        self
    }

    /// The most requests in any minute. The default is 30.
    pub fn with_requests_a_minute(mut self, requests: usize) -> Self {
        self.requests_a_minute = requests;
        self
    }

    /// The most tokens, read and written, for as long as the improviser lives. The default is no limit.
    pub fn with_token_budget(mut self, tokens: u64) -> Self {
        self.token_budget = tokens;
        self
    }
}

impl fmt::Debug for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tier")
            .field("model", &self.model)
            .field("speakers", &self.speakers)
            .finish_non_exhaustive()
    }
}

/// A tier in use, shared by the improviser and its requests.
pub(crate) struct Account {
    pub tier: Tier,
    ledger: Mutex<Ledger>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub now: Duration,
    pub tokens: u64,
    pub warnings: Vec<Diagnostic>,
    /// When each request of the last minute began.
    requests: VecDeque<Duration>,
    last_cost: u64,
    rests_until: Duration,
    last_rest: Duration,
    late: u32,
    warned: Vec<mem::Discriminant<Fallback>>,
}

impl Account {
    pub fn new(tier: Tier) -> Arc<Self> {
        let ledger = Mutex::default();
        Arc::new(Self { tier, ledger })
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn now(&self) -> Duration {
        self.ledger().now
    }

    /// Whether a request like the last would be sent.
    pub fn is_ready(&self) -> bool {
        let cost = self.ledger().last_cost;
        self.can_afford(cost.max(self.tier.max_tokens.into()))
            .is_ok()
    }

    fn can_afford(&self, tokens: u64) -> Result<(), Fallback> {
        let ledger = &mut *self.ledger();
        let now = ledger.now;
        ledger.requests.retain(|began| now - *began < MINUTE);
        if now < ledger.rests_until {
            Err(Fallback::Resting)
        } else if ledger.requests.len() >= self.tier.requests_a_minute
            || ledger.tokens.saturating_add(tokens) > self.tier.token_budget
        {
            Err(Fallback::OverBudget)
        } else {
            Ok(())
        }
    }

    /// Paid in advance, since a request that is cancelled may be billed all the same.
    pub fn charge(&self, tokens: u64) -> Result<(), Fallback> {
        self.ledger().last_cost = tokens;
        self.can_afford(tokens)?;
        let ledger = &mut *self.ledger();
        ledger.requests.push_back(ledger.now);
        ledger.tokens = ledger.tokens.saturating_add(tokens);
        Ok(())
    }

    pub fn correct(&self, charged: u64, used: u64) {
        let mut ledger = self.ledger();
        ledger.tokens = ledger.tokens.saturating_sub(charged).saturating_add(used);
    }

    /// Rests a back end that is failing, and warns once of each kind of trouble.
    pub fn settle(&self, fallback: Option<&Fallback>) {
        let ledger = &mut *self.ledger();
        let remedy = match fallback {
            None | Some(Fallback::Refused { .. } | Fallback::Declined) => {
                (ledger.late, ledger.last_rest) = (0, Duration::ZERO);
                return;
            }
            Some(Fallback::Unavailable | Fallback::Resting | Fallback::Input) => return,
            Some(Fallback::OverBudget) => "raise the tier's budget if that is too soon",
            Some(Fallback::CutOff) => "if this is common, allow more tokens in a reply",
            Some(Fallback::Malformed) => "use a model and a server that follow a JSON schema",
            Some(Fallback::Late) => {
                ledger.late = ledger.late.saturating_add(1);
                if ledger.late >= MOST_LATE {
                    ledger.rest(None);
                }
                "use a faster model, or a longer deadline"
            }
            Some(Fallback::Failed(BackendError::RateLimited(asked))) => {
                ledger.rest(*asked);
                "allow fewer requests a minute"
            }
            Some(Fallback::Failed(_)) => {
                ledger.rest(None);
                "check the server's address, its key and the model's name"
            }
        };
        if let Some(why) = fallback.filter(|it| !ledger.warned.contains(&mem::discriminant(it))) {
            ledger.warned.push(mem::discriminant(why));
            let message = format!("the model `{}` was passed over: {why}", self.tier.model);
            let warning = Diagnostic::warning("improvise", message).with_remedy(remedy);
            ledger.warnings.push(warning);
        }
    }
}

impl Ledger {
    fn rest(&mut self, asked: Option<Duration>) {
        // Requests that fail together are one failure.
        if self.now >= self.rests_until {
            self.last_rest = (self.last_rest * 2).clamp(FIRST_REST, MINUTE);
        }
        let rest = asked.unwrap_or(self.last_rest).min(LONGEST_REST);
        self.rests_until = self.rests_until.max(self.now.saturating_add(rest));
    }
}

/// Errs on the high side for English, and is near the mark for Chinese and Japanese.
pub(crate) fn estimate_tokens<'a>(texts: impl Iterator<Item = &'a String>) -> u64 {
    texts.map(|text| text.len() as u64 / 3 + 4).sum()
}
