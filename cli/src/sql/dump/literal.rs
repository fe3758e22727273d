//! String and hexadecimal literals: what they stand for, and how to write one.

use std::io::{self, Write};

use memchr::memchr2;
use u8x::column::ServerCharset;

use super::session::Dialect;

/// The charset in which the server takes a literal to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// That of `SET NAMES`.
    #[default]
    Client,
    /// None: it is in hexadecimal, and stored as it is.
    Bytes,
    /// The one before it, as in `_binary 'abc'`.
    Introduced(ServerCharset),
}

impl Origin {
    pub(super) fn of_introducer(word: &[u8]) -> Option<Self> {
        let name = if word.eq_ignore_ascii_case(b"N") { b"utf8" } else { word.strip_prefix(b"_")? };
        ServerCharset::from_name(name).map(Self::Introduced)
    }

    pub(super) fn of(introducer: Option<Self>, is_hex: bool) -> Self {
        introducer.unwrap_or(if is_hex { Self::Bytes } else { Self::Client })
    }

    /// `None` if the dump does not say.
    pub fn charset(self, dialect: Dialect) -> Option<ServerCharset> {
        match self {
            Self::Client => dialect.client,
            Self::Bytes => Some(ServerCharset::BINARY),
            Self::Introduced(charset) => Some(charset),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Literal {
    /// Without quotes and escapes.
    pub bytes: Vec<u8>,
    pub origin: Origin,
    pub is_hex: bool,
}

/// The most bytes that one step through quoted text looks at.
pub(super) const LONGEST_STEP: usize = 4;

/// Goes through `text`, which is inside `quote`, and adds what it stands for to `content`.
///
/// Returns how far it came, and whether that was past the closing quote. Unless `text` is the
/// last there is, it stops short of the end, where an escape or a character may be incomplete.
pub(super) fn scan_quoted(
    text: &[u8],
    (quote, dialect): (u8, Dialect),
    is_last: bool,
    content: &mut Vec<u8>,
) -> (usize, bool) {
    let escape = if dialect.has_escapes_in(quote) { b'\\' } else { quote };
    let multibyte = dialect.client.filter(|_| dialect.has_ascii_trail_bytes());
    let end = if is_last { text.len() } else { text.len().saturating_sub(LONGEST_STEP - 1) };
    let mut at = 0;
    while at < end {
        let start = at;
        match multibyte {
            None => at += memchr2(quote, escape, &text[at..end]).unwrap_or(end - at),
            Some(charset) => {
                while at < end && text[at] != quote && text[at] != escape {
                    at += charset.char_len(&text[at..]);
                }
            }
        }
        content.extend_from_slice(&text[start..at]);
        match text[at..] {
            _ if at >= end => break,
            [first, second, ..] if first == quote && second == quote => content.push(quote),
            [first, ..] if first == quote => return (at + 1, true),
            [_, pattern @ (b'%' | b'_'), ..] => content.extend([b'\\', pattern]),
            [_, escaped, ..] => content.push(unescape(escaped)),
            _ => return (text.len(), false),
        }
        at += 2;
    }
    (at, false)
}

fn unescape(byte: u8) -> u8 {
    match byte {
        b'0' => 0,
        b'b' => 8,
        b't' => b'\t',
        b'n' => b'\n',
        b'r' => b'\r',
        b'Z' => 0x1A,
        other => other,
    }
}

/// What a whole token in quotes stands for.
pub(super) fn unquote(token: &[u8], dialect: Dialect) -> Vec<u8> {
    let mut content = Vec::with_capacity(token.len());
    if let [quote, rest @ ..] = token {
        scan_quoted(rest, (*quote, dialect), true, &mut content);
    }
    content
}

/// Turns digits into bytes in place. An odd number of them starts with half a byte.
pub(super) fn decode_hex(mut digits: Vec<u8>) -> Option<Vec<u8>> {
    if digits.len() % 2 == 1 {
        digits.insert(0, b'0');
    }
    if !digits.iter().fold(true, |all, digit| all & digit.is_ascii_hexdigit()) {
        return None;
    }
    let length = digits.len() / 2;
    for at in 0..length {
        digits[at] = hex_pair([digits[2 * at], digits[2 * at + 1]]);
    }
    digits.truncate(length);
    Some(digits)
}

#[inline]
pub(super) fn hex_pair(digits: [u8; 2]) -> u8 {
    let [high, low] = digits.map(|digit| (digit & 15) + 9 * (digit >> 6));
    high << 4 | low
}

pub fn write_hex(bytes: &[u8], out: &mut impl Write) -> io::Result<()> {
    let digit = |value: u8| value + if value < 10 { b'0' } else { b'A' - 10 };
    out.write_all(if bytes.is_empty() { b"''" } else { b"0x" })?;
    let mut digits = [[0; 2]; 256];
    bytes.chunks(digits.len()).try_for_each(|chunk| {
        for (pair, byte) in digits.iter_mut().zip(chunk) {
            *pair = [digit(byte >> 4), digit(byte & 15)];
        }
        out.write_all(digits[..chunk.len()].as_flattened())
    })
}

/// Writes `parts` as one string for a `utf8mb4` client, with the escapes that mysqldump uses.
pub fn write_quoted<W: Write>(
    parts: impl IntoIterator<Item = impl AsRef<[u8]>>,
    dialect: Dialect,
    out: &mut W,
) -> io::Result<()> {
    out.write_all(b"'")?;
    for part in parts {
        let mut rest = part.as_ref();
        while let Some(at) = find_special(rest) {
            out.write_all(&rest[..at])?;
            match (rest[at], dialect.has_escapes_in(b'\'')) {
                (b'\'', false) => out.write_all(b"''"),
                (byte, false) => out.write_all(&[byte]),
                (0, _) => out.write_all(b"\\0"),
                (b'\n', _) => out.write_all(b"\\n"),
                (b'\r', _) => out.write_all(b"\\r"),
                (0x1A, _) => out.write_all(b"\\Z"),
                (byte, _) => out.write_all(&[b'\\', byte]),
            }?;
            rest = &rest[at + 1..];
        }
        out.write_all(rest)?;
    }
    out.write_all(b"'")
}

#[inline]
fn find_special(text: &[u8]) -> Option<usize> {
    const BLOCK: usize = 16;
    let is_special = |byte: &u8| matches!(byte, 0 | b'\n' | b'\r' | 0x1A | b'"' | b'\'' | b'\\');
    // Arithmetic without branches, so that a block becomes a few vector instructions.
    let may_have_one = |block: &[u8; BLOCK]| {
        let is_near = |byte: u8| {
            u8::from(byte <= 0x1A)
                | u8::from(byte == b'"')
                | u8::from(byte == b'\'')
                | u8::from(byte == b'\\')
        };
        u128::from_ne_bytes(block.map(is_near)) != 0
    };
    let (blocks, rest) = text.as_chunks();
    let mut doubtful = blocks.iter().enumerate().filter(|(_, block)| may_have_one(block));
    doubtful
        .find_map(|(number, block)| Some(number * BLOCK + block.iter().position(is_special)?))
        .or_else(|| Some(blocks.len() * BLOCK + rest.iter().position(is_special)?))
}
