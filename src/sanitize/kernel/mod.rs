//! Skipping the text that the sanitizer would leave alone, while validating it.
//!
//! Most windows hold no notable character. Where they do, it is mostly a quiet mark, which matters
//! only next to other marks: two that have combining classes may be out of order, and a run of
//! three may go on past the cap. A mark follows another if it starts two or three bytes later, so
//! shifts find both cases. In `हैं` the marks start at bytes 3 and 6: a pair, but of class 0, so the
//! scan goes on. Except in names, blocks away from the ends take a shorter path.

use core::hint::select_unpredictable;

use super::table::{NOTABLE, ODD_SPACES, QUIET_MARKS, SHORT_CURSIVE, SORTED_MARKS};
use crate::base::hint::{align_frame, cold_path};
use crate::base::trie::CharSet;
use crate::scan::char_set::{
    BLOCK, Page, SPARSE, copy_block, copy_plain, in_touched_rows, members, starts_with_member,
};
use crate::simd::window::starts_well;
use crate::simd::word::{EACH_BYTE, HIGH_BITS};
use crate::simd::{Mask, Simd, Vector, Window, dispatch};
use crate::utf8;

const LATIN_1_LEAD: u8 = 0xC2;
const FIRST_FOUR_BYTE_LEAD: u8 = 0xF0;

/// The sets of a [`Notable`], in the order of its fields.
const SETS: [&CharSet; 3] = [&NOTABLE, &QUIET_MARKS, &SORTED_MARKS];

dispatch! {
    /// The offset of the first character that may need attention, or else the text's length.
    /// Backends agree on what does, but some stop at a little more.
    ///
    /// What comes before it, and maybe more, is copied to `room`, if that is as long as the text.
    /// In a `name`, a space that starts the text is left to the caller.
    pub(crate) fn clean_prefix(text: &[u8], name: bool, bmp_only: bool, room: &mut [u8]) -> usize {
        vector: clean_prefix_vector,
        scalar: clean_prefix_scalar,
    }
}

/// The notable characters in a window or a block, a bit at the first byte of each.
#[derive(Clone, Copy, Default)]
struct Notable {
    all: u64,
    quiet: u64,
    sorted: u64,
}

/// The first lanes of a window or a block that come right after one quiet mark, and after two.
#[derive(Clone, Copy, Default)]
struct Carry {
    after_one: u64,
    after_two: u64,
}

impl Notable {
    /// Adds those of `page`, and returns a bit for each character of that page.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, block: &[u8; BLOCK + 4], page: &Page<3>) -> u64 {
        let lanes = page.lanes(simd, block);
        self.all |= lanes & page.members(simd, block, 0);
        self.quiet |= lanes & page.members(simd, block, 1);
        self.sorted |= lanes & page.members(simd, block, 2);
        lanes
    }

    /// The quiet marks that follow another.
    #[inline(always)]
    fn following(self, carry: Carry) -> u64 {
        self.quiet & (after(self.quiet) | carry.after_one)
    }

    /// Those that may need attention under any options, and what the next `width` bytes must know.
    #[inline(always)]
    fn suspects(self, carry: Carry, width: usize) -> (u64, Carry) {
        let following = self.following(carry);
        let out_of_order = self.sorted & (after(self.sorted) | carry.after_one);
        let third_in_run = self.quiet & (after(following) | carry.after_two);
        let beyond = |lanes: u64| lanes >> (width - 2) | lanes >> (width - 3);
        let carry = Carry { after_one: beyond(self.quiet), after_two: beyond(following) };
        (self.all & !self.quiet | out_of_order | third_in_run, carry)
    }
}

/// The lanes two and three bytes after these.
#[inline(always)]
fn after(lanes: u64) -> u64 {
    lanes << 2 | lanes << 3
}

