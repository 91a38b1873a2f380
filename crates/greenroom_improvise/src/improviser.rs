//! Where requests start.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem};

use greenroom_story::{Action, Diagnostic, Line, Locale, Menu, SpeakerName, Story, Value, tools};

use crate::backend::Prompt;
use crate::free_talk::FreeTalk;
use crate::guards::{Guards, inspector::Inspector};
use crate::lore::Lore;
use crate::matching::Matching;
use crate::prompt::{self, Brief};
use crate::reply::{Reply, Subject};
use crate::scene::Scene;
use crate::tier::{Account, Tier};

/// A game's models and its rules for them. The default has none, and sends nothing anywhere.
///
/// It has no clock of its own: call [`pass_time`](Self::pass_time) once a frame.
#[derive(Default)]
pub struct Improviser {
    accounts: Vec<Arc<Account>>,
    matcher: Option<Arc<Account>>,
    written_only: Vec<SpeakerName>,
    guards: Arc<Guards>,
    /// Of the story that was last asked about, so that a reload needs no notice.
    lore: Option<Arc<Lore>>,
    requests: u64,
    warnings: Vec<Diagnostic>,
    warned: Vec<Diagnostic>,
}

impl Improviser {
    /// Adds a tier. A speaker gets the first that names them, or else the first that names nobody.
    pub fn with_tier(mut self, tier: Tier) -> Self {
        self.accounts.push(Account::new(tier));
        self
    }

    /// Matches typed options by meaning, with this tier's embedding model.
    pub fn with_matcher(mut self, tier: Tier) -> Self {
        self.matcher = Some(Account::new(tier));
        self
    }

    /// Keeps these speakers to their written lines, whatever the tiers and the story say.
    pub fn with_written_only(
        mut self,
        names: impl IntoIterator<Item = impl Into<SpeakerName>>,
    ) -> Self {
        self.written_only.extend(names.into_iter().map(Into::into));
        self
    }

    /// Replaces the default guards.
    pub fn with_guards(mut self, guards: Guards) -> Self {
        self.guards = Arc::new(guards);
        self
    }

    /// Moves deadlines, rests and budgets on. Give it real time, not the game's.
    pub fn pass_time(&mut self, time: Duration) {
        for account in self.all_accounts() {
            let mut ledger = account.ledger();
            ledger.now = ledger.now.saturating_add(time);
        }
    }

    /// Asks for a line in other words, unless it has no `#improvise` or its speaker has no tier.
    ///
    /// To ask ahead, give it a line from [`Runner::foresee`](greenroom_story::Runner::foresee).
    pub fn word(&mut self, line: &Line, scene: Scene) -> Option<Reply> {
        line.tag(tools::IMPROVISE)
            .filter(|value| value.is_empty())?;
        let speaker = line.speaker().map(|name| name.as_str());
        let account = self.account(speaker)?.clone();
        let text = scene.state.story().text(line, scene.locale);
        let subject = Subject::Line {
            line: line.clone(),
            written: text.text().into(),
        };
        Some(self.ask(account, speaker, subject, text.locale(), scene))
    }

    /// The free talk that a command opens. If there is none, because it is another command or
    /// [nobody can answer](Self::is_ready), the flow should go on as it would with no model.
    pub fn open(&mut self, action: &Action) -> Option<FreeTalk> {
        if action.name() != tools::FREE_TALK {
            return None;
        }
        self.open_with(action.args())
    }

    /// As [`open`](Self::open), from the command's arguments.
    #[doc(hidden)]
    pub fn open_with(&mut self, args: &[Value]) -> Option<FreeTalk> {
        let words = Vec::from_iter(args.iter().map(ToString::to_string));
        let talk = FreeTalk::from_words(&Vec::from_iter(words.iter().map(String::as_str)));
        let talk = talk.map_err(|warning| self.warn(warning)).ok()?;
        self.is_ready(talk.speaker()).then_some(talk)
    }

    /// Whether a speaker has a tier that is neither resting nor out of budget. End free talk early
    /// if not, since every turn would fall back.
    pub fn is_ready(&self, speaker: &str) -> bool {
        let account = self.account(Some(speaker));
        account.is_some_and(|it| it.is_ready())
    }

