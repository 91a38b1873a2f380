//! Skill checks: an option or a line with a `check` tag.

mod dice;
mod rule;

use std::collections::BTreeMap;

use rand_pcg::{Pcg32, rand_core::Rng};
use serde::{Deserialize, Serialize};

use crate::{
    FactName, LineId, RunError, StoryState, Value, arena::LineIx, code::eval::Evaluator,
    fingerprint::Fingerprint, state::random::Stream,
};
pub use dice::Dice;
use rule::Retry;
pub(crate) use rule::{Rule, read_rules};

/// Totals stay far from overflow, whatever the facts hold.
const LARGEST_AMOUNT: f64 = 1_000_000.0;

/// A check as it stands before the roll, with everything that a player needs to judge it.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    line: LineId,
    skill: Modifier,
    modifiers: Vec<Modifier>,
    difficulty: i32,
    dice: Dice,
    is_retryable: bool,
    /// The fact that counts the player's rerolls.
    rerolls: Option<FactName>,
    /// The value of the fact that `retry` names.
    watched: Option<Value>,
}

/// An amount that is added to a roll, named by the fact that it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modifier {
    /// The fact.
    pub fact: FactName,
    /// What it adds.
    pub amount: i32,
}

impl Check {
    /// The skill that is tested, and its level.
    pub fn skill(&self) -> &Modifier {
        &self.skill
    }

    /// The other modifiers that apply now.
    pub fn modifiers(&self) -> &[Modifier] {
        &self.modifiers
    }

    /// The skill and the modifiers together.
    pub fn bonus(&self) -> i32 {
        let amounts = self.modifiers.iter().map(|modifier| modifier.amount);
        amounts.fold(self.skill.amount, i32::saturating_add)
    }

    /// The least total that passes.
    pub fn difficulty(&self) -> i32 {
        self.difficulty
    }

    /// What is rolled.
    pub fn dice(&self) -> Dice {
        self.dice
    }

    /// Whether a failure can be tried again once something has changed.
    pub fn is_retryable(&self) -> bool {
        self.is_retryable
    }

    /// How many of the equally likely throws pass, and how many there are. Rerolls are left out.
    pub fn odds(&self) -> (u32, u32) {
        let passing = self.dice.throws().filter(|faces| self.passes(faces));
        (passing.count() as u32, self.dice.throws().count() as u32)
    }

    /// The odds as a percentage, which is 0 or 100 only when the outcome is certain.
    pub fn percent(&self) -> u32 {
        match self.odds() {
            (0, _) => 0,
            (passing, all) if passing == all => 100,
            (passing, all) => ((passing * 200 + all) / (all * 2)).clamp(1, 99),
        }
    }

    fn total(&self, faces: &[u8]) -> i32 {
        self.dice.count(faces).saturating_add(self.bonus())
    }

    fn passes(&self, faces: &[u8]) -> bool {
        let critical = self.dice.critical(faces);
        critical.unwrap_or(self.total(faces) >= self.difficulty)
    }
}

/// How a check came out.
#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    check: Check,
    faces: Vec<u8>,
}

impl Roll {
    /// The check, as it stood.
    pub fn check(&self) -> &Check {
        &self.check
    }

    /// What each die shows. A threshold has none.
    pub fn faces(&self) -> &[u8] {
        &self.faces
    }

    /// The dice that count, plus the bonus.
    pub fn total(&self) -> i32 {
        self.check.total(&self.faces)
    }

    /// Whether it passed.
    pub fn passed(&self) -> bool {
        self.check.passes(&self.faces)
    }

    /// Whether the dice alone decided it: a double 1 or a double 6.
    pub fn is_critical(&self) -> bool {
        self.check.dice.critical(&self.faces).is_some()
    }
}

/// What a playthrough remembers of its checks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// In halves, because some formats keep only 53 bits of a number.
    seed: [u32; 2],
    pub attempts: BTreeMap<LineId, Attempt>,
    pub last_passed: bool,
    pub last_margin: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    rolls: u32,
    pub passed: bool,
    pub bonus: i32,
    pub edge: i8,
    pub watched: Option<Value>,
}

impl Record {
    pub fn reseed(&mut self, seed: u64) {
        self.seed = [(seed >> 32) as u32, seed as u32];
    }

    pub fn seed(&self) -> u64 {
        u64::from(self.seed[0]) << 32 | u64::from(self.seed[1])
    }

    /// Whether the check may be attempted now.
    pub fn allows(&self, check: &Check) -> bool {
        self.attempts.get(&check.line).is_none_or(|last| {
            let has_improved = check.bonus() > last.bonus || check.dice.edge() > last.edge;
            check.is_retryable && !last.passed && (has_improved || check.watched != last.watched)
        })
    }

