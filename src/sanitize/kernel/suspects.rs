//! From the notable characters of a stretch to those at which the scan must stop.
//!
//! Any that is not a quiet mark stops it. Quiet marks do so only side by side: two that have
//! combining classes may be out of order, and a run of three may go on past the cap. Each character
//! is a bit at its first byte, and a mark has two or three bytes, so shifting the marks by two and
//! by three gives the places right after them.
//!
//! In `हैं` the marks start at bytes 3 and 6. The shifts give 5, 6, 8 and 9, so the mark at 6 follows
//! another. It has no combining class and is not a third, so the scan goes on.

use crate::base::hint::cold_path;
use crate::sanitize::table::SHORT_CURSIVE;

/// The notable characters in a window or a block, a bit at the first byte of each.
#[derive(Clone, Copy, Default)]
pub(super) struct Notable {
    pub(super) all: u64,
    /// Marks that only the marks beside them can bring into question.
    pub(super) quiet: u64,
    /// Quiet marks that have a combining class.
    pub(super) sorted: u64,
}

/// The first lanes of a window or a block that come right after one quiet mark, and after two.
#[derive(Clone, Copy, Default)]
pub(super) struct Carry {
    after_one: u64,
    after_two: u64,
}

impl Notable {
    /// The quiet marks that follow another.
    #[inline(always)]
    pub(super) fn following(self, carry: Carry) -> u64 {
        self.quiet & (after(self.quiet) | carry.after_one)
    }

    /// Those that may need attention under any options, and what the next `width` bytes must know.
    #[inline(always)]
    pub(super) fn suspects(self, carry: Carry, width: usize) -> (u64, Carry) {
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

/// The offset of the first of `suspects`, which count from `at`, that cannot be cleared here.
#[inline(always)]
pub(super) fn first_to_stop_at(mut suspects: u64, text: &[u8], at: usize) -> Option<usize> {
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
