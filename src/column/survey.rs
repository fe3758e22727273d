//! Sorts the values of a column into kinds, and weighs the kinds against each other.

use super::excerpt::excerpts;
use super::legacy::{Expectation, Finding, LegacyText};
use super::reading::Reading;
use super::server::ServerCharset;
use super::shape::{Controls, PROOF, is_cut_utf8, is_damaged_utf8};
use super::unicode::UnicodeText;
use super::verdict::{Judgement, Verdict};
use crate::Writer;
use crate::charset::Charset;
use crate::serialized::{is_serialized, rewrite_strings};
use crate::validate::{is_ascii, validate};

/// After so many binary values, a suspicious one is binary without a closer look.
const BINARY_ENOUGH: u64 = 64;

/// The evidence on one column. It takes the same room, about 25 KB, for any number of values.
#[derive(Clone)]
pub struct Survey {
    declared: ServerCharset,
    /// The values that are printable ASCII and not empty.
    ascii: u64,
    valid: u64,
    /// Those that are UTF-8 but for a few bytes.
    damaged: u64,
    /// The other ill-formed ones, unless they are binary.
    legacy: u64,
    /// Those of `legacy` that have control bytes.
    controlled: u64,
    binary: u64,
    unicode_text: UnicodeText,
    legacy_text: LegacyText,
}

impl Survey {
    /// For a column that is declared so. One in UCS-2, UTF-16 or UTF-32 is believed.
    pub fn new(declared: ServerCharset) -> Self {
        Self {
            declared,
            ascii: 0,
            valid: 0,
            damaged: 0,
            legacy: 0,
            controlled: 0,
            binary: 0,
            unicode_text: UnicodeText::new(),
            legacy_text: LegacyText::new(),
        }
    }

    /// Takes a value as it is stored, which is what `CAST(column AS BINARY)` gives.
    pub fn add(&mut self, value: &[u8]) {
        if !is_serialized(value) || validate(value).is_ok() {
            return self.add_text(value);
        }
        // Its strings may be of several kinds. Data that nests too deeply fails on conversion.
        let mut add = |text: &[u8], _: &mut Writer| {
            self.add_text(text);
            Ok(())
        };
        let _ = rewrite_strings(value, &mut add, &mut Writer::new(&mut []));
    }

    fn add_text(&mut self, value: &[u8]) {
        if is_ascii(value) {
            self.ascii += u64::from(value.first().is_some_and(u8::is_ascii_graphic));
            return;
        }
        if validate(value).is_ok() {
            self.valid += 1;
            return self.unicode_text.add(value);
        }
        let controls = Controls::of(value);
        let is_like_others = controls == Controls::Suspicious && self.binary >= BINARY_ENOUGH;
        if is_like_others || controls.show_binary(value) {
            self.binary += 1;
        } else if is_cut_utf8(value) || is_damaged_utf8(value) {
            self.damaged += 1;
            // If there turns out to be no UTF-8, these were legacy text.
            if self.legacy == 0 && self.valid == 0 {
                excerpts(value, false).for_each(|excerpt| self.legacy_text.add(excerpt));
            }
        } else {
            self.legacy += 1;
            self.controlled += u64::from(controls != Controls::None);
            excerpts(value, false).for_each(|excerpt| self.legacy_text.add(excerpt));
        }
    }

