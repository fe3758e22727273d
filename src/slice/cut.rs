//! Cutting text between characters, as PHP's `mb_strcut` and `mb_str_split` do.
//!
//! ```
//! let text = "абвг".as_bytes();
//! assert_eq!(&text[u8x::cut::strcut(text, 3, Some(5))], "бв".as_bytes());
//! let pieces: Vec<_> = u8x::cut::split(text, 3.try_into()?).collect();
//! assert_eq!(pieces, ["абв".as_bytes(), "г".as_bytes()]);
//! # Ok::<(), std::num::TryFromIntError>(())
//! ```

use core::num::NonZero;
use core::ops::Range;

use super::kernel::char_ends;
use crate::slice;
use crate::utf8::{char_start, is_continuation};

/// Up to this many characters, stepping through a mask costs less than counting.
const SHORT_PIECE: usize = 12;

/// At most `count` bytes, from the character that holds byte `start`.
///
/// A negative `start` counts from the end. A negative `count` is that much less than the bytes
/// from `start` on, and `None` takes the rest.
pub fn strcut(text: &[u8], start: isize, count: Option<isize>) -> Range<usize> {
    let within = |len: usize, place: isize| match place {
        0.. => place.unsigned_abs(),
        _ => len.saturating_sub(place.unsigned_abs()),
    };
    let start = within(text.len(), start).min(text.len());
    let count = within(text.len() - start, count.unwrap_or(isize::MAX));
    let from = quick_char_start(text, start);
    from..quick_char_start(text, from + count)
}

/// [`char_start`], without a branch on whether `offset` splits a two-byte character: in most
/// alphabets that is a coin toss.
#[inline(always)]
fn quick_char_start(text: &[u8], offset: usize) -> usize {
    match text.get(offset.wrapping_sub(1)..) {
        Some(&[before, byte, ..]) if is_continuation(byte) == matches!(before, 0xC2..0xE0) => {
            offset - usize::from(is_continuation(byte))
        }
        _ => char_start(text, offset),
    }
}

/// Pieces of `chars` characters each. The last may be shorter.
pub fn split(text: &[u8], chars: NonZero<usize>) -> impl Iterator<Item = &[u8]> {
    // The ends of the next few characters, from the start of the rest of the text.
    let mut ends = 0;
    pieces(text, move |rest| {
        if chars.get() > SHORT_PIECE {
            return slice::skip(rest, chars.get()).unwrap_or(rest.len());
        }
        let mut len = 0;
        for _ in 0..chars.get() {
            if ends == 0 {
                if len == rest.len() {
                    break;
                }
                ends = char_ends(&rest[len..]);
            }
            let last = ends.trailing_zeros();
            (len, ends) = (len + last as usize + 1, ends >> last >> 1);
        }
        len
    })
}

/// Takes `first_len(rest)` bytes off the text until none are left.
#[inline(always)]
pub(crate) fn pieces(
    mut rest: &[u8],
    mut first_len: impl FnMut(&[u8]) -> usize,
) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let len = (!rest.is_empty()).then(|| first_len(rest))?;
        rest.split_off(..len)
    })
}
