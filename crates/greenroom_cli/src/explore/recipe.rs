//! The options with which `greenroom play` gets to a finding.

use greenroom_story::{TalkName, tools};
use serde::Serialize;

use super::walk::{Luck, Move, Position, Problem, Walker};

/// How many seeds are tried on a route that depends on chance.
const SEEDS: u64 = 500;

/// The moves that lead somewhere, and what must come of them.
#[derive(Default)]
pub struct Route {
    pub moves: Vec<Move>,
    pub luck: Luck,
    /// The key of where it leads, unless that is a failure.
    pub key: Option<u64>,
}

#[derive(Default, Serialize)]
pub struct Recipe {
    conversations: Vec<Conversation>,
    seed: Option<u64>,
    /// No seed was found, so the draws are given one by one.
    needs_luck: bool,
    pub true_calls: Vec<String>,
    /// The arguments that follow the story's path.
    pub play: Vec<String>,
}

#[derive(Serialize)]
struct Conversation {
    talk: TalkName,
    day_and_hour: Option<(u32, u32)>,
    /// From 1, as `greenroom play` takes them.
    choices: Vec<usize>,
}

impl Route {
    pub fn push(&mut self, step: Move, luck: &Luck) {
        self.moves.push(step);
        self.luck.extend(luck);
    }

    pub fn recipe(&self, walker: &Walker, seed: Option<u64>) -> Recipe {
        let mut conversations: Vec<Conversation> = Vec::new();
        for step in &self.moves {
            match (*step, conversations.last_mut()) {
                (Move::Start(index), _) => conversations.push(Conversation {
                    talk: walker.openings.list[index].talk.clone(),
                    day_and_hour: walker.openings.list[index].moment,
                    choices: vec![],
                }),
                (Move::Choose(index), Some(last)) => last.choices.push(index + 1),
                _ => {}
            }
        }
        let mut play = Vec::new();
        for (
            nth,
            Conversation {
                talk, day_and_hour, ..
            },
        ) in conversations.iter().enumerate()
        {
            let moment = day_and_hour.map(|(day, hour)| format!("@{day}:{hour}"));
            let flag = if nth == 0 { "--start" } else { "--then" };
            play.extend([flag.into(), format!("{talk}{}", moment.unwrap_or_default())]);
        }
        let luck = &self.luck;
        let needs_luck = seed.is_none() && !luck.draws.is_empty();
        let last_true = luck.answers.iter().rposition(|answer| *answer);
        play.extend(option(
            "--choose",
            conversations.iter().flat_map(|it| &it.choices),
        ));
        play.extend(option("--seed", seed));
        play.extend(option("--draws", luck.draws.iter().filter(|_| needs_luck)));
        play.extend(option(
            "--answers",
            &luck.answers[..last_true.map_or(0, |last| last + 1)],
        ));
        play.extend(option("--idle", &luck.idles));
        let mut true_calls = luck.true_calls.clone();
        true_calls.sort();
        true_calls.dedup();
        Recipe {
            conversations,
            seed,
            needs_luck,
            true_calls,
            play,
        }
    }

    /// Its recipe, with a seed under which chance goes its way, if one can be found.
    pub fn reproduce(
        &self,
        walker: &mut Walker,
        origin: &Position,
        problem: &Problem,
        seed: u64,
    ) -> Recipe {
        let tries = if self.luck.draws.is_empty() { 0 } else { SEEDS };
        let mut seeds = (0..tries).map(|offset| seed.wrapping_add(offset));
        let seed = seeds.find(|seed| self.replays(walker, origin, problem, *seed));
        self.recipe(walker, seed)
    }

    fn replays(
        &self,
        walker: &mut Walker,
        origin: &Position,
        problem: &Problem,
        seed: u64,
    ) -> bool {
        let mut position = origin.clone();
        position.state.reseed(seed);
        let (mut problems, mut idles) = (Vec::new(), Vec::new());
        let mut answers = self.luck.answers.iter().copied();
        for step in &self.moves {
            if !walker.moves(&position).contains(step) {
                return false;
            }
            // Legs stop where the search's did only if draws are being counted.
            tools::count_draws(&mut position.state);
            let leg = walker.walk(&mut position, *step, &mut |_| {
                answers.next().unwrap_or(false)
            });
            if leg.reached_goal {
                return false;
            }
            idles.extend(leg.luck.idles);
            problems = leg.problems;
        }
        idles == self.luck.idles
            && (problems.contains(problem) || self.key == Some(walker.key(&position)))
    }
}

/// A flag and its list, unless that is empty.
fn option(flag: &str, values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    let values = Vec::from_iter(values.into_iter().map(|value| value.to_string()));
    match values.is_empty() {
        true => Vec::new(),
        false => vec![flag.into(), values.join(",")],
    }
}
