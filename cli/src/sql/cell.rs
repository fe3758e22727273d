//! Writes the literal for one value of a column.

use std::io::{self, Write};

use u8x::column::ServerCharset;
use u8x::validate::validate;

use super::decision::Decision;
use super::dump::{Dialect, Literal, Origin, write_hex, write_quoted};
use super::stored::{Form, Restorer, may_lose_bytes, with_lost_bytes};
use super::tally::Tally;
use super::value::{Converter, pieces};

/// Binary values are written in hexadecimal, so that the dump is valid UTF-8. Past this length
/// they stay raw: twice as much might no longer fit the server's `max_allowed_packet`.
const MAX_HEX: usize = 1 << 20;

/// Where a value is, and what is known of its column.
pub struct Cell<'a> {
    pub decision: &'a Decision,
    pub tally: &'a mut Tally,
    pub is_binary_column: bool,
    pub dialect: Dialect,
    pub line: u64,
}

#[derive(Default)]
pub struct CellWriter {
    restorer: Restorer,
    converter: Converter,
}

impl CellWriter {
    /// `see` gets the value as it comes out, or the start of a long one. A value that cannot be
    /// converted is tallied as a problem, and then nothing that is written counts.
    pub fn write(
        &mut self,
        literal: &mut Literal,
        cell: Cell,
        see: impl FnOnce(&[u8]),
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Cell { decision, tally, is_binary_column, dialect, line } = cell;
        let charset = literal.origin.charset(dialect);
        let form = self.restorer.restore(&mut literal.bytes, charset, decision.declared);
        if decision.reading().has_utf8()
            && may_lose_bytes(charset, decision.declared)
            && let Some((whole, _)) = with_lost_bytes(&literal.bytes)
        {
            literal.bytes = whole;
        }
        let mut pieces = pieces(&literal.bytes, form, decision);
        let first = pieces.as_mut().and_then(Iterator::next).unwrap_or(&literal.bytes);
        let value = match self.converter.convert(first, form, decision) {
            Ok(value) => value,
            Err(why) => {
                tally.add_unreadable(why, first, line);
                return Ok(());
            }
        };
        tally.add(&value, line);
        see(value.text);
        if let Some(rest) = pieces {
            let first = value.text.to_vec();
            return self.write_long(
                first,
                rest,
                Cell { decision, tally, is_binary_column, dialect, line },
                out,
            );
        }
        if is_binary_column {
            return write_bytes(value.text, literal, dialect, out);
        }
        if !decision.reading().has_binary() && validate(value.text).is_err() {
            tally.add_partly_binary(value.text, line);
        }
        write_quoted([value.text], dialect, out)
    }

    fn write_long<'a>(
        &mut self,
        first: Vec<u8>,
        rest: impl Iterator<Item = &'a [u8]>,
        Cell { decision, tally, dialect, line, .. }: Cell,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let rest = rest.map_while(|piece| {
            let converted = self.converter.convert(piece, Form::Stored, decision);
            converted
                .map(|it| it.text.to_vec())
                .map_err(|why| tally.add_unreadable(why, piece, line))
                .ok()
        });
        let (mut bytes, mut characters) = (0, 0);
        let measure = |text: &Vec<u8>| {
            (bytes, characters) = (bytes + text.len(), characters + u8x::slice::length(text))
        };
        write_quoted([first].into_iter().chain(rest).inspect(measure), dialect, out)?;
        tally.measure(bytes, characters);
        Ok(())
    }
}

/// Writes `bytes` for a column that takes them as they are, as far as can be in the way of `old`.
pub fn write_bytes(
    bytes: &[u8],
    old: &Literal,
    dialect: Dialect,
    out: &mut impl Write,
) -> io::Result<()> {
    let is_utf8 = validate(bytes).is_ok();
    if old.is_hex || !is_utf8 && bytes.len() <= MAX_HEX {
        return write_hex(bytes, out);
    }
    if !is_utf8 || old.origin == Origin::Introduced(ServerCharset::BINARY) {
        out.write_all(b"_binary ")?;
    }
    write_quoted([bytes], dialect, out)
}
