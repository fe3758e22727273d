//! Counting clusters and columns while validating.
//!
//! Each window becomes a few masks with a bit for each byte, and is measured by counting bits:
//!
//! ```text
//! text      и     U+0306  日        !
//! bytes     D0 B8 CC 86   E6 97 A5  21
//! chars     1  0  1  0    1  0  0   1
//! joined    0  0  1  0    0  0  0   0    4 - 1 = 3 clusters
//! narrow    1  0  0  0    0  0  0   1
//! wide      0  0  0  0    1  0  0   0    2 + 2 x 1 = 4 columns
//! ```

mod carries;
mod clusters;
mod survey;
mod widths;

use clusters::Clusters;
use widths::{Columns, EastAsian};

use crate::grapheme::count;
use crate::simd::window::starts_well;
use crate::simd::{Simd, Vector, Window, dispatch, is_tiny};

/// How far ahead long text is fetched.
const PREFETCH: usize = 2048;

/// The number of clusters.
#[inline(always)]
pub(crate) fn count_clusters(text: &[u8]) -> usize {
    if is_tiny(text) { clusters_in_tiny(text) } else { clusters_in_any(text) }
}

/// The number of terminal columns.
#[inline(always)]
pub(crate) fn count_columns(text: &[u8]) -> usize {
    if is_tiny(text) { columns_in_tiny(text) } else { columns_in_any(text) }
}

dispatch! {
    fn clusters_in_any(text: &[u8]) -> usize {
        vector: measure::<_, Clusters>,
        scalar: count::clusters,
    }
}

dispatch! {
    fn clusters_in_tiny(text: &[u8]) -> usize {
        tiny: measure_tiny::<_, Clusters>,
        scalar: count::clusters,
    }
}

dispatch! {
    fn columns_in_any(text: &[u8]) -> usize {
        vector: measure::<_, Columns>,
        scalar: count::columns,
    }
}

dispatch! {
    fn columns_in_tiny(text: &[u8]) -> usize {
        tiny: measure_tiny::<_, Columns>,
        scalar: count::columns,
    }
}

dispatch! {
    /// The East Asian width.
    pub(crate) fn count_east_asian(text: &[u8]) -> usize {
        vector: measure::<_, EastAsian>,
        scalar: count::east_asian_width,
    }
}

/// One measure of a text, summed from its start to its end.
trait Tally: Default {
    /// Adds the characters that start in `window`, which is at `text[at]`.
    /// The last of them may yet prove ill-formed.
    fn add<S: Simd>(&mut self, window: &Window<S>, text: &[u8], at: usize);
    /// Whether [`Tally::add_ascii`] may come next.
    fn is_ready_for_ascii(&self) -> bool {
        true
    }
    /// Adds a vector of ASCII from the start of `bytes`, which has one byte more.
    fn add_ascii<S: Simd>(&mut self, simd: S, bytes: &[u8]);
    fn total(&self, text: &[u8]) -> usize;
    /// The total by a slower way, which takes bad bytes too.
    fn of_any_text(text: &[u8]) -> usize;
}

/// As [`measure`]. Knowing that one window is all, the compiler leaves the loop out.
#[inline(always)]
fn measure_tiny<S: Simd, T: Tally>(simd: S, text: &[u8]) -> usize {
    if text.len() < S::WIDTH { measure::<S, T>(simd, text) } else { T::of_any_text(text) }
}

#[inline(always)]
fn measure<S: Simd, T: Tally>(simd: S, text: &[u8]) -> usize {
    if !starts_well(text) {
        return T::of_any_text(text);
    }
    let (mut window, mut at, mut tally) = (Window::start(simd, text), 0, T::default());
    loop {
        if !window.faults().is_zero() {
            return T::of_any_text(text);
        }
        tally.add(&window, text, at);
        at += S::WIDTH;
        if at >= text.len() {
            return tally.total(text);
        }
        while let Some(pair) = text[at..].get(..2 * S::WIDTH + 1) {
            simd.prefetch(pair, PREFETCH);
            let all = simd.load(pair) | simd.load(&pair[1..]) | simd.load(&pair[S::WIDTH + 1..]);
            if !all.is_ascii() || !tally.is_ready_for_ascii() {
                break;
            }
            tally.add_ascii(simd, pair);
            tally.add_ascii(simd, &pair[S::WIDTH..]);
            at += 2 * S::WIDTH;
        }
        window = Window::at(simd, text, at);
    }
}
