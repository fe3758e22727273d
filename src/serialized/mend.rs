//! Recounts the lengths that a conversion or a search-and-replace left stale.
//!
//! Without its length a string can only end at a *joint*: a `";` after which the bytes read as
//! serialized data up to the next string, or to the end. In `s:1:"да";нет";i:5;s:1:"x";` the first
//! `";` is no joint and the second is. Two things can mislead: a text may hold a joint, and a stale
//! length may land on a later one. So the data is read in two ways, by joints alone and by the
//! lengths that land on a joint, and the counts of its arrays decide between them.

use super::limits::MAX_LAYERS;
use super::parser::{Field, Form, Parser, Role, is_well_formed};
use super::token::{Cursor, Head, VALUE_TAGS};
use crate::{Error, ErrorKind, Writer};

const CLOSE: &[u8] = b"\";";

/// This much serialized data after a `";` makes a joint too. It keeps the time linear.
const LOOK_AHEAD: usize = 320;

/// What settles the end of a string whose length lands on a joint that is not its first.
#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Joints,
    Lengths,
}

/// What a joint may close.
#[derive(Clone, Copy)]
struct Around {
    /// The serialized strings that are open.
    strings: usize,
    /// The innermost of them cannot end before this many tokens.
    tokens_due: usize,
}

/// One way through the data.
struct Reading<'a> {
    data: &'a [u8],
    trust: Trust,
    is_session: bool,
    /// How many serialized strings are around the data.
    layer: usize,
    /// The bytes that may still be spent on strings that only start like serialized data.
    allowance: Option<usize>,
    /// The first length that is wrong.
    stale: Option<usize>,
    /// The first length that lands on a joint, and is wrong all the same.
    overruled: Option<usize>,
}

impl<'a> Reading<'a> {
    fn new(data: &'a [u8], parser: &Parser, trust: Trust, layer: usize) -> Self {
        let (is_session, allowance) = (parser.form == Form::Session, Some(data.len() + LOOK_AHEAD));
        Self { data, trust, is_session, layer, allowance, stale: None, overruled: None }
    }

    /// Reads all that `parser` has, which is `depth` strings into the data.
    fn walk(&mut self, parser: &mut Parser, depth: usize) -> Result<(), Error> {
        while let Some(field) = parser.open_field()? {
            self.close(parser, &field, depth)?;
        }
        Ok(())
    }

    /// Finds the end of `field`, and takes `parser` past it.
    fn close(&mut self, parser: &mut Parser, field: &Field, depth: usize) -> Result<usize, Error> {
        let (start, stated) = (field.content.start, field.content.end);
        let around = Around { strings: depth, tokens_due: parser.tokens_due() };
        let fits = self.is_joint(stated, around);
        let mut rest = start..self.data.len();
        let end = match field.role {
            Role::Variable => Some(stated),
            _ if fits && self.trust == Trust::Lengths => Some(stated),
            Role::ClassName => rest.find(|&at| self.data[at] == b'"'),
            Role::Key => rest.find(|&at| self.is_joint(at, around)),
            Role::Value => (self.end_of_embedded(parser, start, around)?)
                .or_else(|| rest.find(|&at| self.is_joint(at, around))),
        };
        let end = end.ok_or(ErrorKind::Syntax.at(self.data.len()))?;
        // Data inside a string has its own readings weighed when its turn comes.
        if end != stated && depth == 0 {
            self.stale.get_or_insert(field.start);
            self.overruled = self.overruled.or(fits.then_some(field.start));
        }
        parser.close_field(field, end).map(|()| end)
    }

    /// The end of the string at `start`, if it is serialized data: the joints in that are its own.
    fn end_of_embedded(
        &mut self,
        parser: &mut Parser,
        start: usize,
        around: Around,
    ) -> Result<Option<usize>, Error> {
        if self.layer + around.strings >= MAX_LAYERS {
            return Ok(None);
        }
        let mut inner = parser.embedded(start);
        let reached = match self.walk(&mut inner, around.strings + 1) {
            Ok(()) if self.is_joint(inner.offset(), around) => return Ok(Some(inner.offset())),
            Ok(()) => inner.offset(),
            Err(error) if error.kind == ErrorKind::TooDeep => return Err(error),
            Err(error) => error.offset.max(inner.offset()),
        };
        self.allowance = self.allowance.and_then(|left| left.checked_sub(reached - start));
        self.allowance.map(|_| None).ok_or(ErrorKind::Syntax.at(start))
    }

