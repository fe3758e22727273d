//! Picks the few steps that are worth a trial, by tests that cost far less.

use core::ops::Range;

use super::evidence::{Gain, bits, cost_alone};
use super::piece::{Cell, Cells, chars_of};
use super::screen::{self, Recent, Screen};
use super::sequence::{byte_of, marks_loss};
use super::step::{Family, Step, is_among};
use super::step_set::StepSet;
use super::traits::{Charsets, Shape, Traits, only};
use super::undoing::Undoing;
use super::word::letters_end;
use crate::charset::Charset;

const UTF8: StepSet = StepSet::in_family(Family::Utf8);
const UTF8_AS_EAST_ASIAN: StepSet = StepSet::in_family(Family::Utf8AsEastAsian);
const CONTROLS: StepSet = StepSet::in_family(Family::Controls);
const LATIN: StepSet = StepSet::in_family(Family::Latin);
const ALPHABET: StepSet = StepSet::in_family(Family::Alphabet);

/// So many characters of a word are enough to tell which charsets it may be in.
const SAMPLE: usize = 12;

/// A step may be this far behind another on the sample, and still win on the whole piece.
const WITHIN_REACH: Gain = bits(16);
/// It may lose this much to the sample as it stands.
const TOLERANCE: Gain = bits(4);

/// How many words are tried for a step that leaves most words as they are.
const MOST_TRIED: usize = 3;

fn utf8_steps(charsets: Charsets) -> StepSet {
    match charsets {
        0 => StepSet::EMPTY,
        _ => UTF8.those(|step| charsets & only(step.charsets().1) != 0),
    }
}

/// The steps under which the whole piece has the form of UTF-8, and how many cells that holds for.
/// A piece that `is_cut` may end inside a sequence.
pub(super) fn wholly_utf8(cells: &[Cell], is_cut: bool) -> (StepSet, usize) {
    // The charsets in which it is UTF-8 so far, by the continuations that it lacks.
    let mut lacking = [Charsets::MAX, 0, 0, 0];
    let (mut charsets, mut len) = (0, 0);
    for (at, c) in chars_of(cells).enumerate() {
        lacking = if c.is_ascii() { [lacking[0], 0, 0, 0] } else { Traits::of(c).advance(lacking) };
        if lacking[0] != 0 {
            (charsets, len) = (lacking[0], at + 1);
        } else if lacking == [0; 4] {
            return (StepSet::EMPTY, cells.len());
        }
    }
    let can_end_there = |next: &Cell| is_cut && len > 0 && next.source > cells[len - 1].source;
    if charsets == Charsets::MAX || !cells.get(len).is_none_or(can_end_there) {
        return (StepSet::EMPTY, cells.len());
    }
    (utf8_steps(charsets), len)
}

/// Those of `steps` under which the piece is other UTF-8 than under `step`.
pub(super) fn rivals(step: Step, steps: StepSet, cells: &[Cell]) -> StepSet {
    let (read_as, others) = (step.charsets().1, steps.those(|other| other != step));
    let (mut rivals, mut seen) = (StepSet::EMPTY, 0_u128);
    for c in chars_of(cells) {
        let undecided = others.without(rivals);
        if undecided.is_empty() {
            break;
        }
        if let Some(byte) = byte_of(c, read_as).filter(|byte| seen >> (byte & 0x7F) & 1 == 0) {
            seen |= 1 << (byte & 0x7F);
            rivals =
                rivals.union(undecided.those(|other| byte_of(c, other.charsets().1) != Some(byte)));
        }
    }
    rivals
}

/// The steps that may explain the piece although it is not UTF-8 throughout, the likelier first.
pub(super) fn others(
    cells: &[Cell],
    screen: &Screen,
    nearby: &[Step],
    scratch: &mut Cells,
) -> [StepSet; 2] {
    let (mut legacy, mut utf8) = (StepSet::EMPTY, StepSet::EMPTY);
    if !nearby.is_empty() {
        legacy = LATIN.union(ALPHABET).those(|step| is_among(nearby, step));
    }
    if screen.has(screen::ODD) && chars_of(cells).any(|c| Shape::of(c) == Shape::Junk) {
        legacy = legacy.union(CONTROLS);
    }
    if screen.has(screen::WESTERN) {
        legacy = legacy.union(latin_steps(cells, scratch));
    }
    if screen.has(screen::WESTERN_PAIR) || screen.suggests_cyrillic_swap() {
        legacy = legacy.union(alphabet_steps(cells, scratch));
    }
    if screen.suggests_utf8() {
        utf8 = utf8_steps(partly_utf8(cells));
    }
    if screen.has(screen::EAST_ASIAN) {
        utf8 = utf8.union(UTF8_AS_EAST_ASIAN.those(|step| changes_a_word(step, cells, scratch)));
    }
    [legacy, utf8]
}

