//! Every function of `u8x.h`, in groups that check each other.
//!
//! All pointers passed from here keep the header's contract: texts come from [`raw`], buffers from
//! [`Probe`], and out-parameters are locals or NULL.
//!
//! [`raw`]: crate::probe::raw

#![allow(clippy::undocumented_unsafe_blocks, reason = "the one reason is given above")]

mod charsets;
mod collate;
mod column;
mod measure;
mod rewrite;
mod search;
mod spell;
pub mod stream;
mod words;

pub use charsets::{convert_serialized, mend_serialized};

use crate::input::Input;
use crate::probe::Probe;

type Group = fn(&Input, &mut Probe);

const AREAS: [&[Group]; 9] = [
    measure::GROUPS,
    rewrite::GROUPS,
    search::GROUPS,
    collate::GROUPS,
    charsets::GROUPS,
    column::GROUPS,
    words::GROUPS,
    spell::GROUPS,
    &[stream::misuse],
];

pub const BREAKING: &[Group] = words::GROUPS;
pub const DETECTION: &[Group] = &[charsets::detect];
pub const REPAIR: &[Group] = &[charsets::repair];

/// Runs the group that `input` chooses, on the current backend.
pub fn run(input: &Input) -> Probe {
    run_among(&AREAS.concat(), input)
}

pub fn run_among(groups: &[Group], input: &Input) -> Probe {
    let mut probe = Probe::default();
    groups[input.choice % groups.len()](input, &mut probe);
    probe
}
