//! Opens each source in turn, and tells from its first bytes what it holds.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;

use indicatif::ProgressBar;
use u8x::charset::Charset;
use u8x::detect::detect;

use crate::report::{Failure, Finding, Place, Report};
use crate::walk::{Origin, Source};

const HEAD: usize = 8192;
/// The length of the longest byte order mark. A pipe is not kept waiting for more.
const LEAST_HEAD: usize = 4;

/// What the first bytes show.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// UTF-8 or a legacy charset.
    Text,
    /// UTF-16 or UTF-32 with its byte order mark.
    Wide(Charset),
    /// UTF-16 without it.
    Unmarked(Charset),
    Binary,
}

impl Content {
    fn of(head: &[u8], origin: Origin) -> Self {
        let guess = detect(head, &[]);
        // Git too takes a NUL for the sign of a binary file, but text that the user names may have one.
        let minds_nul = origin == Origin::Directory || guess.is_doubtful();
        match (guess.charset, unmarked_utf16(head)) {
            (wide, _) if wide.is_wide() => Self::Wide(wide),
            (_, Some(wide)) => Self::Unmarked(wide),
            (Charset::Binary, _) => Self::Binary,
            _ if minds_nul && head.contains(&0) => Self::Binary,
            _ => Self::Text,
        }
    }

    /// Why this cannot be read as UTF-8, if it is UTF-16 or UTF-32.
    pub fn objection(self) -> Option<Finding> {
        match self {
            Self::Wide(wide) => {
                let reason = format!("{}, not UTF-8; `u8x convert` reads it", wide.name());
                Some(Finding::new(Place::START, reason))
            }
            Self::Unmarked(wide) => Some(unmarked(wide)),
            Self::Text | Self::Binary => None,
        }
    }
}

pub fn unmarked(wide: Charset) -> Finding {
    let name = wide.name();
    let advice = format!("`u8x convert -f {name}` reads it");
    Finding::new(Place::START, format!("looks like {name} without a byte order mark; {advice}"))
}

/// Recognises UTF-16 whose characters are nearly all ASCII, Latin, Greek or Cyrillic.
fn unmarked_utf16(head: &[u8]) -> Option<Charset> {
    let (pairs, _) = head.as_chunks::<2>();
    let fits = |unit: fn([u8; 2]) -> u16| {
        let is_text = |unit| matches!(unit, 9 | 10 | 13 | 0x20..0x7F | 0xA0..0x180 | 0x384..0x500);
        let is_space = |unit| matches!(unit, 10 | 0x20);
        let units = || pairs.iter().map(|&pair| unit(pair));
        units().filter(|&unit| is_text(unit)).count() * 20 >= pairs.len() * 19
            && units().any(is_space)
    };
    match pairs.len() {
        ..3 => None,
        _ if fits(u16::from_le_bytes) => Some(Charset::Utf16Le),
        _ => fits(u16::from_be_bytes).then_some(Charset::Utf16Be),
    }
}

/// An open source, to be read from its start.
pub struct Input<'a> {
    pub source: &'a Source,
    pub content: Content,
    pub head: Vec<u8>,
    head_read: usize,
    pub file: File,
    /// A terminal would wait for a second end of input.
    has_ended: bool,
    progress: ProgressBar,
}

impl<'a> Input<'a> {
    fn open(source: &'a Source, progress: ProgressBar) -> io::Result<Self> {
        let mut file = match source.origin {
            Origin::StandardInput => io::stdin().as_fd().try_clone_to_owned()?.into(),
            _ => File::open(&source.path)?,
        };
        let (mut head, mut length, mut has_ended) = (vec![0; HEAD], 0, false);
        while length < LEAST_HEAD && !has_ended {
            let count = file.read(&mut head[length..])?;
            (length, has_ended) = (length + count, count == 0);
        }
        head.truncate(length);
        let content = Content::of(&head, source.origin);
        Ok(Self { source, content, head, head_read: 0, file, has_ended, progress })
    }

    /// Passes over a byte order mark of UTF-8, and returns its length.
    pub fn skip_utf8_mark(&mut self) -> usize {
        if let Some((Charset::Utf8, length)) = Charset::from_bom(&self.head) {
            self.head_read = length;
        }
        self.head_read
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.head_read < self.head.len() || self.has_ended {
            let count = (&self.head[self.head_read..]).read(buffer)?;
            self.head_read += count;
            count
        } else {
            self.file.read(buffer)?
        };
        self.has_ended |= count == 0 && !buffer.is_empty();
        self.progress.inc(count as u64);
        Ok(count)
    }
}

/// Runs `process` on each source. A failure of one is reported, and the next is taken.
pub fn for_each(
    sources: &[Source],
    report: &mut Report,
    mut process: impl FnMut(&mut Input, &mut Report) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let progress = report.start_progress(sources.iter().map(|source| source.size).sum());
    for source in sources {
        let before = progress.position();
        let opened = Input::open(source, progress.clone()).map_err(Failure::File);
        match opened.and_then(|mut input| process(&mut input, report)) {
            Ok(()) => {}
            Err(Failure::Text(finding)) => report.finding(&source.path, &finding)?,
            Err(Failure::File(error)) => report.trouble(&source.path, &error),
            Err(Failure::Skipped(why)) if source.origin != Origin::Directory => {
                report.note(&source.path, &format!("skipped: {why}"));
            }
            Err(Failure::Skipped(_)) => {}
            Err(fatal) => return Err(fatal),
        }
        if let Some(size) = source.size {
            progress.set_position(before + size);
        }
    }
    Ok(())
}
