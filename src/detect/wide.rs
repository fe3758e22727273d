//! Recognises UTF-16 and UTF-32 without a byte order mark: read so, the bytes are language.

use super::prose::{BIT, Cost, Scorer};
use super::reading::read_decoded;
use super::verdict::odds;
use super::{CharsetSet, Guess};
use crate::charset::Charset::{self, *};

/// Only the start is read.
const SAMPLE: usize = 1024;
/// What a unit of two or four bytes costs if it is no text. Chinese prose costs two thirds of it.
const NO_TEXT: Cost = 15 * BIT;
/// And what it costs after itself: a row of spaces is a row of daggers in UTF-16.
const REPEATED: Cost = 2 * BIT;

/// The names of each layout, the bytes of its unit, and how unusual it is.
const LAYOUTS: [(&[Charset], usize, Cost); 4] = [
    (&[Utf16Le, Ucs2Le], 2, 8 * BIT),
    (&[Utf16Be, Utf16, Ucs2Be, Ucs2], 2, 10 * BIT),
    (&[Utf32Le], 4, 10 * BIT),
    (&[Utf32Be, Utf32], 4, 10 * BIT),
];

/// The likeliest wide charset among `candidates`, if it is likelier than none.
#[inline(never)]
pub(super) fn guess(text: &[u8], candidates: CharsetSet) -> Option<Guess> {
    let gains = LAYOUTS.map(|(names, unit, prior)| {
        let name = names.iter().find(|&&name| candidates.contains(name))?;
        Some((gain(text, names[0], unit)?.checked_sub(prior)?, *name))
    });
    let (best, charset) = gains.into_iter().flatten().max_by_key(|&(gain, _)| gain)?;
    let total: f32 = gains.into_iter().flatten().map(|(gain, _)| odds(best - gain)).sum();
    Some(Guess { charset, confidence: 1.0 / (total + odds(best)) })
}

/// How much less the text costs in `charset` than as no text.
fn gain(text: &[u8], charset: Charset, unit: usize) -> Option<Cost> {
    let sample = &text[..text.len().min(SAMPLE)];
    // Terminators and padding say nothing.
    let units = sample.chunks(unit).rposition(|unit| unit.iter().any(|&byte| byte != 0))? + 1;
    let sample = &sample[..sample.len().min(units * unit)];
    let is_repeated = |(first, second): &(&[u8], &[u8])| first == second;
    let repeats = sample.chunks(unit).zip(sample.chunks(unit).skip(1)).filter(is_repeated).count();
    let allowance = (units - repeats) as Cost * NO_TEXT + repeats as Cost * REPEATED;
    let (mut scorer, mut room) = (Scorer::new(), [0; SAMPLE / 2 * 3]);
    read_decoded(&mut scorer, sample, charset, true, &mut room, allowance);
    scorer.finish();
    allowance.checked_sub(scorer.cost())
}
