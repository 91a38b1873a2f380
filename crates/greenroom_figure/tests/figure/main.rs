//! The crate through its public API.

mod cast;
mod damaged;
mod files;
mod generated;
mod given;
mod limbs;
mod lumps;
mod people;
mod workshop;
