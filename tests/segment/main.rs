//! Words and line breaks, and the functions that stand on them.

mod breaks;
mod editing;
#[path = "../support/mod.rs"]
mod support;
mod wrap;
