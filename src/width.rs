//! How wide text is: in terminal columns, and by UAX #11 alone as PHP's `mb_strwidth` counts.
//!
//! ```
//! let text = "日本 e\u{301}".as_bytes();
//! assert_eq!(u8x::width::columns(text), 6);
//! assert_eq!(u8x::width::east_asian(text), 7);
//! ```

use crate::grapheme::Character;
use crate::simd::kernels::grapheme::{BLOCK, count_columns, measure_east_asian_blocks};

/// The terminal columns of each cluster, summed. Marks and controls take none, a joined emoji two,
/// and an ill-formed subpart one.
#[inline]
pub fn columns(text: &[u8]) -> usize {
    count_columns(text)
}

/// Two for each wide or fullwidth character, and one for every other.
pub fn east_asian(text: &[u8]) -> usize {
    east_asian_prefix(text, usize::MAX).1
}

/// The length and the East Asian width of the longest prefix that is at most `limit` wide.
pub(crate) fn east_asian_prefix(text: &[u8], limit: usize) -> (usize, usize) {
    let (mut len, mut width) = (0, 0);
    loop {
        let blocks = measure_east_asian_blocks(&text[len..], limit - width);
        (len, width) = (len + blocks.0, width + blocks.1);
        let resume = len + BLOCK;
        while len < resume {
            match Character::first(&text[len..]) {
                Some(next) if next.east_asian_width() <= limit - width => {
                    (len, width) = (len + next.len, width + next.east_asian_width());
                }
                _ => return (len, width),
            }
        }
    }
}
