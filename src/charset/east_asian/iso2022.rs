//! Reads ISO-2022-JP (RFC 1468).
//!
//! Browsers refuse two escape sequences in a row, and a line end among two-byte characters. Joined
//! and folded mail has both, so they are read here as iconv reads them.

use super::decode::decode_to_fault;
use crate::charset::Charset;
use crate::charset::shift::Shift;
use crate::{Error, ErrorKind, Policy, Writer};

const ESCAPE: u8 = 0x1B;

/// Shift out and shift in belong to other forms of ISO 2022.
pub(super) const SHIFT_CONTROLS: [u8; 3] = [ESCAPE, 0x0E, 0x0F];

enum Token {
    Escape(Shift),
    Char(char),
    /// A character of JIS X 0208, as EUC-JP writes it.
    Pair([u8; 2]),
    Fault(ErrorKind),
}

/// The token that `text` starts with, and its length.
fn first_token(shift: Shift, text: &[u8]) -> Option<(Token, usize)> {
    let single = |c| (Token::Char(c), 1);
    Some(match (shift, text) {
        (_, []) => return None,
        (_, [ESCAPE, b'(', b'B', ..]) => (Token::Escape(Shift::Ascii), 3),
        (_, [ESCAPE, b'(', b'J', ..]) => (Token::Escape(Shift::Roman), 3),
        (_, [ESCAPE, b'(', b'I', ..]) => (Token::Escape(Shift::Katakana), 3),
        (_, [ESCAPE, b'$', b'@' | b'B', ..]) => (Token::Escape(Shift::Kanji), 3),
        (_, [ESCAPE] | [ESCAPE, b'(' | b'$']) | (Shift::Kanji, [b'!'..=b'~']) => {
            (Token::Fault(ErrorKind::Incomplete), 1)
        }
        (Shift::Kanji, &[row @ b'!'..=b'~', cell @ b'!'..=b'~', ..]) => {
            (Token::Pair([row | 0x80, cell | 0x80]), 2)
        }
        (Shift::Katakana, &[byte @ b'!'..=b'_', ..]) => {
            single(char::from_u32(u32::from('｡') + u32::from(byte - b'!'))?)
        }
        (Shift::Roman, [b'\\', ..]) => single('¥'),
        (Shift::Roman, [b'~', ..]) => single('‾'),
        (Shift::Ascii | Shift::Roman, &[byte @ b'!'..=b'~', ..]) => single(byte.into()),
        (_, &[byte @ (..=b' ' | 0x7F), ..]) if !SHIFT_CONTROLS.contains(&byte) => {
            single(byte.into())
        }
        _ => (Token::Fault(ErrorKind::UndefinedByte), 1),
    })
}

pub(super) fn decode(
    mut shift: Shift,
    text: &[u8],
    policy: Policy,
    out: &mut Writer,
) -> Result<Shift, Error> {
    let mut at = 0;
    while let Some((token, len)) = first_token(shift, &text[at..]) {
        let mut fault = None;
        match token {
            Token::Escape(next) => shift = next,
            Token::Char(c) => out.push_char(c),
            Token::Pair(pair) => {
                let mut room = [0; 32];
                let mut decoded = Writer::new(&mut room);
                fault = decode_to_fault(&pair, Charset::EucJp, &mut decoded).err().map(|e| e.0);
                out.push(decoded.written());
            }
            Token::Fault(why) => fault = Some(why),
        }
        if let Some(why) = fault
            && let Some(c) = policy.char_for(Err(why), at)?
        {
            out.push_char(c);
        }
        at += len;
    }
    Ok(shift)
}

/// The length of `text` without a last token that more bytes could complete.
pub(super) fn complete_len(mut shift: Shift, text: &[u8]) -> usize {
    let mut at = 0;
    while let Some((token, len)) = first_token(shift, &text[at..]) {
        match token {
            Token::Fault(ErrorKind::Incomplete) => break,
            Token::Escape(next) => shift = next,
            _ => {}
        }
        at += len;
    }
    at
}