/// The charsets in which a lead meets a continuation, or what may stand for one, in a word that
/// gives cause for doubt.
fn partly_utf8(cells: &[Cell]) -> Charsets {
    let mut found = 0;
    for word in words_beyond_ascii(cells) {
        if !Screen::of(chars_of(&cells[word.clone()])).suggests_utf8() {
            continue;
        }
        let mut leads = 0;
        // The end of the piece may have taken a byte, as a space may.
        let next = cells.get(word.end).map_or(' ', |cell| cell.c);
        for c in chars_of(&cells[word]).chain([next]) {
            let traits = Traits::of(c);
            let may_be_lost = c == ' ' || marks_loss(c);
            let continues = if may_be_lost {
                only(Charset::Cp1252) | only(Charset::Cp1251)
            } else {
                traits.continues
            };
            found |= leads & continues;
            leads = traits.leads_any();
        }
    }
    found
}

/// The letters of each word that has a character beyond ASCII.
fn words_beyond_ascii(cells: &[Cell]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    core::iter::from_fn(move || {
        let word = start..letters_end(cells, (start < cells.len()).then_some(start)?);
        start = word.end + 1;
        Some(word)
    })
    .filter(|word| !chars_of(&cells[word.clone()]).all(|c| c.is_ascii()))
}

/// Writes `word` with `step` undone, and returns whether that changes it and leaves no stray.
fn undo_alone(step: Step, word: &[Cell], scratch: &mut Cells) -> bool {
    scratch.truncate(0);
    let undone = Undoing::new(step, word).word(word, 0, scratch);
    undone.is_changed() && undone.glued == 0
}

/// The steps that help one of the first words which any of them changes.
fn latin_steps(cells: &[Cell], scratch: &mut Cells) -> StepSet {
    let (mut helpful, mut tried) = (StepSet::EMPTY, 0);
    for word in words_beyond_ascii(cells).map(|word| &cells[word]) {
        let mut as_is = None;
        helpful = helpful.union(LATIN.without(helpful).those(|step| {
            undo_alone(step, word, scratch)
                && cost_alone(chars_of(scratch))
                    < *as_is.get_or_insert_with(|| cost_alone(chars_of(word))) + TOLERANCE
        }));
        tried += usize::from(as_is.is_some());
        if tried == MOST_TRIED {
            break;
        }
    }
    helpful
}

fn changes_a_word(step: Step, cells: &[Cell], scratch: &mut Cells) -> bool {
    words_beyond_ascii(cells).take(MOST_TRIED).any(|word| {
        scratch.truncate(0);
        Undoing::new(step, cells).word(cells, word.start, scratch).whole > 0
    })
}

/// The steps that do best on the strangest word.
fn alphabet_steps(cells: &[Cell], scratch: &mut Cells) -> StepSet {
    let samples =
        words_beyond_ascii(cells).map(|word| &cells[word.start..word.end.min(word.start + SAMPLE)]);
    let Some(sample) = samples.max_by_key(|sample| strangeness(sample)) else {
        return StepSet::EMPTY;
    };
    let beyond_ascii = chars_of(sample).filter(|&c| !c.is_ascii() && !marks_loss(c));
    let readers = beyond_ascii.fold(Charsets::MAX, |all, c| all & Traits::of(c).charsets);
    let possible = ALPHABET.those(|step| readers & only(step.charsets().1) != 0);
    if possible.is_empty() {
        return possible;
    }
    let mut costs = [Gain::MAX; Step::ALL.len()];
    for (cost, step) in costs.iter_mut().zip(possible) {
        if undo_alone(step, sample, scratch) {
            *cost = cost_alone(chars_of(scratch));
        }
    }
    let best = costs.into_iter().min().unwrap_or_default();
    let limit = best.saturating_add(WITHIN_REACH).min(cost_alone(chars_of(sample)) + TOLERANCE);
    let mut costs = costs.into_iter();
    possible.those(|_| costs.next().is_some_and(|cost| cost <= limit))
}

fn strangeness(word: &[Cell]) -> u32 {
    let mut recent = Recent::START;
    let weigh = |c| {
        let remarks = recent.push(Shape::of(c));
        let count = |remark| u32::from(remarks & remark != 0);
        4 * count(screen::ODD)
            + 3 * count(screen::WESTERN_PAIR | screen::CYRILLIC_CAPITALS)
            + count(screen::CYRILLIC_SMALL)
    };
    chars_of(word).map(weigh).sum()
}
