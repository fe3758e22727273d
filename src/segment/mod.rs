//! Word boundaries (UAX #29) and line-break opportunities (UAX #14), by the default rules.
//! Any bytes are accepted, and an ill-formed subpart is treated as U+FFFD would be.
//!
//! There are no dictionaries. In Chinese, Japanese and Thai nearly each letter is a word, and a
//! Thai line breaks only at spaces and punctuation.
//!
//! ```
//! use u8x::segment;
//!
//! let text = "Don't pay 3.50, Ёж!".as_bytes();
//! let words: Vec<_> = segment::words(text).map(|word| &text[word]).collect();
//! assert_eq!(words, ["Don't", "pay", "3.50", "Ёж"].map(str::as_bytes));
//! assert!(segment::line_breaks(b"well-known fact").eq([5, 11, 15]));
//! ```

mod automaton;
mod batch;
mod bitmap;
mod kernel;
mod kinds;
mod rules;
#[rustfmt::skip]
mod table;

use core::ops::Range;

use batch::Batch;
use bitmap::SPAN;
use rules::{LINES, Rules, WORDS};

use crate::utf8;

/// The words: those segments between word boundaries that hold a letter or a digit, which is to
/// say a character of the general category L or N.
pub fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    word_segments(text).filter_map(|(segment, is_word)| is_word.then_some(segment))
}

/// The number of [`words`].
pub fn word_count(mut text: &[u8]) -> usize {
    let mut count = 0;
    while !text.is_empty() {
        let batch = Batch::of(&WORDS, text, SPAN);
        count += bitmap::count(batch.words());
        text = &text[batch.len..];
    }
    count
}

/// The word boundaries after the start of the text, its end included.
pub fn word_breaks(text: &[u8]) -> impl Iterator<Item = usize> {
    word_segments(text).map(|(segment, _)| segment.end)
}

/// The offsets at which a line may end, the end of the text included. Spaces come before a break.
/// The line must end where the text before [`ends_with_newline`].
pub fn line_breaks(text: &[u8]) -> impl Iterator<Item = usize> {
    Segments::new(&LINES, text).map(|(segment, _)| segment.end)
}

/// Whether the last character forces a line to end: LF, VT, FF, CR, U+0085, U+2028 or U+2029.
#[inline]
pub fn ends_with_newline(text: &[u8]) -> bool {
    matches!(utf8::decode_last(text).value, Ok('\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}'))
}

/// Each segment between word boundaries, and whether it is a word.
pub(crate) fn word_segments(text: &[u8]) -> impl Iterator<Item = (Range<usize>, bool)> {
    Segments::new(&WORDS, text)
}

/// Stores as many [`word_breaks`] as fit, and returns how many. May scribble on the rest.
pub(crate) fn store_word_breaks(text: &[u8], ends: &mut [usize]) -> usize {
    store_breaks(&WORDS, text, ends)
}

/// The same for [`line_breaks`].
pub(crate) fn store_line_breaks(text: &[u8], ends: &mut [usize]) -> usize {
    store_breaks(&LINES, text, ends)
}

/// The same for [`words`], into two arrays of one length.
pub(crate) fn store_words(text: &[u8], starts: &mut [usize], ends: &mut [usize]) -> usize {
    debug_assert_eq!(starts.len(), ends.len());
    let (mut at, mut stored) = (0, 0);
    while at < text.len() && stored < ends.len() {
        let batch = Batch::of(&WORDS, &text[at..], worth_reading(ends.len(), stored, at));
        let count = bitmap::store(batch.words(), at, &mut starts[stored..]);
        let ended =
            bitmap::store(&batch.breaks().after_each(batch.words()), at, &mut ends[stored..]);
        at += batch.len;
        ends[stored + ended..stored + count].fill(at);
        stored += count;
    }
    stored
}

fn store_breaks(rules: &Rules, text: &[u8], ends: &mut [usize]) -> usize {
    let (mut at, mut stored) = (0, 0);
    while at < text.len() && stored < ends.len() {
        let batch = Batch::of(rules, &text[at..], worth_reading(ends.len(), stored, at));
        stored += bitmap::store(batch.breaks(), at, &mut ends[stored..]);
        at += batch.len;
        if let Some(last) = ends.get_mut(stored) {
            *last = at;
            stored += 1;
        }
    }
    stored
}

/// How many bytes to look at for the rest of `wanted` segments, given that those `found` took `len`.
/// Reading much more would be wasted, and reading less takes another batch.
fn worth_reading(wanted: usize, found: usize, len: usize) -> usize {
    const USUAL_LEN: usize = 8;
    let each = len.checked_div(found).map_or(USUAL_LEN, |each| each + each / 4 + 1);
    (wanted - found - 1).saturating_mul(each).saturating_add(1)
}

/// Each segment of a text, and whether it is a word.
struct Segments<'a> {
    rules: &'static Rules,
    text: &'a [u8],
    batch: Batch,
    batch_start: usize,
    /// Where the next segment starts in the batch.
    next: usize,
}

impl<'a> Segments<'a> {
    fn new(rules: &'static Rules, text: &'a [u8]) -> Self {
        Self { rules, text, batch: Batch::default(), batch_start: 0, next: 0 }
    }
}

impl Iterator for Segments<'_> {
    type Item = (Range<usize>, bool);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.next == self.batch.len {
            let start = self.batch_start + self.batch.len;
            let rest = Some(&self.text[start..]).filter(|rest| !rest.is_empty())?;
            (self.batch, self.batch_start, self.next) =
                (Batch::of(self.rules, rest, SPAN), start, 0);
        }
        let start = self.next;
        self.next = self.batch.breaks().first_from(start + 1).unwrap_or(self.batch.len);
        Some((
            self.batch_start + start..self.batch_start + self.next,
            self.batch.words().has(start),
        ))
    }
}
