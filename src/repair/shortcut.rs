//! Mends a piece without a full trial, where its damage is beyond doubt.

use super::evidence::{Gain, PROSE, bits};
use super::piece::{Cell, Cells, chars_of};
use super::screen::is_odd;
use super::step::Step;
use super::undoing::Undoing;
use super::word::is_separator;
use crate::detect::scorer_for;

/// So many sequences in odd words do not come about by chance.
const ENOUGH_SEQUENCES: u32 = 4;

/// So many letters do not read well in two alphabets.
const ENOUGH_LETTERS: u32 = 16;

/// The most that a character may cost in any word, and a word's allowance.
const ANY_WORD: Gain = bits(6);
const ALLOWANCE: Gain = bits(12);

/// Writes the piece with `step` undone, and returns true, if all of it is UTF-8 and each word is
/// either odd or nothing but sequences like those of the odd ones.
pub(super) fn undo_utf8(step: Step, is_nearby: bool, cells: &[Cell], out: &mut Cells) -> bool {
    let undoing = Undoing::new(step, cells);
    let (mut start, mut sequences, mut odd_blocks, mut tidy_blocks) = (0, 0, 0, 0);
    out.truncate(0);
    while start < cells.len() {
        let len_before = out.len();
        let word = undoing.word(cells, start, out);
        if word.strays + word.guessed + word.marked + word.short > 0 || word.met_cesu8 {
            return false;
        }
        if word.whole > 0 {
            let as_is = chars_of(&cells[start..word.end]);
            let blocks = blocks_of(&out[len_before..]);
            // "groÃŸ" has no odd neighbours, but no word with small letters has that capital.
            let is_foreign =
                || as_is.clone().any(|c| c == 'Ã') && as_is.clone().any(|c| c.is_ascii_lowercase());
            if is_odd(as_is.clone()) || step == Step::Utf8AsCp1252 && is_foreign() {
                (sequences, odd_blocks) = (sequences + word.whole, odd_blocks | blocks);
            } else if as_is.take_while(|&c| !is_separator(c)).all(|c| !c.is_ascii()) {
                tidy_blocks |= blocks;
            } else {
                return false;
            }
        }
        start = word.end;
    }
    sequences >= if is_nearby { 1 } else { ENOUGH_SEQUENCES } && tidy_blocks & !odd_blocks == 0
}

/// A bit for each 128 code points, ASCII aside. Higher blocks share the bits of lower ones.
fn blocks_of(word: &[Cell]) -> u64 {
    chars_of(word).fold(0, |blocks, c| blocks | 1 << (u32::from(c) / 128 % 64)) & !1
}

/// The same for a step to another alphabet that a neighbour has proved, if every word reads well.
pub(super) fn undo_alphabet(step: Step, cells: &[Cell], out: &mut Cells) -> bool {
    let (undoing, mut scorer) = (Undoing::new(step, cells), scorer_for(step.charsets().0));
    let (mut start, mut letters, mut awkwardness) = (0, 0, 0);
    out.truncate(0);
    while start < cells.len() {
        let (len_before, cost_before) = (out.len(), scorer.cost());
        let word = undoing.word(cells, start, out);
        let undone = &out[len_before..];
        if word.strays > 0 || word.whole > 0 && is_odd(chars_of(undone)) {
            return false;
        }
        if word.whole > 0 {
            chars_of(undone).for_each(|c| scorer.push(c));
            if word.end == cells.len() {
                scorer.finish();
            }
            let (cost, len) = ((scorer.cost() - cost_before) as Gain, undone.len() as Gain);
            if cost > ANY_WORD * len + ALLOWANCE {
                return false;
            }
            (letters, awkwardness) = (letters + word.whole, awkwardness + cost - PROSE * len);
        }
        start = word.end;
    }
    letters >= ENOUGH_LETTERS && awkwardness <= 0
}
