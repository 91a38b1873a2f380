//! Runs a request away from the frame, until it ends or nobody wants it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::FutureExt;
use futures_util::future::{AbortHandle, abortable};

use crate::backend::{BackendError, Pending};

const MOST_COMPLAINT_CHARACTERS: usize = 300;

#[derive(Clone)]
pub(super) struct Outbox<T>(Arc<Mutex<VecDeque<Result<T, BackendError>>>>);

impl<T> Outbox<T> {
    pub fn send(&self, item: T) {
        self.lock().push_back(Ok(item));
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Result<T, BackendError>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct AbortOnDrop(AbortHandle);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// What `work` returns comes after all that it sends. `key` is kept out of its errors.
pub(super) fn spawn<T: Clone + Send + 'static, F>(
    key: Option<String>,
    work: impl FnOnce(Outbox<T>) -> F,
) -> Pending<T>
where
    F: Future<Output = Result<T, BackendError>> + platform::Movable + 'static,
{
    let outbox = Outbox(Arc::default());
    let (inbox, last) = (outbox.clone(), outbox.clone());
    let (work, handle) = abortable(work(outbox).map(move |outcome| {
        let outcome = outcome.map_err(|error| fit_for_a_log(error, key.as_deref()));
        last.lock().push_back(outcome);
    }));
    if let Err(error) = platform::run(work.map(drop)) {
        inbox.lock().push_back(Err(error));
    }
    let guard = AbortOnDrop(handle);
    Box::new(move || {
        let _owned_by_this_closure = &guard;
        inbox.lock().pop_front()
    })
}

fn fit_for_a_log(error: BackendError, key: Option<&str>) -> BackendError {
    let BackendError::Failed(text) = error else {
        return error;
    };
    let text = key.map_or(text.clone(), |key| text.replace(key, "(the key)"));
    let printable = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    BackendError::Failed(printable.take(MOST_COMPLAINT_CHARACTERS).collect())
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::{io, sync::LazyLock};

    use tokio::runtime::{Builder, Runtime};

    use crate::backend::BackendError;

    pub use Send as Movable;

    static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
        let mut builder = Builder::new_multi_thread();
        builder.worker_threads(1).thread_name("greenroom-improvise");
        builder.enable_all().build()
    });

    pub fn run(work: impl Future<Output = ()> + Send + 'static) -> Result<(), BackendError> {
        let runtime = RUNTIME.as_ref();
        let runtime = runtime.map_err(|error| BackendError::Failed(error.to_string()))?;
        runtime.spawn(work);
        Ok(())
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use crate::backend::BackendError;

    /// A browser's futures stay on its one thread.
    pub trait Movable {}

    impl<T> Movable for T {}

    pub fn run(work: impl Future<Output = ()> + 'static) -> Result<(), BackendError> {
        wasm_bindgen_futures::spawn_local(work);
        Ok(())
    }
}
