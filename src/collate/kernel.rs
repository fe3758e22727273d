//! The key of a Latin or Cyrillic word, with hardly a branch that depends on its letters.
//!
//! One vector looks up the small, plain letters, each of which is one byte of the key. The few
//! others are then looked up by themselves, and write their primaries over their own bytes. Last,
//! the gaps are closed:
//!
//! ```text
//! text      G  r  ü     n
//! vector    -  r  -  -  n
//! others    g  r  u  -  n     and a capital and a diaeresis for the further levels
//! ```

use core::hint::select_unpredictable;

use super::Collator;
use super::encoder::Brief;
use super::entry::Entry;
use super::key::SEPARATOR;
use super::level::Level::{Accents, Variants};
use super::table::{CYRILLIC_PRIMARY, LATIN_LIMIT};
use super::tailoring::Tailoring;
use crate::base::hint::cold_path;
use crate::simd::window::all_below;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};

/// The most lanes that a kernel for tiny texts gets.
const LANES: usize = 32;

/// For a script's byte, the primaries, the separator and two levels.
type Room = [u8; 1 + LANES + 1 + 2 * size_of::<u64>()];

dispatch! {
    /// Writes the key at the usual levels, and returns its length. May scribble on the rest of `room`.
    /// `None` for a long or unusual text, and where there are no vectors.
    pub(super) fn write_word_key(collator: &Collator, text: &[u8], room: &mut Room) -> Option<usize> {
        tiny: write_vector,
        scalar: |_, _, _| None,
    }
}

#[inline(always)]
fn write_vector<S: Simd>(
    simd: S,
    collator: &Collator,
    text: &[u8],
    room: &mut Room,
) -> Option<usize> {
    match text.first()? {
        _ if text.len() >= S::WIDTH => None,
        0xD0..0xD4 => Word::cyrillic(simd, collator.tailoring, text)?.write(simd, collator, room),
        // Vietnamese has letters that start with E1.
        ..0x80 | 0xC2..0xCC | 0xE1 => {
            Word::latin(simd, collator, text)?.write(simd, collator, room)
        }
        _ => None,
    }
}

/// A well-formed text, after the vector's look-up.
struct Word<'a, const IS_CYRILLIC: bool> {
    text: &'a [u8],
    /// The bytes of each primary, over those of its character.
    primaries: [u8; LANES + 1],
    /// Where the letters start that the vector knew, and where the others do.
    known: u32,
    others: u32,
}

impl<'a> Word<'a, false> {
    #[inline(always)]
    fn latin<S: Simd>(simd: S, collator: &Collator, text: &'a [u8]) -> Option<Self> {
        let window = Window::start(simd, text);
        if !(window.faults_below_f0().is_ascii() & all_below(simd, window.first, 0xF0)) {
            return None;
        }
        let key_bytes = window.first.lookup128(collator.tailoring.key_bytes);
        let lacking = key_bytes.lt(simd.splat((collator.floor >> 24) as u8)).bits();
        let starts = !window.continuations().bits() & low_bits(text.len());
        Some(Self::new(text, key_bytes, starts & !(lacking | window.first.high_bits()), starts))
    }
}

impl<'a> Word<'a, true> {
    #[inline(always)]
    fn cyrillic<S: Simd>(simd: S, tailoring: &Tailoring, text: &'a [u8]) -> Option<Self> {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let Window { first, second, .. } = Window::start(simd, text);
        let is_lead = (first & simd.splat(0xFC)).eq(simd.splat(0xD0));
        let starts = EVEN & low_bits(text.len());
        if (is_lead & second.lt_signed(simd.splat(0xC0))).bits() != starts {
            return None;
        }
        let key_bytes = second.lookup64(tailoring.cyrillic_key_bytes);
        let lead = second.lt_signed(simd.splat(0xB0)).select(simd.splat(0xD1), simd.splat(0xD0));
        Some(Self::new(
            text,
            key_bytes,
            (first.eq(lead) & key_bytes.test(key_bytes)).bits(),
            starts,
        ))
    }
}

