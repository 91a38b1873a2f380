//! Ink against outside transcripts, and properties of random stories.

mod corpus;
mod properties;
