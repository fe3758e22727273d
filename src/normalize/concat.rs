//! Joining normalized texts. No form is closed under concatenation (UAX #15, section 1.4), but
//! only the segment in which the two texts meet can change.

use super::Options;
use super::rewrite::{normalize, rework, would_fuse};
use crate::{Error, Policy, Writer, utf8, validate};

/// Joins two normalized texts into one, normalizing only the segment where they meet.
///
/// Each is checked to be well-formed by itself. An error's offset counts through both.
pub fn concat(left: &[u8], right: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    if options.policy == Policy::Strict {
        validate::validate(left)?;
        validate::validate(right).map_err(|error| error.kind.at(left.len() + error.offset))?;
    }
    let mut buffer = [0; 4];
    let [left, middle, right] = match options.policy {
        Policy::Keep => around_parted_char(left, right, &mut buffer),
        _ => [left, &[], right],
    };
    let segments = options.segments();
    let (right_seam, right_rest) = right.split_at(segments.next_boundary(right, 0));
    let is_seamless = middle.is_empty() && right_seam.is_empty();
    let (left_rest, left_seam) =
        left.split_at(if is_seamless { left.len() } else { segments.last_start(left) });

    copy(left_rest, options, out)?;
    let (seam, len_before) = ([left_seam, middle, right_seam], out.len());
    rework(seam, segments, out);
    if out.len() == len_before
        && options.policy == Policy::Keep
        && would_fuse(left_rest, right_rest)
    {
        seam.into_iter().for_each(|piece| out.push(piece));
    }
    copy(right_rest, options, out)
}

/// The policy can bring characters together, so ill-formed text is normalized afresh.
fn copy(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    if options.policy != Policy::Strict && validate::validate(text).is_err() {
        return normalize(text, options, out);
    }
    out.push(text);
    Ok(())
}

/// Takes out the character, if any, that starts in `left` and ends in `right`.
fn around_parted_char<'a>(
    left: &'a [u8],
    right: &'a [u8],
    buffer: &'a mut [u8; 4],
) -> [&'a [u8]; 3] {
    let (whole, head) = left.split_at(utf8::complete_len(left));
    buffer.iter_mut().zip(head.iter().chain(right)).for_each(|(slot, &byte)| *slot = byte);
    match utf8::decode(buffer) {
        unit if unit.value.is_ok() && !head.is_empty() => {
            [whole, &buffer[..unit.len], &right[unit.len - head.len()..]]
        }
        _ => [left, &[], right],
    }
}
