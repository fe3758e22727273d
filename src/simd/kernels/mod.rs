//! The kernels, a file for each job, each beside its scalar twin.

mod automaton;

pub(crate) mod case;

pub(crate) mod char_ends;
pub(crate) mod char_set;

pub(crate) mod code_points;

pub(crate) mod decode;
pub(crate) mod grapheme;
pub(crate) mod sanitize;
pub(crate) mod skip;

pub(crate) mod encode;
pub(crate) mod locate;

pub(crate) mod search;

pub(crate) mod validate;

pub(crate) mod high_bytes;
