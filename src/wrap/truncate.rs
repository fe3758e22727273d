//! Shortening text so that no word (UAX #29) is cut.

use crate::base::policy::would_fuse;
use crate::grapheme::{Extent, WholeClusters, would_join};
use crate::segment::word_segments;
use crate::trim::{Sides, trim};
use crate::truncate::{Cut, truncate};
use crate::utf8;

/// As [`truncate`], but ends after a word, or after the punctuation that comes before a space.
/// If not even the first word fits, it is cut between clusters.
///
/// ```
/// use u8x::truncate::Extent;
///
/// let limit = Extent { chars: 12, ..Extent::UNLIMITED };
/// let cut = u8x::wrap::truncate_at_word(b"Hello, (big) world", limit, b"...");
/// assert_eq!((cut.len, cut.marked), ("Hello,".len(), true));
/// ```
pub fn truncate_at_word(text: &[u8], limit: Extent, marker: &[u8]) -> Cut {
    let cut = truncate(text, limit, marker);
    if cut.len == text.len() {
        return cut;
    }
    let Some(len) = last_stop(text, cut.len) else { return cut };
    let kept = &text[..len];
    Cut { len, marked: cut.marked && !would_join(kept, marker) && !would_fuse(kept, marker) }
}

/// The last place to stop at or before `limit`.
fn last_stop(text: &[u8], limit: usize) -> Option<usize> {
    let is_space = |at| trim(&text[at..at + utf8::decode(&text[at..]).len], Sides::Left).start > 0;
    let mut clusters = WholeClusters::new(text);
    word_segments(text)
        .take_while(|(segment, _)| segment.end <= limit)
        .filter(|(segment, is_word)| *is_word || !is_space(segment.start) && is_space(segment.end))
        .map(|(segment, _)| segment.end)
        .filter(|&end| clusters.contains(end..end))
        .last()
}