    /// The dice hang on the seed, the line and the attempt alone, so nothing that a player does
    /// between loading a save and rolling can change them.
    fn fate(&self, line: &LineId, count: usize) -> usize {
        let rolls = self.attempts.get(line).map_or(0, |last| last.rolls);
        let [high, low] = self.seed;
        let key = Fingerprint::new().with(line).with(high).with(low);
        let mut generator = Pcg32::new(key.finish(), rolls.into());
        // The first draws of neighbouring streams are alike.
        generator.advance(16);
        ((u128::from(generator.next_u64()) * count as u128) >> 64) as usize
    }
}

impl StoryState {
    /// How many times a failed roll may be thrown again.
    pub fn rerolls_left(&self, roll: &Roll) -> u32 {
        let fact = roll.check.rerolls.as_ref().filter(|_| !roll.passed());
        let left = fact.and_then(|fact| self.get(fact)?.as_number());
        left.map_or(0, |left| left as u32)
    }

    /// Spends a reroll on a failed roll, before its [`Action`](crate::Action) is finished.
    pub fn reroll(&mut self, roll: &Roll) -> Option<Roll> {
        let left = self.rerolls_left(roll).checked_sub(1)?;
        self.set(roll.check.rerolls.as_ref()?, left).ok()?;
        Some(self.attempt(roll.check.clone()))
    }

    /// Rolls, and remembers the attempt.
    pub(crate) fn attempt(&mut self, check: Check) -> Roll {
        let roll = self.throw(check);
        let (attempts, check) = (&mut self.memory.checks.attempts, &roll.check);
        let before = attempts.get(&check.line).map_or(0, |last| last.rolls);
        let attempt = Attempt {
            rolls: before.saturating_add(1),
            passed: roll.passed(),
            bonus: check.bonus(),
            edge: check.dice.edge(),
            watched: check.watched.clone(),
        };
        attempts.insert(check.line.clone(), attempt);
        roll
    }

    /// Rolls, for `check_passed()` to read.
    pub(crate) fn throw(&mut self, check: Check) -> Roll {
        let mut throws: Vec<_> = check.dice.throws().collect();
        let mut pick = self.memory.checks.fate(&check.line, throws.len());
        let random = self.random(Stream::Story);
        // A search wants the worst throw and the best, not all four hundred.
        match random.script.as_deref_mut().filter(|_| throws.len() > 1) {
            Some(script) if script.outcomes.is_none() => script.draws.push(2),
            Some(_) => pick = random.below(2) as usize * (throws.len() - 1),
            None => {}
        }
        let faces = throws.swap_remove(pick);
        let roll = Roll { check, faces };
        self.memory.checks.last_passed = roll.passed();
        self.memory.checks.last_margin = roll.total().saturating_sub(roll.check.difficulty);
        roll
    }
}

impl Evaluator<'_> {
    /// The check on a line or an option, with the facts as they are now.
    #[inline]
    pub(crate) fn check_of(&mut self, line: LineIx) -> Result<Option<Check>, RunError> {
        match self.story.graph.checks.get(&line) {
            Some(rule) => self.check_by(rule, line).map(Some),
            None => Ok(None),
        }
    }

    fn check_by(&mut self, rule: &Rule, line: LineIx) -> Result<Check, RunError> {
        let (graph, code) = (&self.story.graph, &self.story.code);
        let mut number = |fact| {
            let number = match self.fact(code, fact)? {
                Value::Bool(holds) => f64::from(u8::from(holds)),
                other => other.as_number().unwrap_or_default(),
            };
            Ok::<_, RunError>(number.clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT))
        };
        let mut modifier = |fact, weight: i16| {
            Ok::<_, RunError>(Modifier {
                fact: code.facts.name(fact).clone(),
                amount: (number(fact)? * f64::from(weight)).floor() as i32,
            })
        };
        let skill = modifier(rule.skill, 1)?;
        let mut modifiers = Vec::new();
        for &(fact, weight) in &rule.bonuses {
            modifiers.extend(Some(modifier(fact, weight)?).filter(|m| m.amount != 0));
        }
        // Any advantage cancels any disadvantage.
        let (mut helped, mut hindered) = (false, false);
        for &(fact, helps) in &rule.edges {
            if fact.map_or(Ok(1.0), &mut number)? != 0.0 {
                *(if helps { &mut helped } else { &mut hindered }) = true;
            }
        }
        Ok(Check {
            line: graph.line_id(line).clone(),
            skill,
            modifiers,
            difficulty: rule.difficulty.into(),
            dice: match (helped, hindered) {
                (true, false) => Dice::D20Advantage,
                (false, true) => Dice::D20Disadvantage,
                _ => rule.dice,
            },
            is_retryable: rule.retry != Retry::Never,
            rerolls: rule.rerolls.map(|fact| code.facts.name(fact).clone()),
            watched: match rule.retry {
                Retry::WhenChanged(fact) => Some(self.fact(code, fact)?),
                _ => None,
            },
        })
    }
}
