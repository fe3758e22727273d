//! The look-up structures that the generated tables fill in.

/// A value for every character, with equal stretches stored once.
/// `ROOTS * 64 * LEAF` is the number of code points.
pub(crate) struct CharMap<T: 'static, const LEAF: usize, const ROOTS: usize> {
    /// For each 64 leaves, an index into `branches`.
    pub(crate) roots: [u8; ROOTS],
    /// For each `LEAF` code points, where their values start in `leaves`. Leaves may overlap.
    pub(crate) branches: &'static [[u16; 64]],
    pub(crate) leaves: &'static [T],
}

impl<T: Copy, const LEAF: usize, const ROOTS: usize> CharMap<T, LEAF, ROOTS> {
    #[inline]
    pub(crate) fn get(&self, c: char) -> T {
        let number = c as usize;
        let branch = &self.branches[usize::from(self.roots[number / LEAF / 64])];
        self.leaves[usize::from(branch[number / LEAF % 64]) + number % LEAF]
    }
}

/// A set of characters, laid out so that vector code can find its members in UTF-8.
pub(crate) struct CharSet {
    /// Bit `h` of entry `l` is the ASCII character `0xhl`.
    pub(crate) ascii: [u8; 16],
    /// Rows with at least one member.
    pub(crate) touched: Rows,
    /// Rows with both members and others.
    pub(crate) mixed: Rows,
    /// A bit for each code point below U+0800. Those that only `C0` and `C1` would lead are all set.
    pub(crate) two_byte: [[u8; 128]; 2],
    /// Between them they catch every two-byte member, every longer character, and `C0` and `C1`.
    /// They catch other characters only if over 15 leads have members in different places.
    pub(crate) sieves: [Sieve; 2],
    /// For each 4,096 code points of plane 1, a bit for each 64 that hold a member.
    pub(crate) plane_1: [u64; 16],
    /// For each plane, where its 512 entries start in `page_ids`. Planes share entries.
    pub(crate) planes: [u16; 17],
    /// For each 128 code points, an index into `pages`.
    pub(crate) page_ids: &'static [u8],
    /// A bit for each code point.
    pub(crate) pages: &'static [[u8; 16]],
}

/// A bit for each row: the characters that share a lead byte and the high nibble of the next byte.
///
/// The lead's low nibble picks the entry. Bits 0-3 are for second bytes `8x` to
/// `Bx` after an even high nibble in the lead, bits 4-7 after an odd one.
pub(crate) struct Rows {
    /// Leads `Cx` and `Dx`.
    pub(crate) two_byte: [u8; 16],
    /// Leads `Ex` and `Fx`.
    pub(crate) longer: [u8; 16],
}

/// Catches a pair of bytes if their entries, by the low six bits of each, share a bit.
#[repr(align(64))]
pub(crate) struct Sieve {
    pub(crate) by_lead: [u8; 64],
    pub(crate) by_second: [u8; 64],
}

impl CharSet {
    /// The bitmap of the 128 code points from `128 * page`.
    #[inline]
    pub(crate) fn page(&self, page: usize) -> &[u8; 16] {
        let id = self.page_ids[usize::from(self.planes[page >> 9]) + (page & 511)];
        &self.pages[usize::from(id)]
    }

    /// Whether the character of `page` that ends in these two bytes is a member.
    #[inline(always)]
    pub(crate) fn page_has(&self, page: usize, [penultimate, last]: [u8; 2]) -> bool {
        let half = self.page(page).as_chunks().0[usize::from(penultimate) & 1];
        u64::from_le_bytes(half) >> (last & 63) & 1 != 0
    }

    /// Whether the character of these two bytes is a member.
    #[inline(always)]
    pub(crate) fn has_two_byte(&self, lead: u8, last: u8) -> bool {
        let seconds = self.two_byte.as_flattened().as_chunks().0[usize::from(lead & 31)];
        u64::from_le_bytes(seconds) >> (last & 63) & 1 != 0
    }

    #[inline]
    pub(crate) fn contains(&self, c: char) -> bool {
        let number = c as usize;
        self.page(number >> 7)[number >> 3 & 15] >> (number & 7) & 1 != 0
    }
}