    /// The verdict on the values so far. `neighbour` is a charset that other columns with the
    /// same declaration were proved to hold instead; it casts doubt on a column of a few letters.
    pub fn judge(&self, neighbour: Option<Charset>) -> Verdict {
        let declared = self.declared.standard();
        let as_declared = Reading::of(declared.unwrap_or(Charset::Ascii));
        if declared.is_some_and(Charset::is_wide) {
            return Verdict::new(Judgement::Declared, as_declared);
        }
        if self.valid + self.damaged + self.legacy + self.binary == 0 {
            return Verdict::new(Judgement::Ascii, as_declared);
        }
        let declared_legacy =
            declared.filter(|it| !matches!(it, Charset::Utf8 | Charset::Binary | Charset::Ascii));
        let is_deliberate = self.declared != ServerCharset::LATIN1;
        let expected = Expectation { declared: declared_legacy, is_deliberate, neighbour };
        let has_legacy = self.legacy > 0 || self.valid == 0;
        let legacy = has_legacy.then(|| self.legacy_text.judge(expected)).flatten();

        let verdict = match self.is_binary(legacy.as_ref()) {
            true => Verdict::new(Judgement::Other, Reading::of(Charset::Binary)),
            false if self.binary > 0 => {
                let text = self.judge_text(legacy, expected).reading;
                Verdict::new(Judgement::Mixed, Reading { binary: true, ..text })
            }
            false => self.judge_text(legacy, expected),
        };
        match verdict.judgement {
            Judgement::Other if verdict.reading == as_declared => {
                Verdict::new(Judgement::Declared, as_declared)
            }
            Judgement::Declared if verdict.reading != as_declared => {
                Verdict::new(Judgement::Other, verdict.reading)
            }
            _ => verdict,
        }
    }

    /// Whether keeping every byte is right for all the values.
    fn is_binary(&self, legacy: Option<&Finding>) -> bool {
        let confidence = legacy.filter(|it| it.charset != Charset::Binary).map(|it| it.confidence);
        let is_text = confidence.is_some_and(|confidence| confidence >= 0.9);
        let suspects = self.binary + self.controlled;
        if self.declared == ServerCharset::BINARY {
            // UTF-8 beside binary values needs no change either.
            return match suspects {
                0 => confidence.map_or(legacy.is_some(), |confidence| confidence < 0.5),
                _ => !is_text,
            };
        }
        let others = self.ascii + self.valid + self.damaged + self.legacy - self.controlled;
        // A column of few values, each with a stray NUL, is as declared.
        let has_proof = self.binary > 0 || legacy.is_some_and(|it| !it.judgement.is_settled());
        suspects >= others && has_proof && !is_text
    }

    fn judge_text(&self, legacy: Option<Finding>, expected: Expectation) -> Verdict {
        // What a neighbour holds for its own charset says nothing of misread text in this column.
        let neighbour = expected.neighbour.filter(|_| expected.declared.is_none());
        let unicode = || self.unicode_text.judge(neighbour);
        let Some(Finding { judgement, charset, stranger, .. }) = legacy else {
            return match expected.declared.filter(|_| self.valid > 0) {
                Some(declared) => self.judge_valid_against(declared, unicode()),
                None => unicode(),
            };
        };
        if self.legacy == 0 && !matches!(judgement, Judgement::Declared | Judgement::Assumed) {
            return Verdict::new(Judgement::Doubtful, Reading::of(Charset::Utf8));
        }
        let mut verdict = Verdict::new(judgement, Reading::of(charset));
        if let Some(stranger) = stranger {
            let both = verdict.reading.or(Reading::of(stranger)).unwrap_or(verdict.reading);
            verdict = Verdict::new(Judgement::Mixed, both);
        }
        let among = match expected.declared {
            None if self.valid > self.legacy => Some(Judgement::Other),
            _ => self.unicode_text.judge_among(charset),
        };
        among.map_or(verdict, |among| {
            let unicode = unicode();
            verdict.and(Verdict::new(unicode.judgement.max(among), unicode.reading))
        })
    }

    /// Every value is valid UTF-8, but the column is declared otherwise.
    fn judge_valid_against(&self, declared: Charset, unicode: Verdict) -> Verdict {
        let needed = if declared == Charset::Cp1252 { PROOF / 2 } else { PROOF };
        match self.unicode_text.lead_over(declared) {
            lead if lead >= needed => unicode,
            0.. => Verdict::new(Judgement::Doubtful, unicode.reading),
            _ => Verdict::new(Judgement::Assumed, Reading::of(declared)),
        }
    }
}
