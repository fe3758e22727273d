//! Normalizing a whole text.
//!
//! The output is at every step the normal form of the text read so far. A character that changes
//! what came before it takes that much of the output back.

use super::properties::{Mapping, Properties};
use super::quick::{Ending, Verdict, judge, listed_char};
use super::segments::Segments;
use super::stored::Stored;
use super::table::{ACCENTED_ASCII, QUICK_CANONICAL, QUICK_LEN, QUICK_STABLE};
use super::{Form, Options, hangul};
use crate::scan::locate::{Located, SHORT, SPARE, copy_if_clear, locate, span};
use crate::{Error, Language, Writer, case, utf8};

/// Places in the list of characters that are not stable.
pub(super) const LIST: usize = 1024 + SPARE;

/// Stable text up to this length is copied by one move of a fixed size.
const SHORT_RUN: usize = 64;

/// Writes the normal form of `text`.
#[inline(always)]
pub fn normalize(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    let (set, room) = (options.form.unstable(), out.spare());
    // The decomposed forms touch the rows of too many common letters for the quick test to pay.
    if options.form.composes()
        && text.len() <= SHORT.min(room.len())
        && copy_if_clear(set, text, room)
    {
        out.advance(text.len());
        return Ok(());
    }
    rewrite(text, options, out)
}

#[inline(never)]
fn rewrite(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    let mut start = if text.len() <= SHORT { span(options.form.unstable(), text) } else { 0 };
    if start == text.len() {
        out.push(text);
        return Ok(());
    }
    let (segments, mut list) = (options.segments(), [0; LIST]);
    let mut progress = Progress { text, written: 0, settled: 0, ending: Ending::INERT };
    let mut is_unchanged = true;
    while start < text.len() {
        let unit = utf8::decode(&text[start..]);
        if let Err(why) = unit.value {
            progress.write_up_to(start, out);
            out.ill_formed(options.policy, &text[start..start + unit.len], why, start)?;
            (start, is_unchanged) = (start + unit.len, false);
            progress.replaced_up_to(
                start,
                if segments.drops_ill_formed { Ending::Unknown } else { Ending::INERT },
            );
            continue;
        }
        // After a stretch without changes the next is likely to have none, and is copied in the scan.
        let written = progress.written;
        let room = if is_unchanged && written == start { out.spare() } else { &mut [] };
        let Located { len, count, copied } =
            locate(options.form.unstable(), &text[start..], &mut list, room);
        let mut offsets = &list[..count];
        loop {
            offsets = if options.form.composes() {
                compose_quickly(&mut progress, start, offsets, segments, out)
            } else {
                decompose_quickly(&mut progress, start, offsets, segments, out)
            };
            let Some(&offset) = offsets.first() else { break };
            progress.redo_segment(start + usize::from(offset), options, out);
            offsets = &offsets[offsets
                .partition_point(|&offset| start + usize::from(offset) < progress.settled)..];
        }
        is_unchanged = progress.written == written;
        if is_unchanged {
            out.advance(copied);
            progress.written += copied;
        }
        start = progress.settled.max(start + len);
        if is_unchanged || start - progress.written > SHORT_RUN {
            progress.write_up_to(start, out);
        }
    }
    progress.write_up_to(text.len(), out);
    Ok(())
}

/// How far normalizing has got.
#[derive(Clone, Copy)]
struct Progress<'a> {
    text: &'a [u8],
    /// The text from here to the current character needs no change, and is yet to be copied.
    written: usize,
    /// The end of the last character that needed a look.
    settled: usize,
    /// How the normal form of the text up to there ends.
    ending: Ending,
}

impl Progress<'_> {
    #[inline(always)]
    fn write_up_to(&mut self, end: usize, out: &mut Writer) {
        let (rest, len) = (&self.text[self.written..], end - self.written);
        match (rest.first_chunk::<SHORT_RUN>(), out.spare().first_chunk_mut()) {
            (Some(bytes), Some(room)) if len <= SHORT_RUN => {
                *room = *bytes;
                out.advance(len);
            }
            _ => push_slowly(&rest[..len], out),
        }
        self.written = end;
    }

    #[inline(always)]
    fn replaced_up_to(&mut self, end: usize, ending: Ending) {
        (self.written, self.settled, self.ending) = (end, end, ending);
    }

    /// Writes the first `len` of `bytes` in place of `text[at..end]`.
    #[inline(always)]
    fn replace(
        &mut self,
        [at, end]: [usize; 2],
        (bytes, len): (&[u8; QUICK_LEN], usize),
        out: &mut Writer,
    ) {
        self.write_up_to(at, out);
        out.push_start_of(bytes, len);
        self.replaced_up_to(end, Ending::Unknown);
    }

    /// Writes `c` in place of `text[at..end]` and of the last `taken_back` bytes of output before it.
    #[inline(always)]
    fn replace_by_char(
        &mut self,
        [at, end]: [usize; 2],
        taken_back: usize,
        c: char,
        out: &mut Writer,
    ) {
        self.write_up_to(at, out);
        out.truncate(out.len() - taken_back);
        out.push_char(c);
        self.replaced_up_to(end, Ending::Starter(c));
    }

    /// Normalizes the whole segment that holds the character at `at`.
    #[inline(never)]
    fn redo_segment(&mut self, at: usize, options: Options, out: &mut Writer) {
        let (text, segments) = (self.text, options.segments());
        let segment = segments.around(text, at);
        if self.written <= segment.start {
            self.write_up_to(segment.start, out);
        } else {
            let done = segments.normalized([&text[segment.start..self.written], &[]]);
            out.truncate(out.len() - done.map(char::len_utf8).sum::<usize>());
        }
        let len_before = out.len();
        rework([&text[segment.clone()], &[]], segments, out);
        if out.len() == len_before
            && options.policy.would_fuse(&text[..segment.start], &text[segment.end..])
        {
            push_slowly(&text[segment.clone()], out);
        }
        self.replaced_up_to(segment.end, Ending::Unknown);
    }
}

