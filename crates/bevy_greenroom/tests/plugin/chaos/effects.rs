//! No effect runs twice: not across a save, an edit, an interruption, a skip or a translation.

use super::patches::first_name;
use crate::support::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What has happened in this playthrough. It is saved and restored along with the story.
#[derive(Resource, Serialize, Deserialize, Clone, Default)]
pub struct Ledger {
    /// By the name of a talk or a sequence, since the last time that it was not under way.
    playings: BTreeMap<String, Playings>,
    paid: u32,
    has_gift: bool,
    has_ally: bool,
}

#[derive(Serialize, Deserialize, Clone, Default)]
struct Playings {
    begun: u32,
    effects: BTreeMap<String, u32>,
}

impl Ledger {
    fn begin(&mut self, name: &str) {
        self.playings.entry(first_name(name)).or_default().begun += 1;
    }

    fn note(&mut self, name: &str, effect: String) {
        let effect = first_name(&effect);
        let playings = self.playings.entry(first_name(name)).or_default();
        let times = playings.effects.entry(effect.clone()).or_default();
        *times += 1;
        assert!(
            *times <= playings.begun,
            "`{effect}` ran {times} times in {} playings of {name}",
            playings.begun
        );
    }

    /// Closes the account of whatever is over, so that a playing cut short excuses no repeat.
    pub fn keep_only(&mut self, is_under_way: impl Fn(&str) -> bool) {
        self.playings.retain(|name, _| is_under_way(name));
    }

    pub fn check(&self, facts: &Facts) {
        let paid = facts.get("paid").unwrap_or(0.into());
        assert_eq!(
            paid,
            self.paid.into(),
            "a fact was set twice, or not at all"
        );
        let cases = facts.state().story().fact_cases("ally");
        for (case, _) in cases.filter(|(_, value)| facts.get("ally").as_ref() == Some(value)) {
            assert_eq!(case, if self.has_ally { "Witch" } else { "Nobody" });
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Ledger>()
        .add_save_section(
            "ledger",
            |ledger: Res<Ledger>| ledger.clone(),
            |In(saved): In<Option<Ledger>>, mut ledger: ResMut<Ledger>| *ledger = saved.unwrap(),
        )
        .add_observer(|on: On<StoryChanged>, mut ledger: ResMut<Ledger>| {
            if *on == StoryChanged::Reset {
                *ledger = default();
            }
        })
        .add_observer(|on: On<ConversationStarted>, mut ledger: ResMut<Ledger>| {
            if !on.restored {
                ledger.begin(&on.talk);
            }
        })
        .add_observer(|on: On<SequenceStarted>, mut ledger: ResMut<Ledger>| {
            if !on.restored {
                ledger.begin(&on.sequence);
            }
        })
        .add_observer(|on: On<ActionReached>, mut ledger: ResMut<Ledger>| {
            // These two are given again after a restore, to wait for the sequence that was saved.
            if !["sequence", "wait_sequence"].contains(&on.name.as_str()) {
                ledger.note(&on.talk, format!("{} {:?}", on.name, on.args));
                ledger.paid += u32::from(on.args == ["paid".into()]);
                ledger.has_ally |= on.args == ["allied".into()];
                if on.args == ["gift".into()] {
                    assert!(!ledger.has_gift, "a `once` came twice");
                    ledger.has_gift = true;
                }
            }
        })
        .add_observer(note_cue)
        .add_observer(|on: On<LineEventReached>, mut ledger: ResMut<Ledger>| {
            ledger.note(&on.talk, format!("event {}", on.name));
        })
        .add_observer(|on: On<SequenceEventReached>, mut ledger: ResMut<Ledger>| {
            ledger.note(&on.sequence, on.name.clone());
        });
}

fn note_cue(on: On<SequenceStarted>, talks: Query<&Conversation>, mut ledger: ResMut<Ledger>) {
    if let Some(Ok(cueing)) = on
        .conversation
        .filter(|_| !on.restored)
        .map(|it| talks.get(it))
    {
        ledger.note(cueing.talk(), format!("cue {}", on.sequence));
    }
}
