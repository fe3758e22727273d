//! From an East Asian charset to UTF-8.

use core::ops::Range;

use encoding_rs::DecoderResult;

use super::{iso2022, table_of};
use crate::charset::Charset;
use crate::charset::shift::Shift;
use crate::{Error, ErrorKind, Policy, Writer};

/// Enough output for the decoder to get on with any character.
const ROOM: usize = 16;

/// No byte below this one is ever part of a longer character.
const LEAST_TRAIL_BYTE: u8 = b'0';

/// Converts `text`, which starts in `shift`, and returns the shift in which it ends.
pub(in crate::charset) fn decode(
    shift: Shift,
    text: &[u8],
    from: Charset,
    policy: Policy,
    out: &mut Writer,
) -> Result<Shift, Error> {
    if from == Charset::Iso2022Jp {
        return iso2022::decode(shift, text, policy, out);
    }
    let mut at = 0;
    while let Err((why, fault)) = decode_to_fault(&text[at..], from, out) {
        // Half a character kept among UTF-8 could fuse with the next fault, so none is kept.
        if let Some(c) = policy.char_for(Err(why), at + fault.start)? {
            out.push_char(c);
        }
        at += fault.end;
    }
    Ok(shift)
}

/// Converts all of `text`, or what comes before the first fault.
pub(super) fn decode_to_fault(
    text: &[u8],
    from: Charset,
    out: &mut Writer,
) -> Result<(), (ErrorKind, Range<usize>)> {
    let mut decoder = table_of(from).new_decoder_without_bom_handling();
    let (mut at, mut has_ended) = (0, false);
    loop {
        let mut result = DecoderResult::OutputFull;
        out.fill(ROOM, |room| {
            let (read, written);
            (result, read, written) =
                decoder.decode_to_utf8_without_replacement(&text[at..], room, has_ended);
            at += read;
            written
        });
        match result {
            DecoderResult::OutputFull => {}
            DecoderResult::InputEmpty if has_ended => return Ok(()),
            // The end is announced apart, to tell a cut-off character from an undefined one.
            DecoderResult::InputEmpty => has_ended = true,
            DecoderResult::Malformed(len, read_ahead) => {
                let why = if has_ended { ErrorKind::Incomplete } else { ErrorKind::UndefinedByte };
                let end = at - usize::from(read_ahead);
                return Err((why, end - usize::from(len)..end));
            }
        }
    }
}

/// The length of `text` without a last character that more bytes could complete.
pub(in crate::charset) fn complete_len(shift: Shift, text: &[u8], charset: Charset) -> usize {
    if charset == Charset::Iso2022Jp {
        return iso2022::complete_len(shift, text);
    }
    let mut at = text.iter().rposition(|&byte| byte < LEAST_TRAIL_BYTE).unwrap_or(0);
    loop {
        match decode_to_fault(&text[at..], charset, &mut Writer::new(&mut [])) {
            Ok(()) => return text.len(),
            Err((ErrorKind::Incomplete, fault)) => return at + fault.start,
            Err((_, fault)) => at += fault.end,
        }
    }
}