    #[inline]
    fn is_joint(&self, at: usize, around: Around) -> bool {
        self.data.get(at..).is_some_and(|rest| {
            rest.starts_with(CLOSE) && self.goes_on(&rest[..rest.len().min(LOOK_AHEAD)], around)
        })
    }

    /// Whether `window`, after its `";`, holds only tokens up to a string or its own end.
    fn goes_on(&self, window: &[u8], mut around: Around) -> bool {
        let mut cursor = Cursor { data: window, at: CLOSE.len() };
        loop {
            cursor.skip_line_ends();
            if around.strings > 0 && around.tokens_due == 0 && cursor.take(CLOSE) {
                around.strings -= 1;
                continue;
            }
            if cursor.take(b"}") {
                around.tokens_due = around.tokens_due.saturating_sub(1);
                continue;
            }
            // The last one must be a brace.
            around.tokens_due -= usize::from(around.tokens_due > 1);
            if self.is_session && around.strings == 0 {
                cursor.variable_name();
            }
            match cursor.head(VALUE_TAGS) {
                Ok(Head::Quoted { .. }) => return true,
                Ok(_) => {}
                Err(_) => return cursor.rest().is_empty(),
            }
        }
    }
}

/// The one reading that fits `data`.
fn choose(data: &[u8], counters: &mut [u32], layer: usize) -> Result<Trust, Error> {
    if is_well_formed(data, counters)? {
        return Ok(Trust::Lengths);
    }
    let mut read = |trust| {
        let mut parser = Parser::new(data, counters);
        let mut reading = Reading::new(data, &parser, trust, layer);
        match (reading.walk(&mut parser, 0), reading.stale) {
            // Some stale string holds a joint, and nothing tells which.
            (Err(_), Some(stale)) if parser.has_surplus() => Err(ErrorKind::Ambiguous.at(stale)),
            (result, _) => result.map(|()| reading.overruled),
        }
    };
    match read(Trust::Joints) {
        Ok(Some(overruled)) if read(Trust::Lengths).is_ok() => {
            Err(ErrorKind::Ambiguous.at(overruled))
        }
        Ok(_) => Ok(Trust::Joints),
        Err(error) => read(Trust::Lengths).map(|_| Trust::Lengths).map_err(|_| error),
    }
}

/// Copies `data`, which is inside `layer` serialized strings, with its lengths recounted.
pub(super) fn mend(
    data: &[u8],
    counters: &mut [u32],
    layer: usize,
    out: &mut Writer,
) -> Result<(), Error> {
    let trust = match choose(data, counters, layer) {
        Ok(_) if layer > MAX_LAYERS => return Err(ErrorKind::TooDeep.at(0)),
        Ok(trust) => trust,
        Err(error) if layer > 0 && error.kind == ErrorKind::Syntax => {
            out.push(data);
            return Ok(());
        }
        Err(error) => return Err(error),
    };
    let mut parser = Parser::new(data, counters);
    let mut reading = Reading::new(data, &parser, trust, layer);
    let mut copied = 0;
    while let Some(field) = parser.open_field()? {
        let end = reading.close(&mut parser, &field, 0)?;
        let string = &data[field.content.start..end];
        // Under a length that is right, `s:1:"ab";` is as likely to be text.
        let may_nest = end != field.content.end || !string.starts_with(b"s:");
        out.push(&data[copied..field.start]);
        field.rewrite(data, out, |out| {
            if field.role == Role::Value && may_nest {
                return mend(string, parser.spare_counters(), layer + 1, out);
            }
            out.push(string);
            Ok(())
        })?;
        copied = end;
    }
    out.push(&data[copied..]);
    Ok(())
}
