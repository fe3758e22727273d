//! Sort keys (UTS #10, step S3 and section 9.1). Users store them: any change to their bytes needs
//! a new `KEY_FORMAT` in the table's generator.
//!
//! A key is the primaries, the byte 01, and the further levels. The primaries of one script share
//! their first byte, which is written once. So "Ёж" is:
//!
//! ```text
//! Cyrillic, е, ж    01    after one letter a diaeresis, end    a capital, end
//! ```

use super::Collator;
use super::encoder::{Encoder, put};
use super::entry::{Entry, Letter, Style};
use super::kernel::write_word_key;
use super::letters::Letters;
use super::level::{Level, Weights, fields};
use super::table::{IS_COMPRESSIBLE, LATIN_LIMIT};
use crate::Writer;

/// Ends the primaries, and sorts before any of them.
pub(super) const SEPARATOR: u8 = 1;

/// What ends a run of primaries with the same first byte, if the next is lower and if it is higher.
const RUN_ENDS: [u8; 2] = [0x03, 0xFF];

/// How much of a key is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    /// The bytes that fit the buffer, without the count of the rest.
    WhatFits,
}

/// The primaries that go on with the last one's first byte: `span` of them from `first`.
#[derive(Clone, Copy, Default)]
struct Run {
    first: u32,
    span: u32,
    lead: u8,
}

impl Run {
    #[inline(always)]
    fn holds(self, primary: u32) -> bool {
        primary.wrapping_sub(self.first) < self.span
    }
}

/// The bytes of a level, kept aside while the primaries are written. So a word or a sentence is
/// read only once.
type Aside = [u8; 64];

/// How far the key has got.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The end of the text that has been read.
    at: usize,
    /// The length of the primaries, whether or not they fit.
    len: usize,
    run: Run,
    levels: [Encoder; 2],
}

impl Collator {
    /// Writes a key: bytes that order as the texts do, and none of which is 0.
    ///
    /// Keys depend on the locale, the options and [`VERSION`](super::VERSION).
    #[inline(always)]
    pub fn sort_key(&self, text: &[u8], out: &mut Writer) {
        let len = self.write_key(text, out.spare(), Extent::Whole);
        out.advance(len);
    }

    /// Returns the key's length. May scribble on the rest of `buffer`.
    #[inline(always)]
    pub(super) fn write_key(&self, text: &[u8], buffer: &mut [u8], extent: Extent) -> usize {
        if self.has_usual_levels() {
            let of_word =
                buffer.first_chunk_mut().and_then(|room| write_word_key(self, text, room));
            of_word.unwrap_or_else(|| self.write_usual_key(text, buffer, extent))
        } else {
            self.write_other_key(text, buffer, extent)
        }
    }

    #[inline(never)]
    fn write_usual_key(&self, text: &[u8], buffer: &mut [u8], extent: Extent) -> usize {
        self.write_key_with([Some(Level::Accents), Some(Level::Variants)], text, buffer, extent)
    }

    #[inline(never)]
    fn write_other_key(&self, text: &[u8], buffer: &mut [u8], extent: Extent) -> usize {
        self.write_key_with(self.levels(), text, buffer, extent)
    }

    #[inline(always)]
    fn write_key_with(
        &self,
        levels: [Option<Level>; 2],
        text: &[u8],
        buffer: &mut [u8],
        extent: Extent,
    ) -> usize {
        let (mut progress, mut asides) = (Progress::default(), [[0; size_of::<Aside>()]; 2]);
        loop {
            let start = progress.len;
            match progress.run.span {
                0 => self.write_ascii(text, &mut progress, buffer),
                _ => self.write_in_run(text, &mut progress, buffer),
            }
            if progress.at >= text.len() {
                break;
            }
            progress.levels[0].count += progress.len - start;
            progress.levels[1].count += progress.len - start;
            if extent == Extent::WhatFits && progress.len >= buffer.len() {
                return progress.len;
            } else if let Some((letter, end)) = self.plain_at(text, progress.at) {
                self.write_letter(letter, levels, &mut progress, buffer, &mut asides);
                progress.at = end;
            } else {
                progress = self.write_hard(text, progress, buffer, &mut asides);
            }
        }
        let ([first, second], mut len) = (levels, progress.len);
        if first.is_some() || second.is_some() {
            put(SEPARATOR, buffer, &mut len);
        }
        if let Some(level) = first {
            len = self.write_level(level, text, &asides[0], progress.levels[0].len, buffer, len);
        }
        if let Some(level) = second {
            len = self.write_level(level, text, &asides[1], progress.levels[1].len, buffer, len);
        }
        len
    }