#[inline(always)]
fn clean_prefix_vector<S: Simd>(
    simd: S,
    text: &[u8],
    name: bool,
    bmp_only: bool,
    room: &mut [u8],
) -> usize {
    align_frame();
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let (mut at, mut carry) = (0, Carry::default());
    // For narrow vectors. Greek and Hebrew letters share rows with unassigned code points.
    let mut page_lead = LATIN_1_LEAD;
    let mut recent = Page::latin_1(SETS);
    loop {
        window.first.store_partial(room.get_mut(at..).unwrap_or_default());
        let mut found;
        (found, carry) = notable_in_window(&window, text, at, carry).suspects(carry, S::WIDTH);
        if name | bmp_only {
            cold_path();
            if name {
                found |= untidy_spaces(&window, text, at);
            }
            if bmp_only {
                found |= (!window.first.lt(simd.splat(FIRST_FOUR_BYTE_LEAD))).bits();
            }
        }
        if let Some(fault) = window.first_fault(text, at) {
            return if found == 0 {
                fault
            } else {
                fault.min(at + found.trailing_zeros() as usize)
            };
        }
        if let Some(suspect) = first_to_stop_at(found, text, at) {
            return suspect;
        }
        at += S::WIDTH;
        if at >= text.len() {
            return text.len();
        }
        if at % BLOCK == 0 && !name {
            loop {
                let plain_end = copy_plain(simd, &NOTABLE, text, at, page_lead, room);
                if plain_end > at {
                    (at, carry) = (plain_end, Carry::default());
                }
                let Some(block) = text[at - 2..].first_chunk().filter(|_| !bmp_only) else { break };
                copy_block(simd, &block[2..], room.get_mut(at..at + BLOCK));
                let Some(notable) = notable_in_block(simd, block, &mut page_lead, &mut recent)
                else {
                    break;
                };
                (found, carry) = notable.suspects(carry, BLOCK);
                if let Some(suspect) = first_to_stop_at(found, text, at) {
                    return suspect;
                }
                at += BLOCK;
            }
        }
        window = Window::at(simd, text, at);
    }
}

/// The offset of the first of `suspects`, which count from `at`, that cannot be cleared here.
#[inline(always)]
fn first_to_stop_at(mut suspects: u64, text: &[u8], at: usize) -> Option<usize> {
    while suspects != 0 {
        cold_path();
        let suspect = at + suspects.trailing_zeros() as usize;
        if !is_within_cursive_word(text, suspect) {
            return Some(suspect);
        }
        suspects &= suspects - 1;
    }
    None
}

/// Looks at the block that starts at byte 2. `None` leaves it to [`notable_in_window`]: it is
/// ill-formed, or may have a notable character of one byte or four.
///
/// If the first character that needs looking up has two bytes, its lead is left in `page_lead`.
#[inline(always)]
fn notable_in_block<S: Simd>(
    simd: S,
    block: &[u8; BLOCK + 4],
    page_lead: &mut u8,
    recent: &mut Page<3>,
) -> Option<Notable> {
    let (mut faults, mut undecided) = (simd.splat(0), 0);
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        let window = Window::inside(simd, &block[offset..]);
        let hits = in_touched_rows(&NOTABLE, &without_late_hangul(&window));
        undecided |= hits.test(hits).bits() << offset;
        faults = faults | window.faults();
    }
    if !faults.is_zero() {
        return None;
    }
    // With none to look up, this reads the byte after the block, and ignores it.
    let first = block[2 + undecided.trailing_zeros() as usize];
    *page_lead = select_unpredictable(undecided != 0 && first & 0xE0 == 0xC0, first, *page_lead);
    let mut notable = Notable::default();
    if undecided == 0 {
        return Some(notable);
    }
    if first >= FIRST_FOUR_BYTE_LEAD {
        return None;
    }
    let known = notable.add(simd, block, recent);
    undecided &= !known;
    if undecided == 0 {
        return Some(notable);
    }
    if known == 0 {
        *recent = Page::of(SETS, block, undecided.trailing_zeros() as usize)?;
    }
    // A few are mostly punctuation, whose rows hold invisible characters too.
    if undecided.count_ones() <= 2 * SPARSE {
        while undecided != 0
            && let rest @ [..FIRST_FOUR_BYTE_LEAD, ..] =
                &block[2 + undecided.trailing_zeros() as usize..]
            && !starts_with_member(&NOTABLE, rest)
        {
            undecided &= undecided - 1;
        }
    }
    while undecided != 0 {
        let page = Page::of(SETS, block, undecided.trailing_zeros() as usize)?;
        undecided &= !notable.add(simd, block, &page);
    }
    Some(notable)
}

/// Looks at any window. Sorted marks are found only where one mark follows another.
#[inline(always)]
fn notable_in_window<S: Simd>(window: &Window<S>, text: &[u8], at: usize, carry: Carry) -> Notable {
    let all = members(&NOTABLE, &without_late_hangul(window), text, at);
    let mut notable = Notable { all, quiet: 0, sorted: 0 };
    if all != 0 {
        notable.quiet = members(&QUIET_MARKS, window, text, at);
        if notable.following(carry) != 0 {
            notable.sorted = members(&SORTED_MARKS, window, text, at);
        }
    }
    notable
}

