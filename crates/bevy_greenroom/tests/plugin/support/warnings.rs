//! What a test's own thread has been warned of.

use bevy::log::{Level, tracing, tracing_subscriber};
use std::{cell::RefCell, io};

thread_local! {
    static LOGGED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

struct Log;

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOGGED.with_borrow_mut(|logged| logged.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Greenroom's warnings since the last call. The first call starts listening.
pub fn warnings() -> Vec<String> {
    let log = tracing_subscriber::fmt().with_max_level(Level::WARN);
    let log = log.with_ansi(false).with_writer(|| Log).finish();
    // Another test may have started it.
    tracing::subscriber::set_global_default(log).ok();
    let logged = String::from_utf8(LOGGED.take()).unwrap();
    let ours = logged
        .lines()
        .filter(|line| line.contains("bevy_greenroom"));
    ours.map(String::from).collect()
}
