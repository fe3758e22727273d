//! A quick look at the characters of a text, which tells what kinds of damage it may have.
//!
//! It notes what each three shapes in a row suggest, and runs the UTF-8 automaton in all
//! single-byte charsets at once, a bit each. "Рё" has ordinary shapes, but it is `D0 B8` in CP1251.

use super::traits::{Charsets, Shape, Traits, only};
use crate::charset::Charset;

/// What the shapes suggest, as a set.
pub(super) type Remarks = u8;

/// Neighbours that writers do not put side by side.
pub(super) const ODD: Remarks = 1;
/// Three Cyrillic capitals in a row. KOI8-R and CP1251 have the cases the other way round.
pub(super) const CYRILLIC_CAPITALS: Remarks = 2;
/// Three small Cyrillic letters in a row.
pub(super) const CYRILLIC_SMALL: Remarks = 4;
/// A Cyrillic word with one capital, which that swap of cases hardly ever makes.
pub(super) const CYRILLIC_TITLE: Remarks = 8;
/// A Latin letter beyond ASCII, or a sign that touches a Latin letter.
pub(super) const WESTERN: Remarks = 16;
/// Two such letters or signs in a row.
pub(super) const WESTERN_PAIR: Remarks = 32;
pub(super) const EAST_ASIAN: Remarks = 64;
/// Anything but a small letter or a gap. Small letters alone are UTF-8 only by chance, as "так" is.
const NOT_SMALL: Remarks = 128;

const SHAPES: usize = Shape::ALL.len();

const fn remarks_on(first: Shape, second: Shape, third: Shape) -> Remarks {
    use Shape::*;
    const fn is_western(shape: Shape) -> bool {
        matches!(shape, LatinLower | LatinUpper | Suffix | Sign | Opening | Junk)
    }
    const fn is_sign(shape: Shape) -> bool {
        matches!(shape, Suffix | Sign | Opening | Quote)
    }
    const fn when(condition: bool, remark: Remarks) -> Remarks {
        if condition { remark } else { 0 }
    }
    let cyrillic = match (first, second, third) {
        (CyrillicUpper, CyrillicUpper, CyrillicUpper) => CYRILLIC_CAPITALS,
        (CyrillicLower, CyrillicLower, CyrillicLower) => CYRILLIC_SMALL,
        (Gap | Quote | Opening, CyrillicUpper, CyrillicLower) => CYRILLIC_TITLE,
        _ => 0,
    };
    cyrillic
        | when(third.is_odd_after(first, second), ODD)
        | when(
            matches!(third, LatinLower | LatinUpper)
                || second.is_latin() && is_sign(third)
                || is_sign(second) && third.is_latin(),
            WESTERN,
        )
        | when(is_western(second) && is_western(third), WESTERN_PAIR)
        | when(matches!(third, EastAsian), EAST_ASIAN)
        | when(!third.is_lower(), NOT_SMALL)
}

static REMARKS: [[[Remarks; SHAPES]; SHAPES]; SHAPES] = {
    let mut table = [[[0; SHAPES]; SHAPES]; SHAPES];
    let mut index = 0;
    while index < SHAPES * SHAPES * SHAPES {
        let (a, b, c) = (index / SHAPES / SHAPES, index / SHAPES % SHAPES, index % SHAPES);
        table[a][b][c] = remarks_on(Shape::ALL[a], Shape::ALL[b], Shape::ALL[c]);
        index += 1;
    }
    table
};

/// The last two shapes of a text.
#[derive(Clone, Copy)]
pub(super) struct Recent([Shape; 2]);

impl Recent {
    pub const START: Self = Self([Shape::Gap; 2]);

    #[inline(always)]
    pub fn push(&mut self, shape: Shape) -> Remarks {
        let [first, second] = self.0;
        self.0 = [second, shape];
        REMARKS[first as usize][second as usize][shape as usize]
    }
}

/// Whether `chars` has neighbours that writers do not put side by side.
pub(super) fn is_odd(mut chars: impl Iterator<Item = char>) -> bool {
    let mut recent = Recent::START;
    chars.any(|c| recent.push(Shape::of(c)) & ODD != 0)
}

#[derive(Clone, Copy)]
pub(super) struct Screen {
    recent: Recent,
    pub remarks: Remarks,
    /// The remarks on the run of characters beyond ASCII that is under way.
    run_remarks: Remarks,
    /// The charsets in which that run is UTF-8 so far, by the continuations that it lacks.
    lacking: [Charsets; 4],
    /// The same in Windows-1252 alone, where a sequence may start anywhere in the run.
    western: [Charsets; 4],
    /// Some run is UTF-8 in one of them, from end to end.
    pub has_utf8_run: bool,
    /// It has a sequence in Windows-1252, or what most often starts one.
    has_western_sequence: bool,
}

impl Screen {
    /// Many a short Russian word is UTF-8 in CP855, whose true damage always looks odd.
    const BETWEEN_RUNS: [Charsets; 4] = [!only(Charset::Cp855), 0, 0, 0];

    const fn new() -> Self {
        Self {
            recent: Recent::START,
            remarks: 0,
            run_remarks: 0,
            lacking: Self::BETWEEN_RUNS,
            western: [0; 4],
            has_utf8_run: false,
            has_western_sequence: false,
        }
    }

    pub fn of(chars: impl Iterator<Item = char>) -> Self {
        let mut screen = Self::new();
        chars.chain(['\n']).for_each(|c| screen.push(c));
        screen
    }

    #[inline(always)]
    fn push(&mut self, c: char) {
        let traits = Traits::of(c);
        let remarks = self.recent.push(traits.shape);
        self.remarks |= remarks;
        if c.is_ascii() {
            self.has_utf8_run |= self.lacking[0] != 0 && self.run_remarks & NOT_SMALL != 0;
            (self.lacking, self.western, self.run_remarks) = (Self::BETWEEN_RUNS, [0; 4], 0);
            return;
        }
        // These two lead most misread Western text, and what should follow them is often lost.
        self.has_western_sequence |= matches!(c, 'Â' | 'Ã');
        let [_, one, two, three] = self.western;
        self.has_western_sequence |= c == char::REPLACEMENT_CHARACTER && one | two | three != 0;
        self.western = traits.advance([only(Charset::Cp1252), one, two, three]);
        self.has_western_sequence |= self.western[0] != 0;
        self.run_remarks |= remarks;
        self.lacking = traits.advance(self.lacking);
    }

    pub fn has(&self, remarks: Remarks) -> bool {
        self.remarks & remarks != 0
    }

    /// Whether the text may hold UTF-8 that was read in a single-byte charset.
    pub fn suggests_utf8(&self) -> bool {
        self.has(ODD) || self.has_utf8_run || self.has_western_sequence
    }

    /// Whether it may be in one Cyrillic charset, read as another.
    pub fn suggests_cyrillic_swap(&self) -> bool {
        self.has(ODD | CYRILLIC_CAPITALS) || self.has(CYRILLIC_SMALL) && !self.has(CYRILLIC_TITLE)
    }
}
