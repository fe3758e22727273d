//! One statement as its tokens, and the means to find one's way among them.

use std::ops::Range;

use u8x::Policy;
use u8x::column::ServerCharset;

use super::literal::{Literal, Origin, decode_hex, unquote};
use super::session::Dialect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword, a number, a variable or a name without quotes.
    Word,
    QuotedName,
    String,
    /// One byte of punctuation.
    Sign,
    Delimiter,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// The gaps between the tokens hold white space, comments, and the `/*!50003` and `*/` around
/// what only some servers run.
#[derive(Debug)]
pub struct Statement {
    pub text: Vec<u8>,
    pub tokens: Vec<Token>,
    pub line: u64,
    pub dialect: Dialect,
}

impl Statement {
    pub fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    /// The token as it is written; empty past the end.
    pub fn raw(&self, at: usize) -> &[u8] {
        self.tokens.get(at).map_or(&[], |token| &self.text[token.span.clone()])
    }

    /// Some tokens as they are written, with the gaps between them.
    pub fn span(&self, tokens: Range<usize>) -> &[u8] {
        &self.text[self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end]
    }

    /// What stands between this token, or the end, and the token before.
    pub fn gap_before(&self, at: usize) -> &[u8] {
        let start = at.checked_sub(1).map_or(0, |before| self.tokens[before].span.end);
        &self.text[start..self.tokens.get(at).map_or(self.text.len(), |token| token.span.start)]
    }

    /// Whether the tokens from `at` on are `words`, in either case.
    pub fn is(&self, at: usize, words: &str) -> bool {
        words
            .split(' ')
            .zip(at..)
            .all(|(word, at)| self.raw(at).eq_ignore_ascii_case(word.as_bytes()))
    }

    pub fn is_any(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|words| self.is(at, words))
    }

    /// The place after any of `options`, as many as stand at `at`.
    pub fn after(&self, mut at: usize, options: &[&str]) -> usize {
        while let Some(words) = options.iter().find(|words| self.is(at, words)) {
            at += words.split(' ').count();
        }
        at
    }

    /// The tokens but for the delimiter.
    pub fn body(&self) -> Range<usize> {
        let has_delimiter = self.tokens.last().is_some_and(|last| last.kind == Kind::Delimiter);
        0..self.tokens.len() - usize::from(has_delimiter)
    }

    /// The place after the token at `at`, or after the whole bracket that opens there.
    pub fn after_group(&self, at: usize) -> usize {
        let mut depth = 0_usize;
        let closes = |&at: &usize| {
            match self.raw(at) {
                b"(" => depth += 1,
                b")" => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0
        };
        let end = self.body().end;
        (at..end).find(closes).map_or(end.max(at + 1), |last| last + 1)
    }

    /// The places in `range` that are in no bracket. An opening bracket is one.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let places = std::iter::successors(Some(range.start), |&at| Some(self.after_group(at)));
        places.take_while(move |&at| at < range.end)
    }

    /// The parts of `range` between its commas.
    pub fn list(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let commas = self.outermost(range.clone()).filter(|&at| self.raw(at) == b",");
        let mut start = range.start;
        let parts =
            commas.chain([range.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// The same for the bracket that opens at `at`.
    pub fn bracketed_list(&self, at: usize) -> Vec<Range<usize>> {
        if self.raw(at) == b"(" { self.list(at + 1..self.after_group(at) - 1) } else { Vec::new() }
    }

    /// A name, a keyword or a string, without its quotes and in UTF-8.
    pub fn name(&self, at: usize) -> String {
        let bytes = match self.kind(at) {
            Some(Kind::QuotedName | Kind::String) => unquote(self.raw(at), self.dialect),
            _ => self.raw(at).to_vec(),
        };
        // A dump has a table's name in UTF-8 in one place, and in the client's charset in the next.
        String::from_utf8(bytes).unwrap_or_else(|error| {
            let (bytes, client) = (error.as_bytes(), self.dialect.client);
            let client = client.unwrap_or(ServerCharset::LATIN1);
            let text =
                u8x::collect(3 * bytes.len(), |out| client.decode(bytes, Policy::Replace, out));
            String::from_utf8_lossy(text.as_deref().unwrap_or(bytes)).into_owned()
        })
    }

    pub fn lowercase(&self, at: usize) -> String {
        self.name(at).to_ascii_lowercase()
    }

    pub fn number(&self, at: usize) -> Option<u64> {
        str::from_utf8(self.raw(at)).ok()?.parse::<u32>().ok().map(u64::from)
    }

    /// The string or hexadecimal literal that starts at `at`, and the place after it.
    pub fn literal(&self, at: usize) -> Option<(Literal, usize)> {
        let introducer = Origin::of_introducer(self.raw(at));
        let at = at + usize::from(introducer.is_some());
        let is_string = |at| self.kind(at) == Some(Kind::String);
        let (bytes, is_hex, end) = match self.raw(at) {
            [b'0', b'x', digits @ ..] => (decode_hex(digits.to_vec())?, true, at + 1),
            [b'x' | b'X'] if is_string(at + 1) && self.gap_before(at + 1).is_empty() => {
                (decode_hex(unquote(self.raw(at + 1), self.dialect))?, true, at + 2)
            }
            quoted if is_string(at) => (unquote(quoted, self.dialect), false, at + 1),
            _ => return None,
        };
        Some((Literal { bytes, origin: Origin::of(introducer, is_hex), is_hex }, end))
    }
}
