//! Reads the rows of an `INSERT` one value at a time. Nearly all of a dump passes through here.

use std::io::Read;

use super::lexer::{Lexeme, Lexer};
use super::literal::{Literal, Origin, decode_hex};
use super::source::Fault;
use super::statement::Kind;

/// The longest value that is no literal.
const MAX_EXPRESSION: usize = 1 << 20;

/// Sees all the text of the rows, in order. `index` is the place of a value in its row.
pub trait RowVisitor {
    /// Brackets, commas, white space and comments.
    fn punctuation(&mut self, text: &[u8]) -> Result<(), Fault>;
    /// A number, `NULL`, `b'01'`, or a function call.
    fn expression(&mut self, index: usize, text: &[u8]) -> Result<(), Fault>;
    /// The visitor may do as it likes with `literal`, which is cleared before its next use.
    fn literal(&mut self, index: usize, literal: &mut Literal) -> Result<(), Fault>;
    fn start_row(&mut self, line: u64);
    fn end_row(&mut self) -> Result<(), Fault>;
}

struct Rows<'a, R, V> {
    lexer: &'a mut Lexer<R>,
    visitor: &'a mut V,
    literal: Literal,
    text: Vec<u8>,
}

pub fn read_rows<R: Read>(
    lexer: &mut Lexer<R>,
    width: usize,
    visitor: &mut impl RowVisitor,
) -> Result<(), Fault> {
    let mut rows = Rows { lexer, visitor, literal: Literal::default(), text: Vec::new() };
    loop {
        rows.row(width)?;
        if !rows.passes(b',')? {
            return Ok(());
        }
    }
}

impl<R: Read, V: RowVisitor> Rows<'_, R, V> {
    fn row(&mut self, width: usize) -> Result<(), Fault> {
        if !self.passes(b'(')? {
            return Err(self.fault("expected '(' to start a row"));
        }
        self.visitor.start_row(self.lexer.source.line());
        for index in 0..width {
            self.value(index)?;
            let is_last = index + 1 == width;
            if !self.passes(if is_last { b')' } else { b',' })? {
                return Err(match (self.peek()?, is_last) {
                    (b',', true) => self.fault(&format!("a row has more than {width} values")),
                    (b')', false) => self.fault(&format!("a row has fewer than {width} values")),
                    _ => self.fault("expected ',' or ')' after a value"),
                });
            }
        }
        self.visitor.end_row()
    }

    #[cold]
    fn fault(&mut self, reason: &str) -> Fault {
        Fault::at(self.lexer.source.line(), reason)
    }

    #[cold]
    fn cut_off(&mut self) -> Fault {
        Fault::cut_off(self.lexer.source.line(), "among the rows of an INSERT")
    }

    /// The next byte that is no white space and in no comment.
    #[inline]
    fn peek(&mut self) -> Result<u8, Fault> {
        loop {
            match *self.lexer.source.ahead(3)? {
                [space @ (b' ' | b'\t'..=b'\r'), ..] => {
                    self.lexer.source.skip(1);
                    self.visitor.punctuation(&[space])?;
                }
                [b'#', ..] | [b'/', b'*', ..] | [b'-', b'-', ..=b' ', ..] => {
                    self.text.clear();
                    self.lexer.next(&mut self.text, false)?;
                    self.visitor.punctuation(&self.text)?;
                }
                [next, ..] => return Ok(next),
                [] => return Err(self.cut_off()),
            }
        }
    }

    #[inline]
    fn passes(&mut self, sign: u8) -> Result<bool, Fault> {
        let is_next = self.peek()? == sign;
        if is_next {
            self.lexer.source.skip(1);
            self.visitor.punctuation(&[sign])?;
        }
        Ok(is_next)
    }

    #[inline]
    fn value(&mut self, index: usize) -> Result<(), Fault> {
        const LOOK_AHEAD: usize = 96;
        self.peek()?;
        let ahead = self.lexer.source.ahead(LOOK_AHEAD)?;
        let is_plain =
            |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-');
        let word = &ahead[..ahead.iter().take(LOOK_AHEAD).take_while(is_plain).count()];
        let after = &ahead[word.len()..];
        if matches!(after, [b',' | b')', ..]) && !word.is_empty() && !word.starts_with(b"0x") {
            let length = word.len();
            self.visitor.expression(index, word)?;
            self.lexer.source.skip(length);
            return Ok(());
        }
        let introducer = Origin::of_introducer(word);
        if introducer.is_some() {
            let length = ahead.len() - after.trim_ascii_start().len();
            self.lexer.source.skip(length);
        }
        match self.read_literal()? {
            Some(is_hex) => {
                (self.literal.origin, self.literal.is_hex) =
                    (Origin::of(introducer, is_hex), is_hex);
                self.visitor.literal(index, &mut self.literal)
            }
            None if introducer.is_some() => Err(match self.lexer.source.ahead(2)?.len() {
                ..2 => self.cut_off(),
                _ => self.fault("expected a string after the name of a charset"),
            }),
            None => self.expression(index),
        }
    }

    /// Reads a literal, if one is next, and returns whether it was in hexadecimal.
    fn read_literal(&mut self) -> Result<Option<bool>, Fault> {
        let content = &mut self.literal.bytes;
        content.clear();
        match *self.lexer.source.ahead(2)? {
            [quote @ (b'\'' | b'"'), ..] => {
                self.lexer.read_quoted(quote, content, None).map(|()| Some(false))
            }
            [b'0', b'x', ..] => self.lexer.read_hex(content).map(|()| Some(true)),
            [b'x' | b'X', b'\'', ..] => {
                self.lexer.source.skip(1);
                self.lexer.read_quoted(b'\'', content, None)?;
                let bytes = decode_hex(std::mem::take(content));
                self.literal.bytes =
                    bytes.ok_or_else(|| self.fault("malformed hexadecimal value"))?;
                Ok(Some(true))
            }
            _ => Ok(None),
        }
    }

    #[cold]
    fn expression(&mut self, index: usize) -> Result<(), Fault> {
        self.text.clear();
        let mut depth = 0_usize;
        while depth > 0 || !matches!(self.lexer.source.ahead(1)?, [b',' | b')', ..]) {
            match (self.lexer.next(&mut self.text, false)?, self.text.last()) {
                (Lexeme::End, _) => return Err(self.cut_off()),
                (Lexeme::Token(Kind::Delimiter), _) => {
                    return Err(self.fault("a row lacks its ')'"));
                }
                (Lexeme::Token(Kind::Sign), Some(b'(')) => depth += 1,
                (Lexeme::Token(Kind::Sign), Some(b')')) => depth -= 1,
                _ if self.text.len() > MAX_EXPRESSION => break,
                _ => {}
            }
        }
        if self.text.is_empty() || self.text.len() > MAX_EXPRESSION || !self.text.is_ascii() {
            return Err(self.fault("expected a string, a number or NULL"));
        }
        self.visitor.expression(index, &self.text)
    }
}
