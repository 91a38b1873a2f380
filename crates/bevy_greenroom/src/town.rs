//! What people do between conversations: their schedules and their barks.

pub(crate) mod bark;
#[cfg(feature = "schedule")]
pub(crate) mod schedule;
