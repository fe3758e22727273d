//! Case mappings as sums on bytes: the form that the kernels read.
//!
//! A character's *pivot* is its first byte if it has two, and else its second.
//! The lead and the pivot choose a page; the pivot's last bit and the next byte
//! choose a class there; the class says what to add to those two bytes.

/// The class of characters that sums cannot map: those whose length changes or
/// whose context matters, and the cased ones above U+FFFF.
pub(crate) const EXCEPTION: u8 = 15;

/// Lower case, upper case or folding.
pub(crate) struct Plan {
    /// The first of the 26 ASCII letters that change.
    pub(crate) ascii_first: u8,
    pub(crate) directory: Directory,
    pub(crate) pages: &'static [Page],
}

/// Which page each character is on. Page 0 changes nothing.
pub(crate) struct Directory {
    /// A bias and a limit: a two-byte character is on page 0 unless pivot + bias < limit, as `i8`.
    pub(crate) two_byte_span: [u8; 2],
    /// The same for longer characters, by the low nibble of the lead.
    pub(crate) long_biases: [u8; 16],
    pub(crate) long_limits: [u8; 16],
    /// 32 page numbers for two-byte characters, and 32 for each lead from E0 to F0.
    pub(crate) pages: [u8; 18 * 32],
}

/// By the byte after the pivot: the class after an even pivot, and above it that after an odd one.
pub(crate) struct Classes(pub(crate) [u8; 64]);

/// By class: what to add to the pivot, and to the byte after it.
pub(crate) struct Sums(pub(crate) [u8; 16], pub(crate) [u8; 16]);

pub(crate) struct Page {
    pub(crate) classes: Classes,
    pub(crate) sums: Sums,
}

pub(crate) struct TitlePage {
    pub(crate) classes: Classes,
    pub(crate) in_word: Sums,
    pub(crate) at_start: Sums,
    /// By class: one of [`role`].
    pub(crate) roles: [u8; 16],
}

/// What a character does to a word.
pub(crate) mod role {
    /// Uncased, and so harmless outside a word; inside one, an exception.
    pub(crate) const UNKNOWN: u8 = 0;
    pub(crate) const ENDS: u8 = 1;
    pub(crate) const IGNORED: u8 = 2;
    pub(crate) const LETTER: u8 = 3;
}

impl Directory {
    /// `lead` is anything below 0xE0 for a two-byte character.
    #[inline(always)]
    pub(crate) fn page(&self, lead: u8, pivot: u8) -> usize {
        let slot = usize::from(lead.saturating_sub(0xDF)) * 32 + usize::from(pivot >> 1 & 31);
        self.pages.get(slot).map_or(0, |&page| page.into())
    }
}

impl Classes {
    /// `None` for an exception.
    #[inline(always)]
    pub(crate) fn get(&self, pivot: u8, next: u8) -> Option<usize> {
        let class = self.0[usize::from(next & 63)] >> (pivot % 2 * 4) & 15;
        (class != EXCEPTION).then_some(class.into())
    }
}

impl Sums {
    #[inline(always)]
    pub(crate) fn apply(&self, class: usize, pivot: u8, next: u8) -> [u8; 2] {
        [pivot.wrapping_add(self.0[class]), next.wrapping_add(self.1[class])]
    }
}
