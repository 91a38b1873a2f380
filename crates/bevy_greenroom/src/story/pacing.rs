//! Opens a pack without freezing a web page, where loading shares the one thread.

use bevy::{platform::time::Instant, prelude::*};
use greenroom_import::StoryLoader;
use std::{
    future::poll_fn,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
    time::Duration,
};

const LONGEST_STRETCH: Duration = Duration::from_millis(10);

/// The loads that wait for the next frame. A task that only yields gives the browser no turn.
#[derive(Resource, Clone, Default)]
pub(super) struct Pacing(Arc<Mutex<Vec<Waker>>>);

impl Pacing {
    fn lock(&self) -> MutexGuard<'_, Vec<Waker>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) async fn run_steps(&self, loader: &mut StoryLoader) {
        let mut began = Instant::now();
        while loader.step() {
            if cfg!(target_arch = "wasm32") && began.elapsed() > LONGEST_STRETCH {
                self.next_frame().await;
                began = Instant::now();
            }
        }
    }

    async fn next_frame(&self) {
        let mut has_waited = false;
        poll_fn(|context| {
            if std::mem::replace(&mut has_waited, true) {
                return Poll::Ready(());
            }
            self.lock().push(context.waker().clone());
            Poll::Pending
        })
        .await
    }
}

pub(super) fn wake_loads(pacing: Res<Pacing>) {
    let waiting = std::mem::take(&mut *pacing.lock());
    waiting.into_iter().for_each(Waker::wake);
}
