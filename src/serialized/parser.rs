//! Walks serialized data and finds its strings, building no values.
//!
//! The walk does not recurse: each open array or object is one counter of the keys and values
//! that it still owes. It stops at each opening quote, and its caller says where the string ends.

use core::ops::Range;

use super::token::{Cursor, Head, KEY_TAGS, VALUE_TAGS};
use crate::base::writer::decimal;
use crate::{Error, ErrorKind, Writer};

/// What a string stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    /// An array key or the name of a property.
    Key,
    /// The name of a class, or of an enum and its case.
    ClassName,
    /// The name of a session variable, which has neither a length nor quotes.
    Variable,
}

/// What the data as a whole is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One value, and perhaps line ends.
    Value,
    /// Any number of `name|value`, and perhaps line ends.
    Session,
    /// One value inside a string, with the rest of the outer data after it.
    Embedded,
}

/// A string and the length in front of it: `3:"abc"`.
pub(super) struct Field {
    pub role: Role,
    tag: u8,
    /// Where the length starts.
    pub start: usize,
    /// The bytes between the quotes, if the length is right. It may reach past the data.
    pub content: Range<usize>,
}

impl Field {
    /// Writes the length, the opening quote, and the string as `write` makes it.
    pub fn rewrite(
        &self,
        data: &[u8],
        out: &mut Writer,
        write: impl FnOnce(&mut Writer) -> Result<(), Error>,
    ) -> Result<(), Error> {
        const OPEN: &[u8] = b":\"";
        let in_data = |error: Error| error.after(self.content.start);
        if self.role == Role::Variable {
            return write(out).map_err(in_data);
        }
        let length_at = out.len();
        out.push(OPEN);
        write(out).map_err(in_data)?;
        match out.len() - length_at - OPEN.len() {
            same if same == self.content.len() => {
                out.insert(length_at, &data[self.start..self.content.start - OPEN.len()]);
            }
            length => out.insert(length_at, decimal(length, &mut [0; 20])),
        }
        Ok(())
    }
}

pub(super) struct Parser<'a> {
    cursor: Cursor<'a>,
    pub form: Form,
    /// Whether a value is due outside all containers.
    awaits_value: bool,
    /// The keys and values still to come in each open container, outermost first.
    owed: &'a mut [u32],
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Containers may nest as deep as `counters` is long.
    pub fn new(data: &'a [u8], counters: &'a mut [u32]) -> Self {
        let cursor = Cursor { data, at: 0 };
        let is_session = { cursor }.variable_name().is_some();
        let form = if is_session { Form::Session } else { Form::Value };
        Self { cursor, form, awaits_value: !is_session, owed: counters, depth: 0 }
    }

    /// A parser of the one value at `at`, with the counters that this one does not use.
    pub fn embedded(&mut self, at: usize) -> Parser<'_> {
        let (cursor, owed) = (Cursor { at, ..self.cursor }, self.spare_counters());
        Parser { cursor, form: Form::Embedded, awaits_value: true, owed, depth: 0 }
    }

    /// The counters that are not in use, for the parser of a string inside this data.
    pub fn spare_counters(&mut self) -> &mut [u32] {
        &mut self.owed[self.depth..]
    }

    pub fn offset(&self) -> usize {
        self.cursor.at
    }

    /// The fewest tokens that must come before the outermost container is closed.
    pub fn tokens_due(&self) -> usize {
        self.depth + self.owed[..self.depth].last().map_or(0, |&owed| owed as usize)
    }

    /// Whether the data goes on where a container, or the data itself, should end.
    pub fn has_surplus(&self) -> bool {
        let is_full = self.owed[..self.depth].last().is_none_or(|&owed| owed == 0);
        is_full && { self.cursor }.head(VALUE_TAGS).is_ok()
    }

    /// The next string, whose length must be right, or `None` where the data ends as it should.
    pub fn next_field(&mut self) -> Result<Option<Field>, Error> {
        let Some(field) = self.open_field()? else { return Ok(None) };
        self.close_field(&field, field.content.end)?;
        Ok(Some(field))
    }

    /// Reads on to the start of the next string.
    pub fn open_field(&mut self) -> Result<Option<Field>, Error> {
        loop {
            let mut role = Role::Value;
            match self.owed[..self.depth].last_mut() {
                None if self.awaits_value => self.awaits_value = false,
                None => return self.after_value(),
                Some(0) => {
                    self.cursor.expect(b"}")?;
                    self.depth -= 1;
                    continue;
                }
                Some(owed) => {
                    if *owed % 2 == 0 {
                        role = Role::Key;
                    }
                    *owed -= 1;
                }
            }
            let start = self.cursor.at;
            match self.cursor.head(if role == Role::Key { KEY_TAGS } else { VALUE_TAGS })? {
                Head::Scalar => {}
                Head::Array(members) => self.open_container(members, start)?,
                Head::Quoted { tag, length_at, length } => {
                    let role = if tag == b's' { role } else { Role::ClassName };
                    let content = self.cursor.at..self.cursor.at.saturating_add(length);
                    return Ok(Some(Field { role, tag, start: length_at, content }));
                }
            }
        }
    }

    /// Reads on from `end`, which is the closing quote of `field`.
    pub fn close_field(&mut self, field: &Field, end: usize) -> Result<(), Error> {
        if field.role == Role::Variable {
            return Ok(());
        }
        if end > self.cursor.data.len() {
            return Err(ErrorKind::Syntax.at(field.start));
        }
        self.cursor.at = end;
        match field.tag {
            b'O' => {
                self.cursor.expect(b"\":")?;
                let members = self.cursor.members()?;
                self.open_container(members, field.start - "O:".len())
            }
            b'C' => self.cursor.expect(b"\":").and_then(|()| self.cursor.payload()),
            _ => self.cursor.expect(b"\";"),
        }
    }

    /// What follows a whole value: the next variable of a session, or the end.
    fn after_value(&mut self) -> Result<Option<Field>, Error> {
        if self.form == Form::Embedded {
            return Ok(None);
        }
        if self.form == Form::Session
            && let Some(content) = self.cursor.variable_name()
        {
            self.awaits_value = true;
            return Ok(Some(Field { role: Role::Variable, tag: 0, start: content.start, content }));
        }
        self.cursor.skip_line_ends();
        if self.cursor.rest().is_empty() { Ok(None) } else { Err(self.cursor.malformed()) }
    }

    fn open_container(&mut self, members: u32, start: usize) -> Result<(), Error> {
        *self.owed.get_mut(self.depth).ok_or(ErrorKind::TooDeep.at(start))? = members;
        self.depth += 1;
        Ok(())
    }
}

/// Whether `data` is well-formed. Fails only where it is nested too deeply to tell.
pub(super) fn is_well_formed(data: &[u8], counters: &mut [u32]) -> Result<bool, Error> {
    let mut parser = Parser::new(data, counters);
    loop {
        match parser.next_field() {
            Ok(Some(_)) => {}
            Ok(None) => return Ok(true),
            Err(error) if error.kind == ErrorKind::TooDeep => return Err(error),
            Err(_) => return Ok(false),
        }
    }
}
