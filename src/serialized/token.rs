//! The tokens of PHP's `serialize()`, after its `var_unserializer.re`, and of its session files.

use core::ops::Range;

use crate::{Error, ErrorKind};

/// The tags that can start a key.
pub(super) const KEY_TAGS: &[u8] = b"si";
/// The tags that can start a value.
pub(super) const VALUE_TAGS: &[u8] = b"siabdNOCErR";

/// The longest name of a session variable.
const MAX_NAME: usize = 255;

/// How a key or a value starts.
pub(super) enum Head {
    /// The whole of `i:1;`, `N;` or the like.
    Scalar,
    /// `a:2:{`, with the number of its keys and values.
    Array(u32),
    /// `s:3:"`, or the same with the tag of an object or an enum.
    Quoted { tag: u8, length_at: usize, length: usize },
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub data: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a [u8] {
        &self.data[self.at..]
    }

    pub fn head(&mut self, tags: &[u8]) -> Result<Head, Error> {
        let tag = self.take_one_of(tags).ok_or_else(|| self.malformed())?;
        if tag != b'N' {
            self.expect(b":")?;
        }
        match tag {
            b'a' => self.members().map(Head::Array),
            b's' | b'O' | b'C' | b'E' => {
                let (length_at, length) = (self.at, self.count()?);
                self.expect(b":\"")?;
                Ok(Head::Quoted { tag, length_at, length })
            }
            _ => {
                self.scalar(tag).ok_or_else(|| self.malformed())?;
                self.expect(b";").map(|()| Head::Scalar)
            }
        }
    }

    /// Reads `2:{`, and gives the number of keys and values that follow.
    pub fn members(&mut self) -> Result<u32, Error> {
        let too_many = self.malformed();
        let pairs = u32::try_from(self.count()?).map_err(|_| too_many)?;
        self.expect(b":{")?;
        pairs.checked_mul(2).ok_or(too_many)
    }

    /// Reads the `3:{abc}` of an object that serializes itself.
    pub fn payload(&mut self) -> Result<(), Error> {
        let (length_at, length) = (self.at, self.count()?);
        self.expect(b":{")?;
        if length > self.rest().len() {
            return Err(ErrorKind::Syntax.at(length_at));
        }
        self.at += length;
        self.expect(b"}")
    }

    /// Reads the `name|` of a session variable. A value never reads as one: it has a quote, a
    /// semicolon or a brace before its first bar.
    pub fn variable_name(&mut self) -> Option<Range<usize>> {
        let ends_name = |byte: &u8| byte.is_ascii_control() || b"|\";{}".contains(byte);
        let length = self.rest().iter().take(MAX_NAME + 1).position(ends_name)?;
        let name = self.at..self.at + length;
        (length > 0 && self.data[name.end] == b'|').then(|| {
            self.at = name.end + 1;
            name
        })
    }

    pub fn skip_line_ends(&mut self) {
        while self.take_one_of(b"\r\n").is_some() {}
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
        let rest = self.rest();
        let count = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        &rest[..count]
    }

    fn take_one_of(&mut self, choices: &[u8]) -> Option<u8> {
        let byte = *self.data.get(self.at).filter(|byte| choices.contains(byte))?;
        self.at += 1;
        Some(byte)
    }

    pub fn take(&mut self, word: &[u8]) -> bool {
        let found = self.rest().starts_with(word);
        self.at += if found { word.len() } else { 0 };
        found
    }

    #[inline(never)]
    pub fn expect(&mut self, signs: &[u8]) -> Result<(), Error> {
        signs.iter().try_for_each(|&sign| {
            self.take_one_of(&[sign]).map(drop).ok_or_else(|| self.malformed())
        })
    }

    pub fn malformed(&self) -> Error {
        ErrorKind::Syntax.at(self.at)
    }
}
