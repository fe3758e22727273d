//! Undoes the encoding to UTF-8 of bytes that were taken for a single-byte charset.
//!
//! "Ã©" is "é" under one *layer*: its characters stand for the bytes C3 A9, which are UTF-8 again.

use crate::charset::{Charset, legacy};
use crate::validate::validate;
use crate::{Writer, utf8};

/// The most layers that are undone. Each doubles the length, so columns rarely fit more.
pub(super) const MAX_LAYERS: usize = 5;

/// The byte that was read as `c`. Readers pass an undefined byte on as the control of its number.
#[inline]
fn byte_of(c: char, taken_for: Charset) -> Option<u8> {
    taken_for.encode_char(c).or_else(|| byte_of_control(c))
}

fn byte_of_control(c: char) -> Option<u8> {
    u8::try_from(c).ok().filter(|&byte| byte < 0xA0)
}

/// The UTF-8 character that one layer is gathering.
#[derive(Clone, Copy, Default)]
struct Layer {
    bytes: [u8; 4],
    len: usize,
}

impl Layer {
    /// The next character once it is whole; `Err` if the bytes are not UTF-8.
    #[inline]
    fn push(&mut self, c: char, taken_for: Charset) -> Result<Option<char>, ()> {
        if self.len == 0 && c.is_ascii() {
            return Ok(Some(c));
        }
        // The server turns 98, the only byte that Windows-1251 lacks, into '?': "И" is "Р?".
        let is_lost = c == '?' && taken_for == Charset::Cp1251;
        self.bytes[self.len] = if is_lost { 0x98 } else { byte_of(c, taken_for).ok_or(())? };
        self.len += 1;
        if self.len < self.bytes[0].leading_ones().min(4) as usize {
            return Ok(None);
        }
        let unit = utf8::decode(&self.bytes[..core::mem::take(&mut self.len)]);
        unit.value.map(Some).map_err(drop)
    }
}

/// Passes `take` each character of `text` without `layers` layers. False if it has not so many.
fn each_peeled(
    text: &[u8],
    (taken_for, layers): (Charset, usize),
    mut take: impl FnMut(char) -> Option<()>,
) -> bool {
    let layers = &mut [Layer::default(); MAX_LAYERS][..layers];
    let mut pass = |c: char| {
        let mut c = c;
        for layer in layers.iter_mut() {
            let Some(whole) = layer.push(c, taken_for).ok()? else { return Some(()) };
            c = whole;
        }
        take(c)
    };
    let fits = utf8::units(text).all(|(_, unit)| unit.value.ok().and_then(&mut pass).is_some());
    fits && layers.iter().all(|layer| layer.len == 0)
}

/// Writes `text` without `layers` layers; or nothing, if it has not so many.
pub(super) fn peel(text: &[u8], taken_for: Charset, layers: usize, out: &mut Writer) -> bool {
    // The usual case, on vectors. It needs room, to check what it has written.
    let by_kernels = |out: &mut Writer| {
        let start = out.len();
        taken_for.page().is_some_and(|page| legacy::encode_or(text, page, byte_of_control, out))
            && out.is_complete()
            && validate(&out.written()[start..]).is_ok()
    };
    let by_character = |out: &mut Writer| {
        each_peeled(text, (taken_for, layers), |c| {
            out.push_char(c);
            Some(())
        })
    };
    layers == 1 && write_all_or_nothing(out, by_kernels) || write_all_or_nothing(out, by_character)
}

/// As [`peel`], but goes on to the bytes that the characters under those layers stand for.
pub(super) fn peel_to_bytes(
    text: &[u8],
    (taken_for, layers): (Charset, usize),
    mut take: impl FnMut(u8),
) -> bool {
    each_peeled(text, (taken_for, layers), |c| byte_of(c, taken_for).map(&mut take))
}

/// How many layers can be taken off `text`, which is not ASCII.
pub(super) fn count_layers(text: &[u8], taken_for: Charset) -> usize {
    (1..=MAX_LAYERS).take_while(|&layers| has_layers(text, taken_for, layers)).count()
}

pub(super) fn has_layers(text: &[u8], taken_for: Charset, layers: usize) -> bool {
    each_peeled(text, (taken_for, layers), |_| Some(()))
}

/// If `text` has a layer but stops inside its last character, what comes before that.
pub(super) fn before_cut_character(text: &[u8], taken_for: Charset) -> Option<&[u8]> {
    let mut rest = text;
    for present in 1..=3 {
        let last = utf8::decode_last(rest);
        rest = &rest[..rest.len() - last.len];
        match byte_of(last.value.ok()?, taken_for)? {
            0x80..0xC0 => {}
            lead @ 0xC2..=0xF4 if present < lead.leading_ones() && !rest.is_ascii() => {
                return Some(rest).filter(|rest| count_layers(rest, taken_for) > 0);
            }
            _ => break,
        }
    }
    None
}

/// Keeps the start of `text` without `layers` layers, from near its first character beyond ASCII.
pub(super) fn peel_start<'a>(
    text: &[u8],
    (taken_for, layers): (Charset, usize),
    room: &'a mut [u8],
) -> &'a [u8] {
    let mut out = Writer::new(room);
    let first = text.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    each_peeled(&text[first.saturating_sub(16)..], (taken_for, layers), |c| {
        out.push_char(c);
        out.is_complete().then_some(())
    });
    let length = utf8::complete_len(out.written());
    &room[..length]
}

pub(super) fn write_all_or_nothing(
    out: &mut Writer,
    write: impl FnOnce(&mut Writer) -> bool,
) -> bool {
    let start = out.len();
    let is_whole = write(out);
    if !is_whole {
        out.truncate(start);
    }
    is_whole
}
