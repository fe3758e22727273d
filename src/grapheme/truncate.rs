//! Shortens text to fit limits, with a marker such as "…" to show that something is missing.
//!
//! ```
//! use u8x::truncate::{Cut, Extent, truncate};
//!
//! let limit = Extent { columns: 5, ..Extent::UNLIMITED };
//! let cut = truncate("日本語の本".as_bytes(), limit, "…".as_bytes());
//! assert_eq!(cut, Cut { len: "日本".len(), marked: true });
//! ```

use crate::base::policy::would_fuse;
pub use crate::grapheme::Extent;
use crate::grapheme::{longest_prefix, would_join};
use crate::width;

/// How to shorten a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The bytes to keep from its start.
    pub len: usize,
    /// Whether the marker follows them.
    pub marked: bool,
}

impl Cut {
    fn unmarked(len: usize) -> Cut {
        Cut { len, marked: false }
    }
}

/// Cuts between clusters so that the result, marker included, is within every limit.
///
/// The marker is left out if the text fits, if the marker itself does not, or if it would join
/// the last cluster and so change it.
pub fn truncate(text: &[u8], limit: Extent, marker: &[u8]) -> Cut {
    let plain = Cut::unmarked(longest_prefix(text, limit));
    if plain.len == text.len() || marker.is_empty() {
        return plain;
    }
    let Some(room) = limit.left_after(marker, text.len()) else { return plain };
    let kept = &text[..longest_prefix(text, room)];
    if would_join(kept, marker) || would_fuse(kept, marker) {
        return plain;
    }
    Cut { len: kept.len(), marked: true }
}

/// Cuts between characters to an East Asian width, as PHP's `mb_strimwidth` does.
///
/// A marker as wide as `width`, or wider, replaces the whole of a text that does not fit.
pub fn strimwidth(text: &[u8], width: usize, marker: &[u8]) -> Cut {
    if text.len() <= width {
        return Cut::unmarked(text.len());
    }
    let (marker_len, left) = width::east_asian_prefix(marker, width);
    let beside_marker = if marker_len == marker.len() { left } else { 0 };
    let (len, spare) = width::east_asian_prefix(text, beside_marker);
    let (more, _) = width::east_asian_prefix(&text[len..], width - beside_marker + spare);
    if len + more == text.len() || marker.is_empty() || would_fuse(&text[..len], marker) {
        return Cut::unmarked(len + more);
    }
    Cut { len, marked: true }
}
