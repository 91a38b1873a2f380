//! The improviser, against a mock server on loopback. Its clock moves only when a test moves it.

mod failures;
mod guards;
mod lore;
mod matching;
mod memory;
mod mock;
mod replies;
mod table;