#[inline(never)]
fn push_slowly(bytes: &[u8], out: &mut Writer) {
    out.push(bytes);
}

/// Settles the characters at `offsets` from `start`, and returns the list from the first that it cannot.
#[inline(never)]
fn decompose_quickly<'a>(
    shared: &mut Progress,
    start: usize,
    mut offsets: &'a [u16],
    segments: Segments,
    out: &mut Writer,
) -> &'a [u16] {
    let mut progress = *shared;
    while let [offset, rest @ ..] = offsets {
        let at = start + usize::from(*offset);
        let (c, end) = listed_char(progress.text, at);
        if let Some((jamo, len)) = hangul::decomposed(c) {
            progress.replace([at, end], (&jamo, len), out);
            offsets = rest;
            continue;
        }
        let stored = Stored::of(c);
        if stored.kind() == QUICK_CANONICAL
            || stored.kind() != 0 && segments.mapping == Mapping::Compatible
        {
            progress.replace([at, end], (stored.padded(), stored.len()), out);
        } else {
            let before = if at == progress.settled { progress.ending } else { Ending::INERT };
            match judge(before, c, Properties::of(c), Form::Nfd) {
                Verdict::Stays(ending) if stored.len() == 0 => {
                    (progress.settled, progress.ending) = (end, ending)
                }
                _ => break,
            }
        }
        offsets = rest;
    }
    *shared = progress;
    offsets
}

/// As [`decompose_quickly`], for the composed forms.
#[inline(never)]
fn compose_quickly<'a>(
    shared: &mut Progress,
    start: usize,
    mut offsets: &'a [u16],
    segments: Segments,
    out: &mut Writer,
) -> &'a [u16] {
    let (mut progress, text) = (*shared, shared.text);
    let folds = segments.mapping == Mapping::Casefold;
    while let [offset, rest @ ..] = offsets {
        let at = start + usize::from(*offset);
        if let Some(composite) = accented_ascii(text, at).filter(|_| !folds) {
            progress.replace_by_char([at, at + 2], 1, composite, out);
            offsets = rest;
            continue;
        }
        // A vowel is the first jamo of a syllable to be listed, and the trailing one is next.
        if text[at] == hangul::JAMO_LEAD
            && let Some(jamo) =
                text.get(at.wrapping_sub(hangul::CHAR_LEN)..).and_then(<[u8]>::first_chunk)
            && let Some((syllable, count)) = hangul::composed(jamo)
            && let Some(rest) = rest.get(count - 2..)
        {
            progress.replace_by_char(
                [at, at + (count - 1) * hangul::CHAR_LEN],
                hangul::CHAR_LEN,
                syllable,
                out,
            );
            offsets = rest;
            continue;
        }
        let (c, end) = listed_char(text, at);
        let properties = Properties::of(c);
        if !properties.is_excluded_from(segments.form) {
            let before = if at == progress.settled {
                progress.ending
            } else {
                Ending::of_stable(&text[..at])
            };
            match judge(before, c, properties, Form::Nfc) {
                Verdict::Stays(ending) => (progress.settled, progress.ending) = (end, ending),
                Verdict::Composes { base, composite } => {
                    progress.replace_by_char([at, end], base.len_utf8(), composite, out)
                }
                Verdict::Unknown => break,
            }
        } else if folds && properties.changes_in_casefold() {
            let Some(folded) = stable_folding(c) else { break };
            progress.replace_by_char([at, end], 0, folded, out);
        } else {
            let stored = Stored::of(c);
            if stored.kind() != QUICK_STABLE
                || segments.mapping == Mapping::CompatibleKeepingSuperSub
            {
                break;
            }
            progress.replace([at, end], (stored.padded(), stored.len()), out);
        }
        offsets = rest;
    }
    *shared = progress;
    offsets
}

/// What the mark at `at` makes of an ASCII letter before it, which is most of what composes.
#[inline(always)]
fn accented_ascii(text: &[u8], at: usize) -> Option<char> {
    let &[letter, 0xCC, mark] = text.get(at.checked_sub(1)?..)?.first_chunk()? else { return None };
    let composite =
        *ACCENTED_ASCII.get(usize::from(letter ^ 0x40))?.get(usize::from(mark ^ 0x80))?;
    char::from_u32(composite.into()).filter(|_| composite != 0)
}

/// What NFKC_Casefold makes of an ordinary capital.
#[inline(never)]
fn stable_folding(c: char) -> Option<char> {
    match *case::fold_char(c, Language::Neutral) {
        [folded] if Properties::of(folded).is_stable_in(Form::NfkcCasefold) => Some(folded),
        _ => None,
    }
}

/// Writes the normal form of a segment that lies in two pieces.
#[inline(never)]
pub(super) fn rework(segment: [&[u8]; 2], segments: Segments, out: &mut Writer) {
    segments.normalized(segment).for_each(|c| out.push_char(c));
}