impl<'a, const IS_CYRILLIC: bool> Word<'a, IS_CYRILLIC> {
    #[inline(always)]
    fn new(text: &'a [u8], key_bytes: impl Vector, known: u64, starts: u64) -> Self {
        let mut primaries = [0; LANES + 1];
        key_bytes.store(&mut primaries);
        Self { text, primaries, known: known as u32, others: (starts & !known) as u32 }
    }

    /// Outside the text this is some byte of it, which then counts for nothing.
    #[inline(always)]
    fn byte(&self, at: usize) -> usize {
        self.text[at.min(self.text.len() - 1)].into()
    }

    /// The entry of the character at `at`.
    #[inline(always)]
    fn entry(&self, tailoring: &Tailoring, at: usize) -> Entry {
        let first = self.byte(at);
        let of_two = (first & 0x1F) << 6 | self.byte(at + 1) & 0x3F;
        if IS_CYRILLIC {
            return tailoring.basic_entry(of_two);
        }
        let of_three = of_two << 6 | self.byte(at + 2) & 0x3F;
        let beyond = tailoring.basic_entry(select_unpredictable(first >= 0xE0, of_three, of_two));
        select_unpredictable(first < 0x80, Entry(tailoring.ascii[first & 0x7F]), beyond)
    }

    /// The entry of the known letter that ends at `end`.
    #[inline(always)]
    fn known_entry(&self, tailoring: &Tailoring, end: usize) -> Entry {
        if IS_CYRILLIC {
            return self.entry(tailoring, end.saturating_sub(2));
        }
        Entry(tailoring.ascii[self.byte(end.wrapping_sub(1)) & 0x7F])
    }

    #[inline(always)]
    fn write<S: Simd>(mut self, simd: S, collator: &Collator, room: &mut Room) -> Option<usize> {
        let (tailoring, mut script) = (collator.tailoring, collator.floor..=LATIN_LIMIT - 1);
        if IS_CYRILLIC {
            (room[0], script) = tailoring.script(CYRILLIC_PRIMARY);
        }
        let (mut accents, mut variants) = (Brief::default(), Brief::default());
        let (mut kept, mut last) = (self.known, Entry(0));
        while self.others != 0 {
            let mut at = self.others.trailing_zeros() as usize;
            self.others &= self.others - 1;
            let mut entry = self.entry(tailoring, at);
            let mut common = (self.known & !(u32::MAX << at)).count_ones();
            self.known &= u32::MAX << at;
            let mut is_one_byte = self.byte(at) < 0x80;
            if select_unpredictable(common > 0, self.known_entry(tailoring, at), last).joins(entry)
            {
                cold_path();
                // Only the likes of Czech "ch" are dealt with here.
                if common == 0 || !is_one_byte {
                    return None;
                } else if let Some(pair) =
                    tailoring.ascii_contraction([at - 1, at].map(|at| self.text[at]))
                {
                    (entry, at, common, is_one_byte) = (pair, at - 1, common - 1, false);
                }
            }
            let second = (entry.0 >> 16) as u8;
            if !entry.is_direct() | !script.contains(&entry.0) | (is_one_byte & (second != 0)) {
                return None;
            }
            if IS_CYRILLIC {
                self.primaries[at] = second;
            } else {
                self.primaries[at + usize::from(second != 0)] = second;
                self.primaries[at] = tailoring.lead(entry.0);
            }
            kept |= if !IS_CYRILLIC && second != 0 { 0b11 } else { 1 } << at;
            accents.push(Accents, common, entry.direct_letter().style)?;
            variants.push(Variants, common, entry.direct_letter().style)?;
            last = entry;
        }
        let mut len = usize::from(IS_CYRILLIC);
        len += simd.load(&self.primaries).store_compressed(kept.into(), &mut room[len..]);
        room[len] = SEPARATOR;
        len += 1;
        len += accents.finish(Accents, room[len..].first_chunk_mut()?)?;
        Some(len + variants.finish(Variants, room[len..].first_chunk_mut()?)?)
    }
}
