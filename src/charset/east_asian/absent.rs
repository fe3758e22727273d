//! Stands in for the East Asian charsets in a build without the feature `east-asian`.

use super::shift::Shift;
use super::{Charset, Lacking};
use crate::{Error, ErrorKind, Policy, Writer};

pub(super) fn decode(
    _: Shift,
    _: &[u8],
    _: Charset,
    _: Policy,
    _: &mut Writer,
) -> Result<Shift, Error> {
    Err(ErrorKind::Unsupported.at(0))
}

pub(super) fn encode(
    _: Shift,
    _: &[u8],
    _: Charset,
    _: Policy,
    _: Lacking,
    _: &mut Writer,
) -> Result<Shift, Error> {
    Err(ErrorKind::Unsupported.at(0))
}

pub(super) fn complete_len(_: Shift, text: &[u8], _: Charset) -> usize {
    text.len()
}

/// Sends the caller on to `encode`, which refuses.
pub(super) fn holds_exactly(_: &[u8], _: Charset, _: Policy) -> bool {
    true
}

pub(crate) fn bytes_of(_: char, _: Charset) -> Option<([u8; 4], usize)> {
    None
}
