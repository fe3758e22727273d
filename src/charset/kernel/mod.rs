//! Vector code for the single-byte charsets, in both directions.

pub(super) mod decode;
pub(super) mod encode;
