//! Keeps long work from freezing a web page, where loading shares the one thread.

use bevy::platform::time::Instant;
use std::time::Duration;

const LONGEST_STRETCH: Duration = Duration::from_millis(10);

/// When a task last gave the browser a turn. Elsewhere it never pauses.
pub(crate) struct Pacer(Instant);

impl Pacer {
    /// Begins with a pause, since a download has just been copied.
    pub(crate) async fn start() -> Self {
        // A task that only yields is run again before the browser can draw.
        #[cfg(target_arch = "wasm32")]
        gloo_timers::future::TimeoutFuture::new(0).await;
        Self(Instant::now())
    }

    pub(crate) async fn pause_if_due(&mut self) {
        if cfg!(target_arch = "wasm32") && self.0.elapsed() > LONGEST_STRETCH {
            *self = Self::start().await;
        }
    }
}
