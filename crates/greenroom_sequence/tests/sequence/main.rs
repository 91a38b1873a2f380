//! Sequences, through the public API.

mod camera;
mod mistakes;
mod timeline;

use std::{sync::Arc, time::Duration};

use greenroom_sequence::{Action, Change, Playhead, Sequence};

/// A file with a role `Ann`, a mark `door` and these tracks.
fn file(tracks: &str) -> String {
    format!(
        "(version: 1, name: \"Test\", roles: [\"Ann\"], marks: [(name: \"door\", at: (4, 0, 0))],\n\
         tracks: [\n{tracks}\n])"
    )
}

fn sequence(tracks: &str) -> Arc<Sequence> {
    match Sequence::read("test.sequence.ron", &file(tracks)) {
        Ok((sequence, _)) => Arc::new(sequence),
        Err(errors) => panic!("{errors}"),
    }
}

fn play(tracks: &str) -> Playhead {
    Playhead::new(sequence(tracks))
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The names of the events among `changes`.
fn events(playhead: &Playhead, changes: &[Change]) -> Vec<String> {
    let names = changes.iter().filter_map(|change| match change {
        Change::Started(cue) => match &playhead.sequence().cue(*cue).action {
            Action::Event { name, .. } => Some(name.clone()),
            _ => None,
        },
        _ => None,
    });
    names.collect()
}
