//! From UTF-8 to an East Asian charset.
//!
//! Runs go through `encoding_rs` whole. Where it stops, a character may have another spelling:
//! macOS writes `が` as `か` and U+3099, and `한` as three jamo.

use encoding_rs::EncoderResult;

use super::iso2022::SHIFT_CONTROLS;
use super::table_of;
use crate::charset::Charset::{self, EucJp, Gb18030, Iso2022Jp, ShiftJis};
use crate::charset::Lacking;
use crate::charset::cluster::may_join_previous;
use crate::charset::shift::Shift;
use crate::normalize::{Form, compose, decompose_char};
use crate::{Error, ErrorKind, Policy, Writer, utf8};

/// The most input that is checked and encoded at a time.
const RUN: usize = 256;

/// Characters of JIS X 0208 as its own table and iconv name them, and as Windows and browsers do.
const JIS_TWINS: [(char, char); 7] =
    [('〜', '～'), ('‖', '∥'), ('−', '－'), ('—', '―'), ('¢', '￠'), ('£', '￡'), ('¬', '￢')];

/// Written as `\` and `~`, which Japanese fonts show so.
const JIS_ROMAN: [char; 2] = ['¥', '‾'];

/// One character, encoded.
#[derive(Clone, Copy)]
struct Code {
    shift: Shift,
    bytes: [u8; 4],
    len: usize,
}

impl Code {
    const QUESTION_MARK: Self = Self { shift: Shift::Ascii, bytes: [b'?'; 4], len: 1 };

    fn of(c: char, to: Charset) -> Option<Self> {
        if let Ok(byte @ b' '..=b'~') = u8::try_from(c) {
            return Some(Self { bytes: [byte; 4], ..Self::QUESTION_MARK });
        }
        // `encoding_rs` would search its tables through for these marks and alphabets.
        if to != Gb18030 && matches!(c, '\u{300}'..'\u{391}' | '\u{452}'..'\u{1E3F}') {
            return None;
        }
        let twin = JIS_TWINS.iter().find(|twin| twin.0 == c && is_japanese(to));
        let mut code = Self::QUESTION_MARK;
        let result;
        (result, _, code.len) = table_of(to).new_encoder().encode_from_utf8_without_replacement(
            twin.map_or(c, |twin| twin.1).encode_utf8(&mut [0; 4]),
            &mut code.bytes,
            true,
        );
        if result != EncoderResult::InputEmpty {
            return None;
        }
        match code.bytes[..code.len] {
            _ if to != Iso2022Jp => Some(code),
            [_] if JIS_ROMAN.contains(&c) => Some(Self { shift: Shift::Roman, ..code }),
            [byte] if !SHIFT_CONTROLS.contains(&byte) => Some(code),
            [0xA1..=0xFE, _] => {
                Some(Self { shift: Shift::Kanji, bytes: code.bytes.map(|b| b & 0x7F), ..code })
            }
            _ => None,
        }
    }

    /// Writes it after output that is in `shift`.
    fn write(self, shift: &mut Shift, out: &mut Writer) {
        if core::mem::replace(shift, self.shift) != self.shift {
            out.push(shift.escape());
        }
        out.push(&self.bytes[..self.len]);
    }

    /// The code of what `c` is canonically equivalent to: U+2126 OHM SIGN is `Ω`.
    fn of_equivalent(c: char, to: Charset) -> Option<Self> {
        let (mut composed, mut is_first) = (None, true);
        decompose_char(c, Form::Nfd, |part| {
            composed = if is_first { Some(part) } else { composed.and_then(|c| compose(c, part)) };
            is_first = false;
        });
        Self::of(composed.filter(|&composed| composed != c)?, to)
    }
}

/// The bytes of `c` in a charset without shifts, and their number.
pub(crate) fn bytes_of(c: char, charset: Charset) -> Option<([u8; 4], usize)> {
    Code::of(c, charset).map(|code| (code.bytes, code.len))
}

fn is_japanese(charset: Charset) -> bool {
    matches!(charset, ShiftJis | EucJp | Iso2022Jp)
}

/// Converts `text` after output that is in `shift`, and returns the shift in which it ends.
pub(in crate::charset) fn encode(
    mut shift: Shift,
    text: &[u8],
    to: Charset,
    policy: Policy,
    lacking: Lacking,
    out: &mut Writer,
) -> Result<Shift, Error> {
    // Lacking characters come together, so the runs after one start short.
    let (mut at, mut reach) = (0, RUN);
    while at < text.len() {
        if to != Iso2022Jp && reach > 0 {
            at += encode_run(&text[at..text.len().min(at + reach)], to, out);
        }
        let unit = utf8::decode(&text[at..]);
        let start = at;
        at += unit.len;
        let Some(c) = policy.char_for(unit.value, start)? else { continue };
        if let Some(code) = take_in_marks(c, text, &mut at, to, policy) {
            code.write(&mut shift, out);
            reach = RUN.min(4 * reach + 16);
            continue;
        }
        reach = 0;
        let has = |c| Code::of(c, to).is_some();
        let write = |c| Code::of(c, to).unwrap_or(Code::QUESTION_MARK).write(&mut shift, out);
        if let Some(after) = lacking.stand_in((text, start), policy, has, write) {
            at = after;
        } else if policy.leaves_trace(ErrorKind::Unmappable.at(start))? {
            Code::QUESTION_MARK.write(&mut shift, out);
        }
    }
    Ok(shift)
}

/// Converts some characters that the charset has, and returns their length. It leaves out the
/// last one, which may yet combine with the next.
fn encode_run(text: &[u8], to: Charset, out: &mut Writer) -> usize {
    let run = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let mut room = [0; 2 * RUN + 4];
    let (result, read, written) =
        table_of(to).new_encoder().encode_from_utf8_without_replacement(run, &mut room, true);
    let lacking = if let EncoderResult::Unmappable(c) = result { c.len_utf8() } else { 0 };
    let Some((offset, last)) = run[..read - lacking].char_indices().next_back() else { return 0 };
    out.push(&room[..written - Code::of(last, to).map_or(0, |code| code.len)]);
    offset
}

/// The code of `c`, composed with as much of `text` from `at` on as the charset needs it to be.
fn take_in_marks(
    mut c: char,
    text: &[u8],
    at: &mut usize,
    to: Charset,
    policy: Policy,
) -> Option<Code> {
    let mut code = Code::of(c, to).or_else(|| Code::of_equivalent(c, to));
    let start = *at;
    for (offset, unit) in utf8::units(&text[start..]) {
        let Some(next) = policy.seen(unit) else { continue };
        let is_needed = may_join_previous(next) && (code.is_none() || Code::of(next, to).is_none());
        let Some(composite) = is_needed.then(|| compose(c, next)).flatten() else { break };
        c = composite;
        if let Some(found) = Code::of(c, to) {
            (code, *at) = (Some(found), start + offset + unit.len);
        }
    }
    code
}

/// Whether `text` would come back unchanged from the charset.
pub(in crate::charset) fn holds_exactly(text: &[u8], to: Charset, policy: Policy) -> bool {
    let is_renamed = |c| JIS_ROMAN.contains(&c) || JIS_TWINS.iter().any(|twin| twin.0 == c);
    let mut chars = utf8::units(text).filter_map(|(_, unit)| policy.seen(unit));
    chars.all(|c| Code::of(c, to).is_some() && !(is_japanese(to) && is_renamed(c)))
}
