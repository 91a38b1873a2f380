//! The real `greenroom` binary, run in a folder of its own.

mod against;
mod articy;
mod check;
mod definitions;
mod desk;
mod explore;
mod formats;
mod graph;
mod import;
mod improvise;
mod ink;
mod interrupted;
mod loc;
#[path = "../../../greenroom_improvise/tests/improvise/mock.rs"]
mod mock;
mod pack;
mod play;
mod schedules;
mod tag;
mod traps;
mod twine;
mod village;
mod vo;