    /// Writes the next ASCII letters that take one byte each.
    #[inline(always)]
    fn write_ascii(&self, text: &[u8], Progress { at, len, .. }: &mut Progress, buffer: &mut [u8]) {
        let (tailoring, start) = (self.tailoring, *at);
        while let Some(&byte) = text.get(*at) {
            let key_byte = tailoring.key_bytes.get(usize::from(byte)).copied().unwrap_or(0);
            if let Some(slot) =
                buffer.get_mut(*len).filter(|_| key_byte >= (self.floor >> 24) as u8)
            {
                *slot = key_byte;
                (*at, *len) = (*at + 1, *len + 1);
                continue;
            }
            // What ends the stretch may belong to its last letter.
            if *at > start
                && !tailoring.is_plain(
                    Entry(tailoring.ascii[usize::from(text[*at - 1] & 0x7F)]),
                    text,
                    *at,
                )
            {
                (*at, *len) = (*at - 1, *len - 1);
            }
            break;
        }
    }

    /// The same for letters of two bytes that go on with the run.
    #[inline(always)]
    fn write_in_run(
        &self,
        text: &[u8],
        Progress { at, len, run, .. }: &mut Progress,
        buffer: &mut [u8],
    ) {
        while let Some(entry) = self.tailoring.two_byte_entry_at(text, *at)
            && entry.is_common()
            && run.holds(entry.0)
            && self.tailoring.is_plainly_plain(entry, text, *at + 2)
            && let Some(slot) = buffer.get_mut(*len)
        {
            *slot = (entry.0 >> 16) as u8;
            (*at, *len) = (*at + 2, *len + 1);
        }
    }

    /// Writes the next characters that belong together, whatever they are.
    #[inline(never)]
    fn write_hard(
        &self,
        text: &[u8],
        mut progress: Progress,
        buffer: &mut [u8],
        asides: &mut [Aside; 2],
    ) -> Progress {
        let levels = self.levels();
        progress.at += self.read_together(&text[progress.at..], |letter| {
            self.write_letter(letter, levels, &mut progress, buffer, asides)
        });
        progress
    }

    /// Gives `take` the letters of the first characters that belong together. Returns their length.
    #[inline(always)]
    fn read_together(&self, text: &[u8], mut take: impl FnMut(Letter)) -> usize {
        let mut letters = Letters::new(self, text);
        while let Some(letter) = letters.next() {
            take(letter);
            if let Some(read) = letters.boundary() {
                return read;
            }
        }
        text.len()
    }

    #[inline(always)]
    fn write_letter(
        &self,
        letter: Letter,
        levels: [Option<Level>; 2],
        progress: &mut Progress,
        buffer: &mut [u8],
        asides: &mut [Aside; 2],
    ) {
        if letter.primary != 0 {
            self.write_primary(letter.primary, progress, buffer);
        }
        if let Some(level) = levels[0] {
            progress.levels[0].push(level, letter.style, &mut asides[0]);
        }
        if let Some(level) = levels[1] {
            progress.levels[1].push(level, letter.style, &mut asides[1]);
        }
    }

