//! The editor, driven as a designer would drive it, with no window.

mod desk;
mod flow;
mod saving;
mod schedules;
mod sequences;
mod shell;
mod stages;
mod strip;
mod town;
mod waypoints;
