//! The tour's frame times.

use bevy::{
    prelude::*,
    render::{render_resource::PollType, renderer::RenderDevice},
};
use bevy_greenroom::prelude::*;
use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

/// How long whole frames took, by what was on screen.
#[derive(Resource, Default)]
pub(super) struct FrameTimes {
    began: Option<(Instant, &'static str)>,
    by_kind: BTreeMap<&'static str, Vec<Duration>>,
}

/// Times from one frame's start to the next, with the graphics card's work waited for.
pub(super) fn time_frame(
    mut times: ResMut<FrameTimes>,
    device: Res<RenderDevice>,
    conversations: Query<&Staging, With<PlayerConversation>>,
    time: Res<Time<Real>>,
) -> Result {
    device.poll(PollType::wait_indefinitely())?;
    if let Some((began, kind)) = times.began {
        times.by_kind.entry(kind).or_default().push(began.elapsed());
    }
    let kind = match conversations.iter().next().map(Staging::shot) {
        None => "free",
        Some(None) => "plain",
        Some(Some(_)) => "staged",
    };
    // The clock stands still for loading and for pictures, which are not play.
    times.began = (!time.delta().is_zero()).then(|| (Instant::now(), kind));
    Ok(())
}

pub(super) fn print_times(mut times: ResMut<FrameTimes>) {
    for (kind, times) in &mut times.by_kind {
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        let count = times.len();
        println!("{kind}: {count} frames, median {median:.1?}, 99th percentile {slow:.1?}");
    }
}
