//! What a file's declarations mean for its conversion, and their rewriting.

use std::path::Path;

use u8x::charset::Charset;

use crate::blocks::Block;
use crate::declaration::{self, Declaration, Ends};
use crate::excerpt::excerpt;
use crate::finding::{Failure, Finding, Place};
use crate::journal::Journal;
use crate::position::{Cursor, Position};

/// A declaration, with what a message needs of it.
pub struct Declared {
    /// `None` if the name is unknown.
    pub charset: Option<Charset>,
    label: String,
    place: Place,
}

impl Declared {
    pub fn all_in(block: Block, path: &Path) -> Vec<Self> {
        let mut cursor = block.cursor();
        let describe = |Declaration { label, charset, .. }| Self {
            charset,
            place: Place::line(cursor.move_to(label.start).line),
            label: String::from_utf8_lossy(&block.bytes[label]).into(),
        };
        declaration::find(block.bytes, path, ends_of(block)).into_iter().map(describe).collect()
    }

    /// Whether text in UTF-8 that is not all ASCII would be misread by it.
    pub fn misreads_utf8(&self) -> bool {
        self.charset.is_some_and(|charset| charset != Charset::Utf8)
    }

    /// "Declares X, but" and `objection`.
    pub fn but(&self, objection: &str) -> Finding {
        Finding::new(self.place, format!("declares {}, but {objection}", self.label))
    }
}

fn ends_of(block: Block) -> Ends {
    Ends { start: block.is_first(), end: block.is_last }
}

/// Makes the decoded blocks of one source name their new charset.
pub struct Redeclarer {
    to: Charset,
    /// With `--keep-declarations`.
    only_reports: bool,
    /// Where the next block starts.
    start: Position,
}

impl Redeclarer {
    pub fn new(to: Charset, only_reports: bool) -> Self {
        Self { to, only_reports, start: Position::START }
    }

    /// `text`, which `block` was decoded to, with its declarations rewritten; `None` if none is.
    /// Charsets that it names in other ways are reported.
    pub fn pass(
        &mut self,
        text: &[u8],
        block: Block,
        is_serialized: bool,
        journal: &mut Journal,
    ) -> Result<Option<Vec<u8>>, Failure> {
        // Inside serialized data, a name of another length would break its string.
        let mut declarations = match is_serialized {
            true => Vec::new(),
            false => declaration::find(text, journal.path, ends_of(block)),
        };
        self.report_mentions(text, &declarations, journal)?;
        let is_recoded = text != block.bytes || self.to != Charset::Utf8;
        declarations.retain(|declaration| match declaration.charset {
            Some(charset) if charset == self.to || self.only_reports => false,
            // It stays true.
            Some(Charset::Ascii) => !text.is_ascii() || self.to.is_wide(),
            Some(_) => true,
            None => is_recoded && !self.only_reports,
        });
        if declarations.is_empty() {
            return Ok(None);
        }
        journal.add_detail("declaration");
        Ok(Some(declaration::rewrite(text, &declarations, self.to)))
    }

    fn report_mentions(
        &mut self,
        text: &[u8],
        declarations: &[Declaration],
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        const AROUND: usize = 48;
        let (mut cursor, mut last_line) = (Cursor::new(self.start, text), 0);
        for (name, charset) in declaration::mentions(text) {
            let next = declarations.partition_point(|declared| declared.label.end <= name.start);
            let is_declared =
                declarations.get(next).is_some_and(|next| next.label.start < name.end);
            let line = cursor.move_to(name.start).line;
            if charset == self.to || is_declared || line == last_line {
                continue;
            }
            last_line = line;
            let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
            let edge = |at: usize| u8x::utf8::char_start(text, at.min(text.len()));
            let mut before =
                text[edge(name.start.saturating_sub(AROUND))..name.start].rsplit(is_line_end);
            let mut after =
                text[name.start..edge(name.end + AROUND / 2).max(name.end)].split(is_line_end);
            let context = [before.next(), after.next()].map(Option::unwrap_or_default).concat();
            let reason = format!(
                "names {} in its text, which is left as it is: {}",
                charset.iconv_name(),
                excerpt(&context, Charset::Utf8)
            );
            journal.remark(&Finding::new(Place::line(line), reason))?;
        }
        self.start = cursor.move_to(text.len());
        Ok(())
    }
}
