//! How wide text is: in terminal columns, and by UAX #11 alone as PHP's `mb_strwidth` counts.
//!
//! ```
//! let text = "日本 e\u{301}".as_bytes();
//! assert_eq!(u8x::width::columns(text), 6);
//! assert_eq!(u8x::width::east_asian(text), 7);
//! ```

use super::kernel::{count_columns, count_east_asian};
use crate::grapheme::Character;
use crate::utf8::char_start;

/// Below this many bytes, stepping costs less than a call to a kernel.
const FEW: usize = 24;

/// The terminal columns of each cluster, summed. Marks and controls take none, a joined emoji two,
/// and an ill-formed subpart one.
#[inline]
pub fn columns(text: &[u8]) -> usize {
    count_columns(text)
}

/// Two for each wide or fullwidth character, and one for every other.
#[inline]
pub fn east_asian(text: &[u8]) -> usize {
    count_east_asian(text)
}

/// The length of the longest prefix whose East Asian width is at most `room`, and the room left.
pub(crate) fn east_asian_prefix(text: &[u8], mut room: usize) -> (usize, usize) {
    let mut rest = text;
    // No text is wider than it has bytes, so `room` bytes always fit.
    while room.min(rest.len()) >= FEW {
        let (piece, after) = rest.split_at(char_start(rest, room));
        (room, rest) = (room - east_asian(piece), after);
    }
    while let Some(next) = Character::first(rest).filter(|next| next.east_asian_width() <= room) {
        (room, rest) = (room - next.east_asian_width(), &rest[next.len..]);
    }
    (text.len() - rest.len(), room)
}
