//! The sizes past which content is refused, so that it can never hang or crash a game.

/// The largest source file, in bytes.
pub const SOURCE_BYTES: usize = 64 * 1024 * 1024;
/// The largest pack, in bytes.
pub const PACK_BYTES: usize = 512 * 1024 * 1024;
/// The deepest nesting of blocks, expressions or brackets.
pub const NESTING: usize = 200;
/// The most calls that may be open at once in one strand.
pub const CALLS: usize = 1_000;
/// The most strands that may run at once in one conversation.
pub const STRANDS: usize = 1_000;
/// The most steps that may run without a line, choice or wait.
pub const STEPS: u32 = 1_000_000;
/// The most operators and operands that may be evaluated without a line, choice or wait.
pub const OPERATIONS: u32 = 20_000_000;
/// The longest text that an expression may build, and the most that the values of one line, menu or
/// command may come to, in bytes.
pub const TEXT_BYTES: usize = 1024 * 1024;
/// The most fragments, spaces and tags that one line may be made of.
pub const FRAGMENTS: usize = 10_000;
/// The most values that an array may hold, with those of the arrays in it.
pub const ITEMS: usize = 10_000;
/// The longest wait, in seconds: a day.
pub const WAIT_SECONDS: u32 = 24 * 60 * 60;

/// The most locales that a story may have.
pub const LOCALES: usize = 500;
