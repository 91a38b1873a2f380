//! The few days and sets of conditions that stand for all of them.

use std::collections::{BTreeSet, HashMap};

use crate::{Calendar, itinerary::Variant, schedules::ConditionId};

/// A day depends on its own variant, on where the day before ended, and on when that day ended,
/// which in turn depends on where it began.
const DAYS_THAT_MATTER: u32 = 3;

/// Conditions, each with the value that it is taken to have.
pub(super) type Assumptions = Vec<(ConditionId, bool)>;

/// A set of one actor's variants, by their indices. There are at most 65.
type VariantSet = u128;

#[derive(Clone, Default)]
pub(super) struct Scenario {
    /// The conditions that are taken to hold: at most one for each day.
    held: Vec<ConditionId>,
    /// The variants whose conditions are taken not to.
    failed: VariantSet,
    /// The variants of up to three days running, the latest last.
    pub variants: Vec<usize>,
}

/// The variants of one actor that have each condition.
pub(super) struct Users(HashMap<ConditionId, VariantSet>);

impl Users {
    pub fn of(variants: &[Variant]) -> Self {
        let mut users = HashMap::<_, VariantSet>::new();
        for (index, variant) in variants.iter().enumerate() {
            if let Some(condition) = variant.condition {
                *users.entry(condition).or_default() |= 1 << index;
            }
        }
        Self(users)
    }
}

impl Scenario {
    pub fn holds(&self, condition: ConditionId) -> bool {
        self.held.contains(&condition)
    }

    /// Whether it takes a condition not to hold that `other` takes to hold.
    pub fn denies(&self, users: &Users, other: &Scenario) -> bool {
        let mut sets = other.held.iter().filter_map(|held| users.0.get(held));
        sets.any(|set| set & self.failed != 0)
    }

    pub fn assumed(&self, users: &Users) -> impl Iterator<Item = (ConditionId, bool)> {
        let failed = users.0.iter().filter(|(_, set)| *set & self.failed != 0);
        (failed.map(|(id, _)| (*id, false))).chain(self.held.iter().map(|id| (*id, true)))
    }
}

/// Days such that every other day, with the two before it, is like one of them.
pub(super) fn telling_days<'a>(
    variants: impl Iterator<Item = &'a Variant>,
    calendar: &Calendar,
) -> BTreeSet<u32> {
    let mut period = 1;
    let mut turns = BTreeSet::from([1]);
    for days in variants.map(|variant| &variant.days) {
        if days.weekdays.is_some() {
            period = calendar.week.len() as u32;
        }
        let listed = days.listed.iter().flatten().copied();
        turns.extend(listed.chain(days.from).chain(days.until));
    }
    let mut days = BTreeSet::new();
    for turn in turns {
        let first = days.last().map_or(turn, |&last: &u32| turn.max(last + 1));
        days.extend(first..=turn + period + DAYS_THAT_MATTER);
    }
    days
}

/// Every way that the conditions can choose among `variants` on `day` and the two days before.
pub(super) fn scenarios(variants: &[Variant], day: u32, calendar: &Calendar) -> Vec<Scenario> {
    let (mut scenarios, users) = (vec![Scenario::default()], Users::of(variants));
    for day in day.saturating_sub(DAYS_THAT_MATTER - 1).max(1)..=day {
        for mut scenario in std::mem::take(&mut scenarios) {
            for (index, variant) in variants.iter().enumerate() {
                if scenario.failed & 1 << index != 0 || !variant.days.include(day, calendar) {
                    continue;
                }
                match variant.condition {
                    Some(condition) if !scenario.holds(condition) => {
                        let mut chosen = scenario.clone();
                        chosen.held.push(condition);
                        chosen.variants.push(index);
                        scenarios.push(chosen);
                        scenario.failed |= users.0[&condition];
                    }
                    _ => {
                        scenario.variants.push(index);
                        scenarios.push(scenario);
                        break;
                    }
                }
            }
        }
    }
    scenarios
}
