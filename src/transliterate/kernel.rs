//! Spelling runs of ASCII and of the Russian letters that need no look at their neighbours.
//!
//! Such a letter has two bytes and a spelling of at most two, so each byte is replaced where it
//! stands, by a look-up on the letter's last byte. Then the gaps are closed:
//!
//! ```text
//! text     ж     у     к     !
//! bytes    D0 B6 D1 83 D0 BA 21
//! spelled  z  h  u  -  k  -  !
//! ```

use super::rules::{Rule, Rules};
use super::table::RUSSIAN_SPELLINGS;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};

/// In place of a byte of a spelling: it has ended.
const GAP: u8 = 0x80;
/// In place of the first: this letter is not plain.
const STOP: u8 = 0xFF;

/// A role of a letter: some rule spells it otherwise after certain neighbours.
const LOOKS_BEHIND: u8 = 0x80;
/// A role of a letter: it is no such neighbour.
const IS_NEUTRAL: u8 = 0x40;

/// A scheme's spellings and roles of `А` to `я`, by the low six bits of their last bytes.
pub(super) struct PlainLetters {
    firsts: [u8; 64],
    seconds: [u8; 64],
    /// A letter that [`LOOKS_BEHIND`] is plain only right after one that [`IS_NEUTRAL`].
    roles: [u8; 64],
    /// An ASCII character that has a rule, or else [`STOP`].
    special: u8,
}

impl PlainLetters {
    pub(super) const fn of(rules: &Rules) -> Self {
        let mut plain =
            Self { firsts: [STOP; 64], seconds: [GAP; 64], roles: [IS_NEUTRAL; 64], special: STOP };
        let mut index = 0;
        while index < RUSSIAN_SPELLINGS.len() {
            let (letter, general) = RUSSIAN_SPELLINGS[index];
            let [small, capital] = places_of(letter);
            match *rules.usual_spelling(letter, general).as_bytes() {
                [] => (plain.firsts[small], plain.firsts[capital]) = (GAP, GAP),
                [only] => {
                    (plain.firsts[small], plain.firsts[capital]) = (only, only.to_ascii_uppercase())
                }
                // The case of a capital's second letter depends on its neighbours.
                [first, second] => (plain.firsts[small], plain.seconds[small]) = (first, second),
                _ => {}
            }
            index += 1;
        }
        index = 0;
        while index < rules.in_context.len() {
            plain.heed(&rules.in_context[index]);
            index += 1;
        }
        plain
    }

    /// Leaves to the speller every place where `rule` might apply.
    const fn heed(&mut self, rule: &Rule) {
        if rule.letter.is_ascii() {
            self.special = rule.letter as u8;
        } else if matches!(rule.letter, 'а'..='я') {
            let [small, capital] = places_of(rule.letter);
            if matches!(rule.after.as_bytes(), [] | [b'*']) {
                (self.firsts[small], self.firsts[capital]) = (STOP, STOP);
            }
            self.roles[small] |= LOOKS_BEHIND;
            self.roles[capital] |= LOOKS_BEHIND;
            let mut context = rule.after.as_bytes();
            while let [first, rest @ ..] = context {
                if let (0xD0, [last @ 0xB0..0xC0, ..]) | (0xD1, [last @ ..0x90, ..]) =
                    (*first, rest)
                {
                    self.roles[*last as usize % 64] &= !IS_NEUTRAL;
                    self.roles[(*last as usize ^ CASE_BIT) % 64] &= !IS_NEUTRAL;
                }
                context = rest;
            }
        }
    }

    /// The last character of a run, which must not be empty.
    pub(super) fn last_of(&self, run: &[u8]) -> Run {
        match *run {
            [.., last @ 0x80..0xC0] => {
                let spelling =
                    [&self.firsts, &self.seconds].map(|bytes| bytes[usize::from(last % 64)]);
                Run { read: 2, written: spelling.iter().filter(|&&byte| byte != GAP).count() }
            }
            _ => Run { read: 1, written: 1 },
        }
    }
}

/// What tells the place of a small letter from that of its capital.
const CASE_BIT: usize = 32;

/// The places of a small letter and of its capital in the tables.
const fn places_of(small: char) -> [usize; 2] {
    [small as usize % 64, (small as usize ^ CASE_BIT) % 64]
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
    let mut follows_neutral = 0;
    while run.read < text.len() {
        let rest = &text[run.read..];
        let Window { first, second, .. } = Window::start(simd, rest);
        let below_90 = second.lt_signed(simd.splat(0x90));
        let is_lead = first.eq(below_90.select(simd.splat(0xD1), simd.splat(0xD0)))
            & second.lt_signed(simd.splat(0xC0));
        let others = first.lt_signed(simd.splat(0)).select(first.lookup64(&plain.seconds), first);
        let spelled = is_lead.select(second.lookup64(&plain.firsts), others);

        let roles = is_lead.keep(second.lookup64(&plain.roles));
        let neutrals = roles.shl(IS_NEUTRAL.leading_zeros()).high_bits();
        let stops = (spelled.eq(simd.splat(STOP)) | first.eq(simd.splat(plain.special))).bits()
            | roles.high_bits() & !(neutrals << 2 | follows_neutral);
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
        follows_neutral = neutrals >> whole.saturating_sub(2) & 1;
    }
    run
}

fn spell_scalar(plain: &PlainLetters, text: &[u8], room: &mut [u8]) -> Run {
    let (text, mut run) = (&text[..text.len().min(room.len())], Run::default());
    let mut previous_roles = 0;
    loop {
        let (spelling, roles): (&[u8], u8) = match text[run.read..] {
            [byte @ ..0x80, ..] if byte != plain.special => (&[byte], 0),
            [0xD0, last @ 0x90..0xC0, ..] | [0xD1, last @ 0x80..0x90, ..] => {
                let place = usize::from(last % 64);
                (&[plain.firsts[place], plain.seconds[place]], plain.roles[place])
            }
            _ => return run,
        };
        if spelling[0] == STOP || roles & LOOKS_BEHIND != 0 && previous_roles & IS_NEUTRAL == 0 {
            return run;
        }
        for &byte in spelling {
            room[run.written] = byte;
            run.written += usize::from(byte != GAP);
        }
        (run.read, previous_roles) = (run.read + spelling.len(), roles);
    }
}
