//! Counts what the values of a column turned out to be, and what went wrong with them.

use memchr::memmem;
use u8x::ErrorKind;
use u8x::charset::Charset;
use u8x::column::Reading;

use super::decision::Decision;
use super::plan::{Entry, Loss};
use super::remark::{Level, Remark, counted, quoted};
use super::value::{Converted, Lengths};

const SAMPLES: usize = 3;

/// The values that were read in one way.
pub struct Kind {
    pub reading: Reading,
    pub count: u64,
    /// As they come out, in quotes.
    pub samples: Vec<String>,
}

/// How often something happened, and on which line first.
#[derive(Default)]
pub struct Occurrences {
    pub count: u64,
    line: u64,
    example: String,
}

impl Occurrences {
    fn add(&mut self, line: u64, example: impl FnOnce() -> String) {
        if self.count == 0 {
            (self.line, self.example) = (line, example());
        }
        self.count += 1;
    }
}

#[derive(Default)]
pub struct Tally {
    pub kinds: Vec<Kind>,
    pub most_bytes: u64,
    pub most_characters: u64,
    pub mended: u64,
    broken: Occurrences,
    with_entities: Occurrences,
    /// Binary strings in serialized data, in a column of text.
    partly_binary: Occurrences,
    unreadable: Occurrences,
    is_in_unknown_charset: bool,
}

impl Tally {
    pub fn add(&mut self, value: &Converted, line: u64) {
        let text = value.text;
        let at =
            self.kinds.iter().position(|kind| kind.reading == value.kind).unwrap_or_else(|| {
                self.kinds.push(Kind { reading: value.kind, count: 0, samples: Vec::new() });
                self.kinds.len() - 1
            });
        let kind = &mut self.kinds[at];
        kind.count += 1;
        // Later values are rarely different if the first hundred were not.
        if kind.samples.len() < SAMPLES && kind.count < 100 && is_shown(value.kind) {
            let sample = Some(quoted(text)).filter(|sample| !kind.samples.contains(sample));
            kind.samples.extend(sample);
        }
        match value.lengths {
            Lengths::Right => {}
            Lengths::Mended => self.mended += 1,
            Lengths::Broken => self.broken.add(line, || quoted(text)),
        }
        if !value.kind.has_binary() && has_entity(text) {
            self.with_entities.add(line, || quoted(text));
        }
        if text.len() as u64 > self.most_characters {
            let is_binary = value.kind.sole_charset() == Some(Charset::Binary);
            self.measure(text.len(), if is_binary { text.len() } else { u8x::slice::length(text) });
        }
    }

    pub fn measure(&mut self, bytes: usize, characters: usize) {
        self.most_bytes = self.most_bytes.max(bytes as u64);
        self.most_characters = self.most_characters.max(characters as u64);
    }

    pub fn add_partly_binary(&mut self, text: &[u8], line: u64) {
        self.partly_binary.add(line, || quoted(text));
    }

    pub fn add_unreadable(&mut self, why: ErrorKind, stored: &[u8], line: u64) {
        self.is_in_unknown_charset |= why == ErrorKind::UnknownCharset;
        self.unreadable.add(line, || format!("{why} in {}", quoted(stored)));
    }

    pub fn has_non_ascii(&self) -> bool {
        self.kinds.iter().any(|kind| kind.reading != Reading::of(Charset::Ascii))
    }

    /// Some values of each kind, as they come out.
    pub fn examples(&self) -> String {
        let each = if self.kinds.iter().filter(|kind| is_shown(kind.reading)).count() > 1 {
            1
        } else {
            SAMPLES
        };
        let samples = self.kinds.iter().flat_map(|kind| kind.samples.iter().take(each));
        let samples: Vec<_> = samples.map(String::as_str).collect();
        if samples.is_empty() { "no text".into() } else { samples.join(", ") }
    }

    pub fn remarks(&self, decision: &Decision) -> impl Iterator<Item = Remark> {
        let remark = |level, found: &Occurrences, what: &str| {
            let text = format!("has {} {what}: {}", counted(found.count, "value"), found.example);
            (found.count > 0).then(|| Remark { line: found.line, ..decision.remark(level, text) })
        };
        let reading = decision.reading();
        let unreadable = match self.is_in_unknown_charset {
            true => remark(
                Level::Problem,
                &self.unreadable,
                "that only the server can read (dump again with --default-character-set=utf8mb4)",
            ),
            false => remark(
                Level::Problem,
                &self.unreadable,
                &format!("that cannot be read as {reading}"),
            )
            .map(|it| it.settled_by(Entry { bad: Some(Loss::Replace), ..Entry::default() })),
        };
        let or_binary =
            Entry { holds: reading.or(Reading::of(Charset::Binary)), ..Entry::default() };
        let entities = Entry { entities: Some(true), ..Entry::default() };
        let remarks = [
            unreadable,
            remark(
                Level::Problem,
                &self.partly_binary,
                "with binary strings in serialized data, which a text column cannot hold",
            )
            .map(|it| it.settled_by(or_binary)),
            remark(
                Level::Warning,
                &self.broken,
                "of broken serialized data that cannot be mended, converted as plain text",
            ),
            remark(
                Level::Warning,
                &self.with_entities,
                "with numeric entities, which the plan can have decoded",
            )
            .filter(|_| decision.options.entities.is_none())
            .map(|it| it.settled_by(entities)),
        ];
        remarks.into_iter().flatten()
    }
}

fn is_shown(kind: Reading) -> bool {
    kind != Reading::of(Charset::Ascii) && !kind.has_binary()
}

/// Whether `text` has the likes of `&#1241;`, which stand for characters beyond Latin-1.
fn has_entity(text: &[u8]) -> bool {
    let Some(first) = memchr::memchr(b'#', text) else { return false };
    let text = &text[first.saturating_sub(1)..];
    memmem::find_iter(text, b"&#").any(|at| {
        let digits = text[at + 2..].iter().take(8).take_while(|byte| byte.is_ascii_digit()).count();
        let number =
            str::from_utf8(&text[at + 2..][..digits]).ok().and_then(|it| it.parse::<u32>().ok());
        number > Some(0xFF) && text.get(at + 2 + digits) == Some(&b';')
    })
}
