//! Evidence that needs no model of language: control bytes, and how nearly the text is UTF-8.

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
        let is_control = |byte: u8| matches!(byte, 0..=6 | 0x0E..=0x19 | 0x1C..=0x1F | 0x7F);
        // A fixed-width field is text padded with NULs.
        let padding = sample.iter().rev().take_while(|&&byte| byte == 0).count();
        let field = &sample[..sample.len() - padding];
        let is_field = padding > 0
            && !field.is_empty()
            && sample.len() == text.len()
            && !field.iter().copied().any(is_control);
        let sample = if is_field { field } else { sample };
        let (mut nuls, mut all, mut high) = (0u16, 0u16, 0u16);
        for &byte in sample {
            nuls += u16::from(byte == 0);
            all += u16::from(is_control(byte));
            high += u16::from(!byte.is_ascii());
        }
        Self { nuls: nuls.into(), all: all.into(), beyond_ascii: high.into(), length: sample.len() }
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

/// Counts of the well-formed and ill-formed sequences beyond ASCII.
#[derive(Default)]
pub(super) struct Utf8Survey {
    intact: usize,
    damaged: usize,
    /// The most well-formed sequences of two bytes in a row. A Russian letter counts twice.
    longest_run: usize,
    has_bom: bool,
}

impl Utf8Survey {
    /// The survey ends once the damaged sequences outnumber the intact ones by this many.
    const GIVE_UP: usize = 256;
    /// It also ends once the intact ones are this far ahead.
    const CONVINCED: usize = 4096;

    pub(super) fn of(mut text: &[u8]) -> Self {
        let has_bom = text.starts_with("\u{FEFF}".as_bytes());
        let mut survey = Self { has_bom, ..Self::default() };
        let mut run = 0;
        while let Some(ascii) = text.iter().position(|byte| !byte.is_ascii()) {
            let Unit { value: decoded, len: length } = utf8::decode(&text[ascii..]);
            let weight = if matches!(text[ascii], 0xD0 | 0xD1) { 2 } else { 1 };
            text = &text[ascii + length..];
            run = if ascii > 0 { 0 } else { run };
            run = if decoded.is_ok() && length == 2 { run + weight } else { 0 };
            survey.longest_run = survey.longest_run.max(run);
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

    /// Legacy text hardly ever has four well-formed sequences of two bytes in a row, or two that
    /// are both Russian letters.
    pub(super) fn has_utf8_word(&self) -> bool {
        self.longest_run >= 4
    }

    pub(super) fn intact_share(&self) -> f32 {
        self.intact as f32 / (self.intact + self.damaged) as f32
    }
}
