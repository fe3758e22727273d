//! Cuts the text of a dump into tokens.

use std::io::Read;

use memchr::{memchr, memmem};

use super::literal::{LONGEST_STEP, hex_pair, scan_quoted};
use super::session::Dialect;
use super::source::{Fault, Source};
use super::statement::Kind;

pub const MAX_DELIMITER: usize = 16;

/// No server has this version. MariaDB hides a command for its client behind it.
const NEVER: &[u8] = b"999999";

#[derive(Clone, Copy, PartialEq)]
pub enum Lexeme {
    Token(Kind),
    /// White space or a comment.
    Filler,
    /// `/*!50003` or the `*/` that closes it.
    Gate,
    End,
}

pub struct Lexer<R> {
    pub source: Source<R>,
    pub delimiter: Vec<u8>,
    pub dialect: Dialect,
    is_in_gate: bool,
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'@' | 0x80..)
}

impl<R: Read> Lexer<R> {
    pub fn new(source: Source<R>) -> Self {
        Self { source, delimiter: b";".into(), dialect: Dialect::default(), is_in_gate: false }
    }

    /// Adds the next lexeme to `text`. Between statements, `--` needs no space after it.
    pub fn next(&mut self, text: &mut Vec<u8>, is_between: bool) -> Result<Lexeme, Fault> {
        let ahead = self.source.ahead(MAX_DELIMITER)?;
        let (lexeme, length) = match *ahead {
            [] => return Ok(Lexeme::End),
            _ if ahead.starts_with(&self.delimiter) => {
                (Lexeme::Token(Kind::Delimiter), self.delimiter.len())
            }
            [quote @ (b'\'' | b'"' | b'`'), ..] => return self.quoted(quote, text),
            [b'#', ..] | [b'-', b'-'] | [b'-', b'-', ..=b' ', ..] => {
                return self.rest_of_line(text);
            }
            [b'-', b'-', ..] if is_between => return self.rest_of_line(text),
            [b'/', b'*', b'!', ..] | [b'/', b'*', b'M', b'!', ..] => {
                let digits_at = if ahead[2] == b'M' { 4 } else { 3 };
                if ahead[digits_at..].starts_with(NEVER) {
                    return self.comment(text);
                }
                let digits = ahead[digits_at..].iter().take(6).take_while(|b| b.is_ascii_digit());
                self.is_in_gate = true;
                (Lexeme::Gate, digits_at + digits.count())
            }
            [b'/', b'*', ..] => return self.comment(text),
            [b'*', b'/', ..] if self.is_in_gate => {
                self.is_in_gate = false;
                (Lexeme::Gate, 2)
            }
            [b' ' | b'\t'..=b'\r', ..] => (Lexeme::Filler, 1),
            [first, ..] if is_word_byte(first) => return self.word(text),
            _ => (Lexeme::Token(Kind::Sign), 1),
        };
        self.source.take(length, text);
        Ok(lexeme)
    }

    fn word(&mut self, text: &mut Vec<u8>) -> Result<Lexeme, Fault> {
        loop {
            let ahead = self.source.ahead(MAX_DELIMITER)?;
            // The delimiter may follow without a space: `END$$`.
            if !ahead.first().is_some_and(|&b| is_word_byte(b))
                || ahead.starts_with(&self.delimiter)
            {
                return Ok(Lexeme::Token(Kind::Word));
            }
            let length = self.dialect.client.map_or(1, |client| client.char_len(ahead));
            self.source.take(length, text);
        }
    }

    pub fn rest_of_line(&mut self, text: &mut Vec<u8>) -> Result<Lexeme, Fault> {
        loop {
            let ahead = self.source.ahead(1)?;
            let (end, length) = (memchr(b'\n', ahead), ahead.len());
            self.source.take(end.map_or(length, |end| end + 1), text);
            if end.is_some() || length == 0 {
                return Ok(Lexeme::Filler);
            }
        }
    }

    fn comment(&mut self, text: &mut Vec<u8>) -> Result<Lexeme, Fault> {
        let line = self.source.line();
        self.source.take(2, text);
        loop {
            let ahead = self.source.ahead(2)?;
            let (end, length) = (memmem::find(ahead, b"*/"), ahead.len());
            if length < 2 {
                return Err(Fault::cut_off(line, "inside the comment that starts here"));
            }
            self.source.take(end.map_or(length - 1, |end| end + 2), text);
            if end.is_some() {
                return Ok(Lexeme::Filler);
            }
        }
    }

    fn quoted(&mut self, quote: u8, text: &mut Vec<u8>) -> Result<Lexeme, Fault> {
        text.push(quote);
        self.read_quoted(quote, &mut Vec::new(), Some(text))?;
        Ok(Lexeme::Token(if self.dialect.is_name_quote(quote) {
            Kind::QuotedName
        } else {
            Kind::String
        }))
    }

    /// Reads from the opening quote to the closing one: what that stands for into `content`,
    /// and if wanted, all after the opening quote as it is written into `raw`.
    #[inline]
    pub fn read_quoted(
        &mut self,
        quote: u8,
        content: &mut Vec<u8>,
        mut raw: Option<&mut Vec<u8>>,
    ) -> Result<(), Fault> {
        self.source.skip(1);
        let mut first_line = None;
        loop {
            let ahead = self.source.ahead(LONGEST_STEP)?;
            let is_last = ahead.len() < LONGEST_STEP;
            let (length, is_closed) = scan_quoted(ahead, (quote, self.dialect), is_last, content);
            if !is_closed {
                let line = *first_line.get_or_insert_with(|| self.source.line());
                if is_last {
                    return Err(Fault::cut_off(line, "inside the string that starts here"));
                }
            }
            match &mut raw {
                Some(raw) => self.source.take(length, raw),
                None => self.source.skip(length),
            }
            if is_closed {
                return Ok(());
            }
        }
    }

    /// Reads `0x` and its digits, which may be many, as bytes into `content`.
    pub fn read_hex(&mut self, content: &mut Vec<u8>) -> Result<(), Fault> {
        self.source.skip(2);
        loop {
            let ahead = self.source.ahead(2)?;
            let (pairs, _) = ahead.as_chunks::<2>();
            let before = content.len();
            let digits = pairs.iter().take_while(|pair| pair.iter().all(u8::is_ascii_hexdigit));
            content.extend(digits.map(|&pair| hex_pair(pair)));
            match (content.len() - before, ahead) {
                (0, [last]) if last.is_ascii_hexdigit() => self.source.skip(1),
                (0, [next, ..]) if is_word_byte(*next) => {
                    return Err(Fault::at(self.source.line(), "malformed hexadecimal value"));
                }
                (0, _) => return Ok(()),
                (count, _) => self.source.skip(2 * count),
            }
        }
    }
}
