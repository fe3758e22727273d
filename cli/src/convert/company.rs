//! Judges each line beyond ASCII by the company that it keeps: the other lines of its block.

use u8x::Writer;
use u8x::charset::{self, Charset};
use u8x::detect::{Line, lines, plausibility, reads_alike};

use crate::content::is_ascii;
use crate::finding::is_legacy;

/// From this confidence on, a line that differs from its file shows the file to be mixed. A long
/// file has many lines that could be misjudged by chance.
pub const CERTAIN: f32 = 0.9999;
/// A line that is UTF-8 by chance stays below this.
const CLEARLY_UTF8: f32 = 0.99;
/// With this plausibility, a doubtful line may well be in the charset of all the others.
const COMPATIBLE: f32 = 0.5;

pub struct Company<'a> {
    pub lines: Vec<Line<'a>>,
    has_utf8: bool,
}

impl<'a> Company<'a> {
    pub fn of(text: &'a [u8], candidates: &[Charset]) -> Self {
        let lines: Vec<_> = lines(text, candidates).filter(|line| !is_ascii(line.bytes)).collect();
        let is_clear = |line: &Line| {
            line.guess.charset == Charset::Utf8 && line.guess.confidence >= CLEARLY_UTF8
        };
        Self { has_utf8: lines.iter().any(is_clear), lines }
    }

    /// Whether no line is likely to be in another legacy charset than `usual`.
    pub fn is_uniform(&self, usual: Charset) -> bool {
        self.lines.iter().all(|line| line.guess.is_doubtful() || !differs(line, usual))
    }

    /// Whether `line` is UTF-8 in a file of `usual`. Many a two-byte character of
    /// East Asia is valid UTF-8 too, so there it takes a clear line to show that any is.
    pub fn is_utf8(&self, line: &Line, usual: Charset) -> bool {
        let decode = || {
            charset::to_utf8(line.bytes, Some(usual), Default::default(), &mut Writer::new(&mut []))
        };
        line.guess.charset == Charset::Utf8
            && (self.has_utf8 || !usual.is_east_asian() || decode().is_err())
    }
}

fn differs(line: &Line, usual: Charset) -> bool {
    let own = line.guess.charset;
    own != usual && is_legacy(own) && !reads_alike(line.bytes, own, usual)
}

/// Whether `line` is certainly in another legacy charset than `usual`.
pub fn is_stranger(line: &Line, usual: Charset) -> bool {
    line.guess.confidence >= CERTAIN && differs(line, usual)
}

/// Whether nothing speaks against reading `line` as `usual`.
pub fn is_compatible(line: &Line, usual: Charset) -> bool {
    reads_alike(line.bytes, line.guess.charset, usual)
        || plausibility(line.bytes, usual) >= COMPATIBLE
}
