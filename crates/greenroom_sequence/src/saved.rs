//! A playhead as a save holds it. A reload goes the same way.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::{Playhead, Sequence, Sequences, playhead::Progress};

/// How far a sequence had got. It still fits after the sequence has been edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPlayhead {
    time: Duration,
    /// Those that had started.
    cues: BTreeMap<String, Progress>,
    /// The others, to know the sequence by if it is renamed. Release 0.1 did not list them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pending: Option<BTreeSet<String>>,
}

/// Each cue goes by what it does and who does it, so that retiming, reordering or giving it an id
/// loses nothing.
fn keys(sequence: &Sequence) -> impl Iterator<Item = String> {
    let mut seen = HashMap::new();
    sequence.cues.iter().map(move |cue| {
        let (kind, word) = cue.action.summary();
        let role = cue.role.as_deref().unwrap_or_default();
        let count: &mut usize = seen.entry((role, kind, word)).or_default();
        *count += 1;
        format!("{role}/{kind}/{word}/{count}")
    })
}

impl Sequences {
    /// The sequence that a playhead was most likely saved in, for when its name is gone: the one
    /// that has most of its cues and few others. `None` if there is no such one, or several.
    #[doc(hidden)]
    pub fn likest(&self, saved: &SavedPlayhead) -> Option<&Arc<Sequence>> {
        let had = BTreeSet::from_iter(saved.cues.keys().chain(saved.pending.iter().flatten()));
        let mut scored = Vec::from_iter(self.iter().filter_map(|sequence| {
            let shared = keys(sequence).filter(|key| had.contains(key)).count();
            let added = saved
                .pending
                .as_ref()
                .map_or(0, |_| sequence.cues.len() - shared);
            (shared * 2 > had.len() + added).then_some(((shared, Reverse(added)), sequence))
        }));
        scored.sort_by_key(|(score, _)| *score);
        let (best, sequence) = scored.pop()?;
        (scored.last().is_none_or(|(second, _)| *second < best)).then_some(sequence)
    }
}

impl Playhead {
    /// How far it has got, to go in a save.
    pub fn save(&self) -> SavedPlayhead {
        let cues = keys(&self.sequence).zip(self.progress.iter().copied());
        let (pending, cues): (BTreeMap<_, _>, _) = cues.partition(|it| it.1 == Progress::Pending);
        SavedPlayhead {
            time: self.time,
            cues,
            pending: Some(pending.into_keys().collect()),
        }
    }

    /// Goes on from a save, in the sequence as it is now. What had happened does not happen again,
    /// and what has been added in the past happens at the next [`advance`](Self::advance).
    /// The cues that are [`playing`](Self::playing) need taking up again.
    pub fn restore(sequence: Arc<Sequence>, saved: &SavedPlayhead) -> Self {
        let time = saved.time;
        let progress = keys(&sequence).map(|key| match saved.cues.get(&key) {
            Some(&Progress::Playing { since }) => Progress::Playing {
                since: since.min(time),
            },
            Some(&Progress::Done { since, until }) => Progress::Done {
                since: since.min(time),
                until: until.min(time),
            },
            _ => Progress::Pending,
        });
        Self {
            progress: progress.collect(),
            time,
            sequence,
        }
    }
}