    #[inline(always)]
    fn write_primary(
        &self,
        primary: u32,
        Progress { len, run, .. }: &mut Progress,
        buffer: &mut [u8],
    ) {
        let [root_lead, second, third, fourth] = primary.to_be_bytes();
        if primary < LATIN_LIMIT && run.span == 0 {
            put(self.tailoring.lead(primary), buffer, len);
        } else if !run.holds(primary) {
            let (lead, script) = self.tailoring.script(primary);
            if run.span != 0 {
                put(RUN_ENDS[usize::from(lead > run.lead)], buffer, len);
            }
            put(lead, buffer, len);
            let span = script.end() - script.start() + 1;
            let span = if IS_COMPRESSIBLE[usize::from(root_lead)] { span } else { 0 };
            *run = Run { first: *script.start(), span, lead };
        }
        // A branch on this byte would be hard to predict in Czech and Vietnamese.
        put(second, buffer, len);
        *len -= usize::from(second == 0);
        for byte in [third, fourth] {
            if byte != 0 {
                put(byte, buffer, len);
            }
        }
    }

    /// Appends a level of which the first `kept` bytes, if they fit, are in `aside`.
    #[inline(always)]
    fn write_level(
        &self,
        level: Level,
        text: &[u8],
        aside: &Aside,
        kept: usize,
        buffer: &mut [u8],
        mut len: usize,
    ) -> usize {
        const BLOCK: usize = 16;
        match buffer.get_mut(len..).and_then(|rest| rest.first_chunk_mut::<BLOCK>()) {
            _ if level == Level::AccentsBackwards => {
                // A text without accents has none in any field.
                let fields = fields(text).map(|field| if kept == 0 { &[] } else { field });
                return fields
                    .fold(len, |len, field| self.write_backwards(level, field, buffer, len));
            }
            Some(room) if kept < BLOCK => {
                room.copy_from_slice(&aside[..BLOCK]);
                len += kept;
            }
            _ => {
                self.write_long_level(level, text, aside.get(..kept), buffer, len);
                len += kept;
            }
        }
        put(level.end_byte(), buffer, &mut len);
        len
    }

    /// Writes what fits of a level, reading the text again if the level was not `kept`.
    #[inline(never)]
    fn write_long_level(
        &self,
        level: Level,
        text: &[u8],
        kept: Option<&[u8]>,
        buffer: &mut [u8],
        mut len: usize,
    ) {
        if let Some(kept) = kept {
            return kept.iter().for_each(|&byte| put(byte, buffer, &mut len));
        }
        let (mut at, mut encoder) = (0, Encoder { len, count: 0 });
        while at < text.len() && encoder.len < buffer.len() {
            at = match self.plain_at(text, at) {
                Some((Letter { style: Style::COMMON, .. }, end)) => {
                    encoder.count += 1;
                    end
                }
                Some((letter, end)) => {
                    encoder.push(level, letter.style, buffer);
                    end
                }
                None => {
                    at + self.read_together(&text[at..], |letter| {
                        encoder.push(level, letter.style, buffer)
                    })
                }
            };
        }
    }

    /// Writes the level's bytes from the last to the first, and turns them round. What does not fit
    /// goes round the room again, over the bytes that would come last.
    #[inline(never)]
    fn write_backwards(
        &self,
        level: Level,
        field: &[u8],
        buffer: &mut [u8],
        start: usize,
    ) -> usize {
        let room = buffer.get_mut(start..).unwrap_or_default();
        let (mut len, mut at) = (start, 0);
        let mut write = |byte| {
            at = if at == room.len() { 0 } else { at };
            if let Some(slot) = room.get_mut(at) {
                (*slot, at) = (byte, at + 1);
            }
            len += 1;
        };
        // Backwards, a weight comes after the common ones that follow it in the text.
        let (mut last, mut count) = (None, 0);
        for weight in Weights::new(self, field, level).map(Some).chain([None]) {
            if weight == Some(level.common()) {
                count += 1;
                continue;
            }
            if let Some(last) = last {
                level.encode_backwards(count, last, &mut write);
            }
            (last, count) = (weight, 0);
        }
        let filled = room.len().min(len - start);
        room[..at].reverse();
        room[at..filled].reverse();
        put(level.end_byte(), buffer, &mut len);
        len
    }
}
