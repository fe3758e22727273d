//! Kernels that several jobs share: validating, counting, skipping and finding a set's members.

mod automaton;
pub(crate) mod char_set;
pub(crate) mod list;
pub(crate) mod locate;
pub(crate) mod skip;
pub(crate) mod validate;
