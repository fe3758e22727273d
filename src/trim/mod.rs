//! Removes white space, or any given characters, from the ends of a text, as PHP's `mb_trim` does.
//!
//! ```
//! use u8x::trim::{Sides, trim_chars};
//!
//! let text = "«хлеб»".as_bytes();
//! assert_eq!(&text[trim_chars(text, "«»".as_bytes(), Sides::Both)], "хлеб".as_bytes());
//! ```

pub mod pad;

use core::ops::Range;

use crate::utf8;

/// The ends of a text to work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// The start.
    Left,
    /// The end.
    Right,
    /// The start and the end.
    Both,
}

/// The part of `text` that is left without the white space and NULs at the given sides.
pub fn trim(text: &[u8], sides: Sides) -> Range<usize> {
    trim_by(text, sides, |ends| {
        ends.take_while(|&(key, _)| is_space(key)).map(|(_, len)| len).sum()
    })
}

/// The part of `text` that is left without any of `chars` at the given sides.
///
/// The time is linear in the two lengths. An ill-formed subpart matches only the same bytes.
pub fn trim_chars(text: &[u8], chars: &[u8], sides: Sides) -> Range<usize> {
    trim_by(text, sides, |ends| span(ends, Keys { text: chars, from_end: false }))
}

#[inline(always)]
fn trim_by(text: &[u8], sides: Sides, span: impl Fn(Keys) -> usize) -> Range<usize> {
    let mut kept = 0..text.len();
    if sides != Sides::Right {
        kept.start = span(Keys { text, from_end: false });
    }
    if sides != Sides::Left {
        kept.end -= span(Keys { text: &text[kept.start..], from_end: true });
    }
    kept
}

/// The list that PHP documents for `mb_trim`. It is fixed, and no Unicode property equals it.
fn is_space(key: u32) -> bool {
    matches!(key, 0 | 0x09..=0x0D | 0x20 | 0x85 | 0xA0 | 0x1680 | 0x180E | 0x2000..=0x200A)
        || matches!(key, 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000)
}

const PLANE_BITS: u32 = 16;
/// Ill-formed subparts are numbered in a plane of their own, after Unicode's last.
const ILL_FORMED_PLANE: u32 = 17;

/// Each character from one end of a text, as a number that only the same bytes share, and a length.
#[derive(Clone)]
struct Keys<'a> {
    text: &'a [u8],
    from_end: bool,
}

impl Iterator for Keys<'_> {
    type Item = (u32, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(u32, usize)> {
        let &edge = if self.from_end { self.text.last() } else { self.text.first() }?;
        let (key, len) = if edge.is_ascii() {
            (edge.into(), 1)
        } else {
            key_beyond_ascii(self.text, self.from_end)
        };
        self.text =
            if self.from_end { &self.text[..self.text.len() - len] } else { &self.text[len..] };
        Some((key, len))
    }
}

#[inline(never)]
fn key_beyond_ascii(text: &[u8], from_end: bool) -> (u32, usize) {
    let bytes = if from_end { &text[utf8::char_start(text, text.len() - 1)..] } else { text };
    let unit = utf8::decode(bytes);
    (unit.value.map_or_else(|_| ill_formed_key(&bytes[..unit.len]), u32::from), unit.len)
}

/// One byte gives 0x80 to 0xFF, two give 0x800 to 0xD3F, and three 0x8000 to 0xCFFF.
fn ill_formed_key(subpart: &[u8]) -> u32 {
    let payload = |byte: u8| u32::from(byte & 0x3F);
    let index = match *subpart {
        [lead, second, third] => {
            0x8000 | u32::from(lead & 7) << 12 | payload(second) << 6 | payload(third)
        }
        [lead, second] => payload(lead) << 6 | payload(second),
        _ => u32::from(subpart[0]),
    };
    ILL_FORMED_PLANE << PLANE_BITS | index
}

/// The length in bytes of the run of members of `set` that starts `keys`.
fn span(mut keys: Keys, set: Keys) -> usize {
    // Most runs are so short that searching the set for each character beats indexing it.
    const SEARCHES: usize = 12;
    let mut run = 0;
    for _ in 0..SEARCHES {
        match keys.next() {
            Some((key, len)) if set.clone().any(|(member, _)| member == key) => run += len,
            _ => return run,
        }
    }
    run + long_span(keys, set)
}

/// A bitmap of all characters would not fit a small stack, so each plane that occurs gets a pass
/// of its own. The run ends at the earliest stranger that any pass finds.
#[inline(never)]
fn long_span(keys: Keys, set: Keys) -> usize {
    let place = |key: u32| (usize::from(key as u16) / 64, 1u64 << (key % 64));
    let mut run = keys.text.len();
    let mut planes_seen = keys.clone().next().map_or(0u32, |(key, _)| 1 << (key >> PLANE_BITS));
    let mut planes_done = 0;
    while planes_seen != planes_done {
        let plane = (planes_seen & !planes_done).trailing_zeros();
        planes_done |= 1 << plane;
        let mut members = [0u64; (1 << PLANE_BITS) / 64];
        for (key, _) in set.clone().filter(|(key, _)| key >> PLANE_BITS == plane) {
            let (word, bit) = place(key);
            members[word] |= bit;
        }
        let mut walked = 0;
        for (key, len) in keys.clone() {
            let (word, bit) = place(key);
            if walked == run || (key >> PLANE_BITS == plane && members[word] & bit == 0) {
                break;
            }
            planes_seen |= 1 << (key >> PLANE_BITS);
            walked += len;
        }
        run = walked;
    }
    run
}
