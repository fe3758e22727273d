//! Joining normalized texts. No form is closed under concatenation (UAX #15, section 1.4), but
//! only the segment in which the two texts meet can change.

use super::Options;
use super::rewrite::{normalize, rework};
use crate::{Error, ErrorKind, Writer, utf8, validate};

/// Joins two normalized texts into one, normalizing only the segment where they meet.
///
/// Each is checked to be well-formed by itself. An error's offset counts through both.
/// [`Policy::Keep`](crate::Policy::Keep) fails too where `right` would continue an unfinished character of `left`.
pub fn concat(left: &[u8], right: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    if options.policy.is_strict() {
        validate::validate(left)?;
        validate::validate(right).map_err(|error| error.after(left.len()))?;
    }
    if options.policy.would_fuse(left, right) {
        return Err(ErrorKind::Incomplete.at(utf8::complete_len(left)));
    }
    let segments = options.segments();
    let (right_seam, right_rest) = right.split_at(segments.next_boundary(right, 0));
    let seam_start = if right_seam.is_empty() { left.len() } else { segments.last_start(left) };
    let (left_rest, left_seam) = left.split_at(seam_start);

    copy(left_rest, options, out)?;
    let (seam, len_before) = ([left_seam, right_seam], out.len());
    rework(seam, segments, out);
    if out.len() == len_before && options.policy.would_fuse(left_rest, right_rest) {
        seam.into_iter().for_each(|piece| out.push(piece));
    }
    copy(right_rest, options, out)
}

/// The policy can bring characters together, so ill-formed text is normalized afresh.
fn copy(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    if !options.policy.is_strict() && validate::validate(text).is_err() {
        return normalize(text, options, out);
    }
    out.push(text);
    Ok(())
}
