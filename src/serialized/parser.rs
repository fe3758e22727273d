//! Walks the output of PHP's `serialize()` and finds its strings, building no values.
//!
//! The grammar is that of PHP's `var_unserializer.re`. The walk does not recurse: each open array
//! or object is one counter of the keys and values that it still owes.

use core::ops::Range;

use crate::{Error, ErrorKind};

/// What a string stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    /// An array key or the name of a property.
    Key,
    /// The name of a class, or of an enum and its case.
    ClassName,
}

/// A string and the length in front of it: `3:"abc"`.
pub(super) struct Field {
    pub role: Role,
    /// Where the length starts.
    pub start: usize,
    /// The bytes between the quotes.
    pub content: Range<usize>,
}

pub(super) struct Parser<'a> {
    data: &'a [u8],
    at: usize,
    /// The keys and values still to come in each open container, outermost first.
    owed: &'a mut [u32],
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Containers may nest as deep as `counters` is long.
    pub fn new(data: &'a [u8], counters: &'a mut [u32]) -> Self {
        Self { data, at: 0, owed: counters, depth: 0 }
    }

    /// The counters that are not in use, for the parser of a string inside this data.
    pub fn spare_counters(&mut self) -> &mut [u32] {
        &mut self.owed[self.depth..]
    }

    /// The next string, or `None` where the data ends as it should.
    pub fn next_field(&mut self) -> Result<Option<Field>, Error> {
        loop {
            let mut role = Role::Value;
            match self.owed[..self.depth].last_mut() {
                None if self.at == 0 => {}
                None if self.at == self.data.len() => return Ok(None),
                None => return Err(self.malformed()),
                Some(0) => {
                    self.expect(b"}")?;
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
            if let Some(field) = self.item(role)? {
                return Ok(Some(field));
            }
        }
    }

    /// Reads one key or value, or the head of a container.
    fn item(&mut self, role: Role) -> Result<Option<Field>, Error> {
        let start = self.at;
        let tags: &[u8] = if role == Role::Key { b"si" } else { b"siabdNOCErR" };
        let tag = self.take_one_of(tags).ok_or_else(|| self.malformed())?;
        if tag != b'N' {
            self.expect(b":")?;
        }
        let field = match tag {
            b's' => Some(self.field(role)?),
            b'O' | b'C' | b'E' => Some(self.field(Role::ClassName)?),
            _ => None,
        };
        match tag {
            b'a' => self.open_container(start)?,
            b'O' => {
                self.expect(b":")?;
                self.open_container(start)?;
            }
            b'C' => {
                self.expect(b":")?;
                self.counted_bytes(b":{", b"}")?;
            }
            _ => {
                self.scalar(tag).ok_or_else(|| self.malformed())?;
                self.expect(b";")?;
            }
        }
        Ok(field)
    }

    /// Reads what stands between the head of a scalar and its semicolon.
    fn scalar(&mut self, tag: u8) -> Option<()> {
        match tag {
            b'b' => self.take_one_of(b"01").map(drop),
            b'i' => self.integer(),
            b'd' => self.float(),
            b'r' | b'R' => self.count().ok().map(drop),
            _ => Some(()),
        }
    }

    fn integer(&mut self) -> Option<()> {
        self.take_one_of(b"+-");
        (!self.digits().is_empty()).then_some(())
    }

    fn float(&mut self) -> Option<()> {
        if self.take(b"NAN") || self.take(b"INF") || self.take(b"-INF") {
            return Some(());
        }
        self.take_one_of(b"+-");
        let whole = self.digits();
        let fraction = if self.take(b".") { self.digits() } else { &[] };
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        if self.take_one_of(b"eE").is_some() { self.integer() } else { Some(()) }
    }

    fn field(&mut self, role: Role) -> Result<Field, Error> {
        let start = self.at;
        let content = self.counted_bytes(b":\"", b"\"")?;
        Ok(Field { role, start, content })
    }

    /// Reads a length, then that many bytes between `open` and `close`.
    fn counted_bytes(&mut self, open: &[u8], close: &[u8]) -> Result<Range<usize>, Error> {
        let length_at = self.at;
        let length = self.count()?;
        self.expect(open)?;
        if length > self.data.len() - self.at {
            return Err(ErrorKind::Syntax.at(length_at));
        }
        let content = self.at..self.at + length;
        self.at = content.end;
        self.expect(close)?;
        Ok(content)
    }

    fn open_container(&mut self, start: usize) -> Result<(), Error> {
        let too_many = self.malformed();
        let pairs = u32::try_from(self.count()?).map_err(|_| too_many)?;
        self.expect(b":{")?;
        let counter = self.owed.get_mut(self.depth).ok_or(ErrorKind::TooDeep.at(start))?;
        *counter = pairs.checked_mul(2).ok_or(too_many)?;
        self.depth += 1;
        Ok(())
    }

    #[inline(never)]
    fn count(&mut self) -> Result<usize, Error> {
        let malformed = self.malformed();
        self.take(b"+");
        let digits = self.digits();
        let append = |count: usize, digit: &u8| {
            count.checked_mul(10)?.checked_add(usize::from(digit - b'0'))
        };
        digits.iter().try_fold(0, append).filter(|_| !digits.is_empty()).ok_or(malformed)
    }

    fn digits(&mut self) -> &'a [u8] {
        let rest = &self.data[self.at..];
        let count = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        &rest[..count]
    }

    fn take_one_of(&mut self, choices: &[u8]) -> Option<u8> {
        let byte = *self.data.get(self.at).filter(|byte| choices.contains(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn take(&mut self, word: &[u8]) -> bool {
        let found = self.data[self.at..].starts_with(word);
        self.at += if found { word.len() } else { 0 };
        found
    }

    #[inline(never)]
    fn expect(&mut self, signs: &[u8]) -> Result<(), Error> {
        signs.iter().try_for_each(|&sign| {
            self.take_one_of(&[sign]).map(drop).ok_or_else(|| self.malformed())
        })
    }

    fn malformed(&self) -> Error {
        ErrorKind::Syntax.at(self.at)
    }
}
