//! What every job stands on: UTF-8 itself, the output, errors, and the types of the tables.

pub(crate) mod error;
pub(crate) mod hint;
pub(crate) mod language;
pub(crate) mod policy;
pub(crate) mod trie;
pub mod utf8;
#[rustfmt::skip]
pub(crate) mod version;
pub(crate) mod word_list;
pub(crate) mod writer;
