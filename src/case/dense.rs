//! Text with many exceptions, such as Turkish in upper case, where `i` grows and `ı` shrinks.
//!
//! Leaving the kernel at each would cost more than the mapping. So it maps a whole stretch aside
//! and lists the exceptions, and the output is then pieced together from its runs and their
//! mappings. For `kapı` the kernel gives `KAPı` and the offset 3; `KAP` is copied, and `I` follows.

use super::kernel::{Listed, map_around};
use super::place::Place;
use super::plan::Plan;
use super::{Case, rules};
use crate::scan::char_set::BLOCK;
use crate::scan::list::SPARE;
use crate::{Writer, utf8};

const STRETCH: usize = 1024;

/// A stretch with fewer exceptions than this is quicker mapped in place.
const FEW: usize = 4;

/// Runs are copied this many bytes at a time, whatever their length.
const PIECE: usize = 32;

/// The mapping of an exception whose neighbours do not matter.
#[derive(Clone, Copy, Default)]
struct Known {
    /// Its bytes, as a little-endian number. No exception is NUL.
    key: u32,
    len: u8,
    mapped: [u8; 8],
}

/// Maps from `place.start` for as long as exceptions are many, and returns where that ends.
/// `own_ascii` are the ASCII letters that the language maps in its own way.
#[inline(never)]
pub(super) fn map_dense(
    plan: &Plan,
    own_ascii: Option<[u8; 2]>,
    case: Case,
    place: &Place,
    out: &mut Writer,
) -> usize {
    let (mut aside, mut pivots) = ([0; STRETCH + BLOCK], [0; STRETCH + SPARE]);
    let mut known = [Known::default(); 64];
    let text = place.text;
    let mut done = place.start;
    loop {
        let base = done;
        let stretch = &text[base..utf8::char_start(text, base + STRETCH)];
        // FF is never well-formed, so it stands for no letter.
        let Listed { len, count } =
            map_around(plan, own_ascii.unwrap_or([0xFF; 2]), stretch, &mut aside, &mut pivots);
        for &pivot in &pivots[..count] {
            let pivot = base + usize::from(pivot);
            let start = pivot - usize::from(utf8::is_continuation(text[pivot]));
            // A rule may have taken this character along with an earlier one.
            if start >= done {
                push_run(&aside[done - base..], start - done, out);
                done = map_exception(case, place, start, &mut known, out);
            }
        }
        if done < base + len {
            out.push(&aside[done - base..len]);
            done = base + len;
        }
        let is_sparse = count < FEW && own_ascii.is_none();
        if is_sparse || len < stretch.len() || done == text.len() {
            return done;
        }
    }
}

#[inline(always)]
fn push_run(bytes: &[u8], len: usize, out: &mut Writer) {
    match bytes.first_chunk::<PIECE>() {
        Some(piece) if len <= PIECE => out.push_start_of(piece, len),
        _ => out.push(&bytes[..len]),
    }
}

/// Writes the mapping of the well-formed character at `start`, and returns where it ends.
#[inline(always)]
fn map_exception(
    case: Case,
    place: &Place,
    start: usize,
    known: &mut [Known; 64],
    out: &mut Writer,
) -> usize {
    /// By the high nibble of the first byte.
    const LENGTHS: [u8; 16] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4];
    let Some(&bytes) = place.text[start..].first_chunk::<4>() else {
        return map_afresh(case, place, start, None, out);
    };
    // What an ASCII letter becomes depends at most on a mark after it, and so on none of these.
    if bytes[0].is_ascii() && !matches!(bytes, [_, ..0x80, ..] | [_, 0xC3..0xC6, 0x80..0xC0, _]) {
        return map_afresh(case, place, start, None, out);
    }
    let len = LENGTHS[usize::from(bytes[0] >> 4)];
    let key = u32::from_le_bytes(bytes) & u32::MAX >> (32 - 8 * len);
    let slot = &mut known[(key.wrapping_mul(0x9E37_79B1) >> 26) as usize];
    if slot.key != key {
        return map_afresh(case, place, start, Some((key, slot)), out);
    }
    out.push_start_of(&slot.mapped, slot.len.into());
    start + usize::from(len)
}

/// Asks the rules, and remembers their answer under `key` if it always holds.
#[cold]
fn map_afresh(
    case: Case,
    place: &Place,
    start: usize,
    memo: Option<(u32, &mut Known)>,
    out: &mut Writer,
) -> usize {
    let unit = utf8::decode(&place.text[start..]);
    let (c, place) = (unit.or_replacement(), Place { start, end: start + unit.len, ..*place });
    let always_holds = c.is_ascii() || rules::stands_alone(c, case, place.options);
    let Some((key, slot)) = memo.filter(|_| always_holds) else {
        return rules::map(c, case, &place, out);
    };
    let mut mapped = Writer::new(&mut slot.mapped);
    rules::map(c, case, &place, &mut mapped);
    debug_assert!(mapped.is_complete(), "no mapping has more than eight bytes");
    out.push(mapped.written());
    (slot.len, slot.key) = (mapped.len() as u8, key);
    place.end
}
