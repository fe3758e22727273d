//! The bytes of a dump, with a look ahead and a line number, and without what Windows adds.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter};
use u8x::charset::Charset;

const BUFFER: usize = 64 * 1024;

/// Why the work on a dump stopped.
#[derive(Debug)]
pub enum Fault {
    Unreadable { line: u64, reason: String },
    Input(io::Error),
    Output(io::Error),
}

impl Fault {
    pub fn at(line: u64, reason: impl Into<String>) -> Self {
        Self::Unreadable { line, reason: reason.into() }
    }

    pub fn cut_off(line: u64, place: &str) -> Self {
        Self::at(line, format!("the dump is cut off: it ends {place}"))
    }
}

pub struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    at: usize,
    has_ended: bool,
    /// The line that `buffer[counted]` is on.
    line: u64,
    counted: usize,
    /// Whether the first line ends in CRLF, so that every line end was translated.
    is_crlf: bool,
    /// A CR that ended the last read, and may belong to a line end.
    holds_return: bool,
}

impl<R: Read> Source<R> {
    pub fn open(input: R) -> Result<Self, Fault> {
        let mut source = Self {
            input,
            buffer: Vec::with_capacity(2 * BUFFER),
            at: 0,
            has_ended: false,
            line: 1,
            counted: 0,
            is_crlf: false,
            holds_return: false,
        };
        let head = source.ahead(BUFFER)?;
        if let Some(reason) = objection(head) {
            return Err(Fault::at(1, reason));
        }
        let mark = Charset::from_bom(head).map_or(0, |(_, length)| length);
        if memchr(b'\n', head).is_some_and(|end| head[..end].ends_with(b"\r")) {
            source.is_crlf = true;
            source.drop_returns(0);
        }
        source.skip(mark);
        Ok(source)
    }

    /// What is in the buffer: `wanted` bytes or more, unless the dump ends before that.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> Result<&[u8], Fault> {
        while self.buffer.len() - self.at < wanted && !self.has_ended {
            self.refill().map_err(Fault::Input)?;
        }
        Ok(&self.buffer[self.at..])
    }

    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.at += count;
    }

    /// Moves `count` bytes of the look ahead to `text`.
    #[inline]
    pub fn take(&mut self, count: usize, text: &mut Vec<u8>) {
        text.extend_from_slice(&self.buffer[self.at..][..count]);
        self.at += count;
    }

    pub fn line(&mut self) -> u64 {
        self.line += memchr_iter(b'\n', &self.buffer[self.counted..self.at]).count() as u64;
        self.counted = self.at;
        self.line
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.line();
        self.buffer.drain(..self.at);
        (self.at, self.counted) = (0, 0);
        let start = self.buffer.len();
        if std::mem::take(&mut self.holds_return) {
            self.buffer.push(b'\r');
        }
        let count = self.input.by_ref().take(BUFFER as u64).read_to_end(&mut self.buffer)?;
        self.has_ended = count < BUFFER;
        if self.is_crlf {
            self.drop_returns(start);
        }
        Ok(())
    }

    fn drop_returns(&mut self, start: usize) {
        let mut fresh = self.buffer.split_off(start);
        self.holds_return = !self.has_ended && fresh.pop_if(|last| *last == b'\r').is_some();
        let mut copied = 0;
        for at in memchr::memmem::find_iter(&fresh, b"\r\n") {
            self.buffer.extend_from_slice(&fresh[copied..at]);
            copied = at + 1;
        }
        self.buffer.extend_from_slice(&fresh[copied..]);
    }
}

/// Why a file that starts so is no dump as it stands.
fn objection(head: &[u8]) -> Option<&'static str> {
    const PACKED: [&[u8]; 5] =
        [b"\x1F\x8B", b"PK\x03\x04", b"BZh", b"\xFD7zXZ", b"\x28\xB5\x2F\xFD"];
    let is_wide = Charset::from_bom(head).is_some_and(|(charset, _)| charset.is_wide());
    if PACKED.iter().any(|magic| head.starts_with(magic)) {
        Some(
            "the dump is compressed; unpack it, or pipe it in as in `zcat dump.sql.gz | u8x sql audit -`",
        )
    } else if is_wide || head.iter().take(2).any(|&byte| byte == 0) {
        Some(
            "the dump is in UTF-16, which no server loads. PowerShell's `>` writes that, and \
             damages the values; dump again with --result-file",
        )
    } else if head.starts_with(b"--") && head.contains(&b'\r') && !head.contains(&b'\n') {
        Some(
            "the lines end in CR alone, which the server's client does not read; save the dump with LF",
        )
    } else {
        None
    }
}