/// Whether a non-joiner at `at` stands between two joining letters, as in every few Persian words.
#[inline(always)]
fn is_within_cursive_word(text: &[u8], at: usize) -> bool {
    let is_cursive =
        |lead: u8, last: u8| SHORT_CURSIVE[usize::from(lead & 31)] >> (last & 63) & 1 != 0;
    match text.get(at.wrapping_sub(2)..) {
        Some(&[a @ 0xC0..0xE0, b, 0xE2, 0x80, 0x8C, c @ 0xC0..0xE0, d @ 0x80..0xC0, ..]) => {
            is_cursive(a, b) && is_cursive(c, d)
        }
        _ => false,
    }
}

/// Blanks the leads of U+D000-D77F. These common Hangul syllables, none notable, share a row with
/// unassigned code points, and would cost a step for each of their pages.
#[inline(always)]
fn without_late_hangul<S: Simd>(window: &Window<S>) -> Window<S> {
    let simd = window.simd;
    let is_late = window.first.eq(simd.splat(0xED)) & window.second.lt_signed(simd.splat(0x9E));
    Window { first: is_late.select(simd.splat(b'x'), window.first), ..*window }
}

/// A bit at each white space character, except a space that something other than one follows.
#[inline(always)]
fn untidy_spaces<S: Simd>(window: &Window<S>, text: &[u8], at: usize) -> u64 {
    let simd = window.simd;
    // The end of the text reads as NUL.
    let is_last_or_doubled = window.second.lt(simd.splat(b' ' + 1));
    (window.first.eq(simd.splat(b' ')) & is_last_or_doubled).bits()
        | members(&ODD_SPACES, window, text, at)
}

fn clean_prefix_scalar(text: &[u8], name: bool, bmp_only: bool, room: &mut [u8]) -> usize {
    let mut rest = text;
    let (mut marks, mut follows_sorted) = (0, false);
    loop {
        let plain = if name { 0 } else { plain_run(rest) };
        if plain > 0 {
            (rest, marks, follows_sorted) = (&rest[plain..], 0, false);
        }
        let unit = utf8::decode(rest);
        let Ok(c) = unit.value else { break };
        let is_untidy = || ODD_SPACES.contains(c) || matches!(rest, [b' '] | [b' ', b' ', ..]);
        if name && is_untidy() || bmp_only && unit.len == 4 {
            break;
        }
        if NOTABLE.contains(c) {
            let is_sorted = SORTED_MARKS.contains(c);
            if !QUIET_MARKS.contains(c) || marks == 2 || is_sorted && follows_sorted {
                break;
            }
            (marks, follows_sorted) = (marks + 1, is_sorted);
        } else {
            (marks, follows_sorted) = (0, false);
        }
        rest = &rest[unit.len..];
    }
    let len = text.len() - rest.len();
    if let Some(copy) = room.get_mut(..len) {
        copy.copy_from_slice(&text[..len]);
    }
    len
}

/// The length of a prefix of one- and two-byte characters that are not notable.
#[inline(always)]
fn plain_run(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match *rest {
            [lead @ 0xC0..0xE0, second @ 0x80..0xC0, ..]
                if NOTABLE.two_byte[usize::from(lead & 31)] >> (second & 63) & 1 == 0 =>
            {
                &rest[2..]
            }
            [b' '..=b'~', 0x80..=0xFF, ..] => &rest[1..],
            [b' '..=b'~', ..] => &rest[1 + printable_words(&rest[1..])..],
            _ => return text.len() - rest.len(),
        };
    }
}

/// The length of the printable ASCII that starts `text`, as far as whole words show it.
#[inline(always)]
fn printable_words(text: &[u8]) -> usize {
    let words = text.as_chunks().0;
    for (index, bytes) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*bytes);
        // Borrows and carries start at an unprintable byte, so the lowest flag is right.
        let unprintable =
            (word.wrapping_sub(EACH_BYTE * 0x20) | word.wrapping_add(EACH_BYTE)) & HIGH_BITS;
        if unprintable != 0 {
            return index * 8 + unprintable.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8
}
