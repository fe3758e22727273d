//! Fills lines to a width in terminal columns, at the line-break opportunities of UAX #14.
//!
//! ```
//! use u8x::wrap::{Options, wrap};
//!
//! let options = Options::new(10);
//! let lines = u8x::collect(64, |out| wrap("Ёж ест 日本語の本".as_bytes(), options, out))?;
//! assert_eq!(lines, "Ёж ест 日\n本語の本".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

mod truncate;

pub use truncate::truncate_at_word;

use crate::grapheme::{self, Extent, WholeClusters, longest_prefix, would_join};
use crate::{Error, ErrorKind, Writer, segment, utf8, validate, width};

/// How to fill lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The most columns in a line, as [`width::columns`] counts them. At least 1.
    pub width: usize,
    /// What to write at each new line end: well-formed text that is not empty.
    pub line_end: &'a [u8],
    /// Whether to cut, between clusters, what is too wide and has no place to break.
    pub cut_long_words: bool,
}

impl Options<'_> {
    /// Lines of `width` columns that end in a line feed, with long words left whole.
    pub fn new(width: usize) -> Self {
        Self { width, line_end: b"\n", cut_long_words: false }
    }

    /// Refuses what the fields do not allow as [`ErrorKind::Argument`].
    pub(crate) fn check(&self) -> Result<(), Error> {
        let has_line_end = !self.line_end.is_empty() && validate::validate(self.line_end).is_ok();
        if self.width > 0 && has_line_end { Ok(()) } else { Err(ErrorKind::Argument.at(0)) }
    }
}

/// Ends each line as late as the width allows, in place of the spaces there.
///
/// All else is copied as it is: line ends, the spaces before them even if they stick out, and bad
/// bytes. No cluster is split.
pub fn wrap(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    options.check()?;
    let mut line = Line { text, options, out, start: 0, visible_end: 0, columns: 0 };
    let (mut clusters, mut start) = (WholeClusters::new(text), 0);
    for end in segment::line_breaks(text).filter(|&end| clusters.contains(end..end)) {
        line.add(start, end);
        start = end;
    }
    line.out.push(&text[line.start..]);
    Ok(())
}

/// The line that is being filled. Nothing of it has been written.
struct Line<'a, 'b> {
    text: &'a [u8],
    options: Options<'a>,
    out: &'a mut Writer<'b>,
    start: usize,
    /// Where it ends without its last spaces.
    visible_end: usize,
    /// Its width with them.
    columns: usize,
}

impl Line<'_, '_> {
    /// Takes in the text between two places to break.
    fn add(&mut self, start: usize, end: usize) {
        let piece = &self.text[start..end];
        let content = without_newline(piece);
        let word = without_last_spaces(content);
        if !word.is_empty() {
            let mut columns = width::columns(word);
            // An indent alone makes no line, unless that lets the word fit.
            let gains = self.visible_end > self.start || columns <= self.options.width;
            if self.columns + columns > self.options.width && gains {
                self.break_before(start);
            }
            if self.columns + columns > self.options.width && self.options.cut_long_words {
                columns = width::columns(self.cut(start, start + word.len()));
            }
            self.columns += columns;
            self.visible_end = start + word.len();
        }
        self.columns += content.len() - word.len();
        if content.len() < piece.len() {
            self.out.push(&self.text[self.start..end]);
            self.restart(end);
        }
    }

    /// Writes full lines of a long word, and returns the rest of it.
    #[cold]
    fn cut(&mut self, mut start: usize, end: usize) -> &[u8] {
        loop {
            let rest = &self.text[start..end];
            let room = self.options.width.saturating_sub(self.columns);
            let len = match longest_prefix(rest, Extent { columns: room, ..Extent::UNLIMITED }) {
                // A cluster that is wider than a line gets one to itself.
                0 if self.columns == 0 => grapheme::next_boundary(rest, 0).unwrap_or(rest.len()),
                len => len,
            };
            if len == rest.len() {
                return rest;
            }
            if let visible @ 1.. = without_last_spaces(&rest[..len]).len() {
                self.visible_end = start + visible;
            }
            start += len + first_spaces(&rest[len..]);
            self.break_before(start);
        }
    }

    fn break_before(&mut self, next_start: usize) {
        self.out.push(&self.text[self.start..self.visible_end]);
        self.out.push(self.options.line_end);
        self.restart(next_start);
    }

    fn restart(&mut self, start: usize) {
        (self.start, self.visible_end, self.columns) = (start, start, 0);
    }
}

fn without_newline(piece: &[u8]) -> &[u8] {
    if !segment::ends_with_newline(piece) {
        return piece;
    }
    piece.strip_suffix(b"\r\n").unwrap_or(&piece[..piece.len() - utf8::decode_last(piece).len])
}

/// A space that belongs to the cluster before it stays.
fn without_last_spaces(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
    &text[..end + usize::from(would_join(&text[..end], &text[end..]))]
}

/// The number of spaces that start `text`, but for one that carries a mark.
fn first_spaces(text: &[u8]) -> usize {
    let count = text.iter().take_while(|&&byte| byte == b' ').count();
    count - usize::from(would_join(&text[..count], &text[count..]))
}
