//! A case mapping as sums on bytes: the form that the kernels read.
//!
//! A character's *pivot* is its first byte if it has two, and else its second.
//! The lead and the pivot choose a page; the pivot's last bit and the next byte
//! choose a class there; the class says what to add to those two bytes.

use crate::tables::case_plans::PAGES;

/// The class of characters that sums cannot map: those whose length changes or
/// whose context matters, and the cased ones above U+FFFF.
pub(crate) const EXCEPTION: u8 = 15;

pub(crate) struct Plan {
    /// The first of the 26 ASCII letters that change.
    pub(crate) ascii_first: u8,
    /// A bias and a limit: a two-byte character can change only if pivot + bias < limit, as `i8`.
    pub(crate) two_byte_span: [u8; 2],
    /// The same for longer characters, by the low nibble of the lead.
    pub(crate) long_biases: [u8; 16],
    pub(crate) long_limits: [u8; 16],
    /// Indexes of 32 pages for two-byte characters, and of 32 for each lead from E0 to F0.
    pub(crate) directory: [u8; 18 * 32],
}

pub(crate) struct Page {
    /// By the byte after the pivot: the class after an even pivot, and above it that after an odd one.
    pub(crate) classes: [u8; 64],
    pub(crate) pivot_deltas: [u8; 16],
    pub(crate) next_deltas: [u8; 16],
}

impl Plan {
    /// `lead` is anything below 0xE0 for a two-byte character.
    #[inline(always)]
    pub(crate) fn page(&self, lead: u8, pivot: u8) -> &'static Page {
        let slot = usize::from(lead.saturating_sub(0xDF)) * 32 + usize::from(pivot >> 1 & 31);
        &PAGES[self.directory.get(slot).map_or(0, |&index| usize::from(index))]
    }
}

impl Page {
    /// The pivot and the byte after it once mapped, or `None` for an exception.
    #[inline(always)]
    pub(crate) fn map(&self, pivot: u8, next: u8) -> Option<[u8; 2]> {
        let class = self.classes[usize::from(next & 63)] >> (pivot % 2 * 4) & 15;
        (class != EXCEPTION).then(|| {
            let class = usize::from(class);
            [
                pivot.wrapping_add(self.pivot_deltas[class]),
                next.wrapping_add(self.next_deltas[class]),
            ]
        })
    }
}
