//! Validating without vectors, and without a branch for each character.
//!
//! A state is a bit position. A byte's row in the table holds, at each state's
//! position, the state that follows, so one shift takes one step. `E0 A0 80`
//! goes from `BETWEEN` through `AFTER_E0` and `NEEDS_1` back to `BETWEEN`.

use super::validate::Counted;
use crate::simd::word::{HIGH_BITS, continuations_in, last_partial_word};
use crate::utf8;

const STATE_BITS: u64 = 6;
const STATE_MASK: u64 = (1 << STATE_BITS) - 1;

/// Zero, so that every step left out of the table leads here, and none away.
const FAILED: u64 = 0;
const BETWEEN: u64 = STATE_BITS;
const NEEDS_1: u64 = 2 * STATE_BITS;
const NEEDS_2: u64 = 3 * STATE_BITS;
const NEEDS_3: u64 = 4 * STATE_BITS;
const AFTER_E0: u64 = 5 * STATE_BITS;
const AFTER_ED: u64 = 6 * STATE_BITS;
const AFTER_F0: u64 = 7 * STATE_BITS;
const AFTER_F4: u64 = 8 * STATE_BITS;

/// Table 3-7 of the Unicode Standard: a state, the first and last byte, and the next state.
const STEPS: [(u64, usize, usize, u64); 16] = [
    (BETWEEN, 0x00, 0x7F, BETWEEN),
    (BETWEEN, 0xC2, 0xDF, NEEDS_1),
    (BETWEEN, 0xE0, 0xE0, AFTER_E0),
    (BETWEEN, 0xE1, 0xEC, NEEDS_2),
    (BETWEEN, 0xED, 0xED, AFTER_ED),
    (BETWEEN, 0xEE, 0xEF, NEEDS_2),
    (BETWEEN, 0xF0, 0xF0, AFTER_F0),
    (BETWEEN, 0xF1, 0xF3, NEEDS_3),
    (BETWEEN, 0xF4, 0xF4, AFTER_F4),
    (NEEDS_1, 0x80, 0xBF, BETWEEN),
    (NEEDS_2, 0x80, 0xBF, NEEDS_1),
    (NEEDS_3, 0x80, 0xBF, NEEDS_2),
    (AFTER_E0, 0xA0, 0xBF, NEEDS_1),
    (AFTER_ED, 0x80, 0x9F, NEEDS_1),
    (AFTER_F0, 0x90, 0xBF, NEEDS_2),
    (AFTER_F4, 0x80, 0x8F, NEEDS_2),
];

static ROWS: [u64; 256] = {
    let mut rows = [0; 256];
    let mut index = 0;
    while index < STEPS.len() {
        let (state, mut byte, last, next) = STEPS[index];
        while byte <= last {
            rows[byte] |= next << state;
            byte += 1;
        }
        index += 1;
    }
    rows
};

/// The state after `bytes`, in the low bits.
#[inline(always)]
fn after(state: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(state, |state, &byte| ROWS[usize::from(byte)] >> (state & STATE_MASK))
}

/// The longest well-formed prefix. Its characters are counted only with `COUNT`.
#[inline(always)]
pub(super) fn scan<const COUNT: bool>(text: &[u8]) -> Counted {
    let (words, _) = text.as_chunks::<8>();
    let (pairs, odd_word) = words.as_chunks::<2>();
    let (mut state, mut passed) = (BETWEEN, Counted { len: 0, chars: 0 });
    for pair in pairs {
        let [first, second] = pair.map(u64::from_le_bytes);
        let mut chars = 16;
        if ((first | second) & HIGH_BITS) | (state ^ BETWEEN) != 0 {
            state = after(state, pair.as_flattened()) & STATE_MASK;
            if state == FAILED {
                return up_to_fault(text, passed);
            }
            chars -= if COUNT { continuations_in([first, second]) } else { 0 };
        }
        passed = Counted { len: passed.len + 16, chars: passed.chars + chars };
    }
    // The padding makes an incomplete last character fail.
    let last = last_partial_word(text);
    let mut chars = passed.chars + text.len() % 16 - continuations_in([last]);
    if let [word] = odd_word {
        state = after(state, word);
        chars -= continuations_in([u64::from_le_bytes(*word)]);
    }
    match after(state, &last.to_le_bytes()) & STATE_MASK {
        FAILED => up_to_fault(text, passed),
        _ => Counted { len: text.len(), chars },
    }
}

/// Goes on by whole characters from the last one that began in the `passed` bytes.
#[cold]
fn up_to_fault(text: &[u8], passed: Counted) -> Counted {
    let mut len = utf8::char_start(text, passed.len.saturating_sub(1));
    let mut chars = passed.chars.saturating_sub(1);
    while let utf8::Unit { value: Ok(_), len: next } = utf8::decode(&text[len..]) {
        (len, chars) = (len + next, chars + 1);
    }
    Counted { len, chars }
}
