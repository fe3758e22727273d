//! Spelling runs of ASCII and of the Russian letters that need no context.
//!
//! Such a letter has two bytes and a spelling of at most two, so each byte is replaced where it
//! stands, by a look-up on the letter's last byte. Then the gaps are closed:
//!
//! ```text
//! text     ж     у     к     !
//! bytes    D0 B6 D1 83 D0 BA 21
//! spelled  z  h  u  -  k  -  !
//! ```

use super::rules::Rules;
use super::table::RUSSIAN_SPELLINGS;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};

/// In place of a byte of a spelling: it has ended.
const GAP: u8 = 0x80;
/// In place of the first: this letter is not plain.
const STOP: u8 = 0xFF;

/// A scheme's spellings of `А` to `я`, by the low six bits of their last bytes.
pub(super) struct PlainLetters {
    firsts: [u8; 64],
    seconds: [u8; 64],
    /// An ASCII character that has a rule, or else [`STOP`].
    special: u8,
}

impl PlainLetters {
    pub(super) const fn of(rules: &Rules) -> Self {
        let special = if rules.fixed_spelling('\'', "").is_some() { STOP } else { b'\'' };
        let mut plain = Self { firsts: [STOP; 64], seconds: [GAP; 64], special };
        let mut index = 0;
        while index < RUSSIAN_SPELLINGS.len() {
            let (letter, general) = RUSSIAN_SPELLINGS[index];
            let (small, capital) = (letter as usize % 64, (letter as usize - 32) % 64);
            if let Some(spelling) = rules.fixed_spelling(letter, general) {
                match *spelling.as_bytes() {
                    [] => (plain.firsts[small], plain.firsts[capital]) = (GAP, GAP),
                    [only] => {
                        (plain.firsts[small], plain.firsts[capital]) =
                            (only, only.to_ascii_uppercase())
                    }
                    // The case of a capital's second letter depends on its neighbours.
                    [first, second] => {
                        (plain.firsts[small], plain.seconds[small]) = (first, second)
                    }
                    _ => {}
                }
            }
            index += 1;
        }
        plain
    }

    /// The spelling of the plain character that starts `text`, with gaps, and its length in `text`.
    #[inline(always)]
    fn first(&self, text: &[u8]) -> Option<([u8; 2], usize)> {
        match *text {
            [byte @ ..0x80, ..] if byte != self.special => Some(([byte, GAP], 1)),
            [0xD0, last @ 0x90..0xC0, ..] | [0xD1, last @ 0x80..0x90, ..] => {
                let index = usize::from(last % 64);
                (self.firsts[index] != STOP)
                    .then_some(([self.firsts[index], self.seconds[index]], 2))
            }
            _ => None,
        }
    }

    /// The last character of a run, which must not be empty.
    pub(super) fn last_of(&self, run: &[u8]) -> Run {
        let start = run.len() - if run[run.len() - 1].is_ascii() { 1 } else { 2 };
        spell_scalar(self, &run[start..], &mut [0; 2])
    }
}

/// The length of a run of plain characters, and of its spelling.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub(super) read: usize,
    pub(super) written: usize,
}

dispatch! {
    /// Spells the plain characters that start `text`, in as many bytes of it as `room` has.
    pub(super) fn spell_plain(plain: &PlainLetters, text: &[u8], room: &mut [u8]) -> Run {
        vector: spell_vector,
        scalar: spell_scalar,
    }
}

#[inline(always)]
fn spell_vector<S: Simd>(simd: S, plain: &PlainLetters, text: &[u8], room: &mut [u8]) -> Run {
    let (text, mut run) = (&text[..text.len().min(room.len())], Run::default());
    while run.read < text.len() {
        let rest = &text[run.read..];
        let Window { first, second, .. } = Window::start(simd, rest);
        let below_90 = second.lt_signed(simd.splat(0x90));
        let is_lead = first.eq(below_90.select(simd.splat(0xD1), simd.splat(0xD0)))
            & second.lt_signed(simd.splat(0xC0));
        let others = first.lt_signed(simd.splat(0)).select(first.lookup64(&plain.seconds), first);
        let spelled = is_lead.select(second.lookup64(&plain.firsts), others);

        let stops = (spelled.eq(simd.splat(STOP)) | first.eq(simd.splat(plain.special))).bits();
        let leads = is_lead.bits() & !stops;
        let unknown = first.high_bits() & !(leads | leads << 1) | stops;
        // A letter that straddles the end waits for the next vector. Asking the text, and not the
        // masks, lets that one start early.
        let whole = match rest.get(S::WIDTH - 1) {
            Some(&last) => S::WIDTH - usize::from(last >= 0xC0),
            None => rest.len(),
        };
        let kept = !spelled.high_bits() & low_bits(whole);
        if unknown != 0 {
            let len = unknown.trailing_zeros() as usize;
            let written = spelled.store_compressed(kept & low_bits(len), &mut room[run.written..]);
            return Run { read: run.read + len, written: run.written + written };
        }
        run.written += spelled.store_compressed(kept, &mut room[run.written..]);
        run.read += whole;
    }
    run
}

fn spell_scalar(plain: &PlainLetters, text: &[u8], room: &mut [u8]) -> Run {
    let (text, mut run) = (&text[..text.len().min(room.len())], Run::default());
    while let Some((spelling, len)) = plain.first(&text[run.read..]) {
        for &byte in &spelling[..len] {
            room[run.written] = byte;
            run.written += usize::from(byte != GAP);
        }
        run.read += len;
    }
    run
}
