//! Everything that the command says, for people or in JSON, and its exit status.

use std::fmt::Write as _;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use u8x::ErrorKind;

use crate::position::Position;
use crate::terminal::{is_unsafe, visible};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    Findings,
    Trouble,
}

/// Why the work on a source, or all work, stopped.
pub enum Failure {
    /// The text is at fault.
    Text(Finding),
    /// The source is not for this job; nothing is wrong with it.
    Skipped(&'static str),
    /// The source could not be read or replaced.
    File(io::Error),
    /// The output that all sources share could not be written.
    Output(io::Error),
    Usage(String),
}

impl Failure {
    pub const BINARY: Self = Self::Skipped("binary data");
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::File(error)
    }
}

/// Where a finding is, as far as that is known.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: Option<u64>,
    pub column: Option<u64>,
    pub offset: Option<u64>,
}

impl Place {
    pub const START: Self = Self { line: Some(1), column: Some(1), offset: Some(0) };

    pub fn line(line: u64) -> Self {
        Self { line: Some(line), ..Self::default() }
    }
}

impl From<Position> for Place {
    fn from(at: Position) -> Self {
        Self { line: Some(at.line), column: Some(at.column), offset: Some(at.offset) }
    }
}

pub struct Finding {
    pub place: Place,
    pub reason: String,
}

impl Finding {
    pub fn new(place: Place, reason: impl Into<String>) -> Self {
        Self { place, reason: reason.into() }
    }

    /// The library's error, with the character or bytes that `rest` starts with.
    pub fn of_error(place: Place, kind: ErrorKind, rest: &[u8]) -> Self {
        let unit = u8x::utf8::decode(rest);
        let culprit = match (kind, unit.value) {
            _ if rest.is_empty() => return Self::new(place, kind.message()),
            (ErrorKind::UndefinedByte, _) => hex(&rest[..1]),
            (_, Ok(c)) => format!("U+{:04X} {c}", u32::from(c)),
            (_, Err(_)) => hex(&rest[..unit.len]),
        };
        Self::new(place, format!("{kind} ({culprit})"))
    }

    /// Adds what the text seems to be, if `sample` is clearly in a legacy charset.
    #[must_use]
    pub fn with_guess(mut self, sample: &[u8]) -> Self {
        let guess = u8x::detect::detect(sample, &[]);
        // Fewer bytes may be one damaged character.
        let is_enough = sample.iter().filter(|byte| !byte.is_ascii()).count() >= 4;
        if is_enough && guess.charset.is_single_byte() && !guess.is_doubtful() {
            self.reason += &format!("; looks like {}", guess.charset.name());
        }
        self
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

pub fn name(path: &Path) -> String {
    visible(path.as_os_str().as_bytes())
}

pub struct Report {
    json: bool,
    /// Standard output, unless the text goes there.
    records: BufWriter<Box<dyn Write>>,
    /// Whether each record is wanted at once.
    is_live: bool,
    wants_progress: bool,
    progress: ProgressBar,
    status: Status,
}

impl Report {
    pub fn new(json: bool) -> Self {
        Self {
            json,
            records: BufWriter::new(Box::new(io::stdout())),
            is_live: io::stdout().is_terminal(),
            wants_progress: io::stderr().is_terminal(),
            progress: ProgressBar::hidden(),
            status: Status::Fine,
        }
    }

    /// Moves the records to standard error.
    pub fn leave_standard_output(&mut self) {
        self.records = BufWriter::new(Box::new(io::stderr()));
        self.wants_progress &= !self.is_live;
        self.is_live = true;
    }

    /// Shows a bar on a terminal. Without a `total`, the input may be typed there.
    pub fn start_progress(&mut self, total: Option<u64>) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
        if let (true, Some(total), Ok(style)) = (self.wants_progress, total, style) {
            self.progress = ProgressBar::new(total).with_style(style);
        }
        self.progress.clone()
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Writes `text` for people, or `fields` with the path in JSON.
    pub fn record(
        &mut self,
        path: &Path,
        text: impl FnOnce() -> String,
        fields: impl FnOnce() -> Value,
    ) -> Result<(), Failure> {
        let line = if self.json { json_line(path, fields()) } else { visible(text().as_bytes()) };
        self.print(&line)
    }

    /// Writes a line that only people need.
    pub fn heading(&mut self, line: &str) -> Result<(), Failure> {
        if self.json { Ok(()) } else { self.print(line) }
    }

    /// Writes a line that holds nothing from outside.
    pub fn print(&mut self, line: &str) -> Result<(), Failure> {
        let records = &mut self.records;
        let written = match self.is_live {
            true => self.progress.suspend(|| writeln!(records, "{line}").and(records.flush())),
            false => writeln!(records, "{line}"),
        };
        written.map_err(Failure::Output)
    }

    pub fn finding(&mut self, path: &Path, finding: &Finding) -> Result<(), Failure> {
        self.raise(Status::Findings);
        self.remark(path, finding)
    }

    /// A finding that does not affect the exit status.
    pub fn remark(&mut self, path: &Path, finding: &Finding) -> Result<(), Failure> {
        let Finding { place: Place { line, column, offset }, reason } = finding;
        let text = || {
            let place = match (line, column, offset) {
                (Some(line), Some(column), _) => format!(":{line}:{column}"),
                (Some(line), None, _) => format!(":{line}"),
                (None, _, Some(offset)) => format!(": offset {offset}"),
                (None, _, None) => String::new(),
            };
            format!("{}{place}: {reason}", name(path))
        };
        self.record(path, text, || {
            json!({
                "type": "finding", "line": line, "column": column, "offset": offset,
                "reason": reason,
            })
        })
    }

    pub fn trouble(&mut self, path: &Path, error: &io::Error) {
        self.raise(Status::Trouble);
        self.note(path, &cause(error));
    }

    pub fn note(&mut self, path: &Path, message: &str) {
        self.say(&format!("{}: {message}", name(path)));
    }

    fn say(&mut self, message: &str) {
        // If standard error is gone, the exit status must do.
        let line = format!("u8x: {}\n", visible(message.as_bytes()));
        let _ = self.progress.suspend(|| io::stderr().write_all(line.as_bytes()));
    }

    /// Reports what ended the whole run.
    pub fn give_up(&mut self, failure: Failure) {
        let message = match failure {
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return,
            Failure::Output(error) => format!("cannot write the output: {}", cause(&error)),
            Failure::File(error) => cause(&error),
            Failure::Text(Finding { reason, .. }) | Failure::Usage(reason) => reason,
            Failure::Skipped(why) => why.into(),
        };
        self.raise(Status::Trouble);
        self.say(&message);
    }

    pub fn finish(mut self) -> Status {
        self.progress.finish_and_clear();
        if let Err(error) = self.records.flush() {
            self.give_up(Failure::Output(error));
        }
        self.status
    }
}

/// The system's message without its number.
pub fn cause(error: &io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or_default().into()
}

fn json_line(path: &Path, mut fields: Value) -> String {
    fields["path"] = path.to_str().map_or_else(|| name(path), String::from).into();
    if path.to_str().is_none() {
        fields["path_bytes"] = hex(path.as_os_str().as_bytes()).into();
    }
    // JSON itself allows DEL, the C1 controls and the direction controls to stay raw.
    let mut line = String::new();
    for c in fields.to_string().chars() {
        let _ = if is_unsafe(c) { write!(line, "\\u{:04x}", c as u32) } else { line.write_char(c) };
    }
    line
}
