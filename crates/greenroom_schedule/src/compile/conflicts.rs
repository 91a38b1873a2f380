//! Finds two people on one station at once, on any day and whatever the facts.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
    sync::Arc,
};

use greenroom_story::Story;

use super::{
    Findings, Site,
    findings::Finding,
    scenarios::{Scenario, Users, scenarios, telling_days},
    solver::Solver,
};
use crate::{
    ClockDuration, ClockTime, Schedules,
    itinerary::{Actor, Dated, Itinerary},
    map::WaypointId,
};

/// Segments and pairs of stays looked at, which bounds the time that the check can take.
const MAX_WORK: usize = 100_000_000;
const MAX_CONFLICTS_A_STATION: usize = 8;
/// What a stay that is kept counts as, which bounds the memory too.
const WORK_A_STAY: usize = 16;

/// Every way that one day of one actor can go.
struct Day<'a> {
    actor: &'a Actor,
    users: Users,
    scenarios: Vec<Scenario>,
    stays: HashMap<WaypointId, Vec<Stay>>,
}

struct Stay {
    /// An index into its day's.
    scenario: usize,
    start: ClockTime,
    end: ClockTime,
    site: Site,
}

type StayOn<'a> = (&'a Day<'a>, &'a Stay);

struct Check<'a, 'f> {
    schedules: &'a Schedules,
    findings: &'a mut Findings<'f>,
    solver: Solver<'a>,
    /// By actor and day, so that each is worked out once, however many stations it has.
    days: HashMap<(usize, u32), Rc<Day<'a>>>,
    work: usize,
}

pub(super) fn report(schedules: &Schedules, story: &Arc<Story>, findings: &mut Findings) {
    let mut users: BTreeMap<WaypointId, BTreeSet<usize>> = BTreeMap::new();
    for (index, actor) in schedules.actors.iter().enumerate() {
        let segments = actor.plans().flat_map(|plan| &plan.segments);
        for segment in segments.chain([&actor.opening]) {
            if schedules.map.waypoint(segment.at).is_station() {
                users.entry(segment.at).or_default().insert(index);
            }
        }
    }
    let mut check = Check {
        schedules,
        findings,
        solver: Solver::new(&schedules.conditions, story),
        days: HashMap::new(),
        work: 0,
    };
    for (station, users) in users.into_iter().filter(|(_, users)| users.len() > 1) {
        let users = Vec::from_iter(users);
        if check.station(station, &users).is_none() {
            let name = &schedules.map.waypoint(station).name;
            let message = format!("stations from `{name}` on were not checked for conflicts");
            let remedy =
                "too many people and variants share stations; use plain waypoints for crowds";
            let finding = Finding::warning("schedule-limit", message).remedy(remedy);
            return check
                .findings
                .report(schedules.actors[users[0]].opening.site, finding);
        }
    }
}

impl<'a> Check<'a, '_> {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work;
        (self.work <= MAX_WORK).then_some(())
    }

    fn station(&mut self, station: WaypointId, users: &[usize]) -> Option<()> {
        let Schedules {
            actors, calendar, ..
        } = self.schedules;
        let mut reported = Vec::new();
        for day in telling_days(users.iter().flat_map(|&it| &actors[it].variants), calendar) {
            let days = users.iter().map(|&user| self.day(user, day));
            let days = days.collect::<Option<Vec<_>>>()?;
            let mut stays: Vec<StayOn> = Vec::new();
            for day in &days {
                stays.extend(
                    day.stays
                        .get(&station)
                        .into_iter()
                        .flatten()
                        .map(|it| (&**day, it)),
                );
            }
            self.spend(days.len() + stays.len())?;
            stays.sort_by_key(|(_, stay)| stay.start);
            for (index, &first) in stays.iter().enumerate() {
                let later = stays[index + 1..].iter();
                for &second in later.take_while(|(_, stay)| stay.start < first.1.end) {
                    self.spend(1)?;
                    let pair = [first.1.site, second.1.site];
                    let known = reported.contains(&pair) || reported.contains(&[pair[1], pair[0]]);
                    if !known && !std::ptr::eq(first.0, second.0) {
                        reported.extend(self.conflict(station, first, second).then_some(pair));
                    }
                    if reported.len() >= MAX_CONFLICTS_A_STATION {
                        return Some(());
                    }
                }
            }
        }
        Some(())
    }

    fn day(&mut self, user: usize, day: u32) -> Option<Rc<Day<'a>>> {
        if let Some(known) = self.days.get(&(user, day)) {
            return Some(known.clone());
        }
        let (schedules, mut stays) = (self.schedules, HashMap::<_, Vec<_>>::new());
        let actor = &schedules.actors[user];
        let scenarios = scenarios(&actor.variants, day, &schedules.calendar);
        let dawn = ClockTime::on_day(day, ClockDuration::ZERO);
        let midnight = dawn.later(ClockDuration::DAY);
        for (index, scenario) in scenarios.iter().enumerate() {
            let itinerary = Itinerary {
                schedules,
                actor,
                holds: &|condition| scenario.holds(condition),
            };
            for Dated {
                segment,
                start,
                end,
            } in itinerary.segments(dawn)
            {
                self.spend(actor.variants.len())?;
                if segment.route.is_none() && schedules.map.waypoint(segment.at).is_station() {
                    self.spend(WORK_A_STAY)?;
                    stays.entry(segment.at).or_default().push(Stay {
                        scenario: index,
                        start: start.max(dawn),
                        end: end.min(midnight),
                        site: segment.site,
                    });
                }
                if end >= midnight {
                    break;
                }
            }
        }
        let users = Users::of(&actor.variants);
        let found = Rc::new(Day {
            actor,
            users,
            scenarios,
            stays,
        });
        self.days.insert((user, day), found.clone());
        Some(found)
    }

    /// Reports two overlapping stays, if the facts can bring both about.
    fn conflict(
        &mut self,
        station: WaypointId,
        (one, first): StayOn,
        (other, second): StayOn,
    ) -> bool {
        let (a, b) = (
            &one.scenarios[first.scenario],
            &other.scenarios[second.scenario],
        );
        if second.start >= second.end || a.denies(&one.users, b) || b.denies(&other.users, a) {
            return false;
        }
        let mut assumed = Vec::from_iter(a.assumed(&one.users).chain(b.assumed(&other.users)));
        assumed.sort_unstable();
        assumed.dedup();
        if !self.solver.can_hold(&assumed) {
            return false;
        }

        let conditions = &self.schedules.conditions;
        let holding = assumed.iter().filter(|(_, holds)| *holds);
        let holding: Vec<_> = holding
            .map(|(id, _)| conditions[id.0].text.as_str())
            .collect();
        let when = match holding.is_empty() {
            true => String::new(),
            false => format!(", when `{}`", holding.join("` and `")),
        };
        let message = format!(
            "`{}` and `{}` are both at the station `{}` on {}{when}",
            other.actor.name,
            one.actor.name,
            self.schedules.map.waypoint(station).name,
            second.start,
        );
        let remedy = format!(
            "change this step's times or those of `{}` at {}, or give one of them another station",
            one.actor.name,
            self.findings.describe(first.site)
        );
        let finding = Finding::warning("station-conflict", message).remedy(remedy);
        self.findings.report(second.site, finding.also(first.site));
        true
    }
}