    /// Spends a turn on what the player typed, of which the first 280 characters count.
    pub fn answer(&mut self, talk: &mut FreeTalk, typed: &str, scene: Scene) -> Reply {
        let subject = Subject::Answer {
            speaker: talk.speaker.clone(),
            typed: prompt::clean_typed(typed),
        };
        let account = self
            .account(Some(&talk.speaker))
            .filter(|_| talk.turns_left > 0);
        talk.turns_left = talk.turns_left.saturating_sub(1);
        match account.cloned() {
            Some(account) => self.ask(account, Some(&talk.speaker), subject, scene.locale, scene),
            None => Reply::unavailable(subject),
        }
    }

    /// Looks for the available option that is nearest to what the player typed.
    pub fn match_option(
        &self,
        typed: &str,
        menu: &Menu,
        story: &Story,
        locale: &Locale,
    ) -> Matching {
        let available = menu
            .options()
            .iter()
            .enumerate()
            .filter(|(_, it)| it.available());
        let labels =
            available.map(|(index, it)| (index, story.text(it.line(), locale).text().into()));
        let typed = prompt::clean_typed(typed);
        Matching::start(typed, labels.collect(), self.matcher.as_ref(), &self.guards)
    }

    /// The lines of lore that a prompt for this speaker would have now.
    pub fn lore(&mut self, speaker: &str, scene: &mut Scene) -> Vec<String> {
        let lore = self.lore_of(scene.state.story());
        lore.known_to(speaker, scene.state, scene.functions, |it| self.warn(it))
    }

    /// The tokens that all tiers have used: as their servers report them, or else as estimated.
    pub fn tokens_used(&self) -> u64 {
        let used = self.all_accounts().map(|account| account.ledger().tokens);
        used.fold(0, u64::saturating_add)
    }

    /// What has gone wrong since the last call, for the log. Each kind of trouble comes once a tier.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        let mut warnings = mem::take(&mut self.warnings);
        for account in self.all_accounts() {
            warnings.append(&mut account.ledger().warnings);
        }
        warnings
    }

    fn ask(
        &mut self,
        account: Arc<Account>,
        speaker: Option<&str>,
        subject: Subject,
        locale: &Locale,
        mut scene: Scene,
    ) -> Reply {
        let known = self.lore(speaker.unwrap_or_default(), &mut scene);
        let (lore, brief) = (
            self.lore_of(scene.state.story()),
            Brief::new(speaker, known, &scene),
        );
        self.requests += 1;
        let prompt = Prompt {
            model: account.tier.model.clone(),
            messages: brief.messages(&subject, &scene, locale, &self.guards),
            schema: prompt::schema(&self.guards),
            max_tokens: account.tier.max_tokens,
            // Some servers take only a signed 32-bit seed.
            seed: (scene.state.seed().wrapping_add(self.requests) % (1 << 31)) as u32,
        };
        let inspector = Inspector::new(
            &self.guards,
            &brief,
            &lore.speakers,
            &subject,
            &scene,
            locale,
        );
        Reply::start(subject, account, prompt, inspector)
    }

    fn account(&self, speaker: Option<&str>) -> Option<&Arc<Account>> {
        let is_among = |names: &[SpeakerName]| names.iter().any(|it| Some(it.as_str()) == speaker);
        if is_among(&self.written_only) {
            return None;
        }
        let mut accounts = self.accounts.iter();
        let own = accounts
            .clone()
            .find(|it| it.tier.speakers.as_deref().is_some_and(is_among));
        own.or_else(|| accounts.find(|it| it.tier.speakers.is_none()))
    }

    fn all_accounts(&self) -> impl Iterator<Item = &Arc<Account>> {
        self.accounts.iter().chain(&self.matcher)
    }

    fn lore_of(&mut self, story: &Arc<Story>) -> Arc<Lore> {
        if let Some(lore) = self
            .lore
            .as_ref()
            .filter(|it| Arc::ptr_eq(&it.story, story))
        {
            return lore.clone();
        }
        let (lore, findings) = Lore::new(story);
        findings.into_iter().for_each(|finding| self.warn(finding));
        self.lore.insert(Arc::new(lore)).clone()
    }

    fn warn(&mut self, warning: Diagnostic) {
        if !self.warned.contains(&warning) {
            self.warned.push(warning.clone());
            self.warnings.push(warning);
        }
    }
}

impl fmt::Debug for Improviser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Improviser")
            .field(
                "tiers",
                &Vec::from_iter(self.all_accounts().map(|it| &it.tier)),
            )
            .field("guards", &self.guards)
            .finish_non_exhaustive()
    }
}
