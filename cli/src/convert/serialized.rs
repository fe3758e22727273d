//! Serialized PHP data in a file: as the whole of it, or one value a line.

use std::sync::LazyLock;

use regex::bytes::Regex;
use u8x::serialized::{Rewriter, is_serialized, rewrite_strings};
use u8x::{Error, Writer};

use crate::content::{starts_serialized, without_mark};
use crate::position::lines_of;

/// A block, cut into the parts that are serialized data and the lines that are not.
pub struct Parts<'a> {
    pub text: &'a [u8],
    /// Each part, and whether it is serialized. Empty if no string with a length was seen.
    parts: Vec<(&'a [u8], bool)>,
}

/// Where the content of each `s:3:"` in `text` starts, and the length that it states.
fn openings(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(?-u)[sO]:\d+:""#).unwrap());
    let openings = memchr::memmem::find(text, b":\"").map(|_| OPENING.find_iter(text));
    openings.into_iter().flatten().filter_map(|opening| {
        let digits = &opening.as_bytes()[2..opening.len() - 2];
        Some((opening.end(), str::from_utf8(digits).ok()?.parse().ok()?))
    })
}

/// Where the first serialized string with a byte beyond ASCII is whose quotes are escaped, as in
/// CSV, XML or a program.
pub fn escaped_string(text: &[u8]) -> Option<usize> {
    static ESCAPED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)\bs:[1-9]\d*:(?:""|\\+"|&quot;)[^"\n]*?[\x80-\xFF]"#).unwrap()
    });
    ESCAPED.find(text).map(|found| found.start())
}

impl<'a> Parts<'a> {
    /// For a text that is taken as text alone.
    pub fn plain(text: &'a [u8]) -> Self {
        Self { text, parts: Vec::new() }
    }

    pub fn of(text: &'a [u8]) -> Self {
        let (mark, data) = text.split_at(text.len() - without_mark(text).len());
        let mut parts = Vec::new();
        if openings(data).next().is_some() {
            parts.push((mark, false));
            match is_serialized(data) {
                true => parts.push((data, true)),
                false => parts.extend(lines_of(data).map(|line| (line, is_serialized(line)))),
            }
        }
        Self { text, parts }
    }

    pub fn has_serialized(&self) -> bool {
        self.parts.iter().any(|&(_, is_serialized)| is_serialized)
    }

    /// The text with each string, and each other line, as `rewriter` writes it.
    pub fn rewrite(&self, rewriter: &mut Rewriter) -> Result<Vec<u8>, Error> {
        u8x::collect(2 * self.text.len(), |out| {
            if !self.has_serialized() {
                return rewriter(self.text, out);
            }
            let mut offset = 0;
            for &(part, is_serialized) in &self.parts {
                match is_serialized {
                    true => rewrite_strings(part, rewriter, out),
                    false => rewriter(part, out),
                }
                .map_err(|error| Error { offset: offset + error.offset, ..error })?;
                offset += part.len();
            }
            Ok(())
        })
    }

    /// The strings and other lines that are `wanted`, one a line.
    pub fn gather(&self, wanted: impl Fn(&[u8]) -> bool) -> Vec<u8> {
        let mut sample = Vec::new();
        // A failure comes again when the text is rewritten.
        let _ = self.rewrite(&mut |text: &[u8], _: &mut Writer| {
            if wanted(text) {
                sample.extend(text.iter().chain(b"\n"));
            }
            Ok(())
        });
        sample
    }

    /// The first place whose length [`Parts::rewrite`] would break, if it changes the bytes for
    /// which `changes` holds: a string outside the serialized parts.
    pub fn endangered(&self, changes: impl Fn(&u8) -> bool) -> Option<usize> {
        if self.parts.is_empty() {
            return None;
        }
        // In a file that starts so, even a wrong length shows what it is.
        let is_malformed = !self.has_serialized() && starts_serialized(self.text);
        let (mut parts, mut part) = (self.parts.iter(), (0, false));
        let mut next_change = None;
        for (start, length) in openings(self.text) {
            while part.0 <= start {
                let &(bytes, is_serialized) = parts.next()?;
                part = (part.0 + bytes.len(), is_serialized);
            }
            let change = match next_change {
                Some(change) if change >= start => change,
                _ => *next_change.insert(start + self.text[start..].iter().position(&changes)?),
            };
            let end = start.saturating_add(length);
            let fits = self.text.get(end..).is_some_and(|rest| rest.starts_with(b"\""));
            if is_malformed || !part.1 && fits && change < end {
                return Some(start);
            }
        }
        None
    }
}
