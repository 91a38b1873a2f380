//! The crate through its public API.
#![allow(dead_code)] // TMP

mod files;
