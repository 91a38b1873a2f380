//! The story crate, through its public API.

mod barks;
mod edits;
mod expressions;
mod files;
mod flow;
mod game;
mod locales;
mod markup;
mod properties;
mod random_story;
mod salience;
mod saves;
mod state;
mod text;
mod validation;
