//! Applies the rules of detection in their order.

use super::expectation::Expectation;
use super::fit::Fit;
use super::reading::Suspect;
use super::survey::{Controls, Shifts, Utf8Survey, has_four_byte_character};
use super::verdict::Verdict;
use super::{CharsetSet, Guess, contest, wide};
use crate::charset::Charset;
use crate::validate::{is_ascii, validate};

/// Legacy text of this many bytes beyond ASCII is not valid UTF-8 by chance.
const CERTAIN_UTF8_BYTES: usize = 24;
/// The confidence in ASCII or UTF-8 that is full of control bytes, or of another charset's shifts.
const NO_PLAIN_TEXT: f32 = 0.1;
/// The most confidence in one charset for text that shows signs of another.
const CONTRADICTED: f32 = 0.5;

/// Judges a whole text, which may be in any charset.
pub(super) fn judge_text(text: &[u8], candidates: CharsetSet) -> Verdict {
    let controls = Controls::count(text);
    if let Some((charset, _)) = Charset::from_bom(text).filter(|(charset, _)| charset.is_wide()) {
        // The mark is "яю" in CP1251. Only words that read well there, and not here, overrule it.
        let is_doubted = !controls.are_suspicious() && text.len() >= 16 && text.contains(&b' ');
        let is_no_language = || wide::guess(&text[2..], CharsetSet::of(&[charset])).is_none();
        return (is_doubted && is_no_language())
            .then(|| judge(text, &controls, &Expectation::among(candidates)))
            .filter(|narrow| {
                !narrow.guess().is_doubtful() && narrow.guess().charset.is_single_byte()
            })
            .unwrap_or(Verdict::plain(charset, 1.0));
    }
    let as_wide = || wide::guess(text, candidates);
    if let Some(guess) = controls.are_suspicious().then(as_wide).flatten() {
        return Verdict::plain(guess.charset, guess.confidence);
    }
    let verdict = judge(text, &controls, &Expectation::among(candidates));
    // Chinese in UTF-16 need not have a single control byte.
    let may_be_wide = verdict.guess().is_doubtful() && !controls.are_suspicious() && !is_airy(text);
    match may_be_wide.then(as_wide).flatten() {
        Some(guess) if !guess.is_doubtful() && validate(text).is_err() => {
            let rival = verdict.guess().confidence;
            Verdict::plain(guess.charset, guess.confidence.min(1.0 - rival))
        }
        _ => verdict,
    }
}

/// Whether the start of `text` has too many spaces and line ends to be ideographs in UTF-16.
fn is_airy(text: &[u8]) -> bool {
    let start = &text[..text.len().min(256)];
    4 * start.iter().filter(|&&byte| byte <= b' ').count() > start.len()
}

/// Judges a text or a line in which ASCII is one byte a character.
#[inline(never)]
pub(super) fn judge(text: &[u8], controls: &Controls, expectation: &Expectation) -> Verdict {
    let candidates = expectation.candidates;
    let ceiling = if controls.are_dense() { NO_PLAIN_TEXT } else { 1.0 };
    if is_ascii(text) {
        return judge_ascii(text, candidates).at_most(ceiling);
    }
    let allows_utf8 = candidates.contains(Charset::Utf8);
    if allows_utf8 && validate(text).is_ok() {
        return judge_valid_utf8(text, expectation).at_most(ceiling);
    }
    if controls.are_dense() {
        return Verdict::plain(Charset::Binary, 1.0);
    }
    let survey = Utf8Survey::of(text);
    if allows_utf8 && survey.is_clearly_utf8() {
        return Verdict::plain(Charset::Utf8, survey.intact_share());
    }

    let mut verdict = contest::hold(text, expectation, survey.may_be_utf8());
    if controls.are_suspicious() && verdict.unknown > 0.5 {
        return Verdict { work: verdict.work, ..Verdict::plain(Charset::Binary, verdict.unknown) };
    }
    match &mut verdict.ranking[0] {
        None => Verdict::plain(candidates.iter().next().unwrap_or(Charset::Binary), 0.0),
        Some(Guess { charset: Charset::Utf8, .. }) => verdict,
        Some(guess) => {
            let is_mixed = survey.utf8_word().is_some_and(|word| is_utf8_word(word, guess.charset));
            if guess.charset == Charset::Gbk
                && candidates.contains(Charset::Gb18030)
                && has_four_byte_character(text)
            {
                guess.charset = Charset::Gb18030;
            }
            verdict.at_most(if is_mixed { CONTRADICTED } else { 1.0 })
        }
    }
}

/// Whether `word` reads better as UTF-8 than as `charset`. Many a word of CP855 is valid UTF-8.
fn is_utf8_word(word: &[u8], charset: Charset) -> bool {
    let cost = |suspect| Fit::of(word, suspect, false).cost;
    let named = CharsetSet::of(&[charset]);
    let legacy = Suspect::all().find(|suspect| suspect.name_among(named).is_some());
    legacy.is_none_or(|legacy| cost(Suspect::UTF8) < cost(legacy))
}

fn judge_ascii(text: &[u8], candidates: CharsetSet) -> Verdict {
    let shifts = Shifts::of(text);
    let is_japanese = shifts == Shifts::Japanese && cfg!(feature = "east-asian");
    if is_japanese && candidates.contains(Charset::Iso2022Jp) {
        return Verdict::plain(Charset::Iso2022Jp, 1.0);
    }
    // ASCII and UTF-8 have the lowest numbers.
    match candidates.iter().find(|&charset| !charset.is_wide() && charset != Charset::Binary) {
        Some(charset) if shifts == Shifts::None => Verdict::plain(charset, 1.0),
        Some(charset) => Verdict::plain(charset, NO_PLAIN_TEXT),
        None => Verdict::plain(candidates.iter().next().unwrap_or(Charset::Binary), 0.0),
    }
}

/// Whether valid UTF-8 is too long to be so by chance, or is marked.
pub(super) fn is_beyond_chance(text: &[u8]) -> bool {
    let mut high_bytes = text.iter().filter(|byte| !byte.is_ascii());
    Charset::from_bom(text).is_some() || high_bytes.nth(CERTAIN_UTF8_BYTES).is_some()
}

/// Valid UTF-8 is UTF-8. A likelier legacy reading only takes the confidence away, and comes next.
fn judge_valid_utf8(text: &[u8], expectation: &Expectation) -> Verdict {
    if is_beyond_chance(text) {
        return Verdict::plain(Charset::Utf8, 1.0);
    }
    let mut verdict = contest::hold(text, &expectation.of_valid_utf8(), true);
    let is_utf8 = |guess: &Option<Guess>| guess.is_some_and(|it| it.charset == Charset::Utf8);
    let rank = verdict.ranking.iter().position(is_utf8);
    // Text that is no language in any charset is still valid.
    let own = rank.and_then(|rank| verdict.ranking[rank]).map_or(0.0, |guess| guess.confidence);
    let confidence = (own + verdict.unknown).min(1.0);
    let last = rank.unwrap_or(verdict.ranking.len() - 1);
    verdict.ranking[..=last].rotate_right(1);
    verdict.ranking[0] = Some(Guess { charset: Charset::Utf8, confidence });
    Verdict { equivalents: CharsetSet::EMPTY, ..verdict }
}
