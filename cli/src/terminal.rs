//! Keeps control characters in names and text from reaching a terminal raw.

use std::fmt::Write as _;
use std::io::{self, Write};

use u8x::{ErrorKind, utf8};

/// Controls, line separators, and the characters that reorder what follows them.
pub fn is_unsafe(c: char) -> bool {
    matches!(c, '\0'..' ' | '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Whether `text` has no byte that starts an unsafe character. It is a quick first test.
fn is_plain(text: &str) -> bool {
    !text.bytes().fold(false, |found, byte| found | matches!(byte, ..b' ' | 0x7F | 0xC2 | 0xE2))
}

/// `bytes` on one line, with escapes for controls and for what is not UTF-8.
pub fn visible(bytes: &[u8]) -> String {
    escape(bytes, |_| false)
}

/// The same, but tabs and line ends stay. A lone CR would hide the text before it.
pub fn visible_lines(bytes: &[u8]) -> String {
    escape(bytes, |rest| matches!(rest, [b'\t' | b'\n', ..] | [b'\r', b'\n', ..]))
}

fn escape(bytes: &[u8], is_allowed: impl Fn(&[u8]) -> bool) -> String {
    if let Ok(plain) = str::from_utf8(bytes)
        && is_plain(plain)
    {
        return plain.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for (at, unit) in utf8::units(bytes) {
        // Writing to a string cannot fail.
        let _ = match unit.value {
            Ok(c) if !is_unsafe(c) || is_allowed(&bytes[at..]) => text.write_char(c),
            Ok(c) if !c.is_ascii() || matches!(c, '\t' | '\n' | '\r') => {
                write!(text, "{}", c.escape_default())
            }
            _ => bytes[at..][..unit.len].iter().try_for_each(|byte| write!(text, "\\x{byte:02X}")),
        };
    }
    text
}

/// Writes text that arrives in pieces as [`visible_lines`] would write it whole.
pub struct Screen<W: Write> {
    terminal: W,
    /// The end of the last piece, if the next may complete it.
    held: Vec<u8>,
}

impl<W: Write> Screen<W> {
    pub fn new(terminal: W) -> Self {
        Self { terminal, held: Vec::new() }
    }

    fn show(&mut self, count: usize) -> io::Result<()> {
        let text = visible_lines(self.held.drain(..count).as_slice());
        self.terminal.write_all(text.as_bytes())
    }
}

impl<W: Write> Write for Screen<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        let last = utf8::decode_last(&self.held);
        let is_open = matches!(last.value, Ok('\r') | Err(ErrorKind::Incomplete));
        self.show(self.held.len() - if is_open { last.len } else { 0 })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.show(self.held.len())?;
        self.terminal.flush()
    }
}

#[test]
fn text_looks_the_same_however_it_is_cut() {
    let text = b"\xD1\x8F\r\n\x1B[2J\xC2\x9B\ta\rb\xE2\x80\xAE\xFF\xD1";
    for size in 1..=text.len() {
        let mut screen = Screen::new(Vec::new());
        text.chunks(size).for_each(|piece| screen.write_all(piece).unwrap());
        screen.flush().unwrap();
        assert_eq!(screen.terminal, "я\r\n\\x1B[2J\\u{9b}\ta\\rb\\u{202e}\\xFF\\xD1".as_bytes());
    }
}
