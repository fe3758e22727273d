//! Evidence that needs no model of language: control bytes, shifts, and how nearly the text is UTF-8.

use crate::ErrorKind;
use crate::utf8::{self, Unit};

/// Counts of the control bytes that text files do not use.
pub(super) struct Controls {
    nuls: usize,
    all: usize,
    beyond_ascii: usize,
    length: usize,
}

impl Controls {
    /// Binary formats show themselves early, so the rest is not read.
    const SAMPLE: usize = 8192;

    pub(super) fn count(text: &[u8]) -> Self {
        let sample = &text[..text.len().min(Self::SAMPLE)];
        // Bell to carriage return, DOS's end of file, and escape all occur in text.
        let is_control = |byte: u8| {
            (byte < b' ') & (byte.wrapping_sub(7) > 6) & (byte & 0xFE != 0x1A) | (byte == 0x7F)
        };
        // A fixed-width field is text padded with NULs.
        let padding = sample.iter().rev().take_while(|&&byte| byte == 0).count();
        let field = &sample[..sample.len() - padding];
        let is_field = padding > 0
            && !field.is_empty()
            && sample.len() == text.len()
            && !field.iter().copied().any(is_control);
        let sample = if is_field { field } else { sample };
        let all = count(sample, is_control);
        // Most text has none, and then the other counts do not matter.
        let count_too = |is_it: fn(u8) -> bool| if all == 0 { 0 } else { count(sample, is_it) };
        let (nuls, beyond_ascii) = (count_too(|byte| byte == 0), count_too(|byte| byte > 0x7F));
        Self { nuls, all, beyond_ascii, length: sample.len() }
    }

    /// Too many for text, whatever the other bytes say.
    pub(super) fn are_dense(&self) -> bool {
        let one_in = if self.all > self.beyond_ascii { 8 } else { 5 };
        self.all >= 3 && self.all * one_in >= self.length
    }

    /// Enough to call the data binary if it does not read as text either.
    pub(super) fn are_suspicious(&self) -> bool {
        self.nuls > 0 || self.all * 64 > self.length
    }
}

/// How many bytes are of a kind. Sums that fit a byte let the compiler take a vector at a time.
#[inline(always)]
fn count(bytes: &[u8], is_it: impl Fn(u8) -> bool) -> usize {
    let of_chunk =
        |chunk: &[u8]| chunk.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(is_it(byte).into()));
    bytes.chunks(224).map(of_chunk).map(usize::from).sum()
}

/// The sequences by which seven-bit charsets leave ASCII.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shifts {
    None,
    /// Those of ISO-2022-JP.
    Japanese,
    /// Those of ISO-2022-KR, ISO-2022-CN or HZ, which we lack.
    Other,
}

impl Shifts {
    pub(super) fn of(ascii: &[u8]) -> Self {
        let mut shifts = Self::None;
        for at in memchr::memchr2_iter(0x1B, b'~', ascii) {
            match ascii[at..] {
                [0x1B, b'$', b'@' | b'B', ..] | [0x1B, b'(', b'I', ..] => shifts = Self::Japanese,
                [0x1B, b'$', b'A' | b'(' | b')' | b'*', ..] => return Self::Other,
                [b'~', b'{', ref rest @ ..] if is_hz_run(rest) => return Self::Other,
                _ => {}
            }
        }
        shifts
    }
}

/// Whether `text` starts with what HZ writes after `~{`: some codes of GB2312, up to a `~}`.
fn is_hz_run(text: &[u8]) -> bool {
    const ENOUGH: usize = 40;
    let is_code = |pair: &&[u8]| matches!(pair, [b'!'..=b')' | b'0'..=b'w', b'!'..=b'~']);
    let count = text.chunks(2).take(ENOUGH).take_while(is_code).count();
    count == ENOUGH || count > 0 && text[2 * count..].starts_with(b"~}")
}

/// Whether text in GBK or GB18030 has a character that only GB18030 has.
pub(super) fn has_four_byte_character(text: &[u8]) -> bool {
    let is_half = |pair: &[u8]| pair[0] > 0x80 && pair[1].is_ascii_digit();
    let mut digits = text.iter().enumerate().skip(3).filter(|(_, byte)| byte.is_ascii_digit());
    digits.any(|(at, _)| text[at - 3..=at].chunks(2).all(is_half))
}

/// Counts of the well-formed and ill-formed sequences beyond ASCII.
#[derive(Default)]
pub(super) struct Utf8Survey<'a> {
    intact: usize,
    damaged: usize,
    /// The heaviest run of bytes between two of ASCII that is UTF-8, with its weight.
    word: (usize, &'a [u8]),
    has_bom: bool,
}

impl<'a> Utf8Survey<'a> {
    /// The survey ends once the damaged sequences outnumber the intact ones by this many.
    const GIVE_UP: usize = 256;
    /// It also ends once the intact ones are this far ahead.
    const CONVINCED: usize = 4096;

    pub(super) fn of(mut text: &'a [u8]) -> Self {
        let has_bom = text.starts_with("\u{FEFF}".as_bytes());
        let mut survey = Self { has_bom, ..Self::default() };
        let (mut run, mut before, mut start) = (Some(0), 0, text);
        while let Some(ascii) = text.iter().position(|byte| !byte.is_ascii()) {
            let Unit { value: decoded, len: length } = utf8::decode(&text[ascii..]);
            if let Some(&byte) = text[..ascii].last() {
                (run, before, start) = (Some(0), byte, &text[ascii - 1..]);
            }
            text = &text[ascii + length..];
            run = run.zip(decoded.ok()).map(|(run, c)| run + weight_in_word(before, c));
            if let Some(weight) = run.filter(|_| text.first().is_none_or(u8::is_ascii))
                && weight > survey.word.0
            {
                survey.word = (weight, &start[..start.len() - text.len()]);
            }
            match decoded {
                Ok(_) => survey.intact += 1,
                // A cut-off end is no damage.
                Err(ErrorKind::Incomplete) => {}
                Err(_) => survey.damaged += 1,
            }
            if survey.damaged > survey.intact + Self::GIVE_UP
                || survey.intact > 4 * survey.damaged + Self::CONVINCED
            {
                break;
            }
        }
        survey
    }

    pub(super) fn is_clearly_utf8(&self) -> bool {
        self.intact >= 4 * self.damaged + 6 || self.has_bom && self.intact >= self.damaged
    }

    pub(super) fn may_be_utf8(&self) -> bool {
        self.damaged <= 2 * self.intact
    }

    /// Bytes between two of ASCII, with the first of those, that are UTF-8 and seldom by chance.
    pub(super) fn utf8_word(&self) -> Option<&'a [u8]> {
        let (weight, word) = self.word;
        (weight >= WORD).then_some(word)
    }

    pub(super) fn intact_share(&self) -> f32 {
        self.intact as f32 / (self.intact + self.damaged) as f32
    }
}

/// The weight from which well-formed sequences in a row are no accident of a legacy charset.
const WORD: usize = 4;

/// How much `c` counts towards a word of UTF-8 that follows the ASCII byte `before`.
fn weight_in_word(before: u8, c: char) -> usize {
    match c {
        'ß'..='ÿ' | '\u{2013}'..='\u{2026}' if before.is_ascii_lowercase() => WORD,
        'А'..='я' => WORD / 2,
        _ => 1,
    }
}
