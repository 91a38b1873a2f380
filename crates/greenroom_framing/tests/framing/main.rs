//! The director, tested through its public API. Every frame of every test is also put to an
//! independent checker of the hard rules.

mod bad_input;
mod cameras;
mod cheats;
mod composition;
mod doubles;
mod drama;
mod hints;
mod motion;
mod random_sets;
mod rhythm;
mod shapes;
mod shoot;
mod sight_lines;
mod styles;
mod survey;
