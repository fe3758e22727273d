//! An open source, whose first bytes can be looked at before it is read.

use std::fs::File;
use std::io::{self, Read};

use indicatif::ProgressBar;
use u8x::charset::Charset;

use crate::content::Content;
use crate::report::Report;
use crate::walk::{Origin, Source};

/// Most source files fit, and so are read once.
const HEAD: usize = 64 * 1024;
/// The length of the longest byte order mark. A pipe is not kept waiting for more.
const LEAST_HEAD: usize = 4;

pub struct Input<'a> {
    pub source: &'a Source,
    pub content: Content,
    pub head: Vec<u8>,
    head_read: usize,
    /// `None` from the end on, as a terminal would wait for a second one.
    rest: Option<Box<dyn Read + 'a>>,
    is_all_in_head: bool,
    progress: Option<Progress>,
}

/// A source's share of the bar, which is filled even if reading stops early.
struct Progress {
    bar: ProgressBar,
    left: u64,
}

impl Progress {
    fn advance(&mut self, count: u64) {
        let count = count.min(self.left);
        self.bar.inc(count);
        self.left -= count;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.advance(self.left);
    }
}

impl<'a> Input<'a> {
    pub fn open(source: &'a Source, report: &Report) -> io::Result<Self> {
        let mut input = match source.origin {
            Origin::StandardInput => Self::new(source, io::stdin(), LEAST_HEAD),
            _ if source.is_file => Self::of(source, File::open(&source.path)?),
            _ => Self::new(source, File::open(&source.path)?, LEAST_HEAD),
        }?;
        input.progress =
            report.progress().map(|bar| Progress { bar, left: source.size().unwrap_or(0) });
        Ok(input)
    }

    /// The content of `source` from a `reader` that does not keep one waiting.
    pub fn of(source: &'a Source, reader: impl Read + 'a) -> io::Result<Self> {
        Self::new(source, reader, HEAD)
    }

    fn new(source: &'a Source, mut reader: impl Read + 'a, least: usize) -> io::Result<Self> {
        let (mut head, mut length, mut has_ended) = (vec![0; HEAD], 0, false);
        while length < least && !has_ended {
            let count = reader.read(&mut head[length..])?;
            (length, has_ended) = (length + count, count == 0);
        }
        head.truncate(length);
        Ok(Self {
            source,
            content: Content::of(&head, &source.path),
            head,
            head_read: 0,
            rest: if has_ended { None } else { Some(Box::new(reader)) },
            is_all_in_head: has_ended,
            progress: None,
        })
    }

    /// A second reader of a regular file, from its start.
    pub fn reopen(&self) -> io::Result<Box<dyn Read>> {
        Ok(match self.is_all_in_head {
            true => Box::new(io::Cursor::new(self.head.clone())),
            false => Box::new(File::open(&self.source.path)?),
        })
    }

    pub fn has_utf8_mark(&self) -> bool {
        matches!(Charset::from_bom(&self.head), Some((Charset::Utf8, _)))
    }

    /// Passes over a byte order mark of UTF-8, before anything is read.
    pub fn skip_utf8_mark(&mut self) {
        if self.has_utf8_mark() {
            self.head_read = '\u{FEFF}'.len_utf8();
        }
    }

    /// The bytes that were passed over, before anything is read.
    pub fn skipped(&self) -> u64 {
        self.head_read as u64
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &mut self.rest {
            Some(rest) if self.head_read == self.head.len() => rest.read(buffer)?,
            _ => {
                let count = (&self.head[self.head_read..]).read(buffer)?;
                self.head_read += count;
                count
            }
        };
        if count == 0 && !buffer.is_empty() {
            self.rest = None;
        }
        if let Some(progress) = &mut self.progress {
            progress.advance(count as u64);
        }
        Ok(count)
    }
}
