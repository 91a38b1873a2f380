//! The table of results, and the pass mark.

use super::{
    judge::{Fault, Verdict},
    scene::Crew,
};
use crate::Result;

const PASS_PERCENT: usize = 95;
/// No picture may have one of these.
const NEVER: [Fault; 3] = [Fault::Back, Fault::InsideWall, Fault::Void];

#[derive(Default)]
pub struct Figures(Vec<(Crew, String, Verdict)>);

impl Figures {
    pub fn count(&mut self, crew: Crew, room: &str, verdict: Verdict) {
        self.0.push((crew, room.into(), verdict));
    }

    /// A crew's verdicts in one room, or in all.
    fn of(&self, crew: Crew, room: Option<&str>) -> Vec<&Verdict> {
        let wanted = |it: &&(Crew, String, _)| it.0 == crew && room.is_none_or(|room| it.1 == room);
        self.0.iter().filter(wanted).map(|it| &it.2).collect()
    }

    pub fn table(&self) -> String {
        let mut table = String::from(
            "| Camera | Room | Pictures | Staged | Good | Show the speaker | Backs | Inside a wall | Void |\n\
             |---|---|---|---|---|---|---|---|---|\n",
        );
        for crew in [Crew::Greenroom, Crew::Baseline] {
            let own = self.0.iter().filter(|it| it.0 == crew);
            let mut rooms = Vec::from_iter(own.map(|it| Some(it.1.as_str())));
            rooms.dedup();
            rooms.extend((rooms.len() > 1).then_some(None));
            for room in rooms {
                let all = self.of(crew, room);
                let share =
                    |count: usize| format!("{:.1}%", 100.0 * count as f32 / all.len() as f32);
                let staged = share(all.len() - having(&all, Fault::NotStaged));
                let speaker = share(all.iter().filter(|it| it.shows_speaker).count());
                let [backs, walls, voids] = NEVER.map(|fault| having(&all, fault));
                table += &format!(
                    "| {crew:?} | {} | {} | {staged} | {} | {speaker} | {backs} | {walls} | {voids} |\n",
                    room.unwrap_or("**all**"),
                    all.len(),
                    share(good(&all)),
                );
            }
        }
        table
    }

    /// Whether Greenroom passed.
    pub fn check(&self) -> Result {
        let all = self.of(Crew::Greenroom, None);
        if all.is_empty() {
            return Err("no scene has that character in that room".into());
        }
        let mut failures = Vec::new();
        if good(&all) * 100 < all.len() * PASS_PERCENT {
            let (good, all) = (good(&all), all.len());
            failures.push(format!(
                "{good} of {all} pictures are good, under {PASS_PERCENT}%"
            ));
        }
        for fault in NEVER.into_iter().filter(|&fault| having(&all, fault) > 0) {
            failures.push(format!("{} show {}", having(&all, fault), fault.words()));
        }
        match failures.is_empty() {
            true => Ok(()),
            false => Err(format!("the screen test failed: {}", failures.join("; "))),
        }
    }
}

fn good(verdicts: &[&Verdict]) -> usize {
    verdicts.iter().filter(|it| it.faults.is_empty()).count()
}

fn having(verdicts: &[&Verdict], fault: Fault) -> usize {
    let has_it = verdicts.iter().filter(|it| it.faults.contains(&fault));
    has_it.count()
}
