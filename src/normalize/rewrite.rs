//! Normalizing a whole text, and checking one.

use super::quick::{Edit, Step, Suspect};
use super::segments::Segments;
use super::{Form, Options};
use crate::simd::kernels::char_set::{Members, span};
use crate::{Error, Policy, Writer, utf8};

/// Writes the normal form of `text`.
#[inline]
pub fn normalize(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    let first = first_suspect(text, options.form);
    if first == text.len() {
        out.push(text);
        return Ok(());
    }
    if options.form == Form::Nfc {
        rewrite(text, first, Options { form: Form::Nfc, ..options }, out)
    } else if options.form == Form::Nfd {
        rewrite(text, first, Options { form: Form::Nfd, ..options }, out)
    } else {
        rewrite(text, first, options, out)
    }
}

/// Whether `text` is well-formed and in normal form. The policy plays no part.
#[inline]
pub fn is_normalized(text: &[u8], options: Options) -> bool {
    normalized_prefix(text, options) == text.len()
}

/// The length of the segments before the first that is ill-formed or not in normal form.
///
/// Under any policy, the normal form of `text` is this prefix and then the normal form of the rest.
#[inline]
pub fn normalized_prefix(text: &[u8], options: Options) -> usize {
    match first_suspect(text, options.form) {
        first if first == text.len() => first,
        first => first_change(text, first, Options { policy: Policy::Drop, ..options }.segments()),
    }
}

#[inline]
fn first_suspect(text: &[u8], form: Form) -> usize {
    span(form.unstable(), text)
}

/// Normalizes `text`, which is stable up to `first`.
#[inline(always)]
fn rewrite(text: &[u8], first: usize, options: Options, out: &mut Writer) -> Result<(), Error> {
    let segments = options.segments();
    let mut suspects = Members::new(options.form.unstable(), text);
    let (mut written, mut floor, mut at) = (0, 0, first);
    while at < text.len() {
        let unit = utf8::decode(&text[at..]);
        let suspect = Suspect { text, segments, floor, at, end: at + unit.len };
        let Step { edit, start, end, segment_end } = match unit.value {
            Ok(c) => suspect.step(c),
            Err(_) if segments.drops_ill_formed => suspect.rework(),
            Err(why) => {
                out.push(&text[written..at]);
                out.ill_formed(options.policy, &text[at..suspect.end], why, at)?;
                (written, floor) = (suspect.end, suspect.end);
                at = suspects.next(floor);
                continue;
            }
        };
        if !matches!(edit, Edit::Leave) {
            push_start_of(&text[written..], start - written, out);
            written = end;
        }
        match edit {
            Edit::Leave => {}
            Edit::Char(c) => out.push_char(c),
            Edit::Bytes(bytes, len) => push_start_of(&bytes, len, out),
            Edit::Rework => {
                let len_before = out.len();
                rework([&text[start..end], &[], &[]], segments, out);
                if out.len() == len_before
                    && options.policy == Policy::Keep
                    && would_fuse(&text[..start], &text[end..])
                {
                    out.push(&text[start..end]);
                }
            }
        }
        floor = segment_end;
        at = suspects.next(floor);
    }
    out.push(&text[written..]);
    Ok(())
}

/// Writes the first `len` of `bytes`.
#[inline(always)]
fn push_start_of(bytes: &[u8], len: usize, out: &mut Writer) {
    out.push(&bytes[..len]);
}

#[inline(never)]
pub(super) fn rework(segment: [&[u8]; 3], segments: Segments, out: &mut Writer) {
    segments.normalized(segment).for_each(|c| out.push_char(c));
}

/// Whether ill-formed bytes at the end of `before` would take in the first byte of `after`.
#[cold]
pub(super) fn would_fuse(before: &[u8], after: &[u8]) -> bool {
    let len = utf8::decode_last(before).len;
    let mut joined = [0; 5];
    joined[..len].copy_from_slice(&before[before.len() - len..]);
    joined[len] = after.first().copied().unwrap_or(0);
    len > 0 && utf8::decode(&joined).len > len
}

/// Where the first segment that changes starts, in `text` that is stable up to `first`.
fn first_change(text: &[u8], first: usize, segments: Segments) -> usize {
    let mut suspects = Members::new(segments.form.unstable(), text);
    let (mut floor, mut at) = (0, first);
    while at < text.len() {
        let unit = utf8::decode(&text[at..]);
        let suspect = Suspect { text, segments, floor, at, end: at + unit.len };
        let step = unit.value.map_or_else(|_| suspect.rework(), |c| suspect.step(c));
        match step.edit {
            Edit::Leave => {}
            Edit::Rework if is_normal(&text[step.start..step.end], segments) => {}
            _ => return step.start,
        }
        floor = step.segment_end;
        at = suspects.next(floor);
    }
    text.len()
}

#[inline(never)]
fn is_normal(segment: &[u8], segments: Segments) -> bool {
    segments
        .normalized([segment, &[], &[]])
        .map(Ok)
        .eq(utf8::units(segment).map(|(_, unit)| unit.value))
}
